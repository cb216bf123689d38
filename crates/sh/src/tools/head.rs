//! `head`, and the ways of counting that it shares with `tail`.

use super::inputs::{Event, Flow, Inputs, check_length, error, without_newline};
use super::options::Options;
use crate::{Context, Failure, Outcome};

pub fn head(cx: &mut Context, words: &[String]) -> Outcome {
    let options = parse(cx, words, "n/lines= c/bytes= q/quiet v/verbose")?;
    let (count, mut titles) = (Count::new(cx, &options)?, Titles::new(&options));
    let (mut left, mut held) = (count, Vec::new());
    Inputs::new(&options.operands).blocks(move |cx, event| {
        match event {
            Event::Open(path) => {
                titles.show(cx, path);
                (left, held) = (count, Vec::new());
            }
            Event::Data(bytes) if count.sign == Some('-') => {
                let earlier = count.keep_last(cx, &mut held, bytes)?;
                cx.print(earlier);
            }
            Event::Data(bytes) => cx.print(&bytes[..left.take_first(bytes)]),
            _ => {}
        }
        let has_enough = left.number == 0 && count.sign != Some('-');
        Ok(if has_enough { Flow::SkipRestOfFile } else { Flow::Continue })
    })
}

/// Also takes `-5` for `-n 5`.
pub fn parse(cx: &Context, words: &[String], known: &'static str) -> Result<Options, Failure> {
    let mut words = words.to_vec();
    for index in 0..words.len() {
        let is_value = index > 0 && words[index - 1].starts_with('-') && {
            ["n", "c", "--lines", "--bytes", "--"].iter().any(|end| words[index - 1].ends_with(end))
        };
        let is_count = |digits: &&str| !digits.is_empty() && digits.parse::<u64>().is_ok();
        match words[index].split_at_checked(1) {
            _ if is_value => {}
            Some(("-", digits)) if is_count(&digits) => words[index] = format!("-n{digits}"),
            Some(("+", digits)) if is_count(&digits) && index == 0 && cx.name() == "tail" => {
                words[index] = format!("-n+{digits}");
            }
            _ => {}
        }
    }
    Options::parse(cx, &words, known)
}

/// Of lines or of bytes.
#[derive(Clone, Copy)]
pub struct Count {
    pub sign: Option<char>,
    pub number: u64,
    pub is_of_bytes: bool,
}

impl Count {
    pub fn new(cx: &Context, options: &Options) -> Result<Self, Failure> {
        let given = options.given.iter().rfind(|(name, _)| matches!(*name, "n" | "c"));
        let (is_of_bytes, text) = given.map_or((false, "10"), |(name, text)| (*name == "c", text));
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let digits = unsigned.trim_end_matches(char::is_alphabetic);
        let unit: Option<u64> = match &unsigned[digits.len()..] {
            "" => Some(1),
            "b" => Some(512),
            "k" | "K" | "KiB" => Some(1 << 10),
            "m" | "M" | "MiB" => Some(1 << 20),
            "G" | "GiB" => Some(1 << 30),
            "kB" | "KB" => Some(1000),
            "MB" => Some(1_000_000),
            "GB" => Some(1_000_000_000),
            _ => None,
        };
        let number =
            unit.and_then(|unit| unit.checked_mul(digits.parse().ok()?)).ok_or_else(|| {
                let what = if is_of_bytes { "bytes" } else { "lines" };
                let gnu = format!("invalid number of {what}: '{text}'");
                error(cx, format!("invalid number '{text}'"), gnu, 1)
            })?;
        Ok(Self { sign: text.chars().next().filter(|it| "+-".contains(*it)), number, is_of_bytes })
    }

    /// Counts down, and says how many of `bytes` that took.
    pub fn take_first(&mut self, bytes: &[u8]) -> usize {
        let counts = |byte: &&u8| {
            let is_wanted = self.number > 0;
            self.number -= u64::from(is_wanted && (self.is_of_bytes || **byte == b'\n'));
            is_wanted
        };
        bytes.iter().take_while(counts).count()
    }

    /// Adds `more` to `held`, and takes out what comes before the last so many.
    pub fn keep_last(
        self,
        cx: &mut Context,
        held: &mut Vec<u8>,
        more: &[u8],
    ) -> Result<Vec<u8>, Failure> {
        held.extend(more);
        cx.spend(held.len() >> 12);
        let number = usize::try_from(self.number).unwrap_or(usize::MAX);
        let start = if self.is_of_bytes || number == 0 {
            held.len().saturating_sub(number)
        } else {
            let newlines = without_newline(held).iter().enumerate().filter(|it| *it.1 == b'\n');
            newlines.rev().nth(number - 1).map_or(0, |(newline, _)| newline + 1)
        };
        check_length(cx, held.len() - start)?;
        Ok(held.drain(..start).collect())
    }
}

/// The lines that tell several files apart.
#[derive(Clone)]
pub struct Titles {
    are_shown: bool,
    last: Option<String>,
}

impl Titles {
    pub fn new(options: &Options) -> Self {
        let are_shown = (options.operands.len() > 1 || options.has("v")) && !options.has("q");
        Self { are_shown, last: None }
    }

    pub fn show(&mut self, cx: &mut Context, path: &str) {
        if self.are_shown && self.last.as_deref() != Some(path) {
            let gap = if self.last.replace(path.into()).is_some() { "\n" } else { "" };
            let name = if path == "-" { "standard input" } else { path };
            cx.say(format_args!("{gap}==> {name} <=="));
        }
    }
}
