//! What a pod gains on its way in, beside what the admission plugins give it.

use k8s_openapi::api::core::v1::{AppArmorProfile, Container, PodSpec, PodStatus};

use crate::kinds::{Amounts, pod_condition, set_pod_condition};
use crate::validation::label_keys;
use crate::{Api, Entries, Items, Pod, Status};

/// With a container's name, the annotation that `appArmorProfile` has replaced.
pub const APP_ARMOR: &str = "container.apparmor.security.beta.kubernetes.io/";

pub fn set_defaults(pod: &mut Pod) {
    let spec = &mut **pod.spec.get_or_insert_default();
    spec.enable_service_links.get_or_insert(true);
    spec.init_containers
        .iter_mut()
        .flatten()
        .chain(&mut spec.containers)
        .for_each(request_the_limits);
}

pub fn prepare(pod: &mut Pod, old: Option<&Pod>, api: &Api) -> Result<(), Status> {
    if old.is_some() {
        return Ok(());
    }
    let spec = &mut **pod.spec.get_or_insert_default();
    label_keys::merge(spec, pod.metadata.labels.entries());
    for container in &mut spec.containers {
        let annotated = pod
            .metadata
            .annotations
            .entries()
            .iter()
            .find(|(key, _)| key.strip_prefix(APP_ARMOR) == Some(&container.name));
        if annotated.is_some_and(|(_, profile)| profile == "unconfined") {
            let profile = AppArmorProfile { type_: "Unconfined".into(), localhost_profile: None };
            container
                .security_context
                .get_or_insert_default()
                .app_armor_profile
                .get_or_insert(profile);
        }
    }
    let qos_class = Some(qos_class(spec).into());
    let mut status = PodStatus { phase: Some("Pending".into()), qos_class, ..Default::default() };
    if spec.scheduling_gates.is_some() {
        let why =
            ("SchedulingGated", "Scheduling is blocked due to non-empty scheduling gates".into());
        set_pod_condition(&mut status, pod_condition("PodScheduled", Err(why)), api.now());
    }
    pod.status = Some(status.into());
    Ok(())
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
