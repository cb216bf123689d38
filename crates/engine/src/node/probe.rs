//! Startup, readiness and liveness probes.

use k8s_openapi::api::core::v1::{Container, Probe};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::process::Process;
use api::time::seconds;
use api::{Items, Text, Time};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ProbeKind {
    Startup,
    Readiness,
    Liveness,
}

impl ProbeKind {
    pub const ALL: [Self; 3] = [Self::Startup, Self::Readiness, Self::Liveness];

    pub fn of(self, container: &Container) -> Option<&Probe> {
        match self {
            Self::Startup => container.startup_probe.as_ref(),
            Self::Readiness => container.readiness_probe.as_ref(),
            Self::Liveness => container.liveness_probe.as_ref(),
        }
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Prober {
    /// The ticker keeps its beat across restarts.
    pub next_tick: Time,
    /// What the thresholds have let through so far, for this run of the container.
    pub verdict: Option<bool>,
    /// The latest result, and how many like it there have been in a row.
    pub streak: Option<(bool, i32)>,
}

impl Prober {
    /// The first tick at or after `earliest`.
    pub fn due(&self, probe: &Probe, earliest: Time) -> Time {
        let period = seconds(probe.period_seconds.unwrap_or(10).max(1));
        let missed = (earliest - self.next_tick).as_millis().div_ceil(period.as_millis());
        self.next_tick + period * u32::try_from(missed).unwrap_or(u32::MAX)
    }

    pub fn is_passing(&self) -> bool {
        self.verdict == Some(true) && matches!(self.streak, Some((true, _)))
    }

    /// Returns the length of the streak, and the length that settles the matter.
    pub fn record(&mut self, probe: &Probe, passed: bool, now: Time) -> (i32, i32) {
        let count = self
            .streak
            .filter(|(last, _)| *last == passed)
            .map_or(1, |(_, count)| count.saturating_add(1));
        let threshold =
            if passed { probe.success_threshold } else { probe.failure_threshold }.unwrap_or(1);
        self.streak = Some((passed, count));
        self.next_tick = now + seconds(probe.period_seconds.unwrap_or(10).max(1));
        if count >= threshold {
            self.verdict = Some(passed);
        }
        (count, threshold)
    }
}

/// What a probe is aimed at.
pub struct Target<'a> {
    pub spec: &'a Container,
    pub process: &'a Process,
    pub address: &'a str,
    /// The containers of a pod share one network, so any of them may answer on a port.
    pub port_is_open: &'a dyn Fn(i32) -> bool,
    pub unhealthy: bool,
}

/// One attempt. A failure comes with the output that goes into the Event.
pub fn attempt(probe: &Probe, target: &Target, now: Time) -> Result<(), String> {
    let grpc_port = probe.grpc.as_ref().map(|grpc| IntOrString::Int(grpc.port));
    let port = probe
        .http_get
        .as_ref()
        .map(|get| &get.port)
        .or(probe.tcp_socket.as_ref().map(|tcp| &tcp.port));
    // The kernel still accepts connections for a process that hangs, so a TCP probe never notices.
    if target.process.is_hung && probe.tcp_socket.is_none() {
        return Err(
            "context deadline exceeded (Client.Timeout exceeded while awaiting headers)".into()
        );
    }
    let port = match port.or(grpc_port.as_ref()) {
        None => {
            let passes = probe
                .exec
                .as_ref()
                .is_some_and(|exec| target.process.passes(exec.command.items(), now));
            return if passes && !target.unhealthy { Ok(()) } else { Err(String::new()) };
        }
        Some(IntOrString::Int(number)) => *number,
        Some(IntOrString::String(name)) => {
            let named = target.spec.ports.items().iter().find(|port| port.name.text() == name);
            named
                .ok_or_else(|| format!("strconv.Atoi: parsing {name:?}: invalid syntax"))?
                .container_port
        }
    };
    let place = format!("{}:{port}", target.address);
    let refused = format!("dial tcp {place}: connect: connection refused");
    match (&probe.http_get, (target.port_is_open)(port)) {
        (_, true) if !target.unhealthy => Ok(()),
        (Some(_), true) => Err("HTTP probe failed with statuscode: 503".into()),
        (Some(get), false) => Err(format!(
            "Get \"{}://{place}{}\": {refused}",
            get.scheme.text().to_lowercase(),
            get.path.text()
        )),
        (None, true) if grpc_port.is_some() => {
            Err("service unhealthy (responded with \"NOT_SERVING\")".into())
        }
        (None, _) => Err(refused),
    }
}
