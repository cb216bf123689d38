//! Telling the user what the API server has stored and the simulation will ignore.

use crate::node::unsimulated_programs;
use api::kinds::{pod_spec_of, unsimulated_fields};
use api::{Items, Object};
use text::{Message, msg};

/// One note for all that was stored and will have no effect.
pub fn stored_only(stored: &[Object]) -> Option<Message> {
    let mut names: Vec<String> = stored.iter().flat_map(without_effect).collect();
    names.sort_unstable();
    names.dedup();
    (!names.is_empty())
        .then(|| msg!("kubectl.stored-only", names = names.join(", "), count = names.len()))
}

/// The kind, or else the fields, that the simulation ignores.
pub fn without_effect(object: &Object) -> Vec<String> {
    if !object.kind().simulated {
        return vec![object.kind().name.into()];
    }
    let spec = pod_spec_of(object).unwrap_or_default();
    let containers = spec.init_containers.items().iter().chain(&spec.containers);
    let programs = containers.flat_map(unsimulated_programs).map(|name| format!("command: {name}"));
    unsimulated_fields(object).into_iter().map(String::from).chain(programs).collect()
}
