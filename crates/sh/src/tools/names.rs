//! `basename` and `dirname`.

use super::inputs::error;
use super::options::Options;
use crate::{Context, Next, Outcome};

pub fn basename(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "a/multiple s/suffix=")?;
    let (paths, suffix) = match &options.operands[..] {
        [] => return Err(error(cx, "missing operand", "missing operand", 1)),
        paths if !options.given.is_empty() => (paths, options.get("s")),
        [_, _, extra, ..] => {
            return Err(error(cx, "extra operand", format!("extra operand '{extra}'"), 1));
        }
        paths => (&paths[..1], paths.get(1).map(String::as_str)),
    };
    for path in paths {
        let name = split(path).1;
        let stem = suffix.and_then(|suffix| name.strip_suffix(suffix));
        cx.say(stem.filter(|stem| !stem.is_empty()).unwrap_or(name));
    }
    Ok(Next::Exit(0))
}

pub fn dirname(cx: &mut Context, words: &[String]) -> Outcome {
    let paths = Options::parse(cx, words, "")?.operands;
    if paths.is_empty() {
        return Err(error(cx, "missing operand", "missing operand", 1));
    }
    paths.iter().for_each(|path| cx.say(split(path).0));
    Ok(Next::Exit(0))
}

/// Into its directory and its last name.
fn split(path: &str) -> (&str, &str) {
    match path.trim_end_matches('/') {
        "" if !path.is_empty() => ("/", "/"),
        path => match path.rsplit_once('/') {
            Some((directory, name)) => match directory.trim_end_matches('/') {
                "" => ("/", name),
                directory => (directory, name),
            },
            None => (".", path),
        },
    }
}
