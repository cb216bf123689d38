//! `echo`, and the escapes that it shares with `printf` and `$'...'`.

use crate::{Context, Next, Outcome};

pub fn echo(cx: &mut Context, words: &[String]) -> Outcome {
    let is_option = |word: &&String| {
        word.strip_prefix('-')
            .is_some_and(|it| !it.is_empty() && it.chars().all(|it| "neE".contains(it)))
    };
    let (options, words) = words.split_at(words.iter().take_while(is_option).count());
    let has = |letter| options.iter().any(|option| option.contains(letter));
    print(cx, words, has('e'), !has('n'));
    Ok(Next::Exit(0))
}

/// That of Debian's `sh`, which has no `-e` and always does what that asks for.
pub fn echo_with_escapes(cx: &mut Context, words: &[String]) {
    let rest = words.strip_prefix(&["-n".into()]);
    print(cx, rest.unwrap_or(words), true, rest.is_none());
}

fn print(cx: &mut Context, words: &[String], has_escapes: bool, ends_the_line: bool) {
    let text = words.join(" ");
    let (mut bytes, is_cut) = if has_escapes { unescape(&text) } else { (text.into(), false) };
    bytes.extend((ends_the_line && !is_cut).then_some(b'\n'));
    cx.print(bytes);
}

/// Also says whether `\c` has cut it short.
pub fn unescape(text: &str) -> (Vec<u8>, bool) {
    let (mut bytes, mut rest) = (Vec::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        bytes.extend(before.bytes());
        let (base, digits, most) = match after.bytes().next() {
            Some(b'c') => return (bytes, true),
            Some(b'x') => (16, &after[1..], 2),
            Some(b'0') => (8, after, 4),
            _ => (8, after, 3),
        };
        let length = digits.chars().take(most).take_while(|digit| digit.is_digit(base)).count();
        let named = after.chars().next().and_then(|letter| "abefnrtv\\".find(letter));
        let (byte, left) = match (u32::from_str_radix(&digits[..length], base), named) {
            (Ok(code), _) => (code as u8, &digits[length..]),
            (_, Some(index)) => (b"\x07\x08\x1b\x0c\n\r\t\x0b\\"[index], &after[1..]),
            _ => (b'\\', after),
        };
        bytes.push(byte);
        rest = left;
    }
    bytes.extend(rest.bytes());
    (bytes, false)
}
