//! Volumes that are disks on the network, which a node must have attached before a pod can use them.

use k8s_openapi::api::core::v1::{Node, PersistentVolume, PersistentVolumeClaim};

use crate::kinds::{PodExt, Spec, claims_of};
use crate::{Items, Meta, Pod, Store, Text};

/// A disk, as a pod uses it.
pub struct Disk<'a> {
    /// What `status.volumesAttached` calls it.
    pub name: String,
    pub claim: &'a str,
    pub volume: &'a PersistentVolume,
}

pub fn volume_of<'a>(
    claim: &PersistentVolumeClaim,
    store: &'a Store,
) -> Option<&'a PersistentVolume> {
    store.find("", claim.spec().volume_name.text())
}

/// Only CSI volumes are attached. A `hostPath`, `local` or `nfs` volume is simply mounted.
pub fn disks_of<'a>(pod: &'a Pod, store: &'a Store) -> impl Iterator<Item = Disk<'a>> {
    claims_of(pod).filter_map(|claim| {
        let volume = volume_of(store.find(pod.namespace(), claim)?, store)?;
        let csi = volume.spec().csi.as_ref()?;
        let name = format!("kubernetes.io/csi/{}^{}", csi.driver, csi.volume_handle);
        Some(Disk { name, claim, volume })
    })
}

impl Disk<'_> {
    pub fn is_attached_to(&self, node: &Node) -> bool {
        node.status().volumes_attached.items().iter().any(|attached| attached.name == self.name)
    }
}

/// The claims whose disks a pod's kubelet must still wait for.
pub fn unattached_claims<'a>(pod: &'a Pod, store: &'a Store) -> Vec<&'a str> {
    let node = pod.node().and_then(|name| store.find::<Node>("", name));
    let waiting =
        disks_of(pod, store).filter(|disk| node.is_none_or(|node| !disk.is_attached_to(node)));
    waiting.map(|disk| disk.claim).collect()
}
