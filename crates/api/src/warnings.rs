//! What the API server accepts, but warns about.

mod scheduling;

use k8s_openapi::api::core::v1::{Secret, Service};
use serde_json::Value;

use super::kinds::Spec;
use super::validation::names::dns_label;
use super::{Entries, Items, Meta, Object, Quantity, Text};

/// A pod is looked over only when it is created.
pub fn about_pod(pod: &Object, old: Option<&Object>) -> Vec<String> {
    if old.is_some() {
        return Vec::new();
    }
    let annotations = pod
        .meta()
        .annotations
        .iter()
        .flatten()
        .filter(|(key, _)| key.starts_with(crate::kinds::APP_ARMOR));
    let annotations = annotations.map(|(key, _)| {
        format!(r#"metadata.annotations[{key}]: deprecated since v1.30; use the "appArmorProfile" field instead"#)
    });
    about_name(pod, "the Pod's hostname")
        .into_iter()
        .chain(annotations)
        .chain(about_pod_spec(pod))
        .collect()
}

/// For a workload that is new, or whose pod spec differs from `old`'s.
pub fn about_workload(workload: &Object, old: Option<&Object>) -> Vec<String> {
    let name = about_name(workload, "Pod names and hostnames").filter(|_| old.is_none());
    let mut warnings = Vec::from_iter(name);
    if old.is_none_or(|old| pod_spec(old) != pod_spec(workload)) {
        warnings.extend(about_pod_spec(workload));
    }
    warnings
}

/// The fields that its type leaves without effect.
pub fn about_service(service: &Service) -> Vec<String> {
    let (spec, has_addresses) = (service.spec(), !service.spec().external_ips.items().is_empty());
    let (is_headless, is_a_name) =
        (spec.cluster_ip.text() == "None", spec.type_.text() == "ExternalName");
    let headless = "for headless services";
    let ignored = [
        (is_headless && spec.load_balancer_ip.is_some(), "loadBalancerIP", headless),
        (is_headless && has_addresses, "externalIPs", headless),
        (is_headless && spec.session_affinity.text() == "ClientIP", "SessionAffinity", headless),
        (is_a_name && has_addresses, "externalIPs", r#"when spec.type is "ExternalName""#),
        (
            !is_a_name && spec.external_name.is_some(),
            "externalName",
            r#"when spec.type is not "ExternalName""#,
        ),
    ];
    let found = ignored.into_iter().filter(|(applies, ..)| *applies);
    found.map(|(_, field, when)| format!("spec.{field} is ignored {when}")).collect()
}

pub fn about_secret(secret: &Secret) -> Option<String> {
    let is_pem = |key: &str| {
        let content = secret.data.entries().get(key);
        content.is_some_and(|it| String::from_utf8_lossy(&it.0).contains("-----BEGIN "))
    };
    let parts = [("tls.crt", "certificate"), ("tls.key", "key")];
    let is_tls = secret.type_.text() == "kubernetes.io/tls";
    let (_, input) = parts.into_iter().find(|(key, _)| is_tls && !is_pem(key))?;
    Some(format!("tls: failed to find any PEM data in {input} input"))
}

fn pod_spec(object: &Object) -> Option<Value> {
    object.to_json().pointer_mut(object.kind().pod_spec?).map(Value::take)
}

fn about_name(object: &Object, used_in: &str) -> Option<String> {
    let why = dns_label(object.name()).join(" ");
    (!why.is_empty()).then(|| format!(
        "metadata.name: this is used in {used_in}, which can result in surprising behavior; a DNS label is recommended: [{why}]"
    ))
}

fn about_pod_spec(object: &Object) -> Vec<String> {
    let spec = pod_spec(object).unwrap_or_default();
    let pointer = object.kind().pod_spec.unwrap_or_default();
    let path = pointer.trim_start_matches('/').replace('/', ".");
    let mut warnings = scheduling::node_labels(&spec, &path);
    for (list, field) in [("hostAliases", "ip"), ("imagePullSecrets", "name")] {
        for (index, _, item) in repeats(&spec[list], &[field]) {
            warnings
                .push(format!("{path}.{list}[{index}].{field}: duplicate {field} {}", item[field]));
        }
    }
    for (index, secret) in spec["imagePullSecrets"].items().iter().enumerate() {
        if secret["name"].text().is_empty() {
            warnings
                .push(format!(r#"{path}.imagePullSecrets[{index}].name: invalid empty name """#));
        }
    }
    for list in ["initContainers", "containers"] {
        for (index, container) in spec[list].items().iter().enumerate() {
            warnings.extend(about_container(container, &format!("{path}.{list}[{index}]")));
        }
    }
    if spec["terminationGracePeriodSeconds"].as_i64().is_some_and(|seconds| seconds < 0) {
        warnings.push(format!(
            "{path}.terminationGracePeriodSeconds: must be >= 0; negative values are invalid and will be treated as 1"
        ));
    }
    warnings.extend(scheduling::pod_affinity(&spec, &path));
    warnings
}

fn about_container(container: &Value, path: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    for (resource, list) in ["memory", "ephemeral-storage"]
        .into_iter()
        .flat_map(|name| [(name, "limits"), (name, "requests")])
    {
        let amount = &container["resources"][list][resource];
        if amount
            .text()
            .parse()
            .is_ok_and(|amount: Quantity| amount.millis() % 1000 != 0 && amount.millis() < i64::MAX)
        {
            warnings.push(format!("{path}.resources.{list}[{resource}]: fractional byte value {amount} is invalid, must be an integer"));
        }
    }
    for (index, _, variable) in repeats(&container["env"], &["name"]) {
        let (name, value) = (&variable["name"], variable["value"].text());
        // One that builds on the earlier value hides nothing.
        let reference = format!("$({})", name.text());
        if value.contains(&reference) && value != reference {
            continue;
        }
        warnings.push(format!("{path}.env[{index}]: hides previous definition of {name}, which may be dropped when using apply"));
    }
    for (index, first, _) in
        repeats(&container["ports"], &["containerPort", "protocol", "hostPort"])
    {
        warnings.push(format!(
            "{path}.ports[{index}]: duplicate port definition with {path}.ports[{first}]"
        ));
    }
    warnings
}

/// The items that agree in `fields` with an earlier one: their index, and that one's.
fn repeats<'a>(
    list: &'a Value,
    fields: &'a [&str],
) -> impl Iterator<Item = (usize, usize, &'a Value)> {
    let mut seen = std::collections::BTreeMap::new();
    list.items().iter().enumerate().filter_map(move |(index, item)| {
        let first = *seen
            .entry(Vec::from_iter(fields.iter().map(|&field| item[field].to_string())))
            .or_insert(index);
        (first < index).then_some((index, first, item))
    })
}
