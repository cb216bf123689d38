//! The pages of configuration, namespaces, service accounts and custom kinds.

use base64::Engine;
use serde_json::Value;

use super::{Page, Subject, date, entries, row};
use api::schema::go_value;
use api::{Items, Meta, Text};

fn size(encoded: &Value) -> usize {
    base64::prelude::BASE64_STANDARD.decode(encoded.text()).map_or(0, |bytes| bytes.len())
}

pub fn config_map(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    row!(page, "\nData\n====");
    entries(&subject.json["data"])
        .for_each(|(key, value)| row!(page, "{key}:\n----\n{}\n", value.text()));
    row!(page, "\nBinaryData\n====");
    entries(&subject.json["binaryData"])
        .for_each(|(key, value)| row!(page, "{key}: {} bytes", size(value)));
    row!(page, "");
}

pub fn secret(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    row!(page, "\nType:\t{}\n\nData\n====", subject.json["type"].text());
    entries(&subject.json["data"])
        .for_each(|(key, value)| row!(page, "{key}:\t{} bytes", size(value)));
}

pub fn namespace(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    page.optional("Status", &subject.json["status"]["phase"]);
    for (index, own) in subject.json["status"]["conditions"].items().iter().enumerate() {
        if index == 0 {
            row!(
                page,
                "Conditions:\n  Type\tStatus\tLastTransitionTime\tReason\tMessage\n  ----\t------\t------------------\t------\t-------"
            );
        }
        let [name, holds, reason, message] =
            ["type", "status", "reason", "message"].map(|field| own[field].text());
        row!(page, "  {name}\t{holds}\t{}\t{reason}\t{message}", date(&own["lastTransitionTime"]));
    }
    for (kind, none) in
        [("ResourceQuota", "No resource quota."), ("LimitRange", "No LimitRange resource.")]
    {
        let stored = subject
            .store
            .in_namespace(subject.object.name())
            .filter(|object| object.kind().name == kind);
        let names: Vec<&str> = stored.map(Meta::name).collect();
        if names.is_empty() {
            row!(page, "\n{none}")
        } else {
            row!(page, "\n{kind}:\t{}", names.join(", "))
        }
    }
}

pub fn service_account(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    for (title, field) in [
        ("Image pull secrets", "imagePullSecrets"),
        ("Mountable secrets", "secrets"),
        ("Tokens", "tokens"),
    ] {
        page.list(
            title,
            subject.json[field].items().iter().map(|secret| secret["name"].text().to_owned()),
        );
    }
}

/// With no page of its own, an object is spelled out field by field.
pub fn custom(page: &mut Page, subject: &Subject) {
    let mut json = subject.json.clone();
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
