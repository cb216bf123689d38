//! A ReplicaSet's status. It is a report for others: the controller never acts on it.

use k8s_openapi::api::apps::v1::{ReplicaSetCondition, ReplicaSetStatus};

use crate::informer::Pass;
use api::kinds::PodSet;
use api::time::seconds;
use api::{Digest, Entries, IgnoreNotFound, Labels, Meta, Selector, Status};
use text::msg;

pub fn update(
    pass: &mut Pass,
    set: &impl PodSet,
    selector: &Selector,
    pods: &[&Digest],
    failure: Option<&Status>,
) -> Result<(), Status> {
    let template_meta = set.template().and_then(|template| template.metadata.as_ref());
    let labels = template_meta.map_or(const { &Labels::new() }, |meta| meta.labels.entries());
    // The selector chose these pods, and a template seldom has more labels than that.
    let fully_labeled = match selector.equalities().eq(labels.iter().map(|(k, v)| (&**k, &**v))) {
        true => pods.len(),
        false => {
            let all_labels = Selector::from_labels(labels);
            pods.iter().filter(|pod| all_labels.matches(pod.object.labels())).count()
        }
    };
    let ready_since = pods.iter().filter_map(|pod| pod.ready_since);
    let min_ready = seconds(set.min_ready_seconds());
    let (mut ready, mut unavailable) = (0, Vec::new());
    for available_at in ready_since.map(|since| since + min_ready) {
        ready += 1;
        if available_at > pass.now {
            unavailable.push(available_at);
        }
    }
    if let Some(&soonest) = unavailable.iter().min() {
        pass.wake_at(soonest, msg!("replicaset.min-ready-over"));
        pass.count_down(soonest, msg!("countdown.min-ready"));
    }

    let old = set.counts();
    let reported = |refusal: &Status| ReplicaSetCondition {
        type_: "ReplicaFailure".into(),
        status: "True".into(),
        reason: Some(
            if (pods.len() as i32) < set.replicas() { "FailedCreate" } else { "FailedDelete" }
                .into(),
        ),
        message: Some(refusal.message.clone()),
        last_transition_time: Some(pass.now.stamp()),
    };
    let status = ReplicaSetStatus {
        replicas: pods.len() as i32,
        fully_labeled_replicas: Some(fully_labeled as i32),
        ready_replicas: Some(ready),
        available_replicas: Some(ready - unavailable.len() as i32),
        observed_generation: set.meta().generation,
        conditions: failure
            .map(|refusal| old.conditions.clone().unwrap_or_else(|| vec![reported(refusal)])),
        terminating_replicas: None,
    };
    if status == old {
        return Ok(());
    }
    // Upstream meets a conflict here by reading the set afresh and writing the same numbers.
    pass.patch_status(set, |set| set.set_counts(status)).ignore_not_found()
}
