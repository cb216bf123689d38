//! The screen on a real terminal: the loop that feeds it events and time, and draws it.

mod autosave;
mod crash;
mod driver;
mod interruption;
mod plain;
mod terminal;
mod watch;

use std::convert::identity;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use crossterm::event::{Event as Input, EventStream};
use futures_util::StreamExt;

use crate::host::{self, home};
use crate::status_line::{SILENCE, StatusLine};
use crash::LastKeys;
pub use driver::Driver;
pub use plain::read_out;
use terminal::{Screen, Signal, Signals};
use ui::{Event, Layout};
use watch::Watcher;

/// The most of a frame that goes on steps, so that a key never waits long.
const STEPPING: Duration = Duration::from_millis(4);

/// Shows the screen until it is told to stop. Returns the exit status.
pub fn run(mut driver: Driver, watched: &[String]) -> Result<u8> {
    driver.load_history();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut last_keys = LastKeys::default();
    let showing = show(&mut driver, Watcher::new(watched), &mut last_keys);
    let Ok(status) = catch_unwind(AssertUnwindSafe(|| runtime.block_on(showing))) else {
        interruption::forbid();
        // What a real cluster holds is not ours to write down.
        let folders =
            home().into_iter().chain([std::env::temp_dir()]).filter(|_| !driver.is_attached());
        let report = crash::report(&driver.app, &last_keys, folders);
        driver.abandon();
        bail!(report);
    };
    finish(driver)?;
    status
}

/// The last save, which Ctrl-C cuts short.
fn finish(driver: Driver) -> Result<()> {
    let began = Instant::now();
    let _status = StatusLine::start(driver.app.options.library.language);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut presses = runtime.block_on(async { terminal::interrupts() })?;
    Ok(driver.finish(|| {
        let press =
            runtime.block_on(async { tokio::time::timeout(STEPPING, presses.recv()).await });
        // Someone who quits with Ctrl-C may well press it twice.
        press.is_ok() && began.elapsed() > SILENCE
    })?)
}

async fn show(driver: &mut Driver, mut watcher: Watcher, last_keys: &mut LastKeys) -> Result<u8> {
    let mut signals = Signals::new()?;
    let mut screen = Screen::open().context("cannot use the terminal")?;
    let (mut events, mut last_frame) = (EventStream::new(), Instant::now());
    while !driver.has_quit {
        driver.publish();
        let mut layout = Layout::default();
        let drawn = screen.draw(|frame| layout = driver.app.draw(frame));
        driver.handle(Event::Drawn(layout.into()));
        driver.autosave();
        drawn?;

        let idle_time = driver.app.idle_time().min(watcher.interval());
        let (mut input, mut write) = (interruption::typed_ahead(), None);
        if input.is_none() {
            tokio::select! {
                biased;
                signal = signals.next() => match signal {
                    Signal::End(status) => return Ok(status),
                    Signal::Continue => screen.resume()?,
                },
                next = events.next() => input = Some(next.context("the terminal has gone")??),
                next = driver.next_write() => write = Some(next),
                () = tokio::time::sleep(idle_time) => {}
            }
        }
        let elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        // A step cannot be stopped halfway, so none that may be large begins while a key waits.
        let before_a_key = if driver.app.is_flooded() { Duration::ZERO } else { STEPPING / 10 };
        let is_due = || {
            let has_a_key =
                input.is_some() || crossterm::event::poll(Duration::ZERO).is_ok_and(identity);
            last_frame.elapsed() >= if has_a_key { before_a_key } else { STEPPING }
        };
        let mut status = StatusLine::over_the_screen(driver.app.options.library.language);
        interruption::allow(|| driver.tick(elapsed, &is_due));
        if let Some(write) = write {
            driver.land(write);
        }
        // A key that came during the steps is answered in this frame. All that is waiting is
        // taken, so that a held key costs one frame and not one each.
        if input.is_none() && !driver.app.has_a_question() {
            input = waiting_input(&mut events).await?;
        }
        while let Some(next) = input.take() {
            last_keys.note(&next, &driver.app);
            if terminal::is_ctrl_z(&next) {
                status.end();
                driver.autosave();
                screen.suspended(terminal::stop_this_process)?;
                last_frame = Instant::now();
            } else if let Some(event) = terminal::event(next) {
                interruption::allow(|| driver.handle(event));
            }
            if !driver.app.has_a_question() {
                input = waiting_input(&mut events).await?;
            }
        }
        for path in watcher.saved() {
            driver.handle(Event::FileSaved(path));
        }
        if status.end() {
            screen.resume()?;
        }

        if let Some(edit) = driver.edit.take() {
            // The stream's thread would take keys that are meant for the editor.
            drop(events);
            let result = screen.suspended(|| host::edit(edit))?;
            // Dropping the stream may have left a wake-up pending, which would mask the next keys.
            crossterm::event::poll(Duration::ZERO)?;
            signals.forget_interrupt().await;
            driver.handle(Event::Edited(result));
            (events, last_frame) = (EventStream::new(), Instant::now());
        }
    }
    Ok(0)
}

async fn waiting_input(events: &mut EventStream) -> io::Result<Option<Input>> {
    if let Some(typed) = interruption::typed_ahead() {
        return Ok(Some(typed));
    }
    tokio::select! {
        biased;
        next = events.next() => next.transpose(),
        () = std::future::ready(()) => Ok(None),
    }
}
