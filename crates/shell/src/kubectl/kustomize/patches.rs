//! `patches`: strategic merge patches, and JSON patches.

use regex_lite::Regex;
use serde_json::Value;

use super::file::{Patch, Target};
use super::resource::Resource;
use super::{documents, read_text};
use crate::command::{Context, Failure, fail};
use api::schema::Shape;
use api::{Items, Selector, Store, Text, patch};

/// An entry of `patchesStrategicMerge`, which is either a path or a patch.
pub fn old_form(entry: &str) -> Patch {
    match entry.contains(':') {
        true => Patch { patch: Some(entry.into()), ..Patch::default() },
        false => Patch { path: Some(entry.into()), ..Patch::default() },
    }
}

pub fn apply(
    cx: &mut Context,
    folder: &str,
    entry: &Patch,
    resources: &mut Vec<Resource>,
) -> Result<(), Failure> {
    let (source, text) = match (&entry.path, &entry.patch) {
        (Some(path), None) => (path.as_str(), read_text(cx, folder, path)?),
        (None, Some(text)) => ("patch", text.clone()),
        (None, None) => return Err(fail!("must specify one of patch and path")),
        _ => return Err(fail!("patch and path can't be set at the same time")),
    };
    for json in documents(source, &text)? {
        let chosen = match &entry.target {
            Some(target) => select(target, resources)?,
            None if json.is_array() => {
                return Err(fail!("must specify a target for JSON patch [{source}]"));
            }
            None => vec![namesake(&Resource::new(source, json.clone())?, resources)?],
        };
        for index in chosen.into_iter().rev() {
            if json["$patch"] == "delete" {
                resources.remove(index);
            } else {
                resources[index].edit(source, |object| change(&cx.store(), object, &json))?;
            }
        }
    }
    Ok(())
}

fn change(store: &Store, object: &mut Value, json: &Value) -> Result<(), Failure> {
    if json.is_array() {
        let patched = patch::Patch::Json(json.clone()).apply(&Shape::Any, object);
        return patched.map_err(|_| fail!("the JSON patch does not apply: {json}"));
    }
    // What a strategic patch says of its kind and name only finds its target.
    let mut json = json.clone();
    for (pointer, fields) in [("", ["apiVersion", "kind"]), ("/metadata", ["name", "namespace"])] {
        if let Some(Value::Object(map)) = json.pointer_mut(pointer) {
            map.retain(|name, _| !fields.contains(&name.as_str()));
        }
    }
    let kind = store.kind_of(object["apiVersion"].text(), object["kind"].text());
    let shape = kind.map_or(&Shape::Any, |kind| kind.shape());
    let patch = patch::Patch::Strategic(json);
    patch.apply(shape, object).map_err(|status| fail!("{status}"))?;
    put_patched_first(shape, object, patch.json());
    Ok(())
}

/// Unlike the API server, kustomize moves the items that a patch names to the front of their list.
fn put_patched_first(shape: &Shape, merged: &mut Value, patch: &Value) {
    match (merged, patch::merge_key(shape)) {
        (Value::Array(items), Some(key)) => {
            let changes = patch.items();
            let place = |item: &Value| changes.iter().position(|change| change[key] == item[key]);
            items.sort_by_cached_key(|item| place(item).unwrap_or(usize::MAX));
            for item in items {
                if let Some(index) = place(item) {
                    put_patched_first(shape.item(), item, &changes[index]);
                }
            }
        }
        (Value::Object(fields), _) => {
            for (name, value) in
                fields.iter_mut().filter(|(name, _)| !patch[name.as_str()].is_null())
            {
                put_patched_first(shape.field(name), value, &patch[name]);
            }
        }
        _ => {}
    }
}

fn namesake(patch: &Resource, resources: &[Resource]) -> Result<usize, Failure> {
    let mut found = (0..resources.len()).filter(|&index| resources[index].is_meant_by(patch));
    let problem = match (found.next(), found.next()) {
        (Some(index), None) => return Ok(index),
        (None, _) => "no matches",
        _ => "multiple matches",
    };
    Err(fail!(
        "no resource matches strategic merge patch \"{patch}\": {problem} for Id {patch}; failed to find unique target for patch {patch}"
    ))
}

fn select(target: &Target, resources: &[Resource]) -> Result<Vec<usize>, Failure> {
    let pattern = |text: &str| {
        let whole = if text.is_empty() { String::new() } else { format!("^(?:{text})$") };
        Regex::new(&whole).map_err(|why| fail!("error parsing regexp: {why}: `{text}`"))
    };
    let (group, version) = (pattern(&target.group)?, pattern(&target.version)?);
    let (kind, name) = (pattern(&target.kind)?, pattern(&target.name)?);
    let namespace = pattern(&target.namespace)?;
    let labels: Selector = target.label_selector.parse().map_err(Failure::client)?;
    let annotations: Selector = target.annotation_selector.parse().map_err(Failure::client)?;
    let is_selected = |resource: &Resource| {
        let map = |field: &str| {
            serde_json::from_value(resource.json["metadata"][field].clone()).unwrap_or_default()
        };
        let (its_group, its_version) = resource.group_and_version();
        group.is_match(its_group)
            && version.is_match(its_version)
            && kind.is_match(resource.kind())
            && resource.names().any(|(its, _)| namespace.is_match(its))
            && resource.names().any(|(_, its)| name.is_match(its))
            && labels.matches(&map("labels"))
            && annotations.matches(&map("annotations"))
    };
    Ok((0..resources.len()).filter(|&index| is_selected(&resources[index])).collect())
}
