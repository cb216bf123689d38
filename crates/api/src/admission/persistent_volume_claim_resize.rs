//! Refuses to enlarge a claim whose class cannot expand a volume.

use k8s_openapi::api::core::v1::PersistentVolumeClaim;

use super::{Attributes, Plugin};
use crate::kinds::{Spec, claimed_storage, storage_class};
use crate::{Api, Object, Status};

#[derive(Debug)]
pub struct PersistentVolumeClaimResize;

impl Plugin for PersistentVolumeClaimResize {
    /// It changes nothing, but its refusal comes before those of the kind's validation.
    fn mutate(&self, request: &Attributes, new: &mut Object, api: &Api) -> Result<(), Status> {
        let old = request.old.and_then(Object::typed::<PersistentVolumeClaim>);
        let (Some(old), Some(new)) = (old, new.typed()) else { return Ok(()) };
        let expands = storage_class(old, api.store())
            .is_some_and(|class| class.allow_volume_expansion == Some(true));
        // One that is not bound is left for validation to refuse.
        let is_bound = old.status().phase.as_deref() == Some("Bound");
        if claimed_storage(new).exceeds(claimed_storage(old)) && is_bound && !expands {
            let why = "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize";
            return Err(Status::forbidden(request.key, why));
        }
        Ok(())
    }
}
