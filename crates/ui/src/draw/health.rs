//! The verdict on a workload, for the top line and the tabs.

use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::batch::v1::Job;

use api::kinds::{DeploymentExt, PodExt, is_fulfilled, job_state, pods_under, pods_wanted};
use api::{Meta, Object, Subject};
use engine::timeline::View;

#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    Converged,
    Converging,
    Stalled,
}

impl Health {
    /// Goes by the pods too, since a status that nobody updates can look perfect.
    pub fn of(workload: &Object, view: View) -> Self {
        let (deployment, store) = (workload.typed::<Deployment>(), view.objects);
        let progress = deployment.and_then(|deployment| deployment.condition("Progressing"));
        match workload.typed::<Job>().map(job_state) {
            Some("Complete") => return Health::Converged,
            Some("Failed") => return Health::Stalled,
            _ if progress.is_some_and(|condition| condition.status == "False") => {
                return Health::Stalled;
            }
            _ => {}
        }
        if workload.kind().is_custom() {
            let pods = pods_under(workload, store).into_iter().filter(|pod| pod.is_active());
            let ready = pods.map(|pod| pod.is_ready().then_some(1)).sum::<Option<i32>>();
            let agrees = pods_wanted(workload)
                .map_or(ready.is_some(), |wanted| ready == Some(wanted) && is_fulfilled(workload));
            return if agrees && !workload.is_being_deleted() {
                Health::Converged
            } else {
                Health::Converging
            };
        }
        if workload.is_being_deleted() || has_gap(workload, view) {
            return Health::Converging;
        }
        let sets =
            Vec::from_iter(store.dependents(workload.uid()).filter(|_| deployment.is_some()));
        let sets = if deployment.is_some() { sets } else { vec![workload] };
        let asked: i32 = sets.iter().copied().filter_map(pods_wanted).sum();
        let mut pods =
            sets.iter().flat_map(|set| store.digests_under(set.uid())).filter(|pod| pod.is_active);
        let ready = pods.try_fold(0, |count, pod| pod.ready_since.map(|_| count + 1));
        let agrees = ready == pods_wanted(workload) && ready == Some(asked);
        if agrees { Health::Converged } else { Health::Converging }
    }
}

fn has_gap(workload: &Object, view: View) -> bool {
    let pairs = (workload.kind().fields)(&Subject::cached(workload, view.objects, view.now));
    pairs.iter().any(|pair| pair.gap.is_some())
}
