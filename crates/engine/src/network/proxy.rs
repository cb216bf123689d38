//! kube-proxy: from a port of a Service to its pods, by the EndpointSlices that the nodes have heard of.

use std::collections::BTreeMap;
use std::time::Duration;

use imbl::Vector;
use k8s_openapi::api::core::v1::{Node, Service, ServicePort};
use k8s_openapi::api::discovery::v1::Endpoint;

use super::{Network, Peer, Route, Stop};
use api::kinds::{NodeExt, Spec, is_in_block, is_ready, slices_of};
use api::{Change, Items, Key, Meta, Pod, Store, Text, Time};
use text::msg;

/// How long a change of endpoints takes to reach the nodes.
const LAG: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, Default)]
pub struct Proxy {
    slices: Store,
    in_flight: Vector<(Time, Change)>,
}

/// The address at which a connection comes to a Service.
#[derive(Clone, Copy)]
pub(super) enum Entry<'a> {
    ClusterIp,
    NodePort(&'a Node),
    LoadBalancer,
}

impl Proxy {
    pub fn send(&mut self, slice: &Change, now: Time) {
        self.in_flight.push_back((now + LAG, slice.clone()));
    }

    pub fn next_arrival(&self) -> Option<Time> {
        self.in_flight.front().map(|(at, _)| *at)
    }

    pub fn take_arrived(&mut self, now: Time) -> Option<Change> {
        self.next_arrival().filter(|at| *at <= now)?;
        let (_, change) = self.in_flight.pop_front()?;
        self.slices.set(change.object().key(), change.new.clone());
        Some(change)
    }
}

/// The endpoints of one port of a Service, each with its own port. With none that is ready, those
/// that are terminating and still serving are better than none.
fn endpoints<'a>(
    slices: &'a Store,
    service: &Service,
    port: &ServicePort,
    only_on: Option<&str>,
) -> Vec<(&'a Endpoint, u16)> {
    let mut all = Vec::new();
    for slice in slices_of(service, slices) {
        let listed = slice.ports.items().iter().find(|it| it.name.text() == port.name.text());
        let Some(number) = listed.and_then(|it| u16::try_from(it.port?).ok()) else { continue };
        let is_near = |it: &&Endpoint| only_on.is_none_or(|node| it.node_name.text() == node);
        all.extend(slice.endpoints.iter().filter(is_near).map(|endpoint| (endpoint, number)));
    }
    let is_serving = |it: &Endpoint| it.conditions.as_ref().and_then(|it| it.serving) == Some(true);
    let has_ready = all.iter().any(|(endpoint, _)| is_ready(endpoint));
    all.retain(|(endpoint, _)| if has_ready { is_ready(endpoint) } else { is_serving(endpoint) });
    all
}

impl<'a> Network<'a> {
    /// The same as [`Self::routes`], for a client that has the Service's address. Outside the
    /// cluster that is its load balancer's.
    pub fn routes_to(
        self,
        from: Peer<'a>,
        service: &'a Service,
        port: &ServicePort,
    ) -> Vec<Route<'a>> {
        let is_outside = from.pod.is_none() && from.namespace.is_empty();
        let entry = if is_outside { Entry::LoadBalancer } else { Entry::ClusterIp };
        self.through(from, service, port, entry)
    }

    pub(super) fn through(
        self,
        mut from: Peer<'a>,
        service: &'a Service,
        port: &ServicePort,
        entry: Entry<'a>,
    ) -> Vec<Route<'a>> {
        if let Err(stop) = self.admit(from, service, entry) {
            return Route::stopped(stop.about(Key::of(service)));
        }
        let (spec, name) = (service.spec(), service.name());
        let is_local = match entry {
            Entry::ClusterIp => spec.internal_traffic_policy.text() == "Local",
            _ => spec.external_traffic_policy.text() == "Local",
        };
        let node = match entry {
            Entry::ClusterIp => from.node,
            Entry::NodePort(node) => Some(node.name()),
            Entry::LoadBalancer => None,
        };
        // A node that passes a connection on to another puts its own address on it.
        if !is_local && !matches!(entry, Entry::ClusterIp) {
            let first = self.store().all::<Node>().next();
            let node = if let Entry::NodePort(node) = entry { Some(node) } else { first };
            let address = node.and_then(|node| node.status().addresses.items().first());
            from = Peer { address: address.map_or("", |it| &it.address), ..Peer::outside() };
        }
        // A Service's first endpoints are used at once, since a script's next command takes no time.
        let only_on = node.filter(|_| is_local);
        let mut chosen = endpoints(&self.kubelet.proxy.slices, service, port, only_on);
        if chosen.is_empty() {
            chosen = endpoints(self.store(), service, port, only_on);
        }
        self.prefer_close(&mut chosen, service, node);
        if chosen.is_empty() {
            let stop = match only_on {
                Some(node) if !endpoints(self.store(), service, port, None).is_empty() => {
                    Stop::dropped(msg!("network.no-local-endpoints", service = name, node))
                }
                _ => Stop::refused(msg!("network.no-endpoints", service = name)),
            };
            return Route::stopped(stop.about(Key::of(service)));
        }
        // A load balancer shares evenly between nodes, however many pods each has.
        let is_by_node = is_local && matches!(entry, Entry::LoadBalancer);
        let group =
            |endpoint: &'a Endpoint| if is_by_node { endpoint.node_name.text() } else { "" };
        let mut sizes: BTreeMap<&str, usize> = BTreeMap::new();
        chosen.iter().for_each(|(endpoint, _)| *sizes.entry(group(endpoint)).or_default() += 1);
        let route = |(endpoint, port): (&'a Endpoint, u16)| {
            let address = endpoint.addresses.first().map_or("", String::as_str);
            Route {
                share: 1.0 / (sizes.len() * sizes[group(endpoint)]) as f64,
                end: self.reach(from, self.pod_behind(endpoint, address, service), address, port),
            }
        };
        chosen.into_iter().map(route).collect()
    }

    fn admit(self, from: Peer, service: &Service, entry: Entry) -> Result<(), Stop> {
        let ranges = service.spec().load_balancer_source_ranges.items();
        let is_allowed = || ranges.iter().any(|range| is_in_block(from.address, range.trim()));
        match entry {
            Entry::NodePort(node) => self.pass_node(node.name()),
            Entry::LoadBalancer if !ranges.is_empty() && !is_allowed() => {
                let (service, address) = (service.name(), from.address);
                Err(Stop::dropped(msg!("network.source-ranges", service, address)))
            }
            _ => Ok(()),
        }
    }

    /// `trafficDistribution`, which is only a preference.
    fn prefer_close(
        self,
        chosen: &mut Vec<(&Endpoint, u16)>,
        service: &Service,
        node: Option<&str>,
    ) {
        let preference = service.spec().traffic_distribution.text();
        let node = node.filter(|_| !preference.is_empty());
        let Some(node) = node.and_then(|name| self.store().find::<Node>("", name)) else { return };
        let mut keep = |is_close: &dyn Fn(&Endpoint) -> bool| {
            if chosen.iter().any(|(endpoint, _)| is_close(endpoint)) {
                chosen.retain(|(endpoint, _)| is_close(endpoint));
            }
        };
        keep(&|endpoint| endpoint.zone.text() == node.zone());
        if preference == "PreferSameNode" {
            keep(&|endpoint| endpoint.node_name.text() == node.name());
        }
    }

    fn pod_behind(self, endpoint: &Endpoint, address: &str, service: &Service) -> Option<&'a Pod> {
        // Only the address counts, but a controller's reference is a quicker way to the same pod.
        let target = endpoint.target_ref.as_ref().filter(|it| it.uid.is_some());
        let Some(target) = target else { return self.pod_at(address) };
        let namespace = target.namespace.as_deref().unwrap_or(service.namespace());
        let named = self.store().find::<Pod>(namespace, target.name.text());
        named.filter(|pod| pod.status().pod_ip.text() == address)
    }
}
