//! kubeloop's own commands: time, faults, questions and files.

use std::task::Poll;
use std::time::Duration;

use super::command::{Awaited, Context, Failure, Next, Outcome, Waiter, wait};
use super::{addon, controller, git, jq, kubectl};
use api::{Change, Key, Status};
use engine::faults::operands::split_namespace;
use engine::trace::Step;
use engine::why::{Subject, why};
use stored::recording;
use text::msg;

/// Besides those of faults, and the tools of the shell.
const OWN: [&str; 12] = [
    "save",
    "load",
    "why",
    "addon",
    "controller",
    "git",
    "jq",
    "kubectl",
    "settle",
    "edit",
    "help",
    "alias",
];

const LONGEST_SLEEP: Duration = Duration::from_secs(7 * 24 * 3600);
/// `settle` waits an hour for every so many pods that the cluster could hold.
const PODS_PER_HOUR: usize = 10_000;

pub fn names() -> impl Iterator<Item = &'static str> {
    OWN.into_iter()
        .chain(engine::faults::commands())
        .chain(sh::tools::ALL.iter().map(|tool| tool.name))
}

/// Whether a command is kubeloop's own or a verb of kubectl, though the shell has one of that name.
pub fn claims(words: &[String]) -> bool {
    let operands = || words[1..].iter();
    match &*words[0] {
        "sleep" | "exec" => true,
        "set" => words.get(1).is_some_and(|word| !word.starts_with(['-', '+'])),
        "wait" => operands()
            .any(|word| word.trim_start_matches('%').contains(|it: char| !it.is_ascii_digit())),
        "cp" => operands().any(|word| word.contains(':')),
        _ => false,
    }
}

/// Any other command leaves its input alone, so that it can stand within `while read`.
pub fn reads_input(words: &[String]) -> bool {
    if words[0] == "jq" {
        return jq::reads_input(&words[1..]);
    }
    let asks = |word: &String| {
        let is_switches = word.len() < 5 && word.starts_with('-') && word.contains('i');
        is_switches
            || word.starts_with("--stdin")
            || word.ends_with("/dev/stdin")
            || ["-", "-f-"].contains(&&**word)
            || word.ends_with("=-")
    };
    matches!(&*words[0], "git" | "controller")
        || words.iter().take_while(|word| *word != "--").any(asks)
}

pub fn start(cx: &mut Context, given: &[String]) -> Outcome {
    let words = Vec::from_iter(given.iter().map(String::as_str));
    let is_lookalike = |word: &&&str| {
        word.starts_with(['–', '—', '“', '‘']) || word.contains(['\u{a0}', '\u{3000}'])
    };
    if let Some(word) = words.iter().find(is_lookalike) {
        cx.note(&msg!(
            "script.lookalike",
            word = word.replace('\u{a0}', "<U+00A0>").replace('\u{3000}', "<U+3000>")
        ));
    }
    match words[..] {
        [] => {}
        ["kubectl" | "k", ..] => return kubectl::start(cx, &words[1..]),
        ["kill", job] => cx.environment.background.stop(job),
        ["settle"] => return settle(cx),
        ["sleep", seconds] => return sleep(cx, seconds),
        ["settle" | "sleep", ..] => return Err(msg!("script.time-usage").into()),
        ["why" | "save", ..] if cx.environment.is_restricted => {
            return Err(msg!("drill.hidden").into());
        }
        ["save", path] => return save(path),
        ["load", path] => load(cx, path)?,
        ["save" | "load", ..] => return Err(msg!("recording.usage").into()),
        ["why", ..] => ask_why(cx, &words[1..])?,
        ["addon", ..] => addon::print(cx, &words[1..])?,
        ["git", ..] => git::run(cx, &words[1..])?,
        ["jq", ..] => jq::run(cx, &words[1..])?,
        ["controller", ..] => controller::run(cx, &words[1..])?,
        [name, ..] if engine::faults::commands().any(|known| known == name) => fault(cx, &words)?,
        ["help"] => {
            let (verbs, faults) =
                (kubectl::subcommands("").join(", "), engine::faults::help().join("\n"));
            cx.say(cx.text(&msg!("script.help", verbs, faults)));
        }
        ["vi" | "vim" | "nano", path] => return edit_file(path),
        ["edit", path] if kubectl::is_manifest(path) || path.ends_with(".rhai") => {
            return edit_file(path);
        }
        [verb, ..] if kubectl::is_verb(verb) || verb.starts_with('-') => {
            cx.line = format!("kubectl {}", cx.line).into();
            return kubectl::start(cx, &words);
        }
        [name, ..] => return Err(msg!("script.unknown-command", name).into()),
    }
    Ok(Next::Done)
}

/// Does what no API request could.
pub fn fault(cx: &mut Context, words: &[&str]) -> Result<(), Failure> {
    let fault = engine::faults::parse(words, &cx.environment.namespace)?;
    if !fault.is_repair && cx.environment.is_restricted {
        return Err(msg!("drill.hidden").into());
    }
    Ok(cx.timeline.fault(&cx.line, fault)?)
}

fn ask_why(cx: &mut Context, words: &[&str]) -> Result<(), Failure> {
    let (words, namespace) = split_namespace(words, &cx.environment.namespace);
    let (store, last) = (cx.store(), cx.timeline.cluster().position());
    let object = |kind: &str, name: &str| -> Result<_, Failure> {
        let key = Key::new(
            store.kind_called(kind).ok_or_else(|| msg!("lesson.unknown-kind", kind))?,
            namespace,
            name,
        );
        // One that is gone is still in the steps.
        let written =
            cx.timeline.view().steps.iter().rev().flat_map(Step::writes).map(Change::object);
        let found =
            store.object(&key).into_iter().chain(written).find(|object| *object.key() == key);
        Ok(Subject::Object(found.ok_or_else(|| Status::not_found(&key))?.clone()))
    };
    let subject = match *words {
        [step] if let Ok(step) = step.parse() => Subject::Step(
            Some(step)
                .filter(|step| (1..=last).contains(step))
                .ok_or_else(|| msg!("why.no-step", last))?,
        ),
        [both] if let Some((kind, name)) = both.split_once('/') => object(kind, name)?,
        [kind, name] => object(kind, name)?,
        _ => return Err(msg!("why.usage").into()),
    };
    cx.print(why(&subject, cx.timeline).text(cx.environment.language));
    Ok(())
}

fn save(path: &str) -> Outcome {
    let path = path.to_owned();
    wait(None, move |cx| match cx.host.may_overwrite(&path) {
        Poll::Pending => Ok(false),
        Poll::Ready(false) => Err(msg!("script.kept", path).into()),
        Poll::Ready(true) => {
            if let Some(words) = cx.host.save(&path, cx.timeline)? {
                cx.note(&words);
            }
            Ok(true)
        }
    })
}

fn load(cx: &mut Context, path: &str) -> Result<(), Failure> {
    let mut replay = recording::read(path, &cx.host.read_recording(path)?)?;
    if let Some(words) = &replay.divergence {
        cx.note(words);
    }
    replay.go_to(replay.cursor);
    cx.timeline.replace_with(replay.timeline);
    Ok(())
}

fn settle(cx: &mut Context) -> Outcome {
    let hours = cx.timeline.cluster().api().limits().replicas / PODS_PER_HOUR;
    let deadline = cx.now() + Duration::from_hours(hours as u64);
    let poll = Box::new(move |cx: &mut Context| match cx.timeline.cluster().is_at_rest() {
        false if cx.now() >= deadline => Err(msg!("script.never-settles", hours).into()),
        at_rest => Ok(at_rest),
    });
    Ok(Next::Wait(Waiter { awaits: Awaited::Rest, deadline: Some(deadline), poll }))
}

fn sleep(cx: &mut Context, seconds: &str) -> Outcome {
    let span = sh::tools::parse_seconds(seconds);
    let end = cx.now()
        + span.filter(|span| *span <= LONGEST_SLEEP).ok_or_else(|| msg!("script.time-usage"))?;
    crate::command::sleep_until(end)
}

fn edit_file(path: &str) -> Outcome {
    let path = path.to_owned();
    wait(None, move |cx| match cx.host.edit_file(&path) {
        Poll::Ready(Err(error)) => Err(msg!("edit.no-editor", why = error).into()),
        Poll::Ready(Ok(())) => controller::reload(cx, &path).map(|()| true),
        Poll::Pending => Ok(false),
    })
}
