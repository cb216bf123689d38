//! A cluster with no controllers, into which what is seen of a real one is copied.

use k8s_openapi::api::core::v1::{Event, Node};

use super::Cluster;
use crate::trace::{Actor, Cause, Note, Step, changed_fields, news};
use api::{Change, Key, Meta, Object, Text};
use text::{Message, msg};

/// What a real cluster was seen to hold. Nothing is known of why.
#[derive(Clone, Debug)]
pub struct Observation {
    pub key: Key,
    /// `None` if it has gone.
    pub object: Option<Object>,
    /// Whether it was found by listing again, and so happened some time before.
    pub is_late: bool,
}

impl Cluster {
    pub fn is_observed(&self) -> bool {
        self.components.is_empty()
    }

    pub fn observe(&mut self, Observation { key, object, is_late }: &Observation) -> Option<Step> {
        let change = Change { old: self.store().object(key).cloned(), new: object.clone() };
        let version = |side: &Option<Object>| {
            side.as_ref().map(|side| side.resource_version().map(String::from))
        };
        if version(&change.old) == version(&change.new) {
            return None;
        }
        self.api.copy_in(key, object.clone());
        let words = event(&change).unwrap_or_else(|| news(&change));
        let words = if *is_late { msg!("attach.late", words) } else { words };
        let notes = is_news(&change).then(|| Note::Write(change, Some(words.clone())));
        Some(self.conclude(
            Actor::Observed,
            Some(key.clone()),
            Cause::Sighted(words),
            Vec::from_iter(notes),
        ))
    }
}

fn event(change: &Change) -> Option<Message> {
    let event: &Event = change.object().typed()?;
    let source = event
        .source
        .as_ref()
        .and_then(|source| source.component.as_ref())
        .or(event.reporting_component.as_ref());
    let (reason, text) = (event.reason.text(), event.message.text().trim());
    Some(msg!("attach.event", source = source.map_or("?", String::as_str), reason, text))
}

/// An Event that expires is not, nor is a heartbeat.
fn is_news(change: &Change) -> bool {
    match (&change.old, &change.new) {
        _ if change.object().key().is::<Event>() => change.new.is_some(),
        (Some(old), Some(new)) if new.key().is::<Node>() => {
            changed_fields(old, new) != "conditions"
        }
        _ => true,
    }
}
