//! What the requests to a Service meet.

use k8s_openapi::api::core::v1::{Service, ServicePort};

use super::Cluster;
use crate::network;
use crate::node::Answer;
use api::{Pod, Time};

/// One place that requests go to, and what they meet there.
pub struct Route<'a> {
    pub pod: Option<&'a Pod>,
    pub answer: Answer,
}

impl Cluster {
    pub fn routes(&self, service: &Service, port: &ServicePort, now: Time) -> Vec<Route<'_>> {
        let kubelet = self.kubelet();
        let route = |(pod, port): (Option<_>, u16)| Route {
            pod,
            answer: pod.map_or(Answer::Silence, |pod| kubelet.answer(pod, port, now)),
        };
        network::backends(self.store(), service, port).into_iter().map(route).collect()
    }
}
