//! A pod's spec and status.

use k8s_openapi::api::core::v1::Pod;
use serde_json::{Value, json};

use super::{Field, Pair, short_image};
use api::kinds::{PodExt, PodSummary, label_list, or_none};
use api::schema::go_value;
use api::yaml;
use api::{Items, Meta, Text};
use text::msg;

pub fn pairs(pod: &Pod, json: &Value) -> Vec<Pair> {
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
    labels.remove(api::kinds::TEMPLATE_HASH);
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
