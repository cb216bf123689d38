//! Taints a new node as not ready, so that no pod lands there before its conditions are known.

use k8s_openapi::api::core::v1::Node;

use super::{Attributes, Plugin};
use crate::kinds::{NodeExt, taint};
use crate::{Api, Object, Status};

#[derive(Debug)]
pub struct TaintNodesByCondition;

impl Plugin for TaintNodesByCondition {
    fn mutate(&self, request: &Attributes, new: &mut Object, _api: &Api) -> Result<(), Status> {
        let (None, Some(node)) = (request.old, new.typed_mut::<Node>()) else { return Ok(()) };
        let not_ready = taint("not-ready", "NoSchedule");
        if !node.taints().contains(&not_ready) {
            node.spec.get_or_insert_default().taints.get_or_insert_default().push(not_ready);
        }
        Ok(())
    }
}
