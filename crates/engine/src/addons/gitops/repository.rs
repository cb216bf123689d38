//! A Git repository of manifests: one branch, with no working copy, and nothing to push.

use std::collections::BTreeMap;
use std::sync::Arc;

use imbl::Vector;
use serde_json::{Value, json};

use api::patch::LAST_APPLIED;
use api::yaml::{self, Mistake};
use api::{Items, Seed, Text, kinds};
use text::{Message, msg};

const SHORTEST_ID: usize = 4;

/// By path.
pub type Files = BTreeMap<String, Arc<File>>;

#[derive(Clone, Debug, Default)]
pub struct Repository {
    /// Oldest first.
    commits: Vector<Arc<Commit>>,
}

#[derive(Debug)]
pub struct Commit {
    pub id: String,
    pub message: String,
    pub files: Files,
}

/// A commit that has not been made yet.
#[derive(Clone, Debug)]
pub struct Push {
    pub message: String,
    /// All the files, and not only those that change.
    pub files: Files,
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

    /// The commit that `HEAD`, `HEAD~2` or the start of an id names, and the one before it.
    fn find_with_parent(&self, revision: &str) -> Result<(&Commit, Option<&Commit>), Message> {
        let back = match revision.strip_prefix("HEAD") {
            Some("") => Some(0),
            Some("~" | "^") => Some(1),
            Some(back) => back.strip_prefix('~').and_then(|count| count.parse().ok()),
            None if revision.len() < SHORTEST_ID => None,
            None => self.log().position(|commit| commit.id.starts_with(revision)),
        };
        let mut log = self.log().map(Arc::as_ref);
        let commit = back.and_then(|back| log.nth(back));
        Ok((commit.ok_or_else(|| msg!("git.no-revision", revision))?, log.next()))
    }

    pub fn find(&self, revision: &str) -> Result<&Commit, Message> {
        Ok(self.find_with_parent(revision)?.0)
    }

    /// Those of the head.
    pub fn files(&self) -> Files {
        self.head().map(|head| head.files.clone()).unwrap_or_default()
    }

    pub fn remove(&self, path: &str) -> Result<Push, Message> {
        let mut files = self.files();
        files.remove(path).ok_or_else(|| msg!("git.no-file", path))?;
        Ok(Push { message: format!("Remove {path}"), files })
    }

    /// Puts back each file that a commit changed, as long as nothing has changed it since.
    pub fn revert(&self, revision: &str) -> Result<Push, Message> {
        let (commit, parent) = self.find_with_parent(revision)?;
        let before = parent.map(|parent| parent.files.clone()).unwrap_or_default();
        let (head, mut files) = (self.files(), self.files());
        for path in before.keys().chain(commit.files.keys()) {
            if before.get(path) == commit.files.get(path) {
                continue;
            }
            if head.get(path) != commit.files.get(path) {
                return Err(msg!("git.conflict", path));
            }
            match before.get(path) {
                Some(file) => files.insert(path.clone(), file.clone()),
                None => files.remove(path),
            };
        }
        Ok(Push { message: format!("Revert \"{}\"", commit.message), files })
    }

    /// Returns the new commit's id.
    pub(super) fn commit(&mut self, Push { message, files }: Push) -> String {
        // The texts are left out, since a recording replaces the values of Secrets in them.
        let start = Seed::new(self.commits.len() as u64);
        let id = files.keys().fold(start, |hash, path| hash.of(path)).hex(1)[..7].to_owned();
        self.commits.push_back(Commit { id: id.clone(), message, files }.into());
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
                let identity = [&json["apiVersion"], &json["kind"], &json["metadata"]["name"]];
                if identity.iter().any(|field| field.text().is_empty()) {
                    let mistake = Mistake { line, words: msg!("git.not-a-manifest") };
                    return Err(mistake.about_the_shape(&text).in_file(path));
                }
                kinds::upgrade_autoscaler(&mut json);
                remove_server_fields(&mut json);
                manifests.push(json);
            }
        }
        Ok(Self { text, manifests })
    }
}

/// What the server writes would never stay as Git has it.
fn remove_server_fields(manifest: &mut Value) {
    let metadata = json!({ "uid": null, "resourceVersion": null, "generation": null, "creationTimestamp": null });
    json_patch::merge(manifest, &json!({ "status": null, "metadata": metadata }));
    if let Some(Value::Object(annotations)) = manifest["metadata"].get_mut("annotations") {
        annotations.retain(|name, _| ![kinds::REVISION, LAST_APPLIED].contains(&name.as_str()));
    }
}
