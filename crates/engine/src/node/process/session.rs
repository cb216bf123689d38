//! Commands that are started in a running container: by `exec`, by a probe or by a hook.

use sh::{Pid, Printed, Signal, Start};

use super::{Process, Surroundings};
use crate::node::output::Output;
use api::{Seed, Time};
use text::Message;

/// The session of the container's own command, which `attach` joins. The others count from 1.
pub const MAIN: u32 = 0;
const MOST_OUTPUT: usize = 24 << 20;
/// So many that have ended can still be read.
const KEPT: usize = 4;
const LONGEST_PROBE_OUTPUT: usize = 10 << 10;

#[derive(Clone, Debug)]
pub struct Session {
    pub pid: Pid,
    /// The kubelet's own have none.
    number: Option<u32>,
    output: Output,
    status: Option<i32>,
    /// The first part of it that was not simulated.
    guess: Option<Message>,
}

/// A probe or a hook that has been started, and when it is given up on or, for a sleep, over.
#[derive(Clone, Copy, Debug)]
pub struct Running {
    pub pid: Option<Pid>,
    pub until: Time,
}

/// How the command of a probe or a hook went.
pub struct Action {
    pub status: i32,
    pub output: String,
    /// What was not simulated, if the status is made up.
    pub guess: Option<Message>,
}

impl Session {
    pub(super) fn print(&mut self, printed: Printed, now: Time) {
        let most = if self.number.is_some() { MOST_OUTPUT } else { LONGEST_PROBE_OUTPUT };
        self.output.push(now, printed, most);
    }

    /// Returns the exit status of the program that is left out.
    pub(super) fn leave_out(&mut self, why: Message, now: Time) -> i32 {
        self.guess.get_or_insert_with(|| why.clone());
        self.print(Printed::Note(why), now);
        self.number.is_some().into()
    }
}

impl Process {
    /// Fails with the runtime's words.
    fn open(
        &mut self,
        words: &[String],
        number: Option<u32>,
        input: (bool, bool),
        around: &mut Surroundings,
    ) -> Result<Pid, String> {
        if let Err(why) = self.check_program(words.first().map_or("", String::as_str), around) {
            let id = Seed::new(around.now.millis() as u64).of(&around.pod.name).hex(4);
            return Err(format!(
                "failed to exec in container: failed to start exec \"{id}\": OCI runtime exec failed: exec failed: \
                 unable to start container process: {why}: unknown"
            ));
        }
        let ((has_input, has_tty), directory) = (input, self.setup.directory.as_str().into());
        let variables = self.variables(has_tty, around);
        let pid = self.table.start(Start {
            words: words.into(),
            program: None,
            variables,
            directory,
            has_input,
            has_tty,
        });
        let ended = self
            .sessions
            .iter()
            .filter(|session| session.status.is_some() && session.number.is_some());
        let forgotten = ended.rev().nth(KEPT).map(|session| session.pid);
        self.sessions.retain(|session| Some(session.pid) != forgotten);
        self.sessions.push(Session {
            pid,
            number,
            output: Output::default(),
            status: None,
            guess: None,
        });
        self.has_run_commands = true;
        Ok(pid)
    }

    /// The number that the next `exec` will have.
    pub fn next_session(&self) -> u32 {
        self.sessions_opened + 1
    }

    pub(in crate::node) fn exec(
        &mut self,
        words: &[String],
        has_input: bool,
        has_tty: bool,
        around: &mut Surroundings,
    ) -> Result<(), String> {
        self.open(words, Some(self.next_session()), (has_input, has_tty), around)?;
        self.sessions_opened += 1;
        Ok(())
    }

    fn terminal(&self, session: u32) -> Option<Pid> {
        let numbered = self.sessions.iter().find(|known| known.number == Some(session));
        numbered.map(|known| known.pid).or((session == MAIN).then_some(self.main))
    }

    pub(in crate::node) fn feed(
        &mut self,
        session: u32,
        bytes: &[u8],
        closes: bool,
        signal: Option<Signal>,
    ) {
        if let Some(terminal) = self.terminal(session) {
            self.table.feed(terminal, bytes, closes);
            if let Some(signal) = signal {
                self.table.signal_terminal(terminal, signal);
            }
        }
    }

    /// What a session has printed, and its exit status if it is over.
    pub fn session(&self, number: u32, now: Time) -> Option<(&Output, Option<i32>)> {
        let other = self.sessions.iter().find(|session| session.number == Some(number));
        let main = (number == MAIN).then(|| (&self.log, self.exited(now).map(|exit| exit.code)));
        other.map(|session| (&session.output, session.status)).or(main)
    }

    /// Whether some of what a session was to do was not simulated.
    pub fn has_guessed(&self, number: u32) -> bool {
        self.sessions
            .iter()
            .any(|session| session.number == Some(number) && session.guess.is_some())
    }

    pub(super) fn session_ended(&mut self, pid: Pid, status: i32) {
        if let Some(session) = self.sessions.iter_mut().find(|session| session.pid == pid) {
            session.status.get_or_insert(status);
        }
    }

    /// Starts the command of a probe or a hook, and runs it as far as it goes.
    pub(in crate::node) fn begin_action(
        &mut self,
        words: &[String],
        around: &mut Surroundings,
    ) -> Result<Pid, String> {
        let pid = self.open(words, None, (false, false), around)?;
        self.run(around);
        Ok(pid)
    }

    pub(in crate::node) fn has_ended(&self, pid: Pid) -> bool {
        self.sessions.iter().all(|session| session.pid != pid || session.status.is_some())
    }

    /// Ends the command of a probe or a hook. `None` if it had not ended by itself.
    /// One that could not be simulated in full counts as a success, and marks the container.
    pub(in crate::node) fn end_action(&mut self, pid: Pid) -> Option<Action> {
        let session =
            self.sessions.remove(self.sessions.iter().position(|session| session.pid == pid)?);
        if session.status.is_none() {
            self.table.signal_terminal(pid, Signal::KILL);
        }
        let status = if session.guess.is_some() { Some(0) } else { session.status };
        let (output, guess) = (session.output.tail(LONGEST_PROBE_OUTPUT), session.guess);
        self.guess_in_action = self.guess_in_action.take().or(guess.clone());
        Some(Action { status: status?, output, guess })
    }
}
