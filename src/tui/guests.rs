//! `--serve`: real clients act on the run that is on screen.

use anyhow::Result;

use super::app::App;
use crate::serve::{Server, Write};
use crate::shell::Stream;
use crate::timeline::Timeline;

impl App {
    pub fn serve(&mut self, start: impl FnOnce(&mut Timeline) -> Result<Server>) -> Result<()> {
        self.server = Some(start(&mut self.session.timeline)?);
        // For when the steps have taken the invitation's place.
        let invitation = self.server.iter().map(|server| format!("{}\n", server.invitation()));
        self.session.report(Stream::Out, invitation.collect());
        Ok(())
    }

    pub(super) fn publish(&mut self) {
        self.server.iter().for_each(|server| server.publish(&mut self.session.timeline));
    }

    pub(super) async fn next_write(&mut self) -> Write {
        match &mut self.server {
            Some(server) => server.next_write().await,
            None => std::future::pending().await,
        }
    }

    pub(super) fn land(&mut self, write: Write) {
        self.prepare_for_input();
        let note =
            self.server.as_ref().and_then(|server| server.land(write, &mut self.session.timeline));
        if let Some(words) = note {
            self.tell(words);
        }
        self.session.poll();
        self.refresh();
    }
}
