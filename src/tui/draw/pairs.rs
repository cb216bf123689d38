//! Which field of the spec goes beside which field of the status, and the gap between them.

use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::Pod;
use serde_json::{Value, json};

use crate::api::kinds::{DeploymentExt, PodExt, PodSummary, label_list, or_none, selector_of};
use crate::api::schema::go_value;
use crate::api::{Items, Meta, Object, Store, Text};
use crate::text::{Message, msg};
use crate::tui::scene::replicas;
use crate::yaml;

pub struct Pair {
    pub spec: Field,
    pub status: Field,
    pub gap: Option<Message>,
}

/// A field in one line, and as YAML for when there is room.
pub struct Field {
    pub brief: String,
    pub yaml: String,
}

impl Field {
    fn new(name: &str, value: impl std::fmt::Display) -> Self {
        Self { brief: format!("{name}: {value}"), yaml: format!("{name}: {value}") }
    }

    fn in_full(self, json: Value) -> Self {
        Self { yaml: yaml::write(&json), ..self }
    }
}

pub fn pairs(object: &Object) -> Vec<Pair> {
    let json = object.to_json();
    match object.typed::<Pod>() {
        Some(pod) => of_pod(pod, &json),
        None => of_workload(object, &json),
    }
}

fn of_workload(object: &Object, json: &Value) -> Vec<Pair> {
    let (spec, status) = (&json["spec"], &json["status"]);
    let count = |name: &str| status[name].as_i64().unwrap_or(0);
    let counted = |name: &str| Field::new(name, count(name));
    let (wants, generation) =
        (spec["replicas"].as_i64().unwrap_or(0), object.meta().generation.unwrap_or(0));
    let off_by = |name: &str| match count(name) - wants {
        0 => None,
        ..0 => Some(msg!("gap.short", count = wants - count(name))),
        count => Some(msg!("gap.extra", count)),
    };
    let selector = selector_of(object).unwrap_or_default().in_brief();
    let containers = spec["template"]["spec"]["containers"].items();
    let images: Vec<&str> =
        containers.iter().map(|container| short_image(container["image"].text())).collect();
    let containers: Value = containers
        .iter()
        .map(|own| json!({ "name": own["name"], "image": own["image"] }))
        .collect();
    let template = Field::new("image", images.join(", "))
        .in_full(json!({ "template": { "spec": { "containers": containers } } }));

    let mut pairs = vec![
        Pair {
            spec: Field::new("replicas", wants),
            status: counted("availableReplicas"),
            gap: off_by("availableReplicas"),
        },
        Pair {
            spec: Field::new("selector", selector).in_full(json!({ "selector": spec["selector"] })),
            status: counted("replicas"),
            gap: off_by("replicas"),
        },
    ];
    if let Some(deployment) = object.typed::<Deployment>() {
        let old = count("replicas") - count("updatedReplicas");
        pairs.push(Pair {
            spec: template,
            status: counted("updatedReplicas"),
            gap: (old > 0).then(|| msg!("gap.old", count = old)),
        });
        pairs.push(strategy(deployment, json));
    } else {
        let unready = count("replicas") - count("readyReplicas");
        pairs.push(Pair {
            spec: template,
            status: counted("readyReplicas"),
            gap: (unready > 0).then(|| msg!("gap.unready", count = unready)),
        });
        let owner = Field::new(
            "owner",
            object.controller().map_or(or_none(""), |owner| {
                format!("{}/{}", owner.kind.to_lowercase(), owner.name)
            }),
        );
        let failure = status["conditions"].items().first().map(|_| msg!("gap.refused"));
        let status = if failure.is_some() {
            Field::new("ReplicaFailure", "True")
        } else {
            counted("fullyLabeledReplicas")
        };
        pairs.push(Pair { spec: owner, status, gap: failure });
    }
    let unseen = (count("observedGeneration") < generation).then(|| msg!("gap.unseen"));
    pairs.push(Pair {
        spec: Field::new("generation", generation),
        status: counted("observedGeneration"),
        gap: unseen,
    });
    pairs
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
    json["spec"].get("paused").into_iter().for_each(|paused| full["paused"] = paused.clone());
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

fn of_pod(pod: &Pod, json: &Value) -> Vec<Pair> {
    let (spec, status, summary) = (&json["spec"], &json["status"], PodSummary::of(pod));
    let container = &spec["containers"][0];
    let own_status = status["containerStatuses"]
        .items()
        .iter()
        .find(|own| own["name"] == container["name"])
        .unwrap_or(&Value::Null);
    let without_noise = |state: &Value| {
        let mut state = state.clone();
        let details = state
            .as_object_mut()
            .into_iter()
            .flat_map(|states| states.values_mut())
            .filter_map(Value::as_object_mut);
        details.for_each(|details| {
            details.retain(|name, _| matches!(name.as_str(), "reason" | "exitCode"))
        });
        state
    };
    let probe = &container["readinessProbe"];
    let handler =
        ["httpGet", "tcpSocket", "grpc", "exec"].into_iter().find(|name| probe[name].is_object());
    let aim = handler.map_or(or_none(""), |name| {
        format!("{name} {}", probe[name].get("port").map(go_value).unwrap_or_default())
    });
    let probed = Field::new("readinessProbe", aim);
    let mut labels = pod.labels().clone();
    labels.remove(crate::api::kinds::TEMPLATE_HASH);
    let owner = pod.controller().map_or(or_none(""), |owner| owner.name.clone());
    vec![
        Pair {
            spec: Field::new("nodeName", or_none(spec["nodeName"].text())),
            status: Field::new("phase", pod.phase()),
            gap: pod.node().is_none().then(|| msg!("gap.no-node")),
        },
        Pair {
            spec: Field::new("image", short_image(container["image"].text())),
            status: Field::new("state", &summary.status)
                .in_full(json!({ "state": without_noise(&own_status["state"]) })),
            gap: None,
        },
        Pair {
            spec: match handler {
                Some(name) => probed.in_full(json!({ "readinessProbe": { name: probe[name] } })),
                None => probed,
            },
            status: Field::new("Ready", if pod.is_ready() { "True" } else { "False" }),
            gap: (!pod.is_ready() && pod.is_active()).then(|| msg!("gap.not-serving")),
        },
        Pair {
            spec: Field::new("restartPolicy", spec["restartPolicy"].text()),
            status: Field {
                yaml: format!(
                    "restartCount: {}\n{}",
                    summary.restarts,
                    yaml::write(&json!({ "lastState": without_noise(&own_status["lastState"]) }))
                ),
                ..Field::new("restartCount", summary.restarts)
            },
            gap: None,
        },
        Pair {
            spec: Field::new("labels", label_list(&labels))
                .in_full(json!({ "labels": pod.labels() })),
            status: Field::new("owner", owner),
            gap: None,
        },
    ]
}

/// Without the registry and the folders, which crowd out the tag.
pub fn short_image(image: &str) -> &str {
    image.rsplit('/').next().unwrap_or(image)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    Converged,
    Converging,
    Stalled,
}

impl Health {
    /// Goes by the pods too, since a status that nobody updates can look perfect.
    pub fn of(workload: &Object, store: &Store) -> Self {
        let deployment = workload.typed::<Deployment>();
        if deployment
            .and_then(|own| own.condition("Progressing"))
            .is_some_and(|progress| progress.status == "False")
        {
            return Health::Stalled;
        }
        let sets =
            store.dependents(workload.uid()).filter(|_| deployment.is_some()).chain([workload]);
        let mut pods = sets
            .flat_map(|set| store.controlled_by::<Pod>(set.uid()))
            .filter(|pod| pod.is_active());
        let ready = pods.try_fold(0, |count, pod| pod.is_ready().then_some(count + 1));
        let agrees = ready == replicas(workload)
            && !workload.is_being_deleted()
            && pairs(workload).iter().all(|pair| pair.gap.is_none());
        if agrees { Health::Converged } else { Health::Converging }
    }
}
