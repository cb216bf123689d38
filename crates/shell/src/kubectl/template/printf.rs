//! Go's `Sprintf`, which writes its complaints into its output.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::value::Value;

/// Flags, width, precision and verb. A longer width or precision is a bad verb.
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s)%([-+# 0]*)(\d{1,3})?(?:\.(\d{1,3}))?(.?)").expect("it is a constant")
});

pub fn printf(format: &str, values: &[Value]) -> String {
    let mut values = values.iter();
    let output = DIRECTIVE.replace_all(format, |directive: &Captures| {
        let number = |group| directive.get(group)?.as_str().parse().ok();
        match &directive[4] {
            "%" => "%".into(),
            "" => "%!(NOVERB)".into(),
            verb => match values.next() {
                None => format!("%!{verb}(MISSING)"),
                Some(value) => match convert(verb, value, number(3)) {
                    Some(text) => pad(text, &directive[1], number(2).unwrap_or(0)),
                    None => format!("%!{verb}({})", typed(value)),
                },
            },
        }
    });
    match Vec::from_iter(values.map(typed)).join(", ") {
        extra if extra.is_empty() => output.into(),
        extra => format!("{output}%!(EXTRA {extra})"),
    }
}

fn typed(value: &Value) -> String {
    match value {
        Value::Nil => value.to_string(),
        _ => format!("{}={value}", value.go_type()),
    }
}

fn convert(verb: &str, value: &Value, precision: Option<usize>) -> Option<String> {
    Some(match (verb, value) {
        ("s" | "v", Value::Text(text)) => {
            text.chars().take(precision.unwrap_or(usize::MAX)).collect()
        }
        ("q", Value::Text(text)) => format!("{text:?}"),
        ("x", Value::Text(text)) => text.bytes().map(|byte| format!("{byte:02x}")).collect(),
        ("x", Value::Int(number) | Value::Int64(number)) => format!("{number:x}"),
        ("o", Value::Int(number) | Value::Int64(number)) => format!("{number:o}"),
        ("f", Value::Float(number)) => format!("{number:.*}", precision.unwrap_or(6)),
        ("T", _) => value.go_type().into(),
        ("v", _)
        | ("s", Value::List(_) | Value::Map(_))
        | ("t", Value::Bool(_))
        | ("d", Value::Int(_) | Value::Int64(_)) => value.to_string(),
        _ => return None,
    })
}

fn pad(text: String, flags: &str, width: usize) -> String {
    match text.strip_prefix('-') {
        _ if flags.contains('-') => format!("{text:<width$}"),
        Some(digits) if flags.contains('0') => format!("-{digits:0>0$}", width.saturating_sub(1)),
        _ if flags.contains('0') => format!("{text:0>width$}"),
        _ => format!("{text:>width$}"),
    }
}
