//! The sandbox's runs, each in a file of its own in the data folder.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::files::{Readers, replace_file};
use super::{Computer, appending_privately, create_private_folder, now};
use api::yaml::MAX_BYTES;
use shell::Host;
use stored::recording::{self, Recording, Summary};

const FOLDER: &str = "runs";
/// Where the first release kept its two. They stay there, and are never removed.
const OLD_FILES: [&str; 2] = ["last-run.jsonl", "run-before.jsonl"];
/// When all runs together are larger, those that were left longest ago go.
pub const MOST_BYTES: u64 = 512 << 20;

/// The file of a run that is going on. Its lock tells other copies of kubeloop so.
pub struct RunFile {
    pub path: PathBuf,
    _lock: File,
}

pub struct SavedRun {
    pub path: PathBuf,
    pub left: SystemTime,
    /// Whether some copy of kubeloop is still at it.
    pub is_open: bool,
    bytes: u64,
}

impl RunFile {
    pub fn create(home: &Path) -> io::Result<Self> {
        let folder = home.join(FOLDER);
        create_private_folder(&folder)?;
        let time = now().timestamp().strftime("%Y%m%d-%H%M%S");
        let name = format!("{time}-{:08x}.jsonl", getrandom::u32().map_err(io::Error::other)?);
        let path = folder.join(name);
        let lock = appending_privately().open(path.with_extension("lock"))?;
        // Some network drives have no locks, and saving without one beats not saving.
        let _ = lock.lock();
        prune(home, MOST_BYTES);
        Ok(Self { path, _lock: lock })
    }

    pub fn save_text(&self, text: &str) -> io::Result<()> {
        replace_file(&self.path, text.as_bytes(), Readers::Owner)
    }

    pub fn save(&self, Recording { head, outcomes }: Recording) -> io::Result<()> {
        replace_file(&self.path, head.as_bytes().chain(outcomes), Readers::Owner)
    }
}

impl Drop for RunFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

/// The one that was left last comes first, and those that are still open come at the end.
pub fn saved_runs(home: &Path) -> Vec<SavedRun> {
    let inside =
        fs::read_dir(home.join(FOLDER)).into_iter().flatten().flatten().map(|entry| entry.path());
    let paths = inside.filter(|path| path.extension().is_some_and(|end| end == "jsonl"));
    // The older of the two was copied after it was left, so its time says nothing.
    let old = OLD_FILES.map(|name| SavedRun::at(home.join(name)));
    let old = match old {
        [Some(last), Some(before)] => {
            [Some(SavedRun { left: last.left.min(before.left), ..before }), Some(last)]
        }
        both => both,
    };
    let mut runs = Vec::from_iter(old.into_iter().flatten().chain(paths.filter_map(SavedRun::at)));
    runs.sort_by_key(|run| (!run.is_open, run.left));
    runs.reverse();
    runs
}

pub fn prune(home: &Path, most_bytes: u64) {
    let mut total = 0;
    for run in saved_runs(home)
        .iter()
        .filter(|run| !run.is_open && run.path.starts_with(home.join(FOLDER)))
    {
        total += run.bytes;
        if total > most_bytes && total > run.bytes {
            let _ = fs::remove_file(&run.path);
            let _ = fs::remove_file(run.path.with_extension("lock"));
        }
    }
}

impl SavedRun {
    fn at(path: PathBuf) -> Option<Self> {
        let (metadata, lock) = (fs::metadata(&path).ok()?, File::open(path.with_extension("lock")));
        let is_open = lock
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(fs::TryLockError::WouldBlock)));
        Some(Self { left: metadata.modified().ok()?, bytes: metadata.len(), is_open, path })
    }

    /// Format 1 has none in its header, and must be played to find out.
    pub fn summary(&self) -> Option<Summary> {
        let mut header = String::new();
        BufReader::new(File::open(&self.path).ok()?.take(MAX_BYTES as u64))
            .read_line(&mut header)
            .ok()?;
        recording::summary(&header).or_else(|| {
            let text = Computer::default().read_recording(self.path.to_str()?).ok()?;
            Some(Summary::of(&recording::read("", &text).ok()?.timeline))
        })
    }

    /// Makes it the one that was left last.
    pub fn touch(&self) {
        let _ = File::options()
            .append(true)
            .open(&self.path)
            .and_then(|file| file.set_modified(SystemTime::now()));
    }
}
