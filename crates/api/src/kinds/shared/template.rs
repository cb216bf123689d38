//! Pod specs and templates as JSON.
//!
//! Their serde code is large, and would be compiled again in every crate that called serde itself.

use k8s_openapi::api::core::v1::{PodSpec, PodTemplateSpec};
use serde_json::Value;

use crate::defaults::undecodable;
use crate::{Object, Status};

pub fn decode_template(json: Value) -> Result<PodTemplateSpec, Status> {
    serde_json::from_value(json).map_err(undecodable)
}

pub fn encode_template(template: &PodTemplateSpec) -> String {
    serde_json::to_string(template).unwrap_or_default()
}

/// The spec of a pod, or of the pods that a workload makes.
pub fn pod_spec_of(object: &Object) -> Option<PodSpec> {
    let pointer = object.kind().pod_spec?;
    serde_json::from_value(object.to_json().pointer_mut(pointer)?.take()).ok()
}
