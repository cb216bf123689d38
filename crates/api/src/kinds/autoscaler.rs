//! HorizontalPodAutoscalers.

use k8s_openapi::api::autoscaling::v2::{
    HPAScalingRules, HorizontalPodAutoscaler, HorizontalPodAutoscalerSpec,
    HorizontalPodAutoscalerStatus, MetricSpec,
};
use serde_json::{Value, json};

use super::shared::columns::age;
use super::{Known, known};
use super::{Spec, resource};
use crate::defaults::fill;
use crate::describe::{Page, count, row};
use crate::fields::{Field, Pair, comma_list, pair};
use crate::relations::{MapPlace, Role, Tie};
use crate::validation::Checks;
use crate::{
    Attach, Columns, Items, Key, Kind, Meta, Object, Store, Strategy, Subject, Text, Time,
};
use text::msg;

const COLUMNS: Columns =
    Columns { headings: "NAME,REFERENCE,TARGETS,MINPODS,MAXPODS,REPLICAS,AGE", cells };
const KNOWN: &[Known] = &[
    known("HorizontalPodAutoscaler", "spec", ""),
    known(
        "HorizontalPodAutoscalerSpec",
        "behavior maxReplicas metrics minReplicas scaleTargetRef",
        "",
    ),
    known("CrossVersionObjectReference", "apiVersion kind name", ""),
    known("HorizontalPodAutoscalerBehavior", "scaleDown scaleUp", ""),
    known("HPAScalingRules", "policies selectPolicy stabilizationWindowSeconds", ""),
    known("HPAScalingPolicy", "periodSeconds type value", ""),
    known("MetricSpec", "resource type", ""),
    known("ResourceMetricSource", "name target", ""),
    known("MetricTarget", "averageUtilization averageValue type", ""),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    short_names: &["hpa"],
    category: Some("all"),
    defaults,
    references: |object, store| {
        let target = object.typed().and_then(|autoscaler| scale_target(autoscaler, store));
        Vec::from_iter(target.map(|key| (Tie::Scales, key)))
    },
    columns: COLUMNS,
    describe: Some(describe),
    fields,
    role: Some(Role::Specification),
    map_place: MapPlace::BesideWorkload,
    attach: Attach::snapshot(120),
    ..Kind::simulated::<HorizontalPodAutoscaler>()
};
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
            checks.within(&format!("spec.metrics[{index}]"), |checks| {
                validate_metric(metric, checks)
            });
        }
        if let Some(behavior) = &spec.behavior {
            for (name, rules) in
                [("scaleUp", &behavior.scale_up), ("scaleDown", &behavior.scale_down)]
            {
                let Some(rules) = rules else { continue };
                checks.within(&format!("spec.behavior.{name}"), |checks| {
                    validate_rules(rules, checks)
                });
            }
        }
        if spec.min_replicas == Some(0) {
            checks.forbidden("spec.metrics", "must specify at least one Object or External metric to support scaling to zero replicas");
        }
    }
}

fn validate_metric(metric: &MetricSpec, checks: &mut Checks) {
    let sources = [
        ("ContainerResource", "containerResource", metric.container_resource.is_some()),
        ("External", "external", metric.external.is_some()),
        ("Object", "object", metric.object.is_some()),
        ("Pods", "pods", metric.pods.is_some()),
        ("Resource", "resource", metric.resource.is_some()),
    ];
    checks.one_of("type", &metric.type_, &sources.map(|(name, ..)| name));
    if let Some((_, field, false)) = sources.iter().find(|(name, ..)| *name == metric.type_) {
        checks.add(field, "Required value: must populate information for the given metric source");
    }
    let Some(target) = metric.resource.as_ref().map(|resource| &resource.target) else { return };
    let path = "resource.target.averageUtilization";
    match (target.average_utilization, &target.average_value) {
        (None, None) => checks.add(
            path,
            "Required value: must set either a target raw value or a target utilization",
        ),
        (Some(..1), _) => {
            checks.invalid(path, &target.average_utilization, "must be greater than 0")
        }
        (Some(_), Some(_)) => checks.forbidden(
            "resource.target.averageValue",
            "may not set both a target raw value and a target utilization",
        ),
        _ => {}
    }
}

fn validate_rules(rules: &HPAScalingRules, checks: &mut Checks) {
    let window = rules.stabilization_window_seconds;
    checks.not_negative("stabilizationWindowSeconds", window);
    if window > Some(3600) {
        checks.invalid("stabilizationWindowSeconds", &window, "must be less than or equal to 3600");
    }
    checks.optional_one_of("selectPolicy", &rules.select_policy, &["Disabled", "Max", "Min"]);
    for (index, policy) in rules.policies.items().iter().enumerate() {
        let path = |field: &str| format!("policies[{index}].{field}");
        checks.one_of(path("type"), &policy.type_, &["Percent", "Pods"]);
        for (field, number) in [("value", policy.value), ("periodSeconds", policy.period_seconds)] {
            if number < 1 {
                checks.invalid(path(field), &number, "must be greater than zero");
            }
        }
        if policy.period_seconds > 1800 {
            checks.invalid(
                path("periodSeconds"),
                &policy.period_seconds,
                "must be less than or equal to 1800",
            );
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
        let cpu = metrics.items().iter().find(|metric| metric["resource"]["name"] == "cpu");
        let percent = cpu.and_then(|metric| metric["resource"][value].get("averageUtilization"));
        fields.extend(percent.map(|percent| (field.into(), percent.clone())));
        fields.retain(|name, _| name != "behavior" && name != "conditions");
    }
}

/// `cpu: 45%/50%`, for each metric.
fn targets(json: &Value) -> Vec<String> {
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
    let (spec, targets) = (autoscaler.spec(), targets(&object.to_json()).join(", "));
    let counts = [spec.min_replicas, Some(spec.max_replicas), autoscaler.status().current_replicas];
    let reference = format!("{}/{}", spec.scale_target_ref.kind, spec.scale_target_ref.name);
    [
        &[object.name().into(), reference, targets][..],
        &counts.map(|count| count.unwrap_or(0).to_string()),
        &[age(object, now)],
    ]
    .concat()
}

fn defaults(json: &mut Value) {
    let target = json!({ "type": "Utilization", "averageUtilization": 80 });
    let metric = json!({ "type": "Resource", "resource": { "name": "cpu", "target": target } });
    fill(json, "/spec", json!({ "minReplicas": 1, "metrics": [metric] }));
    fill(json, "/spec/behavior", json!({ "scaleUp": {}, "scaleDown": {} }));
    let policy = |kind, value| json!({ "type": kind, "value": value, "periodSeconds": 15 });
    let up = json!({
        "stabilizationWindowSeconds": 0,
        "selectPolicy": "Max",
        "policies": [policy("Pods", 4), policy("Percent", 100)],
    });
    fill(json, "/spec/behavior/scaleUp", up);
    let down = json!({ "selectPolicy": "Max", "policies": [policy("Percent", 100)] });
    fill(json, "/spec/behavior/scaleDown", down);
}

fn describe(page: &mut Page, subject: &Subject) {
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    let kind = spec["scaleTargetRef"]["kind"].text();
    page.heading(subject);
    page.created(subject);
    row!(
        page,
        "Reference:\t{kind}/{}\nMetrics:\t( current / target )",
        spec["scaleTargetRef"]["name"].text()
    );
    for (index, metric) in spec["metrics"].items().iter().enumerate() {
        let (name, target) = (metric["resource"]["name"].text(), &metric["resource"]["target"]);
        let current = &status["currentMetrics"][index]["resource"]["current"];
        let amount = current["averageValue"].as_str().unwrap_or("<unknown>");
        match (target["averageValue"].as_str(), current["averageUtilization"].as_i64()) {
            (Some(target), _) => row!(page, "  resource {name} on pods:\t{amount} / {target}"),
            (None, percent) => {
                let current =
                    percent.map_or("<unknown>".into(), |percent| format!("{percent}% ({amount})"));
                row!(
                    page,
                    "  resource {name} on pods  (as a percentage of request):\t{current} / {}%",
                    target["averageUtilization"]
                );
            }
        }
    }
    row!(page, "Min replicas:\t{}\nMax replicas:\t{}", spec["minReplicas"], spec["maxReplicas"]);
    if spec["behavior"].is_object() {
        row!(page, "Behavior:");
        describe_rules(page, "Scale Up", &spec["behavior"]["scaleUp"]);
        describe_rules(page, "Scale Down", &spec["behavior"]["scaleDown"]);
    }
    row!(
        page,
        "{kind} pods:\t{} current / {} desired",
        count(&status["currentReplicas"]),
        count(&status["desiredReplicas"])
    );
    if status["conditions"].is_array() {
        row!(page, "Conditions:\n  Type\tStatus\tReason\tMessage\n  ----\t------\t------\t-------");
    }
    for condition in status["conditions"].items() {
        row!(
            page,
            "  {}",
            ["type", "status", "reason", "message"].map(|field| condition[field].text()).join("\t")
        );
    }
}

fn describe_rules(page: &mut Page, title: &str, rules: &Value) {
    row!(page, "  {title}:");
    if let Some(window) = rules.get("stabilizationWindowSeconds") {
        row!(page, "    Stabilization Window: {window} seconds");
    }
    row!(page, "    Select Policy: {}\n    Policies:", rules["selectPolicy"].text());
    for policy in rules["policies"].items() {
        row!(
            page,
            "      - Type: {}\tValue: {}\tPeriod: {} seconds",
            policy["type"].text(),
            policy["value"],
            policy["periodSeconds"]
        );
    }
}

fn fields(Subject { json, .. }: &Subject) -> Vec<Pair> {
    let (spec, status, targets) = (&json["spec"], &json["status"], targets(json));
    let parts = targets.iter().filter_map(|line| {
        let (name, amounts) = line.split_once(": ")?;
        Some((name, amounts.split_once('/')?))
    });
    let wanted = comma_list(parts.clone().map(|(name, (_, target))| format!("{name} {target}")));
    let seen = comma_list(parts.map(|(name, (current, _))| format!("{name} {current}")));
    let reason = |name: &str| {
        condition(json, name)["status"]
            .as_str()
            .map(|holds| Field::new(name, holds))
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

fn condition<'a>(json: &'a Value, name: &str) -> &'a Value {
    json["status"]["conditions"]
        .items()
        .iter()
        .find(|condition| condition["type"] == name)
        .unwrap_or(&Value::Null)
}
