//! The disruption controller: work out how many pods each budget can spare. It stops nothing itself.
//! The API server reads the answer when someone asks to evict a pod.

use std::collections::BTreeMap;

use k8s_openapi::api::policy::v1::{PodDisruptionBudget, PodDisruptionBudgetStatus};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::Definition;
use crate::informer::{Controller, Pass};
use api::kinds::{PodExt, Spec, budgets_of, covers, int_or_percent};
use api::{Change, Items, Key, Kind, Meta, Pod, Resource, Status, Store, scale_of};
use text::msg;

pub static DEFINITION: Definition = Definition::new::<DisruptionController>("disruption");

#[derive(Clone, Debug, Default)]
pub struct DisruptionController;

impl Controller for DisruptionController {
    fn watches(&self, kind: &'static Kind) -> bool {
        kind == PodDisruptionBudget::kind() || kind == Pod::kind()
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        match change.sides::<Pod>() {
            (None, None) => vec![change.object().key().clone()],
            (old, new) => old
                .into_iter()
                .chain(new)
                .flat_map(|pod| budgets_of(pod, cache))
                .map(Key::of)
                .collect(),
        }
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let Some(budget) = pass.cache.get::<PodDisruptionBudget>(key) else {
            pass.observe(msg!("pass.gone", name = key.name));
            return Ok(());
        };
        let pods =
            pass.list(pass.cache.within::<Pod>(&key.namespace).filter(|pod| covers(budget, *pod)));
        let healthy =
            pods.iter().filter(|pod| pod.is_ready() && !pod.is_being_deleted()).count() as i32;
        let (spec, scale) = (budget.spec(), expected_pods(&pods, pass.cache));
        let (expected, needed) = match (&spec.min_available, &spec.max_unavailable) {
            (_, Some(most)) => {
                (scale, (scale - int_or_percent::rounded_up(Some(most), scale)).max(0))
            }
            (Some(IntOrString::Int(least)), _) => (pods.len() as i32, *least),
            (least, _) => (scale, int_or_percent::rounded_up(least.as_ref(), scale)),
        };
        let allowed = if expected > 0 { (healthy - needed).max(0) } else { 0 };
        pass.observe(msg!("disruption.counted", healthy, expected));
        pass.compare(msg!("disruption.allowed", needed, allowed));

        let (holds, reason) =
            if allowed > 0 { ("True", "SufficientPods") } else { ("False", "InsufficientPods") };
        let before =
            budget.status().conditions.items().iter().find(|condition| condition.status == holds);
        let condition = Condition {
            type_: "DisruptionAllowed".into(),
            status: holds.into(),
            reason: reason.into(),
            message: String::new(),
            observed_generation: budget.metadata.generation,
            last_transition_time: before
                .map_or(pass.now.stamp(), |condition| condition.last_transition_time.clone()),
        };
        let status = PodDisruptionBudgetStatus {
            current_healthy: healthy,
            desired_healthy: needed,
            expected_pods: expected,
            disruptions_allowed: allowed,
            observed_generation: budget.metadata.generation,
            conditions: Some(vec![condition]),
            disrupted_pods: None,
        };
        // A conflict here means that an eviction has drawn on the budget since it was read.
        pass.update_status(PodDisruptionBudget { status: Some(status), ..budget.clone() }).map(drop)
    }
}

/// How many pods the workloads behind `pods` ask for.
fn expected_pods(pods: &[&Pod], cache: &Store) -> i32 {
    let workload = |pod: &&Pod| {
        cache.controller_of(*pod).map(|owner| {
            cache.controller_of(owner).filter(|top| top.kind().scalable).unwrap_or(owner)
        })
    };
    let workloads: BTreeMap<_, _> =
        pods.iter().filter_map(workload).map(|workload| (workload.uid(), workload)).collect();
    let sizes = workloads
        .into_values()
        .filter_map(|workload| scale_of(workload).ok()?["spec"]["replicas"].as_i64());
    // A custom resource may hold any number there.
    sizes.fold(0, i64::saturating_add).clamp(0, i32::MAX.into()) as i32
}
