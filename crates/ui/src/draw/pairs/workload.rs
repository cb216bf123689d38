//! The spec and status of each kind that keeps pods.

use k8s_openapi::api::apps::v1::{Deployment, StatefulSet};
use serde_json::{Value, json};

use super::{Field, Pair, pair, short_image};
use api::kinds::{DeploymentExt, job_state, or_none, selector_of};
use api::{Items, Meta, Object, Text};
use text::{Message, msg};

fn count(json: &Value, name: &str) -> i64 {
    json["status"][name].as_i64().unwrap_or(0)
}

fn off_by(has: i64, wants: i64) -> Option<Message> {
    match has - wants {
        0 => None,
        ..0 => Some(msg!("gap.short", count = wants - has)),
        count => Some(msg!("gap.extra", count)),
    }
}

fn selector(object: &Object, json: &Value) -> Field {
    let brief = selector_of(object).unwrap_or_default().in_brief();
    Field::new("selector", brief).in_full(json!({ "selector": json["spec"]["selector"] }))
}

fn template(json: &Value) -> Field {
    let containers = json["spec"]["template"]["spec"]["containers"].items();
    let images: Vec<&str> = containers.iter().map(|own| short_image(own["image"].text())).collect();
    let containers: Value = containers
        .iter()
        .map(|own| json!({ "name": own["name"], "image": own["image"] }))
        .collect();
    Field::new("image", images.join(", "))
        .in_full(json!({ "template": { "spec": { "containers": containers } } }))
}

/// The template, and how many of the pods in `all` were made from it.
fn updated(json: &Value, updated: &str, all: &str) -> Pair {
    let old = count(json, all) - count(json, updated);
    pair(
        template(json),
        Field::count(&json["status"], updated),
        (old > 0).then(|| msg!("gap.old", count = old)),
    )
}

fn generation(json: &Value) -> Pair {
    let is_unseen =
        Some(count(json, "observedGeneration")) < json["metadata"]["generation"].as_i64();
    pair(
        Field::count(&json["metadata"], "generation"),
        Field::count(&json["status"], "observedGeneration"),
        is_unseen.then(|| msg!("gap.unseen")),
    )
}

fn update_strategy(json: &Value) -> Field {
    let strategy = &json["spec"]["updateStrategy"];
    let brief = match strategy["rollingUpdate"]["partition"].as_i64() {
        Some(partition @ 1..) => Field::new("partition", partition),
        _ => Field::new("updateStrategy", strategy["type"].text()),
    };
    brief.in_full(json!({ "updateStrategy": strategy }))
}

pub fn replicated(object: &Object, json: &Value) -> Vec<Pair> {
    let (status, wants) = (&json["status"], json["spec"]["replicas"].as_i64().unwrap_or(0));
    let counted =
        |spec, name| pair(spec, Field::count(status, name), off_by(count(json, name), wants));
    let unready = count(json, "replicas") - count(json, "readyReplicas");
    let ready = |spec| {
        let gap = (unready > 0).then(|| msg!("gap.unready", count = unready));
        pair(spec, Field::count(status, "readyReplicas"), gap)
    };
    let [third, fourth] = match object.typed::<Deployment>() {
        Some(deployment) => {
            [updated(json, "updatedReplicas", "replicas"), strategy(deployment, json)]
        }
        None if object.key().is::<StatefulSet>() => {
            [updated(json, "updatedReplicas", "replicas"), ready(update_strategy(json))]
        }
        None => [ready(template(json)), ownership(object, status)],
    };
    vec![
        counted(Field::new("replicas", wants), "availableReplicas"),
        counted(selector(object, json), "replicas"),
        third,
        fourth,
        generation(json),
    ]
}

fn ownership(set: &Object, status: &Value) -> Pair {
    let owner =
        set.controller().map(|owner| format!("{}/{}", owner.kind.to_lowercase(), owner.name));
    let owner = Field::new("owner", or_none(&owner.unwrap_or_default()));
    match status["conditions"].items() {
        [] => pair(owner, Field::count(status, "fullyLabeledReplicas"), None),
        _ => pair(owner, Field::new("ReplicaFailure", "True"), Some(msg!("gap.refused"))),
    }
}

fn strategy(deployment: &Deployment, json: &Value) -> Pair {
    let brief = match deployment.rolling_update() {
        _ if deployment.is_paused() => Field::new("paused", true),
        Some(_) => Field::new(
            "strategy",
            format!("RollingUpdate +{} -{}", deployment.max_surge(), deployment.max_unavailable()),
        ),
        None => Field::new("strategy", "Recreate"),
    };
    let mut full = json!({ "strategy": json["spec"]["strategy"] });
    if let Some(paused) = json["spec"].get("paused") {
        full["paused"] = paused.clone();
    }
    let is = |name: &str, status: &str| {
        deployment.condition(name).is_some_and(|condition| condition.status == status)
    };
    let (name, gap) = match () {
        _ if is("ReplicaFailure", "True") => ("ReplicaFailure", Some(msg!("gap.refused"))),
        _ if is("Progressing", "False") => ("Progressing", Some(msg!("gap.deadline"))),
        _ => ("Available", None),
    };
    let mut status = Field::new(
        name,
        deployment.condition(name).map_or("Unknown", |condition| &condition.status),
    );
    let shown = [if name == "ReplicaFailure" { name } else { "Available" }, "Progressing"]
        .into_iter()
        .filter_map(|name| deployment.condition(name));
    let shown = shown.map(|own| {
        format!(
            "- type: {}\n  status: {:?}\n  reason: {}\n",
            own.type_,
            own.status,
            own.reason.text()
        )
    });
    status.yaml = format!("conditions:\n{}", shown.collect::<String>());
    Pair { spec: brief.in_full(full), status, gap }
}

/// It has no replica count: the nodes decide.
pub fn daemon_set(object: &Object, json: &Value) -> Vec<Pair> {
    let (status, wants) = (&json["status"], count(json, "desiredNumberScheduled"));
    let counted =
        |spec, name| pair(spec, Field::count(status, name), off_by(count(json, name), wants));
    let nodes = Field::of(&json["spec"]["template"]["spec"], "nodeSelector");
    vec![
        pair(nodes, Field::count(status, "desiredNumberScheduled"), None),
        counted(selector(object, json), "currentNumberScheduled"),
        updated(json, "updatedNumberScheduled", "currentNumberScheduled"),
        counted(update_strategy(json), "numberAvailable"),
        generation(json),
    ]
}

pub fn job(object: &Object, json: &Value) -> Vec<Pair> {
    let (spec, status) = (&json["spec"], &json["status"]);
    let left = spec["completions"].as_i64().unwrap_or(1) - count(json, "succeeded");
    let state = object.typed().map_or("", job_state);
    let condition = match state {
        "Running" => Field::new("conditions", or_none("")),
        _ => Field::new(state, "True"),
    };
    vec![
        pair(
            Field::of(spec, "completions"),
            Field::count(status, "succeeded"),
            (left > 0).then(|| msg!("gap.short", count = left)),
        ),
        pair(Field::of(spec, "parallelism"), Field::count(status, "active"), None),
        pair(
            Field::of(spec, "backoffLimit"),
            Field::count(status, "failed"),
            (state == "Failed").then(|| msg!("gap.given-up")),
        ),
        pair(template(json), Field::count(status, "ready"), None),
        pair(Field::of(&spec["template"]["spec"], "restartPolicy"), condition, None),
    ]
}
