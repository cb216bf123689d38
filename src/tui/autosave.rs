//! Saving the sandbox as it goes. A thread does the work, so that no key waits for it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::host::recording_writer;
use crate::host::runs::RunFile;
use engine::timeline::{Entry, Timeline};
use stored::recording::write_private_inputs;
use text::{Message, msg};

/// An input is saved at once. Steps follow from the inputs, so they can wait.
const INTERVAL: Duration = Duration::from_secs(5);

pub struct Autosave {
    home: Option<PathBuf>,
    /// The last input that is saved, or that there was when the screen opened. A run in which
    /// nothing is done is not worth a file.
    input: Option<Entry>,
    saver: Option<Saver>,
}

/// The thread that writes one run's file.
struct Saver {
    file: SharedFile,
    copies: Sender<Timeline>,
    thread: JoinHandle<Result<(), Message>>,
    /// The step that it was last given, and when.
    step: u64,
    since: Instant,
}

/// Empty until the thread has made the file, and again once that has been taken from it.
#[derive(Clone, Default)]
struct SharedFile(Arc<Mutex<Option<RunFile>>>);

impl SharedFile {
    fn lock(&self) -> MutexGuard<'_, Option<RunFile>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Autosave {
    pub fn new(home: Option<PathBuf>, timeline: Option<&Timeline>) -> Self {
        let input = timeline.and_then(|timeline| timeline.inputs_after(0).last().cloned());
        Self { home, input, saver: None }
    }

    /// Saves the run if that is due. After a failure it saves no more.
    pub fn keep_up(&mut self, timeline: &mut Timeline) -> Result<(), Message> {
        self.save(timeline, false);
        if self.saver.as_ref().is_some_and(|saver| saver.thread.is_finished()) {
            self.home = None;
            return self.close();
        }
        Ok(())
    }

    /// Saves the run for the last time. The next one gets a file of its own.
    pub fn end_run(&mut self, timeline: &mut Timeline) -> Result<(), Message> {
        self.save(timeline, true);
        self.input = None;
        self.close()
    }

    /// The same on quitting. `wait` takes a moment, and says whether the user has run out of patience.
    /// Then the inputs alone are saved, which is quick.
    pub fn quit(
        &mut self,
        timeline: &mut Timeline,
        mut wait: impl FnMut() -> bool,
    ) -> Result<(), Message> {
        self.save(timeline, true);
        let Some(Saver { file, copies, thread, .. }) = self.saver.take() else { return Ok(()) };
        drop(copies);
        while !thread.is_finished() {
            if wait()
                && let Some(inputs) = write_private_inputs(timeline)
                && let Some(file) = file.lock().take()
            {
                let saved = file.save_text(&inputs);
                return saved.map_err(|error| unsaved(&file.path, text::explain(&error)));
            }
        }
        outcome_of(thread)
    }

    fn save(&mut self, timeline: &mut Timeline, is_final: bool) {
        let Some(home) = &self.home else { return };
        let (input, step) = (timeline.inputs_after(0).last(), timeline.mark().step);
        let has_acted =
            input.is_some_and(|latest| !self.input.as_ref().is_some_and(|saved| saved.is(latest)));
        let has_run_on =
            |saver: &Saver| is_final || (saver.step != step && saver.since.elapsed() > INTERVAL);
        if !has_acted && !self.saver.as_ref().is_some_and(has_run_on) {
            return;
        }
        self.input = input.cloned();
        let saver = self.saver.get_or_insert_with(|| {
            let ((copies, received), home) = (channel(), home.clone());
            let file = SharedFile::default();
            let shared = file.clone();
            let thread = thread::spawn(move || write_each(&received, &home, &shared));
            Saver { file, copies, thread, step, since: Instant::now() }
        });
        (saver.step, saver.since) = (step, Instant::now());
        // If the thread has failed, `close` says why.
        let _ = saver.copies.send(timeline.without_trace());
    }

    /// Waits until all that was handed over is saved.
    pub fn close(&mut self) -> Result<(), Message> {
        let Some(Saver { copies, thread, .. }) = self.saver.take() else { return Ok(()) };
        drop(copies);
        outcome_of(thread)
    }
}

fn outcome_of(thread: JoinHandle<Result<(), Message>>) -> Result<(), Message> {
    thread.join().unwrap_or(Err(msg!("crash.unsaved")))
}

fn unsaved(path: &Path, why: Message) -> Message {
    msg!("recording.unsaved", path = path.display().to_string(), why)
}

fn write_each(copies: &Receiver<Timeline>, home: &Path, file: &SharedFile) -> Result<(), Message> {
    let failure = |error: std::io::Error| unsaved(home, text::explain(&error));
    *file.lock() = Some(RunFile::create(home).map_err(failure)?);
    let mut writer = recording_writer();
    while let Ok(first) = copies.recv() {
        let latest = copies.try_iter().last().unwrap_or(first);
        let recording = writer.write_private(&latest).map_err(|why| unsaved(home, why))?;
        file.lock().as_ref().map_or(Ok(()), |file| file.save(recording)).map_err(failure)?;
    }
    Ok(())
}
