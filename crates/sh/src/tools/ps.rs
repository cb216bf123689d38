//! `ps`, `pkill` and `killall`.

use regex_lite::Regex;

use super::each::{last_name, missing_operand};
use super::options::Options;
use super::users::Names;
use crate::{Context, Failure, Flavor, Next, Outcome, Pid, Signal};

/// Of the columns of procps, it has those that are simulated.
pub fn ps(cx: &mut Context, words: &[String]) -> Outcome {
    let letters = words.concat().replace('-', "");
    if !letters.chars().all(|letter| "auxefAw".contains(letter)) {
        return Err(Failure::not_simulated(format!("ps {}", words.join(" "))));
    }
    let user = Names::users(cx).name_or_number(cx.system.user().uid);
    let is_busybox = cx.system.flavor() == Flavor::BusyBox;
    cx.say(match () {
        _ if is_busybox => "PID   USER     TIME  COMMAND",
        _ if letters.contains('u') => "USER         PID TTY        TIME COMMAND",
        _ if letters.contains('f') => "UID          PID    PPID TTY          TIME CMD",
        _ => "    PID TTY          TIME CMD",
    });
    for (pid, parent, words) in cx.processes() {
        let command = words.join(" ").replace('\n', " ");
        cx.say(match () {
            _ if is_busybox => format!("{pid:5} {user:8.8}  0:00 {command}"),
            _ if letters.contains('u') => format!("{user:8.8} {pid:7} ?          0:00 {command}"),
            _ if letters.contains('f') => {
                format!("{user:8.8} {pid:7} {parent:7} ?        00:00:00 {command}")
            }
            _ => format!("{pid:7} ?        00:00:00 {}", name(&words)),
        });
    }
    Ok(Next::Exit(0))
}

fn name(words: &[String]) -> &str {
    words.first().map_or("", |path| last_name(path))
}

/// The signal that the first word may name, and the other words.
fn split_signal(words: &[String]) -> (Signal, &[String]) {
    let named = words.first().and_then(|word| Signal::parse(word.strip_prefix('-')?));
    named.map_or((Signal::TERM, words), |signal| (signal, &words[1..]))
}

/// Says whether there was any.
fn signal_all(cx: &mut Context, signal: Signal, is_wanted: impl Fn(&[String]) -> bool) -> bool {
    let (all, own) = (cx.processes(), cx.pid());
    cx.spend(all.len());
    let wanted: Vec<Pid> =
        all.iter().filter(|it| it.0 != own && is_wanted(&it.2)).map(|it| it.0).collect();
    wanted.into_iter().filter(|pid| cx.signal(*pid, signal)).count() > 0
}

pub fn pkill(cx: &mut Context, words: &[String]) -> Outcome {
    let (signal, words) = split_signal(words);
    let options = Options::parse(cx, words, "f/full x/exact")?;
    let [pattern] = &options.operands[..] else { return Err(missing_operand(cx)) };
    let whole = if options.has("x") { format!("^(?:{pattern})$") } else { pattern.clone() };
    let wanted = Regex::new(&whole)
        .map_err(|_| Failure::Error(format!("pkill: bad regex '{pattern}'"), 2))?;
    let is_wanted = |words: &[String]| match options.has("f") {
        true => wanted.is_match(&words.join(" ")),
        false => wanted.is_match(name(words)),
    };
    Ok(Next::Exit((!signal_all(cx, signal, is_wanted)).into()))
}

pub fn killall(cx: &mut Context, words: &[String]) -> Outcome {
    let (signal, words) = split_signal(words);
    let options = Options::parse(cx, words, "q/quiet")?;
    let mut status = options.operands.is_empty().into();
    for wanted in &options.operands {
        if !signal_all(cx, signal, |words| name(words) == wanted) {
            let words = cx.either(
                format!("killall: {wanted}: no process killed"),
                format!("{wanted}: no process found"),
            );
            status =
                cx.report(Failure::Error(if options.has("q") { String::new() } else { words }, 1));
        }
    }
    Ok(Next::Exit(status))
}
