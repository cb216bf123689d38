//! Gives a new pod a service account, and mounts the account's token in its containers.

use std::sync::LazyLock;

use k8s_openapi::api::core::v1::{self as core, PodSpec, Volume, VolumeMount};
use serde_json::json;

use super::{Attributes, Plugin, forbidden_by_prefix};
use crate::defaults::undecodable;
use crate::kinds::{TOKEN_PATH, TOKEN_VOLUME_PREFIX};
use crate::{Api, Items, Meta, Object, Pod, Status};

static TOKEN_VOLUME: LazyLock<Result<Volume, Status>> = LazyLock::new(|| {
    let namespace = json!({ "apiVersion": "v1", "fieldPath": "metadata.namespace" });
    let sources = json!([
        { "serviceAccountToken": { "expirationSeconds": 3607, "path": "token" } },
        { "configMap": { "name": "kube-root-ca.crt", "items": [{ "key": "ca.crt", "path": "ca.crt" }] } },
        { "downwardAPI": { "items": [{ "path": "namespace", "fieldRef": namespace }] } },
    ]);
    serde_json::from_value(json!({ "projected": { "defaultMode": 0o644, "sources": sources } }))
        .map_err(undecodable)
});

#[derive(Debug)]
pub struct ServiceAccount;

impl Plugin for ServiceAccount {
    fn mutate(&self, request: &Attributes, new: &mut Object, api: &Api) -> Result<(), Status> {
        let (None, Some(pod)) = (request.old, new.typed_mut::<Pod>()) else { return Ok(()) };
        let volume_name = [TOKEN_VOLUME_PREFIX, &api.seed().of(pod.name()).suffix()].concat();
        let (spec, namespace) = (pod.spec.get_or_insert_default(), &request.key.namespace);
        let name = spec.service_account_name.get_or_insert_with(|| "default".into()).clone();
        let account = api.store().find::<core::ServiceAccount>(namespace, &name);
        // Upstream waits a moment for `default`, which a namespace that is just made is about to get.
        if account.is_none() && name != "default" {
            let why = format!(
                "error looking up service account {namespace}/{name}: serviceaccount {name:?} not found"
            );
            return Err(forbidden_by_prefix(new, why));
        }
        spec.service_account = Some(name);
        let by_account = account.and_then(|account| account.automount_service_account_token);
        if spec.automount_service_account_token.or(by_account) != Some(false) {
            mount_token(spec, volume_name)?;
            spec.separate_token_volume();
        }
        Ok(())
    }
}

fn mount_token(spec: &mut PodSpec, volume_name: String) -> Result<(), Status> {
    let mount = VolumeMount {
        name: volume_name,
        mount_path: TOKEN_PATH.into(),
        read_only: Some(true),
        ..Default::default()
    };
    let mut is_mounted = false;
    for container in spec.init_containers.iter_mut().flatten().chain(&mut spec.containers) {
        if !container.volume_mounts.items().iter().any(|mount| mount.mount_path == TOKEN_PATH) {
            push_exactly(&mut container.volume_mounts, mount.clone());
            is_mounted = true;
        }
    }
    if is_mounted {
        push_exactly(&mut spec.volumes, Volume { name: mount.name, ..TOKEN_VOLUME.clone()? });
    }
    Ok(())
}

/// A plain `push` would reserve room for four, and a `Volume` is kilobytes wide.
fn push_exactly<T>(list: &mut Option<Vec<T>>, item: T) {
    let list = list.get_or_insert_default();
    list.reserve_exact(1);
    list.push(item);
}
