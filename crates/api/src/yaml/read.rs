//! YAML or JSON text to JSON values, remembering the line of every field.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde_json::{Map, Value};

use super::{MAX_BYTES, scalar};
use text::{Message, msg};

const MAX_DEPTH: usize = 100;
/// Values in one file once aliases are expanded. Text counts too: see [`Reader::spend`].
const MAX_VALUES: usize = 1_000_000;
const BYTES_PER_VALUE: usize = 2 * MAX_BYTES / MAX_VALUES;

#[derive(Clone, Debug)]
pub struct Document {
    pub value: Value,
    place: Place,
}

/// The line on which a value starts, and the same for all that it holds.
#[derive(Clone, Debug, Default)]
struct Place {
    line: Option<usize>,
    children: BTreeMap<String, Place>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// `reported` is the line as kubectl counts: from the document's start, and often one short.
    #[error("yaml: line {reported}: {problem}")]
    Syntax { line: usize, reported: usize, problem: String },
    #[error("{0}")]
    Limit(Message),
}

impl Document {
    /// The line of a field such as `spec.containers[0].image`, or of its nearest ancestor.
    pub fn line_of(&self, path: &str) -> usize {
        let mut place = &self.place;
        let mut line = place.line.unwrap_or(1);
        for name in path.split(['.', '[', ']']).filter(|name| !name.is_empty()) {
            let Some(child) = place.children.get(name) else { break };
            place = child;
            line = place.line.unwrap_or(line);
        }
        line
    }

    /// The `items` of a list, each as a document of its own.
    pub fn items(mut self) -> Vec<Document> {
        let mut places = self.place.children.remove("items").unwrap_or_default().children;
        let Some(Value::Array(items)) = self.value.get_mut("items").map(Value::take) else {
            return Vec::new();
        };
        let mut place = |index: usize| places.remove(&index.to_string()).unwrap_or_default();
        items
            .into_iter()
            .enumerate()
            .map(|(i, value)| Document { value, place: place(i) })
            .collect()
    }
}

/// The documents up to the first that cannot be read, and why that one cannot.
pub fn documents(text: &str) -> (Vec<Document>, Option<Error>) {
    let budget = Cell::new(MAX_VALUES);
    let mut documents = Vec::new();
    for (first_line, source) in split(text) {
        match parse(source, first_line, &budget) {
            Ok(document) if document.value.is_null() => {}
            Ok(document) => documents.push(document),
            Err(error @ Error::Syntax { .. }) => match json_stream(source, first_line, &budget) {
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

fn parse(source: &str, first_line: usize, budget: &Cell<usize>) -> Result<Document, Error> {
    screen(source)?;
    let source = Source::new(source, first_line, budget);
    let read = Reader { source: &source, depth: 0 }
        .deserialize(serde_yaml::Deserializer::from_str(source.text));
    read.map_err(|error| match source.exceeded.take() {
        Some(limit) => Error::Limit(limit),
        None => syntax_error(&error, first_line),
    })
}

/// JSON is YAML, apart from several objects in a row and some escapes.
fn json_stream(text: &str, first_line: usize, budget: &Cell<usize>) -> Option<Vec<Document>> {
    let source =
        Source::new(text.trim_start().starts_with('{').then_some(text)?, first_line, budget);
    let mut json = serde_json::Deserializer::from_str(text);
    let mut documents = Vec::new();
    while json.end().is_err() {
        documents.push(Reader { source: &source, depth: 0 }.deserialize(&mut json).ok()?);
    }
    Some(documents)
}

/// serde_yaml scans a whole document before we see any of it: quadratically in the depth of its
/// brackets, and at some 100 bytes a value. So both are estimated first, with room to spare.
fn screen(text: &str) -> Result<(), Error> {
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

fn syntax_error(error: &serde_yaml::Error, first_line: usize) -> Error {
    let message = error.to_string();
    if message.contains("repetition limit") {
        return Error::Limit(msg!("yaml.too-many-values", limit = MAX_VALUES));
    }
    let problem = message.split(" at line ").next().unwrap_or_default();
    let problem = problem.split(" at position ").next().unwrap_or_default().to_owned();
    let line = error.location().map_or(1, |location| location.line());
    let from_parser = problem.starts_with("did not find expected");
    let reported = (line - usize::from(from_parser)).max(1);
    Error::Syntax { line: first_line + line - 1, reported, problem }
}

struct Source<'a> {
    text: &'a str,
    first_line: usize,
    line_ends: Vec<usize>,
    budget: &'a Cell<usize>,
    exceeded: Cell<Option<Message>>,
}

impl<'a> Source<'a> {
    fn new(text: &'a str, first_line: usize, budget: &'a Cell<usize>) -> Self {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { text, first_line, line_ends, budget, exceeded: Cell::new(None) }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    source: &'a Source<'a>,
    depth: usize,
}

impl Reader<'_> {
    /// Aliases can multiply a small file into gigabytes, so every value is paid for.
    fn spend<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        let left = self.source.budget.get().checked_sub(1 + bytes / BYTES_PER_VALUE);
        self.source.budget.set(left.unwrap_or(0));
        let limit = match left {
            None => msg!("yaml.too-many-values", limit = MAX_VALUES),
            _ if self.depth > MAX_DEPTH => msg!("yaml.too-deep", limit = MAX_DEPTH),
            _ => return Ok(()),
        };
        self.source.exceeded.set(Some(limit));
        Err(E::custom("over a limit"))
    }

    fn leaf<E: de::Error>(self, value: impl Into<Value>) -> Result<Document, E> {
        let value = value.into();
        self.spend(value.as_str().map_or(0, str::len))?;
        Ok(Document { value, place: Place::default() })
    }

    fn inner(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Document;

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> Result<Document, D::Error> {
        input.deserialize_any(self)
    }
}

macro_rules! visit_leaves {
    ($($visit:ident: $kind:ty),*) => {$(
        fn $visit<E: de::Error>(self, value: $kind) -> Result<Document, E> {
            self.leaf(value)
        }
    )*};
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Document;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    visit_leaves!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_str: &str);

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Document, E> {
        self.leaf(
            scalar::float(number)
                .ok_or_else(|| E::custom("unsupported value: not a finite number"))?,
        )
    }

    fn visit_u128<E: de::Error>(self, number: u128) -> Result<Document, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i128<E: de::Error>(self, number: i128) -> Result<Document, E> {
        self.visit_f64(number as f64)
    }

    fn visit_unit<E: de::Error>(self) -> Result<Document, E> {
        self.leaf(Value::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<Document, E> {
        self.visit_unit()
    }

    /// A borrowed string points into the source, which shows its line and whether it was quoted.
    fn visit_borrowed_str<E: de::Error>(self, word: &'de str) -> Result<Document, E> {
        let Source { text, first_line, line_ends, .. } = self.source;
        let offset = word.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        let Some(before) = text.get(..offset) else { return self.leaf(word) };
        let is_string = before.ends_with(['"', '\'']) || before.trim_end().ends_with("!!str");
        let resolved = if is_string { None } else { scalar::resolve(word) };
        let mut document = self.leaf(resolved.unwrap_or_else(|| word.into()))?;
        document.place.line = Some(first_line + line_ends.partition_point(|&end| end < offset));
        Ok(document)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Document, A::Error> {
        self.spend(0)?;
        let (mut values, mut place) = (Vec::new(), Place::default());
        while let Some(item) = items.next_element_seed(self.inner())? {
            place.line = place.line.or(item.place.line);
            place.children.insert(values.len().to_string(), item.place);
            values.push(item.value);
        }
        Ok(Document { value: values.into(), place })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Document, A::Error> {
        // A map is the costliest value to hold, so it counts for more.
        self.spend(4 * BYTES_PER_VALUE)?;
        let (mut fields, mut place) = (Map::new(), Place::default());
        while let Some((key, mut entry)) = entries.next_entry_seed(self.inner(), self.inner())? {
            place.line = place.line.or(key.place.line);
            let name = match key.value {
                Value::String(name) => name,
                Value::Array(_) | Value::Object(_) => {
                    return Err(de::Error::custom(format!("invalid map key: {}", key.value)));
                }
                other => other.to_string(),
            };
            if name == "<<" {
                merge(&mut fields, entry.value).map_err(de::Error::custom)?;
                continue;
            }
            entry.place.line = key.place.line;
            place.children.insert(name.clone(), entry.place);
            fields.insert(name, entry.value);
        }
        Ok(Document { value: fields.into(), place })
    }

    /// A `!tag` of the author's own, which kubectl passes over.
    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Document, A::Error> {
        let (de::IgnoredAny, content) = tagged.variant()?;
        content.newtype_variant_seed(self.inner())
    }
}

fn merge(fields: &mut Map<String, Value>, merged: Value) -> Result<(), &'static str> {
    match merged {
        Value::Object(entries) => fields.extend(entries),
        Value::Array(maps) => maps.into_iter().rev().try_for_each(|map| merge(fields, map))?,
        _ => return Err("map merge requires map or sequence of maps as the value"),
    }
    Ok(())
}
