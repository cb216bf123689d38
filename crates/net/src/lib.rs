//! The network: serving the Kubernetes API, and attaching to a real cluster.

pub mod attach;
pub mod serve;

use std::time::{SystemTime, UNIX_EPOCH};

use api::Time;

/// The wall clock.
pub fn now() -> Time {
    Time::from_seconds(0) + SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}
