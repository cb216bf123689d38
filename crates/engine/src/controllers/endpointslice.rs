//! The EndpointSlice controller: list the pods that a Service's selector matches, and write down
//! their addresses and whether each is ready. It never asks who owns them.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{Node, Service};
use k8s_openapi::api::discovery::v1::{Endpoint, EndpointConditions, EndpointPort, EndpointSlice};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use super::Definition;
use super::backends::{self, Backend, Port};
use super::ownership::{controller_of, controller_reference};
use crate::informer::{Controller, Pass};
use api::kinds::{NodeExt, PodExt, SERVICE_NAME, Spec, is_ready, service_selector};
use api::{Change, DeleteOptions, Key, Kind, Labels, Meta, Pod, Resource, Status, Store, Text};
use text::{Message, msg};

pub const MANAGED_BY: &str = "endpointslice.kubernetes.io/managed-by";
const PER_SLICE: usize = 100;

pub static DEFINITION: Definition = Definition {
    short_name: "slices",
    ..Definition::new::<EndpointSliceController>("endpointslice")
};

#[derive(Clone, Debug, Default)]
pub struct EndpointSliceController;

impl Controller for EndpointSliceController {
    fn watches(&self, kind: &'static Kind) -> bool {
        [Service::kind(), Pod::kind(), EndpointSlice::kind()].contains(&kind)
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        let mut keys = backends::services_concerned(change, cache);
        keys.extend(change.old.as_ref().and_then(|slice| controller_of::<Service>(slice, cache)));
        keys
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let service = pass.cache.get::<Service>(key);
        let (Some(service), Some(selector)) = (service, service.and_then(service_selector)) else {
            pass.observe(msg!("service.no-selector", name = key.name));
            return Ok(());
        };
        // One slice has one list of ports, and a port that goes by name may differ from pod to pod.
        let mut wanted: BTreeMap<Vec<Port>, BTreeMap<String, Endpoint>> = BTreeMap::new();
        for backend in backends::of(pass, service, &selector) {
            let endpoint = endpoint(&backend, service, pass.cache);
            wanted.entry(backend.ports).or_default().insert(backend.pod.uid().into(), endpoint);
        }

        // It reads its own slices afresh, as a stale list would have it make each twice.
        let live = pass.live().clone();
        let existing: Vec<&EndpointSlice> = live.controlled_by(service.uid()).collect();
        let slices = distribute(wanted, &existing, service);
        for surplus in
            existing.iter().filter(|old| slices.iter().all(|new| new.name() != old.name()))
        {
            pass.delete(&Key::of(*surplus), &DeleteOptions::default(), msg!("service.drop-slice"))?;
        }
        for mut slice in slices.into_iter().filter(|slice| !existing.contains(&slice)) {
            backends::stamp(&mut slice.metadata, pass.now);
            let words = msg!(
                "service.write-slice",
                count = slice.endpoints.len(),
                ready = slice.endpoints.iter().filter(|endpoint| is_ready(endpoint)).count()
            );
            write_slice(pass, slice, words)?;
        }
        Ok(())
    }
}

/// A slice that has no name yet is new.
pub fn write_slice(pass: &mut Pass, slice: EndpointSlice, words: Message) -> Result<(), Status> {
    if slice.name().is_empty() {
        pass.create(slice, Some(words)).map(drop)
    } else {
        pass.update(slice, words).map(drop)
    }
}

/// An endpoint stays in the slice that it is in, so that a change rewrites as little as it can.
fn distribute(
    mut wanted: BTreeMap<Vec<Port>, BTreeMap<String, Endpoint>>,
    existing: &[&EndpointSlice],
    service: &Service,
) -> Vec<EndpointSlice> {
    let mut slices = Vec::new();
    for EndpointSlice { metadata, address_type, ports, endpoints } in existing {
        let mut group = wanted
            .iter_mut()
            .find(|(wanted, _)| *ports == slice_ports(wanted))
            .map(|(_, group)| group);
        let kept =
            |endpoint: &Endpoint| group.as_mut()?.remove(endpoint.target_ref.as_ref()?.uid.text());
        slices.push(EndpointSlice {
            metadata: metadata.clone(),
            address_type: address_type.clone(),
            ports: ports.clone(),
            endpoints: endpoints.iter().filter_map(kept).collect(),
        });
    }
    for (ports, endpoint) in wanted.into_iter().flat_map(|(ports, group)| {
        group.into_values().map(move |endpoint| (slice_ports(&ports), endpoint))
    }) {
        let has_room = |slice: &EndpointSlice| {
            slice.endpoints.is_empty()
                || (slice.ports == ports && slice.endpoints.len() < PER_SLICE)
        };
        let index = slices.iter().position(has_room).unwrap_or(slices.len());
        if index == slices.len() {
            slices.push(empty_slice(service));
        }
        slices[index].ports = ports;
        slices[index].endpoints.push(endpoint);
    }
    // A Service with no pods keeps one empty slice, to show that it has been looked at.
    if slices.iter().all(|slice| slice.endpoints.is_empty()) {
        let first = slices.into_iter().next().unwrap_or_else(|| empty_slice(service));
        slices = vec![EndpointSlice { ports: None, ..first }];
    } else {
        slices.retain(|slice| !slice.endpoints.is_empty());
    }
    let labels = labels(service);
    for slice in &mut slices {
        slice.metadata.labels = Some(labels.clone());
    }
    slices
}

fn labels(service: &Service) -> Labels {
    let mut labels = backends::labels(service);
    labels.extend([
        (SERVICE_NAME.into(), service.name().into()),
        (MANAGED_BY.into(), "endpointslice-controller.k8s.io".into()),
    ]);
    labels
}

fn empty_slice(service: &Service) -> EndpointSlice {
    let metadata = ObjectMeta {
        generate_name: Some(format!("{}-", service.name())),
        namespace: Some(service.namespace().into()),
        owner_references: Some(vec![controller_reference(service)]),
        ..Default::default()
    };
    EndpointSlice { metadata, address_type: "IPv4".into(), ..Default::default() }
}

pub fn slice_ports(ports: &[Port]) -> Option<Vec<EndpointPort>> {
    let port = |port: &Port| EndpointPort {
        name: Some(port.name.clone()),
        port: Some(port.number),
        protocol: Some(port.protocol.clone()),
        app_protocol: port.app_protocol.clone(),
    };
    let fields = |Port { name, number, protocol, .. }: &Port| {
        format!("Name:(*string){name} Protocol:(*v1.Protocol){protocol} Port:(*int32){number}")
    };
    Some(backends::in_order(ports, fields).into_iter().map(port).collect())
}

fn endpoint(backend: &Backend, service: &Service, cache: &Store) -> Endpoint {
    let pod = backend.pod;
    let (serving, terminating) = (pod.is_ready(), pod.is_being_deleted());
    let ready =
        (serving && !terminating) || service.spec().publish_not_ready_addresses == Some(true);
    Endpoint {
        addresses: vec![pod.status().pod_ip.text().into()],
        conditions: Some(EndpointConditions {
            ready: Some(ready),
            serving: Some(serving),
            terminating: Some(terminating),
        }),
        hostname: backend.hostname(service),
        node_name: pod.node().map(String::from),
        zone: cache.find::<Node>("", pod.node().unwrap_or_default()).map(|node| node.zone().into()),
        target_ref: Some(backend.reference()),
        ..Default::default()
    }
}
