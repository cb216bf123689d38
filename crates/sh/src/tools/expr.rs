//! `expr`

use std::cmp::Ordering;

use super::inputs::error;
use super::regex::{Regex, Syntax};
use super::steps::{Steps, too_large};
use crate::{Context, Failure, Next, Outcome};

const DEEPEST: usize = 64;
/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 6] = [
    &["|"],
    &["&"],
    &["<", "<=", "=", "==", "!=", ">=", ">"],
    &["+", "-"],
    &["*", "/", "%"],
    &[":"],
];

pub fn expr(cx: &mut Context, words: &[String]) -> Outcome {
    let words = words.strip_prefix(&["--".into()]).unwrap_or(words);
    let mut expr = Expr { cx, words, steps: Steps::default() };
    let value = expr.binary(0, 0)?;
    if let Some(word) = expr.words.first() {
        return Err(error(
            expr.cx,
            "syntax error",
            format!("syntax error: unexpected argument '{word}'"),
            2,
        ));
    }
    cx.say(&value);
    Ok(Next::Exit(is_null(&value).into()))
}

/// `comparison` is a sign such as `<=`.
pub fn satisfies(order: Ordering, comparison: &str) -> bool {
    match order {
        _ if comparison == "!=" => order.is_ne(),
        Ordering::Less => comparison.contains('<'),
        Ordering::Equal => comparison.contains('='),
        Ordering::Greater => comparison.contains('>'),
    }
}

fn is_null(value: &str) -> bool {
    value.is_empty() || value.parse() == Ok(0)
}

struct Expr<'a, 'c> {
    cx: &'a mut Context<'c>,
    words: &'a [String],
    steps: Steps,
}

type Evaluated = Result<String, Failure>;

impl Expr<'_, '_> {
    fn eat(&mut self, signs: &[&'static str]) -> Option<&'static str> {
        let sign =
            signs.iter().find(|sign| self.words.first().is_some_and(|word| word == *sign))?;
        self.words.split_off_first().and(Some(sign))
    }

    fn binary(&mut self, level: usize, depth: usize) -> Evaluated {
        let Some(signs) = OPERATORS.get(level) else { return self.operand(depth + 1) };
        let mut left = self.binary(level + 1, depth)?;
        while let Some(sign) = self.eat(signs) {
            let right = self.binary(level + 1, depth)?;
            left = self.apply(sign, left, right)?;
        }
        Ok(left)
    }

    fn operand(&mut self, depth: usize) -> Evaluated {
        if depth > DEEPEST {
            return Err(too_large(self.cx, DEEPEST));
        }
        let missing = || error(self.cx, "syntax error", "syntax error: missing argument", 2);
        let word = self.words.split_off_first().ok_or_else(missing)?;
        let mut next = || self.operand(depth + 1);
        Ok(match word.as_str() {
            "(" => {
                let value = self.binary(0, depth)?;
                let unclosed = "syntax error: expecting ')'";
                self.eat(&[")"]).ok_or_else(|| error(self.cx, "syntax error", unclosed, 2))?;
                value
            }
            "length" => next()?.len().to_string(),
            "index" => {
                let (text, letters) = (next()?, next()?);
                self.steps.take(self.cx, text.len().saturating_mul(letters.len()) / 64)?;
                text.find(|letter| letters.contains(letter)).map_or(0, |at| at + 1).to_string()
            }
            "substr" => match (next()?, next()?.parse::<usize>(), next()?.parse()) {
                (text, Ok(start @ 1..), Ok(length)) => {
                    text.chars().skip(start - 1).take(length).collect()
                }
                _ => String::new(),
            },
            "match" => {
                let (text, pattern) = (next()?, next()?);
                self.find(&text, &pattern)?
            }
            _ => word.clone(),
        })
    }

    fn apply(&mut self, sign: &str, left: String, right: String) -> Evaluated {
        let numbers = left.parse::<i64>().ok().zip(right.parse::<i64>().ok());
        let operate = match sign {
            "|" | "&" if !is_null(&left) && (sign == "|" || !is_null(&right)) => return Ok(left),
            "|" if !is_null(&right) => return Ok(right),
            "|" | "&" => return Ok("0".into()),
            ":" => return self.find(&left, &right),
            "+" => i64::checked_add,
            "-" => i64::checked_sub,
            "*" => i64::checked_mul,
            "/" => i64::checked_div,
            "%" => i64::checked_rem,
            _ => {
                let order = numbers.map_or(left.cmp(&right), |(left, right)| left.cmp(&right));
                return Ok(u8::from(satisfies(order, sign)).to_string());
            }
        };
        match numbers.map(|(left, right)| (operate(left, right), right)) {
            Some((Some(result), _)) => Ok(result.to_string()),
            Some((None, 0)) => Err(error(self.cx, "division by zero", "division by zero", 2)),
            Some((None, _)) => Err(Failure::not_simulated(format!("expr {left} {sign} {right}"))),
            None => Err(error(self.cx, "non-numeric argument", "non-integer argument", 2)),
        }
    }

    /// What the first group matches, or else the length of the match.
    fn find(&mut self, text: &str, pattern: &str) -> Evaluated {
        let translated = Syntax { is_extended: false, escapes: "" }.translate(pattern)?;
        let regex = Regex::new(self.cx, &mut self.steps, &format!("^(?:{translated})"), false)?;
        let malformed = "Invalid regular expression";
        let regex = regex.ok_or_else(|| error(self.cx, malformed, malformed, 2))?;
        let (mut length, mut group) = (0, String::new());
        regex.each_match(self.cx, &mut self.steps, text, |_, range, groups| {
            length = range.len();
            group.extend(groups.get(1).map(|group| group.as_str()));
            Ok(false)
        })?;
        Ok(if regex.groups() > 0 { group } else { length.to_string() })
    }
}
