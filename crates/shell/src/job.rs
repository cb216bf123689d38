//! A script in progress. Whoever drives the clock polls it after each step.

mod background;
mod files;
mod network;
mod system;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use sh::{Pid, Script, Shell, Start, Table};

use super::command::{Awaited, Keyboard, Pipe, Typed, Waiter};
use super::{Environment, Host, Output, Stream, note};
use api::Time;
pub(crate) use background::Background;
use engine::timeline::Timeline;
pub(crate) use network::Forward;
use system::Prompt;
use text::msg;

/// A script has nobody to press Ctrl-C, so a wait with no timeout of its own ends after this,
const LONGEST_WAIT: Duration = Duration::from_secs(3600);
/// and its loops may run so many commands.
const MOST_COMMANDS: usize = 50_000;
const IDLE_POLL: Duration = Duration::from_secs(1);
const SHELL: Pid = 1;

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
    table: Table,
    state: State,
    /// How many commands the shell had finished when it was last seen to get on, and when that was.
    progress: Option<(u64, Time)>,
    /// Once only its background is left.
    ticket: Option<Arc<()>>,
}

/// What the job's [`Prompt`] keeps between two polls.
struct State {
    mode: Mode,
    /// Those of kubeloop's own commands that have begun, by process.
    commands: BTreeMap<Pid, Command>,
    commands_left: usize,
    keyboard: Keyboard,
    /// Files that `>` has opened, and that nothing has been written to yet.
    to_replace: BTreeSet<String>,
    /// Whether a process waits for the person to agree to that.
    is_asking: bool,
    /// The cluster's position after the last command.
    position: Option<u64>,
}

#[derive(Default)]
struct Command {
    /// As the steps show it.
    line: Option<Arc<str>>,
    input: Option<Pipe>,
    waiter: Option<Waiter>,
}

impl Job {
    pub fn new(script: Script, mode: Mode) -> Self {
        let commands_left =
            if mode == Mode::Interactive { usize::MAX } else { MOST_COMMANDS + script.size() };
        let mut table = Table::default();
        table.start(Start {
            words: vec!["kubeloop".into()],
            program: Some(Box::new(Shell::for_prompt(script, mode == Mode::Script))),
            variables: Default::default(),
            directory: "".into(),
            has_input: false,
            has_tty: false,
        });
        let (commands, keyboard, to_replace) = Default::default();
        let state = State {
            mode,
            commands,
            commands_left,
            keyboard,
            to_replace,
            is_asking: false,
            position: None,
        };
        Self { table, state, progress: None, ticket: None }
    }

    /// Whether a command is waiting for what the person types.
    pub fn is_reading(&self) -> bool {
        self.state.keyboard.is_claimed
    }

    pub fn type_in(&mut self, typed: Typed) {
        self.state.keyboard.typed.push(typed);
    }

    /// Runs until the script ends or has to wait. Its status is that of its last failure, or else of its last command.
    pub fn poll(
        &mut self,
        timeline: &mut Timeline,
        host: &mut dyn Host,
        environment: &mut Environment,
        output: &mut Output,
    ) -> Progress {
        self.state.position.get_or_insert(timeline.cluster().position());
        self.state.keyboard.is_claimed = false;
        if std::mem::take(&mut self.state.is_asking) {
            self.table.wake_all();
        }
        self.note_guesses(timeline, environment, output);
        self.swap_scope(environment);
        Prompt { timeline, host, environment, output, state: &mut self.state }.run(&mut self.table);
        self.state.commands.retain(|pid, _| self.table.is_running(*pid));
        let is_alone = self.table.len() == 1;
        let (is_timed, is_scripted) = (self.has_deadline(), self.state.mode != Mode::Interactive);
        let Some(shell) = self.table.program_mut::<Shell>(SHELL) else { return Progress::Done(1) };
        if self.state.commands_left == 0 {
            output.push(note(&msg!("script.endless", limit = MOST_COMMANDS), environment.language));
            shell.abandon(1);
        }
        let (finished, status) = (shell.finished, shell.failure.unwrap_or(shell.scope.status));
        // At the prompt, what was left in the background goes on.
        let is_stopped = shell.is_done() && !is_alone && !is_scripted && {
            let ticket = self.ticket.get_or_insert_with(|| environment.background.add());
            !environment.background.has(ticket)
        };
        let is_done = shell.is_done() && (is_alone || is_scripted || is_stopped);
        self.swap_scope(environment);
        if is_done {
            return Progress::Done(status);
        }
        // It is read only now, since `load` sets the clock.
        let now = timeline.cluster().now();
        let since = self
            .progress
            .filter(|(seen, _)| *seen == finished && !is_timed)
            .map_or(now, |(_, since)| since);
        self.progress = Some((finished, since));
        if is_scripted && now - since >= LONGEST_WAIT {
            output.push(note(&msg!("script.gave-up"), environment.language));
            self.table.end_children(SHELL, 1);
            // It may be waiting for the background, or for input, and have no child to end.
            if let Some(shell) = self
                .table
                .program_mut::<Shell>(SHELL)
                .filter(|_| is_alone || now - since > LONGEST_WAIT)
            {
                shell.abandon(1);
            }
            return Progress::Waiting(now + IDLE_POLL);
        }
        let wake = self.table.next_wake().map_or(now + IDLE_POLL, |wake| now.max(wake.into()));
        Progress::Waiting(if is_scripted && !is_timed {
            wake.min(since + LONGEST_WAIT)
        } else {
            wake
        })
    }

    /// The screen marks a pod whose outcome is made up. A script has no screen, so it is told.
    fn note_guesses(
        &self,
        timeline: &Timeline,
        environment: &mut Environment,
        output: &mut Output,
    ) {
        let guesses = &timeline.cluster().kubelet().guesses;
        while self.state.mode != Mode::Interactive
            && let Some((pod, why)) = guesses.get(environment.guesses_noted)
        {
            output.push(note(&msg!("script.stand-in", pod = pod.name, why), environment.language));
            environment.guesses_noted += 1;
        }
    }

    /// When the `sleep` ends that it is in, if it is in one.
    pub fn sleeps_until(&self) -> Option<Time> {
        let waiters = self.state.commands.values().filter_map(|command| command.waiter.as_ref());
        waiters
            .filter(|waiter| waiter.awaits == Awaited::Nothing)
            .filter_map(|waiter| waiter.deadline)
            .min()
    }

    /// What it waits for, as far as that is known. It is known if one command is all that runs.
    fn awaits(&self) -> Awaited {
        let waiter = self.state.commands.values().find_map(|command| command.waiter.as_ref());
        waiter.filter(|_| self.table.len() == 2).map_or(Awaited::Anything, |waiter| waiter.awaits)
    }

    fn has_deadline(&self) -> bool {
        self.state
            .commands
            .values()
            .any(|command| command.waiter.as_ref().is_some_and(|it| it.deadline.is_some()))
    }

    /// The scope is the environment's between two polls, since other jobs share it.
    fn swap_scope(&mut self, environment: &mut Environment) {
        if let Some(shell) = self.table.program_mut::<Shell>(SHELL) {
            std::mem::swap(&mut shell.scope, &mut environment.scope);
        }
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
            let until = match progress {
                Progress::Done(status) => return status,
                Progress::Waiting(until) => until,
            };
            // A poll costs as much as a small step, so those that would find nothing are left out.
            let (awaits, guesses) = (self.awaits(), timeline.cluster().kubelet().guesses.len());
            loop {
                timeline.advance(until);
                let cluster = timeline.cluster();
                let may_be_over = match awaits {
                    Awaited::Anything => true,
                    Awaited::Rest => cluster.is_at_rest(),
                    Awaited::Nothing => false,
                };
                if may_be_over
                    || cluster.now() >= until
                    || cluster.kubelet().guesses.len() > guesses
                {
                    break;
                }
            }
        }
    }
}
