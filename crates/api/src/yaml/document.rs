//! A JSON value that remembers the line of every field.

use std::collections::BTreeMap;

use serde_json::Value;

#[derive(Clone, Debug)]
pub struct Document {
    pub value: Value,
    pub(super) lines: Lines,
}

/// The line on which a value starts, and the same for each field or item that it holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    pub line: Option<usize>,
    pub children: BTreeMap<String, Lines>,
}

impl Document {
    /// The line of a field such as `spec.containers[0].image`, or of its nearest ancestor.
    pub fn line_of(&self, path: &str) -> usize {
        let mut lines = &self.lines;
        let mut line = lines.line.unwrap_or(1);
        for name in path.split(['.', '[', ']']).filter(|name| !name.is_empty()) {
            let Some(child) = lines.children.get(name) else { break };
            lines = child;
            line = lines.line.unwrap_or(line);
        }
        line
    }

    /// The `items` of a list, each as a document of its own.
    pub fn items(mut self) -> Vec<Document> {
        let mut children = self.lines.children.remove("items").unwrap_or_default().children;
        let Some(Value::Array(items)) = self.value.get_mut("items").map(Value::take) else {
            return Vec::new();
        };
        let document = |(index, value): (usize, Value)| Document {
            value,
            lines: children.remove(&index.to_string()).unwrap_or_default(),
        };
        items.into_iter().enumerate().map(document).collect()
    }
}
