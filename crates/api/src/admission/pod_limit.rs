//! Refuses more pods than the simulation can hold. A real cluster leaves that to its hardware.

use super::{Attributes, Plugin};
use crate::{Api, Pod, Status};
use text::msg;

#[derive(Debug)]
pub struct PodLimit;

impl Plugin for PodLimit {
    fn authorize(&self, request: &Attributes, api: &Api) -> Result<(), Status> {
        let limit = api.limits().pods;
        if request.creates::<Pod>() && api.pod_count() >= limit {
            return Err(Status::forbidden(request.key, msg!("limit.pods", limit).in_english()));
        }
        Ok(())
    }
}
