//! The form in which a component's Events are stored until somebody reads them.
//!
//! They outnumber all other objects, and few are ever read. This takes a fifth of an `Event`'s room.

use std::sync::OnceLock;

use k8s_openapi::api::core::v1::{Event, EventSource, ObjectReference};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use smol_str::SmolStr;

use super::{Identity, Key, Kind, Object, Resource, Seed, Store, Text, Time, kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EventType {
    Normal,
    Warning,
}

/// What a component has to say about an object.
#[derive(Clone)]
pub struct Occurrence {
    pub component: &'static str,
    /// The part of the object, such as `spec.containers{app}`.
    pub field: Option<SmolStr>,
    pub kind: EventType,
    pub reason: &'static str,
    pub message: SmolStr,
}

#[derive(Clone)]
pub(crate) struct CompactEvent {
    resource_version: u64,
    uid: Seed,
    time: Time,
    last_time: Time,
    count: i32,
    occurrence: Occurrence,
    about: Reference,
    expanded: OnceLock<Box<Event>>,
}

#[derive(Clone)]
struct Reference {
    kind: &'static Kind,
    namespace: Option<SmolStr>,
    name: Option<SmolStr>,
    uid: Option<SmolStr>,
    resource_version: Option<SmolStr>,
}

impl CompactEvent {
    pub fn new(
        about: &impl Identity,
        occurrence: Occurrence,
        count: i32,
        uid: Seed,
        time: Time,
    ) -> Self {
        let (meta, small) = (about.meta(), |text: &Option<String>| text.as_ref().map(SmolStr::new));
        let about = Reference {
            kind: about.own_kind(),
            namespace: small(&meta.namespace),
            name: small(&meta.name),
            uid: small(&meta.uid),
            resource_version: about.resource_version().map(SmolStr::new),
        };
        let expanded = OnceLock::new();
        Self { resource_version: 0, uid, time, last_time: time, count, occurrence, about, expanded }
    }

    /// After one more occurrence, whose message may differ.
    pub fn repeated(&self, message: SmolStr, count: i32, last_time: Time) -> Self {
        let occurrence = Occurrence { message, ..self.occurrence.clone() };
        let (about, expanded) = (self.about.clone(), OnceLock::new());
        Self { last_time, count, occurrence, about, expanded, ..*self }
    }

    /// The same as [`Self::expand`], kept from then on.
    pub fn expanded(&self, key: &Key) -> &Event {
        self.expanded.get_or_init(|| self.expand(key).into())
    }

    pub fn set_resource_version(&mut self, version: u64) {
        self.resource_version = version;
        self.expanded.take();
    }

    pub fn expand(&self, key: &Key) -> Event {
        let Self { occurrence, about, .. } = self;
        let owned = |text: &Option<SmolStr>| text.as_deref().map(String::from);
        Event {
            metadata: ObjectMeta {
                name: Some(key.name.to_string()),
                namespace: Some(key.namespace.to_string()),
                uid: Some(self.uid.uid()),
                resource_version: Some(self.resource_version.to_string()),
                creation_timestamp: Some(self.time.stamp()),
                ..Default::default()
            },
            involved_object: ObjectReference {
                api_version: Some(about.kind.api_version.into()),
                kind: Some(about.kind.name.into()),
                name: owned(&about.name),
                namespace: owned(&about.namespace),
                uid: owned(&about.uid),
                resource_version: owned(&about.resource_version),
                field_path: owned(&occurrence.field),
            },
            type_: Some(format!("{:?}", occurrence.kind)),
            reason: Some(occurrence.reason.into()),
            message: Some(occurrence.message.to_string()),
            count: Some(self.count),
            first_timestamp: Some(self.time.stamp()),
            last_timestamp: Some(self.last_time.stamp()),
            source: Some(EventSource { component: Some(occurrence.component.into()), host: None }),
            reporting_component: Some(occurrence.component.into()),
            ..Default::default()
        }
    }
}

impl Store {
    /// The Events in a namespace that are about the object with this uid. The others stay compact.
    pub fn events_about(&self, namespace: &str, uid: &str) -> impl Iterator<Item = &Object> {
        self.list(Event::kind(), Some(namespace)).filter(move |object| match object.as_compact() {
            Some(event) => event.about.uid.as_deref().unwrap_or_default() == uid,
            None => object.typed().is_some_and(|it: &Event| it.involved_object.uid.text() == uid),
        })
    }
}

impl Object {
    /// For an Event, when it last occurred. A compact one stays compact.
    pub(crate) fn event_last_seen(&self) -> Option<Time> {
        match self.as_compact() {
            Some(event) => Some(Time::from(&event.last_time.stamp())),
            None => self.typed().map(kinds::last_seen),
        }
    }
}
