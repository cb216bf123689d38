//! POSIX's regular expressions, put into the syntax of regex-lite.
//!
//! Where several alternatives match at one place, the first is taken, and not the longest.

use std::ops::{Range, RangeInclusive};

use regex_lite::{Captures, RegexBuilder};

use super::format::{eat, take_letter};
use super::inputs::check_length;
use super::steps::{Steps, too_many_steps};
use crate::{Context, Failure};

/// The sizes in bytes that an expression is tried at. The first that fits tells what it costs.
const SIZES: [usize; 4] = [1 << 10, 1 << 12, 1 << 15, 1 << 18];

#[derive(Clone, Copy)]
pub struct Syntax {
    pub is_extended: bool,
    /// What a backslash escapes even between brackets, such as the `n` of `\n`.
    pub escapes: &'static str,
}

#[derive(Clone, Debug)]
pub struct Regex {
    compiled: regex_lite::Regex,
    steps_per_byte: usize,
    /// Whether each search may read to the end of the text, though its match is short.
    reads_ahead: bool,
}

/// Of a replacement.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    Letter(char),
    /// 0 is the whole match.
    Group(usize),
}

impl Regex {
    /// `translated` is in regex-lite's syntax. `None` if it is malformed.
    pub fn new(
        cx: &mut Context,
        steps: &mut Steps,
        translated: &str,
        ignores_case: bool,
    ) -> Result<Option<Self>, Failure> {
        let mut builder = RegexBuilder::new(translated);
        builder.case_insensitive(ignores_case).dot_matches_new_line(true);
        let has_any = |signs: &[&str]| signs.iter().any(|sign| translated.contains(sign));
        let reads_ahead = has_any(&["*", "+", ",}"]) && has_any(&["|", ")?", ")*", ")+", "){"]);
        for size in SIZES {
            steps.take(cx, size + translated.len())?;
            match builder.size_limit(size).build() {
                Ok(compiled) => {
                    // A search copies where each group is, from state to state.
                    let steps_per_byte = (size >> 10) * (1 + compiled.captures_len() / 16);
                    return Ok(Some(Self { compiled, steps_per_byte, reads_ahead }));
                }
                Err(error) if error.to_string().contains("size limit") => {}
                Err(_) => return Ok(None),
            }
        }
        Err(too_many_steps())
    }

    pub fn groups(&self) -> usize {
        self.compiled.captures_len() - 1
    }

    fn cost(&self, bytes: usize) -> usize {
        (bytes + 1).saturating_mul(self.steps_per_byte)
    }

    pub fn is_match(
        &self,
        cx: &mut Context,
        steps: &mut Steps,
        text: &str,
    ) -> Result<bool, Failure> {
        steps.take(cx, self.cost(text.len()))?;
        Ok(self.compiled.is_match(text))
    }

    /// Visits the matches until `visit` answers `false`.
    pub fn each_match(
        &self,
        cx: &mut Context,
        steps: &mut Steps,
        text: &str,
        mut visit: impl FnMut(&mut Context, Range<usize>, &Captures) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        steps.take(cx, self.cost(text.len()))?;
        for groups in self.compiled.captures_iter(text) {
            let range = groups.get(0).map_or(0..0, |whole| whole.range());
            let ahead = if self.reads_ahead { text.len() - range.end } else { 0 };
            if !visit(cx, range, &groups)? {
                break;
            }
            steps.take(cx, self.cost(ahead))?;
        }
        Ok(())
    }

    /// Replaces the matches with these numbers, from 1. Also says how many those were.
    pub fn replace(
        &self,
        cx: &mut Context,
        steps: &mut Steps,
        text: &str,
        numbers: RangeInclusive<usize>,
        replacement: &[Part],
    ) -> Result<(String, usize), Failure> {
        let (mut result, mut copied, mut seen, mut replaced) = (String::new(), 0, 0, 0);
        let mut parts = Steps::default();
        self.each_match(cx, steps, text, |cx, range, groups| {
            seen += 1;
            if numbers.contains(&seen) {
                parts.take(cx, replacement.len())?;
                result += &text[copied..range.start];
                (copied, replaced) = (range.end, replaced + 1);
                for part in replacement {
                    match *part {
                        Part::Letter(letter) => result.push(letter),
                        Part::Group(index) => {
                            result.extend(groups.get(index).map(|it| it.as_str()))
                        }
                    }
                    check_length(cx, result.len() + text.len() - copied)?;
                }
            }
            Ok(seen < *numbers.end())
        })?;
        steps.take(cx, replacement.len().saturating_mul(replaced) + result.len() / 16)?;
        Ok((result + &text[copied..], replaced))
    }
}

/// Takes all up to `delimiter` from the start of `text`, and the delimiter. That does not end it
/// after a backslash, nor between the brackets of a regular expression.
pub fn delimited(text: &mut &str, delimiter: char, is_regex: bool) -> Option<String> {
    let (mut result, mut is_in_brackets) = (String::new(), false);
    loop {
        match take_letter(text)? {
            letter if letter == delimiter && !is_in_brackets => return Some(result),
            '\\' if text.starts_with(delimiter) => result.extend(take_letter(text)),
            '\\' if !is_in_brackets => result.extend(['\\', take_letter(text)?]),
            '[' if is_regex && !is_in_brackets => {
                is_in_brackets = true;
                result.push('[');
                result.extend(["^", "]"].into_iter().filter(|first| eat(text, first)));
            }
            letter => {
                is_in_brackets &= letter != ']';
                result.push(letter);
            }
        }
    }
}

/// The character that a backslash and `letter` stand for.
pub fn escaped(letter: char) -> char {
    "nrt".find(letter).map_or(letter, |index| ['\n', '\r', '\t'][index])
}

fn literal(letter: char) -> String {
    regex_lite::escape(letter.encode_utf8(&mut [0; 4]))
}

impl Syntax {
    /// What is malformed stays so.
    pub fn translate(self, pattern: &str) -> Result<String, Failure> {
        let (mut result, mut letters) = (String::new(), pattern.chars());
        // The operator just before. The start counts as that of a group.
        let mut previous = Some('(');
        while let Some(first) = letters.next() {
            let is_escaped = first == '\\';
            let Some(letter) = (if is_escaped { letters.next() } else { Some(first) }) else {
                return Ok(result + "(");
            };
            let rest = letters.as_str();
            let is_first = matches!(previous, Some('(' | '|' | '^'));
            let is_operator = match letter {
                '(' | ')' | '|' => is_escaped != self.is_extended,
                '+' | '?' => is_escaped != self.is_extended && !is_first,
                '{' => is_escaped != self.is_extended && self.interval(rest).is_some(),
                _ if is_escaped => false,
                '*' => !is_first || self.is_extended,
                '^' => is_first || self.is_extended,
                '$' => {
                    let is_last = ["\\)", "\\|"].iter().any(|end| rest.starts_with(end));
                    is_last || rest.is_empty() || self.is_extended
                }
                _ => matches!(letter, '.' | '['),
            };
            match letter {
                '1'..='9' if is_escaped => {
                    return Err(Failure::not_simulated(format!("/{pattern}/")));
                }
                'w' | 'W' | 's' | 'S' | 'b' | 'B' | '<' | '>' if is_escaped => {
                    result.extend(['\\', letter]);
                }
                _ if is_escaped && !is_operator && !self.escapes.is_empty() => {
                    result += &literal(escaped(letter));
                }
                _ if !is_operator => result += &literal(letter),
                '[' => result += &self.bracket(&mut letters),
                '{' if let Some((counts, rest)) = self.interval(rest) => {
                    let zero = if counts.starts_with(',') { "0" } else { "" };
                    result += &format!("{{{zero}{counts}}}");
                    letters = rest.chars();
                }
                '*' if is_first => {}
                // A repetition is never lazy here.
                '?' if matches!(previous, Some('*' | '+' | '?' | '{')) => result += "{0,1}",
                _ => result.push(letter),
            }
            previous = is_operator.then_some(letter);
        }
        Ok(result)
    }

    /// What is between the braces of `{2,3}`, and what follows them.
    fn interval(self, text: &str) -> Option<(&str, &str)> {
        let length =
            text.find(|it: char| !it.is_ascii_digit() && it != ',').filter(|at| *at > 0)?;
        let rest = text[length..].strip_prefix(if self.is_extended { "}" } else { "\\}" })?;
        Some((&text[..length], rest))
    }

    fn bracket(self, letters: &mut std::str::Chars) -> String {
        let mut result = String::from("[");
        while let Some(letter) = letters.next() {
            let (rest, is_first) = (letters.as_str(), result == "[" || result == "[^");
            match letter {
                '^' if result == "[" => result.push('^'),
                ']' if !is_first => return result + "]",
                '-' if !is_first && !rest.starts_with(']') => result.push('-'),
                '[' if rest.starts_with(':')
                    && let Some((class, rest)) = rest.split_once(":]") =>
                {
                    result += &format!("[{class}:]");
                    *letters = rest.chars();
                }
                '\\' if rest.starts_with(|next| self.escapes.contains(next)) => {
                    result.extend(letters.next().map(escaped).map(literal));
                }
                _ => result += &literal(letter),
            }
        }
        result
    }
}
