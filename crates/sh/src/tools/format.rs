//! Numbers and text as the C library reads and prints them, for `printf`, `awk` and `sort`.

use super::inputs::check_length;
use super::steps::too_large;
use crate::{Context, Failure};

const MOST_DECIMALS: usize = 1000;

/// What follows a `%` in a format.
#[derive(Default)]
pub struct Conversion {
    flags: String,
    width: usize,
    precision: Option<usize>,
    pub letter: Option<char>,
}

impl Conversion {
    /// Takes it from the start of `format`. `star` gives the number that a `*` stands for.
    pub fn parse(
        cx: &Context,
        format: &mut &str,
        mut star: impl FnMut() -> i64,
    ) -> Result<Self, Failure> {
        let mut flags = take(format, |letter| "-+ #0".contains(letter)).to_owned();
        let mut number = |format: &mut &str| match format.strip_prefix('*') {
            Some(rest) => {
                *format = rest;
                star()
            }
            None => take(format, |it| it.is_ascii_digit()).parse::<f64>().unwrap_or(0.0) as i64,
        };
        let width = number(format);
        flags.extend((width < 0).then_some('-'));
        let width = usize::try_from(width.unsigned_abs()).unwrap_or(usize::MAX);
        let has_precision = !take(format, |letter| letter == '.').is_empty();
        let precision = has_precision.then(|| number(format)).and_then(|it| it.try_into().ok());
        take(format, |letter| "hlL".contains(letter));
        let letter = take_letter(format);
        check_length(cx, width.max(precision.unwrap_or(0)))?;
        let conversion = Self { flags, width, precision, letter };
        match precision {
            Some(decimals) if decimals > MOST_DECIMALS && conversion.is_float() => {
                Err(too_large(cx, MOST_DECIMALS))
            }
            _ => Ok(conversion),
        }
    }

    pub fn is_integer(&self) -> bool {
        self.letter.is_some_and(|letter| "diouxX".contains(letter))
    }

    pub fn is_float(&self) -> bool {
        self.letter.is_some_and(|letter| "fFeEgG".contains(letter))
    }

    pub fn text(&self, text: &[u8]) -> Vec<u8> {
        self.pad(&text[..text.len().min(self.precision.unwrap_or(usize::MAX))])
    }

    pub fn integer(&self, number: i64) -> Vec<u8> {
        let prefix = |prefix| if self.flags.contains('#') && number != 0 { prefix } else { "" };
        let (prefix, digits) = match self.letter {
            Some('o') => (prefix("0"), format!("{number:o}")),
            Some('x') => (prefix("0x"), format!("{number:x}")),
            Some('X') => (prefix("0X"), format!("{number:X}")),
            Some('u') => ("", number.cast_unsigned().to_string()),
            _ => (self.sign(number < 0), number.unsigned_abs().to_string()),
        };
        let zeros = "0".repeat(self.precision.unwrap_or(0).saturating_sub(digits.len()));
        self.number(prefix, &(zeros + &digits), self.precision.is_none())
    }

    pub fn float(&self, number: f64) -> Vec<u8> {
        let (size, precision) = (number.abs(), self.precision.unwrap_or(6));
        let mut digits = match self.letter {
            Some('e' | 'E') if size.is_finite() => {
                let (digits, exponent) = scientific(size, precision);
                format!("{digits}e{exponent:+03}")
            }
            Some('g' | 'G') => general(size, precision),
            _ => format!("{size:.precision$}").to_lowercase(),
        };
        if self.letter.is_some_and(char::is_uppercase) {
            digits.make_ascii_uppercase();
        }
        self.number(self.sign(number < 0.0), &digits, size.is_finite())
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        let asked = ["+", " "].into_iter().find(|sign| self.flags.contains(sign));
        if is_negative { "-" } else { asked.unwrap_or("") }
    }

    fn number(&self, prefix: &str, digits: &str, takes_zeros: bool) -> Vec<u8> {
        let has_zeros = takes_zeros && self.flags.contains('0') && !self.flags.contains('-');
        let zeros =
            if has_zeros { self.width.saturating_sub(prefix.len() + digits.len()) } else { 0 };
        self.pad([prefix, &"0".repeat(zeros), digits].concat().as_bytes())
    }

    fn pad(&self, text: &[u8]) -> Vec<u8> {
        let blanks = vec![b' '; self.width.saturating_sub(text.len())];
        if self.flags.contains('-') { [text, &blanks].concat() } else { [&blanks, text].concat() }
    }
}

fn scientific(number: f64, decimals: usize) -> (String, i32) {
    let text = format!("{number:.decimals$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, ""));
    (digits.to_lowercase(), exponent.parse().unwrap_or(0))
}

/// As `%g` prints it.
pub fn general(number: f64, significant: usize) -> String {
    let trim = |digits: &str| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_lowercase(),
    };
    let decimals = significant.saturating_sub(1);
    let (digits, exponent) = scientific(number, decimals);
    match decimals.checked_add_signed(-exponent as isize) {
        Some(decimals) if exponent >= -4 => trim(&format!("{number:.decimals$}")),
        _ => format!("{}e{exponent:+03}", trim(&digits)),
    }
}

/// Takes what fits from the start of `text`.
pub fn take<'a>(text: &mut &'a str, fits: impl Fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *text) = text.split_at(text.find(|letter| !fits(letter)).unwrap_or(text.len()));
    taken
}

pub fn take_letter(text: &mut &str) -> Option<char> {
    text.chars().next().inspect(|letter| *text = &text[letter.len_utf8()..])
}

/// Takes `prefix` from the start of `text`, and says whether it was there.
pub fn eat(text: &mut &str, prefix: &str) -> bool {
    text.strip_prefix(prefix).map(|rest| *text = rest).is_some()
}

/// The number that `text` starts with, and the rest. Without one, that is 0 and all of `text`.
pub fn leading_number(text: &str) -> (f64, &str) {
    let digits = |rest: &mut &str| !take(rest, |letter| letter.is_ascii_digit()).is_empty();
    let sign = |rest: &mut &str| eat(rest, "-") || eat(rest, "+");
    let start = text.trim_start();
    let mut rest = start;
    sign(&mut rest);
    digits(&mut rest);
    if eat(&mut rest, ".") {
        digits(&mut rest);
    }
    if let Some(mut exponent) = rest.strip_prefix(['e', 'E']) {
        sign(&mut exponent);
        if digits(&mut exponent) {
            rest = exponent;
        }
    }
    start[..start.len() - rest.len()].parse().map_or((0.0, text), |number| (number, rest))
}
