//! What a pod answers to the requests that the screen draws.

use std::fmt::{self, Debug};
use std::sync::OnceLock;

use sh::Connection;
use sh::http::{Request, Response};

use super::Kubelet;
use super::process::Process;
use super::runtime::Outside;
use super::volumes::Volume;
use super::worker::Worker;
use crate::network::Arrival;
use api::kinds::Spec;
use api::{Api, Key, Text};

/// A port, a path and the status found there. Whatever can change a pod's files or programs empties it.
#[derive(Clone, Default)]
pub struct KnownStatus(OnceLock<(u16, String, Option<u16>)>);

/// The same whether or not anybody has asked.
impl Debug for KnownStatus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("KnownStatus")
    }
}

impl Kubelet {
    /// The status with which a pod would refuse a request for `path`, if it would.
    pub(crate) fn error_at(&self, to: &Arrival, path: &str, api: &Api) -> Option<u16> {
        if path == "/" && self.processes(to.pod).all(Process::is_as_its_image) {
            return None;
        }
        let worker = self.workers.get(&Key::of(to.pod))?;
        let ask = || self.ask_a_copy(worker, to, path, api).filter(|&status| status >= 400);
        // A script may go by the time, and another pod may write to a disk.
        let mut listeners = self.processes(to.pod).filter(|it| it.listens_on(to.port, api.now()));
        let has_a_disk = worker.volumes.values().any(|it| matches!(it, Volume::Disk(..)));
        if has_a_disk || !listeners.all(Process::is_a_server) {
            return ask();
        }
        match worker.known_status.0.get_or_init(|| (to.port, path.into(), ask())) {
            (port, asked, status) if (*port, asked.as_str()) == (to.port, path) => *status,
            _ => ask(),
        }
    }

    /// The pod itself would log a line.
    fn ask_a_copy(&self, worker: &Worker, to: &Arrival, path: &str, api: &Api) -> Option<u16> {
        let (key, mut disks) = (Key::of(to.pod), self.disks.clone());
        let sent = Request::get(to.pod.status().pod_ip.text(), path, "kubeloop").bytes();
        let connection = Connection { address: to.from.into(), port: to.port, sent };
        let mut outside = Outside::new(&key, &mut disks, &self.faults, api);
        let reply = worker.clone().accept(&connection, false, &mut outside);
        Some(Response::parse(&reply.ok()?)?.status)
    }
}
