//! Getting each container to run: stop what must go, wait out any back-off, pull, create, start.

use std::time::Duration;

use super::PodSync;
use crate::informer::EventType::{Normal, Warning};
use crate::node::config;
use crate::node::container::{Backoff, Kill, Role, Seen};
use crate::node::image::Behaviour;
use crate::node::process::{Launch, Process};
use crate::node::worker::Blocked;
use api::kinds::{ImageName, Spec};
use api::time::{go_duration, seconds};
use api::{Meta, Text, Time};
use text::{Message, msg};

/// Why a container is not running at the end of its turn.
enum NotRunning {
    /// The sync goes on at this time.
    Busy(Time, Message),
    /// A waiting reason and its message.
    Failed(&'static str, String),
}
use NotRunning::{Busy, Failed};

impl PodSync<'_, '_> {
    /// Init containers go one by one. Among the others, one that fails does not hold up the next.
    pub(super) fn sync_containers(&mut self, from: usize) {
        for cursor in from..self.worker.containers.len() {
            match self.sync_container(cursor) {
                Ok(()) => {}
                Err(Busy(until, why)) => {
                    return self.worker.blocked = Some(Blocked { until, why, cursor });
                }
                Err(Failed(reason, message)) => {
                    self.worker.containers[cursor].failure = Some((reason, message))
                }
            }
            if !self.worker.containers[cursor].is_initialized(self.spec(cursor))
                && !self.worker.is_initialized(self.pod)
            {
                break;
            }
        }
        self.end_sync();
    }

    fn sync_container(&mut self, index: usize) -> Result<(), NotRunning> {
        let (now, spec, policy) =
            (self.pass.now, self.spec(index), self.pod.spec().restart_policy.text());
        let container = &mut self.worker.containers[index];
        if container.backoff_image != spec.image.text() {
            container.backoff_image = spec.image.text().into();
            container.crash_backoff = Default::default();
            container.pull_backoff = Default::default();
            container.pull = None;
        }
        if container.is_running(now) {
            return self.kill_if_needed(index);
        }
        let just_killed = container.killed.is_some() && container.seen != Seen::Exited;
        if just_killed {
            container.seen = Seen::Exited;
            self.worker.resync = Some((now, msg!("kubelet.exited", pod = self.pod.short_name())));
        }
        if !container.is_wanted(policy) {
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
        let container = &mut self.worker.containers[index];
        let (name, failed_probe) = (container.name.clone(), container.failed_probe());
        let Some(process) = &mut container.process else { return Ok(()) };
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
        let end = process.stop(
            spec,
            seconds(own_grace.or(pod_spec.termination_grace_period_seconds).unwrap_or(0)),
            self.pass.now,
        );
        container.killed = Some(kill);
        let message = match container.role {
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
        Err(Busy(end, msg!("kubelet.exited", pod)))
    }

    /// The first restart is immediate. Later ones wait 10 s, 20 s, 40 s, and so on.
    fn back_off(&mut self, index: usize, just_killed: bool) -> Result<(), NotRunning> {
        let (now, container) = (self.pass.now, &mut self.worker.containers[index]);
        // A sync that has just killed a container still goes by the exit that it found at its start.
        let last_run = if just_killed { &container.previous } else { &container.process };
        let Some(exit) = last_run.as_ref().and_then(|process| process.exit) else { return Ok(()) };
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
    fn count_down_to_retry(&mut self, end: Time, what: Message) {
        let mut sync = self.pass.now
            + if self.worker.resync.is_some() { super::RELIST } else { Duration::ZERO };
        while sync < end {
            sync = self.retry_after(sync);
        }
        self.worker.waiting = Some((sync, what));
    }

    fn ensure_image(&mut self, index: usize) -> Result<Behaviour, NotRunning> {
        let (now, spec) = (self.pass.now, self.spec(index));
        let (image, policy) = (spec.image.text(), spec.image_pull_policy.text());
        let Some(name) = ImageName::parse(image) else {
            let message = format!(
                "Failed to apply default image tag {image:?}: couldn't parse image name {image:?}: invalid reference format"
            );
            return Err(self.image_failure(index, "InspectFailed", "InvalidImageName", message));
        };
        let (behaviour, full) = (Behaviour::of(&name, self.images), name.full());
        let fails = behaviour.has(|image| image.pull_fails);
        let not_found = || {
            format!(
                "rpc error: code = NotFound desc = failed to pull and unpack image {full:?}: failed to resolve reference {full:?}: {full}: not found"
            )
        };

        let container = &mut self.worker.containers[index];
        if let Some(pull) = container.pull.take() {
            if fails {
                container.pull_backoff.raise(now, now);
                let end = now + container.pull_backoff.delay;
                self.count_down_to_retry(end, msg!("countdown.pull"));
                self.pass.act(msg!("kubelet.pull-failed", image));
                self.event(
                    index,
                    Warning,
                    "Failed",
                    format!("Failed to pull image {image:?}: {}", not_found()),
                );
                self.event(index, Warning, "Failed", "Error: ErrImagePull".into());
                return Err(Failed("ErrImagePull", not_found()));
            }
            let (took, in_all) =
                (go_duration(pull.done - pull.began), go_duration(pull.done - pull.asked));
            let size = behaviour.image.size;
            self.machine.keep(full);
            self.event(index, Normal, "Pulled", format!("Successfully pulled image {image:?} in {took} ({in_all} including waiting). Image size: {size} bytes."));
            return Ok(behaviour);
        }
        if policy != "Always" && self.machine.has(&full) {
            self.event(
                index,
                Normal,
                "Pulled",
                format!("Container image {image:?} already present on machine"),
            );
            return Ok(behaviour);
        }
        if policy == "Never" {
            let message =
                format!("Container image {image:?} is not present with pull policy of Never");
            return Err(self.image_failure(
                index,
                "ErrImageNeverPull",
                "ErrImageNeverPull",
                message,
            ));
        }
        let backoff = container.pull_backoff;
        if let Some(end) = backoff.pending(backoff.raised, now) {
            self.pass.compare(msg!("kubelet.pull-backoff", delay = backoff.delay));
            self.count_down_to_retry(end, msg!("countdown.pull"));
            self.event(index, Normal, "BackOff", format!("Back-off pulling image {image:?}"));
            self.event(index, Warning, "Failed", "Error: ImagePullBackOff".into());
            return Err(Failed(
                "ImagePullBackOff",
                format!("Back-off pulling image {image:?}: ErrImagePull: {}", not_found()),
            ));
        }
        let pull = self.machine.pull(&full, fails, now, self.pass.seed);
        container.pull = Some(pull);
        self.pass.act(msg!("kubelet.pull", image));
        self.event(index, Normal, "Pulling", format!("Pulling image {image:?}"));
        Err(Busy(pull.done, msg!("kubelet.pull-over", pod = self.pod.short_name())))
    }

    fn image_failure(
        &mut self,
        index: usize,
        event: &'static str,
        reason: &'static str,
        message: String,
    ) -> NotRunning {
        self.pass.compare(msg!("kubelet.cannot-start", why = message));
        self.event(index, Warning, event, message.clone());
        self.event(index, Warning, "Failed", format!("Error: {reason}"));
        Failed(reason, message)
    }

    fn start(&mut self, index: usize, behaviour: Behaviour) -> Result<(), NotRunning> {
        let (spec, pod) = (self.spec(index), self.pod.short_name());
        let env = config::env(self.pod, spec, self.worker.address.text(), self.pass.cache)
            .map_err(|why| {
                self.pass.compare(msg!("kubelet.cannot-start", why));
                self.event(index, Warning, "Failed", format!("Error: {why}"));
                Failed("CreateContainerConfigError", why)
            })?;
        let container = &mut self.worker.containers[index];
        let is_task = Launch::is_task(self.pod, container.role);
        let is_first =
            self.pod.spec().containers.first().is_some_and(|first| first.name == spec.name);
        let memory_need = if is_first { self.memory_need } else { 0 };
        let volumes = self.worker.volumes.clone();
        container.begin(Process::start(
            Launch { spec, behaviour, is_task, memory_need, env, volumes },
            self.pass.now,
        ));
        let name = &spec.name;
        self.pass.act(match container.restarts {
            0 => msg!("kubelet.start", name, pod),
            count => msg!("kubelet.restart", name, pod, count),
        });
        self.event(index, Normal, "Created", format!("Created container: {name}"));
        self.event(index, Normal, "Started", format!("Started container {name}"));
        Ok(())
    }
}
