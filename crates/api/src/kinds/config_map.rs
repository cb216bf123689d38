//! ConfigMaps.

use k8s_openapi::api::core::v1::ConfigMap;

use super::resource;
use super::shared::columns::cells;
use super::shared::config::{self, decoded_size, validate_immutable, validate_keys};
use super::{Known, known};
use crate::describe::{Page, entries, row};
use crate::fields::{Field, Pair};
use crate::relations::Role;
use crate::validation::{Checks, names};
use crate::{Attach, Columns, Entries, Kind, Strategy, Subject, Text};

const COLUMNS: Columns = Columns {
    headings: "NAME,DATA,AGE",
    cells: |object, now| {
        cells(object, now, |map: &ConfigMap| {
            [(map.data.entries().len() + map.binary_data.entries().len()).to_string()]
        })
    },
};
const KNOWN: &[Known] = &[known("ConfigMap", "binaryData data immutable", "")];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    short_names: &["cm"],
    default_objects: &["kube-root-ca.crt"],
    columns: COLUMNS,
    describe: Some(describe),
    fields,
    role: Some(Role::Value),
    attach: Attach::snapshot(20),
    ..Kind::simulated::<ConfigMap>()
};
resource!(ConfigMap, KIND);

impl Strategy for ConfigMap {
    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let old = old.map(|old| (old.immutable, &old.data));
        validate_immutable((self.immutable, &self.data), old, checks);
        validate_keys(self.data.entries().keys(), checks);
        for key in self.binary_data.entries().keys() {
            checks.name(format_args!("binaryData[{key}]"), key, names::config_key);
            if self.data.entries().contains_key(key) {
                checks.invalid(
                    format_args!("data[{key}]"),
                    key,
                    "duplicate of key present in binaryData",
                );
            }
        }
    }
}

fn describe(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    row!(page, "\nData\n====");
    for (key, value) in entries(&subject.json["data"]) {
        row!(page, "{key}:\n----\n{}\n", value.text());
    }
    row!(page, "\nBinaryData\n====");
    for (key, value) in entries(&subject.json["binaryData"]) {
        row!(page, "{key}: {} bytes", decoded_size(value));
    }
    row!(page, "");
}

fn fields(subject: &Subject) -> Vec<Pair> {
    let data = &subject.json["data"];
    config::fields(subject, entries(data).map(|(key, _)| Field::of(data, key)).collect())
}
