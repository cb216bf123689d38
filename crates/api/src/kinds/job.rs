//! Jobs.

pub mod indexes;
mod update;
pub(super) mod validation;

use k8s_openapi::api::batch::v1::{Job, JobCondition, JobSpec, JobStatus};
use serde_json::{Value, json};

use super::shared::columns::{age, or_none, template_cells};
use super::shared::snapshot::remove_fields;
use super::shared::workload::{self, PodCounts, TEMPLATE, within_limit};
use super::{Known, known};
use super::{Spec, resource, selector_of, spec_and_status};
use crate::defaults::fill;
use crate::describe::{Page, count, date, row};
use crate::fields::{Field, Pair, pair};
use crate::schema::go_value;
use crate::time::human_duration;
use crate::validation::Checks;
use crate::{
    Api, Attach, Columns, Items, Kind, Meta, Object, Selector, Status, Strategy, Subject, Text,
    Time,
};
use text::msg;

const COLUMNS: Columns = Columns {
    headings: "NAME,STATUS,COMPLETIONS,DURATION,AGE,+CONTAINERS,+IMAGES,+SELECTOR",
    cells,
};
const KNOWN: &[Known] = &[
    known("Job", "spec", ""),
    known(
        "JobSpec",
        "activeDeadlineSeconds backoffLimit backoffLimitPerIndex completionMode completions \
            managedBy manualSelector maxFailedIndexes parallelism podFailurePolicy \
            podReplacementPolicy selector successPolicy suspend template ttlSecondsAfterFinished",
        "",
    ),
    known("PodFailurePolicy", "rules", ""),
    known("PodFailurePolicyRule", "action onExitCodes onPodConditions", ""),
    known("PodFailurePolicyOnExitCodesRequirement", "containerName operator values", ""),
    known("PodFailurePolicyOnPodConditionsPattern", "status type", ""),
    known("SuccessPolicy", "rules", ""),
    known("SuccessPolicyRule", "succeededCount succeededIndexes", ""),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    defaults,
    selectable: &["status.successful"],
    selector: |object| object.typed::<Job>()?.spec().selector.as_ref().map(Selector::of),
    pod_counts,
    columns: COLUMNS,
    describe: Some(describe),
    fields,
    workload_order: Some(40),
    attach: Attach::Snapshot { order: 100, remove_local_fields },
    ..Kind::simulated::<Job>().with_pod_spec(TEMPLATE)
};
resource!(Job, KIND, JobSpec, JobStatus);

impl Strategy for Job {
    spec_and_status!();

    /// A Job selects its pods by its own uid, so that it cannot count another's as done.
    fn admit(&mut self, old: Option<&Self>, api: &Api) -> Result<(), Status> {
        let (name, uid) = (self.name().to_owned(), self.uid().to_owned());
        let spec = self.spec.get_or_insert_default();
        if old.is_none() && spec.manual_selector != Some(true) {
            let labels =
                spec.template.metadata.get_or_insert_default().labels.get_or_insert_default();
            for (label, value) in [("job-name", &name), ("controller-uid", &uid)] {
                labels.entry(label.into()).or_insert_with(|| value.clone());
                labels
                    .entry(format!("batch.kubernetes.io/{label}"))
                    .or_insert_with(|| value.clone());
            }
            let selector =
                spec.selector.get_or_insert_default().match_labels.get_or_insert_default();
            selector.entry("batch.kubernetes.io/controller-uid".into()).or_insert(uid);
        }
        if self.metadata.labels.is_none() {
            self.metadata.labels =
                spec.template.metadata.as_ref().and_then(|meta| meta.labels.clone());
        }
        within_limit(self, self.spec().parallelism.unwrap_or(0), api)
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        if self.spec().selector.is_none() {
            checks.required("spec.selector");
        }
        validation::spec(self.spec(), checks);
        if let Some(old) = old {
            update::validate(self, old, checks);
        }
    }
}

pub fn is_indexed(job: &Job) -> bool {
    job.spec().completion_mode.text() == "Indexed"
}

/// The condition of that name, if it is true.
pub fn job_condition<'a>(job: &'a Job, name: &str) -> Option<&'a JobCondition> {
    job.status()
        .conditions
        .items()
        .iter()
        .find(|condition| condition.type_ == name && condition.status == "True")
}

/// The word in the STATUS column.
pub fn job_state(job: &Job) -> &'static str {
    let holds = |name: &&str| job_condition(job, name).is_some();
    let ended = ["Complete", "Failed"]
        .into_iter()
        .find(holds)
        .or(job.is_being_deleted().then_some("Terminating"));
    ended
        .or(["Suspended", "FailureTarget", "SuccessCriteriaMet"].into_iter().find(holds))
        .unwrap_or("Running")
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(job) = object.typed::<Job>() else { return Vec::new() };
    let (spec, status) = (job.spec(), job.status());
    let succeeded = status.succeeded.unwrap_or(0);
    let completions = match (spec.completions, spec.parallelism) {
        (Some(all), _) => format!("{succeeded}/{all}"),
        (None, Some(parallel @ 2..)) => format!("{succeeded}/1 of {parallel}"),
        (None, _) => format!("{succeeded}/1"),
    };
    let end = status.completion_time.as_ref().map_or(now, Time::from);
    let duration = status.start_time.as_ref().map(|start| human_duration(end - Time::from(start)));
    let wide =
        template_cells(spec.template.spec.as_ref(), &selector_of(object).unwrap_or_default());
    [
        &[
            job.name().into(),
            job_state(job).into(),
            completions,
            duration.unwrap_or_default(),
            age(job, now),
        ][..],
        &wide,
    ]
    .concat()
}

fn defaults(json: &mut Value) {
    let has_failure_policy = !json["spec"]["podFailurePolicy"].is_null();
    let spec = json!({
        "completions": json["spec"]["parallelism"].is_null().then_some(1),
        "parallelism": 1,
        "backoffLimit": if json["spec"]["backoffLimitPerIndex"].is_null() { 6 } else { i32::MAX },
        "completionMode": "NonIndexed",
        "manualSelector": false,
        "suspend": false,
        "podReplacementPolicy": if has_failure_policy { "Failed" } else { "TerminatingOrFailed" },
    });
    fill(json, "/spec", spec);
}

fn pod_counts(object: &Object) -> Option<PodCounts> {
    let job = object.typed::<Job>()?;
    let (spec, state, done) = (job.spec(), job_state(job), job.status().succeeded.unwrap_or(0));
    let left = match spec.completions {
        _ if state != "Running" => 0,
        Some(all) => all.saturating_sub(done),
        None if done > 0 => 0,
        None => i32::MAX,
    };
    Some(PodCounts {
        replicas: None,
        wanted: left.min(spec.parallelism.unwrap_or(1)).max(0),
        available: job.status().ready.unwrap_or(0),
        is_fulfilled: state == "Complete",
    })
}

fn describe(page: &mut Page, subject: &Subject) {
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    page.name(subject);
    workload::describe::selector(page, subject);
    page.labels_and_annotations(subject);
    page.controller(subject);
    page.optional("Parallelism", &spec["parallelism"]);
    row!(page, "Completions:\t{}", spec.get("completions").map_or("<unset>".into(), go_value));
    for (title, field) in [
        ("Completion Mode", "completionMode"),
        ("Suspend", "suspend"),
        ("Backoff Limit", "backoffLimit"),
        ("TTL Seconds After Finished", "ttlSecondsAfterFinished"),
    ] {
        page.optional(title, &spec[field]);
    }
    for (title, field) in [("Start Time", "startTime"), ("Completed At", "completionTime")] {
        if let Some(time) = status.get(field) {
            row!(page, "{title}:\t{}", date(time));
        }
    }
    if let Some(status) = subject.object.typed::<Job>().map(Spec::status)
        && let Some((start, end)) = status.start_time.as_ref().zip(status.completion_time.as_ref())
    {
        row!(page, "Duration:\t{}", Time::from(end).age_of(Some(start)));
    }
    if let Some(seconds) = spec.get("activeDeadlineSeconds") {
        row!(page, "Active Deadline Seconds:\t{seconds}s");
    }
    let [active, ready, succeeded, failed] =
        ["active", "ready", "succeeded", "failed"].map(|field| count(&status[field]));
    row!(
        page,
        "Pods Statuses:\t{active} Active ({ready} Ready) / {succeeded} Succeeded / {failed} Failed"
    );
    if spec["completionMode"] == "Indexed" {
        row!(page, "Completed Indexes:\t{}", or_none(status["completedIndexes"].text()));
    }
    page.pod_template(&spec["template"]);
}

fn fields(Subject { object, json, .. }: &Subject) -> Vec<Pair> {
    let (spec, status) = (&json["spec"], &json["status"]);
    let left = spec["completions"].as_i64().unwrap_or(1) - count(&status["succeeded"]);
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
        pair(workload::fields::template(json), Field::count(status, "ready"), None),
        pair(Field::of(&spec["template"]["spec"], "restartPolicy"), condition, None),
    ]
}

/// The selector and its labels hold the Job's uid, which a copy will not have.
fn remove_local_fields(json: &mut Value) {
    let pointers = [
        "/metadata/labels/controller-uid",
        "/metadata/labels/batch.kubernetes.io~1controller-uid",
        "/spec/selector",
        "/spec/manualSelector",
        "/spec/template/metadata/labels/controller-uid",
        "/spec/template/metadata/labels/batch.kubernetes.io~1controller-uid",
    ];
    remove_fields(json, &pointers);
}
