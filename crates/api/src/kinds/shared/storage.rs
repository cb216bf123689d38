//! What PersistentVolumes and their claims have in common.

use serde_json::Value;

use crate::describe::{Page, row};
use crate::validation::{Checks, names};
use crate::{Items, Meta, Subject, Text};

const MODES: &[(&str, &str)] = &[
    ("ReadWriteOnce", "RWO"),
    ("ReadOnlyMany", "ROX"),
    ("ReadWriteMany", "RWX"),
    ("ReadWriteOncePod", "RWOP"),
];

pub fn validate_modes(modes: &[String], checks: &mut Checks) {
    let known = ["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"];
    for mode in modes.iter() {
        checks.one_of("spec.accessModes", mode, &known);
    }
    let is_for_one_pod = |mode: &String| mode == "ReadWriteOncePod";
    if modes.iter().any(is_for_one_pod) && !modes.iter().all(is_for_one_pod) {
        checks
            .forbidden("spec.accessModes", "may not use ReadWriteOncePod with other access modes");
    }
}

pub fn validate_class_and_mode(class: &Option<String>, mode: &Option<String>, checks: &mut Checks) {
    // An empty name says that there is no class.
    if !class.text().is_empty() {
        checks.name("spec.storageClassName", class.text(), names::dns_subdomain);
    }
    checks.optional_one_of("spec.volumeMode", mode, &["Block", "Filesystem"]);
}

/// `RWO,RWX`.
pub fn short_modes(modes: &[String]) -> String {
    MODES
        .iter()
        .filter(|(long, _)| modes.iter().any(|mode| mode == long))
        .map(|(_, short)| *short)
        .collect::<Vec<_>>()
        .join(",")
}

pub fn phase<'a>(subject: &'a Subject) -> &'a str {
    if subject.object.is_being_deleted() {
        "Terminating"
    } else {
        subject.json["status"]["phase"].text()
    }
}

pub fn modes(list: &Value) -> String {
    short_modes(&serde_json::from_value::<Vec<String>>(list.clone()).unwrap_or_default())
}

pub fn finalizers(page: &mut Page, subject: &Subject) {
    row!(page, "Finalizers:\t[{}]", subject.object.meta().finalizers.items().join(" "));
}
