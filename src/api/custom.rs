//! CustomResourceDefinitions, and the objects of the kinds that they add.

mod openapi;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::jsonpath::JsonPath;
use super::object::{Body, Unstructured};
use super::schema::{Shape, go_value};
use super::validation::Checks;
use super::{
    Api, Columns, DeleteOptions, Items, Key, Kind, Meta, MetaMut, Object, Status, Strategy, Text,
    Time, kinds,
};

const CLEANUP: &str = "customresourcecleanup.apiextensions.k8s.io";

pub static DEFINITION: Kind = Kind::stored::<CustomResourceDefinition>(&["crd", "crds"])
    .cluster_wide()
    .in_category("api-extensions")
    .with_generation()
    .held_as::<Definition>(Columns {
        headings: "NAME,CREATED AT",
        cells: |object, _| vec![object.name().into(), object.created().timestamp().to_string()],
    });

/// What a definition says of the version that is stored.
pub struct Rules {
    version: Value,
    pub(super) shape: Shape,
}

impl Rules {
    pub(super) fn schema(&self) -> &Value {
        &self.version["schema"]["openAPIV3Schema"]
    }

    pub(super) fn has_status(&self) -> bool {
        self.version["subresources"]["status"].is_object()
    }

    /// The JSON pointer to a field of the scale subresource, such as `specReplicasPath`.
    pub(super) fn scale_pointer(&self, name: &str) -> String {
        self.version["subresources"]["scale"][name].text().replace('.', "/")
    }

    pub(super) fn apply_defaults(&self, json: &mut Value) {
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
pub(super) fn kind_of(definition: &Object) -> &'static Kind {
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
    let mut kind = Kind::stored::<CustomResourceDefinition>(
        names["shortNames"].items().iter().map(Text::text).collect::<Vec<_>>().leak(),
    );
    (kind.name, kind.plural, kind.group) =
        (names["kind"].text(), names["plural"].text(), spec["group"].text());
    kind.api_version = format!("{}/{}", kind.group, rules.version["name"].text()).leak();
    (kind.namespaced, kind.category) =
        (spec["scope"] == "Namespaced", names["categories"][0].as_str());
    (kind.simulated, kind.has_generation) = (true, true);
    kind.scalable = rules.version["subresources"]["scale"].is_object();
    kind.columns = Columns { headings: headings.leak(), cells };
    kind.decode = |kind, json| {
        Ok(Box::new(Custom { kind: Some(kind), content: serde_json::from_value(json)? }))
    };
    kind.rules = Some(Box::leak(rules.into()));
    kind
}

fn stored_version(spec: &Value) -> &Value {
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

macro_rules! wraps_content {
    ($($wrapper:ty),*) => {$(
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
    )*};
}
wraps_content!(Custom, Definition);

/// An object of a custom kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Custom {
    #[serde(skip)]
    kind: Option<&'static Kind>,
    #[serde(flatten)]
    content: Unstructured,
}

impl Custom {
    fn rules(&self) -> Option<&'static Rules> {
        self.kind?.rules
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

    fn validate(&self, _old: Option<&Self>, checks: &mut Checks) {
        let (Some(rules), json) = (self.rules(), self.encode()) else { return };
        openapi::validate(rules.schema(), &json, "", checks);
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

    fn validate_status(&self, checks: &mut Checks) {
        if let Some((rules, status)) = self.rules().zip(self.content.rest.get("status")) {
            openapi::validate(&rules.schema()["properties"]["status"], status, "status", checks);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Definition {
    #[serde(flatten)]
    content: Unstructured,
}

impl Definition {
    fn spec(&self) -> &Value {
        self.content.rest.get("spec").unwrap_or(&Value::Null)
    }
}

impl Strategy for Definition {
    fn spec_differs(&self, old: &Self) -> bool {
        self.spec() != old.spec()
    }

    /// The API server itself establishes a definition, so no controller can hold that up.
    fn admit(&mut self, _old: Option<&Self>, _api: &Api) -> Result<(), Status> {
        let time = self.created().stamp();
        let condition = |name, reason, message| json!({ "type": name, "status": "True", "reason": reason, "message": message, "lastTransitionTime": time });
        let conditions = [
            condition("NamesAccepted", "NoConflicts", "no conflicts found"),
            condition(
                "Established",
                "InitialNamesAccepted",
                "the initial names have been accepted",
            ),
        ];
        let (names, version) = (&self.spec()["names"], &stored_version(self.spec())["name"]);
        let status = json!({ "acceptedNames": names, "conditions": conditions, "storedVersions": [version] });
        self.content.rest.insert("status".into(), status);
        Ok(())
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let (spec, group) = (self.spec(), self.spec()["group"].text());
        if self.name() != format!("{}.{group}", spec["names"]["plural"].text()) {
            checks.invalid(
                "metadata.name",
                self.name(),
                r#"must be spec.names.plural+"."+spec.group"#,
            );
        }
        if !group.contains('.') {
            checks.invalid("spec.group", group, "should be a domain with at least one dot");
        } else if kinds::ALL.iter().any(|kind| kind.group == group) {
            checks.add(
                "metadata.annotations[api-approved.kubernetes.io]",
                "Required value: protected groups must have approval annotation",
            );
        }
        checks.one_of("spec.scope", spec["scope"].text(), &["Cluster", "Namespaced"]);
        for name in
            ["plural", "kind"].into_iter().filter(|name| spec["names"][name].text().is_empty())
        {
            checks.required(format!("spec.names.{name}"));
        }
        for (index, _) in spec["versions"]
            .items()
            .iter()
            .enumerate()
            .filter(|(_, own)| !own["schema"]["openAPIV3Schema"].is_object())
        {
            checks.required(format!("spec.versions[{index}].schema.openAPIV3Schema"));
        }
        if spec["versions"].items().iter().filter(|version| version["storage"] == true).count() != 1
        {
            checks.invalid(
                "spec.versions",
                &spec["versions"],
                "must have exactly one version marked as storage version",
            );
        }
        checks.immutable("spec.scope", &spec["scope"], old.map(|old| &old.spec()["scope"]));
        checks.immutable(
            "spec.names.kind",
            &spec["names"]["kind"],
            old.map(|old| &old.spec()["names"]["kind"]),
        );
    }

    fn on_deletion(&mut self) {
        if !self.has_finalizer(CLEANUP) {
            self.meta_mut().finalizers.get_or_insert_default().push(CLEANUP.into());
        }
    }
}

impl Api {
    /// Deletes the objects of a definition that is being deleted, and lets it go after the last.
    pub(super) fn clean_up_after(&mut self, key: &Key) {
        let key = if key.kind.rules.is_some() {
            &Key::new(&DEFINITION, "", &key.kind.resource())
        } else {
            key
        };
        let doomed = self
            .store()
            .object(key)
            .filter(|own| own.kind() == &DEFINITION && own.is_being_deleted());
        let Some(definition) = doomed.cloned() else { return };
        let kind = kind_of(&definition);
        let living: Vec<Object> =
            self.store().list(kind, None).filter(|own| !own.is_being_deleted()).cloned().collect();
        for object in living {
            // What has gone meanwhile needs no deleting.
            let _ = self.mark_deleted(object.key(), &DeleteOptions::default());
        }
        if self.store().list(kind, None).next().is_none() {
            let mut body = definition.body().boxed();
            body.meta_mut().finalizers.get_or_insert_default().retain(|name| name != CLEANUP);
            self.replace(definition, body);
        }
    }
}
