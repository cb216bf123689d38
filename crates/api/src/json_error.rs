//! Why a text is not a JSON object, in the words that the API server has from Go.

use serde_json::Value;

const BEFORE_A_KEY: &str = "looking for beginning of object key string";
/// How `serde_json` begins each complaint, and how Go ends it.
const PLACES: &[(&str, &str)] = &[
    ("trailing characters", "after top-level value"),
    ("key must be a string", BEFORE_A_KEY),
    ("expected `:`", "after object key"),
    ("expected `,` or `}`", "after object key:value pair"),
    ("expected `,` or `]`", "after array element"),
    ("invalid escape", "in string escape code"),
    ("invalid number", "in numeric literal"),
    ("control character", "in string literal"),
];

pub fn of_object(text: &str) -> Option<String> {
    let found = match serde_json::from_str(text) {
        Ok(Value::Object(_) | Value::Null) => return None,
        Ok(Value::Array(_)) => "array",
        Ok(Value::String(_)) => "string",
        Ok(Value::Number(_)) => "number",
        Ok(Value::Bool(_)) => "bool",
        Err(error) if error.is_eof() => return Some("unexpected end of JSON input".into()),
        Err(error) => return Some(bad_character(text, &error)),
    };
    Some(format!("json: cannot unmarshal {found} into Go value of type map[string]interface {{}}"))
}

fn bad_character(text: &str, error: &serde_json::Error) -> String {
    let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let end = earlier_lines.map(str::len).sum::<usize>() + error.column();
    let (before, rest) = text.split_at(text.floor_char_boundary(end.saturating_sub(1)));
    let character = rest.chars().next().unwrap_or_default();
    let complaint = error.to_string();
    let begun = &before[before.trim_end_matches(char::is_alphabetic).len()..];
    let literal = ["null", "true", "false"].into_iter().find_map(|word| {
        let next = word.strip_prefix(begun)?.chars().next()?;
        Some(format!("in literal {word} (expecting {next:?})"))
    });
    let place = match PLACES.iter().find(|(start, _)| complaint.starts_with(start)) {
        Some((_, place)) => place,
        None if character == '}' && before.trim_end().ends_with(',') => BEFORE_A_KEY,
        None => literal
            .as_deref()
            .filter(|_| !begun.is_empty())
            .unwrap_or("looking for beginning of value"),
    };
    let character = if character == '"' { "'\"'".into() } else { format!("{character:?}") };
    format!("invalid character {character} {place}")
}
