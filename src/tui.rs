//! The screen. [`App`] holds its state and knows no terminal; this file connects the two.

mod act;
mod actions;
mod app;
mod archive;
mod autosave;
mod console;
mod crash;
mod demos;
mod draw;
mod editor;
mod faults;
mod film;
mod group;
mod guests;
mod history;
mod inquiry;
mod keymap;
mod keys;
mod levers;
mod look;
mod map;
mod mouse;
mod overlay;
mod pace;
mod plain;
mod presenter;
mod prompt;
mod remote;
mod scene;
mod scrub;
mod session;
mod settings;
mod syllabus;
mod tally;
mod terminal;
mod transport;
mod tutor;
mod watch;
mod weather;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use crossterm::event::{Event, EventStream};
use futures_util::StreamExt;

use crate::host::{chosen_editor, home, run_editor};
pub use app::App;
use autosave::Autosave;
use crash::LastKeys;
pub use demos::Demo;
use history::History;
use lesson::{Source, built_in};
#[cfg(test)]
pub use look::rgb;
pub use look::{Look, Theme, in_ascii};
pub use plain::read_out;
pub use presenter::Talk;
pub use settings::{Settings, language};
use shell::Question;
use terminal::{Screen, Signal, Signals};
use watch::Watcher;

/// The most of a frame that goes on steps, so that a key never waits long.
const STEPPING: Duration = Duration::from_millis(4);

/// What the screen opens on.
pub enum Opening {
    /// With the manifests to apply again when they are saved.
    Sandbox(Vec<String>),
    Syllabus,
    /// One after another. The name is the first one's slug or path.
    Lessons(String, Vec<Source>),
    Talk(Talk),
}

impl App {
    /// Progress is kept in `home`. Returns the files to watch.
    pub fn open_on(
        &mut self,
        opening: Opening,
        seed: Option<u64>,
        home: Option<PathBuf>,
    ) -> Result<Vec<String>> {
        (self.tutor.seed, self.tutor.home) = (seed, home);
        let mut watched = Vec::new();
        match opening {
            Opening::Sandbox(manifests) => watched = manifests,
            Opening::Syllabus => self.show_syllabus(),
            Opening::Talk(talk) => self.present(talk),
            Opening::Lessons(name, mut sources) => {
                sources.reverse();
                sources.pop().map(|first| self.begin(first)).transpose()?;
                (self.tutor.file, self.tutor.queue) =
                    (built_in(&name).is_none().then_some(name), sources);
                watched.extend(self.tutor.file.clone());
            }
        }
        self.refresh();
        Ok(watched)
    }
}

/// Shows `app` until it is told to stop. Returns the exit status.
pub fn run(mut app: App, watched: &[String]) -> Result<u8> {
    (app.prompt.history, app.has_editor) = (History::load(home()), chosen_editor().is_some());
    let (mut autosave, runtime) = (
        Autosave::new(home(), &mut app),
        tokio::runtime::Builder::new_current_thread().enable_all().build()?,
    );
    let mut last_keys = LastKeys::default();
    let showing = show(&mut app, Watcher::new(watched), &mut autosave, &mut last_keys);
    let Ok(status) = catch_unwind(AssertUnwindSafe(|| runtime.block_on(showing))) else {
        let report = crash::report(&app, &last_keys);
        autosave.abandon();
        bail!(report);
    };
    autosave.finish(&mut app)?;
    status
}

async fn show(
    app: &mut App,
    mut watcher: Watcher,
    autosave: &mut Autosave,
    last_keys: &mut LastKeys,
) -> Result<u8> {
    let mut signals = Signals::new()?;
    let mut screen = Screen::open().context("cannot use the terminal")?;
    let (mut events, mut last_frame) = (EventStream::new(), Instant::now());
    while !app.has_quit {
        app.publish();
        let drawn = screen.draw(|frame| app.draw(frame));
        autosave.keep_up(app);
        drawn?;
        let (nap, mut write) = (app.idle_time().min(watcher.patience()), None);
        let mut event = tokio::select! {
            biased;
            signal = signals.next() => match signal {
                Signal::End(status) => return Ok(status),
                Signal::Continue => screen.resume().map(|()| None)?,
            },
            event = events.next() => Some(event.context("the terminal has gone")??),
            own = app.next_write() => {
                write = Some(own);
                None
            }
            () = tokio::time::sleep(nap) => None::<Event>,
        };
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        let allowance = if event.is_some() { STEPPING / 10 } else { STEPPING };
        app.tick_until(elapsed, &|| last_frame.elapsed() > allowance);
        if let Some(write) = write {
            app.land(write);
        }
        // Drain what is waiting, so that a held key costs one frame and not one each.
        while let Some(next) = event.take() {
            last_keys.note(&next, app);
            if terminal::is_ctrl_z(&next) {
                autosave.keep_up(app);
                screen.suspended(terminal::stop_this_process)?;
                last_frame = Instant::now();
            } else {
                app.handle(next);
            }
            if app.session.question().is_none() {
                event = tokio::select! {
                    biased;
                    event = events.next() => event.transpose()?,
                    () = std::future::ready(()) => None,
                };
            }
        }
        watcher.saved().iter().for_each(|path| app.notice_save(path));

        if let Some(Question::Edit(path)) =
            app.session.question().filter(|_| app.has_editor).cloned()
        {
            // The stream's thread would take keys that are meant for the editor.
            drop(events);
            let result =
                screen.suspended(|| editor::outside(&mut app.session, &path, run_editor))?;
            // Dropping the stream may have left a wake-up pending, which would mask the next keys.
            crossterm::event::poll(Duration::ZERO)?;
            signals.forget_interrupt().await;
            app.answer(result.map(|()| true));
            (events, last_frame) = (EventStream::new(), Instant::now());
        }
    }
    Ok(0)
}
