//! Telling the user what the API server has stored and the simulation will ignore.

use k8s_openapi::api::core::v1::PodSpec;
use serde_json::Value;

use crate::node::guesses;
use api::kinds::unsimulated_fields;
use api::{Items, Object};
use text::{Message, msg};

/// One note for all that was stored and will have no effect.
pub fn stored_only(stored: &[Object]) -> Option<Message> {
    let mut names: Vec<&str> = stored.iter().flat_map(without_effect).collect();
    names.sort_unstable();
    names.dedup();
    (!names.is_empty())
        .then(|| msg!("kubectl.stored-only", names = names.join(", "), count = names.len()))
}

/// The kind, or else the fields, that the simulation ignores.
pub fn without_effect(object: &Object) -> Vec<&'static str> {
    if !object.kind().simulated {
        return vec![object.kind().name];
    }
    let spec = object
        .kind()
        .pod_spec
        .and_then(|pointer| object.to_json().pointer_mut(pointer).map(Value::take));
    let spec: PodSpec = spec.and_then(|spec| serde_json::from_value(spec).ok()).unwrap_or_default();
    let non_root =
        spec.security_context.as_ref().is_some_and(|context| context.run_as_non_root == Some(true));
    let guessed = spec
        .init_containers
        .items()
        .iter()
        .chain(&spec.containers)
        .flat_map(|container| guesses(container, non_root));
    unsimulated_fields(object).into_iter().chain(guessed).collect()
}
