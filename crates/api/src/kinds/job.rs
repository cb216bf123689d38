//! Jobs.

use k8s_openapi::api::batch::v1::{Job, JobCondition, JobSpec, JobStatus};

use super::replica_set::within_limit;
use super::{Spec, TEMPLATE, age, resource, selector_of, spec_and_status, template_cells};
use crate::time::human_duration;
use crate::validation::{self, Checks};
use crate::{Api, Columns, Items, Kind, Meta, Object, Selector, Status, Strategy, Text, Time};

const COLUMNS: Columns = Columns {
    headings: "NAME,STATUS,COMPLETIONS,DURATION,AGE,+CONTAINERS,+IMAGES,+SELECTOR",
    cells,
};
pub static KIND: Kind =
    Kind::typed::<Job>(&[], COLUMNS).workload(TEMPLATE).selectable_by(&["status.successful"]);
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
        let (spec, old) = (self.spec(), old.map(Spec::spec));
        checks.not_negative("spec.parallelism", spec.parallelism);
        checks.not_negative("spec.completions", spec.completions);
        checks.not_negative("spec.backoffLimit", spec.backoff_limit);
        checks.not_negative("spec.ttlSecondsAfterFinished", spec.ttl_seconds_after_finished);
        checks.one_of(
            "spec.completionMode",
            spec.completion_mode.text(),
            &["NonIndexed", "Indexed"],
        );
        if is_indexed(self) && spec.completions.is_none() {
            checks.add("spec.completions", "Required value: when completion mode is Indexed");
        }
        if spec.selector.is_none() {
            checks.required("spec.selector");
        }
        validation::template(
            &spec.selector.as_ref().map(Selector::of).unwrap_or_default(),
            &spec.template,
            checks,
        );
        if spec
            .template
            .spec
            .as_ref()
            .is_some_and(|pod| !matches!(pod.restart_policy.text(), "OnFailure" | "Never"))
        {
            checks.add(
                "spec.template.spec.restartPolicy",
                r#"Required value: valid values: "OnFailure", "Never""#,
            );
        }
        if !is_indexed(self) {
            checks.immutable(
                "spec.completions",
                &spec.completions,
                old.map(|old| &old.completions),
            );
        }
        checks.immutable("spec.selector", &spec.selector, old.map(|old| &old.selector));
        checks.immutable("spec.template", &spec.template, old.map(|old| &old.template));
        checks.immutable(
            "spec.completionMode",
            &spec.completion_mode,
            old.map(|old| &old.completion_mode),
        );
    }
}

pub fn is_indexed(job: &Job) -> bool {
    job.spec().completion_mode.text() == "Indexed"
}

/// The condition of that name, if it is true.
pub fn job_condition<'a>(job: &'a Job, name: &str) -> Option<&'a JobCondition> {
    job.status().conditions.items().iter().find(|own| own.type_ == name && own.status == "True")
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
