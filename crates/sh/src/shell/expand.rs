//! Putting values in place of `$NAME`, `$(...)` and `$((...))`, and splitting what comes of it.
//!
//! A `$(...)` takes time. Expansion stops at one that has not run, and starts afresh once it has.
//! So it changes nothing until it has gone through.

use super::{Assignments, Dialect, Shell, Stop, Task, arithmetic};
use crate::syntax::{Node, Part, Word};
use crate::{Context, Failure, pattern};

pub(super) const BLANKS: &str = " \t\n";

pub(super) struct Expander<'a, 'c> {
    pub shell: &'a Shell,
    pub cx: &'a mut Context<'c>,
    /// How many of the shell's outputs it has used, and how many bytes it has made.
    used: usize,
    size: usize,
    assigned: Assignments,
    /// The assignments in front of the command.
    prefixed: Assignments,
}

/// A stretch of an expanded word.
pub(super) enum Piece {
    Literal(String),
    Quoted(String),
    /// The value of something that was not quoted.
    Loose(String),
    /// Between two words of `"$@"`.
    Gap,
}

pub(super) type Expanded<T> = Result<T, Stop>;

impl Shell {
    /// Has `node` run again if that needs the output of a command first.
    pub(super) fn expand<T>(
        &mut self,
        node: &Node,
        cx: &mut Context,
        work: impl FnOnce(&mut Expander) -> Expanded<T>,
    ) -> Expanded<T> {
        if self.outputs.is_empty() {
            self.substituted = None;
        }
        let mut expander = Expander {
            shell: self,
            cx,
            used: 0,
            size: 0,
            assigned: Vec::new(),
            prefixed: Vec::new(),
        };
        let result = work(&mut expander);
        let Expander { assigned, size, used, .. } = expander;
        cx.spend((size >> 8) + used);
        if matches!(result, Err(Stop::Substitute(..))) {
            self.tasks.push(Task::Run(node.clone()));
            return result;
        }
        self.outputs.clear();
        if size > 1024 {
            self.weigh(cx)?;
        }
        assigned.into_iter().try_for_each(|(name, value)| self.assign(name, value, cx))?;
        result
    }
}

impl Expander<'_, '_> {
    pub fn set(&mut self, name: &str, value: String) {
        self.assigned.retain(|(known, _)| known != name);
        self.assigned.push((name.into(), value));
    }

    /// The value that this very command has given a variable.
    pub fn latest(&self, name: &str) -> Option<&String> {
        let found = self.assigned.iter().chain(&self.prefixed).rfind(|(known, _)| known == name);
        found.map(|(_, value)| value)
    }

    pub fn count(&mut self, bytes: usize) -> Expanded<()> {
        let limit = self.cx.system.longest_text();
        self.size += bytes + 1;
        if self.size > limit { Err(Failure::too_long(limit).into()) } else { Ok(()) }
    }

    pub fn pieces<'p>(
        &mut self,
        parts: impl IntoIterator<Item = &'p Part>,
        pieces: &mut Vec<Piece>,
    ) -> Expanded<()> {
        for (index, part) in parts.into_iter().enumerate() {
            match part {
                Part::Text { text, quoted: false } => {
                    let is_home = index == 0 && (text == "~" || text.starts_with("~/"));
                    let home = is_home.then(|| self.variable("HOME")).flatten();
                    let text = home.map_or(text.clone(), |home| home + &text[1..]);
                    self.count(text.len())?;
                    pieces.push(Piece::Literal(text));
                }
                Part::Text { text, .. } => self.push(text.clone(), true, pieces)?,
                Part::Parameter { name, operation, quoted } => {
                    self.parameter(name, operation.as_ref(), *quoted, pieces)?
                }
                Part::Output { script, quoted } => {
                    let Some(output) = self.shell.outputs.get(self.used) else {
                        let assigned = [&self.assigned[..], &self.prefixed].concat();
                        return Err(Stop::Substitute(script.clone(), assigned));
                    };
                    self.used += 1;
                    self.push(output.clone(), *quoted, pieces)?
                }
                Part::Arithmetic(word) => {
                    let number = self.number(word)?;
                    self.push(number.to_string(), true, pieces)?
                }
            }
        }
        Ok(())
    }

    pub fn push(&mut self, value: String, quoted: bool, pieces: &mut Vec<Piece>) -> Expanded<()> {
        self.count(value.len())?;
        pieces.push(if quoted { Piece::Quoted(value) } else { Piece::Loose(value) });
        Ok(())
    }

    pub fn number(&mut self, word: &Word) -> Expanded<i64> {
        let text = self.whole(word)?;
        self.calculate(&text)
    }

    pub fn calculate(&mut self, text: &str) -> Expanded<i64> {
        self.cx.spend(text.len() >> 4);
        let (shell, dialect) = (self.shell, self.shell.dialect);
        arithmetic::evaluate(text, self).map_err(|problem| {
            let words = match dialect {
                Dialect::Ash => problem.into(),
                _ => format!("{}: {problem}", text.trim()),
            };
            shell.error(words, if dialect == Dialect::Bash { 1 } else { 2 }).into()
        })
    }

    pub fn joined(&mut self, word: &Word, quote: fn(&str) -> String) -> Expanded<String> {
        let mut pieces = Vec::new();
        self.pieces(word, &mut pieces)?;
        let text = |piece| match piece {
            Piece::Literal(text) | Piece::Loose(text) => text,
            Piece::Quoted(text) => quote(&text),
            Piece::Gap => " ".into(),
        };
        Ok(pieces.into_iter().map(text).collect())
    }

    /// As one text, as for an assignment.
    pub fn whole(&mut self, word: &Word) -> Expanded<String> {
        self.joined(word, str::to_owned)
    }

    /// The same, with what was quoted made plain.
    pub fn pattern(&mut self, word: &Word) -> Expanded<String> {
        self.joined(word, pattern::escape)
    }

    pub fn matches(&mut self, word: &Word, text: &str) -> Expanded<bool> {
        let pattern = self.pattern(word)?;
        Ok(pattern::matches(self.cx, &pattern, text)?)
    }

    /// Each sees those before it.
    pub fn assignments(&mut self, all: &[(String, Word)]) -> Expanded<Assignments> {
        for (name, word) in all {
            let value = self.whole(word)?;
            self.prefixed.push((name.clone(), value));
        }
        Ok(std::mem::take(&mut self.prefixed))
    }
}
