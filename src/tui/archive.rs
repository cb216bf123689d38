//! Saving what is on screen as a recording, and opening one.

use std::io::Write;

use super::app::App;
use super::session::Session;
use crate::host::create_first_free;
use stored::recording::{self, Replay};
use text::{Message, msg};

impl App {
    /// Paused at `step`, with all the rest still to come.
    pub fn replaying(mut replay: Replay, step: u64) -> Self {
        replay.go_to(step);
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
        let name = |number| format!("kubeloop-{number}.jsonl");
        let text = recording::write(&self.session.timeline);
        let text = text.map_err(|why| msg!("script.cannot-write", path = name(1), why))?;
        let written = create_first_free(|number| name(number).into())
            .and_then(|(path, mut file)| file.write_all(text.as_bytes()).map(|()| path));
        let path = written.map_err(|error| {
            msg!("script.cannot-write", path = name(1), why = error.to_string())
        })?;
        self.tell(msg!("recording.saved", path = path.display().to_string()));
        Ok(())
    }
}
