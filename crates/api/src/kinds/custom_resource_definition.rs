//! CustomResourceDefinitions: how one is established, checked and deleted.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::shared::columns::CREATED_AT;
use super::{Known, known};
use crate::custom::{kind_of, rules, stored_version, wraps_content};
use crate::defaults::fill;
use crate::kind::decode;
use crate::relations::Role;
use crate::strategy::Unstructured;
use crate::validation::Checks;
use crate::{
    Api, DeleteOptions, Items, Key, Kind, Meta, MetaMut, Object, Status, Strategy, Text, User,
    kinds,
};

const CLEANUP: &str = "customresourcecleanup.apiextensions.k8s.io";

const KNOWN: &[Known] = &[
    known("CustomResourceDefinition", "spec", ""),
    known("CustomResourceDefinitionSpec", "conversion group names scope versions", ""),
    known("CustomResourceConversion", "strategy", ""),
    known(
        "CustomResourceDefinitionNames",
        "categories kind plural shortNames",
        "listKind singular",
    ),
    known(
        "CustomResourceDefinitionVersion",
        "additionalPrinterColumns name schema storage subresources",
        "served",
    ),
    known("CustomResourceColumnDefinition", "jsonPath name priority type", "description format"),
    known("CustomResourceValidation", "openAPIV3Schema", ""),
    known("CustomResourceSubresources", "scale", ""),
    known(
        "CustomResourceSubresourceScale",
        "labelSelectorPath specReplicasPath statusReplicasPath",
        "",
    ),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    namespaced: false,
    short_names: &["crd", "crds"],
    category: Some("api-extensions"),
    decode: decode::<Definition>,
    defaults,
    has_generation: true,
    simulated: true,
    unsimulated_values,
    columns: CREATED_AT,
    role: Some(Role::Specification),
    ..Kind::unsimulated::<CustomResourceDefinition>()
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Definition {
    #[serde(flatten)]
    content: Unstructured,
}

wraps_content!(Definition);

impl Definition {
    fn spec(&self) -> &Value {
        self.content.rest.get("spec").unwrap_or(&Value::Null)
    }
}

fn defaults(json: &mut Value) {
    fill(json, "/spec", json!({ "conversion": { "strategy": "None" } }));
    for pointer in ["/spec/names", "/status/acceptedNames"] {
        let kind = json.pointer(pointer).map_or("", |names| names["kind"].text());
        let names = json!({ "singular": kind.to_lowercase(), "listKind": format!("{kind}List") });
        fill(json, pointer, names);
    }
}

fn unsimulated_values(json: &Value) -> Vec<String> {
    // These words of a schema are not held against the objects.
    let words = ["oneOf", "anyOf", "allOf", "not", "multipleOf", "maxProperties", "minProperties"];
    let (text, schema) =
        (json["spec"].to_string(), &stored_version(&json["spec"])["schema"]["openAPIV3Schema"]);
    let mut fields = Vec::from_iter(
        words.into_iter().filter(|word| text.contains(&format!("{word:?}:"))).map(String::from),
    );
    fields.extend(
        rules::missing_functions(schema)
            .into_iter()
            .map(|name| format!("a rule that calls {name}()")),
    );
    if json["spec"]["versions"].items().len() > 1 {
        fields.push("a version other than the stored one".into());
    }
    fields
}

impl Strategy for Definition {
    fn spec_differs(&self, old: &Self) -> bool {
        self.spec() != old.spec()
    }

    /// The API server itself establishes a definition, so no controller can hold that up.
    fn admit(&mut self, _old: Option<&Self>, _api: &Api) -> Result<(), Status> {
        let time = self.created().stamp();
        let condition = |name, reason, message| {
            json!({
                "type": name,
                "status": "True",
                "reason": reason,
                "message": message,
                "lastTransitionTime": time,
            })
        };
        let conditions = [
            condition("NamesAccepted", "NoConflicts", "no conflicts found"),
            condition(
                "Established",
                "InitialNamesAccepted",
                "the initial names have been accepted",
            ),
        ];
        let (names, version) = (&self.spec()["names"], &stored_version(self.spec())["name"]);
        let status = json!({
            "acceptedNames": names,
            "conditions": conditions,
            "storedVersions": [version],
        });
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
        for (index, version) in spec["versions"].items().iter().enumerate() {
            if !version["schema"]["openAPIV3Schema"].is_object() {
                checks.required(format!("spec.versions[{index}].schema.openAPIV3Schema"));
            }
            // A schema that all versions share is held in one place.
            let path = match spec["versions"]
                .items()
                .iter()
                .all(|other| other["schema"] == version["schema"])
            {
                true => "spec.validation.openAPIV3Schema".into(),
                false => format!("spec.versions[{index}].schema.openAPIV3Schema"),
            };
            rules::validate_definition(&version["schema"]["openAPIV3Schema"], &path, checks);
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
    pub(crate) fn clean_up_after(&mut self, key: &Key) {
        let key =
            if key.kind.rules.is_some() { &Key::new(&KIND, "", &key.kind.resource()) } else { key };
        let stored = if key.kind == &KIND { self.store().object(key) } else { None };
        let doomed = stored.filter(|object| object.is_being_deleted());
        let Some(definition) = doomed.cloned() else { return };
        let kind = kind_of(&definition);
        let living: Vec<Object> = self
            .store()
            .list(kind, None)
            .filter(|object| !object.is_being_deleted())
            .cloned()
            .collect();
        for object in living {
            // What has gone meanwhile needs no deleting.
            let _ = self.mark_deleted(&User::api_server(), object.key(), &DeleteOptions::default());
        }
        if self.store().list(kind, None).next().is_none() {
            let mut released = definition.clone();
            released
                .body_mut()
                .meta_mut()
                .finalizers
                .get_or_insert_default()
                .retain(|name| name != CLEANUP);
            self.replace(definition, released);
        }
    }
}
