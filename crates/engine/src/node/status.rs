//! A pod's status, from what the kubelet has seen of its containers.

use k8s_openapi::api::core::v1::{
    self as core, ContainerState, ContainerStateRunning, ContainerStateTerminated,
    ContainerStateWaiting, ContainerStatus, HostIP, PodIP, PodStatus,
};

use super::container::{Container, Role, Seen, specs};
use super::machine::Machine;
use super::process::Process;
use super::worker::{Ending, Worker};
use api::kinds::{ImageName, PodExt, Spec, as_container, pod_condition, set_pod_condition};
use api::{Items, Pod, Seed, Text, Time};

const OWN_CONDITIONS: [&str; 5] =
    ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"];

/// Keeps what others have put in the status, and when each condition last changed.
pub fn update(pod: &mut Pod, worker: &Worker, machine: &Machine, now: Time, seed: Seed) {
    let (old, mut status) = (pod.status(), of(pod, worker, machine, seed));
    status.conditions.clone_from(&old.conditions);
    status.qos_class.clone_from(&old.qos_class);
    status.nominated_node_name.clone_from(&old.nominated_node_name);
    if status.host_ip.is_some() {
        set_conditions(&mut status, pod, worker, now);
    }
    pod.status = Some(status.into());
}

fn of(pod: &Pod, worker: &Worker, machine: &Machine, seed: Seed) -> PodStatus {
    let of_one = |(container, spec)| container_status(pod, worker, container, spec, seed);
    let mut all: Vec<ContainerStatus> =
        worker.containers.iter().zip(specs(pod)).map(of_one).collect();
    let mut regular = all.split_off(pod.spec().init_containers.items().len());
    regular.sort_by(|a, b| a.name.cmp(&b.name));
    let of_added = |added: &core::EphemeralContainer| {
        let container = worker.containers.iter().find(|container| container.name == added.name)?;
        let status = container_status(pod, worker, container, &as_container(added), seed);
        Some(ContainerStatus { ready: false, started: None, ..status })
    };
    let ephemeral =
        Vec::from_iter(pod.spec().ephemeral_containers.items().iter().filter_map(of_added));
    let (reason, message) = match &worker.ending {
        Some(Ending::Failed(reason, message)) if worker.torn_down => {
            (Some(reason.clone()), Some(message.clone()))
        }
        _ => (None, None),
    };
    let phase = if reason.is_some() { "Failed" } else { phase(pod, worker) };
    let mut status = PodStatus {
        phase: Some(phase.into()),
        observed_generation: pod.metadata.generation,
        start_time: Some(worker.start_time.stamp()),
        reason,
        message,
        ..Default::default()
    };
    // A pod that was rejected has no more to it.
    if status.reason.is_some() && worker.address.is_none() {
        return status;
    }
    status.host_ip = Some(machine.address());
    status.host_ips = status.host_ip.clone().map(|ip| vec![HostIP { ip }]);
    status.pod_ip.clone_from(&worker.address);
    status.pod_ips = worker.address.clone().map(|ip| vec![PodIP { ip }]);
    (status.init_container_statuses, status.container_statuses) =
        ((!all.is_empty()).then_some(all), Some(regular));
    status.ephemeral_container_statuses = (!ephemeral.is_empty()).then_some(ephemeral);
    status
}

/// A pod in a crash loop is Running. One whose first pull fails is Pending.
fn phase(pod: &Pod, worker: &Worker) -> &'static str {
    let mut regular = worker.containers.iter().filter(|container| container.role == Role::Regular);
    if worker.torn_down {
        return if regular.all(|container| container.exit().is_some_and(|exit| exit.code == 0)) {
            "Succeeded"
        } else {
            "Failed"
        };
    }
    let has_run =
        |container: &Container| container.seen != Seen::Nothing || container.previous.is_some();
    if worker.is_initialized(pod) && regular.all(has_run) { "Running" } else { "Pending" }
}

fn container_status(
    pod: &Pod,
    worker: &Worker,
    container: &Container,
    spec: &core::Container,
    seed: Seed,
) -> ContainerStatus {
    let id = |run: i32| {
        ["containerd://", &seed.of(&worker.uid).of(&container.name).nth(run as u64).hex(4)].concat()
    };
    let ended = |process: Option<&Process>, run: i32| {
        let (process, exit) = process.and_then(|process| Some((process, process.exit?)))?;
        let terminated = ContainerStateTerminated {
            exit_code: exit.code,
            reason: Some(exit.reason.into()),
            message: Some(process.message.clone()).filter(|message| !message.is_empty()),
            started_at: Some(
                if exit.reason == "StartError" { Time::default() } else { process.started }.stamp(),
            ),
            finished_at: Some(exit.at.stamp()),
            container_id: Some(id(run)),
            ..Default::default()
        };
        Some(ContainerState { terminated: Some(terminated), ..Default::default() })
    };
    let waiting = |reason: &str, message: Option<&String>| {
        let waiting =
            ContainerStateWaiting { reason: Some(reason.into()), message: message.cloned() };
        Some(ContainerState { waiting: Some(waiting), ..Default::default() })
    };
    let (current, earlier) = (
        || ended(container.process.as_ref(), container.restarts),
        ended(container.previous.as_deref(), container.restarts - 1),
    );
    let (state, last_state) = match (container.seen, &container.failure) {
        (Seen::Running, _) => {
            let started_at = container.process.as_ref().map(|process| process.started.stamp());
            (
                Some(ContainerState {
                    running: Some(ContainerStateRunning { started_at }),
                    ..Default::default()
                }),
                earlier,
            )
        }
        (Seen::Exited, Some((reason, message)))
            if !worker.torn_down && container.is_wanted(pod.spec().restart_policy.text()) =>
        {
            (waiting(reason, Some(message)), current())
        }
        (Seen::Exited, _) => (current(), earlier),
        _ if worker.torn_down && worker.ending != Some(Ending::Finished) => {
            (Some(never_ran()), None)
        }
        (_, Some((reason, message))) => (waiting(reason, Some(message)), earlier),
        _ if pod.spec().init_containers.is_some() => (waiting("PodInitializing", None), earlier),
        _ => (waiting("ContainerCreating", None), earlier),
    };
    let pulled = container.process.as_ref().and_then(|process| ImageName::parse(&process.image));
    let pulled = pulled.map(|name| (name, name.full()));
    ContainerStatus {
        name: container.name.clone(),
        image_id: pulled.as_ref().map_or_else(String::new, |(name, full)| {
            [&name.full_repository(), "@sha256:", &Seed::new(0).of(full).hex(4)].concat()
        }),
        image: pulled.map_or_else(|| spec.image.text().into(), |(_, full)| full),
        container_id: container.process.as_ref().map(|_| id(container.restarts)),
        ready: container.is_ready(spec),
        started: Some(container.has_started(spec)),
        restart_count: container.restarts,
        state,
        last_state,
        ..Default::default()
    }
}

fn never_ran() -> ContainerState {
    let terminated = ContainerStateTerminated {
        exit_code: 137,
        reason: Some("ContainerStatusUnknown".into()),
        message: Some("The container could not be located when the pod was terminated".into()),
        ..Default::default()
    };
    ContainerState { terminated: Some(terminated), ..Default::default() }
}

/// Why each readiness gate that is not open is not.
fn shut_gates(pod: &Pod) -> String {
    let gates = pod.spec().readiness_gates.items().iter().map(|gate| &gate.condition_type);
    let shut = gates.filter_map(|gate| match pod.condition(gate) {
        None => {
            Some(format!("corresponding condition of pod readiness gate {gate:?} does not exist."))
        }
        Some(found) if found.status != "True" => Some(format!(
            "the status of pod readiness gate {gate:?} is not \"True\", but {}",
            found.status
        )),
        Some(_) => None,
    });
    shut.collect::<Vec<_>>().join(", ")
}

fn set_conditions(status: &mut PodStatus, pod: &Pod, worker: &Worker, now: Time) {
    let lacking = |lacks: &dyn Fn(&Container, &core::Container) -> bool| {
        let names = worker
            .containers
            .iter()
            .zip(specs(pod))
            .filter(|(container, spec)| lacks(container, spec));
        names.map(|(_, spec)| spec.name.as_str()).collect::<Vec<_>>().join(" ")
    };
    let succeeded = status.phase.text() == "Succeeded";
    let initialized = if worker.is_initialized(pod) {
        Ok(())
    } else {
        let names = lacking(&|container, spec| !container.is_initialized(spec));
        Err(("ContainersNotInitialized", format!("containers with incomplete status: [{names}]")))
    };
    let containers_ready =
        match lacking(&|container, spec| container.role != Role::Init && !container.is_ready(spec))
        {
            _ if worker.torn_down => {
                Err((if succeeded { "PodCompleted" } else { "PodFailed" }, String::new()))
            }
            names if names.is_empty() => Ok(()),
            names => Err((
                "ContainersNotReady",
                ["containers with unready status: [", &names, "]"].concat(),
            )),
        };
    let shut = shut_gates(pod);
    let ready = containers_ready.clone().and(if shut.is_empty() {
        Ok(())
    } else {
        Err(("ReadinessGatesNotReady", shut))
    });
    let sandbox = if worker.address.is_some() && !worker.torn_down {
        Ok(())
    } else {
        Err(Default::default())
    };

    for (name, verdict) in
        OWN_CONDITIONS.into_iter().zip([sandbox, initialized, ready, containers_ready, Ok(())])
    {
        let mut condition = pod_condition(name, verdict);
        condition.observed_generation = pod.metadata.generation;
        if succeeded && name == "Initialized" {
            condition.reason = Some("PodCompleted".into());
        }
        set_pod_condition(status, condition, now);
    }
    let conditions = status.conditions.get_or_insert_default();
    conditions
        .sort_by_key(|condition| OWN_CONDITIONS.iter().position(|name| *name == condition.type_));
    conditions.shrink_to_fit();
}
