//! The shell and its tools, run from outside on a made-up machine.

mod machine;
mod processes;
mod text;
mod text_filters;
