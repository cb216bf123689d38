//! Lessons and routes that lie in files.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::read_bounded;
use lesson::{Library, built_in};
use shell::Neighbours;
use text::{Language, msg};

pub fn library(language: Language) -> Library {
    Library { language, open_file }
}

fn open_file(path: &str) -> io::Result<lesson::File> {
    let path = fs::canonicalize(path)?;
    Ok(lesson::File {
        stem: path.file_stem().unwrap_or_default().display().to_string(),
        bytes: read_bounded(File::open(&path)?)?,
        neighbours: path.parent().map(|folder| neighbours(folder.into())),
    })
}

/// Reads ordinary files under `folder`, and follows no link out of it.
fn neighbours(folder: PathBuf) -> Neighbours {
    Arc::new(move |name| match fs::canonicalize(folder.join(name))? {
        path if path.starts_with(&folder) && path.is_file() => read_bounded(File::open(path)?),
        _ => Err(io::Error::other(msg!("lesson.outside"))),
    })
}

/// The lessons that a name stands for: itself, or those in the folder that it is.
pub fn lessons_in(name: &str, library: Library) -> Vec<String> {
    let Some(entries) = fs::read_dir(name).ok().filter(|_| built_in(name).is_none()) else {
        return vec![name.into()];
    };
    // Lessons may keep their manifests beside them.
    let is_a_manifest = |text: String| text.lines().any(|line| line.starts_with("apiVersion:"));
    let mut paths =
        Vec::from_iter(entries.flatten().map(|entry| entry.path().display().to_string()));
    paths.retain(|path| path.ends_with(".yaml") || path.ends_with(".yml"));
    paths.retain(|path| !library.text_of(path).is_some_and(is_a_manifest));
    paths.sort();
    paths
}
