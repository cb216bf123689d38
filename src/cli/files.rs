//! The files that arguments name.

use std::path::Path;

use anyhow::Result;

use super::output::note;
use crate::host::{Computer, Readers, write_file};
use shell::{Host, as_text};
use stored::Existing;
use stored::recording::{self, Replay};
use text::Language;

pub fn read_text(path: &str) -> Result<String> {
    let mut computer = Computer::default();
    let read = if path == "-" { computer.standard_input() } else { computer.read(path) };
    Ok(as_text(path, read)?)
}

pub fn open_recording(path: &str) -> Result<Replay> {
    Ok(recording::read(path, &Computer::default().read_recording(path)?)?)
}

/// `judge` says what a file that is there already is, given its text.
pub fn write(
    path: &str,
    text: &str,
    readers: Readers,
    language: Language,
    judge: impl Fn(&str) -> Existing,
) -> Result<()> {
    if let Some(words) = write_file(Path::new(path), text, readers, judge)? {
        note(&words, language);
    }
    Ok(())
}

/// For a file that people go on to edit, so that any file of that name is theirs.
pub fn write_new(path: &str, text: &str, language: Language) -> Result<()> {
    write(path, text, Readers::Anyone, language, |_| Existing::Foreign)
}

/// For an output that says no more of itself than what sort it is.
pub fn earlier_if(is_of_the_sort: bool) -> Existing {
    if is_of_the_sort { Existing::Earlier } else { Existing::Foreign }
}
