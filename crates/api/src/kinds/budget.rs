//! PodDisruptionBudgets, and the eviction that they can refuse.

use k8s_openapi::api::core::v1::PodCondition;
use k8s_openapi::api::policy::v1::{
    PodDisruptionBudget, PodDisruptionBudgetSpec, PodDisruptionBudgetStatus,
};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::shared::columns::cells;
use super::shared::int_or_percent;
use super::{Known, known};
use super::{PodExt, Spec, resource, set_pod_condition, spec_and_status};
use crate::describe::{Page, count, row};
use crate::fields::{Field, Pair, pair};
use crate::relations::{MapPlace, Role};
use crate::status::shown;
use crate::validation::Checks;
use crate::{
    Api, Attach, Columns, DeleteOptions, Key, Kind, Meta, Object, Pod, Reason, Selector, Status,
    Store, Strategy, Subject, Text, User,
};
use text::msg;

const COLUMNS: Columns = Columns {
    headings: "NAME,MIN AVAILABLE,MAX UNAVAILABLE,ALLOWED DISRUPTIONS,AGE",
    cells: |object, now| {
        cells(object, now, |budget: &PodDisruptionBudget| {
            let limit = |value: &Option<IntOrString>| {
                value.as_ref().map_or("N/A".into(), |value| shown(value).replace('"', ""))
            };
            let allowed = budget.status().disruptions_allowed;
            [
                limit(&budget.spec().min_available),
                limit(&budget.spec().max_unavailable),
                allowed.to_string(),
            ]
        })
    },
};
const KNOWN: &[Known] = &[
    known("PodDisruptionBudget", "spec", ""),
    known(
        "PodDisruptionBudgetSpec",
        "maxUnavailable minAvailable selector unhealthyPodEvictionPolicy",
        "",
    ),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    short_names: &["pdb"],
    has_generation: true,
    selector: |object| {
        object.typed::<PodDisruptionBudget>()?.spec().selector.as_ref().map(Selector::of)
    },
    columns: COLUMNS,
    describe: Some(describe),
    fields,
    role: Some(Role::Specification),
    map_place: MapPlace::BesideWorkload,
    attach: Attach::snapshot(130),
    ..Kind::simulated::<PodDisruptionBudget>()
};
resource!(PodDisruptionBudget, KIND, PodDisruptionBudgetSpec, PodDisruptionBudgetStatus);

impl Strategy for PodDisruptionBudget {
    spec_and_status!();

    fn validate(&self, _old: Option<&Self>, checks: &mut Checks) {
        let spec = self.spec();
        if spec.min_available.is_some() && spec.max_unavailable.is_some() {
            let (least, most) = (shown(&spec.min_available), shown(&spec.max_unavailable));
            let selector = shown(&spec.selector);
            let policy = shown(&spec.unhealthy_pod_eviction_policy);
            let value = format!(
                r#"{{"MinAvailable":{least},"Selector":{selector},"MaxUnavailable":{most},"UnhealthyPodEvictionPolicy":{policy}}}"#
            );
            checks.add(
                "spec",
                format!(
                    "Invalid value: {value}: minAvailable and maxUnavailable cannot be both set"
                ),
            );
        }
        for (path, value) in [
            ("spec.minAvailable", &spec.min_available),
            ("spec.maxUnavailable", &spec.max_unavailable),
        ] {
            let Some(value) = value else { continue };
            int_or_percent::validate(path, value, checks);
            int_or_percent::at_most_all(path, value, checks);
        }
        let policy = &spec.unhealthy_pod_eviction_policy;
        checks.optional_one_of(
            "spec.unhealthyPodEvictionPolicy",
            policy,
            &["AlwaysAllow", "IfHealthyBudget"],
        );
    }
}

pub fn budgets_of<'a>(pod: &impl Meta, store: &'a Store) -> Vec<&'a PodDisruptionBudget> {
    store.selecting(pod.namespace(), pod.labels())
}

/// The condition that says who is about to end a pod, and why.
pub fn disruption_target(reason: &str, message: &str) -> PodCondition {
    let (reason, message) = (Some(reason.into()), Some(message.into()));
    PodCondition {
        type_: "DisruptionTarget".into(),
        status: "True".into(),
        reason,
        message,
        ..Default::default()
    }
}

impl Api {
    /// The `eviction` subresource: a delete that asks the pod's budget first.
    pub(crate) fn evict(&mut self, key: &Key, options: &DeleteOptions) -> Result<Object, Status> {
        let mut pod = self.store().get::<Pod>(key).ok_or_else(|| Status::not_found(key))?.clone();
        let is_at_stake = pod.is_active() && pod.phase() != "Pending";
        match budgets_of(&pod, self.store())[..] {
            [budget] if is_at_stake => self.draw_on(budget.clone(), &pod)?,
            [_, _, ..] if is_at_stake => {
                let why = "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.";
                return Err(Status::new(Reason::Unknown, why));
            }
            _ => {}
        }
        let condition = disruption_target("EvictionByEvictionAPI", "Eviction API: evicting");
        set_pod_condition(pod.status.get_or_insert_default(), condition, self.now());
        self.update_status(&User::api_server(), pod)?;
        self.delete(&User::api_server(), key, options)
    }

    fn draw_on(&mut self, mut budget: PodDisruptionBudget, pod: &Pod) -> Result<(), Status> {
        let status = budget.status();
        // An unready pod is no loss, as long as the others are enough.
        let has_enough =
            status.current_healthy >= status.desired_healthy && status.desired_healthy > 0;
        if !pod.is_ready()
            && (has_enough || budget.spec().unhealthy_pod_eviction_policy.text() == "AlwaysAllow")
        {
            return Ok(());
        }
        let allowed = status.disruptions_allowed;
        if allowed < 1 || status.observed_generation < budget.metadata.generation {
            return Err(Status::new(
                Reason::TooManyRequests,
                "Cannot evict pod as it would violate the pod's disruption budget.",
            ));
        }
        budget.status.get_or_insert_default().disruptions_allowed = allowed - 1;
        self.update_status(&User::api_server(), budget).map(drop)
    }
}

fn describe(page: &mut Page, subject: &Subject) {
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    page.name(subject);
    page.optional("Min available", &spec["minAvailable"]);
    page.optional("Max unavailable", &spec["maxUnavailable"]);
    let selector = (KIND.selector)(subject.object).map(|selector| selector.to_string());
    row!(page, "Selector:\t{}\nStatus:", selector.unwrap_or("<unset>".into()));
    for (title, field) in [
        ("Allowed disruptions", "disruptionsAllowed"),
        ("Current", "currentHealthy"),
        ("Desired", "desiredHealthy"),
        ("Total", "expectedPods"),
    ] {
        row!(page, "    {title}:\t{}", count(&status[field]));
    }
}

fn fields(subject @ Subject { json, .. }: &Subject) -> Vec<Pair> {
    let (spec, count) = (&json["spec"], |name| Field::count(&json["status"], name));
    let limit = if spec["maxUnavailable"].is_null() { "minAvailable" } else { "maxUnavailable" };
    let is_spent = json["status"]["disruptionsAllowed"].as_i64() < Some(1);
    vec![
        pair(Field::of(spec, limit), count("desiredHealthy"), None),
        pair(Field::selector(subject), count("currentHealthy"), None),
        pair(Field::default(), count("disruptionsAllowed"), is_spent.then(|| msg!("gap.spent"))),
    ]
}
