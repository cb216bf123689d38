//! StorageClasses.

use k8s_openapi::api::storage::v1::StorageClass;
use serde_json::json;

use super::resource;
use super::shared::columns::age;
use super::{Known, known};
use crate::defaults::fill;
use crate::relations::Role;
use crate::validation::Checks;
use crate::{Columns, Kind, Meta, Object, Strategy, Text, Time};

const COLUMNS: Columns = Columns {
    headings: "NAME,PROVISIONER,RECLAIMPOLICY,VOLUMEBINDINGMODE,ALLOWVOLUMEEXPANSION,AGE",
    cells,
};
const KNOWN: &[Known] = &[
    known(
        "StorageClass",
        "allowVolumeExpansion allowedTopologies provisioner reclaimPolicy volumeBindingMode",
        "mountOptions parameters",
    ),
    known("TopologySelectorTerm", "matchLabelExpressions", ""),
    known("TopologySelectorLabelRequirement", "key values", ""),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    namespaced: false,
    short_names: &["sc"],
    defaults: |json| {
        fill(json, "", json!({ "reclaimPolicy": "Delete", "volumeBindingMode": "Immediate" }));
    },
    default_objects: &["standard"],
    columns: COLUMNS,
    role: Some(Role::Value),
    ..Kind::simulated::<StorageClass>()
};
resource!(StorageClass, KIND);

impl Strategy for StorageClass {
    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        checks.not_empty("provisioner", &self.provisioner);
        checks.optional_one_of("reclaimPolicy", &self.reclaim_policy, &["Delete", "Retain"]);
        checks.optional_one_of(
            "volumeBindingMode",
            &self.volume_binding_mode,
            &["Immediate", "WaitForFirstConsumer"],
        );
        let Some(old) = old else { return };
        let changes = [
            ("parameters", self.parameters != old.parameters),
            ("provisioner", self.provisioner != old.provisioner),
            ("reclaimPolicy", self.reclaim_policy != old.reclaim_policy),
        ];
        for (field, _) in changes.into_iter().filter(|(_, is_changed)| *is_changed) {
            checks.forbidden(field, &format!("updates to {field} are forbidden."));
        }
        let mode = &self.volume_binding_mode;
        checks.immutable("volumeBindingMode", mode, Some(&old.volume_binding_mode));
    }
}

pub fn is_default(class: &StorageClass) -> bool {
    class.annotation("storageclass.kubernetes.io/is-default-class") == Some("true")
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(class) = object.typed::<StorageClass>() else { return Vec::new() };
    vec![
        format!("{}{}", class.name(), if is_default(class) { " (default)" } else { "" }),
        class.provisioner.clone(),
        class.reclaim_policy.text().into(),
        class.volume_binding_mode.text().into(),
        (class.allow_volume_expansion == Some(true)).to_string(),
        age(class, now),
    ]
}
