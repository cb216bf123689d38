//! The rules for the security context of a pod or of a container.

use std::fmt::Display;

use k8s_openapi::api::core::v1::{
    PodSecurityContext, PodSpec, SeccompProfile, SecurityContext, Sysctl,
};

use super::{Checks, names};
use crate::{Items, internal_form};

const IPC_SYSCTLS: &[&str] = &[
    "kernel.msg",
    "kernel.msgmax",
    "kernel.msgmnb",
    "kernel.msgmni",
    "kernel.sem",
    "kernel.shm",
    "kernel.shm_rmid_forced",
    "kernel.shmall",
    "kernel.shmmax",
    "kernel.shmmni",
];

pub fn of_pod(context: &PodSecurityContext, path: &dyn Display, checks: &mut Checks) {
    let ids = [
        ("fsGroup", context.fs_group),
        ("runAsUser", context.run_as_user),
        ("runAsGroup", context.run_as_group),
    ];
    users_and_groups(&ids, path, checks);
    for (index, group) in context.supplemental_groups.items().iter().enumerate() {
        users_and_groups(&[(&format!("supplementalGroups[{index}]"), Some(*group))], path, checks);
    }
    let policy = &context.fs_group_change_policy;
    checks.optional_one_of(
        format_args!("{path}.fsGroupChangePolicy"),
        policy,
        &["Always", "OnRootMismatch"],
    );
    seccomp(&context.seccomp_profile, path, checks);
}

/// A pod may not tune a namespace that it shares with its node.
pub fn sysctls(sysctls: &[Sysctl], spec: &PodSpec, path: &str, checks: &mut Checks) {
    for (index, Sysctl { name, .. }) in sysctls.iter().enumerate() {
        let path = format_args!("{path}.securityContext.sysctls[{index}].name");
        checks.required_name(path, name, names::sysctl);
        if !name.is_empty() && sysctls[..index].iter().any(|it| it.name == *name) {
            checks.duplicate(path, name);
        }
        let dotted = name.replace('/', ".");
        let is_of_ipc = dotted.starts_with("fs.mqueue.") || IPC_SYSCTLS.contains(&dotted.as_str());
        if spec.host_network == Some(true) && dotted.starts_with("net.") {
            checks.invalid(path, name, "may not be specified when 'hostNetwork' is true");
        } else if spec.host_ipc == Some(true) && is_of_ipc {
            checks.invalid(path, name, "may not be specified when 'hostIPC' is true");
        }
    }
}

pub fn of_container(context: &SecurityContext, path: &dyn Display, checks: &mut Checks) {
    users_and_groups(
        &[("runAsUser", context.run_as_user), ("runAsGroup", context.run_as_group)],
        path,
        checks,
    );
    seccomp(&context.seccomp_profile, path, checks);
    if context.privileged == Some(true) && context.allow_privilege_escalation == Some(false) {
        let quoted = internal_form::quoted("core.v1.SecurityContext", context);
        let why = "cannot set `allowPrivilegeEscalation` to false and `privileged` to true";
        checks.add(path, format!("Invalid value: {quoted}: {why}"));
    }
}

fn users_and_groups(ids: &[(&str, Option<i64>)], path: &dyn Display, checks: &mut Checks) {
    for (field, id) in ids {
        checks.between(format_args!("{path}.{field}"), *id, 0, i32::MAX.into());
    }
}

fn seccomp(profile: &Option<SeccompProfile>, path: &dyn Display, checks: &mut Checks) {
    let Some(SeccompProfile { type_, localhost_profile }) = profile else { return };
    let path = format_args!("{path}.seccompProfile");
    if type_.is_empty() {
        let rule = "Required value: type is required when seccompProfile is set";
        return checks.add(format_args!("{path}.type"), rule);
    }
    checks.one_of(
        format_args!("{path}.type"),
        type_,
        &["Localhost", "RuntimeDefault", "Unconfined"],
    );
    if type_ == "Localhost" && localhost_profile.is_none() {
        let rule = "Required value: must be set when seccomp type is Localhost";
        checks.add(format_args!("{path}.localhostProfile"), rule);
    }
}
