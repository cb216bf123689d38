//! What standard input, output and error are connected to.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Pid, Process};

pub type Streams = [Descriptor; 3];

#[derive(Clone, Debug, PartialEq)]
pub enum Descriptor {
    Null,
    /// Endless input.
    Device(Device),
    /// The reading end of a pipe, and its writing end.
    From(u64),
    To(u64),
    /// An open file, by its whole path.
    File(Arc<str>),
    /// Those of the process's terminal.
    Out {
        has_tty: bool,
    },
    Err,
    /// The output of the first process, which is a container's log.
    Log,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    Zero,
    Random,
}

#[derive(Clone, Debug, Default)]
pub struct Pipes {
    all: Vec<Pipe>,
    made: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Pipe {
    id: u64,
    pub bytes: VecDeque<u8>,
    /// For the input of a terminal: which, and whether it is still open.
    pub terminal: Option<Pid>,
    pub is_held_open: bool,
    pub has_tty: bool,
}

impl Pipes {
    /// A new one that holds `bytes`.
    pub fn make(&mut self, bytes: Vec<u8>) -> u64 {
        self.made += 1;
        self.all.push(Pipe { id: self.made, bytes: bytes.into(), ..Pipe::default() });
        self.made
    }

    pub fn terminal(&mut self, terminal: Pid, has_tty: bool) -> Descriptor {
        let id = self.make(Vec::new());
        if let Some(pipe) = self.get_mut(id) {
            (pipe.terminal, pipe.is_held_open, pipe.has_tty) = (Some(terminal), true, has_tty);
        }
        Descriptor::From(id)
    }

    pub fn feed(&mut self, terminal: Pid, bytes: &[u8], closes: bool) {
        if let Some(pipe) = self.all.iter_mut().find(|pipe| pipe.terminal == Some(terminal)) {
            pipe.bytes.extend(bytes);
            pipe.is_held_open = !closes;
        }
    }

    /// How many bytes wait in all of them.
    pub fn size(&self) -> usize {
        self.all.iter().map(|pipe| pipe.bytes.len()).sum()
    }

    pub fn get(&self, id: u64) -> Option<&Pipe> {
        self.all.iter().find(|pipe| pipe.id == id)
    }

    pub fn get_mut(&mut self, id: u64) -> Option<&mut Pipe> {
        self.all.iter_mut().find(|pipe| pipe.id == id)
    }

    /// Drops those that nobody can read any more.
    pub fn drop_unread(&mut self, processes: &[Process]) {
        self.all.retain(|pipe| Descriptor::From(pipe.id).is_held_by_any(processes));
    }
}

impl Descriptor {
    pub fn is_held_by_any(&self, processes: &[Process]) -> bool {
        let holds = |process: &Process| {
            process.saved.iter().chain([&process.streams]).any(|streams| streams.contains(self))
        };
        processes.iter().any(holds)
    }
}

impl Device {
    pub fn at(path: &str) -> Option<Self> {
        match path {
            "/dev/zero" => Some(Self::Zero),
            "/dev/random" | "/dev/urandom" => Some(Self::Random),
            _ => None,
        }
    }
}
