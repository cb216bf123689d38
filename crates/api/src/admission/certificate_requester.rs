//! Writes into a new CertificateSigningRequest who has made it. Upstream does so in the kind's storage.

use std::any::Any;

use k8s_openapi::api::certificates::v1::CertificateSigningRequest;

use super::{Attributes, Operation, Plugin};
use crate::strategy::Unstructured;
use crate::{Api, Object, Status};

#[derive(Debug)]
pub struct CertificateRequester;

impl Plugin for CertificateRequester {
    fn mutate(&self, request: &Attributes, new: &mut Object, _api: &Api) -> Result<(), Status> {
        if request.operation == Operation::Create
            && request.key.kind.is::<CertificateSigningRequest>()
            && let Some(body) = (new.body_mut() as &mut dyn Any).downcast_mut::<Unstructured>()
            && let Some(spec) = body.rest.get_mut("spec")
        {
            spec["username"] = request.user.name.clone().into();
            spec["groups"] = request.user.groups.clone().into();
        }
        Ok(())
    }
}
