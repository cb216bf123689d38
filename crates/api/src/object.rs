//! An object of any kind behind one interface, and the key that names it.

use std::any::Any;
use std::fmt::{self, Debug, Display};
use std::sync::{Arc, OnceLock};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use smol_str::SmolStr;

use super::validation::Checks;
use super::{Api, Entries, Items, Kind, Labels, Status, Text, Time, schema};

/// Keys are copied and compared more than anything else, so a short name is held inline.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub kind: &'static Kind,
    /// Empty for a kind that has no namespaces.
    pub namespace: SmolStr,
    pub name: SmolStr,
}

impl Key {
    pub fn new(kind: &'static Kind, namespace: &str, name: &str) -> Self {
        let namespace = if kind.namespaced { namespace } else { "" };
        Self { kind, namespace: namespace.into(), name: name.into() }
    }

    pub fn of<T: Resource>(object: &T) -> Self {
        Self::new(T::kind(), object.namespace(), object.name())
    }

    pub fn is<T: Resource>(&self) -> bool {
        self.kind == T::kind()
    }
}

/// `deployment/web`.
impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.kind.singular(), self.name)
    }
}

/// Reading `metadata`, which every object has.
pub trait Meta {
    fn meta(&self) -> &ObjectMeta;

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
}

/// How the API server treats one kind. Upstream calls this its REST strategy.
pub trait Strategy:
    MetaMut + Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Takes the status of `other`, or a new object's status.
    fn set_status_from(&mut self, _other: Option<&Self>) {}

    /// Whether a change from `old` deserves a new `metadata.generation`.
    fn spec_differs(&self, _old: &Self) -> bool {
        false
    }

    /// Admission: completes or refuses the object in the light of the rest of the cluster.
    fn admit(&mut self, _old: Option<&Self>, _api: &Api) -> Result<(), Status> {
        Ok(())
    }

    fn validate(&self, _old: Option<&Self>, _checks: &mut Checks) {}

    fn validate_status(&self, _checks: &mut Checks) {}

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
    fn encode_as_text(&self) -> String;
    fn equals(&self, other: &dyn Body) -> bool;
    fn set_status_from(&mut self, other: Option<&dyn Body>);
    fn spec_differs(&self, old: &dyn Body) -> bool;
    fn admit(&mut self, old: Option<&dyn Body>, api: &Api) -> Result<(), Status>;
    fn validate(&self, old: Option<&dyn Body>, checks: &mut Checks);
    fn validate_status(&self, checks: &mut Checks);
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
    fn encode(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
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
    fn validate_status(&self, checks: &mut Checks) {
        Strategy::validate_status(self, checks);
    }
    fn grace_period(&self, requested: Option<i64>) -> Option<i64> {
        Strategy::grace_period(self, requested)
    }
    fn on_deletion(&mut self) {
        Strategy::on_deletion(self);
    }
    fn is_held(&self) -> bool {
        Strategy::is_held(self)
    }
}

/// One version of a stored object. It never changes, so a copy is a pointer.
#[derive(Clone)]
pub struct Object(Arc<Version>);

struct Version {
    key: Key,
    body: Box<dyn Body>,
    json: OnceLock<Value>,
}

/// Two are equal if they are the same version.
impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.is_same_version(other)
    }
}

impl Debug for Object {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.body.fmt(f)
    }
}

impl Object {
    pub(crate) fn new(key: Key, body: Box<dyn Body>) -> Self {
        Self(Arc::new(Version { key, body, json: OnceLock::new() }))
    }

    pub(crate) fn body(&self) -> &dyn Body {
        self.0.body.as_ref()
    }

    pub fn key(&self) -> &Key {
        &self.0.key
    }

    pub fn kind(&self) -> &'static Kind {
        self.key().kind
    }

    pub fn typed<T: Resource>(&self) -> Option<&T> {
        typed(self.body())
    }

    /// The same for every copy of this version. Finding it touches no memory, as a uid would.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub fn is_same_version(&self, other: &Object) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The same as [`Self::to_json`], kept for an object that is read at every step or frame.
    pub fn json(&self) -> &Value {
        self.0.json.get_or_init(|| self.to_json())
    }

    /// All of it, as JSON text that [`Kind::restore`] reads back.
    pub fn stored_form(&self) -> String {
        self.body().encode_as_text()
    }

    /// As kubectl shows it: without `managedFields`.
    pub fn to_json(&self) -> Value {
        let mut json = self.body().encode();
        json["metadata"].as_object_mut().map(|own| own.remove("managedFields"));
        schema::omit_empty(self.kind().shape(), &mut json);
        json
    }
}

impl Meta for Object {
    fn meta(&self) -> &ObjectMeta {
        self.body().meta()
    }
}
