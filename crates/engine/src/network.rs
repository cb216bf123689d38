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
pub const LOOPBACK: &str = "127.0.0.1";
const DOMAIN: &str = "cluster.local";

pub fn search_path(namespace: &str) -> [String; 3] {
    [format!("{namespace}.svc.{DOMAIN}"), format!("svc.{DOMAIN}"), DOMAIN.into()]
}

/// As a pod in `namespace` would ask. An address, and `localhost`, stand for themselves.
pub fn look_up(store: &Store, namespace: &str, name: &str) -> Lookup {
    let name = name.to_lowercase();
    if name == "localhost" || name.parse::<Ipv4Addr>().is_ok() {
        let address = if name == "localhost" { LOOPBACK } else { &name };
        return Lookup { addresses: vec![address.into()], name, ..Lookup::default() };
    }
    let longer = search_path(namespace).map(|domain| format!("{name}.{domain}"));
    let is_whole = name.ends_with('.') || name.ends_with(DOMAIN);
    let candidates =
        longer.into_iter().filter(|_| !is_whole).chain([name.trim_end_matches('.').into()]);
    let mut lookup = Lookup::default();
    for name in candidates {
        let alias_of =
            service_named(store, &name).and_then(|service| service.spec().external_name.clone());
        let addresses =
            addresses_of(store, alias_of.as_deref().unwrap_or(&name).trim_end_matches('.'));
        if !addresses.is_empty() || alias_of.is_some() {
            return Lookup { name, alias_of, addresses, ..lookup };
        }
        lookup.missed.push(name);
    }
    lookup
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
