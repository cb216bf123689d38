//! How a controller comes to own what its selector matches. Upstream's `ControllerRefManager`.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;

use crate::informer::Pass;
use crate::trace::mention;
use api::{
    Change, Digest, Identity, IgnoreNotFound, Key, Kind, Meta, Object, Resource, Selector, Status,
    Store, kinds,
};
use text::msg;

pub fn controller_reference(owner: &impl Identity) -> OwnerReference {
    OwnerReference {
        api_version: owner.own_kind().api_version.into(),
        kind: owner.own_kind().name.into(),
        name: owner.name().into(),
        uid: owner.uid().into(),
        controller: Some(true),
        block_owner_deletion: Some(true),
    }
}

/// The key of the `Owner` that controls `object`, if one does.
pub fn controller_of<Owner: Resource>(object: &impl Meta, cache: &Store) -> Option<Key> {
    let reference = object.controller().filter(|reference| reference.kind == Owner::kind().name)?;
    let owner = cache.named(Owner::kind(), object.namespace(), &reference.name)?;
    (owner.uid() == reference.uid).then(|| owner.key().clone())
}

/// For owners of a kind that has no type: the one that changed, or the one that controls what did.
pub fn concerned_among(
    is_owner: impl Fn(&Kind) -> bool,
    change: &Change,
    cache: &Store,
) -> Vec<Key> {
    let sides = change.old.iter().chain(&change.new);
    let owners = sides.filter_map(|side| cache.controller_of(side)).chain([change.object()]);
    let mut keys = Vec::from_iter(
        owners.filter(|owner| is_owner(owner.kind())).map(|owner| owner.key().clone()),
    );
    keys.dedup();
    keys
}

/// Whom a change concerns: the owner that changed, or a dependent's controller before and after, or
/// any that might adopt it.
pub fn concerned<Owner: Resource>(change: &Change, cache: &Store) -> Vec<Key> {
    if change.object().key().is::<Owner>() {
        return vec![change.object().key().clone()];
    } else if cache.count(Owner::kind()) == 0 {
        return Vec::new();
    } else if change.keeps_metadata() {
        return Vec::from_iter(controller_of::<Owner>(change.object(), cache));
    }
    let is_as_before =
        |old: &&Object| change.new.as_ref().is_some_and(|new| new.controller() == old.controller());
    let sides = change.old.iter().filter(|old| !is_as_before(old)).chain(&change.new);
    let mut keys = Vec::from_iter(sides.filter_map(|side| controller_of::<Owner>(side, cache)));
    keys.dedup();
    let newly_free = |orphan: &&Object| {
        let as_before =
            |old: &Object| old.controller().is_none() && old.labels() == orphan.labels();
        orphan.controller().is_none() && !change.old.as_ref().is_some_and(as_before)
    };
    if let Some(orphan) = change.new.as_ref().filter(newly_free) {
        let selects = |owner: &&Object| {
            kinds::selector_of(owner).is_some_and(|selector| selector.matches(orphan.labels()))
        };
        keys.extend(
            cache
                .list(Owner::kind(), Some(orphan.namespace()))
                .filter(selects)
                .map(|owner| owner.key().clone()),
        );
    }
    keys
}

/// Adopts the orphans that match and releases the dependents that no longer do. Returns what
/// `owner` then has. Objects that fail `counts` are left out of all this.
pub fn claim<'a, Owner: Resource, T: Resource>(
    pass: &mut Pass<'a>,
    owner: &Owner,
    selector: &Selector,
    counts: impl Fn(&T) -> bool,
) -> Result<Vec<&'a T>, Status> {
    let counts = |digest: &Digest| digest.object.typed().is_some_and(&counts);
    let claimed = claim_digests(pass, owner, selector, T::kind(), counts)?;
    Ok(claimed.into_iter().filter_map(|digest| digest.object.typed()).collect())
}

/// The same as [`claim`], for a controller that need not look inside what it has.
pub fn claim_digests<'a, Owner: Resource>(
    pass: &mut Pass<'a>,
    owner: &Owner,
    selector: &Selector,
    kind: &'static Kind,
    counts: impl Fn(&Digest) -> bool,
) -> Result<Vec<&'a Digest>, Status> {
    let (cache, mut last) = (pass.cache, None);
    // `None` for one in another namespace. The next mostly has the same labels as the last.
    let mut is_selected = |&Digest { ref object, label_hash, .. }: &Digest| match last {
        Some((hash, verdict)) if hash == label_hash => verdict,
        _ => {
            let is_near = object.key().namespace == owner.namespace();
            let verdict = is_near.then(|| selector.matches(object.labels()));
            last.insert((label_hash, verdict)).1
        }
    };
    let (mut claimed, mut read) = (Vec::with_capacity(cache.count_under(owner.uid())), 0);
    let mut consider = |digest: &'a Digest, is_own| {
        let Some(is_selected) = is_selected(digest) else { return Ok(()) };
        read += 1;
        let object = &digest.object;
        let mine = match (is_own, is_selected) {
            _ if !counts(digest) => false,
            (true, true) => true,
            _ if owner.is_being_deleted() => false,
            (true, false) => release(pass, owner, object, selector).map(|()| false)?,
            (false, true) => !object.is_being_deleted() && adopt(pass, owner, object, selector)?,
            (false, false) => false,
        };
        if mine {
            claimed.push(digest);
        }
        Ok(())
    };
    let own = cache.digests_under(owner.uid()).try_for_each(|it| consider(it, true));
    let all =
        own.and_then(|()| cache.digests_of_orphans(kind).try_for_each(|it| consider(it, false)));
    pass.spend(read, 1);
    all.map(|()| claimed)
}

fn adopt<Owner: Resource>(
    pass: &mut Pass,
    owner: &Owner,
    orphan: &Object,
    selector: &Selector,
) -> Result<bool, Status> {
    // Adopting on behalf of an owner that has just been deleted would doom the orphan.
    let live = pass.live().object(&Key::of(owner));
    if live.is_none_or(|live| live.uid() != owner.uid() || live.is_being_deleted()) {
        return Err(Status::conflict(&Key::of(owner), "it has just been deleted"));
    }
    let words = msg!("ownership.adopt", object = mention(orphan), selector = selector.in_brief());
    let adopted = pass.patch_meta(orphan.key(), orphan.uid(), words, |meta| {
        let owners = meta.owner_references.get_or_insert_default();
        owners.retain(|reference| reference.uid != owner.uid());
        owners.push(controller_reference(owner));
    });
    let is_adopted = adopted.is_ok();
    adopted.ignore_not_found().map(|()| is_adopted)
}

fn release(
    pass: &mut Pass,
    owner: &impl Meta,
    object: &Object,
    selector: &Selector,
) -> Result<(), Status> {
    let words = msg!("ownership.release", object = mention(object), selector = selector.in_brief());
    let released = pass.patch_meta(object.key(), object.uid(), words, |meta| {
        meta.owner_references
            .get_or_insert_default()
            .retain(|reference| reference.uid != owner.uid());
    });
    released.ignore_not_found()
}
