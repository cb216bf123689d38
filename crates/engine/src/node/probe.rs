//! Startup, readiness and liveness probes.

use k8s_openapi::api::core::v1::{Container, Probe};

use super::process::Running;
use api::Time;
use api::time::seconds;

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
    /// Ticks that can only pass again are not worth a step. Any change in the pod ends that.
    pub is_resting: bool,
    /// Whether an attempt could not be made at all.
    pub has_erred: bool,
    /// A command that has not ended yet.
    pub running: Option<Running>,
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
    pub fn record(&mut self, probe: &Probe, passed: bool) -> (i32, i32) {
        let count = self
            .streak
            .filter(|(last, _)| *last == passed)
            .map_or(1, |(_, count)| count.saturating_add(1));
        let threshold =
            if passed { probe.success_threshold } else { probe.failure_threshold }.unwrap_or(1);
        self.streak = Some((passed, count));
        if count >= threshold {
            self.verdict = Some(passed);
        }
        (count, threshold)
    }
}
