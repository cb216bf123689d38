//! One run of a container. Its whole life is worked out when it starts, so it costs nothing while
//! it runs: an exit may lie in the future.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::core::v1::{Container, Pod};

use super::config::Volumes;
use super::image::{Behaviour, Moment};
use super::machine;
use crate::api::kinds::{Amounts, Spec};
use crate::api::time::seconds;
use crate::api::{Items, Text, Time};

const AT_ONCE: Duration = Duration::from_millis(200);
const STARTUP: Duration = Duration::from_millis(300);
const SHUTDOWN: Duration = Duration::from_millis(500);
/// How long a task takes that does not say.
const TASK: Duration = Duration::from_millis(900);
/// SIGKILL never follows SIGTERM sooner than this.
const SHORTEST_GRACE: Duration = Duration::from_secs(2);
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

impl Process {
    pub(super) fn start(launch: Launch, now: Time) -> Self {
        let Launch { spec, behaviour, is_task, memory_need, env, volumes } = launch;
        let script = Script::read(&[spec.command.items(), spec.args.items()].concat().join(" "));
        let limit = memory_limit(spec).unwrap_or(machine::MEMORY);
        let after = |span, code| Some(Exit { at: now + span, code, out_of_memory: code == 137 });
        let exit = match (
            behaviour.get(|image| image.exit_code),
            behaviour.get(|image| image.leak_per_second),
        ) {
            (Some(code), _) => after(AT_ONCE, code),
            _ if memory_need > limit => after(AT_ONCE, 137),
            (_, Some(rate)) => after(STARTUP + seconds(limit / (rate << 20)), 137),
            _ if script.endless => None,
            _ if script.sleep > Duration::ZERO => after(script.sleep, script.exit_code),
            _ if script.is_understood && (behaviour.image.shell || !script.is_empty) => {
                after(AT_ONCE, script.exit_code)
            }
            _ if is_task => after(TASK, script.exit_code),
            _ => None,
        };
        Self {
            image: spec.image.text().into(),
            started: now,
            up: now
                + behaviour.get(|image| image.startup_seconds).map_or(STARTUP, Duration::from_secs),
            customised: !script.is_understood
                || spec.volume_mounts.items().iter().any(|mount| volumes.contains_key(&mount.name)),
            stopping: None,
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
            .map(|exec| Script::read(&exec.command.items().join(" ")).sleep);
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
        let rounds = (end - self.started)
            .as_millis()
            .checked_div(self.script.sleep.as_millis())
            .filter(|_| self.script.repeats);
        let last = u32::try_from(rounds.unwrap_or(0)).unwrap_or(u32::MAX);
        for round in last.saturating_sub(LOGGED_ROUNDS)..=last {
            let began = self.started + self.script.sleep * round;
            lines.extend(
                self.script
                    .echoes
                    .iter()
                    .map(|(after, text)| (began + *after, text.clone()))
                    .filter(|(at, _)| *at <= end),
            );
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

/// The little that we make of a container's command: `sleep`, `echo`, `exit` and endless loops.
#[derive(Clone, Debug, Default)]
struct Script {
    is_empty: bool,
    /// Whether it holds nothing else.
    is_understood: bool,
    endless: bool,
    repeats: bool,
    sleep: Duration,
    exit_code: i32,
    echoes: Vec<(Duration, String)>,
}

impl Script {
    fn read(command: &str) -> Self {
        let mut script =
            Self { is_empty: command.is_empty(), is_understood: true, ..Self::default() };
        let body = command.split_once("sh -c ").map_or(command, |(_, body)| body);
        for statement in body.split([';', '\n', '&']) {
            let statement = statement.trim().trim_start_matches("do ");
            let (program, rest) = statement.split_once(' ').unwrap_or((statement, ""));
            match (program.rsplit('/').next().unwrap_or_default(), rest.trim()) {
                ("while", "true" | ":") => (script.endless, script.repeats) = (true, true),
                ("sleep", "infinity" | "inf") | ("tail", "-f /dev/null") => script.endless = true,
                ("sleep", span) => {
                    let unit = [('m', 60.0), ('h', 3600.0), ('d', 86400.0)]
                        .into_iter()
                        .find(|(unit, _)| span.ends_with(*unit));
                    let count: f64 =
                        span.trim_end_matches(char::is_alphabetic).parse().unwrap_or(0.0);
                    let span = Duration::try_from_secs_f64(
                        (count * unit.map_or(1.0, |(_, size)| size)).min(1e9),
                    );
                    script.sleep += span.unwrap_or_default();
                }
                ("echo", text) if !text.contains('>') => {
                    script.echoes.push((script.sleep, text.replace(['"', '\''], "")))
                }
                ("exit", code) => script.exit_code = code.parse::<u8>().unwrap_or(0).into(),
                ("false", _) => script.exit_code = 1,
                (
                    "" | "true" | "done" | "sh" | "bash" | "echo" | "date" | "ls" | "touch" | "env",
                    _,
                ) => {}
                _ => script.is_understood = false,
            }
        }
        script
    }
}
