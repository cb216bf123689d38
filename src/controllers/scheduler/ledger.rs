//! What has been promised on each node, kept as running totals.

use imbl::OrdMap;
use k8s_openapi::api::core::v1::{Container, Pod};

use crate::api::kinds::{Amounts, PodExt, Spec};
use crate::api::{Key, Meta};

/// For scoring, a container that requests nothing counts as this, or all such pods would pile up.
const NOMINAL: Amounts = Amounts { cpu: 100, memory: 200 << 20 };

#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pods: OrdMap<Key, Entry>,
    nodes: OrdMap<String, Load>,
    /// Replicas that are not terminating, by the uid of their controller and by node.
    replicas: OrdMap<String, OrdMap<String, usize>>,
}

#[derive(Clone, Debug)]
struct Entry {
    node: String,
    load: Load,
    controller: Option<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub pods: i64,
    pub requested: Amounts,
    pub nominal: Amounts,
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

impl Ledger {
    pub fn node(&self, name: &str) -> Load {
        self.nodes.get(name).copied().unwrap_or_default()
    }

    /// How many pods of the same controller as `pod` are on `node`.
    pub fn replicas_beside(&self, pod: &Pod, node: &str) -> usize {
        pod.controller()
            .and_then(|owner| self.replicas.get(&owner.uid)?.get(node).copied())
            .unwrap_or(0)
    }

    pub fn add(&mut self, key: &Key, pod: &Pod, node: &str) {
        let controller =
            pod.controller().filter(|_| !pod.is_being_deleted()).map(|owner| owner.uid.clone());
        if self.pods.get(key).is_some_and(|known| known.controller == controller) {
            return;
        }
        self.remove(key);
        let entry = Entry { node: node.into(), load: Load::of(pod), controller };
        self.nodes.insert(node.into(), self.node(node).plus(entry.load));
        if let Some(controller) = &entry.controller {
            *self
                .replicas
                .entry(controller.clone())
                .or_default()
                .entry(node.into())
                .or_default() += 1;
        }
        self.pods.insert(key.clone(), entry);
    }

    /// Whether the pod was taking up room.
    pub fn remove(&mut self, key: &Key) -> bool {
        let Some(Entry { node, load, controller }) = self.pods.remove(key) else { return false };
        self.nodes.insert(node.clone(), self.node(&node).minus(load));
        if let Some(controller) = controller {
            let on_nodes = self.replicas.entry(controller.clone()).or_default();
            if let Some(count @ 2..) = on_nodes.remove(&node) {
                on_nodes.insert(node, count - 1);
            } else if on_nodes.is_empty() {
                self.replicas.remove(&controller);
            }
        }
        true
    }
}
