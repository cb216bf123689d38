//! What a controller asks of each of its objects in every pass, worked out once for each version.
//!
//! Counting or ranking a thousand pods then reads a few bytes of each, and none of their labels or conditions.

use super::kinds::{PodExt, Spec};
use super::{Items, Meta, Object, Pod, Seed, Time};

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

#[derive(Clone, Copy, Debug, Default)]
pub struct Digest {
    /// The same for objects that have the same namespace and labels.
    pub label_hash: u64,
    /// For a pod that has a node, [`Self::of_node`] of that. Otherwise zero.
    pub node: u64,
    /// Whether it is a pod that counts as a replica. The rest is only for such a pod.
    pub is_active: bool,
    pub ready_since: Option<Time>,
    pub created: Time,
    /// Pending is 0, Unknown 1 and Running 2.
    pub phase: u8,
    pub deletion_cost: i32,
    /// Of the container that has had the most.
    pub restarts: i32,
    /// The first 16 digits of its uid, which sort as the uid does.
    pub uid: u64,
}

impl Digest {
    pub fn of_node(name: &str) -> u64 {
        Seed::new(0).of(name).below(u64::MAX) + 1
    }

    pub(crate) fn of(object: &Object) -> Self {
        let add = |hash: Seed, (name, value): (&String, &String)| hash.of(name).of(value);
        let namespace = Seed::new(0).of(&object.key().namespace);
        let label_hash = object.labels().iter().fold(namespace, add).below(u64::MAX);
        let pod = object.typed::<Pod>();
        let node = pod.and_then(Pod::node).map_or(0, Self::of_node);
        let Some(pod) = pod.filter(|pod| pod.is_active()) else {
            return Self { label_hash, node, ..Self::default() };
        };
        let containers = pod.status().container_statuses.items().iter();
        let digits = pod.uid().chars().filter_map(|digit| digit.to_digit(16));
        Self {
            label_hash,
            is_active: true,
            ready_since: pod.ready_since(),
            created: pod.created(),
            node,
            phase: match pod.phase() {
                "Running" => 2,
                phase => (phase == "Unknown").into(),
            },
            deletion_cost: pod
                .annotation(DELETION_COST)
                .and_then(|it| it.parse().ok())
                .unwrap_or(0),
            restarts: containers.map(|container| container.restart_count).max().unwrap_or(0),
            uid: digits.take(16).fold(0, |number, digit| number << 4 | u64::from(digit)),
        }
    }
}
