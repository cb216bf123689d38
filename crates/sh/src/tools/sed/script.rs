//! Reads a script of `sed`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::tools::format::{eat, take, take_letter};
use crate::tools::inputs::error;
use crate::tools::regex::{Part, Regex, Syntax, delimited, escaped};
use crate::tools::steps::Steps;
use crate::{Context, Failure};

pub struct Command {
    pub from: Option<Address>,
    pub to: Option<Address>,
    pub is_negated: bool,
    pub action: Action,
}

pub enum Address {
    Line(u64),
    Last,
    Matching(Regex),
    /// So many lines after the start of the range.
    After(u64),
}

pub enum Action {
    /// Holds the index of the first command after the closing brace.
    Block(usize),
    Substitute {
        regex: Regex,
        replacement: Vec<Part>,
        numbers: RangeInclusive<usize>,
        prints: bool,
    },
    Translate(BTreeMap<char, char>),
    Append(String),
    Insert(String),
    Change(String),
    Delete,
    Print,
    PrintNumber,
    Quit(i32),
}

pub fn parse(cx: &mut Context, script: &str, is_extended: bool) -> Result<Vec<Command>, Failure> {
    let syntax = Syntax { is_extended, escapes: "nrt\\" };
    Parser { cx, script, rest: script, syntax, steps: Steps::default(), last_regex: None }
        .commands()
}

struct Parser<'a, 'c> {
    cx: &'a mut Context<'c>,
    script: &'a str,
    rest: &'a str,
    syntax: Syntax,
    steps: Steps,
    last_regex: Option<Regex>,
}

impl Parser<'_, '_> {
    fn error(&self, busybox: impl AsRef<str>, gnu: impl AsRef<str>) -> Failure {
        let at = self.script.len() - self.rest.len();
        error(self.cx, busybox, format!("-e expression #1, char {at}: {}", gnu.as_ref()), 1)
    }

    fn skip_blanks(&mut self) {
        take(&mut self.rest, |letter| letter == ' ' || letter == '\t');
    }

    fn number<T: std::str::FromStr>(&mut self) -> Option<T> {
        take(&mut self.rest, |letter| letter.is_ascii_digit()).parse().ok()
    }

    fn commands(&mut self) -> Result<Vec<Command>, Failure> {
        let (mut commands, mut open) = (Vec::<Command>::new(), Vec::<usize>::new());
        loop {
            take(&mut self.rest, |letter| letter.is_whitespace() || letter == ';');
            if self.rest.is_empty() && open.is_empty() {
                return Ok(commands);
            } else if self.rest.is_empty() {
                return Err(self.error("unterminated {", "unmatched `{'"));
            } else if eat(&mut self.rest, "#") {
                take(&mut self.rest, |letter| letter != '\n');
            } else if eat(&mut self.rest, "}") {
                let start =
                    open.pop().ok_or_else(|| self.error("unexpected }", "unexpected `}'"))?;
                commands[start].action = Action::Block(commands.len());
            } else {
                let command = self.command()?;
                open.extend(matches!(command.action, Action::Block(_)).then_some(commands.len()));
                commands.push(command);
            }
        }
    }

    fn command(&mut self) -> Result<Command, Failure> {
        let (from, mut to) = (self.address()?, None);
        if from.is_some() && eat(&mut self.rest, ",") {
            self.skip_blanks();
            to = if eat(&mut self.rest, "+") {
                self.number().map(Address::After)
            } else {
                self.address()?
            };
            if to.is_none() {
                return Err(self.error("no address after comma", "unexpected `,'"));
            }
        }
        self.skip_blanks();
        let is_negated = eat(&mut self.rest, "!");
        self.skip_blanks();
        let action = self.action()?;
        self.skip_blanks();
        let is_over = self.rest.is_empty() || self.rest.starts_with([';', '\n', '}', '#']);
        if !is_over && !matches!(action, Action::Block(_)) {
            let extra = String::from_iter(take_letter(&mut self.rest));
            return Err(self
                .error(format!("unsupported command {extra}"), "extra characters after command"));
        }
        Ok(Command { from, to, is_negated, action })
    }

    fn address(&mut self) -> Result<Option<Address>, Failure> {
        let delimiter = match self.rest {
            _ if eat(&mut self.rest, "$") => return Ok(Some(Address::Last)),
            _ if eat(&mut self.rest, "/") => '/',
            _ if eat(&mut self.rest, "\\") => take_letter(&mut self.rest).unwrap_or('/'),
            _ => return Ok(self.number().map(Address::Line)),
        };
        let pattern = self.part(delimiter, true, "address regex")?;
        let ignores_case = eat(&mut self.rest, "I");
        Ok(Some(Address::Matching(self.regex(&pattern, ignores_case)?)))
    }

    fn part(&mut self, delimiter: char, is_regex: bool, of: &str) -> Result<String, Failure> {
        delimited(&mut self.rest, delimiter, is_regex).ok_or_else(|| {
            self.error(format!("unmatched '{delimiter}'"), format!("unterminated {of}"))
        })
    }

    /// An empty one stands for the one before it.
    fn regex(&mut self, pattern: &str, ignores_case: bool) -> Result<Regex, Failure> {
        if !pattern.is_empty() {
            let translated = self.syntax.translate(pattern)?;
            let regex = Regex::new(self.cx, &mut self.steps, &translated, ignores_case)?;
            let malformed =
                || self.error(format!("bad regex '{pattern}'"), "Invalid regular expression");
            self.last_regex = Some(regex.ok_or_else(malformed)?);
        }
        self.last_regex
            .clone()
            .ok_or_else(|| self.error("no previous regexp", "no previous regular expression"))
    }

    fn action(&mut self) -> Result<Action, Failure> {
        Ok(match take_letter(&mut self.rest) {
            Some('{') => Action::Block(0),
            Some('s') => self.substitute()?,
            Some('y') => self.translate()?,
            Some('a') => Action::Append(self.text()),
            Some('i') => Action::Insert(self.text()),
            Some('c') => Action::Change(self.text()),
            Some('d') => Action::Delete,
            Some('p') => Action::Print,
            Some('=') => Action::PrintNumber,
            Some('q') => {
                self.skip_blanks();
                Action::Quit(self.number().unwrap_or(0))
            }
            Some(letter) if "bDeFgGhHlnNPQrRtTvwWxz:~".contains(letter) => {
                return Err(Failure::not_simulated(format!("sed {letter}")));
            }
            Some(letter) => {
                return Err(self.error(
                    format!("unsupported command {letter}"),
                    format!("unknown command: `{letter}'"),
                ));
            }
            None => return Err(self.error("missing command", "missing command")),
        })
    }

    fn substitute(&mut self) -> Result<Action, Failure> {
        let delimiter = take_letter(&mut self.rest).unwrap_or('/');
        let pattern = self.part(delimiter, true, "`s' command")?;
        let replacement = self.part(delimiter, false, "`s' command")?;
        let (mut first, mut is_global, mut ignores_case, mut prints) = (1, false, false, false);
        loop {
            first = self.number().unwrap_or(first);
            if self.rest.is_empty() || self.rest.starts_with([';', '\n', '}', '#', ' ']) {
                break;
            }
            match take_letter(&mut self.rest) {
                Some('g') => is_global = true,
                Some('i' | 'I') => ignores_case = true,
                Some('p') => prints = true,
                Some(flag @ ('e' | 'm' | 'M' | 'w')) => {
                    return Err(Failure::not_simulated(format!("sed s///{flag}")));
                }
                _ => {
                    return Err(self
                        .error("bad option in substitution expression", "unknown option to `s'"));
                }
            }
        }
        let regex = self.regex(&pattern, ignores_case)?;
        let replacement = self.replacement(&replacement, regex.groups())?;
        let numbers = first..=if is_global { usize::MAX } else { first };
        Ok(Action::Substitute { regex, replacement, numbers, prints })
    }

    fn replacement(&self, mut text: &str, groups: usize) -> Result<Vec<Part>, Failure> {
        let mut parts = Vec::new();
        while let Some(letter) = take_letter(&mut text) {
            parts.push(match letter {
                '&' => Part::Group(0),
                '\\' => match take_letter(&mut text).unwrap_or('\\') {
                    digit if let Some(group) = digit.to_digit(10) => {
                        if group as usize > groups && self.cx.either(false, true) {
                            return Err(self.error(
                                "",
                                format!("invalid reference \\{group} on `s' command's RHS"),
                            ));
                        }
                        Part::Group(group as usize)
                    }
                    letter if "ULulExod".contains(letter) && self.cx.either(false, true) => {
                        return Err(Failure::not_simulated(format!("sed s//\\{letter}/")));
                    }
                    letter => Part::Letter(escaped(letter)),
                },
                letter => Part::Letter(letter),
            });
        }
        Ok(parts)
    }

    fn translate(&mut self) -> Result<Action, Failure> {
        let delimiter = take_letter(&mut self.rest).unwrap_or('/');
        let from = unescaped(&mut &*self.part(delimiter, false, "`y' command")?);
        let to = unescaped(&mut &*self.part(delimiter, false, "`y' command")?);
        if from.chars().count() != to.chars().count() && self.cx.either(false, true) {
            return Err(self.error("", "strings for `y' command are different lengths"));
        }
        Ok(Action::Translate(from.chars().zip(to.chars()).collect()))
    }

    /// What follows `a`, `i` or `c`. A backslash before it keeps its indentation.
    fn text(&mut self) -> String {
        self.skip_blanks();
        if eat(&mut self.rest, "\\") {
            eat(&mut self.rest, "\n");
        }
        unescaped(&mut self.rest)
    }
}

/// Takes the rest of a line, which a backslash continues.
fn unescaped(text: &mut &str) -> String {
    let mut result = String::new();
    loop {
        result += take(text, |letter| letter != '\n' && letter != '\\');
        if !eat(text, "\\") {
            return result;
        }
        result.extend(take_letter(text).map(escaped));
    }
}
