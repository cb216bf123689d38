//! All that a command may touch outside the cluster.

use std::io;
use std::task::Poll;

use api::yaml;
use engine::addons::script::Scripted;
use engine::timeline::Timeline;
use stored::{Existing, recording};
use text::{Message, msg};

pub trait Host {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>>;

    fn read_text(&mut self, path: &str) -> Result<String, Message> {
        as_text(path, self.read(path))
    }

    /// The files in a folder, in order. `None` if `path` is no folder.
    fn list(&mut self, path: &str) -> Option<Vec<String>>;

    /// In bytes. `None` if there is no such file.
    fn size(&mut self, path: &str) -> Option<u64>;

    /// Makes any missing parent folders too.
    fn make_folder(&mut self, path: &str) -> io::Result<()>;

    /// The standard input of kubeloop itself, for a command that has none of its own.
    fn standard_input(&mut self) -> io::Result<Vec<u8>>;

    /// Pending while the person is being asked.
    fn may_overwrite(&mut self, path: &str) -> Poll<bool>;

    /// Returns anything that the person should be told.
    fn write(&mut self, path: &str, text: &str, how: Writing) -> Result<Option<Message>, Message>;

    /// The same for a recording of a run.
    fn save(&mut self, path: &str, timeline: &Timeline) -> Result<Option<Message>, Message> {
        let text =
            recording::write(timeline).map_err(|why| msg!("script.cannot-write", path, why))?;
        self.write(path, &text, Writing::Compare(recording::compare))
    }

    /// The text of a recording, which may be larger than any other file.
    fn read_recording(&mut self, path: &str) -> Result<String, Message>;

    /// Opens a file in the editor. Pending until the editor is closed.
    fn edit_file(&mut self, path: &str) -> Poll<io::Result<()>>;

    /// Saves `text` in a new temporary file, and returns its path.
    fn scratch_file(&mut self, text: &str) -> io::Result<String>;

    fn remove(&mut self, path: &str);

    /// What `controller check` calls. It plays scripts itself, so it cannot be part of the shell.
    fn checker(&self) -> Option<Checker>;

    fn dialogue(&self) -> &Dialogue;

    fn dialogue_mut(&mut self) -> &mut Dialogue;
}

pub type Checker = fn(&Scripted) -> Result<Verdict, Message>;

pub struct Verdict {
    pub lines: Vec<Message>,
    pub passes: bool,
}

#[derive(Clone, Copy)]
pub enum Writing {
    Append,
    /// In place of the file, whatever sort it is, as `>` asks.
    Replace,
    /// The function is given the old text and the new, and says what would be lost with the old
    /// file.
    Compare(fn(&str, &str) -> Existing),
}

/// What was read from `path`, however it was encoded.
pub fn as_text(path: &str, read: io::Result<Vec<u8>>) -> Result<String, Message> {
    let bytes = read.map_err(|error| msg!("script.cannot-read", path, why = error))?;
    yaml::decode(&bytes).map_err(|why| msg!("script.cannot-read", path, why))
}

/// What a command is waiting for the person to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Overwrite(String),
    Edit(String),
}

/// Carries a question from a host to the screen, and the answer back.
#[derive(Default)]
pub struct Dialogue {
    /// Whether the screen is up to ask.
    pub is_attended: bool,
    question: Option<Question>,
    answer: Option<io::Result<bool>>,
}

impl Dialogue {
    pub fn ask(&mut self, question: Question) -> Poll<io::Result<bool>> {
        let answer = self.answer.take();
        self.question = answer.is_none().then_some(question);
        answer.map_or(Poll::Pending, Poll::Ready)
    }

    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    pub fn answer(&mut self, answer: io::Result<bool>) {
        self.answer = self.question.take().map(|_| answer);
    }

    /// For when the command that asked has been stopped.
    pub fn withdraw(&mut self) {
        (self.question, self.answer) = (None, None);
    }
}

/// A copy has no command waiting on it.
impl Clone for Dialogue {
    fn clone(&self) -> Self {
        Self::default()
    }
}
