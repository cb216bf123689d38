//! What may change in the spec of a pod that exists.

use k8s_openapi::api::core::v1::{Affinity, NodeSelectorTerm, PodSpec, Toleration};
use serde_json::json;

use crate::internal_form::{diff, quoted};
use crate::validation::Checks;
use crate::{Entries, Items, go_json};

const TERMS: &str =
    "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

pub fn validate(new: &PodSpec, old: &PodSpec, checks: &mut Checks) {
    let lengths = |spec: &PodSpec| [spec.containers.len(), spec.init_containers.items().len()];
    let lists = ["spec.containers", "spec.initContainers"];
    if let Some(index) = (0..lists.len()).find(|&it| lengths(new)[it] != lengths(old)[it]) {
        return checks.forbidden(lists[index], "pod updates may not add or remove containers");
    }
    let path = "spec.activeDeadlineSeconds";
    match (old.active_deadline_seconds, new.active_deadline_seconds) {
        (Some(old), Some(new)) if new > old => {
            return checks.invalid(path, &new, "must be less than or equal to previous value");
        }
        (Some(_), None) => {
            checks.invalid(path, &(), "must not update from a positive integer to nil value")
        }
        _ => {}
    }
    keeps_tolerations(new, old, checks);
    adds_no_gate(new, old, checks);
    if is_gated(old) {
        narrows_node_selector(new, old, checks);
        narrows_node_affinity(required_terms(new), required_terms(old), checks);
    }
    let rest = with_mutable_fields_of(old, new.clone());
    if rest != *old {
        let why = "pod updates may not change fields other than `spec.containers[*].image`,\
                   `spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions \
                   to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it \
                   was previously negative)";
        checks.forbidden("spec", &format!("{why}\n{}", diff("core.v1.PodSpec", old, &rest)));
    }
}

fn keeps_tolerations(new: &PodSpec, old: &PodSpec, checks: &mut Checks) {
    let timeless = |spec: &PodSpec| {
        let tolerations = spec.tolerations.items().iter().cloned();
        Vec::from_iter(tolerations.map(|it| Toleration { toleration_seconds: None, ..it }))
    };
    let present = timeless(new);
    if !timeless(old).iter().all(|kept| present.contains(kept)) {
        let why = "existing toleration can not be modified except its tolerationSeconds";
        checks.forbidden("spec.tolerations", why);
    }
}

fn adds_no_gate(new: &PodSpec, old: &PodSpec, checks: &mut Checks) {
    for (index, gate) in new.scheduling_gates.items().iter().enumerate() {
        if !old.scheduling_gates.items().contains(gate) {
            let why =
                format!("only deletion is allowed, but found new scheduling gate '{}'", gate.name);
            checks.forbidden(format!("spec.schedulingGates[{index}].name"), &why);
        }
    }
}

/// Until its last gate is removed, a pod's choice of nodes may be narrowed.
fn is_gated(spec: &PodSpec) -> bool {
    !spec.scheduling_gates.items().is_empty()
}

fn narrows_node_selector(new: &PodSpec, old: &PodSpec, checks: &mut Checks) {
    let is_kept = |(key, value)| new.node_selector.entries().get(key) == Some(value);
    if !old.node_selector.entries().iter().all(is_kept) {
        let why = "only additions to spec.nodeSelector are allowed (no mutations or deletions)";
        let selector = go_json(&json!(new.node_selector));
        checks.add("spec.nodeSelector", format!("Invalid value: {selector}: {why}"));
    }
}

fn required_terms(spec: &PodSpec) -> &[NodeSelectorTerm] {
    let affinity = spec.affinity.as_ref().and_then(|it| it.node_affinity.as_ref());
    let required =
        affinity.and_then(|it| it.required_during_scheduling_ignored_during_execution.as_ref());
    required.map_or(&[], |it| &it.node_selector_terms)
}

fn narrows_node_affinity(new: &[NodeSelectorTerm], old: &[NodeSelectorTerm], checks: &mut Checks) {
    let of_term = |term| quoted("core.v1.NodeSelectorTerm", term);
    if !old.is_empty() && old.len() != new.len() {
        let terms = new.iter().map(of_term).reduce(|all, next| all + "," + next.as_str());
        let terms = terms.map_or("null".into(), |terms| format!("[{terms}]"));
        let why = "no additions/deletions to non-empty NodeSelectorTerms list are allowed";
        return checks.add(TERMS, format!("Invalid value: {terms}: {why}"));
    }
    for (index, (new, old)) in new.iter().zip(old).enumerate() {
        if !new.match_expressions.items().starts_with(old.match_expressions.items())
            || !new.match_fields.items().starts_with(old.match_fields.items())
        {
            let why = "only additions are allowed (no mutations or deletions)";
            checks.add(
                format!("{TERMS}[{index}]"),
                format!("Invalid value: {}: {why}", of_term(new)),
            );
        }
    }
}

fn with_mutable_fields_of(old: &PodSpec, mut new: PodSpec) -> PodSpec {
    let containers = new.containers.iter_mut().chain(new.init_containers.iter_mut().flatten());
    for (new, old) in containers.zip(old.containers.iter().chain(old.init_containers.items())) {
        new.image.clone_from(&old.image);
    }
    new.active_deadline_seconds = old.active_deadline_seconds;
    new.tolerations.clone_from(&old.tolerations);
    new.scheduling_gates.clone_from(&old.scheduling_gates);
    if is_gated(old) {
        copy_choice_of_nodes(old, &mut new);
    }
    new
}

/// Copies the node selector and the node affinity, and leaves any affinity to other pods as it is.
pub fn copy_choice_of_nodes(from: &PodSpec, to: &mut PodSpec) {
    to.node_selector.clone_from(&from.node_selector);
    let node_affinity = from.affinity.as_ref().and_then(|it| it.node_affinity.clone());
    let affinity = Affinity { node_affinity, ..to.affinity.take().unwrap_or_default() };
    to.affinity = (from.affinity.is_some() || affinity != Affinity::default()).then_some(affinity);
}
