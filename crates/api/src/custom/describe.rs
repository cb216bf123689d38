//! The page of a custom resource.

use serde_json::Value;

use crate::describe::{Page, entries, row};
use crate::schema::go_value;
use crate::{Items, Subject};

/// With no page of its own, an object is spelled out field by field.
pub fn describe(page: &mut Page, subject: &Subject) {
    let mut json = Value::clone(&subject.json);
    page.heading(subject);
    if let Some(metadata) = json["metadata"].as_object_mut() {
        metadata.retain(|name, _| {
            !["name", "namespace", "labels", "annotations"].contains(&name.as_str())
        });
    }
    fields(page, &json, "");
}

fn fields(page: &mut Page, json: &Value, margin: &str) {
    for (name, value) in entries(json) {
        let (title, deeper) = (title(name), format!("{margin}  "));
        match value {
            Value::Object(_) | Value::Array(_) => row!(page, "{margin}{title}:"),
            _ => row!(page, "{margin}{title}:\t{}", go_value(value)),
        }
        fields(page, value, &deeper);
        for item in value.items() {
            if item.is_object() {
                fields(page, item, &deeper)
            } else {
                row!(page, "{deeper}{}", go_value(item))
            }
        }
    }
}

/// `API Version` for `apiVersion`.
fn title(field: &str) -> String {
    if !field.chars().all(|letter| letter.is_alphabetic() || letter == '-') {
        return field.into();
    }
    let spaced: String = field
        .chars()
        .flat_map(|letter| letter.is_uppercase().then_some(' ').into_iter().chain([letter]))
        .collect();
    let word = |word: &str| match word.to_uppercase() {
        upper if ["API", "URL", "UID"].contains(&upper.as_str()) => upper,
        upper => upper.chars().take(1).chain(word.chars().skip(1)).collect(),
    };
    spaced.split_whitespace().map(word).collect::<Vec<_>>().join(" ")
}
