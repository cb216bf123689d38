//! `sed`, without its hold space, its branches and the commands that join lines.

mod script;

use std::collections::VecDeque;
use std::sync::Arc;
use std::task::Poll;

use super::inputs::{Event, Flow, Handled, Inputs, check_length, error, without_newline};
use super::options::Options;
use super::steps::Steps;
use crate::{Context, Failure, Next, Outcome, then};
use script::{Action, Address, Command};

#[derive(Clone, Default)]
struct Sed {
    commands: Arc<[Command]>,
    is_quiet: bool,
    /// What the copy of a file is named with, if files are changed in place.
    in_place: Option<String>,
    /// Whether a line must wait for the next, to know that it is not the last.
    looks_ahead: bool,
    waiting: Option<Vec<u8>>,
    number: u64,
    /// For each command, the line at which its range began, while that lasts.
    ranges: Vec<Option<u64>>,
    /// The exit status, once `q` has asked for it.
    quit: Option<i32>,
    steps: Steps,
    output: Vec<u8>,
    /// The last line that was printed lacked a newline, so it gets one if more follows.
    owes_newline: bool,
    /// Each path with its new content.
    unwritten: VecDeque<(String, Arc<Vec<u8>>)>,
}

pub fn sed(cx: &mut Context, words: &[String]) -> Outcome {
    // The value of `-i` is optional, so it is always attached.
    let is_suffix = |word: &&String| word.len() > 2 && word.starts_with("-i");
    let suffix = words.iter().find(is_suffix).map(|word| word[2..].to_owned());
    let words = Vec::from_iter(words.iter().filter(|word| !is_suffix(word)).cloned());
    let known = "n/quiet/silent e/expression= E/r/regexp-extended i/in-place u/unbuffered";
    let mut options = Options::parse(cx, &words, known)?;
    let script = match Vec::from_iter(options.all("e")) {
        parts if !parts.is_empty() => parts.join("\n"),
        _ if !options.operands.is_empty() => options.operands.remove(0),
        _ => return Err(Failure::Error("Usage: sed [OPTION]... SCRIPT [FILE]...".into(), 1)),
    };
    let commands = script::parse(cx, &script, options.has("E"))?;
    let in_place = suffix.or(options.get("i").map(String::from));
    if in_place.is_some() && options.operands.is_empty() {
        return Err(error(cx, "-i requires an argument", "no input files", cx.either(1, 4)));
    }
    let looks_ahead = commands.iter().any(|command| {
        matches!(command.from, Some(Address::Last))
            || matches!((&command.to, &command.action), (Some(Address::Last), Action::Change(_)))
    });
    let mut sed = Sed {
        is_quiet: options.has("n"),
        in_place,
        looks_ahead,
        commands: commands.into(),
        ..Sed::default()
    };
    sed.start_counting();
    Inputs::new(&options.operands).lines(move |cx, event| sed.handle(cx, event))
}

impl Sed {
    fn start_counting(&mut self) {
        // A range from line 0 has begun before the first line, so that it can end there.
        let has_begun = |command: &Command| matches!(command.from, Some(Address::Line(0)));
        self.ranges = self.commands.iter().map(|it| has_begun(it).then_some(0)).collect();
        (self.number, self.owes_newline) = (0, false);
    }

    fn handle(&mut self, cx: &mut Context, event: Event) -> Handled {
        let line = match event {
            Event::Data(line) if self.looks_ahead => self.waiting.replace(line.into()),
            Event::Data(line) => Some(line.into()),
            Event::Close(_) if self.in_place.is_some() => self.waiting.take(),
            Event::End(_) => self.waiting.take(),
            _ => None,
        };
        if let Some(line) = line.filter(|_| self.quit.is_none()) {
            self.edit(cx, &line, !matches!(event, Event::Data(_)))?;
        }
        if self.in_place.is_none() {
            cx.print(std::mem::take(&mut self.output));
        }
        match (event, self.quit) {
            (Event::Close(path), _) if let Some(suffix) = &self.in_place => {
                if let Some(old) = cx.read_file(path).ok().filter(|_| !suffix.is_empty()) {
                    self.unwritten.push_back((format!("{path}{suffix}"), old));
                }
                self.unwritten.push_back((path.into(), std::mem::take(&mut self.output).into()));
                check_length(cx, self.unwritten.iter().map(|(_, content)| content.len()).sum())?;
                self.start_counting();
            }
            (Event::Data(_), Some(_)) if self.in_place.is_some() => {
                return Ok(Flow::SkipRestOfFile);
            }
            // The files after the one in which it quit stay as they are.
            (_, Some(status)) => return self.write_files(status).map(Flow::Return),
            (Event::End(has_failed), _) => {
                let status = if has_failed { cx.either(1, 2) } else { 0 };
                return self.write_files(status).map(Flow::Return);
            }
            _ => {}
        }
        Ok(self.steps.end_line())
    }

    fn write_files(&mut self, status: i32) -> Outcome {
        let mut files = std::mem::take(&mut self.unwritten);
        then(move |cx| {
            let Some((path, content)) = files.front() else { return Ok(Next::Exit(status)) };
            let Poll::Ready(result) = cx.write_file(path, content, false) else {
                return Ok(Next::Wait(None));
            };
            let words = cx.either(
                format!("sed: can't create temp file '{path}XXXXXX'"),
                format!("sed: couldn't open temporary file {path}"),
            );
            result.map_err(|error| cx.file_failure(error, words, cx.either(1, 4)))?;
            files.pop_front();
            Ok(Next::Again)
        })
    }

    fn edit(&mut self, cx: &mut Context, line: &[u8], is_last: bool) -> Result<(), Failure> {
        let has_newline = line.ends_with(b"\n");
        let mut text = String::from_utf8_lossy(without_newline(line)).into_owned();
        let (commands, mut next) = (self.commands.clone(), 0);
        let (mut is_deleted, mut appended) = (false, Vec::new());
        self.number += 1;
        while let Some(command) = commands.get(next).filter(|_| !is_deleted && self.quit.is_none())
        {
            let index = next;
            next += 1;
            self.steps.take(cx, 4)?;
            let is_selected =
                self.selects(cx, index, command, &text, is_last)? != command.is_negated;
            match &command.action {
                Action::Block(end) if !is_selected => next = *end,
                _ if !is_selected => {}
                Action::Block(_) => {}
                Action::Substitute { regex, replacement, numbers, prints } => {
                    let count;
                    (text, count) =
                        regex.replace(cx, &mut self.steps, &text, numbers.clone(), replacement)?;
                    if *prints && count > 0 {
                        self.print(cx, &text, has_newline)?;
                    }
                }
                Action::Translate(letters) => {
                    self.steps.take(cx, text.len())?;
                    text = text.chars().map(|it| *letters.get(&it).unwrap_or(&it)).collect();
                }
                Action::Append(more) => appended.push(more),
                Action::Insert(more) => self.print(cx, more, true)?,
                Action::Change(other) => {
                    is_deleted = true;
                    // A range is changed as a whole.
                    if self.ranges[index].is_none() {
                        self.print(cx, other, true)?;
                    }
                }
                Action::Delete => is_deleted = true,
                Action::Print => self.print(cx, &text, has_newline)?,
                Action::PrintNumber => self.print(cx, &self.number.to_string(), true)?,
                Action::Quit(status) => self.quit = Some(*status),
            }
        }
        if !is_deleted && !self.is_quiet {
            self.print(cx, &text, has_newline)?;
        }
        appended.into_iter().try_for_each(|more| self.print(cx, more, true))
    }

    fn selects(
        &mut self,
        cx: &mut Context,
        index: usize,
        command: &Command,
        text: &str,
        is_last: bool,
    ) -> Result<bool, Failure> {
        let mut matches = |address: &Address| match address {
            Address::Line(number) => Ok(self.number == *number),
            Address::Last => Ok(is_last),
            Address::Matching(regex) => regex.is_match(cx, &mut self.steps, text),
            Address::After(_) => Ok(false),
        };
        let Some(from) = &command.from else { return Ok(true) };
        let Some(to) = &command.to else { return matches(from) };
        let start = match self.ranges[index] {
            Some(start) => start,
            None if matches(from)? => self.number,
            None => return Ok(false),
        };
        let is_over = match to {
            Address::Line(last) => self.number >= *last,
            Address::After(count) => self.number - start >= *count,
            Address::Matching(_) if start == self.number => false,
            _ => matches(to)?,
        };
        self.ranges[index] = (!is_over).then_some(start);
        // An earlier command may have deleted the line at which the range should have ended.
        Ok(!matches!(to, Address::Line(last) if self.number > start.max(*last)))
    }

    fn print(&mut self, cx: &Context, text: &str, has_newline: bool) -> Result<(), Failure> {
        self.output
            .extend(std::mem::replace(&mut self.owes_newline, !has_newline).then_some(b'\n'));
        self.output.extend(text.bytes().chain(has_newline.then_some(b'\n')));
        check_length(cx, self.output.len())
    }
}
