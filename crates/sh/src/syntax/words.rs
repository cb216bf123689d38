//! Parsing quotes and all that starts with `$`.

use super::parser::{Parsed, Parser};
use super::{Command, Node, Operation, Part, Problem, Simple, Word};
use crate::tools::unescape;

const SPECIAL_PARAMETERS: &str = "?$!#@*-";

fn push(word: &mut Word, letter: char, quoted: bool) {
    match word.last_mut() {
        Some(Part::Text { text, quoted: same }) if *same == quoted => text.push(letter),
        _ => word.push(Part::Text { text: letter.into(), quoted }),
    }
}

impl Parser<'_> {
    /// Up to one of `ends`. `quoted` is for a word within double quotes.
    pub(super) fn word_until(&mut self, ends: &str, quoted: bool) -> Parsed<Word> {
        let mut word = Word::new();
        while !self.rest().starts_with(|next| ends.contains(next)) {
            match self.next() {
                None => break,
                Some('\'') if !quoted => {
                    let text = self.until_quote('\'', false)?;
                    word.push(Part::Text { text, quoted: true });
                }
                Some('"') => self.interpolate(&mut word, Some('"'))?,
                Some('$') if !quoted && !self.is_dash() && self.eat("'") => {
                    let bytes = unescape(&self.until_quote('\'', true)?).0;
                    word.push(Part::Text {
                        text: String::from_utf8_lossy(&bytes).into(),
                        quoted: true,
                    });
                }
                Some('$') => self.expansion(&mut word, quoted)?,
                Some('`') => self.backquotes(&mut word, quoted)?,
                Some('\\') => match self.next() {
                    Some('\n') if !self.rest().is_empty() => {}
                    Some('\n') | None => return self.fail(Problem::NoCommand),
                    Some(escaped) => push(&mut word, escaped, true),
                },
                Some(letter) => push(&mut word, letter, quoted),
            }
        }
        Ok(word)
    }

    fn until_quote(&mut self, quote: char, has_escapes: bool) -> Parsed<String> {
        let (opened, mut text) = (self.at, String::new());
        loop {
            match self.next() {
                Some(letter) if letter == quote => return Ok(text),
                Some('\\') if has_escapes => match self.next() {
                    Some(letter) if letter == quote => text.push(letter),
                    other => text.extend(['\\'].into_iter().chain(other)),
                },
                Some(letter) => text.push(letter),
                None => {
                    self.at = opened;
                    return self.fail(Problem::Unclosed(quote.into()));
                }
            }
        }
    }

    /// Text in which only `$`, `` ` `` and `\` are special, up to `end` or to the end of the text.
    pub(super) fn interpolate(&mut self, word: &mut Word, end: Option<char>) -> Parsed<()> {
        let opened = self.at;
        // `""` is an empty word, and `"$@"` may be no word at all.
        if self.rest().chars().next() == end {
            word.push(Part::Text { text: String::new(), quoted: true });
        }
        loop {
            let is_special = |next| "$\\`".contains(next) || Some(next) == end;
            match self.next() {
                next if next == end => return Ok(()),
                None => {
                    self.at = opened;
                    return self.fail(Problem::Unclosed("\"".into()));
                }
                Some('$') => self.expansion(word, true)?,
                Some('`') => self.backquotes(word, true)?,
                Some('\\') if self.eat("\n") => {}
                Some('\\') if self.rest().starts_with(is_special) => {
                    push(word, self.next().unwrap_or_default(), true)
                }
                Some(letter) => push(word, letter, true),
            }
        }
    }

    fn backquotes(&mut self, word: &mut Word, quoted: bool) -> Parsed<()> {
        let text = self.until_quote('`', true)?.replace("\\$", "$").replace("\\\\", "\\");
        let text = if quoted { text.replace("\\\"", "\"") } else { text };
        let script =
            self.nested(|outer| match Parser::new(&text, outer.dialect, outer.depth).whole() {
                Err(error) if error.is_unfinished() => outer.fail(Problem::Unexpected("`".into())),
                parsed => parsed.or_else(|error| outer.fail(error.problem)),
            })?;
        word.push(Part::Output { script, quoted });
        Ok(())
    }

    /// What follows a `$`.
    fn expansion(&mut self, word: &mut Word, quoted: bool) -> Parsed<()> {
        let part = if self.eat("((") {
            Part::Arithmetic(self.nested(Self::arithmetic)?)
        } else if self.eat("(") {
            let script = self.nested(Self::substitution)?;
            if self.eat(")") {
                Part::Output { script, quoted }
            } else {
                return self.unexpected(")");
            }
        } else if self.eat("{") {
            self.nested(|parser| parser.braces(quoted))?
        } else {
            match self.parameter(false) {
                name if name.is_empty() => {
                    push(word, '$', quoted);
                    return Ok(());
                }
                name => Part::Parameter { name, operation: None, quoted },
            }
        };
        word.push(part);
        Ok(())
    }

    /// bash's `$(< file)` reads the file.
    fn substitution(&mut self) -> Parsed<Node> {
        let (line, rest) = (self.line(), self.rest());
        let reads = self.dialect.is_like_bash() && rest.starts_with('<') && !rest.starts_with("<<");
        let mut redirects = Vec::new();
        if !reads || !self.redirect(&mut redirects)? {
            return self.list();
        }
        self.skip_blanks();
        let words = vec![vec![Part::Text { text: "cat".into(), quoted: true }]];
        Ok(Command::Simple(Simple { line, words, redirects, ..Simple::default() }).into())
    }

    fn parameter(&mut self, is_in_braces: bool) -> String {
        let is_alone = |first: char| {
            SPECIAL_PARAMETERS.contains(first) || (first.is_ascii_digit() && !is_in_braces)
        };
        match self.rest().starts_with(is_alone) {
            true => String::from_iter(self.next()),
            false => {
                self.take_while(|letter| letter.is_ascii_alphanumeric() || letter == '_').into()
            }
        }
    }

    /// What follows `((`.
    pub(super) fn arithmetic(&mut self) -> Parsed<Word> {
        let (mut word, mut open) = (Word::new(), 0);
        loop {
            word.extend(self.word_until("()", true)?);
            if open == 0 && self.eat("))") {
                return Ok(word);
            }
            match self.next() {
                Some(sign) if sign == '(' || open > 0 => {
                    open += if sign == '(' { 1 } else { -1 };
                    push(&mut word, sign, true);
                }
                Some(_) => return self.fail(Problem::BadSubstitution),
                None => return self.fail(Problem::Unclosed("))".into())),
            }
        }
    }

    /// What follows `${`.
    fn braces(&mut self, quoted: bool) -> Parsed<Part> {
        let wants_length = !self.rest().starts_with("#}") && self.eat("#");
        let mut name = self.parameter(true);
        if self.dialect.is_like_bash() {
            if name == "BASH_REMATCH" && self.eat("[") {
                name += &format!("[{}]", self.parameter(true));
                self.eat("]");
            } else if self.rest().starts_with('[') {
                return self.fail(Problem::NotSimulated("${NAME[...]}"));
            } else if name == "!" && !self.rest().starts_with(['}', ':']) {
                return self.fail(Problem::NotSimulated("${!NAME}"));
            }
        }
        let operation =
            if wants_length { Some(Operation::Length) } else { self.operation(quoted)? };
        match self.next() {
            Some('}') if !name.is_empty() => Ok(Part::Parameter { name, operation, quoted }),
            Some(_) => self.fail(Problem::BadSubstitution),
            None => self.fail(Problem::Unclosed("}".into())),
        }
    }

    fn operation(&mut self, quoted: bool) -> Parsed<Option<Operation>> {
        let is_bash = self.dialect.is_like_bash();
        if let Some(sign) =
            ["^^", "^", ",,", ","].into_iter().find(|sign| is_bash && self.eat(sign))
        {
            return Ok(Some(Operation::Case {
                is_upper: sign.starts_with('^'),
                all: sign.len() == 2,
            }));
        }
        let has_colon = self.eat(":");
        let sign = ["-", "=", "+", "?"].into_iter().find(|sign| self.eat(sign));
        Ok(Some(if let Some(sign) = sign.and_then(|sign| sign.chars().next()) {
            Operation::Default { sign, has_colon, word: self.word_until("}", quoted)? }
        } else if has_colon {
            let start = self.word_until(":}", true)?;
            let length = if self.eat(":") { Some(self.word_until("}", true)?) } else { None };
            Operation::Slice { start, length }
        } else if let Some(sign) = ["##", "#", "%%", "%"].into_iter().find(|sign| self.eat(sign)) {
            let (from_end, longest) = (sign.starts_with('%'), sign.len() == 2);
            Operation::Trim { from_end, longest, pattern: self.word_until("}", false)? }
        } else if self.eat("/") {
            let (all, pattern) = (self.eat("/"), self.word_until("/}", false)?);
            self.eat("/");
            Operation::Replace { all, pattern, with: self.word_until("}", quoted)? }
        } else {
            return Ok(None);
        }))
    }
}
