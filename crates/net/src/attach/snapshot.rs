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
    let kinds = ORDER.iter().filter_map(|name| store.kind_called(name));
    let objects = kinds.flat_map(|kind| store.list(kind, None));
    let manifests = Vec::from_iter(objects.filter(|object| is_wanted(object, store)).map(manifest));
    let mut secrets = BTreeMap::new();
    for manifest in &manifests {
        find_secrets(manifest, &mut secrets);
    }
    let all = secrets.into_iter().map(stand_in).chain(manifests);
    let documents = Vec::from_iter(all.map(|json| format!("---\n{}", yaml::write(&json))));
    (format!("{HEADING}{}", documents.concat()), documents.len())
}

/// A workload that an operator owns is wanted too, since the operator stays behind.
fn is_wanted(object: &Object, store: &Store) -> bool {
    let is_in_every_cluster = matches!(
        (object.kind().name, object.name()),
        ("ServiceAccount", "default")
            | ("ConfigMap", "kube-root-ca.crt")
            | ("Service", "kubernetes")
    );
    !is_in_every_cluster && !object.is_being_deleted() && store.controller_of(object).is_none()
}

fn stand_in((name, keys): (String, BTreeSet<String>)) -> Value {
    let data = Value::from_iter(keys.into_iter().map(|key| (key, "stand-in")));
    json!({ "apiVersion": "v1", "kind": "Secret", "metadata": { "name": name }, "stringData": data })
}

fn manifest(object: &Object) -> Value {
    let mut json = object.to_json();
    let mut annotations = object.meta().annotations.clone().unwrap_or_default();
    for name in [LAST_APPLIED, kinds::REVISION, kinds::TEMPLATE_GENERATION] {
        annotations.remove(name);
    }
    json["metadata"] = json!({ "name": object.name() });
    for (field, entries) in
        [("labels", json!(object.labels())), ("annotations", json!(annotations))]
    {
        if entries != json!({}) {
            json["metadata"][field] = entries;
        }
    }
    remove(&mut json, "/status");
    remove(&mut json, "/spec/storageClassName");
    for index in 0..json["spec"]["volumeClaimTemplates"].items().len() {
        remove(&mut json, &format!("/spec/volumeClaimTemplates/{index}/spec/storageClassName"));
    }
    if let Some(pod_spec) = object.kind().pod_spec {
        remove(&mut json, &format!("{pod_spec}/nodeName"));
    }
    if json["spec"]["clusterIP"] != "None" {
        remove(&mut json, "/spec/clusterIP");
    }
    for (kind, pointer) in LOCAL {
        if kind == object.kind().name {
            remove(&mut json, pointer);
        }
    }
    json
}

fn remove(json: &mut Value, pointer: &str) {
    if let Some((parent, name)) = pointer.rsplit_once('/')
        && let Some(Value::Object(fields)) = json.pointer_mut(parent)
    {
        fields.remove(&name.replace("~1", "/"));
    }
}

/// The Secrets that pods would not start without, each with the keys that are asked of it.
fn find_secrets(json: &Value, found: &mut BTreeMap<String, BTreeSet<String>>) {
    for (field, inner) in json.as_object().into_iter().flatten() {
        let name = inner["name"].as_str().or(inner["secretName"].as_str());
        if let Some(name) =
            name.filter(|_| ["secretKeyRef", "secretRef", "secret"].contains(&field.as_str()))
        {
            let keys = inner["items"].items().iter().chain([inner]).map(|item| item["key"].text());
            found
                .entry(name.into())
                .or_default()
                .extend(keys.filter(|key| !key.is_empty()).map(String::from));
        }
        find_secrets(inner, found);
    }
    for item in json.items() {
        find_secrets(item, found);
    }
}
