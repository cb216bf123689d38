//! `namespace`, `replicas` and `images`.

use serde_json::Map;

use super::file::{Image, Replicas};
use super::resource::{Resource, each_map, extend_at};
use crate::command::{Failure, fail};
use api::{Store, Text};

const SCALABLE: [&str; 4] = ["Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"];

pub fn set_namespace(store: &Store, namespace: &str, resources: &mut [Resource]) {
    for resource in resources.iter_mut().filter(|_| !namespace.is_empty()) {
        // kustomize never asks the cluster, and takes any custom kind to have a namespace.
        let kind = store.kind_of(resource.json["apiVersion"].text(), resource.kind());
        if kind.is_none_or(|kind| kind.namespaced || kind.is_custom()) {
            resource.set("namespace", namespace);
        } else if resource.kind() == "Namespace" {
            resource.set("name", namespace);
        }
        each_map("", &mut resource.json, &mut |list, subject| {
            if list == "subjects" && subject.get("name").is_some_and(|name| name == "default") {
                subject.insert("namespace".into(), namespace.into());
            }
        });
    }
}

pub fn set_replicas(replicas: &Replicas, resources: &mut [Resource]) -> Result<(), Failure> {
    let is_meant = |resource: &Resource| {
        SCALABLE.contains(&resource.kind())
            && resource.names().any(|(_, name)| name == replicas.name)
    };
    if !resources.iter().any(is_meant) {
        return Err(fail!(
            "resource with name {} does not match a config with the following GVK [{}]",
            replicas.name,
            SCALABLE.map(|kind| format!("{kind}.[noVer].[noGrp]")).join(" ")
        ));
    }
    let count = Map::from_iter([("replicas".into(), replicas.count.into())]);
    for resource in resources.iter_mut().filter(|resource| is_meant(resource)) {
        extend_at(&mut resource.json, "spec", true, &count);
    }
    Ok(())
}

pub fn set_image(image: &Image, resources: &mut [Resource]) {
    for resource in resources {
        each_map("", &mut resource.json, &mut |list, container| {
            if matches!(list, "containers" | "initContainers")
                && let Some(field) = container.get_mut("image")
                && let Some(changed) = changed_image(image, field.text())
            {
                *field = changed.into();
            }
        });
    }
}

fn changed_image(image: &Image, old: &str) -> Option<String> {
    let version = old.strip_prefix(&image.name)?;
    if !version.is_empty() && (!version.starts_with([':', '@']) || version.contains('/')) {
        return None;
    }
    let version = match (&image.new_tag, &image.digest) {
        (Some(tag), Some(digest)) => format!(":{tag}@{digest}"),
        (Some(tag), None) => format!(":{tag}"),
        (None, Some(digest)) => format!("@{digest}"),
        (None, None) => version.into(),
    };
    Some(format!("{}{version}", image.new_name.as_ref().unwrap_or(&image.name)))
}
