//! The pods behind a Service, as both kinds of endpoint list need them.

use std::collections::BTreeSet;

use k8s_openapi::api::core::v1::{ObjectReference, Service, ServicePort};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use md5::{Digest, Md5};

use super::pod_control::containers_and_sidecars;
use crate::informer::Pass;
use api::kinds::{PodExt, Spec};
use api::{Change, Items, Key, Labels, Meta, Pod, Selector, Store, Text, Time};
use text::msg;

pub const TRIGGER_TIME: &str = "endpoints.kubernetes.io/last-change-trigger-time";

pub struct Backend<'a> {
    pub pod: &'a Pod,
    pub ports: Vec<Port>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Port {
    pub name: String,
    pub number: i32,
    pub protocol: String,
    pub app_protocol: Option<String>,
}

/// Upstream puts ports in the order of a hash of what Go prints for each. `fields` is that text,
/// up to the `AppProtocol`.
pub fn in_order(ports: &[Port], fields: fn(&Port) -> String) -> Vec<&Port> {
    let mut ports = Vec::from_iter(ports);
    ports.sort_by_cached_key(|port| {
        let (fields, last) = (fields(port), port.app_protocol.as_deref().unwrap_or("<nil>"));
        Md5::digest(format!("(v1.EndpointPort){{{fields} AppProtocol:(*string){last}}}"))
    });
    ports
}

fn is_listed(pod: &Pod) -> bool {
    pod.status().pod_ip.is_some() && !pod.is_finished()
}

/// The Service that has changed, or those that a pod has joined, left or changed within.
pub fn services_concerned(change: &Change, cache: &Store) -> Vec<Key> {
    let object = change.object();
    if object.key().is::<Service>() {
        return vec![object.key().clone()];
    }
    let (old, new) = change.sides::<Pod>();
    let [old, new] = [old, new].map(|pod| {
        pod.filter(|pod| is_listed(pod))
            .map(|pod| (pod.is_ready(), pod.is_being_deleted(), pod.labels()))
    });
    if old == new {
        return Vec::new();
    }
    let mut sides = Vec::from_iter(old.iter().chain(&new).map(|(.., labels)| *labels));
    sides.dedup();
    let services =
        sides.into_iter().flat_map(|labels| cache.selecting::<Service>(object.namespace(), labels));
    BTreeSet::from_iter(services.map(Key::of)).into_iter().collect()
}

pub fn of<'a>(pass: &mut Pass<'a>, service: &Service, selector: &Selector) -> Vec<Backend<'a>> {
    let matching = pass.cache.selected::<Pod>(service.namespace(), selector);
    let pods = pass.list(matching.filter(|pod| is_listed(pod)));
    let ready = pods.iter().filter(|pod| pod.is_ready() && pod.is_active()).count();
    pass.observe(msg!(
        "service.counted",
        count = pods.len(),
        selector = selector.in_brief(),
        ready
    ));
    let backend = |pod| Backend {
        pod,
        ports: service.spec().ports.items().iter().filter_map(|port| resolve(port, pod)).collect(),
    };
    pods.into_iter().map(backend).collect()
}

fn resolve(port: &ServicePort, pod: &Pod) -> Option<Port> {
    let number = match port.target_port.as_ref()? {
        IntOrString::Int(number) => *number,
        IntOrString::String(name) => {
            let mut declared =
                containers_and_sidecars(pod).flat_map(|container| container.ports.items());
            declared
                .find(|exposed| exposed.name.text() == name && exposed.protocol == port.protocol)?
                .container_port
        }
    };
    Some(Port {
        name: port.name.text().into(),
        number,
        protocol: port.protocol.text().into(),
        app_protocol: port.app_protocol.clone(),
    })
}

/// The Service's own labels, and a mark if it is headless.
pub fn labels(service: &Service) -> Labels {
    let headless = (service.spec().cluster_ip.text() == "None")
        .then(|| ("service.kubernetes.io/headless".into(), String::new()));
    service.labels().clone().into_iter().chain(headless).collect()
}

impl Backend<'_> {
    pub fn hostname(&self, service: &Service) -> Option<String> {
        self.pod
            .spec()
            .hostname
            .clone()
            .filter(|_| self.pod.spec().subdomain.text() == service.name())
    }

    pub fn reference(&self) -> ObjectReference {
        let meta = self.pod.meta();
        ObjectReference {
            kind: Some("Pod".into()),
            name: meta.name.clone(),
            namespace: meta.namespace.clone(),
            uid: meta.uid.clone(),
            ..Default::default()
        }
    }
}

/// Notes when a list last changed, which lets a proxy measure how far behind it is.
pub fn stamp(meta: &mut ObjectMeta, now: Time) {
    meta.annotations.get_or_insert_default().insert(TRIGGER_TIME.into(), now.stamp().0.to_string());
}
