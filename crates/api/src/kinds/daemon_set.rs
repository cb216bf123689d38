//! DaemonSets.

use k8s_openapi::api::apps::v1::{
    DaemonSet, DaemonSetSpec, DaemonSetStatus, RollingUpdateDaemonSet,
};
use serde_json::{Map, Value, json};

use super::controller_revision::revisions;
use super::shared::columns::{age, label_list, template_cells};
use super::shared::int_or_percent;
use super::shared::workload::RolloutStatus::{Done, Waiting};
use super::shared::workload::{self, PodCounts, Rollout, RolloutStatus, TEMPLATE};
use super::{Known, known};
use super::{Spec, resource, spec_and_status};
use crate::defaults::{fill, missing_selector};
use crate::describe::{Page, count, row};
use crate::fields::{Field, Pair, pair};
use crate::validation::{self, Checks};
use crate::{
    Api, Attach, Columns, Entries, Kind, Meta, Object, Selector, Status, Strategy, Subject, Text,
    Time,
};

/// The annotation that counts changes to a DaemonSet's template.
pub const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";

const COLUMNS: Columns = Columns {
    headings: "NAME,DESIRED,CURRENT,READY,UP-TO-DATE,AVAILABLE,NODE SELECTOR,AGE,+CONTAINERS,+IMAGES,+SELECTOR",
    cells,
};
const KNOWN: &[Known] = &[
    known("DaemonSet", "spec", ""),
    known(
        "DaemonSetSpec",
        "minReadySeconds revisionHistoryLimit selector template updateStrategy",
        "",
    ),
    known("DaemonSetUpdateStrategy", "rollingUpdate type", ""),
    known("RollingUpdateDaemonSet", "maxSurge maxUnavailable", ""),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    short_names: &["ds"],
    defaults,
    selector: |object| Some(Selector::of(&object.typed::<DaemonSet>()?.spec().selector)),
    pod_counts,
    columns: COLUMNS,
    describe: Some(describe),
    rollout: Some(Rollout { revisions, status: |object| object.typed().map(rollout_status) }),
    fields,
    workload_order: Some(30),
    attach: Attach::snapshot(90),
    ..Kind::simulated::<DaemonSet>().with_pod_spec(TEMPLATE)
};
resource!(DaemonSet, KIND, DaemonSetSpec, DaemonSetStatus);

impl Strategy for DaemonSet {
    spec_and_status!();

    fn admit(&mut self, old: Option<&Self>, _api: &Api) -> Result<(), Status> {
        let before = old
            .and_then(|old| old.annotation(TEMPLATE_GENERATION)?.parse::<i64>().ok())
            .unwrap_or(0);
        let is_changed = old.is_none_or(|old| old.spec().template != self.spec().template);
        let generation = before.saturating_add(is_changed.into()).to_string();
        self.metadata
            .annotations
            .get_or_insert_default()
            .insert(TEMPLATE_GENERATION.into(), generation);
        Ok(())
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let spec = self.spec();
        checks.immutable("spec.selector", &spec.selector, old.map(|old| &old.spec().selector));
        validation::selector_and_template("daemonset", &spec.selector, &spec.template, checks);
        checks.not_negative("spec.minReadySeconds", spec.min_ready_seconds);
        let strategy = spec.update_strategy.clone().unwrap_or_default();
        if !["RollingUpdate", "OnDelete"].contains(&strategy.type_.text()) {
            let value = format!(r#"{{"Type":{:?},"RollingUpdate":null}}"#, strategy.type_.text());
            let supported = r#"supported values: "RollingUpdate", "OnDelete""#;
            checks.add("spec.updateStrategy", format!("Unsupported value: {value}: {supported}"));
        }
        checks.not_negative("spec.revisionHistoryLimit", spec.revision_history_limit);
        if let Some(RollingUpdateDaemonSet {
            max_surge: Some(surge),
            max_unavailable: Some(unavailable),
        }) = &strategy.rolling_update
        {
            let path = |name: &str| format!("spec.updateStrategy.rollingUpdate.{name}");
            for (name, value) in [("maxUnavailable", unavailable), ("maxSurge", surge)] {
                int_or_percent::validate(&path(name), value, checks);
                int_or_percent::at_most_all(&path(name), value, checks);
            }
            match (int_or_percent::is_zero(surge), int_or_percent::is_zero(unavailable)) {
                (false, false) => checks.invalid(
                    path("maxSurge"),
                    surge,
                    "may not be set when maxUnavailable is non-zero",
                ),
                (true, true) => checks
                    .add(path("maxUnavailable"), "Required value: cannot be 0 when maxSurge is 0"),
                _ => {}
            }
        }
    }
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(set) = object.typed::<DaemonSet>() else { return Vec::new() };
    let (status, pod) = (set.status(), set.spec().template.spec.as_ref());
    let counts = [
        status.desired_number_scheduled,
        status.current_number_scheduled,
        status.number_ready,
        status.updated_number_scheduled.unwrap_or(0),
        status.number_available.unwrap_or(0),
    ];
    let nodes = pod.map(|pod| label_list(pod.node_selector.entries())).unwrap_or_default();
    let wide = template_cells(pod, &Selector::of(&set.spec().selector));
    [
        &[set.name().into()],
        &counts.map(|count| count.to_string())[..],
        &[nodes, age(set, now)],
        &wide,
    ]
    .concat()
}

fn defaults(json: &mut Value) {
    fill(json, "/spec", json!({ "revisionHistoryLimit": 10, "selector": missing_selector() }));
    let rolls = matches!(json["spec"]["updateStrategy"]["type"].text(), "" | "RollingUpdate");
    let strategy = json!({ "type": "RollingUpdate", "rollingUpdate": rolls.then(Map::new) });
    fill(json, "/spec/updateStrategy", strategy);
    fill(json, "/spec/updateStrategy/rollingUpdate", json!({ "maxSurge": 0, "maxUnavailable": 1 }));
}

fn pod_counts(object: &Object) -> Option<PodCounts> {
    let status = object.typed::<DaemonSet>()?.status();
    let counts = PodCounts::of_replicas(
        object,
        status.observed_generation,
        status.desired_number_scheduled,
        status.number_available,
        &[Some(status.current_number_scheduled), status.updated_number_scheduled],
    );
    Some(PodCounts { replicas: None, ..counts })
}

fn describe(page: &mut Page, subject: &Subject) {
    page.name(subject);
    workload::describe::selector(page, subject);
    let nodes =
        serde_json::from_value(subject.json["spec"]["template"]["spec"]["nodeSelector"].clone());
    row!(page, "Node-Selector:\t{}", label_list(&nodes.unwrap_or_default()));
    page.labels_and_annotations(subject);
    let counts = [
        ("Desired Number of Nodes Scheduled", "desiredNumberScheduled"),
        ("Current Number of Nodes Scheduled", "currentNumberScheduled"),
        ("Number of Nodes Scheduled with Up-to-date Pods", "updatedNumberScheduled"),
        ("Number of Nodes Scheduled with Available Pods", "numberAvailable"),
        ("Number of Nodes Misscheduled", "numberMisscheduled"),
    ];
    for (title, field) in counts.iter() {
        row!(page, "{title}: {}", count(&subject.json["status"][field]));
    }
    workload::describe::pods_and_template(page, subject);
}

fn rollout_status(set: &DaemonSet) -> RolloutStatus {
    let strategy = set.spec().update_strategy.as_ref();
    if strategy.is_none_or(|strategy| strategy.type_.text() != "RollingUpdate") {
        return RolloutStatus::not_rolling();
    }
    let (name, status, wants) = (set.name(), set.status(), set.status().desired_number_scheduled);
    if status.observed_generation < set.metadata.generation {
        return Waiting("Waiting for daemon set spec update to be observed...".into());
    }
    let updated = status.updated_number_scheduled.unwrap_or(0);
    let available = status.number_available.unwrap_or(0);
    let gap = if updated < wants {
        format!("{updated} out of {wants} new pods have been updated")
    } else if available < wants {
        format!("{available} of {wants} updated pods are available")
    } else {
        return Done(format!("daemon set {name:?} successfully rolled out"));
    };
    Waiting(format!("Waiting for daemon set {name:?} rollout to finish: {gap}..."))
}

/// It has no replica count: the nodes decide.
fn fields(subject: &Subject) -> Vec<Pair> {
    use workload::fields::{counted, generation, selector, status_count, update_strategy, updated};

    let json = &subject.json;
    let wanted = status_count(json, "desiredNumberScheduled");
    let nodes = Field::of(&json["spec"]["template"]["spec"], "nodeSelector");
    vec![
        pair(nodes, Field::new("desiredNumberScheduled", wanted), None),
        counted(selector(subject), json, "currentNumberScheduled", wanted),
        updated(json, "updatedNumberScheduled", "currentNumberScheduled"),
        counted(update_strategy(json), json, "numberAvailable", wanted),
        generation(json),
    ]
}
