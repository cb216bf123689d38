//! Whether a pod may run on a node at all. The first filter to object speaks for the node.

use k8s_openapi::api::core::v1::{
    ContainerPort, Node, NodeSelector, NodeSelectorRequirement, NodeSelectorTerm, PodSpec, Taint,
};

use super::cache::{Candidate, NodeCache};
use super::topology::Topology;
use super::volumes::Volumes;
use api::kinds::{Amounts, NodeExt, PodExt, Spec, taint, tolerates};
use api::{Entries, Items, Labels, Meta, Pod, Selector, Store, Text};

pub struct Rejection {
    /// A node can be short of three things at once.
    reasons: [Option<&'static str>; 3],
    /// Whether the pod would fit if the node were empty.
    pub evicting_could_help: bool,
}

impl Rejection {
    pub fn reasons(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.reasons.into_iter().flatten()
    }

    /// Upstream words its reasons for a count of nodes.
    pub fn of_one_node(&self) -> String {
        let singular = |reason: &str| match reason.strip_prefix("node(s) ") {
            Some(rest) => {
                rest.strip_prefix("were").map_or(rest.into(), |rest| format!("was{rest}"))
            }
            None => reason.to_owned(),
        };
        self.reasons()
            .map(singular)
            .reduce(|all, next| all + ", " + next.as_str())
            .unwrap_or_default()
    }

    pub fn unresolvable<T>(reason: &'static str) -> Result<T, Self> {
        Err(Self { reasons: [Some(reason), None, None], evicting_could_help: false })
    }

    pub fn resolvable(reason: &'static str) -> Result<(), Self> {
        Err(Self { reasons: [Some(reason), None, None], evicting_could_help: true })
    }
}

/// What one pod asks of a node, worked out once for all nodes.
pub struct Filter<'a> {
    spec: &'a PodSpec,
    requests: Amounts,
    /// Whether it has a `nodeSelector` or a required node affinity.
    is_selective: bool,
    host_ports: Vec<&'a ContainerPort>,
    node_cache: &'a NodeCache,
    pub volumes: Volumes<'a>,
    pub topology: Topology<'a>,
}

impl<'a> Filter<'a> {
    /// An error is what keeps the pod off every node alike.
    pub fn of(pod: &'a Pod, node_cache: &'a NodeCache, cache: &'a Store) -> Result<Self, String> {
        let spec = pod.spec();
        Ok(Self {
            spec,
            requests: pod.requests(),
            is_selective: spec.node_selector.is_some() || required_nodes(spec).is_some(),
            host_ports: host_ports(pod).collect(),
            node_cache,
            volumes: Volumes::of(pod, node_cache, cache)?,
            topology: Topology::of(pod, node_cache, cache),
        })
    }

    #[inline]
    pub fn check(&self, &Candidate { node, info, .. }: &Candidate) -> Result<(), Rejection> {
        if self.is_selective || info.is_cordoned || info.has_taints || !self.host_ports.is_empty() {
            self.check_rules(node, info.is_cordoned)?;
        }
        let (requests, load, size) = (self.requests, info.load, info.size);
        let free = size - load.requested;
        let reasons = [
            (load.pods >= info.most_pods).then_some("Too many pods"),
            (requests.cpu > 0 && requests.cpu > free.cpu).then_some("Insufficient cpu"),
            (requests.memory > 0 && requests.memory > free.memory).then_some("Insufficient memory"),
        ];
        if reasons.iter().any(Option::is_some) {
            let evicting_could_help = requests.cpu <= size.cpu && requests.memory <= size.memory;
            return Err(Rejection { reasons, evicting_could_help });
        }
        self.volumes.check(node).and_then(|()| self.topology.check(node))
    }

    /// It is kept apart, since most pods and nodes have no such rules, and the node is then not read.
    #[inline(never)]
    fn check_rules(&self, node: &Node, is_cordoned: bool) -> Result<(), Rejection> {
        let spec = self.spec;
        let is_untolerated =
            |taint: &Taint| taint.effect != "PreferNoSchedule" && tolerates(spec, taint).is_none();
        let is_taken = |port: &&ContainerPort| {
            self.node_cache.placed().any(|(other, host)| {
                host == node.name() && host_ports(other).any(|used| clash(used, port))
            })
        };
        if is_pinned_elsewhere(spec, node) {
            Rejection::unresolvable("node(s) didn't satisfy plugin(s) [NodeAffinity]")
        } else if is_cordoned && is_untolerated(&taint("unschedulable", "NoSchedule")) {
            Rejection::unresolvable("node(s) were unschedulable")
        } else if node.taints().iter().any(is_untolerated) {
            Rejection::unresolvable("node(s) had untolerated taint(s)")
        } else if !selects(spec, node) {
            Rejection::unresolvable("node(s) didn't match Pod's node affinity/selector")
        } else if self.host_ports.iter().any(is_taken) {
            Rejection::resolvable("node(s) didn't have free ports for the requested pod ports")
        } else {
            Ok(())
        }
    }
}

fn host_ports(pod: &Pod) -> impl Iterator<Item = &ContainerPort> {
    let sidecars =
        pod.spec().init_containers.items().iter().filter(|it| it.restart_policy.is_some());
    let ports =
        sidecars.chain(&pod.spec().containers).flat_map(|container| container.ports.items());
    ports.filter(|port| port.host_port.is_some())
}

fn clash(a: &ContainerPort, b: &ContainerPort) -> bool {
    let is_on_all = |port: &ContainerPort| matches!(port.host_ip.text(), "" | "0.0.0.0");
    (a.host_port, &a.protocol) == (b.host_port, &b.protocol)
        && (is_on_all(a) || is_on_all(b) || a.host_ip == b.host_ip)
}

/// A pod that names its nodes, as a DaemonSet's does, is not even tried on the others.
fn is_pinned_elsewhere(pod: &PodSpec, node: &Node) -> bool {
    let names_others = |term: &NodeSelectorTerm| {
        let mut rules = term.match_fields.items().iter();
        rules.any(|rule| {
            rule.operator == "In" && !rule.values.items().iter().any(|name| name == node.name())
        })
    };
    required_nodes(pod)
        .is_some_and(|required| required.node_selector_terms.iter().all(names_others))
}

pub fn required_nodes(pod: &PodSpec) -> Option<&NodeSelector> {
    pod.affinity
        .as_ref()?
        .node_affinity
        .as_ref()?
        .required_during_scheduling_ignored_during_execution
        .as_ref()
}

/// `nodeSelector`, and any one term of the required node affinity.
pub fn selects(pod: &PodSpec, node: &Node) -> bool {
    pod.node_selector.entries().iter().all(|(key, value)| node.labels().get(key) == Some(value))
        && required_nodes(pod).is_none_or(|required| {
            required.node_selector_terms.iter().any(|term| meets(node, term))
        })
}

pub fn meets(node: &Node, term: &NodeSelectorTerm) -> bool {
    let all_hold = |requirements: &[NodeSelectorRequirement], labels: &Labels| {
        requirements.iter().all(|rule| {
            Selector::from_expression(&rule.key, &rule.operator, rule.values.items())
                .is_some_and(|test| test.matches(labels))
        })
    };
    *term != Default::default()
        && all_hold(term.match_expressions.items(), node.labels())
        && all_hold(
            term.match_fields.items(),
            &[("metadata.name".into(), node.name().into())].into(),
        )
}
