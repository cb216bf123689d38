//! Hash tables, for the look-ups that a run makes most. Neither shows the order of its hashes,
//! which would differ between machines.

use foldhash::fast::FixedState;
use imbl::GenericHashMap;
use imbl::shared_ptr::DefaultSharedPtr;
use indexmap::IndexMap;

use super::Key;

/// It keeps the order in which it was filled.
pub type Table<K, V> = IndexMap<K, V, FixedState>;

/// A copy is a pointer, as with an `OrdMap`. It is several times as quick, but cannot be listed.
#[derive(Clone, Debug)]
pub struct ByKey<V>(GenericHashMap<Key, V, FixedState, DefaultSharedPtr>);

impl<V> Default for ByKey<V> {
    fn default() -> Self {
        Self(GenericHashMap::default())
    }
}

impl<V: Clone> ByKey<V> {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn contains_key(&self, key: &Key) -> bool {
        self.0.contains_key(key)
    }

    pub fn get(&self, key: &Key) -> Option<&V> {
        self.0.get(key)
    }

    pub fn get_mut(&mut self, key: &Key) -> Option<&mut V> {
        self.0.get_mut(key)
    }

    pub fn get_or_insert_with(&mut self, key: &Key, new: impl FnOnce() -> V) -> &mut V {
        self.0.entry(key.clone()).or_insert_with(new)
    }

    pub fn insert(&mut self, key: Key, value: V) {
        self.0.insert(key, value);
    }

    pub fn remove(&mut self, key: &Key) -> Option<V> {
        self.0.remove(key)
    }
}
