//! Telling the user what the API server has stored and the simulation will ignore.

use crate::node::guesses;
use api::kinds::{pod_spec_of, unsimulated_fields};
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
    let spec = pod_spec_of(object).unwrap_or_default();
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
