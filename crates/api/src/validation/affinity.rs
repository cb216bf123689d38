//! The rules for a pod's affinity to nodes and to other pods, and for how it is to be spread.

use k8s_openapi::api::core::v1::{
    Affinity, NodeAffinity, NodeSelectorRequirement, NodeSelectorTerm, PodAffinityTerm,
    TopologySpreadConstraint, WeightedPodAffinityTerm,
};

use super::{Checks, label_selector, names, requirement};
use crate::Items;

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub fn all(affinity: &Affinity, path: &str, checks: &mut Checks) {
    if let Some(nodes) = &affinity.node_affinity {
        to_nodes(nodes, &format!("{path}.nodeAffinity"), checks);
    }
    if let Some(near) = &affinity.pod_affinity {
        let required = near.required_during_scheduling_ignored_during_execution.items();
        let preferred = near.preferred_during_scheduling_ignored_during_execution.items();
        to_pods(required, preferred, &format!("{path}.podAffinity"), checks);
    }
    if let Some(far) = &affinity.pod_anti_affinity {
        let required = far.required_during_scheduling_ignored_during_execution.items();
        let preferred = far.preferred_during_scheduling_ignored_during_execution.items();
        to_pods(required, preferred, &format!("{path}.podAntiAffinity"), checks);
    }
}

fn to_nodes(affinity: &NodeAffinity, path: &str, checks: &mut Checks) {
    if let Some(required) = &affinity.required_during_scheduling_ignored_during_execution {
        let path = format!("{path}.{REQUIRED}.nodeSelectorTerms");
        if required.node_selector_terms.is_empty() {
            checks.add(&path, "Required value: must have at least one node selector term");
        }
        for (index, term) in required.node_selector_terms.iter().enumerate() {
            node_term(term, &format!("{path}[{index}]"), checks);
        }
    }
    let preferred = affinity.preferred_during_scheduling_ignored_during_execution.items();
    for (index, one) in preferred.iter().enumerate() {
        let path = format!("{path}.{PREFERRED}[{index}]");
        weight(one.weight, &path, checks);
        node_term(&one.preference, &format!("{path}.preference"), checks);
    }
}

fn node_term(term: &NodeSelectorTerm, path: &str, checks: &mut Checks) {
    for (index, expression) in term.match_expressions.items().iter().enumerate() {
        let NodeSelectorRequirement { key, operator, values } = expression;
        let path = format!("{path}.matchExpressions[{index}]");
        match (operator.as_str(), values.items()) {
            ("Gt" | "Lt", [_]) => checks.name(format!("{path}.key"), key, names::qualified_name),
            ("Gt" | "Lt", _) => checks.add(
                format!("{path}.values"),
                "Required value: must be specified single value when `operator` is 'Lt' or 'Gt'",
            ),
            (_, values) => requirement(&path, key, operator, values, checks),
        }
    }
}

fn to_pods(
    required: &[PodAffinityTerm],
    preferred: &[WeightedPodAffinityTerm],
    path: &str,
    checks: &mut Checks,
) {
    for (index, term) in required.iter().enumerate() {
        pod_term(term, &format!("{path}.{REQUIRED}[{index}]"), checks);
    }
    for (index, one) in preferred.iter().enumerate() {
        let path = format!("{path}.{PREFERRED}[{index}]");
        weight(one.weight, &path, checks);
        pod_term(&one.pod_affinity_term, &format!("{path}.podAffinityTerm"), checks);
    }
}

fn pod_term(term: &PodAffinityTerm, path: &str, checks: &mut Checks) {
    let selectors =
        [("labelSelector", &term.label_selector), ("namespaceSelector", &term.namespace_selector)];
    for (field, selector) in selectors {
        selector.iter().for_each(|it| label_selector(&format!("{path}.{field}"), it, checks));
    }
    let path = format!("{path}.topologyKey");
    if term.topology_key.is_empty() {
        checks.add(&path, "Required value: can not be empty");
    }
    checks.name(path, &term.topology_key, names::qualified_name);
}

fn weight(weight: i32, path: &str, checks: &mut Checks) {
    if !(1..=100).contains(&weight) {
        checks.invalid(format!("{path}.weight"), &weight, "must be in the range 1-100");
    }
}

pub fn topology_spread(all: &[TopologySpreadConstraint], path: &str, checks: &mut Checks) {
    for (index, one) in all.iter().enumerate() {
        let path = |field: &str| format!("{path}.topologySpreadConstraints[{index}].{field}");
        let (key, action) = (&one.topology_key, &one.when_unsatisfiable);
        for (field, count) in [("maxSkew", Some(one.max_skew)), ("minDomains", one.min_domains)] {
            if count.is_some_and(|count| count < 1) {
                checks.invalid(path(field), &count, "must be greater than zero");
            }
        }
        if key.is_empty() {
            checks.add(path("topologyKey"), "Required value: can not be empty");
        }
        checks.one_of(path("whenUnsatisfiable"), action, &["DoNotSchedule", "ScheduleAnyway"]);
        if all[index + 1..]
            .iter()
            .any(|it| (&it.topology_key, &it.when_unsatisfiable) == (key, action))
        {
            checks.duplicate(
                path("{topologyKey, whenUnsatisfiable}"),
                &format!("{{{key}, {action}}}"),
            );
        }
        if one.min_domains.is_some() && action != "DoNotSchedule" {
            let why =
                format!("can only use minDomains if whenUnsatisfiable=DoNotSchedule, not {action}");
            checks.invalid(path("minDomains"), &one.min_domains, &why);
        }
        checks.optional_one_of(
            path("nodeAffinityPolicy"),
            &one.node_affinity_policy,
            &["Honor", "Ignore"],
        );
        checks.optional_one_of(
            path("nodeTaintsPolicy"),
            &one.node_taints_policy,
            &["Honor", "Ignore"],
        );
    }
}
