//! What `kubectl rollout status` makes of each kind of workload.

use k8s_openapi::api::apps::v1::{DaemonSet, Deployment, StatefulSet};

use crate::command::{Failure, fail};
use api::kinds::{DeploymentExt, Spec};
use api::{Meta, Object, Text};

/// The line to print, and whether the rollout is over.
type Report = Result<(String, bool), Failure>;

pub fn report(object: &Object) -> Report {
    let is_rolling = || object.to_json()["spec"]["updateStrategy"]["type"] == "RollingUpdate";
    match (object.typed(), object.typed(), object.typed()) {
        (Some(own), ..) => deployment(own),
        (_, Some(own), _) if is_rolling() => stateful_set(own),
        (.., Some(own)) if is_rolling() => daemon_set(own),
        (_, None, None) => {
            Err(fail!("no status viewer has been implemented for {}", object.kind().name))
        }
        _ => Err(fail!("rollout status is only available for RollingUpdate strategy type")),
    }
}

fn deployment(deployment: &Deployment) -> Report {
    let (name, status, wants) = (deployment.name(), deployment.status(), deployment.replicas());
    let [all, updated, available] =
        [status.replicas, status.updated_replicas, status.available_replicas]
            .map(|count| count.unwrap_or(0));
    let gap = match deployment.condition("Progressing").map(|condition| condition.reason.text()) {
        _ if status.observed_generation < deployment.metadata.generation => {
            return Ok(("Waiting for deployment spec update to be observed...".into(), false));
        }
        Some("ProgressDeadlineExceeded") => {
            return Err(fail!("deployment {name:?} exceeded its progress deadline"));
        }
        _ if updated < wants => format!("{updated} out of {wants} new replicas have been updated"),
        _ if all > updated => format!("{} old replicas are pending termination", all - updated),
        _ if available < updated => {
            format!("{available} of {updated} updated replicas are available")
        }
        _ => return Ok((format!("deployment {name:?} successfully rolled out"), true)),
    };
    Ok((format!("Waiting for deployment {name:?} rollout to finish: {gap}..."), false))
}

fn stateful_set(set: &StatefulSet) -> Report {
    let (status, wants) = (set.status(), set.spec().replicas.unwrap_or(0));
    let [ready, updated] =
        [status.ready_replicas, status.updated_replicas].map(|count| count.unwrap_or(0));
    let partition =
        set.spec().update_strategy.as_ref().and_then(|own| own.rolling_update.as_ref()?.partition);
    let revision = status.update_revision.text();
    Ok(match partition.map(|partition| wants - partition) {
        _ if status.observed_generation < set.metadata.generation => {
            ("Waiting for statefulset spec update to be observed...".into(), false)
        }
        _ if ready < wants => {
            (format!("Waiting for {} pods to be ready...", wants.abs_diff(ready)), false)
        }
        Some(due) if updated < due => (
            format!(
                "Waiting for partitioned roll out to finish: {updated} out of {due} new pods have been updated..."
            ),
            false,
        ),
        Some(_) => (
            format!("partitioned roll out complete: {updated} new pods have been updated..."),
            true,
        ),
        None if status.current_revision.text() != revision => (
            format!(
                "waiting for statefulset rolling update to complete {updated} pods at revision {revision}..."
            ),
            false,
        ),
        None => (
            format!("statefulset rolling update complete {updated} pods at revision {revision}..."),
            true,
        ),
    })
}

fn daemon_set(set: &DaemonSet) -> Report {
    let (name, status, wants) = (set.name(), set.status(), set.status().desired_number_scheduled);
    let gap = match [status.updated_number_scheduled, status.number_available]
        .map(|count| count.unwrap_or(0))
    {
        _ if status.observed_generation < set.metadata.generation => {
            return Ok(("Waiting for daemon set spec update to be observed...".into(), false));
        }
        [updated, _] if updated < wants => {
            format!("{updated} out of {wants} new pods have been updated")
        }
        [_, available] if available < wants => {
            format!("{available} of {wants} updated pods are available")
        }
        _ => return Ok((format!("daemon set {name:?} successfully rolled out"), true)),
    };
    Ok((format!("Waiting for daemon set {name:?} rollout to finish: {gap}..."), false))
}
