//! The names and uids that the API server gives to new objects.

use imbl::OrdMap;
use k8s_openapi::api::core::v1::Event;

use super::{Key, Meta, Object, Pod, Seed, Store, Text, looks_generated};

/// A generated name must fit a DNS label with its five random characters.
const LONGEST_PREFIX: usize = 58;

#[derive(Clone, Debug)]
pub(crate) struct Names {
    seed: Seed,
    /// How many names each prefix has produced.
    generated: OrdMap<Key, u64>,
    /// The uid that each name was last given, so that a namesake gets another. Generated names and
    /// those of Events are left out: they are not used twice, and there is no end to them.
    last_uids: OrdMap<Key, String>,
}

impl Names {
    pub fn new(seed: Seed) -> Self {
        Self { seed, generated: OrdMap::new(), last_uids: OrdMap::new() }
    }

    /// Depends only on the seed, the prefix and how often that was used.
    pub fn generate(&mut self, prefix: &Key, store: &Store) -> Key {
        let start: String = prefix.name.chars().take(LONGEST_PREFIX).collect();
        let mut seed = self.seed.of(&start);
        // The usual pods go by their prefix alone, as in the recordings that name them.
        if !prefix.is::<Pod>() || prefix.namespace != "default" {
            seed = seed.of(prefix.kind.name).of(&prefix.namespace);
        }
        let used = self.generated.entry(prefix.with_name(&start)).or_default();
        loop {
            *used += 1;
            let key = prefix.with_name(&(start.clone() + &seed.nth(*used).suffix()));
            if store.object(&key).is_none() {
                return key;
            }
        }
    }

    /// Uids break ties, so one depends on its own object alone.
    pub fn uid_seed(&self, key: &Key, is_generated: bool) -> Seed {
        let last = if key.is::<Event>() { "" } else { self.last_uid(key).unwrap_or_default() };
        let name = self.seed.of(key.kind.name).of(key.kind.group).of(&key.namespace).of(&key.name);
        name.of(last).nth(is_generated.into())
    }

    pub fn last_uid(&self, key: &Key) -> Option<&str> {
        self.last_uids.get(key).map(String::as_str)
    }

    pub fn remember_uid(&mut self, object: &Object) {
        self.last_uids.insert(object.key().clone(), object.uid().into());
    }

    /// Takes account of an object that was named elsewhere, as in a recording.
    pub fn note(&mut self, object: &Object) {
        if looks_generated(object.short_name()) && object.short_name() != object.name() {
            let prefix = object.key().with_name(object.meta().generate_name.text());
            *self.generated.entry(prefix).or_default() += 1;
        } else {
            self.remember_uid(object);
        }
    }
}
