//! What the API server knows about one kind of object.

use std::cmp::Ordering;
use std::fmt::{self, Debug};
use std::sync::LazyLock;

use k8s_openapi::ListableResource;
use schemars::JsonSchema;
use serde_json::Value;

use super::object::{Body, Strategy, Unstructured};
use super::schema::Shape;
use super::validation::names;
use super::{Meta, Object, Time, kinds};

/// A row of [`kinds::ALL`].
pub struct Kind {
    pub name: &'static str,
    pub plural: &'static str,
    pub group: &'static str,
    pub api_version: &'static str,
    pub namespaced: bool,
    pub short_names: &'static [&'static str],
    /// Such as `all`, for `kubectl get all`.
    pub category: Option<&'static str>,
    /// Whether its objects have here the effect that they have on a real cluster.
    pub simulated: bool,
    /// The JSON pointer to its pod spec, if it has one.
    pub pod_spec: Option<&'static str>,
    pub scalable: bool,
    pub columns: Columns,
    /// The warning that any request for it earns.
    pub deprecation: Option<&'static str>,
    /// Fields that `--field-selector` accepts beside name and namespace.
    pub(super) selectable: &'static [&'static str],
    pub(super) has_generation: bool,
    pub(super) check_name: fn(&str) -> Vec<String>,
    pub(super) decode: fn(Value) -> serde_json::Result<Box<dyn Body>>,
    shape: LazyLock<Shape>,
}

/// What `kubectl get` shows.
pub struct Columns {
    /// Separated by commas. Those that start with `+` appear only with `-o wide`.
    pub headings: &'static str,
    pub cells: fn(&Object, Time) -> Vec<String>,
}

impl Kind {
    /// A namespaced kind that is stored as JSON, with nothing to act on it.
    pub(super) const fn stored<T: ListableResource + JsonSchema>(
        short_names: &'static [&'static str],
    ) -> Self {
        Self {
            name: T::KIND,
            plural: T::URL_PATH_SEGMENT,
            group: T::GROUP,
            api_version: T::API_VERSION,
            namespaced: true,
            short_names,
            category: None,
            simulated: false,
            pod_spec: None,
            scalable: false,
            columns: Columns {
                headings: "NAME,AGE",
                cells: |object, now| vec![object.name().into(), kinds::age(object, now)],
            },
            deprecation: None,
            selectable: &[],
            has_generation: false,
            check_name: names::dns_subdomain,
            decode: decode::<Unstructured>,
            shape: LazyLock::new(Shape::of::<T>),
        }
    }

    /// A namespaced kind that is held as a `T`, and simulated.
    pub(super) const fn typed<T: Strategy + ListableResource + JsonSchema>(
        short_names: &'static [&'static str],
        columns: Columns,
    ) -> Self {
        let mut kind = Self::stored::<T>(short_names);
        (kind.decode, kind.simulated, kind.columns) = (decode::<T>, true, columns);
        kind
    }

    pub(super) const fn cluster_wide(mut self) -> Self {
        self.namespaced = false;
        self
    }

    pub(super) const fn in_category(mut self, category: &'static str) -> Self {
        self.category = Some(category);
        self
    }

    /// A kind that runs pods, with its pod spec at the JSON pointer `pod_spec`.
    pub(super) const fn workload(mut self, pod_spec: &'static str) -> Self {
        (self.pod_spec, self.has_generation) = (Some(pod_spec), true);
        self.in_category("all")
    }

    pub(super) const fn scalable(mut self) -> Self {
        self.scalable = true;
        self
    }

    pub(super) const fn selectable_by(mut self, fields: &'static [&'static str]) -> Self {
        self.selectable = fields;
        self
    }

    pub(super) const fn named_by(mut self, rule: fn(&str) -> Vec<String>) -> Self {
        self.check_name = rule;
        self
    }

    pub(super) const fn with_columns(mut self, columns: Columns) -> Self {
        self.columns = columns;
        self
    }

    pub(super) const fn deprecated(mut self, warning: &'static str) -> Self {
        self.deprecation = Some(warning);
        self
    }

    pub(super) const fn not_simulated(mut self) -> Self {
        self.simulated = false;
        self
    }

    /// The kind that a manifest's `apiVersion` and `kind` name.
    pub fn of(api_version: &str, name: &str) -> Option<&'static Kind> {
        kinds::ALL.iter().copied().find(|kind| kind.name == name && kind.api_version == api_version)
    }

    /// The kind that a person means: `po`, `Pod`, `deployments.apps`, `deployment.v1.apps`.
    pub fn called(word: &str) -> Option<&'static Kind> {
        let word = word.to_lowercase();
        let (name, group) = word.split_once('.').unwrap_or((&word, ""));
        kinds::ALL.iter().copied().find(|kind| {
            let versioned = format!("{}.{}", kind.version(), kind.group);
            (kind.plural == name || kind.singular() == name || kind.short_names.contains(&name))
                && (kind.group.starts_with(group) || versioned == group)
        })
    }

    pub fn version(&self) -> &'static str {
        self.api_version.rsplit('/').next().unwrap_or_default()
    }

    pub fn singular(&self) -> String {
        self.name.to_lowercase()
    }

    /// `deployments.apps`, as errors name it.
    pub fn resource(&self) -> String {
        self.in_group(self.plural)
    }

    /// `deployment.apps`, as kubectl names it.
    pub fn qualified(&self) -> String {
        self.in_group(&self.singular())
    }

    pub fn in_group(&self, name: &str) -> String {
        if self.group.is_empty() { name.to_owned() } else { format!("{name}.{}", self.group) }
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }
}

fn decode<T: Strategy>(json: Value) -> serde_json::Result<Box<dyn Body>> {
    Ok(Box::new(serde_json::from_value::<T>(json)?))
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Kind {}

/// By name and not by address, so that the order is the same in every build.
impl Ord for Kind {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            Ordering::Equal
        } else {
            (self.name, self.group).cmp(&(other.name, other.group))
        }
    }
}

impl PartialOrd for Kind {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}
