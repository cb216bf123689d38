//! The list of kinds. A simulated kind has a module of its own, which holds its row.

mod autoscaler;
mod budget;
mod config_map;
mod controller_revision;
mod custom_resource_definition;
mod daemon_set;
mod deployment;
mod endpoint_slice;
mod endpoints;
mod event;
mod job;
mod lease;
mod namespace;
mod node;
mod persistent_volume;
mod persistent_volume_claim;
mod pod;
mod quota;
mod replica_set;
mod replication_controller;
mod secret;
mod service;
mod service_account;
mod shared;
mod stateful_set;
mod storage_class;

use k8s_openapi::api::{
    admissionregistration::v1 as admission, batch::v1 as batch, certificates::v1 as certificates,
    core::v1 as core, flowcontrol::v1 as flowcontrol, networking::v1 as networking,
    node::v1::RuntimeClass, rbac::v1 as rbac, resource::v1 as devices,
    scheduling::v1 as scheduling, storage::v1 as storage,
};
use k8s_openapi::kube_aggregator::pkg::apis::apiregistration::v1::APIService;
use serde_json::json;

pub use autoscaler::{downgrade_autoscaler, scale_target, upgrade_autoscaler};
pub use budget::{budgets_of, covers, disruption_target};
pub use controller_revision::{REVISION_HASH, history, template_in};
pub(crate) use custom_resource_definition::KIND as DEFINITION;
pub use daemon_set::TEMPLATE_GENERATION;
pub use deployment::{DeploymentExt, REVISION, TEMPLATE_HASH, revision, same_template};
pub use endpoint_slice::{SERVICE_NAME, is_ready, slices_of};
pub use event::{first_seen, last_seen};
pub use job::{is_indexed, job_condition, job_state};
pub(crate) use lease::last_beat;
pub use lease::{node_lease, renew, renewed_at};
pub use node::{NodeExt, brief_taint, parse_taint, requested_on, taint, tolerates};
pub use persistent_volume::VOLUME_PROTECTION;
pub use persistent_volume::attachment::{Disk, disks_of, unattached_claims, volume_of};
pub use persistent_volume_claim::{
    CLAIM_PROTECTION, claimed_storage, claims_of, storage_class, waits_for_consumer,
};
pub use pod::amounts::Amounts;
pub use pod::ephemeral::as_container;
pub use pod::object::{Pod, SharedSpec};
pub use pod::object::{TOKEN_PATH, TOKEN_VOLUME_PREFIX};
pub use pod::references::references;
pub use pod::summary::PodSummary;
pub use pod::{PodExt, pod_condition, set_pod_condition};
pub(crate) use quota::COMPUTE_RESOURCES;
pub use quota::{quota_lines, usage};
pub use replica_set::PodSet;
pub use service::service_selector;
pub(crate) use shared::columns::age;
pub use shared::columns::{label_list, or_none};
pub use shared::image::ImageName;
pub use shared::int_or_percent;
pub use shared::snapshot::remove_fields;
pub use shared::template::{decode_template, encode_template, pod_spec_of};
pub use shared::unsimulated::unsimulated_fields;
pub use shared::workload::{
    PodCounts, Revision, Rollout, RolloutStatus, is_fulfilled, pods_available, pods_under,
    pods_wanted, replicas, selector_of, workload_kinds,
};
pub use stateful_set::mount_claims;
pub(crate) use storage_class::is_default as is_default_class;

use crate::Kind;
use crate::defaults::fill;
use crate::relations::Role;
use crate::validation::names::path_segment;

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
    // Nothing acts on the rest.
    &Kind { role: RULES, ..namespaced::<core::LimitRange>(&["limits"]) },
    &namespaced::<core::PodTemplate>(&[]),
    &api_extension::<admission::MutatingWebhookConfiguration>(),
    &api_extension::<admission::ValidatingAdmissionPolicy>(),
    &api_extension::<admission::ValidatingAdmissionPolicyBinding>(),
    &api_extension::<admission::ValidatingWebhookConfiguration>(),
    &api_extension::<APIService>(),
    &namespaced::<batch::CronJob>(&["cj"]).with_pod_spec("/spec/jobTemplate/spec/template/spec"),
    &cluster_wide::<certificates::CertificateSigningRequest>(&["csr"]),
    &cluster_wide::<flowcontrol::FlowSchema>(&[]),
    &cluster_wide::<flowcontrol::PriorityLevelConfiguration>(&[]),
    &cluster_wide::<networking::IngressClass>(&[]),
    &Kind { role: RULES, ..namespaced::<networking::Ingress>(&["ing"]) },
    &cluster_wide::<networking::IPAddress>(&["ip"]),
    &Kind { role: RULES, ..namespaced::<networking::NetworkPolicy>(&["netpol"]) },
    &cluster_wide::<networking::ServiceCIDR>(&[]),
    &cluster_wide::<RuntimeClass>(&[]),
    &Kind { check_name: path_segment, ..cluster_wide::<rbac::ClusterRoleBinding>(&[]) },
    &Kind { check_name: path_segment, role: RULES, ..cluster_wide::<rbac::ClusterRole>(&[]) },
    &Kind { check_name: path_segment, ..namespaced::<rbac::RoleBinding>(&[]) },
    &Kind { check_name: path_segment, role: RULES, ..namespaced::<rbac::Role>(&[]) },
    &cluster_wide::<devices::DeviceClass>(&[]),
    &namespaced::<devices::ResourceClaim>(&[]),
    &namespaced::<devices::ResourceClaimTemplate>(&[]),
    &cluster_wide::<devices::ResourceSlice>(&[]),
    &Kind {
        defaults: |json| fill(json, "", json!({ "preemptionPolicy": "PreemptLowerPriority" })),
        ..cluster_wide::<scheduling::PriorityClass>(&["pc"])
    },
    &cluster_wide::<storage::CSIDriver>(&[]),
    &cluster_wide::<storage::CSINode>(&[]),
    &namespaced::<storage::CSIStorageCapacity>(&[]),
    &cluster_wide::<storage::VolumeAttachment>(&[]),
    &cluster_wide::<storage::VolumeAttributesClass>(&["vac"]),
];

const RULES: Option<Role> = Some(Role::Specification);

const fn namespaced<T: k8s_openapi::Resource>(short_names: &'static [&'static str]) -> Kind {
    Kind { short_names, ..Kind::unsimulated::<T>() }
}

const fn cluster_wide<T: k8s_openapi::Resource>(short_names: &'static [&'static str]) -> Kind {
    Kind { namespaced: false, ..namespaced::<T>(short_names) }
}

const fn api_extension<T: k8s_openapi::Resource>() -> Kind {
    Kind { category: Some("api-extensions"), ..cluster_wide::<T>(&[]) }
}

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

        fn spec_differs(&self, old: &Self) -> bool {
            self.spec != old.spec
        }
    };
}
use spec_and_status;
