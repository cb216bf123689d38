//! One run of a container. Its whole life is worked out when it starts, so it costs nothing while
//! it runs: an exit may lie in the future.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::core::v1::Container;

use super::config::Volumes;
use super::container::Role;
use super::image::{Behaviour, Moment};
use super::machine;
use super::probe::ProbeKind;
use super::script::Script;
use api::kinds::{Amounts, ImageName, Spec};
use api::time::seconds;
use api::{Items, Pod, Text, Time};

const AT_ONCE: Duration = Duration::from_millis(200);
const STARTUP: Duration = Duration::from_millis(300);
const SHUTDOWN: Duration = Duration::from_millis(500);
/// How long a task takes that does not say.
const TASK: Duration = Duration::from_millis(900);
/// SIGKILL never follows SIGTERM sooner than this.
const SHORTEST_GRACE: Duration = Duration::from_secs(2);
/// No process starts in less.
const LEAST_MEMORY: i64 = 2 << 20;
/// The kubelet rotates logs. We keep this many rounds of a loop.
const LOGGED_ROUNDS: u32 = 1000;

#[derive(Clone, Debug)]
pub struct Process {
    /// As the pod spec named it when this run began.
    pub image: String,
    pub started: Time,
    pub(super) exit: Option<Exit>,
    pub env: Vec<(String, String)>,
    /// The volumes as they were at the start, which is all that a `subPath` mount ever sees.
    pub(super) volumes: Arc<Volumes>,
    pub(super) behaviour: Behaviour,
    /// When it starts to accept connections.
    pub(super) up: Time,
    pub(super) is_hung: bool,
    /// Whether its command or its configuration could have it listen anywhere.
    customised: bool,
    script: Script,
    /// When the kubelet began to stop it, and when SIGTERM follows the preStop hook.
    stopping: Option<(Time, Time)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub at: Time,
    pub code: i32,
    pub out_of_memory: bool,
}

impl Exit {
    pub fn reason(self) -> &'static str {
        match self.code {
            _ if self.out_of_memory => "OOMKilled",
            0 => "Completed",
            _ => "Error",
        }
    }
}

pub(super) struct Launch<'a> {
    pub spec: &'a Container,
    pub behaviour: Behaviour,
    /// An init container, or one that is not always restarted, is taken to have an end.
    pub is_task: bool,
    pub memory_need: i64,
    pub env: Vec<(String, String)>,
    pub volumes: Arc<Volumes>,
}

impl Launch<'_> {
    pub fn is_task(pod: &Pod, role: Role) -> bool {
        role == Role::Init
            || (role == Role::Regular && pod.spec().restart_policy.text() != "Always")
    }
}

impl Process {
    pub(super) fn start(launch: Launch, now: Time) -> Self {
        let Launch { spec, behaviour, is_task, memory_need, env, volumes } = launch;
        let script = Script::read(&command(spec), &env);
        let limit = memory_limit(spec).unwrap_or(machine::MEMORY);
        let after = |span, code| Some(Exit { at: now + span, code, out_of_memory: false });
        let killed_after = |span| Some(Exit { at: now + span, code: 137, out_of_memory: true });
        let exit = match (
            behaviour.get(|image| image.exit_code),
            behaviour.get(|image| image.leak_per_second),
        ) {
            (Some(code), _) => after(AT_ONCE, code),
            _ if memory_need.max(LEAST_MEMORY) > limit => killed_after(AT_ONCE),
            (_, Some(rate)) => {
                killed_after(STARTUP + seconds(limit / (i64::from(rate.get()) << 20)))
            }
            _ if script.is_endless => None,
            _ if script.length > Duration::ZERO => after(script.length, script.exit_code),
            _ if script.is_understood && (behaviour.image.shell || !script.is_empty) => {
                after(AT_ONCE, script.exit_code)
            }
            _ if is_task => after(TASK, script.exit_code),
            _ => None,
        };
        Self {
            image: spec.image.text().into(),
            started: now,
            up: now + behaviour.get(|image| image.startup_seconds).map_or(STARTUP, seconds),
            customised: !script.is_understood
                || spec.volume_mounts.items().iter().any(|mount| volumes.contains_key(&mount.name)),
            stopping: None,
            is_hung: false,
            exit,
            env,
            volumes,
            behaviour,
            script,
        }
    }

    pub(super) fn exited(&self, now: Time) -> Option<Exit> {
        self.exit.filter(|exit| exit.at <= now)
    }

    pub fn is_running(&self, now: Time) -> bool {
        self.exited(now).is_none()
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.stopping.is_some()
    }

    pub(super) fn listens_on(&self, port: i32, now: Time) -> bool {
        let ports = self.behaviour.image.ports.as_ref().filter(|_| !self.customised);
        self.is_running(now) && self.up <= now && ports.is_none_or(|ports| ports.contains(&port))
    }

    /// Whether a probe that passes will go on passing, short of a fault.
    pub(super) fn is_steady(&self) -> bool {
        !self.script.changes_files()
    }

    pub(super) fn passes(&self, exec_probe: &[String], now: Time) -> bool {
        self.script.passes(exec_probe, now - self.started).unwrap_or(self.up <= now)
    }

    pub(super) fn end(&mut self, exit: Exit) {
        if self.exit.is_none_or(|planned| exit.at < planned.at) {
            self.exit = Some(exit);
        }
    }

    /// The preStop hook, then SIGTERM, then SIGKILL when the grace period is over. Returns the end.
    pub(super) fn stop(&mut self, spec: &Container, grace: Duration, from: Time) -> Time {
        let hook = spec.lifecycle.as_ref().and_then(|lifecycle| lifecycle.pre_stop.as_ref());
        let sleeps = hook.and_then(|hook| hook.sleep.as_ref()).map(|sleep| seconds(sleep.seconds));
        let runs = hook
            .and_then(|hook| hook.exec.as_ref())
            .map(|exec| Script::read(exec.command.items(), &[]).length);
        let hook = sleeps.or(runs).unwrap_or_default().min(grace);
        let began = self.stopping.map_or(from, |(began, _)| began);
        let sigterm = began + hook;
        self.stopping = Some((began, sigterm));
        let (at, code) = match self.behaviour.has(|image| image.ignores_sigterm) {
            true => (sigterm + (grace - hook).max(SHORTEST_GRACE), 137),
            false => (sigterm + SHUTDOWN, 0),
        };
        self.end(Exit { at: at.max(from), code, out_of_memory: false });
        self.exit.map_or(at, |exit| exit.at)
    }

    /// What it has printed by `now`, and when.
    pub fn logs(&self, now: Time) -> Vec<(Time, String)> {
        let end = self.exited(now).map_or(now, |exit| exit.at);
        let crashed = self
            .exit
            .filter(|_| self.behaviour.get(|image| image.exit_code).is_some())
            .map(|exit| exit.at);
        let stopped = self
            .stopping
            .map(|(_, sigterm)| sigterm)
            .filter(|_| !self.behaviour.has(|image| image.ignores_sigterm));
        let moments = [
            (Moment::Start, Some(self.started)),
            (Moment::Up, Some(self.up)),
            (Moment::Stop, stopped),
            (Moment::Crash, crashed),
        ];
        let mut lines = Vec::new();
        for (moment, at) in
            moments.into_iter().filter(|_| self.script.is_empty || !self.script.is_understood)
        {
            let Some(at) = at.filter(|&at| at <= end) else { continue };
            let time = at.timestamp().strftime("%Y-%m-%d %H:%M:%S").to_string();
            lines.extend(
                self.behaviour.logs(moment).map(|line| (at, line.replace("{time}", &time))),
            );
        }
        let Script { loop_start, length, .. } = self.script;
        let period = length - loop_start.map_or(length, |(start, _)| start);
        let last = (end - self.started).as_millis().checked_div(period.as_millis()).unwrap_or(0);
        let last = u32::try_from(last).unwrap_or(u32::MAX);
        for (index, (after, text)) in self.script.lines.iter().enumerate() {
            let repeats = loop_start.is_some_and(|(_, first)| index >= first);
            let rounds = if repeats { last.saturating_sub(LOGGED_ROUNDS)..=last } else { 0..=0 };
            for at in
                rounds.map(|round| self.started + *after + period * round).filter(|&at| at <= end)
            {
                let date = || at.timestamp().strftime("%a %b %e %H:%M:%S UTC %Y").to_string();
                lines.push((at, text.clone().unwrap_or_else(date)));
            }
        }
        lines.sort_by_key(|(at, _)| *at);
        lines
    }
}

fn memory_limit(spec: &Container) -> Option<i64> {
    i64::try_from(Amounts::limited(spec).memory).ok().filter(|&bytes| bytes > 0)
}

pub(super) fn first_limit(pod: &Pod) -> Option<i64> {
    Some(memory_limit(pod.spec().containers.first()?).unwrap_or(machine::MEMORY))
}

/// What would have a real effect on this container, and is only guessed at here.
pub fn guesses(spec: &Container, runs_as_non_root: bool) -> Vec<&'static str> {
    let Some(image) = ImageName::parse(spec.image.text())
        .map(|name| Behaviour::of(&name, &Default::default()).image)
    else {
        return Vec::new();
    };
    let (script, is_known) = (Script::read(&command(spec), &[]), image.ports.is_some());
    let probes = || ProbeKind::ALL.into_iter().filter_map(|kind| kind.of(spec));
    let security = spec.security_context.as_ref();
    let guessed = [
        ("containers[].command", image.shell && !script.is_understood),
        (
            "a probe's httpGet.path",
            is_known
                && probes()
                    .filter_map(|probe| probe.http_get.as_ref())
                    .any(|get| get.path.text() != "/"),
        ),
        (
            "a probe's exec.command",
            probes()
                .filter_map(|probe| probe.exec.as_ref())
                .any(|exec| script.passes(exec.command.items(), Duration::ZERO).is_none()),
        ),
        (
            "securityContext.runAsNonRoot",
            is_known
                && security
                    .and_then(|security| security.run_as_non_root)
                    .unwrap_or(runs_as_non_root),
        ),
    ];
    guessed.into_iter().filter(|(_, applies)| *applies).map(|(name, _)| name).collect()
}

fn command(spec: &Container) -> Vec<String> {
    [spec.command.items(), spec.args.items()].concat()
}
