//! The requests that flow to each Service. They are worked out again only for the Services that a
//! change can have touched, at the next tick.

mod flows;

use std::sync::Arc;
use std::time::Duration;

use imbl::{OrdMap, OrdSet};
use k8s_openapi::api::core::v1::{Namespace, Service};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use k8s_openapi::api::networking::v1::{Ingress, IngressClass, NetworkPolicy};

use super::meters::TICK;
use super::{Cluster, Sample};
use crate::network::{Application, Network, ingress, kube_dns};
use crate::node::is_over_its_limit;
use api::kinds::{Amounts, SERVICE_NAME, Spec, service_selector, slices_of};
use api::relations::pod_selector;
use api::{Change, Key, Labels, Meta, Object, Pod, Resource, Store, Time};
pub use flows::Flow;
use flows::Flows;

/// How long clients wait for a new Service that has pods. For one that has none they wait less.
const START_UP: Duration = Duration::from_secs(60);
/// The requests that programs make are counted over this long, and then join the flow.
const WINDOW: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Default)]
pub struct Traffic {
    /// Requests a second, for the Services that a fault has given a rate.
    pub(crate) rates: OrdMap<Key, u32>,
    /// The same for pods, from the programs in other pods.
    program_rates: OrdMap<Key, f64>,
    window_ends: Option<Time>,

    stale: OrdSet<Key>,
    is_all_stale: bool,
    /// When what is stale is worked out again, and the latest step that made it so.
    due: Option<Time>,
    cause: u64,
    /// The Services whose clients are still waiting for them to come up.
    starting: OrdSet<(Time, Key)>,

    /// Whom the pods of each Service call, and the other way round.
    callees: OrdMap<Key, OrdSet<Key>>,
    callers: OrdMap<Key, OrdSet<Key>>,
    /// The pods of each Service that are applications, and so are given a load.
    loaded: OrdMap<Key, Vec<Key>>,
    /// What the probes of those pods would last have found.
    probed: OrdMap<Key, (Duration, Duration, bool)>,
    /// The Services whose endpoints were written by hand, which any pod may be among.
    without_selector: OrdSet<Key>,
    ingress_pods: OrdSet<Key>,
}

impl Traffic {
    fn note_pod(&mut self, pod: &Pod, store: &Store) {
        if pod.status().pod_ip.is_none() {
            return;
        }
        let services = store.selecting::<Service>(pod.namespace(), pod.labels());
        self.stale.extend(services.into_iter().map(Key::of));
        self.stale.extend(self.without_selector.iter().cloned());
        self.is_all_stale |= ingress::is_controller(pod);
    }

    fn note_slice(&mut self, slice: &Object) {
        let name = slice.labels().get(SERVICE_NAME);
        self.stale.extend(name.map(|name| Key::new(Service::kind(), slice.namespace(), name)));
    }

    fn note_change(&mut self, change: &Change, store: &Store) {
        let (key, sides) = (change.object().key(), change.old.iter().chain(&change.new));
        if key.is::<Pod>() {
            sides.filter_map(Object::typed).for_each(|pod| self.note_pod(pod, store));
            match change.sides::<Pod>() {
                (_, None) => drop((self.ingress_pods.remove(key), self.probed.remove(key))),
                (_, Some(pod)) if ingress::is_controller(pod) => {
                    drop(self.ingress_pods.insert(key.clone()))
                }
                _ => {}
            }
        } else if key.is::<Service>() {
            self.stale.insert(key.clone());
            self.is_all_stale |= *key == kube_dns();
        } else if key.is::<EndpointSlice>() {
            sides.for_each(|slice| self.note_slice(slice));
        } else if key.is::<NetworkPolicy>() {
            for selector in sides.filter_map(pod_selector) {
                // The usual clients count as a pod with no labels.
                self.is_all_stale |= selector.matches(&Labels::new());
                for pod in store.selected::<Pod>(&key.namespace, &selector) {
                    self.note_pod(pod, store);
                }
            }
        } else if key.kind.pod_spec.is_some() {
            let both = change.old.as_ref().zip(change.new.as_ref());
            let said = Application::annotations;
            self.is_all_stale |= both.is_some_and(|(old, new)| said(old) != said(new));
        } else {
            self.is_all_stale |= [Namespace::kind(), Ingress::kind(), IngressClass::kind()]
                .contains(&key.kind)
                || ingress::gateway::is_gateway_kind(key.kind);
        }
    }

    fn plan(&mut self, now: Time) {
        if self.due.is_none() && (self.is_all_stale || !self.stale.is_empty()) {
            self.due = Some(now.next_tick(TICK));
        }
    }

    pub(super) fn next_event(&self) -> Option<Time> {
        let start = self.starting.get_min().map(|(at, _)| *at);
        [self.due, self.window_ends, start].into_iter().flatten().min()
    }

    fn remember_calls(&mut self, caller: &Key, callees: OrdSet<Key>) {
        for earlier in self.callees.remove(caller).unwrap_or_default() {
            self.callers.entry(earlier).or_default().remove(caller);
        }
        for callee in &callees {
            self.callers.entry(callee.clone()).or_default().insert(caller.clone());
        }
        if !callees.is_empty() {
            self.callees.insert(caller.clone(), callees);
        }
    }
}

impl Cluster {
    pub fn network(&self) -> Network<'_> {
        Network { api: &self.api, kubelet: self.kubelet() }
    }

    pub(crate) fn callees(&self, service: &Key) -> impl Iterator<Item = &Key> + use<'_> {
        self.traffic.callees.get(service).into_iter().flatten()
    }

    pub(crate) fn next_network_change(&self) -> Option<Time> {
        self.kubelet().proxy.next_arrival().into_iter().chain(self.traffic.next_event()).min()
    }

    /// How the requests to a Service would fare just now. `None` if it has nowhere to send any.
    pub fn flow(&self, service: &Key) -> Option<Flow> {
        Flows::of(self.network(), &self.traffic, vec![service.clone()]).by_service.remove(service)
    }

    /// Notes what a step can have changed: what it wrote, and the inside of the pod that it was about.
    pub(super) fn note_for_traffic(&mut self, changes: &[Change], subject: Option<&Key>) {
        if self.is_observed() {
            return;
        }
        let (now, store) = (self.now(), self.api.store());
        for change in changes {
            self.traffic.note_change(change, store);
            if change.new.is_none() {
                self.meters.remove(change.object().key());
            }
        }
        if let Some(pod) = subject.and_then(|key| store.get(key)) {
            self.traffic.note_pod(pod, store);
        }
        if let Some(kubelet) = Self::kubelet_in(&mut self.components) {
            let slices = changes.iter().filter(|it| it.object().key().is::<EndpointSlice>());
            slices.for_each(|slice| kubelet.proxy.send(slice, now));
        }
        self.traffic.cause = self.next_serial();
        self.traffic.plan(now);
    }

    /// For a fault that is not about one object.
    pub(super) fn make_all_traffic_stale(&mut self) {
        self.traffic.is_all_stale = true;
        self.traffic.plan(self.now());
    }

    /// Notes what has happened on the nodes between steps.
    pub(super) fn follow_nodes(&mut self) {
        let (now, store) = (self.now(), self.api.store());
        let Some(kubelet) = Self::kubelet_in(&mut self.components) else { return };
        while let Some(slice) = kubelet.proxy.take_arrived(now) {
            self.traffic.note_slice(slice.object());
        }
        for key in std::mem::take(&mut kubelet.changed) {
            store.get(&key).into_iter().for_each(|pod| self.traffic.note_pod(pod, store));
        }
        self.traffic.is_all_stale |= std::mem::take(&mut kubelet.has_disk_changed);
        if !kubelet.requests.is_empty() {
            self.traffic.window_ends.get_or_insert(now.floor(TICK) + WINDOW);
        }
        self.traffic.plan(now);
    }

    /// Works out the flows that are due.
    pub(super) fn update_traffic(&mut self) {
        let now = self.now();
        if self.traffic.next_event().is_none_or(|due| due > now) {
            return;
        }
        let mut stale = Vec::from_iter(std::mem::take(&mut self.traffic.stale));
        while self.traffic.starting.get_min().is_some_and(|(at, _)| *at <= now) {
            stale.extend(self.traffic.starting.remove_min().map(|(_, service)| service));
        }
        if std::mem::take(&mut self.traffic.is_all_stale) {
            stale.extend(self.store().all::<Service>().map(Key::of));
        }
        if self.traffic.window_ends.take_if(|end| *end <= now).is_some() {
            self.count_program_requests();
        }
        self.traffic.due = None;
        if !self.is_in_playback {
            let flows = Flows::of(self.network(), &self.traffic, stale);
            self.adopt_flows(flows);
        }
    }

    /// A rate moves half way to what was counted, so that a client which waits for each answer settles.
    fn count_program_requests(&mut self) {
        let kubelet = Self::kubelet_in(&mut self.components);
        let counts = kubelet.map(|it| std::mem::take(&mut it.requests)).unwrap_or_default();
        let earlier = std::mem::take(&mut self.traffic.program_rates);
        for pod in counts.keys().chain(earlier.keys()) {
            let counted = f64::from(counts.get(pod).copied().unwrap_or(0)) / WINDOW.as_secs_f64();
            let before = earlier.get(pod).copied().unwrap_or(0.0);
            // It stays for one more window at nothing, which takes the load off the pod.
            if before + counted > 0.0 {
                let rate = Some((before + counted) / 2.0).filter(|rate| *rate > 0.05);
                self.traffic.program_rates.insert(pod.clone(), rate.unwrap_or(0.0));
                self.traffic.window_ends = Some(self.api.now() + WINDOW);
            }
        }
    }

    fn adopt_flows(&mut self, Flows { mut by_service, services, pods }: Flows) {
        let now = self.now();
        for key in services.keys() {
            for pod in self.traffic.loaded.remove(key).unwrap_or_default() {
                self.api.demand.set_serving(&pod, Amounts::default());
            }
        }
        for (key, behind) in services {
            // A Service that has lost all its pods is still the one that would make the calls.
            if let Some(callees) = behind.callees {
                self.traffic.remember_calls(&key, callees);
            }
            if !behind.applications.is_empty() {
                self.traffic.loaded.insert(key.clone(), behind.applications);
            }
            self.record_flow(&key, by_service.remove(&key));
        }
        for (pod, needs, for_probes) in pods {
            self.api.demand.set_serving(&pod, needs);
            if needs.memory > 0 {
                self.hold_to_memory_limit(&pod);
            }
            if self.traffic.probed.insert(pod.clone(), for_probes) != Some(for_probes)
                && let Some(kubelet) = Self::kubelet_in(&mut self.components)
            {
                kubelet.probe_again(&pod, now);
            }
        }
        self.run_programs(Some(self.traffic.cause));
    }

    /// A pod whose requests take more memory than its limit is killed.
    fn hold_to_memory_limit(&mut self, key: &Key) {
        let (store, now) = (self.store().clone(), self.now());
        let Some(pod) = store.get::<Pod>(key) else { return };
        let wanted = self.api.demand.metrics(&store).wanted(pod).unwrap_or_default();
        if is_over_its_limit(pod, wanted.memory as i64)
            && self.on_nodes(|kubelet| kubelet.oom_kill(pod, now)).is_ok()
        {
            self.traffic.note_pod(pod, &store);
            self.traffic.plan(now);
        }
    }

    /// Clients give a new Service time to come up, so that its count starts at nothing.
    fn record_flow(&mut self, key: &Key, flow: Option<Flow>) {
        let (now, store) = (self.now(), self.api.store());
        self.traffic.without_selector.remove(key);
        let Some((service, flow)) = store.get::<Service>(key).zip(flow) else {
            return self.meters.remove(key);
        };
        if service_selector(service).is_none() {
            self.traffic.without_selector.insert(key.clone());
        }
        let has_pods = slices_of(service, store).any(|slice| !slice.endpoints.is_empty());
        let due = service.created() + if has_pods { START_UP } else { START_UP / 12 };
        let is_new = self.meters.latest(key).is_none_or(|last| *last == Sample::default());
        let mut sample = flow.sample();
        if now < due && sample.failed > 0 && is_new {
            self.traffic.starting.insert((due, key.clone()));
            sample = Sample::default();
        }
        self.meters.record(now, key, Arc::new(sample));
        self.meters.set_inner(key, flow.is_inner);
    }
}
