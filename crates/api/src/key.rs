//! The key that names an object.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use equivalent::{Comparable, Equivalent};
use smol_str::SmolStr;

use super::{Kind, Resource};

/// One pointer wide, since keys fill the maps that every snapshot copies parts of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key(Arc<KeyParts>);

/// Keys sort by kind, namespace and name.
#[derive(Debug, PartialEq, Eq)]
pub struct KeyParts {
    pub kind: &'static Kind,
    start: Start,
    /// Empty for a kind that has no namespaces.
    pub namespace: SmolStr,
    pub name: SmolStr,
}

/// The first bytes of a namespace and a name, as numbers. They settle most comparisons,
/// and comparing keys is what a run does most.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Start(u64, u64, u64, u64);

/// Finds an object among those of its kind, without the cost of making a [`Key`].
pub(crate) struct Lookup<'a> {
    start: Start,
    namespace: &'a str,
    name: &'a str,
}

impl Key {
    pub fn new(kind: &'static Kind, namespace: &str, name: &str) -> Self {
        let Lookup { start, namespace, name } = Lookup::new(kind, namespace, name);
        Self(Arc::new(KeyParts { kind, start, namespace: namespace.into(), name: name.into() }))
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

    #[inline]
    pub fn is<T: Resource>(&self) -> bool {
        self.kind == T::kind()
    }
}

impl Start {
    const ROOM: usize = 31;

    /// A zero between the two sorts `a/z` before `ab/c`. The last byte is their length, if they fit.
    #[inline]
    fn of(namespace: &str, name: &str) -> Self {
        let mut words = [[0; 8]; 4];
        let bytes = words.as_flattened_mut();
        for (at, text) in [(0, namespace), (namespace.len() + 1, name)] {
            let room = bytes.get_mut(at..).unwrap_or_default();
            let length = room.len().min(text.len());
            room[..length].copy_from_slice(&text.as_bytes()[..length]);
        }
        bytes[Self::ROOM] = (namespace.len() + 1 + name.len()).min(Self::ROOM + 1) as u8;
        let [first, second, third, fourth] = words.map(u64::from_be_bytes);
        Self(first, second, third, fourth)
    }

    /// `None` if the order depends on what did not fit.
    #[inline(always)]
    fn order(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other)).filter(|order| order.is_ne() || self.3 as u8 <= Self::ROOM as u8)
    }
}

impl<'a> Lookup<'a> {
    #[inline]
    pub fn new(kind: &Kind, namespace: &'a str, name: &'a str) -> Self {
        let namespace = if kind.namespaced { namespace } else { "" };
        Self { start: Start::of(namespace, name), namespace, name }
    }
}

impl Equivalent<Key> for Lookup<'_> {
    fn equivalent(&self, key: &Key) -> bool {
        self.compare(key).is_eq()
    }
}

impl Comparable<Key> for Lookup<'_> {
    #[inline(always)]
    fn compare(&self, key: &Key) -> Ordering {
        let in_full = || (self.namespace, self.name).cmp(&(&key.namespace, &key.name));
        self.start.order(&key.start).unwrap_or_else(in_full)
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
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        // It is kept apart so that the usual comparison is small enough to be inlined.
        #[cold]
        fn in_full(own: &Key, other: &Key) -> Ordering {
            if Arc::ptr_eq(&own.0, &other.0) {
                return Ordering::Equal;
            }
            let by_namespace = || own.namespace.cmp(&other.namespace);
            own.kind.cmp(other.kind).then_with(by_namespace).then_with(|| own.name.cmp(&other.name))
        }
        let order = std::ptr::eq(self.kind, other.kind).then(|| self.start.order(&other.start));
        order.flatten().unwrap_or_else(|| in_full(self, other))
    }
}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.namespace.as_bytes());
        state.write(self.name.as_bytes());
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
