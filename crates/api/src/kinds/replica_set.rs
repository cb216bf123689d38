//! ReplicaSets, and ReplicationControllers, which are the same thing with a simpler selector.

use k8s_openapi::api::apps::v1::{
    ReplicaSet, ReplicaSetCondition, ReplicaSetSpec, ReplicaSetStatus,
};
use k8s_openapi::api::core::v1::{
    PodTemplateSpec, ReplicationController, ReplicationControllerCondition,
    ReplicationControllerSpec, ReplicationControllerStatus,
};

use super::{Spec, TEMPLATE, age, resource, spec_and_status, template_cells};
use crate::validation::{self, Checks};
use crate::{Api, Columns, Entries, Key, Kind, Object, Resource, Selector, Status, Strategy, Time};
use text::msg;

pub static REPLICA_SET: Kind = Kind::typed::<ReplicaSet>(&["rs"], columns::<ReplicaSet>())
    .workload(TEMPLATE)
    .scalable()
    .selectable_by(&["status.replicas"]);
resource!(ReplicaSet, REPLICA_SET, ReplicaSetSpec, ReplicaSetStatus);

pub static REPLICATION_CONTROLLER: Kind =
    Kind::typed::<ReplicationController>(&["rc"], columns::<ReplicationController>())
        .workload(TEMPLATE)
        .scalable()
        .selectable_by(&["status.replicas"]);
resource!(
    ReplicationController,
    REPLICATION_CONTROLLER,
    ReplicationControllerSpec,
    ReplicationControllerStatus
);

/// An object that asks for so many copies of a pod.
pub trait PodSet: Resource {
    fn replicas(&self) -> i32;
    fn min_ready_seconds(&self) -> i32;
    fn selector(&self) -> Selector;
    fn template(&self) -> Option<&PodTemplateSpec>;
    fn counts(&self) -> ReplicaSetStatus;
    fn set_counts(&mut self, status: ReplicaSetStatus);
}

macro_rules! pod_set_spec {
    () => {
        fn replicas(&self) -> i32 {
            self.spec().replicas.unwrap_or(0)
        }

        fn min_ready_seconds(&self) -> i32 {
            self.spec().min_ready_seconds.unwrap_or(0)
        }

        fn template(&self) -> Option<&PodTemplateSpec> {
            self.spec().template.as_ref()
        }
    };
}

impl PodSet for ReplicaSet {
    pod_set_spec!();

    fn selector(&self) -> Selector {
        Selector::of(&self.spec().selector)
    }

    fn counts(&self) -> ReplicaSetStatus {
        self.status().clone()
    }

    fn set_counts(&mut self, status: ReplicaSetStatus) {
        self.status = Some(status);
    }
}

/// The two kinds' statuses have these fields in common.
macro_rules! convert_status {
    ($from:expr, $status:ident, $condition:ident) => {{
        let from = $from;
        let mut to = $status::default();
        to.replicas = from.replicas;
        to.fully_labeled_replicas = from.fully_labeled_replicas;
        to.ready_replicas = from.ready_replicas;
        to.available_replicas = from.available_replicas;
        to.observed_generation = from.observed_generation;
        to.conditions = from.conditions.map(|all| {
            Vec::from_iter(all.into_iter().map(|own| $condition {
                type_: own.type_,
                status: own.status,
                reason: own.reason,
                message: own.message,
                last_transition_time: own.last_transition_time,
            }))
        });
        to
    }};
}

impl PodSet for ReplicationController {
    pod_set_spec!();

    fn selector(&self) -> Selector {
        Selector::from_labels(self.spec().selector.entries())
    }

    fn counts(&self) -> ReplicaSetStatus {
        convert_status!(self.status().clone(), ReplicaSetStatus, ReplicaSetCondition)
    }

    fn set_counts(&mut self, status: ReplicaSetStatus) {
        self.status = Some(convert_status!(
            status,
            ReplicationControllerStatus,
            ReplicationControllerCondition
        ));
    }
}

macro_rules! pod_set_strategy {
    () => {
        spec_and_status!();

        fn admit(&mut self, _old: Option<&Self>, api: &Api) -> Result<(), Status> {
            // A Deployment's surge can ask one set for twice the limit.
            let surge = if self.metadata.owner_references.is_some() { 2 } else { 1 };
            within_limit(self, self.replicas() / surge, api)
        }

        fn validate_status(&self, checks: &mut Checks) {
            let status = self.status();
            let parts = [
                ("fullyLabeledReplicas", status.fully_labeled_replicas),
                ("readyReplicas", status.ready_replicas),
                ("availableReplicas", status.available_replicas),
            ];
            validation::replica_counts(status.replicas, &parts, checks);
        }
    };
}

impl Strategy for ReplicaSet {
    pod_set_strategy!();

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let spec = self.spec();
        checks.not_negative("spec.replicas", spec.replicas);
        checks.not_negative("spec.minReadySeconds", spec.min_ready_seconds);
        validation::selector_and_template(
            "deployment",
            &spec.selector,
            self.template().unwrap_or(&Default::default()),
            checks,
        );
        checks.immutable("spec.selector", &spec.selector, old.map(|old| &old.spec().selector));
    }
}

impl Strategy for ReplicationController {
    pod_set_strategy!();

    fn validate(&self, _old: Option<&Self>, checks: &mut Checks) {
        let spec = self.spec();
        checks.not_negative("spec.minReadySeconds", spec.min_ready_seconds);
        if self.selector().is_empty() {
            checks.required("spec.selector");
        }
        checks.not_negative("spec.replicas", spec.replicas);
        match &spec.template {
            Some(template) => validation::replicated_template(&self.selector(), template, checks),
            None => checks.required("spec.template"),
        }
    }
}

pub(super) fn within_limit(object: &impl Resource, replicas: i32, api: &Api) -> Result<(), Status> {
    let limit = api.limits().replicas;
    if usize::try_from(replicas).is_ok_and(|replicas| replicas > limit) {
        return Err(Status::forbidden(
            &Key::of(object),
            msg!("limit.replicas", limit).in_english(),
        ));
    }
    Ok(())
}

const fn columns<T: PodSet>() -> Columns {
    Columns {
        headings: "NAME,DESIRED,CURRENT,READY,AGE,+CONTAINERS,+IMAGES,+SELECTOR",
        cells: cells::<T>,
    }
}

fn cells<T: PodSet>(object: &Object, now: Time) -> Vec<String> {
    let Some(set) = object.typed::<T>() else { return Vec::new() };
    let status = set.counts();
    let counts = [set.replicas(), status.replicas, status.ready_replicas.unwrap_or(0)];
    let wide =
        template_cells(set.template().and_then(|template| template.spec.as_ref()), &set.selector());
    [set.name().into()]
        .into_iter()
        .chain(counts.map(|n| n.to_string()))
        .chain([age(set, now)])
        .chain(wide)
        .collect()
}
