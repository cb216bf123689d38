//! Deployments.

use k8s_openapi::api::apps::v1::{
    Deployment, DeploymentCondition, DeploymentSpec, DeploymentStatus, DeploymentStrategy,
    ReplicaSet, RollingUpdateDeployment,
};
use k8s_openapi::api::core::v1::PodTemplateSpec;

use super::replica_set::within_limit;
use super::{Spec, TEMPLATE, age, portion, resource, template_cells};
use crate::validation::{self, Checks};
use crate::{Api, Columns, Items, Kind, Meta, Object, Selector, Status, Strategy, Text, Time};

/// The annotation that numbers a Deployment's ReplicaSets.
pub const REVISION: &str = "deployment.kubernetes.io/revision";
/// The label that keeps the ReplicaSets of one Deployment from selecting each other's pods.
pub const TEMPLATE_HASH: &str = "pod-template-hash";

const COLUMNS: Columns = Columns {
    headings: "NAME,READY,UP-TO-DATE,AVAILABLE,AGE,+CONTAINERS,+IMAGES,+SELECTOR",
    cells,
};
pub static KIND: Kind =
    Kind::typed::<Deployment>(&["deploy"], COLUMNS).workload(TEMPLATE).scalable();
resource!(Deployment, KIND, DeploymentSpec, DeploymentStatus);

impl Strategy for Deployment {
    fn set_status_from(&mut self, other: Option<&Self>) {
        self.status = Some(other.map(|other| other.status().clone()).unwrap_or_default());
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

    fn validate_status(&self, checks: &mut Checks) {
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
        ("Recreate", Some(_)) => checks.forbidden(PATH, "may not be specified when strategy `type` is 'Recreate'"),
        ("RollingUpdate", Some(RollingUpdateDeployment { max_surge: Some(surge), max_unavailable: Some(unavailable) })) => {
            let path = |name: &str| format!("{PATH}.{name}");
            portion::validate(&path("maxUnavailable"), unavailable, checks);
            portion::validate(&path("maxSurge"), surge, checks);
            if portion::is_zero(unavailable) && portion::is_zero(surge) {
                checks.invalid(path("maxUnavailable"), unavailable, "may not be 0 when `maxSurge` is 0");
            }
            portion::at_most_all(&path("maxUnavailable"), unavailable, checks);
        }
        ("Recreate" | "RollingUpdate", _) => {}
        (other, _) => checks.add(
            "spec.strategy",
            format!(r#"Unsupported value: {{"Type":{other:?},"RollingUpdate":null}}: supported values: "Recreate", "RollingUpdate""#),
        ),
    }
}

pub trait DeploymentExt {
    fn replicas(&self) -> i32;
    fn is_paused(&self) -> bool;
    fn rolling_update(&self) -> Option<&RollingUpdateDeployment>;
    fn condition(&self, name: &str) -> Option<&DeploymentCondition>;

    /// How many pods beyond `replicas` a rollout may ask for. A percentage rounds up.
    fn max_surge(&self) -> i32 {
        portion::rounded_up(
            self.rolling_update().and_then(|rolling| rolling.max_surge.as_ref()),
            self.replicas(),
        )
    }

    /// How many of `replicas` a rollout may take out of service. A percentage rounds down.
    fn max_unavailable(&self) -> i32 {
        let Some(rolling) = self.rolling_update() else { return 0 };
        let unavailable = portion::rounded_down(rolling.max_unavailable.as_ref(), self.replicas());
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
    set.spec()
        .template
        .as_ref()
        .is_some_and(|own| own.spec == template.spec && unhashed(own) == unhashed(template))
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
