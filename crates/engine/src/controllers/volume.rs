//! The volume controller: match each claim with a volume, making one if its class can, and keep both
//! from being deleted while they are in use.
//!
//! Upstream has a binder, two protection controllers and an external provisioner for this.

mod provisioning;

use k8s_openapi::api::core::v1::{
    ObjectReference, PersistentVolume, PersistentVolumeClaim, PersistentVolumeClaimStatus,
};
use k8s_openapi::api::storage::v1::StorageClass;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use super::Definition;
use super::garbagecollector::remove_finalizer;
use crate::informer::EventType::Normal;
use crate::informer::{Controller, Pass};
use api::kinds::{
    CLAIM_PROTECTION, PodExt, Spec, VOLUME_PROTECTION, claimed_storage, claims_of,
    waits_for_consumer,
};
use api::{
    Change, DeleteOptions, Entries, Items, Key, Kind, Meta, MetaMut, Pod, Quantity, Resource,
    Selector, Status, Store, Text,
};
pub(super) use provisioning::NO_PROVISIONER;
use provisioning::provision;
pub use provisioning::{PROVISIONER, advice_on_class};
use text::msg;

/// The annotation by which the scheduler asks for a volume that suits a node.
pub(super) const SELECTED_NODE: &str = "volume.kubernetes.io/selected-node";

pub static DEFINITION: Definition = Definition {
    event_source: "persistentvolume-controller",
    ..Definition::new::<VolumeController>("volume")
};

#[derive(Clone, Debug, Default)]
pub struct VolumeController;

impl Controller for VolumeController {
    fn watches(&self, kind: &'static Kind) -> bool {
        [PersistentVolumeClaim::kind(), PersistentVolume::kind(), StorageClass::kind(), Pod::kind()]
            .contains(&kind)
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        let object = change.object();
        let is_unbound = |claim: &&PersistentVolumeClaim| claim.status().phase.text() != "Bound";
        if let Some(pod) = object.typed::<Pod>() {
            let claims = claims_of(pod)
                .filter_map(|name| cache.find::<PersistentVolumeClaim>(pod.namespace(), name));
            return claims
                .filter(|claim| is_unbound(claim) || claim.is_being_deleted())
                .map(Key::of)
                .collect();
        }
        match object.typed::<PersistentVolumeClaim>() {
            Some(claim) if change.new.is_none() => Vec::from_iter(
                claim
                    .spec()
                    .volume_name
                    .as_ref()
                    .map(|name| Key::new(PersistentVolume::kind(), "", name)),
            ),
            Some(claim) => vec![Key::of(claim)],
            None => object
                .typed::<PersistentVolume>()
                .map(Key::of)
                .into_iter()
                .chain(cache.all().filter(is_unbound).map(Key::of))
                .collect(),
        }
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        if let Some(claim) = pass.live().get::<PersistentVolumeClaim>(key).cloned() {
            sync_claim(pass, &claim)
        } else if let Some(volume) = pass.live().get::<PersistentVolume>(key).cloned() {
            sync_volume(pass, &volume)
        } else {
            pass.observe(msg!("pass.gone", name = key.name));
            Ok(())
        }
    }
}

fn sync_claim(pass: &mut Pass, claim: &PersistentVolumeClaim) -> Result<(), Status> {
    let uses = |pod: &&Pod| pod.node().is_some() && claims_of(pod).any(|name| name == claim.name());
    let (name, user) = (claim.name(), pass.cache.within::<Pod>(claim.namespace()).find(uses));
    match user {
        Some(pod) if claim.is_being_deleted() => {
            pass.observe(msg!("volume.in-use", claim = name, pod = pod.short_name()))
        }
        None if claim.is_being_deleted() => return release(pass, claim, CLAIM_PROTECTION),
        _ if claim.status().phase.text() == "Bound" => {
            pass.observe(msg!("volume.bound", claim = name))
        }
        _ if waits_for_consumer(claim, pass.cache) && !is_placed(claim, pass.cache) => {
            pass.observe(msg!("volume.no-consumer", claim = name));
            pass.event(
                claim,
                Normal,
                "WaitForFirstConsumer",
                "waiting for first consumer to be created before binding".into(),
            );
        }
        _ => {
            pass.observe(msg!(
                "volume.wants",
                claim = name,
                size = claimed_storage(claim).to_string()
            ));
            // For a class that waits, it is the scheduler that picks among the free volumes.
            let waits = waits_for_consumer(claim, pass.cache) && claim.spec().volume_name.is_none();
            let is_allowed =
                |volume: &PersistentVolume| !waits || volume.spec().claim_ref.is_some();
            return match best_volume(claim, pass.live(), is_allowed).cloned() {
                Some(volume) => bind(pass, claim, volume),
                None => provision(pass, claim),
            };
        }
    }
    Ok(())
}

/// Whether the scheduler, or the claim's author, has said where its volume is to come from.
fn is_placed(claim: &PersistentVolumeClaim, store: &Store) -> bool {
    claim.annotation(SELECTED_NODE).is_some()
        || claim.spec().volume_name.is_some()
        || best_volume(claim, store, |volume| volume.spec().claim_ref.is_some()).is_some()
}

/// The one that is reserved for the claim, or else the smallest that will do.
pub(super) fn best_volume<'a>(
    claim: &PersistentVolumeClaim,
    store: &'a Store,
    is_allowed: impl Fn(&PersistentVolume) -> bool,
) -> Option<&'a PersistentVolume> {
    let fitting = store.all::<PersistentVolume>().filter(|volume| fits(volume, claim));
    let is_free = |volume: &PersistentVolume| volume.spec().claim_ref.is_none();
    let candidates = fitting.filter(|volume| !is_free(volume) || is_allowed(volume));
    candidates
        .min_by_key(|volume| (is_free(volume), size(volume).units()))
        .filter(|volume| is_allowed(volume))
}

fn size(volume: &PersistentVolume) -> Quantity {
    volume.spec().capacity.entries().get("storage").map(Quantity::of).unwrap_or_default()
}

fn fits(volume: &PersistentVolume, claim: &PersistentVolumeClaim) -> bool {
    let (has, wants) = (volume.spec(), claim.spec());
    let is_meant = |named: &ObjectReference| {
        named.name.text() == claim.name()
            && named.namespace.text() == claim.namespace()
            && ["", claim.uid()].contains(&named.uid.text())
    };
    has.claim_ref.as_ref().is_none_or(is_meant)
        && !volume.is_being_deleted()
        && ["", volume.name()].contains(&wants.volume_name.text())
        && has.storage_class_name.text() == wants.storage_class_name.text()
        && wants.access_modes.items().iter().all(|mode| has.access_modes.items().contains(mode))
        && wants
            .selector
            .as_ref()
            .is_none_or(|selector| Selector::of(selector).matches(volume.labels()))
        && !claimed_storage(claim).exceeds(size(volume))
}

fn annotate(object: &mut impl MetaMut, names: &[&str], value: &str) {
    object
        .meta_mut()
        .annotations
        .get_or_insert_default()
        .extend(names.iter().map(|&name| (name.into(), value.into())));
}

fn reference(claim: &PersistentVolumeClaim) -> Option<ObjectReference> {
    let ObjectMeta { name, namespace, uid, .. } = claim.metadata.clone();
    Some(ObjectReference {
        api_version: Some("v1".into()),
        kind: Some("PersistentVolumeClaim".into()),
        name,
        namespace,
        uid,
        ..Default::default()
    })
}

pub(super) fn reserve(
    pass: &mut Pass,
    claim: &PersistentVolumeClaim,
    mut volume: PersistentVolume,
) -> Result<(), Status> {
    if volume.spec().claim_ref.is_none() {
        annotate(&mut volume, &["pv.kubernetes.io/bound-by-controller"], "yes");
    }
    volume.spec.get_or_insert_default().claim_ref = reference(claim);
    pass.update(volume, msg!("volume.reserve", claim = claim.name())).map(drop)
}

/// The volume is written first, so that a stop in between leaves it reserved and not shared.
fn bind(
    pass: &mut Pass,
    claim: &PersistentVolumeClaim,
    volume: PersistentVolume,
) -> Result<(), Status> {
    let (spec, mut claim) = (volume.spec().clone(), claim.clone());
    reserve(pass, &claim, volume.clone())?;
    annotate(
        &mut claim,
        &["pv.kubernetes.io/bind-completed", "pv.kubernetes.io/bound-by-controller"],
        "yes",
    );
    claim.spec.get_or_insert_default().volume_name = Some(volume.name().into());
    pass.update(claim.clone(), msg!("volume.bind", claim = claim.name()))?;
    let status = PersistentVolumeClaimStatus {
        phase: Some("Bound".into()),
        access_modes: spec.access_modes,
        capacity: spec.capacity,
        ..Default::default()
    };
    pass.patch_status(&claim, |claim| claim.status = Some(status)).map(drop)
}

fn sync_volume(pass: &mut Pass, volume: &PersistentVolume) -> Result<(), Status> {
    let claim = volume.spec().claim_ref.as_ref().filter(|named| named.uid.is_some());
    let exists = |named: &ObjectReference| {
        pass.live()
            .find::<PersistentVolumeClaim>(named.namespace.text(), named.name.text())
            .is_some_and(|claim| claim.uid() == named.uid.text())
    };
    let phase = claim.map_or("Available", |claim| if exists(claim) { "Bound" } else { "Released" });
    pass.observe(msg!("volume.phase", volume = volume.name(), phase));
    pass.patch_status(volume, |volume| {
        volume.status.get_or_insert_default().phase = Some(phase.into())
    })?;
    if phase != "Bound" && volume.is_being_deleted() {
        return release(pass, volume, VOLUME_PROTECTION);
    }
    if phase == "Released" && volume.spec().persistent_volume_reclaim_policy.text() == "Delete" {
        pass.delete(&Key::of(volume), &DeleteOptions::default(), msg!("volume.reclaim"))?;
    }
    Ok(())
}

fn release(pass: &mut Pass, object: &impl Resource, finalizer: &str) -> Result<(), Status> {
    match pass.live().object(&Key::of(object)).cloned() {
        Some(live) => remove_finalizer(pass, &live, finalizer),
        None => Ok(()),
    }
}
