//! The flow of requests through some Services, and through all that are connected to them by calls.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use imbl::OrdSet;
use k8s_openapi::api::core::v1::{Service, ServicePort};

use super::Traffic;
use crate::cluster::Sample;
use crate::network::{CallGraph, Health, Network, Peer, Route, Stop, ingress};
use api::kinds::{Amounts, ImageName, PodExt, Spec, service_selector, slices_of};
use api::{Items, Key, Meta, Pod, Text};
use text::msg;

/// Requests a second to a Service that nobody calls and that has been given no rate.
const USUAL_RATE: u16 = 20;

/// How the requests to one Service fare, in requests a second.
#[derive(Default)]
pub struct Flow {
    pub rate: f64,
    /// By the tag of the image that answers.
    served: BTreeMap<String, f64>,
    /// The latency of those, summed.
    waited: f64,
    /// What stops the first that fails, or would if any were sent.
    pub stop: Option<Stop>,
    /// Whether all of it is calls from other applications.
    pub(super) is_inner: bool,
}

#[derive(Default)]
pub struct Flows {
    pub by_service: BTreeMap<Key, Flow>,
    /// All that were looked at, whether or not they exist.
    pub services: BTreeMap<Key, Behind>,
    /// Each application, with what its requests would take and what its probes would find.
    pub pods: Vec<(Key, Amounts, (Duration, Duration, bool))>,
}

/// What is known of the pods behind a Service.
#[derive(Default)]
pub struct Behind {
    pub applications: Vec<Key>,
    /// `None` if it has no running pod to ask.
    pub callees: Option<OrdSet<Key>>,
    usual_rate: Option<u16>,
}

impl Flow {
    fn add(&mut self, rate: f64, routes: &[Route], path: &str, graph: &CallGraph) {
        // What would befall a caller that sends nothing, such as one on a dark node, counts only while nobody sends.
        match (self.rate > 0.0, rate > 0.0) {
            (true, false) => return,
            (false, true) => self.stop = None,
            _ => {}
        }
        self.rate += rate;
        for route in routes {
            let Health { success, latency, stop } = graph.at_end_of(route, path);
            self.stop = self.stop.take().or(stop);
            let served = rate * route.share * success;
            if let Some(arrival) = route.end.as_ref().ok().filter(|_| served > 0.0) {
                let first = arrival.pod.spec().containers.first();
                let image = first.and_then(|first| ImageName::parse(first.image.text()));
                *self
                    .served
                    .entry(image.map(|it| it.tag().into()).unwrap_or_default())
                    .or_default() += served;
                self.waited += served * latency.as_secs_f64();
            }
        }
    }

    /// Running totals are rounded, and not the parts, so that the parts add up. Any failure shows.
    pub fn sample(&self) -> Sample {
        let (rate, mut sum, mut counted) = (self.rate.round(), 0.0, 0);
        let mut sample = Sample::default();
        for (tag, served) in &self.served {
            sum += served;
            let total = (rate * sum / self.rate + 1e-6) as u32;
            sample.served.insert(tag.clone(), total - std::mem::replace(&mut counted, total));
        }
        sample.failed = (rate as u32).saturating_sub(counted);
        sample.latency = Duration::from_millis((1000.0 * self.waited / sum).round() as u64);
        sample
    }
}

impl Flows {
    pub fn of(network: Network, traffic: &Traffic, stale: Vec<Key>) -> Self {
        let (mut flows, mut graph) = (Self::default(), CallGraph::new(network));
        let store = network.store();
        let asked = traffic
            .program_rates
            .iter()
            .filter_map(|(key, rate)| Some((store.get::<Pod>(key)?, *rate)));
        for (pod, rate) in asked {
            graph.add(pod);
            graph.place_of(pod).into_iter().for_each(|place| graph.vertices[place].rate += rate);
        }
        flows.explore(&mut graph, network, traffic, stale);

        let (clients, exposed) = (Clients { network, traffic }, exposures(network));
        let entries = Vec::from_iter(flows.services.keys().filter_map(|key| {
            let (share, routes) = clients.routes(store.get(key)?, exposed.get(key))?;
            Some((key.clone(), share, routes))
        }));
        let called = flows.called(traffic);
        let rate_of = |key: &Key, share: f64| match traffic.rates.get(key) {
            Some(rate) => f64::from(*rate),
            None if called.contains(key) && !exposed.contains_key(key) => 0.0,
            None => share * f64::from(flows.services[key].usual_rate.unwrap_or(USUAL_RATE)),
        };
        let entries = Vec::from_iter(
            entries.into_iter().map(|(key, share, routes)| (rate_of(&key, share), key, routes)),
        );
        entries.iter().for_each(|(rate, _, routes)| graph.send(*rate, routes));
        graph.settle();

        for vertex in &graph.vertices {
            let for_probes = vertex.health.as_ref().map(|it| it.for_probes()).unwrap_or_default();
            flows.pods.push((Key::of(vertex.pod), vertex.needs(), for_probes));
            for call in &vertex.calls {
                let Some(service) = call.services.iter().find(|key| store.object(key).is_some())
                else {
                    continue;
                };
                let flow = flows.by_service.entry(service.clone()).or_default();
                flow.add(vertex.rate_served() * call.times(), &call.routes, "/", &graph);
                flow.is_inner = true;
            }
        }
        // A Service that pods call is judged by their calls, unless it has clients of its own too.
        for (rate, key, routes) in entries {
            if rate > 0.0 || !flows.by_service.contains_key(&key) {
                let path = exposed.get(&key).map_or("/", |it| &it.path);
                let flow = flows.by_service.entry(key).or_default();
                flow.add(rate, &routes, path, &graph);
                flow.is_inner = false;
            }
        }
        flows
    }

    /// Finds every Service that shares a pod or a call with one that is stale.
    fn explore<'a>(
        &mut self,
        graph: &mut CallGraph<'a>,
        network: Network<'a>,
        traffic: &Traffic,
        mut waiting: Vec<Key>,
    ) {
        let (store, mut followed) = (network.store(), 0);
        loop {
            for vertex in &graph.vertices[followed..] {
                let own = store.selecting::<Service>(vertex.pod.namespace(), vertex.pod.labels());
                waiting.extend(own.into_iter().map(Key::of));
                waiting.extend(vertex.calls.iter().flat_map(|call| call.services.clone()));
            }
            followed = graph.vertices.len();
            let Some(key) = waiting.pop() else { return };
            if self.services.contains_key(&key) {
                continue;
            }
            let linked = [&traffic.callers, &traffic.callees].map(|links| links.get(&key));
            waiting.extend(linked.into_iter().flatten().flatten().cloned());
            let service = store.get::<Service>(&key);
            let mut behind =
                Behind { callees: service.is_none().then(OrdSet::new), ..Behind::default() };
            let selector = service.and_then(service_selector);
            let pods = selector
                .iter()
                .flat_map(|selector| store.selected::<Pod>(&key.namespace, selector));
            for pod in pods.filter(|pod| pod.phase() == "Running") {
                graph.add(pod);
                let callees = behind.callees.get_or_insert_default();
                let Some(vertex) = graph.place_of(pod).map(|place| &graph.vertices[place]) else {
                    continue;
                };
                callees.extend(vertex.calls.iter().flat_map(|call| call.services.clone()));
                behind.applications.push(Key::of(pod));
                behind.usual_rate = vertex.application.usual_rate;
            }
            self.services.insert(key, behind);
        }
    }

    fn called<'s>(&'s self, traffic: &'s Traffic) -> BTreeSet<Key> {
        let callees = self.services.iter().filter_map(|(key, behind)| {
            let callees = behind.callees.as_ref().or(traffic.callees.get(key))?;
            Some(callees.iter().filter(move |callee| *callee != key))
        });
        callees.flatten().cloned().collect()
    }
}

/// How the ingress controller sends requests to a Service.
struct Exposure<'a> {
    port: &'a ServicePort,
    /// That of the first rule that leads to it.
    path: String,
    /// Of a rule's requests.
    share: f64,
}

fn exposures<'a>(network: Network<'a>) -> BTreeMap<Key, Exposure<'a>> {
    let mut exposed = BTreeMap::new();
    for rule in ingress::rules(network.store()) {
        for backend in rule.backends {
            if let Ok((_, port)) = backend.find(network.store()) {
                let path = format!("/{}", rule.path.trim_start_matches('/'));
                let known =
                    exposed.entry(backend.service).or_insert(Exposure { port, path, share: 0.0 });
                known.share = known.share.max(backend.share);
            }
        }
    }
    exposed
}

/// Whoever sends requests to a Service and is not one of the cluster's applications.
struct Clients<'a, 't> {
    network: Network<'a>,
    traffic: &'t Traffic,
}

impl<'a> Clients<'a, '_> {
    /// With the share of the usual rate that they send.
    fn routes(
        &self,
        service: &'a Service,
        exposed: Option<&Exposure>,
    ) -> Option<(f64, Vec<Route<'a>>)> {
        let (network, spec) = (self.network, service.spec());
        let has_endpoints =
            || slices_of(service, network.store()).any(|slice| !slice.endpoints.is_empty());
        if service_selector(service).is_none() && !has_endpoints() {
            return None;
        }
        let Some(Exposure { port, share, .. }) = exposed else {
            let is_public = matches!(spec.type_.text(), "NodePort" | "LoadBalancer");
            let from =
                if is_public { Peer::outside() } else { Peer::unlabelled(service.namespace()) };
            return Some((1.0, network.routes_to(from, service, spec.ports.items().first()?)));
        };
        let pods =
            self.traffic.ingress_pods.iter().filter_map(|key| network.store().get::<Pod>(key));
        let pods = Vec::from_iter(pods.filter(|pod| pod.is_ready() && pod.is_active()));
        if pods.is_empty() {
            return Some((*share, Route::stopped(Stop::refused(msg!("ingress.no-pods")))));
        }
        let routes = pods.iter().flat_map(|pod| network.routes_to(Peer::of(pod), service, port));
        let routes = routes.map(|route| Route { share: route.share / pods.len() as f64, ..route });
        Some((*share, routes.collect()))
    }
}
