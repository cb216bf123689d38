//! One node's hardware: its size, its addresses and its images.

use std::sync::Arc;
use std::time::Duration;

use imbl::OrdSet;
use k8s_openapi::api::core::v1::{Node, Taint};
use serde_json::json;

use super::eviction::Pressure;
use super::image::{Behaviour, Images};
use api::kinds::ImageName;
use api::kinds::{PodExt, Spec};
use api::{Items, Pod, Quantity, Seed, Status, Store, Time, User, decoded};

pub const MILLICORES: i64 = 4000;
pub const MEMORY: i64 = 8 << 30;
const FAILED_PULL: Duration = Duration::from_millis(500);
const REPEATED_PULL: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, Default)]
pub struct Machine {
    pub name: String,
    /// Whom its kubelet writes as.
    pub user: Arc<User>,
    /// Its containers run on, but nothing reaches it and nothing of it is heard.
    pub is_cut_off: bool,
    /// A kubelet registers its node when it starts, with these taints, and not again.
    pub registration: Option<Vec<Taint>>,
    /// What something outside Kubernetes is using up.
    pub pressure: Option<Pressure>,
    /// When each resource was last short.
    pub last_short: [Option<Time>; 2],
    index: usize,
    addresses_given: usize,
    /// Images that are here, and those that are here or on their way.
    images: OrdSet<String>,
    ordered: OrdSet<String>,
    /// A node pulls one image at a time.
    pulling_until: Time,
    /// The image that it last looked up, which is mostly the next one too.
    last_image: Option<Arc<(String, Behaviour)>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pull {
    pub asked: Time,
    pub began: Time,
    pub done: Time,
}

impl Machine {
    pub fn new(index: usize, taints: Vec<Taint>) -> Self {
        let name = format!("node-{}", index + 1);
        let user = User::node(&name).into();
        Self { name, user, registration: Some(taints), index, ..Self::default() }
    }

    pub fn behaviour_of(&mut self, image: &str, name: &ImageName, extra: &Images) -> Behaviour {
        self.last_image.take_if(|last| last.0 != image);
        let look_up = || (image.into(), Behaviour::of(name, extra)).into();
        self.last_image.get_or_insert_with(look_up).1.clone()
    }

    pub fn address(&self) -> String {
        format!("10.0.{}.{}", self.index / 240, 11 + self.index % 240)
    }

    pub fn next_pod_address(&mut self) -> String {
        self.addresses_given += 1;
        let subnet = self.index + 1;
        format!("10.{}.{}.{}", 244 - subnet / 256, subnet % 256, 1 + self.addresses_given % 254)
    }

    /// Goes on counting from an address that it did not give out itself.
    pub fn note_pod_address(&mut self, address: &str) {
        let last = address.rsplit('.').next().and_then(|octet| octet.parse::<u8>().ok());
        self.addresses_given = self.addresses_given.max(last.unwrap_or(0).saturating_sub(1).into());
    }

    pub fn has(&self, image: &str) -> bool {
        self.images.contains(image)
    }

    pub fn pull(&mut self, image: &str, fails: bool, now: Time, seed: Seed) -> Pull {
        let takes = match () {
            _ if fails => FAILED_PULL,
            _ if self.ordered.insert(image.into()).is_some() => REPEATED_PULL,
            _ => Duration::from_millis(900 + seed.of(&self.name).of(image).below(200)),
        };
        let began = self.pulling_until.max(now);
        self.pulling_until = began + takes;
        Pull { asked: now, began, done: self.pulling_until }
    }

    pub fn keep(&mut self, image: String) {
        self.images.insert(image);
    }

    /// The Node that it registers, still without conditions.
    pub fn node(&self, taints: Vec<Taint>) -> Result<Node, Status> {
        let size = json!({
            "cpu": (MILLICORES / 1000).to_string(),
            "memory": Quantity::from_bytes(MEMORY).to_string(),
            "pods": "110",
            "ephemeral-storage": "100Gi",
        });
        let node = json!({
            "apiVersion": "v1",
            "kind": "Node",
            "metadata": {
                "name": self.name,
                "labels": {
                    "beta.kubernetes.io/arch": "amd64",
                    "beta.kubernetes.io/os": "linux",
                    "kubernetes.io/arch": "amd64",
                    "kubernetes.io/hostname": self.name,
                    "kubernetes.io/os": "linux",
                    "topology.kubernetes.io/zone": format!("zone-{}", ["a", "b", "c"][self.index % 3]),
                },
            },
            "spec": { "taints": taints },
            "status": {
                "capacity": size,
                "allocatable": size,
                "addresses": [{ "type": "InternalIP", "address": self.address() }, { "type": "Hostname", "address": self.name }],
                "nodeInfo": { "kubeletVersion": "v1.34.3", "operatingSystem": "linux", "architecture": "amd64" },
            },
        });
        decoded(node)
    }
}

/// The address of a pod's node.
pub fn address_of(pod: &Pod, store: &Store) -> String {
    let node = pod.node().and_then(|node| store.find::<Node>("", node));
    node.and_then(|node| node.status().addresses.items().first())
        .map(|it| it.address.clone())
        .unwrap_or_default()
}
