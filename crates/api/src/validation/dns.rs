//! The rules for a pod's own name, and for how it looks up others.

use std::fmt::Display;

use k8s_openapi::api::core::v1::{PodDNSConfig, PodSpec};

use super::{Checks, names};
use crate::{Items, Text};

pub fn all(spec: &PodSpec, path: &str, checks: &mut Checks) {
    let servers = spec.dns_config.as_ref().map(|config| config.nameservers.items());
    match (spec.dns_policy.text(), servers) {
        ("None", None) => checks.add(
            format_args!("{path}.dnsConfig"),
            "Required value: must provide `dnsConfig` when `dnsPolicy` is None",
        ),
        ("None", Some([])) => checks.add(
            format_args!("{path}.dnsConfig.nameservers"),
            "Required value: must provide at least one DNS nameserver when `dnsPolicy` is None",
        ),
        _ => {}
    }
    if let Some(given) = &spec.dns_config {
        config(given, &format_args!("{path}.dnsConfig"), checks);
    }
    checks.optional_name(format_args!("{path}.hostname"), &spec.hostname, names::dns_label);
    checks.optional_name(format_args!("{path}.subdomain"), &spec.subdomain, names::dns_label);
    for (index, alias) in spec.host_aliases.items().iter().enumerate() {
        let path = format_args!("{path}.hostAliases[{index}]");
        checks.name(format_args!("{path}.ip"), &alias.ip, names::ip_address);
        for (index, name) in alias.hostnames.items().iter().enumerate() {
            checks.name(format_args!("{path}.hostnames[{index}]"), name, names::dns_subdomain);
        }
    }
}

fn config(config: &PodDNSConfig, path: &dyn Display, checks: &mut Checks) {
    let servers = config.nameservers.items();
    if servers.len() > 3 {
        let why = "must not have more than 3 nameservers";
        checks.invalid(format_args!("{path}.nameservers"), servers, why);
    }
    for (index, server) in servers.iter().enumerate() {
        checks.name(format_args!("{path}.nameservers[{index}]"), server, names::ip_address);
    }
    for (index, domain) in config.searches.items().iter().enumerate().filter(|(_, it)| *it != ".") {
        let domain = domain.strip_suffix('.').unwrap_or(domain);
        checks.name(format_args!("{path}.searches[{index}]"), domain, names::search_domain);
    }
    for (index, option) in config.options.items().iter().enumerate() {
        if option.name.text().is_empty() {
            checks
                .add(format_args!("{path}.options[{index}]"), "Required value: must not be empty");
        }
    }
}
