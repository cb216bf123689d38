//! The namespace controller: empty a namespace that is being deleted, pods first, and let it go.

use std::time::Duration;

use k8s_openapi::api::core::v1::{Namespace, Pod};

use crate::api::{
    Change, DeleteOptions, Key, Kind, Meta, Object, Propagation, Resource, Status, Store, Time,
};
use crate::informer::{Controller, Pass};
use crate::text::msg;
use crate::trace::mention;

/// Gives every API server time to learn that the namespace takes no new content.
const HEAD_START: Duration = Duration::from_secs(5);
const RECHECK: Duration = Duration::from_secs(5);

#[derive(Clone, Debug)]
pub struct NamespaceController;

impl Controller for NamespaceController {
    fn name(&self) -> &'static str {
        "namespace"
    }

    fn watches(&self, kind: &'static Kind) -> bool {
        kind == Namespace::kind()
    }

    fn handle(&mut self, change: &Change, _cache: &Store) -> Vec<Key> {
        change
            .new
            .iter()
            .filter(|namespace| namespace.is_being_deleted())
            .map(|namespace| namespace.key().clone())
            .collect()
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let Some(namespace) = pass.cache.get::<Namespace>(key) else { return Ok(()) };
        let Some(asked) = &namespace.metadata.deletion_timestamp else { return Ok(()) };
        let start = Time::from(asked) + HEAD_START;
        if pass.now < start {
            pass.observe(msg!("namespace.head-start", name = key.name));
            pass.wake_at(start, msg!("namespace.due"));
            pass.unsettled();
            return Ok(());
        }

        let mut content: Vec<Object> = pass.live().in_namespace(&key.name).cloned().collect();
        pass.observe(msg!("namespace.content", name = key.name, count = content.len()));
        // Pods go first, so that none outlives the policies that confine it.
        if content.iter().any(|object| object.key().is::<Pod>()) {
            content.retain(|object| object.key().is::<Pod>());
        }
        let options =
            DeleteOptions { propagation: Some(Propagation::Background), ..Default::default() };
        for object in content.iter().filter(|object| !object.is_being_deleted()) {
            pass.delete(object.key(), &options, msg!("write.delete", object = mention(object)))?;
        }
        if pass.live().in_namespace(&key.name).next().is_none() {
            return pass
                .update(namespace.clone(), msg!("namespace.finalize", name = key.name))
                .map(drop);
        }
        pass.wake_at(pass.now + RECHECK, msg!("namespace.due"));
        // Finalizers may hold it for ever.
        if content.iter().all(|object| object.meta().finalizers.is_none()) {
            pass.unsettled();
        }
        Ok(())
    }
}
