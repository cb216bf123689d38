//! Tools that run another command: `timeout`, `xargs` and `watch`.

use std::collections::VecDeque;
use std::time::Duration;

use super::client::parse_timeout;
use super::each::missing_operand;
use super::executable::check_command;
use super::options::Options;
use super::process::parse_seconds;
use crate::table::Descriptor;
use crate::{Context, Failure, Flavor, Next, Outcome, Ports, Read, Signal, format_time, then};

pub fn timeout(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "+ s/signal=")?;
    let [span, command @ ..] = &options.operands[..] else { return Err(missing_operand(cx)) };
    let invalid =
        |what, text| Failure::Error(format!("timeout: invalid {what} '{text}'"), cx.either(1, 125));
    let name = options.get("s").unwrap_or("TERM");
    let signal = Signal::parse(name).ok_or_else(|| invalid("signal", name))?;
    let end = cx.now()
        + parse_timeout(span).ok_or_else(|| invalid(cx.either("number", "time interval"), span))?;
    if command.is_empty() {
        return Err(missing_operand(cx));
    }
    check_command(cx, command)?;
    // BusyBox's becomes the command, and leaves a child behind to send the signal.
    let is_busybox = cx.system.flavor() == Flavor::BusyBox;
    let watched = if is_busybox { cx.pid() } else { cx.spawn(command.into())? };
    let mut is_late = false;
    let watcher = move |cx: &mut Context| {
        Ok(match cx.status_of(watched) {
            Some(_) if is_late && signal != Signal::KILL => Next::Exit(124),
            Some(status) => Next::Exit(status),
            None if cx.now() < end => Next::Wait(Some(end)),
            None => {
                is_late = is_late || cx.signal(watched, signal);
                Next::Wait(None)
            }
        })
    };
    if !is_busybox {
        return then(watcher);
    }
    cx.detach(Box::new(watcher), Ports::None).map(|()| Next::Exec(command.into()))
}

pub fn xargs(cx: &mut Context, words: &[String]) -> Outcome {
    let mut options = Options::parse(cx, words, "+ n/max-args= L= I= r/no-run-if-empty")?;
    options.operands.extend(options.operands.is_empty().then(|| "echo".into()));
    let count =
        options.get("n").or(options.get("L")).map_or(Some(usize::MAX), |count| count.parse().ok());
    let count = count
        .filter(|count| *count > 0)
        .ok_or_else(|| Failure::Error("xargs: invalid number for -n".into(), 1))?;
    let (mut input, mut items) = (Vec::new(), VecDeque::new());
    let (mut is_over, mut child, mut status) = (false, None, 0);
    then(move |cx| {
        match child.map(|pid| cx.status_of(pid)) {
            Some(None) => return Ok(Next::Wait(None)),
            Some(Some(255)) => {
                let words =
                    format!("xargs: {}: exited with status 255; aborting", options.operands[0]);
                return Err(Failure::Error(words, 124));
            }
            Some(Some(1..)) => status = 123,
            _ => {}
        }
        let (mark, limit) =
            (options.get("I").filter(|it| !it.is_empty()), cx.system.longest_text());
        let count = if mark.is_some() { 1 } else { count };
        if !is_over && items.len() < count {
            match cx.read() {
                Read::Data(bytes) => input.extend(bytes),
                Read::Pending => return Ok(Next::Wait(None)),
                Read::End => is_over = true,
            }
            // Without `-n` or `-I` nothing can run before the end, so the input is left to pile up.
            let lines =
                input.iter().rposition(|byte| *byte == b'\n').filter(|_| count < usize::MAX);
            let end = if is_over { input.len() } else { lines.map_or(0, |newline| newline + 1) };
            for line in String::from_utf8_lossy(input.drain(..end).as_slice()).lines() {
                cx.spend(1);
                items.extend(split(line, mark.is_none() && !options.has("L"))?);
            }
            return if input.len() > limit {
                Err(Failure::too_long(limit))
            } else {
                Ok(Next::Again)
            };
        }
        if items.is_empty() && (child.is_some() || options.has("r") || mark.is_some()) {
            return Ok(Next::Exit(status));
        }
        let (mut command, taken) =
            (options.operands.clone(), items.drain(..count.min(items.len())));
        match mark {
            None if options.has("L") => {
                for line in taken {
                    command.extend(split(&line, true)?);
                }
            }
            None => command.extend(taken),
            Some(mark) => {
                let item = String::from_iter(taken);
                if command.concat().matches(mark).count().saturating_mul(item.len()) > limit {
                    return Err(Failure::too_long(limit));
                }
                command.iter_mut().for_each(|word| *word = word.replace(mark, &item));
            }
        }
        check_command(cx, &command)?;
        let [_, out, err] = cx.process().streams.clone();
        child = Some(
            cx.fork(None, [Descriptor::Null, out, err], |child| child.words = command.into())?,
        );
        Ok(Next::Wait(None))
    })
}

/// The items of one line, without their quotes.
fn split(line: &str, at_blanks: bool) -> Result<Vec<String>, Failure> {
    let (mut items, mut item, mut quote) = (Vec::new(), None::<String>, None);
    let mut letters = line.trim_start().chars();
    while let Some(letter) = letters.next() {
        match (quote, letter) {
            (None, ' ' | '\t') if at_blanks => items.extend(item.take()),
            (None, '\\') => item.get_or_insert_default().extend(letters.next()),
            (None, '\'' | '"') => (quote, item) = (Some(letter), Some(item.unwrap_or_default())),
            _ if quote == Some(letter) => quote = None,
            _ => item.get_or_insert_default().push(letter),
        }
    }
    let kind = match quote {
        None => return Ok(items.into_iter().chain(item).collect()),
        Some('"') => "double",
        Some(_) => "single",
    };
    Err(Failure::Error(format!("xargs: unmatched {kind} quote"), 1))
}

pub fn watch(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "+ n/interval= t/no-title")?;
    let pause = options.get("n").unwrap_or("2");
    let pause = parse_seconds(pause)
        .ok_or_else(|| Failure::Error(format!("watch: invalid number '{pause}'"), 1))?;
    let (pause, command) = (pause.max(Duration::from_millis(100)), options.operands.join(" "));
    if command.is_empty() {
        return Err(missing_operand(cx));
    }
    let (mut child, mut starts_at) = (None, cx.now());
    then(move |cx| {
        if child.take_if(|pid| cx.status_of(*pid).is_some()).is_some() {
            starts_at = cx.now() + pause;
        }
        if cx.now() < starts_at {
            return Ok(Next::Sleep(starts_at));
        } else if child.is_none() {
            cx.clear_screen();
            if !options.has("t") {
                let title = format!("Every {:.1}s: {command}", pause.as_secs_f64());
                cx.say(format_args!("{title:58} {}\n", format_time(cx.now(), "%F %T")));
            }
            child = Some(cx.spawn(vec!["sh".into(), "-c".into(), command.clone()])?);
        }
        Ok(Next::Wait(None))
    })
}
