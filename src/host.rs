//! This computer: its files and its editor, and what kubeloop keeps on it.

mod home;
mod library;
mod progress;

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::Command;
use std::task::Poll;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::api::Time;
use crate::shell::{Dialogue, Host, Question};
use crate::text::msg;
use crate::yaml::MAX_BYTES;
pub use home::{config_file, home, replace_file, replace_private_file};
pub use library::{lessons_in, open_lesson, open_original, open_route, read_route, translation_of};
pub use progress::ProgressFile;

#[derive(Default)]
pub struct Computer {
    pub dialogue: Dialogue,
    /// Whether standard input is being read for something else.
    pub is_input_taken: bool,
    /// The files that this run made, which it may overwrite unasked.
    made: BTreeSet<String>,
}

/// The wall clock.
pub fn now() -> Time {
    Time::from_seconds(0) + SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

/// Reads one byte past the limit and no more, so that a huge or endless file is refused at once.
pub fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Host for Computer {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        read_bounded(File::open(path)?)
    }

    fn list(&mut self, path: &str) -> Option<Vec<String>> {
        let entries = fs::read_dir(path)
            .ok()?
            .filter_map(|entry| entry.ok()?.path().into_os_string().into_string().ok());
        Some(entries.collect::<BTreeSet<_>>().into_iter().collect())
    }

    fn standard_input(&mut self) -> io::Result<Vec<u8>> {
        if self.dialogue.is_attended || self.is_input_taken || io::stdin().is_terminal() {
            return Err(io::Error::other(msg!("host.no-input")));
        }
        read_bounded(io::stdin())
    }

    fn may_overwrite(&mut self, path: &str) -> Poll<bool> {
        if self.dialogue.is_attended && Path::new(path).exists() && !self.made.contains(path) {
            if !std::task::ready!(self.dialogue.ask(Question::Overwrite(path.into())))
                .unwrap_or(false)
            {
                return Poll::Ready(false);
            }
            self.made.insert(path.into());
        }
        Poll::Ready(true)
    }

    fn write(&mut self, path: &str, text: &str, append: bool) -> io::Result<()> {
        if !Path::new(path).exists() {
            self.made.insert(path.into());
        }
        OpenOptions::new()
            .create(true)
            .write(true)
            .append(append)
            .truncate(!append)
            .open(path)?
            .write_all(text.as_bytes())
    }

    fn edit_file(&mut self, path: &str) -> Poll<io::Result<()>> {
        if self.dialogue.is_attended {
            self.dialogue.ask(Question::Edit(path.into())).map_ok(drop)
        } else {
            Poll::Ready(run_editor(path))
        }
    }

    fn scratch_file(&mut self, text: &str) -> io::Result<String> {
        let (mut file, path) =
            tempfile::Builder::new().prefix("kubeloop-edit-").suffix(".yaml").tempfile()?.keep()?;
        file.write_all(text.as_bytes())?;
        Ok(path.display().to_string())
    }

    fn remove(&mut self, path: &str) {
        let _ = fs::remove_file(path);
    }
}

/// The editor that the person has named, in the variables that kubectl reads.
pub fn chosen_editor() -> Option<String> {
    ["KUBE_EDITOR", "EDITOR", "VISUAL"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.trim().is_empty()))
}

/// The only program that kubeloop starts, apart from a credential plugin that `attach` finds in a
/// kubeconfig.
pub fn run_editor(path: &str) -> io::Result<()> {
    let editor =
        chosen_editor().unwrap_or_else(|| if cfg!(windows) { "notepad" } else { "vi" }.into());
    // A bare path is not split, or Windows would lose its backslashes.
    let words = if Path::new(&editor).is_file() {
        vec![editor.clone()]
    } else {
        shell_words::split(&editor).map_err(io::Error::other)?
    };
    let (program, options) = words.split_first().unwrap_or((&editor, &[]));
    let path = if path.starts_with(['-', '+']) { format!("./{path}") } else { path.into() };
    match Command::new(program).args(options).arg(path).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("{editor}: {status}"))),
        Err(error) => {
            Err(io::Error::other(msg!("host.no-editor", editor, why = error.to_string())))
        }
    }
}
