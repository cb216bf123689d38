//! The rules for a Service.

use ipnet::IpNet;
use k8s_openapi::api::core::v1::ServiceSpec;

use super::addresses::NODE_PORTS;
use super::{is_external, needs_health_check};
use crate::validation::{Checks, names};
use crate::{Entries, Items, Text};

pub fn spec(spec: &ServiceSpec, old: Option<&ServiceSpec>, checks: &mut Checks) {
    let both = old.and_then(|old| old.cluster_ip.as_ref()).zip(spec.cluster_ip.as_ref());
    if both.is_some_and(|(old, new)| old != new) {
        checks.invalid("spec.clusterIPs[0]", &spec.cluster_ips, "may not change once set");
    }
    if spec.type_.text() == "ExternalName" {
        let of_addresses = [
            ("spec.clusterIPs", spec.cluster_ips.is_some()),
            ("spec.ipFamilies", spec.ip_families.is_some()),
            ("spec.ipFamilyPolicy", spec.ip_family_policy.is_some()),
        ];
        for (path, _) in of_addresses.into_iter().filter(|(_, is_set)| *is_set) {
            checks.forbidden(path, "may not be set for ExternalName services");
        }
        // A final dot marks a name as whole.
        let name = spec.external_name.text().trim_end_matches('.');
        checks.required_name("spec.externalName", name, names::dns_subdomain);
    }
    ports(spec, checks);
    checks.labels("spec.selector", spec.selector.entries());
    addresses(spec, checks);
    families(spec, checks);
    balancer(spec, checks);
    policies(spec, old, checks);
    let types = ["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"];
    checks.one_of("spec.type", spec.type_.text(), &types);
}

fn ports(spec: &ServiceSpec, checks: &mut Checks) {
    let ports = spec.ports.items();
    if ports.is_empty() && spec.cluster_ip.text() != "None" && spec.type_.text() != "ExternalName" {
        checks.required("spec.ports");
    }
    for (index, port) in ports.iter().enumerate() {
        let path = |field: &str| format!("spec.ports[{index}].{field}");
        match &port.name {
            Some(name) if ports[..index].iter().any(|it| it.name == port.name) => {
                checks.duplicate(path("name"), name)
            }
            Some(name) => checks.name(path("name"), name, names::dns_label),
            None if ports.len() > 1 => checks.required(path("name")),
            None => {}
        }
        checks.port(path("port"), port.port);
        checks.one_of(path("protocol"), port.protocol.text(), &["SCTP", "TCP", "UDP"]);
        port.target_port.iter().for_each(|it| checks.port_or_name(path("targetPort"), it));
        checks.optional_name(path("appProtocol"), &port.app_protocol, names::qualified_name);
        match port.node_port {
            Some(_) if spec.type_.text() == "ClusterIP" => {
                checks.forbidden(path("nodePort"), "may not be used when `type` is 'ClusterIP'");
            }
            Some(number) if !NODE_PORTS.contains(&number) => {
                let why = "provided port is not in the valid range. The range of valid ports is 30000-32767";
                checks.invalid(path("nodePort"), &number, why);
            }
            _ => {}
        }
    }
    for (index, port) in ports.iter().enumerate() {
        if ports[..index].iter().any(|it| (it.port, &it.protocol) == (port.port, &port.protocol)) {
            let (protocol, port) = (port.protocol.text(), port.port);
            let value = format!(
                r#"{{"Name":"","Protocol":{protocol:?},"AppProtocol":null,"Port":{port},"TargetPort":0,"NodePort":0}}"#
            );
            checks.add(format!("spec.ports[{index}]"), format!("Duplicate value: {value}"));
        }
    }
}

fn families(spec: &ServiceSpec, checks: &mut Checks) {
    let families = spec.ip_families.items();
    for (index, family) in families.iter().enumerate() {
        let path = format_args!("spec.ipFamilies[{index}]");
        checks.one_of(path, family, &["IPv4", "IPv6"]);
        if families[..index].contains(family) {
            checks.duplicate(path, family);
        }
    }
    let policies = ["PreferDualStack", "RequireDualStack", "SingleStack"];
    checks.optional_one_of("spec.ipFamilyPolicy", &spec.ip_family_policy, &policies);
}

fn balancer(spec: &ServiceSpec, checks: &mut Checks) {
    // Upstream spells the first with a capital.
    let fields = [
        ("spec.LoadBalancerSourceRanges", spec.load_balancer_source_ranges.is_some()),
        ("spec.allocateLoadBalancerNodePorts", spec.allocate_load_balancer_node_ports.is_some()),
        ("spec.loadBalancerClass", spec.load_balancer_class.is_some()),
    ];
    for (path, is_set) in fields {
        if is_set && spec.type_.text() != "LoadBalancer" {
            checks.forbidden(path, "may only be used when `type` is 'LoadBalancer'");
        }
    }
    for (index, range) in spec.load_balancer_source_ranges.items().iter().enumerate() {
        if range.trim().parse::<IpNet>().is_err() {
            checks.invalid(
                format!("spec.LoadBalancerSourceRanges[{index}]"),
                range,
                names::NOT_A_CIDR,
            );
        }
    }
}

fn addresses(spec: &ServiceSpec, checks: &mut Checks) {
    match (spec.cluster_ip.text(), spec.type_.text()) {
        ("None", kind @ ("NodePort" | "LoadBalancer")) => {
            checks.invalid(
                "spec.clusterIPs[0]",
                "None",
                &format!("may not be set to 'None' for {kind} services"),
            );
        }
        ("" | "None", _) => {}
        (address, _) => checks.name("spec.clusterIPs[0]", address, names::ip_address),
    }
    for (index, address) in spec.external_ips.items().iter().enumerate() {
        checks.name(format!("spec.externalIPs[{index}]"), address, names::routable_address);
    }
}

fn policies(spec: &ServiceSpec, old: Option<&ServiceSpec>, checks: &mut Checks) {
    checks.one_of("spec.sessionAffinity", spec.session_affinity.text(), &["ClientIP", "None"]);
    let timeout =
        spec.session_affinity_config.as_ref().and_then(|it| it.client_ip.as_ref()?.timeout_seconds);
    if timeout.is_some_and(|seconds| !(1..=86400).contains(&seconds)) {
        checks.invalid(
            "spec.sessionAffinityConfig.clientIP.timeoutSeconds",
            &timeout,
            "must be greater than 0 and less than 86400",
        );
    }
    match &spec.external_traffic_policy {
        Some(policy) if is_external(spec) => {
            checks.one_of("spec.externalTrafficPolicy", policy, &["Cluster", "Local"])
        }
        Some(policy) => checks.invalid(
            "spec.externalTrafficPolicy",
            policy,
            "may only be set for externally-accessible services",
        ),
        None => {}
    }
    match (spec.health_check_node_port, old.and_then(|old| old.health_check_node_port)) {
        (Some(port), _) if !needs_health_check(spec) => {
            let why = "may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'";
            checks.invalid("spec.healthCheckNodePort", &port, why);
        }
        (Some(port), Some(old)) if port != old => {
            checks.forbidden("spec.healthCheckNodePort", "field is immutable")
        }
        _ => {}
    }
    if let Some(policy) = &spec.internal_traffic_policy {
        checks.one_of("spec.internalTrafficPolicy", policy, &["Cluster", "Local"]);
    }
    if let Some(preference) = &spec.traffic_distribution {
        checks.one_of(
            "spec.trafficDistribution",
            preference,
            &["PreferClose", "PreferSameZone", "PreferSameNode"],
        );
    }
}
