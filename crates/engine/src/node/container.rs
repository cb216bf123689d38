//! What the kubelet remembers about one container of a pod.

use std::time::Duration;

use k8s_openapi::api::core::v1 as core;
use smol_str::SmolStr;

use super::machine::Pull;
use super::probe::{ProbeKind, Prober};
use super::process::{Exit, Process, Running};
use api::kinds::Spec;
use api::time::seconds;
use api::{Items, Pod, Text, Time};

/// The kubelet learns that a container started or died by polling the runtime.
pub const RELIST: Duration = Duration::from_secs(1);
/// A process that ends sooner than this after starting has not shown its outcome by starting.
const SHORT_LIVED: Duration = Duration::from_secs(2);
/// An init container or a hook that takes longer than this is not waited for by `settle`.
pub const LONGEST_INIT: Duration = Duration::from_secs(300);

#[derive(Clone, Debug)]
pub struct Container {
    pub name: String,
    pub role: Role,
    pub process: Option<Process>,
    pub previous: Option<Box<Process>>,
    pub restarts: i32,
    /// How much of the current run the kubelet has noticed.
    pub seen: Seen,
    /// Why the kubelet stopped the current run, if it did so in order to start another.
    pub killed: Option<Kill>,
    /// Why the last attempt to start it failed: a reason and a message.
    pub failure: Option<(&'static str, String)>,
    pub pull: Option<Pull>,
    pub crash_backoff: Backoff,
    pub pull_backoff: Backoff,
    /// The image that the two back-offs were earned by.
    pub backoff_image: String,
    pub probers: [Prober; 3],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Init,
    Sidecar,
    Regular,
    /// Added by `kubectl debug`.
    Ephemeral,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seen {
    Nothing,
    Running,
    Exited,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kill {
    Redefined,
    Probe(ProbeKind),
    Hook,
}

/// Init containers, then the others: the order of a worker's containers.
pub fn specs(pod: &Pod) -> impl Iterator<Item = &core::Container> {
    pod.spec().init_containers.items().iter().chain(&pod.spec().containers)
}

impl Container {
    pub fn new(spec: &core::Container, role: Role, now: Time) -> Self {
        Self {
            name: spec.name.clone(),
            role,
            process: None,
            previous: None,
            restarts: 0,
            seen: Seen::Nothing,
            killed: None,
            failure: None,
            pull: None,
            crash_backoff: Backoff::default(),
            pull_backoff: Backoff::default(),
            backoff_image: spec.image.text().into(),
            probers: std::array::from_fn(|_| Prober { next_tick: now, ..Prober::default() }),
        }
    }

    /// A restart happens in place: same pod, same node, same address.
    pub fn begin(&mut self, process: Process) {
        self.previous = self.process.replace(process).map(Box::new);
        self.restarts += i32::from(self.previous.is_some());
        (self.seen, self.killed, self.failure) = (Seen::Nothing, None, None);
        for prober in &mut self.probers {
            *prober = Prober { next_tick: prober.next_tick, ..Prober::default() };
        }
    }

    pub fn field_path(&self) -> SmolStr {
        let list = match self.role {
            Role::Init | Role::Sidecar => "initContainers",
            Role::Regular => "containers",
            Role::Ephemeral => "ephemeralContainers",
        };
        ["spec.", list, "{", &self.name, "}"].concat().into()
    }

    pub fn is_running(&self, now: Time) -> bool {
        self.process.as_ref().is_some_and(|process| process.is_running(now))
    }

    /// The end of the current run, once the kubelet knows of it.
    pub fn exit(&self) -> Option<Exit> {
        self.process.as_ref()?.exit.filter(|_| self.seen == Seen::Exited)
    }

    /// When polling will show something that the kubelet has not seen.
    pub fn next_change(&self) -> Option<Time> {
        let process = self.process.as_ref()?;
        match self.seen {
            Seen::Nothing => Some(process.started + RELIST),
            Seen::Running => Some(process.exit?.at + RELIST),
            Seen::Exited => None,
        }
    }

    /// If it is busy soon after its start, and so may be about to end: until when to wait and see.
    pub fn undecided_until(&self, now: Time) -> Option<Time> {
        let process = self.process.as_ref().filter(|_| self.seen == Seen::Running)?;
        let until =
            process.started + if self.role == Role::Init { LONGEST_INIT } else { SHORT_LIVED };
        let is_busy =
            process.next_wake().is_some_and(|wake| wake <= until) && !process.is_starting();
        (is_busy && now < until).then_some(until)
    }

    /// Whether it should be started, for the first time or again.
    pub fn is_wanted(&self, restart_policy: &str) -> bool {
        match (self.exit(), self.killed, self.role) {
            (None, ..) => self.process.is_none(),
            (.., Role::Ephemeral) => false,
            (_, Some(Kill::Redefined), _) | (.., Role::Sidecar) => true,
            _ if restart_policy == "Never" => false,
            (_, Some(Kill::Probe(_) | Kill::Hook), _) => true,
            (Some(exit), None, role) => {
                exit.code != 0 || (role == Role::Regular && restart_policy == "Always")
            }
        }
    }

    fn passes(&self, kind: ProbeKind, spec: &core::Container) -> bool {
        kind.of(spec).is_none() || self.probers[kind as usize].verdict == Some(true)
    }

    pub fn has_started(&self, spec: &core::Container) -> bool {
        self.seen == Seen::Running && self.passes(ProbeKind::Startup, spec)
    }

    pub fn is_ready(&self, spec: &core::Container) -> bool {
        match self.role {
            Role::Init => self.exit().is_some_and(|exit| exit.code == 0),
            _ => self.has_started(spec) && self.passes(ProbeKind::Readiness, spec),
        }
    }

    /// Whether the containers after it may start.
    pub fn is_initialized(&self, spec: &core::Container) -> bool {
        match self.role {
            Role::Init => self.is_ready(spec),
            Role::Sidecar => self.has_started(spec),
            Role::Regular | Role::Ephemeral => true,
        }
    }

    /// The probe that it has failed for good, which earns it a restart.
    pub fn failed_probe(&self) -> Option<ProbeKind> {
        [ProbeKind::Startup, ProbeKind::Liveness]
            .into_iter()
            .find(|&kind| self.probers[kind as usize].verdict == Some(false))
    }

    /// When a probe next runs. The startup probe holds off the other two.
    pub fn probe_due(&self, kind: ProbeKind, spec: &core::Container, now: Time) -> Option<Time> {
        let (probe, process) = (kind.of(spec)?, self.process.as_ref()?);
        let its_turn = (kind == ProbeKind::Startup) != self.has_started(spec);
        let pointless = kind != ProbeKind::Readiness
            && (process.is_stopping() || self.failed_probe().is_some());
        if !its_turn || pointless || self.seen != Seen::Running || !process.is_running(now) {
            return None;
        }
        let earliest = process.started + seconds(probe.initial_delay_seconds.unwrap_or(0));
        let prober = &self.probers[kind as usize];
        match prober.running {
            Some(Running { pid: Some(pid), .. }) if process.has_ended(pid) => Some(now),
            Some(running) => Some(running.until),
            None if prober.is_resting && prober.is_passing() => None,
            None => Some(prober.due(probe, earliest.max(now))),
        }
    }
}

/// A wait that starts at 10 s and doubles up to 5 min, and is forgotten after 10 quiet minutes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Backoff {
    pub delay: Duration,
    pub raised: Time,
}

impl Backoff {
    pub const FIRST: Duration = Duration::from_secs(10);
    const LONGEST: Duration = Duration::from_secs(300);

    fn has_lapsed(self, event: Time) -> bool {
        event - self.raised > 2 * Self::LONGEST
    }

    /// The end of the wait that follows `event`, if that is still to come.
    pub fn pending(self, event: Time, now: Time) -> Option<Time> {
        Some(event + self.delay).filter(|&end| now < end && !self.has_lapsed(event))
    }

    pub fn raise(&mut self, event: Time, now: Time) {
        let doubled = if self.has_lapsed(event) { Duration::ZERO } else { self.delay * 2 };
        *self = Self { delay: doubled.clamp(Self::FIRST, Self::LONGEST), raised: now };
    }
}
