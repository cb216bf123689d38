//! Reads the expressions of `awk`.

use super::functions::{FUNCTIONS, compile};
use super::parser::{Parsed, Parser, is_name_letter};
use super::syntax::{Expression, Place};
use super::value::Value;
use crate::Failure;
use crate::tools::format::{eat, leading_number};
use crate::tools::regex::delimited;
use crate::tools::steps::too_large;
use crate::tools::unescape;

/// In one statement. Each may make its tree one deeper.
const MOST_OPERATORS: usize = 300;
/// From the loosest to the tightest. The empty one is concatenation.
const OPERATORS: [&[&str]; 9] = [
    &["||"],
    &["&&"],
    &["in"],
    &["~", "!~"],
    &["<", "<=", "==", "!=", ">=", ">"],
    &[""],
    &["+", "-"],
    &["*", "/", "%"],
    &["^"],
];
const POWER: usize = OPERATORS.len() - 1;
const ASSIGNMENTS: [&str; 7] = ["=", "+=", "-=", "*=", "/=", "%=", "^="];
const KEYWORDS: &str =
    "BEGIN END break continue delete else exit for if in next print printf while";
const NOT_SIMULATED: &str =
    "ARGC ARGV CONVFMT IGNORECASE OFMT RS do func function getline nextfile";

pub fn check_name(name: &str) -> Parsed<()> {
    match NOT_SIMULATED.split(' ').any(|known| known == name) {
        true => Err(Failure::not_simulated(format!("awk {name}"))),
        false => Ok(()),
    }
}

pub fn unescaped(text: &str) -> String {
    String::from_utf8_lossy(&unescape(text).0).into()
}

impl Parser<'_, '_> {
    pub fn expression(&mut self) -> Parsed<Expression> {
        let first = self.binary(0)?;
        if !self.eat("?") {
            return Ok(first);
        }
        let then = self.nested(Self::expression)?;
        self.expect(":")?;
        Ok(Expression::Conditional([first, then, self.nested(Self::expression)?].into()))
    }

    pub fn list(&mut self) -> Parsed<Vec<Expression>> {
        let mut list = vec![self.expression()?];
        while self.eat(",") {
            self.skip_newlines();
            list.push(self.expression()?);
        }
        Ok(list)
    }

    pub fn list_until(&mut self, end: &str) -> Parsed<Vec<Expression>> {
        let was_printing = std::mem::take(&mut self.is_printing);
        let list = if self.peek() == end { Vec::new() } else { self.list()? };
        self.is_printing = was_printing;
        self.expect(end).map(|()| list)
    }

    pub fn name(&mut self) -> Parsed<String> {
        let word = self.peek();
        check_name(word)?;
        let is_name =
            word.starts_with(|first: char| is_name_letter(first) && !first.is_ascii_digit());
        if !is_name || KEYWORDS.split(' ').any(|keyword| keyword == word) {
            return Err(self.unexpected());
        }
        self.expect(word).map(|()| word.into())
    }

    /// What follows an operand, and its place in [`OPERATORS`].
    fn operator(&mut self) -> Option<(usize, &'static str)> {
        let token = match self.peek() {
            "" | "else" => return None,
            ">" if self.is_printing => return None,
            "in" => "in",
            "$" | "(" | "\"" | "." | "++" | "--" => "",
            word if word.starts_with(is_name_letter) => "",
            sign => sign,
        };
        let find = |level: usize| Some((level, *OPERATORS[level].iter().find(|it| **it == token)?));
        (0..OPERATORS.len()).find_map(find)
    }

    /// Takes the operators that are at least as tight as `loosest`.
    fn binary(&mut self, loosest: usize) -> Parsed<Expression> {
        let mut left = self.nested(Self::unary)?;
        while let Some((level, operator)) = self.operator().filter(|(level, _)| *level >= loosest) {
            self.operators += 1;
            if self.operators > MOST_OPERATORS {
                return Err(too_large(self.cx, MOST_OPERATORS));
            }
            eat(&mut self.rest, operator);
            if matches!(operator, "&&" | "||") {
                self.skip_newlines();
            }
            left = if operator == "in" {
                Expression::In(left.into(), self.name()?)
            } else {
                let right = self.nested(|parser| parser.binary(POWER.min(level + 1)))?;
                Expression::Binary(operator, [left, right].into())
            };
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Expression> {
        if self.eat("!") {
            return Ok(Expression::Not(self.binary(POWER)?.into()));
        }
        if let Some(sign) = ["-", "+"].into_iter().find(|sign| self.eat(sign)) {
            return Ok(Expression::Binary(
                sign,
                [Expression::number(0.0), self.binary(POWER)?].into(),
            ));
        }
        let place = match self.primary()? {
            Expression::Place(place) => place,
            other => return Ok(other),
        };
        Ok(match ASSIGNMENTS.iter().find(|sign| self.eat(sign)) {
            Some(sign) => {
                Expression::Assign(place, &sign[..sign.len() - 1], self.expression()?.into())
            }
            None if self.eat("++") => Expression::Increment(place, 1.0),
            None if self.eat("--") => Expression::Increment(place, -1.0),
            None => Expression::Place(place),
        })
    }

    fn primary(&mut self) -> Parsed<Expression> {
        Ok(match self.peek() {
            _ if self.eat("$") => {
                Expression::Place(Place::Field(self.nested(Self::primary)?.into()))
            }
            _ if let Some(sign) = ["++", "--"].into_iter().find(|sign| self.eat(sign)) => {
                let Expression::Place(place) = self.nested(Self::primary)? else {
                    return Err(self.unexpected());
                };
                Expression::Assign(place, &sign[1..], Expression::number(1.0).into())
            }
            _ if self.eat("(") => match <[_; 1]>::try_from(self.list_until(")")?) {
                Ok([inner]) => inner,
                Err(_) if self.peek() == "in" => {
                    return Err(Failure::not_simulated("awk (a, b) in"));
                }
                Err(_) => return Err(self.unexpected()),
            },
            _ if self.eat("\"") => {
                let text =
                    delimited(&mut self.rest, '"', false).ok_or_else(|| self.unexpected())?;
                Expression::Constant(Value::from(&*unescaped(&text)))
            }
            _ if eat(&mut self.rest, "/") => {
                let pattern =
                    delimited(&mut self.rest, '/', true).ok_or_else(|| self.unexpected())?;
                Expression::Regex(compile(self.cx, &mut self.steps, &pattern)?)
            }
            token if token.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
                let (number, rest) = leading_number(self.rest);
                if std::mem::replace(&mut self.rest, rest).len() == rest.len() {
                    return Err(self.unexpected());
                }
                Expression::number(number)
            }
            _ => self.named()?,
        })
    }

    fn named(&mut self) -> Parsed<Expression> {
        let name = self.name()?;
        if let Some((name, counts)) = FUNCTIONS.iter().find(|(known, _)| *known == name) {
            let arguments = if self.eat("(") { self.list_until(")")? } else { Vec::new() };
            if !counts.contains(&arguments.len()) {
                return Err(self.unexpected());
            }
            Ok(Expression::Call(name, arguments))
        } else if self.rest.starts_with('(') {
            Err(Failure::not_simulated(format!("awk {name}()")))
        } else if self.eat("[") {
            Ok(Expression::Place(Place::Element(name, self.list_until("]")?)))
        } else {
            Ok(Expression::Place(Place::Variable(name)))
        }
    }
}
