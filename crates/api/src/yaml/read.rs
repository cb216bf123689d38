//! YAML or JSON text to documents.
//!
//! serde_yaml judges the syntax, because it is built on libyaml as kubectl's parser is: it refuses
//! the same texts in the same words. What it accepts is then [composed](super::compose).

use serde::de::IgnoredAny;
use serde_json::Value;

use super::Booleans;
use super::compose::{MAX_DEPTH, MAX_VALUES, compose};
use super::document::{Document, Lines};
use text::{Message, msg};

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// `reported` is the line as kubectl counts: from the document's start, and often one short.
    #[error("yaml: line {reported}: {problem}")]
    Syntax { line: usize, reported: usize, problem: String },
    #[error("{}", .0.in_english())]
    Limit(Message),
}

impl Error {
    /// `line` counts from the document's start, which is on `first_line` of the file.
    pub(super) fn syntax(first_line: usize, line: usize, problem: String) -> Self {
        let from_parser = problem.starts_with("did not find expected");
        let reported = (line - usize::from(from_parser)).max(1);
        Error::Syntax { line: first_line + line - 1, reported, problem }
    }
}

/// The documents up to the first that cannot be read, and why that one cannot.
pub fn documents(text: &str) -> (Vec<Document>, Option<Error>) {
    documents_with(text, Booleans::All)
}

pub fn documents_with(text: &str, booleans: Booleans) -> (Vec<Document>, Option<Error>) {
    let mut budget = MAX_VALUES;
    let mut documents = Vec::new();
    for (first_line, source) in split(text) {
        match parse(source, first_line, booleans, &mut budget) {
            Ok(document) if document.value.is_null() => {}
            Ok(document) => documents.push(document),
            Err(error @ Error::Syntax { .. }) => match json_stream(source, first_line, &mut budget)
            {
                Some(stream) => documents.extend(stream),
                None => return (documents, Some(error)),
            },
            Err(limit) => return (Vec::new(), Some(limit)),
        }
    }
    (documents, None)
}

/// The one value in a short text, such as a patch.
pub fn value(text: &str) -> Result<Value, Error> {
    match documents(text) {
        (_, Some(error)) => Err(error),
        (documents, None) => Ok(documents.into_iter().next().map_or(Value::Null, |d| d.value)),
    }
}

/// Cuts at `---` lines before parsing, as kubectl does. Each part comes with its first line.
fn split(text: &str) -> Vec<(usize, &str)> {
    let (mut parts, mut start, mut first_line, mut offset) = (Vec::new(), 0, 1, 0);
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let rest = line.strip_prefix("---").map(str::trim);
        if rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('#')) {
            parts.push((first_line, &text[start..offset]));
            (start, first_line) = (offset + line.len(), index + 2);
        }
        offset += line.len();
    }
    parts.push((first_line, &text[start..]));
    parts.retain(|(_, part)| !part.trim().is_empty());
    parts
}

fn parse(
    text: &str,
    first_line: usize,
    booleans: Booleans,
    budget: &mut usize,
) -> Result<Document, Error> {
    check_size(text)?;
    if let Err(error) = serde_yaml::from_str::<IgnoredAny>(text) {
        let message = error.to_string();
        let problem = message.split(" at line ").next().unwrap_or_default();
        let problem = problem.split(" at position ").next().unwrap_or_default();
        let line = error.location().map_or(1, |location| location.line());
        return Err(Error::syntax(first_line, line, problem.into()));
    }
    compose(text, first_line, booleans, budget)
}

/// libyaml refuses some JSON: several objects in a row, and some escapes.
fn json_stream(text: &str, mut line: usize, budget: &mut usize) -> Option<Vec<Document>> {
    if !text.trim_start().starts_with('{') {
        return None;
    }
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    let (mut documents, mut start) = (Vec::new(), 0);
    while stream.next().transpose().ok()?.is_some() {
        let object = &text[start..stream.byte_offset()];
        // YAML allows a tab only inside the braces.
        let trimmed = object.trim_start();
        line += object[..object.len() - trimmed.len()].matches('\n').count();
        documents.push(match compose(trimmed, line, Booleans::All, budget) {
            Ok(document) => document,
            // A string holds a character that YAML forbids, so only the lines of fields are lost.
            Err(Error::Syntax { .. }) => Document {
                value: trimmed.parse().ok()?,
                lines: Lines { line: Some(line), ..Lines::default() },
            },
            Err(Error::Limit(_)) => return None,
        });
        line += trimmed.matches('\n').count();
        start = stream.byte_offset();
    }
    Some(documents)
}

/// serde_yaml scans a whole document before we see any of it: quadratically in the depth of its
/// brackets, and at some 100 bytes a value. So both are estimated first, with room to spare.
fn check_size(text: &str) -> Result<(), Error> {
    let (mut depth, mut values, mut skip_to, mut previous) = (0_usize, 0, None, b'\n');
    for byte in text.bytes() {
        let starts_token = b" \t\n[{,:".contains(&previous);
        match (byte, skip_to) {
            (b'\n', _) => (skip_to, values) = (None, values + 1),
            (_, Some(end)) => skip_to = (byte != end || previous == b'\\').then_some(end),
            (b'"' | b'\'', _) if starts_token => skip_to = Some(byte),
            (b'#', _) if previous.is_ascii_whitespace() => skip_to = Some(b'\n'),
            (b'[' | b'{', _) => (depth, values) = (depth + 1, values + 1),
            (b']' | b'}', _) => depth = depth.saturating_sub(1),
            (b',', _) => values += 1,
            (b' ', _) if previous == b'-' || previous == b'?' => values += 1,
            _ => {}
        }
        if depth > 10 * MAX_DEPTH {
            return Err(Error::Limit(msg!("yaml.too-deep", limit = MAX_DEPTH)));
        }
        if values > MAX_VALUES {
            return Err(Error::Limit(msg!("yaml.too-many-values", limit = MAX_VALUES)));
        }
        previous = byte;
    }
    Ok(())
}
