//! The data of a ConfigMap or a Secret, whether `kubectl create` or a kustomization asks for it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::command::{Failure, fail};
use api::validation::names::config_key;
use api::{Text, go_json};

/// A key and its value.
pub type Entry = (String, Vec<u8>);

pub fn literal(text: &str) -> Result<Entry, Failure> {
    match text.split_once('=') {
        Some((key, value)) if !key.is_empty() => Ok((key.into(), value.into())),
        _ => Err(fail!("invalid literal source {text}, expected key=value")),
    }
}

/// A name alone would take its value from the computer's environment, which is empty here.
pub fn env_file(text: &str) -> Vec<Entry> {
    let lines = text.lines().map(str::trim_start);
    lines
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| line.split_once('=').unwrap_or((line, "")))
        .map(|(key, value)| (key.into(), value.into()))
        .collect()
}

/// Splits `KEY=PATH`, whose key may be left out.
pub fn file_source(source: &str) -> (Option<&str>, &str) {
    source.split_once('=').map_or((None, source), |(key, path)| (Some(key), path))
}

/// `kind` is `ConfigMap` or `Secret`.
pub fn object(kind: &str, name: &str, entries: Vec<Entry>) -> Result<Value, Failure> {
    let mut json = json!({ "apiVersion": "v1", "kind": kind, "metadata": { "name": name } });
    for (key, bytes) in entries {
        if let Some(why) = config_key(&key).first() {
            return Err(fail!("{key:?} is not a valid key name for a {kind}: {why}"));
        }
        let (field, value) = match str::from_utf8(&bytes) {
            _ if kind == "Secret" => ("data", BASE64_STANDARD.encode(&bytes)),
            Ok(text) => ("data", text.to_owned()),
            Err(_) => ("binaryData", BASE64_STANDARD.encode(&bytes)),
        };
        if !std::mem::replace(&mut json[field][&key], value.into()).is_null() {
            return Err(fail!(
                "cannot add key {key:?}, another key by that name already exists in Data for {kind} {name:?}"
            ));
        }
    }
    Ok(json)
}

/// The suffix that changes with the content. kubectl and kustomize differ in the name that they
/// hash, and in what they hash for an object with no data.
pub fn name_hash(json: &Value, name: &str, no_data: Value) -> String {
    let data = json.get("data").cloned().unwrap_or(no_data);
    let mut hashed = json!({ "kind": json["kind"], "name": name, "data": data });
    if json["kind"] == "Secret" {
        hashed["type"] = json["type"].text().into();
    }
    for field in ["binaryData", "stringData"].into_iter().filter(|field| json[field].is_object()) {
        hashed[field] = json[field].clone();
    }
    // Vowels, and the digits that look like them, are replaced so that no word can form.
    const DIGITS: &[u8] = b"gh2k456789mbcdtf";
    let digest = Sha256::digest(go_json(&hashed));
    let digits = digest.iter().flat_map(|byte| [byte >> 4, byte & 15]).take(10);
    digits.map(|digit| char::from(DIGITS[usize::from(digit)])).collect()
}
