//! Taking on pods that another kubelet started. While a recording plays, their statuses are all that
//! there is to go by, as they are for a real kubelet that has restarted.

use std::sync::Arc;

use k8s_openapi::api::core::v1::{self as core, ContainerStatus, Node};

use super::Kubelet;
use super::container::{Backoff, Container, Seen, specs};
use super::image::Behaviour;
use super::machine::Machine;
use super::probe::ProbeKind;
use super::process::{Exit, Process};
use super::runtime::Outside;
use super::setup::Plan;
use super::volumes::Sources;
use super::worker::{Ending, Worker};
use api::kinds::{ImageName, PodExt, Spec};
use api::{Change, Items, Key, Meta, Pod, Seed, Store, Text, Time};

/// The reasons for which a container waits after an attempt has failed.
const FAILURES: [&str; 8] = [
    "CrashLoopBackOff",
    "ErrImagePull",
    "ImagePullBackOff",
    "ErrImageNeverPull",
    "InvalidImageName",
    "CreateContainerConfigError",
    "RunContainerError",
    "PostStartHookError",
];

impl Kubelet {
    /// Makes the nodes agree with a write that a recording holds.
    pub fn adopt(&mut self, change: &Change, store: &Store, now: Time) {
        let key = change.object().key();
        if key.is::<Node>() {
            // The node autoscaler's machines come from its passes, and not from any input.
            if change.old.is_none() && key.name == Machine::new(self.machines_made, Vec::new()).name
            {
                self.add_machine(Vec::new());
            }
            if let Some(machine) = self.machines.get_mut(&*key.name) {
                machine.registration = None;
            }
        }
        match change.sides::<Pod>() {
            (_, Some(pod)) if let Some(start) = &pod.status().start_time => {
                let known = self.remove_worker(key).filter(|worker| worker.uid == pod.uid());
                let known = known.filter(|worker| worker.containers.len() >= specs(pod).count());
                let mut worker =
                    known.map_or_else(|| Worker::new(pod, start.into()), Arc::unwrap_or_clone);
                self.follow_status(&mut worker, pod, store, now);
                self.workers.insert(key.clone(), worker.into());
                self.schedule(key, Some(now));
            }
            (Some(_), _) => drop(self.remove_worker(key)),
            _ => {}
        }
    }

    fn follow_status(&mut self, worker: &mut Worker, pod: &Pod, store: &Store, now: Time) {
        let status = pod.status();
        let Some(machine) = pod.node().and_then(|node| self.machines.get_mut(node)) else { return };
        worker.address.clone_from(&status.pod_ip);
        machine.note_pod_address(status.pod_ip.text());
        // A volume that cannot be mounted is left out, as it was then.
        worker.known_status = Default::default();
        let _ = Sources { pod, store, disks: &mut self.disks, now }.refresh(&mut worker.volumes);
        if pod.is_finished() {
            let failure = status.reason.clone().zip(status.message.clone());
            let ending = failure.map(|(reason, message)| Ending::Failed(reason, message));
            (worker.ending, worker.torn_down) = (ending.or(Some(Ending::Finished)), true);
        }
        let reports = [&status.init_container_statuses, &status.container_statuses];
        let (key, links) =
            (&Key::of(pod), &self.links.get(pod.namespace()).cloned().unwrap_or_default());
        for (index, spec) in specs(pod).enumerate() {
            let report = reports
                .iter()
                .flat_map(|status| status.items())
                .find(|status| status.name == spec.name);
            let Some((report, image)) = report.zip(ImageName::parse(spec.image.text())) else {
                continue;
            };
            let mut container = worker.containers[index].clone();
            let (behaviour, role) = (&Behaviour::of(&image, &self.images), container.role);
            let mut start = |now| {
                let (address, volumes) = (status.pod_ip.text(), &worker.volumes);
                let plan = Plan { pod, spec, role, behaviour, address, links, volumes, store };
                // It did start then, even if what it needed has gone since.
                let bare = core::Container {
                    env: None,
                    env_from: None,
                    security_context: None,
                    ..spec.clone()
                };
                let setup = plan.setup().or_else(|_| Plan { spec: &bare, ..plan }.setup()).ok()?;
                let mut outside = Outside {
                    pod: key,
                    disks: &mut self.disks,
                    store,
                    faults: &self.faults,
                    now,
                    seed: Seed::new(0),
                    taken: Vec::new(),
                };
                let mut around = worker.surroundings(index, &mut outside).1;
                Some(Process::start(spec.image.text(), behaviour.clone(), setup, 0, &mut around))
            };
            follow_report(&mut container, report, now, &mut start);
            worker.containers[index] = container;
            if worker.containers[index].process.is_some() {
                machine.keep(image.full());
            }
        }
    }
}

/// When a run began, and how it ended if it has.
fn run_in(state: &Option<core::ContainerState>) -> Option<(Time, Option<Exit>)> {
    let state = state.as_ref()?;
    if let Some(running) = &state.running {
        return Some((running.started_at.as_ref()?.into(), None));
    }
    let ended = state.terminated.as_ref()?;
    let mut exit = Exit::new(ended.finished_at.as_ref()?.into(), ended.exit_code);
    exit.reason = ["OOMKilled", "StartError"]
        .into_iter()
        .find(|it| *it == ended.reason.text())
        .unwrap_or(exit.reason);
    Some((ended.started_at.as_ref()?.into(), Some(exit)))
}

fn follow_report(
    container: &mut Container,
    report: &ContainerStatus,
    now: Time,
    start: &mut dyn FnMut(Time) -> Option<Process>,
) {
    // A run that is known already keeps its environment, and whatever a fault did to it.
    let known = [container.process.take(), container.previous.take().map(|process| *process)];
    let mut runs = [&report.state, &report.last_state].into_iter().filter_map(run_in).filter_map(
        |(at, exit)| {
            let same = known.iter().flatten().find(|run| run.started == at);
            let mut process = same.cloned().or_else(|| start(at))?;
            process.exit = exit.or(process.exit);
            Some(process)
        },
    );
    (container.process, container.previous) = (runs.next(), runs.next().map(Box::new));
    container.seen = match run_in(&report.state) {
        Some((_, None)) => Seen::Running,
        _ if container.process.is_some() => Seen::Exited,
        _ => Seen::Nothing,
    };
    let waiting = report.state.as_ref().and_then(|state| state.waiting.as_ref());
    container.failure = waiting.and_then(|waiting| {
        let reason = FAILURES.into_iter().find(|known| *known == waiting.reason.text())?;
        Some((reason, waiting.message.text().into()))
    });
    container.restarts = report.restart_count.clamp(0, i32::MAX / 2);
    container.crash_backoff = Backoff::default();
    for _ in 0..container.restarts.min(6) {
        container.crash_backoff.raise(now, now);
    }
    for (kind, passes) in
        [(ProbeKind::Startup, report.started == Some(true)), (ProbeKind::Readiness, report.ready)]
    {
        container.probers[kind as usize].verdict = passes.then_some(true);
    }
}
