//! Deployments.

use k8s_openapi::api::apps::v1::{
    Deployment, DeploymentCondition, DeploymentSpec, DeploymentStatus, DeploymentStrategy,
    ReplicaSet, RollingUpdateDeployment,
};
use k8s_openapi::api::core::v1::PodTemplateSpec;
use serde_json::{Map, Value, json};

use super::shared::columns::{age, or_none, template_cells};
use super::shared::int_or_percent;
use super::shared::workload::RolloutStatus::{Done, Failed, Waiting};
use super::shared::workload::{
    self, PodCounts, Revision, Rollout, RolloutStatus, TEMPLATE, within_limit,
};
use super::{Known, known};
use super::{PodSet, Spec, resource};
use crate::defaults::{fill, missing_selector};
use crate::describe::{Page, count, row};
use crate::fields::{Field, Pair, pair};
use crate::schema::go_value;
use crate::status::shown;
use crate::validation::{self, Checks};
use crate::{
    Api, Attach, Columns, Entries, Items, Kind, Meta, Object, Selector, Status, Store, Strategy,
    Subject, Text, Time,
};
use text::msg;

/// The annotation that numbers a Deployment's ReplicaSets.
pub const REVISION: &str = "deployment.kubernetes.io/revision";
/// The label that keeps the ReplicaSets of one Deployment from selecting each other's pods.
pub const TEMPLATE_HASH: &str = "pod-template-hash";

const COLUMNS: Columns = Columns {
    headings: "NAME,READY,UP-TO-DATE,AVAILABLE,AGE,+CONTAINERS,+IMAGES,+SELECTOR",
    cells,
};
const KNOWN: &[Known] = &[
    known("Deployment", "spec", ""),
    known(
        "DeploymentSpec",
        "minReadySeconds paused progressDeadlineSeconds replicas revisionHistoryLimit \
            selector strategy template",
        "",
    ),
    known("DeploymentStrategy", "rollingUpdate type", ""),
    known("RollingUpdateDeployment", "maxSurge maxUnavailable", ""),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    short_names: &["deploy"],
    defaults,
    scalable: true,
    selector: |object| Some(Selector::of(&object.typed::<Deployment>()?.spec().selector)),
    pod_counts,
    columns: COLUMNS,
    describe: Some(describe),
    rollout: Some(Rollout { revisions, status: |object| object.typed().map(rollout_status) }),
    exposed_labels: Some("/spec/selector/matchLabels"),
    fields,
    workload_order: Some(10),
    attach: Attach::snapshot(50),
    ..Kind::simulated::<Deployment>().with_pod_spec(TEMPLATE)
};
resource!(Deployment, KIND, DeploymentSpec, DeploymentStatus);

impl Strategy for Deployment {
    fn set_status_from(&mut self, other: Option<&Self>) {
        self.status = Some(other.map(|other| other.status().clone()).unwrap_or_default());
    }

    fn encode_status(&self) -> Option<serde_json::Value> {
        serde_json::to_value(self.status.as_ref()?).ok()
    }

    /// Annotations count, because the controller copies them to the ReplicaSet.
    fn spec_differs(&self, old: &Self) -> bool {
        self.spec != old.spec || self.metadata.annotations != old.metadata.annotations
    }

    fn admit(&mut self, _old: Option<&Self>, api: &Api) -> Result<(), Status> {
        within_limit(self, self.replicas(), api)
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let spec = self.spec();
        checks.not_negative("spec.replicas", spec.replicas);
        validation::selector_and_template("deployment", &spec.selector, &spec.template, checks);
        if let Some(strategy) = &spec.strategy {
            validate_strategy(strategy, checks);
        }
        checks.not_negative("spec.minReadySeconds", spec.min_ready_seconds);
        checks.not_negative("spec.revisionHistoryLimit", spec.revision_history_limit);
        checks.not_negative("spec.progressDeadlineSeconds", spec.progress_deadline_seconds);
        if spec.progress_deadline_seconds <= Some(spec.min_ready_seconds.unwrap_or(0)) {
            let why = "must be greater than minReadySeconds";
            checks.invalid("spec.progressDeadlineSeconds", &spec.progress_deadline_seconds, why);
        }
        checks.immutable("spec.selector", &spec.selector, old.map(|old| &old.spec().selector));
    }

    fn validate_status(&self, _old: &Self, checks: &mut Checks) {
        let status = self.status();
        let parts = [
            ("updatedReplicas", status.updated_replicas),
            ("readyReplicas", status.ready_replicas),
            ("availableReplicas", status.available_replicas),
        ];
        validation::replica_counts(status.replicas.unwrap_or(0), &parts, checks);
    }
}

fn validate_strategy(strategy: &DeploymentStrategy, checks: &mut Checks) {
    const PATH: &str = "spec.strategy.rollingUpdate";
    match (strategy.type_.text(), &strategy.rolling_update) {
        ("Recreate", Some(_)) => {
            checks.forbidden(PATH, "may not be specified when strategy `type` is 'Recreate'")
        }
        (
            "RollingUpdate",
            Some(RollingUpdateDeployment {
                max_surge: Some(surge),
                max_unavailable: Some(unavailable),
            }),
        ) => {
            let path = |name: &str| format!("{PATH}.{name}");
            int_or_percent::validate(&path("maxUnavailable"), unavailable, checks);
            int_or_percent::validate(&path("maxSurge"), surge, checks);
            if int_or_percent::is_zero(unavailable) && int_or_percent::is_zero(surge) {
                checks.invalid(
                    path("maxUnavailable"),
                    unavailable,
                    "may not be 0 when `maxSurge` is 0",
                );
            }
            int_or_percent::at_most_all(&path("maxUnavailable"), unavailable, checks);
        }
        ("Recreate" | "RollingUpdate", _) => {}
        (other, rolling) => {
            let rolling = rolling.as_ref().map_or("null".into(), |it| {
                let (unavailable, surge) = (shown(&it.max_unavailable), shown(&it.max_surge));
                format!(r#"{{"MaxUnavailable":{unavailable},"MaxSurge":{surge}}}"#)
            });
            let value = format!(r#"{{"Type":{other:?},"RollingUpdate":{rolling}}}"#);
            let supported = r#"supported values: "Recreate", "RollingUpdate""#;
            checks.add("spec.strategy", format!("Unsupported value: {value}: {supported}"));
        }
    }
}

pub trait DeploymentExt {
    fn replicas(&self) -> i32;
    fn is_paused(&self) -> bool;
    fn rolling_update(&self) -> Option<&RollingUpdateDeployment>;
    fn condition(&self, name: &str) -> Option<&DeploymentCondition>;

    /// How many pods beyond `replicas` a rollout may ask for. A percentage rounds up.
    fn max_surge(&self) -> i32 {
        int_or_percent::rounded_up(
            self.rolling_update().and_then(|rolling| rolling.max_surge.as_ref()),
            self.replicas(),
        )
    }

    /// How many of `replicas` a rollout may take out of service. A percentage rounds down.
    fn max_unavailable(&self) -> i32 {
        let Some(rolling) = self.rolling_update() else { return 0 };
        let unavailable =
            int_or_percent::rounded_down(rolling.max_unavailable.as_ref(), self.replicas());
        // With no room either way, a rollout could never take its first step.
        let stuck = unavailable == 0 && self.max_surge() == 0;
        if stuck { 1 } else { unavailable }.min(self.replicas())
    }

    /// Whether `status` shows every pod updated and available, and no old one left.
    fn is_complete(&self, status: &DeploymentStatus) -> bool {
        let counts = [status.updated_replicas, status.replicas, status.available_replicas];
        counts.iter().all(|count| count.unwrap_or(0) == self.replicas())
    }
}

impl DeploymentExt for Deployment {
    fn replicas(&self) -> i32 {
        self.spec().replicas.unwrap_or(0)
    }

    fn is_paused(&self) -> bool {
        self.spec().paused == Some(true)
    }

    fn rolling_update(&self) -> Option<&RollingUpdateDeployment> {
        self.spec().strategy.as_ref()?.rolling_update.as_ref()
    }

    fn condition(&self, name: &str) -> Option<&DeploymentCondition> {
        self.status().conditions.items().iter().find(|condition| condition.type_ == name)
    }
}

pub fn revision(object: &impl Meta) -> i64 {
    object.annotation(REVISION).and_then(|number| number.parse().ok()).unwrap_or(0)
}

/// Whether `set` stamps out `template`, leaving aside the hash label.
pub fn same_template(set: &ReplicaSet, template: &PodTemplateSpec) -> bool {
    let unhashed = |template: &PodTemplateSpec| {
        let mut meta = template.metadata.clone().unwrap_or_default();
        meta.labels.get_or_insert_default().remove(TEMPLATE_HASH);
        meta
    };
    set.spec().template.as_ref().is_some_and(|stamped| {
        stamped.spec == template.spec && unhashed(stamped) == unhashed(template)
    })
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(deployment) = object.typed::<Deployment>() else { return Vec::new() };
    let (spec, status) = (deployment.spec(), deployment.status());
    let count = |count: Option<i32>| count.unwrap_or(0).to_string();
    let narrow = [
        deployment.name().into(),
        format!("{}/{}", count(status.ready_replicas), deployment.replicas()),
        count(status.updated_replicas),
        count(status.available_replicas),
        age(deployment, now),
    ];
    narrow
        .into_iter()
        .chain(template_cells(spec.template.spec.as_ref(), &Selector::of(&spec.selector)))
        .collect()
}

fn defaults(json: &mut Value) {
    let spec = json!({
        "replicas": 1,
        "revisionHistoryLimit": 10,
        "progressDeadlineSeconds": 600,
        "selector": missing_selector(),
    });
    fill(json, "/spec", spec);
    let rolls = matches!(json["spec"]["strategy"]["type"].text(), "" | "RollingUpdate");
    let strategy = json!({ "type": "RollingUpdate", "rollingUpdate": rolls.then(Map::new) });
    fill(json, "/spec/strategy", strategy);
    let limits = json!({ "maxSurge": "25%", "maxUnavailable": "25%" });
    fill(json, "/spec/strategy/rollingUpdate", limits);
}

fn pod_counts(object: &Object) -> Option<PodCounts> {
    let deployment = object.typed::<Deployment>()?;
    let status = deployment.status();
    Some(PodCounts::of_replicas(
        deployment,
        status.observed_generation,
        deployment.replicas(),
        status.available_replicas,
        &[status.replicas, status.updated_replicas],
    ))
}

fn describe(page: &mut Page, subject: &Subject) {
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    page.name(subject);
    page.created(subject);
    page.labels_and_annotations(subject);
    workload::describe::selector(page, subject);
    let [updated, total, available, unavailable] =
        ["updatedReplicas", "replicas", "availableReplicas", "unavailableReplicas"]
            .map(|name| count(&status[name]));
    row!(
        page,
        "Replicas:\t{} desired | {updated} updated | {total} total | {available} available | {unavailable} unavailable",
        spec["replicas"]
    );
    page.optional("StrategyType", &spec["strategy"]["type"]);
    row!(page, "MinReadySeconds:\t{}", count(&spec["minReadySeconds"]));
    if let rolling @ Value::Object(_) = &spec["strategy"]["rollingUpdate"] {
        row!(
            page,
            "RollingUpdateStrategy:\t{} max unavailable, {} max surge",
            go_value(&rolling["maxUnavailable"]),
            go_value(&rolling["maxSurge"])
        );
    }
    page.pod_template(&spec["template"]);
    workload::describe::conditions(page, status);

    let mut sets: Vec<&ReplicaSet> = subject.store.controlled_by(subject.object.uid()).collect();
    sets.sort_by_key(|set| set.created());
    let is_new = |set: &&ReplicaSet| {
        subject
            .object
            .typed()
            .is_some_and(|deployment: &Deployment| same_template(set, &deployment.spec().template))
    };
    let (new, old): (Vec<_>, Vec<_>) = sets.into_iter().partition(is_new);
    for (title, sets) in [("OldReplicaSets", old), ("NewReplicaSet", new)] {
        let sets = sets.iter().map(|set| {
            format!(
                "{} ({}/{} replicas created)",
                set.name(),
                set.status().replicas,
                set.replicas()
            )
        });
        row!(page, "{title}:\t{}", or_none(&sets.collect::<Vec<_>>().join(", ")));
    }
}

fn revisions(deployment: &Object, store: &Store) -> Vec<Revision> {
    let of_set = |set: &Object| Revision {
        number: revision(set),
        template: set.to_json()["spec"]["template"].take(),
        annotations: set.meta().annotations.entries().clone(),
    };
    store
        .dependents(deployment.uid())
        .filter(|set| set.key().is::<ReplicaSet>())
        .map(of_set)
        .collect()
}

fn rollout_status(deployment: &Deployment) -> RolloutStatus {
    let (name, status, wants) = (deployment.name(), deployment.status(), deployment.replicas());
    if status.observed_generation < deployment.metadata.generation {
        return Waiting("Waiting for deployment spec update to be observed...".into());
    }
    let progressing = deployment.condition("Progressing");
    if progressing.is_some_and(|condition| condition.reason.text() == "ProgressDeadlineExceeded") {
        return Failed(format!("deployment {name:?} exceeded its progress deadline"));
    }
    let [all, updated, available] =
        [status.replicas, status.updated_replicas, status.available_replicas]
            .map(|count| count.unwrap_or(0));
    let gap = if updated < wants {
        format!("{updated} out of {wants} new replicas have been updated")
    } else if all > updated {
        format!("{} old replicas are pending termination", all - updated)
    } else if available < updated {
        format!("{available} of {updated} updated replicas are available")
    } else {
        return Done(format!("deployment {name:?} successfully rolled out"));
    };
    Waiting(format!("Waiting for deployment {name:?} rollout to finish: {gap}..."))
}

fn fields(subject: &Subject) -> Vec<Pair> {
    let Some(deployment) = subject.object.typed() else { return Vec::new() };
    let updated = workload::fields::updated(&subject.json, "updatedReplicas", "replicas");
    workload::fields::replicated(
        subject,
        vec![updated, strategy_and_conditions(deployment, &subject.json)],
    )
}

fn strategy_and_conditions(deployment: &Deployment, json: &Value) -> Pair {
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
    let (name, gap) = if is("ReplicaFailure", "True") {
        ("ReplicaFailure", Some(msg!("gap.refused")))
    } else if is("Progressing", "False") {
        ("Progressing", Some(msg!("gap.deadline")))
    } else {
        ("Available", None)
    };
    let mut status = Field::new(
        name,
        deployment.condition(name).map_or("Unknown", |condition| &condition.status),
    );
    let shown = [if name == "ReplicaFailure" { name } else { "Available" }, "Progressing"]
        .into_iter()
        .filter_map(|name| deployment.condition(name));
    let shown = shown.map(|condition| {
        format!(
            "- type: {}\n  status: {:?}\n  reason: {}\n",
            condition.type_,
            condition.status,
            condition.reason.text()
        )
    });
    status.yaml = format!("conditions:\n{}", shown.collect::<String>());
    pair(brief.in_full(full), status, gap)
}
