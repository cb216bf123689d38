//! What happens on a node: the kubelet, its probes, and the processes that it only pretends to run.
//!
//! One [`Kubelet`] value stands in for the kubelets of all nodes. Pods never wait for each other
//! there, apart from image pulls, so nothing can tell the difference.

mod adoption;
mod config;
mod container;
mod eviction;
mod faults;
mod image;
mod machine;
mod node_status;
mod probe;
mod process;
mod script;
mod status;
mod sync;
mod termination;
mod worker;

use std::sync::Arc;

use imbl::OrdMap;
use k8s_openapi::api::core::v1::{ConfigMap, Node, Secret};

use crate::controllers::{Colour, Definition, Program, Runs};
use crate::informer::{Controller, Pass};
use api::kinds::PodExt;
use api::{Change, Key, Kind, Meta, Pod, Resource, Status, Store, Time, User};
pub use eviction::Pressure;
pub use faults::Wakes;
pub use image::{Images, faulty_tags};
use machine::Machine;
pub use process::{Process, guesses};
use sync::PodSync;
use text::msg;
use worker::Worker;

static PROGRAM: Program = Program { name: "kubelet", runs: Runs::OnNodes };

pub static DEFINITION: Definition = Definition {
    user: |_, key, cache| User::node(node_of(key, cache).unwrap_or_default()),
    program: &PROGRAM,
    colour: Colour::Green,
    ..Definition::new::<Kubelet>("kubelet")
};

#[derive(Clone, Debug, Default)]
pub struct Kubelet {
    machines: OrdMap<String, Machine>,
    workers: OrdMap<Key, Arc<Worker>>,
    /// Beyond those of the catalogue.
    images: Images,
    /// Whether pods have been made to need memory, so that one more could be too many.
    has_memory_demand: bool,
}

/// What comes of a request to a pod.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Served,
    Unavailable,
    Refused,
    Silence,
}

/// Whose kubelet makes a pass over `key`. A pass over a pod that has no node writes nothing.
fn node_of<'a>(key: &'a Key, cache: &'a Store) -> Option<&'a str> {
    if key.is::<Node>() { Some(&key.name) } else { cache.get(key).and_then(Pod::node) }
}

impl Controller for Kubelet {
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
                pod.condition("DisruptionTarget").is_some(),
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
        let has_started = old.zip(new).is_some_and(|(old, new)| !old.is_ready() && new.is_ready());
        let fuller = new.and_then(Pod::node).filter(|_| has_started && self.has_memory_demand);
        concerns_us.then(|| key.clone()).into_iter().chain(fuller.map(node_key)).collect()
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        if key.is::<Node>() {
            return self.sync_node(&key.name, pass);
        }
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
        if machine.is_cut_off {
            pass.observe(msg!("kubelet.cut-off", node = machine.name));
            return Ok(());
        }
        let worker =
            self.workers.entry(key.clone()).or_insert_with(|| Arc::new(Worker::new(pod, pass.now)));
        let memory_need = pass.demand().memory_need(pod).unwrap_or(0);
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

fn node_key(name: &str) -> Key {
    Key::new(Node::kind(), "", name)
}

impl Kubelet {
    pub fn new(images: Images) -> Self {
        Self { images, ..Self::default() }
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
            self.workers.get(pod)?.containers.iter().find(|known| known.name == container)?;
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

    /// What a request to a port of a pod meets at `now`, and when that may change with no step taken.
    pub fn answer(&self, pod: &Pod, port: i32, now: Time) -> (Answer, Option<Time>) {
        let worker = self
            .workers
            .get(&Key::of(pod))
            .filter(|_| !self.is_cut_off(pod.node().unwrap_or_default()));
        let Some(worker) = worker else { return (Answer::Silence, None) };
        let processes =
            || worker.containers.iter().filter_map(|container| container.process.as_ref());
        let answer = match processes().find(|process| process.listens_on(port, now)) {
            None => Answer::Refused,
            Some(process) if process.is_hung => Answer::Silence,
            Some(process) if process.behaviour.has(|image| image.unready) => Answer::Unavailable,
            Some(_) => Answer::Served,
        };
        let moments = processes()
            .flat_map(|process| [Some(process.up), process.exit.map(|exit| exit.at)])
            .flatten();
        (answer, moments.filter(|&moment| moment > now).min())
    }
}
