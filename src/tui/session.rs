//! The cluster and the shell, as the screen drives them.

use std::collections::VecDeque;

use super::presenter::Talk;
use crate::host::Computer;
use api::Time;
use engine::timeline::Timeline;
use lesson::{Attempt, Pointer, Slide};
use shell::{Dialogue, Environment, Host, Job, Mode, Output, Progress, Question, Script, Stream};

const SCROLLBACK: usize = 5000;

pub struct Session {
    pub timeline: Timeline,
    pub lesson: Option<Attempt>,
    pub talk: Option<Talk>,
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
    /// The runs that `load` has replaced, until they are saved.
    pub replaced: Vec<Timeline>,
    /// Whether the screen has yet to catch up with a `load`.
    pub is_another_run: bool,
}

impl Session {
    pub fn new(timeline: Timeline, lesson: Option<Attempt>) -> Self {
        let (computer, environment, past, jobs, console, line_is_open, complaints) =
            Default::default();
        Self {
            timeline,
            lesson,
            talk: None,
            computer,
            environment,
            past,
            jobs,
            console,
            line_is_open,
            complaints,
            replaced: Vec::new(),
            is_another_run: false,
        }
    }

    pub fn now(&self) -> Time {
        self.timeline.cluster().now()
    }

    pub fn position(&self) -> u64 {
        self.timeline.cluster().position()
    }

    pub fn host(&mut self) -> &mut dyn Host {
        host(&mut self.lesson, &mut self.computer)
    }

    pub fn dialogue(&mut self) -> &mut Dialogue {
        self.lesson
            .as_mut()
            .map_or(&mut self.computer.dialogue, |lesson| &mut lesson.folder_mut().dialogue)
    }

    pub fn question(&self) -> Option<&Question> {
        self.lesson
            .as_ref()
            .map_or(&self.computer.dialogue, |lesson| &lesson.folder().dialogue)
            .question()
    }

    /// Whether a lesson or a slide has stopped the clock.
    pub fn is_held(&self) -> bool {
        self.lesson.as_ref().is_some_and(Attempt::holds_the_clock)
            || (self.slide().is_some() && !self.is_playing_a_slide())
    }

    fn slide(&self) -> Option<&Slide> {
        self.talk.as_ref().filter(|talk| !talk.is_off_script).map(Talk::slide)
    }

    pub fn is_playing_a_slide(&self) -> bool {
        self.talk.as_ref().is_some_and(|talk| talk.is_playing(self.position()))
    }

    /// Whether a prediction is open.
    pub fn is_asking(&self) -> bool {
        self.lesson.as_ref().is_some_and(Attempt::is_asking)
            || self.slide().is_some_and(|slide| slide.is_a_question)
    }

    pub fn pointers(&self) -> Vec<Pointer> {
        let filled = |attempt: &Attempt| {
            Vec::from_iter(
                attempt
                    .pointers()
                    .iter()
                    .map(|own| Pointer { words: attempt.fill(&own.words), ..*own }),
            )
        };
        let slide =
            self.slide().filter(|_| !self.is_playing_a_slide()).map(|slide| slide.pointers.clone());
        self.lesson.as_ref().map(filled).or(slide).unwrap_or_default()
    }

    /// Whether the latest step did something.
    pub fn has_just_acted(&self) -> bool {
        self.timeline.view().steps.back().is_some_and(|step| !step.is_quiet())
    }

    /// Shows a command as if it had been typed.
    pub fn echo(&mut self, text: &str) {
        self.line_is_open = false;
        self.print(None, &format!("{}\n", text.trim_end()));
    }

    /// Starts a script at the cursor. It runs as far as it can without time passing.
    pub fn start(&mut self, text: &str) {
        self.echo(text);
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
            job.run(
                &mut self.timeline,
                host(&mut self.lesson, &mut self.computer),
                &mut self.environment.clone(),
                keep,
            ),
            output,
        )
    }

    pub fn poll(&mut self) {
        let mut output = Output::new();
        // The lesson sees the last step before a command can add another.
        self.poll_lesson(&mut output);
        let before = (!self.jobs.is_empty()).then(|| self.environment.clone());
        self.jobs.retain_mut(|(job, due)| {
            match job.poll(
                &mut self.timeline,
                host(&mut self.lesson, &mut self.computer),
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
        if let Some(replaced) = self.timeline.take_replaced() {
            self.replaced.push(replaced);
            self.past.clear();
            self.is_another_run = true;
        }
        self.past.extend(
            before
                .filter(|before| *before != self.environment)
                .map(|before| (self.timeline.cluster().position(), before)),
        );
        self.poll_lesson(&mut output);
        output.into_iter().for_each(|(stream, text)| self.report(stream, text));
    }

    fn poll_lesson(&mut self, output: &mut Output) {
        if let Some(lesson) = &mut self.lesson {
            lesson.poll(&mut self.timeline, output);
        }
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
        self.timeline.advance(self.next_due().map_or(limit, |due| due.min(limit)));
        self.poll();
        self.position() > position
    }

    /// When a waiting command or the lesson next wants to be polled.
    pub fn next_due(&self) -> Option<Time> {
        let lesson = self.lesson.as_ref().and_then(Attempt::deadline);
        self.commands_due().chain(lesson).min()
    }

    pub fn commands_due(&self) -> impl Iterator<Item = Time> {
        self.jobs.iter().map(|(_, due)| *due)
    }

    pub fn command_deadline(&self) -> Time {
        self.commands_due().max().unwrap_or_default()
    }

    pub fn is_running_a_command(&self) -> bool {
        !self.jobs.is_empty()
    }

    /// Says whether any command was running.
    pub fn interrupt(&mut self) -> bool {
        self.dialogue().withdraw();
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
        self.lesson.iter_mut().for_each(|lesson| lesson.rewind(&self.timeline));
        while let Some((_, environment)) = self.past.pop_if(|(changed, _)| *changed > position) {
            self.environment = environment;
        }
    }

    /// For when a lesson has put another run in place of this one.
    pub fn forget_the_run(&mut self) {
        self.interrupt();
        self.past.clear();
    }
}

/// During a lesson its folder stands in for the computer.
fn host<'a>(lesson: &'a mut Option<Attempt>, computer: &'a mut Computer) -> &'a mut dyn Host {
    match lesson {
        Some(lesson) => lesson.folder_mut(),
        None => computer,
    }
}
