//! A script in progress. Whoever drives the clock polls it after each step.

mod expander;
mod stage;

use std::ops::ControlFlow;
use std::time::Duration;

use super::syntax::{Script, Statement};
use super::{Environment, Host, Output, Stream, note};
use api::Time;
use api::yaml::MAX_BYTES;
use engine::timeline::Timeline;
use expander::Expander;
use stage::Stage;
use text::msg;

/// What a real shell and kubectl would spend between two commands.
const BETWEEN_COMMANDS: Duration = Duration::from_millis(100);
/// A script has nobody to press Ctrl-C, so a wait with no timeout of its own ends after this.
const LONGEST_WAIT: Duration = Duration::from_secs(3600);
const IDLE_POLL: Duration = Duration::from_secs(1);
/// In bytes, once it is expanded.
const LONGEST_STATEMENT: usize = 2 * MAX_BYTES;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// Stops at the first failure.
    Script,
    KeepGoing,
    /// Keeps going, and waits for as long as the person does.
    Interactive,
}

pub enum Progress {
    Done(i32),
    /// Poll again after each step, and at this time at the latest.
    Waiting(Time),
}

pub struct Job {
    script: Script,
    mode: Mode,
    index: usize,
    state: State,
    failure: Option<i32>,
    /// The step after which the present statement began.
    began: u64,
}

enum State {
    Pausing(Time),
    /// The outputs of the statement's `$(...)` so far, and the job that is adding to the last.
    Substituting(Vec<String>, Option<Box<Job>>),
    Running(Vec<Stage>, Time),
}

/// What a job works on.
struct Resources<'a> {
    timeline: &'a mut Timeline,
    host: &'a mut dyn Host,
    environment: &'a mut Environment,
    output: &'a mut Output,
}

impl Job {
    pub fn new(script: Script, mode: Mode) -> Self {
        Self {
            script,
            mode,
            index: 0,
            state: State::Pausing(Time::default()),
            failure: None,
            began: 0,
        }
    }

    /// Runs until the script ends or has to wait. Its status is that of its last failure.
    pub fn poll(
        &mut self,
        timeline: &mut Timeline,
        host: &mut dyn Host,
        environment: &mut Environment,
        output: &mut Output,
    ) -> Progress {
        let script = self.script.clone();
        let mut resources = Resources { timeline, host, environment, output };
        while let Some(statement) = script.0.get(self.index) {
            let skipped = statement
                .after_success
                .is_some_and(|success| success != (resources.environment.status == 0));
            if !(skipped && matches!(self.state, State::Pausing(_))) {
                match self.advance(statement, &mut resources) {
                    Progress::Done(status) => resources.environment.status = status,
                    waiting => return waiting,
                }
                // A status that `&&` or `||` looks at is an answer, and no failure.
                let tested =
                    script.0.get(self.index + 1).is_some_and(|next| next.after_success.is_some());
                if resources.environment.status != 0 && !tested {
                    self.failure = Some(resources.environment.status);
                }
                // At the prompt the clock may be paused, and commands that only read need not wait for it.
                let cluster = resources.timeline.cluster();
                let is_idle = self.mode == Mode::Interactive && cluster.position() == self.began;
                self.state = State::Pausing(
                    cluster.now() + if is_idle { Duration::ZERO } else { BETWEEN_COMMANDS },
                );
            }
            self.index = if self.failure.is_some() && self.mode == Mode::Script {
                usize::MAX
            } else {
                self.index + 1
            };
        }
        Progress::Done(self.failure.unwrap_or(0))
    }

    /// Drives the clock itself, as fast as it goes.
    pub fn run(
        mut self,
        timeline: &mut Timeline,
        host: &mut dyn Host,
        environment: &mut Environment,
        mut print: impl FnMut(Stream, &str),
    ) -> i32 {
        loop {
            let mut output = Output::new();
            let progress = self.poll(timeline, host, environment, &mut output);
            output.iter().for_each(|(stream, text)| print(*stream, text));
            match progress {
                Progress::Done(status) => return status,
                Progress::Waiting(until) => timeline.advance(until),
            };
        }
    }

    fn advance(&mut self, statement: &Statement, resources: &mut Resources) -> Progress {
        let now = resources.timeline.cluster().now();
        loop {
            match &mut self.state {
                State::Pausing(until) if now < *until => return Progress::Waiting(*until),
                State::Pausing(_) => {
                    self.began = resources.timeline.cluster().position();
                    self.state = State::Substituting(Vec::new(), None);
                }
                State::Substituting(outputs, running @ Some(_)) => {
                    let mut printed = Output::new();
                    let progress = running.as_mut().map(|job| {
                        job.poll(
                            resources.timeline,
                            resources.host,
                            resources.environment,
                            &mut printed,
                        )
                    });
                    for (stream, text) in printed {
                        match outputs.last_mut() {
                            Some(captured) if stream == Stream::Out => captured.push_str(&text),
                            _ => resources.output.push((stream, text)),
                        }
                    }
                    match progress {
                        Some(waiting @ Progress::Waiting(_)) => return waiting,
                        _ => *running = None,
                    }
                }
                State::Substituting(outputs, running) => match statement
                    .substitutions
                    .get(outputs.len())
                {
                    Some(script) => {
                        outputs.push(String::new());
                        *running = Some(Box::new(Job::new(script.clone(), self.mode)));
                    }
                    None => match begin(statement, outputs, resources) {
                        ControlFlow::Break(status) => return Progress::Done(status),
                        ControlFlow::Continue(stages) => self.state = State::Running(stages, now),
                    },
                },
                State::Running(stages, since) => {
                    return match stage::poll_pipeline(stages, resources) {
                        Ok(status) => Progress::Done(status),
                        Err(Some(deadline)) => Progress::Waiting(deadline),
                        Err(None)
                            if self.mode != Mode::Interactive && now - *since >= LONGEST_WAIT =>
                        {
                            resources.output.push(note(
                                &msg!("script.gave-up"),
                                resources.environment.language,
                            ));
                            Progress::Done(1)
                        }
                        Err(None) => Progress::Waiting(now + IDLE_POLL),
                    };
                }
            }
        }
    }
}

/// Expands a statement, given the outputs of its `$(...)`. Breaks with its status if that is all
/// there is to do.
fn begin(
    statement: &Statement,
    outputs: &[String],
    resources: &mut Resources,
) -> ControlFlow<i32, Vec<Stage>> {
    let expander = Expander { environment: resources.environment, outputs };
    let words = statement.pipeline.iter().flat_map(|command| command.all_words());
    if words.map(|word| expander.size(word)).sum::<usize>() > LONGEST_STATEMENT {
        resources.output.push(note(
            &msg!("script.too-long", limit = LONGEST_STATEMENT >> 20),
            resources.environment.language,
        ));
        return ControlFlow::Break(1);
    }
    if let Some((name, value)) = expander.assignment(statement) {
        resources.environment.variables.insert(name, value);
        let status =
            if statement.substitutions.is_empty() { 0 } else { resources.environment.status };
        return ControlFlow::Break(status);
    }
    let commands = statement.pipeline.iter().enumerate();
    ControlFlow::Continue(
        commands.map(|(index, command)| Stage::new(command, index > 0, &expander)).collect(),
    )
}
