//! Building a document from the parser's events, with aliases and merge keys resolved.

use std::borrow::Cow;
use std::collections::BTreeMap;

use granit_parser::{Event, ScalarStyle, Tag};
use serde_json::{Map, Value};

use super::document::{Document, Lines};
use super::events::{as_yaml_1_2, events};
use super::read::Error;
use super::{Booleans, MAX_BYTES, scalar};
use text::msg;

pub const MAX_DEPTH: usize = 100;
/// Values in one file once aliases are expanded. Text counts too, by [`BYTES_PER_VALUE`].
pub const MAX_VALUES: usize = 1_000_000;
const BYTES_PER_VALUE: usize = 2 * MAX_BYTES / MAX_VALUES;
/// A map takes the most memory, so it counts as this many values.
const MAP_COST: usize = 5;

struct Composer<'a> {
    events: &'a [(Event<'a>, usize)],
    /// By an anchor's id, the index of the event that has it.
    anchors: BTreeMap<usize, usize>,
    first_line: usize,
    booleans: Booleans,
    /// How many more values the file may have.
    budget: &'a mut usize,
    /// The path to the value being built, as `.name` and `[0]`.
    path: Vec<String>,
}

/// `text` is one document, which starts on `first_line` of its file.
pub fn compose(
    text: &str,
    first_line: usize,
    booleans: Booleans,
    budget: &mut usize,
) -> Result<Document, Error> {
    let mut text = Cow::Borrowed(text);
    loop {
        let error = match events(&text) {
            Ok(events) => {
                let indexed = events.iter().enumerate();
                let anchors = indexed.filter_map(|(at, (event, _))| Some((event.anchor_id()?, at)));
                let anchors = anchors.collect();
                let path = Vec::new();
                return Composer { events: &events, anchors, first_line, booleans, budget, path }
                    .node(&mut 0, 0);
            }
            Err(error) => error,
        };
        let Some(rewritten) = as_yaml_1_2(&text, &error) else {
            return Err(Error::syntax(first_line, error.marker().line(), error.info()));
        };
        // Parsing again is charged for, so that it cannot go on for long.
        spend(budget, text.len() / BYTES_PER_VALUE)?;
        text = rewritten.into();
    }
}

/// Aliases can multiply a small file into gigabytes, so every value is counted.
fn spend(budget: &mut usize, values: usize) -> Result<(), Error> {
    let too_many = || Error::Limit(msg!("yaml.too-many-values", limit = MAX_VALUES));
    *budget = budget.checked_sub(values).ok_or_else(too_many)?;
    Ok(())
}

impl Composer<'_> {
    /// Builds the value that starts at event `next`, and moves `next` past it.
    fn node(&mut self, next: &mut usize, depth: usize) -> Result<Document, Error> {
        if depth > MAX_DEPTH {
            return Err(Error::Limit(msg!("yaml.too-deep", limit = MAX_DEPTH)));
        }
        let empty = Document { value: Value::Null, lines: Lines::default() };
        let Some((event, line)) = self.events.get(*next) else { return Ok(empty) };
        *next += 1;
        match event {
            Event::Scalar { value: text, style, tag, .. } => {
                spend(self.budget, 1 + text.len() / BYTES_PER_VALUE)?;
                let value = scalar_value(text, *style, tag.as_deref(), self.booleans);
                let value = value.map_err(|problem| self.error(*line, &problem))?;
                // An empty value has no line of its own.
                let line = (!value.is_null()).then_some(self.first_line + line - 1);
                Ok(Document { value, lines: Lines { line, ..Lines::default() } })
            }
            Event::SequenceStart { .. } => self.sequence(next, depth),
            Event::MappingStart { .. } => self.mapping(next, depth, *line),
            Event::Alias { anchor_id, .. } => match self.anchors.get(anchor_id) {
                Some(&(mut anchor)) => self.node(&mut anchor, depth),
                None => Err(self.error(*line, "unknown anchor")),
            },
            _ => Ok(empty),
        }
    }

    fn sequence(&mut self, next: &mut usize, depth: usize) -> Result<Document, Error> {
        spend(self.budget, 1)?;
        let (mut items, mut lines) = (Vec::new(), Lines::default());
        while self.has_more(next) {
            self.path.push(format!("[{}]", items.len()));
            let item = self.node(next, depth + 1)?;
            self.path.pop();
            lines.line = lines.line.or(item.lines.line);
            lines.children.insert(items.len().to_string(), item.lines);
            items.push(item.value);
        }
        Ok(Document { value: items.into(), lines })
    }

    fn mapping(&mut self, next: &mut usize, depth: usize, line: usize) -> Result<Document, Error> {
        spend(self.budget, MAP_COST)?;
        let (mut fields, mut lines) = (Map::new(), Lines::default());
        while self.has_more(next) {
            let key = self.node(next, depth + 1)?;
            let name = match key.value {
                Value::String(name) => name,
                Value::Array(_) | Value::Object(_) => {
                    return Err(self.error(line, &format!("invalid map key: {}", key.value)));
                }
                other => other.to_string(),
            };
            self.path.push(format!(".{name}"));
            let field = self.node(next, depth + 1)?;
            self.path.pop();
            lines.line = lines.line.or(key.lines.line);
            if name == "<<" {
                merge(&mut fields, field.value).map_err(|problem| self.error(line, problem))?;
            } else {
                lines.children.insert(name.clone(), Lines { line: key.lines.line, ..field.lines });
                fields.insert(name, field.value);
            }
        }
        Ok(Document { value: fields.into(), lines })
    }

    /// Whether the collection goes on. If not, `next` moves past its end.
    fn has_more(&self, next: &mut usize) -> bool {
        let has_more = self.events.get(*next).is_some_and(|(event, _)| event.is_node());
        if !has_more {
            *next += 1;
        }
        has_more
    }

    fn error(&self, line: usize, problem: &str) -> Error {
        let problem = match self.path.concat().trim_start_matches('.') {
            "" => problem.into(),
            path => format!("{path}: {problem}"),
        };
        Error::syntax(self.first_line, line, problem)
    }
}

/// A `!tag` of the author's own is passed over, as kubectl does.
fn scalar_value(
    text: &str,
    style: ScalarStyle,
    tag: Option<&Tag>,
    booleans: Booleans,
) -> Result<Value, String> {
    let (is_right, expected): (fn(&Value) -> bool, _) = match tag.and_then(Tag::core_suffix) {
        Some("str") => return Ok(text.into()),
        Some("bool") => (Value::is_boolean, "a boolean"),
        Some("int") => (|value| value.is_i64() || value.is_u64(), "an integer"),
        Some("float") => (Value::is_number, "a float"),
        Some("null") => (Value::is_null, "null"),
        _ if !style.is_plain() => return Ok(text.into()),
        _ if scalar::is_not_finite(text) => {
            return Err("unsupported value: not a finite number".into());
        }
        _ => {
            let value = scalar::resolve(text).filter(|it| !it.is_boolean() || booleans.allow(text));
            return Ok(value.unwrap_or_else(|| text.into()));
        }
    };
    let value = scalar::resolve(text).filter(is_right);
    value.ok_or_else(|| format!("invalid value: string {text:?}, expected {expected}"))
}

fn merge(fields: &mut Map<String, Value>, merged: Value) -> Result<(), &'static str> {
    match merged {
        Value::Object(entries) => fields.extend(entries),
        Value::Array(maps) => maps.into_iter().rev().try_for_each(|map| merge(fields, map))?,
        _ => return Err("map merge requires map or sequence of maps as the value"),
    }
    Ok(())
}
