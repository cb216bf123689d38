//! Carries out the screen's effects, and joins it to a server or to a real cluster.

use std::io::{self, Read};
use std::time::Duration;

use super::autosave::Autosave;
use crate::host::{HistoryFile, ProgressFile, create_first_free, home, recording_writer};
use engine::timeline::Timeline;
use net::attach::Attachment;
use net::serve::{Server, Write};
use stored::recording::Recording;
use text::{Message, msg};
use ui::{App, Connection, Edit, Effect, Event, Options};

pub struct Driver {
    pub app: App,
    pub has_quit: bool,
    /// What is to be opened in the person's editor, as soon as the terminal can be lent to it.
    pub edit: Option<Edit>,
    pub server: Option<Server>,
    attachment: Option<Attachment>,
    autosave: Autosave,
    history: HistoryFile,
    /// Opened when first needed, so that the sandbox never touches it.
    progress: Option<ProgressFile>,
}

impl Driver {
    pub fn new(mut app: App) -> Self {
        Self {
            autosave: Autosave::new(home(), app.sandbox_timeline().map(|timeline| &*timeline)),
            app,
            has_quit: false,
            edit: None,
            server: None,
            attachment: None,
            history: HistoryFile::default(),
            progress: None,
        }
    }

    pub fn attached(attachment: Attachment, timeline: Timeline, options: Options) -> Self {
        let app = App::attached(connection(&attachment), timeline, options);
        Self { attachment: Some(attachment), ..Self::new(app) }
    }

    pub fn is_attached(&self) -> bool {
        self.attachment.is_some()
    }

    pub fn load_history(&mut self) {
        let (file, entries) = HistoryFile::open(home());
        self.history = file;
        self.app.set_history(entries);
    }

    pub fn handle(&mut self, event: Event) {
        let effects = self.app.handle(event);
        self.carry_out(effects);
    }

    pub fn tick(&mut self, elapsed: Duration, is_due: &dyn Fn() -> bool) {
        let mut outcomes = Vec::new();
        if let Some(attachment) = &mut self.attachment {
            self.app.observe(|timeline| {
                outcomes = attachment.keep_up(timeline);
                connection(attachment)
            });
        }
        let effects = self.app.tick(elapsed, is_due);
        self.carry_out(effects);
        outcomes.into_iter().for_each(|words| self.handle(Event::Notice(words)));
    }

    pub fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            if let Some(words) = self.perform(effect).unwrap_or_else(Some) {
                self.handle(Event::Notice(words));
            }
        }
    }

    /// Returns anything that the person should be told.
    fn perform(&mut self, effect: Effect) -> Result<Option<Message>, Message> {
        match effect {
            Effect::Quit => self.has_quit = true,
            Effect::Edit(edit) => self.edit = Some(edit),
            Effect::Remember(command) => {
                if let Err(why) = self.history.append(&command) {
                    self.handle(Event::Note(msg!("prompt.no-history", why)));
                }
            }
            Effect::LoadProgress => {
                self.progress().reload();
                let progress = self.progress().progress.clone();
                self.handle(Event::Progress(progress));
                return Ok(self.progress().warning.take());
            }
            Effect::SaveRecord { slug, record } => {
                self.progress().record(&slug, &record);
                return Ok(self.progress().warning.take());
            }
            Effect::SaveRecording => return save_recording(self.app.timeline()).map(Some),
            Effect::CopyLink => return Ok(Some(msg!("link.only-in-a-browser"))),
            Effect::HandIn(name) => {
                self.progress().reload();
                let (notes, words) = self.progress().export(&name, None)?;
                notes.into_iter().for_each(|words| self.handle(Event::Note(words)));
                return Ok(Some(words));
            }
            Effect::RunReplaced(mut run) => self.autosave.end_run(&mut run)?,
            Effect::Send(command) => {
                if let Some(attachment) = &self.attachment {
                    attachment.send(command)?;
                }
            }
        }
        Ok(None)
    }

    fn progress(&mut self) -> &mut ProgressFile {
        self.progress.get_or_insert_with(|| ProgressFile::open(home()))
    }

    /// Saves the sandbox if that is due.
    pub fn autosave(&mut self) {
        if let Some(timeline) = self.app.sandbox_timeline()
            && let Err(why) = self.autosave.keep_up(timeline)
        {
            self.handle(Event::Notice(why));
        }
    }

    /// Saves the sandbox now, and returns once that is done. See [`Autosave::quit`] for `wait`.
    pub fn finish(mut self, wait: impl FnMut() -> bool) -> Result<(), Message> {
        self.app.sandbox_timeline().map_or(Ok(()), |timeline| self.autosave.quit(timeline, wait))
    }

    /// After a crash the run may be in no state to be saved. What was handed over before still is.
    pub fn abandon(mut self) {
        let _ = self.autosave.close();
    }

    /// Lets the server's clients see the run as it now is.
    pub fn publish(&mut self) {
        if let Some(server) = &self.server {
            server.publish(self.app.timeline_mut());
        }
    }

    pub async fn next_write(&mut self) -> Write {
        match &mut self.server {
            Some(server) => server.next_write().await,
            None => std::future::pending().await,
        }
    }

    pub fn land(&mut self, write: Write) {
        let Some(server) = &self.server else { return };
        let effects = self.app.receive(|timeline| server.land(write, timeline));
        self.carry_out(effects);
    }
}

fn connection(attachment: &Attachment) -> Connection {
    Connection {
        context: attachment.context.clone(),
        namespace: attachment.namespace.clone(),
        allows_writes: attachment.allows_writes(),
        staleness: attachment.staleness(),
        unseen: attachment.unseen(),
    }
}

/// In the current folder, under a name that is free.
fn save_recording(timeline: &Timeline) -> Result<Message, Message> {
    let name = |number| format!("kubeloop-{number}.jsonl");
    let mut writer = recording_writer();
    let Recording { head, outcomes } = writer
        .write_for_others(timeline)
        .map_err(|why| msg!("script.cannot-write", path = name(1), why))?;
    let written = create_first_free(|number| name(number).into()).and_then(|(path, mut file)| {
        io::copy(&mut head.as_bytes().chain(outcomes), &mut file).map(|_| path)
    });
    let path = written.map_err(|why| msg!("script.cannot-write", path = name(1), why))?;
    Ok(msg!("recording.saved", path = path.display().to_string()))
}
