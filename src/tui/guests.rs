//! `--serve`: real clients act on the run that is on screen.

use anyhow::Result;

use super::app::App;
use engine::timeline::Timeline;
use net::serve::{Server, Write};
use shell::Stream;

impl App {
    pub fn serve(
        &mut self,
        start: impl FnOnce(&mut Timeline) -> Result<(Server, text::Message)>,
    ) -> Result<()> {
        let (server, invitation) = start(&mut self.session.timeline)?;
        self.session.report(Stream::Out, format!("{invitation}\n"));
        self.server = Some((server, invitation));
        Ok(())
    }

    pub(super) fn publish(&mut self) {
        self.server.iter().for_each(|(server, _)| server.publish(&mut self.session.timeline));
    }

    pub(super) async fn next_write(&mut self) -> Write {
        match &mut self.server {
            Some((server, _)) => server.next_write().await,
            None => std::future::pending().await,
        }
    }

    pub(super) fn land(&mut self, write: Write) {
        self.prepare_for_input();
        let note = self
            .server
            .as_ref()
            .and_then(|(server, _)| server.land(write, &mut self.session.timeline));
        if let Some(words) = note {
            self.tell(words);
        }
        self.session.poll();
        self.refresh();
    }
}
