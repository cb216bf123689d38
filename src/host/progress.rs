//! The progress file, which several copies of kubeloop may be writing at once.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::files::{Readers, replace_file, write_file};
use super::{Computer, appending_privately, create_private_folder, read_bounded};
use api::yaml;
use lesson::Library;
use shell::Host;
use stored::Existing;
use stored::progress::{HandIn, Progress, Record, Unreadable};
use text::{Message, msg};

const FILE: &str = "progress.json";
const LOCK: &str = "progress.lock";
/// Another copy holds the lock only while it writes. One that is frozen must not freeze us.
const LOCK_TRIES: u32 = 200;
const LOCK_PAUSE: Duration = Duration::from_millis(10);

/// Progress, which lasts for this run even if it cannot be saved.
#[derive(Default)]
pub struct ProgressFile {
    pub progress: Progress,
    /// What the learner has yet to be told.
    pub warning: Option<Message>,
    folder: Option<PathBuf>,
    has_warned: bool,
}

impl ProgressFile {
    pub fn open(folder: Option<PathBuf>) -> Self {
        let mut file = Self { folder, ..Self::default() };
        file.reload();
        file
    }

    /// Takes in what another copy of kubeloop has saved. Writes nothing.
    pub fn reload(&mut self) {
        let Some(path) = self.folder.as_ref().map(|folder| folder.join(FILE)) else { return };
        match read(&path) {
            Ok(Ok(saved)) => self.progress.merge(saved),
            Ok(Err(Unreadable::Newer)) => {
                self.warn(msg!("progress.newer", path = path.display().to_string()))
            }
            // Saving deals with these, and has the lock to do it safely.
            Ok(Err(Unreadable::Damaged)) | Err(_) => self.save(),
        }
    }

    pub fn record(&mut self, slug: &str, record: &Record) {
        let before = self.progress.clone();
        self.progress.add(slug, record);
        self.progress.last = Some(slug.into());
        if self.progress != before {
            self.save();
        }
    }

    /// Returns how many lessons it took in.
    pub fn import(&mut self, hand_in: &HandIn) -> usize {
        let count = self.progress.import(hand_in);
        self.save();
        count
    }

    /// Writes a hand-in. Returns what to say, after anything to note.
    pub fn export(
        &self,
        name: &str,
        file: Option<&str>,
    ) -> Result<(Vec<Message>, Message), Message> {
        let hand_in = HandIn::new(name, self.progress.lessons.clone())?;
        if hand_in.lessons.is_empty() {
            return Err(self.warning.clone().unwrap_or(msg!("hand-in.nothing")));
        }
        let path = file.map_or_else(|| hand_in.file_name(), String::from);
        let earlier = Path::new(&path).is_file().then(|| {
            let text = Computer::default().read_recording(&path).ok()?;
            HandIn::read(&text, &Library::scripts_of).ok()
        });
        let existing = match earlier.flatten().filter(|earlier| earlier.name == hand_in.name) {
            Some(earlier) if hand_in.covers(&earlier) => Existing::Superseded,
            // Keeping a copy would not do: the emptier one would be handed in.
            Some(_) => return Err(msg!("hand-in.fuller", path)),
            None => Existing::Foreign,
        };
        let kept = write_file(Path::new(&path), &hand_in.write(), Readers::Anyone, |_| existing)?;
        let altered = hand_in.altered().map(|lessons| msg!("hand-in.altered", lessons));
        let notes = kept.into_iter().chain(altered).collect();
        Ok((notes, msg!("hand-in.written", path, count = hand_in.finished())))
    }

    fn warn(&mut self, words: Message) {
        if !std::mem::replace(&mut self.has_warned, true) {
            self.warning = Some(words);
        }
    }

    fn save(&mut self) {
        let Some(folder) = self.folder.clone() else { return self.warn(msg!("progress.no-home")) };
        if let Err(error) = self.save_in(&folder) {
            self.warn(msg!("progress.unsaved", path = folder.display().to_string(), why = error));
        }
    }

    /// Reads, merges and renames into place under a lock, so that neither a second copy nor a kill
    /// loses anything.
    fn save_in(&mut self, folder: &Path) -> io::Result<()> {
        create_private_folder(folder)?;
        let (_lock, path) = (lock(folder)?, folder.join(FILE));
        match read(&path)? {
            Ok(saved) => self.progress.merge(saved),
            Err(Unreadable::Newer) => {
                self.warn(msg!("progress.newer", path = path.display().to_string()));
                return Ok(());
            }
            Err(Unreadable::Damaged) => {
                let mut names =
                    (1..).map(|number| folder.join(format!("progress.damaged-{number}.json")));
                let aside = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
                fs::rename(&path, &aside)?;
                self.warning = Some(msg!("progress.damaged", path = aside.display().to_string()));
            }
        }
        replace_file(&path, self.progress.write().as_bytes(), Readers::Owner)
    }
}

fn lock(folder: &Path) -> io::Result<File> {
    let file = appending_privately().open(folder.join(LOCK))?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            // Some network drives have no locks, and saving without one beats not saving.
            Ok(()) | Err(fs::TryLockError::Error(_)) => return Ok(file),
        }
    }
    Err(io::ErrorKind::TimedOut.into())
}

fn read(path: &Path) -> io::Result<Result<Progress, Unreadable>> {
    match File::open(path).and_then(read_bounded) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Ok(Progress::default())),
        bytes => {
            Ok(Progress::read(&yaml::decode(&bytes?).unwrap_or_default(), &Library::scripts_of))
        }
    }
}
