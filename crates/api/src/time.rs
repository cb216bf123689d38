//! Simulated time, and the ways in which Kubernetes writes times and durations.

use std::ops::{Add, Sub};
use std::time::Duration;

use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use k8s_openapi::jiff::Timestamp;

/// Milliseconds since 1970 on the cluster's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

impl Time {
    pub const NEVER: Time = Time(i64::MAX);

    pub const fn from_seconds(seconds: i64) -> Self {
        Self(seconds.saturating_mul(1000))
    }

    pub fn millis(self) -> i64 {
        self.0
    }

    /// The last tick at or before it, of a timer that has gone off every `period` since 1970.
    pub fn floor(self, period: Duration) -> Self {
        Self(self.0 - self.0.rem_euclid(period.as_millis() as i64))
    }

    pub fn just_before(self) -> Self {
        Self(self.0 - 1)
    }

    /// The first such tick after it.
    pub fn next_tick(self, period: Duration) -> Self {
        self.floor(period) + period
    }

    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0).unwrap_or(Timestamp::MAX)
    }

    /// As the API stores it: in whole seconds.
    pub fn stamp(self) -> meta::Time {
        meta::Time(Timestamp::from_second(self.0.div_euclid(1000)).unwrap_or(Timestamp::MAX))
    }

    /// How long ago `stamp` was, as in an AGE column.
    pub fn age_of(self, stamp: Option<&meta::Time>) -> String {
        stamp.map_or("<unknown>".into(), |stamp| human_duration(self - Time::from(stamp)))
    }
}

impl From<Timestamp> for Time {
    fn from(timestamp: Timestamp) -> Self {
        Self(timestamp.as_millisecond())
    }
}

/// From the time since 1970.
impl From<Duration> for Time {
    fn from(span: Duration) -> Self {
        Self::default() + span
    }
}

impl From<Time> for Duration {
    fn from(time: Time) -> Self {
        time - Time::default()
    }
}

impl From<&meta::Time> for Time {
    fn from(stamp: &meta::Time) -> Self {
        stamp.0.into()
    }
}

impl Add<Duration> for Time {
    type Output = Time;

    #[inline]
    fn add(self, span: Duration) -> Time {
        Time(self.0.saturating_add(span.as_millis().try_into().unwrap_or(i64::MAX)))
    }
}

/// Zero if `earlier` is in fact later.
impl Sub for Time {
    type Output = Duration;

    #[inline]
    fn sub(self, earlier: Time) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }
}

/// A field such as `minReadySeconds` as a duration. Negative ones count as zero.
pub fn seconds(count: impl Into<i64>) -> Duration {
    Duration::from_secs(count.into().try_into().unwrap_or(0))
}

/// Two or three figures of precision: `95s`, `3m20s`, `47m`, `5h3m`, `12d`.
pub fn human_duration(span: Duration) -> String {
    let seconds = span.as_secs();
    let (minutes, hours, days) = (seconds / 60, seconds / 3600, seconds / 86_400);
    let two = |large: u64, unit: char, small: u64, small_unit: char| match small {
        0 => format!("{large}{unit}"),
        _ => format!("{large}{unit}{small}{small_unit}"),
    };
    match () {
        _ if seconds < 120 => format!("{seconds}s"),
        _ if minutes < 10 => two(minutes, 'm', seconds % 60, 's'),
        _ if hours < 3 => format!("{minutes}m"),
        _ if hours < 8 => two(hours, 'h', minutes % 60, 'm'),
        _ if days < 2 => format!("{hours}h"),
        _ if days < 8 => two(days, 'd', hours % 24, 'h'),
        _ if days < 2 * 365 => format!("{days}d"),
        _ if days < 8 * 365 => two(days / 365, 'y', days % 365, 'd'),
        _ => format!("{}y", days / 365),
    }
}

/// As Go prints a duration: `812ms`, `1.5s`, `5m0s`.
pub fn go_duration(span: Duration) -> String {
    let millis = span.as_millis();
    let (minutes, seconds) = (millis / 60_000, (millis % 60_000) as f64 / 1000.0);
    match millis {
        1..1000 => format!("{millis}ms"),
        0 | 1000..60_000 => format!("{seconds}s"),
        60_000..3_600_000 => format!("{minutes}m{seconds}s"),
        _ => format!("{}h{}m{seconds}s", minutes / 60, minutes % 60),
    }
}

/// As Go reads a duration. A negative one is `None`.
pub fn parse_go_duration(text: &str) -> Result<Option<Duration>, String> {
    let invalid = || format!("time: invalid duration {text:?}");
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    if rest.is_empty() {
        return Err(invalid());
    }
    let is_number = |c: char| c.is_ascii_digit() || c == '.';
    let mut total = 0.0;
    while !rest.is_empty() && text != "0" {
        let (number, tail) = rest.split_at(rest.find(|c| !is_number(c)).unwrap_or(rest.len()));
        let (unit, tail) = tail.split_at(tail.find(is_number).unwrap_or(tail.len()));
        let number: f64 = number.parse().map_err(|_| invalid())?;
        total += match unit {
            "h" => number * 3600.0,
            "m" => number * 60.0,
            "s" => number,
            "ms" => number / 1e3,
            "us" | "µs" => number / 1e6,
            "ns" => number / 1e9,
            "" => return Err(format!("time: missing unit in duration {text:?}")),
            _ => return Err(format!("time: unknown unit {unit:?} in duration {text:?}")),
        };
        rest = tail;
    }
    let span = Duration::try_from_secs_f64(total).map_err(|_| invalid())?;
    Ok((!text.starts_with('-')).then_some(span))
}
