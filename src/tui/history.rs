//! What was typed at the prompt, kept between runs.
//!
//! The file is a line with its format's version, and then one JSON string a line. It is only ever
//! appended to, so neither a crash nor a second copy of kubeloop can spoil it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::host::{appending_privately, create_private_folder};

const HEADER: &str = r#"{"format":1}"#;
const RECALLED: usize = 1000;

#[derive(Default)]
pub struct History {
    pub entries: Vec<String>,
    /// `None` if there is nowhere to save, or if the file is in a format that we do not know.
    path: Option<PathBuf>,
}

impl History {
    pub fn load(home: Option<PathBuf>) -> Self {
        let path = home.map(|home| home.join("history.jsonl"));
        let bytes = path.as_ref().and_then(|path| fs::read(path).ok()).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        if text.lines().next().is_some_and(|first| first != HEADER) {
            return Self::default();
        }
        let mut entries: Vec<String> = text
            .lines()
            .rev()
            .filter_map(|line| serde_json::from_str(line).ok())
            .take(RECALLED)
            .collect();
        entries.reverse();
        Self { entries, path }
    }

    /// Fails at most once: after that, history lasts only for this run.
    pub fn add(&mut self, entry: &str) -> io::Result<()> {
        if entry.trim().is_empty() || self.entries.last().is_some_and(|last| last == entry) {
            return Ok(());
        }
        self.entries.push(entry.into());
        let saved = self.path.as_ref().map_or(Ok(()), |path| append(path, entry));
        saved.inspect_err(|_| self.path = None)
    }
}

fn append(path: &Path, entry: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        create_private_folder(folder)?;
    }
    let mut file = appending_privately().open(path)?;
    let header = if file.metadata()?.len() == 0 { format!("{HEADER}\n") } else { String::new() };
    file.write_all(format!("{header}{}\n", serde_json::Value::from(entry)).as_bytes())
}
