//! Getting each container to run: stop what must go, wait out any back-off, pull, create, start.

use std::time::Duration;

use super::PodSync;
use crate::informer::EventType::{Normal, Warning};
use crate::node::container::{Backoff, Kill, Role, Seen, specs};
use crate::node::environment::Links;
use crate::node::image::Behaviour;
use crate::node::process::Process;
use crate::node::setup::Plan;
use crate::node::worker::Blocked;
use api::kinds::Spec;
use api::time::{go_duration, seconds};
use api::{Items, Meta, Text, Time};
use text::{Message, msg};

/// Why a container is not running at the end of its turn.
pub enum NotRunning {
    /// The sync goes on at this time.
    Busy(Time, Message),
    /// A waiting reason and its message.
    Failed(&'static str, String),
}
use NotRunning::{Busy, Failed};

impl PodSync<'_, '_> {
    /// Init containers go one by one. Among the others, one that fails does not hold up the next.
    pub(super) fn sync_containers(&mut self, from: usize) {
        let mut is_held_up = false;
        for cursor in from..self.worker.containers.len() {
            if is_held_up && self.worker.containers[cursor].role != Role::Ephemeral {
                continue;
            }
            match self.sync_container(cursor) {
                Ok(()) => {}
                Err(Busy(until, why)) => {
                    return self.worker.blocked = Some(Blocked { until, why, cursor });
                }
                Err(Failed(reason, message)) => {
                    self.worker.containers[cursor].failure = Some((reason, message))
                }
            }
            is_held_up |= !self.worker.containers[cursor].is_initialized(self.spec(cursor))
                && !self.worker.is_initialized(self.pod);
        }
        self.end_sync();
    }

    pub(super) fn sync_container(&mut self, index: usize) -> Result<(), NotRunning> {
        let (now, spec, policy) =
            (self.pass.now, self.spec(index), self.pod.spec().restart_policy.text());
        let container = &mut self.worker.containers[index];
        if container.backoff_image != spec.image.text() {
            container.backoff_image = spec.image.text().into();
            container.crash_backoff = Default::default();
            container.pull_backoff = Default::default();
            container.pull = None;
        }
        if container.process.as_ref().is_some_and(|process| process.post_start.is_some()) {
            return self.await_post_start(index);
        } else if container.is_running(now) {
            return self.kill_if_needed(index);
        }
        let just_killed = container.killed.is_some() && container.seen != Seen::Exited;
        if just_killed {
            container.seen = Seen::Exited;
            self.worker.resync = Some((now, msg!("kubelet.exited", pod = self.pod.short_name())));
        }
        if !container.is_wanted(policy) || (just_killed && container.killed == Some(Kill::Hook)) {
            return Ok(());
        }
        if container.pull.is_none() {
            self.back_off(index, just_killed)?;
        }
        let behaviour = self.ensure_image(index)?;
        self.start(index, behaviour)
    }

    fn kill_if_needed(&mut self, index: usize) -> Result<(), NotRunning> {
        let (spec, pod_spec, pod) = (self.spec(index), self.pod.spec(), self.pod.short_name());
        let is_last =
            self.worker.containers.iter().filter(|it| it.is_running(self.pass.now)).count() == 1;
        let container = &mut self.worker.containers[index];
        let (name, failed_probe) = (container.name.clone(), container.failed_probe());
        let Some(process) = &container.process else { return Ok(()) };
        if let Some(end) = process.stops_by() {
            return Err(Busy(end, msg!("kubelet.exited", pod)));
        }
        let (kill, why, words) = match failed_probe {
            _ if process.image != spec.image.text() => (
                Kill::Redefined,
                "definition changed".into(),
                msg!("kubelet.kill-redefined", name, pod),
            ),
            Some(kind) => (
                Kill::Probe(kind),
                format!("failed {} probe", kind.name()),
                msg!("kubelet.kill-probe", name, pod, probe = kind.name()),
            ),
            None => return Ok(()),
        };
        let own_grace =
            failed_probe.and_then(|kind| kind.of(spec)?.termination_grace_period_seconds);
        let grace = seconds(own_grace.or(pod_spec.termination_grace_period_seconds).unwrap_or(0));
        container.killed = Some(kill);
        let message = match container.role {
            // With nothing left to keep, the kubelet stops the whole pod.
            Role::Regular
                if is_last
                    && kill != Kill::Redefined
                    && pod_spec.restart_policy.text() == "Never" =>
            {
                format!("Stopping container {name}")
            }
            Role::Regular
                if kill != Kill::Redefined && pod_spec.restart_policy.text() == "Never" =>
            {
                format!("Container {name} {why}")
            }
            Role::Regular => format!("Container {name} {why}, will be restarted"),
            _ => format!("Init container {name} {why}"),
        };
        self.pass.act(words);
        self.event(index, Normal, "Killing", message);
        self.stop_container(index, grace, false);
        self.kill_if_needed(index)
    }

    /// The first restart is immediate. Later ones wait 10 s, 20 s, 40 s, and so on.
    fn back_off(&mut self, index: usize, just_killed: bool) -> Result<(), NotRunning> {
        let (now, container) = (self.pass.now, &mut self.worker.containers[index]);
        // A sync that has just killed a container still goes by the exit that it found at its start.
        let last_run =
            if just_killed { container.previous.as_deref() } else { container.process.as_ref() };
        let Some(exit) = last_run.and_then(|process| process.exit) else { return Ok(()) };
        let Some(end) = container.crash_backoff.pending(exit.at, now) else {
            container.crash_backoff.raise(exit.at, now);
            return Ok(());
        };
        let (name, delay, is_news) =
            (container.name.clone(), container.crash_backoff.delay, container.failure.is_none());
        let pod = self.pod.short_name();
        if is_news && delay == Backoff::FIRST {
            // The immediate restart and its end each asked for a sync, so one more follows at once.
            self.worker.resync = Some((now, msg!("kubelet.looks", pod)));
        }
        self.pass.compare(msg!("kubelet.crash-backoff", delay));
        self.count_down_to_retry(end, msg!("countdown.restart"));
        let place = format!("{}_{}({})", self.pod.name(), self.pod.namespace(), self.pod.uid());
        self.event(
            index,
            Warning,
            "BackOff",
            format!("Back-off restarting failed container {name} in pod {place}"),
        );
        Err(Failed(
            "CrashLoopBackOff",
            format!(
                "back-off {} restarting failed container={name} pod={place}",
                go_duration(delay)
            ),
        ))
    }

    /// Counts down to the first sync after `end`, which is when something will really happen.
    pub(super) fn count_down_to_retry(&mut self, end: Time, what: Message) {
        let mut sync = self.pass.now
            + if self.worker.resync.is_some() { super::RELIST } else { Duration::ZERO };
        while sync < end {
            sync = self.retry_after(sync);
        }
        self.worker.waiting = Some((sync, what));
    }

    fn start(&mut self, index: usize, behaviour: Behaviour) -> Result<(), NotRunning> {
        let (spec, pod, role) = (self.spec(index), self.pod, self.worker.containers[index].role);
        let (address, volumes, links) =
            (self.worker.address.text(), &self.worker.volumes, &self.links());
        let plan = Plan {
            pod,
            spec,
            role,
            behaviour: &behaviour,
            address,
            links,
            volumes,
            store: self.pass.cache,
        };
        let mut setup = plan.setup().map_err(|why| {
            self.pass.compare(msg!("kubelet.cannot-start", why));
            self.event(index, Warning, "Failed", format!("Error: {why}"));
            Failed("CreateContainerConfigError", why)
        })?;
        if let Some((target, command)) = self.target_of(&spec.name) {
            (setup.target, setup.shares_with) = (Some(target), command);
        }
        let is_first = pod.spec().containers.first().is_some_and(|first| first.name == spec.name);
        let memory_need = if is_first { self.memory_need } else { 0 };
        let process = self.in_pod(|worker, outside| {
            let mut around = worker.surroundings(index, outside).1;
            Process::start(spec.image.text(), behaviour, setup, memory_need, &mut around)
        });
        let error = process
            .exit
            .is_some_and(|exit| exit.reason == "StartError")
            .then(|| process.message.clone());
        let (container, name, pod) =
            (&mut self.worker.containers[index], &spec.name, pod.short_name());
        container.begin(process);
        self.pass.act(match container.restarts {
            0 => msg!("kubelet.start", name, pod),
            count => msg!("kubelet.restart", name, pod, count),
        });
        self.event(index, Normal, "Created", format!("Created container: {name}"));
        if let Some(why) = error {
            self.pass.compare(msg!(
                "kubelet.cannot-start",
                why = why.rsplit("process: ").next().unwrap_or(&why)
            ));
            self.event(index, Warning, "Failed", format!("Error: {why}"));
            return Err(Failed("RunContainerError", why));
        }
        self.event(index, Normal, "Started", format!("Started container {name}"));
        self.post_start(index)
    }

    /// The API server's own Service is there in every namespace, whatever the pod asks for.
    fn links(&self) -> Links {
        let is_wanted = self.pod.spec().enable_service_links != Some(false);
        let mut links =
            self.links.get(self.pod.namespace()).filter(|_| is_wanted).cloned().unwrap_or_default();
        if !links.contains_key("kubernetes") {
            let server =
                self.links.get("default").and_then(|links| links.get_key_value("kubernetes"));
            links.extend(server.map(|(name, variables)| (name.clone(), variables.clone())));
        }
        links
    }

    /// For an ephemeral container that is to see the first process of another: its index and its command.
    fn target_of(&self, name: &str) -> Option<(usize, Vec<String>)> {
        let own = self.pod.spec().ephemeral_containers.items().iter().find(|it| it.name == name)?;
        let index =
            specs(self.pod).position(|spec| spec.name == own.target_container_name.text())?;
        let command = &self.worker.containers[index].process.as_ref()?.setup.command;
        (!command.is_empty()).then(|| (index, command.clone()))
    }
}
