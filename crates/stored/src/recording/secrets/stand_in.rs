//! The text that takes the place of a value.

use serde_json::{Map, Value};

const PREFIX: &str = "stand-in-";
const BEFORE_A_KEY: &str = r#"{""#;
const AFTER_A_KEY: &str = r#"":0}"#;

/// Twelve letters make base64 with no padding, which may then stand within other base64.
pub fn names() -> impl Iterator<Item = String> {
    (1..).map(|number| format!("{PREFIX}{number:03}"))
}

fn json_object(value: &[u8]) -> Option<Map<String, Value>> {
    serde_json::from_slice(value).ok()
}

pub fn is_needed_for(value: &[u8]) -> bool {
    !value.is_empty() && json_object(value).is_none_or(|fields| !fields.is_empty())
}

/// A JSON object stays one, since the API server refuses a registry's Secret that holds anything else.
pub fn shaped_like(value: &[u8], name: &str) -> String {
    match json_object(value) {
        Some(_) => format!("{BEFORE_A_KEY}{name}{AFTER_A_KEY}"),
        None => name.into(),
    }
}

/// The name of a value that is a stand-in already, as those of a loaded run are.
pub fn name_of(value: &[u8]) -> Option<&str> {
    let text = str::from_utf8(value).ok()?;
    let key = text.strip_prefix(BEFORE_A_KEY).and_then(|rest| rest.strip_suffix(AFTER_A_KEY));
    let name = key.unwrap_or(text);
    let digits = name.strip_prefix(PREFIX)?;
    (digits.len() < 7 && digits.bytes().all(|digit| digit.is_ascii_digit())).then_some(name)
}
