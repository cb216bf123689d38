//! From one metric to a number of replicas: ⌈pods × usage ÷ target⌉.

use k8s_openapi::api::autoscaling::v2::{
    MetricSpec, MetricStatus, MetricValueStatus, ResourceMetricStatus,
};
use k8s_openapi::api::core::v1::Container;

use crate::informer::Pass;
use api::kinds::{Amounts, PodExt, Spec};
use api::{Items, Meta, Pod, Quantity, Text};
use text::msg;

/// Usage within this many percent of the target is left alone.
const TOLERANCE: i128 = 10;

pub struct Proposal {
    pub replicas: i32,
    pub name: String,
    pub status: MetricStatus,
}

/// What one pod uses and requests. A pod that is not ready says nothing yet of the load.
struct Reading {
    used: Option<i128>,
    requested: i128,
}

pub fn propose(
    pass: &mut Pass,
    metric: &MetricSpec,
    pods: &[&Pod],
    current: i32,
) -> Result<Proposal, String> {
    let source = metric.resource.as_ref().ok_or_else(|| {
        format!("unable to fetch metrics from {} metrics API", metric.type_.to_lowercase())
    })?;
    let (resource, percent) = (
        source.name.as_str(),
        source.target.average_utilization.filter(|_| source.target.average_value.is_none()),
    );
    let is_cpu = resource == "cpu";
    let part = |amounts: Amounts| if is_cpu { amounts.cpu } else { amounts.memory };
    let quantity =
        |amount: i128| Amounts { cpu: amount, memory: amount }.quantities()[usize::from(!is_cpu)];
    let in_full = |amount| if is_cpu { format!("{amount}m") } else { quantity(amount).to_string() };
    let failed = |why: String| {
        format!(
            "failed to get {resource} {}: {why}",
            if percent.is_some() { "utilization" } else { "usage" }
        )
    };

    let (demand, mut readings) = (pass.demand().clone(), Vec::new());
    let metrics = demand.metrics(pass.live());
    for pod in pods.iter().filter(|pod| pod.is_active()) {
        let is_sidecar = |container: &&Container| container.restart_policy.text() == "Always";
        let sidecars = pod.spec().init_containers.items().iter().filter(is_sidecar);
        let containers = Vec::from_iter(pod.spec().containers.iter().chain(sidecars));
        if let Some(bare) = containers
            .iter()
            .find(|container| percent.is_some() && part(Amounts::requested(container)) == 0)
        {
            return Err(failed(format!(
                "missing request for {resource} in container {} of Pod {}",
                bare.name,
                pod.name()
            )));
        }
        let used = metrics.usage(pod).filter(|_| pod.is_ready() || !is_cpu).map(part);
        readings.push(Reading {
            used,
            requested: containers.iter().map(|container| part(Amounts::requested(container))).sum(),
        });
    }
    let ready: Vec<&Reading> = readings.iter().filter(|reading| reading.used.is_some()).collect();
    if ready.is_empty() {
        return Err(failed(
            "did not receive metrics for targeted pods (pods might be unready)".into(),
        ));
    }

    let used: i128 = ready.iter().filter_map(|reading| reading.used).sum();
    let requested = |readings: &[&Reading]| {
        readings.iter().map(|reading| reading.requested).sum::<i128>().max(1)
    };
    let level = |readings: &[&Reading]| {
        if percent.is_some() {
            100 * used / requested(readings)
        } else {
            used / readings.len() as i128
        }
    };
    let amount = source
        .target
        .average_value
        .as_ref()
        .map(Quantity::of)
        .map(|amount| if is_cpu { amount.millis() } else { amount.units() });
    let target = i128::from(amount.or(percent.map(i64::from)).unwrap_or(1)).max(1);
    let shown = |level: i128| {
        if percent.is_some() { format!("{level}%") } else { quantity(level).to_string() }
    };
    pass.observe(match percent {
        Some(_) => msg!(
            "autoscaler.utilization",
            count = ready.len(),
            used = in_full(used),
            requested = in_full(requested(&ready)),
            level = shown(level(&ready))
        ),
        None => {
            msg!("autoscaler.average", count = ready.len(), resource, level = shown(level(&ready)))
        }
    });

    // On the way up, pods that are still starting count as idle, so that it does not ask for them twice.
    let is_rising = level(&ready) > target;
    let counted = if is_rising { readings.iter().collect() } else { ready.clone() };
    let (count, seen) = (counted.len() as i128, level(&counted));
    if counted.len() > ready.len() {
        pass.compare(msg!(
            "autoscaler.idle",
            count = counted.len() - ready.len(),
            level = shown(seen)
        ));
    }
    let replicas = if is_rising != (seen > target) {
        pass.compare(msg!("autoscaler.enough", target = shown(target), current));
        current
    } else if (seen - target).abs() * 100 <= target * TOLERANCE {
        pass.compare(msg!(
            "autoscaler.near-enough",
            level = shown(seen),
            target = shown(target),
            current
        ));
        current
    } else {
        let replicas = i32::try_from((count * seen + target - 1) / target).unwrap_or(i32::MAX);
        pass.compare(msg!(
            "autoscaler.formula",
            count = counted.len(),
            level = shown(seen),
            target = shown(target),
            replicas
        ));
        replicas
    };

    let average_utilization = percent.map(|_| level(&ready).try_into().unwrap_or(i32::MAX));
    let current = MetricValueStatus {
        average_utilization,
        average_value: Some(quantity(used / ready.len() as i128).stored()),
        value: None,
    };
    let status = MetricStatus {
        type_: "Resource".into(),
        resource: Some(ResourceMetricStatus { name: resource.into(), current }),
        ..Default::default()
    };
    let name = format!(
        "{resource} resource{}",
        if percent.is_some() { " utilization (percentage of request)" } else { "" }
    );
    Ok(Proposal { replicas, name, status })
}
