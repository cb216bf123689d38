//! What a process runs.

use std::any::Any;
use std::fmt::{self, Debug};

use dyn_clone::DynClone;

use crate::{Connection, Context, Signal, Time};
use text::{Message, msg};

/// A program never blocks. It does a little, says what it waits for, and is run again.
pub trait Program: DynClone + Any + Send + Sync {
    /// It may be run sooner than it asked, so it must look again at what it waits for.
    fn run(&mut self, cx: &mut Context) -> Outcome;

    /// Says whether it handles the signal. If so, it is run next.
    fn catch(&mut self, _: Signal) -> bool {
        false
    }

    /// Answers a connection to a port on which it listens. `None` if it never does. It is run next.
    fn serve(&mut self, _: &mut Context, _: &Connection) -> Option<Vec<u8>> {
        Some(Vec::new())
    }
}
dyn_clone::clone_trait_object!(Program);

impl Debug for dyn Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Program")
    }
}

impl<F: FnMut(&mut Context) -> Outcome + Clone + Send + Sync + 'static> Program for F {
    fn run(&mut self, cx: &mut Context) -> Outcome {
        self(cx)
    }
}

pub type Outcome = Result<Next, Failure>;

pub enum Next {
    Exit(i32),
    /// It has more to do at once.
    Again,
    /// Until input, an answer or the end of a child comes, or until this time.
    Wait(Option<Time>),
    /// Until this time, whatever else happens in the table.
    Sleep(Time),
    /// Goes on as this program.
    Become(Box<dyn Program>),
    /// Goes on as this command line.
    Exec(Vec<String>),
}

/// The rest of a tool's work, once it has read its arguments. What `rest` captures is its state.
pub fn then(rest: impl FnMut(&mut Context) -> Outcome + Clone + Send + Sync + 'static) -> Outcome {
    Ok(Next::Become(Box::new(rest)))
}

#[derive(Clone, Debug)]
pub enum Failure {
    /// The real program's words for standard error, if it has any, and its exit status.
    Error(String, i32),
    /// kubeloop's own words, as for a limit. The exit status is 1.
    Refused(Message),
    /// The real program would do it. What happens instead is the system's choice.
    NotSimulated(Message),
}

impl Failure {
    /// For a program, or one of its options: `sed -z`.
    pub fn not_simulated(what: impl AsRef<str>) -> Self {
        Self::NotSimulated(msg!("sh.not-simulated", what = what.as_ref()))
    }

    pub fn too_long(bytes: usize) -> Self {
        Self::NotSimulated(msg!("script.too-long", limit = bytes >> 20))
    }
}
