//! The scheduler's cache: what the pods on each node request, kept as running totals.

use std::sync::Arc;

use imbl::{OrdMap, OrdSet};
use k8s_openapi::api::core::v1::{Container, Node};
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::topology::has_affinity;
use api::kinds::{Amounts, NodeExt, PodExt, Spec};
use api::{Key, Meta, Object, Pod, Seed};

/// For scoring, a container that requests nothing counts as this, or all such pods would pile up.
const NOMINAL: Amounts = Amounts { cpu: 100, memory: 200 << 20 };

#[derive(Clone, Debug, Default)]
pub struct NodeCache {
    pods: OrdMap<Key, Entry>,
    /// The pods with an affinity or anti-affinity to other pods.
    with_affinity: OrdSet<Key>,
    /// By name. A plain list, since each pod is tried on hundreds of them.
    nodes: Arc<Vec<NodeInfo>>,
    /// No pod here has ever had a lower one. That spares most pods the search for victims.
    pub lowest_priority: Option<i32>,
}

#[derive(Clone, Debug)]
struct Entry {
    pod: Object,
    node: SmolStr,
    load: Load,
    /// A hash of its uid. A pod that is terminating counts as nobody's replica.
    controller: Option<u64>,
}

/// What a node has, and how much of that is requested. It repeats what every pod asks of every
/// node, so that trying a node follows no pointer.
#[derive(Clone, Debug)]
pub struct NodeInfo {
    node: Arc<Node>,
    pub name: SmolStr,
    pub is_cordoned: bool,
    pub has_taints: bool,
    pub size: Amounts,
    pub most_pods: i64,
    /// A hash of its zone.
    pub zone: u64,
    pub load: Load,
    /// How many pods each controller has there.
    replicas: SmallVec<[(u64, usize); 2]>,
}

/// A node that is being considered for one pod.
pub struct Candidate<'a> {
    pub node: &'a Node,
    pub info: &'a NodeInfo,
    /// The pods there that have the same controller.
    pub siblings: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub pods: i64,
    pub requested: Amounts,
    pub nominal: Amounts,
}

impl Entry {
    fn placement(&self) -> Option<(&Pod, &str)> {
        Some((self.pod.typed()?, self.node.as_str()))
    }
}

impl Load {
    pub fn of(pod: &Pod) -> Self {
        let at_least_nominal = |container: &Container| {
            let Amounts { cpu, memory } = Amounts::requested(container);
            Amounts {
                cpu: if cpu > 0 { cpu } else { NOMINAL.cpu },
                memory: if memory > 0 { memory } else { NOMINAL.memory },
            }
        };
        Self {
            pods: 1,
            requested: pod.requests(),
            nominal: Amounts::of_pod(pod.spec(), at_least_nominal),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            pods: self.pods + other.pods,
            requested: self.requested + other.requested,
            nominal: self.nominal + other.nominal,
        }
    }

    fn minus(self, other: Self) -> Self {
        Self {
            pods: self.pods - other.pods,
            requested: self.requested - other.requested,
            nominal: self.nominal - other.nominal,
        }
    }
}

fn controller_of(pod: &Pod) -> Option<u64> {
    pod.controller().map(|owner| Seed::new(0).of(&owner.uid).below(u64::MAX))
}

impl NodeInfo {
    fn add(&mut self, entry: &Entry) {
        self.load = self.load.plus(entry.load);
        match self.replicas.iter_mut().find(|(known, _)| Some(*known) == entry.controller) {
            Some((_, count)) => *count += 1,
            None => self.replicas.extend(entry.controller.map(|controller| (controller, 1))),
        }
    }

    fn remove(&mut self, entry: &Entry) {
        self.load = self.load.minus(entry.load);
        self.replicas.retain_mut(|(controller, count)| {
            *count -= usize::from(Some(*controller) == entry.controller);
            *count > 0
        });
    }

    #[inline]
    fn candidate(&self, controller: Option<u64>) -> Candidate<'_> {
        let own = self.replicas.iter().find(|(known, _)| Some(*known) == controller);
        let siblings = own.map_or(0, |(_, count)| *count);
        Candidate { node: &self.node, info: self, siblings }
    }
}

impl NodeCache {
    fn position(&self, node: &str) -> Result<usize, usize> {
        self.nodes.binary_search_by(|info| info.name.as_str().cmp(node))
    }

    fn info_mut(&mut self, node: &str) -> Option<&mut NodeInfo> {
        let index = self.position(node).ok()?;
        Some(&mut Arc::make_mut(&mut self.nodes)[index])
    }

    pub fn update_node(&mut self, node: &Node) {
        let mut info = NodeInfo {
            node: node.clone().into(),
            name: node.name().into(),
            is_cordoned: node.spec().unschedulable == Some(true),
            has_taints: !node.taints().is_empty(),
            size: Amounts::of(&node.status().allocatable),
            most_pods: node.most_pods(),
            zone: Seed::new(0).of(node.zone()).below(u64::MAX),
            load: Load::default(),
            replicas: SmallVec::new(),
        };
        match self.position(node.name()) {
            Ok(index) => {
                let known = &mut Arc::make_mut(&mut self.nodes)[index];
                *known = NodeInfo { load: known.load, replicas: known.replicas.clone(), ..info };
            }
            Err(index) => {
                // Pods can name a node that is not there yet, or outlast one of the same name.
                let waiting = self.pods.values().filter(|entry| entry.node == node.name());
                waiting.for_each(|entry| info.add(entry));
                Arc::make_mut(&mut self.nodes).insert(index, info);
            }
        }
    }

    pub fn remove_node(&mut self, node: &str) {
        if let Ok(index) = self.position(node) {
            Arc::make_mut(&mut self.nodes).remove(index);
        }
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Every node, by name, but beginning with the one at `start`.
    pub fn candidates(
        &self,
        pod: &Pod,
        start: usize,
    ) -> impl Iterator<Item = Candidate<'_>> + use<'_> {
        let (later, first) = self.nodes.split_at(start.checked_rem(self.nodes.len()).unwrap_or(0));
        let controller = controller_of(pod);
        first.iter().chain(later).map(move |info| info.candidate(controller))
    }

    pub fn candidate(&self, pod: &Pod, node: &str) -> Option<Candidate<'_>> {
        Some(self.nodes[self.position(node).ok()?].candidate(controller_of(pod)))
    }

    /// Each pod with its node.
    pub fn placed(&self) -> impl Iterator<Item = (&Pod, &str)> {
        self.pods.values().filter_map(Entry::placement)
    }

    pub fn with_affinity(&self) -> impl Iterator<Item = (&Pod, &str)> {
        self.with_affinity.iter().filter_map(|key| self.pods.get(key)?.placement())
    }

    pub fn add(&mut self, object: &Object, node: &str) {
        let (key, Some(pod)) = (object.key(), object.typed::<Pod>()) else { return };
        let controller = || controller_of(pod).filter(|_| !pod.is_being_deleted());
        let is_as_known = |known: &Entry| {
            std::ptr::eq(known.pod.meta(), pod.meta())
                || (known.controller == controller()
                    && known.pod.labels() == pod.labels()
                    && known.pod.is_being_deleted() == pod.is_being_deleted())
        };
        if let Some(known) = self.pods.get_mut(key).filter(|known| is_as_known(known)) {
            // Or an old version of every pod would be kept alive.
            known.pod = object.clone();
            return;
        }
        self.remove(key);
        self.lowest_priority = self.lowest_priority.into_iter().chain([pod.priority()]).min();
        self.with_affinity.extend(has_affinity(pod).then(|| key.clone()));
        let entry = Entry {
            pod: object.clone(),
            node: node.into(),
            load: Load::of(pod),
            controller: controller(),
        };
        if let Some(info) = self.info_mut(node) {
            info.add(&entry);
        }
        self.pods.insert(key.clone(), entry);
    }

    /// Whether the pod was taking up room.
    pub fn remove(&mut self, key: &Key) -> bool {
        let Some(entry) = self.pods.remove(key) else { return false };
        self.with_affinity.remove(key);
        if let Some(info) = self.info_mut(&entry.node) {
            info.remove(&entry);
        }
        true
    }
}
