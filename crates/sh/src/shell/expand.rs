//! Putting values in place of `$NAME`, `$(...)` and `$((...))`, and splitting what comes of it.
//!
//! A `$(...)` takes time. Expansion stops at one that has not run, and starts afresh once it has.
//! So it changes nothing until it has gone through.

use super::{Dialect, Shell, Stop, Task, arithmetic, braces};
use crate::syntax::{Node, Operation, Part, Word, assignment, plain_text};
use crate::{Context, Failure, pattern};

pub(super) const BLANKS: &str = " \t\n";

pub(super) struct Expander<'a, 'c> {
    shell: &'a Shell,
    cx: &'a mut Context<'c>,
    /// How many of the shell's outputs it has used, and how many bytes it has made.
    used: usize,
    size: usize,
    assigned: Vec<(String, String)>,
}

/// A stretch of an expanded word.
enum Piece {
    Literal(String),
    Quoted(String),
    /// The value of something that was not quoted.
    Loose(String),
    /// Between two words of `"$@"`.
    Gap,
}

type Expanded<T> = Result<T, Stop>;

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
        let mut expander = Expander { shell: self, cx, used: 0, size: 0, assigned: Vec::new() };
        let result = work(&mut expander);
        let Expander { assigned, size, used, .. } = expander;
        cx.spend((size >> 8) + used);
        if matches!(result, Err(Stop::Substitute(_))) {
            self.tasks.push(Task::Run(node.clone()));
            return result;
        }
        self.outputs.clear();
        assigned.into_iter().try_for_each(|(name, value)| self.assign(name, value, cx))?;
        result
    }
}

impl Expander<'_, '_> {
    pub fn variable(&mut self, name: &str) -> Option<String> {
        let shell = self.shell;
        if let Some((_, value)) = self.assigned.iter().rfind(|(known, _)| known == name) {
            return Some(value.clone());
        }
        match name {
            "?" => Some(shell.scope.status.to_string()),
            "$" => Some(shell.pid.to_string()),
            "!" => shell.jobs.last().map(u32::to_string),
            "#" => Some(shell.arguments.len().to_string()),
            "-" => Some(shell.options.replace('p', "")),
            "@" | "*" => Some(shell.arguments.join(" ")),
            "0" => Some(shell.name.to_string()),
            _ if let Ok(place @ 1..) = name.parse::<usize>() => {
                shell.arguments.get(place - 1).cloned()
            }
            _ if let Some(value) = shell.scope.variables.get(name) => Some(value.clone()),
            "RANDOM" if shell.dialect != Dialect::Dash => {
                Some((self.cx.system.random() % 32768).to_string())
            }
            _ => None,
        }
    }

    pub fn set(&mut self, name: &str, value: String) {
        self.assigned.push((name.into(), value));
    }

    fn fail<T>(&self, words: impl std::fmt::Display) -> Expanded<T> {
        Err(self.shell.error(words, if self.shell.dialect == Dialect::Bash { 1 } else { 2 }).into())
    }

    fn count(&mut self, bytes: usize) -> Expanded<()> {
        let limit = self.cx.system.longest_text();
        self.size += bytes + 1;
        if self.size > limit { Err(Failure::too_long(limit).into()) } else { Ok(()) }
    }

    fn pieces(&mut self, word: &[Part], pieces: &mut Vec<Piece>) -> Expanded<()> {
        for (index, part) in word.iter().enumerate() {
            let (value, quoted) = match part {
                Part::Text { text, quoted: false } => {
                    let is_home = index == 0 && (text == "~" || text.starts_with("~/"));
                    let home = self.variable("HOME").filter(|_| is_home);
                    self.count(text.len())?;
                    pieces.push(Piece::Literal(home.map_or(text.clone(), |it| it + &text[1..])));
                    continue;
                }
                Part::Text { text, .. } => (text.clone(), true),
                Part::Parameter { name, operation: None, quoted: true } if name == "@" => {
                    for (index, argument) in self.shell.arguments.iter().enumerate() {
                        self.count(argument.len())?;
                        pieces.extend((index > 0).then_some(Piece::Gap));
                        pieces.push(Piece::Quoted(argument.clone()));
                    }
                    continue;
                }
                Part::Parameter { name, operation, quoted } => {
                    (self.parameter(name, operation.as_ref())?, *quoted)
                }
                Part::Output { script, quoted } => {
                    self.used += 1;
                    let output = self.shell.outputs.get(self.used - 1);
                    (output.ok_or_else(|| Stop::Substitute(script.clone()))?.clone(), *quoted)
                }
                Part::Arithmetic(word) => (self.number(word)?.to_string(), true),
            };
            self.count(value.len())?;
            pieces.push(if quoted { Piece::Quoted(value) } else { Piece::Loose(value) });
        }
        Ok(())
    }

    fn number(&mut self, word: &Word) -> Expanded<i64> {
        let text = self.whole(word)?;
        arithmetic::evaluate(&text, self).or_else(|problem| self.fail(problem))
    }

    fn parameter(&mut self, name: &str, operation: Option<&Operation>) -> Expanded<String> {
        let value = self.variable(name);
        if let Some(Operation::Default { sign, has_colon, word }) = operation {
            return match (sign, value.filter(|value| !(*has_colon && value.is_empty()))) {
                ('+', None) => Ok(String::new()),
                ('+', Some(_)) | ('-', None) => self.whole(word),
                ('=', None) => self.whole(word).inspect(|value| self.set(name, value.clone())),
                (_, None) if word.is_empty() => {
                    self.fail(format!("{name}: parameter not set or null"))
                }
                (_, None) => self.whole(word).and_then(|why| self.fail(format!("{name}: {why}"))),
                (_, Some(value)) => Ok(value),
            };
        }
        if value.is_none() && self.shell.has_option('u') {
            let is_bash = matches!(self.shell.dialect, Dialect::Bash | Dialect::Prompt);
            let problem = if is_bash { "unbound variable" } else { "parameter not set" };
            return self.fail(format!("{name}: {problem}"));
        }
        let value = value.unwrap_or_default();
        Ok(match operation {
            None | Some(Operation::Default { .. }) => value,
            Some(Operation::Length) => value.chars().count().to_string(),
            Some(Operation::Trim { from_end, longest, pattern }) => {
                let cut = pattern::expression(&self.pattern(pattern)?, *longest);
                let expression = match (from_end, longest) {
                    (false, _) => format!("^{cut}(.*)$"),
                    (true, true) => format!("^(.*?){cut}$"),
                    (true, false) => format!("^(.*){cut}$"),
                };
                let kept = pattern::compile(&expression).and_then(|it| it.captures(&value)?.get(1));
                kept.map_or(&*value, |kept| kept.as_str()).into()
            }
            Some(Operation::Replace { .. } | Operation::Slice { .. })
                if self.shell.dialect == Dialect::Dash =>
            {
                return self.fail("Bad substitution");
            }
            Some(Operation::Replace { all, pattern, with }) => {
                let (wanted, with) = (self.pattern(pattern)?, self.whole(with)?);
                let wanted = pattern::compile(&pattern::expression(&wanted, true));
                let Some(wanted) = wanted.filter(|_| !pattern.is_empty()) else { return Ok(value) };
                self.count(wanted.find_iter(&value).count().saturating_mul(with.len()))?;
                wanted.replacen(&value, usize::from(!all), regex_lite::NoExpand(&with)).into()
            }
            Some(Operation::Slice { start, length }) => {
                let count = value.chars().count() as i64;
                let place = |at: i64| (if at < 0 { count + at } else { at }).clamp(0, count);
                let start = place(self.number(start)?);
                let end = match length.as_ref().map(|length| self.number(length)).transpose()? {
                    Some(length) => {
                        place(if length < 0 { length } else { start.saturating_add(length) })
                    }
                    None => count,
                };
                value.chars().take(end as usize).skip(start as usize).collect()
            }
        })
    }

    fn joined(&mut self, word: &Word, quote: fn(&str) -> String) -> Expanded<String> {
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

    /// Split into words, with patterns replaced by the files that match.
    fn fields(&mut self, word: &Word, all: &mut Vec<String>) -> Expanded<()> {
        let mut pieces = Vec::new();
        self.pieces(word, &mut pieces)?;
        let separators = self.variable("IFS").unwrap_or(BLANKS.into());
        let (mut fields, mut current) = (Vec::new(), None::<Field>);
        for piece in pieces {
            match piece {
                Piece::Gap => fields.extend(current.take()),
                Piece::Literal(text) => current.get_or_insert_default().push(&text, false),
                Piece::Quoted(text) => current.get_or_insert_default().push(&text, true),
                Piece::Loose(text) => {
                    for part in text.split_inclusive(|letter| separators.contains(letter)) {
                        let bare = part.strip_suffix(|letter| separators.contains(letter));
                        if !bare.is_some_and(str::is_empty) || !BLANKS.contains(part) {
                            current.get_or_insert_default().push(bare.unwrap_or(part), false);
                        }
                        fields.extend(current.take_if(|_| bare.is_some()));
                    }
                }
            }
        }
        for field in fields.into_iter().chain(current) {
            let paths = if field.has_wildcards {
                pattern::paths(&field.pattern, self.cx)
            } else {
                Vec::new()
            };
            self.count(paths.iter().map(String::len).sum())?;
            if paths.is_empty() { all.push(field.text) } else { all.extend(paths) }
        }
        Ok(())
    }

    pub fn all_fields(&mut self, words: &[Word]) -> Expanded<Vec<String>> {
        let (mut all, dialect) = (Vec::new(), self.shell.dialect);
        for word in words {
            match braces::expand(word, dialect)? {
                Some(words) => words.iter().try_for_each(|word| self.fields(word, &mut all))?,
                None => self.fields(word, &mut all)?,
            }
        }
        Ok(all)
    }

    /// The words of a command. A few commands take theirs whole.
    pub fn command(&mut self, words: &[Word]) -> Expanded<Vec<String>> {
        let (name, mut all) = (words.first().and_then(plain_text), Vec::<String>::new());
        for word in words {
            match name {
                Some("[[")
                    if all.last().is_some_and(|sign| ["=", "==", "!="].contains(&&**sign)) =>
                {
                    all.push(self.pattern(word)?)
                }
                Some("[[") => all.push(self.whole(word)?),
                Some("export" | "local" | "readonly" | "alias") if assignment(word).is_some() => {
                    all.push(self.whole(word)?)
                }
                _ => all.extend(self.all_fields(std::slice::from_ref(word))?),
            }
        }
        Ok(all)
    }
}

#[derive(Default)]
struct Field {
    text: String,
    pattern: String,
    has_wildcards: bool,
}

impl Field {
    fn push(&mut self, text: &str, quoted: bool) {
        self.text += text;
        self.pattern += &if quoted { pattern::escape(text) } else { text.replace('\\', "\\\\") };
        self.has_wildcards |= !quoted && text.len() > 1 && text.contains('[');
        self.has_wildcards |= !quoted && text.contains(['*', '?']);
    }
}
