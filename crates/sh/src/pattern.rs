//! The shell's patterns: `*`, `?` and `[...]`. A backslash makes the next character plain.

use regex_lite::Regex;

use crate::{Context, Failure};

/// The most files that one pattern is matched against.
const MOST_FILES: usize = 10_000;

/// Matching takes time in proportion to the length of the pattern times that of the text.
const LONGEST: usize = 4096;
const MOST_STEPS: usize = 1 << 26;

/// Pays for matching a pattern that is not plain.
pub fn spend(cx: &mut Context, pattern: &str, text: &str) -> Result<(), Failure> {
    let steps = pattern.len().saturating_mul(text.len());
    cx.spend(1 + (steps >> 6));
    let is_too_much = pattern.len() > LONGEST || steps > MOST_STEPS;
    if is_too_much { Err(Failure::too_long(cx.system.longest_text())) } else { Ok(()) }
}

pub fn escape(text: &str) -> String {
    let escaped = |letter| "*?[]\\".contains(letter).then_some('\\').into_iter().chain([letter]);
    text.chars().flat_map(escaped).collect()
}

fn is_plain(pattern: &str) -> bool {
    !pattern.contains(['*', '?', '[', '\\'])
}

/// As a regular expression, whose stars take as much as they can, or as little.
pub fn expression(pattern: &str, is_greedy: bool) -> String {
    let (mut expression, mut rest) = (String::new(), pattern.chars());
    while let Some(letter) = rest.next() {
        match letter {
            '*' => expression += if is_greedy { ".*" } else { ".*?" },
            '?' => expression.push('.'),
            '[' if let Some(set) = set_at_start_of(rest.as_str()) => {
                let (negation, members) =
                    set.strip_prefix('!').map_or(("", set), |members| ("^", members));
                expression += &format!("[{negation}{members}]");
                rest = rest.as_str()[set.len() + 1..].chars();
            }
            '\\' => expression += &regex_lite::escape(&rest.next().unwrap_or('\\').to_string()),
            _ => expression += &regex_lite::escape(&letter.to_string()),
        }
    }
    expression
}

fn set_at_start_of(text: &str) -> Option<&str> {
    let mut ends = text.match_indices(']').map(|(end, _)| &text[..end]);
    ends.find(|set| !set.is_empty() && !set.ends_with([':', '\\']))
}

/// One that cannot be read matches nothing, as in a shell.
pub fn compile(expression: &str) -> Option<Regex> {
    Regex::new(&format!("(?s){expression}")).ok()
}

pub fn matches(cx: &mut Context, pattern: &str, text: &str) -> Result<bool, Failure> {
    if is_plain(pattern) {
        return Ok(pattern == text);
    }
    spend(cx, pattern, text)?;
    Ok(whole(pattern).is_some_and(|pattern| pattern.is_match(text)))
}

fn whole(pattern: &str) -> Option<Regex> {
    compile(&format!("^{}$", expression(pattern, true)))
}

/// The paths that match, in order. `seen` counts the names that it has looked at.
pub fn paths(pattern: &str, cx: &mut Context, seen: &mut usize) -> Vec<String> {
    let mut paths = Vec::from_iter((pattern.len() <= LONGEST).then(String::new));
    for (index, part) in pattern.split('/').enumerate() {
        if paths.is_empty() {
            break;
        }
        let slash = if index == 0 { "" } else { "/" };
        if is_plain(part) {
            paths.iter_mut().for_each(|path| *path += &format!("{slash}{part}"));
            continue;
        }
        let Some(wanted) = whole(part) else { return Vec::new() };
        for directory in std::mem::take(&mut paths) {
            let listed = cx.path(&format!("{directory}{slash}."));
            let names = cx.files().list(&listed).unwrap_or_default();
            *seen += 1 + names.len();
            if *seen > MOST_FILES {
                return Vec::new();
            }
            let shown = names.iter().filter(|name| part.starts_with('.') || !name.starts_with('.'));
            let matching = shown.filter(|name| wanted.is_match(name));
            paths.extend(matching.map(|name| format!("{directory}{slash}{name}")));
        }
    }

    if pattern.rsplit('/').next().is_some_and(is_plain) {
        paths.retain(|path| cx.entry(path, false).is_ok());
    }
    paths
}
