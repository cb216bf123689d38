//! `tr`

use super::inputs::{Event, Flow, Inputs, check_length, error};
use super::options::Options;
use crate::{Context, Failure, Outcome};

pub fn tr(cx: &mut Context, words: &[String]) -> Outcome {
    // A set may start with a dash, once the options are over.
    let count = words.iter().take_while(|word| word.len() > 1 && word.starts_with('-')).count();
    let mut options =
        Options::parse(cx, &words[..count], "c/C/complement d/delete s/squeeze-repeats")?;
    options.operands.extend_from_slice(&words[count..]);
    let (deletes, squeezes) = (options.has("d"), options.has("s"));
    let (mut from, to) = match &options.operands[..] {
        [from] if deletes || squeezes => (set(cx, from)?, None),
        [from, to] if squeezes || !deletes => (set(cx, from)?, Some(set(cx, to)?)),
        [] | [_] => return Err(error(cx, "missing operand", "missing operand", 1)),
        [.., extra] => {
            let words = format!("extra operand '{extra}'");
            return Err(error(cx, &words, &words, 1));
        }
    };
    if options.has("c") {
        from = (0..=u8::MAX).filter(|byte| !from.contains(byte)).collect();
    }
    // What becomes of each byte.
    let mut table = Vec::from_iter((0..=u8::MAX).map(Some));
    for (index, &byte) in from.iter().enumerate() {
        table[usize::from(byte)] = match &to {
            _ if deletes => None,
            Some(to) => Some(*to.get(index).or(to.last()).ok_or_else(|| {
                let gnu = "when not truncating set1, string2 must be non-empty";
                error(cx, "STRING2 cannot be empty", gnu, 1)
            })?),
            None => Some(byte),
        };
    }
    let mut is_squeezed = [false; 256];
    to.unwrap_or(from).into_iter().for_each(|byte| is_squeezed[usize::from(byte)] = squeezes);
    let mut last = None;
    Inputs::new(&[]).blocks(move |cx, event| {
        if let Event::Data(bytes) = event {
            let changed = bytes.iter().filter_map(|&byte| table[usize::from(byte)]);
            cx.print(Vec::from_iter(changed.filter(|&byte| {
                last.replace(byte) != Some(byte) || !is_squeezed[usize::from(byte)]
            })));
        }
        Ok(Flow::Continue)
    })
}

fn set(cx: &Context, text: &str) -> Result<Vec<u8>, Failure> {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    while !rest.is_empty() {
        if let [b'[', b':', after @ ..] = rest
            && let Some(length) = after.iter().take(7).position(|&byte| byte == b':')
            && let (Some(has), [_, b']', after @ ..]) = (class(&after[..length]), &after[length..])
        {
            bytes.extend((0..=u8::MAX).filter(has));
            rest = after;
        } else if let [b'[', _, b'*', ..] | [b'[', b'=', _, b'=', b']', ..] = rest {
            return Err(Failure::not_simulated(format!("tr {text}")));
        } else {
            let first = character(&mut rest);
            let is_range = matches!(rest, [b'-', _, ..]) && rest.split_off_first().is_some();
            bytes.extend(first..=if is_range { character(&mut rest) } else { first });
        }
        check_length(cx, bytes.len())?;
    }
    Ok(bytes)
}

/// Takes one from the start of `text`.
fn character(text: &mut &[u8]) -> u8 {
    let octal = text.iter().skip(1).take(3).take_while(|digit| matches!(digit, b'0'..=b'7'));
    let (byte, length) = match **text {
        [b'\\', b'0'..=b'7', ..] => {
            octal.fold((0, 1), |(code, length), digit| (code << 3 | digit & 7, length + 1))
        }
        [b'\\', letter, ..] => {
            let index = b"abfnrtv".iter().position(|&known| known == letter);
            (index.map_or(letter, |index| b"\x07\x08\x0c\n\r\t\x0b"[index]), 2)
        }
        [byte, ..] => (byte, 1),
        [] => (0, 0),
    };
    *text = &text[length..];
    byte
}

fn class(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| matches!(byte, b' '..=b'~'),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}
