//! Making room for a pod that fits nowhere, by ending pods of lower priority.
//!
//! A budget is only a preference here. If every way breaks one, one is broken.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::Node;

use super::cache::NodeCache;
use super::filter::Rejection;
use super::trial::Trial;
use super::{none_available, summarize};
use crate::informer::{EventType, Pass};
use api::kinds::{PodExt, Spec, budgets_of, disruption_target, set_pod_condition};
use api::{DeleteOptions, IgnoreNotFound, Key, Meta, Pod, Status, Store, Text, Time};
use text::msg;

const REASON: &str = "PreemptionByScheduler";
/// It stops looking when it has so many ways to choose from.
const ENOUGH: usize = 100;

/// One way to make room.
pub struct Plan<'a> {
    pub node: &'a str,
    /// The most important first.
    victims: Vec<&'a Pod>,
    budgets_broken: usize,
}

pub enum Search<'a> {
    Found(Plan<'a>),
    /// The victims of an earlier pass are still going.
    Waiting,
    /// With why, in the words of the pod's condition.
    Nothing(String),
}

pub fn search<'a, 'cache: 'a>(
    pass: &mut Pass<'cache>,
    pod: &Pod,
    node_cache: &NodeCache,
    rejections: &[(&'a Node, Rejection)],
) -> Search<'a> {
    let (cache, nominated) = (pass.cache, pod.status().nominated_node_name.text());
    if pod.spec().preemption_policy.text() == "Never" {
        pass.compare(msg!("preemption.never"));
        return Search::Nothing("not eligible due to preemptionPolicy=Never.".into());
    }
    let is_preempted = |other: &Pod| {
        other.is_being_deleted()
            && !other.is_finished()
            && other.priority() < pod.priority()
            && other.condition("DisruptionTarget").is_some_and(|it| it.reason.text() == REASON)
    };
    if let Some(victim) = cache.pods_on(nominated).find(|other| is_preempted(other)) {
        pass.compare(msg!("preemption.waiting", pod = victim.short_name(), node = nominated));
        return Search::Waiting;
    }

    let (mut plans, mut reasons) = (Vec::new(), Vec::new());
    for (node, rejection) in rejections {
        match rejection.evicting_could_help.then(|| plan_for(pod, node, node_cache, cache)) {
            None => reasons.push("Preemption is not helpful for scheduling"),
            Some(Err(rejection)) => reasons.extend(rejection.reasons()),
            Some(Ok(plan)) => plans.push(plan),
        }
        if plans.len() >= ENOUGH && plans.iter().any(|plan| plan.budgets_broken == 0) {
            break;
        }
    }
    pass.details(plans.iter().map(|plan| {
        let victims = Vec::from_iter(plan.victims.iter().map(|pod| pod.short_name())).join(", ");
        msg!(
            "preemption.way",
            node = plan.node,
            victims,
            priority = plan.victims[0].priority(),
            budgets = plan.budgets_broken
        )
    }));
    let none = || Search::Nothing(none_available(rejections.len(), &summarize(reasons)));
    plans.into_iter().min_by_key(Plan::harm).map_or_else(none, Search::Found)
}

fn started(pod: &Pod) -> Time {
    pod.status().start_time.as_ref().map_or(Time::NEVER, Time::from)
}

/// Takes away all the pods of lower priority, and then puts back as many as leave room.
fn plan_for<'a>(
    pod: &Pod,
    node: &'a Node,
    node_cache: &NodeCache,
    cache: &'a Store,
) -> Result<Plan<'a>, Rejection> {
    let no_victims = || Rejection::unresolvable("No preemption victims found for incoming pod");
    if node_cache.lowest_priority >= Some(pod.priority()) {
        return no_victims();
    }
    let mut lower = Vec::from_iter(
        cache.pods_on(node.name()).filter(|it| !it.is_finished() && it.priority() < pod.priority()),
    );
    if lower.is_empty() {
        return no_victims();
    }
    lower.sort_by_key(|other| (Reverse(other.priority()), started(other)));
    let mut trial = Trial { store: cache.clone(), node_cache: node_cache.clone() };
    for other in &lower {
        trial.node_cache.remove(&Key::of(*other));
    }
    trial.check(pod, node)?;

    let (mut plan, mut allowed) =
        (Plan { node: node.name(), victims: Vec::new(), budgets_broken: 0 }, BTreeMap::new());
    let mut overdraws = |other: &Pod| {
        budgets_of(other, cache).into_iter().fold(false, |is_over, budget| {
            let left = allowed.entry(budget.uid()).or_insert(budget.status().disruptions_allowed);
            *left -= 1;
            is_over || *left < 0
        })
    };
    let mut lower = Vec::from_iter(lower.into_iter().map(|other| (other, overdraws(other))));
    lower.sort_by_key(|(_, is_protected)| !is_protected);
    for (other, is_protected) in lower {
        trial.put(other, node.name());
        if trial.check(pod, node).is_err() {
            trial.node_cache.remove(&Key::of(other));
            plan.victims.push(other);
            plan.budgets_broken += usize::from(is_protected);
        }
    }
    plan.victims.sort_by_key(|victim| (Reverse(victim.priority()), started(victim)));
    if plan.victims.is_empty() { no_victims() } else { Ok(plan) }
}

impl Plan<'_> {
    /// Budgets count most, then the highest priority, then all of them together, and then the work that is lost.
    fn harm(&self) -> (usize, i32, i64, Reverse<Time>) {
        let all =
            self.victims.iter().map(|victim| i64::from(victim.priority()) - i64::from(i32::MIN));
        (
            self.budgets_broken,
            self.victims[0].priority(),
            all.sum(),
            Reverse(started(self.victims[0])),
        )
    }

    pub fn carry_out(&self, pass: &mut Pass, pod: &Pod) -> Result<(), Status> {
        let (node, count) = (self.node, self.victims.len());
        pass.compare(match self.budgets_broken {
            0 => msg!("preemption.chosen", node, count),
            _ => msg!("preemption.chosen-despite", node, count),
        });
        for &victim in self.victims.iter().filter(|victim| !victim.is_being_deleted()) {
            let mut condition = disruption_target(
                REASON,
                "default-scheduler: preempting to accommodate a higher priority pod",
            );
            condition.observed_generation = victim.metadata.generation;
            let now = pass.now;
            pass.patch_status(victim, |it| {
                set_pod_condition(it.status.get_or_insert_default(), condition, now)
            })
            .ignore_not_found()?;
            let words = msg!(
                "preemption.victim",
                victim = victim.short_name(),
                low = victim.priority(),
                pod = pod.short_name(),
                high = pod.priority()
            );
            pass.delete(&Key::of(victim), &DeleteOptions::default(), words).ignore_not_found()?;
            pass.event(
                victim,
                EventType::Normal,
                "Preempted",
                format!("Preempted by pod {} on node {node}", pod.uid()),
            );
        }
        Ok(())
    }
}
