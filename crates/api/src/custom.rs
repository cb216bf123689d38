//! The kinds that CustomResourceDefinitions add, and their objects.

mod describe;
mod openapi;
pub(crate) mod rules;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::jsonpath::JsonPath;
use super::kinds::PodCounts;
use super::schema::{Shape, go_value};
use super::strategy::{Body, Unstructured};
use super::validation::Checks;
use super::{Columns, Items, Kind, Meta, MetaMut, Object, Strategy, Text, Time, scale_of};

/// What a definition says of the version that is stored.
pub struct Rules {
    version: Value,
    pub(crate) shape: Shape,
}

impl Rules {
    pub(crate) fn schema(&self) -> &Value {
        &self.version["schema"]["openAPIV3Schema"]
    }

    pub(crate) fn has_status(&self) -> bool {
        self.version["subresources"]["status"].is_object()
    }

    /// The JSON pointer to a field of the scale subresource, such as `specReplicasPath`.
    pub(crate) fn scale_pointer(&self, name: &str) -> String {
        self.version["subresources"]["scale"][name].text().replace('.', "/")
    }

    pub(crate) fn apply_defaults(&self, json: &mut Value) {
        openapi::apply_defaults(self.schema(), json);
    }

    fn columns(&self) -> Vec<Value> {
        let age = || {
            vec![
                json!({ "name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp" }),
            ]
        };
        self.version["additionalPrinterColumns"].as_array().cloned().unwrap_or_else(age)
    }
}

/// The kind that a definition adds.
///
/// A kind is `'static`, so each distinct definition is leaked, once however often it is replayed.
pub(crate) fn kind_of(definition: &Object) -> &'static Kind {
    static MADE: Mutex<BTreeMap<String, &'static Kind>> = Mutex::new(BTreeMap::new());
    let spec = definition.to_json()["spec"].take();
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.entry(spec.to_string())
        .or_insert_with(|| Box::leak(Box::new(new_kind(Box::leak(spec.into())))))
}

fn new_kind(spec: &'static Value) -> Kind {
    let (names, version) = (&spec["names"], stored_version(spec).clone());
    let rules =
        Rules { shape: openapi::root_shape(&version["schema"]["openAPIV3Schema"]), version };
    let heading = |column: &Value| {
        let wide = if column["priority"].as_i64() > Some(0) { "+" } else { "" };
        format!(",{wide}{}", column["name"].text().to_uppercase().replace(',', " "))
    };
    let headings = format!("NAME{}", rules.columns().iter().map(heading).collect::<String>());
    let group = spec["group"].text();
    Kind {
        name: names["kind"].text(),
        plural: names["plural"].text(),
        group,
        api_version: format!("{group}/{}", rules.version["name"].text()).leak(),
        namespaced: spec["scope"] == "Namespaced",
        short_names: names["shortNames"].items().iter().map(Text::text).collect::<Vec<_>>().leak(),
        category: names["categories"][0].as_str(),
        decode: |kind, json| {
            Ok(Box::new(Custom { kind: Some(kind), content: serde_json::from_value(json)? }))
        },
        has_generation: true,
        scalable: rules.version["subresources"]["scale"].is_object(),
        simulated: true,
        pod_counts,
        warnings: |new, old| {
            let broken =
                broken_rules(new.kind(), &new.to_json(), old.map(Object::to_json).as_ref());
            broken.iter().map(|it| format!("{}: {}", it.path, it.rule)).collect()
        },
        columns: Columns { headings: headings.leak(), cells },
        describe: Some(describe::describe),
        rules: Some(Box::leak(rules.into())),
        ..Kind::DEFAULT
    }
}

/// What its scale subresource says, if it has one.
fn pod_counts(object: &Object) -> Option<PodCounts> {
    let scale = scale_of(object).ok()?;
    let replicas = |part: &str| scale[part]["replicas"].as_i64().unwrap_or(0).try_into().ok();
    let (wanted, available) = (replicas("spec")?, replicas("status")?);
    let seen = object.json()["status"]["observedGeneration"].as_i64();
    let is_current = seen.is_none() || seen == object.meta().generation;
    let is_fulfilled = is_current && available == wanted;
    Some(PodCounts { replicas: Some(wanted), wanted, available, is_fulfilled })
}

pub(crate) fn stored_version(spec: &Value) -> &Value {
    spec["versions"]
        .items()
        .iter()
        .find(|version| version["storage"] == true)
        .unwrap_or(&Value::Null)
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let json = object.to_json();
    let cell = |column: Value| {
        let path = JsonPath::relaxed(column["jsonPath"].text()).ok()?;
        let value = *path.find(&json).ok()?.first()?;
        Some(match column["type"].text() {
            "date" => now.age_of(serde_json::from_value(value.clone()).ok().as_ref()),
            _ if value.is_string() => go_value(value),
            _ => value.to_string(),
        })
    };
    let columns = object.kind().rules.map(Rules::columns).unwrap_or_default();
    [object.name().into()]
        .into_iter()
        .chain(columns.into_iter().map(|column| cell(column).unwrap_or_default()))
        .collect()
}

/// Gives a type the metadata of its `content`.
macro_rules! wraps_content {
    ($wrapper:ty) => {
        impl Meta for $wrapper {
            fn meta(&self) -> &ObjectMeta {
                self.content.meta()
            }
        }

        impl MetaMut for $wrapper {
            fn meta_mut(&mut self) -> &mut ObjectMeta {
                self.content.meta_mut()
            }
        }
    };
}
pub(crate) use wraps_content;

/// An object of a custom kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Custom {
    #[serde(skip)]
    kind: Option<&'static Kind>,
    #[serde(flatten)]
    content: Unstructured,
}

wraps_content!(Custom);

fn broken_rules(kind: &Kind, json: &Value, old: Option<&Value>) -> Vec<rules::Broken> {
    let mut broken = Vec::new();
    rules::run(kind.custom_schema().unwrap_or(&Value::Null), json, old, "", &mut broken);
    broken
}

impl Custom {
    fn rules(&self) -> Option<&'static Rules> {
        self.kind?.rules
    }

    /// A rule can rely on the types and the sizes that the schema gives, so it is not run if they are wrong.
    fn run_rules(&self, old: Option<&Self>, checks: &mut Checks) {
        let Some(kind) =
            self.kind.filter(|kind| kind.custom_schema().is_some_and(rules::has_rules))
        else {
            return;
        };
        if checks.has_any(&[
            "Unsupported value",
            "Required value",
            "Too long",
            "Too many",
            "must be of type",
        ]) {
            let why = "some validation rules were not checked because the object was invalid; correct the existing errors to complete validation";
            return checks.invalid("<nil>", &Value::Null, why);
        }
        let broken = broken_rules(kind, &self.encode(), old.map(Body::encode).as_ref());
        broken.into_iter().filter(|it| !it.is_old).for_each(|it| checks.add(it.path, it.rule));
    }
}

impl Strategy for Custom {
    /// Without the subresource, a status is a field like any other.
    fn set_status_from(&mut self, other: Option<&Self>) {
        if self.rules().is_some_and(Rules::has_status) {
            Strategy::set_status_from(&mut self.content, other.map(|other| &other.content));
        }
    }

    fn spec_differs(&self, old: &Self) -> bool {
        self.content.rest != old.content.rest
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let (Some(rules), json) = (self.rules(), self.encode()) else { return };
        openapi::validate(rules.schema(), &json, "", checks);
        self.run_rules(old, checks);
        let pointer = rules.scale_pointer("specReplicasPath");
        if let Some(value) =
            json.pointer(&pointer).filter(|value| !pointer.is_empty() && value.is_string())
        {
            let path = pointer.replace('/', ".");
            checks.invalid(
                &path,
                &0,
                &format!(
                    "{path} accessor error: {} is of the type string, expected int64",
                    value.text()
                ),
            );
        }
    }

    fn validate_status(&self, old: &Self, checks: &mut Checks) {
        if let Some((rules, status)) = self.rules().zip(self.content.rest.get("status")) {
            openapi::validate(&rules.schema()["properties"]["status"], status, "status", checks);
        }
        self.run_rules(Some(old), checks);
    }
}
