//! `seq` and `yes`, which print lines out of nothing.

use super::inputs::error;
use super::options::Options;
use crate::{Context, Next, Outcome, then};

/// What one run prints, in bytes.
const AT_ONCE: usize = 512;
const MOST_DECIMALS: usize = 17;

pub fn seq(cx: &mut Context, words: &[String]) -> Outcome {
    // A negative number is not an option.
    let is_number = |word: &&String| word.parse::<f64>().is_ok();
    let mut start = words.len() - words.iter().rev().take_while(is_number).count();
    start += usize::from(start > 0 && start < words.len() && words[start - 1] == "-s");
    let mut options = Options::parse(cx, &words[..start], "w/equal-width s/separator=")?;
    options.operands.extend_from_slice(&words[start..]);
    let texts = match &options.operands[..] {
        [last] => ["1", "1", last],
        [first, last] => [first, "1", last],
        [first, step, last] => [&**first, step, last],
        [] => return Err(error(cx, "missing operand", "missing operand", 1)),
        _ => return Err(error(cx, "extra operand", "extra operand", 1)),
    };
    let [first, step, last] = texts.map(|text| {
        text.parse::<f64>().ok().filter(|number| !number.is_nan()).ok_or_else(|| {
            let gnu = format!("invalid floating point argument: '{text}'");
            error(cx, format!("invalid number '{text}'"), gnu, 1)
        })
    });
    let (first, step, last) = (first?, step?, last?);
    if step == 0.0 && cx.either(false, true) {
        return Err(error(cx, "", format!("invalid Zero increment value: '{}'", texts[1]), 1));
    }
    let decimals = |text: &str| text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let decimals = decimals(texts[0]).max(decimals(texts[1])).min(MOST_DECIMALS);
    let length = |number: f64| format!("{number:.decimals$}").len();
    let width = if options.has("w") { length(first).max(length(last)) } else { 0 };
    let (separator, mut count) = (options.get("s").unwrap_or("\n").to_owned(), 0.0);
    then(move |cx| {
        let mut printed = String::new();
        while printed.len() < AT_ONCE {
            let number = first + count * step;
            // Tenths do not add up exactly.
            if (number - last) * step.signum() > step.abs() * 1e-9 {
                cx.print(printed + if count > 0.0 { "\n" } else { "" });
                return Ok(Next::Exit(0));
            }
            printed += if count > 0.0 { &separator } else { "" };
            printed += &format!("{number:0width$.decimals$}");
            count += 1.0;
        }
        cx.spend(AT_ONCE >> 6);
        cx.print(printed);
        Ok(Next::Again)
    })
}

pub fn yes(_: &mut Context, words: &[String]) -> Outcome {
    let line = if words.is_empty() { "y\n".into() } else { words.join(" ") + "\n" };
    let lines = line.repeat(AT_ONCE.div_ceil(line.len()));
    then(move |cx| {
        // So many short lines are much work for whoever reads them.
        cx.spend(AT_ONCE >> 4);
        cx.print(&lines);
        Ok(Next::Again)
    })
}
