//! The metrics API, for `kubectl top` and k9s.

use axum::http::HeaderMap;
use k8s_openapi::api::core::v1::{Node, Pod};
use serde_json::{Value, json};

use super::form::respond;
use super::routes::Answer;
use super::snapshot::Snapshot;
use super::target::{Address, Options, Target};
use api::kinds::{Amounts, Spec};
use api::{Meta, Object, Resource, Status};

pub const API_VERSION: &str = "metrics.k8s.io/v1beta1";

pub fn answer(
    snapshot: &Snapshot,
    address: Address,
    options: Options,
    headers: &HeaderMap,
) -> Answer {
    let kind = [Pod::kind(), Node::kind()].into_iter().find(|own| own.plural == address.plural);
    let target =
        Target { kind: kind.ok_or_else(Status::no_such_endpoint)?, address, options, headers };
    let (store, name) = (snapshot.store(), format!("{}Metrics", target.kind.name));
    let metrics = snapshot.cluster.api().demand.metrics(store);
    let usage = |used: Amounts| {
        json!({
            "cpu": format!("{}m", used.cpu),
            "memory": format!("{}Ki", used.memory >> 10),
        })
    };
    let measure = |object: &Object| {
        let used = metrics.usage_of(object, store)?;
        let mut json = json!({
            "kind": name,
            "apiVersion": API_VERSION,
            "metadata": { "name": object.name(), "namespace": object.namespace(), "labels": object.labels() },
            "timestamp": snapshot.cluster.now().stamp(),
            "window": "15s",
        });
        match object.typed::<Pod>() {
            // It all falls to the first container.
            Some(pod) => {
                let shares = pod
                    .spec()
                    .containers
                    .iter()
                    .zip([used].into_iter().chain(std::iter::repeat(Amounts::default())));
                json["containers"] = shares
                    .map(|(own, used)| json!({ "name": own.name, "usage": usage(used) }))
                    .collect();
            }
            None => json["usage"] = usage(used),
        }
        Some(json)
    };
    let mut items: Vec<Value> = target.filter()?.select(store).filter_map(measure).collect();
    Ok(respond(&match target.address.name {
        Some(_) => items.pop().ok_or_else(|| Status::not_found(&target.key()))?,
        None => {
            json!({
                "kind": format!("{name}List"),
                "apiVersion": API_VERSION,
                "metadata": {},
                "items": items,
            })
        }
    }))
}
