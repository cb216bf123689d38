//! What one command leaves for the next.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Dialect, Shell, Step, Task};
use crate::syntax::Node;
use crate::{Context, Failure, Variables};

/// What the shells of one table may hold between them, in longest texts.
const MOST_TEXTS: usize = 64;
/// What each text takes besides its own bytes.
const OVERHEAD: usize = 48;

#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub variables: BTreeMap<String, String>,
    /// `$?`
    pub status: i32,
    pub(super) exported: BTreeSet<String>,
    pub(super) read_only: BTreeSet<String>,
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
}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        let mut bodies = self.functions.values().zip(other.functions.values());
        (&self.variables, self.status) == (&other.variables, other.status)
            && (&self.exported, &self.aliases) == (&other.exported, &other.aliases)
            && self.read_only == other.read_only
            && self.functions.keys().eq(other.functions.keys())
            && bodies.all(|(one, other)| Arc::ptr_eq(one, other))
    }
}

impl Shell {
    /// Pays for all that the shell holds, as for a copy of it. Fails if that is more than its share.
    pub(super) fn weigh(&self, cx: &mut Context) -> Result<(), Failure> {
        let Scope { variables, exported, read_only, aliases, functions, .. } = &self.scope;
        let pairs = variables.iter().chain(aliases).flat_map(|(name, value)| [name, value]);
        let names = exported.iter().chain(read_only).chain(functions.keys());
        let mut bytes = size(pairs.chain(names).chain(&*self.arguments));
        for task in &self.tasks {
            bytes += match task {
                Task::Each(_, words) => size(words),
                Task::Return(call) => {
                    size(call.arguments.as_deref().unwrap_or_default())
                        + size(
                            call.variables
                                .iter()
                                .flat_map(|(name, value)| value.iter().chain([name])),
                        )
                }
                _ => 0,
            };
        }
        cx.spend(bytes >> 11);
        let (limit, shells) = (cx.system.longest_text(), cx.table.processes.len().max(4));
        let is_too_much =
            bytes > limit / shells * MOST_TEXTS || cx.table.pipes.size() / MOST_TEXTS > limit;
        if is_too_much { Err(Failure::too_long(limit)) } else { Ok(()) }
    }

    pub(super) fn assign(&mut self, name: String, value: String, cx: &mut Context) -> Step {
        if self.scope.read_only.contains(&name) {
            return Err(match self.dialect {
                Dialect::Ash | Dialect::Dash => self.error(format!("{name}: is read only"), 2),
                _ => self.error(format!("{name}: readonly variable"), 1),
            }
            .into());
        }
        if self.has_option('a') {
            self.export(&name);
        }
        let count = self.scope.variables.len();
        self.put_back(name, Some(value));
        // A large value has been weighed as it was expanded. Small ones add up too.
        if count % 256 == 255 && self.scope.variables.len() > count {
            self.weigh(cx)?;
        }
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

fn size<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.len() + OVERHEAD).sum()
}
