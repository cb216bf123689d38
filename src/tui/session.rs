//! The cluster and the shell, as the screen drives them.

use std::collections::VecDeque;

use crate::api::Time;
use crate::cluster::World;
use crate::host::Computer;
use crate::shell::{Environment, Job, Mode, Output, Progress, Script, Stream};
use crate::timeline::Timeline;

const SCROLLBACK: usize = 5000;

pub struct Session {
    pub timeline: Timeline,
    pub computer: Computer,
    pub environment: Environment,
    /// The environment as it was before each change, by the step after which it changed.
    past: Vec<(u64, Environment)>,
    /// Commands that are not over, each with the time by which it wants to be polled.
    jobs: Vec<(Job, Time)>,
    /// Line by line. A command that was typed has no stream.
    pub console: VecDeque<(Option<Stream>, String)>,
    line_is_open: bool,
    /// Errors and notes that have not been pointed out yet.
    pub complaints: Output,
}

impl Session {
    pub fn new(world: World) -> Self {
        let (computer, environment, past, jobs, console, line_is_open, complaints) =
            Default::default();
        Self {
            timeline: Timeline::new(world),
            computer,
            environment,
            past,
            jobs,
            console,
            line_is_open,
            complaints,
        }
    }

    pub fn now(&self) -> Time {
        self.timeline.cluster().now()
    }

    pub fn position(&self) -> u64 {
        self.timeline.cluster().position()
    }

    /// Starts a script at the cursor. It runs as far as it can without time passing.
    pub fn start(&mut self, text: &str) {
        self.line_is_open = false;
        self.print(None, &format!("{}\n", text.trim_end()));
        match Script::parse(text) {
            Ok(script) => self.jobs.push((Job::new(script, Mode::Interactive), self.now())),
            Err(error) => self.report(Stream::Note, format!("note: {error}\n")),
        }
        self.poll();
    }

    /// Runs a script to its end, moving the clock as it needs. Returns its status and output.
    pub fn finish(&mut self, text: &str) -> (i32, Output) {
        let (job, mut output) =
            (Job::new(Script::parse(text).unwrap_or_default(), Mode::Script), Output::new());
        let keep = |stream, text: &str| output.push((stream, text.into()));
        (
            job.run(&mut self.timeline, &mut self.computer, &mut self.environment.clone(), keep),
            output,
        )
    }

    pub fn poll(&mut self) {
        let mut output = Output::new();
        let before = (!self.jobs.is_empty()).then(|| self.environment.clone());
        self.jobs.retain_mut(|(job, due)| {
            match job.poll(
                &mut self.timeline,
                &mut self.computer,
                &mut self.environment,
                &mut output,
            ) {
                Progress::Done(_) => false,
                Progress::Waiting(until) => {
                    *due = until;
                    true
                }
            }
        });
        self.past.extend(
            before
                .filter(|before| *before != self.environment)
                .map(|before| (self.timeline.cluster().position(), before)),
        );
        output.into_iter().for_each(|(stream, text)| self.report(stream, text));
    }

    pub fn report(&mut self, stream: Stream, text: String) {
        self.print(Some(stream), &text);
        self.complaints.extend((stream != Stream::Out).then_some((stream, text)));
    }

    fn print(&mut self, stream: Option<Stream>, text: &str) {
        for piece in text.split_inclusive('\n') {
            match self.console.back_mut().filter(|(last, _)| self.line_is_open && *last == stream) {
                Some((_, line)) => line.push_str(piece.trim_end_matches('\n')),
                None => self.console.push_back((stream, piece.trim_end_matches('\n').into())),
            }
            self.line_is_open = !piece.ends_with('\n');
        }
        self.console.drain(..self.console.len().saturating_sub(SCROLLBACK));
    }

    /// Moves on to whatever happens next, but not past `limit`. Says whether that was a step.
    pub fn advance(&mut self, limit: Time) -> bool {
        let position = self.position();
        self.timeline.advance(self.next_poll().map_or(limit, |due| due.min(limit)));
        self.poll();
        self.position() > position
    }

    /// When a waiting command is next due.
    pub fn next_poll(&self) -> Option<Time> {
        self.jobs.iter().map(|(_, due)| *due).min()
    }

    /// Says whether any command was running.
    pub fn interrupt(&mut self) -> bool {
        self.computer.withdraw();
        let was_running = !std::mem::take(&mut self.jobs).is_empty();
        if was_running {
            self.print(Some(Stream::Out), "^C\n");
        }
        was_running
    }

    /// Commands stop, and variables and the namespace go back too.
    pub fn rewind(&mut self, position: u64) {
        self.interrupt();
        self.timeline.rewind(position);
        while let Some((_, environment)) = self.past.pop_if(|(changed, _)| *changed > position) {
            self.environment = environment;
        }
    }
}
