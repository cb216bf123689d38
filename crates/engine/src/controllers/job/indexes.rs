//! An Indexed job, in which each completion has a number.

use std::collections::BTreeSet;

use k8s_openapi::api::batch::v1::{Job, JobStatus};
use k8s_openapi::api::core::v1::{EnvVar, EnvVarSource, ObjectFieldSelector};

use crate::controllers::pod_control::add_labels;
use api::{Meta, Pod, Text};

const INDEX: &str = "batch.kubernetes.io/job-completion-index";
/// Upstream's limit on the completions of such a job.
const MOST: i32 = 100_000;

fn index_of(pod: &Pod) -> Option<i32> {
    pod.annotation(INDEX)?.parse().ok()
}

/// From `0-2,5`.
fn done(status: &JobStatus) -> BTreeSet<i32> {
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some(first.parse().ok()?..=last.parse::<i32>().ok()?.min(MOST))
    };
    status.completed_indexes.text().split(',').filter_map(range).flatten().collect()
}

/// Returns how many are now done.
pub fn mark_done<'a>(status: &mut JobStatus, succeeded: impl Iterator<Item = &'a Pod>) -> i32 {
    let all = Vec::from_iter(&done(status) | &succeeded.filter_map(index_of).collect());
    let written = all.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        short => short.iter().map(i32::to_string).collect::<Vec<_>>().join(","),
    });
    status.completed_indexes =
        Some(written.collect::<Vec<_>>().join(",")).filter(|text| !text.is_empty());
    all.len() as i32
}

/// Those that are neither done nor being worked on, lowest first.
pub fn open(status: &JobStatus, active: &[&Pod]) -> impl Iterator<Item = i32> + use<> {
    let taken = &done(status) | &active.iter().filter_map(|pod| index_of(pod)).collect();
    (0..).filter(move |index| !taken.contains(index))
}

pub fn assign(pod: &mut Pod, job: &Job, index: i32) {
    let name = format!("{}-{index}", job.name());
    pod.metadata.generate_name = Some(format!("{name}-"));
    pod.metadata.annotations.get_or_insert_default().insert(INDEX.into(), index.to_string());
    add_labels(pod, [(INDEX, index.to_string())]);
    let field = ObjectFieldSelector {
        api_version: Some("v1".into()),
        field_path: format!("metadata.labels['{INDEX}']"),
    };
    let value_from = Some(EnvVarSource { field_ref: Some(field), ..Default::default() });
    let spec = &mut **pod.spec.get_or_insert_default();
    spec.hostname = Some(name);
    for container in spec.init_containers.iter_mut().flatten().chain(&mut spec.containers) {
        container.env.get_or_insert_default().push(EnvVar {
            name: "JOB_COMPLETION_INDEX".into(),
            value: None,
            value_from: value_from.clone(),
        });
    }
}
