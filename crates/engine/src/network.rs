//! Names and addresses: what the cluster's DNS answers, and where kube-proxy sends a connection.
//!
//! Both read only Services and EndpointSlices, so they go on naming a dead pod for as long as those do.

use core::net::Ipv4Addr;

use k8s_openapi::api::core::v1::{Service, ServicePort};
use k8s_openapi::api::discovery::v1::{Endpoint, EndpointConditions};
use sh::{ConnectError, Lookup};

use api::kinds::{PodExt, Spec, is_ready, slices_of};
use api::{Items, Meta, Pod, Store, Text};

pub const NAME_SERVER: &str = "10.96.0.10";
const NODES_NAME_SERVER: &str = "10.0.0.2";
pub const LOOPBACK: &str = "127.0.0.1";
const DOMAIN: &str = "cluster.local";

/// What a pod's `/etc/resolv.conf` says.
pub struct Resolver {
    servers: Vec<String>,
    search: Vec<String>,
    options: Vec<String>,
}

impl Resolver {
    pub fn in_namespace(namespace: &str) -> Self {
        let search =
            vec![format!("{namespace}.svc.{DOMAIN}"), format!("svc.{DOMAIN}"), DOMAIN.into()];
        Self { servers: vec![NAME_SERVER.into()], search, options: vec!["ndots:5".into()] }
    }

    /// A pod on the host's network has the node's resolver, unless it asks for the cluster's.
    pub fn of(pod: &Pod) -> Self {
        let outside = |servers| Self { servers, search: Vec::new(), options: Vec::new() };
        let mut resolver = match (pod.spec().dns_policy.text(), pod.spec().host_network) {
            ("None", _) => outside(Vec::new()),
            ("Default", _) | ("ClusterFirst", Some(true)) => {
                outside(vec![NODES_NAME_SERVER.into()])
            }
            _ => Self::in_namespace(pod.namespace()),
        };
        let Some(config) = &pod.spec().dns_config else { return resolver };
        resolver.servers.extend_from_slice(config.nameservers.items());
        resolver.search.extend_from_slice(config.searches.items());
        for option in config.options.items() {
            let name = option.name.text();
            resolver.options.retain(|known| known.split(':').next() != Some(name));
            resolver
                .options
                .push(option.value.as_ref().map_or(name.into(), |value| format!("{name}:{value}")));
        }
        resolver
    }

    pub fn text(&self) -> String {
        let listed = |word: &str, all: &[String]| {
            (!all.is_empty()).then(|| format!("{word} {}\n", all.join(" ")))
        };
        let servers = self.servers.iter().map(|server| format!("nameserver {server}\n"));
        listed("search", &self.search)
            .into_iter()
            .chain(servers)
            .chain(listed("options", &self.options))
            .collect()
    }

    /// An address, and `localhost`, stand for themselves.
    pub fn look_up(&self, store: &Store, name: &str) -> Lookup {
        let name = name.to_lowercase();
        if name == "localhost" || name.parse::<Ipv4Addr>().is_ok() {
            let address = if name == "localhost" { LOOPBACK } else { &name };
            return Lookup { addresses: vec![address.into()], name, ..Lookup::default() };
        }
        let is_whole = name.ends_with('.') || name.ends_with(DOMAIN);
        let longer =
            self.search.iter().filter(|_| !is_whole).map(|domain| format!("{name}.{domain}"));
        let (mut lookup, knows_the_cluster) =
            (Lookup::default(), self.servers.first().is_some_and(|it| it == NAME_SERVER));
        for name in longer.chain([name.trim_end_matches('.').into()]) {
            let alias_of = service_named(store, &name)
                .and_then(|service| service.spec().external_name.clone());
            let addresses =
                addresses_of(store, alias_of.as_deref().unwrap_or(&name).trim_end_matches('.'));
            if knows_the_cluster && (!addresses.is_empty() || alias_of.is_some()) {
                return Lookup { name, alias_of, addresses, ..lookup };
            }
            lookup.missed.push(name);
        }
        lookup
    }
}

fn service_named<'a>(store: &'a Store, name: &str) -> Option<&'a Service> {
    let (name, namespace) = name.strip_suffix(DOMAIN)?.strip_suffix(".svc.")?.split_once('.')?;
    store.find(namespace, name)
}

fn addresses_of(store: &Store, name: &str) -> Vec<String> {
    let (first, rest) = name.split_once('.').unwrap_or_default();
    // A headless Service has no address of its own. Its name stands for those of its ready pods.
    let members = |service, hostname: Option<&str>| {
        let ready =
            slices_of(service, store).flat_map(|slice| &slice.endpoints).filter(|it| is_ready(it));
        let named =
            ready.filter(|endpoint| hostname.is_none_or(|name| endpoint.hostname.text() == name));
        named.filter_map(|endpoint| endpoint.addresses.first().cloned()).collect()
    };
    match (service_named(store, name), service_named(store, rest)) {
        (Some(service), _) if service.spec().cluster_ip.text() == "None" => members(service, None),
        (Some(service), _) => Vec::from_iter(service.spec().cluster_ip.clone()),
        (_, Some(service)) => members(service, Some(first)),
        _ if rest.ends_with(&format!(".pod.{DOMAIN}")) => {
            Vec::from_iter(first.replace('-', ".").parse::<Ipv4Addr>().map(|it| it.to_string()))
        }
        _ => Vec::new(),
    }
}

/// The pods that a port of a Service leads to, each with its own port. With no ready endpoint, those
/// that are terminating and still serving are better than none.
pub fn backends<'a>(
    store: &'a Store,
    service: &Service,
    port: &ServicePort,
) -> Vec<(Option<&'a Pod>, u16)> {
    let endpoints = slices_of(service, store).filter_map(|slice| {
        let listed =
            slice.ports.items().iter().find(|listed| listed.name.text() == port.name.text())?;
        let number = u16::try_from(listed.port?).ok()?;
        Some(slice.endpoints.iter().map(move |endpoint| (endpoint, number)))
    });
    let endpoints: Vec<(&Endpoint, u16)> = endpoints.flatten().collect();
    let those = |holds: fn(&EndpointConditions) -> bool| {
        let chosen =
            endpoints.iter().filter(|(endpoint, _)| endpoint.conditions.as_ref().is_none_or(holds));
        Vec::from_iter(
            chosen.map(|(endpoint, number)| (pod_behind(store, endpoint, service), *number)),
        )
    };
    Some(those(|conditions| conditions.ready != Some(false)))
        .filter(|ready| !ready.is_empty())
        .unwrap_or_else(|| those(|conditions| conditions.serving == Some(true)))
}

fn pod_behind<'a>(store: &'a Store, endpoint: &Endpoint, service: &Service) -> Option<&'a Pod> {
    let address = endpoint.addresses.first()?;
    let target = endpoint.target_ref.as_ref();
    let named =
        target.and_then(|target| store.find::<Pod>(service.namespace(), target.name.text()));
    named.filter(|pod| pod.status().pod_ip.text() == address).or_else(|| pod_at(store, address))
}

fn pod_at<'a>(store: &'a Store, address: &str) -> Option<&'a Pod> {
    store.all::<Pod>().find(|pod| pod.status().pod_ip.text() == address && !pod.is_finished())
}

pub fn service_at<'a>(store: &'a Store, address: &str) -> Option<&'a Service> {
    store.all::<Service>().find(|service| service.spec().cluster_ip.text() == address)
}

/// The pod and the port that a connection arrives at. Of a Service's pods, `lot` picks one.
pub fn destination<'a>(
    store: &'a Store,
    address: &str,
    port: u16,
    lot: u64,
) -> Result<(&'a Pod, u16), ConnectError> {
    let (pod, port) = match service_at(store, address) {
        None => (pod_at(store, address), port),
        Some(service) => {
            let offered = service.spec().ports.items().iter().find(|it| it.port == i32::from(port));
            let backends = backends(store, service, offered.ok_or(ConnectError::Unreachable)?);
            let chosen = backends.get((lot % backends.len().max(1) as u64) as usize);
            *chosen.ok_or(ConnectError::Refused)?
        }
    };
    Ok((pod.ok_or(ConnectError::Unreachable)?, port))
}
