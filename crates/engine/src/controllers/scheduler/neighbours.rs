//! The rules that depend on other pods: pod affinity, and spreading over a topology.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{
    Namespace, Node, Pod, PodAffinityTerm, TopologySpreadConstraint, WeightedPodAffinityTerm,
};

use super::filter::{Misfit, selects};
use super::ledger::Ledger;
use api::kinds::{NodeExt, Spec, tolerates};
use api::{Items, Meta, Selector, Store, Text};

/// How many pods of some sort there are under each value of a node label.
struct Census<'a> {
    label: &'a str,
    counts: BTreeMap<&'a str, i128>,
}

impl<'a> Census<'a> {
    fn take(label: &'a str, nodes: impl Iterator<Item = &'a Node>) -> Self {
        let mut counts = BTreeMap::new();
        nodes
            .filter_map(|node| node.labels().get(label))
            .for_each(|value| *counts.entry(value.as_str()).or_default() += 1);
        Self { label, counts }
    }

    /// `None` for a node that lacks the label.
    fn beside(&self, node: &Node) -> Option<i128> {
        node.labels()
            .get(self.label)
            .map(|value| self.counts.get(value.as_str()).copied().unwrap_or(0))
    }
}

/// All that one pod's rules need to know of the others, worked out once for all nodes.
pub struct Neighbours<'a> {
    /// Each with whether the pod may be the first of its kind.
    needed: Vec<(Census<'a>, bool)>,
    shunned: Vec<Census<'a>>,
    /// Pods that shun this one.
    shunning: Vec<Census<'a>>,
    preferred: Vec<(i128, Census<'a>)>,
    /// Each with the most that a domain may have before this pod.
    spread: Vec<(Census<'a>, i128)>,
    loosely_spread: Vec<Census<'a>>,
}

type Terms<'a> = (&'a [PodAffinityTerm], &'a [WeightedPodAffinityTerm]);

fn attractions(pod: &Pod) -> Terms<'_> {
    let own = pod.spec().affinity.as_ref().and_then(|own| own.pod_affinity.as_ref());
    own.map_or((&[], &[]), |own| {
        (
            own.required_during_scheduling_ignored_during_execution.items(),
            own.preferred_during_scheduling_ignored_during_execution.items(),
        )
    })
}

pub fn aversions(pod: &Pod) -> Terms<'_> {
    let own = pod.spec().affinity.as_ref().and_then(|own| own.pod_anti_affinity.as_ref());
    own.map_or((&[], &[]), |own| {
        (
            own.required_during_scheduling_ignored_during_execution.items(),
            own.preferred_during_scheduling_ignored_during_execution.items(),
        )
    })
}

/// Whether the arrival of another pod could give it a node.
pub fn awaits_company(pod: &Pod) -> bool {
    !attractions(pod).0.is_empty() || pod.spec().topology_spread_constraints.is_some()
}

/// Whether a term of `owner` is about `other`.
fn means(term: &PodAffinityTerm, owner: &Pod, other: &Pod, cache: &Store) -> bool {
    let labels = || cache.find::<Namespace>("", other.namespace()).map(Meta::labels);
    let is_in_scope = match (&term.namespaces, &term.namespace_selector) {
        (None, None) => owner.namespace() == other.namespace(),
        (names, selector) => {
            names.items().iter().any(|name| name == other.namespace())
                || selector
                    .as_ref()
                    .zip(labels())
                    .is_some_and(|(selector, labels)| Selector::of(selector).matches(labels))
        }
    };
    is_in_scope
        && term
            .label_selector
            .as_ref()
            .is_some_and(|selector| Selector::of(selector).matches(other.labels()))
}

impl<'a> Neighbours<'a> {
    pub fn of(pod: &'a Pod, ledger: &'a Ledger, cache: &'a Store) -> Self {
        let node = |name: &str| cache.find::<Node>("", name);
        let census = |term: &'a PodAffinityTerm| {
            Census::take(
                &term.topology_key,
                ledger
                    .placed()
                    .filter(|(other, _)| means(term, pod, other, cache))
                    .filter_map(|(_, name)| node(name)),
            )
        };
        let weighed = |sign: i128| {
            move |own: &'a WeightedPodAffinityTerm| {
                (sign * i128::from(own.weight), census(&own.pod_affinity_term))
            }
        };
        let shunning = ledger.averse().flat_map(|(other, name)| {
            let terms =
                aversions(other).0.iter().filter(move |term| means(term, other, pod, cache));
            terms.map(move |term| Census::take(&term.topology_key, node(name).into_iter()))
        });
        let constraints = pod.spec().topology_spread_constraints.items().iter();
        let (strict, loose): (Vec<_>, Vec<_>) =
            constraints.partition(|own| own.when_unsatisfiable == "DoNotSchedule");
        Self {
            needed: attractions(pod)
                .0
                .iter()
                .map(|term| (census(term), means(term, pod, pod, cache)))
                .collect(),
            shunned: aversions(pod).0.iter().map(census).collect(),
            shunning: shunning.collect(),
            preferred: attractions(pod)
                .1
                .iter()
                .map(weighed(1))
                .chain(aversions(pod).1.iter().map(weighed(-1)))
                .collect(),
            spread: strict.into_iter().map(|own| spread(own, pod, ledger, cache)).collect(),
            loosely_spread: loose
                .into_iter()
                .map(|own| spread(own, pod, ledger, cache).0)
                .collect(),
        }
    }

    pub fn check(&self, node: &Node) -> Result<(), Misfit> {
        for (census, most) in &self.spread {
            match census.beside(node) {
                None => {
                    return Misfit::lasting(
                        "node(s) didn't match pod topology spread constraints (missing required label)",
                    );
                }
                Some(count) if count > *most => {
                    return Misfit::passing("node(s) didn't match pod topology spread constraints");
                }
                Some(_) => {}
            }
        }
        let is_met = |(census, may_be_first): &(Census, bool)| {
            census
                .beside(node)
                .is_some_and(|count| count > 0 || (*may_be_first && census.counts.is_empty()))
        };
        let is_near = |census: &Census| census.beside(node) > Some(0);
        match () {
            _ if !self.needed.iter().all(is_met) => {
                Misfit::lasting("node(s) didn't match pod affinity rules")
            }
            _ if self.shunned.iter().any(is_near) => {
                Misfit::passing("node(s) didn't match pod anti-affinity rules")
            }
            _ if self.shunning.iter().any(is_near) => {
                Misfit::passing("node(s) didn't satisfy existing pods anti-affinity rules")
            }
            _ => Ok(()),
        }
    }

    /// The weights of the preferences that a node meets.
    pub fn appeal(&self, node: &Node) -> i128 {
        self.preferred
            .iter()
            .map(|(weight, census)| weight * census.beside(node).unwrap_or(0))
            .sum()
    }

    /// How many like pods are near a node, if the pod has constraints of its own for that.
    pub fn crowd(&self, node: &Node) -> Option<i128> {
        let has_own = !self.spread.is_empty() || !self.loosely_spread.is_empty();
        has_own.then(|| self.loosely_spread.iter().filter_map(|census| census.beside(node)).sum())
    }
}

/// A domain with no such pods counts too, even if a taint keeps the pod out of it.
fn spread<'a>(
    constraint: &'a TopologySpreadConstraint,
    pod: &Pod,
    ledger: &Ledger,
    cache: &'a Store,
) -> (Census<'a>, i128) {
    let is_eligible = |node: &&Node| {
        let bears_taints = || {
            node.taints().iter().all(|taint| {
                taint.effect == "PreferNoSchedule" || tolerates(pod.spec(), taint).is_some()
            })
        };
        (constraint.node_affinity_policy.text() == "Ignore" || selects(pod.spec(), node))
            && (constraint.node_taints_policy.text() != "Honor" || bears_taints())
    };
    let selector = constraint.label_selector.as_ref().map(Selector::of);
    let is_like = |other: &Pod| {
        let shares = |key: &String| {
            pod.labels().get(key).is_none_or(|value| other.labels().get(key) == Some(value))
        };
        other.namespace() == pod.namespace()
            && !other.is_being_deleted()
            && selector.as_ref().is_some_and(|selector| selector.matches(other.labels()))
            && constraint.match_label_keys.items().iter().all(shares)
    };
    let hosts = ledger
        .placed()
        .filter(|(other, _)| is_like(other))
        .filter_map(|(_, name)| cache.find::<Node>("", name));
    let census = Census::take(&constraint.topology_key, hosts.filter(is_eligible));
    let domains =
        Census::take(&constraint.topology_key, cache.all::<Node>().filter(is_eligible)).counts;
    let least = domains.keys().map(|value| census.counts.get(value).copied().unwrap_or(0)).min();
    let least =
        least.filter(|_| domains.len() as i32 >= constraint.min_domains.unwrap_or(1)).unwrap_or(0);
    (census, least + i128::from(constraint.max_skew) - i128::from(is_like(pod)))
}
