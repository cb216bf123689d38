//! A run as a text file: a header, a line of JSON for each input, and then what came of each step.
//!
//! The inputs let this engine make the run again. The outcomes let any engine show it.

mod chunk;
mod counterpart;
mod exec;
mod header;
mod line;
pub mod link;
mod read;
mod secrets;
mod write;

pub use counterpart::Counterparts;
pub use header::{Summary, engine_number, is_one, summary};
pub use line::Line;
pub use read::{Replay, read};
pub use secrets::Secrets;
pub use write::{
    Recording, Writer, compare, has_secrets, write, write_inputs, write_private_inputs,
};

pub const MAX_BYTES: usize = 256 << 20;
const MOST_STEPS: u64 = 1_000_000;
