//! An object of any kind behind one interface.

use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::{Arc, OnceLock};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::compact_event::CompactEvent;
use super::managers::Managers;
use super::validation::Checks;
use super::{Api, Entries, Items, Key, Kind, Labels, Status, Text, Time, json_text, schema};

/// Reading `metadata`, which every object has.
pub trait Meta {
    /// Ask [`Self::resource_version`] for that, since a pod keeps it apart.
    fn meta(&self) -> &ObjectMeta;

    fn resource_version(&self) -> Option<&str> {
        self.meta().resource_version.as_deref()
    }

    fn name(&self) -> &str {
        self.meta().name.text()
    }

    /// The name without the prefix that it was generated from: `xkfth` for `web-66d4-xkfth`.
    fn short_name(&self) -> &str {
        let generated = self.name().strip_prefix(self.meta().generate_name.text());
        generated.filter(|suffix| suffix.len() == 5).unwrap_or(self.name())
    }

    fn namespace(&self) -> &str {
        self.meta().namespace.text()
    }

    fn uid(&self) -> &str {
        self.meta().uid.text()
    }

    fn labels(&self) -> &Labels {
        self.meta().labels.entries()
    }

    fn annotation(&self, name: &str) -> Option<&str> {
        self.meta().annotations.entries().get(name).map(String::as_str)
    }

    fn owners(&self) -> &[OwnerReference] {
        self.meta().owner_references.items()
    }

    /// The one owner that manages this object.
    fn controller(&self) -> Option<&OwnerReference> {
        self.owners().iter().find(|owner| owner.controller == Some(true))
    }

    fn is_controlled_by(&self, uid: &str) -> bool {
        self.controller().is_some_and(|owner| owner.uid == uid)
    }

    fn has_finalizer(&self, name: &str) -> bool {
        self.meta().finalizers.items().iter().any(|finalizer| finalizer == name)
    }

    fn is_being_deleted(&self) -> bool {
        self.meta().deletion_timestamp.is_some()
    }

    fn created(&self) -> Time {
        self.meta().creation_timestamp.as_ref().map(Time::from).unwrap_or_default()
    }
}

pub trait MetaMut: Meta {
    fn meta_mut(&mut self) -> &mut ObjectMeta;

    fn set_resource_version(&mut self, version: Option<&str>) {
        self.meta_mut().resource_version = version.map(String::from);
    }
}

/// How the API server treats one kind. Upstream calls this its REST strategy.
pub trait Strategy:
    MetaMut + Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Takes the status of `other`, or a new object's status.
    fn set_status_from(&mut self, _other: Option<&Self>) {}

    /// Its status as JSON, from a kind for which that is worth having without the rest.
    fn encode_status(&self) -> Option<Value> {
        None
    }

    /// Whether a change from `old` deserves a new `metadata.generation`.
    fn spec_differs(&self, _old: &Self) -> bool {
        false
    }

    /// Defaults that a controller's object needs too, though it does not come as JSON.
    fn set_defaults(&mut self) {}

    /// Completes or refuses the object in the light of the rest of the cluster. The admission
    /// plugins have changed it already.
    fn admit(&mut self, _old: Option<&Self>, _api: &Api) -> Result<(), Status> {
        Ok(())
    }

    fn validate(&self, _old: Option<&Self>, _checks: &mut Checks) {}

    fn validate_status(&self, _old: &Self, _checks: &mut Checks) {}

    /// The seconds that it gets to shut down when deleted, given what the request asked for.
    fn grace_period(&self, _requested: Option<i64>) -> Option<i64> {
        None
    }

    fn on_deletion(&mut self) {}

    /// Whether something other than `metadata.finalizers` delays its removal.
    fn is_held(&self) -> bool {
        false
    }
}

/// A kind that has a Rust type, because something here acts on it.
pub trait Resource: Strategy {
    fn kind() -> &'static Kind;
}

/// An object that can be referred to, whether or not its kind has a type.
pub trait Identity: Meta {
    fn own_kind(&self) -> &'static Kind;
}

impl<T: Resource> Identity for T {
    fn own_kind(&self) -> &'static Kind {
        T::kind()
    }
}

impl Identity for Object {
    fn own_kind(&self) -> &'static Kind {
        self.kind()
    }
}

/// Any other kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unstructured {
    #[serde(default)]
    metadata: ObjectMeta,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

impl Meta for Unstructured {
    #[inline]
    fn meta(&self) -> &ObjectMeta {
        &self.metadata
    }
}

impl MetaMut for Unstructured {
    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}

impl Strategy for Unstructured {
    fn set_status_from(&mut self, other: Option<&Self>) {
        self.rest.remove("status");
        let status = other.and_then(|other| other.rest.get("status"));
        self.rest.extend(status.map(|status| ("status".to_owned(), status.clone())));
    }

    fn spec_differs(&self, old: &Self) -> bool {
        self.rest.get("spec") != old.rest.get("spec")
    }
}

/// [`Strategy`] with the type erased, so that the server is written once for all kinds.
pub(crate) trait Body: MetaMut + Any + Debug + Send + Sync {
    fn boxed(&self) -> Box<dyn Body>;
    fn encode(&self) -> Value;
    fn encode_status(&self) -> Option<Value>;
    fn encode_as_text(&self) -> String;
    fn equals(&self, other: &dyn Body) -> bool;
    fn set_status_from(&mut self, other: Option<&dyn Body>);
    fn spec_differs(&self, old: &dyn Body) -> bool;
    fn set_defaults(&mut self);
    fn admit(&mut self, old: Option<&dyn Body>, api: &Api) -> Result<(), Status>;
    fn validate(&self, old: Option<&dyn Body>, checks: &mut Checks);
    fn validate_status(&self, old: &dyn Body, checks: &mut Checks);
    fn grace_period(&self, requested: Option<i64>) -> Option<i64>;
    fn on_deletion(&mut self);
    fn is_held(&self) -> bool;
}

fn typed<T: Any>(body: &dyn Body) -> Option<&T> {
    (body as &dyn Any).downcast_ref()
}

impl<T: Strategy> Body for T {
    fn boxed(&self) -> Box<dyn Body> {
        Box::new(self.clone())
    }
    // Other crates reuse what is never inlined, and would otherwise compile each serializer again.
    #[inline(never)]
    fn encode(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
    #[inline(never)]
    fn encode_status(&self) -> Option<Value> {
        Strategy::encode_status(self)
    }
    #[inline(never)]
    fn encode_as_text(&self) -> String {
        serde_json::to_string(self).expect("an object has only text for keys")
    }
    fn equals(&self, other: &dyn Body) -> bool {
        typed(other) == Some(self)
    }
    fn set_status_from(&mut self, other: Option<&dyn Body>) {
        Strategy::set_status_from(self, other.and_then(typed));
    }
    fn spec_differs(&self, old: &dyn Body) -> bool {
        typed(old).is_some_and(|old| Strategy::spec_differs(self, old))
    }
    fn admit(&mut self, old: Option<&dyn Body>, api: &Api) -> Result<(), Status> {
        Strategy::admit(self, old.and_then(typed), api)
    }
    fn validate(&self, old: Option<&dyn Body>, checks: &mut Checks) {
        Strategy::validate(self, old.and_then(typed), checks);
    }
    fn validate_status(&self, old: &dyn Body, checks: &mut Checks) {
        Strategy::validate_status(self, typed(old).unwrap_or(self), checks);
    }
    fn grace_period(&self, requested: Option<i64>) -> Option<i64> {
        Strategy::grace_period(self, requested)
    }
    fn set_defaults(&mut self) {
        Strategy::set_defaults(self);
    }
    fn on_deletion(&mut self) {
        Strategy::on_deletion(self);
    }
    fn is_held(&self) -> bool {
        Strategy::is_held(self)
    }
}

/// As it is in [`Object::to_json`], which takes several times as long.
pub(crate) fn encoded_status(kind: &Kind, body: &dyn Body) -> Option<Value> {
    let mut status = body.encode_status()?;
    schema::omit_empty(kind.shape().field("status"), &mut status);
    Some(status)
}

impl Clone for Box<dyn Body> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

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
