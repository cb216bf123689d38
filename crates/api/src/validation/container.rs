//! The rules that a container of any kind must meet.

use std::collections::BTreeSet;
use std::fmt::Display;

use k8s_openapi::api::core::v1::Container;

use super::{Checks, environment, names, security_context, volumes};
use crate::{Entries, Items, Quantity, Text};

pub fn common(
    container: &Container,
    path: &dyn Display,
    volumes: &BTreeSet<&str>,
    checks: &mut Checks,
) {
    checks.required_name(format_args!("{path}.name"), &container.name, names::dns_label);
    if container.image.is_none() {
        checks.required(format_args!("{path}.image"));
    }
    checks.optional_one_of(
        format_args!("{path}.terminationMessagePolicy"),
        &container.termination_message_policy,
        &["File", "FallbackToLogsOnError"],
    );
    let mut port_names = BTreeSet::new();
    for (index, port) in container.ports.items().iter().enumerate() {
        let path = format_args!("{path}.ports[{index}]");
        if let Some(name) = &port.name {
            checks.name(format_args!("{path}.name"), name, names::port_name);
            if !port_names.insert(name) {
                checks.duplicate(format_args!("{path}.name"), name);
            }
        }
        match port.container_port {
            0 => checks.required(format_args!("{path}.containerPort")),
            number => checks.port(format_args!("{path}.containerPort"), number),
        }
        if let Some(number) = port.host_port {
            checks.port(format_args!("{path}.hostPort"), number);
        }
        checks.one_of(
            format_args!("{path}.protocol"),
            port.protocol.text(),
            &["SCTP", "TCP", "UDP"],
        );
    }
    environment::all(container, path, checks);
    volumes::mounts(container, path, volumes, checks);
    let policies = ["Always", "IfNotPresent", "Never"];
    checks.one_of(
        format_args!("{path}.imagePullPolicy"),
        container.image_pull_policy.text(),
        &policies,
    );
    resources(container, &format_args!("{path}.resources"), checks);
    if let Some(context) = &container.security_context {
        security_context::of_container(context, &format_args!("{path}.securityContext"), checks);
    }
}

fn resources(container: &Container, path: &dyn Display, checks: &mut Checks) {
    let Some(resources) = &container.resources else { return };
    for (list, amounts) in [("limits", &resources.limits), ("requests", &resources.requests)] {
        for (name, amount) in amounts.entries() {
            let entry = format_args!("{path}.{list}[{name}]");
            let standard = ["cpu", "memory", "ephemeral-storage"].contains(&name.as_str());
            if !standard && !name.contains('/') && !name.starts_with("hugepages-") {
                checks.invalid(entry, name, "must be a standard resource type or fully qualified");
                checks.invalid(entry, name, "must be a standard resource for containers");
            }
            if amount.0.starts_with('-') {
                checks.invalid(entry, &amount.0, "must be greater than or equal to 0");
            }
            if name.contains('/') && Quantity::of(amount).millis() % 1000 != 0 {
                checks.invalid(entry, &amount.0, "must be an integer");
            }
            // Only the standard resources can be promised to more containers than there is room for.
            let must_be_equal = name.contains('/') || name.starts_with("hugepages-");
            let (relation, limit) = match resources.limits.entries().get(name) {
                None if must_be_equal => {
                    let rule = "Required value: Limit must be set for non overcommitable resources";
                    checks.add(format_args!("{path}.limits"), rule);
                    continue;
                }
                Some(limit)
                    if must_be_equal
                        && Quantity::of(amount).millis() != Quantity::of(limit).millis() =>
                {
                    ("equal to", limit)
                }
                Some(limit) if Quantity::of(amount).exceeds(Quantity::of(limit)) => {
                    ("less than or equal to", limit)
                }
                _ => continue,
            };
            let why = format!("must be {relation} {name} limit of {}", limit.0);
            checks.invalid(format_args!("{path}.requests"), &amount.0, &why);
        }
    }
}
