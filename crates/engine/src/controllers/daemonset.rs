//! The DaemonSet controller: one pod for each node that the template may run on.
//!
//! It has no replica count. The nodes are the goal, and it goes through them one by one.

mod placement;

use std::time::Duration;

use imbl::OrdMap;
use k8s_openapi::api::apps::v1::{ControllerRevision, DaemonSet, DaemonSetStatus};
use k8s_openapi::api::core::v1::Node;

use super::history::{History, Revision};
use super::ownership::{claim, concerned};
use super::pod_control::{PodControl, is_available};
use super::{Colour, Definition};
use crate::informer::EventType::{Normal, Warning};
use crate::informer::{Controller, Pass};
use api::kinds::{NodeExt, PodExt, REVISION_HASH, Spec, int_or_percent};
use api::{Change, Key, Kind, Meta, Pod, Resource, Selector, Status, Store, Text, Time};
use placement::Placement;
use text::msg;

const FIRST_BACKOFF: Duration = Duration::from_secs(1);
const LONGEST_BACKOFF: Duration = Duration::from_secs(900);

pub static DEFINITION: Definition = Definition {
    event_source: "daemonset-controller",
    colour: Colour::Blue,
    ..Definition::new::<DaemonSetController>("daemonset")
};

#[derive(Clone, Debug, Default)]
pub struct DaemonSetController {
    pods: PodControl,
    /// By set and node: when a failed pod was last cleared away, and the wait before the next is.
    failures: OrdMap<(Key, String), (Time, Duration)>,
}

impl Controller for DaemonSetController {
    fn watches(&self, kind: &'static Kind) -> bool {
        [DaemonSet::kind(), Pod::kind(), Node::kind(), ControllerRevision::kind()].contains(&kind)
    }

    fn has_expectations(&self) -> bool {
        true
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        self.pods.expectations.observe(change);
        let terms =
            |node: Option<&Node>| node.map(|node| (node.labels().clone(), node.taints().to_vec()));
        match change.sides::<Node>() {
            (None, None) => concerned::<DaemonSet>(change, cache),
            (old, new) if terms(old) == terms(new) => Vec::new(),
            // Only a pod to add or remove earns a pass, so the counts can lag behind a taint.
            (Some(_), Some(node)) => {
                let must_act = |set: &&DaemonSet| {
                    let own = |pod: &&Pod| pod.is_controlled_by(set.uid());
                    let pods = Vec::from_iter(cache.pods_on(node.name()).filter(own));
                    let mut placements = placement::placements(set, &[node], &pods).into_iter();
                    placements.any(|it| if pods.is_empty() { it.is_wanted } else { !it.may_stay })
                };
                cache.all::<DaemonSet>().filter(must_act).map(Key::of).collect()
            }
            _ => cache.all::<DaemonSet>().map(Key::of).collect(),
        }
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let Some(set) = pass.cache.get::<DaemonSet>(key).filter(|set| !set.is_being_deleted())
        else {
            pass.observe(msg!("pass.gone", name = key.name));
            return Ok(());
        };
        let pods: Vec<&Pod> = claim(pass, set, &Selector::of(&set.spec().selector), |_| true)?;
        let placements = placement::placements(set, &pass.list(pass.cache.all::<Node>()), &pods);
        let wanted = || placements.iter().filter(|placement| placement.is_wanted);
        let covered = wanted().filter(|placement| !placement.pods.is_empty()).count();
        pass.observe(msg!("daemonset.counted", wants = wanted().count(), has = covered));

        let history = History::update(pass, set, REVISION_HASH)?;
        history.truncate(pass, &pods, &history.latest.name, set.spec().revision_history_limit)?;
        let mut result = Ok(());
        if self.pods.may_act(pass, set) {
            result = placements
                .iter()
                .try_for_each(|placement| self.sync_node(pass, set, placement, &history.latest));
            if result.is_ok() && self.pods.expectations.outstanding(set.uid(), pass).is_none() {
                result = self.roll(pass, set, &placements, &history.latest);
            }
        }
        update_status(pass, set, &placements, &history.latest).and(result)
    }
}

/// How many nodes may be without a ready pod, and how many may have two.
fn limits(set: &DaemonSet, nodes: usize) -> Option<(i32, i32)> {
    let strategy = set
        .spec()
        .update_strategy
        .as_ref()
        .filter(|strategy| strategy.type_.text() == "RollingUpdate")?;
    let rolling = strategy.rolling_update.as_ref()?;
    let unavailable = int_or_percent::rounded_up(rolling.max_unavailable.as_ref(), nodes as i32);
    let surge = int_or_percent::rounded_up(rolling.max_surge.as_ref(), nodes as i32);
    Some((unavailable, surge))
}

impl DaemonSetController {
    /// Gives one node the pod that it should have, and no others.
    fn sync_node(
        &mut self,
        pass: &mut Pass,
        set: &DaemonSet,
        placement: &Placement,
        latest: &Revision,
    ) -> Result<(), Status> {
        let surges = limits(set, 1).is_some_and(|(_, surge)| surge > 0);
        // A set that may have two pods on a node need not wait for one to finish leaving.
        let is_vacant = placement.pods.iter().all(|pod| surges && pod.is_being_deleted());
        if placement.is_wanted && is_vacant {
            if let Some(leaving) = placement.pods.first() {
                pass.compare(msg!("daemonset.leaving", pod = leaving.short_name()));
            }
            return self.create(pass, set, placement, latest);
        }
        let (old, new) = placement.old_and_new(set, latest);
        let is_relieved = new.is_some_and(|new| {
            is_available(pass, new, set.spec().min_ready_seconds)
                || old.is_some_and(|old| !old.is_ready())
        });
        for (index, &pod) in placement.pods.iter().filter(|pod| !pod.is_being_deleted()).enumerate()
        {
            let is = |other: Option<&Pod>| other.is_some_and(|other| other.uid() == pod.uid());
            let why = match () {
                _ if !placement.may_stay => msg!("daemonset.unwanted", node = placement.node),
                _ if pod.phase() == "Failed" && self.must_wait(pass, set, placement) => continue,
                _ if pod.is_finished() => {
                    report_finished(pass, set, pod, placement.node);
                    msg!("pod.finished")
                }
                _ if surges && is(old) && is_relieved => {
                    msg!("pod.outdated", revision = latest.number)
                }
                _ if (surges && (is(old) || is(new))) || index == 0 => continue,
                _ => msg!("daemonset.double", node = placement.node),
            };
            self.pods.delete(pass, set, pod, why)?;
        }
        Ok(())
    }

    fn create(
        &mut self,
        pass: &mut Pass,
        set: &DaemonSet,
        placement: &Placement,
        latest: &Revision,
    ) -> Result<(), Status> {
        self.pods.create(
            pass,
            set,
            placement::pod(set, placement.node, latest),
            Some(msg!("daemonset.create", node = placement.node)),
        )
    }

    /// A kubelet that turns every pod away must not be sent another at once.
    fn must_wait(&mut self, pass: &mut Pass, set: &DaemonSet, placement: &Placement) -> bool {
        let (last, wait) = self.failures.entry((Key::of(set), placement.node.into())).or_default();
        if pass.now < *last + *wait {
            pass.wake_at(*last + *wait, msg!("daemonset.retry", node = placement.node));
            return true;
        }
        let is_forgotten = pass.now - *last > 2 * LONGEST_BACKOFF;
        (*last, *wait) =
            (pass.now, if is_forgotten { FIRST_BACKOFF } else { (*wait * 2).min(LONGEST_BACKOFF) });
        false
    }

    /// An old pod that is not available goes at once. The others go as the limits allow.
    fn roll(
        &mut self,
        pass: &mut Pass,
        set: &DaemonSet,
        placements: &[Placement],
        latest: &Revision,
    ) -> Result<(), Status> {
        let wanted = placements.iter().filter(|placement| placement.is_wanted).count();
        let Some((unavailable, surge)) = limits(set, wanted) else { return Ok(()) };
        // A pod that a taint has let stay is deleted in its turn, and not replaced.
        let takes_part = |it: &&Placement| it.is_wanted || !it.pods.is_empty();
        let (mut room, mut outdated) = (if surge > 0 { surge } else { unavailable }, Vec::new());
        for placement in placements.iter().filter(takes_part) {
            let mut serves = |pod: &Pod| is_available(pass, pod, set.spec().min_ready_seconds);
            match placement.old_and_new(set, latest) {
                (Some(old), None) => outdated.push((serves(old), placement, old)),
                (None, _) if surge > 0 => {}
                (None, Some(new)) if serves(new) => {}
                _ => room -= 1,
            }
        }
        outdated.sort_by_key(|(serves, ..)| *serves);
        pass.compare(match outdated.len() {
            0 => msg!("daemonset.up-to-date"),
            count => msg!("daemonset.outdated", count, room = room.max(0)),
        });
        let mut spare = served_nodes(pass, set, placements).saturating_sub(wanted);
        for (serves, placement, old) in outdated {
            if surge > 0 && !placement.is_wanted {
                // A set that surges never has fewer pods available than it wants.
                if !serves || spare > 0 {
                    spare -= usize::from(serves);
                    self.pods.delete(
                        pass,
                        set,
                        old,
                        msg!("pod.outdated", revision = latest.number),
                    )?;
                }
                continue;
            } else if serves && room <= 0 {
                continue;
            }
            // Replacing a pod that serves nobody takes nothing from the surge.
            room -= i32::from(serves || surge == 0);
            if surge > 0 {
                self.create(pass, set, placement, latest)?;
            } else {
                self.pods.delete(pass, set, old, msg!("pod.outdated", revision = latest.number))?;
            }
        }
        Ok(())
    }
}

fn served_nodes(pass: &mut Pass, set: &DaemonSet, placements: &[Placement]) -> usize {
    let mut serves =
        |pod: &&Pod| pod.is_active() && is_available(pass, pod, set.spec().min_ready_seconds);
    placements.iter().filter(|placement| placement.pods.iter().any(&mut serves)).count()
}

fn report_finished(pass: &mut Pass, set: &DaemonSet, pod: &Pod, node: &str) {
    let (kind, reason, state, verb) = match pod.phase() {
        "Failed" => (Warning, "FailedDaemonPod", "failed", "kill"),
        _ => (Normal, "SucceededDaemonPod", "succeeded", "delete"),
    };
    let pod = format!("{}/{}", pod.namespace(), pod.name());
    let message = format!("Found {state} daemon pod {pod} on node {node}, will try to {verb} it");
    pass.event(set, kind, reason, message);
}

/// It counts nodes, and each by its oldest pod.
fn update_status(
    pass: &mut Pass,
    set: &DaemonSet,
    placements: &[Placement],
    latest: &Revision,
) -> Result<(), Status> {
    let pods: Vec<&Pod> = placements
        .iter()
        .filter(|placement| placement.is_wanted)
        .filter_map(|placement| placement.pods.first().copied())
        .collect();
    let desired = placements.iter().filter(|placement| placement.is_wanted).count() as i32;
    let available =
        pods.iter().filter(|pod| is_available(pass, pod, set.spec().min_ready_seconds)).count()
            as i32;
    let status = DaemonSetStatus {
        desired_number_scheduled: desired,
        current_number_scheduled: pods.len() as i32,
        number_misscheduled: placements
            .iter()
            .filter(|placement| !placement.is_wanted && !placement.pods.is_empty())
            .count() as i32,
        number_ready: pods.iter().filter(|pod| pod.is_ready()).count() as i32,
        updated_number_scheduled: Some(
            pods.iter().filter(|pod| placement::is_updated(pod, set, latest)).count() as i32,
        ),
        number_available: Some(available),
        number_unavailable: Some(desired - available),
        observed_generation: set.metadata.generation,
        ..Default::default()
    };
    pass.patch_status(set, |set| set.status = Some(status)).map(drop)
}
