//! One run of a container: its processes, its own files, and what it has printed.

mod files;
mod launch;
mod session;
mod stop;
mod system;
mod target;

use std::sync::Arc;
use std::time::Duration;

use sh::{Connection, Pid, Ports, Printed, Reply, Signal, Table, Tree};

use super::image::Behaviour;
use super::machine;
use super::output::Output;
use super::server::Server;
use super::setup::Setup;
use super::volumes::{Disks, Volumes};
use crate::addons;
use api::kinds::{Amounts, ImageName};
use api::{Key, Seed, Store, Time};
pub use launch::unsimulated_programs;
use session::Session;
pub use session::{MAIN, Running};
use stop::Stopping;
use text::{Message, msg};

/// No container is over sooner.
const SHORTEST_RUN: Duration = Duration::from_millis(200);
/// A longer sleep is not worth skipping ahead to.
const FOR_EVER: Duration = Duration::from_hours(365 * 24);
const MOST_LOG: usize = 1 << 20;
const LONGEST_MESSAGE: usize = 4096;

#[derive(Clone, Debug)]
pub struct Process {
    /// As the pod spec named it when this run began.
    pub image: String,
    pub started: Time,
    /// It may lie in the future, if the image says when it fails.
    pub(super) exit: Option<Exit>,
    /// What it left for `terminated.message`.
    pub(super) message: String,
    pub(super) behaviour: Behaviour,
    pub(super) setup: Arc<Setup>,
    pub(super) is_hung: bool,
    /// The `postStart` hook, while it runs.
    pub(super) post_start: Option<Running>,
    table: Table,
    main: Pid,
    /// They are the image's until it first looks at one.
    files: Option<Tree>,
    log: Output,
    sessions: Vec<Session>,
    sessions_opened: u32,
    /// Whether an `exec`, a probe or a hook has run a command, which may have changed its files.
    has_run_commands: bool,
    /// Something that it should have done and kubeloop cannot. From then on it is a stand-in.
    guess: Option<Message>,
    /// The same for a probe or a hook, whose result is then all that is made up.
    guess_in_action: Option<Message>,
    stopping: Option<Box<Stopping>>,
    lots_drawn: u64,
    pub(super) may_have_changed_a_disk: bool,
    pub(super) signals_for_target: Vec<Signal>,
    /// Whether it has ended and been cleared away, and whether the kubelet has yet to be told of that.
    is_over: bool,
    pub(super) is_news: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub at: Time,
    pub code: i32,
    pub reason: &'static str,
}

impl Exit {
    pub fn new(at: Time, code: i32) -> Self {
        Self { at, code, reason: if code == 0 { "Completed" } else { "Error" } }
    }

    pub fn out_of_memory(at: Time) -> Self {
        Self { at, code: 137, reason: "OOMKilled" }
    }
}

/// What lies outside a container.
pub struct Surroundings<'a> {
    pub pod: &'a Key,
    pub address: &'a str,
    pub volumes: &'a mut Volumes,
    pub disks: &'a mut Disks,
    pub store: &'a Store,
    pub faults: &'a crate::network::Faults,
    pub now: Time,
    pub seed: Seed,
    /// Where the other containers of the pod listen.
    pub taken: Vec<Ports>,
    /// Set when something happens after which a probe could come out otherwise.
    pub is_changed: &'a mut bool,
}

impl Process {
    pub(super) fn exited(&self, now: Time) -> Option<Exit> {
        self.exit.filter(|exit| exit.at <= now)
    }

    pub fn is_running(&self, now: Time) -> bool {
        self.exited(now).is_none()
    }

    /// Why what it does is made up, if it is.
    pub fn stands_in_for(&self) -> Option<Message> {
        let unknown = || msg!("kubelet.unknown-image", image = self.image);
        self.guess().or_else(|| self.is_unknown().then(unknown))
    }

    /// The same, if the reason is a program or a limit and not the image.
    pub(super) fn guess(&self) -> Option<Message> {
        let own = self.guess.as_ref().map(|why| msg!("kubelet.stands-in", why));
        own.or_else(|| self.guess_in_action.as_ref().map(|why| msg!("kubelet.action-made-up", why)))
    }

    fn is_unknown(&self) -> bool {
        let is_an_add_on =
            || ImageName::parse(&self.image).is_some_and(|name| addons::is_image(name.base()));
        self.behaviour.is_unknown && !is_an_add_on()
    }

    /// Whether nobody knows what its program does.
    pub(super) fn is_stand_in(&self) -> bool {
        self.guess.is_some() || self.setup.command.is_empty()
    }

    pub(super) fn is_a_server(&self) -> bool {
        self.table.program::<Server>(self.main).is_some()
    }

    /// Whether it is certain to serve its image's own front page.
    pub(super) fn is_as_its_image(&self) -> bool {
        let is_usual = self.table.program::<Server>(self.main).is_some_and(Server::is_usual);
        self.is_stand_in() || (is_usual && !self.has_run_commands)
    }

    pub(super) fn ports(&self) -> impl Iterator<Item = &Ports> {
        self.table.ports().chain(self.guess.as_ref().map(|_| &Ports::All))
    }

    pub(super) fn listens_on(&self, port: u16, now: Time) -> bool {
        self.is_running(now) && self.ports().any(|ports| ports.has(port))
    }

    /// Whether it is a server that has yet to listen.
    pub(super) fn is_starting(&self) -> bool {
        self.table.program::<Server>(self.main).is_some_and(Server::is_starting)
    }

    /// When one of its programs next does something.
    pub(super) fn next_wake(&self) -> Option<Time> {
        if self.is_over {
            return None;
        }
        let programs = self.table.next_wake().filter(|_| !self.is_hung).map(Time::from);
        let programs = programs.filter(|&wake| wake < self.started + FOR_EVER);
        let connections = self.table.has_connections().then(Time::default);
        let stop =
            self.stopping.as_ref().filter(|_| !self.table.is_empty()).map(|it| it.next_wake());
        [programs, connections, stop, self.exit.map(|exit| exit.at)].into_iter().flatten().min()
    }

    /// Runs its programs until each waits.
    pub(super) fn run(&mut self, around: &mut Surroundings) {
        while self.next_wake().is_some_and(|wake| wake <= around.now) {
            if let Some(exit) = self.exited(around.now) {
                self.print_crash(exit);
                (self.is_over, self.is_news) = (true, true);
                return self.finish(around);
            }
            self.go_on_stopping(around.now);
            if !self.is_hung {
                self.with_system(around, |table, system| table.run(system));
            }
            self.collect_signals_for_target();
            for (pid, status) in self.table.take_ended() {
                if pid == self.main {
                    self.main_ended(status, around)
                } else {
                    self.session_ended(pid, status)
                }
            }
            self.notice_hook();
            if self.table.usage().bytes > self.memory_limit() {
                self.end(Exit::out_of_memory(around.now.max(self.started + SHORTEST_RUN)));
            }
            if self.table.has_connections() {
                return;
            }
        }
    }

    fn main_ended(&mut self, status: i32, around: &mut Surroundings) {
        let is_made_up = self.guess.is_some() && self.stopping.is_none();
        if is_made_up && !self.setup.is_task {
            // What kept it running may be the very part that was left out.
            let server = Server::stand_in(&self.behaviour, false, true);
            self.main = self.start_program(Vec::new(), Some(server), around);
            return;
        }
        self.end(Exit::new(
            around.now.max(self.started + SHORTEST_RUN),
            if is_made_up { 0 } else { status },
        ));
        self.finish(around);
    }

    /// Once the first process has gone, the kernel ends the others.
    fn finish(&mut self, around: &mut Surroundings) {
        let (path, has_failed) =
            (self.setup.message_path.clone(), self.exit.is_some_and(|exit| exit.code != 0));
        if self.files.is_some() && self.message.is_empty() {
            let file = self.with_system(around, |_, system| system.files().entry(&path, true));
            let content = file.as_ref().map_or(&[][..], |file| file.content());
            self.message =
                String::from_utf8_lossy(&content[content.len().saturating_sub(LONGEST_MESSAGE)..])
                    .into();
        }
        if self.message.is_empty() && has_failed && self.setup.message_falls_back {
            let tail = self.log.tail(LONGEST_MESSAGE / 2);
            let lines = Vec::from_iter(tail.split_inclusive('\n'));
            self.message = lines[lines.len().saturating_sub(80)..].concat();
        }
        for pid in Vec::from_iter(self.sessions.iter().map(|session| session.pid)) {
            self.session_ended(pid, 137);
        }
        (self.table, self.files, *around.is_changed) = (Table::default(), None, true);
    }

    /// It ends then, unless it will have ended before.
    pub(super) fn end(&mut self, exit: Exit) {
        if self.exit.is_none_or(|planned| exit.at < planned.at) {
            self.exit = Some(exit);
        }
    }

    pub(super) fn memory_limit(&self) -> i64 {
        i64::try_from(self.setup.limits.memory)
            .ok()
            .filter(|&bytes| bytes > 0)
            .unwrap_or(machine::MEMORY)
    }

    /// What its programs use, held to its limits.
    pub(super) fn usage(&self) -> Amounts {
        let (usage, limit) = (self.table.usage(), self.setup.limits.cpu);
        let most = if limit > 0 { limit } else { machine::MILLICORES.into() };
        Amounts {
            cpu: most.min(usage.millicores.into()),
            memory: usage.bytes.min(self.memory_limit()).into(),
        }
    }

    fn print(&mut self, terminal: Pid, printed: Printed, now: Time) {
        match self.sessions.iter_mut().find(|session| session.pid == terminal) {
            Some(session) => session.print(printed, now),
            None => self.log.push(now, printed, MOST_LOG),
        }
    }

    pub(super) fn take_connections(&mut self) -> Vec<(Pid, Connection)> {
        self.table.take_connections()
    }

    pub(super) fn reply(&mut self, pid: Pid, reply: Reply, latency: Duration) {
        self.table.reply(pid, reply, latency);
    }

    /// Puts the container's variables in the place of each `$(NAME)`.
    pub fn expand(&self, text: &str) -> String {
        self.setup.expand(text)
    }

    /// Has the program that listens answer.
    pub(super) fn serve(&mut self, connection: &Connection, around: &mut Surroundings) -> Reply {
        let reply = self.with_system(around, |table, system| table.serve(connection, system));
        self.run(around);
        reply
    }
}
