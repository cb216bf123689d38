//! Fields that are stored, have no effect here, and could change the outcome on a real cluster.

use serde_json::Value;

use crate::api::{Items, Object};

/// Paths within a pod spec. `[]` stands for any item of a list.
const POD_FIELDS: [&str; 13] = [
    "affinity.podAffinity",
    "affinity.podAntiAffinity",
    "affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution",
    "topologySpreadConstraints",
    "priorityClassName",
    "runtimeClassName",
    "resourceClaims",
    "resources",
    "overhead",
    "volumes[].persistentVolumeClaim",
    "volumes[].ephemeral",
    "containers[].lifecycle.postStart",
    "containers[].ports[].hostPort",
];

/// Those of `object`'s fields, in the order above.
pub fn unsimulated_fields(object: &Object) -> Vec<&'static str> {
    let json = object.to_json();
    if object.kind().name == "Node" {
        let evicts =
            json["spec"]["taints"].items().iter().any(|taint| taint["effect"] == "NoExecute");
        return Vec::from_iter(evicts.then_some("taints[].effect: NoExecute"));
    }
    let Some(spec) = object.kind().pod_spec.and_then(|pointer| json.pointer(pointer)) else {
        return Vec::new();
    };
    let is_other_resource = |name: &String| !["cpu", "memory"].contains(&name.as_str());
    let asks_for_more = spec["containers"].items().iter().any(|container| {
        let lists = ["requests", "limits"].map(|list| container["resources"][list].as_object());
        lists.into_iter().flatten().any(|amounts| amounts.keys().any(is_other_resource))
    });
    let fields = POD_FIELDS.into_iter().filter(|path| has(spec, path));
    fields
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
