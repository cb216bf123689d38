//! What happens on a node: the kubelet, its probes, and the processes that it only pretends to run.
//!
//! One [`Kubelet`] value stands in for the kubelets of all nodes. Pods never wait for each other
//! there, apart from image pulls, so nothing can tell the difference.

mod config;
mod container;
mod image;
mod machine;
mod probe;
mod process;
mod script;
mod status;
mod sync;
mod termination;
mod worker;

use std::sync::Arc;

use imbl::OrdMap;
use k8s_openapi::api::core::v1::{ConfigMap, Node, Pod, Secret};

use crate::api::kinds::PodExt;
use crate::api::{Change, Key, Kind, Meta, Resource, Selector, Status, Store, Time};
use crate::informer::{Controller, Pass};
use crate::text::{Message, msg};
pub use image::{Images, faulty_tags};
use machine::Machine;
pub use machine::node_object;
pub use process::{Process, guesses};
use sync::PodSync;
use worker::Worker;

#[derive(Clone, Debug)]
pub struct Kubelet {
    machines: OrdMap<String, Machine>,
    workers: OrdMap<Key, Arc<Worker>>,
    /// Beyond those of the catalogue.
    images: Images,
    /// From `fault memory`: the bytes that pods with a label now need.
    memory_needs: Vec<(Selector, i64)>,
}

/// Something that befalls a pod's first container.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mishap {
    Crash,
    OutOfMemory,
    Unready,
    Ready,
}

impl Controller for Kubelet {
    fn name(&self) -> &'static str {
        "kubelet"
    }

    fn watches(&self, kind: &'static Kind) -> bool {
        [Pod::kind(), Node::kind(), ConfigMap::kind(), Secret::kind()].contains(&kind)
    }

    fn handle(&mut self, change: &Change, _cache: &Store) -> Vec<Key> {
        let key = change.object().key();
        let (old, new) = change.sides::<Pod>();
        // The kubelet writes the status itself, so news of that is no news.
        let asked = |pod: &'_ Pod| {
            (
                pod.node().is_some(),
                pod.metadata.generation,
                pod.metadata.deletion_grace_period_seconds,
            )
        };
        let concerns_us = match new {
            Some(pod) => {
                pod.node().is_some_and(|node| self.machines.contains_key(node))
                    && old.map(asked) != Some(asked(pod))
            }
            None => self.workers.contains_key(key),
        };
        if let Some(worker) = self.workers.get_mut(key).filter(|_| concerns_us) {
            Arc::make_mut(worker).sync_wanted = true;
        }
        Vec::from_iter(concerns_us.then(|| key.clone()))
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let pod = pass.cache.get::<Pod>(key);
        if self.workers.get(key).is_some_and(|worker| pod.is_none_or(|pod| pod.uid() != worker.uid))
            && self.workers.remove(key).is_some_and(|worker| worker.is_running(pass.now))
        {
            pass.act(msg!("kubelet.abandoned", pod = key.name));
        }
        let Some((pod, machine)) =
            pod.and_then(|pod| Some((pod, self.machines.get_mut(pod.node()?)?)))
        else {
            pass.observe(msg!("pass.gone", name = key.name));
            return Ok(());
        };
        let worker =
            self.workers.entry(key.clone()).or_insert_with(|| Arc::new(Worker::new(pod, pass.now)));
        let memory_need = memory_need(&self.memory_needs, pod);
        PodSync {
            pass,
            pod,
            worker: Arc::make_mut(worker),
            machine,
            images: &self.images,
            memory_need,
        }
        .advance()
    }

    fn is_parallel(&self) -> bool {
        true
    }
}

fn memory_need(needs: &[(Selector, i64)], pod: &Pod) -> i64 {
    needs.iter().rfind(|(label, _)| label.matches(pod.labels())).map_or(0, |(_, bytes)| *bytes)
}

impl Kubelet {
    pub fn new(nodes: usize, images: Images) -> Self {
        let machines =
            (0..nodes).map(Machine::new).map(|machine| (machine.name.clone(), machine)).collect();
        Self { machines, workers: OrdMap::new(), images, memory_needs: Vec::new() }
    }

    /// Lets `mishap` happen. Returns when the kubelet will notice, and what.
    pub fn suffer(
        &mut self,
        pod: &Pod,
        mishap: Mishap,
        now: Time,
    ) -> Result<(Time, Message), Message> {
        let worker = self.workers.get_mut(&Key::of(pod)).map(Arc::make_mut);
        worker.ok_or_else(|| msg!("fault.not-running", pod = pod.name()))?.suffer(pod, mishap, now)
    }

    /// Sets how much memory the pods with a label need. Returns those that are killed for it.
    pub fn need_memory(
        &mut self,
        label: Selector,
        bytes: i64,
        store: &Store,
        now: Time,
    ) -> Vec<(Key, Time, Message)> {
        self.memory_needs.retain(|(earlier, _)| *earlier != label);
        self.memory_needs.push((label.clone(), bytes));
        let over_limit = |pod: &&Pod| {
            label.matches(pod.labels())
                && process::first_limit(pod).is_some_and(|limit| bytes > limit)
        };
        let victims: Vec<&Pod> = store.all::<Pod>().filter(over_limit).collect();
        let kill = |pod: &Pod| {
            self.suffer(pod, Mishap::OutOfMemory, now).ok().map(|(at, why)| (Key::of(pod), at, why))
        };
        victims.into_iter().filter_map(kill).collect()
    }

    /// The latest run of a container, or the one before it.
    pub fn process(
        &self,
        pod: &Key,
        container: &str,
        previous: bool,
        now: Time,
    ) -> Option<&Process> {
        let container =
            self.workers.get(pod)?.containers.iter().find(|own| own.name == container)?;
        // While a restart is awaited, the run that ended is already the previous one.
        let awaits_restart = container.failure.is_some() && !container.is_running(now);
        if previous && !awaits_restart {
            container.previous.as_ref()
        } else {
            container.process.as_ref()
        }
    }

    /// A file of a ConfigMap or Secret volume, as a container sees it.
    pub fn read_file(&self, pod: &Pod, container: &str, path: &str) -> Option<String> {
        config::read_file(self.workers.get(&Key::of(pod))?, pod, container, path)
    }

    pub fn is_failing_readiness(&self, pod: &Key) -> bool {
        self.workers.get(pod).is_some_and(|worker| worker.forced_unready)
    }
}
