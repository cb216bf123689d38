//! Background jobs and signals: `wait` and `trap`.

use super::{Dialect, Shell, Step, Stop, Task};
use crate::{Context, Failure, Next, Pid, Signal};

impl Shell {
    pub(super) fn trap(&mut self, operands: &[String], cx: &mut Context) -> Step {
        let (action, names) = match operands.strip_prefix(&["--".into()]).unwrap_or(operands) {
            [] => {
                self.list_traps(cx);
                return Ok(());
            }
            names @ [_] => (None, names),
            [action, names @ ..] => (Some(action).filter(|action| *action != "-"), names),
        };
        let is_dash = self.dialect == Dialect::Dash;
        for name in names {
            // Debian's `sh` knows TERM, and not SIGTERM.
            match (Signal::parse(name).filter(|_| !is_dash || !name.starts_with("SIG")), action) {
                (Some(signal), Some(action)) => _ = self.traps.insert(signal, action.clone()),
                (Some(signal), None) => _ = self.traps.remove(&signal),
                _ if is_dash => {
                    return Err(Stop::Failed(Failure::Error(format!("trap: {name}: bad trap"), 1)));
                }
                _ if name == "ERR" => self.on_failure = action.cloned(),
                _ => {
                    let words = format!("{name}: invalid signal specification");
                    return Err(Stop::Failed(self.error_in("trap", words, 1)));
                }
            }
        }
        Ok(())
    }

    fn list_traps(&self, cx: &mut Context) {
        for (signal, action) in &self.traps {
            let prefix =
                if self.dialect.is_like_bash() && *signal != Signal::EXIT { "SIG" } else { "" };
            cx.say(format_args!("trap -- {} {prefix}{}", self.quoted(action), signal.name()));
        }
    }

    /// Says whether the shell handles it.
    pub(super) fn note_signal(&mut self, signal: Signal) -> bool {
        let acts = match self.traps.get(&signal) {
            _ if signal == Signal::EXIT => false,
            // An empty trap ignores the signal, and does not even interrupt `wait`.
            Some(action) if action.is_empty() => return true,
            Some(_) => true,
            None if self.is_interactive && [Signal::TERM, Signal::QUIT].contains(&signal) => {
                return true;
            }
            None if self.is_interactive => signal == Signal::INT,
            // bash runs its trap for EXIT before a signal ends it.
            None => {
                self.dialect == Dialect::Bash
                    && signal.is_fatal()
                    && self.traps.contains_key(&Signal::EXIT)
            }
        };
        if acts && !self.caught.contains(&signal) {
            self.caught.push(signal);
        }
        acts
    }

    /// A trap waits for the command in the foreground to end. It does interrupt `wait` and `read`.
    pub(super) fn run_trap(&mut self, cx: &mut Context) {
        let Some(&signal) = self.caught.first() else { return };
        let (action, is_busy) = (
            self.traps.get(&signal),
            matches!(self.tasks.last(), Some(Task::Await(_) | Task::Collect(..))),
        );
        if is_busy && (action.is_some() || self.is_interactive) {
            return;
        }
        self.caught.remove(0);
        let Some(action) = action.cloned() else {
            self.back_to_the_prompt(cx);
            return self.forget_the_line(signal);
        };
        if self.tasks.pop_if(|task| matches!(task, Task::BuiltIn(_) | Task::Read(_))).is_some() {
            self.scope.status = signal.status();
        }
        self.outputs.clear();
        self.tasks.push(Task::Status(self.scope.status));
        self.evaluate(&action, cx)
    }

    /// The pid that `%1` stands for. Any other word stays as it is.
    pub(super) fn job(&self, word: &str) -> String {
        let job = match word.strip_prefix('%') {
            Some("" | "%" | "+") => self.jobs.last(),
            number => {
                number.and_then(|it| self.jobs.get(it.parse::<usize>().ok()?.checked_sub(1)?))
            }
        };
        job.map_or(word.into(), Pid::to_string)
    }

    pub(super) fn wait(&mut self, words: Vec<String>, cx: &mut Context) -> Step {
        cx.spend(words.len() >> 2);
        let status = if words[1..] == ["-n"] && self.dialect != Dialect::Dash {
            let ended = self.jobs.iter().position(|job| !cx.table.is_running(*job));
            let status = ended.and_then(|index| cx.status_of(self.jobs.remove(index)));
            status.or(self.jobs.is_empty().then_some(127))
        } else {
            let mut pids = Vec::new();
            for word in &words[1..] {
                let unknown = |_| Stop::Failed(Failure::not_simulated(format!("wait {word}")));
                pids.push(self.job(word).parse::<Pid>().map_err(unknown)?);
            }
            let is_a_child = |pid: &&Pid| self.jobs.contains(pid) || !cx.table.is_running(**pid);
            let awaited = if pids.is_empty() { &self.jobs } else { &pids };
            let last = awaited.iter().filter(is_a_child).try_fold(127, |_, pid| cx.status_of(*pid));
            last.map(|last| if pids.is_empty() { 0 } else { last })
        };
        let Some(status) = status else {
            self.tasks.push(Task::BuiltIn(words));
            return Err(Stop::Next(Next::Wait(None)));
        };
        self.scope.status = status;
        Ok(())
    }
}
