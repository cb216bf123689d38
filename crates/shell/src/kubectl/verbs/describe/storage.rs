//! The pages of volumes and claims.

use k8s_openapi::api::core::v1::Pod;
use serde_json::Value;

use super::{Page, Subject, row};
use api::kinds::{claims_of, short_modes};
use api::schema::go_value;
use api::{Items, Meta, Text};

fn phase<'a>(subject: &'a Subject) -> &'a str {
    if subject.object.is_being_deleted() {
        "Terminating"
    } else {
        subject.json["status"]["phase"].text()
    }
}

fn modes(list: &Value) -> String {
    short_modes(&serde_json::from_value::<Vec<String>>(list.clone()).unwrap_or_default())
}

fn finalizers(page: &mut Page, subject: &Subject) {
    row!(page, "Finalizers:\t[{}]", subject.object.meta().finalizers.items().join(" "));
}

pub fn claim(page: &mut Page, subject: &Subject) {
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    page.name(subject);
    row!(
        page,
        "StorageClass:\t{}\nStatus:\t{}\nVolume:\t{}",
        spec["storageClassName"].text(),
        phase(subject),
        spec["volumeName"].text()
    );
    page.tags(subject);
    finalizers(page, subject);
    row!(
        page,
        "Capacity:\t{}\nAccess Modes:\t{}",
        status["capacity"]["storage"].text(),
        modes(&status["accessModes"])
    );
    page.optional("VolumeMode", &spec["volumeMode"]);
    let users = subject
        .store
        .within::<Pod>(subject.object.namespace())
        .filter(|pod| claims_of(pod).any(|name| name == subject.object.name()));
    page.list("Used By", users.map(|pod| pod.name().into()));
}

pub fn volume(page: &mut Page, subject: &Subject) {
    let spec = &subject.json["spec"];
    page.heading(subject);
    finalizers(page, subject);
    row!(page, "StorageClass:\t{}\nStatus:\t{}", spec["storageClassName"].text(), phase(subject));
    let claim = spec
        .get("claimRef")
        .map(|own| format!("{}/{}", own["namespace"].text(), own["name"].text()));
    row!(
        page,
        "Claim:\t{}\nReclaim Policy:\t{}",
        claim.text(),
        spec["persistentVolumeReclaimPolicy"].text()
    );
    row!(
        page,
        "Access Modes:\t{}\nVolumeMode:\t{}",
        modes(&spec["accessModes"]),
        spec["volumeMode"].text()
    );
    row!(
        page,
        "Capacity:\t{}\nNode Affinity:\t<none>\nMessage:\t\nSource:",
        spec["capacity"]["storage"].text()
    );
    if let Some(source) = spec.get("hostPath") {
        row!(
            page,
            "    Type:\tHostPath (bare host directory volume)\n    Path:\t{}\n    HostPathType:\t{}",
            source["path"].text(),
            source["type"].text()
        );
    }
}

pub fn claim_templates(page: &mut Page, templates: &Value) {
    row!(page, "Volume Claims:{}", if templates.is_null() { "\t<none>" } else { "" });
    for claim in templates.items() {
        let spec = &claim["spec"];
        row!(
            page,
            "  Name:\t{}\n  StorageClass:\t{}",
            claim["metadata"]["name"].text(),
            spec["storageClassName"].text()
        );
        page.labels("  Labels", &claim["metadata"]["labels"]);
        page.labels("  Annotations", &claim["metadata"]["annotations"]);
        row!(
            page,
            "  Capacity:\t{}\n  Access Modes:\t{}",
            spec["resources"]["requests"]["storage"].text(),
            go_value(&spec["accessModes"])
        );
    }
}
