//! The rules for a pod spec, in a Pod or in a template.
//!
//! Paths are `format_args!`, here and in the modules for its parts, so that a valid pod, the usual
//! case, formats nothing.

use std::collections::BTreeSet;
use std::fmt::Display;

use k8s_openapi::api::core::v1::{PodSpec, Toleration};

use super::{
    Checks, affinity, container, dns, ephemeral, handlers, names, security_context, volumes,
};
use crate::{Entries, Items, Text};

pub fn pod_spec(spec: &PodSpec, path: &str, checks: &mut Checks) {
    let volumes = volumes::all(spec.volumes.items(), path, checks);
    if spec.containers.is_empty() {
        checks.required(format_args!("{path}.containers"));
    }
    let (mut taken, grace) = (BTreeSet::new(), spec.termination_grace_period_seconds);
    for (list, containers) in
        [("containers", &spec.containers[..]), ("initContainers", spec.init_containers.items())]
    {
        for (index, one) in containers.iter().enumerate() {
            let path = &format_args!("{path}.{list}[{index}]");
            container::common(one, path, &volumes, checks);
            if !taken.insert(&one.name) && !one.name.is_empty() {
                checks.duplicate(format_args!("{path}.name"), &one.name);
            }
            let runs_to_completion =
                list == "initContainers" && one.restart_policy.text() != "Always";
            handlers::hooks(one, path, runs_to_completion, grace, checks);
            handlers::probes(one, path, runs_to_completion, checks);
        }
    }
    host_ports(spec, path, checks);
    ephemeral::containers(spec, path, &volumes, checks);
    let restart_policies = ["Always", "OnFailure", "Never"];
    checks.one_of(
        format_args!("{path}.restartPolicy"),
        spec.restart_policy.text(),
        &restart_policies,
    );
    let dns_policies = ["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"];
    checks.one_of(format_args!("{path}.dnsPolicy"), spec.dns_policy.text(), &dns_policies);
    checks.labels(format_args!("{path}.nodeSelector"), spec.node_selector.entries());
    if let Some(context) = &spec.security_context {
        security_context::of_pod(context, &format_args!("{path}.securityContext"), checks);
        security_context::sysctls(context.sysctls.items(), spec, path, checks);
    }
    host_namespaces(spec, path, checks);
    if let Some(affinity) = &spec.affinity {
        affinity::all(affinity, &format!("{path}.affinity"), checks);
    }
    dns::all(spec, path, checks);
    for (index, gate) in spec.readiness_gates.items().iter().enumerate() {
        let path = format_args!("{path}.readinessGates[{index}].conditionType");
        checks.name(path, &gate.condition_type, names::qualified_name);
    }
    let gates = spec.scheduling_gates.items();
    for (index, gate) in gates.iter().enumerate() {
        let path = format_args!("{path}.schedulingGates[{index}]");
        checks.name(path, &gate.name, names::qualified_name);
        if gates[..index].contains(gate) {
            checks.duplicate(path, &gate.name);
        }
    }
    let references = [
        ("serviceAccountName", &spec.service_account_name),
        ("nodeName", &spec.node_name),
        ("priorityClassName", &spec.priority_class_name),
        ("runtimeClassName", &spec.runtime_class_name),
    ];
    for (field, name) in references {
        checks.optional_name(format_args!("{path}.{field}"), name, names::dns_subdomain);
    }
    let deadline = spec.active_deadline_seconds;
    checks.between(format_args!("{path}.activeDeadlineSeconds"), deadline, 1, i32::MAX.into());
    if let Some(os) = &spec.os {
        checks.one_of(format_args!("{path}.os"), &os.name, &["linux", "windows"]);
    }
    super::label_keys::validate(spec, path, checks);
    affinity::topology_spread(spec.topology_spread_constraints.items(), path, checks);
    for (index, one) in spec.tolerations.items().iter().enumerate() {
        toleration(one, &format_args!("{path}.tolerations[{index}]"), checks);
    }
}

/// What a Pod is held to, and a template is not.
pub fn pod_only(spec: &PodSpec, checks: &mut Checks) {
    for (index, one) in spec.containers.iter().enumerate() {
        if one.image.text() != one.image.text().trim() {
            let why = "must not have leading or trailing whitespace";
            checks.invalid(format_args!("spec.containers[{index}].image"), &one.image, why);
        }
    }
    if spec.node_name.is_some() && spec.scheduling_gates.is_some() {
        checks.forbidden(
            "spec.nodeName",
            "cannot be set until all schedulingGates have been cleared",
        );
    }
}

fn host_ports(spec: &PodSpec, path: &str, checks: &mut Checks) {
    let mut taken = BTreeSet::new();
    for (index, one) in spec.containers.iter().enumerate() {
        for (place, port) in one.ports.items().iter().enumerate() {
            let Some(number) = port.host_port else { continue };
            let path = format_args!("{path}.containers[{index}].ports[{place}].hostPort");
            let id = format!("{}/{}/{number}", port.protocol.text(), port.host_ip.text());
            if let Some(id) = taken.replace(id) {
                checks.duplicate(path, &id);
            }
            if spec.host_network == Some(true) && number != port.container_port {
                checks.invalid(
                    path,
                    &number,
                    "must match `containerPort` when `hostNetwork` is true",
                );
            }
        }
    }
}

fn host_namespaces(spec: &PodSpec, path: &str, checks: &mut Checks) {
    if spec.host_pid == Some(true) && spec.share_process_namespace == Some(true) {
        let why = "ShareProcessNamespace and HostPID cannot both be enabled";
        checks.invalid(format_args!("{path}.securityContext.shareProcessNamespace"), &true, why);
    }
    // Upstream spells the last two with a capital.
    let shared = [
        ("hostNetwork", spec.host_network),
        ("HostPID", spec.host_pid),
        ("HostIPC", spec.host_ipc),
    ];
    for (field, is_shared) in shared {
        if is_shared == Some(true) && spec.host_users == Some(false) {
            checks.forbidden(format_args!("{path}.{field}"), "when `hostUsers` is false");
        }
    }
}

fn toleration(toleration: &Toleration, path: &dyn Display, checks: &mut Checks) {
    let (operator, effect) = (toleration.operator.text(), toleration.effect.text());
    let operator_path = format_args!("{path}.operator");
    checks.optional_name(format_args!("{path}.key"), &toleration.key, names::qualified_name);
    if toleration.key.is_none() && operator != "Exists" {
        let why = "operator must be Exists when `key` is empty, which means \"match all values and all keys\"";
        checks.invalid(operator_path, operator, why);
    }
    if toleration.toleration_seconds.is_some() && effect != "NoExecute" {
        let why = "effect must be 'NoExecute' when `tolerationSeconds` is set";
        checks.invalid(format_args!("{path}.effect"), effect, why);
    }
    match (operator, &toleration.value) {
        ("Exists", Some(value)) => {
            checks.invalid(operator_path, value, "value must be empty when `operator` is 'Exists'")
        }
        ("" | "Equal", value) => checks.optional_name(operator_path, value, names::label_value),
        _ => checks.one_of(operator_path, operator, &["Equal", "Exists"]),
    }
    if !effect.is_empty() {
        checks.one_of(
            format_args!("{path}.effect"),
            effect,
            &["NoSchedule", "PreferNoSchedule", "NoExecute"],
        );
    }
}
