//! What an unquoted word means in YAML 1.1.

use serde_json::{Number, Value};

/// Which words are booleans.
#[derive(Clone, Copy)]
pub enum Booleans {
    /// `yes`, `on` and the like too, as for kubectl.
    All,
    /// As for kustomize.
    TrueAndFalse,
}

impl Booleans {
    pub(super) fn allow(self, word: &str) -> bool {
        matches!(self, Self::All) || ["true", "false"].contains(&word.to_lowercase().as_str())
    }
}

/// The value of a word that is not a string.
pub fn resolve(word: &str) -> Option<Value> {
    match word {
        "" | "~" | "null" | "Null" | "NULL" => Some(Value::Null),
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => {
            Some(true.into())
        }
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => {
            Some(false.into())
        }
        _ if word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => {
            let digits = word.replace('_', "");
            integer(&digits).or_else(|| float(digits.parse().ok()?))
        }
        _ => None,
    }
}

/// Infinity and NaN, which JSON cannot hold.
pub fn is_not_finite(word: &str) -> bool {
    let unsigned = word.strip_prefix(['+', '-']).unwrap_or(word);
    matches!(unsigned, ".inf" | ".Inf" | ".INF") || matches!(word, ".nan" | ".NaN" | ".NAN")
}

/// JSON has one kind of number, so `3.0` reaches the API server as `3`.
fn float(number: f64) -> Option<Value> {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        return Some((number as i64).into());
    }
    Number::from_f64(number).map(Value::Number)
}

fn integer(word: &str) -> Option<Value> {
    let (sign, digits) = word.split_at(usize::from(word.starts_with(['+', '-'])));
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', b'o' | b'O', ..] => (8, &digits[2..]),
        [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
        [b'0', ..] => (8, digits),
        _ => (10, digits),
    };
    let unsigned = !digits.starts_with(['+', '-']);
    let number =
        i128::from_str_radix(&format!("{sign}{digits}"), radix).ok().filter(|_| unsigned)?;
    Number::from_i128(number).map(Value::Number)
}
