//! `controller check`: puts a script through the faults, and finds the shortest run that it fails.
//!
//! Each run is a shell script, so that a failure can be handed over and played again. That is why this
//! crate is above the shell, which reaches it only through [`shell::Host::checker`].

mod fixture;
mod report;
mod round;
mod run;
mod search;

use std::sync::{Arc, Mutex, PoisonError};

use engine::addons::script::Scripted;
pub use report::{Property, Report};
pub use search::check;
use shell::Verdict;
use text::Message;

/// How many random runs a full check makes.
pub const SEEDS: u64 = 50;
/// At the prompt, someone is waiting.
const QUICK_SEEDS: u64 = 4;

/// A short check of a script for gardens. A lesson asks for it at every step, so it is cached.
pub fn quick_check(script: &Scripted) -> Result<Arc<Report>, Message> {
    const KEPT: usize = 32;
    static CACHE: Mutex<Vec<([String; 2], Arc<Report>)>> = Mutex::new(Vec::new());
    let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let key = [script.path(), script.source()];
    if let Some((_, report)) = cache().iter().find(|(known, _)| *known == key) {
        return Ok(report.clone());
    }
    let report = Arc::new(check(script, &[], QUICK_SEEDS)?);
    let mut cache = cache();
    cache.truncate(KEPT);
    cache.insert(0, (key.map(String::from), report.clone()));
    Ok(report)
}

/// The [`shell::Checker`] that a host hands to the shell.
pub fn verdict(script: &Scripted) -> Result<Verdict, Message> {
    let report = quick_check(script)?;
    Ok(Verdict { lines: report.lines(), passes: report.passes() })
}
