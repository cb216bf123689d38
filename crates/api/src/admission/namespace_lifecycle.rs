//! Keeps new objects out of a namespace that is missing or being deleted, and keeps the namespaces
//! that the cluster needs.

use k8s_openapi::api::core::v1::Namespace;

use super::{Attributes, Operation, Plugin};
use crate::{Api, Key, Meta, Object, Resource, Status};

const PERMANENT: [&str; 3] = ["default", "kube-system", "kube-public"];

#[derive(Debug)]
pub struct NamespaceLifecycle;

impl Plugin for NamespaceLifecycle {
    fn authorize(&self, request: &Attributes, api: &Api) -> Result<(), Status> {
        if request.operation != Operation::Create || !request.key.kind.namespaced {
            return Ok(());
        }
        let namespace = &request.key.namespace;
        let missing = || Status::not_found(&Key::new(Namespace::kind(), "", namespace));
        if api.store().find::<Namespace>("", namespace).ok_or_else(missing)?.is_being_deleted() {
            let why = format!(
                "unable to create new content in namespace {namespace} because it is being terminated"
            );
            return Err(Status::forbidden(request.key, why));
        }
        Ok(())
    }

    fn validate(&self, request: &Attributes, _new: &Object, _api: &mut Api) -> Result<(), Status> {
        let Attributes { operation, key, .. } = *request;
        if operation == Operation::Delete
            && key.is::<Namespace>()
            && PERMANENT.contains(&&*key.name)
        {
            return Err(Status::forbidden(key, "this namespace may not be deleted"));
        }
        Ok(())
    }
}
