//! A Git repository of manifests: one branch, with no working copy, and nothing to push.
//!
//! It is no part of the API. It stands beside it, as the other thing that a controller may read.

use std::collections::BTreeMap;
use std::sync::Arc;

use imbl::Vector;
use serde_json::Value;

use super::Seed;

#[derive(Clone, Debug, Default)]
pub struct Repository {
    /// Oldest first.
    commits: Vector<Arc<Commit>>,
}

#[derive(Debug)]
pub struct Commit {
    pub id: String,
    pub message: String,
    pub files: BTreeMap<String, Arc<File>>,
}

#[derive(Debug, PartialEq)]
pub struct File {
    pub text: String,
    pub manifests: Vec<Value>,
}

impl Repository {
    pub fn head(&self) -> Option<&Arc<Commit>> {
        self.commits.last()
    }

    /// Newest first.
    pub fn log(&self) -> impl Iterator<Item = &Arc<Commit>> {
        self.commits.iter().rev()
    }

    /// Returns the new commit's id.
    pub fn commit(&mut self, message: &str, files: BTreeMap<String, Arc<File>>) -> String {
        // The texts are left out, since a recording replaces the values of Secrets in them.
        let start = Seed::new(self.commits.len() as u64);
        let id = files.keys().fold(start, |hash, path| hash.of(path)).hex(1)[..7].to_owned();
        self.commits.push_back(Commit { id: id.clone(), message: message.into(), files }.into());
        id
    }
}
