//! The functions that are built into `awk`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Awk;
use super::syntax::Expression;
use super::value::Value;
use super::variables::Slot;
use crate::tools::format::{Conversion, eat, take, take_letter};
use crate::tools::inputs::{check_length, error};
use crate::tools::regex::{Part, Regex, Syntax};
use crate::tools::steps::Steps;
use crate::{Context, Failure};

/// Each with how many arguments it takes.
pub static FUNCTIONS: [(&str, RangeInclusive<usize>); 14] = [
    ("gsub", 2..=3),
    ("index", 2..=2),
    ("int", 1..=1),
    ("length", 0..=1),
    ("match", 2..=2),
    ("rand", 0..=0),
    ("split", 2..=3),
    ("sprintf", 1..=usize::MAX),
    ("sqrt", 1..=1),
    ("srand", 0..=1),
    ("sub", 2..=3),
    ("substr", 2..=3),
    ("tolower", 1..=1),
    ("toupper", 1..=1),
];
/// Of those that are made from text as the program runs.
const MOST_REGEXES_KEPT: usize = 4;

pub fn compile(cx: &mut Context, steps: &mut Steps, pattern: &str) -> Result<Regex, Failure> {
    let syntax = Syntax { is_extended: true, escapes: cx.either("nrt\\", "nrt\\[]-.") };
    Regex::new(cx, steps, &syntax.translate(pattern)?, false)?.ok_or_else(|| {
        let gnu = format!("regular expression compile failed\n{pattern}");
        error(cx, format!("bad regex '{pattern}'"), gnu, cx.either(1, 2))
    })
}

impl Awk {
    pub fn call(
        &mut self,
        cx: &mut Context,
        name: &str,
        arguments: &[Expression],
    ) -> Result<Value, Failure> {
        match (name, arguments) {
            ("length", []) => Ok(self.variables.record.len().into()),
            ("length", [argument])
                if let Some(array) =
                    argument.name().and_then(|it| self.variables.arrays.get(it)) =>
            {
                Ok(array.len().into())
            }
            ("split", [text, array, separator @ ..]) => {
                self.split(cx, text, array, separator.first())
            }
            ("sub" | "gsub", [regex, replacement, target @ ..]) => {
                let (last, record) =
                    (if name == "sub" { 1 } else { usize::MAX }, Expression::record());
                self.substitute(cx, [regex, replacement, target.first().unwrap_or(&record)], last)
            }
            ("match", [text, regex]) => self.find(cx, text, regex),
            _ => {
                let values = self.evaluate_all(cx, arguments)?;
                self.compute(cx, name, &values)
            }
        }
    }

    /// The functions that need only the values of their arguments.
    fn compute(
        &mut self,
        cx: &mut Context,
        name: &str,
        values: &[Value],
    ) -> Result<Value, Failure> {
        Ok(match (name, values) {
            ("length", [text]) => text.text().len().into(),
            ("index", [text, part]) => {
                text.text().find(&*part.text()).map_or(0, |at| at + 1).into()
            }
            ("substr", [text, start, length @ ..]) => {
                let (text, start) = (text.text(), (start.number() as usize).saturating_sub(1));
                let length = length.first().map_or(usize::MAX, |length| length.number() as usize);
                let rest = text.as_bytes().get(start..).unwrap_or_default();
                Value::from(&*String::from_utf8_lossy(&rest[..length.min(rest.len())]))
            }
            ("tolower", [text]) => Value::from(&*text.text().to_ascii_lowercase()),
            ("toupper", [text]) => Value::from(&*text.text().to_ascii_uppercase()),
            ("sprintf", _) => Value::from(&*String::from_utf8_lossy(&self.format(cx, values)?)),
            ("int", [number]) => Value::Number(number.number().trunc()),
            ("sqrt", [number]) => Value::Number(number.number().sqrt()),
            ("rand", []) => Value::Number((cx.system.random() >> 11) as f64 / (1_u64 << 53) as f64),
            // The numbers are always as if it had been called.
            ("srand", []) => Value::Number(0.0),
            _ => return Err(Failure::not_simulated(format!("awk {name}(N)"))),
        })
    }

    pub fn regex(&mut self, cx: &mut Context, expression: &Expression) -> Result<Regex, Failure> {
        if let Expression::Regex(regex) = expression {
            return Ok(regex.clone());
        }
        let pattern = self.evaluate(cx, expression)?.text();
        self.regex_from(cx, &pattern)
    }

    fn regex_from(&mut self, cx: &mut Context, pattern: &Arc<str>) -> Result<Regex, Failure> {
        if let Some((_, regex)) = self.regexes.iter().find(|(known, _)| known == pattern) {
            return Ok(regex.clone());
        }
        let regex = compile(cx, &mut self.steps, pattern)?;
        self.regexes.truncate(MOST_REGEXES_KEPT - 1);
        self.regexes.insert(0, (pattern.clone(), regex.clone()));
        Ok(regex)
    }

    fn find(
        &mut self,
        cx: &mut Context,
        text: &Expression,
        regex: &Expression,
    ) -> Result<Value, Failure> {
        let (text, mut start, mut length) =
            (self.evaluate(cx, text)?.text(), 0, Value::Number(-1.0));
        self.regex(cx, regex)?.each_match(cx, &mut self.steps, &text, |_, range, _| {
            (start, length) = (range.start + 1, range.len().into());
            Ok(false)
        })?;
        self.set(cx, &Slot::Variable("RSTART"), start.into())?;
        self.set(cx, &Slot::Variable("RLENGTH"), length)?;
        Ok(start.into())
    }

    /// Replaces the matches up to the `last`.
    fn substitute(
        &mut self,
        cx: &mut Context,
        [regex, replacement, target]: [&Expression; 3],
        last: usize,
    ) -> Result<Value, Failure> {
        let Expression::Place(target) = target else { return Err(wrong_argument(cx)) };
        let (regex, replacement) = (self.regex(cx, regex)?, self.evaluate(cx, replacement)?.text());
        let (mut rest, mut parts) = (&*replacement, Vec::new());
        while let Some(letter) = take_letter(&mut rest) {
            parts.push(match letter {
                '&' => Part::Group(0),
                '\\' if eat(&mut rest, "&") => Part::Letter('&'),
                '\\' if eat(&mut rest, "\\") => Part::Letter('\\'),
                letter => Part::Letter(letter),
            });
        }
        let slot = self.slot(cx, target)?;
        let text = self.variables.get(&slot).text();
        let (text, count) = regex.replace(cx, &mut self.steps, &text, 1..=last, &parts)?;
        if count > 0 {
            self.set(cx, &slot, Value::from(&*text))?;
        }
        Ok(count.into())
    }

    fn split(
        &mut self,
        cx: &mut Context,
        text: &Expression,
        array: &Expression,
        separator: Option<&Expression>,
    ) -> Result<Value, Failure> {
        let (text, array) =
            (self.evaluate(cx, text)?.text(), array.name().ok_or_else(|| wrong_argument(cx))?);
        let parts = match separator {
            Some(Expression::Regex(regex)) => self.split_by_regex(cx, &text, regex)?,
            Some(separator) => {
                let separator = self.evaluate(cx, separator)?.text();
                self.split_by_text(cx, &text, &separator)?
            }
            None => self.split_by_text(cx, &text, &self.variables.text("FS"))?,
        };
        self.variables.delete(array, None);
        for (number, part) in (1..).zip(&parts) {
            self.set(cx, &Slot::Element(array, Value::from(number).text()), part.clone())?;
        }
        Ok(parts.len().into())
    }

    /// A blank stands for any run of them, and more than one character for a regular expression.
    pub fn split_by_text(
        &mut self,
        cx: &mut Context,
        text: &str,
        separator: &Arc<str>,
    ) -> Result<Vec<Value>, Failure> {
        self.steps.take(cx, text.len())?;
        let field = |text: &str| Value::Input(text.into());
        Ok(match &**separator {
            _ if text.is_empty() => Vec::new(),
            " " => text.split_ascii_whitespace().map(field).collect(),
            "" => text.split_inclusive(|_| true).map(field).collect(),
            letter if letter.len() == 1 => text.split(letter).map(field).collect(),
            _ => {
                let regex = self.regex_from(cx, separator)?;
                self.split_by_regex(cx, text, &regex)?
            }
        })
    }

    fn split_by_regex(
        &mut self,
        cx: &mut Context,
        text: &str,
        regex: &Regex,
    ) -> Result<Vec<Value>, Failure> {
        let (mut fields, mut start) = (Vec::new(), 0);
        regex.each_match(cx, &mut self.steps, text, |_, range, _| {
            if !range.is_empty() {
                fields.push(Value::Input(text[start..range.start].into()));
                start = range.end;
            }
            Ok(true)
        })?;
        fields.extend((!text.is_empty()).then(|| Value::Input(text[start..].into())));
        Ok(fields)
    }

    /// The first value is the format.
    pub fn format(&mut self, cx: &mut Context, values: &[Value]) -> Result<Vec<u8>, Failure> {
        let mut values = values.iter().cloned();
        let mut next = || values.next().unwrap_or_default();
        let (format, mut bytes) = (next().text(), Vec::new());
        let mut rest = &*format;
        loop {
            bytes.extend(take(&mut rest, |letter| letter != '%').bytes());
            check_length(cx, bytes.len())?;
            if !eat(&mut rest, "%") {
                return Ok(bytes);
            }
            let how = Conversion::parse(cx, &mut rest, || next().number() as i64)?;
            let converted = match how.letter {
                Some('%') => b"%".into(),
                Some('s') => how.text(next().text().as_bytes()),
                Some('c') => match next() {
                    code if code.is_number() => how.text(&[code.number() as u8]),
                    text => how.text(text.text().as_bytes().get(..1).unwrap_or_default()),
                },
                _ if how.is_integer() => how.integer(next().number() as i64),
                _ if how.is_float() => how.float(next().number()),
                _ => {
                    let gnu =
                        format!("run time error: improper conversion in printf(\"{format}\")");
                    return Err(error(
                        cx,
                        "cmd. line:1: Invalid format specifier",
                        gnu,
                        cx.either(1, 2),
                    ));
                }
            };
            self.steps.take(cx, 4 + converted.len())?;
            bytes.extend(converted);
        }
    }
}

fn wrong_argument(cx: &Context) -> Failure {
    error(cx, "cmd. line:1: Possible syntax error", "line 1: syntax error", cx.either(1, 2))
}
