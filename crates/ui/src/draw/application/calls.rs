//! Who sends requests to whom, and where they stop.

use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::api::core::v1::Service;

use crate::draw::Context;
use crate::draw::meters::request_rate;
use crate::scene::map::{Map, Place, Row, Subject};
use api::kinds::pod_spec_of;
use api::relations::{Tie, references};
use api::{Items, Key, Meta, Object, Text};
use engine::network::{ingress, services_at};
use lesson::Lens;
use text::Message;

/// Following a failure to its cause visits every pod on the way.
const MOST_PODS_TO_FOLLOW: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Call {
    /// The row of a gate or a workload, and that of a Service or a gate.
    pub from: usize,
    pub to: usize,
    /// If not, no request is simulated: a workload's environment only names the Service, or no controller serves the gate.
    pub is_made: bool,
}

fn has_ingress_controller(cx: &Context) -> bool {
    cx.view.components().any(|it| it.is_called(ingress::PROGRAM))
}

/// Whether a gate is only an object, which no controller acts on.
pub fn is_unserved(gate: &Object, cx: &Context) -> bool {
    let is_for_another = gate.typed().is_some_and(|it| !ingress::is_served(it, cx.view.objects));
    !cx.view.is_observed() && (is_for_another || !has_ingress_controller(cx))
}

pub fn of(map: &Map, cx: &Context) -> Vec<Call> {
    let store = cx.view.objects;
    let ways_in = map
        .rows
        .iter()
        .enumerate()
        .filter(|(_, row)| matches!(row.place, Place::Service | Place::Gate));
    let row_of =
        BTreeMap::from_iter(ways_in.filter_map(|(index, row)| Some((row.object()?.key(), index))));
    let has_ingress = has_ingress_controller(cx);
    let rules = if has_ingress { ingress::rules(store) } else { Vec::new() };
    // A real cluster's controller is not ours to know of.
    let is_routed_to = |key: &Key| {
        let mut backends = rules.iter().flat_map(|rule| &rule.backends);
        cx.view.is_observed()
            || (has_ingress && !key.is::<Service>())
            || backends.any(|backend| backend.service == *key)
    };
    let mut calls = BTreeMap::new();
    for unit in &map.units {
        let services = Vec::from_iter(
            map.rows[unit.rows.clone()].iter().take_while(|row| row.place == Place::Service),
        );
        for (from, row) in unit.rows.clone().zip(&map.rows[unit.rows.clone()]) {
            let Subject::One(object) = &row.subject else { continue };
            let (made, named) = match row.place {
                Place::Gate => {
                    let routes = references(object, store)
                        .into_iter()
                        .filter(|(tie, _)| *tie == Tie::Routes);
                    routes.map(|(_, key)| key).partition(is_routed_to)
                }
                Place::Workload => {
                    (made_by(&map.rows[from + 1..unit.rows.end], &services, cx), named_by(object))
                }
                _ => continue,
            };
            for (keys, is_made) in [(named, false), (made, true)] {
                let rows = keys
                    .iter()
                    .filter_map(|key| row_of.get(key))
                    .filter(|to| !unit.rows.contains(to));
                calls.extend(rows.map(|&to| ((from, to), Call { from, to, is_made })));
            }
        }
    }
    calls.into_values().collect()
}

/// With no pod left to ask, a workload is taken to call what the pods of its Services last did.
fn made_by(parts: &[Row], services: &[&Row], cx: &Context) -> Vec<Key> {
    let own = parts.iter().take_while(|row| row.place != Place::Workload).filter_map(Row::pods);
    let asked =
        own.filter_map(|pods| pods.iter().take(3).find_map(|pod| cx.view.called_by(pod.typed()?)));
    let asked = Vec::from_iter(asked);
    let remembered =
        services.iter().filter_map(|row| row.object()).flat_map(|it| cx.view.callees(it.key()));
    if asked.is_empty() { remembered.cloned().collect() } else { asked.concat() }
}

fn named_by(workload: &Object) -> Vec<Key> {
    let containers = pod_spec_of(workload).map(|spec| spec.containers).unwrap_or_default();
    let values =
        containers.iter().flat_map(|container| container.env.items()).map(|it| it.value.text());
    let all =
        BTreeSet::from_iter(values.flat_map(|value| services_at(workload.namespace(), value)));
    all.into_iter().collect()
}

/// The share of a Service's requests that fail. `None` if it gets none.
pub fn failing(service: &Object, cx: &Context) -> Option<f32> {
    let sample = cx.view.meters().latest(service.key())?;
    let rate = request_rate(sample);
    (rate > 0).then(|| sample.failed as f32 / rate as f32)
}

fn fails(row: &Row, cx: &Context) -> bool {
    row.object().and_then(|service| failing(service, cx)).is_some_and(|share| share > 0.0)
}

/// Whether requests to the Service in this row fail, though none that its pods send on do.
pub fn is_where_it_stops(service: usize, map: &Map, calls: &[Call], cx: &Context) -> bool {
    fails(&map.rows[service], cx) && {
        let unit = map.units.iter().find(|unit| unit.rows.contains(&service));
        let is_onward =
            |call: &&Call| call.is_made && unit.is_some_and(|unit| unit.rows.contains(&call.from));
        !calls.iter().filter(is_onward).any(|call| fails(&map.rows[call.to], cx))
    }
}

/// Why requests fail, if any do. In a lesson that is for the learner to find.
pub fn first_cause(cx: &Context) -> Option<Message> {
    let is_told = cx.scene.lens == Lens::Map && cx.app.attempt().is_none();
    let cluster = Some(cx.view.cluster())
        .filter(|it| is_told && it.api().pod_count() <= MOST_PODS_TO_FOLLOW)?;
    let failing =
        cx.scene.map.rows.iter().find(|row| row.place == Place::Service && fails(row, cx))?;
    let service = failing.object().filter(|object| object.key().is::<Service>())?;
    Some(cluster.flow(service.key())?.stop?.first_cause().why.clone())
}
