//! Whether a pod may run on a node at all. The first filter to object speaks for the node.

use k8s_openapi::api::core::v1::{Node, NodeSelectorRequirement, Pod, Taint};

use super::ledger::Load;
use crate::api::kinds::{Amounts, Spec};
use crate::api::{Entries, Items, Labels, Meta, Quantity, Selector, Text};

pub struct Misfit {
    pub reasons: Vec<String>,
    /// Whether the pod would fit if the node were empty.
    pub evicting_could_help: bool,
}

pub fn check(pod: &Pod, requests: Amounts, node: &Node, load: Load) -> Result<(), Misfit> {
    let never =
        |reason: &str| Err(Misfit { reasons: vec![reason.into()], evicting_could_help: false });
    let cordon = || Taint {
        key: "node.kubernetes.io/unschedulable".into(),
        effect: "NoSchedule".into(),
        ..Default::default()
    };
    if node.spec().unschedulable == Some(true) && !tolerates(pod, &cordon()) {
        return never("node(s) were unschedulable");
    }
    if node
        .spec()
        .taints
        .items()
        .iter()
        .any(|taint| taint.effect != "PreferNoSchedule" && !tolerates(pod, taint))
    {
        return never("node(s) had untolerated taint(s)");
    }
    if !selects(pod, node) {
        return never("node(s) didn't match Pod's node affinity/selector");
    }

    let size = Amounts::of(&node.status().allocatable);
    let free = size - load.requested;
    let most_pods = node
        .status()
        .allocatable
        .entries()
        .get("pods")
        .map_or(0, |count| Quantity::of(count).units());
    let shortages = [
        ("Too many pods", load.pods >= most_pods),
        ("Insufficient cpu", requests.cpu > 0 && requests.cpu > free.cpu),
        ("Insufficient memory", requests.memory > 0 && requests.memory > free.memory),
    ];
    let reasons: Vec<String> =
        shortages.iter().filter(|(_, short)| *short).map(|(reason, _)| (*reason).into()).collect();
    let evicting_could_help = requests.cpu <= size.cpu && requests.memory <= size.memory;
    if reasons.is_empty() { Ok(()) } else { Err(Misfit { reasons, evicting_could_help }) }
}

pub fn tolerates(pod: &Pod, taint: &Taint) -> bool {
    pod.spec().tolerations.items().iter().any(|toleration| {
        ["", &taint.effect].contains(&toleration.effect.text())
            && ["", &taint.key].contains(&toleration.key.text())
            && (toleration.operator.text() == "Exists"
                || toleration.value.text() == taint.value.text())
    })
}

/// `nodeSelector`, and any one term of the required node affinity.
fn selects(pod: &Pod, node: &Node) -> bool {
    let spec = pod.spec();
    let all_hold = |requirements: &[NodeSelectorRequirement], labels: &Labels| {
        requirements.iter().all(|r| {
            Selector::from_expression(&r.key, &r.operator, r.values.items())
                .is_some_and(|s| s.matches(labels))
        })
    };
    let affinity = spec.affinity.as_ref().and_then(|affinity| affinity.node_affinity.as_ref());
    let required = affinity
        .and_then(|affinity| affinity.required_during_scheduling_ignored_during_execution.as_ref());
    spec.node_selector.entries().iter().all(|(key, value)| node.labels().get(key) == Some(value))
        && required.is_none_or(|required| {
            let fields = Labels::from([("metadata.name".into(), node.name().into())]);
            required.node_selector_terms.iter().filter(|term| **term != Default::default()).any(
                |term| {
                    all_hold(term.match_expressions.items(), node.labels())
                        && all_hold(term.match_fields.items(), &fields)
                },
            )
        })
}
