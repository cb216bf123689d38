//! The map: every object that somebody made, as a tree of what owns, selects and mounts what.

use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::api::core::v1::Namespace;

use api::relations::{MapPlace, Tie, is_default_object, references, selector_of_user};
use api::{Key, Meta, Object, Pod, Resource, Store};

/// An owner reference can make a ring, and a tree this deep is past reading anyway.
const DEEPEST: usize = 6;

#[derive(Clone)]
pub struct Row {
    pub depth: usize,
    /// How it is tied to the row that it hangs from.
    pub tie: Option<Tie>,
    pub subject: Subject,
}

#[derive(Clone)]
pub enum Subject {
    One(Object),
    Pods(Vec<Object>),
    /// Named, and not there.
    Missing(Key),
}

impl Row {
    pub fn shows(&self, wanted: &Key) -> bool {
        match &self.subject {
            Subject::One(object) => object.key() == wanted,
            Subject::Pods(pods) => pods.iter().any(|pod| pod.key() == wanted),
            Subject::Missing(_) => false,
        }
    }

    pub fn object(&self) -> Option<&Object> {
        match &self.subject {
            Subject::One(object) => Some(object),
            Subject::Pods(pods) => pods.first(),
            Subject::Missing(_) => None,
        }
    }
}

/// Each namespace with what is in it, and then what is in none.
pub fn rows(store: &Store) -> Vec<Row> {
    let mut unowned: BTreeMap<&str, Vec<&Object>> = BTreeMap::new();
    let kinds =
        BTreeSet::from_iter(store.kinds().filter(|kind| kind.map_place != MapPlace::Hidden));
    for object in kinds.into_iter().flat_map(|kind| store.list(kind, None)) {
        if is_shown(object) && owner(object, store).is_none() {
            unowned.entry(object.namespace()).or_default().push(object);
        }
    }
    let cluster_wide = unowned.remove("").unwrap_or_default();
    let mut map = Map { store, rows: Vec::new() };
    for (name, mut objects) in unowned {
        if let Some(namespace) = store.object(&Key::new(Namespace::kind(), "", name)) {
            map.rows.push(Row { depth: 0, tie: None, subject: Subject::One(namespace.clone()) });
        }
        // By name, which keeps a workload beside its Service.
        objects.sort_by_key(|object| {
            let place = object.kind().map_place;
            (place == MapPlace::Last, object.name(), place)
        });
        for object in objects {
            map.add(object, 1, None);
        }
    }
    let shown: BTreeSet<Key> =
        map.rows.iter().filter_map(Row::object).map(Object::key).cloned().collect();
    for object in cluster_wide.into_iter().filter(|object| !shown.contains(object.key())) {
        map.add(object, 0, None);
    }
    map.rows
}

fn owner<'a>(object: &Object, store: &'a Store) -> Option<&'a Object> {
    let mut owners = object.meta().owner_references.iter().flatten();
    owners.find_map(|owner| {
        store.object(&store.owner_key(owner, object)?).filter(|found| found.uid() == owner.uid)
    })
}

fn is_shown(object: &Object) -> bool {
    object.kind().map_place != MapPlace::Hidden && !is_default_object(object)
}

struct Map<'a> {
    store: &'a Store,
    rows: Vec<Row>,
}

impl Map<'_> {
    fn add(&mut self, object: &Object, depth: usize, tie: Option<Tie>) {
        let store = self.store;
        self.rows.push(Row { depth, tie, subject: Subject::One(object.clone()) });
        let depth = depth + 1;
        self.add_references(references(object, store), depth);
        if let Some(selector) = selector_of_user(object) {
            let pods = store.list(Pod::kind(), Some(object.namespace()));
            let pods = pods.filter(|pod| selector.matches(pod.labels())).cloned().collect();
            self.rows.push(Row { depth, tie: Some(Tie::Selects), subject: Subject::Pods(pods) });
        }

        let owned = store.dependents(object.uid()).filter(|child| is_shown(child));
        let (pods, others): (Vec<_>, Vec<_>) =
            owned.cloned().partition(|child| child.key().is::<Pod>());
        if !pods.is_empty() {
            let mounts: BTreeSet<_> = pods.iter().flat_map(|pod| references(pod, store)).collect();
            self.rows.push(Row { depth, tie: Some(Tie::Owns), subject: Subject::Pods(pods) });
            self.add_references(mounts, depth + 1);
        }
        if depth < DEEPEST {
            for child in &others {
                self.add(child, depth, Some(Tie::Owns));
            }
        }
    }

    fn add_references(&mut self, references: impl IntoIterator<Item = (Tie, Key)>, depth: usize) {
        for (tie, key) in references {
            let subject =
                self.store.object(&key).cloned().map_or(Subject::Missing(key), Subject::One);
            self.rows.push(Row { depth, tie: Some(tie), subject });
        }
    }
}
