//! Renaming objects, together with the fields that name them.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::resource::{Resource, each_map};
use api::Text;

/// The field that holds a map, the field of that map that holds a name, and the kind that is named.
/// Where no kind is given, the map says which.
const REFERENCES: [(&str, &str, &str); 19] = [
    ("configMap", "name", "ConfigMap"),
    ("configMapRef", "name", "ConfigMap"),
    ("configMapKeyRef", "name", "ConfigMap"),
    ("secret", "name", "Secret"),
    ("secret", "secretName", "Secret"),
    ("secretRef", "name", "Secret"),
    ("secretKeyRef", "name", "Secret"),
    ("imagePullSecrets", "name", "Secret"),
    ("tls", "secretName", "Secret"),
    ("persistentVolumeClaim", "claimName", "PersistentVolumeClaim"),
    ("service", "name", "Service"),
    ("spec", "serviceName", "Service"),
    ("spec", "serviceAccountName", "ServiceAccount"),
    ("spec", "priorityClassName", "PriorityClass"),
    ("spec", "storageClassName", "StorageClass"),
    ("spec", "volumeName", "PersistentVolume"),
    ("scaleTargetRef", "name", ""),
    ("roleRef", "name", ""),
    ("subjects", "name", ""),
];

/// What becomes of an object.
#[derive(Clone)]
struct Renamed {
    name: String,
    /// If it has one.
    namespace: Option<Value>,
    /// Every namespace that it has been in, the present one first.
    namespaces: Vec<String>,
}

/// By kind, and by any name that they have had. Those that have it now come first.
type Index = BTreeMap<(String, String), Vec<Renamed>>;

pub fn rename(resources: &mut [Resource], new_name: impl Fn(&Resource) -> String) {
    let names = Vec::from_iter(resources.iter().map(new_name));
    let index = index(resources, &names);
    for (resource, name) in resources.iter_mut().zip(names) {
        resource.set("name", &name);
        // kustomize does not know the references of a custom kind.
        let (group, _) = resource.group_and_version();
        if !group.contains('.') || group.ends_with(".k8s.io") {
            let namespace = resource.namespace().to_owned();
            each_map("", &mut resource.json, &mut |holder, map| {
                follow(&index, &namespace, holder, map)
            });
        }
    }
}

fn index(resources: &[Resource], names: &[String]) -> Index {
    let mut index = Index::new();
    for (resource, name) in resources.iter().zip(names) {
        let renamed = Renamed {
            name: name.clone(),
            namespace: resource.json["metadata"].get("namespace").cloned(),
            namespaces: resource.names().map(|(namespace, _)| namespace.into()).collect(),
        };
        for (_, known_as) in resource.names() {
            let namesakes = index.entry((resource.kind().into(), known_as.into())).or_default();
            let place = if known_as == resource.name() { 0 } else { namesakes.len() };
            namesakes.insert(place, renamed.clone());
        }
    }
    index
}

fn follow(index: &Index, namespace: &str, holder: &str, map: &mut Map<String, Value>) {
    for (_, field, kind) in REFERENCES.iter().filter(|(known, ..)| *known == holder) {
        let text = |field: &str| map.get(field).map_or("", Value::text);
        let kind = if kind.is_empty() { text("kind") } else { kind };
        let is_subject = holder == "subjects";
        let is_meant = |target: &&Renamed| match text("namespace") {
            "" => is_subject || target.namespace.is_none() || target.namespaces[0] == namespace,
            given => target.namespaces.iter().any(|known| known == given),
        };
        let namesakes = index.get(&(kind.into(), text(field).into()));
        if let Some(target) = namesakes.into_iter().flatten().find(is_meant) {
            map.insert((*field).into(), target.name.as_str().into());
            let namespace = target.namespace.clone().filter(|_| is_subject);
            map.extend(namespace.map(|namespace| ("namespace".into(), namespace)));
        }
    }
}
