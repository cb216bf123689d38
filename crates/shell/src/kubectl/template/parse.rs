//! From the text of a template to its tree.

use std::ops::Range;

use super::value::Value;
use super::{Error, functions, locate};
use text::msg;

const MAX_DEPTH: usize = 64;
/// Go has these too.
const NOT_SIMULATED: [&str; 7] = ["define", "template", "block", "call", "html", "js", "urlquery"];

#[derive(Clone)]
pub enum Node {
    Text(String),
    Action(Pipeline),
    Control { keyword: Keyword, pipeline: Pipeline, body: Vec<Node>, otherwise: Vec<Node> },
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Keyword {
    If,
    With,
    Range,
}

#[derive(Clone, Default)]
pub struct Pipeline {
    /// Those that get its value.
    pub variables: Vec<String>,
    /// Whether they are set with `=`, and not declared with `:=`.
    pub assigns: bool,
    /// None of them is empty.
    pub commands: Vec<Vec<Operand>>,
}

#[derive(Clone)]
pub struct Operand {
    pub term: Term,
    pub fields: Vec<String>,
    /// Its place in the source.
    pub span: Range<usize>,
}

#[derive(Clone)]
pub enum Term {
    Dot,
    Variable(String),
    Function(String),
    Literal(Value<'static>),
    Group(Pipeline),
}

/// What has ended a row of nodes.
#[derive(PartialEq)]
enum Stop {
    End,
    Else,
    EndOfText,
}

struct Parser<'a> {
    source: &'a str,
    at: usize,
    /// The variables in scope.
    variables: Vec<String>,
    depth: usize,
    is_in_range: bool,
}

pub fn parse(source: &str) -> Result<Vec<Node>, Error> {
    let mut parser =
        Parser { source, at: 0, variables: vec!["$".into()], depth: 0, is_in_range: false };
    match parser.nodes()? {
        (nodes, Stop::EndOfText) => Ok(nodes),
        (_, Stop::End) => parser.fail("unexpected {{end}}"),
        (_, Stop::Else) => parser.fail("unexpected {{else}}"),
    }
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn fail<T>(&self, why: &str) -> Result<T, Error> {
        Err(Error::Go(format!("output:{}: {why}", locate(self.source, self.at).0)))
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|letter| !is_wanted(letter)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn skip_spaces(&mut self) -> bool {
        !self.take_while(char::is_whitespace).is_empty()
    }

    fn take(&mut self, text: &str) -> bool {
        let is_there = self.rest().starts_with(text);
        self.at += if is_there { text.len() } else { 0 };
        is_there
    }

    fn take_word(&mut self, word: &str) -> bool {
        self.skip_spaces();
        self.rest().strip_prefix(word).is_some_and(|after| !after.starts_with(is_word))
            && self.take(word)
    }

    fn is_at_close(&self) -> bool {
        let follows_space = self.source[..self.at].ends_with(char::is_whitespace);
        self.rest().starts_with("}}") || (follows_space && self.rest().starts_with("-}}"))
    }

    fn close(&mut self) -> Result<(), Error> {
        self.skip_spaces();
        if !self.is_at_close() {
            return match self.rest().chars().next() {
                None => self.fail("unclosed action"),
                Some(')') => self.fail("unexpected right paren"),
                Some(letter) => self.fail(&format!("unexpected \"{letter}\" in command")),
            };
        }
        if self.take("-}}") {
            self.skip_spaces();
        } else {
            self.take("}}");
        }
        Ok(())
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        if self.depth == MAX_DEPTH {
            return Err(Error::Ours(msg!("limit.template-depth", limit = MAX_DEPTH)));
        }
        self.depth += 1;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    /// After `else`, the rest of that action is still to be read.
    fn nodes(&mut self) -> Result<(Vec<Node>, Stop), Error> {
        let mut nodes = Vec::new();
        while let Some((text, action)) = self.rest().split_once("{{") {
            let trims =
                action.strip_prefix('-').is_some_and(|it| it.starts_with(char::is_whitespace));
            nodes.push(Node::Text(if trims { text.trim_end() } else { text }.into()));
            self.at += text.len() + "{{".len() + usize::from(trims);
            if self.take_word("end") {
                return self.close().map(|()| (nodes, Stop::End));
            } else if self.take_word("else") {
                return Ok((nodes, Stop::Else));
            } else if self.take("/*") {
                let Some((comment, _)) = self.rest().split_once("*/") else {
                    return self.fail("unclosed comment");
                };
                self.at += comment.len() + "*/".len();
                self.close()?;
            } else {
                nodes.push(self.action()?);
            }
        }
        nodes.push(Node::Text(self.take_while(|_| true).into()));
        Ok((nodes, Stop::EndOfText))
    }

    fn action(&mut self) -> Result<Node, Error> {
        for (word, keyword) in
            [("if", Keyword::If), ("with", Keyword::With), ("range", Keyword::Range)]
        {
            if self.take_word(word) {
                return self.nested(|parser| parser.control(word, keyword));
            }
        }
        for (word, node) in [("break", Node::Break), ("continue", Node::Continue)] {
            if self.take_word(word) {
                return match self.is_in_range {
                    true => self.close().map(|()| node),
                    false => self.fail(&format!("{{{{{word}}}}} outside {{{{range}}}}")),
                };
            }
        }
        let pipeline = self.pipeline("command")?;
        self.close().map(|()| Node::Action(pipeline))
    }

    fn control(&mut self, word: &str, keyword: Keyword) -> Result<Node, Error> {
        let (scope, was_in_range) = (self.variables.len(), self.is_in_range);
        let pipeline = self.pipeline(word)?;
        self.close()?;
        self.is_in_range |= keyword == Keyword::Range;
        let (body, stop) = self.nodes()?;
        self.is_in_range = was_in_range;
        let (otherwise, stop) = match stop {
            // The `end` of an `else if` serves for both.
            Stop::Else if keyword != Keyword::Range && self.take_word(word) => {
                (vec![self.nested(|parser| parser.control(word, keyword))?], Stop::End)
            }
            Stop::Else => self.close().and_then(|()| self.nodes())?,
            _ => (Vec::new(), stop),
        };
        self.variables.truncate(scope);
        match stop {
            Stop::End => Ok(Node::Control { keyword, pipeline, body, otherwise }),
            Stop::Else => self.fail("expected end; found {{else}}"),
            Stop::EndOfText => self.fail("unexpected EOF"),
        }
    }

    /// `context` is what an error calls it.
    fn pipeline(&mut self, context: &str) -> Result<Pipeline, Error> {
        let mut pipeline = self.declaration();
        if pipeline.variables.len() > if context == "range" { 2 } else { 1 } {
            return self.fail(&format!("too many declarations in {context}"));
        }
        loop {
            let command = self.command()?;
            if command.is_empty() {
                return self.fail(&format!("missing value for {context}"));
            }
            pipeline.commands.push(command);
            if !self.take("|") {
                self.variables.extend(pipeline.variables.clone());
                return Ok(pipeline);
            }
        }
    }

    /// Reads `$a, $b :=` if that is what comes next.
    fn declaration(&mut self) -> Pipeline {
        let (start, mut variables) = (self.at, Vec::new());
        loop {
            self.skip_spaces();
            if !self.take("$") {
                break;
            }
            variables.push(format!("${}", self.take_while(is_word)));
            self.skip_spaces();
            let assigns = self.take("=");
            if assigns || self.take(":=") {
                return Pipeline { variables, assigns, commands: Vec::new() };
            } else if !self.take(",") {
                break;
            }
        }
        self.at = start;
        Pipeline::default()
    }

    fn command(&mut self) -> Result<Vec<Operand>, Error> {
        let mut operands = Vec::new();
        loop {
            let is_separate = self.skip_spaces() || operands.is_empty();
            match self.rest().chars().next() {
                None => return self.fail("unclosed action"),
                Some('|' | ')') => return Ok(operands),
                _ if self.is_at_close() => return Ok(operands),
                Some(_) if is_separate => operands.push(self.operand()?),
                Some(letter) => {
                    return self
                        .fail(&format!("bad character U+{:04X} '{letter}'", u32::from(letter)));
                }
            }
        }
    }

    fn operand(&mut self) -> Result<Operand, Error> {
        let start = self.at;
        let is_field =
            |text: &str| text.strip_prefix('.').is_some_and(|name| name.starts_with(is_word));
        let term = if is_field(self.rest()) { Term::Dot } else { self.term()? };
        let mut fields = Vec::new();
        while is_field(self.rest()) && self.take(".") {
            fields.push(self.take_while(is_word).into());
        }
        Ok(Operand { term, fields, span: start..self.at })
    }

    fn term(&mut self) -> Result<Term, Error> {
        if self.take(".") {
            Ok(Term::Dot)
        } else if self.take("$") {
            let name = format!("${}", self.take_while(is_word));
            match self.variables.contains(&name) {
                true => Ok(Term::Variable(name)),
                false => self.fail(&format!("undefined variable {name:?}")),
            }
        } else if self.take("(") {
            let pipeline = self.nested(|parser| parser.pipeline("parenthesized pipeline"))?;
            if self.take(")") {
                Ok(Term::Group(pipeline))
            } else {
                self.fail("unclosed left paren")
            }
        } else if self.rest().starts_with(['"', '`']) {
            Ok(Term::Literal(Value::Text(self.string()?.into())))
        } else if self.rest().starts_with(|first: char| first.is_ascii_digit() || first == '-') {
            let text = self.take_while(|letter| is_word(letter) || "+-.".contains(letter));
            let number = text.parse().map(Value::Int).or(text.parse().map(Value::Float));
            number
                .map(Term::Literal)
                .or_else(|_| self.fail(&format!("bad number syntax: {text:?}")))
        } else {
            self.name()
        }
    }

    fn name(&mut self) -> Result<Term, Error> {
        match self.take_while(is_word) {
            "" => self.fail(&format!("unexpected \"{:.1}\" in command", self.rest())),
            "nil" => Ok(Term::Literal(Value::Nil)),
            truth @ ("true" | "false") => Ok(Term::Literal(Value::Bool(truth == "true"))),
            name if functions::arity(name).is_some() => Ok(Term::Function(name.into())),
            name if NOT_SIMULATED.contains(&name) => {
                let what = format!("-o go-template={{{{{name}}}}}");
                Err(Error::Ours(msg!("kubectl.not-simulated", what)))
            }
            name => self.fail(&format!("function {name:?} not defined")),
        }
    }

    fn string(&mut self) -> Result<String, Error> {
        if self.take("`") {
            let text = self.take_while(|letter| letter != '`').into();
            return if self.take("`") {
                Ok(text)
            } else {
                self.fail("unterminated raw quoted string")
            };
        }
        let start = self.at;
        self.take("\"");
        loop {
            self.take_while(|letter| !"\"\\\n".contains(letter));
            if self.take("\"") {
                // Go's common escapes are those of JSON, but it allows a bare tab.
                let quoted = self.source[start..self.at].replace('\t', "\\t");
                return serde_json::from_str(&quoted).or_else(|_| self.fail("invalid syntax"));
            } else if !(self.take("\\\"") || self.take("\\\\") || self.take("\\")) {
                return self.fail("unterminated quoted string");
            }
        }
    }
}
