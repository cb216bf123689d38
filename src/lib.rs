//! kubeloop is a program, and [`main`] is all that it offers as a library.
//!
//! `docs/architecture.md` is the map of these modules. Each uses only those above it.

mod text;

mod yaml;

mod api;

mod trace;

mod informer;

mod controllers;

mod node;

mod cluster;

mod timeline;

mod why;

mod shell;

mod lesson;

mod host;

mod serve;

mod attach;

mod tui;

mod cli;

#[cfg(fuzzing)]
pub mod fuzzing;

#[cfg(test)]
mod tests;

pub use cli::main;
