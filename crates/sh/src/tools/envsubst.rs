//! `envsubst`

use std::collections::BTreeSet;

use super::format::{eat, take};
use super::inputs::{Event, Flow, Inputs, check_length, error};
use super::options::Options;
use crate::{Context, Outcome};

pub fn envsubst(cx: &mut Context, words: &[String]) -> Outcome {
    // An operand names the only variables to replace.
    let only = match &Options::parse(cx, words, "")?.operands[..] {
        [] => None,
        [names] => Some(BTreeSet::from_iter(
            names.split('$').skip(1).filter_map(|mut rest| name(&mut rest)).map(String::from),
        )),
        _ => return Err(error(cx, "too many arguments", "too many arguments", 1)),
    };
    Inputs::new(&[]).lines(move |cx, event| {
        let Event::Data(line) = event else { return Ok(Flow::Continue) };
        let line = String::from_utf8_lossy(line);
        let mut parts = line.split('$');
        let mut result = String::from_iter(parts.next());
        for part in parts {
            let mut rest = part;
            match name(&mut rest)
                .filter(|name| only.as_ref().is_none_or(|only| only.contains(*name)))
            {
                Some(name) => result.extend([cx.variable(name).unwrap_or_default(), rest]),
                None => result.extend(["$", part]),
            }
            check_length(cx, result.len())?;
        }
        cx.print(result);
        Ok(Flow::Continue)
    })
}

/// Takes `NAME` or `{NAME}` from the start of `text`.
fn name<'a>(text: &mut &'a str) -> Option<&'a str> {
    let has_braces = eat(text, "{");
    let name = take(text, |letter| letter.is_ascii_alphanumeric() || letter == '_');
    let is_name = name.starts_with(|first: char| !first.is_ascii_digit());
    (is_name && (!has_braces || eat(text, "}"))).then_some(name)
}
