//! A real namespace as manifests that the simulator can run.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use api::patch::LAST_APPLIED;
use api::yaml;
use api::{Items, Meta, Object, Store, Text, kinds};

const HEADING: &str = "\
# A snapshot by kubeloop, for its simulator. Do not apply it to a real cluster: its Secrets are
# stand-ins. Addresses, nodes' names, volumes and storage classes have been left out.
";
/// What a workload needs comes before it.
const ORDER: [&str; 14] = [
    "ServiceAccount",
    "ConfigMap",
    "PersistentVolumeClaim",
    "Service",
    "Deployment",
    "ReplicaSet",
    "ReplicationController",
    "StatefulSet",
    "DaemonSet",
    "Job",
    "Pod",
    "HorizontalPodAutoscaler",
    "PodDisruptionBudget",
    "ResourceQuota",
];
/// Fields that the cluster filled in, or that name things of its own.
const LOCAL: [(&str, &str); 15] = [
    ("Service", "/spec/clusterIPs"),
    ("Service", "/spec/ipFamilies"),
    ("Service", "/spec/ipFamilyPolicy"),
    ("Service", "/spec/healthCheckNodePort"),
    ("ServiceAccount", "/secrets"),
    ("PersistentVolumeClaim", "/spec/volumeName"),
    ("PersistentVolumeClaim", "/metadata/annotations"),
    ("Job", "/metadata/labels/controller-uid"),
    ("Job", "/metadata/labels/batch.kubernetes.io~1controller-uid"),
    ("Job", "/spec/selector"),
    ("Job", "/spec/manualSelector"),
    ("Job", "/spec/template/metadata/labels/controller-uid"),
    ("Job", "/spec/template/metadata/labels/batch.kubernetes.io~1controller-uid"),
    ("Pod", "/spec/ephemeralContainers"),
    ("Pod", "/spec/priority"),
];

pub fn is_a_snapshot(text: &str) -> bool {
    text.starts_with(HEADING)
}

/// The text, and how many objects it holds.
pub fn snapshot(store: &Store) -> (String, usize) {
    // A workload that an operator owns is taken for its own, since the operator stays behind.
    let is_wanted = |object: &&Object| {
        let is_furniture = matches!(
            (object.kind().name, object.name()),
            ("ServiceAccount", "default")
                | ("ConfigMap", "kube-root-ca.crt")
                | ("Service", "kubernetes")
        );
        !is_furniture && !object.is_being_deleted() && store.controller_of(*object).is_none()
    };
    let kinds = ORDER.iter().filter_map(|name| store.kind_called(name));
    let manifests = Vec::from_iter(
        kinds.flat_map(|kind| store.list(kind, None)).filter(is_wanted).map(manifest),
    );
    let mut secrets = BTreeMap::new();
    manifests.iter().for_each(|own| find_secrets(own, &mut secrets));
    let stand_ins = secrets.into_iter().map(|(name, keys)| {
        let data = Value::from_iter(keys.into_iter().map(|key| (key, "stand-in")));
        json!({ "apiVersion": "v1", "kind": "Secret", "metadata": { "name": name }, "stringData": data })
    });
    let all = Vec::from_iter(
        stand_ins.chain(manifests.clone()).map(|own| format!("---\n{}", yaml::write(&own))),
    );
    (format!("{HEADING}{}", all.concat()), all.len())
}

fn manifest(object: &Object) -> Value {
    let mut json = object.to_json();
    let mut annotations = object.meta().annotations.clone().unwrap_or_default();
    annotations.retain(|name, _| {
        ![LAST_APPLIED, kinds::REVISION, kinds::TEMPLATE_GENERATION].contains(&name.as_str())
    });
    json["metadata"] =
        json!({ "name": object.name(), "labels": object.labels(), "annotations": annotations });
    json["metadata"]
        .as_object_mut()
        .into_iter()
        .for_each(|own| own.retain(|_, value| *value != json!({})));

    let own = LOCAL
        .iter()
        .filter(|(kind, _)| *kind == object.kind().name)
        .map(|(_, path)| path.to_string());
    let claims = (0..json["spec"]["volumeClaimTemplates"].items().len())
        .map(|index| format!("/spec/volumeClaimTemplates/{index}"));
    let classes =
        claims.chain([String::new()]).map(|claim| format!("{claim}/spec/storageClassName"));
    let node = object.kind().pod_spec.map(|spec| format!("{spec}/nodeName"));
    let address = (json["spec"]["clusterIP"] != "None").then(|| "/spec/clusterIP".into());
    for path in
        Vec::from_iter(own.chain(classes).chain(node).chain(address).chain(["/status".into()]))
    {
        let (parent, name) = path.rsplit_once('/').unwrap_or_default();
        json.pointer_mut(parent)
            .and_then(Value::as_object_mut)
            .map(|own| own.remove(&name.replace("~1", "/")));
    }
    json
}

/// The Secrets that pods would not start without, each with the keys that are asked of it.
fn find_secrets(json: &Value, found: &mut BTreeMap<String, BTreeSet<String>>) {
    for (field, inner) in json.as_object().into_iter().flatten() {
        let name = inner["name"].as_str().or(inner["secretName"].as_str());
        if let Some(name) =
            name.filter(|_| ["secretKeyRef", "secretRef", "secret"].contains(&field.as_str()))
        {
            let keys = inner["items"].items().iter().chain([inner]).map(|own| own["key"].text());
            found
                .entry(name.into())
                .or_default()
                .extend(keys.filter(|key| !key.is_empty()).map(String::from));
        }
        find_secrets(inner, found);
    }
    json.items().iter().for_each(|item| find_secrets(item, found));
}
