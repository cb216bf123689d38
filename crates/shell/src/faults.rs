//! `fault`, `node add` and `resync`: the commands that do what no API request could.

use super::command::{Context, Failure};
use text::msg;

pub fn run(cx: &mut Context, words: &[&str]) -> Result<(), Failure> {
    let fault = engine::faults::parse(words, &cx.environment.namespace)?;
    if !fault.is_repair && cx.environment.is_restricted {
        return Err(msg!("drill.hidden").into());
    }
    Ok(cx.timeline.fault(&cx.line, fault)?)
}
