//! What a running program can do.

mod files;
mod processes;

use std::fmt::Display;
use std::sync::Arc;

use crate::table::{Descriptor, Device, Process};
use crate::{
    Failure, FileError, Flavor, Input, Next, Pid, Printed, Signal, System, Table, Time, Usage,
    Variables,
};
pub(crate) use files::is_device;
use text::Message;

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
        self.table.spend(self.index, operations);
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
