//! A spec as a refusal quotes it: in the server's own structs, which are not those of the API.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Serialize, Serializer};
use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter};
use serde_json::{Value, json};

use crate::schema::Shape;
use crate::{escape_html, line_diff};

static STRUCTS: LazyLock<BTreeMap<&str, Vec<&str>>> = LazyLock::new(|| {
    serde_yaml::from_str(assets::INTERNAL_TYPES).expect("the tests read the table")
});

const MOVED_TO_THE_SECURITY_CONTEXT: [&str; 5] =
    ["hostNetwork", "hostPID", "hostIPC", "shareProcessNamespace", "hostUsers"];

/// On one line. `name` is that of its struct, such as `core.v1.PodSpec`.
pub fn quoted(name: &str, value: &impl Serialize) -> String {
    match json!(value) {
        Value::Null => "null".into(),
        json => written(name, json, CompactFormatter),
    }
}

/// Empty if the two are the same in all that the struct holds.
pub fn diff<T: Serialize>(name: &str, old: &T, new: &T) -> String {
    let [old, new] =
        [old, new].map(|it| written(name, json!(it), PrettyFormatter::with_indent(b" ")));
    if old == new { String::new() } else { line_diff::unified(&old, &new) }
}

fn written(name: &str, mut json: Value, formatter: impl Formatter) -> String {
    let (shape, mut text) = (&Shape::named(&format!("io.k8s.api.{name}")), Vec::new());
    shape.each_struct(&mut json, &|definition, fields| {
        for name in MOVED_TO_THE_SECURITY_CONTEXT.iter().filter(|_| definition.name == "PodSpec") {
            let value = fields.remove(*name).unwrap_or_default();
            fields.entry("securityContext").or_insert(Value::Null)[name] = value;
        }
    });
    Internal { shape, json: &json }
        .serialize(&mut serde_json::Serializer::with_formatter(&mut text, formatter))
        .expect("a spec has only text for keys");
    escape_html(String::from_utf8_lossy(&text).into())
}

/// A value that is no pointer, so that Go has it even where it is not set.
struct Internal<'a> {
    shape: &'a Shape,
    json: &'a Value,
}

impl Internal<'_> {
    /// From its entry in the table: its name, and its value unless that is nil.
    fn field(&self, entry: &'static str) -> Option<(&'static str, Option<Internal<'_>>)> {
        let names = entry.trim_end_matches('?');
        let (name, in_json) = names.split_once('=').unwrap_or((names, names));
        // The metadata of a template is written inline.
        let own = [self.json, &self.json["metadata"]].into_iter().filter_map(Value::as_object);
        let found = own.flatten().find(|(key, _)| key.eq_ignore_ascii_case(in_json));
        let json = found.map_or(&Value::Null, |(_, json)| json);
        if json.is_null() && name.starts_with(char::is_lowercase) {
            return None;
        }
        let Shape::Struct(definition) = self.shape else { return None };
        let known = definition.fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(in_json));
        // Those that were moved are all of one type.
        let shape = known.map_or(&Shape::Bool, |(_, field)| &field.shape);
        let is_nil = json.is_null() && entry.ends_with('?');
        Some((name, (!is_nil).then_some(Internal { shape, json })))
    }
}

impl Serialize for Internal<'_> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        if let Some(entries) = STRUCTS.get(self.shape.struct_name()) {
            return output.collect_map(entries.iter().filter_map(|entry| self.field(entry)));
        }
        match (self.shape, self.json) {
            (Shape::List(shape), Value::Array(items)) => {
                output.collect_seq(items.iter().map(|json| Internal { shape, json }))
            }
            (Shape::String, Value::Null) => output.serialize_str(""),
            (Shape::Quantity, Value::Null) => output.serialize_str("0"),
            (Shape::Bool, Value::Null) => output.serialize_bool(false),
            (Shape::Int32 | Shape::Int64, Value::Null) => output.serialize_u8(0),
            (_, json) => json.serialize(output),
        }
    }
}
