//! The screen. [`App`] holds its state and knows no terminal; this file connects the two.

mod actions;
mod app;
mod draw;
mod history;
mod keys;
mod overlay;
mod pace;
mod prompt;
mod scene;
mod session;
mod terminal;
mod watch;

use std::time::Instant;

use anyhow::{Context, Result};
use crossterm::event::{Event, EventStream};
use futures_util::StreamExt;

use crate::host::{Question, run_editor};
pub use app::App;
use history::History;
use terminal::{Screen, Signals};
use watch::Watcher;

/// Shows `app` until it is told to stop. Returns the exit status.
pub fn run(mut app: App, watched: &[String]) -> Result<u8> {
    app.prompt.history = History::load(history::default_path());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(show(app, Watcher::new(watched)))
}

async fn show(mut app: App, mut watcher: Watcher) -> Result<u8> {
    let mut signals = Signals::new()?;
    let mut screen = Screen::open().context("cannot use the terminal")?;
    let (mut events, mut last_frame) = (EventStream::new(), Instant::now());
    while !app.has_quit {
        screen.draw(|frame| app.draw(frame))?;
        let mut event = tokio::select! {
            status = signals.next() => return Ok(status),
            event = events.next() => Some(event.context("the terminal has gone")??),
            () = tokio::time::sleep(app.idle_time()) => None::<Event>,
        };
        app.tick(std::mem::replace(&mut last_frame, Instant::now()).elapsed());
        // Drain what is waiting, so that a held key costs one frame and not one each.
        while let Some(next) = event.take() {
            app.handle(next);
            if app.question().is_none() {
                event = tokio::select! { biased; event = events.next() => event.transpose()?, () = std::future::ready(()) => None };
            }
        }
        watcher.saved().iter().for_each(|path| app.apply_file(path));

        if let Some(Question::Edit(path)) = app.question().cloned() {
            // The stream's thread would take keys that are meant for the editor.
            drop(events);
            let result = screen.suspended(|| run_editor(&path))?;
            signals.forget_interrupt().await;
            app.answer(result.map(|()| true));
            (events, last_frame) = (EventStream::new(), Instant::now());
        }
    }
    Ok(0)
}
