//! The spec and status of what keeps no pods.

use k8s_openapi::api::core::v1::{Node, Pod, Secret};
use serde_json::{Value, json};

use super::{Field, Pair, pair};
use crate::scene::map::pod_selector;
use api::kinds::{
    Amounts, NodeExt, Spec, autoscaler_targets, brief_taint, is_ready, or_none, references,
    requested_on, slices_of,
};
use api::schema::go_value;
use api::{Items, Meta, Object, Text};
use engine::timeline::View;
use text::{Message, msg};

pub const HIDDEN: &str = "••••••";

fn list(items: impl Iterator<Item = String>) -> String {
    or_none(&Vec::from_iter(items).join(", "))
}

fn remark(words: Message) -> Field {
    Field { remark: Some(words), ..Field::default() }
}

fn selector(object: &Object, json: &Value) -> Field {
    let brief = or_none(&pod_selector(object).unwrap_or_default().to_string());
    Field::new("selector", brief).in_full(json!({ "selector": json["spec"]["selector"] }))
}

fn condition<'a>(json: &'a Value, name: &str) -> &'a Value {
    json["status"]["conditions"]
        .items()
        .iter()
        .find(|own| own["type"] == name)
        .unwrap_or(&Value::Null)
}

/// Two lists that have no field in common, side by side.
fn beside(spec: Vec<Field>, status: Vec<Field>) -> Vec<Pair> {
    let rows = spec.len().max(status.len());
    let (mut spec, mut status) = (spec.into_iter(), status.into_iter());
    (0..rows)
        .map(|_| pair(spec.next().unwrap_or_default(), status.next().unwrap_or_default(), None))
        .collect()
}

/// A Service's own status says next to nothing. What was seen is in its EndpointSlices.
pub fn service(object: &Object, json: &Value, view: View) -> Vec<Pair> {
    let spec = &json["spec"];
    let endpoints = slices_of(object, view.objects).flat_map(|slice| &slice.endpoints);
    let (ready, unready): (Vec<_>, Vec<_>) = endpoints.partition(|own| is_ready(own));
    let ports = spec["ports"].items().iter();
    let ports = list(ports.map(|own| {
        format!("{} → {}", own["port"], go_value(&own["targetPort"]).trim_matches('"'))
    }));
    let addresses = ready.iter().flat_map(|own| &own.addresses).take(12);
    let is_empty = ready.is_empty() && spec["type"] != "ExternalName";
    vec![
        pair(
            selector(object, json),
            remark(msg!("field.ready-endpoints", count = ready.len())),
            is_empty.then(|| msg!("gap.no-endpoints")),
        ),
        pair(
            Field::new("ports", ports).in_full(json!({ "ports": spec["ports"] })),
            remark(msg!("field.unready-endpoints", count = unready.len())),
            None,
        ),
        pair(
            Field::of(spec, "clusterIP"),
            remark(msg!("field.addresses", addresses = list(addresses.cloned()))),
            None,
        ),
        pair(Field::of(spec, "type"), Field::of(&json["status"], "loadBalancer"), None),
    ]
}

pub fn node(object: &Object, json: &Value, view: View) -> Vec<Pair> {
    let Some(node) = object.typed::<Node>() else { return Vec::new() };
    let taints = node.taints().iter().map(brief_taint);
    let state =
        |name: &str| Field::new(name, node.condition(name).map_or("Unknown", |own| &own.status));
    let asked = requested_on(node, view.objects).quantities();
    let size = Amounts::of(&node.status().allocatable).quantities();
    let share = |name: &str, index: usize| {
        remark(msg!(
            "field.requested",
            name,
            asked = asked[index].to_string(),
            size = size[index].to_string()
        ))
    };
    let pressed = |name: &str| node.has(name).then(|| msg!("gap.evicting"));
    vec![
        pair(
            Field::new("unschedulable", node.spec().unschedulable == Some(true)),
            state("Ready"),
            (!node.has("Ready")).then(|| msg!("gap.silent")),
        ),
        pair(
            Field::new("taints", list(taints))
                .in_full(json!({ "taints": json["spec"]["taints"].items() })),
            state("MemoryPressure"),
            pressed("MemoryPressure"),
        ),
        pair(Field::new("zone", node.zone()), state("DiskPressure"), pressed("DiskPressure")),
        pair(Field::default(), share("cpu", 0), None),
        pair(Field::default(), share("memory", 1), None),
    ]
}

pub fn autoscaler(json: &Value) -> Vec<Pair> {
    let (spec, status, targets) = (&json["spec"], &json["status"], autoscaler_targets(json));
    let parts = targets.iter().filter_map(|own| {
        let (name, amounts) = own.split_once(": ")?;
        Some((name, amounts.split_once('/')?))
    });
    let wanted = list(parts.clone().map(|(name, (_, target))| format!("{name} {target}")));
    let seen = list(parts.map(|(name, (current, _))| format!("{name} {current}")));
    let reason = |name: &str| {
        condition(json, name)["status"]
            .as_str()
            .map(|own| Field::new(name, own))
            .unwrap_or_default()
    };
    let target = &spec["scaleTargetRef"];
    let is_blind = condition(json, "ScalingActive")["status"] == "False";
    let is_limited = condition(json, "ScalingLimited")["status"] == "True";
    vec![
        pair(
            Field::new("target", wanted).in_full(json!({ "metrics": spec["metrics"] })),
            Field::new("current", seen),
            None,
        ),
        pair(Field::of(spec, "minReplicas"), Field::count(status, "desiredReplicas"), None),
        pair(
            Field::of(spec, "maxReplicas"),
            reason("ScalingLimited"),
            is_limited.then(|| msg!("gap.held")),
        ),
        pair(
            Field::new(
                "scaleTargetRef",
                format!("{}/{}", target["kind"].text(), target["name"].text()),
            ),
            Field::count(status, "currentReplicas"),
            None,
        ),
        pair(Field::default(), reason("ScalingActive"), is_blind.then(|| msg!("gap.blind"))),
    ]
}

pub fn budget(object: &Object, json: &Value) -> Vec<Pair> {
    let (spec, count) = (&json["spec"], |name| Field::count(&json["status"], name));
    let limit = if spec["maxUnavailable"].is_null() { "minAvailable" } else { "maxUnavailable" };
    let is_spent = json["status"]["disruptionsAllowed"].as_i64() < Some(1);
    vec![
        pair(Field::of(spec, limit), count("desiredHealthy"), None),
        pair(selector(object, json), count("currentHealthy"), None),
        pair(Field::default(), count("disruptionsAllowed"), is_spent.then(|| msg!("gap.spent"))),
    ]
}

pub fn quota(json: &Value) -> Vec<Pair> {
    let (hard, used) = (&json["spec"]["hard"], &json["status"]["used"]);
    let row = |name: &String| {
        let gap = (hard[name] == used[name]).then(|| msg!("gap.spent"));
        pair(Field::of(hard, name), Field::of(used, name), gap)
    };
    hard.as_object().into_iter().flat_map(|limits| limits.keys()).map(row).collect()
}

pub fn claim(json: &Value) -> Vec<Pair> {
    let (spec, status) = (&json["spec"], &json["status"]);
    vec![
        pair(
            Field::of(spec, "volumeName"),
            Field::of(status, "phase"),
            (status["phase"] != "Bound").then(|| msg!("gap.no-volume")),
        ),
        pair(
            Field::of(&spec["resources"]["requests"], "storage"),
            Field::of(&status["capacity"], "storage"),
            None,
        ),
        pair(Field::of(spec, "accessModes"), Field::of(status, "accessModes"), None),
        pair(Field::of(spec, "storageClassName"), Field::default(), None),
    ]
}

/// Configuration has no status, since no controller works to make it true.
pub fn config(object: &Object, view: View, reveal_key: Option<&str>) -> Vec<Pair> {
    let (json, secret) = (object.to_json(), object.typed::<Secret>());
    let value = |(name, text): (&String, &Value)| match secret {
        None => Field::of(&json!({ name: text }), name),
        Some(_) if reveal_key.is_some() => Field::new(name, HIDDEN),
        Some(secret) => {
            let bytes = secret.data.as_ref().and_then(|data| data.get(name));
            Field::new(name, bytes.map(|own| String::from_utf8_lossy(&own.0)).unwrap_or_default())
        }
    };
    let mut data: Vec<Field> = json["data"].as_object().into_iter().flatten().map(value).collect();
    data.extend(json.get("immutable").map(|_| Field::of(&json, "immutable")));
    let pods = view.objects.within::<Pod>(object.namespace());
    let count = pods.filter(|pod| references(pod).contains(object.key())).count();
    let mut notes = vec![remark(msg!("field.no-status")), remark(msg!("field.readers", count))];
    notes.extend(
        reveal_key.filter(|_| secret.is_some()).map(|key| remark(msg!("field.reveal", key))),
    );
    beside(data, notes)
}

pub fn any(object: &Object, json: &Value) -> Vec<Pair> {
    let fields = |part: &Value| {
        let names = part.as_object().into_iter().flat_map(|fields| fields.keys());
        let names = names
            .filter(|name| !matches!(name.as_str(), "apiVersion" | "kind" | "metadata" | "status"));
        names.map(|name| Field::of(part, name)).collect::<Vec<_>>()
    };
    let mut status = fields(&json["status"]);
    if !object.kind().simulated && !object.kind().is_custom() {
        status = vec![remark(msg!("map.not-enforced"))];
    } else if status.is_empty() {
        status.push(remark(msg!("field.no-status")));
    }
    beside(fields(json.get("spec").unwrap_or(json)), status)
}
