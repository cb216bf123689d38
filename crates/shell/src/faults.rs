//! `fault`, `node add` and `resync`: the commands that do what no API request could.

use super::command::{Context, Failure};
use engine::cluster::fault::command::{MOST_REQUESTS, of_words};
use text::msg;

pub const NAMES: [&str; 19] = [
    "crash",
    "oom",
    "hang",
    "unready",
    "ready",
    "load",
    "memory",
    "traffic",
    "stop",
    "start",
    "pressure",
    "chaos",
    "drop",
    "delay",
    "duplicate",
    "interrupt",
    "conflict",
    "expectations",
    "mend",
];
pub fn run(cx: &mut Context, words: &[&str]) -> Result<(), Failure> {
    let fault = of_words(words, &cx.environment.namespace).ok_or_else(|| match words[0] {
        "fault" if matches!(words, [_, "traffic", _, rate, ..] if rate.parse::<u64>().is_ok()) => {
            msg!("limit.requests", limit = MOST_REQUESTS)
        }
        "node" => msg!("node.usage"),
        "resync" => msg!("resync.usage"),
        _ => msg!("fault.usage"),
    })?;
    // Whoever is on call can restart a component, but has no say over users or hardware.
    let is_a_repair = words[0] != "fault"
        || matches!(words[1..], ["start" | "mend", what] if !what.starts_with("node/"));
    if !is_a_repair && cx.timeline.keeps_secrets() {
        return Err(msg!("drill.hidden").into());
    }
    Ok(cx.timeline.fault(&cx.line, fault)?)
}
