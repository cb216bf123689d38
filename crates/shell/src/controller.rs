//! `controller`: running and checking a controller of your own.

use super::command::{Context, Failure};
use engine::addons::gardeners;
use engine::addons::script::{Scripted, loaded};
use text::msg;

pub const VERBS: [&str; 3] = ["load", "unload", "check"];

pub fn run(cx: &mut Context, words: &[&str]) -> Result<(), Failure> {
    match *words {
        ["load", path] => load(cx, path),
        ["unload"] => super::builtins::fault(cx, &["controller", "unload"]),
        ["check", path] => {
            let script = compile(cx, path)?;
            report(cx, &script)
        }
        _ => Err(msg!("controller.usage").into()),
    }
}

/// For when a file has been edited: if it is the running script, the new one takes over and is checked.
pub fn reload(cx: &mut Context, path: &str) -> Result<(), Failure> {
    let running = loaded(cx.timeline.cluster())
        .filter(|script| script.path() == path.trim_start_matches("./"));
    let Some(source) = running.map(|script| script.source().to_owned()) else { return Ok(()) };
    let script = compile(cx, path)?;
    if script.source() != source {
        cx.timeline.fault(&cx.line, script.clone().into())?;
    }
    if script.kind().eq_ignore_ascii_case(gardeners::KIND) { report(cx, &script) } else { Ok(()) }
}

fn compile(cx: &mut Context, path: &str) -> Result<Scripted, Failure> {
    let piped = cx.input.as_mut().map(|pipe| std::mem::take(&mut pipe.text));
    let source = piped.map_or_else(|| cx.host.read_text(path), Ok)?;
    let path = path.trim_start_matches("./");
    let is_running = loaded(cx.timeline.cluster()).is_some_and(|script| script.path() == path);
    let compiled = Scripted::compile(path, &source);
    Ok(compiled.map_err(|why| if is_running { msg!("controller.unchanged", why) } else { why })?)
}

fn load(cx: &mut Context, path: &str) -> Result<(), Failure> {
    let script = compile(cx, path)?;
    if !cx.store().kinds().any(|kind| script.reconciles(kind)) {
        cx.note(&msg!("controller.no-kind", path, kind = script.kind()));
    }
    Ok(cx.timeline.fault(&cx.line, script.into())?)
}

fn report(cx: &mut Context, script: &Scripted) -> Result<(), Failure> {
    let missing = || msg!("script.unknown-command", name = "controller check");
    let verdict = cx.host.checker().ok_or_else(missing)?(script)?;
    for line in &verdict.lines {
        cx.say(cx.text(line));
    }
    if verdict.passes { Ok(()) } else { Err(Failure::default()) }
}
