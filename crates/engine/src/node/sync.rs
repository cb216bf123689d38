//! One turn of the kubelet on one pod. A sync publishes the status first and acts afterwards, so
//! what it does shows only in the next one.

mod hooks;
mod probes;
mod pull;
mod start;

use std::time::Duration;

use imbl::OrdMap;
use k8s_openapi::api::core::v1::{self as core, Node};

use super::container::{RELIST, Seen, specs};
use super::environment::Links;
use super::eviction;
use super::image::Images;
use super::machine::Machine;
use super::probe::ProbeKind;
use super::process::{Process, Surroundings};
use super::runtime::Outside;
use super::status;
use super::volumes::{Disks, Sources};
use super::worker::{Ending, Worker};
use crate::informer::{EventType, Pass};
use crate::network::{Faults, PodHealth};
use api::kinds::{Amounts, NodeExt, PodExt, Spec, unattached_claims};
use api::time::seconds;
use api::{Entries, IgnoreNotFound, Key, Meta, Object, Pod, Reason, Selector, Status, Time};
use text::{Message, msg};

/// A readiness probe follows the sync that finds its container unready, as a step of its own.
const EXTRA_PROBE: Duration = Duration::from_millis(10);
const FIRST_REMOUNT: Duration = Duration::from_millis(500);
const LONGEST_REMOUNT: Duration = Duration::from_secs(122);

pub struct PodSync<'s, 'a> {
    pub pass: &'s mut Pass<'a>,
    pub key: &'s Key,
    pub pod: &'s Pod,
    pub ephemeral: &'s [core::Container],
    pub worker: &'s mut Worker,
    pub machine: &'s mut Machine,
    pub images: &'s Images,
    pub links: &'s OrdMap<String, Links>,
    pub disks: &'s mut Disks,
    pub memory_need: i64,
    /// How requests fare in the pod, if it has a probe.
    pub health: Option<PodHealth>,
    pub faults: &'s Faults,
}

impl<'s> PodSync<'s, '_> {
    pub fn advance(mut self) -> Result<(), Status> {
        let now = self.pass.now;
        self.run_probes()?;
        if self.pod.is_being_deleted() {
            self.worker.ending.get_or_insert(Ending::Deleted);
        } else if self.deadline().is_some_and(|deadline| deadline <= now)
            && self.worker.ending.is_none()
        {
            self.fail_pod(
                "DeadlineExceeded",
                "Pod was active on the node longer than the specified deadline".into(),
            );
        }
        if self.worker.ending.is_none() {
            self.report_failed_hooks();
            match self.worker.blocked.take() {
                Some(blocked) => self.sync_containers(blocked.cursor),
                None if self.next_sync().is_some_and(|(due, _)| due <= now) => self.sync()?,
                None => {}
            }
        }
        if self.worker.ending.is_some() {
            self.terminate()?;
        }
        self.set_timers();
        Ok(())
    }

    pub fn spec(&self, index: usize) -> &'s core::Container {
        specs(self.pod).chain(self.ephemeral).nth(index).expect("a pod cannot lose containers")
    }

    pub fn in_pod<T>(&mut self, work: impl FnOnce(&mut Worker, &mut Outside) -> T) -> T {
        let (store, now, seed) = (self.pass.live(), self.pass.now, self.pass.seed);
        work(
            self.worker,
            &mut Outside {
                pod: self.key,
                disks: self.disks,
                store,
                faults: self.faults,
                now,
                seed,
                taken: Vec::new(),
            },
        )
    }

    /// Works on the present run of a container, if it has one.
    pub fn inside<T>(
        &mut self,
        index: usize,
        work: impl FnOnce(&mut Process, &mut Surroundings) -> T,
    ) -> Option<T> {
        self.in_pod(|worker, outside| worker.inside(index, outside, work))
    }

    pub fn event(&mut self, index: usize, kind: EventType, reason: &'static str, message: String) {
        let field = self.worker.containers[index].field_path();
        self.pass.event_on_field(self.pod, Some(field), kind, reason, message);
    }

    fn sync(&mut self) -> Result<(), Status> {
        let (now, pod) = (self.pass.now, self.pod.short_name());
        if self.worker.address.is_none() && self.worker.failed_mounts == 0 {
            if let Some((reason, why)) = self.admission_failure() {
                self.fail_pod(&reason, format!("Pod was rejected: {why}"));
                return Ok(());
            }
            self.pass.observe(msg!("kubelet.new", pod, node = self.machine.name));
        } else if self.worker.sync_wanted {
            self.worker.outcome_published = false;
        }
        (self.worker.sync_wanted, self.worker.resync, self.worker.waiting) = (false, None, None);
        self.notice_runtime();
        if self.worker.is_finished(self.pod) {
            self.worker.ending = Some(Ending::Finished);
            return Ok(());
        }
        self.publish()?;
        if !self.mount_volumes() {
            return Ok(());
        }
        if self.worker.address.is_none() {
            // Having to wait for a volume was an outcome, and now another is to come.
            self.worker.outcome_published = false;
            let is_on_node = self.pod.spec().host_network == Some(true);
            self.worker.address = Some(if is_on_node {
                self.machine.address()
            } else {
                self.machine.next_pod_address()
            });
            self.worker.resync = Some((now, msg!("kubelet.sandbox-up", pod)));
        }
        self.sync_containers(0);
        Ok(())
    }

    /// The kubelet checks for itself a pod that came with its node already named.
    fn admission_failure(&self) -> Option<(String, String)> {
        if let Some(condition) = eviction::admission_failure(self.machine, self.pod) {
            return Some((
                eviction::EVICTED.into(),
                format!("The node had condition: [{condition}]. "),
            ));
        }
        let cache = self.pass.cache;
        let node = cache
            .find::<Node>("", &self.machine.name)
            .filter(|_| self.pod.condition("PodScheduled").is_none())?;
        if !Selector::from_labels(self.pod.spec().node_selector.entries()).matches(node.labels()) {
            return Some((
                "NodeAffinity".into(),
                "Predicate NodeAffinity failed: node(s) didn't match Pod's node affinity/selector"
                    .into(),
            ));
        }
        let admitted = |pod: &&Pod| !pod.is_finished() && pod.condition("PodScheduled").is_some();
        let others: Vec<&Pod> = self.pass.live().pods_on(node.name()).filter(admitted).collect();
        let used = others.iter().fold(Amounts::default(), |sum, pod| sum + pod.requests());
        let (asked, size) = (self.pod.requests(), Amounts::of(&node.status().allocatable));
        let resources = [
            ("pods", 1, others.len() as i128, node.most_pods().into()),
            ("cpu", asked.cpu, used.cpu, size.cpu),
            ("memory", asked.memory, used.memory, size.memory),
        ];
        let (name, asked, used, size) = resources
            .into_iter()
            .find(|(_, asked, used, size)| *asked > 0 && asked + used > *size)?;
        Some((
            format!("OutOf{name}"),
            format!(
                "Node didn't have enough resource: {name}, requested: {asked}, used: {used}, capacity: {size}"
            ),
        ))
    }

    fn fail_pod(&mut self, reason: &str, message: String) {
        self.pass.compare(msg!("kubelet.gives-up", message));
        let known = [
            "DeadlineExceeded",
            eviction::EVICTED,
            "NodeAffinity",
            "OutOfcpu",
            "OutOfmemory",
            "OutOfpods",
        ];
        self.pass.event(
            self.pod,
            if reason == "DeadlineExceeded" { EventType::Normal } else { EventType::Warning },
            known.into_iter().find(|known| *known == reason).unwrap_or("Failed"),
            message.clone(),
        );
        self.worker.ending = Some(Ending::Failed(reason.into(), message));
    }

    fn deadline(&self) -> Option<Time> {
        Some(self.worker.start_time + seconds(self.pod.spec().active_deadline_seconds?))
    }

    pub fn notice_runtime(&mut self) {
        let now = self.pass.now;
        for (container, spec) in
            self.worker.containers.iter_mut().zip(specs(self.pod).chain(self.ephemeral))
        {
            let Some(process) = &container.process else { continue };
            let (name, before) = (&container.name, container.seen);
            container.seen = if process.is_running(now) { Seen::Running } else { Seen::Exited };
            match process.exited(now) {
                _ if container.seen == before => {}
                Some(exit) => self.pass.observe(msg!(
                    "kubelet.saw-exit",
                    name,
                    code = exit.code,
                    reason = exit.reason
                )),
                None if spec.readiness_probe.is_some() => {
                    self.pass.observe(msg!("kubelet.saw-running-probed", name))
                }
                None => self.pass.observe(msg!("kubelet.saw-running", name)),
            }
            if !container.is_ready(spec) {
                container.probers[ProbeKind::Readiness as usize].next_tick = now + EXTRA_PROBE;
            }
        }
    }

    pub fn publish(&mut self) -> Result<(), Status> {
        let (worker, machine, now, seed) =
            (&*self.worker, &*self.machine, self.pass.now, self.pass.seed);
        let written =
            self.pass.patch_status(self.pod, |pod| status::update(pod, worker, machine, now, seed));
        self.worker.outcome_published |= self.worker.shows_outcome(self.pod, now);
        self.worker.undecided_until =
            self.worker.containers.iter().filter_map(|it| it.undecided_until(now)).min();
        self.worker.is_unreported = written.is_err();
        ignore_unreachable(written)
    }

    /// Whether the pod may go on. A running pod keeps its files when their source has gone.
    fn mount_volumes(&mut self) -> bool {
        let (pod, store, now) = (self.pod, self.pass.live(), self.pass.now);
        if self.worker.address.is_none()
            && let Some(claim) =
                unattached_claims(pod, store).first().map(|claim| claim.to_string())
        {
            self.pass.observe(msg!("kubelet.unattached", claim));
            self.worker.outcome_published = true;
            return false;
        }
        self.worker.known_status = Default::default();
        let (volume, why) = match (Sources { pod, store, disks: self.disks, now })
            .refresh(&mut self.worker.volumes)
        {
            Ok(is_changed) => {
                if is_changed && self.worker.address.is_some() {
                    self.pass.act(msg!("kubelet.remount", pod = pod.short_name()));
                    self.worker.is_changed = true;
                }
                return true;
            }
            Err(failure) => failure,
        };
        self.pass.observe(msg!("kubelet.no-volume", volume, why));
        self.pass.event(
            self.pod,
            EventType::Warning,
            "FailedMount",
            format!("MountVolume.SetUp failed for volume {volume:?} : {why}"),
        );
        if self.worker.address.is_none() {
            let retry = self.pass.now
                + (FIRST_REMOUNT * (1 << self.worker.failed_mounts.min(9))).min(LONGEST_REMOUNT);
            self.worker.failed_mounts += 1;
            self.worker.resync = Some((retry, msg!("kubelet.retry", pod = self.pod.short_name())));
            self.worker.waiting = Some((retry, msg!("countdown.mount")));
            self.worker.outcome_published = true;
        }
        self.worker.address.is_some()
    }

    /// When the next sync is due, and why.
    fn next_sync(&self) -> Option<(Time, Message)> {
        let (worker, pod) = (&*self.worker, self.pod.short_name());
        let news = worker.containers.iter().filter_map(|container| {
            let ended = container
                .process
                .as_ref()?
                .exit
                .is_some_and(|exit| exit.at <= container.next_change().unwrap_or_default());
            Some((
                container.next_change()?,
                if ended { msg!("kubelet.exited", pod) } else { msg!("kubelet.started", pod) },
            ))
        });
        let wanted = worker.sync_wanted.then(|| (Time::default(), msg!("kubelet.looks", pod)));
        let undecided = worker.undecided_until.filter(|_| !worker.outcome_published);
        let due = news
            .chain(undecided.map(|until| (until, msg!("kubelet.looks", pod))))
            .chain(wanted)
            .chain(worker.resync.clone())
            .map(|(at, why)| (at.max(worker.not_before), why));
        due.min_by_key(|(at, _)| *at).filter(|_| worker.blocked.is_none())
    }

    /// After a failed sync the next comes in 10 to 15 s. No timer marks the end of a back-off.
    pub fn retry_after(&self, sync: Time) -> Time {
        sync + Duration::from_millis(
            10_000
                + self
                    .pass
                    .seed
                    .of(self.pod.uid())
                    .nth((sync - self.worker.start_time).as_millis() as u64)
                    .below(5_000),
        )
    }

    pub fn end_sync(&mut self) {
        let (now, pod) = (self.pass.now, self.pod.short_name());
        self.worker.not_before = now + RELIST;
        let next = if self.worker.containers.iter().any(|container| container.failure.is_some()) {
            Some((self.retry_after(now), msg!("kubelet.retry", pod)))
        } else {
            // The periodic sync, every 60 to 90 s, would find nothing to do without files to refresh.
            let periodic = now + (self.retry_after(now) - now) * 6;
            self.worker.has_projected_files().then(|| (periodic, msg!("kubelet.looks", pod)))
        };
        self.worker.resync = self.worker.resync.take().or(next);
    }

    fn set_timers(&mut self) {
        let (now, pod) = (self.pass.now, self.pod.short_name());
        if self.worker.torn_down {
            return;
        }
        let blocked = self
            .worker
            .blocked
            .clone()
            .filter(|blocked| blocked.until != Time::NEVER)
            .map(|blocked| (blocked.until, blocked.why));
        let deadline = self.deadline().map(|deadline| (deadline, msg!("kubelet.looks", pod)));
        let alive = self.worker.ending.is_none();
        for (at, why) in blocked
            .into_iter()
            .chain(self.next_sync().into_iter().chain(deadline).filter(|_| alive))
        {
            self.pass.wake_at(at.max(now), why);
        }
        for (container, spec) in self.worker.containers.iter().zip(specs(self.pod)) {
            for kind in ProbeKind::ALL {
                let Some(due) = container.probe_due(kind, spec, now) else { continue };
                self.pass.wake_at(due, msg!("kubelet.probe-due", probe = kind.name(), pod));
            }
        }
        if let Some((until, what)) = self.worker.waiting.clone().filter(|(until, _)| now < *until) {
            self.pass.count_down(until, what);
        }
        if !self.worker.outcome_published || self.worker.sync_wanted || !alive {
            self.pass.unsettled();
        }
    }
}

/// Containers are looked after whether or not the API server answers. It is told when it is back.
pub fn ignore_unreachable(written: Result<Object, Status>) -> Result<(), Status> {
    match written {
        Err(refusal) if refusal.reason == Reason::Unreachable => Ok(()),
        _ => written.ignore_not_found(),
    }
}
