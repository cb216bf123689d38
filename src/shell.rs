//! The script language and the kubectl dialect. Keys, the prompt and scripts all come through here.

mod builtins;
mod command;
mod completion;
mod filters;
mod job;
mod kubectl;
mod syntax;

use std::collections::BTreeMap;
use std::io;
use std::task::Poll;

pub use completion::complete;
pub use job::{Job, Mode, Progress};
#[cfg(test)]
pub use kubectl::JsonPath;
pub use syntax::Script;

/// All that a command may touch outside the cluster.
pub trait Host {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>>;

    /// The files in a folder, in order. `None` if `path` is no folder.
    fn list(&mut self, path: &str) -> Option<Vec<String>>;

    /// The standard input of kubeloop itself, for a command that has none of its own.
    fn standard_input(&mut self) -> io::Result<Vec<u8>>;

    /// Pending while the person is being asked.
    fn may_overwrite(&mut self, path: &str) -> Poll<bool>;

    fn write(&mut self, path: &str, text: &str, append: bool) -> io::Result<()>;

    /// Opens a file in the editor. Pending until the editor is closed.
    fn edit_file(&mut self, path: &str) -> Poll<io::Result<()>>;

    /// Saves `text` in a new temporary file, and returns its path.
    fn scratch_file(&mut self, text: &str) -> io::Result<String>;

    fn remove(&mut self, path: &str);
}

/// What one command leaves for the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Environment {
    variables: BTreeMap<String, String>,
    pub namespace: String,
    /// `$?`
    status: i32,
}

impl Default for Environment {
    fn default() -> Self {
        Self { variables: BTreeMap::new(), namespace: "default".into(), status: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stream {
    Out,
    Err,
    /// A line of kubeloop's own. It goes to the person, and never into a pipe or a file.
    Note,
}

/// What commands have printed, in order.
pub type Output = Vec<(Stream, String)>;

/// Words as a line that reads back as those words.
pub fn command_line<S: AsRef<str>>(words: &[S]) -> String {
    let quote = |word: &S| {
        let word = word.as_ref();
        let plain = !word.is_empty()
            && word.chars().all(|c| c.is_alphanumeric() || "-_./:=,@%+".contains(c));
        if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}
