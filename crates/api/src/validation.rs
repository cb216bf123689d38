//! The rules that objects must meet, worded as the API server words them.

mod affinity;
mod checks;
mod container;
mod dns;
mod environment;
mod ephemeral;
mod handlers;
pub(crate) mod label_keys;
pub mod names;
mod pod_spec;
mod security_context;
mod volumes;

use k8s_openapi::api::core::v1::PodTemplateSpec;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, ObjectMeta};

use super::status::shown;
use super::{Entries, Items, Kind, Selector, Text};
use super::{FOREGROUND_FINALIZER, ORPHAN_FINALIZER};
pub use checks::Checks;
pub(crate) use ephemeral::ephemeral_update;
pub(crate) use pod_spec::{pod_only, pod_spec};
pub(crate) use volumes::host_path_and_nfs;

pub const SELECTOR_MISMATCH: &str = "`selector` does not match template `labels`";

pub(crate) fn metadata(
    kind: &Kind,
    meta: &ObjectMeta,
    old: Option<&ObjectMeta>,
    checks: &mut Checks,
) {
    match meta.name.text() {
        "" => checks.add("metadata.name", "Required value: name or generateName is required"),
        name => checks.name("metadata.name", name, kind.check_name),
    }
    checks.labels("metadata.labels", meta.labels.entries());
    checks.annotations("metadata.annotations", meta.annotations.entries());

    let owners = meta.owner_references.items();
    for owner in owners {
        if owner.api_version.is_empty() {
            checks.invalid("metadata.ownerReferences.apiVersion", "", "version must not be empty");
        }
        for (field, value) in [("kind", &owner.kind), ("name", &owner.name), ("uid", &owner.uid)] {
            if value.is_empty() {
                checks.invalid(
                    format!("metadata.ownerReferences.{field}"),
                    "",
                    "must not be empty",
                );
            }
        }
    }
    let mut controllers = owners.iter().filter(|owner| owner.controller == Some(true));
    if let Some((a, b)) = controllers.next().zip(controllers.next()) {
        let why = format!(
            "Only one reference can have Controller set to true. Found \"true\" in references for {}/{} and {}/{}",
            a.kind, a.name, b.kind, b.name
        );
        checks.invalid("metadata.ownerReferences", owners, &why);
    }

    let finalizers = meta.finalizers.items();
    for (index, name) in finalizers.iter().enumerate() {
        checks.name("metadata.finalizers", name, names::qualified_name);
        if !name.contains('/')
            && !["kubernetes", FOREGROUND_FINALIZER, ORPHAN_FINALIZER].contains(&name.as_str())
        {
            let why = "name is neither a standard finalizer name nor is it fully qualified";
            checks.invalid(format!("metadata.finalizers[{index}]"), name, why);
        }
    }
    if [ORPHAN_FINALIZER, FOREGROUND_FINALIZER]
        .iter()
        .all(|it| finalizers.iter().any(|name| name == it))
    {
        let why = "finalizer orphan and foregroundDeletion cannot be both set";
        checks.invalid("metadata.finalizers", finalizers, why);
    }
    if let Some(old) = old.filter(|old| old.deletion_timestamp.is_some()) {
        let added: Vec<String> = finalizers
            .iter()
            .filter(|name| !old.finalizers.items().contains(name))
            .map(shown)
            .collect();
        if !added.is_empty() {
            let why = "no new finalizers can be added if the object is being deleted, found new finalizers";
            checks.forbidden(
                "metadata.finalizers",
                &format!("{why} []string{{{}}}", added.join(", ")),
            );
        }
    }
}

pub(crate) fn label_selector(path: &str, selector: &LabelSelector, checks: &mut Checks) {
    checks.labels(format!("{path}.matchLabels"), selector.match_labels.entries());
    for (index, expression) in selector.match_expressions.items().iter().enumerate() {
        let path = format!("{path}.matchExpressions[{index}]");
        requirement(
            &path,
            &expression.key,
            &expression.operator,
            expression.values.items(),
            checks,
        );
        for (index, value) in expression.values.items().iter().enumerate() {
            checks.name(format!("{path}.values[{index}]"), value, names::label_value);
        }
    }
}

fn requirement(path: &str, key: &str, operator: &str, values: &[String], checks: &mut Checks) {
    match (operator, values) {
        ("In" | "NotIn", []) => {
            let rule = "Required value: must be specified when `operator` is 'In' or 'NotIn'";
            checks.add(format!("{path}.values"), rule);
        }
        ("Exists" | "DoesNotExist", [_, ..]) => {
            let why = "may not be specified when `operator` is 'Exists' or 'DoesNotExist'";
            checks.forbidden(format!("{path}.values"), why);
        }
        ("In" | "NotIn" | "Exists" | "DoesNotExist", _) => {}
        _ => checks.invalid(format!("{path}.operator"), operator, "not a valid selector operator"),
    }
    checks.name(format!("{path}.key"), key, names::qualified_name);
}

/// The selector and the template of a workload, which must agree.
pub(crate) fn selector_and_template(
    workload: &str,
    selector: &LabelSelector,
    template: &PodTemplateSpec,
    checks: &mut Checks,
) {
    let errors_before = checks.count();
    label_selector("spec.selector", selector, checks);
    if checks.count() > errors_before {
        return checks.invalid("spec.selector", selector, "invalid label selector");
    }
    let parsed = Selector::of(selector);
    if is_missing(selector) {
        checks.required("spec.selector");
        let labels = template.metadata.as_ref().and_then(|meta| meta.labels.as_ref());
        checks.invalid("spec.template.metadata.labels", &labels, SELECTOR_MISMATCH);
    } else if parsed.is_empty() {
        checks.invalid(
            "spec.selector",
            selector,
            &format!("empty selector is invalid for {workload}"),
        );
    }
    replicated_template(&parsed, template, checks);
}

/// The Rust type cannot leave a selector out, so decoding marks a missing one with an empty list.
fn is_missing(selector: &LabelSelector) -> bool {
    selector.match_expressions.as_ref().is_some_and(Vec::is_empty)
}

pub(crate) fn template(selector: &Selector, template: &PodTemplateSpec, checks: &mut Checks) {
    let meta = template.metadata.clone().unwrap_or_default();
    if !selector.matches(meta.labels.entries()) {
        checks.invalid("spec.template.metadata.labels", &meta.labels, SELECTOR_MISMATCH);
    }
    checks.labels("spec.template.labels", meta.labels.entries());
    checks.annotations("spec.template.annotations", meta.annotations.entries());
    match &template.spec {
        Some(spec) => pod_spec(spec, "spec.template.spec", checks),
        None => checks.required("spec.template.spec.containers"),
    }
    if template.spec.as_ref().is_some_and(|spec| spec.ephemeral_containers.is_some()) {
        let why = "ephemeral containers not allowed in pod template";
        checks.forbidden("spec.template.spec.ephemeralContainers", why);
    }
}

/// A template for pods that are meant to run for ever.
pub(crate) fn replicated_template(
    selector: &Selector,
    pods: &PodTemplateSpec,
    checks: &mut Checks,
) {
    template(selector, pods, checks);
    let Some(spec) = &pods.spec else { return };
    checks.one_of("spec.template.spec.restartPolicy", spec.restart_policy.text(), &["Always"]);
    if spec.active_deadline_seconds.is_some() {
        let why = "activeDeadlineSeconds in ReplicaSet is not Supported";
        checks.forbidden("spec.template.spec.activeDeadlineSeconds", why);
    }
}

/// No count in a status may be negative or above `replicas`.
pub(crate) fn replica_counts(replicas: i32, parts: &[(&str, Option<i32>)], checks: &mut Checks) {
    checks.not_negative("status.replicas", Some(replicas));
    for (name, count) in parts {
        checks.not_negative(format_args!("status.{name}"), *count);
        if count.is_some_and(|count| count > replicas) {
            checks.invalid(
                format!("status.{name}"),
                count,
                "cannot be greater than status.replicas",
            );
        }
    }
}
