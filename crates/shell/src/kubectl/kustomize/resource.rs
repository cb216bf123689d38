//! An object on its way through a build. It need not be of a kind that the cluster knows.

use std::fmt::{self, Display};

use serde_json::{Map, Value};

use super::documents;
use crate::command::{Failure, fail};
use api::Text;

/// Kinds are printed in this order, with all others at the `*`, so that what is needed comes first.
const ORDER: &str = "Namespace ResourceQuota StorageClass CustomResourceDefinition ServiceAccount \
    PodSecurityPolicy Role ClusterRole RoleBinding ClusterRoleBinding ConfigMap Secret Endpoints Service \
    LimitRange PriorityClass PersistentVolume PersistentVolumeClaim Deployment StatefulSet CronJob \
    PodDisruptionBudget * MutatingWebhookConfiguration ValidatingWebhookConfiguration";

pub struct Resource {
    /// It is an object, and so is its `metadata`.
    pub json: Value,
    /// Each namespace and name that it has had. Patches and references may still use them.
    former: Vec<(String, String)>,
    pub wants_hash: bool,
}

impl Resource {
    pub fn new(source: &str, json: Value) -> Result<Self, Failure> {
        let resource = Self { json, former: Vec::new(), wants_hash: false };
        resource.check(source).map(|()| resource)
    }

    pub fn all_in(source: &str, text: &str) -> Result<Vec<Self>, Failure> {
        documents(source, text)?.into_iter().map(|json| Self::new(source, json)).collect()
    }

    fn check(&self, source: &str) -> Result<(), Failure> {
        match (self.kind(), self.name()) {
            ("", _) => Err(fail!("missing kind in an object from '{source}'")),
            (_, "") => Err(fail!("missing metadata.name in an object from '{source}'")),
            _ => Ok(()),
        }
    }

    /// Lets `change` do anything that leaves it a kind and a name.
    pub fn edit(
        &mut self,
        source: &str,
        change: impl FnOnce(&mut Value) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.remember();
        change(&mut self.json).and_then(|()| self.check(source))
    }

    /// Sets its `name` or its `namespace`.
    pub fn set(&mut self, field: &str, value: &str) {
        self.remember();
        self.json["metadata"][field] = value.into();
    }

    fn remember(&mut self) {
        let current = (self.namespace().into(), self.name().into());
        if !self.former.contains(&current) {
            self.former.push(current);
        }
    }

    pub fn kind(&self) -> &str {
        self.json["kind"].text()
    }

    pub fn group_and_version(&self) -> (&str, &str) {
        let api_version = self.json["apiVersion"].text();
        api_version.split_once('/').unwrap_or(("", api_version))
    }

    pub fn name(&self) -> &str {
        self.json["metadata"]["name"].text()
    }

    pub fn namespace(&self) -> &str {
        self.json["metadata"]["namespace"].as_str().unwrap_or("default")
    }

    /// Its namespace and name, and then those that it had before.
    pub fn names(&self) -> impl Iterator<Item = (&str, &str)> {
        let former = self.former.iter().map(|(namespace, name)| (&**namespace, &**name));
        [(self.namespace(), self.name())].into_iter().chain(former)
    }

    pub fn is_same_object(&self, other: &Self) -> bool {
        (self.name(), self.namespace()) == (other.name(), other.namespace()) && self.is_like(other)
    }

    /// Whether `other` has its kind, and a name that it has or has had.
    pub fn is_meant_by(&self, other: &Self) -> bool {
        self.is_like(other) && self.names().any(|names| names == (other.namespace(), other.name()))
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.kind(), self.group_and_version()) == (other.kind(), other.group_and_version())
    }

    pub fn order(&self) -> (Option<usize>, [String; 3]) {
        let place = |kind: &str| ORDER.split_whitespace().position(|known| known == kind);
        let (group, version) = self.group_and_version();
        // What has no group or no namespace comes last.
        let group = if group.is_empty() { "~" } else { group };
        let namespace = self.json["metadata"]["namespace"].as_str().unwrap_or("~");
        let kind = format!("{group}_{version}_{}", self.kind());
        (place(self.kind()).or(place("*")), [kind, format!("{namespace}|"), self.name().into()])
    }
}

/// Such as `Deployment.v1.apps/web.[noNs]`.
impl Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (group, version) = self.group_and_version();
        let group = if group.is_empty() { "[noGrp]" } else { group };
        let namespace = self.json["metadata"]["namespace"].as_str().unwrap_or("[noNs]");
        write!(f, "{}.{version}.{group}/{}.{namespace}", self.kind(), self.name())
    }
}

/// Calls `visit` on every map within `json`, with the name of the field or the list that holds it.
pub fn each_map(
    name: &str,
    json: &mut Value,
    visit: &mut impl FnMut(&str, &mut Map<String, Value>),
) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| each_map(name, item, visit)),
        Value::Object(fields) => {
            visit(name, fields);
            fields.iter_mut().for_each(|(name, value)| each_map(name, value, visit));
        }
        _ => {}
    }
}

/// Adds entries to the maps at a path such as `spec/selector`, which may lead through lists.
/// If `creates`, it makes the maps that are missing, but never a list, whose name ends in `[]`.
pub fn extend_at(json: &mut Value, path: &str, creates: bool, entries: &Map<String, Value>) {
    match json {
        _ if entries.is_empty() => {}
        Value::Array(items) => {
            items.iter_mut().for_each(|item| extend_at(item, path, creates, entries))
        }
        Value::Object(fields) if path.is_empty() => fields.extend(entries.clone()),
        Value::Object(fields) => {
            let (name, rest) = path.split_once('/').unwrap_or((path, ""));
            if creates && !name.ends_with("[]") && fields.get(name).is_none_or(Value::is_null) {
                fields.insert(name.into(), Map::new().into());
            }
            if let Some(inner) = fields.get_mut(name.trim_end_matches("[]")) {
                extend_at(inner, rest, creates, entries);
            }
        }
        _ => {}
    }
}

pub fn as_map(labels: &api::Labels) -> Map<String, Value> {
    labels.iter().map(|(key, value)| (key.clone(), value.as_str().into())).collect()
}
