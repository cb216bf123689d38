//! Gives a new claim or volume the finalizer that keeps it while it is in use.

use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeClaim};

use super::{Attributes, Plugin};
use crate::kinds::{CLAIM_PROTECTION, VOLUME_PROTECTION};
use crate::{Api, Meta, Object, Status};

#[derive(Debug)]
pub struct StorageObjectInUseProtection;

impl Plugin for StorageObjectInUseProtection {
    fn mutate(&self, request: &Attributes, new: &mut Object, _api: &Api) -> Result<(), Status> {
        let finalizer = if request.creates::<PersistentVolumeClaim>() {
            CLAIM_PROTECTION
        } else if request.creates::<PersistentVolume>() {
            VOLUME_PROTECTION
        } else {
            return Ok(());
        };
        if !new.has_finalizer(finalizer) {
            new.body_mut().meta_mut().finalizers.get_or_insert_default().push(finalizer.into());
        }
        Ok(())
    }
}
