//! What all the kinds that keep pods have in common.

use k8s_openapi::api::apps::v1::{DaemonSet, Deployment, ReplicaSet, StatefulSet};
use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::ReplicationController;

use super::{DeploymentExt, PodSet, Spec, job_state};
use crate::api::{Kind, Object, Resource};

pub fn workload_kinds() -> [&'static Kind; 6] {
    [
        Deployment::kind(),
        StatefulSet::kind(),
        DaemonSet::kind(),
        Job::kind(),
        ReplicaSet::kind(),
        ReplicationController::kind(),
    ]
}

/// `spec.replicas`, for the kinds that have it.
pub fn replicas(object: &Object) -> Option<i32> {
    (object.typed().map(<Deployment as DeploymentExt>::replicas))
        .or(object.typed().map(ReplicaSet::replicas))
        .or(object.typed().map(ReplicationController::replicas))
        .or(object.typed().and_then(|set: &StatefulSet| set.spec().replicas))
}

/// How many pods a workload should have running now.
pub fn pods_wanted(object: &Object) -> Option<i32> {
    let of_job = |job: &Job| {
        let (spec, done) = (job.spec(), job.status().succeeded.unwrap_or(0));
        let left = spec.completions.map_or(if done > 0 { 0 } else { i32::MAX }, |all| all - done);
        if job_state(job) == "Running" { left.min(spec.parallelism.unwrap_or(1)).max(0) } else { 0 }
    };
    replicas(object)
        .or(object.typed().map(|set: &DaemonSet| set.status().desired_number_scheduled))
        .or(object.typed().map(of_job))
}

/// Whether its status reports all its pods, up to date and available, and no others.
pub fn is_fulfilled(object: &Object) -> bool {
    let counts: &[&str] = match object.kind().name {
        "Job" => return object.typed().is_some_and(|job| job_state(job) == "Complete"),
        "DaemonSet" => &["currentNumberScheduled", "numberAvailable", "updatedNumberScheduled"],
        "Deployment" | "StatefulSet" => &["replicas", "availableReplicas", "updatedReplicas"],
        _ => &["replicas", "availableReplicas"],
    };
    let json = object.json();
    let count = |name: &str| json["status"][name].as_i64().unwrap_or(0);
    json["metadata"]["generation"] == count("observedGeneration")
        && counts.iter().all(|name| pods_wanted(object).map(i64::from) == Some(count(name)))
}
