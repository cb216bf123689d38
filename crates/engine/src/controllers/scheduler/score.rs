//! Which of the nodes that fit is best. Each plugin gives 0 to 100, times its weight.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use k8s_openapi::api::core::v1::Node;

use super::cache::{Candidate, Load};
use super::filter::meets;
use super::topology::{DomainCounts, Topology};
use crate::informer::Pass;
use api::kinds::{Amounts, NodeExt, Spec, tolerates};
use api::{Items, Meta, Pod};
use text::{Message, msg};

pub struct Choice<'a> {
    pub node: &'a Node,
    pub why: Message,
    /// As many nodes as a step shows, with their scores, best first.
    pub scores: Vec<(&'a Node, i64)>,
}

#[derive(Clone, Copy)]
struct Score {
    taints: i64,
    affinity: i64,
    spread: i64,
    free: i64,
    balance: i64,
}

impl Score {
    fn total(self) -> i64 {
        3 * self.taints + 2 * self.affinity + 2 * self.spread + self.free + self.balance
    }
}

pub fn best<'a>(
    pod: &Pod,
    candidates: &[Candidate<'a>],
    topology: &Topology,
    pass: &Pass,
) -> Option<Choice<'a>> {
    if candidates.is_empty() {
        return None;
    }
    let added = Load::of(pod);
    let by_resources = |&Candidate { info, .. }: &Candidate| {
        let (size, load) = (info.size, info.load.plus(added));
        let balance =
            if added.requested == Amounts::default() { 0 } else { balance(load.requested, size) };
        let free = least_allocated(load.nominal, size);
        Score { taints: 100, affinity: 0, spread: 0, free, balance }
    };
    let mut scores = Vec::from_iter(candidates.iter().map(by_resources));
    // A plugin that has nothing to go by gives no scores.
    let mut add = |points: Vec<i64>, field: fn(&mut Score) -> &mut i64| {
        scores.iter_mut().zip(points).for_each(|(score, points)| *field(score) += points);
    };
    add(taint_penalties(pod, candidates), |score| &mut score.taints);
    add(node_affinity(pod, candidates), |score| &mut score.affinity);
    add(pod_affinity(topology, candidates), |score| &mut score.affinity);
    let crowding = match pod.spec().topology_spread_constraints.items() {
        [] => default_crowding(candidates),
        _ => crowding(candidates, &topology.loosely_spread),
    };
    add(least_crowded(&crowding), |score| &mut score.spread);
    let tie_break = pass.seed.of(pod.name());
    let place = |(index, score): (usize, &Score)| {
        let lot = tie_break.of(&candidates[index].info.name).below(u64::MAX);
        (Reverse((score.total(), lot)), index)
    };
    let mut ranked = Vec::from_iter(scores.iter().enumerate().map(place));
    let last = ranked.iter().max().filter(|_| ranked.len() > 1).map(|(_, index)| scores[*index]);
    if ranked.len() > pass.room_for_details() {
        ranked.select_nth_unstable(pass.room_for_details());
        ranked.truncate(pass.room_for_details());
    }
    ranked.sort_unstable();

    let ranked = Vec::from_iter(
        ranked.into_iter().map(|(_, index)| (candidates[index].node, scores[index])),
    );
    let (winner, top) = *ranked.first()?;
    let node = winner.name();
    let why = match (ranked.get(1).map(|(_, second)| second), last) {
        (_, Some(last)) if top.taints > last.taints => msg!("score.taints", node),
        (_, Some(last)) if top.affinity > last.affinity => msg!("score.affinity", node),
        (_, Some(last)) if top.spread > last.spread => msg!("score.spread", node),
        (Some(second), _) if top.total() == second.total() => msg!("score.tie", node),
        (Some(second), _) if top.free > second.free => msg!("score.free", node),
        (Some(_), _) => msg!("score.balance", node),
        (None, _) => msg!("score.only", node),
    };
    let scores = ranked.iter().map(|(node, score)| (*node, score.total())).collect();
    Some(Choice { node: winner, why, scores })
}

/// From 0 for the least to 100 for the most.
fn pod_affinity(topology: &Topology, candidates: &[Candidate]) -> Vec<i64> {
    if !topology.has_preferences() {
        return Vec::new();
    }
    let values = Vec::from_iter(candidates.iter().map(|it| topology.affinity_score(it.node)));
    let (least, most) =
        (values.iter().min().copied().unwrap_or(0), values.iter().max().copied().unwrap_or(0));
    values
        .iter()
        .map(|value| (100 * (value - least)).checked_div(most - least).unwrap_or(0))
        .collect()
}

fn node_affinity(pod: &Pod, candidates: &[Candidate]) -> Vec<i64> {
    let affinity =
        pod.spec().affinity.as_ref().and_then(|affinity| affinity.node_affinity.as_ref());
    let preferences = affinity.map_or(&[][..], |affinity| {
        affinity.preferred_during_scheduling_ignored_during_execution.items()
    });
    if preferences.is_empty() {
        return Vec::new();
    }
    let weight = |Candidate { node, .. }: &Candidate| {
        preferences
            .iter()
            .filter(|preferred| meets(node, &preferred.preference))
            .map(|preferred| i64::from(preferred.weight))
            .sum()
    };
    let weights: Vec<i64> = candidates.iter().map(weight).collect();
    let most = weights.iter().copied().max().unwrap_or(0);
    weights.iter().map(|weight| (100 * weight).checked_div(most).unwrap_or(0)).collect()
}

/// So many parts in `scale`.
fn share(part: i128, whole: i128, scale: i128) -> i64 {
    // Dividing is most of a node's score, and narrow numbers divide several times as fast.
    match (u64::try_from(part * scale), u64::try_from(whole)) {
        (Ok(part), Ok(whole)) => part.checked_div(whole).unwrap_or(0) as i64,
        _ => (part * scale).checked_div(whole).unwrap_or(0) as i64,
    }
}

fn least_allocated(requested: Amounts, size: Amounts) -> i64 {
    let free = |requested: i128, size: i128| share((size - requested).max(0), size, 100);
    (free(requested.cpu, size.cpu) + free(requested.memory, size.memory)) / 2
}

/// Favours nodes whose CPU and memory would be equally full.
fn balance(requested: Amounts, size: Amounts) -> i64 {
    let millionths = |requested: i128, size: i128| share(requested.min(size), size, 1_000_000);
    (2_000_000
        - (millionths(requested.cpu, size.cpu) - millionths(requested.memory, size.memory)).abs())
        / 20_000
}

/// Down to -100 for the nodes with the most PreferNoSchedule taints that the pod does not tolerate.
fn taint_penalties(pod: &Pod, candidates: &[Candidate]) -> Vec<i64> {
    if !candidates.iter().any(|candidate| candidate.info.has_taints) {
        return Vec::new();
    }
    let untolerated = |Candidate { node, .. }: &Candidate| {
        node.taints().iter().filter(|taint| tolerates(pod.spec(), taint).is_none()).count() as i64
    };
    let counts: Vec<i64> = candidates.iter().map(untolerated).collect();
    let most = counts.iter().copied().max().unwrap_or(0);
    counts.iter().map(|count| -(100 * count).checked_div(most).unwrap_or(0)).collect()
}

/// The default topology spread counts the replicas of the same set, by node and by zone.
fn default_crowding(candidates: &[Candidate]) -> Vec<Option<i64>> {
    // There are few zones, so a list is quicker than a map.
    let mut zones: Vec<(u64, usize)> = Vec::new();
    let zone_of = Vec::from_iter(candidates.iter().map(|Candidate { info, siblings, .. }| {
        let index = zones.iter().position(|(zone, _)| info.zone == *zone).unwrap_or(zones.len());
        match zones.get_mut(index) {
            Some((_, count)) => *count += siblings,
            None => zones.push((info.zone, *siblings)),
        }
        index
    }));
    let (by_node, by_zone) =
        (ln_thousandths(candidates.len() + 2), ln_thousandths(zones.len() + 2));
    let crowding = |(candidate, zone): (&Candidate, usize)| {
        let in_zone = zones[zone].1;
        Some(cost(candidate.siblings as i64, by_node, 3) + cost(in_zone as i64, by_zone, 5))
    };
    candidates.iter().zip(zone_of).map(crowding).collect()
}

/// By the pod's own `ScheduleAnyway` constraints. `None` for a node that lacks one of their labels.
fn crowding(candidates: &[Candidate], constraints: &[(DomainCounts, i64)]) -> Vec<Option<i64>> {
    let nodes = Vec::from_iter(candidates.iter().map(|candidate| candidate.node));
    let is_labelled =
        |node: &&&Node| constraints.iter().all(|(domains, _)| domains.count_at(node).is_some());
    let weight = |(domains, _): &(DomainCounts, i64)| {
        let values = nodes.iter().filter(is_labelled).map(|node| node.labels().get(domains.label));
        ln_thousandths(BTreeSet::from_iter(values).len() + 2)
    };
    let weights: Vec<i64> = constraints.iter().map(weight).collect();
    let crowding = |node: &&Node| {
        let weighed = constraints.iter().zip(&weights);
        weighed
            .map(|((domains, max_skew), &weight)| {
                Some(cost(domains.count_at(node)?, weight, *max_skew))
            })
            .sum()
    };
    nodes.iter().map(crowding).collect()
}

/// In thousandths. A large `maxSkew` adds the same to every node, and so evens out their scores.
fn cost(count: i64, weight: i64, max_skew: i64) -> i64 {
    count * weight + (max_skew - 1) * 1000
}

/// 100 for the least crowded node, and 0 for one that is in no domain.
fn least_crowded(crowding: &[Option<i64>]) -> Vec<i64> {
    let costs = || crowding.iter().map(|cost| Some(((*cost)? + 500) / 1000));
    let known = || costs().flatten();
    let (least, most) = (known().min().unwrap_or(0), known().max().unwrap_or(0));
    let score = |cost: i64| (100 * (most + least - cost)).checked_div(most).unwrap_or(100);
    costs().map(|cost| cost.map_or(0, score)).collect()
}

/// In integers, because `f64::ln` may differ between machines. The tenth power adds a decimal.
fn ln_thousandths(number: usize) -> i64 {
    i64::from((number as u128).saturating_pow(10).ilog2()) * 693 / 10
}
