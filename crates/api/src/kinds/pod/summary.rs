//! A pod in one line. STATUS is no field of a pod: it is worked out here, from many.

use k8s_openapi::api::core::v1::{ContainerStateTerminated, ContainerStatus};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time as Stamp;

use crate::kinds::{PodExt, Spec, age, or_none};
use crate::{Columns, Items, Meta, Object, Pod, Text, Time};

pub const COLUMNS: Columns = Columns {
    headings: "NAME,READY,STATUS,RESTARTS,AGE,+IP,+NODE,+NOMINATED NODE,+READINESS GATES",
    cells,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PodSummary {
    pub status: String,
    pub ready: usize,
    pub containers: usize,
    pub restarts: i32,
    last_restart: Option<Stamp>,
}

impl PodSummary {
    /// Upstream's `printPod`.
    pub fn of(pod: &Pod) -> Self {
        let (spec, status) = (pod.spec(), pod.status());
        let init = spec.init_containers.items();
        let is_sidecar =
            |name: &str| init.iter().any(|c| c.name == name && c.restart_policy.text() == "Always");
        let mut summary = Self {
            status: status.reason.as_deref().unwrap_or(pod.phase()).into(),
            containers: spec.containers.len() + init.iter().filter(|c| is_sidecar(&c.name)).count(),
            ..Self::default()
        };
        if pod
            .condition("PodScheduled")
            .is_some_and(|scheduled| scheduled.reason.text() == "SchedulingGated")
        {
            summary.status = "SchedulingGated".into();
        }

        let mut counted: Vec<&ContainerStatus> = Vec::new();
        let mut initializing = false;
        for (index, container) in status.init_container_statuses.items().iter().enumerate() {
            counted.push(container);
            match (terminated(container), waiting_reason(container)) {
                (Some(exit), _) if exit.exit_code == 0 => continue,
                _ if is_sidecar(&container.name) && container.started == Some(true) => {
                    summary.ready += usize::from(container.ready);
                    continue;
                }
                (Some(exit), _) => summary.status = format!("Init:{}", exit_reason(exit)),
                (_, Some(reason)) if reason != "PodInitializing" => {
                    summary.status = format!("Init:{reason}")
                }
                _ => summary.status = format!("Init:{index}/{}", init.len()),
            }
            initializing = true;
            break;
        }

        if !initializing || pod.condition("Initialized").is_some_and(|done| done.status == "True") {
            let containers = status.container_statuses.items();
            counted.retain(|container| is_sidecar(&container.name));
            counted.extend(containers);
            let reason =
                |c| waiting_reason(c).map(String::from).or_else(|| terminated(c).map(exit_reason));
            summary.status = containers.iter().find_map(reason).unwrap_or(summary.status);
            let serving = containers.iter().filter(|c| c.ready && reason(c).is_none()).count();
            summary.ready += serving;
            if summary.status == "Completed" && serving > 0 {
                summary.status = if pod.is_ready() { "Running" } else { "NotReady" }.into();
            }
        }

        if pod.is_being_deleted() && !pod.is_finished() {
            summary.status =
                if status.reason.text() == "NodeLost" { "Unknown" } else { "Terminating" }.into();
        }
        summary.restarts =
            counted.iter().map(|container| container.restart_count).fold(0, i32::saturating_add);
        let last_exits = counted
            .iter()
            .filter_map(|c| c.last_state.as_ref()?.terminated.as_ref()?.finished_at.clone());
        summary.last_restart = last_exits.max();
        summary
    }
}

fn terminated(container: &ContainerStatus) -> Option<&ContainerStateTerminated> {
    container.state.as_ref()?.terminated.as_ref()
}

fn waiting_reason(container: &ContainerStatus) -> Option<&str> {
    container.state.as_ref()?.waiting.as_ref()?.reason.as_deref()
}

fn exit_reason(exit: &ContainerStateTerminated) -> String {
    exit.reason.clone().unwrap_or_else(|| format!("ExitCode:{}", exit.exit_code))
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(pod) = object.typed::<Pod>() else { return Vec::new() };
    let PodSummary { status, ready, containers, restarts, last_restart } = PodSummary::of(pod);
    let restarts = match last_restart {
        Some(when) if restarts > 0 => format!("{restarts} ({} ago)", now.age_of(Some(&when))),
        _ => restarts.to_string(),
    };
    let gates = pod.spec().readiness_gates.items();
    let open = gates
        .iter()
        .filter(|gate| pod.condition(&gate.condition_type).is_some_and(|c| c.status == "True"));
    let gates =
        if gates.is_empty() { or_none("") } else { format!("{}/{}", open.count(), gates.len()) };
    let node = pod.node().map(String::from);
    let places = [&pod.status().pod_ip, &node, &pod.status().nominated_node_name];
    let narrow =
        [pod.name().into(), format!("{ready}/{containers}"), status, restarts, age(pod, now)];
    narrow.into_iter().chain(places.map(|place| or_none(place.text()))).chain([gates]).collect()
}
