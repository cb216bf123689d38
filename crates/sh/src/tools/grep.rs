//! `grep`, `egrep` and `fgrep`.

use std::collections::VecDeque;

use super::inputs::{Event, Flow, Handled, Inputs, check_length, error, without_newline};
use super::options::Options;
use super::regex::{Regex, Syntax};
use super::steps::{Steps, too_large};
use crate::{Context, Failure, Kind, Next, Outcome};

// Lines always come one by one here, and never in colour.
const OPTIONS: &str = "e/regexp= E/extended-regexp F/fixed-strings G/basic-regexp i/ignore-case \
    v/invert-match w/word-regexp x/line-regexp c/count l/files-with-matches q/quiet/silent \
    o/only-matching n/line-number h/no-filename H/with-filename s/no-messages r/recursive R \
    m/max-count= A/after-context= B/before-context= C/context= a/text color/colour line-buffered";
const MOST_FILES: usize = 10_000;

#[derive(Clone)]
struct Grep {
    options: Options,
    regex: Regex,
    names_files: bool,
    most: usize,
    before: usize,
    after: usize,
    has_matched: bool,
    has_failed: bool,
    file: File,
}

#[derive(Clone, Default)]
struct File {
    name: String,
    lines: usize,
    matches: usize,
    /// The latest lines that were not printed, and their length.
    held: VecDeque<Vec<u8>>,
    held_bytes: usize,
    /// How many more lines belong to the last match.
    still_after: usize,
    last_printed: Option<usize>,
}

pub fn grep(cx: &mut Context, words: &[String]) -> Outcome {
    let mut options = Options::parse(cx, words, OPTIONS)?;
    if !options.has("e") {
        if options.operands.is_empty() {
            return Err(Failure::Error("Usage: grep [OPTION]... PATTERNS [FILE]...".into(), 2));
        }
        options.given.push(("e", options.operands.remove(0)));
    }
    let count = |name: &str, default: usize| {
        let Some(text) = options.get(name) else { return Ok(default) };
        let gnu = match name {
            "m" => "invalid max count".into(),
            _ => format!("{text}: invalid context length argument"),
        };
        text.parse().map_err(|_| error(cx, format!("invalid number '{text}'"), gnu, 2))
    };
    let around = count("C", 0)?;
    let (most, before, after) = (count("m", usize::MAX)?, count("B", around)?, count("A", around)?);
    let regex = regex(cx, &options)?;
    let mut paths = std::mem::take(&mut options.operands);
    let mut names_files = paths.len() > 1;
    let reads_input = paths.is_empty() && !options.has("r") && !options.has("R");
    if options.has("r") || options.has("R") {
        let files = files_under(cx, &paths, options.has("R"))?;
        names_files |= files != paths;
        paths = files;
    }
    let given = paths.len();
    if options.has("s") {
        paths.retain(|path| path == "-" || cx.read_file(path).is_ok());
    }
    let has_failed = paths.len() < given;
    if paths.is_empty() && !reads_input {
        return Ok(Next::Exit(1 + i32::from(has_failed)));
    }
    let names_files = (names_files || options.has("H")) && !options.has("h");
    let (has_matched, file) = Default::default();
    let mut grep =
        Grep { options, regex, names_files, most, before, after, has_matched, has_failed, file };
    Inputs::new(&paths).lines(move |cx, event| grep.handle(cx, event))
}

fn regex(cx: &mut Context, options: &Options) -> Result<Regex, Failure> {
    let is_extended = options.has("E") || cx.name() == "egrep";
    let is_fixed = options.has("F") || cx.name() == "fgrep";
    let translate = |pattern| match is_fixed {
        true => Ok(regex_lite::escape(pattern)),
        false => Syntax { is_extended, escapes: "" }.translate(pattern),
    };
    let patterns = options.all("e").flat_map(|patterns| patterns.split('\n'));
    let any = patterns.map(translate).collect::<Result<Vec<_>, _>>()?.join("|");
    let whole = match (options.has("x"), options.has("w")) {
        (true, _) => format!("^(?:{any})$"),
        (_, true) => format!(r"\b{{start-half}}(?:{any})\b{{end-half}}"),
        _ => any,
    };
    Regex::new(cx, &mut Steps::default(), &whole, options.has("i"))?.ok_or_else(|| {
        let busybox = format!("bad regex '{}'", options.get("e").unwrap_or_default());
        error(cx, busybox, "Invalid regular expression", 2)
    })
}

/// With no `roots`, those under the working directory. Links among the `roots` are always followed.
fn files_under(cx: &mut Context, roots: &[String], follows: bool) -> Result<Vec<String>, Failure> {
    let mut left = Vec::from_iter(roots.iter().rev().map(|root| (root.clone(), true)));
    left.extend(roots.is_empty().then(|| (".".into(), true)));
    let mut files = Vec::new();
    for _ in 0..MOST_FILES {
        let Some((path, is_root)) = left.pop() else { return Ok(files) };
        cx.spend(1);
        let whole = cx.path(&path);
        match cx.entry(&path, is_root || follows).map(|entry| entry.kind) {
            Ok(Kind::Link(_)) => {}
            Ok(Kind::Directory) if let Ok(names) = cx.files().list(&whole) => {
                let directory = match is_root && roots.is_empty() {
                    true => String::new(),
                    false => format!("{}/", path.trim_end_matches('/')),
                };
                left.extend(names.iter().rev().map(|name| (format!("{directory}{name}"), false)));
            }
            _ => files.push(path),
        }
    }
    Err(too_large(cx, MOST_FILES))
}

impl Grep {
    fn handle(&mut self, cx: &mut Context, event: Event) -> Handled {
        match event {
            Event::Open(path) => {
                let name = if path == "-" { "(standard input)" } else { path };
                self.file = File { name: name.into(), ..File::default() };
            }
            Event::Data(line) => return self.line(cx, without_newline(line)),
            Event::Close(_) if self.options.has("l") || self.options.has("q") => {}
            Event::Close(_) if self.options.has("c") => {
                let name = self.names_files.then(|| format!("{}:", self.file.name));
                cx.say(format_args!("{}{}", name.unwrap_or_default(), self.file.matches));
            }
            Event::Close(_) => {}
            Event::End(has_failed) => {
                let status =
                    if has_failed || self.has_failed { 2 } else { (!self.has_matched).into() };
                return Ok(Flow::Return(Next::Exit(status)));
            }
        }
        Ok(Flow::Continue)
    }

    fn line(&mut self, cx: &mut Context, line: &[u8]) -> Handled {
        let (text, mut steps) = (String::from_utf8_lossy(line), Steps::default());
        self.file.lines += 1;
        let number = self.file.lines;
        let is_selected = self.file.matches < self.most
            && self.regex.is_match(cx, &mut steps, &text)? != self.options.has("v");
        self.file.matches += usize::from(is_selected);
        if is_selected && self.options.has("q") {
            return Ok(Flow::Return(Next::Exit(0)));
        } else if is_selected && self.options.has("l") {
            cx.say(&self.file.name);
            self.has_matched = true;
            return Ok(Flow::SkipRestOfFile);
        } else if self.options.has("c") {
            // Only the count is printed, at the end.
        } else if is_selected && self.options.has("o") {
            self.regex.each_match(cx, &mut steps, &text, |cx, range, _| {
                if !range.is_empty() {
                    self.print(cx, number, ':', text[range].as_bytes());
                }
                Ok(true)
            })?;
        } else if is_selected {
            let first = number - self.file.held.len();
            let follows_on = self.file.last_printed == Some(first - 1);
            if self.has_matched && !follows_on && self.before.max(self.after) > 0 {
                cx.say("--");
            }
            for (number, line) in (first..).zip(std::mem::take(&mut self.file.held)) {
                self.print(cx, number, '-', &line);
            }
            self.print(cx, number, ':', line);
            (self.file.still_after, self.file.held_bytes) = (self.after, 0);
            self.file.last_printed = Some(number);
        } else if self.file.still_after > 0 {
            self.print(cx, number, '-', line);
            self.file.still_after -= 1;
            self.file.last_printed = Some(number);
        } else {
            self.file.held.push_back(line.into());
            self.file.held_bytes += line.len() + 1;
            if self.file.held.len() > self.before {
                self.file.held_bytes -= self.file.held.pop_front().map_or(0, |old| old.len() + 1);
            }
            check_length(cx, self.file.held_bytes)?;
        }
        self.has_matched |= is_selected;
        let has_enough = self.file.matches >= self.most && self.file.still_after == 0;
        Ok(if has_enough { Flow::SkipRestOfFile } else { steps.end_line() })
    }

    fn print(&self, cx: &mut Context, number: usize, separator: char, line: &[u8]) {
        let mut prefix = String::new();
        prefix.extend(self.names_files.then(|| format!("{}{separator}", self.file.name)));
        prefix.extend(self.options.has("n").then(|| format!("{number}{separator}")));
        cx.print([prefix.as_bytes(), line, b"\n"].concat());
    }
}
