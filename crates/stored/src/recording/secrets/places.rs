//! The places where a Secret's values are given: its body, a patch, a command line, a manifest.
//!
//! Each function shows every value to a visitor, and puts in its place whatever that returns.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::recording::Line;
use api::yaml;
use api::{Text, go_json};
use text::command_line;

type Visitor<'a> = &'a mut dyn FnMut(&[u8]) -> Option<String>;

const WHOLE_VALUE_FLAGS: [&str; 3] = ["--docker-password", "--docker-username", "--docker-email"];

pub fn each_text(json: &mut Value, edit: &dyn Fn(&mut String)) {
    match json {
        Value::String(text) => edit(text),
        Value::Array(items) => items.iter_mut().for_each(|item| each_text(item, edit)),
        Value::Object(fields) => fields.values_mut().for_each(|field| each_text(field, edit)),
        _ => {}
    }
}

pub fn in_line(line: &mut Line, visit: Visitor) {
    match &mut line.request {
        Some(call) if call.kind == "Secret" => {
            in_secret(&mut call.body, visit);
            line.edit_command(|command| in_command(command, visit));
        }
        Some(call) => in_manifest(&mut call.body, visit),
        None => {}
    }
    // A manifest may have been copied into a container.
    if let Some(exec) = line.exec.as_mut().filter(|exec| exec.text.contains("kind")) {
        in_file(&mut exec.text, visit);
    }
    line.commit
        .iter_mut()
        .flat_map(|(_, files)| files.values_mut())
        .for_each(|text| in_file(text, visit));
}

/// A Secret, or a patch of any kind on one.
pub fn in_secret(json: &mut Value, visit: Visitor) {
    match json {
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(name, field)| in_field(name, field, visit))
        }
        Value::Array(operations) => {
            for operation in operations {
                let path = operation["path"].text().to_owned();
                match (operation.get_mut("value"), path.trim_start_matches('/').split('/').next()) {
                    (Some(whole), Some("")) if whole.is_object() => in_secret(whole, visit),
                    (Some(value), Some(name)) => in_field(name, value, visit),
                    _ => {}
                }
            }
        }
        _ => in_values(json, false, visit),
    }
}

/// Whatever is not known to be harmless is a value, since the field may be misspelt.
fn in_field(name: &str, json: &mut Value, visit: Visitor) {
    match name {
        "apiVersion" | "kind" | "type" | "immutable" => {}
        "metadata" => in_metadata(json, visit),
        _ if name.starts_with('$') => {}
        _ => in_values(json, name == "data", visit),
    }
}

/// An annotation may hold a whole copy, and a slip of indentation may have put the values here.
fn in_metadata(json: &mut Value, visit: Visitor) {
    match json {
        Value::String(text) => {
            let Ok(original @ Value::Object(_)) = serde_json::from_str(text) else { return };
            let mut copy = original.clone();
            in_secret(&mut copy, visit);
            if copy != original {
                *text = go_json(&copy) + "\n";
            }
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                match name.as_str() {
                    "data" | "stringData" => in_field(name, field, visit),
                    _ => in_metadata(field, visit),
                }
            }
        }
        _ => {}
    }
}

/// What was refused must be refused again, so a number stays a number, and bad base64 stays bad.
fn in_values(json: &mut Value, is_base64: bool, visit: Visitor) {
    match json {
        Value::String(text) => {
            let decoded = BASE64_STANDARD.decode(text.replace(['\r', '\n'], "")).ok();
            let stand_in = match decoded.filter(|_| is_base64) {
                Some(bytes) => visit(&bytes).map(|hidden| BASE64_STANDARD.encode(hidden)),
                None => visit(text.as_bytes()),
            };
            *text = stand_in.unwrap_or(std::mem::take(text));
        }
        Value::Number(number) if visit(number.to_string().as_bytes()).is_some() => *json = 0.into(),
        Value::Array(items) => items.iter_mut().for_each(|item| in_values(item, is_base64, visit)),
        Value::Object(fields) => {
            let values = fields.iter_mut().filter(|(name, _)| !name.starts_with('$'));
            values.for_each(|(_, field)| in_values(field, is_base64, visit));
        }
        _ => {}
    }
}

fn in_command(command: &mut String, visit: Visitor) {
    let original = shell_words::split(command).unwrap_or_default();
    let mut words = original.clone();
    for (index, word) in words.iter_mut().enumerate().skip(1) {
        let (flag, start) = match word.split_once('=') {
            _ if word.starts_with("-p") => ("-p", 2 + usize::from(word.starts_with("-p="))),
            Some((flag, _)) if flag.starts_with("--") => (flag, flag.len() + 1),
            _ => (original[index - 1].as_str(), 0),
        };
        if let Some(hidden) = in_flag(flag, &word[start..], visit) {
            word.replace_range(start.., &hidden);
        }
    }
    if words != original {
        *command = command_line(&words);
    }
}

fn in_flag(flag: &str, text: &str, visit: Visitor) -> Option<String> {
    match flag {
        "--from-literal" => {
            let (key, value) = text.split_once('=')?;
            Some(format!("{key}={}", visit(value.as_bytes())?))
        }
        "-p" | "--patch" => {
            let original = yaml::value(text).ok()?;
            let mut patch = original.clone();
            in_secret(&mut patch, visit);
            (patch != original).then(|| patch.to_string())
        }
        _ if WHOLE_VALUE_FLAGS.contains(&flag) => visit(text.as_bytes()),
        _ => None,
    }
}

/// A Secret may lie within a list, or within a custom resource.
fn in_manifest(json: &mut Value, visit: Visitor) {
    match json {
        _ if is_a_secret(json) => in_secret(json, visit),
        Value::Array(items) => items.iter_mut().for_each(|item| in_manifest(item, visit)),
        Value::Object(fields) => fields.values_mut().for_each(|field| in_manifest(field, visit)),
        _ => {}
    }
}

/// A reference to one has a kind too, and no metadata.
fn is_a_secret(json: &Value) -> bool {
    json["kind"].text().eq_ignore_ascii_case("Secret")
        && ["metadata", "data", "stringData"].iter().any(|field| !json[field].is_null())
}

/// A file with a Secret is written afresh, since its comments may say what the base64 means.
pub fn in_file(text: &mut String, visit: Visitor) {
    let (documents, error) = yaml::documents(text);
    let original = Vec::from_iter(documents.into_iter().map(|document| document.value));
    let mut manifests = original.clone();
    manifests.iter_mut().for_each(|manifest| in_manifest(manifest, visit));
    let may_hide_one = error.is_some() && text.to_lowercase().contains("secret");
    if manifests != original || may_hide_one {
        *text = as_yaml(&manifests);
    }
}

pub fn as_yaml(manifests: &[Value]) -> String {
    Vec::from_iter(manifests.iter().map(yaml::write)).join("---\n")
}

/// All that the inputs use as the name of an object, an image or a field.
pub fn names(lines: &[Line], files: &[&String]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let committed =
        lines.iter().flat_map(|line| &line.commit).flat_map(|(_, files)| files.values());
    for text in committed.chain(files.iter().copied()) {
        yaml::documents(text)
            .0
            .iter()
            .for_each(|document| add_names(&document.value, false, &mut names));
    }
    for line in lines {
        names.insert(line.namespace.clone());
        if let Some(call) = &line.request {
            names.insert(call.name.clone());
            add_names(&call.body, call.kind == "Secret", &mut names);
        }
    }
    names
}

/// `is_data` is for a part whose fields people name freely, so that `name` may hold anything.
fn add_names(json: &Value, is_data: bool, names: &mut BTreeSet<String>) {
    if let Value::Array(items) = json {
        items.iter().for_each(|item| add_names(item, is_data, names));
    }
    for (field, value) in json.as_object().into_iter().flatten() {
        names.insert(field.clone());
        if !is_data && ["name", "namespace", "image", "kind"].contains(&field.as_str()) {
            names.extend(value.as_str().map(String::from));
        }
        let holds_data = field.to_lowercase().ends_with("data") && field != "metadata";
        add_names(
            value,
            is_data || holds_data || ["annotations", "labels"].contains(&field.as_str()),
            names,
        );
    }
}
