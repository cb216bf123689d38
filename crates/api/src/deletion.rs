//! Deleting: a request only marks an object, which goes once nothing holds it.

use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::ReplicationController;

use super::admission::{Attributes, Operation};
use super::strategy::Body;
use super::time::seconds;
use super::write::check_uid;
use super::{Api, Items, Key, Meta, Object, Status, Time, User};

pub const FOREGROUND_FINALIZER: &str = "foregroundDeletion";
pub const ORPHAN_FINALIZER: &str = "orphan";

#[derive(Clone, Debug, Default)]
pub struct DeleteOptions {
    pub grace_period: Option<i64>,
    pub propagation: Option<Propagation>,
    /// Delete only the object with this uid.
    pub uid: Option<String>,
    /// And only at this resourceVersion.
    pub version: Option<String>,
}

/// What becomes of an object's dependents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Propagation {
    Background,
    Foreground,
    Orphan,
}

impl Api {
    pub fn delete(
        &mut self,
        user: &User,
        key: &Key,
        options: &DeleteOptions,
    ) -> Result<Object, Status> {
        self.permit(user, "delete", key, crate::Part::Whole)?;
        self.authorize(user, Operation::Delete, key)?;
        let object = self.mark_deleted(user, key, options)?;
        self.clean_up_after(key);
        Ok(object)
    }

    pub(crate) fn mark_deleted(
        &mut self,
        user: &User,
        key: &Key,
        options: &DeleteOptions,
    ) -> Result<Object, Status> {
        let old = self.get(key)?.clone();
        check_uid(&old, options.uid.as_deref())?;
        let stored = old.resource_version().unwrap_or_default();
        if let Some(asked) = options.version.as_ref().filter(|asked| *asked != stored) {
            let why = format!(
                "the ResourceVersion in the precondition ({asked}) does not match the ResourceVersion in record ({stored}). The object might have been modified"
            );
            return Err(Status::conflict(key, &why));
        }
        let request = Attributes { user, operation: Operation::Delete, key, old: Some(&old) };
        self.validate(&request, &old)?;
        let mut new = old.clone();
        let body = new.body_mut();
        let grace = body.grace_period(options.grace_period).unwrap_or(0);
        let meta = body.meta_mut();
        match (&meta.deletion_timestamp, meta.deletion_grace_period_seconds) {
            (None, _) => {
                meta.deletion_timestamp = Some((self.now() + seconds(grace)).stamp());
                meta.deletion_grace_period_seconds = Some(grace);
                meta.generation = meta.generation.map(|generation| generation + 1);
            }
            // A second request can only bring the end closer.
            (Some(end), Some(before)) if grace < before => {
                let asked = Time::from_seconds(end.0.as_second().saturating_sub(before));
                meta.deletion_timestamp = Some((asked + seconds(grace)).stamp());
                meta.deletion_grace_period_seconds = Some(grace);
            }
            _ => {}
        }
        if let Some(propagation) = options.propagation.or_else(|| default_propagation(&old)) {
            let finalizers = meta.finalizers.get_or_insert_default();
            let wanted = match propagation {
                Propagation::Background => None,
                Propagation::Foreground => Some(FOREGROUND_FINALIZER),
                Propagation::Orphan => Some(ORPHAN_FINALIZER),
            };
            finalizers.retain(|name| name != FOREGROUND_FINALIZER && name != ORPHAN_FINALIZER);
            finalizers.extend(wanted.map(String::from));
            meta.finalizers.take_if(|finalizers| finalizers.is_empty());
        }
        body.on_deletion();
        Ok(self.replace(old, new))
    }
}

/// The oldest workload kinds leave their pods behind, as they always did.
fn default_propagation(object: &Object) -> Option<Propagation> {
    let undecided = !object.has_finalizer(FOREGROUND_FINALIZER);
    ((object.key().is::<ReplicationController>() || object.key().is::<Job>()) && undecided)
        .then_some(Propagation::Orphan)
}

/// Whether a deleted object has nothing left to wait for.
pub(crate) fn is_over(body: &dyn Body) -> bool {
    let meta = body.meta();
    meta.deletion_grace_period_seconds == Some(0)
        && meta.finalizers.items().is_empty()
        && !body.is_held()
}
