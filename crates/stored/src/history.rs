//! What was typed at the prompt: a line with the format's version, and then one JSON string a line.
//!
//! The file is only ever appended to, so neither a crash nor a second copy of kubeloop can spoil it.

pub const HEADER: &str = r#"{"format":1}"#;
const RECALLED: usize = 1000;

/// The latest entries, oldest first. `None` if the file is in a format that we do not know.
pub fn read(text: &str) -> Option<Vec<String>> {
    if text.lines().next().is_some_and(|first| first != HEADER) {
        return None;
    }
    let latest = text.lines().rev().filter_map(|line| serde_json::from_str(line).ok());
    let mut entries = Vec::from_iter(latest.take(RECALLED));
    entries.reverse();
    Some(entries)
}

pub fn line(entry: &str) -> String {
    format!("{}\n", serde_json::Value::from(entry))
}
