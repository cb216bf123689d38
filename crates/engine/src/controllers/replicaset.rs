//! The ReplicaSet controller: count the pods, compare with the goal, create or delete the difference.
//!
//! It counts pods and never looks inside one. A pod that is Pending or crashing counts; a pod that
//! is terminating does not. ReplicationControllers run the same code.

mod ranking;
mod status;

use std::cmp::Ordering;
use std::marker::PhantomData;

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::ReplicationController;

use super::ownership::{claim_digests, concerned};
use super::pod_control::{PodControl, pod_from_template};
use super::{Colour, Definition};
use crate::informer::{Controller, Pass};
use api::kinds::PodSet;
use api::{Change, Digest, Key, Kind, Meta, Pod, Resource, Status, Store};
use text::msg;

/// The most pods that one pass creates or deletes.
const BURST: usize = 500;

pub static DEFINITION: Definition = Definition {
    event_source: "replicaset-controller",
    colour: Colour::Blue,
    display_order: -3,
    ..Definition::new::<ReplicaSetController<ReplicaSet>>("replicaset")
};

pub static REPLICATION: Definition = Definition {
    event_source: "replication-controller",
    colour: Colour::Blue,
    display_order: 1,
    ..Definition::new::<ReplicaSetController<ReplicationController>>("replication")
};

#[derive(Clone, Debug, Default)]
pub struct ReplicaSetController<Set> {
    pods: PodControl,
    kind: PhantomData<Set>,
}

impl<Set: PodSet> Controller for ReplicaSetController<Set> {
    fn watches(&self, kind: &'static Kind) -> bool {
        kind == Set::kind() || kind == Pod::kind()
    }

    fn has_expectations(&self) -> bool {
        true
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        self.pods.expectations.observe(change);
        concerned::<Set>(change, cache)
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let Some(set) = pass.cache.get::<Set>(key) else {
            pass.observe(msg!("pass.gone", name = key.name));
            return Ok(());
        };

        let selector = set.selector();
        let pods = claim_digests(pass, set, &selector, Pod::kind(), |pod| pod.is_active)?;
        let count = pods.len();
        let has_others = pass.cache.count_under(set.uid()) > count;
        let own = pass.cache.digests_under(set.uid()).take_while(|_| has_others);
        let mut inactive = own.filter(|it| it.is_a_pod && !it.is_active).map(|pod| &pod.object);
        let leaving = inactive.find(|pod| pod.is_being_deleted());
        let brief = selector.in_brief();
        pass.observe(match leaving {
            Some(pod) => {
                msg!("replicaset.counted-without", count, selector = brief, pod = pod.short_name())
            }
            None => msg!("replicaset.counted", count, selector = brief),
        });

        let result = if self.pods.may_act(pass, set) {
            self.manage_replicas(pass, set, &pods)
        } else {
            Ok(())
        };

        // Status reports the pods that this pass found, before it acted.
        status::update(pass, set, &selector, &pods, result.as_ref().err())?;
        result
    }
}

impl<Set: PodSet> ReplicaSetController<Set> {
    fn manage_replicas(
        &mut self,
        pass: &mut Pass,
        set: &Set,
        pods: &[&Digest],
    ) -> Result<(), Status> {
        let (wants, has) = (usize::try_from(set.replicas()).unwrap_or(0), pods.len());
        let gap = wants.abs_diff(has);
        match has.cmp(&wants) {
            Ordering::Less => {
                pass.compare(msg!("replicaset.short", wants, has, gap));
                self.create_pods(pass, set, gap.min(BURST))
            }
            Ordering::Greater => {
                pass.compare(msg!("replicaset.surplus", wants, has, gap));
                let surplus = ranking::least_useful(pass, set, pods, gap.min(BURST));
                surplus.into_iter().try_for_each(|(pod, why)| self.pods.delete(pass, set, pod, why))
            }
            Ordering::Equal => {
                pass.compare(msg!("replicaset.even", wants, has));
                Ok(())
            }
        }
    }

    /// Slow start: batches of 1, 2, 4, 8..., so that a template which is refused is refused once
    /// and not five hundred times.
    fn create_pods(&mut self, pass: &mut Pass, set: &Set, count: usize) -> Result<(), Status> {
        let pod = pod_from_template(set, set.template().cloned().unwrap_or_default());
        let (mut left, mut batch) = (count, 1);
        while left > 0 {
            let results: Vec<_> = (0..batch.min(left))
                .map(|_| self.pods.create(pass, set, pod.clone(), None))
                .collect();
            left -= results.len();
            results.into_iter().collect::<Result<(), Status>>()?;
            batch *= 2;
        }
        Ok(())
    }
}
