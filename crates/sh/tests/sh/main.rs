//! The shell and its tools, run from outside on a made-up machine.

mod limits;
mod machine;
mod network;
mod processes;
mod prompt;
mod recorded;
#[path = "../../../../tests/common/seeded.rs"]
mod seeded;
mod text;
mod text_awk;
mod text_filters;
mod text_sed;
