//! `configMapGenerator` and `secretGenerator`.

use serde_json::{Value, json};

use super::file::{Generator, GeneratorOptions, Kustomization};
use super::resource::{Resource, as_map, extend_at};
use super::{read, read_text};
use crate::command::{Context, Failure, fail};
use crate::kubectl::config_data::{self, Entry};
use crate::kubectl::files::base_name;
use api::Text;

const BASE64_LINE: usize = 70;

pub fn generate(
    cx: &mut Context,
    folder: &str,
    file: &Kustomization,
    resources: &mut Vec<Resource>,
) -> Result<(), Failure> {
    for (kind, generators) in
        [("ConfigMap", &file.config_map_generator), ("Secret", &file.secret_generator)]
    {
        for generator in generators {
            let entries = entries(cx, folder, generator)?;
            let made = make(kind, generator, &file.generator_options, entries)?;
            add(made, &generator.behavior, resources)?;
        }
    }
    Ok(())
}

fn entries(cx: &mut Context, folder: &str, generator: &Generator) -> Result<Vec<Entry>, Failure> {
    let mut entries = Vec::new();
    for path in &generator.envs {
        entries.extend(config_data::env_file(&read_text(cx, folder, path)?));
    }
    for literal in &generator.literals {
        let (key, value) = config_data::literal(literal)?;
        let unquoted = match &value[..] {
            [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
            plain => plain,
        };
        entries.push((key, unquoted.into()));
    }
    for source in &generator.files {
        let (key, path) = config_data::file_source(source);
        entries.push((key.unwrap_or(base_name(path)).into(), read(cx, folder, path)?));
    }
    Ok(entries)
}

fn make(
    kind: &str,
    generator: &Generator,
    common: &GeneratorOptions,
    entries: Vec<Entry>,
) -> Result<Resource, Failure> {
    let mut json = config_data::object(kind, &generator.name, entries)?;
    if let Some(namespace) = &generator.namespace {
        json["metadata"]["namespace"] = namespace.as_str().into();
    }
    if kind == "Secret" {
        json["type"] = generator.secret_type.as_deref().unwrap_or("Opaque").into();
        json["data"] = json.get("data").cloned().unwrap_or(json!({}));
    }
    let encoded = json.get_mut(if kind == "Secret" { "data" } else { "binaryData" });
    encoded.and_then(Value::as_object_mut).into_iter().flatten().for_each(|(_, value)| wrap(value));
    let mut made = Resource::new(&format!("{kind} generator"), json)?;
    made.wants_hash = true;
    for options in [common, &generator.options] {
        extend_at(&mut made.json, "metadata/labels", true, &as_map(&options.labels));
        extend_at(&mut made.json, "metadata/annotations", true, &as_map(&options.annotations));
        made.wants_hash &= !options.disable_name_suffix_hash;
        if options.immutable {
            made.json["immutable"] = true.into();
        }
    }
    Ok(made)
}

/// Long base64 is broken into lines, and the hash sees those.
fn wrap(encoded: &mut Value) {
    if encoded.text().len() >= BASE64_LINE {
        let lines = encoded.text().as_bytes().chunks(BASE64_LINE).map(String::from_utf8_lossy);
        *encoded = String::from_iter(lines.map(|line| line + "\n")).into();
    }
}

fn add(made: Resource, behavior: &str, resources: &mut Vec<Resource>) -> Result<(), Failure> {
    let changes_another = matches!(behavior, "merge" | "replace");
    let old = match (resources.iter_mut().find(|old| old.is_meant_by(&made)), changes_another) {
        (Some(old), true) => old,
        (Some(_), false) => {
            return Err(fail!(
                "merging from generator: id {made} exists; behavior must be merge or replace"
            ));
        }
        (None, true) => {
            return Err(fail!(
                "merging from generator: id {made} does not exist; cannot merge or replace"
            ));
        }
        (None, false) => {
            resources.push(made);
            return Ok(());
        }
    };
    if let Some(fields) = old.json.as_object_mut().filter(|_| behavior == "replace") {
        fields.retain(|name, _| name != "data" && name != "binaryData");
    }
    for path in ["data", "binaryData", "metadata/labels", "metadata/annotations"] {
        if let Some(Value::Object(entries)) = made.json.pointer(&format!("/{path}")) {
            extend_at(&mut old.json, path, true, entries);
        }
    }
    old.wants_hash &= made.wants_hash;
    Ok(())
}
