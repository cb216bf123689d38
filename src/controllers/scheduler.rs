//! The scheduler: for a pod with no node, filter the nodes, score those that are left, and bind it
//! to the best. It goes by what pods request, never by what they use, and it starts nothing.

mod filter;
mod ledger;
mod score;

use std::collections::BTreeMap;
use std::time::Duration;

use imbl::OrdSet;
use k8s_openapi::api::core::v1::{Node, Pod};

use crate::api::kinds::{PodExt, Spec, pod_condition, set_pod_condition};
use crate::api::{Change, Key, Kind, Meta, Resource, Status, Store, Text};
use crate::informer::{Controller, EventType, Pass};
use crate::text::msg;
use filter::Misfit;
use ledger::Ledger;

/// How long a pod that fits nowhere waits if nothing in the cluster changes.
const RETRY: Duration = Duration::from_secs(300);

#[derive(Clone, Debug, Default)]
pub struct Scheduler {
    ledger: Ledger,
    /// Pods that fit nowhere, set aside until something makes room.
    unschedulable: OrdSet<Key>,
}

impl Controller for Scheduler {
    fn name(&self) -> &'static str {
        "scheduler"
    }

    fn component(&self) -> &'static str {
        "default-scheduler"
    }

    fn watches(&self, kind: &'static Kind) -> bool {
        kind == Pod::kind() || kind == Node::kind()
    }

    fn handle(&mut self, change: &Change, _cache: &Store) -> Vec<Key> {
        let key = change.object().key();
        let (old, new) = change.sides::<Pod>();
        if let Some(pod) = new.filter(|pod| needs_a_node(pod)) {
            return Vec::from_iter(old.is_none_or(|old| old.spec != pod.spec).then(|| key.clone()));
        }
        self.unschedulable.remove(key);
        let made_room =
            match new.filter(|pod| !pod.is_finished()).and_then(|pod| Some((pod, pod.node()?))) {
                Some((pod, node)) => {
                    self.ledger.add(key, pod, node);
                    false
                }
                None => key.is::<Node>() || self.ledger.remove(key),
            };
        if made_room {
            std::mem::take(&mut self.unschedulable).into_iter().collect()
        } else {
            Vec::new()
        }
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let Some(pod) = pass.cache.get::<Pod>(key).filter(|pod| needs_a_node(pod)) else {
            pass.observe(msg!("scheduler.no-longer", pod = key.name));
            return Ok(());
        };
        let nodes = pass.list(pass.cache.all::<Node>());
        let requests = pod.requests();
        let (mut feasible, mut misfits) = (Vec::new(), Vec::new());
        for &node in &nodes {
            match filter::check(pod, requests, node, self.ledger.node(node.name())) {
                Ok(()) => feasible.push(node),
                Err(misfit) => misfits.push(misfit),
            }
        }
        pass.observe(msg!(
            "scheduler.filtered",
            pod = pod.short_name(),
            fit = feasible.len(),
            nodes = nodes.len()
        ));

        let Some(choice) = score::best(pod, &feasible, &self.ledger, pass.seed) else {
            return self.set_aside(pass, pod, &misfits);
        };
        let node = choice.node.name();
        pass.compare(choice.why);
        pass.bind(pod, node, msg!("scheduler.bind", pod = pod.short_name(), node))?;
        // The next pod must not be offered the same room while the news of this one travels.
        self.ledger.add(key, pod, node);
        pass.event(
            pod,
            EventType::Normal,
            "Scheduled",
            format!("Successfully assigned {}/{} to {node}", key.namespace, key.name),
        );
        Ok(())
    }
}

impl Scheduler {
    fn set_aside(&mut self, pass: &mut Pass, pod: &Pod, misfits: &[Misfit]) -> Result<(), Status> {
        let reasons = tally(misfits.iter().flat_map(|misfit| &misfit.reasons).map(String::as_str));
        pass.compare(msg!("scheduler.nowhere", reasons));
        let preemption = tally(misfits.iter().map(|misfit| match misfit.evicting_could_help {
            true => "No preemption victims found for incoming pod",
            false => "Preemption is not helpful for scheduling",
        }));
        let message = match misfits.len() {
            0 => "no nodes available to schedule pods".to_owned(),
            all => format!(
                "0/{all} nodes are available: {reasons}. no new claims to deallocate, \
                 preemption: 0/{all} nodes are available: {preemption}."
            ),
        };
        self.unschedulable.insert(Key::of(pod));
        pass.wake_at(pass.now + RETRY, msg!("scheduler.retry", pod = pod.short_name()));
        pass.event(pod, EventType::Warning, "FailedScheduling", message.clone());
        let mut condition = pod_condition("PodScheduled", Err(("Unschedulable", message)));
        condition.observed_generation = pod.metadata.generation;
        let now = pass.now;
        let reported = pass.patch_status(pod, |pod| {
            set_pod_condition(pod.status.get_or_insert_default(), condition, now)
        });
        reported.map(drop).or_else(Status::unless_not_found)
    }
}

fn needs_a_node(pod: &Pod) -> bool {
    let spec = pod.spec();
    pod.node().is_none()
        && pod.is_active()
        && spec.scheduler_name.text() == "default-scheduler"
        && spec.scheduling_gates.is_none()
}

/// `1 Too many pods, 2 Insufficient cpu`: sorted as text, count and all.
fn tally<'a>(reasons: impl Iterator<Item = &'a str>) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    reasons.for_each(|reason| *counts.entry(reason).or_default() += 1);
    let mut entries: Vec<String> =
        counts.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
    entries.sort();
    entries.join(", ")
}
