//! A Git repository of manifests: one branch, with no working copy, and nothing to push.
//!
//! It is no part of the API. It stands beside it, as the other thing that a controller may read.

use std::collections::BTreeMap;
use std::sync::Arc;

use imbl::Vector;
use serde_json::Value;

use super::patch::LAST_APPLIED;
use super::{Items, Seed, Text, kinds};
use crate::yaml::{self, Mistake};
use text::{Message, msg};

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

impl File {
    /// Git would take any text. It is kinder to refuse here what the agent could only stumble over.
    pub fn parse(path: &str, text: String) -> Result<Self, Message> {
        let documents = yaml::read(&text).map_err(|mistake| mistake.in_file(path))?;
        let mut manifests = Vec::new();
        for document in documents {
            let (line, json) = (document.line_of(""), document.value);
            let items =
                if json["kind"] == "List" { json["items"].items().to_vec() } else { vec![json] };
            for mut json in items {
                if [&json["apiVersion"], &json["kind"], &json["metadata"]["name"]]
                    .iter()
                    .any(|own| own.text().is_empty())
                {
                    let mistake = Mistake { line, words: msg!("git.not-a-manifest") };
                    return Err(mistake.about_the_shape(&text).in_file(path));
                }
                kinds::upgrade_autoscaler(&mut json);
                // What the server writes would never stay as Git has it.
                let own = serde_json::json!({
                    "uid": null,
                    "resourceVersion": null,
                    "generation": null,
                    "creationTimestamp": null,
                });
                json_patch::merge(
                    &mut json,
                    &serde_json::json!({ "status": null, "metadata": own }),
                );
                if let Some(notes) =
                    json["metadata"].get_mut("annotations").and_then(|own| own.as_object_mut())
                {
                    notes.retain(|name, _| {
                        ![kinds::REVISION, LAST_APPLIED].contains(&name.as_str())
                    });
                }
                manifests.push(json);
            }
        }
        Ok(Self { text, manifests })
    }
}
