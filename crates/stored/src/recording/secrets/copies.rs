//! Finding a value in other text: as it is, quoted, percent-encoded, or in base64.

use aho_corasick::{AhoCorasick, Match, MatchKind};
use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::Value;

use api::escape_html;

/// Anything shorter counts only as a whole word.
const SHORTEST_WITHIN_A_WORD: usize = 8;
const SHORTEST_LINE: usize = 16;
/// A value may be quoted in a patch, in a refusal, in an object's text.
const MOST_QUOTINGS: usize = 3;
const IN_A_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Default)]
pub struct Copies {
    forms: Option<AhoCorasick>,
    replacements: Vec<String>,
}

/// A value, and the parts of it that may turn up alone: the lines of a key, or the fields of JSON.
pub fn parts(value: &[u8]) -> Vec<Vec<u8>> {
    let mut parts = vec![value.to_vec(), value.trim_ascii().to_vec()];
    let lines = value.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii);
    parts.extend(
        lines.filter(|line| line.len() >= SHORTEST_LINE && !line.contains(&b' ')).map(Vec::from),
    );
    let mut fields =
        Vec::from_iter(serde_json::from_slice::<Value>(value).ok().filter(Value::is_object));
    while let Some(field) = fields.pop() {
        match field {
            Value::Object(inner) => fields.extend(inner.into_values()),
            Value::String(text) if text.len() >= SHORTEST_WITHIN_A_WORD => parts.push(text.into()),
            _ => {}
        }
    }
    parts.dedup();
    parts
}

/// Each with what takes its place.
fn forms(value: &[u8], stand_in: &str) -> Vec<(String, String)> {
    let mut forms = vec![(BASE64_STANDARD.encode(value), BASE64_STANDARD.encode(stand_in))];
    // Within longer base64 a value may start at any of three places, and loses its ends to its neighbours.
    for skipped in 0..3.min(value.len()) {
        let middle = BASE64_STANDARD.encode(value[skipped..].as_chunks::<3>().0.as_flattened());
        if middle.len() >= SHORTEST_WITHIN_A_WORD {
            forms.push((middle.clone(), "x".repeat(middle.len())));
        }
    }
    let mut spellings = vec![
        (String::from_utf8_lossy(value).into_owned(), stand_in.to_owned()),
        (in_a_url(value), in_a_url(stand_in.as_bytes())),
    ];
    for _ in 0..=MOST_QUOTINGS {
        forms.extend(spellings.clone());
        let quote = |(text, stand_in): &(String, String)| {
            let (text, stand_in) = (quoted(text), quoted(stand_in));
            [(escape_html(text.clone()), stand_in.clone()), (text, stand_in)]
        };
        spellings = spellings.iter().flat_map(quote).collect();
        spellings.dedup();
    }
    forms.retain(|(form, _)| !form.is_empty());
    forms.dedup();
    forms
}

fn in_a_url(value: &[u8]) -> String {
    percent_encode(value, IN_A_URL).to_string()
}

/// As it stands between the quotes of a JSON string.
fn quoted(text: &str) -> String {
    let json = Value::from(text).to_string();
    json[1..json.len() - 1].into()
}

impl Copies {
    /// From values and their stand-ins.
    pub fn of(values: impl IntoIterator<Item = (impl AsRef<[u8]>, impl AsRef<str>)>) -> Self {
        let (forms, replacements): (Vec<_>, Vec<_>) = values
            .into_iter()
            .flat_map(|(value, stand_in)| forms(value.as_ref(), stand_in.as_ref()))
            .unzip();
        let finder = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(forms);
        Self { forms: Some(finder.expect("a file's limit keeps the values few")), replacements }
    }

    fn find<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Match> {
        let stands_alone = move |found: &Match| {
            let (before, after) =
                (&text.as_bytes()[..found.start()], &text.as_bytes()[found.end()..]);
            // The letter of an escape such as `\n` is no part of a word.
            let follows_a_word = !matches!(before, [.., b'\\', _])
                && before.last().is_some_and(u8::is_ascii_alphanumeric);
            !follows_a_word && !after.first().is_some_and(u8::is_ascii_alphanumeric)
        };
        let all = self.forms.iter().flat_map(move |forms| forms.find_iter(text));
        all.filter(move |found| found.len() >= SHORTEST_WITHIN_A_WORD || stands_alone(found))
    }

    pub fn are_in(&self, text: &str) -> bool {
        self.find(text).next().is_some()
    }

    pub fn replace(&self, text: &mut String) {
        for found in Vec::from_iter(self.find(text)).into_iter().rev() {
            text.replace_range(found.range(), &self.replacements[found.pattern()]);
        }
    }
}
