//! `read`

use super::expand::BLANKS;
use super::{Shell, Step, Stop, Task};
use crate::tools::{Options, parse_seconds};
use crate::{Context, Failure, Next, Read, Time};

/// A `read` that waits for the end of its line.
#[derive(Clone, Debug)]
pub struct Reading {
    names: Vec<String>,
    is_raw: bool,
    until: Option<Time>,
    /// Each letter so far, and whether a backslash has made it plain.
    letters: Vec<(char, bool)>,
}

impl Shell {
    pub(super) fn read(&mut self, words: &[String], cx: &mut Context) -> Step {
        let unknown = |_| Stop::Failed(Failure::not_simulated(format!("read {}", words.join(" "))));
        let options = Options::parse(cx, words, "r p= t=").map_err(unknown)?;
        let invalid = || Stop::Failed(self.error_in("read", "invalid timeout", 2));
        let span =
            options.get("t").map(|span| parse_seconds(span).ok_or_else(invalid)).transpose()?;
        if cx.reads_a_terminal() {
            cx.print_error(options.get("p").unwrap_or_default());
        }
        let (is_raw, until) = (options.has("r"), span.map(|span| cx.now() + span));
        self.read_on(
            Reading { names: options.operands, is_raw, until, letters: Vec::new() }.into(),
            cx,
        )
    }

    pub(super) fn read_on(&mut self, mut reading: Box<Reading>, cx: &mut Context) -> Step {
        let line = match cx.read_line() {
            Read::Data(line) => String::from_utf8_lossy(&line).into_owned(),
            Read::Pending if reading.until.is_none_or(|until| cx.now() < until) => {
                let until = reading.until;
                self.tasks.push(Task::Read(reading));
                return Err(Stop::Next(Next::Wait(until)));
            }
            Read::Pending | Read::End => String::new(),
        };
        let mut letters = line.chars();
        while let Some(letter) = letters.next() {
            match (letter == '\\' && !reading.is_raw).then(|| letters.next()).flatten() {
                Some('\n') if reading.letters.len() < cx.system.longest_text() => {
                    self.tasks.push(Task::Read(reading));
                    return Ok(());
                }
                Some(escaped) => reading.letters.push((escaped, true)),
                None => reading.letters.extend((letter != '\n').then_some((letter, false))),
            }
        }
        self.scope.status = (!line.ends_with('\n')).into();
        cx.spend(reading.letters.len() >> 8);
        let Reading { mut names, letters, .. } = *reading;
        let values = split(
            &letters,
            if names.is_empty() { "" } else { self.separators() },
            names.len().max(1),
        );
        names.extend(names.is_empty().then(|| "REPLY".into()));
        names.into_iter().zip(values).try_for_each(|(name, value)| self.assign(name, value, cx))
    }
}

/// Into `count` values, of which the last takes all that is left.
fn split(mut rest: &[(char, bool)], separators: &str, count: usize) -> Vec<String> {
    let separates = |&(letter, is_plain): &(char, bool)| !is_plain && separators.contains(letter);
    let is_blank = |letter: &(char, bool)| separates(letter) && BLANKS.contains(letter.0);
    let blanks = |letters: &[(char, bool)]| letters.iter().take_while(|it| is_blank(it)).count();
    rest = &rest[..rest.iter().rposition(|it| !is_blank(it)).map_or(0, |last| last + 1)];
    let value = |number: usize| {
        let whole = &rest[blanks(rest)..];
        let (field, after) =
            whole.split_at(whole.iter().position(separates).unwrap_or(whole.len()));
        rest = &after[blanks(after)..];
        rest = &rest[usize::from(rest.first().is_some_and(separates))..];
        let taken = if number == count && !rest.is_empty() { whole } else { field };
        taken.iter().map(|(letter, _)| letter).collect()
    };
    (1..=count).map(value).collect()
}
