//! The run at one position, as the screen and the lessons see it.

use std::collections::VecDeque;
use std::time::Duration;

use k8s_openapi::api::core::v1::Service;

use super::Chart;
use crate::cluster::{Cluster, Component, Meters};
use crate::informer::Countdown;
use crate::network::{Application, Peer, Route, services_at};
use crate::trace::Step;
use api::kinds::Spec;
use api::{Demand, Items, Key, Meta, Pod, Request, Store, Time};

/// All that the screen may know.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub objects: &'a Store,
    /// Changes whenever `objects` does, along one future.
    pub position: u64,
    pub now: Time,
    pub elapsed: Duration,
    /// The latest steps, oldest first.
    pub steps: &'a VecDeque<Step>,
    /// How many steps have been rewound and can be played again.
    pub ahead: u64,
    /// The request that the latest step was, if it was one.
    pub request: Option<&'a Request>,
    pub chart: Option<&'a Chart>,
    pub(super) cluster: &'a Cluster,
}

impl<'a> View<'a> {
    /// For the faults and the add-ons, which read it for themselves.
    pub fn cluster(&self) -> &'a Cluster {
        self.cluster
    }

    pub fn countdown(&self, key: &Key) -> Option<&'a Countdown> {
        self.cluster.countdown(key).filter(|countdown| countdown.until > self.now)
    }

    /// From when until when the kubelet is busy with a pod, as with the pull of its image.
    pub fn kubelet_wait(&self, pod: &Key) -> Option<(Time, Time)> {
        let kubelet = self.components().find(|component| !component.is_in_control_plane())?;
        let until = kubelet.informer.as_ref()?.queue().due(pod)?;
        let is_about_it = |step: &&Step| step.subject.as_ref() == Some(pod) && !step.is_quiet();
        Some((self.steps.iter().rfind(is_about_it)?.time, until)).filter(|_| until > self.now)
    }

    /// The endpoints of a Service that would not answer its requests.
    pub fn unanswering(&self, service: &'a Service) -> Vec<Key> {
        let Some(port) = service.spec().ports.items().first() else { return Vec::new() };
        let network = self.cluster.network();
        let routes = network.routes_to(Peer::unlabelled(service.namespace()), service, port);
        let culprit = |route: Route| {
            let stop = route.end.map_or_else(Some, |arrival| network.refusal(&arrival, "/"));
            stop?.subject.filter(Key::is::<Pod>)
        };
        routes.into_iter().filter_map(culprit).collect()
    }

    /// One of the latest steps.
    pub fn step(&self, number: u64) -> Option<&'a Step> {
        self.steps.get(number.checked_sub(self.steps.front()?.number)? as usize)
    }

    /// The Services that a pod calls. `None` if it is no application, or does not run.
    pub fn called_by(&self, pod: &Pod) -> Option<Vec<Key>> {
        let calls = Application::of(pod, self.cluster.network())?.calls;
        Some(calls.iter().flat_map(|target| services_at(pod.namespace(), target)).collect())
    }

    /// The Services that the pods of a Service called, when it last had any.
    pub fn callees(&self, service: &Key) -> impl Iterator<Item = &'a Key> + use<'a> {
        self.cluster.callees(service)
    }

    pub fn next_countdown(&self) -> Option<(Option<&'a Key>, Countdown)> {
        self.cluster.next_countdown()
    }

    /// The control-plane components that are not running.
    pub fn stopped(&self) -> Vec<&'static str> {
        self.cluster.stopped()
    }

    /// Whether every controller is running, and none is troubled.
    pub fn is_sound(&self) -> bool {
        self.stopped().is_empty() && !self.components().any(Component::is_troubled)
    }

    pub fn components(&self) -> impl Iterator<Item = &'a Component> + use<'a> {
        self.cluster.components()
    }

    /// The resourceVersion of the latest write.
    pub fn version(&self) -> u64 {
        self.cluster.api().version()
    }

    /// Whether every request to a Service would be answered just now.
    pub fn is_serving(&self, service: &Service) -> bool {
        self.cluster.flow(&Key::of(service)).is_some_and(|flow| flow.stop.is_none())
    }

    /// When requests may next fare otherwise, with no step to say so.
    pub fn next_network_change(&self) -> Option<Time> {
        self.cluster.next_network_change()
    }

    pub fn meters(&self) -> &'a Meters {
        self.cluster.meters()
    }

    pub fn demand(&self) -> &'a Demand {
        &self.cluster.api().demand
    }

    /// Whether what a pod does is made up, since its image or its command is not simulated.
    pub fn is_stand_in(&self, pod: &Pod) -> bool {
        self.cluster.kubelet().stands_in_for(&Key::of(pod)).is_some()
    }

    pub fn is_cut_off(&self, node: &str) -> bool {
        self.cluster.kubelet().is_cut_off(node)
    }

    /// Whether it is of a real cluster, of which only some kinds in one namespace are known.
    pub fn is_observed(&self) -> bool {
        self.cluster.is_observed()
    }
}
