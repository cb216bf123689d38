//! Where a DaemonSet's pods belong. The controller does not bind them: it ties each to its node by
//! affinity, and leaves the rest to the scheduler.

use std::collections::BTreeMap;

use k8s_openapi::api::apps::v1::DaemonSet;
use k8s_openapi::api::core::v1::{
    Node, NodeSelector, NodeSelectorRequirement, NodeSelectorTerm, PodSpec, Toleration,
};

use crate::controllers::history::{Revision, revision_of};
use crate::controllers::pod_control::{add_labels, pod_from_template};
use crate::controllers::scheduler::{required_nodes, selects};
use api::kinds::{NodeExt, PodExt, REVISION_HASH, Spec, TEMPLATE_GENERATION, taint, tolerates};
use api::{Items, Meta, Pod, Text};

const POD_GENERATION: &str = "pod-template-generation";

/// An agent is needed most on a node that is in trouble.
const TOLERATED: [(&str, &str); 6] = [
    ("not-ready", "NoExecute"),
    ("unreachable", "NoExecute"),
    ("disk-pressure", "NoSchedule"),
    ("memory-pressure", "NoSchedule"),
    ("pid-pressure", "NoSchedule"),
    ("unschedulable", "NoSchedule"),
];

/// A node, as one DaemonSet sees it.
pub struct Placement<'a> {
    pub node: &'a str,
    pub is_wanted: bool,
    /// A NoSchedule taint keeps a new pod away, and lets an old one be.
    pub may_stay: bool,
    /// Oldest first.
    pub pods: Vec<&'a Pod>,
}

impl<'a> Placement<'a> {
    /// Its first living pod of an older revision, and of the latest.
    pub fn old_and_new(
        &self,
        set: &DaemonSet,
        latest: &Revision,
    ) -> (Option<&'a Pod>, Option<&'a Pod>) {
        let first = |is_new| {
            self.pods
                .iter()
                .copied()
                .find(|pod| pod.is_active() && is_updated(pod, set, latest) == is_new)
        };
        (first(false), first(true))
    }
}

/// The generation is enough, so a set that is made again does not replace the pods of its first template.
pub fn is_updated(pod: &Pod, set: &DaemonSet, latest: &Revision) -> bool {
    let generation = pod.labels().get(POD_GENERATION);
    revision_of(pod) == latest.hash
        || generation.is_some_and(|it| set.annotation(TEMPLATE_GENERATION) == Some(it))
}

pub fn placements<'a>(set: &DaemonSet, nodes: &[&'a Node], pods: &[&'a Pod]) -> Vec<Placement<'a>> {
    let mut spec = set.spec().template.spec.clone().unwrap_or_default();
    add_tolerations(&mut spec);
    let mut by_node: BTreeMap<&str, Vec<&Pod>> = BTreeMap::new();
    // An adopted pod may be meant for no node at all, and is then left alone.
    for (node, pod) in pods.iter().filter_map(|&pod| Some((target_node(pod)?, pod))) {
        by_node.entry(node).or_default().push(pod);
    }
    let placement = |node: &&'a Node| {
        let bears = |effect: &str| {
            node.taints()
                .iter()
                .all(|taint| taint.effect != effect || tolerates(&spec, taint).is_some())
        };
        let is_named = ["", node.name()].contains(&spec.node_name.text());
        let may_stay = is_named && selects(&spec, node) && bears("NoExecute");
        let mut pods = by_node.remove(node.name()).unwrap_or_default();
        pods.sort_by_key(|pod| (pod.node().is_none(), pod.created()));
        Placement { node: node.name(), is_wanted: may_stay && bears("NoSchedule"), may_stay, pods }
    };
    let mut placements: Vec<Placement> = nodes.iter().map(placement).collect();
    // Pods that wait for a node which is no more. Those that had reached it are the pod collector's.
    let stranded = |(node, pods): (&'a str, Vec<&'a Pod>)| Placement {
        node,
        is_wanted: false,
        may_stay: false,
        pods: pods.into_iter().filter(|pod| pod.node().is_none()).collect(),
    };
    placements.extend(by_node.into_iter().map(stranded));
    placements
}

fn target_node(pod: &Pod) -> Option<&str> {
    let pinned = || {
        required_nodes(pod.spec())?
            .node_selector_terms
            .first()?
            .match_fields
            .items()
            .first()?
            .values
            .items()
            .first()
    };
    pod.node().or_else(|| pinned().map(String::as_str))
}

fn add_tolerations(spec: &mut PodSpec) {
    // A pod on the host's network has no need of the cluster's, and may be what sets it up.
    let network =
        (spec.host_network == Some(true)).then_some(("network-unavailable", "NoSchedule"));
    let tolerations = spec.tolerations.get_or_insert_default();
    for taint in TOLERATED.into_iter().chain(network).map(|(name, effect)| taint(name, effect)) {
        let toleration = Toleration {
            key: Some(taint.key),
            effect: Some(taint.effect),
            operator: Some("Exists".into()),
            ..Default::default()
        };
        tolerations
            .retain(|known| (&known.key, &known.effect) != (&toleration.key, &toleration.effect));
        tolerations.push(toleration);
    }
}

pub fn pod(set: &DaemonSet, node: &str, revision: &Revision) -> Pod {
    let mut pod = pod_from_template(set, revision.template.clone());
    let generation = set.annotation(TEMPLATE_GENERATION).unwrap_or_default().into();
    add_labels(&mut pod, [(REVISION_HASH, revision.hash.clone()), (POD_GENERATION, generation)]);
    let spec = pod.spec.get_or_insert_default();
    add_tolerations(spec);
    let name = NodeSelectorRequirement {
        key: "metadata.name".into(),
        operator: "In".into(),
        values: Some(vec![node.into()]),
    };
    let term = NodeSelectorTerm { match_fields: Some(vec![name]), match_expressions: None };
    let affinity = spec.affinity.get_or_insert_default().node_affinity.get_or_insert_default();
    affinity.required_during_scheduling_ignored_during_execution =
        Some(NodeSelector { node_selector_terms: vec![term] });
    pod
}
