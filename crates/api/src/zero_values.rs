//! Go reads a field that is not set as an empty one. These let us do the same.

use std::collections::BTreeMap;

pub trait Items<T> {
    fn items(&self) -> &[T];
}

impl<T> Items<T> for Option<Vec<T>> {
    #[inline]
    fn items(&self) -> &[T] {
        self.as_deref().unwrap_or_default()
    }
}

impl Items<serde_json::Value> for serde_json::Value {
    #[inline]
    fn items(&self) -> &[serde_json::Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }
}

pub trait Text {
    fn text(&self) -> &str;
}

impl Text for Option<String> {
    #[inline]
    fn text(&self) -> &str {
        self.as_deref().unwrap_or_default()
    }
}

impl Text for serde_json::Value {
    #[inline]
    fn text(&self) -> &str {
        self.as_str().unwrap_or_default()
    }
}

pub trait Entries<V> {
    fn entries(&self) -> &BTreeMap<String, V>;
}

impl<V> Entries<V> for Option<BTreeMap<String, V>> {
    #[inline]
    fn entries(&self) -> &BTreeMap<String, V> {
        self.as_ref().unwrap_or(const { &BTreeMap::new() })
    }
}
