//! `printf`. It is built into the shell, so it ends in its first run.

use super::format::{Conversion, take};
use super::inputs::check_length;
use super::unescape;
use crate::{Context, Failure, Next, Outcome};

pub fn printf(cx: &mut Context, words: &[String]) -> Outcome {
    let words = words.strip_prefix(&["--".into()]).unwrap_or(words);
    let Some((format, arguments)) = words.split_first() else {
        return Err(Failure::Error("printf: usage: printf FORMAT [ARGUMENT...]".into(), 2));
    };
    if format == "-v" {
        return Err(Failure::not_simulated("printf -v"));
    }
    let mut printf = Printf { arguments, printed: 0, status: 0 };
    // The format is used again for as long as it uses up arguments.
    loop {
        let before = printf.arguments.len();
        if !printf.print_format(cx, format)? || [0, before].contains(&printf.arguments.len()) {
            return Ok(Next::Exit(printf.status));
        }
    }
}

struct Printf<'a> {
    arguments: &'a [String],
    printed: usize,
    status: i32,
}

impl<'a> Printf<'a> {
    fn next(&mut self) -> &'a str {
        self.arguments.split_off_first().map_or("", String::as_str)
    }

    /// `false` if `\c` has ended all output.
    fn print_format(&mut self, cx: &mut Context, mut format: &str) -> Result<bool, Failure> {
        while !format.is_empty() {
            let (bytes, is_cut) = match format.strip_prefix('%') {
                Some(rest) => {
                    format = rest;
                    let star = || integer(self.next()).unwrap_or(0);
                    let conversion = Conversion::parse(cx, &mut format, star)?;
                    self.convert(cx, &conversion)?
                }
                None => unescape(take(&mut format, |letter| letter != '%')),
            };
            self.printed += bytes.len().max(1);
            check_length(cx, self.printed)?;
            cx.print(bytes);
            if is_cut {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn convert(&mut self, cx: &mut Context, how: &Conversion) -> Result<(Vec<u8>, bool), Failure> {
        let bytes = match how.letter {
            Some('%') => b"%".into(),
            Some('s') => how.text(self.next().as_bytes()),
            Some('c') => how.text(self.next().as_bytes().get(..1).unwrap_or_default()),
            Some('b') => {
                let (bytes, is_cut) = unescape(self.next());
                return Ok((how.text(&bytes), is_cut));
            }
            _ if how.is_integer() => how.integer(self.number(cx, integer)),
            _ if how.is_float() => how.float(self.number(cx, |text| text.trim().parse().ok())),
            Some(letter @ ('q' | 'a' | 'A' | '(')) => {
                return Err(Failure::not_simulated(format!("printf %{letter}")));
            }
            letter => {
                let problem = cx.either("invalid format", "invalid conversion specification");
                let words = format!("printf: %{}: {problem}", String::from_iter(letter));
                return Err(Failure::Error(words, 1));
            }
        };
        Ok((bytes, false))
    }

    fn number<T: Default>(&mut self, cx: &mut Context, parse: fn(&str) -> Option<T>) -> T {
        let text = self.next();
        let number = parse(text);
        if number.is_none() && !text.is_empty() {
            cx.warn(cx.either(
                format!("sh: invalid number '{text}'"),
                format!("printf: '{text}': expected a numeric value"),
            ));
            self.status = 1;
        }
        number.unwrap_or_default()
    }
}

/// `10`, `012`, `0xa`, or a quote and a character for its code.
fn integer(text: &str) -> Option<i64> {
    match text.trim_start() {
        text if let Some(rest) = text.strip_prefix(['\'', '"']) => {
            rest.bytes().next().map(i64::from)
        }
        text if let Some(digits) = text.strip_prefix("0x") => i64::from_str_radix(digits, 16).ok(),
        text => i64::from_str_radix(text, if text.starts_with('0') { 8 } else { 10 }).ok(),
    }
}
