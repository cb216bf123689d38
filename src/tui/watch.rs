//! `--watch`: noticing that a file was saved.

use std::fs;
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(150);

type Version = Option<(SystemTime, u64)>;

/// Polls by path, so it follows editors that save by writing a new file and renaming it.
pub struct Watcher {
    /// Each file with the version that was last applied, and the one that was last seen.
    files: Vec<(String, Version, Version)>,
    last_look: Instant,
}

fn version(path: &str) -> Version {
    let metadata = fs::metadata(path).ok()?;
    let (modified, size) = (metadata.modified().ok()?, metadata.len());
    // A folder changes when any file in it does.
    let inside = fs::read_dir(path)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| entry.metadata().ok()?.modified().ok());
    Some((inside.fold(modified, SystemTime::max), size))
}

impl Watcher {
    pub fn new(paths: &[String]) -> Self {
        Self {
            files: paths.iter().map(|path| (path.clone(), version(path), version(path))).collect(),
            last_look: Instant::now(),
        }
    }

    /// How long it may go without a look.
    pub fn interval(&self) -> Duration {
        if self.files.is_empty() { Duration::MAX } else { INTERVAL }
    }

    /// The files that have changed and then held still, so that none is read half written.
    pub fn saved(&mut self) -> Vec<String> {
        if self.last_look.elapsed() < INTERVAL {
            return Vec::new();
        }
        self.last_look = Instant::now();
        let mut saved = Vec::new();
        for (path, applied, seen) in &mut self.files {
            let now = version(path);
            if std::mem::replace(seen, now) == now
                && now.is_some()
                && std::mem::replace(applied, now) != now
            {
                saved.push(path.clone());
            }
        }
        saved
    }
}
