//! What a pod's claims ask of its node. Upstream's plugins `VolumeRestrictions` and `VolumeBinding`.

use k8s_openapi::api::core::v1::{
    Node, PersistentVolume, PersistentVolumeClaim, TopologySelectorTerm,
};
use k8s_openapi::api::storage::v1::StorageClass;

use super::cache::NodeCache;
use super::filter::{Rejection, meets};
use crate::controllers::volume::{NO_PROVISIONER, SELECTED_NODE, best_volume, reserve};
use crate::informer::Pass;
use api::kinds::{Spec, claims_of, storage_class, volume_of, waits_for_consumer};
use api::{Items, Key, Meta, Pod, Status, Store, Text};
use text::msg;

pub struct Volumes<'a> {
    cache: &'a Store,
    bound: Vec<&'a PersistentVolume>,
    /// Those that get a volume only once the pod's node is chosen.
    pub unbound: Vec<&'a PersistentVolumeClaim>,
    /// Whether another pod has a claim that is for one pod only.
    is_taken: bool,
}

impl<'a> Volumes<'a> {
    /// An error is what keeps the pod off every node alike.
    pub fn of(pod: &Pod, node_cache: &NodeCache, cache: &'a Store) -> Result<Self, String> {
        let mut volumes = Self { cache, bound: Vec::new(), unbound: Vec::new(), is_taken: false };
        for name in claims_of(pod) {
            let claim = cache.find::<PersistentVolumeClaim>(pod.namespace(), name);
            let claim = claim.ok_or_else(|| format!("persistentvolumeclaim {name:?} not found"))?;
            if claim.is_being_deleted() {
                return Err(format!("persistentvolumeclaim {name:?} is being deleted"));
            } else if claim.status().phase.text() == "Lost" {
                let volume = claim.spec().volume_name.text();
                return Err(format!(
                    "persistentvolumeclaim {name:?} bound to non-existent persistentvolume {volume:?}"
                ));
            } else if claim.status().phase.text() == "Bound" {
                volumes.bound.extend(volume_of(claim, cache));
            } else if waits_for_consumer(claim, cache) && claim.spec().volume_name.is_none() {
                volumes.unbound.push(claim);
            } else {
                return Err("pod has unbound immediate PersistentVolumeClaims".into());
            }
            let uses_it = |(other, _): (&Pod, &str)| {
                other.namespace() == pod.namespace() && claims_of(other).any(|used| used == name)
            };
            volumes.is_taken |= claim.spec().access_modes.items() == ["ReadWriteOncePod"]
                && node_cache.placed().any(uses_it);
        }
        Ok(volumes)
    }

    #[inline]
    pub fn check(&self, node: &Node) -> Result<(), Rejection> {
        if self.is_taken {
            Rejection::resolvable(
                "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod",
            )
        } else if !self.bound.iter().all(|volume| reaches(node, volume)) {
            Rejection::unresolvable("node(s) didn't match PersistentVolume's node affinity")
        } else if !self.unbound.iter().all(|claim| self.can_bind(claim, node)) {
            Rejection::unresolvable("node(s) didn't find available persistent volumes to bind")
        } else {
            Ok(())
        }
    }

    fn can_bind(&self, claim: &PersistentVolumeClaim, node: &Node) -> bool {
        if let Some(selected) = claim.annotation(SELECTED_NODE) {
            return selected == node.name();
        }
        best_volume(claim, self.cache, |volume| reaches(node, volume)).is_some()
            || storage_class(claim, self.cache).is_some_and(|class| provisions_for(class, node))
    }

    /// Reserves for each unbound claim a volume that `node` can reach, or asks for one to be made.
    pub fn prepare(&self, pass: &mut Pass, node: &Node) -> Result<(), Status> {
        for claim in &self.unbound {
            match best_volume(claim, pass.live(), |volume| reaches(node, volume)).cloned() {
                Some(volume) => reserve(pass, claim, volume)?,
                None => {
                    let words =
                        msg!("scheduler.select-node", claim = claim.name(), node = node.name());
                    pass.patch_meta(&Key::of(*claim), claim.uid(), words, |meta| {
                        let annotations = meta.annotations.get_or_insert_default();
                        annotations.insert(SELECTED_NODE.into(), node.name().into());
                    })?;
                }
            }
        }
        Ok(())
    }
}

fn provisions_for(class: &StorageClass, node: &Node) -> bool {
    let allows = |term: &TopologySelectorTerm| {
        term.match_label_expressions.items().iter().all(|rule| {
            node.labels().get(&rule.key).is_some_and(|value| rule.values.contains(value))
        })
    };
    let terms = class.allowed_topologies.items();
    class.provisioner != NO_PROVISIONER && (terms.is_empty() || terms.iter().any(allows))
}

fn reaches(node: &Node, volume: &PersistentVolume) -> bool {
    let required =
        volume.spec().node_affinity.as_ref().and_then(|affinity| affinity.required.as_ref());
    required
        .is_none_or(|required| required.node_selector_terms.iter().any(|term| meets(node, term)))
}
