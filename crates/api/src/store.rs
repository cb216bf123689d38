//! Objects by key, with indexes. The API server has one, and so has each controller, as its cache.

mod index;
mod leases;
mod owners;

use std::collections::BTreeSet;
use std::sync::Arc;

use imbl::ordmap::DiffItem;
use imbl::{OrdMap, OrdSet};
use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::api::core::v1::Event;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use smol_str::SmolStr;

use self::index::Index;
use self::leases::Leases;
use self::owners::Owners;
use super::key::Lookup;
use super::kinds::{self, PodExt};
use super::{Key, Kind, Meta, Object, Pod, Resource, Time, custom};

type Objects = OrdMap<Key, Object>;

/// Cloning is cheap: the maps are persistent.
#[derive(Clone, Debug, Default)]
pub struct Store {
    /// A map for each other kind that has objects, in the order of the kinds.
    objects: Arc<Vec<(&'static Kind, Objects)>>,
    /// These two are most of what is read and written. [`Self::without_events`] leaves the Events behind.
    pods: Objects,
    events: Objects,
    leases: Leases,
    owners: Owners,
    /// It holds only keys, so a write that leaves a pod where it is does not touch it.
    by_node: OrdMap<SmolStr, OrdSet<Key>>,
    by_label: Index,
    /// Services, budgets and policies, by their selectors and addresses.
    by_selector: Index,
    /// By the name of their definition.
    custom_kinds: OrdMap<SmolStr, &'static Kind>,
}

/// One write, as a watch reports it. `old` is missing for a creation, `new` for a removal.
#[derive(Clone, Debug)]
pub struct Change {
    pub old: Option<Object>,
    pub new: Option<Object>,
}

impl Change {
    /// The latest version that there was.
    #[inline]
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

    /// Whether the two versions are known to have the same metadata, but for the resourceVersion.
    /// Most writes of a pod are such, and it is told at a glance.
    pub fn keeps_metadata(&self) -> bool {
        keeps_metadata(self.old.as_ref(), self.new.as_ref())
    }

    pub fn sides<T: Resource>(&self) -> (Option<&T>, Option<&T>) {
        (self.old.as_ref().and_then(Object::typed), self.new.as_ref().and_then(Object::typed))
    }
}

impl Store {
    #[inline]
    fn of_kind(&self, kind: &'static Kind) -> Option<&Objects> {
        if kind == Pod::kind() {
            return Some(&self.pods);
        } else if kind == Event::kind() {
            return Some(&self.events);
        } else if kind == Lease::kind() {
            return Some(self.leases.all());
        }
        self.objects.iter().find(|(own, _)| kind == *own).map(|(_, objects)| objects)
    }

    fn of_kind_mut(&mut self, kind: &'static Kind) -> &mut Objects {
        if kind == Pod::kind() {
            return &mut self.pods;
        } else if kind == Event::kind() {
            return &mut self.events;
        } else if kind == Lease::kind() {
            return self.leases.all_mut();
        }
        let all = Arc::make_mut(&mut self.objects);
        let index = all.iter().position(|(own, _)| kind == *own).unwrap_or_else(|| {
            let index = all.partition_point(|(own, _)| *own < kind);
            all.insert(index, (kind, Objects::new()));
            index
        });
        &mut all[index].1
    }

    /// A copy for the controllers, none of which reads Events. While no copy holds them, the next
    /// Event is written in place.
    pub fn without_events(&self) -> Self {
        Self { events: Objects::new(), ..self.clone() }
    }

    pub fn object(&self, key: &Key) -> Option<&Object> {
        self.of_kind(key.kind)?.get(key)
    }

    #[inline]
    pub fn count(&self, kind: &'static Kind) -> usize {
        if kind == Lease::kind() {
            self.leases.count()
        } else {
            self.of_kind(kind).map_or(0, OrdMap::len)
        }
    }

    pub fn get<T: Resource>(&self, key: &Key) -> Option<&T> {
        if key.is::<T>() { self.object(key)?.typed() } else { None }
    }

    pub fn named(&self, kind: &'static Kind, namespace: &str, name: &str) -> Option<&Object> {
        self.of_kind(kind)?.get(&Lookup::new(kind, namespace, name))
    }

    pub fn find<T: Resource>(&self, namespace: &str, name: &str) -> Option<&T> {
        self.named(T::kind(), namespace, name)?.typed()
    }

    /// The built-in kinds, and then those that definitions have added.
    pub fn kinds(&self) -> impl Iterator<Item = &'static Kind> {
        kinds::ALL.iter().chain(self.custom_kinds.values()).copied()
    }

    /// The kind that a manifest's `apiVersion` and `kind` name.
    pub fn kind_of(&self, api_version: &str, name: &str) -> Option<&'static Kind> {
        self.kinds().find(|kind| kind.name == name && kind.api_version == api_version)
    }

    pub fn kind_called(&self, word: &str) -> Option<&'static Kind> {
        self.kinds().find(|kind| kind.is_called(word))
    }

    /// The object that `reference` points at from `dependent`, whether or not it exists.
    pub fn owner_key(&self, reference: &OwnerReference, dependent: &impl Meta) -> Option<Key> {
        let kind = self.kind_of(&reference.api_version, &reference.kind)?;
        Some(Key::new(kind, dependent.namespace(), &reference.name))
    }

    /// The owner that manages an object, if it exists.
    pub fn controller_of(&self, dependent: &impl Meta) -> Option<&Object> {
        let reference = dependent.controller()?;
        self.object(&self.owner_key(reference, dependent)?)
            .filter(|owner| owner.uid() == reference.uid)
    }

    /// The objects of a kind in one namespace.
    pub fn within<T: Resource>(&self, namespace: &str) -> impl Iterator<Item = &T> + use<'_, T> {
        self.list(T::kind(), Some(namespace)).filter_map(Object::typed)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Object> {
        self.kinds_in_use().filter_map(|kind| self.of_kind(kind)).flat_map(OrdMap::values)
    }

    fn kinds_in_use(&self) -> impl Iterator<Item = &'static Kind> {
        let others = self.objects.iter().map(|(kind, _)| *kind);
        BTreeSet::from_iter(others.chain([Pod::kind(), Event::kind(), Lease::kind()])).into_iter()
    }

    /// The changes that would turn this store into `other`. A namesake is a removal and a creation.
    pub fn changes_to(&self, other: &Store) -> impl Iterator<Item = Change> + use<> {
        let (mut changes, none) = (Vec::new(), Objects::new());
        let mut add = |old: Option<&Object>, new: Option<&Object>| {
            changes.push(Change { old: old.cloned(), new: new.cloned() });
        };
        for kind in BTreeSet::from_iter(self.kinds_in_use().chain(other.kinds_in_use())) {
            let [before, after] = [self, other].map(|it| it.of_kind(kind).unwrap_or(&none));
            for difference in before.diff(after) {
                match difference {
                    DiffItem::Add(_, new) => add(None, Some(new)),
                    DiffItem::Remove(_, old) => add(Some(old), None),
                    DiffItem::Update { old: (_, old), new: (_, new) } if old.uid() != new.uid() => {
                        add(Some(old), None);
                        add(None, Some(new));
                    }
                    DiffItem::Update { old: (_, old), new: (_, new) } => add(Some(old), Some(new)),
                }
            }
        }
        changes.into_iter()
    }

    /// The objects of one kind, in one namespace or in all, by name.
    pub fn list(
        &self,
        kind: &'static Kind,
        namespace: Option<&str>,
    ) -> impl Iterator<Item = &Object> + use<'_> {
        let objects = self.of_kind(kind).filter(|objects| !objects.is_empty());
        let only = namespace.filter(|_| kind.namespaced && objects.is_some()).map(SmolStr::new);
        let first = || Lookup::new(kind, namespace.unwrap_or_default(), "");
        (objects.map(|objects| objects.range(first()..)).into_iter().flatten())
            .take_while(move |(key, _)| only.as_ref().is_none_or(|only| key.namespace == *only))
            .map(|(_, object)| object)
    }

    pub fn in_namespace<'a>(&'a self, namespace: &'a str) -> impl Iterator<Item = &'a Object> {
        self.kinds()
            .filter(|kind| kind.namespaced)
            .flat_map(move |kind| self.list(kind, Some(namespace)))
    }

    pub fn all<T: Resource>(&self) -> impl Iterator<Item = &T> {
        self.list(T::kind(), None).filter_map(Object::typed)
    }

    pub fn pods_on(&self, node: &str) -> impl Iterator<Item = &Pod> + use<'_> {
        self.by_node.get(node).into_iter().flatten().filter_map(|key| self.get(key))
    }

    /// Stores `object` under `key`, or removes what is there. Returns what was there.
    pub fn set(&mut self, key: &Key, object: Option<Object>) -> Option<Object> {
        let objects = self.of_kind_mut(key.kind);
        let old = match &object {
            Some(object) => objects.insert(key.clone(), object.clone()),
            None => objects.remove(key),
        };
        self.owners.replace(key, old.as_ref(), object.as_ref());
        if key.is::<Event>() {
            return old;
        }
        self.index_by_node(key, old.as_ref().and_then(node_of), object.as_ref().and_then(node_of));
        if !keeps_metadata(old.as_ref(), object.as_ref()) {
            self.index_by_terms(key, old.as_ref(), object.as_ref());
        }
        if key.kind == &kinds::DEFINITION {
            self.define(key, object.as_ref().map(custom::kind_of));
        }
        old
    }

    /// See [`Leases::renew`].
    pub(crate) fn renew_leases(&mut self, keys: &OrdSet<Key>, at: Time) {
        self.leases.renew(keys, at);
    }

    fn index_by_node(&mut self, key: &Key, old: Option<&str>, new: Option<&str>) {
        if old == new {
            return;
        }
        if let Some(old) = old
            && let Some(pods) = self.by_node.get_mut(old)
        {
            pods.remove(key);
            if pods.is_empty() {
                self.by_node.remove(old);
            }
        }
        if let Some(new) = new {
            self.by_node.entry(new.into()).or_default().insert(key.clone());
        }
    }

    /// Objects that exist take on the kind as it is now defined.
    fn define(&mut self, definition: &Key, kind: Option<&'static Kind>) {
        let Some(kind) = kind else {
            self.custom_kinds.remove(&definition.name);
            return;
        };
        self.custom_kinds.insert(definition.name.clone(), kind);
        for object in Vec::from_iter(self.list(kind, None).cloned()) {
            let key = object.key().with_kind(kind);
            self.set(
                &key,
                Some(
                    Object::new(key.clone(), object.body().boxed())
                        .managed_by(object.managers().clone()),
                ),
            );
        }
    }
}

fn keeps_metadata(old: Option<&Object>, new: Option<&Object>) -> bool {
    old.zip(new)
        .is_some_and(|(old, new)| old.key().is::<Pod>() && std::ptr::eq(old.meta(), new.meta()))
}

fn node_of(object: &Object) -> Option<&str> {
    object.typed::<Pod>()?.node().filter(|node| !node.is_empty())
}
