//! The objects that a pod reads by name.

use k8s_openapi::api::core::v1::{ConfigMap, PersistentVolumeClaim, Secret};

use crate::kinds::{Spec, claims_of};
use crate::{Items, Key, Meta, Pod, Resource};

/// Its ConfigMaps, Secrets and claims, as volumes or as environment. They need not exist.
pub fn references(pod: &Pod) -> Vec<Key> {
    let (spec, mut maps, mut secrets) = (pod.spec(), Vec::new(), Vec::new());
    for volume in spec.volumes.items() {
        maps.extend(volume.config_map.as_ref().map(|named| &named.name));
        secrets.extend(volume.secret.as_ref().and_then(|named| named.secret_name.as_ref()));
        // Every pod is given the volume with its token, so that one says nothing about it.
        let projected = volume.projected.iter().filter(|_| !volume.name.starts_with("kube-api-"));
        for source in projected.flat_map(|named| named.sources.items()) {
            maps.extend(source.config_map.as_ref().map(|named| &named.name));
            secrets.extend(source.secret.as_ref().map(|named| &named.name));
        }
    }
    for container in spec.init_containers.items().iter().chain(&spec.containers) {
        for source in container.env_from.items() {
            maps.extend(source.config_map_ref.as_ref().map(|named| &named.name));
            secrets.extend(source.secret_ref.as_ref().map(|named| &named.name));
        }
        for source in container.env.items().iter().filter_map(|named| named.value_from.as_ref()) {
            maps.extend(source.config_map_key_ref.as_ref().map(|named| &named.name));
            secrets.extend(source.secret_key_ref.as_ref().map(|named| &named.name));
        }
    }
    let key = |kind, name: &str| Key::new(kind, pod.namespace(), name);
    let mut keys: Vec<Key> = (maps.into_iter().map(|name| key(ConfigMap::kind(), name)))
        .chain(secrets.into_iter().map(|name| key(Secret::kind(), name)))
        .chain(claims_of(pod).map(|name| key(PersistentVolumeClaim::kind(), name)))
        .collect();
    keys.sort();
    keys.dedup();
    keys
}
