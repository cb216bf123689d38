//! The map: every object that somebody made, as a tree of what owns, selects and mounts what.

use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::api::autoscaling::v2::HorizontalPodAutoscaler;
use k8s_openapi::api::core::v1::{Namespace, Pod, Service};
use k8s_openapi::api::policy::v1::PodDisruptionBudget;

use api::kinds::{Spec, references, scale_target, selector_of, service_selector};
use api::{Key, Meta, Object, Resource, Selector, Store};

/// An owner reference can make a ring, and a tree this deep is past reading anyway.
const DEEPEST: usize = 6;
/// The kinds that other views show better.
const ELSEWHERE: [&str; 5] = ["Event", "Lease", "Endpoints", "Node", "PersistentVolume"];

#[derive(Clone)]
pub struct Row {
    pub depth: usize,
    /// How it is tied to the row that it hangs from.
    pub tie: Option<Tie>,
    pub subject: Subject,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tie {
    Owns,
    Selects,
    Mounts,
    Scales,
}

#[derive(Clone)]
pub enum Subject {
    One(Object),
    Pods(Vec<Object>),
    /// Named, and not there.
    Missing(Key),
}

/// The part that an object plays, in the words of domain modelling.
#[derive(Clone, Copy)]
pub enum Role {
    Context,
    Root,
    Entity,
    Value,
    Specification,
}

impl Role {
    pub fn of(object: &Object, store: &Store) -> Self {
        match object.kind().name {
            "Namespace" => Role::Context,
            "ConfigMap" | "Secret" | "ControllerRevision" | "StorageClass" => Role::Value,
            "Service"
            | "HorizontalPodAutoscaler"
            | "PodDisruptionBudget"
            | "ResourceQuota"
            | "LimitRange"
            | "NetworkPolicy"
            | "Ingress"
            | "Role"
            | "ClusterRole"
            | "CustomResourceDefinition" => Role::Specification,
            "Pod" => Role::Entity,
            _ if object.controller().is_some() => Role::Entity,
            _ if object.kind().pod_spec.is_some() => Role::Root,
            _ if store.dependents(object.uid()).next().is_some() => Role::Root,
            _ => Role::Entity,
        }
    }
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

/// What an object picks pods by, whether to own them or only to use them.
pub fn pod_selector(object: &Object) -> Option<Selector> {
    let of_budget = |own: &PodDisruptionBudget| own.spec().selector.as_ref().map(Selector::of);
    (object.typed::<Service>().and_then(service_selector))
        .or_else(|| object.typed().and_then(of_budget))
        .or_else(|| selector_of(object))
}

/// Each namespace with what is in it, and then what is in none.
pub fn rows(store: &Store) -> Vec<Row> {
    let mut tops: BTreeMap<&str, Vec<&Object>> = BTreeMap::new();
    let kinds = BTreeSet::from_iter(store.kinds().filter(|kind| !ELSEWHERE.contains(&kind.name)));
    let all = kinds.into_iter().flat_map(|kind| store.list(kind, None));
    for object in all.filter(|own| !is_furniture(own) && owner(own, store).is_none()) {
        tops.entry(object.namespace()).or_default().push(object);
    }
    let unplaced = tops.remove("").unwrap_or_default();
    let mut map = Map { store, rows: Vec::new() };
    for (name, mut objects) in tops {
        let namespace = store.object(&Key::new(Namespace::kind(), "", name));
        map.rows.extend(namespace.map(|own| Row { depth: 0, tie: None, subject: one(own) }));
        // By name, which keeps a workload beside its Service.
        objects.sort_by_key(|own| (rank(own) > 1, own.name(), rank(own)));
        objects.into_iter().for_each(|object| map.add(object, 1, None));
    }
    let shown: BTreeSet<Key> = map.rows.iter().filter_map(Row::object).map(key).collect();
    let unplaced = unplaced.into_iter().filter(|own| !shown.contains(own.key()));
    unplaced.for_each(|object| map.add(object, 0, None));
    map.rows
}

fn key(object: &Object) -> Key {
    object.key().clone()
}

fn one(object: &Object) -> Subject {
    Subject::One(object.clone())
}

fn rank(object: &Object) -> u8 {
    match object.kind().name {
        _ if object.kind().pod_spec.is_some() => 0,
        "Service" | "HorizontalPodAutoscaler" | "PodDisruptionBudget" => 1,
        _ => 2,
    }
}

fn owner<'a>(object: &Object, store: &'a Store) -> Option<&'a Object> {
    let mut owners = object.meta().owner_references.iter().flatten();
    owners.find_map(|own| {
        store.object(&store.owner_key(own, object)?).filter(|found| found.uid() == own.uid)
    })
}

/// What every cluster has, and what other views show better.
fn is_furniture(object: &Object) -> bool {
    let (kind, name) = (object.kind(), &object.key().name);
    ELSEWHERE.contains(&kind.name)
        || matches!(
            (kind.name, name.as_str()),
            ("Namespace", "default" | "kube-system" | "kube-public" | "kube-node-lease")
                | ("ServiceAccount", "default")
                | ("ConfigMap", "kube-root-ca.crt")
                | ("Service", "kubernetes")
                | ("StorageClass", "standard")
        )
}

struct Map<'a> {
    store: &'a Store,
    rows: Vec<Row>,
}

impl Map<'_> {
    fn add(&mut self, object: &Object, depth: usize, tie: Option<Tie>) {
        let store = self.store;
        self.rows.push(Row { depth, tie, subject: one(object) });
        let depth = depth + 1;
        if let Some(pod) = object.typed::<Pod>() {
            self.add_named(references(pod), depth, Tie::Mounts);
        }
        let target =
            object.typed::<HorizontalPodAutoscaler>().and_then(|own| scale_target(own, store));
        self.add_named(target, depth, Tie::Scales);
        if let Some(selector) = pod_selector(object).filter(|_| object.kind().pod_spec.is_none()) {
            let pods = store.list(Pod::kind(), Some(object.namespace()));
            let pods = pods.filter(|pod| selector.matches(pod.labels())).cloned().collect();
            self.rows.push(Row { depth, tie: Some(Tie::Selects), subject: Subject::Pods(pods) });
        }

        let owned = store.dependents(object.uid()).filter(|own| !is_furniture(own));
        let (pods, others): (Vec<_>, Vec<_>) =
            owned.cloned().partition(|own| own.key().is::<Pod>());
        if !pods.is_empty() {
            let read: BTreeSet<Key> =
                pods.iter().filter_map(Object::typed).flat_map(references).collect();
            self.rows.push(Row { depth, tie: Some(Tie::Owns), subject: Subject::Pods(pods) });
            self.add_named(read, depth + 1, Tie::Mounts);
        }
        for own in others.iter().filter(|_| depth < DEEPEST) {
            self.add(own, depth, Some(Tie::Owns));
        }
    }

    fn add_named(&mut self, keys: impl IntoIterator<Item = Key>, depth: usize, tie: Tie) {
        for key in keys {
            let subject = self.store.object(&key).map_or(Subject::Missing(key), one);
            self.rows.push(Row { depth, tie: Some(tie), subject });
        }
    }
}
