//! What one command leaves for the next.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Shell, Step, Stop};
use crate::syntax::Node;
use crate::{Context, Failure, Variables};

const MOST_VARIABLES: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub variables: BTreeMap<String, String>,
    /// `$?`
    pub status: i32,
    pub(super) exported: BTreeSet<String>,
    pub(super) aliases: BTreeMap<String, String>,
    pub(super) functions: BTreeMap<String, Node>,
}

impl Scope {
    pub(super) fn inheriting(variables: &Variables) -> Self {
        let exported = variables.iter().map(|(name, _)| name.clone()).collect();
        Self { variables: variables.iter().cloned().collect(), exported, ..Self::default() }
    }

    /// The names that it would run before any program.
    pub fn commands(&self) -> impl Iterator<Item = &String> {
        self.aliases.keys().chain(self.functions.keys())
    }

    /// What a copy costs, in operations.
    pub(super) fn weight(&self) -> usize {
        self.variables.len() / 16 + (self.variables.values().map(String::len).sum::<usize>() >> 10)
    }
}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        let mut bodies = self.functions.values().zip(other.functions.values());
        (&self.variables, self.status) == (&other.variables, other.status)
            && (&self.exported, &self.aliases) == (&other.exported, &other.aliases)
            && self.functions.keys().eq(other.functions.keys())
            && bodies.all(|(one, other)| Arc::ptr_eq(one, other))
    }
}

impl Shell {
    pub(super) fn assign(&mut self, name: String, value: String, cx: &Context) -> Step {
        let (variables, limit) = (&self.scope.variables, cx.system.longest_text());
        // Adding up all the values is worth it only for a large one.
        let is_too_much = value.len() > 256 && self.scope.weight() << 10 > 4 * limit;
        if is_too_much || variables.len() > MOST_VARIABLES {
            return Err(Stop::Fatal(Failure::too_long(limit)));
        }
        self.put_back(name, Some(value));
        Ok(())
    }

    pub(super) fn put_back(&mut self, name: String, value: Option<String>) {
        if self.scope.exported.contains(&name) {
            self.exports = None;
        }
        match value {
            Some(value) => self.scope.variables.insert(name, value),
            None => self.scope.variables.remove(&name),
        };
    }

    pub(super) fn export(&mut self, name: &str) {
        self.scope.exported.insert(name.into());
        self.exports = None;
    }

    pub(super) fn exports(&mut self) -> Variables {
        let Scope { variables, exported, .. } = &self.scope;
        let pairs = exported.iter().filter_map(|name| variables.get_key_value(name));
        let copies = pairs.map(|(name, value)| (name.clone(), value.clone()));
        self.exports.get_or_insert_with(|| copies.collect()).clone()
    }
}
