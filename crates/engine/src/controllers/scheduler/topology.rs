//! The rules that depend on other pods: pod affinity, and spreading over a topology.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{
    Namespace, Node, PodAffinityTerm, TopologySpreadConstraint, WeightedPodAffinityTerm,
};

use super::cache::NodeCache;
use super::filter::{Rejection, selects};
use api::kinds::{NodeExt, Spec, tolerates};
use api::{Items, Meta, Pod, Selector, Store, Text};

/// How many pods of some sort there are under each value of a node label.
pub struct DomainCounts<'a> {
    pub label: &'a str,
    counts: BTreeMap<&'a str, i64>,
}

impl<'a> DomainCounts<'a> {
    fn of(label: &'a str, nodes: impl Iterator<Item = &'a Node>) -> Self {
        let mut counts = BTreeMap::new();
        for value in nodes.filter_map(|node| node.labels().get(label)) {
            *counts.entry(value.as_str()).or_default() += 1;
        }
        Self { label, counts }
    }

    /// `None` for a node that lacks the label.
    pub fn count_at(&self, node: &Node) -> Option<i64> {
        node.labels()
            .get(self.label)
            .map(|value| self.counts.get(value.as_str()).copied().unwrap_or(0))
    }
}

/// All that one pod's rules need to know of the others, worked out once for all nodes.
#[derive(Default)]
pub struct Topology<'a> {
    affinity: Vec<DomainCounts<'a>>,
    /// Pods that must be near their own kind could never start, if the first had to be.
    is_first_of_its_kind: bool,
    anti_affinity: Vec<DomainCounts<'a>>,
    /// Pods whose anti-affinity is against this one.
    existing_anti_affinity: Vec<DomainCounts<'a>>,
    preferred: Weights<'a>,
    /// Each with the most that a domain may have before this pod.
    spread: Vec<(DomainCounts<'a>, i64)>,
    /// Each with its `maxSkew`.
    pub loosely_spread: Vec<(DomainCounts<'a>, i64)>,
}

/// How strongly a pod is drawn to each domain, by node label and by value.
type Weights<'a> = BTreeMap<&'a str, BTreeMap<&'a str, i64>>;

type Terms<'a> = (&'a [PodAffinityTerm], &'a [WeightedPodAffinityTerm]);

fn affinity_terms(pod: &Pod) -> Terms<'_> {
    let affinity = pod.spec().affinity.as_ref().and_then(|affinity| affinity.pod_affinity.as_ref());
    affinity.map_or((&[], &[]), |affinity| {
        (
            affinity.required_during_scheduling_ignored_during_execution.items(),
            affinity.preferred_during_scheduling_ignored_during_execution.items(),
        )
    })
}

fn anti_affinity_terms(pod: &Pod) -> Terms<'_> {
    let affinity =
        pod.spec().affinity.as_ref().and_then(|affinity| affinity.pod_anti_affinity.as_ref());
    affinity.map_or((&[], &[]), |affinity| {
        (
            affinity.required_during_scheduling_ignored_during_execution.items(),
            affinity.preferred_during_scheduling_ignored_during_execution.items(),
        )
    })
}

/// Its preferences, with a weight below zero for what it would avoid.
fn weighted_terms(pod: &Pod) -> impl Iterator<Item = (i32, &PodAffinityTerm)> {
    let near = affinity_terms(pod).1.iter().map(|it| (it.weight, &it.pod_affinity_term));
    let far = anti_affinity_terms(pod)
        .1
        .iter()
        .map(|it| (it.weight.saturating_neg(), &it.pod_affinity_term));
    near.chain(far)
}

pub const ANTI_AFFINITY_OF_OTHERS: &str =
    "node(s) didn't satisfy existing pods anti-affinity rules";

pub fn has_affinity(pod: &Pod) -> bool {
    [affinity_terms(pod), anti_affinity_terms(pod)] != [(&[][..], &[][..]); 2]
}

/// Whether the arrival of another pod could give it a node.
pub fn depends_on_other_pods(pod: &Pod) -> bool {
    !affinity_terms(pod).0.is_empty() || pod.spec().topology_spread_constraints.is_some()
}

/// Whether a term of `owner` is about `other`.
fn term_matches(term: &PodAffinityTerm, owner: &Pod, other: &Pod, cache: &Store) -> bool {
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

impl<'a> Topology<'a> {
    pub fn of(pod: &'a Pod, node_cache: &'a NodeCache, cache: &'a Store) -> Self {
        let spec = pod.spec();
        let has_rules = spec.affinity.is_some() || spec.topology_spread_constraints.is_some();
        if !has_rules && node_cache.with_affinity().next().is_none() {
            return Self::default();
        }
        let node = |name: &str| cache.find::<Node>("", name);
        let domains = |term: &'a PodAffinityTerm, counts: &dyn Fn(&Pod) -> bool| {
            let counted = node_cache.placed().filter(|(other, _)| counts(other));
            DomainCounts::of(&term.topology_key, counted.filter_map(|(_, name)| node(name)))
        };
        // For affinity a pod counts only if it matches every term. For anti-affinity, one is enough.
        let required = affinity_terms(pod).0;
        let matches_all =
            |other: &Pod| required.iter().all(|term| term_matches(term, pod, other, cache));
        let affinity = Vec::from_iter(required.iter().map(|term| domains(term, &matches_all)));
        let avoided = |term| domains(term, &|other| term_matches(term, pod, other, cache));
        let existing_anti_affinity = node_cache.with_affinity().flat_map(|(other, name)| {
            let terms = anti_affinity_terms(other)
                .0
                .iter()
                .filter(move |term| term_matches(term, other, pod, cache));
            terms.map(move |term| DomainCounts::of(&term.topology_key, node(name).into_iter()))
        });
        let constraints = pod.spec().topology_spread_constraints.items().iter();
        let (strict, loose): (Vec<_>, Vec<_>) =
            constraints.partition(|constraint| constraint.when_unsatisfiable == "DoNotSchedule");
        Self {
            is_first_of_its_kind: matches_all(pod)
                && affinity.iter().all(|domains| domains.counts.is_empty()),
            affinity,
            anti_affinity: anti_affinity_terms(pod).0.iter().map(avoided).collect(),
            existing_anti_affinity: existing_anti_affinity.collect(),
            preferred: preferences(pod, node_cache, cache),
            spread: strict
                .into_iter()
                .map(|constraint| spread(constraint, pod, node_cache, cache))
                .collect(),
            loosely_spread: loose
                .into_iter()
                .map(|constraint| {
                    (spread(constraint, pod, node_cache, cache).0, constraint.max_skew.into())
                })
                .collect(),
        }
    }

    #[inline]
    pub fn check(&self, node: &Node) -> Result<(), Rejection> {
        for (domains, most) in &self.spread {
            match domains.count_at(node) {
                None => {
                    return Rejection::unresolvable(
                        "node(s) didn't match pod topology spread constraints (missing required label)",
                    );
                }
                Some(count) if count > *most => {
                    return Rejection::resolvable(
                        "node(s) didn't match pod topology spread constraints",
                    );
                }
                Some(_) => {}
            }
        }
        let is_met = |domains: &DomainCounts| {
            domains.count_at(node).is_some_and(|count| count > 0 || self.is_first_of_its_kind)
        };
        let is_near = |domains: &DomainCounts| domains.count_at(node) > Some(0);
        match () {
            _ if !self.affinity.iter().all(is_met) => {
                Rejection::unresolvable("node(s) didn't match pod affinity rules")
            }
            _ if self.anti_affinity.iter().any(is_near) => {
                Rejection::resolvable("node(s) didn't match pod anti-affinity rules")
            }
            _ if self.existing_anti_affinity.iter().any(is_near) => {
                Rejection::resolvable(ANTI_AFFINITY_OF_OTHERS)
            }
            _ => Ok(()),
        }
    }

    pub fn has_preferences(&self) -> bool {
        !self.preferred.is_empty()
    }

    /// The weights of the preferences that a node meets.
    pub fn affinity_score(&self, node: &Node) -> i64 {
        let weight = |(label, by_value): (&&str, &BTreeMap<&str, i64>)| {
            by_value.get(node.labels().get(*label)?.as_str()).copied()
        };
        self.preferred.iter().filter_map(weight).sum()
    }
}

/// Preferences work both ways: a pod is also drawn to those that would like to be near it.
fn preferences<'a>(pod: &'a Pod, node_cache: &'a NodeCache, cache: &'a Store) -> Weights<'a> {
    let mut weights = Weights::new();
    let mut add = |weight: i32, term: &'a PodAffinityTerm, node: &str| {
        let label = term.topology_key.as_str();
        if let Some(value) = cache.find::<Node>("", node).and_then(|node| node.labels().get(label))
        {
            *weights.entry(label).or_default().entry(value).or_default() += i64::from(weight);
        }
    };
    for (weight, term) in weighted_terms(pod) {
        let matching =
            node_cache.placed().filter(|(other, _)| term_matches(term, pod, other, cache));
        matching.for_each(|(_, node)| add(weight, term, node));
    }
    for (other, node) in node_cache.with_affinity() {
        // A placed pod's requirement is met already, so it pulls only a little.
        let required = affinity_terms(other).0.iter().map(|term| (1, term));
        let terms = weighted_terms(other).chain(required);
        let matching = terms.filter(|(_, term)| term_matches(term, other, pod, cache));
        matching.for_each(|(weight, term)| add(weight, term, node));
    }
    weights
}

/// A domain with no such pods counts too, even if a taint keeps the pod out of it.
fn spread<'a>(
    constraint: &'a TopologySpreadConstraint,
    pod: &Pod,
    node_cache: &NodeCache,
    cache: &'a Store,
) -> (DomainCounts<'a>, i64) {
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
    let hosts = node_cache
        .placed()
        .filter(|(other, _)| is_like(other))
        .filter_map(|(_, name)| cache.find::<Node>("", name));
    let matching = DomainCounts::of(&constraint.topology_key, hosts.filter(is_eligible));
    let domains =
        DomainCounts::of(&constraint.topology_key, cache.all::<Node>().filter(is_eligible)).counts;
    let least = domains.keys().map(|value| matching.counts.get(value).copied().unwrap_or(0)).min();
    let least =
        least.filter(|_| domains.len() as i32 >= constraint.min_domains.unwrap_or(1)).unwrap_or(0);
    (matching, least + i64::from(constraint.max_skew) - i64::from(is_like(pod)))
}
