//! Tools about processes: `sleep`, `kill` and `pwd`.

use std::time::Duration;

use crate::{Context, Failure, Next, Outcome, Signal, then};

/// What `sleep infinity` comes to. Nothing is simulated for that long.
pub const FOR_EVER: Duration = Duration::from_hours(1000 * 365 * 24);

/// `5`, `0.5`, `2m`, `1h`, `1d` or `infinity`.
pub fn parse_seconds(text: &str) -> Option<Duration> {
    let units = [('s', 1.0), ('m', 60.0), ('h', 3600.0), ('d', 86400.0)];
    let with_unit =
        units.into_iter().find_map(|(unit, size)| Some((text.strip_suffix(unit)?, size)));
    let (count, size) = with_unit.unwrap_or((text, 1.0));
    let seconds = count.parse::<f64>().ok().filter(|count| *count >= 0.0)? * size;
    // The clock counts milliseconds.
    Some(Duration::from_millis((seconds * 1000.0).ceil() as u64).min(FOR_EVER))
}

pub fn sleep(cx: &mut Context, words: &[String]) -> Outcome {
    if words.is_empty() {
        return Err(Failure::Error("sleep: missing operand".into(), 1));
    }
    let mut span = Duration::ZERO;
    for word in words {
        let problem = cx.either("invalid number", "invalid time interval");
        let hint = cx.either("", "\nTry 'sleep --help' for more information.");
        let invalid = || Failure::Error(format!("sleep: {problem} '{word}'{hint}"), 1);
        span = FOR_EVER.min(span + parse_seconds(word).ok_or_else(invalid)?);
    }
    let end = cx.now() + span;
    then(move |cx| Ok(if cx.now() < end { Next::Sleep(end) } else { Next::Exit(0) }))
}

pub fn kill(cx: &mut Context, words: &[String]) -> Outcome {
    let (name, pids) = match words {
        [option, name, pids @ ..] if option == "-s" => (name.as_str(), pids),
        [option, pids @ ..] if let Some(name) = option.strip_prefix('-') => (name, pids),
        _ => ("TERM", words),
    };
    let unknown = || Failure::Error(format!("bad signal name '{name}'"), 1);
    let signal = Signal::parse(name).ok_or_else(unknown)?;
    for word in pids {
        if !word.parse().is_ok_and(|pid| cx.signal(pid, signal)) {
            let words = cx.either(format!("can't kill pid {word}"), "kill".into());
            return Err(Failure::Error(format!("{words}: No such process"), 1));
        }
    }
    Ok(Next::Exit(pids.is_empty().into()))
}

pub fn pwd(cx: &mut Context, _: &[String]) -> Outcome {
    cx.say(cx.path(".").strip_suffix("/.").map_or(".", |it| if it.is_empty() { "/" } else { it }));
    Ok(Next::Exit(0))
}
