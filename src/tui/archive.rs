//! Recordings of what is on screen: the sandbox's autosave, saving by hand, and opening one.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::app::App;
use super::session::Session;
use crate::host::replace_file;
use crate::shell::recording::{self, Replay};
use crate::text::{Message, msg};
use crate::timeline::Mark;

pub const LAST_RUN: &str = "last-run.jsonl";
const RUN_BEFORE: &str = "run-before.jsonl";
/// An input is saved at once. Steps follow from the inputs, so they can wait.
const INTERVAL: Duration = Duration::from_secs(5);

pub struct Autosave {
    folder: Option<PathBuf>,
    /// The last input when the screen opened. A run in which nothing is done replaces no other.
    untouched: Option<Mark>,
    /// The last input and the step, when it was last saved.
    saved: Option<(Option<Mark>, u64, Instant)>,
}

fn last_input(session: &Session) -> Option<Mark> {
    session.timeline.inputs_after(0).last().map(|entry| entry.mark)
}

impl Autosave {
    pub fn new(folder: Option<PathBuf>, app: &App) -> Self {
        Self { folder, untouched: app.sandbox().and_then(last_input), saved: None }
    }

    /// Saves the sandbox if that is due. `is_final` is for when the screen is closing.
    pub fn keep_up(&mut self, app: &mut App, is_final: bool) {
        let Some((sandbox, folder)) = app.sandbox().zip(self.folder.as_ref()) else { return };
        let (input, step) = (last_input(sandbox), sandbox.position());
        let is_due = match self.saved {
            None => input != self.untouched,
            Some((known, at, when)) => {
                known != input || (at != step && (is_final || when.elapsed() > INTERVAL))
            }
        };
        if !is_due {
            return;
        }
        let path = folder.join(LAST_RUN);
        if self.saved.replace((input, step, Instant::now())).is_none() {
            // There may be none yet.
            let _ = fs::copy(&path, folder.join(RUN_BEFORE));
        }
        if let Err(error) = fs::create_dir_all(folder)
            .and_then(|()| replace_file(&path, &recording::write(&sandbox.timeline)))
        {
            self.folder = None;
            app.tell(msg!(
                "recording.unsaved",
                path = path.display().to_string(),
                why = error.to_string()
            ));
        }
    }
}

impl App {
    /// Paused at `step`, with all the rest still to come.
    pub fn replaying(mut replay: Replay, step: u64) -> Self {
        replay.timeline.rewind(step.min(replay.timeline.mark().step));
        let mut app = Self::on(Session::new(replay.timeline, None));
        (app.pace.paused, app.is_new) = (true, false);
        app.refresh();
        app.tell(
            replay
                .divergence
                .unwrap_or(msg!("recording.opened", key = super::keymap::shown("space"))),
        );
        app
    }

    /// In the current folder, under a name that is free.
    pub(super) fn save_a_recording(&mut self) -> Result<(), Message> {
        for path in (1..).map(|number| format!("kubeloop-{number}.jsonl")) {
            match File::create_new(Path::new(&path)).and_then(|mut file| {
                file.write_all(recording::write(&self.session.timeline).as_bytes())
            }) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => {
                    return Err(msg!("script.cannot-write", path, why = error.to_string()));
                }
                Ok(()) => {
                    self.tell(msg!("recording.saved", path));
                    break;
                }
            }
        }
        Ok(())
    }
}
