//! `cut` and `rev`, which change each line by itself.

use std::ops::RangeInclusive;

use super::inputs::{Event, Flow, Inputs, error, without_newline};
use super::options::Options;
use crate::{Context, Outcome};

pub fn cut(cx: &mut Context, words: &[String]) -> Outcome {
    let known = "b/bytes= c/characters= f/fields= d/delimiter= s/only-delimited complement";
    let options = Options::parse(cx, words, known)?;
    let list = ["f", "c", "b"].iter().find_map(|name| options.get(name)).ok_or_else(|| {
        let what = "a list of bytes, characters, or fields";
        error(cx, format!("expected {what}"), format!("you must specify {what}"), 1)
    })?;
    let ranges = list.split(',').map(range).collect::<Option<Vec<_>>>();
    let mut ranges = ranges.ok_or_else(|| {
        error(cx, format!("invalid number '{list}'"), format!("invalid field value '{list}'"), 1)
    })?;
    ranges.sort_by_key(|range| *range.start());
    let delimiter = match options.get("d").unwrap_or("\t").as_bytes() {
        [_, _, ..] if cx.either(false, true) => {
            return Err(error(cx, "", "the delimiter must be a single character", 1));
        }
        bytes => bytes.first().copied().unwrap_or(0),
    };
    Inputs::new(&options.operands).lines(move |cx, event| {
        let Event::Data(line) = event else { return Ok(Flow::Continue) };
        let line = without_newline(line);
        let (mut ranges, is_complement) = (ranges.iter().peekable(), options.has("complement"));
        let mut number = 0;
        let mut is_next_wanted = || {
            number += 1;
            while ranges.next_if(|range| *range.end() < number).is_some() {}
            ranges.peek().is_some_and(|range| range.contains(&number)) != is_complement
        };
        let mut printed = if !options.has("f") {
            line.iter().copied().filter(|_| is_next_wanted()).collect()
        } else if line.contains(&delimiter) {
            let fields = line.split(|&byte| byte == delimiter).filter(|_| is_next_wanted());
            Vec::from_iter(fields).join(&delimiter)
        } else if options.has("s") {
            return Ok(Flow::Continue);
        } else {
            line.to_vec()
        };
        printed.push(b'\n');
        cx.print(printed);
        Ok(Flow::Continue)
    })
}

/// `2`, `2-4`, `2-` or `-4`.
fn range(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let number =
        |text: &str, default| if text.is_empty() { Some(default) } else { text.parse().ok() };
    let range = number(first, 1)?..=number(last, usize::MAX)?;
    (*range.start() > 0 && !range.is_empty() && !matches!(text, "" | "-")).then_some(range)
}

pub fn rev(cx: &mut Context, words: &[String]) -> Outcome {
    Inputs::new(&Options::parse(cx, words, "")?.operands).lines(|cx, event| {
        if let Event::Data(line) = event {
            let text = String::from_utf8_lossy(without_newline(line));
            let newline = line.ends_with(b"\n").then_some('\n');
            cx.print(String::from_iter(text.chars().rev().chain(newline)));
        }
        Ok(Flow::Continue)
    })
}
