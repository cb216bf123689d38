//! What the API server knows about one kind of object.

use std::cmp::Ordering;
use std::fmt::{self, Debug};
use std::sync::LazyLock;

use k8s_openapi::ListableResource;
use serde_json::Value;

use super::custom::Rules;
use super::object::{Body, Strategy, Unstructured};
use super::schema::Shape;
use super::validation::names;
use super::{Key, Meta, Object, Time, kinds};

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
    pub(crate) selectable: &'static [&'static str],
    pub(crate) has_generation: bool,
    pub(crate) check_name: fn(&str) -> Vec<String>,
    pub(crate) decode: fn(&'static Kind, Value) -> serde_json::Result<Box<dyn Body>>,
    /// For a kind that a CustomResourceDefinition has added.
    pub(crate) rules: Option<&'static Rules>,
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
    pub(crate) const fn stored<T: ListableResource>(short_names: &'static [&'static str]) -> Self {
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
            rules: None,
            shape: LazyLock::new(Shape::of::<T>),
        }
    }

    /// A namespaced kind that is held as a `T`, and simulated.
    pub(crate) const fn typed<T: Strategy + ListableResource>(
        short_names: &'static [&'static str],
        columns: Columns,
    ) -> Self {
        Self::stored::<T>(short_names).held_as::<T>(columns)
    }

    pub(crate) const fn held_as<T: Strategy>(mut self, columns: Columns) -> Self {
        (self.decode, self.simulated, self.columns) = (decode::<T>, true, columns);
        self
    }

    pub(crate) const fn with_generation(mut self) -> Self {
        self.has_generation = true;
        self
    }

    pub(crate) const fn cluster_wide(mut self) -> Self {
        self.namespaced = false;
        self
    }

    pub(crate) const fn in_category(mut self, category: &'static str) -> Self {
        self.category = Some(category);
        self
    }

    /// A kind that runs pods, with its pod spec at the JSON pointer `pod_spec`.
    pub(crate) const fn workload(mut self, pod_spec: &'static str) -> Self {
        (self.pod_spec, self.has_generation) = (Some(pod_spec), true);
        self.in_category("all")
    }

    pub(crate) const fn scalable(mut self) -> Self {
        self.scalable = true;
        self
    }

    pub(crate) const fn selectable_by(mut self, fields: &'static [&'static str]) -> Self {
        self.selectable = fields;
        self
    }

    pub(crate) const fn named_by(mut self, rule: fn(&str) -> Vec<String>) -> Self {
        self.check_name = rule;
        self
    }

    pub(crate) const fn deprecated(mut self, warning: &'static str) -> Self {
        self.deprecation = Some(warning);
        self
    }

    /// Whether a person may mean it by `word`: `po`, `Pod`, `deployments.apps`, `deployment.v1.apps`.
    pub fn is_called(&self, word: &str) -> bool {
        let word = word.to_lowercase();
        let (name, group) = word.split_once('.').unwrap_or((&word, ""));
        (self.plural == name || self.singular() == name || self.short_names.contains(&name))
            && (self.group.starts_with(group)
                || format!("{}.{}", self.version(), self.group) == group)
    }

    /// An object as a real API server has sent it. Fields that 1.34 does not have are dropped.
    pub fn read(&'static self, mut json: Value) -> serde_json::Result<Object> {
        if let Some(fields) = json.as_object_mut() {
            // The items of a list come without these.
            fields.extend([
                ("apiVersion".into(), self.api_version.into()),
                ("kind".into(), self.name.into()),
            ]);
        }
        let mut body = (self.decode)(self, json)?;
        body.meta_mut().managed_fields = None;
        Ok(Object::new(Key::new(self, body.namespace(), body.name()), body))
    }

    /// An object from its [`Object::stored_form`].
    pub fn restore(&'static self, json: Value) -> serde_json::Result<Object> {
        let body = (self.decode)(self, json)?;
        Ok(Object::new(Key::new(self, body.namespace(), body.name()), body))
    }

    /// Whether its status is a subresource.
    pub fn has_status(&self) -> bool {
        let is_declared = || !self.shape().field("status").struct_name().is_empty();
        self.rules.map_or_else(is_declared, Rules::has_status)
    }

    /// The OpenAPI schema that a custom kind was defined with.
    pub fn custom_schema(&self) -> Option<&'static Value> {
        self.rules.map(Rules::schema)
    }

    pub fn is_custom(&self) -> bool {
        self.rules.is_some()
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
        self.rules.map_or_else(|| &*self.shape, |rules| &rules.shape)
    }
}

fn decode<T: Strategy>(_: &'static Kind, json: Value) -> serde_json::Result<Box<dyn Body>> {
    Ok(Box::new(serde_json::from_value::<T>(json)?))
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        // A custom kind is the same kind after its definition is edited.
        std::ptr::eq(self, other)
            || (self.is_custom() && (self.name, self.group) == (other.name, other.group))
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
