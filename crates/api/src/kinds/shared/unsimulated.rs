//! Fields that are stored, have no effect here, and could change the outcome on a real cluster.

use serde_json::Value;

use crate::{Items, Object};

/// Paths within a pod spec.
const POD_FIELDS: &[&str] = &[
    "priorityClassName",
    "runtimeClassName",
    "resourceClaims",
    "resources",
    "overhead",
    "volumes[].ephemeral",
    "volumes[].emptyDir.sizeLimit",
    "containers[].securityContext.capabilities",
    "shareProcessNamespace",
    "hostPID",
];

pub fn unsimulated_fields(object: &Object) -> Vec<&'static str> {
    let (kind, json) = (object.kind(), object.to_json());
    let mut fields = (kind.unsimulated_fields)(&json);
    if let Some(spec) = kind.pod_spec.and_then(|pointer| json.pointer(pointer)) {
        fields.extend(fields_present(spec, POD_FIELDS));
        if spec["containers"].items().iter().any(asks_for_other_resources) {
            fields.push("containers[].resources (other than cpu and memory)");
        }
    }
    fields
}

fn asks_for_other_resources(container: &Value) -> bool {
    let lists = ["requests", "limits"].map(|list| container["resources"][list].as_object());
    let mut names = lists.into_iter().flatten().flat_map(|amounts| amounts.keys());
    names.any(|name| name != "cpu" && name != "memory")
}

/// Those of `paths` that are set. `[]` stands for any item of a list.
pub fn fields_present(json: &Value, paths: &[&'static str]) -> Vec<&'static str> {
    paths.iter().copied().filter(|path| has(json, path)).collect()
}

fn has(value: &Value, path: &str) -> bool {
    let Some((first, rest)) = path.split_once('.') else { return !value[path].is_null() };
    match first.strip_suffix("[]") {
        Some(list) => value[list].items().iter().any(|item| has(item, rest)),
        None => has(&value[first], rest),
    }
}
