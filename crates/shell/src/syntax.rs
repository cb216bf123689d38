//! Parsing the subset of `sh` that scripts are written in.

use std::sync::Arc;

use text::{Message, msg};

const MAX_NESTING: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Script(pub(crate) Arc<[Statement]>);

#[derive(Debug)]
pub(crate) struct Statement {
    /// `Some(true)` after `&&`, `Some(false)` after `||`.
    pub after_success: Option<bool>,
    /// Its `$(...)`, which run first.
    pub substitutions: Vec<Script>,
    pub pipeline: Vec<Command>,
}

#[derive(Debug, Default)]
pub(crate) struct Command {
    pub words: Vec<Word>,
    pub redirects: Vec<Redirect>,
}

impl Command {
    pub fn all_words(&self) -> impl Iterator<Item = &Word> {
        self.words.iter().chain(self.redirects.iter().filter_map(|redirect| match redirect {
            Redirect::HereDocument(word)
            | Redirect::From(word)
            | Redirect::To { path: word, .. } => Some(word),
            Redirect::Join { .. } => None,
        }))
    }
}

pub(crate) type Word = Vec<Part>;

#[derive(Debug)]
pub(crate) enum Part {
    Text { text: String, quoted: bool },
    Variable { name: String, quoted: bool },
    Output { substitution: usize, quoted: bool },
}

#[derive(Debug)]
pub(crate) enum Redirect {
    HereDocument(Word),
    From(Word),
    To { descriptor: u8, path: Word, append: bool },
    Join { descriptor: u8 },
}

#[derive(Debug)]
pub struct SyntaxError {
    pub line: usize,
    pub problem: Message,
    /// Whether more lines could mend it.
    pub unfinished: bool,
}

impl SyntaxError {
    pub fn words(&self) -> Message {
        msg!("script.at-line", line = self.line, problem = self.problem)
    }
}

type Parsed<T> = Result<T, SyntaxError>;

impl Script {
    pub fn parse(text: &str) -> Parsed<Self> {
        Parser { text, rest: text, depth: 0, substitutions: Vec::new(), pending: Vec::new() }
            .script()
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
    /// Those of the statement being read.
    substitutions: Vec<Script>,
    /// Here-documents are read ahead. These are the bodies to step over at the end of the line.
    pending: Vec<&'a str>,
}

impl<'a> Parser<'a> {
    fn error(&self, problem: Message, unfinished: bool) -> SyntaxError {
        let read = self.rest.as_ptr().addr() - self.text.as_ptr().addr();
        SyntaxError { line: self.text[..read].split('\n').count(), problem, unfinished }
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn skip_blanks(&mut self) {
        while self.eat(" ") || self.eat("\t") || self.eat("\\\n") {}
        if self.rest.starts_with('#') {
            self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
        }
    }

    fn skip_lines(&mut self) {
        self.skip_blanks();
        while self.eat("\n") {
            self.rest = self.pending.pop().unwrap_or(self.rest);
            self.pending.clear();
            self.skip_blanks();
        }
    }

    fn script(&mut self) -> Parsed<Script> {
        let (mut statements, mut after_success) = (Vec::new(), None);
        loop {
            self.skip_lines();
            if after_success.is_none()
                && (self.rest.is_empty() || (self.depth > 0 && self.rest.starts_with(')')))
            {
                return Ok(Script(statements.into()));
            }
            let mut pipeline = vec![self.command()?];
            while !self.rest.starts_with("||") && self.eat("|") {
                self.skip_lines();
                pipeline.push(self.command()?);
            }
            statements.push(Statement {
                after_success,
                substitutions: std::mem::take(&mut self.substitutions),
                pipeline,
            });
            after_success = [("&&", true), ("||", false)]
                .into_iter()
                .find(|(token, _)| self.eat(token))
                .map(|(_, success)| success);
            if after_success.is_none() {
                self.eat(";");
            }
        }
    }

    fn command(&mut self) -> Parsed<Command> {
        let mut command = Command::default();
        loop {
            self.skip_blanks();
            if let Some(redirect) = self.redirect()? {
                command.redirects.push(redirect);
            } else if let Some(word) = self.word()? {
                command.words.push(word);
            } else if command.words.is_empty() {
                return Err(match self.rest.chars().next() {
                    Some(token) => self.error(
                        msg!("script.unexpected", token = token.escape_debug().to_string()),
                        false,
                    ),
                    None => self.error(msg!("script.no-command"), true),
                });
            } else {
                return Ok(command);
            }
        }
    }

    fn redirect(&mut self) -> Parsed<Option<Redirect>> {
        let target = |parser: &mut Self| {
            parser.skip_blanks();
            parser.word()?.ok_or_else(|| parser.error(msg!("script.no-file"), false))
        };
        if self.eat("<<") {
            let strips_tabs = self.eat("-");
            let delimiter = target(self)?;
            return self.here_document(&delimiter, strips_tabs).map(Some);
        }
        if self.eat("<") {
            return Ok(Some(Redirect::From(target(self)?)));
        }
        for (token, descriptor) in [("2>&1", 2), ("1>&2", 1), (">&2", 1)] {
            if self.eat(token) {
                return Ok(Some(Redirect::Join { descriptor }));
            }
        }
        let Some((_, descriptor)) =
            [("2>", 2), ("1>", 1), (">", 1)].into_iter().find(|(token, _)| self.eat(token))
        else {
            return Ok(None);
        };
        let append = self.eat(">");
        Ok(Some(Redirect::To { descriptor, path: target(self)?, append }))
    }

    fn here_document(&mut self, delimiter: &Word, strips_tabs: bool) -> Parsed<Redirect> {
        let texts = delimiter.iter().filter_map(|part| {
            if let Part::Text { text, .. } = part { Some(text.as_str()) } else { None }
        });
        let end: String = texts.collect();
        let next_line = self.rest.find('\n').map_or(self.rest.len(), |newline| newline + 1);
        let ahead = self.pending.last().copied().unwrap_or(&self.rest[next_line..]);
        let is_end = |line: &str| (if strips_tabs { line.trim() } else { line.trim_end() }) == end;
        let length: usize =
            ahead.split_inclusive('\n').take_while(|line| !is_end(line)).map(str::len).sum();
        let (body, after) = ahead.split_at(length);
        if after.is_empty() {
            return Err(self.error(msg!("script.unclosed", end), true));
        }
        self.pending.push(&after[after.find('\n').map_or(after.len(), |newline| newline + 1)..]);
        let mut word = Vec::new();
        if delimiter.iter().any(|part| matches!(part, Part::Text { quoted: true, .. })) {
            word.push(Part::Text { text: body.into(), quoted: true });
        } else {
            let line = std::mem::replace(&mut self.rest, body);
            self.interpolate(&mut word, None)?;
            self.rest = line;
        }
        Ok(Redirect::HereDocument(word))
    }

    fn word(&mut self) -> Parsed<Option<Word>> {
        let mut word = Vec::new();
        while !self.rest.starts_with([' ', '\t', '\n', '|', '&', ';', '<', '>', '(', ')']) {
            match self.next() {
                None => break,
                Some('\'') => {
                    let (text, rest) = self
                        .rest
                        .split_once('\'')
                        .ok_or_else(|| self.error(msg!("script.unclosed", end = "'"), true))?;
                    word.push(Part::Text { text: text.into(), quoted: true });
                    self.rest = rest;
                }
                Some('"') => self.interpolate(&mut word, Some('"'))?,
                Some('$') => self.expansion(&mut word, false)?,
                Some('`') => return Err(self.error(msg!("script.backquote"), false)),
                Some('\\') => match self.next() {
                    Some('\n') => {}
                    Some(escaped) => push(&mut word, escaped, true),
                    None => return Err(self.error(msg!("script.no-command"), true)),
                },
                Some(letter) => push(&mut word, letter, false),
            }
        }
        Ok((!word.is_empty()).then_some(word))
    }

    /// Text in which only `$` and `\` are special, up to `end` or to the end of a here-document.
    fn interpolate(&mut self, word: &mut Word, end: Option<char>) -> Parsed<()> {
        word.push(Part::Text { text: String::new(), quoted: true });
        let opened = self.rest;
        loop {
            match self.next() {
                next if next == end => return Ok(()),
                None => {
                    self.rest = opened;
                    return Err(self.error(msg!("script.unclosed", end = "\""), true));
                }
                Some('$') => self.expansion(word, true)?,
                Some('\\') if self.eat("\n") => {}
                Some('\\')
                    if self.rest.starts_with(|next| "$\\`".contains(next) || Some(next) == end) =>
                {
                    if let Some(escaped) = self.next() {
                        push(word, escaped, true);
                    }
                }
                Some(letter) => push(word, letter, true),
            }
        }
    }

    fn expansion(&mut self, word: &mut Word, quoted: bool) -> Parsed<()> {
        if self.eat("(") {
            if self.depth == MAX_NESTING {
                return Err(self.error(msg!("script.too-deep", limit = MAX_NESTING), false));
            }
            let mut inner = Parser {
                depth: self.depth + 1,
                substitutions: Vec::new(),
                pending: Vec::new(),
                ..*self
            };
            self.substitutions.push(inner.script()?);
            self.rest = inner.rest;
            word.push(Part::Output { substitution: self.substitutions.len() - 1, quoted });
            return if self.eat(")") {
                Ok(())
            } else {
                Err(self.error(msg!("script.unclosed", end = ")"), true))
            };
        }
        let braced = self.eat("{");
        let length = self
            .rest
            .find(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .unwrap_or(self.rest.len());
        let (name, rest) = self.rest.split_at(if self.rest.starts_with('?') { 1 } else { length });
        self.rest = rest;
        match name {
            _ if braced && !self.eat("}") => return Err(self.error(msg!("script.braces"), false)),
            "" => push(word, '$', quoted),
            _ => word.push(Part::Variable { name: name.into(), quoted }),
        }
        Ok(())
    }
}

fn push(word: &mut Word, letter: char, quoted: bool) {
    match word.last_mut() {
        Some(Part::Text { text, quoted: same }) if *same == quoted => text.push(letter),
        _ => word.push(Part::Text { text: letter.into(), quoted }),
    }
}
