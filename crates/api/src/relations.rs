//! How objects stand to each other, as the map shows it. Ownership is in their metadata.

use crate::{Key, Meta, Object, Pod, Selector, Store};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tie {
    Owns,
    Selects,
    Mounts,
    Scales,
    Routes,
    Grants,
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
        let has_parts =
            || object.kind().pod_spec.is_some() || store.dependents(object.uid()).next().is_some();
        match object.kind().role {
            Some(role) => role,
            None if object.controller().is_none() && has_parts() => Role::Root,
            None => Role::Entity,
        }
    }
}

/// Where the map lists a kind's objects, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MapPlace {
    Workload,
    /// After the workload of the same name.
    BesideWorkload,
    Last,
    /// Another view shows it better.
    Hidden,
}

/// What an object picks pods by, whether to own them or only to use them.
pub fn pod_selector(object: &Object) -> Option<Selector> {
    (object.kind().selector)(object)
}

/// The selector of an object that uses pods and does not own them, such as a Service.
pub fn selector_of_user(object: &Object) -> Option<Selector> {
    if object.kind().pod_spec.is_none() { pod_selector(object) } else { None }
}

/// Whether an object bears on a pod that it does not pick by labels, as a node does.
pub fn applies_to(object: &Object, pod: &Pod) -> bool {
    (object.kind().applies_to)(object, pod)
}

/// The objects that an object names. They need not exist.
pub fn references(object: &Object, store: &Store) -> Vec<(Tie, Key)> {
    (object.kind().references)(object, store)
}

/// Whether every cluster or namespace has it, so that nobody made it.
pub fn is_default_object(object: &Object) -> bool {
    object.kind().default_objects.contains(&object.name())
        || object.labels().contains_key(crate::default_objects::BOOTSTRAPPING)
}
