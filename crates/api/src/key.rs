//! The key that names an object.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::ops::Deref;
use std::sync::Arc;

use smol_str::SmolStr;

use super::{Kind, Resource};

/// One pointer wide, since keys fill the maps that every snapshot copies parts of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key(Arc<KeyParts>);

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyParts {
    pub kind: &'static Kind,
    /// Empty for a kind that has no namespaces.
    pub namespace: SmolStr,
    pub name: SmolStr,
}

impl Key {
    pub fn new(kind: &'static Kind, namespace: &str, name: &str) -> Self {
        let namespace = if kind.namespaced { namespace } else { "" };
        Self(Arc::new(KeyParts { kind, namespace: namespace.into(), name: name.into() }))
    }

    pub fn of<T: Resource>(object: &T) -> Self {
        Self::new(T::kind(), object.namespace(), object.name())
    }

    pub fn with_name(&self, name: &str) -> Self {
        Self::new(self.kind, &self.namespace, name)
    }

    pub fn with_kind(&self, kind: &'static Kind) -> Self {
        Self::new(kind, &self.namespace, &self.name)
    }

    pub fn is<T: Resource>(&self) -> bool {
        self.kind == T::kind()
    }
}

impl Deref for Key {
    type Target = KeyParts;

    #[inline]
    fn deref(&self) -> &KeyParts {
        &self.0
    }
}

impl Ord for Key {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if Arc::ptr_eq(&self.0, &other.0) { Ordering::Equal } else { KeyParts::cmp(self, other) }
    }
}

impl PartialOrd for Key {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `deployment/web`.
impl Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.kind.singular(), self.name)
    }
}
