//! The list of kinds. A simulated kind has a module of its own, which holds its row.

mod autoscaler;
mod budget;
mod config_map;
mod controller_revision;
mod cron_job;
mod custom_resource_definition;
mod daemon_set;
mod deployment;
mod endpoint_slice;
mod endpoints;
mod event;
mod ingress;
mod ingress_class;
mod job;
mod lease;
mod limit_range;
mod namespace;
mod network_policy;
mod node;
mod persistent_volume;
mod persistent_volume_claim;
mod pod;
mod priority_class;
mod quota;
mod replica_set;
mod replication_controller;
mod role;
mod role_binding;
mod secret;
mod service;
mod service_account;
mod shared;
mod stateful_set;
mod storage_class;
mod stored;

pub use autoscaler::{downgrade_autoscaler, scale_target, upgrade_autoscaler};
pub use budget::{budgets_of, disruption_target};
pub use controller_revision::{REVISION_HASH, history, template_in};
pub use cron_job::{CronJobExt, job_from_template};
pub(crate) use custom_resource_definition::KIND as DEFINITION;
pub use daemon_set::TEMPLATE_GENERATION;
pub use deployment::{DeploymentExt, REVISION, TEMPLATE_HASH, revision, same_template};
pub use endpoint_slice::{SERVICE_NAME, is_ready, slices_of};
pub use event::{first_seen, last_seen};
pub use ingress::{CLASS_ANNOTATION, ingress_addresses};
pub use ingress_class::{class_of_ingress, default_ingress_class};
pub use job::indexes::{format_indexes, parse_indexes};
pub use job::{is_indexed, job_condition, job_state};
pub(crate) use lease::last_beat;
pub use lease::{node_lease, renew, renewed_at};
pub use network_policy::{Direction, is_in_block, policy_rules};
pub use node::{NodeExt, brief_taint, parse_taint, requested_on, taint, tolerates};
pub use persistent_volume::VOLUME_PROTECTION;
pub use persistent_volume::attachment::{Disk, disks_of, unattached_claims, volume_of};
pub(crate) use persistent_volume_claim::validate_claim;
pub use persistent_volume_claim::{
    CLAIM_PROTECTION, claimed_storage, claims_of, storage_class, waits_for_consumer,
};
pub use pod::amounts::Amounts;
pub use pod::ephemeral::as_container;
pub use pod::object::{Pod, SharedSpec};
pub use pod::object::{TOKEN_PATH, TOKEN_VOLUME_PREFIX};
pub(crate) use pod::prepare::APP_ARMOR;
pub use pod::references::references;
pub use pod::summary::PodSummary;
pub use pod::{PodExt, pod_condition, set_pod_condition};
pub(crate) use priority_class::SYSTEM_CLASSES;
pub(crate) use quota::COMPUTE_RESOURCES;
pub use quota::{quota_lines, usage};
pub use replica_set::PodSet;
pub use role::RBAC;
pub(crate) use role::rules_in;
pub(crate) use role_binding::binding_in;
pub(crate) use service::addresses::addresses_of;
pub use service::{balancer_addresses, service_selector};
pub(crate) use shared::columns::age;
pub use shared::columns::{label_list, or_none};
pub use shared::image::ImageName;
pub use shared::int_or_percent;
pub use shared::snapshot::remove_fields;
pub use shared::template::{decode_template, encode_template, pod_spec_of};
pub(crate) use shared::unsimulated::known;
pub use shared::unsimulated::{Known, all_known, unknown_fields, unsimulated_fields};
pub use shared::workload::{
    PodCounts, Revision, Rollout, RolloutStatus, is_fulfilled, pods_available, pods_under,
    pods_wanted, replicas, selector_of, workload_kinds,
};
pub use stateful_set::mount_claims;
pub use storage_class::is_default as is_default_class;
pub(crate) use stored::RUNTIME_CLASS;

use crate::Kind;

/// Every built-in kind. `kubectl get all` lists them in this order.
pub static ALL: &[&Kind] = &[
    &pod::KIND,
    &replication_controller::KIND,
    &service::KIND,
    &daemon_set::KIND,
    &deployment::KIND,
    &replica_set::KIND,
    &stateful_set::KIND,
    &autoscaler::KIND,
    &cron_job::KIND,
    &job::KIND,
    &controller_revision::KIND,
    &endpoints::KIND,
    &endpoint_slice::KIND,
    &budget::KIND,
    &quota::KIND,
    &persistent_volume_claim::KIND,
    &persistent_volume::KIND,
    &storage_class::KIND,
    &lease::KIND,
    &custom_resource_definition::KIND,
    &config_map::KIND,
    &secret::KIND,
    &service_account::KIND,
    &event::KIND,
    &namespace::KIND,
    &node::KIND,
    &limit_range::KIND,
    &ingress::KIND,
    &ingress_class::KIND,
    &network_policy::KIND,
    &role::CLUSTER_KIND,
    &role::KIND,
    &role_binding::CLUSTER_KIND,
    &role_binding::KIND,
    &priority_class::KIND,
    &stored::POD_TEMPLATE,
    &stored::MUTATING_WEBHOOKS,
    &stored::ADMISSION_POLICY,
    &stored::ADMISSION_POLICY_BINDING,
    &stored::VALIDATING_WEBHOOKS,
    &stored::API_SERVICE,
    &stored::SIGNING_REQUEST,
    &stored::FLOW_SCHEMA,
    &stored::PRIORITY_LEVEL,
    &stored::IP_ADDRESS,
    &stored::SERVICE_CIDR,
    &stored::RUNTIME_CLASS,
    &stored::DEVICE_CLASS,
    &stored::RESOURCE_CLAIM,
    &stored::RESOURCE_CLAIM_TEMPLATE,
    &stored::RESOURCE_SLICE,
    &stored::CSI_DRIVER,
    &stored::CSI_NODE,
    &stored::STORAGE_CAPACITY,
    &stored::VOLUME_ATTACHMENT,
    &stored::ATTRIBUTES_CLASS,
];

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
            #[inline]
            fn meta(&self) -> &k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta {
                &self.metadata
            }
        }

        impl $crate::Resource for $kind {
            #[inline]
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

            #[inline]
            fn spec(&self) -> &$spec {
                static EMPTY: std::sync::LazyLock<$spec> =
                    std::sync::LazyLock::new(Default::default);
                self.spec.as_ref().unwrap_or_else(|| &EMPTY)
            }

            #[inline]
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

        fn encode_status(&self) -> Option<serde_json::Value> {
            serde_json::to_value(self.status.as_ref()?).ok()
        }

        fn spec_differs(&self, old: &Self) -> bool {
            self.spec != old.spec
        }
    };
}
use spec_and_status;
