//! Creating and updating objects, and telling watchers.

use std::time::Duration;

use imbl::{OrdMap, OrdSet};
use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::api::core::v1::{Event, Namespace, Pod};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use super::apply::settle_ownership;
use super::kinds::{self, Spec};
use super::object::Body;
use super::validation::{self, Checks};
use super::{
    Demand, Key, Kind, Meta, Object, PinnedHashes, Resource, Seed, Status, Store, Text, Time,
    looks_generated,
};
use text::msg;

const EVENT_LIFETIME: Duration = Duration::from_secs(3600);
/// A generated name must fit a DNS label with its five random characters.
const LONGEST_PREFIX: usize = 58;

#[derive(Clone, Debug)]
pub struct Api {
    store: Store,
    version: u64,
    now: Time,
    seed: Seed,
    limits: Limits,
    pods: usize,
    /// How many names each prefix has produced.
    generated: OrdMap<Key, u64>,
    /// The uid that each name was last given, so that a namesake gets another. Generated names and
    /// those of Events are left out: they are not used twice, and there is no end to them.
    last_uids: OrdMap<Key, String>,
    /// Events by the time at which they may expire.
    expiries: OrdSet<(Time, Key)>,
    /// The leases that the clock renews.
    beating: OrdSet<Key>,
    pub demand: Demand,
    pub is_reachable: bool,
    pub pinned_hashes: PinnedHashes,
    /// Writes that no watcher has been told of yet.
    changes: Vec<Change>,
}

/// What a real cluster leaves to its hardware, and we must refuse.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub replicas: usize,
    pods: usize,
}

impl Limits {
    pub fn for_nodes(nodes: usize) -> Self {
        let replicas = (110 * nodes).max(10_000);
        // A rollout with a full surge briefly holds three sets: terminating, old and new.
        Self { replicas, pods: 3 * replicas }
    }
}

/// One write, as a watch reports it. `old` is missing for a creation, `new` for a removal.
#[derive(Clone, Debug)]
pub struct Change {
    pub old: Option<Object>,
    pub new: Option<Object>,
}

impl Change {
    /// The latest version that there was.
    pub fn object(&self) -> &Object {
        self.new.as_ref().or(self.old.as_ref()).expect("a change has at least one side")
    }

    pub fn event_type(&self) -> &'static str {
        match (&self.old, &self.new) {
            (None, _) => "ADDED",
            (_, None) => "DELETED",
            _ => "MODIFIED",
        }
    }

    pub fn sides<T: Resource>(&self) -> (Option<&T>, Option<&T>) {
        (self.old.as_ref().and_then(Object::typed), self.new.as_ref().and_then(Object::typed))
    }
}

impl Api {
    pub fn new(seed: Seed, now: Time, limits: Limits) -> Self {
        let (store, generated, expiries, beating, demand, changes) = Default::default();
        Self {
            store,
            version: 0,
            now,
            seed,
            limits,
            pods: 0,
            generated,
            last_uids: OrdMap::new(),
            expiries,
            beating,
            demand,
            is_reachable: true,
            pinned_hashes: PinnedHashes::default(),
            changes,
        }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The resourceVersion of the latest write.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn pod_count(&self) -> usize {
        self.pods
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Moves the clock. Events that have not been repeated for an hour go.
    pub fn advance_to(&mut self, now: Time) {
        while let Some((due, key)) = self.expiries.get_min().filter(|(due, _)| *due <= now).cloned()
        {
            self.expiries.remove_min();
            match self
                .store
                .get::<Event>(&key)
                .map(|event| kinds::last_seen(event) + EVENT_LIFETIME)
            {
                Some(later) if later > due => drop(self.expiries.insert((later, key))),
                _ => drop(self.store.set(&key, None)),
            }
        }
        let beat = kinds::last_beat(now);
        if beat > std::mem::replace(&mut self.now, now) {
            for key in &self.beating {
                let Some(mut lease) = self.store.get::<Lease>(key).cloned() else { continue };
                kinds::renew(&mut lease, beat);
                self.store.set(key, Some(Object::new(key.clone(), Box::new(lease))));
            }
        }
    }

    /// Starts or stops the renewal of a lease. See [`kinds::node_lease`].
    pub fn set_beating(&mut self, lease: &Key, is_beating: bool) {
        if is_beating {
            self.beating.insert(lease.clone())
        } else {
            self.beating.remove(lease)
        };
        self.touch(lease);
    }

    /// For a lease whose first beat a recording has written.
    pub fn start_beating_unnoticed(&mut self, lease: &Key) {
        self.beating.insert(lease.clone());
    }

    /// Gives an object a new resourceVersion, as any writer would.
    pub fn touch(&mut self, key: &Key) {
        if let Some(body) = self.store.object(key).map(|object| object.body().boxed()) {
            self.commit(key.clone(), body);
        }
    }

    /// Stores what another API server has said, as it is.
    pub fn copy_in(&mut self, key: &Key, object: Option<Object>) {
        self.pods += usize::from(key.is::<Pod>() && object.is_some());
        let old = self.store.set(key, object);
        self.pods -= usize::from(key.is::<Pod>() && old.is_some());
    }

    /// Stores a write that a recording holds, unchecked, and tells the watchers.
    pub fn play(&mut self, key: &Key, new: Option<Object>) {
        let old = self.store.object(key).cloned();
        match (&old, &new) {
            (None, None) => return,
            (None, Some(new)) if let Some(event) = new.typed::<Event>() => {
                let seen =
                    self.now.min((kinds::last_seen(event) + Duration::from_secs(1)).just_before());
                self.expiries.insert((seen + EVENT_LIFETIME, key.clone()));
            }
            (None, Some(new))
                if looks_generated(new.short_name()) && new.short_name() != new.name() =>
            {
                let prefix = Key { name: new.meta().generate_name.text().into(), ..key.clone() };
                *self.generated.entry(prefix).or_default() += 1;
            }
            (None, Some(new)) => drop(self.last_uids.insert(key.clone(), new.uid().into())),
            _ => {}
        }
        let version = new.as_ref().and_then(|own| own.meta().resource_version.text().parse().ok());
        self.version = self.version.max(version.unwrap_or(self.version + 1).min(u32::MAX.into()));
        self.copy_in(key, new.clone());
        self.changes.push(Change { old, new });
    }

    /// Takes back the writes that no watcher has been told of.
    pub fn undo_changes(&mut self) {
        for change in self.take_changes().into_iter().rev() {
            self.copy_in(change.object().key(), change.old.clone());
            self.version -= 1;
        }
    }

    pub fn is_beating(&self, lease: &Key) -> bool {
        self.beating.contains(lease) && self.store.object(lease).is_some()
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    pub fn get(&self, key: &Key) -> Result<&Object, Status> {
        self.store.object(key).ok_or_else(|| Status::not_found(key))
    }

    pub fn create<T: Resource>(&mut self, object: T) -> Result<Object, Status> {
        self.create_body(T::kind(), Box::new(object))
    }

    /// Writes all but the status. Refused if the object has changed since it was read.
    pub fn update<T: Resource>(&mut self, object: T) -> Result<Object, Status> {
        self.update_body(&Key::of(&object), Box::new(object))
    }

    /// Writes the status and the annotations.
    pub fn update_status<T: Resource>(&mut self, object: T) -> Result<Object, Status> {
        self.update_status_body(&Key::of(&object), Box::new(object))
    }

    /// Edits the status of the latest version, as a patch with a uid precondition does.
    pub fn patch_status<T: Resource>(
        &mut self,
        key: &Key,
        uid: &str,
        edit: impl FnOnce(&mut T),
    ) -> Result<Object, Status> {
        let old = self.store.get::<T>(key).filter(|own| own.uid() == uid);
        let mut new = Box::new(old.ok_or_else(|| Status::not_found(key))?.clone());
        edit(&mut new);
        self.replace_status(self.get(key)?.clone(), new)
    }

    /// Edits the metadata of the latest version, as a patch with a uid precondition does.
    pub fn patch_meta(
        &mut self,
        key: &Key,
        uid: &str,
        edit: impl FnOnce(&mut ObjectMeta),
    ) -> Result<Object, Status> {
        let mut body = self.get(key)?.body().boxed();
        body.meta_mut().uid = Some(uid.into());
        edit(body.meta_mut());
        self.update_body(key, body)
    }

    /// The `binding` subresource: the one way to give an existing pod a node.
    pub fn bind(&mut self, pod: &Pod, node: &str) -> Result<Object, Status> {
        let key = Key::of(pod);
        let stored = self.store.get::<Pod>(&key).filter(|stored| stored.uid() == pod.uid());
        let mut pod = stored.ok_or_else(|| Status::not_found(&key))?.clone();
        if let Some(node) = &pod.spec().node_name {
            let why = format!("pod {} is already assigned to node {node:?}", key.name);
            return Err(Status::conflict(&key, &why));
        }
        if pod.is_being_deleted() {
            let why = format!("pod {} is being deleted, cannot be assigned to a host", key.name);
            return Err(Status::conflict(&key, &why));
        }
        pod.spec.get_or_insert_default().node_name = Some(node.into());
        let scheduled = kinds::pod_condition("PodScheduled", Ok(()));
        kinds::set_pod_condition(pod.status.get_or_insert_default(), scheduled, self.now);
        Ok(self.commit(key, Box::new(pod)))
    }

    pub(crate) fn create_body(
        &mut self,
        kind: &'static Kind,
        mut body: Box<dyn Body>,
    ) -> Result<Object, Status> {
        let prefix = body.meta().generate_name.text().to_owned();
        let asked = Key::new(
            kind,
            body.namespace(),
            if body.name().is_empty() { &prefix } else { body.name() },
        );
        self.check_room_for(&asked)?;
        let is_generated = body.name().is_empty() && !prefix.is_empty();
        if is_generated {
            body.meta_mut().name = Some(self.generate_name(&asked));
        }
        let key = Key::new(kind, body.namespace(), body.name());
        let meta = body.meta_mut();
        meta.namespace = kind.namespaced.then(|| key.namespace.to_string());
        meta.uid = Some(self.uid_for(&key, is_generated));
        meta.creation_timestamp = Some(self.now.stamp());
        meta.generation = kind.has_generation.then_some(1);
        (meta.deletion_timestamp, meta.deletion_grace_period_seconds) = (None, None);
        body.set_status_from(None);
        self.admit(&key, body.as_mut(), None)?;
        let quotas = self.quotas_after(&key, body.as_ref(), None)?;
        if let Some(existing) = self.store.object(&key) {
            let mut refusal = Status::already_exists(&key);
            if existing.is_being_deleted() {
                refusal.message.insert_str(0, "object is being deleted: ");
            }
            return Err(refusal);
        }
        if key.is::<Event>() {
            self.expiries.insert((self.now + EVENT_LIFETIME, key.clone()));
        } else if !is_generated {
            self.last_uids.insert(key.clone(), body.uid().into());
        }
        self.pods += usize::from(key.is::<Pod>());
        self.charge(quotas);
        settle_ownership(kind, None, body.as_mut(), self.now);
        Ok(self.commit(key, body))
    }

    pub(crate) fn update_body(
        &mut self,
        key: &Key,
        mut body: Box<dyn Body>,
    ) -> Result<Object, Status> {
        let old = self.current_for(key, body.meta())?;
        let (meta, kept) = (body.meta_mut(), old.meta().clone());
        (meta.uid, meta.namespace, meta.resource_version) =
            (kept.uid, kept.namespace, kept.resource_version);
        (meta.creation_timestamp, meta.generation) = (kept.creation_timestamp, kept.generation);
        meta.deletion_timestamp = kept.deletion_timestamp;
        meta.deletion_grace_period_seconds = kept.deletion_grace_period_seconds;
        meta.managed_fields = meta.managed_fields.take().or(kept.managed_fields);
        meta.finalizers.take_if(|finalizers| finalizers.is_empty());
        meta.owner_references.take_if(|owners| owners.is_empty());
        body.set_status_from(Some(old.body()));
        self.admit(key, body.as_mut(), Some(old.body()))?;
        if body.spec_differs(old.body()) {
            body.meta_mut().generation = kept.generation.map(|generation| generation + 1);
        }
        let quotas = self.quotas_after(key, body.as_ref(), Some(&old))?;
        self.charge(quotas);
        let object = self.replace(old, body);
        self.clean_up_after(key);
        Ok(object)
    }

    pub(crate) fn update_status_body(
        &mut self,
        key: &Key,
        sent: Box<dyn Body>,
    ) -> Result<Object, Status> {
        let old = self.current_for(key, sent.meta())?;
        if key.kind.rules.is_some_and(|rules| !rules.has_status()) {
            return Err(Status::not_found(key));
        }
        let mut body = old.body().boxed();
        body.set_status_from(Some(sent.as_ref()));
        let meta = body.meta_mut();
        meta.annotations.clone_from(&sent.meta().annotations);
        meta.managed_fields = sent.meta().managed_fields.clone().or(meta.managed_fields.take());
        self.replace_status(old, body)
    }

    fn replace_status(&mut self, old: Object, body: Box<dyn Body>) -> Result<Object, Status> {
        let mut checks = Checks::default();
        body.validate_status(&mut checks);
        checks.verdict(old.key())?;
        Ok(self.replace(old, body))
    }

    /// The stored object, if it is still the one that the writer read.
    fn current_for(&self, key: &Key, sent: &ObjectMeta) -> Result<Object, Status> {
        let stored = self.get(key)?;
        check_uid(stored, sent.uid.as_deref())?;
        if sent.resource_version.is_some()
            && sent.resource_version != stored.meta().resource_version
        {
            let why = "the object has been modified; please apply your changes to the latest version and try again";
            return Err(Status::conflict(key, why));
        }
        Ok(stored.clone())
    }

    fn admit(&self, key: &Key, body: &mut dyn Body, old: Option<&dyn Body>) -> Result<(), Status> {
        body.admit(old, self)?;
        let mut checks = Checks::default();
        validation::metadata(key.kind, body.meta(), old.map(Meta::meta), &mut checks);
        body.validate(old, &mut checks);
        checks.verdict(key)
    }

    fn check_room_for(&self, key: &Key) -> Result<(), Status> {
        if key.is::<Pod>() && self.pods >= self.limits.pods {
            return Err(Status::forbidden(
                key,
                msg!("limit.pods", limit = self.limits.pods).in_english(),
            ));
        }
        if !key.kind.namespaced {
            return Ok(());
        }
        let namespace = &key.namespace;
        if self.get(&Key::new(Namespace::kind(), "", namespace))?.is_being_deleted() {
            let why = format!(
                "unable to create new content in namespace {namespace} because it is being terminated"
            );
            return Err(Status::forbidden(key, why));
        }
        Ok(())
    }

    /// Depends only on the seed, the prefix and how often that was used.
    fn generate_name(&mut self, prefix: &Key) -> String {
        let start: String = prefix.name.chars().take(LONGEST_PREFIX).collect();
        let mut lot = self.seed.of(&start);
        // The usual pods go by their prefix alone, as in the recordings that name them.
        if !prefix.is::<Pod>() || prefix.namespace != "default" {
            lot = lot.of(prefix.kind.name).of(&prefix.namespace);
        }
        let used = self
            .generated
            .entry(Key { name: start.as_str().into(), ..prefix.clone() })
            .or_default();
        loop {
            *used += 1;
            let name = format!("{start}{}", lot.nth(*used).suffix());
            if self.store.object(&Key::new(prefix.kind, &prefix.namespace, &name)).is_none() {
                return name;
            }
        }
    }

    /// Uids break ties, so one depends on its own object alone.
    fn uid_for(&self, key: &Key, is_generated: bool) -> String {
        let last = self.last_uids.get(key).map_or("", String::as_str);
        let name = self.seed.of(key.kind.name).of(key.kind.group).of(&key.namespace).of(&key.name);
        name.of(last).nth(is_generated.into()).uid()
    }

    /// Stores the next version. A write that changes nothing wakes nobody.
    pub(crate) fn replace(&mut self, old: Object, mut body: Box<dyn Body>) -> Object {
        settle_ownership(old.kind(), Some(old.body()), body.as_mut(), self.now);
        if body.equals(old.body()) {
            return old;
        }
        if !super::deletion::is_over(body.as_ref()) {
            return self.commit(old.key().clone(), body);
        }
        self.version += 1;
        self.pods -= usize::from(old.key().is::<Pod>());
        self.store.set(old.key(), None);
        let last = Object::new(old.key().clone(), body);
        self.changes.push(Change { old: Some(old), new: None });
        last
    }

    fn commit(&mut self, key: Key, mut body: Box<dyn Body>) -> Object {
        self.version += 1;
        body.meta_mut().resource_version = Some(self.version.to_string());
        let object = Object::new(key, body);
        let old = self.store.set(object.key(), Some(object.clone()));
        self.changes.push(Change { old, new: Some(object.clone()) });
        object
    }
}

/// Guards against writing to a namesake of the object that was meant.
pub(crate) fn check_uid(stored: &Object, uid: Option<&str>) -> Result<(), Status> {
    match uid {
        Some(uid) if uid != stored.uid() => {
            let found = stored.uid();
            let why = format!(
                "Precondition failed: UID in precondition: {uid}, UID in object meta: {found}"
            );
            Err(Status::conflict(stored.key(), &why))
        }
        _ => Ok(()),
    }
}
