//! `{1..3}` and `{a,b}`, which bash has and `sh` has not.

use super::Dialect;
use crate::Failure;
use crate::syntax::{Part, Word};
use text::msg;

const MOST_WORDS: usize = 100_000;

/// Each stretch of a word, with all that it may be. `None` for a word that has nothing of the kind.
pub fn choices(word: &Word, dialect: Dialect) -> Result<Option<Vec<Vec<Part>>>, Failure> {
    let has_braces =
        |part: &Part| matches!(part, Part::Text { text, quoted: false } if text.contains('{'));
    if !dialect.is_like_bash() || !word.iter().any(has_braces) {
        return Ok(None);
    }
    let (mut all, mut count) = (Vec::new(), 1usize);
    let plain = |text: String| Part::Text { text, quoted: false };
    for part in word {
        let Part::Text { text, quoted: false } = part else {
            all.push(vec![part.clone()]);
            continue;
        };
        for stretch in text.split_inclusive('}') {
            match stretch.strip_suffix('}').and_then(|rest| rest.rsplit_once('{')) {
                Some((before, inside)) if let Some(choices) = alternatives(inside)? => {
                    count = count.saturating_mul(choices.len());
                    all.extend([
                        vec![plain(before.into())],
                        choices.into_iter().map(plain).collect(),
                    ]);
                }
                _ => all.push(vec![plain(stretch.into())]),
            }
            if count > MOST_WORDS {
                return Err(too_many());
            }
        }
    }
    Ok(Some(all))
}

/// Every way to choose. The last choice changes fastest.
pub fn words(choices: &[Vec<Part>]) -> impl Iterator<Item = impl Iterator<Item = &Part>> {
    let count = choices.iter().map(Vec::len).product();
    (0..count).map(move |number| {
        choices.iter().scan(count, move |left, choice| {
            *left /= choice.len();
            Some(&choice[number / *left % choice.len()])
        })
    })
}

fn too_many() -> Failure {
    Failure::NotSimulated(msg!("sh.too-many-words", limit = MOST_WORDS))
}

/// Only plain names count, so that JSON and JSONPath need no quotes.
fn alternatives(inside: &str) -> Result<Option<Vec<String>>, Failure> {
    if let Some((first, last)) = inside.split_once("..") {
        let (last, step) = last.split_once("..").unwrap_or((last, "1"));
        let Ok(step @ 1..) = step.parse() else { return Ok(None) };
        let width = if first.starts_with('0') { first.len().min(32) } else { 0 };
        return match (first.parse(), last.parse(), first.as_bytes(), last.as_bytes()) {
            (Ok(first), Ok(last), ..) => {
                range(first, last, step, |number| format!("{number:0width$}"))
            }
            (.., &[first], &[last]) => {
                range(first.into(), last.into(), step, |it| char::from(it as u8).into())
            }
            _ => Ok(None),
        };
    }
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./,".contains(letter);
    let is_a_list =
        inside.contains(',') && inside.chars().all(is_plain) && !inside.starts_with('.');
    Ok(is_a_list.then(|| inside.split(',').map(String::from).collect()))
}

fn range(
    first: i64,
    last: i64,
    step: usize,
    text: impl Fn(i64) -> String,
) -> Result<Option<Vec<String>>, Failure> {
    if first.abs_diff(last) >= MOST_WORDS as u64 {
        return Err(too_many());
    }
    Ok(Some(
        (first..=last)
            .chain((last..=first).rev().filter(|_| last < first))
            .step_by(step)
            .map(text)
            .collect(),
    ))
}
