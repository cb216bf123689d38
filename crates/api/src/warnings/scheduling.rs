//! Rules for the scheduler that name an outdated label, or that can match no pod.

use serde_json::Value;

use crate::{Items, Text};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";
const NO_SELECTOR: &str = "labelSelector: a null labelSelector results in matching no pod";

fn advice(label: &str) -> Option<String> {
    let (since, instead) = match label {
        "beta.kubernetes.io/arch" => ("deprecated since v1.14; ", "kubernetes.io/arch"),
        "beta.kubernetes.io/os" => ("deprecated since v1.14; ", "kubernetes.io/os"),
        "beta.kubernetes.io/instance-type" => {
            ("deprecated since v1.17; ", "node.kubernetes.io/instance-type")
        }
        "failure-domain.beta.kubernetes.io/region" => {
            ("deprecated since v1.17; ", "topology.kubernetes.io/region")
        }
        "failure-domain.beta.kubernetes.io/zone" => {
            ("deprecated since v1.17; ", "topology.kubernetes.io/zone")
        }
        "node-role.kubernetes.io/master" => ("", "node-role.kubernetes.io/control-plane"),
        _ => return None,
    };
    Some(format!("{since}use {instead:?} instead"))
}

/// Each item of the list at `pointer`, with its path.
fn entries<'a>(parent: &'a Value, path: &str, pointer: &str) -> Vec<(String, &'a Value)> {
    let items = parent.pointer(pointer).map(Items::items).unwrap_or_default().iter().enumerate();
    items
        .map(|(index, item)| (format!("{path}{}[{index}]", pointer.replace('/', ".")), item))
        .collect()
}

/// The terms of one sort of affinity. A preferred one is the field `inner`, beside its weight.
fn terms<'a>(
    spec: &'a Value,
    path: &str,
    sort: &str,
    list: &str,
    inner: &str,
) -> Vec<(String, &'a Value)> {
    let mut terms = entries(spec, path, &format!("/affinity/{sort}/{REQUIRED}{list}"));
    let preferred = entries(spec, path, &format!("/affinity/{sort}/{PREFERRED}"));
    terms.extend(preferred.into_iter().map(|(path, it)| (format!("{path}.{inner}"), &it[inner])));
    terms
}

pub fn node_labels(spec: &Value, path: &str) -> Vec<String> {
    let selected = spec["nodeSelector"].as_object().into_iter().flatten();
    let mut warnings = Vec::from_iter(selected.filter_map(|(label, _)| {
        Some(format!("{path}.nodeSelector[{label}]: {}", advice(label)?))
    }));
    let outdated = |path: &str, parent: &Value, field: &str| {
        let label = parent[field].text();
        Some(format!("{path}.{field}: {label} is {}", advice(label)?))
    };
    for (path, term) in terms(spec, path, "nodeAffinity", "/nodeSelectorTerms", "preference") {
        let expressions = entries(term, &path, "/matchExpressions");
        warnings.extend(expressions.iter().filter_map(|(path, it)| outdated(path, it, "key")));
    }
    for (path, constraint) in entries(spec, path, "/topologySpreadConstraints") {
        warnings.extend(outdated(&path, constraint, "topologyKey"));
        warnings.extend(without_selector(&path, constraint));
    }
    warnings
}

pub fn pod_affinity(spec: &Value, path: &str) -> Vec<String> {
    let sorts = ["podAffinity", "podAntiAffinity"].into_iter();
    let terms = sorts.flat_map(|sort| terms(spec, path, sort, "", "podAffinityTerm"));
    terms.filter_map(|(path, term)| without_selector(&path, term)).collect()
}

fn without_selector(path: &str, term: &Value) -> Option<String> {
    term["labelSelector"].is_null().then(|| format!("{path}.{NO_SELECTOR}"))
}
