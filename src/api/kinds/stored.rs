//! Built-in kinds that are checked against their schema and stored. Nothing acts on them.

use k8s_openapi::api::{
    admissionregistration::v1 as admission, apps::v1 as apps, autoscaling, batch::v1 as batch,
    certificates::v1 as certificates, coordination::v1 as coordination, core::v1 as core,
    discovery::v1 as discovery, flowcontrol::v1 as flowcontrol, networking::v1 as networking,
    node::v1 as node, policy::v1 as policy, rbac::v1 as rbac, resource::v1 as resource,
    scheduling::v1 as scheduling, storage::v1 as storage,
};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::kube_aggregator::pkg::apis::apiregistration::v1::APIService;

use super::age;
use crate::api::validation::names::path_segment;
use crate::api::{Columns, Kind, Meta, Object, Text, Time};

const TEMPLATE: &str = "/spec/template/spec";
const EXTENSIONS: &str = "api-extensions";

pub static STORAGE_CLASS: Kind =
    Kind::stored::<storage::StorageClass>(&["sc"]).cluster_wide().with_columns(Columns {
        headings: "NAME,PROVISIONER,RECLAIMPOLICY,VOLUMEBINDINGMODE,ALLOWVOLUMEEXPANSION,AGE",
        cells: storage_class_cells,
    });

pub static KINDS: [Kind; 44] = [
    Kind::stored::<core::Endpoints>(&["ep"])
        .deprecated("v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice"),
    Kind::stored::<core::LimitRange>(&["limits"]),
    Kind::stored::<core::PersistentVolumeClaim>(&["pvc"]),
    Kind::stored::<core::PersistentVolume>(&["pv"]).cluster_wide(),
    Kind::stored::<core::PodTemplate>(&[]),
    Kind::stored::<core::ResourceQuota>(&["quota"]),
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
    Kind::stored::<CustomResourceDefinition>(&["crd", "crds"])
        .cluster_wide()
        .in_category(EXTENSIONS),
    Kind::stored::<APIService>(&[]).cluster_wide().in_category(EXTENSIONS),
    Kind::stored::<apps::ControllerRevision>(&[]),
    Kind::stored::<apps::DaemonSet>(&["ds"]).workload(TEMPLATE),
    Kind::stored::<apps::StatefulSet>(&["sts"]).workload(TEMPLATE).scalable(),
    Kind::stored::<autoscaling::v2::HorizontalPodAutoscaler>(&["hpa"]).in_category("all"),
    Kind::stored::<batch::CronJob>(&["cj"]).workload("/spec/jobTemplate/spec/template/spec"),
    Kind::stored::<batch::Job>(&[]).workload(TEMPLATE),
    Kind::stored::<certificates::CertificateSigningRequest>(&["csr"]).cluster_wide(),
    Kind::stored::<coordination::Lease>(&[]),
    Kind::stored::<discovery::EndpointSlice>(&[]),
    Kind::stored::<flowcontrol::FlowSchema>(&[]).cluster_wide(),
    Kind::stored::<flowcontrol::PriorityLevelConfiguration>(&[]).cluster_wide(),
    Kind::stored::<networking::IngressClass>(&[]).cluster_wide(),
    Kind::stored::<networking::Ingress>(&["ing"]),
    Kind::stored::<networking::IPAddress>(&["ip"]).cluster_wide(),
    Kind::stored::<networking::NetworkPolicy>(&["netpol"]),
    Kind::stored::<networking::ServiceCIDR>(&[]).cluster_wide(),
    Kind::stored::<node::RuntimeClass>(&[]).cluster_wide(),
    Kind::stored::<policy::PodDisruptionBudget>(&["pdb"]),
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

fn storage_class_cells(class: &Object, now: Time) -> Vec<String> {
    let json = class.to_json();
    let is_default =
        class.annotation("storageclass.kubernetes.io/is-default-class") == Some("true");
    let name = format!("{}{}", class.name(), if is_default { " (default)" } else { "" });
    let fields = ["provisioner", "reclaimPolicy", "volumeBindingMode"]
        .map(|field| json[field].text().to_owned());
    [name]
        .into_iter()
        .chain(fields)
        .chain([(json["allowVolumeExpansion"] == true).to_string(), age(class, now)])
        .collect()
}
