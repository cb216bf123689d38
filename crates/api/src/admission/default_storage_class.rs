//! Gives a new claim that names no class the newest default one.

use k8s_openapi::api::core::v1::PersistentVolumeClaim;
use k8s_openapi::api::storage::v1::StorageClass;

use super::{Attributes, Plugin};
use crate::kinds::is_default_class;
use crate::{Api, Meta, Object, Status};

#[derive(Debug)]
pub struct DefaultStorageClass;

impl Plugin for DefaultStorageClass {
    fn mutate(&self, request: &Attributes, new: &mut Object, api: &Api) -> Result<(), Status> {
        let (None, Some(claim)) = (request.old, new.typed_mut::<PersistentVolumeClaim>()) else {
            return Ok(());
        };
        let spec = claim.spec.get_or_insert_default();
        if spec.storage_class_name.is_none() {
            let classes = api.store().all::<StorageClass>();
            let defaults = classes.filter(|class| is_default_class(class));
            spec.storage_class_name =
                defaults.max_by_key(|class| class.created()).map(|class| class.name().into());
        }
        Ok(())
    }
}
