//! HorizontalPodAutoscalers.

use k8s_openapi::api::autoscaling::v2::{
    HorizontalPodAutoscaler, HorizontalPodAutoscalerSpec, HorizontalPodAutoscalerStatus,
};
use serde_json::{Value, json};

use super::{Spec, age, resource};
use crate::validation::Checks;
use crate::{Columns, Items, Key, Kind, Meta, Object, Store, Strategy, Text, Time};

const COLUMNS: Columns =
    Columns { headings: "NAME,REFERENCE,TARGETS,MINPODS,MAXPODS,REPLICAS,AGE", cells };
pub static KIND: Kind =
    Kind::typed::<HorizontalPodAutoscaler>(&["hpa"], COLUMNS).in_category("all");
resource!(
    HorizontalPodAutoscaler,
    KIND,
    HorizontalPodAutoscalerSpec,
    HorizontalPodAutoscalerStatus
);

impl Strategy for HorizontalPodAutoscaler {
    fn set_status_from(&mut self, other: Option<&Self>) {
        self.status = Some(other.map(|other| other.status().clone()).unwrap_or_default());
    }

    fn validate(&self, _old: Option<&Self>, checks: &mut Checks) {
        let spec = self.spec();
        if spec.min_replicas < Some(1) {
            checks.invalid(
                "spec.minReplicas",
                &spec.min_replicas,
                "must be greater than or equal to 1",
            );
        }
        if spec.max_replicas < 1 {
            checks.invalid("spec.maxReplicas", &spec.max_replicas, "must be greater than 0");
        }
        if Some(spec.max_replicas) < spec.min_replicas {
            checks.invalid(
                "spec.maxReplicas",
                &spec.max_replicas,
                "must be greater than or equal to `minReplicas`",
            );
        }
        for (name, value) in
            [("kind", &spec.scale_target_ref.kind), ("name", &spec.scale_target_ref.name)]
        {
            if value.is_empty() {
                checks.required(format!("spec.scaleTargetRef.{name}"));
            }
        }
        for (index, metric) in spec.metrics.items().iter().enumerate() {
            let Some(target) = metric.resource.as_ref().map(|resource| &resource.target) else {
                continue;
            };
            let path = format!("spec.metrics[{index}].resource.target.averageUtilization");
            match (target.average_utilization, &target.average_value) {
                (None, None) => checks.add(
                    path,
                    "Required value: must set either a target raw value or a target utilization",
                ),
                (Some(..1), _) => {
                    checks.invalid(path, &target.average_utilization, "must be greater than 0")
                }
                _ => {}
            }
        }
        if spec.min_replicas == Some(0) {
            checks.forbidden("spec.metrics", "must specify at least one Object or External metric to support scaling to zero replicas");
        }
    }
}

/// The workload that an autoscaler resizes, whether or not it exists.
pub fn scale_target(autoscaler: &HorizontalPodAutoscaler, store: &Store) -> Option<Key> {
    let target = &autoscaler.spec().scale_target_ref;
    let group = target.api_version.text().split_once('/').map_or("", |(group, _)| group);
    let kind = store.kinds().find(|kind| kind.name == target.kind && kind.group == group)?;
    Some(Key::new(kind, autoscaler.namespace(), &target.name))
}

/// Rewrites an `autoscaling/v1` object, which knows only CPU, as `v2`. Leaves any other alone.
pub fn upgrade_autoscaler(json: &mut Value) {
    if json["kind"] != KIND.name || json["apiVersion"] != "autoscaling/v1" {
        return;
    }
    (json["apiVersion"], json["status"]) = (KIND.api_version.into(), json!({}));
    if let Some(percent) =
        json["spec"].as_object_mut().and_then(|spec| spec.remove("targetCPUUtilizationPercentage"))
    {
        let target = json!({ "type": "Utilization", "averageUtilization": percent });
        json["spec"]["metrics"] =
            json!([{ "type": "Resource", "resource": { "name": "cpu", "target": target } }]);
    }
}

/// The other way. Version 1 knows of no metric but the share of CPU.
pub fn downgrade_autoscaler(json: &mut Value) {
    json["apiVersion"] = "autoscaling/v1".into();
    for (part, list, value, field) in [
        ("spec", "metrics", "target", "targetCPUUtilizationPercentage"),
        ("status", "currentMetrics", "current", "currentCPUUtilizationPercentage"),
    ] {
        let Some(fields) = json[part].as_object_mut() else { continue };
        let metrics = fields.remove(list).unwrap_or_default();
        let cpu = metrics.items().iter().find(|own| own["resource"]["name"] == "cpu");
        let percent = cpu.and_then(|own| own["resource"][value].get("averageUtilization"));
        fields.extend(percent.map(|own| (field.into(), own.clone())));
        fields.retain(|name, _| name != "behavior" && name != "conditions");
    }
}

/// `cpu: 45%/50%`, for each metric.
pub fn autoscaler_targets(json: &Value) -> Vec<String> {
    let describe = |(index, metric): (usize, &Value)| {
        let (target, current) = (
            &metric["resource"]["target"],
            &json["status"]["currentMetrics"][index]["resource"]["current"],
        );
        let amount = |value: &Value| match target["averageValue"].is_string() {
            true => value["averageValue"].as_str().map(String::from),
            false => value["averageUtilization"].as_i64().map(|percent| format!("{percent}%")),
        };
        let [current, target] =
            [current, target].map(|value| amount(value).unwrap_or("<unknown>".into()));
        metric["resource"]["name"]
            .as_str()
            .map_or("<unknown>".into(), |name| format!("{name}: {current}/{target}"))
    };
    json["spec"]["metrics"].items().iter().enumerate().map(describe).collect()
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(autoscaler) = object.typed::<HorizontalPodAutoscaler>() else { return Vec::new() };
    let (spec, targets) = (autoscaler.spec(), autoscaler_targets(&object.to_json()).join(", "));
    let counts = [spec.min_replicas, Some(spec.max_replicas), autoscaler.status().current_replicas];
    let reference = format!("{}/{}", spec.scale_target_ref.kind, spec.scale_target_ref.name);
    [
        &[object.name().into(), reference, targets][..],
        &counts.map(|count| count.unwrap_or(0).to_string()),
        &[age(object, now)],
    ]
    .concat()
}
