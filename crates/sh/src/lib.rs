//! A small `sh` and its everyday tools. It runs the commands of containers, and those at the prompt.
//!
//! A [`Table`] holds processes, and is a plain value: it can be cloned, and runs only when it is told
//! to. All that lies outside it, from the clock to the files, comes through a [`System`].

mod context;
mod files;
pub mod http;
mod mounts;
mod pattern;
mod program;
mod shell;
mod signal;
pub mod syntax;
mod system;
mod table;
pub mod tools;

pub use context::{Context, Read};
pub use files::{Entry, FileError, Files, Kind, Tree, User};
pub use mounts::{Mount, Mounts};
pub use program::{Failure, Next, Outcome, Program, then};
pub use shell::{Dialect, Scope, Shell};
pub use signal::Signal;
pub use syntax::Script;
pub use system::{Flavor, Found, Input, Lookup, Printed, System};
pub use table::{ConnectError, Connection, Pid, Ports, Reply, Start, Table, Usage, Variables};

/// Since 1970, on the simulated clock.
pub type Time = std::time::Duration;

/// In UTC. `format` is that of `strftime`.
fn format_time(time: Time, format: &str) -> String {
    let time = jiff::Timestamp::from_second(time.as_secs() as i64).unwrap_or_default();
    time.strftime(format).to_string()
}
