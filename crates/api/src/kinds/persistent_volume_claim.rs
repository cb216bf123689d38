//! PersistentVolumeClaims.

use k8s_openapi::api::core::v1::{
    PersistentVolumeClaim, PersistentVolumeClaimSpec, PersistentVolumeClaimStatus,
};
use k8s_openapi::api::storage::v1::StorageClass;
use serde_json::Value;

use super::shared::columns::age;
use super::shared::snapshot::remove_fields;
use super::shared::storage::{
    finalizers, modes, phase, short_modes, validate_class_and_mode, validate_modes,
};
use super::{Known, known};
use super::{Spec, resource};
use crate::describe::{Page, row};
use crate::fields::{Field, Pair, pair};
use crate::internal_form;
use crate::validation::Checks;
use crate::{
    Attach, Columns, Entries, Items, Kind, Meta, Object, Pod, Quantity, Store, Strategy, Subject,
    Text, Time,
};
use text::msg;

/// The finalizer that keeps a claim while a pod uses it.
pub const CLAIM_PROTECTION: &str = "kubernetes.io/pvc-protection";

const COLUMNS: Columns = Columns {
    headings: "NAME,STATUS,VOLUME,CAPACITY,ACCESS MODES,STORAGECLASS,VOLUMEATTRIBUTESCLASS,AGE,+VOLUMEMODE",
    cells,
};
const KNOWN: &[Known] = &[
    known("PersistentVolumeClaim", "spec", ""),
    known(
        "PersistentVolumeClaimSpec",
        "accessModes resources selector storageClassName volumeMode volumeName",
        "",
    ),
    known("VolumeResourceRequirements", "requests", "limits"),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    short_names: &["pvc"],
    columns: COLUMNS,
    describe: Some(describe),
    fields,
    attach: Attach::Snapshot { order: 30, remove_local_fields },
    ..Kind::simulated::<PersistentVolumeClaim>()
};
resource!(PersistentVolumeClaim, KIND, PersistentVolumeClaimSpec, PersistentVolumeClaimStatus);

impl Strategy for PersistentVolumeClaim {
    fn set_status_from(&mut self, other: Option<&Self>) {
        let pending =
            || PersistentVolumeClaimStatus { phase: Some("Pending".into()), ..Default::default() };
        self.status = Some(other.map_or_else(pending, |other| other.status().clone()));
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        validate_claim(self.spec(), checks);
        if let Some(old) = old.filter(|old| old.spec != self.spec) {
            validate_update(self, old, checks);
        }
    }
}

/// The templates for claims, in a StatefulSet or a pod, must meet these rules too.
pub(crate) fn validate_claim(spec: &PersistentVolumeClaimSpec, checks: &mut Checks) {
    if spec.access_modes.is_none() {
        checks.add("spec.accessModes", "Required value: at least 1 access mode is required");
    }
    validate_modes(spec.access_modes.items(), checks);
    match spec.resources.as_ref().and_then(|it| it.requests.entries().get("storage")) {
        None => checks.required("spec.resources[storage]"),
        Some(size) if Quantity::of(size).millis() <= 0 => {
            checks.invalid("spec.resources[storage]", size, "must be greater than zero")
        }
        Some(_) => {}
    }
    validate_class_and_mode(&spec.storage_class_name, &spec.volume_mode, checks);
}

fn validate_update(new: &PersistentVolumeClaim, old: &PersistentVolumeClaim, checks: &mut Checks) {
    let (mut before, mut after) = (old.spec().clone(), new.spec().clone());
    // The controller names the volume and the default class, once.
    before.volume_name = before.volume_name.or(after.volume_name.clone());
    after.storage_class_name.take_if(|_| before.storage_class_name.is_none());
    if old.status().phase.text() == "Bound" {
        let requests = before.resources.as_ref().and_then(|it| it.requests.clone());
        after.resources.get_or_insert_default().requests = requests;
        after.volume_attributes_class_name.clone_from(&before.volume_attributes_class_name);
    }
    if before != after {
        let why = "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims";
        let diff = internal_form::diff("core.v1.PersistentVolumeClaimSpec", &before, &after);
        checks.forbidden("spec", &format!("{why}\n{diff}"));
    }
    let capacity = old.status().capacity.entries().get("storage").map(Quantity::of);
    let size = claimed_storage(new);
    if claimed_storage(old).exceeds(size) && !size.exceeds(capacity.unwrap_or_default()) {
        let why = "field can not be less than status.capacity";
        checks.forbidden("spec.resources.requests.storage", why);
    }
    checks.immutable("volumeMode", &after.volume_mode, Some(&before.volume_mode));
}

pub fn storage_class<'a>(
    claim: &PersistentVolumeClaim,
    store: &'a Store,
) -> Option<&'a StorageClass> {
    store.find("", claim.spec().storage_class_name.text())
}

/// Whether it gets its volume only once a pod that uses it has a node.
pub fn waits_for_consumer(claim: &PersistentVolumeClaim, store: &Store) -> bool {
    storage_class(claim, store)
        .is_some_and(|class| class.volume_binding_mode.text() == "WaitForFirstConsumer")
}

pub fn claimed_storage(claim: &PersistentVolumeClaim) -> Quantity {
    let requests = claim.spec().resources.as_ref().map(|resources| resources.requests.entries());
    requests.and_then(|requests| requests.get("storage")).map(Quantity::of).unwrap_or_default()
}

/// The names of the claims that a pod mounts.
pub fn claims_of(pod: &Pod) -> impl Iterator<Item = &str> {
    pod.spec()
        .volumes
        .items()
        .iter()
        .filter_map(|volume| Some(volume.persistent_volume_claim.as_ref()?.claim_name.as_str()))
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(claim) = object.typed::<PersistentVolumeClaim>() else { return Vec::new() };
    let (spec, status) = (claim.spec(), claim.status());
    let no_capacity = if spec.volume_name.is_some() { "0" } else { "" };
    let cells = [
        claim.name(),
        if claim.is_being_deleted() { "Terminating" } else { status.phase.text() },
        spec.volume_name.text(),
        status.capacity.entries().get("storage").map_or(no_capacity, |size| &size.0),
        &short_modes(status.access_modes.items()),
        spec.storage_class_name.text(),
        spec.volume_attributes_class_name.as_deref().unwrap_or("<unset>"),
        &age(claim, now),
        spec.volume_mode.text(),
    ];
    cells.map(String::from).into()
}

fn describe(page: &mut Page, subject: &Subject) {
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    page.name(subject);
    row!(
        page,
        "StorageClass:\t{}\nStatus:\t{}\nVolume:\t{}",
        spec["storageClassName"].text(),
        phase(subject),
        spec["volumeName"].text()
    );
    page.labels_and_annotations(subject);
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

fn fields(Subject { json, .. }: &Subject) -> Vec<Pair> {
    let (spec, status) = (&json["spec"], &json["status"]);
    vec![
        pair(
            Field::of(spec, "volumeName"),
            Field::of(status, "phase"),
            (status["phase"] != "Bound").then(|| msg!("gap.no-volume")),
        ),
        pair(
            Field::of(&spec["resources"]["requests"], "storage"),
            Field::of(&status["capacity"], "storage"),
            None,
        ),
        pair(Field::of(spec, "accessModes"), Field::of(status, "accessModes"), None),
        pair(Field::of(spec, "storageClassName"), Field::default(), None),
    ]
}

fn remove_local_fields(json: &mut Value) {
    remove_fields(json, &["/spec/volumeName", "/spec/storageClassName", "/metadata/annotations"]);
}
