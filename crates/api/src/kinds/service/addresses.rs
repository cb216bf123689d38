//! Giving a Service its IP families, its cluster IP and its node ports.

use k8s_openapi::api::core::v1::{Service, ServiceSpec};

use super::{balancer_addresses, is_external, needs_health_check};
use crate::kinds::{Spec, is_in_block};
use crate::validation::{Checks, names};
use crate::{Api, Entries, Items, Key, Meta, Reason, Seed, Status, Text};

pub const NODE_PORTS: std::ops::Range<i32> = 30000..32768;
const RANGE: &str = "10.96.0.0/12";

/// All that the store finds it by. A node port is a colon and its number.
pub fn addresses_of(service: &Service) -> Vec<String> {
    let spec = service.spec();
    let own =
        spec.cluster_ip.iter().filter(|it| *it != "None").chain(spec.external_ips.items()).cloned();
    let ports = spec
        .ports
        .items()
        .iter()
        .filter_map(|port| port.node_port)
        .chain(spec.health_check_node_port);
    own.chain(balancer_addresses(service).into_iter().map(String::from))
        .chain(ports.map(|it| format!(":{it}")))
        .collect()
}

struct Allocator<'a> {
    api: &'a Api,
    key: Key,
    seed: Seed,
    checks: Checks,
}

pub fn allocate(service: &mut Service, old: Option<&Service>, api: &Api) -> Result<(), Status> {
    let (key, seed) = (Key::of(service), api.seed().of(service.namespace()).of(service.name()));
    // One that is made again gets other addresses, as it would by chance.
    let seed = api.names.last_uid(&key).filter(|_| old.is_none()).map_or(seed, |uid| seed.of(uid));
    let mut allocator = Allocator { api, key, seed, checks: Checks::default() };
    let (spec, old) = (service.spec.get_or_insert_default(), old.map(Spec::spec));
    if let Some(old) = old {
        drop_what_is_left_over(spec, old);
    }
    if spec.type_.text() == "ExternalName" {
        spec.internal_traffic_policy = None;
        spec.cluster_ips = spec.cluster_ips.take().or_else(|| Some(vec![spec.cluster_ip.clone()?]));
        return Ok(());
    }
    allocator.list_of_addresses(spec, old)?;
    allocator.families(spec, old)?;
    allocator.cluster_ip(spec, old);
    if matches!(spec.type_.text(), "NodePort" | "LoadBalancer") {
        allocator.node_ports(spec, old)?;
    }
    allocator.checks.verdict(&allocator.key)
}

/// A Service that changes its type need not also remove the fields of the old one.
fn drop_what_is_left_over(spec: &mut ServiceSpec, old: &ServiceSpec) {
    if old.type_ != spec.type_ && spec.type_.text() == "ExternalName" {
        (spec.cluster_ip, spec.cluster_ips) = (None, None);
        (spec.ip_families, spec.ip_family_policy) = (None, None);
    }
    if is_external(old) && !is_external(spec) {
        spec.external_traffic_policy = None;
    }
    if needs_health_check(old) && !needs_health_check(spec) {
        spec.health_check_node_port = None;
    }
    if old.type_ != spec.type_ && spec.type_.text() != "LoadBalancer" {
        (spec.allocate_load_balancer_node_ports, spec.load_balancer_class) = (None, None);
        for port in spec.ports.iter_mut().flatten().filter(|_| spec.type_.text() != "NodePort") {
            port.node_port = None;
        }
    }
}

impl Allocator<'_> {
    fn is_taken(&self, address: &str) -> bool {
        self.api.store().service_at(address).is_some_and(|other| Key::of(other) != self.key)
    }

    /// `clusterIPs` begins with `clusterIP`, and follows it if an update leaves the list alone.
    fn list_of_addresses(
        &self,
        spec: &ServiceSpec,
        old: Option<&ServiceSpec>,
    ) -> Result<(), Status> {
        let is_new = |_: &_| old.is_none_or(|old| old.cluster_ips != spec.cluster_ips);
        let Some(list) = spec.cluster_ips.as_deref().filter(is_new) else { return Ok(()) };
        let own = spec.cluster_ip.as_ref().or(old.and_then(|old| old.cluster_ip.as_ref()));
        let (mut checks, mut path) = (Checks::default(), "spec.clusterIPs");
        let why = match list {
            [] => return Ok(()),
            _ if own.is_none() => "must be empty when `clusterIP` is not specified",
            [first, ..] if Some(first) != own => "first value must match `clusterIP`",
            [_] => return Ok(()),
            _ if list.iter().any(|it| it == "None") => "'None' must be the first and only value",
            [_, second] if second.contains(':') => {
                if matches!(spec.ip_family_policy.text(), "" | "SingleStack") {
                    let why = "must be 'RequireDualStack' or 'PreferDualStack' when multiple cluster IPs are specified";
                    checks.invalid("spec.ipFamilyPolicy", "SingleStack", why);
                }
                path = "spec.clusterIPs[1]";
                "IPv6 is not configured on this cluster"
            }
            [_, _] => "may specify no more than one IP for each IP family",
            _ => "may only hold up to 2 values",
        };
        checks.invalid(path, list, why);
        checks.verdict(&self.key)
    }

    /// The cluster has only IPv4. A headless Service with no selector needs none of its addresses,
    /// so that one may have both families.
    fn families(&self, spec: &mut ServiceSpec, old: Option<&ServiceSpec>) -> Result<(), Status> {
        let address = spec.cluster_ip.as_deref().or(old.map(|old| old.cluster_ip.text()));
        let may_have_both = address == Some("None") && spec.selector.entries().is_empty();
        let usual = if may_have_both { "RequireDualStack" } else { "SingleStack" };
        let earlier = old.and_then(|old| old.ip_family_policy.as_deref());
        let policy = spec.ip_family_policy.get_or_insert_with(|| earlier.unwrap_or(usual).into());
        let families = spec.ip_families.get_or_insert_with(|| vec!["IPv4".into()]);
        let mut checks = Checks::default();
        if may_have_both {
            if let [first] = &families[..]
                && policy != "SingleStack"
            {
                families.push(if first == "IPv4" { "IPv6" } else { "IPv4" }.into());
            }
            return Ok(());
        } else if policy == "RequireDualStack" {
            let why = "this cluster is not configured for dual-stack services";
            checks.invalid("spec.ipFamilyPolicy", policy, why);
        }
        for (index, family) in families.iter().enumerate().filter(|(_, it)| *it == "IPv6") {
            checks.invalid(
                format!("spec.ipFamilies[{index}]"),
                family,
                "not configured on this cluster",
            );
        }
        checks.verdict(&self.key)
    }

    fn cluster_ip(&mut self, spec: &mut ServiceSpec, old: Option<&ServiceSpec>) {
        let (seed, had) = (self.seed, old.and_then(|old| old.cluster_ip.clone()));
        if let Some(asked) =
            spec.cluster_ip.as_ref().filter(|it| had.is_none() && names::ip_address(it).is_empty())
        {
            let why = match is_in_block(asked, RANGE) {
                true => self.is_taken(asked).then_some("provided IP is already allocated"),
                false => Some("the provided network does not match the current range"),
            };
            if let Some(why) = why {
                self.checks.invalid(
                    "spec.clusterIPs",
                    &[asked],
                    &format!("failed to allocate IP {asked}: {why}"),
                );
            }
        }
        // The first draws keep to a short form, which has room for all but the largest clusters.
        let mut addresses = (0..).map(|n| {
            format!(
                "10.{}.{}.{}",
                96 + n / 8 % 16,
                1 + seed.nth(n).below(255),
                1 + seed.nth(!n).below(254)
            )
        });
        spec.cluster_ip =
            spec.cluster_ip.take().or(had).or_else(|| addresses.find(|it| !self.is_taken(it)));
        spec.cluster_ips = spec.cluster_ip.clone().map(|address| vec![address]);
    }

    fn node_ports(
        &mut self,
        spec: &mut ServiceSpec,
        old: Option<&ServiceSpec>,
    ) -> Result<(), Status> {
        let (wants_them, needs_check) =
            (spec.allocate_load_balancer_node_ports != Some(false), needs_health_check(spec));
        let mut own: Vec<(i32, String)> = Vec::new();
        for (index, port) in spec.ports.iter_mut().flatten().enumerate() {
            let kept = || old?.ports.items().iter().find(|old| old.name == port.name)?.node_port;
            port.node_port = port
                .node_port
                .or_else(kept)
                .or_else(|| self.free_port(&own).filter(|_| wants_them));
            let Some(number) = port.node_port else { continue };
            let used = (number, port.protocol.text().into());
            if self.is_taken(&format!(":{number}")) || own.contains(&used) {
                self.checks.invalid(
                    format!("spec.ports[{index}].nodePort"),
                    &number,
                    "provided port is already allocated",
                );
            }
            own.push(used);
        }
        let had = old.and_then(|old| old.health_check_node_port);
        let why = match spec.health_check_node_port.filter(|_| needs_check && had.is_none()) {
            Some(port) if !NODE_PORTS.contains(&port) => {
                "is not in the valid range. The range of valid ports is 30000-32767"
            }
            Some(port)
                if self.is_taken(&format!(":{port}")) || own.iter().any(|(it, _)| *it == port) =>
            {
                "is already allocated"
            }
            _ => {
                let given = || had.or_else(|| self.free_port(&own)).filter(|_| needs_check);
                spec.health_check_node_port = spec.health_check_node_port.or_else(given);
                return Ok(());
            }
        };
        let port = spec.health_check_node_port.unwrap_or_default();
        let message = format!(
            "Internal error occurred: failed to allocate requested HealthCheck NodePort {port}: provided port {why}"
        );
        Err(Status::new(Reason::InternalError, message))
    }

    fn free_port(&self, own: &[(i32, String)]) -> Option<i32> {
        let first = self.seed.below(NODE_PORTS.len() as u64) as usize;
        let is_free = |port: &i32| {
            own.iter().all(|(it, _)| it != port) && !self.is_taken(&format!(":{port}"))
        };
        NODE_PORTS.skip(first).chain(NODE_PORTS).find(is_free)
    }
}
