//! The garbage collector: delete what has lost all its owners.
//!
//! Deleting an owner never deletes anything else by itself. The cascade happens here, afterwards,
//! one level at a time.

use k8s_openapi::api::core::v1::Event;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;

use super::Definition;
use crate::informer::EventType::Warning;
use crate::informer::{Controller, Pass};
use crate::trace::mention;
use api::{
    Change, DeleteOptions, IgnoreNotFound, Key, Kind, Meta, Object, Propagation, Resource, Status,
    Store,
};
use api::{FOREGROUND_FINALIZER, ORPHAN_FINALIZER};
use text::msg;

pub static DEFINITION: Definition = Definition {
    short_name: "garbage",
    ..Definition::new::<GarbageCollector>("garbage-collector")
};

#[derive(Clone, Debug, Default)]
pub struct GarbageCollector;

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Alive,
    /// Deleted in the foreground: it stays until its dependents have gone.
    Waiting,
    Gone,
}

impl Controller for GarbageCollector {
    fn watches(&self, kind: &'static Kind) -> bool {
        kind != Event::kind()
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        let (object, mut keys) = (change.object(), Vec::new());
        if change.new.is_none() || is_deleted_with(object, FOREGROUND_FINALIZER) {
            keys.extend(cache.dependents(object.uid()).map(|dependent| dependent.key().clone()));
        }
        let owners_changed = !change.keeps_metadata()
            && change.old.as_ref().map(Meta::owners) != change.new.as_ref().map(Meta::owners);
        if let Some(old) = change.old.as_ref().filter(|_| owners_changed) {
            let waiting =
                old.owners().iter().filter(|owner| state(owner, old, cache) == Owner::Waiting);
            keys.extend(waiting.filter_map(|owner| cache.owner_key(owner, old)));
        }
        let lacks_an_owner =
            || object.owners().iter().any(|owner| state(owner, object, cache) != Owner::Alive);
        let has_chores = [FOREGROUND_FINALIZER, ORPHAN_FINALIZER]
            .iter()
            .any(|name| is_deleted_with(object, name));
        if change.new.is_some() && (has_chores || (owners_changed && lacks_an_owner())) {
            keys.push(object.key().clone());
        }
        keys
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        match pass.live().object(key).cloned() {
            None => pass.observe(msg!("pass.gone", name = key.name)),
            Some(object) if is_deleted_with(&object, ORPHAN_FINALIZER) => {
                orphan_dependents(pass, &object)?
            }
            Some(object) if is_deleted_with(&object, FOREGROUND_FINALIZER) => {
                await_dependents(pass, &object)?
            }
            Some(object) if object.is_being_deleted() => {
                pass.observe(msg!("gc.already-going", object = mention(&object)))
            }
            Some(object) => collect(pass, &object)?,
        }
        Ok(())
    }
}

fn is_deleted_with(object: &Object, finalizer: &str) -> bool {
    object.is_being_deleted() && object.has_finalizer(finalizer)
}

/// Owners are matched by uid: a new object of the same name is a stranger.
fn state(reference: &OwnerReference, dependent: &Object, store: &Store) -> Owner {
    // An owner of a kind that the server does not know cannot be shown to be gone.
    let Some(key) = store.owner_key(reference, dependent) else { return Owner::Alive };
    match store.object(&key).filter(|owner| owner.uid() == reference.uid) {
        Some(owner) if is_deleted_with(owner, FOREGROUND_FINALIZER) => Owner::Waiting,
        Some(_) => Owner::Alive,
        None => Owner::Gone,
    }
}

fn collect(pass: &mut Pass, object: &Object) -> Result<(), Status> {
    let states: Vec<Owner> =
        object.owners().iter().map(|owner| state(owner, object, pass.live())).collect();
    let lost: Vec<&OwnerReference> = object
        .owners()
        .iter()
        .zip(&states)
        .filter(|(_, state)| **state != Owner::Alive)
        .map(|(owner, _)| owner)
        .collect();
    let Some(owner) = lost.first().map(|owner| &owner.name) else {
        pass.observe(msg!("gc.owned", object = mention(object)));
        return Ok(());
    };
    let waiting = states.contains(&Owner::Waiting);
    pass.observe(match waiting {
        true => msg!("gc.owner-waiting", object = mention(object), owner),
        false => msg!("gc.owner-gone", object = mention(object), owner),
    });
    lost.iter().for_each(|owner| warn_if_elsewhere(pass, object, owner));
    if states.contains(&Owner::Alive) {
        pass.compare(msg!("gc.other-owner"));
        return lost.iter().try_for_each(|owner| remove_owner(pass, object, &owner.uid));
    }
    pass.compare(msg!("gc.no-owner"));
    if waiting {
        break_cycle(pass, object)?;
    }
    let has_dependents = pass.cache.dependents(object.uid()).next().is_some();
    let propagation = match () {
        _ if object.has_finalizer(ORPHAN_FINALIZER) => Propagation::Orphan,
        _ if object.has_finalizer(FOREGROUND_FINALIZER) || (waiting && has_dependents) => {
            Propagation::Foreground
        }
        _ => Propagation::Background,
    };
    let options = DeleteOptions {
        propagation: Some(propagation),
        uid: Some(object.uid().into()),
        ..Default::default()
    };
    pass.delete(object.key(), &options, msg!("write.delete", object = mention(object))).map(drop)
}

/// A reference cannot reach into another namespace, so an owner there counts as gone.
fn warn_if_elsewhere(pass: &mut Pass, object: &Object, reference: &OwnerReference) {
    let OwnerReference { api_version, kind, name, uid, .. } = reference;
    let (cache, here) = (pass.cache, object.namespace());
    let Some(owner_kind) = cache.kind_of(api_version, kind).filter(|kind| kind.namespaced) else {
        return;
    };
    let is_elsewhere = |owner: &&Object| owner.uid() == uid && owner.namespace() != here;
    let Some(owner) = cache.list(owner_kind, None).find(is_elsewhere) else { return };
    pass.observe(msg!("gc.owner-elsewhere", owner = name, namespace = owner.namespace()));
    let message = format!(
        "ownerRef [{api_version}/{kind}, namespace: {here}, name: {name}, uid: {uid}] \
         does not exist in namespace {here:?}"
    );
    pass.event(object, Warning, "OwnerRefInvalidNamespace", message);
}

/// If a dependent is waiting too, the owners may form a ring in which each would wait for the next.
fn break_cycle(pass: &mut Pass, object: &Object) -> Result<(), Status> {
    let mut dependents = pass.cache.dependents(object.uid());
    let Some(dependent) = dependents.find(|it| is_deleted_with(it, FOREGROUND_FINALIZER)) else {
        return Ok(());
    };
    pass.compare(msg!("gc.cycle", dependent = mention(dependent)));
    let words = msg!("gc.unblock", object = mention(object));
    let patched = pass.patch_meta(object.key(), object.uid(), words, |meta| {
        for reference in meta.owner_references.iter_mut().flatten() {
            reference.block_owner_deletion = reference.block_owner_deletion.and(Some(false));
        }
    });
    patched.map(drop)
}

fn orphan_dependents(pass: &mut Pass, owner: &Object) -> Result<(), Status> {
    let dependents = pass.list(pass.cache.dependents(owner.uid()));
    pass.observe(msg!("gc.orphaning", object = mention(owner), count = dependents.len()));
    dependents.into_iter().try_for_each(|dependent| remove_owner(pass, dependent, owner.uid()))?;
    remove_finalizer(pass, owner, ORPHAN_FINALIZER)
}

fn await_dependents(pass: &mut Pass, owner: &Object) -> Result<(), Status> {
    let blocks = |dependent: &&Object| {
        dependent.owners().iter().any(|reference| {
            reference.uid == owner.uid() && reference.block_owner_deletion == Some(true)
        })
    };
    let count = pass.list(pass.cache.dependents(owner.uid()).filter(blocks)).len();
    pass.observe(msg!("gc.foreground", object = mention(owner), count));
    if count == 0 { remove_finalizer(pass, owner, FOREGROUND_FINALIZER) } else { Ok(()) }
}

fn remove_owner(pass: &mut Pass, dependent: &Object, owner: &str) -> Result<(), Status> {
    let words = msg!("gc.disown", object = mention(dependent));
    let patched = pass.patch_meta(dependent.key(), dependent.uid(), words, |meta| {
        meta.owner_references.get_or_insert_default().retain(|reference| reference.uid != owner);
    });
    patched.ignore_not_found()
}

pub fn remove_finalizer(pass: &mut Pass, object: &Object, finalizer: &str) -> Result<(), Status> {
    let words = msg!("gc.finalize", object = mention(object), finalizer);
    let patched = pass.patch_meta(object.key(), object.uid(), words, |meta| {
        meta.finalizers.get_or_insert_default().retain(|name| name != finalizer);
    });
    patched.map(drop)
}
