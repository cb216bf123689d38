//! The files that arguments name. None that is somebody else's is ever overwritten.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};

use crate::host::{Computer, replace_file};
use crate::shell::recording::{self, Replay};
use crate::shell::{Host, as_text};
use crate::text::msg;

pub fn read_text(path: &str) -> Result<String> {
    let mut computer = Computer::default();
    let read = if path == "-" { computer.standard_input() } else { computer.read(path) };
    Ok(as_text(path, read)?)
}

pub fn open_recording(path: &str) -> Result<Replay> {
    Ok(recording::read(path, &read_text(path)?)?)
}

/// Never overwrites.
pub fn write_new(path: &str, text: &str) -> Result<()> {
    match File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!(msg!("lesson.exists", path))
        }
        Err(error) => bail!(msg!("script.cannot-write", path, why = error.to_string())),
    }
}

/// An earlier file of the same sort may be replaced, and no other.
pub fn check_replaceable(path: &str, is_own: impl Fn(&str) -> bool) -> Result<()> {
    let earlier = fs::read(path).ok().filter(|bytes| !bytes.is_empty());
    if earlier.is_some_and(|bytes| !is_own(&String::from_utf8_lossy(&bytes))) {
        bail!(msg!("lesson.exists", path));
    }
    Ok(())
}

pub fn replace_own(path: &str, text: &str, is_own: impl Fn(&str) -> bool) -> Result<()> {
    check_replaceable(path, is_own)?;
    Ok(replace_file(Path::new(path), text)
        .map_err(|error| msg!("script.cannot-write", path, why = error.to_string()))?)
}
