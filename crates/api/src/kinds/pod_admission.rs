//! What a pod gains on its way in: an identity, a priority and patience with a failing node.

use std::sync::LazyLock;

use k8s_openapi::api::core::v1::{
    Container, Pod, PodSpec, PodStatus, ServiceAccount, Toleration, Volume, VolumeMount,
};
use serde_json::json;

use super::{Amounts, Spec, pod_condition, set_pod_condition};
use crate::{Api, Entries, Items, Key, Meta, Resource, Status, Text, decoded};

const TOKEN_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

static TOKEN_VOLUME: LazyLock<Result<Volume, Status>> = LazyLock::new(|| {
    let namespace = json!({ "apiVersion": "v1", "fieldPath": "metadata.namespace" });
    let sources = json!([
        { "serviceAccountToken": { "expirationSeconds": 3607, "path": "token" } },
        { "configMap": { "name": "kube-root-ca.crt", "items": [{ "key": "ca.crt", "path": "ca.crt" }] } },
        { "downwardAPI": { "items": [{ "path": "namespace", "fieldRef": namespace }] } },
    ]);
    decoded(json!({ "projected": { "defaultMode": 0o644, "sources": sources } }))
});

pub fn admit(pod: &mut Pod, old: Option<&Pod>, api: &Api) -> Result<(), Status> {
    // A pod that is refused has no name yet, only the prefix for one.
    let key = Key::new(
        Pod::kind(),
        pod.namespace(),
        pod.metadata.generate_name.as_deref().unwrap_or(pod.name()),
    );
    let volume_name = format!("kube-api-access-{}", api.seed().of(pod.name()).suffix());
    let spec = pod.spec.get_or_insert_default();
    spec.enable_service_links.get_or_insert(true);
    containers(spec).for_each(request_the_limits);
    tolerate_node_trouble(spec);
    if let Some(old) = old {
        spec.priority = spec.priority.or(old.spec().priority);
        spec.preemption_policy =
            spec.preemption_policy.take().or_else(|| old.spec().preemption_policy.clone());
        return Ok(());
    }
    service_account(spec, &key, volume_name, api)?;
    priority(spec, &key, api)?;

    let qos_class = Some(qos_class(spec).into());
    let mut status = PodStatus { phase: Some("Pending".into()), qos_class, ..Default::default() };
    if spec.scheduling_gates.is_some() {
        let why =
            ("SchedulingGated", "Scheduling is blocked due to non-empty scheduling gates".into());
        set_pod_condition(&mut status, pod_condition("PodScheduled", Err(why)), api.now());
    }
    pod.status = Some(status);
    Ok(())
}

fn containers(spec: &mut PodSpec) -> impl Iterator<Item = &mut Container> {
    spec.init_containers.iter_mut().flatten().chain(&mut spec.containers)
}

fn request_the_limits(container: &mut Container) {
    let Some(resources) = &mut container.resources else { return };
    for (name, limit) in resources.limits.entries() {
        resources
            .requests
            .get_or_insert_default()
            .entry(name.clone())
            .or_insert_with(|| limit.clone());
    }
}

fn tolerate_node_trouble(spec: &mut PodSpec) {
    for taint in ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"] {
        let covers = |own: &Toleration| {
            ["", taint].contains(&own.key.text()) && ["", "NoExecute"].contains(&own.effect.text())
        };
        if !spec.tolerations.items().iter().any(covers) {
            spec.tolerations.get_or_insert_default().push(Toleration {
                key: Some(taint.into()),
                operator: Some("Exists".into()),
                effect: Some("NoExecute".into()),
                toleration_seconds: Some(300),
                value: None,
            });
        }
    }
}

fn service_account(
    spec: &mut PodSpec,
    key: &Key,
    volume_name: String,
    api: &Api,
) -> Result<(), Status> {
    let name = spec.service_account_name.get_or_insert_with(|| "default".into()).clone();
    let account = api.store().find::<ServiceAccount>(&key.namespace, &name);
    // Upstream waits a moment for `default`, which a namespace that is just made is about to get.
    if account.is_none() && name != "default" {
        let namespace = &key.namespace;
        let why = format!(
            "error looking up service account {namespace}/{name}: serviceaccount {name:?} not found"
        );
        return Err(Status::forbidden(key, why));
    }
    spec.service_account = Some(name);
    if spec
        .automount_service_account_token
        .or(account.and_then(|account| account.automount_service_account_token))
        == Some(false)
    {
        return Ok(());
    }
    let mount = VolumeMount {
        name: volume_name,
        mount_path: TOKEN_PATH.into(),
        read_only: Some(true),
        ..Default::default()
    };
    let mut mounted = false;
    for container in containers(spec) {
        if !container.volume_mounts.items().iter().any(|own| own.mount_path == TOKEN_PATH) {
            push_exactly(&mut container.volume_mounts, mount.clone());
            mounted = true;
        }
    }
    if mounted {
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

fn priority(spec: &mut PodSpec, key: &Key, api: &Api) -> Result<(), Status> {
    let stored = |name: &str| {
        let classes = api.store().kind_of("scheduling.k8s.io/v1", "PriorityClass")?;
        api.store().object(&Key::new(classes, "", name))?.to_json()["value"]
            .as_i64()?
            .try_into()
            .ok()
    };
    spec.priority = Some(match spec.priority_class_name.text() {
        "" => 0,
        "system-cluster-critical" => 2_000_000_000,
        "system-node-critical" => 2_000_001_000,
        name => stored(name).ok_or_else(|| {
            Status::forbidden(key, format!("no PriorityClass with name {name} was found"))
        })?,
    });
    spec.preemption_policy.get_or_insert_with(|| "PreemptLowerPriority".into());
    Ok(())
}

fn qos_class(spec: &PodSpec) -> &'static str {
    let all = spec.containers.iter().chain(spec.init_containers.items());
    let amounts: Vec<_> =
        all.map(|container| (Amounts::requested(container), Amounts::limited(container))).collect();
    if amounts.iter().all(|both| *both == Default::default()) {
        "BestEffort"
    } else if amounts
        .iter()
        .all(|(requests, limits)| requests == limits && limits.cpu > 0 && limits.memory > 0)
    {
        "Guaranteed"
    } else {
        "Burstable"
    }
}
