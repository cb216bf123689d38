//! `stress`, and the program of that name in the image `vish/stress`. They only claim what they use.

use std::time::Duration;

use super::options::Options;
use super::process::{FOR_EVER, parse_seconds};
use crate::{Context, Failure, Next, Outcome, Usage, format_time, then};

pub fn stress(cx: &mut Context, words: &[String]) -> Outcome {
    let is_vish =
        |word: &String| ["-cpus", "-mem-", "-logtostderr"].iter().any(|it| word.contains(it));
    if words.iter().any(is_vish) {
        return vish(cx, words);
    }
    let options =
        Options::parse(cx, words, "c/cpu= m/vm= vm-bytes= vm-hang= vm-keep t/timeout= q/quiet")?;
    let pid = cx.pid();
    let invalid = |text| Failure::Error(format!("stress: FAIL: [{pid}] invalid number: {text}"), 1);
    let count = |name| {
        options.get(name).map_or(Ok(0), |text| text.parse::<u16>().map_err(|_| invalid(text)))
    };
    let (cpu, vm) = (i64::from(count("c")?), i64::from(count("m")?));
    let size = options.get("vm-bytes").unwrap_or("256M");
    let size = parse_size(
        &size.to_uppercase(),
        &[("B", 1), ("K", 1 << 10), ("M", 1 << 20), ("G", 1 << 30)],
    )
    .ok_or_else(|| invalid(size))?;
    let span = options
        .get("t")
        .map_or(Ok(FOR_EVER), |text| parse_seconds(text).ok_or_else(|| invalid(text)))?;
    if cpu + vm == 0 {
        return Err(Failure::Error("Usage: stress [OPTION [ARG]] ...".into(), 0));
    }
    let is_quiet = options.has("q");
    let tell = move |cx: &mut Context, line: String| {
        if !is_quiet {
            cx.say(format_args!("stress: info: [{pid}] {line}"));
        }
    };
    tell(cx, format!("dispatching hogs: {cpu} cpu, 0 io, {vm} vm, 0 hdd"));
    // A worker that does not pause writes to its memory as fast as it can.
    let busy = cpu + if options.has("vm-hang") { 0 } else { vm };
    cx.set_usage(Usage { millicores: 1000 * busy, bytes: size.saturating_mul(vm) });
    let end = cx.now() + span;
    then(move |cx| {
        if cx.now() < end {
            return Ok(Next::Sleep(end));
        }
        tell(cx, format!("successful run completed in {}s", span.as_secs()));
        Ok(Next::Exit(0))
    })
}

fn parse_size(text: &str, units: &[(&str, i64)]) -> Option<i64> {
    let with_unit = units.iter().find_map(|(unit, size)| Some((text.strip_suffix(unit)?, *size)));
    let (count, size) = with_unit.unwrap_or((text, 1));
    count.parse::<i64>().ok().filter(|count| *count >= 0)?.checked_mul(size)
}

/// It takes its memory a chunk at a time.
fn vish(cx: &mut Context, words: &[String]) -> Outcome {
    // In Go, a long option may have a single dash.
    let long = |word: &String| {
        word.strip_prefix('-')
            .map_or(word.clone(), |it| format!("--{}", it.trim_start_matches('-')))
    };
    let words = Vec::from_iter(words.iter().map(long));
    let options = Options::parse(
        cx,
        &words,
        "cpus= mem-total= mem-alloc-size= mem-alloc-sleep= logtostderr",
    )?;
    let given = |name, otherwise| options.get(name).unwrap_or(otherwise).to_owned();
    let [cpus, total, chunk, pause] = [
        given("cpus", "0"),
        given("mem-total", "0"),
        given("mem-alloc-size", "4Ki"),
        given("mem-alloc-sleep", "1ms"),
    ];
    let invalid = |text: &str| Failure::Error(format!("invalid value \"{text}\""), 2);
    let units = [
        ("Ki", 1 << 10),
        ("Mi", 1 << 20),
        ("Gi", 1 << 30),
        ("k", 1000),
        ("M", 1_000_000),
        ("G", 1_000_000_000),
    ];
    let size = |text| parse_size(text, &units).ok_or_else(|| invalid(text));
    let (most, step) = (size(&total)?, size(&chunk)?.max(1));
    let every = parse_size(&pause, &[("ms", 1), ("s", 1000), ("m", 60_000)])
        .ok_or_else(|| invalid(&pause))?;
    let cpus = cpus.parse::<u8>().map_err(|_| invalid(&cpus))?;
    let log = |cx: &mut Context, line: u32, words: &str| {
        cx.warn(format_args!(
            "I{} {:7} main.go:{line}] {words}",
            format_time(cx.now(), "%m%d %T.000000"),
            cx.pid()
        ))
    };
    log(
        cx,
        26,
        &format!(
            "Allocating \"{total}\" memory, in \"{chunk}\" chunks, with a {pause} sleep between allocations"
        ),
    );
    (0..cpus).for_each(|_| log(cx, 39, "Spawning a thread to consume CPU"));
    let (started, mut is_full) = (cx.now(), false);
    then(move |cx| {
        let chunks =
            ((cx.now() - started).as_millis() as i64).checked_div(every).unwrap_or(i64::MAX);
        let bytes = most.min(chunks.saturating_add(1).saturating_mul(step));
        cx.set_usage(Usage { millicores: 1000 * i64::from(cpus), bytes });
        if bytes == most && !std::mem::replace(&mut is_full, true) {
            log(cx, 29, &format!("Allocated \"{total}\" memory"));
        }
        Ok(Next::Sleep(cx.now() + if is_full { FOR_EVER } else { Duration::from_secs(1) }))
    })
}
