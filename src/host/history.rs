//! The file that keeps what was typed at the prompt.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{appending_privately, create_private_folder};
use stored::history;

#[derive(Default)]
pub struct HistoryFile {
    /// `None` if there is nowhere to save, or if the file is in a format that we do not know.
    path: Option<PathBuf>,
}

impl HistoryFile {
    /// Returns its entries too.
    pub fn open(home: Option<PathBuf>) -> (Self, Vec<String>) {
        let path = home.map(|home| home.join("history.jsonl"));
        let bytes = path.as_ref().and_then(|path| fs::read(path).ok()).unwrap_or_default();
        match history::read(&String::from_utf8_lossy(&bytes)) {
            Some(entries) => (Self { path }, entries),
            None => Default::default(),
        }
    }

    /// Fails at most once: after that, history lasts only for this run.
    pub fn append(&mut self, entry: &str) -> io::Result<()> {
        let saved = self.path.as_ref().map_or(Ok(()), |path| append(path, entry));
        saved.inspect_err(|_| self.path = None)
    }
}

fn append(path: &Path, entry: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        create_private_folder(folder)?;
    }
    let mut file = appending_privately().open(path)?;
    let header =
        if file.metadata()?.len() == 0 { format!("{}\n", history::HEADER) } else { String::new() };
    file.write_all((header + history::line(entry).as_str()).as_bytes())
}
