//! Admission: the plugins that may complete or refuse a write, in the order in which they run.
//!
//! A write goes through the list three times. Every plugin may refuse the request, then change its
//! object, and, once the kind has validated that, refuse the result.

mod certificate_requester;
mod default_ingress_class;
mod default_storage_class;
mod default_toleration_seconds;
mod escalation;
mod limit_ranger;
mod namespace_lifecycle;
mod persistent_volume_claim_resize;
mod pod_limit;
pub(crate) mod pod_security;
mod priority;
mod resource_quota;
mod runtime_class;
mod service_account;
mod storage_object_in_use_protection;
mod taint_nodes_by_condition;

use std::fmt::Debug;

use crate::{Api, Key, Meta, Object, Resource, Status, User};

/// `PodLimit` is ours, and upstream has two of these in its storage. The rest have upstream's names.
pub static PLUGINS: &[&dyn Plugin] = &[
    &pod_limit::PodLimit,
    &namespace_lifecycle::NamespaceLifecycle,
    &limit_ranger::LimitRanger,
    &service_account::ServiceAccount,
    &taint_nodes_by_condition::TaintNodesByCondition,
    &pod_security::PodSecurity,
    &priority::Priority,
    &default_toleration_seconds::DefaultTolerationSeconds,
    &default_storage_class::DefaultStorageClass,
    &storage_object_in_use_protection::StorageObjectInUseProtection,
    &persistent_volume_claim_resize::PersistentVolumeClaimResize,
    &runtime_class::RuntimeClass,
    &default_ingress_class::DefaultIngressClass,
    &escalation::Escalation,
    &certificate_requester::CertificateRequester,
    // It must stay last, since it charges for a write that nothing else may then refuse.
    &resource_quota::ResourceQuota,
];

pub trait Plugin: Debug + Sync {
    /// Judges any write by who asks for what. An object that is to get a generated name has only
    /// its prefix yet.
    fn authorize(&self, _request: &Attributes, _api: &Api) -> Result<(), Status> {
        Ok(())
    }

    /// Completes the object of a `Create` or an `Update`.
    fn mutate(&self, _request: &Attributes, _new: &mut Object, _api: &Api) -> Result<(), Status> {
        Ok(())
    }

    /// Judges the object that a `Create` or an `Update` is about to store, or a `Delete` to mark.
    fn validate(&self, _request: &Attributes, _new: &Object, _api: &mut Api) -> Result<(), Status> {
        Ok(())
    }

    /// What to tell a client whose `Create` or `Update` has been stored.
    fn warnings(&self, _request: &Attributes, _new: &Object, _api: &Api) -> Vec<String> {
        Vec::new()
    }
}

/// What a plugin is told of a request.
#[derive(Clone, Copy, Debug)]
pub struct Attributes<'a> {
    pub user: &'a User,
    pub operation: Operation,
    pub key: &'a Key,
    /// The stored object. A `Create` has none, and it is not looked up for `authorize`.
    pub old: Option<&'a Object>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Create,
    Update,
    UpdateStatus,
    Bind,
    Evict,
    Delete,
}

impl Attributes<'_> {
    pub fn creates<T: Resource>(&self) -> bool {
        self.operation == Operation::Create && self.key.is::<T>()
    }
}

impl Api {
    pub(crate) fn authorize(
        &self,
        user: &User,
        operation: Operation,
        key: &Key,
    ) -> Result<(), Status> {
        let request = Attributes { user, operation, key, old: None };
        self.admission.iter().try_for_each(|plugin| plugin.authorize(&request, self))
    }

    pub(crate) fn mutate(&self, request: &Attributes, new: &mut Object) -> Result<(), Status> {
        self.admission.iter().try_for_each(|plugin| plugin.mutate(request, new, self))
    }

    pub(crate) fn validate(&mut self, request: &Attributes, new: &Object) -> Result<(), Status> {
        self.admission.iter().try_for_each(|plugin| plugin.validate(request, new, self))
    }
}

/// Refuses an object by the prefix of its name, if it has one, since upstream has not named it yet.
fn forbidden_by_prefix(object: &Object, why: String) -> Status {
    let name = object.meta().generate_name.as_deref().unwrap_or(object.name());
    Status::forbidden(&Key::new(object.kind(), object.namespace(), name), why)
}
