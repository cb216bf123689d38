//! The rules for ephemeral containers, which may not alter what a pod needs or offers.

use std::collections::BTreeSet;

use k8s_openapi::api::core::v1::{EphemeralContainer, PodSpec};

use super::{Checks, container};
use crate::Items;
use crate::kinds::as_container;

const NOT_ALLOWED: &str = "cannot be set for an Ephemeral Container";

pub fn containers(spec: &PodSpec, path: &str, volumes: &BTreeSet<&str>, checks: &mut Checks) {
    let others = || spec.containers.iter().chain(spec.init_containers.items());
    let all = spec.ephemeral_containers.items();
    for (index, one) in all.iter().enumerate() {
        let path = format!("{path}.ephemeralContainers[{index}]");
        container::common(&as_container(one), &path, volumes, checks);
        let has_name = |name: &String| others().any(|other| other.name == *name);
        if has_name(&one.name) || all[..index].iter().any(|earlier| earlier.name == one.name) {
            checks.duplicate(format_args!("{path}.name"), &one.name);
        }
        if let Some(target) = one.target_container_name.as_ref().filter(|name| !has_name(name)) {
            checks
                .add(format_args!("{path}.targetContainerName"), format!("Not found: {target:?}"));
        }
        forbidden_fields(one, &path, checks);
    }
}

fn forbidden_fields(one: &EphemeralContainer, path: &str, checks: &mut Checks) {
    let fields = [
        ("ports", one.ports.is_some()),
        ("resources", one.resources.as_ref().is_some_and(|given| *given != Default::default())),
        ("resizePolicy", one.resize_policy.is_some()),
        ("restartPolicy", one.restart_policy.is_some()),
        ("restartPolicyRules", one.restart_policy_rules.is_some()),
        ("livenessProbe", one.liveness_probe.is_some()),
        ("readinessProbe", one.readiness_probe.is_some()),
        ("startupProbe", one.startup_probe.is_some()),
        ("lifecycle", one.lifecycle.is_some()),
    ];
    for (field, _) in fields.iter().filter(|(_, is_set)| *is_set) {
        checks.forbidden(format_args!("{path}.{field}"), NOT_ALLOWED);
    }
    for (index, mount) in one.volume_mounts.items().iter().enumerate() {
        for (field, value) in [("subPath", &mount.sub_path), ("subPathExpr", &mount.sub_path_expr)]
        {
            if value.is_some() {
                checks.forbidden(format_args!("{path}.volumeMounts[{index}].{field}"), NOT_ALLOWED);
            }
        }
    }
}

/// They can be added, and never changed or removed.
pub fn ephemeral_update(
    new: &[EphemeralContainer],
    old: &[EphemeralContainer],
    checks: &mut Checks,
) {
    for kept in old {
        let done = match new.iter().find(|one| one.name == kept.name) {
            None => "removed",
            Some(one) if one != kept => "changed",
            Some(_) => continue,
        };
        let why = format!("existing ephemeral containers {:?} may not be {done}", kept.name);
        checks.forbidden("spec.ephemeralContainers", &why);
    }
}
