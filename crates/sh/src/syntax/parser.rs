//! The parser's place in the text.

use super::{MOST_NESTING, Node, Problem, SyntaxError};
use crate::Dialect;

pub type Parsed<T> = Result<T, SyntaxError>;

/// These end a word that is not quoted.
pub const SEPARATORS: &str = " \t\n|&;<>()";

pub struct Parser<'a> {
    text: &'a str,
    pub dialect: Dialect,
    /// Whether no more text can come, so that its end also ends a here-document.
    pub is_all: bool,
    /// Where the last line ends that is a whole command.
    pub complete: usize,
    /// What is left to read is `text[at..end]`.
    pub at: usize,
    pub end: usize,
    pub depth: usize,
    /// Here-documents are read ahead. This is where the last of those of this line ends.
    pub after_documents: Option<usize>,
    /// A place and its line, so that lines are counted only once.
    counted: (usize, usize),
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, dialect: Dialect, depth: usize) -> Self {
        Self {
            text,
            dialect,
            is_all: false,
            complete: 0,
            at: 0,
            end: text.len(),
            depth,
            after_documents: None,
            counted: (0, 1),
        }
    }

    pub fn whole(&mut self) -> Parsed<Node> {
        let list = self.list()?;
        if self.rest().is_empty() { Ok(list) } else { self.unexpected("") }
    }

    pub fn rest(&self) -> &'a str {
        self.from(self.at)
    }

    pub fn from(&self, start: usize) -> &'a str {
        &self.text[start.min(self.end)..self.end]
    }

    pub fn line(&mut self) -> usize {
        let (place, line) = self.counted;
        let between = self.text[place.min(self.at)..place.max(self.at)].matches('\n').count();
        self.counted = (self.at, if place <= self.at { line + between } else { line - between });
        self.counted.1
    }

    pub fn fail<T>(&mut self, problem: Problem) -> Parsed<T> {
        Err(SyntaxError { line: self.line(), problem, wanted: None })
    }

    /// For when `wanted` should come next, or a command if that is empty.
    pub fn unexpected<T>(&mut self, wanted: &str) -> Parsed<T> {
        let token = match (self.peek_word(), self.rest().chars().next()) {
            (_, None) if wanted.is_empty() => return self.fail(Problem::NoCommand),
            (_, None) => return self.fail(Problem::Unclosed(wanted.into())),
            ("", Some(sign)) => sign.escape_debug().to_string(),
            (word, _) => word.chars().take(40).collect(),
        };
        self.fail(Problem::Unexpected(token))
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MOST_NESTING {
            return self.fail(Problem::TooDeep);
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let is_there = self.rest().starts_with(token);
        self.at += if is_there { token.len() } else { 0 };
        is_there
    }

    pub fn next(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|letter| self.at += letter.len_utf8())
    }

    pub fn take_while(&mut self, keeps: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|letter| !keeps(letter)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    pub fn peek_word(&self) -> &'a str {
        self.rest().split(|letter| SEPARATORS.contains(letter)).next().unwrap_or_default()
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.peek_word() == keyword && self.eat(keyword)
    }

    pub fn expect_keyword(&mut self, keyword: &str) -> Parsed<()> {
        self.skip_lines();
        if self.eat_keyword(keyword) {
            return Ok(());
        }
        self.unexpected(keyword)
            .map_err(|error| SyntaxError { wanted: Some(keyword.into()), ..error })
    }

    pub fn is_dash(&self) -> bool {
        self.dialect == Dialect::Dash
    }

    pub fn skip_blanks(&mut self) {
        while self.eat(" ") || self.eat("\t") || self.eat("\\\n") {}
        if self.rest().starts_with('#') {
            self.take_while(|letter| letter != '\n');
        }
    }

    pub fn skip_lines(&mut self) {
        self.skip_blanks();
        while self.eat("\n") {
            self.at = self.after_documents.take().unwrap_or(self.at).max(self.at);
            self.skip_blanks();
        }
    }
}
