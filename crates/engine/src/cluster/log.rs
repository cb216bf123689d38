//! Reading what a container prints, or a command that was started in one. Reading changes nothing.

use sh::Printed;

use super::Cluster;
use crate::node::MAIN;
use api::kinds::Spec;
use api::{Items, Key, Meta, Pod, Reason, Status, Text, Time};
use text::{Message, msg};

/// The exit status of a command whose container has gone from under it.
const KILLED: i32 = 137;

/// A reader's place in the output of one session, in one run of one container.
#[derive(Clone, Debug)]
pub struct Reader {
    pub pod: Key,
    pub container: String,
    pub session: u32,
    started: Time,
    place: u64,
}

impl Reader {
    /// At the start of the container's own output, or of a later `session`'s.
    pub fn open(
        cluster: &Cluster,
        pod: &Key,
        container: &str,
        session: u32,
        previous: bool,
    ) -> Option<Self> {
        let started = cluster.kubelet().process(pod, container, previous, cluster.now())?.started;
        Some(Self { pod: pod.clone(), container: container.into(), session, started, place: 0 })
    }

    /// What has been printed since, and the exit status if it is over.
    pub fn read(&mut self, cluster: &Cluster) -> (Vec<(Time, Printed)>, Option<i32>) {
        let (kubelet, now) = (cluster.kubelet(), cluster.now());
        let runs = [false, true]
            .map(|previous| kubelet.process(&self.pod, &self.container, previous, now));
        let process = runs.into_iter().flatten().find(|process| process.started == self.started);
        let Some((output, status)) = process.and_then(|process| process.session(self.session, now))
        else {
            return (Vec::new(), Some(KILLED));
        };
        // A real log is rotated in silence too.
        let is_cut = self.session != MAIN && output.start() > self.place;
        let note = is_cut.then(|| (now, Printed::Note(msg!("exec.output-cut"))));
        let printed = note.into_iter().chain(output.since(self.place).cloned()).collect();
        self.place = output.end();
        (printed, status)
    }
}

/// The same for a container's own output, a line at a time.
pub struct Log {
    pub reader: Reader,
    /// What kubeloop has had to say about it, each thing once.
    pub notes: Vec<Message>,
    unfinished: Vec<u8>,
}

/// Each with its newline, which the last of a container that has ended may lack.
pub type Lines = Vec<(Time, String)>;

impl Log {
    /// With all that has been printed so far.
    pub fn open(
        cluster: &Cluster,
        pod: &Pod,
        container: &str,
        previous: bool,
    ) -> Result<(Self, Lines), Status> {
        let key = Key::of(pod);
        let reader = Reader::open(cluster, &key, container, MAIN, previous);
        let reader = reader.ok_or_else(|| no_logs(pod, container, previous))?;
        let process = cluster.kubelet().process(&key, container, previous, cluster.now());
        // It may have failed for want of what a stand-in beside it should have done.
        let has_failed =
            process.is_some_and(|it| it.session(MAIN, cluster.now()).and_then(|it| it.1) > Some(0));
        let beside = cluster
            .kubelet()
            .stands_in_for(&key)
            .filter(|_| has_failed)
            .map(|why| msg!("kubelet.beside", why));
        let notes = Vec::from_iter(process.and_then(|process| process.stands_in_for()).or(beside));
        let mut log = Self { reader, notes, unfinished: Vec::new() };
        let (lines, _) = log.read_on(cluster);
        Ok((log, lines))
    }

    /// What has been printed since, and whether there may be more.
    pub fn read_on(&mut self, cluster: &Cluster) -> (Lines, bool) {
        let ((all, status), mut lines) = (self.reader.read(cluster), Lines::new());
        let take = |line: &mut Vec<u8>| String::from_utf8_lossy(&std::mem::take(line)).into_owned();
        for (at, printed) in all {
            match printed {
                Printed::Out(bytes) | Printed::Err(bytes) => {
                    for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
                        self.unfinished.extend(piece);
                        lines.extend(
                            piece.ends_with(b"\n").then(|| (at, take(&mut self.unfinished))),
                        );
                    }
                }
                Printed::Note(words) if !self.notes.contains(&words) => self.notes.push(words),
                Printed::Note(_) | Printed::Clear => {}
            }
        }
        if status.is_some() && !self.unfinished.is_empty() {
            lines.push((cluster.now(), take(&mut self.unfinished)));
        }
        (lines, status.is_none())
    }
}

fn no_logs(pod: &Pod, container: &str, previous: bool) -> Status {
    let status = pod.status();
    let lists = [
        &status.init_container_statuses,
        &status.container_statuses,
        &status.ephemeral_container_statuses,
    ];
    let own =
        lists.into_iter().flat_map(|list| list.items()).find(|status| status.name == container);
    let reason = own.and_then(|status| status.state.as_ref()?.waiting.as_ref());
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
