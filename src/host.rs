//! This computer: its files and its editor, and what kubeloop keeps on it.

mod editor;
mod files;
mod history;
mod home;
mod library;
mod progress;
pub mod runs;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::task::Poll;
use std::time::SystemTime;

use api::yaml::{self, MAX_BYTES};
use editor::run_editor;
pub use editor::{chosen_editor, edit};
use engine::timeline::Timeline;
use files::write_long_file;
pub use files::{Readers, create_first_free, recording_writer, write_file};
pub use history::HistoryFile;
pub use home::{appending_privately, config_file, create_private_folder, home, make_private};
pub use library::{lessons_in, library};
pub use net::now;
pub use progress::ProgressFile;
use shell::{Dialogue, Host, Question, Writing};
use stored::Existing;
use stored::recording::{self, Recording};
use text::{Message, msg};

#[derive(Default)]
pub struct Computer {
    pub dialogue: Dialogue,
    /// Whether standard input is being read for something else.
    pub is_input_taken: bool,
    /// The files that this run has made or has opened in the editor, as they were then.
    known: BTreeMap<String, Stamp>,
    /// The file that the person has just agreed to overwrite.
    agreed: Option<String>,
}

/// Size and time, which tell whether a file has changed.
type Stamp = (u64, SystemTime);

fn stamp(path: &str) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

impl Computer {
    fn is_unchanged(&self, path: &str) -> bool {
        stamp(path).is_none_or(|now| self.known.get(path) == Some(&now))
    }

    /// Writes `text`, and then `rest` unless it appends.
    fn write_long(
        &mut self,
        path: &str,
        text: &str,
        rest: impl Read,
        how: Writing,
    ) -> Result<Option<Message>, Message> {
        let is_unchanged = self.is_unchanged(path);
        let is_agreed = self.agreed.take_if(|agreed| agreed == path).is_some() && is_unchanged;
        let judge = |old: &str| match how {
            _ if is_agreed => Existing::Superseded,
            Writing::Compare(compare) => compare(old, text),
            _ if is_unchanged => Existing::Superseded,
            _ => Existing::Earlier,
        };
        let note = if let Writing::Append = how {
            let file = OpenOptions::new().create(true).append(true).open(path);
            let appended = file.and_then(|mut file| file.write_all(text.as_bytes()));
            appended.map_err(|error| msg!("script.cannot-write", path, why = error))?;
            None
        } else {
            write_long_file(Path::new(path), text, rest, Readers::Anyone, judge)?
        };
        if is_unchanged || !matches!(how, Writing::Append) {
            self.remember(path);
        }
        Ok(note)
    }

    fn remember(&mut self, path: &str) {
        self.known.extend(stamp(path).map(|now| (path.into(), now)));
    }
}

/// Reads one byte past the limit and no more, so that a huge or endless file is refused at once.
pub fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    read_up_to(MAX_BYTES, source)
}

fn read_up_to(limit: usize, source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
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

    fn size(&mut self, path: &str) -> Option<u64> {
        stamp(path).map(|(size, _)| size)
    }

    fn make_folder(&mut self, path: &str) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn standard_input(&mut self) -> io::Result<Vec<u8>> {
        if self.dialogue.is_attended || self.is_input_taken || io::stdin().is_terminal() {
            return Err(io::Error::other(msg!("host.no-input")));
        }
        read_bounded(io::stdin())
    }

    fn may_overwrite(&mut self, path: &str) -> Poll<bool> {
        if self.dialogue.is_attended && !self.is_unchanged(path) {
            if !std::task::ready!(self.dialogue.ask(Question::Overwrite(path.into())))
                .unwrap_or(false)
            {
                return Poll::Ready(false);
            }
            self.agreed = Some(path.into());
            self.remember(path);
        }
        Poll::Ready(true)
    }

    fn write(&mut self, path: &str, text: &str, how: Writing) -> Result<Option<Message>, Message> {
        self.write_long(path, text, io::empty(), how)
    }

    fn save(&mut self, path: &str, timeline: &Timeline) -> Result<Option<Message>, Message> {
        let mut writer = recording_writer();
        let Recording { head, outcomes } = writer
            .write_for_others(timeline)
            .map_err(|why| msg!("script.cannot-write", path, why))?;
        self.write_long(path, &head, outcomes, Writing::Compare(recording::compare))
    }

    fn read_recording(&mut self, path: &str) -> Result<String, Message> {
        let bytes = match path {
            "-" => self.standard_input(),
            _ => File::open(path).and_then(|file| read_up_to(recording::MAX_BYTES, file)),
        };
        let bytes = bytes.map_err(|error| msg!("script.cannot-read", path, why = error))?;
        yaml::decode_up_to(recording::MAX_BYTES, &bytes)
            .map_err(|why| msg!("script.cannot-read", path, why))
    }

    fn edit_file(&mut self, path: &str) -> Poll<io::Result<()>> {
        if !self.dialogue.is_attended {
            return Poll::Ready(run_editor(path));
        }
        if self.dialogue.question().is_none() {
            self.remember(path);
        }
        let closed = std::task::ready!(self.dialogue.ask(Question::Edit(path.into())));
        // What is in it now is the person's work.
        self.known.remove(path);
        Poll::Ready(closed.map(drop))
    }

    fn scratch_file(&mut self, text: &str) -> io::Result<String> {
        let (mut file, path) =
            tempfile::Builder::new().prefix("kubeloop-edit-").suffix(".yaml").tempfile()?.keep()?;
        file.write_all(text.as_bytes())?;
        Ok(path.display().to_string())
    }

    fn checker(&self) -> Option<shell::Checker> {
        Some(checker::verdict)
    }

    fn remove(&mut self, path: &str) {
        let _ = fs::remove_file(path);
    }

    fn dialogue(&self) -> &Dialogue {
        &self.dialogue
    }

    fn dialogue_mut(&mut self) -> &mut Dialogue {
        &mut self.dialogue
    }
}
