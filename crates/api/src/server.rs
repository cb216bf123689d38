//! The API server's state: the store, the clock, and the writes that watchers have yet to hear of.

use std::time::Duration;

use imbl::{OrdMap, OrdSet};
use k8s_openapi::api::core::v1::Event;

use super::admission::{self, Plugin};
use super::names::Names;
use super::{
    Change, Demand, Key, Meta, Object, PinnedHashes, Pod, Resource, Seed, Status, Store, Time,
    kinds,
};

const EVENT_LIFETIME: Duration = Duration::from_secs(3600);

#[derive(Clone, Debug)]
pub struct Api {
    store: Store,
    version: u64,
    now: Time,
    seed: Seed,
    limits: Limits,
    pub(crate) names: Names,
    /// Events by the time at which they may expire, and by a number that tells them apart.
    expiries: OrdMap<(Time, u64), Key>,
    expiries_made: u64,
    /// The leases that the clock renews.
    beating: OrdSet<Key>,
    /// The plugins that every write goes through.
    pub admission: &'static [&'static dyn Plugin],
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
    pub(crate) pods: usize,
}

impl Limits {
    pub fn for_nodes(nodes: usize) -> Self {
        let replicas = (110 * nodes).max(10_000);
        // A rollout with a full surge briefly holds three sets: terminating, old and new.
        Self { replicas, pods: 3 * replicas }
    }
}

impl Api {
    pub fn new(seed: Seed, now: Time, limits: Limits) -> Self {
        Self {
            store: Store::default(),
            version: 0,
            now,
            seed,
            limits,
            names: Names::new(seed),
            expiries: OrdMap::new(),
            expiries_made: 0,
            beating: OrdSet::new(),
            admission: admission::PLUGINS,
            demand: Demand::default(),
            is_reachable: true,
            pinned_hashes: PinnedHashes::default(),
            changes: Vec::new(),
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
        self.store.count(Pod::kind())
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
        while let Some(&(place @ (due, _), _)) = self.expiries.get_min()
            && due <= now
            && let Some(key) = self.expiries.remove(&place)
        {
            match self.store.object(&key).and_then(Object::event_last_seen) {
                Some(seen) if seen + EVENT_LIFETIME > due => self.expire_later(&key, seen),
                _ => self.copy_in(&key, None),
            }
        }
        let beat = kinds::last_beat(now);
        if beat > std::mem::replace(&mut self.now, now) {
            self.store.renew_leases(&self.beating, beat);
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
        if let Some(object) = self.store.object(key) {
            self.commit(object.clone());
        }
    }

    /// Stores what another API server has said, as it is.
    pub fn copy_in(&mut self, key: &Key, object: Option<Object>) {
        self.store.set(key, object);
    }

    /// Stores a write that a recording holds, unchecked, and tells the watchers.
    pub fn play(&mut self, key: &Key, new: Option<Object>) {
        let old = self.store.object(key).cloned();
        match (&old, &new) {
            (None, None) => return,
            (None, Some(new)) if let Some(event) = new.typed::<Event>() => {
                let seen =
                    self.now.min((kinds::last_seen(event) + Duration::from_secs(1)).just_before());
                self.expire_later(key, seen);
            }
            (None, Some(new)) => self.names.note(new),
            _ => {}
        }
        let version =
            new.as_ref().and_then(|new| new.resource_version().unwrap_or_default().parse().ok());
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

    /// What has become of one object over the changes after the first `skipped`.
    pub fn change_to(&self, key: &Key, skipped: usize) -> Change {
        let mut own = self.changes[skipped..].iter().filter(|change| change.object().key() == key);
        match (own.next(), own.next_back()) {
            (Some(first), last) => {
                Change { old: first.old.clone(), new: last.unwrap_or(first).new.clone() }
            }
            _ => Change {
                old: self.store.object(key).cloned(),
                new: self.store.object(key).cloned(),
            },
        }
    }

    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    pub fn get(&self, key: &Key) -> Result<&Object, Status> {
        self.store.object(key).ok_or_else(|| Status::not_found(key))
    }

    /// Stores `new` as the next version, and tells the watchers.
    pub(crate) fn commit(&mut self, mut new: Object) -> Object {
        self.version += 1;
        new.set_resource_version(self.version);
        let old = self.store.set(new.key(), Some(new.clone()));
        self.changes.push(Change { old, new: Some(new.clone()) });
        new
    }

    /// Removes an object for good, and tells the watchers.
    pub(crate) fn remove(&mut self, old: Object) {
        self.version += 1;
        self.store.set(old.key(), None);
        self.changes.push(Change { old: Some(old), new: None });
    }

    pub(crate) fn generate_name(&mut self, prefix: &Key) -> Key {
        self.names.generate(prefix, &self.store)
    }

    pub(crate) fn expire_later(&mut self, event: &Key, last_seen: Time) {
        self.expiries_made += 1;
        self.expiries.insert((last_seen + EVENT_LIFETIME, self.expiries_made), event.clone());
    }
}
