//! The container runtime: it runs the programs of each pod when they are due, and tells
//! the kubelet what it would notice.

use std::sync::Arc;

use sh::{Ports, Signal};

use super::container::{RELIST, Role, Seen, specs};
use super::probe::ProbeKind;
use super::process::{Exit, Process, Surroundings};
use super::volumes::Disks;
use super::worker::Worker;
use super::{Kubelet, node_key};
use crate::network::Faults;
use api::kinds::{Amounts, PodExt};
use api::{Api, Key, Meta, Pod, Seed, Store, Text, Time};
use text::{Message, msg};

const MOST_GUESSES: usize = 32;

/// What lies outside a pod.
pub struct Outside<'a> {
    pub pod: &'a Key,
    pub disks: &'a mut Disks,
    pub store: &'a Store,
    pub faults: &'a Faults,
    pub now: Time,
    pub seed: Seed,
    /// Where others listen that are on the node's own network, for a pod that is too.
    pub taken: Vec<Ports>,
}

impl<'a> Outside<'a> {
    pub fn new(pod: &'a Key, disks: &'a mut Disks, faults: &'a Faults, api: &'a Api) -> Self {
        Self {
            pod,
            disks,
            faults,
            store: api.store(),
            now: api.now(),
            seed: api.seed(),
            taken: Vec::new(),
        }
    }
}

/// A reason for the kubelet to look at something, which `step` brought about.
pub struct Alarm {
    pub key: Key,
    pub at: Time,
    pub why: Message,
    pub step: u64,
    /// Whether the cluster is not at rest until then.
    pub is_awaited: bool,
}

impl Worker {
    pub(super) fn surroundings<'a>(
        &'a mut self,
        index: usize,
        outside: &'a mut Outside,
    ) -> (&'a mut Option<Process>, Surroundings<'a>) {
        let others = self.containers.iter().enumerate().filter(|(other, _)| *other != index);
        let taken = others
            .filter_map(|(_, other)| other.process.as_ref())
            .flat_map(Process::ports)
            .chain(&outside.taken)
            .cloned()
            .collect();
        self.known_status = Default::default();
        let Outside { pod, disks, faults, store, now, seed, .. } = outside;
        let (address, volumes, is_changed) =
            (self.address.text(), &mut self.volumes, &mut self.is_changed);
        let around = Surroundings {
            pod,
            address,
            volumes,
            disks,
            faults,
            store,
            now: *now,
            seed: *seed,
            taken,
            is_changed,
        };
        (&mut self.containers[index].process, around)
    }

    /// Works on the present run of a container, if it has one.
    pub(super) fn inside<T>(
        &mut self,
        index: usize,
        outside: &mut Outside,
        work: impl FnOnce(&mut Process, &mut Surroundings) -> T,
    ) -> Option<T> {
        let (process, mut around) = self.surroundings(index, outside);
        Some(work(process.as_mut()?, &mut around))
    }

    pub(super) fn next_wake(&self) -> Option<Time> {
        self.containers.iter().filter_map(|container| container.process.as_ref()?.next_wake()).min()
    }

    fn run(&mut self, outside: &mut Outside) {
        let mut is_last = true;
        for index in (0..self.containers.len()).rev() {
            let container = &mut self.containers[index];
            let Some(process) = &mut container.process else { continue };
            if is_last {
                process.release();
            }
            if process.next_wake().is_some_and(|wake| wake <= outside.now) {
                self.inside(index, outside, Process::run);
            }
            let container = &self.containers[index];
            is_last &= container.role == Role::Ephemeral || !container.is_running(outside.now);
        }
        (0..self.containers.len()).for_each(|index| self.follow_target(index, outside.now));
    }

    /// Passes a container's signals on to its target. When that ends, the kernel ends both.
    fn follow_target(&mut self, index: usize, now: Time) {
        let target = self.containers[index].process.as_ref().and_then(|it| it.setup.target);
        let both = target.and_then(|it| self.containers.get_disjoint_mut([index, it]).ok());
        let Some([Some(own), Some(target)]) = both.map(|it| it.map(|it| it.process.as_mut()))
        else {
            return;
        };
        own.signals_for_target.drain(..).for_each(|signal| target.signal(signal));
        if !target.is_running(now) {
            own.end(Exit::new(now, Signal::KILL.status()));
        }
    }

    /// When the kubelet should look at the pod because of what its programs have done, and why.
    fn alarms(&mut self, pod: &Pod, now: Time) -> Vec<(Time, Message)> {
        let (name, mut alarms) = (pod.short_name(), Vec::new());
        let processes =
            self.containers.iter_mut().filter_map(|container| container.process.as_mut());
        let news = processes.map(|process| usize::from(std::mem::take(&mut process.is_news)));
        if news.sum::<usize>() > 0 {
            self.outcome_published &= self.last_exec.is_none_or(|at| now - at > 2 * RELIST);
            match (&self.ending, &self.blocked) {
                (Some(_), _) if self.is_running(now) => {}
                (Some(_), _) => alarms.push((now, msg!("kubelet.stopped", pod = name))),
                (_, Some(_)) => alarms.push((now, msg!("kubelet.exited", pod = name))),
                _ => alarms
                    .push((self.not_before.max(now + RELIST), msg!("kubelet.exited", pod = name))),
            }
        }
        let is_changed = std::mem::take(&mut self.is_changed);
        for (container, spec) in self.containers.iter_mut().zip(specs(pod)) {
            let Some(process) = &container.process else { continue };
            let has_started = process
                .post_start
                .and_then(|hook| hook.pid)
                .is_some_and(|pid| process.has_ended(pid));
            if has_started || process.has_failed_hook() {
                alarms.push((now, msg!("kubelet.hook-over", pod = name)));
            }
            for kind in ProbeKind::ALL.into_iter().filter(|_| container.seen == Seen::Running) {
                let prober = &mut container.probers[kind as usize];
                let is_news = prober.running.is_some() || (is_changed && prober.is_resting);
                prober.is_resting &= !is_changed;
                let due = container.probe_due(kind, spec, now).filter(|_| is_news);
                alarms.extend(
                    due.map(|due| {
                        (due, msg!("kubelet.probe-due", probe = kind.name(), pod = name))
                    }),
                );
            }
        }
        alarms
    }
}

impl Kubelet {
    pub fn next_program(&self) -> Option<Time> {
        self.due.get_min().map(|(at, _)| *at)
    }

    /// How often the programs of some pod have been run, which is what they have cost.
    pub fn program_runs(&self) -> u64 {
        self.program_runs
    }

    /// Has a pod's programs run at `at`, and not at any time that was set before.
    pub(super) fn schedule(&mut self, key: &Key, at: Option<Time>) {
        let Some(worker) = self.workers.get_mut(key).filter(|worker| worker.due != at) else {
            return;
        };
        if let Some(earlier) = std::mem::replace(&mut Arc::make_mut(worker).due, at) {
            self.due.remove(&(earlier, key.clone()));
        }
        self.due.extend(at.map(|at| (at, key.clone())));
    }

    /// Ends whatever still runs of a pod. Its use of the node is taken off the books when programs next run.
    pub(super) fn remove_worker(&mut self, key: &Key) -> Option<Arc<Worker>> {
        self.schedule(key, None);
        self.workers.remove(key).inspect(|worker| {
            if worker.usage != Amounts::default() {
                self.due.insert((Time::default(), key.clone()));
            }
        })
    }

    /// Has the probes of a pod look again, which had nothing new to find.
    pub(crate) fn probe_again(&mut self, key: &Key, now: Time) {
        if let Some(worker) = self.workers.get_mut(key) {
            Arc::make_mut(worker).is_changed = true;
            self.schedule(key, Some(now));
        }
    }

    pub fn run_programs(&mut self, api: &mut Api, step: Option<u64>) -> Vec<Alarm> {
        let (now, mut alarms) = (api.now(), Vec::new());
        while self.next_program().is_some_and(|due| due <= now)
            && let Some((_, key)) = self.due.remove_min()
        {
            self.program_runs += 1;
            let taken = self.taken_on_node(&key, api.store());
            let Some(worker) = self.workers.get_mut(&key).map(Arc::make_mut) else {
                api.demand.set_used(&key, Amounts::default());
                continue;
            };
            (worker.due, worker.cause) = (None, step.unwrap_or(worker.cause));
            worker.run(&mut Outside {
                taken,
                ..Outside::new(&key, &mut self.disks, &self.faults, api)
            });
            self.carry_connections(&key, api);
            self.take_stock(&key, api, &mut alarms);
        }
        alarms
    }

    fn take_stock(&mut self, key: &Key, api: &mut Api, alarms: &mut Vec<Alarm>) {
        let Some(worker) = self.workers.get_mut(key).map(Arc::make_mut) else { return };
        let (now, pod) = (api.now(), api.store().get::<Pod>(key));
        let mut processes = worker.containers.iter().filter_map(|it| it.process.as_ref());
        if worker.is_changed || processes.any(|process| process.is_news) {
            self.changed.push(key.clone());
        }
        for process in worker.containers.iter_mut().filter_map(|it| it.process.as_mut()) {
            self.has_disk_changed |= std::mem::take(&mut process.may_have_changed_a_disk);
        }
        let wakes = pod.map(|pod| worker.alarms(pod, now)).unwrap_or_default();
        let (step, is_awaited) = (worker.cause, !worker.outcome_published);
        alarms.extend(wakes.into_iter().map(|(at, why)| Alarm {
            key: key.clone(),
            at,
            why,
            step,
            is_awaited,
        }));

        let processes = worker.containers.iter().filter_map(|container| container.process.as_ref());
        let usage = processes.fold(Amounts::default(), |sum, process| sum + process.usage());
        if let Some(node) = pod.and_then(Pod::node).filter(|_| usage.memory > worker.usage.memory) {
            self.has_memory_demand = true;
            let (at, why) = (now + RELIST * 2, msg!("kubelet.housekeeping", node));
            alarms.push(Alarm { key: node_key(node), at, why, step, is_awaited: false });
        }
        if std::mem::replace(&mut worker.usage, usage) != usage {
            api.demand.set_used(key, usage);
        }
        let next = worker.next_wake();
        self.schedule(key, next);
        self.note_guesses(key);
    }

    pub(super) fn note_guesses(&mut self, key: &Key) {
        let containers = self.workers.get(key).into_iter().flat_map(|it| &it.containers);
        for why in containers.filter_map(|it| it.process.as_ref()?.guess()) {
            if self.guesses.len() < MOST_GUESSES && self.guesses.iter().all(|(_, it)| *it != why) {
                self.guesses.push_back((key.clone(), why));
            }
        }
    }
}
