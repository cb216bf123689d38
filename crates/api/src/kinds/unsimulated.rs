//! Fields that are stored, have no effect here, and could change the outcome on a real cluster.

use serde_json::Value;

use crate::{Items, Object};

/// Paths within a pod spec. `[]` stands for any item of a list.
const POD_FIELDS: [&str; 7] = [
    "priorityClassName",
    "runtimeClassName",
    "resourceClaims",
    "resources",
    "overhead",
    "volumes[].ephemeral",
    "containers[].lifecycle.postStart",
];

/// Paths within other kinds.
const OTHER_FIELDS: [(&str, &str); 15] = [
    ("Job", "spec.podFailurePolicy"),
    ("Job", "spec.successPolicy"),
    ("Job", "spec.backoffLimitPerIndex"),
    ("HorizontalPodAutoscaler", "spec.metrics[].pods"),
    ("HorizontalPodAutoscaler", "spec.metrics[].object"),
    ("HorizontalPodAutoscaler", "spec.metrics[].external"),
    ("HorizontalPodAutoscaler", "spec.metrics[].containerResource"),
    ("ResourceQuota", "spec.scopeSelector"),
    ("Service", "spec.sessionAffinityConfig"),
    ("Service", "spec.trafficDistribution"),
    ("PersistentVolume", "spec.nodeAffinity"),
    ("PersistentVolumeClaim", "spec.dataSource"),
    ("StatefulSet", "spec.updateStrategy.rollingUpdate.maxUnavailable"),
    ("CustomResourceDefinition", "spec.conversion.webhook"),
    ("CustomResourceDefinition", "spec.versions[].selectableFields"),
];
/// Words of a definition's schema that are not held against its objects.
const SCHEMA_WORDS: [&str; 5] =
    ["x-kubernetes-validations", "oneOf", "anyOf", "allOf", "multipleOf"];

/// Those of `object`'s fields, in the order above.
pub fn unsimulated_fields(object: &Object) -> Vec<&'static str> {
    let json = object.to_json();
    let kind = object.kind().name;
    let mut own: Vec<_> = OTHER_FIELDS
        .into_iter()
        .filter(|(name, path)| *name == kind && has(&json, path))
        .map(|(_, path)| path)
        .collect();
    if kind == "CustomResourceDefinition" {
        let text = json["spec"].to_string();
        own.extend(SCHEMA_WORDS.into_iter().filter(|word| text.contains(&format!("{word:?}:"))));
        if json["spec"]["versions"].items().len() > 1 {
            own.push("a version other than the stored one");
        }
    }
    let Some(spec) = object.kind().pod_spec.and_then(|pointer| json.pointer(pointer)) else {
        return own;
    };
    let is_other_resource = |name: &String| !["cpu", "memory"].contains(&name.as_str());
    let asks_for_more = spec["containers"].items().iter().any(|container| {
        let lists = ["requests", "limits"].map(|list| container["resources"][list].as_object());
        lists.into_iter().flatten().any(|amounts| amounts.keys().any(is_other_resource))
    });
    let fields = POD_FIELDS.into_iter().filter(|path| has(spec, path));
    own.into_iter()
        .chain(fields)
        .chain(asks_for_more.then_some("containers[].resources (other than cpu and memory)"))
        .collect()
}

fn has(value: &Value, path: &str) -> bool {
    let Some((first, rest)) = path.split_once('.') else { return !value[path].is_null() };
    match first.strip_suffix("[]") {
        Some(list) => value[list].items().iter().any(|item| has(item, rest)),
        None => has(&value[first], rest),
    }
}
