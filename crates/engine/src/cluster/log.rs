//! What a container has printed.

use super::Cluster;
use api::kinds::Spec;
use api::{Items, Key, Meta, Pod, Reason, Status, Text, Time};

/// A reader's place in the log of one run of one container.
pub struct Log {
    pub pod: Key,
    pub container: String,
    started: Time,
    read_until: Time,
}

pub type Lines = Vec<(Time, String)>;

impl Log {
    /// With all that has been printed so far.
    pub fn open(
        cluster: &Cluster,
        pod: &Pod,
        container: &str,
        previous: bool,
    ) -> Result<(Self, Lines), Status> {
        let (key, now) = (Key::of(pod), cluster.now());
        let process = cluster.kubelet().process(&key, container, previous, now);
        let process = process.ok_or_else(|| no_logs(pod, container, previous))?;
        let log = Self {
            pod: key,
            container: container.into(),
            started: process.started,
            read_until: now,
        };
        Ok((log, process.logs(now)))
    }

    /// What has been printed since, and whether there may be more.
    pub fn read_on(&mut self, cluster: &Cluster) -> (Lines, bool) {
        let now = cluster.now();
        let process = cluster.kubelet().process(&self.pod, &self.container, false, now);
        let Some(process) = process.filter(|process| process.started == self.started) else {
            return (Lines::new(), false);
        };
        let (mut lines, since) = (process.logs(now), std::mem::replace(&mut self.read_until, now));
        lines.retain(|(at, _)| *at > since);
        (lines, process.is_running(now))
    }
}

fn no_logs(pod: &Pod, container: &str, previous: bool) -> Status {
    let statuses = pod
        .status()
        .init_container_statuses
        .items()
        .iter()
        .chain(pod.status().container_statuses.items());
    let reason = statuses
        .filter(|status| status.name == container)
        .find_map(|status| status.state.as_ref()?.waiting.as_ref());
    let why = match reason.map_or("ContainerCreating", |waiting| waiting.reason.text()) {
        "ErrImagePull" => "image can't be pulled",
        "ImagePullBackOff" => "trying and failing to pull image",
        other => other,
    };
    let message = match previous {
        true => {
            format!("previous terminated container {container:?} in pod {:?} not found", pod.name())
        }
        false => {
            format!("container {container:?} in pod {:?} is waiting to start: {why}", pod.name())
        }
    };
    Status::new(Reason::BadRequest, message)
}
