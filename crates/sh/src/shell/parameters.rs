//! The values of variables, and what `${...}` makes of them.

use super::Dialect;
use super::expand::{BLANKS, Expanded, Expander, Piece};
use crate::syntax::{Operation, Part, Word};
use crate::{Failure, pattern};

impl Expander<'_, '_> {
    pub fn variable(&mut self, name: &str) -> Option<String> {
        let shell = self.shell;
        if let Some(value) = self.latest(name) {
            return Some(value.clone());
        }
        match name {
            "?" => Some(shell.scope.status.to_string()),
            "$" => Some(shell.pid.to_string()),
            "!" => shell.jobs.last().map(u32::to_string),
            "#" => Some(shell.arguments.len().to_string()),
            "-" => Some(shell.options.replace('p', "")),
            "@" | "*" => {
                Some(shell.arguments.join(&String::from_iter(shell.separators().chars().take(1))))
            }
            "0" => Some(shell.name.to_string()),
            _ if let Ok(place @ 1..) = name.parse::<usize>() => {
                shell.arguments.get(place - 1).cloned()
            }
            _ if let Some(value) = shell.scope.variables.get(name) => Some(value.clone()),
            "RANDOM" if shell.dialect != Dialect::Dash => {
                Some((self.cx.system.random() % 32768).to_string())
            }
            "IFS" => Some(BLANKS.into()),
            "HOSTNAME" if matches!(shell.dialect, Dialect::Ash | Dialect::Bash) => {
                Some(self.cx.system.hostname())
            }
            "UID" | "EUID" if shell.dialect == Dialect::Bash => {
                Some(self.cx.system.user().uid.to_string())
            }
            "SECONDS" if shell.dialect.is_like_bash() => {
                Some(self.cx.now().saturating_sub(shell.started?).as_secs().to_string())
            }
            _ => None,
        }
    }

    /// For a parameter that is not set.
    fn fail<T>(&self, words: impl std::fmt::Display) -> Expanded<T> {
        let status = if self.shell.dialect == Dialect::Bash { 127 } else { 2 };
        Err(self.shell.error(words, status).into())
    }

    pub fn parameter(
        &mut self,
        name: &str,
        operation: Option<&Operation>,
        quoted: bool,
        pieces: &mut Vec<Piece>,
    ) -> Expanded<()> {
        let (value, is_list) = (self.variable(name), matches!(name, "@" | "*"));
        let is_bash = self.shell.dialect.is_like_bash();
        let value = match (operation, value) {
            (Some(Operation::Default { sign, has_colon, word }), value) => {
                match (sign, value.filter(|value| !(*has_colon && value.is_empty()))) {
                    ('+', None) => return self.push(String::new(), quoted, pieces),
                    ('+', Some(_)) | ('-', None) => return self.alternative(word, quoted, pieces),
                    ('=', None) => {
                        self.whole(word).inspect(|value| self.set(name, value.clone()))?
                    }
                    (_, None) => {
                        let why = match self.whole(word)? {
                            why if !why.is_empty() => why,
                            _ if !has_colon => "parameter not set".into(),
                            _ if is_bash => "parameter null or not set".into(),
                            _ => "parameter not set or null".into(),
                        };
                        return self.fail(format!("{name}: {why}"));
                    }
                    (_, Some(value)) => value,
                }
            }
            (_, None) if self.shell.has_option('u') => {
                let problem = if is_bash { "unbound variable" } else { "parameter not set" };
                return self.fail(format!("{name}: {problem}"));
            }
            (Some(Operation::Length), _) if is_list && is_bash => {
                return self.push(self.shell.arguments.len().to_string(), quoted, pieces);
            }
            (Some(_), _) if is_list => return Err(Failure::not_simulated("${@:...}").into()),
            (Some(operation), value) => self.edit(value.unwrap_or_default(), operation)?,
            (None, value) => value.unwrap_or_default(),
        };
        if !is_list || (quoted && name == "*") {
            return self.push(value, quoted, pieces);
        }
        for (index, argument) in self.shell.arguments.iter().enumerate() {
            pieces.extend((index > 0).then_some(Piece::Gap));
            self.push(argument.clone(), quoted, pieces)?;
        }
        Ok(())
    }

    /// The word of `${NAME:-word}` keeps its quotes, and the rest of it is split.
    fn alternative(&mut self, word: &Word, quoted: bool, pieces: &mut Vec<Piece>) -> Expanded<()> {
        let mut own = Vec::new();
        self.push(String::new(), quoted, &mut own)?;
        self.pieces(word, &mut own)?;
        let loosened =
            |piece| if let Piece::Literal(text) = piece { Piece::Loose(text) } else { piece };
        pieces.extend(own.into_iter().map(loosened));
        Ok(())
    }

    fn edit(&mut self, value: String, operation: &Operation) -> Expanded<String> {
        self.cx.spend(value.len() >> 10);
        Ok(match operation {
            Operation::Default { .. } => value,
            Operation::Length => value.chars().count().to_string(),
            Operation::Case { is_upper, all } => {
                let end = if *all { value.len() } else { value.ceil_char_boundary(1) };
                let (start, rest) = value.split_at(end);
                (if *is_upper { start.to_uppercase() } else { start.to_lowercase() }) + rest
            }
            Operation::Trim { from_end, longest, pattern } => {
                let cut = self.expression(pattern, &value, *longest)?;
                let expression = match (from_end, longest) {
                    (false, _) => format!("^{cut}(.*)$"),
                    (true, true) => format!("^(.*?){cut}$"),
                    (true, false) => format!("^(.*){cut}$"),
                };
                let kept = pattern::compile(&expression).and_then(|it| it.captures(&value)?.get(1));
                kept.map_or(&*value, |kept| kept.as_str()).into()
            }
            Operation::Replace { .. } | Operation::Slice { .. }
                if self.shell.dialect == Dialect::Dash =>
            {
                return self.fail("Bad substitution");
            }
            Operation::Replace { all, pattern, with } => {
                let (wanted, with) = (self.expression(pattern, &value, true)?, self.whole(with)?);
                let first = match pattern.first() {
                    Some(Part::Text { text, quoted: false })
                        if self.shell.dialect.is_like_bash() && !all =>
                    {
                        text.chars().next()
                    }
                    _ => None,
                };
                let wanted = match first {
                    Some('#') => {
                        format!("^{}", wanted.trim_start_matches('\\').replacen('#', "", 1))
                    }
                    Some('%') => format!("{}$", &wanted[1..]),
                    _ if wanted.is_empty() => return Ok(value),
                    _ => wanted,
                };
                let Some(wanted) = pattern::compile(&wanted) else { return Ok(value) };
                self.count(wanted.find_iter(&value).count().saturating_mul(with.len()))?;
                wanted.replacen(&value, usize::from(!all), regex_lite::NoExpand(&with)).into()
            }
            Operation::Slice { start, length } => {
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

    /// A pattern that is to be matched against `text`, as a regular expression.
    fn expression(&mut self, word: &Word, text: &str, is_greedy: bool) -> Expanded<String> {
        let pattern = self.pattern(word)?;
        // Each counts against the whole command's limit, however little comes of it.
        self.count(text.len() >> 2)?;
        pattern::spend(self.cx, &pattern, text)?;
        Ok(pattern::expression(&pattern, is_greedy))
    }
}
