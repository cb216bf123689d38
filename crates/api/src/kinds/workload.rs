//! What all the kinds that keep pods have in common.

use k8s_openapi::api::apps::v1::{DaemonSet, Deployment, ReplicaSet, StatefulSet};
use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::{Pod, ReplicationController};

use super::{DeploymentExt, PodSet, Spec, job_state};
use crate::{Kind, Meta, Object, Resource, Store, scale_of};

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
        .or_else(|| scaled(object, "spec"))
}

/// What the scale subresource of a custom resource says in its spec or its status.
fn scaled(object: &Object, part: &str) -> Option<i32> {
    let scale = scale_of(Some(object).filter(|own| own.kind().is_custom())?).ok()?;
    scale[part]["replicas"].as_i64().unwrap_or(0).try_into().ok()
}

/// How many pods its status calls available, or the nearest thing that its kind has.
pub fn pods_available(object: &Object) -> Option<i32> {
    (object.typed().map(|own: &Deployment| own.status().available_replicas))
        .or(object.typed().map(|own: &StatefulSet| own.status().available_replicas))
        .or(object.typed().map(|own: &ReplicaSet| own.status().available_replicas))
        .or(object.typed().map(|own: &ReplicationController| own.status().available_replicas))
        .or(object.typed().map(|own: &DaemonSet| own.status().number_available))
        .or(object.typed().map(|own: &Job| own.status().ready))
        .map(Option::unwrap_or_default)
        .or_else(|| scaled(object, "status"))
}

/// The pods that an object controls, directly or through what it controls.
pub fn pods_under<'a>(object: &Object, store: &'a Store) -> Vec<&'a Pod> {
    const DEEPEST: usize = 4;
    let below = |owner: &Object| Vec::from_iter(store.under(owner.uid()));
    let levels = std::iter::successors(Some(below(object)), |level| {
        Some(level.iter().filter(|own| !own.key().is::<Pod>()).flat_map(|own| below(own)).collect())
    });
    levels.take(DEEPEST).flatten().filter_map(Object::typed).collect()
}

/// How many pods a workload should have running now.
pub fn pods_wanted(object: &Object) -> Option<i32> {
    let of_job = |job: &Job| {
        let (spec, done) = (job.spec(), job.status().succeeded.unwrap_or(0));
        let left = match spec.completions {
            Some(all) => all.saturating_sub(done),
            None if done > 0 => 0,
            None => i32::MAX,
        };
        if job_state(job) == "Running" { left.min(spec.parallelism.unwrap_or(1)).max(0) } else { 0 }
    };
    replicas(object)
        .or(object.typed().map(|set: &DaemonSet| set.status().desired_number_scheduled))
        .or(object.typed().map(of_job))
}

/// Whether its status reports all its pods, up to date and available, and no others.
pub fn is_fulfilled(object: &Object) -> bool {
    let counts: &[&str] = match object.kind().name {
        _ if object.kind().is_custom() => {
            let seen = object.json()["status"]["observedGeneration"].as_i64();
            let is_current = seen.is_none() || seen == object.meta().generation;
            return is_current
                && replicas(object).is_some()
                && replicas(object) == pods_available(object);
        }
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
