//! The Endpoints controller, which keeps the older kind of list for clients that still read it.
//!
//! For a Service with no selector it works the other way, and mirrors a list made by hand into a
//! slice. Upstream has a controller just for that.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{
    EndpointAddress, EndpointPort, EndpointSubset, Endpoints, Service,
};
use k8s_openapi::api::discovery::v1::{Endpoint, EndpointConditions, EndpointSlice};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use super::Definition;
use super::backends::{self, Backend, Port};
use super::endpointslice::{MANAGED_BY, slice_ports, write_slice};
use super::ownership::controller_reference;
use crate::informer::{Controller, Pass};
use api::kinds::{PodExt, SERVICE_NAME, Spec, service_selector};
use api::{
    Change, DeleteOptions, Items, Key, Kind, LAST_APPLIED, Meta, Pod, Resource, Status, Store, Text,
};
use text::msg;

/// The older kind has one object for each Service, and this is all that it holds.
const CAPACITY: usize = 1000;
const SKIP_MIRROR: &str = "endpointslice.kubernetes.io/skip-mirror";

pub static DEFINITION: Definition = Definition::new::<EndpointsController>("endpoints");

#[derive(Clone, Debug, Default)]
pub struct EndpointsController;

impl Controller for EndpointsController {
    fn watches(&self, kind: &'static Kind) -> bool {
        [Service::kind(), Pod::kind(), Endpoints::kind()].contains(&kind)
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        let key = change.object().key();
        if !key.is::<Endpoints>() {
            return backends::services_concerned(change, cache);
        }
        let service = cache.find::<Service>(&key.namespace, &key.name);
        let needs_us =
            |service: &&Service| change.new.is_none() || service_selector(service).is_none();
        Vec::from_iter(service.filter(needs_us).map(Key::of))
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let existing = pass.live().find::<Endpoints>(&key.namespace, &key.name).cloned();
        let Some(service) = pass.cache.get::<Service>(key) else {
            pass.observe(msg!("pass.gone", name = key.name));
            return existing.map_or(Ok(()), |old| {
                pass.delete(&Key::of(&old), &DeleteOptions::default(), msg!("service.drop-list"))
                    .map(drop)
            });
        };
        let selector = service_selector(service);
        if selector.is_none() {
            pass.observe(msg!("service.no-selector", name = key.name));
        }
        if let Some(existing) = &existing {
            let is_by_hand = service.spec().selector.is_none()
                && existing.labels().get(SKIP_MIRROR).is_none_or(|it| it != "true");
            mirror(pass, existing, if is_by_hand { existing.subsets.items() } else { &[] })?;
        }
        let Some(selector) = selector else { return Ok(()) };
        let mut labels = backends::labels(service);
        labels.insert("endpoints.kubernetes.io/managed-by".into(), "endpoint-controller".into());
        let named = || ObjectMeta {
            name: Some(service.name().into()),
            namespace: Some(service.namespace().into()),
            ..Default::default()
        };
        let metadata = ObjectMeta {
            labels: Some(labels),
            ..existing.as_ref().map_or_else(named, |existing| existing.metadata.clone())
        };
        let mut endpoints = Endpoints {
            metadata,
            subsets: subsets(backends::of(pass, service, &selector), service),
        };
        if existing.as_ref() != Some(&endpoints) {
            backends::stamp(&mut endpoints.metadata, pass.now);
        }
        match existing {
            Some(_) => pass.update(endpoints, msg!("service.write-list")),
            None => pass.create(endpoints, Some(msg!("service.write-list"))),
        }
        .map(drop)
    }
}

fn subsets(backends: Vec<Backend>, service: &Service) -> Option<Vec<EndpointSubset>> {
    let takes_all = service.spec().publish_not_ready_addresses == Some(true);
    let is_listed = |backend: &Backend| {
        (takes_all || !backend.pod.is_being_deleted())
            && (!backend.ports.is_empty() || service.spec().ports.is_none())
    };
    let mut subsets: BTreeMap<Vec<Port>, EndpointSubset> = BTreeMap::new();
    for backend in backends.into_iter().filter(is_listed).take(CAPACITY) {
        let pod = backend.pod;
        let (ip, node_name) = (pod.status().pod_ip.text().into(), pod.node().map(String::from));
        let address = EndpointAddress {
            ip,
            node_name,
            hostname: backend.hostname(service),
            target_ref: Some(backend.reference()),
        };
        let subset = subsets.entry(backend.ports).or_default();
        let is_ready = takes_all || pod.is_ready();
        let list = if is_ready { &mut subset.addresses } else { &mut subset.not_ready_addresses };
        list.get_or_insert_default().push(address);
    }
    let finished = |(ports, mut subset): (Vec<Port>, EndpointSubset)| {
        let port = |port: &Port| EndpointPort {
            name: Some(port.name.clone()).filter(|name| !name.is_empty()),
            port: port.number,
            protocol: Some(port.protocol.clone()),
            app_protocol: port.app_protocol.clone(),
        };
        let fields = |Port { name, number, protocol, .. }: &Port| {
            format!("Name:(string){name} Port:(int32){number} Protocol:(v1.Protocol){protocol}")
        };
        subset.ports = Some(backends::in_order(&ports, fields).into_iter().map(port).collect());
        for list in subset.addresses.iter_mut().chain(&mut subset.not_ready_addresses) {
            list.sort_by(|a, b| a.ip.cmp(&b.ip));
        }
        subset
    };
    (!subsets.is_empty()).then(|| subsets.into_iter().map(finished).collect())
}

/// Keeps one slice for each of `subsets`, and no others.
fn mirror(
    pass: &mut Pass,
    endpoints: &Endpoints,
    subsets: &[EndpointSubset],
) -> Result<(), Status> {
    let existing = pass.live().controlled_by::<EndpointSlice>(endpoints.uid());
    let mut existing = Vec::from_iter(existing.cloned()).into_iter();
    let mut annotations = endpoints.metadata.annotations.clone().unwrap_or_default();
    annotations.retain(|name, _| ![LAST_APPLIED, backends::TRIGGER_TIME].contains(&name.as_str()));
    for subset in subsets {
        let endpoint = |ready| {
            move |address: &EndpointAddress| Endpoint {
                addresses: vec![address.ip.clone()],
                hostname: address.hostname.clone(),
                node_name: address.node_name.clone(),
                target_ref: address.target_ref.clone(),
                conditions: Some(EndpointConditions { ready: Some(ready), ..Default::default() }),
                ..Default::default()
            }
        };
        let port = |port: &EndpointPort| Port {
            name: port.name.text().into(),
            number: port.port,
            protocol: port.protocol.text().into(),
            app_protocol: port.app_protocol.clone(),
        };
        let mut slice = existing.next().unwrap_or_default();
        slice.endpoints = subset
            .addresses
            .items()
            .iter()
            .map(endpoint(true))
            .chain(subset.not_ready_addresses.items().iter().map(endpoint(false)))
            .collect();
        slice.address_type = "IPv4".into();
        slice.ports = slice_ports(&Vec::from_iter(subset.ports.items().iter().map(port)));
        let labels = [
            (SERVICE_NAME, endpoints.name()),
            (MANAGED_BY, "endpointslicemirroring-controller.k8s.io"),
        ];
        let meta = &mut slice.metadata;
        meta.generate_name = Some(format!("{}-", endpoints.name()));
        meta.namespace = Some(endpoints.namespace().into());
        let labels = labels.map(|(key, value)| (key.into(), value.into()));
        meta.labels = Some(endpoints.labels().clone().into_iter().chain(labels).collect());
        meta.annotations = Some(annotations.clone()).filter(|all| !all.is_empty());
        meta.owner_references = Some(vec![controller_reference(endpoints)]);
        write_slice(pass, slice, msg!("service.mirror"))?;
    }
    existing.try_for_each(|surplus| {
        pass.delete(&Key::of(&surplus), &DeleteOptions::default(), msg!("service.drop-mirror"))
            .map(drop)
    })
}
