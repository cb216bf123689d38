//! What a kind's type tells the API server.

use std::any::Any;
use std::fmt::Debug;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::validation::Checks;
use super::{Api, Kind, Meta, MetaMut, Object, Status, schema};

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

pub(crate) fn typed<T: Any>(body: &dyn Body) -> Option<&T> {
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
