//! `find`, with tests that must all hold.

use super::each::{each, failure, last_name, paths_in};
use crate::{Context, Failure, Kind, Outcome, pattern};

pub fn find(cx: &mut Context, words: &[String]) -> Outcome {
    let (starts, mut rest) =
        words.split_at(words.iter().take_while(|it| !it.starts_with(['-', '!', '('])).count());
    let (mut names, mut kinds, mut least, mut most) = (Vec::new(), Vec::new(), 0, usize::MAX);
    while let Some(test) = rest.split_off_first() {
        let mut value = || {
            let missing = || Failure::Error(format!("find: {test} requires an argument"), 1);
            rest.split_off_first().ok_or_else(missing)
        };
        let depth = |text: &String| {
            text.parse().map_err(|_| Failure::Error(format!("find: invalid number '{text}'"), 1))
        };
        match &**test {
            "-name" => names.push(value()?.clone()),
            "-type" => kinds.push(value()?.clone()),
            "-mindepth" => least = depth(value()?)?,
            "-maxdepth" => most = depth(value()?)?,
            "-print" => {}
            _ => return Err(Failure::not_simulated(format!("find {test}"))),
        }
    }
    let starts = if starts.is_empty() { &[".".into()] } else { starts };
    each(cx, starts.iter().map(|path| (path.clone(), 0)).collect(), move |cx, (path, depth)| {
        let entry =
            cx.entry(path, false).map_err(|error| failure(cx, ["{}", "'{}'"], path, error))?;
        let kind = match entry.kind {
            Kind::Directory => "d",
            Kind::File(_) => "f",
            Kind::Link(_) => "l",
        };
        let mut is_named = true;
        for name in &names {
            is_named &= pattern::matches(cx, name, last_name(path))?;
        }
        if *depth >= least && is_named && kinds.iter().all(|wanted| wanted == kind) {
            cx.say(path);
        }
        let below = if kind == "d" && *depth < most { paths_in(cx, path)? } else { Vec::new() };
        Ok(below.into_iter().map(|path| (path, depth + 1)).collect())
    })
}
