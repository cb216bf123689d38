//! A script, as it has been parsed.

mod commands;
mod parser;
mod redirects;
mod words;

use std::sync::Arc;

use crate::Dialect;
pub(crate) use commands::assignment;
use text::{Message, msg};

const MOST_NESTING: usize = 32;

#[derive(Clone, Debug)]
pub struct Script(pub(crate) Node);

pub(crate) type Node = Arc<Command>;

#[derive(Debug)]
pub(crate) enum Command {
    Simple(Simple),
    List(Vec<Item>),
    Pipeline(Vec<Node>),
    Not(Node),
    Background(Node),
    Subshell(Node),
    Redirected(Node, Vec<Redirect>),
    If {
        condition: Node,
        then: Node,
        otherwise: Option<Node>,
    },
    /// `until` is a `while` whose condition is negated.
    While {
        condition: Node,
        body: Node,
        /// What `for ((...))` does between two rounds.
        step: Option<Node>,
    },
    For {
        name: String,
        words: Vec<Word>,
        body: Node,
    },
    Case {
        word: Word,
        arms: Vec<(Vec<Word>, Node)>,
    },
    Function {
        name: String,
        body: Node,
    },
}

#[derive(Debug)]
pub(crate) struct Item {
    /// `Some(true)` after `&&`, `Some(false)` after `||`.
    pub after_success: Option<bool>,
    pub command: Node,
}

#[derive(Debug, Default)]
pub(crate) struct Simple {
    pub line: usize,
    pub assignments: Vec<(String, Word)>,
    pub words: Vec<Word>,
    pub redirects: Vec<Redirect>,
}

#[derive(Debug)]
pub(crate) enum Redirect {
    /// A here-document.
    Text(Word),
    From(Word),
    To {
        descriptor: usize,
        path: Word,
        appends: bool,
    },
    Join {
        descriptor: usize,
        with: usize,
    },
}

pub(crate) type Word = Vec<Part>;

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Text { text: String, quoted: bool },
    Parameter { name: String, operation: Option<Operation>, quoted: bool },
    Output { script: Node, quoted: bool },
    Arithmetic(Word),
}

#[derive(Clone, Debug)]
pub(crate) enum Operation {
    Length,
    /// `${NAME^^}` and `${NAME,,}`. With a single sign, only the first letter changes.
    Case {
        is_upper: bool,
        all: bool,
    },
    /// `sign` is one of `-`, `=`, `+` and `?`. With a colon, an empty value counts as none.
    Default {
        sign: char,
        has_colon: bool,
        word: Word,
    },
    Trim {
        from_end: bool,
        longest: bool,
        pattern: Word,
    },
    Replace {
        all: bool,
        pattern: Word,
        with: Word,
    },
    Slice {
        start: Word,
        length: Option<Word>,
    },
}

#[derive(Debug)]
pub struct SyntaxError {
    /// The keyword that should have come, if that is known.
    pub(crate) wanted: Option<String>,
    pub line: usize,
    pub problem: Problem,
}

#[derive(Debug, PartialEq)]
pub enum Problem {
    Unexpected(String),
    /// The text ends before this.
    Unclosed(String),
    /// The text ends where a command must follow.
    NoCommand,
    NoFile,
    BadSubstitution,
    TooDeep,
    /// A real shell would understand this.
    NotSimulated(&'static str),
}

impl SyntaxError {
    /// Whether more lines could mend it.
    pub fn is_unfinished(&self) -> bool {
        matches!(self.problem, Problem::Unclosed(_) | Problem::NoCommand)
    }

    pub fn words(&self) -> Message {
        msg!("script.at-line", line = self.line, problem = self.problem.words())
    }
}

impl Problem {
    pub fn words(&self) -> Message {
        match self {
            Problem::Unexpected(token) => msg!("script.unexpected", token),
            Problem::Unclosed(end) => msg!("script.unclosed", end),
            Problem::NoCommand => msg!("script.no-command"),
            Problem::NoFile => msg!("script.no-file"),
            Problem::BadSubstitution => msg!("script.braces"),
            Problem::TooDeep => msg!("script.too-deep", limit = MOST_NESTING),
            Problem::NotSimulated(what) => msg!("sh.not-simulated", what),
        }
    }
}

impl Script {
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        Self::parse_in(text, Dialect::Prompt)
    }

    /// For a text to which more lines may be added.
    pub(crate) fn parse_in(text: &str, dialect: Dialect) -> Result<Self, SyntaxError> {
        parser::Parser::new(text, dialect, 0).whole().map(Self)
    }

    /// The lines before any error, which a shell has run by the time it finds that.
    pub(crate) fn parse_lines(text: &str, dialect: Dialect) -> (Self, Option<SyntaxError>) {
        let mut parser = parser::Parser::new(text, dialect, 0);
        parser.is_all = dialect != Dialect::Prompt;
        match parser.whole() {
            Ok(script) => (Self(script), None),
            Err(error) => {
                (Self::parse_in(&text[..parser.complete], dialect).unwrap_or_default(), Some(error))
            }
        }
    }

    /// The name of each program that it runs, where that is spelt out. Its own functions are left out.
    pub fn programs(&self) -> Vec<&str> {
        let (mut names, mut functions) = (Vec::new(), Vec::new());
        for command in self.commands() {
            match command {
                Command::Simple(Simple { words, .. }) => {
                    let mut plain = words.iter().map(plain_text);
                    names.extend(plain.find(|word| *word != Some("exec")).flatten());
                }
                Command::Function { name, .. } => functions.push(name.as_str()),
                _ => {}
            }
        }
        names.retain(|name| !functions.contains(name) && !crate::shell::is_built_in(name));
        names
    }

    /// How many commands are written in it, outside any `$(...)`.
    pub fn size(&self) -> usize {
        self.commands().len()
    }

    fn commands(&self) -> Vec<&Command> {
        let (mut all, mut ahead) = (Vec::new(), vec![&self.0]);
        while let Some(command) = ahead.pop() {
            all.push(&**command);
            match &**command {
                Command::Simple(_) => {}
                Command::List(items) => ahead.extend(items.iter().map(|item| &item.command)),
                Command::Pipeline(stages) => ahead.extend(stages),
                Command::Not(body)
                | Command::Background(body)
                | Command::Subshell(body)
                | Command::Redirected(body, _)
                | Command::For { body, .. }
                | Command::Function { body, .. } => ahead.push(body),
                Command::If { condition, then, otherwise } => {
                    ahead.extend([condition, then].into_iter().chain(otherwise))
                }
                Command::While { condition, body, .. } => ahead.extend([condition, body]),
                Command::Case { arms, .. } => ahead.extend(arms.iter().map(|(_, body)| body)),
            }
        }
        all
    }
}

impl Default for Script {
    fn default() -> Self {
        Self(Command::List(Vec::new()).into())
    }
}

/// The text of a word that has no quotes and no `$`.
pub(crate) fn plain_text(word: &Word) -> Option<&str> {
    if let [Part::Text { text, quoted: false }] = &word[..] { Some(text) } else { None }
}

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
