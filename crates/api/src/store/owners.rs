//! Finding objects by their owners.

use imbl::{OrdMap, OrdSet};
use k8s_openapi::api::apps::v1::ControllerRevision;
use smol_str::SmolStr;

use super::{Store, keeps_metadata};
use crate::{Digest, Key, Kind, Meta, Object, Pod, Resource};

type Digests = OrdMap<Key, Digest>;

#[derive(Clone, Debug, Default)]
pub(super) struct Owners {
    /// By the uid of their controller.
    controlled: OrdMap<SmolStr, Digests>,
    /// Those that have no controller, of the kinds that can be adopted.
    orphans: OrdMap<&'static Kind, Digests>,
    /// By the uid of each other owner.
    owned: OrdMap<SmolStr, OrdSet<Key>>,
}

impl Owners {
    pub fn replace(&mut self, key: &Key, old: Option<&Object>, new: Option<&Object>) {
        if let Some(new) = new.filter(|_| keeps_metadata(old, new))
            && let Some(digest) = self.beside(new).and_then(|digests| digests.get_mut(key))
        {
            return digest.follow(new);
        }
        if let Some(old) = old {
            self.remove(key, old, new);
        }
        let Some(new) = new else { return };
        if let Some(owner) = new.controller().filter(|it| !self.controlled.contains_key(&*it.uid)) {
            self.controlled.insert(owner.uid.as_str().into(), Digests::new());
        }
        if let Some(digests) = self.beside(new) {
            digests.insert(key.clone(), Digest::of(new));
        }
        for uid in other_owners(new) {
            self.owned.entry(uid.into()).or_default().insert(key.clone());
        }
    }

    /// The digests among which an object's belongs.
    fn beside(&mut self, object: &Object) -> Option<&mut Digests> {
        let can_be_adopted =
            object.kind().pod_spec.is_some() || object.key().is::<ControllerRevision>();
        match object.controller() {
            Some(owner) => self.controlled.get_mut(&*owner.uid),
            None => can_be_adopted.then(|| self.orphans.entry(object.kind()).or_default()),
        }
    }

    /// Leaves what the version `new` is about to replace.
    fn remove(&mut self, key: &Key, old: &Object, new: Option<&Object>) {
        let uid = old.controller().map(|owner| &*owner.uid);
        if new.is_none_or(|new| new.controller().map(|owner| &*owner.uid) != uid)
            && self.beside(old).is_some_and(|all| all.remove(key).is_some() && all.is_empty())
            && let Some(uid) = uid
        {
            self.controlled.remove(uid);
        }
        for uid in other_owners(old) {
            if self
                .owned
                .get_mut(uid)
                .is_some_and(|all| all.remove(key).is_some() && all.is_empty())
            {
                self.owned.remove(uid);
            }
        }
    }
}

fn other_owners(object: &Object) -> impl Iterator<Item = &str> {
    let controller = object.controller().map(|owner| &*owner.uid);
    object.owners().iter().map(|owner| &*owner.uid).filter(move |uid| Some(*uid) != controller)
}

impl Store {
    /// The objects that name `uid` among their owners.
    pub fn dependents(&self, uid: &str) -> impl Iterator<Item = &Object> + use<'_> {
        let others = self.owners.owned.get(uid).into_iter().flatten();
        self.under(uid).chain(others.filter_map(|key| self.object(key)))
    }

    /// Of the objects of any kind whose controller is `uid`.
    pub fn digests_under(&self, uid: &str) -> impl Iterator<Item = &Digest> + use<'_> {
        self.owners.controlled.get(uid).into_iter().flat_map(OrdMap::values)
    }

    pub fn under(&self, uid: &str) -> impl Iterator<Item = &Object> + use<'_> {
        self.digests_under(uid).map(|digest| &digest.object)
    }

    pub fn count_under(&self, uid: &str) -> usize {
        self.owners.controlled.get(uid).map_or(0, OrdMap::len)
    }

    pub fn controlled_by<T: Resource>(&self, uid: &str) -> impl Iterator<Item = &T> + use<'_, T> {
        self.under(uid).filter_map(Object::typed)
    }

    pub fn pods_under(&self, uid: &str) -> impl Iterator<Item = &Object> + use<'_> {
        self.owners.controlled.get(uid).into_iter().flat_map(pods_among)
    }

    /// The pods that have a controller, a controller's at a time.
    pub fn pods_by_controller(&self) -> impl Iterator<Item = impl Iterator<Item = &Object>> {
        self.owners.controlled.values().map(pods_among)
    }

    /// Of the objects of a kind that could be adopted, and have no controller.
    pub fn digests_of_orphans(&self, kind: &'static Kind) -> impl Iterator<Item = &Digest> {
        self.owners.orphans.get(kind).into_iter().flat_map(OrdMap::values)
    }

    pub fn orphans(&self, kind: &'static Kind) -> impl Iterator<Item = &Object> {
        self.digests_of_orphans(kind).map(|digest| &digest.object)
    }

    pub fn digests_of_pods(&self) -> impl Iterator<Item = &Digest> {
        let controlled = self.owners.controlled.values().flat_map(OrdMap::values);
        controlled.filter(|digest| digest.is_a_pod).chain(self.digests_of_orphans(Pod::kind()))
    }
}

fn pods_among(digests: &Digests) -> impl Iterator<Item = &Object> {
    digests.values().filter(|digest| digest.is_a_pod).map(|digest| &digest.object)
}
