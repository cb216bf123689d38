//! Giving each process its turn.

use std::any::Any;

use super::budget::{MOST_CREDIT, credit_for};
use super::{Body, Descriptor, End, MOST_PROCESSES, Pid, Process, State, Table};
use crate::{Context, Failure, Found, Next, Outcome, Shell, Signal, System, Time, tools};
use text::msg;

/// A writer waits while its pipe holds this much.
const PIPE_SIZE: usize = 64 << 10;
/// How often a process is run before the others have a turn.
const TURN: usize = 200;

impl Table {
    /// Runs the processes until each has ended or waits.
    pub fn run(&mut self, system: &mut dyn System) {
        let now = system.now();
        self.sessions.iter_mut().for_each(|session| session.budget.refill(now));
        // Nobody knows what an external program waits for.
        for process in &mut self.processes {
            if matches!(process.body, Body::External) {
                process.state = State::Ready;
            }
        }
        let mut last = 0;
        // An external program may set the clock, as loading a recording does.
        while let Some(pid) = self.next_to_run(last, system.now()) {
            last = pid;
            for _ in 0..TURN {
                let now = system.now();
                match self.index(pid).filter(|&index| self.can_run(&self.processes[index], now)) {
                    Some(index) => self.run_once(index, system),
                    None => break,
                }
            }
        }
    }

    /// When [`Self::run`] next has something to do, if nothing comes from outside.
    pub fn next_wake(&self) -> Option<Time> {
        self.processes.iter().filter_map(|process| self.wake_of(process)).min()
    }

    fn next_to_run(&self, last: Pid, now: Time) -> Option<Pid> {
        let (before, after) =
            self.processes.split_at(self.processes.partition_point(|process| process.pid <= last));
        Some(after.iter().chain(before).find(|process| self.can_run(process, now))?.pid)
    }

    fn can_run(&self, process: &Process, now: Time) -> bool {
        self.wake_of(process).is_some_and(|wake| wake <= now)
    }

    fn wake_of(&self, process: &Process) -> Option<Time> {
        if !process.signals.is_empty() {
            return Some(Time::ZERO);
        }
        let is_full = |stream: &Descriptor| {
            matches!(stream, Descriptor::To(id)
                if self.pipes.get(*id).is_some_and(|pipe| pipe.bytes.len() >= PIPE_SIZE))
        };
        if process.streams.iter().any(is_full) {
            return None;
        }
        let wake = match process.state {
            State::Waiting(seen, until) if seen == self.activity => until?,
            State::Sleeping(until) => until,
            _ => Time::ZERO,
        };
        let session = self.sessions.iter().find(|session| session.terminal == process.terminal)?;
        if !session.budget.is_spent() || process.credit > 0 {
            return Some(wake);
        }
        let slowed = wake.max(session.budget.next_slice());
        Some(process.end_of_rest().map_or(slowed, |end| end.min(slowed)))
    }

    pub(crate) fn spend(&mut self, index: usize, operations: usize) {
        let Process { terminal, credit, .. } = &mut self.processes[index];
        let (terminal, paid) = (*terminal, operations.min(*credit));
        *credit -= paid;
        if let Some(session) = self.sessions.iter_mut().find(|known| known.terminal == terminal) {
            session.budget.spend(operations - paid);
        }
    }

    fn run_once(&mut self, index: usize, system: &mut dyn System) {
        let (pid, terminal) = (self.processes[index].pid, self.processes[index].terminal);
        if !self.processes[index].signals.is_empty() {
            return self.deliver_signal(index);
        }
        let (process, now) = (&mut self.processes[index], system.now());
        if let Some(end) = process.end_of_rest().filter(|end| *end <= now) {
            process.credit = credit_for(end - process.last_run);
        }
        process.last_run = now;
        // An external program is polled after every step of the cluster, which is no work of its own.
        self.spend(index, (!matches!(self.processes[index].body, Body::External)).into());
        let mut body = std::mem::replace(&mut self.processes[index].body, Body::Unstarted);
        let mut cx = Context::new(self, system, index);
        let outcome = match &mut body {
            Body::Unstarted => start(&mut cx, &mut body),
            Body::Program(program) => program.run(&mut cx),
            Body::External => Ok(cx.run_external()),
        };
        let next = outcome.unwrap_or_else(|failure| match failure {
            Failure::NotSimulated(why) => Next::Become(cx.system.stand_in(terminal, pid, why)),
            failure => Next::Exit(cx.report(failure)),
        });
        let process = &mut self.processes[index];
        (process.body, process.state) = match next {
            Next::Exit(status) => {
                let status = status.max(process.has_failed_to_write.into());
                return self.exit(pid, End::Exit(status));
            }
            // A tool gives up on a file that is full. The shell only fails the command.
            Next::Again if process.has_failed_to_write && !body.is_a_shell() => {
                return self.exit(pid, End::Exit(1));
            }
            Next::Again => (body, State::Ready),
            Next::Wait(until) => (body, State::Waiting(self.activity, until)),
            Next::Sleep(until) => (body, State::Sleeping(until)),
            Next::Become(program) => (Body::Program(program), State::Ready),
            Next::Exec(words) => {
                process.words = words.into();
                (Body::Unstarted, State::Ready)
            }
        };
    }

    fn deliver_signal(&mut self, index: usize) {
        let process = &mut self.processes[index];
        let (pid, signal) = (process.pid, process.signals.remove(0));
        let is_caught = match &mut process.body {
            Body::Program(program) => signal != Signal::KILL && program.catch(signal),
            _ => false,
        };
        if is_caught {
            process.state = State::Ready;
        // The kernel gives the first process of a container no default action for any signal.
        } else if signal.is_fatal() && pid != 1 {
            self.exit(pid, End::Signal(signal));
        }
    }

    pub(super) fn exit(&mut self, pid: Pid, end: End) {
        let Some(index) = self.index(pid) else { return };
        let Process { parent, terminal, credit, .. } = self.processes.remove(index);
        if let Some(index) = self.index(parent) {
            self.processes[index].credit = MOST_CREDIT.min(self.processes[index].credit + credit);
        }
        if parent == 0 {
            self.ended.push((pid, end.status()));
        } else {
            self.statuses.truncate(MOST_PROCESSES);
            self.statuses.push_front((pid, end));
        }
        if !self.processes.iter().any(|process| process.terminal == terminal) {
            self.sessions.retain(|session| session.terminal != terminal);
        }
        self.pipes.drop_unread(&self.processes);
        self.activity += 1;
    }
}

impl Process {
    fn end_of_rest(&self) -> Option<Time> {
        let (State::Sleeping(end) | State::Waiting(_, Some(end))) = self.state else { return None };
        (end > self.last_run).then_some(end)
    }
}

impl Body {
    fn is_a_shell(&self) -> bool {
        matches!(self, Self::Program(program) if (&**program as &dyn Any).is::<Shell>())
    }
}

fn start(cx: &mut Context, body: &mut Body) -> Outcome {
    let words = cx.process().words.clone();
    let Some(path) = words.first() else { return Ok(Next::Exit(0)) };
    if let Some(script) = tools::script_at(cx, &words) {
        return script;
    }
    let name = path.rsplit('/').next().unwrap_or(path);
    match cx.system.find(&words) {
        Found::Tool if let Some(tool) = tools::find(name) => (tool.start)(cx, &words[1..]),
        Found::Program(program) => Ok(Next::Become(program)),
        Found::External => {
            *body = Body::External;
            Ok(Next::Again)
        }
        Found::Tool | Found::NotSimulated => {
            Err(Failure::NotSimulated(msg!("sh.not-simulated", what = name)))
        }
        Found::Missing => Err(Failure::Error(format!("{path}: not found"), 127)),
    }
}
