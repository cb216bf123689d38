//! The table of kinds. A simulated kind has a file of its own; the rest are only stored.

mod autoscaler;
mod budget;
mod config;
mod daemon_set;
mod deployment;
mod endpoints;
mod event;
mod image;
mod job;
mod lease;
mod namespace;
mod node;
mod pod;
mod pod_admission;
mod pod_table;
pub mod portion;
mod quota;
mod references;
mod replica_set;
mod service;
mod stateful_set;
mod stored;
mod unsimulated;
mod volume;
mod workload;

use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};
use k8s_openapi::api::core::v1::{PodSpec, ReplicationController};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

pub use autoscaler::{autoscaler_targets, downgrade_autoscaler, scale_target, upgrade_autoscaler};
pub use budget::{budgets_of, covers, disruption_target};
pub use daemon_set::{REVISION_HASH, TEMPLATE_GENERATION, history, template_in};
pub use deployment::{DeploymentExt, REVISION, TEMPLATE_HASH, revision, same_template};
pub use endpoints::{SERVICE_NAME, first_few, is_ready, slices_of};
pub use event::{first_seen, last_seen};
pub use image::ImageName;
pub use job::{is_indexed, job_condition, job_state};
pub(crate) use lease::last_beat;
pub use lease::{node_lease, renew, renewed_at};
pub use node::{NodeExt, brief_taint, node_roles, parse_taint, requested_on, taint, tolerates};
pub use pod::{Amounts, PodExt, pod_condition, set_pod_condition};
pub use pod_table::PodSummary;
pub use quota::{quota_lines, usage};
pub use references::references;
pub use replica_set::PodSet;
pub use service::service_selector;
pub use stateful_set::mount_claims;
pub use unsimulated::unsimulated_fields;
pub use volume::{
    CLAIM_PROTECTION, VOLUME_PROTECTION, claimed_storage, claims_of, short_modes, storage_class,
    waits_for_consumer,
};
pub use workload::{
    is_fulfilled, pods_available, pods_under, pods_wanted, replicas, workload_kinds,
};

use super::{Kind, Labels, Meta, Object, Resource, Selector, Text, Time};

/// Where most workloads keep their pod spec.
const TEMPLATE: &str = "/spec/template/spec";

/// Every built-in kind that can be stored.
pub static ALL: std::sync::LazyLock<Vec<&'static Kind>> = std::sync::LazyLock::new(|| {
    let typed = [
        &pod::KIND,
        &replica_set::REPLICATION_CONTROLLER,
        &service::KIND,
        &daemon_set::KIND,
        &deployment::KIND,
        &replica_set::REPLICA_SET,
        &stateful_set::KIND,
        &autoscaler::KIND,
        &job::KIND,
        &daemon_set::CONTROLLER_REVISION,
        &endpoints::ENDPOINTS,
        &endpoints::SLICE,
        &budget::KIND,
        &quota::KIND,
        &volume::CLAIM,
        &volume::VOLUME,
        &volume::CLASS,
        &lease::KIND,
        &super::custom::DEFINITION,
        &config::CONFIG_MAP,
        &config::SECRET,
        &config::SERVICE_ACCOUNT,
        &event::KIND,
        &namespace::KIND,
        &node::KIND,
    ];
    typed.into_iter().chain(&stored::KINDS).collect()
});

/// `spec` and `status`, which read as empty when they are not set.
pub trait Spec {
    type Spec;
    type Status;
    fn spec(&self) -> &Self::Spec;
    fn status(&self) -> &Self::Status;
}

/// Ties a type to its row, and to its `spec` and `status` if it has them.
macro_rules! resource {
    ($kind:ty, $row:ident) => {
        impl $crate::Meta for $kind {
            fn meta(&self) -> &k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta {
                &self.metadata
            }
        }

        impl $crate::Resource for $kind {
            fn kind() -> &'static $crate::Kind {
                &$row
            }
        }

        impl $crate::MetaMut for $kind {
            fn meta_mut(
                &mut self,
            ) -> &mut k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta {
                &mut self.metadata
            }
        }
    };
    ($kind:ty, $row:ident, $spec:ty, $status:ty) => {
        resource!($kind, $row);

        impl $crate::kinds::Spec for $kind {
            type Spec = $spec;
            type Status = $status;

            fn spec(&self) -> &$spec {
                static EMPTY: std::sync::LazyLock<$spec> =
                    std::sync::LazyLock::new(Default::default);
                self.spec.as_ref().unwrap_or_else(|| &EMPTY)
            }

            fn status(&self) -> &$status {
                static EMPTY: std::sync::LazyLock<$status> =
                    std::sync::LazyLock::new(Default::default);
                self.status.as_ref().unwrap_or_else(|| &EMPTY)
            }
        }
    };
}
use resource;

/// The usual strategy: a status that starts empty and has its own subresource, and a generation that
/// follows the spec.
macro_rules! spec_and_status {
    () => {
        fn set_status_from(&mut self, other: Option<&Self>) {
            self.status = Some(other.map(|other| other.status().clone()).unwrap_or_default());
        }

        fn spec_differs(&self, old: &Self) -> bool {
            self.spec != old.spec
        }
    };
}
use spec_and_status;

/// The pods that a workload calls its own.
pub fn selector_of(object: &Object) -> Option<Selector> {
    let typed =
        (object.typed().map(|deployment: &Deployment| Selector::of(&deployment.spec().selector)))
            .or_else(|| object.typed().map(ReplicaSet::selector))
            .or_else(|| object.typed().map(ReplicationController::selector));
    typed.or_else(|| {
        object.kind().pod_spec?;
        let selector = object.json()["spec"].get("selector")?.clone();
        serde_json::from_value::<LabelSelector>(selector).ok().as_ref().map(Selector::of)
    })
}

/// `app=web,tier=front`, or `<none>`.
pub fn label_list(labels: &Labels) -> String {
    or_none(&Selector::from_labels(labels).to_string())
}

pub fn or_none(text: &str) -> String {
    if text.is_empty() { "<none>".into() } else { text.into() }
}

pub(crate) fn age(object: &impl Meta, now: Time) -> String {
    now.age_of(object.meta().creation_timestamp.as_ref())
}

/// A row with the name first and the age last.
fn cells<T: Resource, const N: usize>(
    object: &Object,
    now: Time,
    middle: fn(&T) -> [String; N],
) -> Vec<String> {
    let middle = object.typed().into_iter().flat_map(middle);
    [object.name().into()].into_iter().chain(middle).chain([age(object, now)]).collect()
}

/// The wide columns that all workloads share.
fn template_cells(spec: Option<&PodSpec>, selector: &Selector) -> [String; 3] {
    let containers = spec.map_or(&[][..], |spec| &spec.containers);
    let names: Vec<&str> = containers.iter().map(|container| container.name.as_str()).collect();
    let images: Vec<&str> = containers.iter().map(|container| container.image.text()).collect();
    [names.join(","), images.join(","), selector.to_string()]
}
