//! `sort` and `uniq`. Text is in the order of its bytes, as in the C locale.

use std::cmp::Ordering;

use super::format::leading_number;
use super::inputs::{Event, Flow, Inputs, check_length, error, without_newline};
use super::options::Options;
use super::steps::too_large;
use crate::{Context, Failure, Next, Outcome};

/// The letters that say how to compare, as options or after a key.
const ORDERS: &str = "bfhnrV";
const MOST_KEYS: usize = 16;

#[derive(Clone, Default)]
struct Key {
    /// A field and a character in it, from 1. Character 0 is the edge of the field.
    start: (usize, usize),
    end: Option<(usize, usize)>,
    order: String,
}

/// What a key makes of a line.
#[derive(PartialEq, PartialOrd)]
enum Value {
    /// The rank of its unit comes first.
    Number(usize, f64),
    Text(Vec<u8>),
}

pub fn sort(cx: &mut Context, words: &[String]) -> Outcome {
    let known = "b f/ignore-case h/human-numeric-sort n/numeric-sort r/reverse V/version-sort \
        u/unique s/stable k/key= t/field-separator=";
    let options = Options::parse(cx, words, known)?;
    let order = String::from_iter(ORDERS.chars().filter(|it| options.has(&it.to_string())));
    let mut keys =
        options.all("k").map(|key| Key::parse(cx, key, &order)).collect::<Result<Vec<_>, _>>()?;
    if keys.is_empty() {
        keys.push(Key { start: (1, 0), end: None, order });
    } else if keys.len() > MOST_KEYS {
        return Err(too_large(cx, MOST_KEYS));
    }
    let separator = match options.get("t") {
        Some(text) if text.len() != 1 => {
            return Err(error(cx, "bad -t parameter", format!("multi-character tab '{text}'"), 2));
        }
        text => text.and_then(|text| text.bytes().next()),
    };
    let (mut all, mut values) = (Vec::new(), 0);
    Inputs::new(&options.operands).lines(move |cx, event| {
        match event {
            Event::Data(line) => {
                all.extend(without_newline(line).iter().chain(b"\n"));
                values += keys.len();
                // Short lines take more room as values than as text.
                check_length(cx, all.len().max(4 * values))?;
            }
            Event::End(true) => return Ok(Flow::Return(Next::Exit(2))),
            Event::End(false) => {
                cx.spend(all.len() >> 6);
                cx.print(sorted(&all, &keys, separator, &options));
            }
            _ => {}
        }
        Ok(Flow::Continue)
    })
}

fn sorted(all: &[u8], keys: &[Key], separator: Option<u8>, options: &Options) -> Vec<u8> {
    let lines = all.split_inclusive(|&byte| byte == b'\n').map(without_newline);
    let values = |line| Vec::from_iter(keys.iter().map(|key| key.value(line, separator)));
    let mut lines = Vec::from_iter(lines.map(|line| (values(line), line)));
    let turn = |order: Ordering, is_reversed| if is_reversed { order.reverse() } else { order };
    let (is_stable, is_reversed) = (options.has("s") || options.has("u"), options.has("r"));
    lines.sort_by(|(left, left_line), (right, right_line)| {
        let mut orders = left.iter().zip(right).zip(keys).map(|((left, right), key)| {
            turn(left.partial_cmp(right).unwrap_or(Ordering::Equal), key.order.contains('r'))
        });
        orders.find(|order| order.is_ne()).unwrap_or_else(|| match is_stable {
            true => Ordering::Equal,
            false => turn(left_line.cmp(right_line), is_reversed),
        })
    });
    if options.has("u") {
        lines.dedup_by(|later, earlier| later.0 == earlier.0);
    }
    lines.iter().flat_map(|(_, line)| line.iter().chain(b"\n")).copied().collect()
}

impl Key {
    /// `2`, `2,2n` or `1.3,1.5`. One that names no order has `default`.
    fn parse(cx: &Context, text: &str, default: &str) -> Result<Self, Failure> {
        let (order, places): (String, String) = text.chars().partition(char::is_ascii_alphabetic);
        let place = |text: &str| {
            let (field, character) = text.split_once('.').unwrap_or((text, "0"));
            Some((field.parse().ok().filter(|field| *field > 0)?, character.parse().ok()?))
        };
        let places = match places.split_once(',') {
            Some((start, end)) => place(start).zip(place(end).map(Some)),
            None => place(&places).zip(Some(None)),
        };
        let gnu = format!("invalid field specification '{text}'");
        let (start, end) = places.ok_or_else(|| error(cx, "bad field specification", gnu, 2))?;
        if !order.chars().all(|letter| ORDERS.contains(letter)) {
            return Err(Failure::not_simulated(format!("sort -k {text}")));
        }
        Ok(Self { start, end, order: if order.is_empty() { default.into() } else { order } })
    }

    fn value(&self, line: &[u8], separator: Option<u8>) -> Value {
        let offset = |number: usize, characters: usize| {
            let mut start = field(line, number, separator).start;
            if self.order.contains('b') {
                start = line.len() - line[start..].trim_ascii_start().len();
            }
            start.saturating_add(characters).min(line.len())
        };
        let end = match self.end {
            None => line.len(),
            Some((number, 0)) => field(line, number, separator).end,
            Some((number, character)) => offset(number, character),
        };
        let start = offset(self.start.0, self.start.1.saturating_sub(1));
        let key = line.get(start..end).unwrap_or_default();
        if self.order.contains(['n', 'h']) {
            let key = String::from_utf8_lossy(key);
            // Neither an exponent nor a plus sign is part of a number here.
            let (number, rest) = leading_number(key.split(['e', 'E', '+']).next().unwrap_or(""));
            let unit = rest.chars().next().filter(|_| self.order.contains('h') && number > 0.0);
            let rank = unit.and_then(|unit| " KMGTP".find(if unit == 'k' { 'K' } else { unit }));
            Value::Number(rank.unwrap_or(0), number)
        } else if self.order.contains('V') {
            Value::Text(version(key))
        } else {
            Value::Text(if self.order.contains('f') {
                key.to_ascii_uppercase()
            } else {
                key.into()
            })
        }
    }
}

/// Without a separator, a field has the blanks before it.
fn field(line: &[u8], number: usize, separator: Option<u8>) -> std::ops::Range<usize> {
    let is_blank = |at: usize| matches!(line[at], b' ' | b'\t');
    let ends = (0..line.len()).filter(|&at| match separator {
        Some(separator) => line[at] == separator,
        None => at > 0 && is_blank(at) && !is_blank(at - 1),
    });
    let mut ends = ends.skip(number.saturating_sub(2));
    let gap = usize::from(separator.is_some());
    let start = if number == 1 { 0 } else { ends.next().map_or(line.len(), |end| end + gap) };
    start..ends.next().unwrap_or(line.len())
}

/// Puts its length before each number, so that the order of bytes is that of versions.
fn version(key: &[u8]) -> Vec<u8> {
    let mut result = Vec::new();
    for part in key.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit()) {
        let zeros = part.iter().take_while(|&&byte| byte == b'0').count();
        if part[0].is_ascii_digit() {
            result.extend([0, u8::try_from(part.len() - zeros).unwrap_or(u8::MAX)]);
        }
        result.extend(&part[zeros..]);
    }
    result
}

pub fn uniq(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "c/count d/repeated u/unique i/ignore-case")?;
    if options.operands.len() > 1 {
        return Err(Failure::not_simulated("uniq INPUT OUTPUT"));
    }
    let (mut last, mut count) = (Vec::new(), 0_u64);
    Inputs::new(&options.operands).lines(move |cx, event| {
        let line = if let Event::Data(line) = event { Some(without_newline(line)) } else { None };
        let is_same =
            |line: &[u8]| line == last || options.has("i") && line.eq_ignore_ascii_case(&last);
        let is_repeated = count > 0 && line.is_some_and(is_same);
        // Only these options need to see the end of a run before they print it.
        let waits = ["c", "d", "u"].iter().any(|name| options.has(name));
        if !is_repeated {
            if waits && count > 0 && !options.has(if count > 1 { "u" } else { "d" }) {
                let prefix = if options.has("c") { format!("{count:7} ") } else { String::new() };
                cx.print([prefix.as_bytes(), &last, b"\n"].concat());
            } else if !waits && let Some(line) = line {
                cx.print([line, b"\n"].concat());
            }
            (last, count) = (line.unwrap_or_default().into(), 0);
        }
        count += u64::from(line.is_some());
        Ok(Flow::Continue)
    })
}
