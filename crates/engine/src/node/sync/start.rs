//! Getting each container to run: stop what must go, wait out any back-off, pull, create, start.

use std::time::Duration;

use super::PodSync;
use crate::informer::EventType::{Normal, Warning};
use crate::node::container::{Backoff, Kill, LONGEST_INIT, Role, Seen, specs};
use crate::node::environment::Links;
use crate::node::image::{Absence, Behaviour};
use crate::node::process::Process;
use crate::node::setup::Plan;
use crate::node::worker::Blocked;
use api::kinds::{ImageName, Spec};
use api::time::{go_duration, seconds};
use api::{Items, Meta, Text, Time};
use text::{Message, msg};

const NO_REPOSITORY: &str = "pull access denied, repository does not exist or may require authorization: \
                             server message: insufficient_scope: authorization failed";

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
            let mut message = format!(
                "Failed to apply default image tag {image:?}: couldn't parse image name {image:?}: invalid reference format"
            );
            if let Some(lower) = ImageName::parse(&image.to_ascii_lowercase()) {
                let (whole, given) =
                    (lower.full_repository(), &image[..lower.repository.len().min(image.len())]);
                let path = given
                    .split_once('/')
                    .filter(|_| whole == lower.repository)
                    .map_or(given, |(_, path)| path);
                let owner = if given.contains('/') { "" } else { "library/" };
                message += &format!(": repository name ({owner}{path}) must be lowercase");
            }
            return Err(self.image_failure(index, "InspectFailed", "InvalidImageName", message));
        };
        let (behaviour, full) = (Behaviour::of(&name, self.images), name.full());
        let (absence, fails) = (behaviour.absence, behaviour.absence.is_some());
        let not_found = || {
            let failed = format!(
                "failed to pull and unpack image {full:?}: failed to resolve reference {full:?}"
            );
            match absence {
                Some(Absence::Repository) => format!("{failed}: {NO_REPOSITORY}"),
                _ => format!("rpc error: code = NotFound desc = {failed}: {full}: not found"),
            }
        };

        let container = &mut self.worker.containers[index];
        if let Some(pull) = container.pull.filter(|pull| now < pull.done) {
            return Err(Busy(pull.done, msg!("kubelet.pull-over", pod = self.pod.short_name())));
        } else if let Some(pull) = container.pull.take() {
            if fails {
                container.pull_backoff.raise(now, now);
                let end = now + container.pull_backoff.delay;
                self.count_down_to_retry(end, msg!("countdown.pull"));
                self.pass.act(match absence {
                    Some(Absence::Repository) => msg!("kubelet.no-repository", image),
                    _ => msg!("kubelet.pull-failed", image),
                });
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
        setup.shares_with = self.command_of_target(&spec.name).unwrap_or(setup.shares_with);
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

    /// For an ephemeral container that is to see the first process of another.
    fn command_of_target(&self, name: &str) -> Option<Vec<String>> {
        let own = self.pod.spec().ephemeral_containers.items().iter().find(|it| it.name == name)?;
        let index =
            specs(self.pod).position(|spec| spec.name == own.target_container_name.text())?;
        let command = &self.worker.containers[index].process.as_ref()?.setup.command;
        Some(command.clone()).filter(|command| !command.is_empty())
    }

    /// The hook runs beside the container's command, and holds up the rest of the sync.
    fn post_start(&mut self, index: usize) -> Result<(), NotRunning> {
        let spec = self.spec(index);
        let Some(hook) = spec.lifecycle.as_ref().and_then(|it| it.post_start.as_ref()) else {
            return Ok(());
        };
        self.pass.act(msg!("kubelet.post-start", name = spec.name, pod = self.pod.short_name()));
        match (self.begin_hook(index, hook), &mut self.worker.containers[index].process) {
            (Ok(running), Some(process)) => process.post_start = running,
            (failed, _) => return self.fail_post_start(index, failed.err().unwrap_or_default()),
        }
        self.await_post_start(index)
    }

    fn await_post_start(&mut self, index: usize) -> Result<(), NotRunning> {
        let (now, pod) = (self.pass.now, self.pod.short_name());
        let Some(process) = &mut self.worker.containers[index].process else { return Ok(()) };
        let Some(hook) = process.post_start else { return Ok(()) };
        if now < hook.until
            && process.is_running(now)
            && !hook.pid.is_some_and(|pid| process.has_ended(pid))
        {
            // `settle` does not wait for ever for a hook that never ends.
            let patience = Some(process.started + LONGEST_INIT).filter(|&end| now < end);
            self.worker.outcome_published |= patience.is_none();
            return Err(Busy(
                hook.until.min(patience.unwrap_or(Time::NEVER)),
                msg!("kubelet.hook-over", pod),
            ));
        }
        process.post_start = None;
        match hook.pid.and_then(|pid| process.end_action(pid)).filter(|action| action.status != 0) {
            Some(action) => self.fail_post_start(
                index,
                format!("exited with {}: {}", action.status, action.output),
            ),
            None => Ok(()),
        }
    }

    fn fail_post_start(&mut self, index: usize, why: String) -> Result<(), NotRunning> {
        let (name, pod) = (&self.spec(index).name, self.pod.short_name());
        self.pass.observe(msg!("kubelet.hook-failed", hook = "postStart", name));
        self.event(index, Warning, "FailedPostStartHook", "PostStartHook failed".into());
        self.event(index, Normal, "Killing", "FailedPostStartHook".into());
        self.pass.act(msg!("kubelet.kill-hook", name, pod));
        self.stop_container(
            index,
            seconds(self.pod.spec().termination_grace_period_seconds.unwrap_or(0)),
            false,
        );
        let container = &mut self.worker.containers[index];
        (container.killed, container.failure) =
            (Some(Kill::Hook), Some(("PostStartHookError", why)));
        self.sync_container(index)
    }
}
