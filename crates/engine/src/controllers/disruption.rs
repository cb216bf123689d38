//! The disruption controller: work out how many pods each budget can spare. It stops nothing itself.
//! The API server reads the answer when someone asks to evict a pod.

use std::collections::BTreeMap;

use k8s_openapi::api::policy::v1::{PodDisruptionBudget, PodDisruptionBudgetStatus};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, LabelSelector};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::Definition;
use crate::informer::EventType::{Normal, Warning};
use crate::informer::{Controller, Pass};
use api::kinds::{PodExt, Spec, budgets_of, int_or_percent};
use api::{
    Change, Entries, Items, Key, Kind, Meta, Object, Pod, Resource, Selector, Status, Store, Time,
    scale_of,
};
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
            _ if cache.count(PodDisruptionBudget::kind()) == 0 => Vec::new(),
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
        // With no selector a budget covers no pod, and with an empty one it covers all.
        let (cache, selector) = (pass.cache, budget.spec().selector.as_ref().map(Selector::of));
        let pods =
            pass.list(selector.iter().flat_map(|it| cache.selected::<Pod>(&key.namespace, it)));
        if pods.is_empty() {
            pass.event(budget, Normal, "NoPods", "No matching pods found".into());
        }
        let status = count(pass, budget, &pods).unwrap_or_else(|why| fail_safe(pass, budget, why));
        // A conflict here means that an eviction has drawn on the budget since it was read.
        pass.update_status(PodDisruptionBudget { status: Some(status), ..budget.clone() }).map(drop)
    }
}

fn count(
    pass: &mut Pass,
    budget: &PodDisruptionBudget,
    pods: &[&Pod],
) -> Result<PodDisruptionBudgetStatus, String> {
    let healthy =
        pods.iter().filter(|pod| pod.is_ready() && !pod.is_being_deleted()).count() as i32;
    let (expected, needed) = match (&budget.spec().min_available, &budget.spec().max_unavailable) {
        (_, Some(most)) => {
            let scale = expected_pods(pass, budget, pods)?;
            (scale, (scale - int_or_percent::rounded_up(Some(most), scale)).max(0))
        }
        (Some(IntOrString::Int(least)), _) => (pods.len() as i32, *least),
        (least, _) => {
            let scale = expected_pods(pass, budget, pods)?;
            (scale, int_or_percent::rounded_up(least.as_ref(), scale))
        }
    };
    let allowed = if expected > 0 { (healthy - needed).max(0) } else { 0 };
    pass.observe(msg!("disruption.counted", healthy, expected));
    pass.compare(msg!("disruption.allowed", needed, allowed));

    let (holds, reason) =
        if allowed > 0 { ("True", "SufficientPods") } else { ("False", "InsufficientPods") };
    Ok(PodDisruptionBudgetStatus {
        current_healthy: healthy,
        desired_healthy: needed,
        expected_pods: expected,
        disruptions_allowed: allowed,
        observed_generation: budget.metadata.generation,
        conditions: Some(vec![condition(budget, holds, reason, pass.now)]),
        disrupted_pods: None,
    })
}

/// A budget that cannot be worked out allows nothing. Its other figures stay as they were.
fn fail_safe(
    pass: &mut Pass,
    budget: &PodDisruptionBudget,
    why: String,
) -> PodDisruptionBudgetStatus {
    pass.observe(msg!("disruption.failed", why));
    let message = format!("Failed to calculate the number of expected pods: {why}");
    pass.event(budget, Warning, "CalculateExpectedPodCountFailed", message);
    let failed = Condition {
        message: why,
        observed_generation: budget.status().observed_generation,
        ..condition(budget, "False", "SyncFailed", pass.now)
    };
    PodDisruptionBudgetStatus {
        disruptions_allowed: 0,
        conditions: Some(vec![failed]),
        ..budget.status().clone()
    }
}

fn condition(budget: &PodDisruptionBudget, holds: &str, reason: &str, now: Time) -> Condition {
    let before = budget.status().conditions.items().iter().find(|known| known.status == holds);
    Condition {
        type_: "DisruptionAllowed".into(),
        status: holds.into(),
        reason: reason.into(),
        message: String::new(),
        observed_generation: budget.metadata.generation,
        last_transition_time: before
            .map_or(now.stamp(), |known| known.last_transition_time.clone()),
    }
}

/// How many pods the workloads behind `pods` ask for.
fn expected_pods(
    pass: &mut Pass,
    budget: &PodDisruptionBudget,
    pods: &[&Pod],
) -> Result<i32, String> {
    let (managed, bare): (Vec<&Pod>, Vec<&Pod>) =
        pods.iter().partition(|pod| pod.controller().is_some());
    let mut workloads = BTreeMap::new();
    for pod in managed {
        let workload = workload_of(pod, pass.cache)?;
        workloads.insert(workload.uid(), workload);
    }
    if !bare.is_empty() {
        pass.observe(msg!("disruption.unmanaged", count = bare.len()));
        pass.event(budget, Warning, "UnmanagedPods", unmanaged_warning(budget));
    }
    let sizes = workloads
        .into_values()
        .filter_map(|workload| scale_of(workload).ok()?["spec"]["replicas"].as_i64());
    // A custom resource may hold any number there.
    Ok(sizes.fold(0, i64::saturating_add).clamp(0, i32::MAX.into()) as i32)
}

fn workload_of<'a>(pod: &Pod, cache: &'a Store) -> Result<&'a Object, String> {
    let owner = cache.controller_of(pod);
    let owner = owner.ok_or_else(|| format!("found no controllers for pod {:?}", pod.name()))?;
    if !owner.kind().scalable {
        return Err(format!(
            "{} does not implement the scale subresource",
            owner.kind().resource()
        ));
    }
    Ok(cache.controller_of(owner).filter(|top| top.kind().scalable).unwrap_or(owner))
}

/// It shows the selector as Go prints it.
fn unmanaged_warning(budget: &PodDisruptionBudget) -> String {
    let LabelSelector { match_labels, match_expressions } =
        budget.spec().selector.clone().unwrap_or_default();
    let labels = match_labels.entries().iter().map(|(key, value)| format!("{key}: {value},"));
    let rules = match_expressions.items().iter().map(|rule| {
        let (key, operator, values) = (&rule.key, &rule.operator, rule.values.items().join(" "));
        format!("LabelSelectorRequirement{{Key:{key},Operator:{operator},Values:[{values}],}},")
    });
    let (labels, rules) = (String::from_iter(labels), String::from_iter(rules));
    format!(
        "Pods selected by this PodDisruptionBudget (selector: &LabelSelector{{\
         MatchLabels:map[string]string{{{labels}}},\
         MatchExpressions:[]LabelSelectorRequirement{{{rules}}},}}) were found to be unmanaged. \
         As a result, the status of the PDB cannot be calculated correctly, which may result in \
         undefined behavior. To account for these pods please set \".spec.minAvailable\" field of \
         the PDB to an integer value."
    )
}
