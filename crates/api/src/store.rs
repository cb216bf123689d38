//! Objects by key, with indexes. The API server has one, and so has each controller, as its cache.

use imbl::OrdMap;
use imbl::ordmap::DiffItem;
use smol_str::SmolStr;

use super::{Change, Key, Kind, Meta, Object, Resource, Text, custom, kinds};
use k8s_openapi::api::apps::v1::ControllerRevision;
use k8s_openapi::api::core::v1::Pod;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;

/// Cloning is cheap: the maps are persistent.
#[derive(Clone, Debug, Default)]
pub struct Store {
    objects: OrdMap<Key, Object>,
    index: OrdMap<Term, OrdMap<Key, Object>>,
    /// By the name of their definition.
    custom_kinds: OrdMap<SmolStr, &'static Kind>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    ControlledBy(SmolStr),
    /// Among its owners, but not as its controller.
    OwnedBy(SmolStr),
    WithoutController(&'static Kind),
    OnNode(SmolStr),
}

impl Store {
    pub fn object(&self, key: &Key) -> Option<&Object> {
        self.objects.get(key)
    }

    pub fn get<T: Resource>(&self, key: &Key) -> Option<&T> {
        self.object(key)?.typed()
    }

    pub fn find<T: Resource>(&self, namespace: &str, name: &str) -> Option<&T> {
        self.get(&Key::new(T::kind(), namespace, name))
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
        self.objects.values()
    }

    /// The changes that would turn this store into `other`. A namesake is a removal and a creation.
    pub fn changes_to<'a>(&'a self, other: &'a Store) -> impl Iterator<Item = Change> {
        let change = |old: Option<&Object>, new: Option<&Object>| Change {
            old: old.cloned(),
            new: new.cloned(),
        };
        self.objects.diff(&other.objects).flat_map(move |difference| match difference {
            DiffItem::Add(_, new) => vec![change(None, Some(new))],
            DiffItem::Remove(_, old) => vec![change(Some(old), None)],
            DiffItem::Update { old: (_, old), new: (_, new) } if old.uid() != new.uid() => {
                vec![change(Some(old), None), change(None, Some(new))]
            }
            DiffItem::Update { old: (_, old), new: (_, new) } => vec![change(Some(old), Some(new))],
        })
    }

    /// The objects of one kind, in one namespace or in all, by name.
    pub fn list(
        &self,
        kind: &'static Kind,
        namespace: Option<&str>,
    ) -> impl Iterator<Item = &Object> + use<'_> {
        let first = Key::new(kind, namespace.unwrap_or_default(), "");
        let only = namespace.map(|_| first.namespace.clone());
        let within = move |key: &Key| {
            key.kind == kind && only.as_ref().is_none_or(|only| key.namespace == *only)
        };
        self.objects
            .range(first..)
            .take_while(move |(key, _)| within(key))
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

    /// The objects that name `uid` among their owners.
    pub fn dependents(&self, uid: &str) -> impl Iterator<Item = &Object> + use<'_> {
        self.under(uid).chain(self.indexed(&Term::OwnedBy(uid.into())))
    }

    /// The objects of any kind whose controller is `uid`.
    pub fn under(&self, uid: &str) -> impl Iterator<Item = &Object> + use<'_> {
        self.indexed(&Term::ControlledBy(uid.into()))
    }

    pub fn controlled_by<T: Resource>(&self, uid: &str) -> impl Iterator<Item = &T> + use<'_, T> {
        self.under(uid).filter_map(Object::typed)
    }

    pub fn pods_under(&self, uid: &str) -> impl Iterator<Item = &Object> + use<'_> {
        self.index.get(&Term::ControlledBy(uid.into())).into_iter().flat_map(pods_among)
    }

    /// The pods that have a controller, a controller's at a time.
    pub fn broods(&self) -> impl Iterator<Item = impl Iterator<Item = &Object>> {
        let controlled =
            self.index.iter().take_while(|(term, _)| matches!(term, Term::ControlledBy(_)));
        controlled.map(|(_, objects)| pods_among(objects))
    }

    /// The objects of a kind that could be adopted, and have no controller.
    pub fn orphans(&self, kind: &'static Kind) -> impl Iterator<Item = &Object> {
        self.indexed(&Term::WithoutController(kind))
    }

    pub fn pods_on(&self, node: &str) -> impl Iterator<Item = &Pod> + use<'_> {
        self.indexed(&Term::OnNode(node.into())).filter_map(Object::typed)
    }

    fn indexed(&self, term: &Term) -> impl Iterator<Item = &Object> + use<'_> {
        self.index.get(term).into_iter().flat_map(OrdMap::values)
    }

    /// Stores `object` under `key`, or removes what is there. Returns what was there.
    pub fn set(&mut self, key: &Key, object: Option<Object>) -> Option<Object> {
        let new_terms = object.as_ref().map(terms).unwrap_or_default();
        let old = match &object {
            Some(object) => self.objects.insert(key.clone(), object.clone()),
            None => self.objects.remove(key),
        };
        for term in old.iter().flat_map(terms).filter(|term| !new_terms.contains(term)) {
            if let Some(objects) = self.index.get_mut(&term) {
                objects.remove(key);
                if objects.is_empty() {
                    self.index.remove(&term);
                }
            }
        }
        for (term, object) in new_terms.into_iter().zip(object.iter().cycle()) {
            self.index.entry(term).or_default().insert(key.clone(), object.clone());
        }
        if key.kind == &crate::kinds::DEFINITION {
            self.define(key, object.as_ref().map(custom::kind_of));
        }
        old
    }

    /// Objects that exist take on the kind as it is now defined.
    fn define(&mut self, definition: &Key, kind: Option<&'static Kind>) {
        let Some(kind) = kind else {
            self.custom_kinds.remove(&definition.name);
            return;
        };
        self.custom_kinds.insert(definition.name.clone(), kind);
        for object in Vec::from_iter(self.list(kind, None).cloned()) {
            let key = Key { kind, ..object.key().clone() };
            self.set(&key, Some(Object::new(key.clone(), object.body().boxed())));
        }
    }
}

fn pods_among(objects: &OrdMap<Key, Object>) -> impl Iterator<Item = &Object> {
    objects.iter().filter(|(key, _)| key.is::<Pod>()).map(|(_, pod)| pod)
}

fn terms(object: &Object) -> Vec<Term> {
    let term = |owner: &OwnerReference| match object.is_controlled_by(&owner.uid) {
        true => Term::ControlledBy(owner.uid.as_str().into()),
        false => Term::OwnedBy(owner.uid.as_str().into()),
    };
    let mut terms: Vec<Term> = object.owners().iter().map(term).collect();
    let can_be_adopted =
        object.kind().pod_spec.is_some() || object.key().is::<ControllerRevision>();
    if can_be_adopted && object.controller().is_none() {
        terms.push(Term::WithoutController(object.kind()));
    }
    let node = object.typed::<Pod>().map(|pod| kinds::Spec::spec(pod).node_name.text());
    terms.extend(node.filter(|node| !node.is_empty()).map(|node| Term::OnNode(node.into())));
    terms
}
