//! What a controller asks of each of its objects in every pass, worked out once for each version.
//!
//! The store keeps an owner's digests side by side, so counting or ranking its pods reads none of the pods themselves.

use super::kinds::{PodExt, Spec};
use super::{Items, Meta, Object, Pod, Seed, Time};

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";

#[derive(Clone, Debug)]
pub struct Digest {
    pub object: Object,
    /// The same for objects that have the same namespace and labels.
    pub label_hash: u64,
    /// The first 16 digits of its uid, which sort as the uid does.
    pub uid: u64,
    pub created: Time,
    pub deletion_cost: i32,

    /// The rest is only for a pod.
    pub is_a_pod: bool,
    /// Whether it counts as a replica.
    pub is_active: bool,
    /// Pending is 0, Unknown 1 and Running 2.
    pub phase: u8,
    /// [`Self::of_node`] of its node, or zero if it has none.
    pub node: u64,
    pub ready_since: Option<Time>,
    /// Of the container that has had the most.
    pub restarts: i32,
}

impl Digest {
    pub fn of_node(name: &str) -> u64 {
        Seed::new(0).of(name).below(u64::MAX) + 1
    }

    pub(crate) fn of(object: &Object) -> Self {
        let add = |hash: Seed, (name, value): (&String, &String)| hash.of(name).of(value);
        let namespace = Seed::new(0).of(&object.key().namespace);
        let digits = object.uid().chars().filter_map(|digit| digit.to_digit(16));
        let mut digest = Self {
            object: object.clone(),
            label_hash: object.labels().iter().fold(namespace, add).below(u64::MAX),
            uid: digits.take(16).fold(0, |number, digit| number << 4 | u64::from(digit)),
            created: object.created(),
            deletion_cost: object
                .annotation(DELETION_COST)
                .and_then(|it| it.parse().ok())
                .unwrap_or(0),
            is_a_pod: object.key().is::<Pod>(),
            is_active: false,
            phase: 0,
            node: 0,
            ready_since: None,
            restarts: 0,
        };
        digest.follow(object);
        digest
    }

    /// Moves on to a version that has the same metadata.
    pub(crate) fn follow(&mut self, object: &Object) {
        self.object = object.clone();
        let Some(pod) = object.typed::<Pod>() else { return };
        let containers = pod.status().container_statuses.items().iter();
        self.is_active = pod.is_active();
        self.phase = match pod.phase() {
            "Running" => 2,
            phase => (phase == "Unknown").into(),
        };
        self.node = pod.node().map_or(0, Self::of_node);
        self.ready_since = pod.ready_since();
        self.restarts = containers.map(|container| container.restart_count).max().unwrap_or(0);
    }
}
