//! Built-in kinds that are checked against their schema and stored. Nothing acts on them.

use k8s_openapi::api::{
    admissionregistration::v1 as admission, batch::v1 as batch, certificates::v1 as certificates,
    core::v1 as core, flowcontrol::v1 as flowcontrol, networking::v1 as networking,
    node::v1 as node, rbac::v1 as rbac, resource::v1 as resource, scheduling::v1 as scheduling,
    storage::v1 as storage,
};
use k8s_openapi::kube_aggregator::pkg::apis::apiregistration::v1::APIService;

use crate::Kind;
use crate::validation::names::path_segment;

const EXTENSIONS: &str = "api-extensions";

pub static KINDS: [Kind; 31] = [
    Kind::stored::<core::LimitRange>(&["limits"]),
    Kind::stored::<core::PodTemplate>(&[]),
    Kind::stored::<admission::MutatingWebhookConfiguration>(&[])
        .cluster_wide()
        .in_category(EXTENSIONS),
    Kind::stored::<admission::ValidatingAdmissionPolicy>(&[])
        .cluster_wide()
        .in_category(EXTENSIONS),
    Kind::stored::<admission::ValidatingAdmissionPolicyBinding>(&[])
        .cluster_wide()
        .in_category(EXTENSIONS),
    Kind::stored::<admission::ValidatingWebhookConfiguration>(&[])
        .cluster_wide()
        .in_category(EXTENSIONS),
    Kind::stored::<APIService>(&[]).cluster_wide().in_category(EXTENSIONS),
    Kind::stored::<batch::CronJob>(&["cj"]).workload("/spec/jobTemplate/spec/template/spec"),
    Kind::stored::<certificates::CertificateSigningRequest>(&["csr"]).cluster_wide(),
    Kind::stored::<flowcontrol::FlowSchema>(&[]).cluster_wide(),
    Kind::stored::<flowcontrol::PriorityLevelConfiguration>(&[]).cluster_wide(),
    Kind::stored::<networking::IngressClass>(&[]).cluster_wide(),
    Kind::stored::<networking::Ingress>(&["ing"]),
    Kind::stored::<networking::IPAddress>(&["ip"]).cluster_wide(),
    Kind::stored::<networking::NetworkPolicy>(&["netpol"]),
    Kind::stored::<networking::ServiceCIDR>(&[]).cluster_wide(),
    Kind::stored::<node::RuntimeClass>(&[]).cluster_wide(),
    Kind::stored::<rbac::ClusterRoleBinding>(&[]).cluster_wide().named_by(path_segment),
    Kind::stored::<rbac::ClusterRole>(&[]).cluster_wide().named_by(path_segment),
    Kind::stored::<rbac::RoleBinding>(&[]).named_by(path_segment),
    Kind::stored::<rbac::Role>(&[]).named_by(path_segment),
    Kind::stored::<resource::DeviceClass>(&[]).cluster_wide(),
    Kind::stored::<resource::ResourceClaim>(&[]),
    Kind::stored::<resource::ResourceClaimTemplate>(&[]),
    Kind::stored::<resource::ResourceSlice>(&[]).cluster_wide(),
    Kind::stored::<scheduling::PriorityClass>(&["pc"]).cluster_wide(),
    Kind::stored::<storage::CSIDriver>(&[]).cluster_wide(),
    Kind::stored::<storage::CSINode>(&[]).cluster_wide(),
    Kind::stored::<storage::CSIStorageCapacity>(&[]),
    Kind::stored::<storage::VolumeAttachment>(&[]).cluster_wide(),
    Kind::stored::<storage::VolumeAttributesClass>(&["vac"]).cluster_wide(),
];
