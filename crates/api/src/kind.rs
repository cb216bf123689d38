//! The row of a kind: all that the server, kubectl, the screen and `attach` know about it.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{self, Debug};

use serde_json::Value;

use super::Items;
use super::custom::Rules;
use super::describe::Page;
use super::fields::{self, Pair};
use super::kinds::Known;
use super::kinds::{self, PodCounts, Rollout};
use super::managers::Managers;
use super::relations::{MapPlace, Role, Tie};
use super::schema::{self, Shape};
use super::strategy::{Body, Strategy, Unstructured};
use super::validation::names;
use super::{Key, Meta, Object, Pod, Selector, Store, Time, warnings};

/// A row of [`kinds::ALL`]. It states only what differs from [`Kind::DEFAULT`].
pub struct Kind {
    pub name: &'static str,
    pub plural: &'static str,
    pub group: &'static str,
    pub api_version: &'static str,
    pub namespaced: bool,
    pub short_names: &'static [&'static str],
    /// Such as `all`, for `kubectl get all`.
    pub category: Option<&'static str>,

    // The API server. Validation is in the kind's `Strategy`.
    pub(crate) decode: fn(&'static Kind, Value) -> serde_json::Result<Box<dyn Body>>,
    /// For a kind that a CustomResourceDefinition has added.
    pub(crate) rules: Option<&'static Rules>,
    /// Fills in its own fields. Structs that several kinds embed get their defaults afterwards.
    pub(crate) defaults: fn(&mut Value),
    pub(crate) check_name: fn(&str) -> Vec<String>,
    /// What the server accepts but warns about, given the object and its previous version.
    pub(crate) warnings: fn(&Object, Option<&Object>) -> Vec<String>,
    /// The warning that any request for it earns.
    pub deprecation: Option<&'static str>,
    /// Fields that `--field-selector` accepts beside name and namespace.
    pub(crate) selectable: &'static [&'static str],
    pub(crate) has_generation: bool,
    pub scalable: bool,
    /// The names of the objects that every cluster or namespace has.
    pub default_objects: &'static [&'static str],

    /// Whether its objects have here the effect that they have on a real cluster.
    pub simulated: bool,
    /// The fields that act, or that need not, in each struct that is its own. Any other earns a note.
    pub known_fields: &'static [Known],
    /// What earns that note by its value, in a field that is known.
    pub(crate) unsimulated_values: fn(&Value) -> Vec<String>,

    // Its pods, and the other objects that it refers to.
    /// The JSON pointer to its pod spec, if it has one.
    pub pod_spec: Option<&'static str>,
    /// What it picks pods by, whether to own them or only to use them.
    pub(crate) selector: fn(&Object) -> Option<Selector>,
    /// Whether it bears on a pod that it does not pick by labels.
    pub(crate) applies_to: fn(&Object, &Pod) -> bool,
    /// The objects that it names. They need not exist.
    pub(crate) references: fn(&Object, &Store) -> Vec<(Tie, Key)>,
    pub(crate) pod_counts: fn(&Object) -> Option<PodCounts>,

    // kubectl.
    pub columns: Columns,
    /// Without it, `kubectl describe` shows only the name, labels and annotations.
    pub describe: Option<fn(&mut Page, &Subject)>,
    /// Whether `kubectl describe` ends with the object's Events.
    pub(crate) describes_events: bool,
    pub rollout: Option<Rollout>,
    /// The JSON pointer to the labels that `kubectl expose` selects.
    pub exposed_labels: Option<&'static str>,

    // The screen.
    /// Its spec beside its status.
    pub fields: fn(&Subject) -> Vec<Pair>,
    /// For a kind whose `fields` hide something: the same, with nothing hidden.
    pub revealed_fields: Option<fn(&Subject) -> Vec<Pair>>,
    /// For a kind that keeps pods: its place in the list of workloads, lowest first.
    pub(crate) workload_order: Option<u8>,
    /// Without it, an object's role follows from what it owns and what owns it.
    pub(crate) role: Option<Role>,
    pub map_place: MapPlace,

    pub attach: Attach,
}

/// What `kubectl get` shows.
pub struct Columns {
    /// Separated by commas. Those that start with `+` appear only with `-o wide`.
    pub headings: &'static str,
    pub cells: fn(&Object, Time) -> Vec<String>,
}

/// An object that is being shown, and what surrounds it.
pub struct Subject<'a> {
    pub object: &'a Object,
    pub json: Cow<'a, Value>,
    pub store: &'a Store,
    pub now: Time,
}

impl<'a> Subject<'a> {
    pub fn new(object: &'a Object, store: &'a Store, now: Time) -> Self {
        Self { object, json: Cow::Owned(object.to_json()), store, now }
    }

    /// For an object that is shown in every frame, whose JSON is worth keeping.
    pub fn cached(object: &'a Object, store: &'a Store, now: Time) -> Self {
        Self { object, json: Cow::Borrowed(object.json()), store, now }
    }
}

/// What `attach` does with the kind's objects in a real cluster.
pub enum Attach {
    Ignore,
    Watch,
    /// Watches them, and writes them into a snapshot.
    Snapshot {
        /// Lowest first, so that what a workload needs comes before it.
        order: u8,
        /// Removes the fields that the cluster filled in, or that name things of its own.
        remove_local_fields: fn(&mut Value),
    },
}

impl Attach {
    /// For a kind whose objects can be copied as they are.
    pub(crate) const fn snapshot(order: u8) -> Self {
        Self::Snapshot { order, remove_local_fields: |_| {} }
    }
}

impl Kind {
    pub(crate) const DEFAULT: Self = Self {
        name: "",
        plural: "",
        group: "",
        api_version: "",
        namespaced: true,
        short_names: &[],
        category: None,
        decode: decode::<Unstructured>,
        rules: None,
        defaults: |_| {},
        check_name: names::dns_subdomain,
        warnings: |_, _| Vec::new(),
        deprecation: None,
        selectable: &[],
        has_generation: false,
        scalable: false,
        default_objects: &[],
        simulated: false,
        known_fields: &[],
        unsimulated_values: |_| Vec::new(),
        pod_spec: None,
        selector: |_| None,
        applies_to: |_, _| false,
        references: |_, _| Vec::new(),
        pod_counts: |_| None,
        columns: Columns {
            headings: "NAME,AGE",
            cells: |object, now| vec![object.name().into(), kinds::age(object, now)],
        },
        describe: None,
        describes_events: true,
        rollout: None,
        exposed_labels: None,
        fields: fields::all,
        revealed_fields: None,
        workload_order: None,
        role: None,
        map_place: MapPlace::Last,
        attach: Attach::Ignore,
    };

    /// A kind that is checked against its schema and kept as JSON, with nothing to act on it.
    pub(crate) const fn unsimulated<T: k8s_openapi::Resource>() -> Self {
        Self {
            name: T::KIND,
            plural: T::URL_PATH_SEGMENT,
            group: T::GROUP,
            api_version: T::API_VERSION,
            ..Self::DEFAULT
        }
    }

    /// A kind that is held as a `T`, and that something acts on.
    pub(crate) const fn simulated<T: Strategy + k8s_openapi::Resource>() -> Self {
        Self { decode: decode::<T>, simulated: true, ..Self::unsimulated::<T>() }
    }

    /// A kind that runs pods, with its pod spec at the JSON pointer `pod_spec`.
    pub(crate) const fn with_pod_spec(self, pod_spec: &'static str) -> Self {
        Self {
            category: Some("all"),
            warnings: warnings::about_workload,
            has_generation: true,
            pod_spec: Some(pod_spec),
            map_place: MapPlace::Workload,
            ..self
        }
    }

    /// Whether it is the kind of `T`, simulated or not.
    pub fn is<T: k8s_openapi::Resource>(&self) -> bool {
        (self.name, self.group) == (T::KIND, T::GROUP)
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
        let mut body = (self.decode)(self, json)?;
        let managers = Managers::of(body.meta_mut().managed_fields.take().items());
        Ok(Object::new(Key::new(self, body.namespace(), body.name()), body).managed_by(managers))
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

    #[inline]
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
        self.rules
            .map_or_else(|| schema::of_kind(self.api_version, self.name), |rules| &rules.shape)
    }
}

pub(crate) fn decode<T: Strategy>(
    _: &'static Kind,
    json: Value,
) -> serde_json::Result<Box<dyn Body>> {
    Ok(Box::new(serde_json::from_value::<T>(json)?))
}

impl PartialEq for Kind {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // A custom kind is the same kind after its definition is edited.
        std::ptr::eq(self, other)
            || (self.is_custom() && (self.name, self.group) == (other.name, other.group))
    }
}

impl Eq for Kind {}

/// By name and not by address, so that the order is the same in every build.
impl Ord for Kind {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            Ordering::Equal
        } else {
            (self.name, self.group).cmp(&(other.name, other.group))
        }
    }
}

impl PartialOrd for Kind {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}
