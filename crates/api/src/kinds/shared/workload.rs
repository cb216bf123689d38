//! What all the kinds that keep pods have in common.

pub mod describe;
pub mod fields;

use serde_json::Value;

use crate::relations::pod_selector;
use crate::{Api, Key, Kind, Labels, Meta, Object, Pod, Resource, Selector, Status, Store, kinds};
use text::msg;

/// Where most workloads keep their pod spec.
pub const TEMPLATE: &str = "/spec/template/spec";

pub struct PodCounts {
    /// `spec.replicas`, for the kinds that have it.
    pub replicas: Option<i32>,
    pub wanted: i32,
    pub available: i32,
    pub is_fulfilled: bool,
}

impl PodCounts {
    /// For a workload that is fulfilled once its status is current, and `available` and each of
    /// `others` is the number wanted.
    pub(crate) fn of_replicas(
        workload: &impl Meta,
        observed_generation: Option<i64>,
        wanted: i32,
        available: Option<i32>,
        others: &[Option<i32>],
    ) -> Self {
        let available = available.unwrap_or(0);
        let is_fulfilled = workload.meta().generation == Some(observed_generation.unwrap_or(0))
            && available == wanted
            && others.iter().all(|count| count.unwrap_or(0) == wanted);
        Self { replicas: Some(wanted), wanted, available, is_fulfilled }
    }
}

/// What `kubectl rollout` needs of a kind.
pub struct Rollout {
    pub revisions: fn(&Object, &Store) -> Vec<Revision>,
    pub status: fn(&Object) -> Option<RolloutStatus>,
}

pub struct Revision {
    pub number: i64,
    pub template: Value,
    pub annotations: Labels,
}

/// The line that `kubectl rollout status` prints.
pub enum RolloutStatus {
    Waiting(String),
    Done(String),
    Failed(String),
}

impl RolloutStatus {
    pub(crate) fn not_rolling() -> Self {
        Self::Failed("rollout status is only available for RollingUpdate strategy type".into())
    }
}

/// The built-in kinds that keep pods.
pub fn workload_kinds() -> Vec<&'static Kind> {
    let mut kinds = kinds::ALL.to_vec();
    kinds.retain(|kind| kind.workload_order.is_some());
    kinds.sort_by_key(|kind| kind.workload_order);
    kinds
}

/// The pods that a workload calls its own.
pub fn selector_of(object: &Object) -> Option<Selector> {
    object.kind().pod_spec.and_then(|_| pod_selector(object))
}

fn pod_counts(object: &Object) -> Option<PodCounts> {
    (object.kind().pod_counts)(object)
}

/// `spec.replicas`, for the kinds that have it.
pub fn replicas(object: &Object) -> Option<i32> {
    pod_counts(object)?.replicas
}

/// How many pods a workload should have running now.
pub fn pods_wanted(object: &Object) -> Option<i32> {
    Some(pod_counts(object)?.wanted)
}

/// How many pods its status calls available, or the nearest thing that its kind has.
pub fn pods_available(object: &Object) -> Option<i32> {
    Some(pod_counts(object)?.available)
}

/// Whether its status reports all its pods, up to date and available, and no others.
pub fn is_fulfilled(object: &Object) -> bool {
    pod_counts(object).is_some_and(|counts| counts.is_fulfilled)
}

/// The pods that an object controls, directly or through what it controls.
pub fn pods_under<'a>(object: &Object, store: &'a Store) -> Vec<&'a Pod> {
    const DEEPEST: usize = 4;
    let below = |owner: &Object| Vec::from_iter(store.under(owner.uid()));
    let levels = std::iter::successors(Some(below(object)), |level| {
        Some(
            level
                .iter()
                .filter(|child| !child.key().is::<Pod>())
                .flat_map(|child| below(child))
                .collect(),
        )
    });
    levels.take(DEEPEST).flatten().filter_map(Object::typed).collect()
}

pub fn within_limit(object: &impl Resource, replicas: i32, api: &Api) -> Result<(), Status> {
    let limit = api.limits().replicas;
    if usize::try_from(replicas).is_ok_and(|replicas| replicas > limit) {
        return Err(Status::forbidden(
            &Key::of(object),
            msg!("limit.replicas", limit).in_english(),
        ));
    }
    Ok(())
}
