//! `$((...))`: whole numbers of 64 bits, which wrap around.

use super::Dialect;
use super::expand::Expander;

const DEEPEST: usize = 64;
/// From the loosest to the tightest. Within the text, longer signs are tried first.
const LEVELS: [&[&str]; 11] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
    &["**"],
];
const SYNTAX: &str = "arithmetic syntax error";

type Value = Result<i64, &'static str>;

pub fn evaluate(text: &str, variables: &mut Expander) -> Value {
    let mut reader = Reader { rest: text.trim(), variables, depth: 0, is_skipped: false };
    let mut value = if reader.rest.is_empty() { 0 } else { reader.expression()? };
    while reader.eat(",") {
        value = reader.expression()?;
    }
    if reader.rest.is_empty() { Ok(value) } else { Err(SYNTAX) }
}

struct Reader<'a, 'e, 'c> {
    rest: &'a str,
    variables: &'a mut Expander<'e, 'c>,
    depth: usize,
    /// Within the side of a condition that does not count.
    is_skipped: bool,
}

impl<'a> Reader<'a, '_, '_> {
    fn eat(&mut self, sign: &str) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn token(&mut self) -> &'a str {
        let end = self
            .rest
            .find(|letter: char| !letter.is_ascii_alphanumeric() && !"_#".contains(letter));
        let token = &self.rest[..end.unwrap_or(self.rest.len())];
        self.eat(token);
        token
    }

    fn nested(&mut self, is_skipped: bool, read: impl FnOnce(&mut Self) -> Value) -> Value {
        let outer = (self.depth, self.is_skipped);
        (self.depth, self.is_skipped) = (outer.0 + 1, outer.1 || is_skipped);
        let value = if self.depth > DEEPEST { Err(SYNTAX) } else { read(self) };
        (self.depth, self.is_skipped) = outer;
        value
    }

    fn expression(&mut self) -> Value {
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let then = self.nested(condition == 0, Self::expression)?;
        let otherwise = if self.eat(":") {
            self.nested(condition != 0, Self::expression)?
        } else {
            Err(SYNTAX)?
        };
        Ok(if condition != 0 { then } else { otherwise })
    }

    fn binary(&mut self, loosest: usize) -> Value {
        let mut left = self.nested(false, Self::operand)?;
        loop {
            let signs = LEVELS
                .iter()
                .enumerate()
                .flat_map(|(at, it)| it.iter().map(move |sign| (at, *sign)));
            let next = signs
                .filter(|(_, sign)| self.rest.starts_with(sign))
                .max_by_key(|(_, sign)| sign.len());
            let Some((level, sign)) = next.filter(|(level, _)| *level >= loosest) else {
                return Ok(left);
            };
            self.eat(sign);
            let is_decided = (sign == "&&" && left == 0) || (sign == "||" && left != 0);
            let right =
                self.nested(is_decided, |reader| reader.binary(level + usize::from(sign != "**")))?;
            left = self.apply(left, sign, right)?;
        }
    }

    fn apply(&self, left: i64, sign: &str, right: i64) -> Value {
        Ok(match sign {
            "/" | "%" if right == 0 => {
                return if self.is_skipped { Ok(0) } else { Err("divide by zero") };
            }
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "*" => left.wrapping_mul(right),
            "/" => left.wrapping_div(right),
            "%" => left.wrapping_rem(right),
            "**" => left.wrapping_pow(right.try_into().map_err(|_| "exponent less than 0")?),
            "<<" => left.wrapping_shl(right as u32),
            ">>" => left.wrapping_shr(right as u32),
            "&" => left & right,
            "|" => left | right,
            "^" => left ^ right,
            "&&" => (left != 0 && right != 0).into(),
            "||" => (left != 0 || right != 0).into(),
            "==" => (left == right).into(),
            "!=" => (left != right).into(),
            "<" => (left < right).into(),
            ">" => (left > right).into(),
            "<=" => (left <= right).into(),
            ">=" => (left >= right).into(),
            _ => right,
        })
    }

    /// Debian's `sh` has no `++`.
    fn step(&mut self) -> Option<i64> {
        if self.variables.shell.dialect == Dialect::Dash {
            return None;
        }
        [("++", 1), ("--", -1)].into_iter().find(|(sign, _)| self.eat(sign)).map(|(_, step)| step)
    }

    fn operand(&mut self) -> Value {
        if self.rest.trim_start_matches(['+', '-']).starts_with(char::is_alphabetic)
            && let Some(step) = self.step()
        {
            let name = self.token();
            let value = self.variable(name)?.wrapping_add(step);
            return Ok(self.assign(name, value));
        }
        if let Some(sign) = ["-", "+", "!", "~"].into_iter().find(|sign| self.eat(sign)) {
            let value = self.nested(false, Self::operand)?;
            return Ok(match sign {
                "-" => value.wrapping_neg(),
                "!" => (value == 0).into(),
                "~" => !value,
                _ => value,
            });
        }
        if self.eat("(") {
            let value = self.expression()?;
            return if self.eat(")") { Ok(value) } else { Err(SYNTAX) };
        }
        let name = self.token();
        if !crate::syntax::is_name(name) {
            return number(name);
        }
        let is_comparison = self.rest.starts_with("==");
        let signs = ["+=", "-=", "*=", "/=", "%=", "="];
        if let Some(sign) = signs.into_iter().find(|sign| !is_comparison && self.eat(sign)) {
            let old = if sign == "=" { 0 } else { self.variable(name)? };
            let right = self.nested(false, Self::expression)?;
            let new = self.apply(old, sign.trim_end_matches('='), right)?;
            return Ok(self.assign(name, new));
        }
        let value = self.variable(name)?;
        if let Some(step) = self.step() {
            self.assign(name, value.wrapping_add(step));
        }
        Ok(value)
    }

    /// One that is not set, or that holds a word, counts as 0.
    fn variable(&mut self, name: &str) -> Value {
        match self.variables.variable(name).unwrap_or_default().trim() {
            text if text.is_empty() || crate::syntax::is_name(text) => Ok(0),
            text if let Some(digits) = text.strip_prefix('-') => {
                number(digits).map(i64::wrapping_neg)
            }
            text => number(text),
        }
    }

    fn assign(&mut self, name: &str, value: i64) -> i64 {
        if !self.is_skipped {
            self.variables.set(name, value.to_string());
        }
        value
    }
}

fn number(text: &str) -> Value {
    let (digits, base) = match text.strip_prefix("0x") {
        Some(digits) => (digits, 16),
        None if let Some((base, digits)) = text.split_once('#') => {
            (digits, base.parse().ok().filter(|base| (2..=36).contains(base)).ok_or(SYNTAX)?)
        }
        None => (text, if text.starts_with('0') { 8 } else { 10 }),
    };
    i64::from_str_radix(digits, base).map_err(|_| SYNTAX)
}
