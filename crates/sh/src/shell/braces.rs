//! `{1..3}` and `{a,b}`, which bash has and `sh` has not.

use super::Dialect;
use crate::Failure;
use crate::syntax::{Part, Word};
use text::msg;

const MOST_WORDS: usize = 100_000;

/// `None` for a word that has nothing of the kind.
pub fn expand(word: &Word, dialect: Dialect) -> Result<Option<Vec<Word>>, Failure> {
    let has_braces =
        |part: &Part| matches!(part, Part::Text { text, quoted: false } if text.contains('{'));
    if !matches!(dialect, Dialect::Bash | Dialect::Prompt) || !word.iter().any(has_braces) {
        return Ok(None);
    }
    let mut words = vec![Word::new()];
    for part in word {
        let Part::Text { text, quoted: false } = part else {
            words.iter_mut().for_each(|word| word.push(part.clone()));
            continue;
        };
        for choices in choices(text)? {
            if words.len() * choices.len() > MOST_WORDS {
                return Err(too_many());
            }
            let part = |text: &String| Part::Text { text: text.clone(), quoted: false };
            let longer = |word: &Word| {
                Vec::from_iter(choices.iter().map(|choice| [&word[..], &[part(choice)]].concat()))
            };
            words = words.iter().flat_map(longer).collect();
        }
    }
    Ok(Some(words))
}

fn too_many() -> Failure {
    Failure::NotSimulated(msg!("sh.too-many-words", limit = MOST_WORDS))
}

/// The stretches of a text, each with all that it may be.
fn choices(text: &str) -> Result<Vec<Vec<String>>, Failure> {
    let (mut all, mut plain) = (Vec::new(), String::new());
    for stretch in text.split_inclusive('}') {
        let braced = stretch.strip_suffix('}').and_then(|rest| rest.rsplit_once('{'));
        match braced {
            Some((before, inside)) if let Some(choices) = alternatives(inside)? => {
                all.extend([vec![std::mem::take(&mut plain) + before], choices]);
            }
            _ => plain += stretch,
        }
    }
    all.push(vec![plain]);
    Ok(all)
}

/// Only plain names count, so that JSON and JSONPath need no quotes.
fn alternatives(inside: &str) -> Result<Option<Vec<String>>, Failure> {
    if let Some((first, last)) = inside.split_once("..") {
        let width = if first.starts_with('0') { first.len() } else { 0 };
        return match (first.parse(), last.parse(), first.as_bytes(), last.as_bytes()) {
            (Ok(first), Ok(last), ..) => range(first, last, |number| format!("{number:0width$}")),
            (.., &[first], &[last]) => {
                range(first.into(), last.into(), |it| char::from(it as u8).into())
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
    text: impl Fn(i64) -> String,
) -> Result<Option<Vec<String>>, Failure> {
    if first.abs_diff(last) >= MOST_WORDS as u64 {
        return Err(too_many());
    }
    Ok(Some(
        (first..=last).chain((last..=first).rev().filter(|_| last < first)).map(text).collect(),
    ))
}
