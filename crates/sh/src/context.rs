//! What a running program can do.

use std::fmt::Display;
use std::sync::Arc;
use std::task::Poll;

use crate::table::{Body, Descriptor, Device, MOST_PROCESSES, Process, State, Streams};
use crate::{
    Connection, Entry, Failure, FileError, Files, Flavor, Input, Next, Pid, Ports, Printed,
    Program, Reply, Signal, System, Table, Time, Usage, Variables,
};
use text::{Message, msg};

/// How much a device gives at a time.
const BLOCK: usize = 4096;

pub struct Context<'a> {
    pub(crate) table: &'a mut Table,
    pub system: &'a mut dyn System,
    index: usize,
}

/// What there is to read.
#[derive(Debug, PartialEq)]
pub enum Read {
    Data(Vec<u8>),
    /// Nothing yet. The program should wait.
    Pending,
    End,
}

impl<'a> Context<'a> {
    pub(crate) fn new(table: &'a mut Table, system: &'a mut dyn System, index: usize) -> Self {
        Self { table, system, index }
    }

    pub(crate) fn process(&self) -> &Process {
        &self.table.processes[self.index]
    }

    pub(crate) fn process_mut(&mut self) -> &mut Process {
        &mut self.table.processes[self.index]
    }

    pub fn pid(&self) -> Pid {
        self.process().pid
    }

    /// Its command line.
    pub fn words(&self) -> Arc<[String]> {
        self.process().words.clone()
    }

    /// The name that it was called by, without the directory.
    pub fn name(&self) -> String {
        let path = self.process().words.first().map_or("", String::as_str);
        path.rsplit('/').next().unwrap_or(path).into()
    }

    pub fn now(&self) -> Time {
        self.system.now()
    }

    /// One of two wordings, by whose tools these are.
    pub fn either<T>(&self, busybox: T, gnu: T) -> T {
        if self.system.flavor() == Flavor::BusyBox { busybox } else { gnu }
    }

    pub fn variables(&self) -> Variables {
        self.process().variables.clone()
    }

    pub fn variable(&self, name: &str) -> Option<&str> {
        let found = self.process().variables.iter().rfind(|(known, _)| known == name);
        found.map(|(_, value)| value.as_str())
    }

    /// Accounts for work beyond what reading and writing cost by themselves.
    pub fn spend(&mut self, operations: usize) {
        self.table.spend(self.process().terminal, operations);
    }

    pub fn set_usage(&mut self, usage: Usage) {
        self.process_mut().usage = usage;
    }
}

/// Input and output.
impl Context<'_> {
    /// All that has come in.
    pub fn read(&mut self) -> Read {
        self.read_up_to(|waiting, _| Some(waiting.len()))
    }

    /// With its newline, which the last line may lack.
    pub fn read_line(&mut self) -> Read {
        self.read_up_to(|waiting, is_closed| {
            let end = waiting.iter().position(|&byte| byte == b'\n').map(|newline| newline + 1);
            // A line that fills the pipe would hold up its own writer.
            end.or((is_closed || waiting.len() >= 16 * BLOCK).then_some(waiting.len()))
        })
    }

    fn read_up_to(&mut self, length: fn(&[u8], bool) -> Option<usize>) -> Read {
        let id = match self.process().streams[0] {
            Descriptor::From(id) => id,
            Descriptor::Device(device) => return Read::Data(self.block_of(device)),
            _ => return Read::End,
        };
        let has_writer = Descriptor::To(id).is_held_by_any(&self.table.processes);
        let Some(pipe) = self.table.pipes.get_mut(id) else { return Read::End };
        let is_closed = !has_writer && !pipe.is_held_open;
        match length(pipe.bytes.make_contiguous(), is_closed) {
            Some(length @ 1..) => {
                let data = Vec::from_iter(pipe.bytes.drain(..length));
                self.table.activity += 1;
                self.spend(length >> 10);
                Read::Data(data)
            }
            _ if !is_closed => Read::Pending,
            _ => {
                // Ctrl-D ends one program's input, and not that of the shell behind it.
                pipe.is_held_open = pipe.has_tty;
                Read::End
            }
        }
    }

    pub(crate) fn block_of(&mut self, device: Device) -> Vec<u8> {
        self.spend(BLOCK >> 10);
        match device {
            Device::Zero => vec![0; BLOCK],
            Device::Random => {
                (0..BLOCK / 8).flat_map(|_| self.system.random().to_le_bytes()).collect()
            }
        }
    }

    pub fn reads_a_terminal(&self) -> bool {
        matches!(self.process().streams[0], Descriptor::From(id)
            if self.table.pipes.get(id).is_some_and(|pipe| pipe.has_tty))
    }

    pub fn prints_to_a_terminal(&self) -> bool {
        self.process().streams[1] == Descriptor::Out { has_tty: true }
    }

    pub fn print(&mut self, bytes: impl AsRef<[u8]>) {
        self.write(self.process().streams[1].clone(), bytes.as_ref());
    }

    pub fn print_error(&mut self, bytes: impl AsRef<[u8]>) {
        self.write(self.process().streams[2].clone(), bytes.as_ref());
    }

    pub fn say(&mut self, line: impl Display) {
        self.print(format!("{line}\n"));
    }

    pub fn warn(&mut self, line: impl Display) {
        self.print_error(format!("{line}\n"));
    }

    /// Whoever throws errors away does not want these either.
    pub fn note(&mut self, words: Message) {
        if self.process().streams[2] != Descriptor::Null {
            self.system.print(self.process().terminal, Printed::Note(words));
        }
    }

    pub fn clear_screen(&mut self) {
        self.system.print(self.process().terminal, Printed::Clear);
    }

    pub(crate) fn write(&mut self, to: Descriptor, bytes: &[u8]) {
        let terminal = self.process().terminal;
        self.spend(bytes.len() >> 10);
        match to {
            _ if bytes.is_empty() => {}
            Descriptor::Null | Descriptor::Device(_) | Descriptor::From(_) => {}
            Descriptor::Out { .. } => self.system.print(terminal, Printed::Out(bytes.into())),
            Descriptor::Err => self.system.print(terminal, Printed::Err(bytes.into())),
            Descriptor::Log => self.system.print(1, Printed::Out(bytes.into())),
            Descriptor::To(id) => {
                self.table.activity += 1;
                match self.table.pipes.get_mut(id) {
                    Some(pipe) => pipe.bytes.extend(bytes),
                    None => self.process_mut().signals.push(Signal::PIPE),
                }
            }
            Descriptor::File(path) => {
                if let Err(error) = self.files().append(&path, bytes)
                    && !std::mem::replace(&mut self.process_mut().has_failed_to_write, true)
                    && let FileError::Refused(why) = error
                {
                    self.system.print(terminal, Printed::Note(why));
                }
            }
        }
    }

    /// Tells of a failure, and returns its exit status.
    pub fn report(&mut self, failure: Failure) -> i32 {
        match failure {
            Failure::Error(words, status) => {
                if !words.is_empty() {
                    self.warn(words);
                }
                status
            }
            Failure::Refused(why) | Failure::NotSimulated(why) => {
                self.note(why);
                1
            }
        }
    }

    pub(crate) fn run_external(&mut self) -> Next {
        let is_inherited = match self.process().streams[0] {
            _ if !self.system.reads_input(&self.words()) => true,
            Descriptor::From(id) => {
                self.table.pipes.get(id).is_some_and(|it| it.terminal.is_some())
            }
            ref other => *other == Descriptor::Null,
        };
        let mut input = Input { is_inherited, is_closed: is_inherited, bytes: Vec::new() };
        let has_more = match if is_inherited { Read::Pending } else { self.read() } {
            Read::Data(bytes) => {
                input.bytes = bytes;
                true
            }
            end => {
                input.is_closed |= end == Read::End;
                false
            }
        };
        let (all, next) = self.system.run_external(self.pid(), &self.words(), input);
        for printed in all {
            match printed {
                Printed::Out(bytes) => self.print(bytes),
                Printed::Err(bytes) => self.print_error(bytes),
                Printed::Note(words) => self.note(words),
                Printed::Clear => self.clear_screen(),
            }
        }
        // A watch would not notice that its reader has gone until it next had something to print.
        let is_unread = matches!(self.process().streams[1], Descriptor::To(id)
            if self.table.pipes.get(id).is_none());
        match next {
            Next::Wait(_) if has_more => Next::Again,
            Next::Wait(None) if is_unread && input_is_over(self) => {
                Next::Exit(Signal::PIPE.status())
            }
            next => next,
        }
    }
}

fn input_is_over(cx: &Context) -> bool {
    !matches!(cx.process().streams[0], Descriptor::From(id)
        if Descriptor::To(id).is_held_by_any(&cx.table.processes))
}

/// Files. Paths are taken from the working directory.
impl Context<'_> {
    /// Its methods take whole paths, as [`Self::path`] makes them.
    pub fn files(&mut self) -> &mut dyn Files {
        self.system.files()
    }

    pub fn path(&self, path: &str) -> String {
        match &*self.process().directory {
            directory if directory.is_empty() || path.is_empty() || path.starts_with('/') => {
                path.into()
            }
            directory => format!("{}/{path}", directory.trim_end_matches('/')),
        }
    }

    /// The same without `.` and `..`, whatever links there are on the way.
    pub(crate) fn plain_path(&self, path: &str) -> String {
        let (whole, mut names) = (self.path(path), Vec::new());
        for name in whole.split('/').filter(|name| !matches!(*name, "" | ".")) {
            if names.pop_if(|last| name == ".." && *last != "..").is_none() {
                names.extend((name != ".." || !whole.starts_with('/')).then_some(name));
            }
        }
        format!("{}{}", if whole.starts_with('/') { "/" } else { "" }, names.join("/"))
    }

    /// There the files are the person's own, and there is no working directory.
    pub(crate) fn is_at_the_prompt(&self) -> bool {
        self.process().directory.is_empty()
    }

    pub fn entry(&mut self, path: &str, follows: bool) -> Result<Entry, FileError> {
        let path = self.path(path);
        self.files().entry(&path, follows)
    }

    pub fn read_file(&mut self, path: &str) -> Result<Arc<Vec<u8>>, FileError> {
        if path == "/dev/null" {
            return Ok(Arc::default());
        }
        let path = self.path(path);
        let content = self.files().read(&path)?;
        self.spend(content.len() >> 10);
        Ok(content)
    }

    /// Opens a file or a device. Pending while a person is asked.
    pub(crate) fn open(
        &mut self,
        path: &str,
        appends: bool,
    ) -> Poll<Result<Descriptor, FileError>> {
        Poll::Ready(Ok(match path {
            "/dev/null" => Descriptor::Null,
            "/dev/stdout" => self.process().streams[1].clone(),
            "/dev/stderr" => self.process().streams[2].clone(),
            "/proc/1/fd/1" | "/proc/1/fd/2" => Descriptor::Log,
            _ => {
                let path = self.path(path);
                std::task::ready!(self.files().open(&path, appends))?;
                Descriptor::File(path.into())
            }
        }))
    }

    /// Writes to a file or a device in one go. Pending while a person is asked.
    pub fn write_file(
        &mut self,
        path: &str,
        bytes: &[u8],
        appends: bool,
    ) -> Poll<Result<(), FileError>> {
        self.open(path, appends).map_ok(|file| self.write(file, bytes))
    }

    /// `words` are the real tool's for `error`. A refusal of kubeloop's own takes their place.
    pub fn file_failure(&self, error: FileError, words: impl Display, status: i32) -> Failure {
        match error {
            FileError::Refused(why) => Failure::Refused(why),
            error => Failure::Error(format!("{words}: {error}"), status),
        }
    }
}

/// Other processes, and the network.
impl Context<'_> {
    /// Starts a command line with the same streams and variables.
    pub fn spawn(&mut self, words: Vec<String>) -> Result<Pid, Failure> {
        self.fork(None, self.process().streams.clone(), |child| child.words = words.into())
    }

    /// Starts a program in the background, with nothing to read or to print to.
    pub(crate) fn detach(
        &mut self,
        program: Box<dyn Program>,
        ports: Ports,
    ) -> Result<(), Failure> {
        let prepare = |child: &mut Process| (child.ports, child.is_in_background) = (ports, true);
        self.fork(Some(program), [const { Descriptor::Null }; 3], prepare).map(drop)
    }

    pub(crate) fn fork(
        &mut self,
        program: Option<Box<dyn Program>>,
        streams: Streams,
        prepare: impl FnOnce(&mut Process),
    ) -> Result<Pid, Failure> {
        if self.table.processes.len() >= MOST_PROCESSES {
            return Err(Failure::NotSimulated(msg!(
                "sh.too-many-processes",
                limit = MOST_PROCESSES
            )));
        }
        self.table.last_pid += 1;
        let (pid, parent) = (self.table.last_pid, self.process());
        let mut child = Process {
            pid,
            parent: parent.pid,
            streams,
            saved: Vec::new(),
            body: program.map_or(Body::Unstarted, Body::Program),
            state: State::Ready,
            signals: Vec::new(),
            has_failed_to_write: false,
            ports: Ports::None,
            usage: Usage::default(),
            reply: None,
            ..parent.clone()
        };
        prepare(&mut child);
        self.table.processes.push(child);
        Ok(pid)
    }

    /// `None` while the child runs.
    pub fn status_of(&self, pid: Pid) -> Option<i32> {
        let known = self.table.statuses.iter().find(|(ended, _)| *ended == pid);
        (!self.table.is_running(pid)).then(|| known.map_or(127, |(_, status)| *status))
    }

    /// Says whether the process is there.
    pub fn signal(&mut self, pid: Pid, signal: Signal) -> bool {
        self.table.signal(pid, signal)
    }

    /// The pid of each process, that of its parent, and its command line.
    pub fn processes(&self) -> Vec<(Pid, Pid, Arc<[String]>)> {
        let all = self.table.processes.iter();
        all.map(|process| (process.pid, process.parent, process.words.clone())).collect()
    }

    /// Fails with a port that is taken.
    pub fn listen(&mut self, ports: Ports) -> Result<(), u16> {
        self.process_mut().ports = Ports::None;
        let is_taken = |port: &&u16| {
            self.system.is_port_taken(**port)
                || self.table.ports().any(|other| *other != Ports::All && other.has(**port))
        };
        if let Ports::These(wanted) = &ports
            && let Some(port) = wanted.iter().find(is_taken)
        {
            return Err(*port);
        }
        self.process_mut().ports = ports;
        Ok(())
    }

    /// The program should then wait for [`Self::reply`], which takes no simulated time.
    pub fn connect(&mut self, address: &str, port: u16, sent: Vec<u8>) {
        self.spend(10);
        let connection = Connection { address: address.into(), port, sent };
        self.table.connections.push((self.pid(), connection));
    }

    pub fn reply(&mut self) -> Option<Reply> {
        self.process_mut().reply.take()
    }
}
