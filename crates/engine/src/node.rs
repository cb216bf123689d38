//! What happens on a node: the kubelet, and the containers that it runs.
//!
//! One [`Kubelet`] value stands in for the kubelets of all nodes. Pods never wait for each other
//! there, apart from image pulls, so nothing can tell the difference.

mod adoption;
mod client;
mod connections;
mod container;
mod environment;
mod eviction;
mod exec;
mod faults;
mod front_page;
mod image;
mod machine;
mod node_status;
mod output;
mod probe;
mod process;
mod runtime;
mod server;
mod setup;
mod status;
mod sync;
mod termination;
mod volumes;
mod worker;

use std::sync::Arc;

use imbl::{OrdMap, OrdSet, Vector};
use k8s_openapi::api::core::v1::{ConfigMap, Node, Secret, Service};

use crate::controllers::{Colour, Definition, Program, Runs};
use crate::informer::{Controller, Pass};
use crate::network::{self, Affinity, ImageApplication, Network, Proxy};
use api::kinds::{PodExt, Spec};
use api::{ByKey, Change, Items, Key, Kind, Meta, Pod, Resource, Status, Store, Text, Time, User};
pub use connections::Exchange;
use environment::Links;
pub use eviction::Pressure;
pub use exec::Exec;
pub use faults::Wakes;
pub(crate) use faults::is_over_its_limit;
pub use image::{Images, faulty_tags, password_variable};
pub use machine::MILLICORES;
pub(crate) use machine::Machine;
use probe::ProbeKind;
pub use process::{MAIN, Process, unsimulated_programs};
use sync::PodSync;
use text::{Message, msg};
use volumes::Disks;
use worker::Worker;

static PROGRAM: Program = Program { name: "kubelet", runs: Runs::OnNodes };

pub static DEFINITION: Definition = Definition {
    user: |_| User::node(""),
    program: &PROGRAM,
    colour: Colour::Green,
    ..Definition::new::<Kubelet>("kubelet")
};

#[derive(Clone, Debug, Default)]
pub struct Kubelet {
    machines: OrdMap<String, Machine>,
    /// Those that have been removed too, since a name is not used twice.
    machines_made: usize,
    workers: ByKey<Arc<Worker>>,
    /// Beyond those of the catalogue.
    images: Images,
    /// Whether pods have been made to need memory, so that one more could be too many.
    has_memory_demand: bool,
    /// By namespace.
    links: OrdMap<String, Links>,
    disks: Disks,
    /// When the programs of each pod next run.
    due: OrdSet<(Time, Key)>,
    program_runs: u64,
    connections_made: u64,
    pub(crate) proxy: Proxy,
    pub(crate) faults: network::Faults,
    affinity: Affinity,
    /// How many requests programs have sent to each pod since the traffic last counted them.
    pub(crate) requests: OrdMap<Key, u32>,
    /// The pods that may answer otherwise than when the traffic last asked.
    pub(crate) changed: Vec<Key>,
    /// Whether any that mounts a disk may, since another can have written to it.
    pub(crate) has_disk_changed: bool,
    /// For each thing that a program has needed and that is not simulated, the first pod that did.
    pub guesses: Vector<(Key, Message)>,
}

/// What comes of a request to a program that listens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    Served,
    Unavailable,
    Silence,
}

impl Controller for Kubelet {
    fn watches(&self, kind: &'static Kind) -> bool {
        [Pod::kind(), Node::kind(), ConfigMap::kind(), Secret::kind(), Service::kind()]
            .contains(&kind)
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        let key = change.object().key();
        if key.is::<Service>() {
            self.note_service(key, change.sides().1);
        } else if let (Some(old), Some(new)) = change.sides::<Node>()
            && old.status().volumes_attached != new.status().volumes_attached
        {
            return self.waiting_for_disks(new.name(), cache);
        }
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
                    && old.is_none_or(|old| asked(old) != asked(pod) || self.must_refresh(old, pod))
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
            pass.act_as(User::node(&key.name).into());
            return self.sync_node(&key.name, pass);
        }
        let pod = pass.cache.get::<Pod>(key);
        if self.workers.get(key).is_some_and(|worker| pod.is_none_or(|pod| pod.uid() != worker.uid))
            && self.remove_worker(key).is_some_and(|worker| worker.is_running(pass.now))
        {
            pass.act(msg!("kubelet.abandoned", pod = key.name));
        }
        let is_probed = |pod: &&Pod| {
            let mut containers =
                pod.spec().containers.iter().chain(pod.spec().init_containers.items());
            containers.any(|it| ProbeKind::ALL.iter().any(|kind| kind.of(it).is_some()))
        };
        let network = Network { api: pass.api(), kubelet: self };
        let health = pod.filter(is_probed).map(|pod| network.health(pod));
        let Some((pod, machine)) =
            pod.and_then(|pod| Some((pod, self.machines.get_mut(pod.node()?)?)))
        else {
            pass.observe(msg!("pass.gone", name = key.name));
            return Ok(());
        };
        pass.act_as(machine.user.clone());
        if machine.is_cut_off {
            pass.observe(msg!("kubelet.cut-off", node = machine.name));
            return Ok(());
        }
        let worker = self.workers.get_or_insert_with(key, || Arc::new(Worker::new(pod, pass.now)));
        let memory_need = pass.demand().memory_need(pod).unwrap_or(0);
        let (worker, images, links, disks) =
            (Arc::make_mut(worker), &self.images, &self.links, &mut self.disks);
        let ephemeral = &worker.ephemeral_containers(pod, pass.now);
        let result = PodSync {
            pass,
            key,
            pod,
            ephemeral,
            worker,
            machine,
            images,
            links,
            disks,
            memory_need,
            health,
            faults: &self.faults,
        }
        .advance();
        let next = if worker.is_changed { Some(pass.now) } else { worker.next_wake() };
        self.schedule(key, next);
        self.note_guesses(key);
        result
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
            container.previous.as_deref()
        } else {
            container.process.as_ref()
        }
    }

    /// Why what a pod does is made up, if it is.
    pub fn stands_in_for(&self, pod: &Key) -> Option<Message> {
        self.workers.get(pod)?.containers.iter().find_map(|it| it.process.as_ref()?.stands_in_for())
    }

    /// What a request to a port of a pod meets, if anything listens there.
    pub fn answer(&self, pod: &Pod, port: u16, now: Time) -> Option<Answer> {
        Some(match self.processes(pod).find(|process| process.listens_on(port, now))? {
            process if process.is_hung => Answer::Silence,
            process if process.behaviour.has(|image| image.unready) => Answer::Unavailable,
            _ => Answer::Served,
        })
    }

    /// The container that counts as a pod's application, and what its image says of that.
    pub(crate) fn application_in(
        &self,
        pod: &Pod,
    ) -> Option<(&Process, Option<&ImageApplication>)> {
        let described = self.processes(pod).find_map(|process| {
            Some((process, Some(process.behaviour.image.application.as_ref()?)))
        });
        let is_first = |process: &&Process| {
            pod.spec().containers.first().is_some_and(|first| first.image.text() == process.image)
        };
        described.or_else(|| Some((self.processes(pod).find(is_first)?, None)))
    }

    fn processes(&self, pod: &Pod) -> impl Iterator<Item = &Process> + use<'_> {
        let containers = self.workers.get(&Key::of(pod)).into_iter().flat_map(|it| &it.containers);
        containers.filter_map(|container| container.process.as_ref())
    }

    fn note_service(&mut self, key: &Key, service: Option<&Service>) {
        let links = self.links.entry(key.namespace.to_string()).or_default();
        match service.and_then(environment::links_of) {
            Some(variables) => links.insert(key.name.to_string(), variables.into()),
            None => links.remove(&*key.name),
        };
    }

    fn waiting_for_disks(&mut self, node: &str, cache: &Store) -> Vec<Key> {
        let is_waiting = |key: &Key| match self.workers.get_mut(key) {
            Some(worker) if worker.address.is_none() => {
                !std::mem::replace(&mut Arc::make_mut(worker).sync_wanted, true)
            }
            _ => false,
        };
        cache.pods_on(node).map(Key::of).filter(is_waiting).collect()
    }

    /// A new label or annotation brings a sync, which shows only in the files. So does a readiness gate.
    fn must_refresh(&self, old: &Pod, new: &Pod) -> bool {
        let mut gates = new.spec().readiness_gates.items().iter().map(|gate| &gate.condition_type);
        let is_relabelled = old.metadata != new.metadata
            && (old.labels(), &old.metadata.annotations)
                != (new.labels(), &new.metadata.annotations);
        gates.any(|gate| old.condition(gate) != new.condition(gate))
            || (is_relabelled
                && self.workers.get(&Key::of(new)).is_some_and(|it| it.has_projected_files()))
    }
}
