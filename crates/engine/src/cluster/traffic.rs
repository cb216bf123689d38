//! Where a request to a Service goes. Like kube-proxy, this reads only the EndpointSlices, so it goes
//! on sending to a dead pod for as long as those call it ready.

use k8s_openapi::api::core::v1::{Service, ServicePort};
use k8s_openapi::api::discovery::v1::{Endpoint, EndpointConditions};

use super::Cluster;
use crate::node::Answer;
use api::kinds::{Spec, slices_of};
use api::{Items, Meta, Pod, Text, Time};

/// One place that requests go to, and what they meet there.
pub struct Route<'a> {
    pub pod: Option<&'a Pod>,
    pub answer: Answer,
    /// When the answer may change with no step taken.
    pub until: Option<Time>,
}

impl Cluster {
    /// With no ready endpoint, those that are terminating and still serving are better than none.
    pub fn routes(&self, service: &Service, port: &ServicePort, now: Time) -> Vec<Route<'_>> {
        let endpoints = slices_of(service, self.store()).filter_map(|slice| {
            let number = slice
                .ports
                .items()
                .iter()
                .find(|listed| listed.name.text() == port.name.text())?
                .port?;
            Some(slice.endpoints.iter().map(move |endpoint| (endpoint, number)))
        });
        let endpoints: Vec<(&Endpoint, i32)> = endpoints.flatten().collect();
        let those = |holds: fn(&EndpointConditions) -> bool| {
            let chosen = endpoints
                .iter()
                .filter(|(endpoint, _)| endpoint.conditions.as_ref().is_none_or(holds));
            chosen
                .map(|(endpoint, number)| {
                    self.route(self.pod_behind(endpoint, service), *number, now)
                })
                .collect::<Vec<_>>()
        };
        Some(those(|conditions| conditions.ready != Some(false)))
            .filter(|ready| !ready.is_empty())
            .unwrap_or_else(|| those(|conditions| conditions.serving == Some(true)))
    }

    pub fn route<'a>(&self, pod: Option<&'a Pod>, port: i32, now: Time) -> Route<'a> {
        let (answer, until) =
            pod.map_or((Answer::Silence, None), |pod| self.kubelet().answer(pod, port, now));
        Route { pod, answer, until }
    }

    pub fn pod_at(&self, address: &str) -> Option<&Pod> {
        self.store().all::<Pod>().find(|pod| pod.status().pod_ip.text() == address)
    }

    fn pod_behind(&self, endpoint: &Endpoint, service: &Service) -> Option<&Pod> {
        let address = endpoint.addresses.first()?;
        let named = endpoint
            .target_ref
            .as_ref()
            .and_then(|target| self.store().find::<Pod>(service.namespace(), target.name.text()));
        named.filter(|pod| pod.status().pod_ip.text() == address).or_else(|| self.pod_at(address))
    }
}
