//! The StatefulSet controller: pods with numbers for names, made upwards and removed or updated
//! downwards, one at a time.
//!
//! A name is reused only once the old pod is gone, so that two pods never hold one identity.

mod member;

use std::collections::BTreeMap;
use std::ops::Range;

use k8s_openapi::api::apps::v1::{ControllerRevision, StatefulSet, StatefulSetStatus};

use super::history::{History, Revision, revision_of};
use super::ownership::{claim, concerned};
use super::pod_control::is_available;
use super::{Colour, Definition};
use crate::informer::{Controller, Pass};
use api::kinds::{PodExt, Spec};
use api::{Change, Key, Kind, Meta, Pod, Resource, Selector, Status, Store, Text};
use text::msg;

pub static DEFINITION: Definition = Definition {
    event_source: "statefulset-controller",
    colour: Colour::Blue,
    ..Definition::new::<StatefulSetController>("statefulset")
};

#[derive(Clone, Debug, Default)]
pub struct StatefulSetController;

/// One pass over one set.
struct Sync<'s, 'a> {
    pass: &'s mut Pass<'a>,
    set: &'a StatefulSet,
    pods: BTreeMap<i32, &'a Pod>,
    /// The revision that it is leaving, if it is in the middle of an update.
    current: Option<Revision>,
    history: History,
}

impl Controller for StatefulSetController {
    fn watches(&self, kind: &'static Kind) -> bool {
        [StatefulSet::kind(), Pod::kind(), ControllerRevision::kind()].contains(&kind)
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        concerned::<StatefulSet>(change, cache)
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let Some(set) = pass.cache.get::<StatefulSet>(key).filter(|set| !set.is_being_deleted())
        else {
            pass.observe(msg!("pass.gone", name = key.name));
            return Ok(());
        };
        let ordinal =
            |pod: &Pod| pod.name().strip_prefix(set.name())?.strip_prefix('-')?.parse::<i32>().ok();
        let claimed: Vec<&Pod> =
            claim(pass, set, &Selector::of(&set.spec().selector), |pod| ordinal(pod).is_some())?;
        let ready = claimed.iter().filter(|pod| pod.is_ready()).count();
        pass.observe(msg!(
            "statefulset.counted",
            has = claimed.len(),
            ready,
            wants = ordinals(set).len()
        ));

        let history = History::update(pass, set, "controller.kubernetes.io/hash")?;
        history.truncate(pass, &claimed, set.spec().revision_history_limit)?;
        let pods = claimed.into_iter().filter_map(|pod| Some((ordinal(pod)?, pod))).collect();
        let mut sync = Sync {
            current: history.past(set.status().current_revision.text(), pass)?,
            pass,
            set,
            pods,
            history,
        };
        let result = sync.advance();
        sync.update_status().and(result)
    }
}

fn ordinals(set: &StatefulSet) -> Range<i32> {
    let start = set.spec().ordinals.as_ref().and_then(|ordinals| ordinals.start).unwrap_or(0);
    start..start.saturating_add(set.spec().replicas.unwrap_or(0))
}

impl Sync<'_, '_> {
    fn advance(&mut self) -> Result<(), Status> {
        let is_ordered = self.set.spec().pod_management_policy.text() == "OrderedReady";
        for ordinal in ordinals(self.set) {
            if !self.sync_ordinal(ordinal)? && is_ordered {
                return Ok(());
            }
        }
        let condemned = self
            .pods
            .clone()
            .into_iter()
            .rev()
            .filter(|(ordinal, _)| !ordinals(self.set).contains(ordinal));
        for (_, pod) in condemned {
            if pod.is_being_deleted() {
                self.pass.compare(msg!("statefulset.leaving", pod = pod.name()));
            } else {
                member::update_claim_owners(self.pass, self.set, pod, true)?;
                member::delete(self.pass, self.set, pod, msg!("statefulset.surplus"))?;
            }
            if is_ordered {
                return Ok(());
            }
        }
        self.roll()
    }

    /// Sees to one pod that should exist. Says whether those after it may go on.
    fn sync_ordinal(&mut self, ordinal: i32) -> Result<bool, Status> {
        let Some(&pod) = self.pods.get(&ordinal) else {
            let held_back = self.current.as_ref().filter(|_| ordinal < self.first_to_update());
            return member::create(
                self.pass,
                self.set,
                ordinal,
                held_back.unwrap_or(&self.history.latest),
            )
            .map(|()| false);
        };
        if pod.is_finished() && !pod.is_being_deleted() {
            return member::delete(self.pass, self.set, pod, msg!("pod.finished")).map(|()| false);
        }
        member::update_claim_owners(self.pass, self.set, pod, false)?;
        let is_healthy = self.is_healthy(pod);
        if !is_healthy && self.set.spec().pod_management_policy.text() == "OrderedReady" {
            self.wait_for(pod);
        }
        Ok(is_healthy)
    }

    /// Replaces the highest pod that is out of date, once all above it are well.
    fn roll(&mut self) -> Result<(), Status> {
        if self
            .set
            .spec()
            .update_strategy
            .as_ref()
            .is_some_and(|strategy| strategy.type_.text() == "OnDelete")
        {
            return Ok(());
        }
        for ordinal in (self.first_to_update()..ordinals(self.set).end).rev() {
            let Some(&pod) = self.pods.get(&ordinal) else { return Ok(()) };
            if revision_of(pod) != self.history.latest.name && !pod.is_being_deleted() {
                let why = msg!("pod.outdated", revision = self.history.latest.number);
                return member::delete(self.pass, self.set, pod, why);
            }
            if !self.is_healthy(pod) {
                self.wait_for(pod);
                return Ok(());
            }
        }
        self.pass.compare(msg!("statefulset.whole"));
        Ok(())
    }

    fn first_to_update(&self) -> i32 {
        let rolling = self
            .set
            .spec()
            .update_strategy
            .as_ref()
            .and_then(|strategy| strategy.rolling_update.as_ref());
        ordinals(self.set)
            .start
            .saturating_add(rolling.and_then(|rolling| rolling.partition).unwrap_or(0))
    }

    fn is_healthy(&mut self, pod: &Pod) -> bool {
        !pod.is_being_deleted() && is_available(self.pass, pod, self.set.spec().min_ready_seconds)
    }

    fn wait_for(&mut self, pod: &Pod) {
        self.pass.compare(match pod.is_being_deleted() {
            true => msg!("statefulset.leaving", pod = pod.name()),
            false => msg!("statefulset.unready", pod = pod.name()),
        });
    }

    fn update_status(&mut self) -> Result<(), Status> {
        let (pods, latest) =
            (Vec::from_iter(self.pods.values().copied()), self.history.latest.name.clone());
        let count = |holds: &mut dyn FnMut(&Pod) -> bool| {
            pods.iter().filter(|pod| holds(pod)).count() as i32
        };
        let of = |revision: &str| {
            count(&mut |pod| !pod.is_being_deleted() && revision_of(pod) == revision)
        };
        let (ready, wants) = (count(&mut |pod| pod.is_ready()), ordinals(self.set).len() as i32);
        let is_done = [of(&latest), ready, pods.len() as i32] == [wants; 3];
        let current =
            self.current.as_ref().filter(|_| !is_done).map_or(&latest, |current| &current.name);
        let status = StatefulSetStatus {
            replicas: pods.len() as i32,
            ready_replicas: Some(ready),
            available_replicas: Some(count(&mut |pod| {
                is_available(self.pass, pod, self.set.spec().min_ready_seconds)
            })),
            current_replicas: Some(of(current)),
            updated_replicas: Some(of(&latest)),
            current_revision: Some(current.clone()),
            update_revision: Some(latest),
            collision_count: Some(0),
            observed_generation: self.set.metadata.generation,
            conditions: None,
        };
        self.pass.patch_status(self.set, |set| set.status = Some(status)).map(drop)
    }
}
