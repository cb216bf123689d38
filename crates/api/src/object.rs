//! An object of any kind behind one interface.

use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::{Arc, OnceLock};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
use serde_json::Value;

use super::compact_event::CompactEvent;
use super::managers::Managers;
use super::strategy::{Body, encoded_status, typed};
use super::{Key, Kind, Labels, Meta, Resource, json_text, schema};

/// One version of an object. A copy is a pointer, and an edit leaves the other copies as they were.
#[derive(Clone)]
pub struct Object(Arc<Version>);

#[derive(Clone)]
struct Version {
    key: Key,
    content: Content,
    /// They are kept out of the metadata, which every write copies.
    managers: Managers,
    json: OnceLock<Box<Value>>,
}

#[derive(Clone)]
enum Content {
    Whole(Box<dyn Body>),
    Compact(Box<CompactEvent>),
}

/// Two are equal if they are the same version.
impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_version(other)
    }
}

impl Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.read(|body| body.fmt(f))
    }
}

impl Object {
    pub(crate) fn new(key: Key, body: Box<dyn Body>) -> Self {
        Self::holding(key, Content::Whole(body))
    }

    pub(crate) fn compact(key: Key, event: CompactEvent) -> Self {
        Self::holding(key, Content::Compact(event.into()))
    }

    fn holding(key: Key, content: Content) -> Self {
        Self(Arc::new(Version {
            key,
            content,
            managers: Managers::default(),
            json: OnceLock::new(),
        }))
    }

    pub(crate) fn managers(&self) -> &Managers {
        &self.0.managers
    }

    pub(crate) fn managed_by(mut self, managers: Managers) -> Self {
        Arc::make_mut(&mut self.0).managers = managers;
        self
    }

    #[inline]
    pub(crate) fn as_compact(&self) -> Option<&CompactEvent> {
        match &self.0.content {
            Content::Whole(_) => None,
            Content::Compact(event) => Some(event),
        }
    }

    #[inline]
    pub(crate) fn body(&self) -> &dyn Body {
        match &self.0.content {
            Content::Whole(body) => body.as_ref(),
            Content::Compact(event) => event.expanded(self.key()),
        }
    }

    /// Like [`Self::body`], but a compact Event stays compact.
    fn read<T>(&self, read: impl FnOnce(&dyn Body) -> T) -> T {
        match &self.0.content {
            Content::Whole(body) => read(body.as_ref()),
            Content::Compact(event) => read(&event.expand(self.key())),
        }
    }

    fn content_mut(&mut self) -> &mut Content {
        // A copy of the version would copy its JSON too.
        if self.0.json.get().is_some() {
            let Version { key, content, managers, .. } = &*self.0;
            *self = Self::holding(key.clone(), content.clone()).managed_by(managers.clone());
        }
        &mut Arc::make_mut(&mut self.0).content
    }

    pub(crate) fn body_mut(&mut self) -> &mut dyn Body {
        if self.as_compact().is_some() {
            *self = Self::new(self.key().clone(), self.body().boxed());
        }
        match self.content_mut() {
            Content::Whole(body) => body.as_mut(),
            Content::Compact(_) => unreachable!("it was expanded just now"),
        }
    }

    pub(crate) fn set_resource_version(&mut self, version: u64) {
        match self.content_mut() {
            Content::Whole(body) => {
                body.set_resource_version(Some(itoa::Buffer::new().format(version)))
            }
            Content::Compact(event) => event.set_resource_version(version),
        }
    }

    #[inline]
    pub fn key(&self) -> &Key {
        &self.0.key
    }

    #[inline]
    pub fn kind(&self) -> &'static Kind {
        self.key().kind
    }

    #[inline]
    pub fn typed<T: Resource>(&self) -> Option<&T> {
        if T::kind() == self.kind() { typed(self.body()) } else { None }
    }

    pub fn typed_mut<T: Resource>(&mut self) -> Option<&mut T> {
        self.typed::<T>()?;
        (self.body_mut() as &mut dyn Any).downcast_mut()
    }

    /// The same for every copy of this version. Finding it touches no memory, as a uid would.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub fn is_same_version(&self, other: &Object) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The same as [`Self::to_json`], but kept as long as this version is. It is only for an object
    /// that is read at every step or frame.
    pub fn json(&self) -> &Value {
        self.0.json.get_or_init(|| self.to_json().into())
    }

    /// All of it, as JSON text that [`Kind::restore`] reads back.
    pub fn stored_form(&self) -> String {
        let mut text = self.read(|body| body.encode_as_text());
        if let Some(entries) = self.managed_fields_to_store()
            && let Some(metadata) = json_text::position_of(&text, r#""metadata""#)
        {
            text.insert_str(metadata + 1, &format!(r#""managedFields":[{entries}],"#));
        }
        text
    }

    /// The status alone of this version and of an earlier one, if they have the same spec.
    pub fn statuses_since(&self, old: &Object) -> Option<[Value; 2]> {
        (self.kind().has_generation && !self.body().spec_differs(old.body())).then_some(())?;
        let [old, new] = [old, self].map(|it| encoded_status(it.kind(), it.body()));
        Some([old?, new?])
    }

    /// As kubectl shows it: without `managedFields`.
    pub fn to_json(&self) -> Value {
        let mut json = self.read(|body| body.encode());
        schema::omit_empty(self.kind().shape(), &mut json);
        json
    }
}

/// What is asked of every object in a store leaves a compact Event compact.
impl Meta for Object {
    #[inline]
    fn meta(&self) -> &ObjectMeta {
        self.body().meta()
    }

    fn resource_version(&self) -> Option<&str> {
        self.body().resource_version()
    }

    fn name(&self) -> &str {
        if self.as_compact().is_some() { &self.key().name } else { self.body().name() }
    }

    fn labels(&self) -> &Labels {
        if self.as_compact().is_some() { const { &Labels::new() } } else { self.body().labels() }
    }

    fn owners(&self) -> &[OwnerReference] {
        if self.as_compact().is_some() { &[] } else { self.body().owners() }
    }

    fn is_being_deleted(&self) -> bool {
        self.as_compact().is_none() && self.body().is_being_deleted()
    }
}
