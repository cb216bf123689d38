//! PersistentVolumes.

pub mod attachment;

use k8s_openapi::api::core::v1::{PersistentVolume, PersistentVolumeSpec, PersistentVolumeStatus};
use serde_json::{Value, json};

use super::shared::columns::age;
use super::shared::storage::{
    finalizers, modes, phase, short_modes, validate_class_and_mode, validate_modes,
};
use super::{Known, known};
use super::{Spec, resource};
use crate::describe::pod_spec::volume_source;
use crate::describe::{Page, entries, row};
use crate::internal_form;
use crate::relations::MapPlace;
use crate::validation::{self, Checks};
use crate::{Columns, Entries, Items, Kind, Meta, Object, Quantity, Strategy, Subject, Text, Time};

/// The finalizer that keeps a volume while a claim uses it.
pub const VOLUME_PROTECTION: &str = "kubernetes.io/pv-protection";

const COLUMNS: Columns = Columns {
    headings: "NAME,CAPACITY,ACCESS MODES,RECLAIM POLICY,STATUS,CLAIM,STORAGECLASS,VOLUMEATTRIBUTESCLASS,REASON,AGE,+VOLUMEMODE",
    cells,
};
const KNOWN: &[Known] = &[
    known("PersistentVolume", "spec", ""),
    known(
        "PersistentVolumeSpec",
        "accessModes capacity claimRef csi hostPath local nfs nodeAffinity \
            persistentVolumeReclaimPolicy storageClassName volumeMode",
        "mountOptions",
    ),
    known("CSIPersistentVolumeSource", "driver volumeHandle", "fsType volumeAttributes"),
    known("LocalVolumeSource", "path", "fsType"),
    known("VolumeNodeAffinity", "required", ""),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    namespaced: false,
    short_names: &["pv"],
    columns: COLUMNS,
    describe: Some(describe),
    map_place: MapPlace::Hidden,
    ..Kind::simulated::<PersistentVolume>()
};
resource!(PersistentVolume, KIND, PersistentVolumeSpec, PersistentVolumeStatus);

impl Strategy for PersistentVolume {
    fn set_status_from(&mut self, other: Option<&Self>) {
        let pending =
            || PersistentVolumeStatus { phase: Some("Pending".into()), ..Default::default() };
        self.status = Some(other.map_or_else(pending, |other| other.status().clone()));
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        if self.spec().access_modes.is_none() {
            checks.required("spec.accessModes");
        }
        validate_modes(self.spec().access_modes.items(), checks);
        validate_capacity(self.spec(), checks);
        validate_class_and_mode(&self.spec().storage_class_name, &self.spec().volume_mode, checks);
        let policy = &self.spec().persistent_volume_reclaim_policy;
        checks.optional_one_of(
            "spec.persistentVolumeReclaimPolicy",
            policy,
            &["Delete", "Recycle", "Retain"],
        );
        validate_source(self.spec(), checks);
        if self.spec().local.is_some() && self.spec().node_affinity.is_none() {
            checks.add("spec.nodeAffinity", "Required value: Local volume requires node affinity");
        }
        if let Some(old) = old {
            validate_update(self.spec(), old.spec(), checks);
        }
    }
}

fn validate_capacity(
    PersistentVolumeSpec { capacity, .. }: &PersistentVolumeSpec,
    checks: &mut Checks,
) {
    if capacity.is_none() {
        checks.required("spec.capacity");
    }
    match capacity.entries().get("storage").filter(|_| capacity.entries().len() == 1) {
        Some(size) if Quantity::of(size).millis() <= 0 => {
            checks.invalid("spec.capacity[storage]", size, "must be greater than zero")
        }
        Some(_) => {}
        None => {
            let rule =
                format!(r#"Unsupported value: {}: supported values: "storage""#, json!(capacity));
            checks.add("spec.capacity", rule);
        }
    }
}

fn validate_source(spec: &PersistentVolumeSpec, checks: &mut Checks) {
    let (json, shape) = (json!(spec), KIND.shape().field("spec"));
    let given = entries(&json).map(|(name, _)| name);
    let mut sources =
        given.filter(|name| shape.field(name).struct_name().ends_with("VolumeSource"));
    if sources.next().is_none() {
        checks.add("spec", "Required value: must specify a volume type");
    }
    for name in sources {
        checks.forbidden(format_args!("spec.{name}"), "may not specify more than 1 volume type");
    }
    validation::host_path_and_nfs(&spec.host_path, &spec.nfs, &"spec", checks);
    if spec.node_affinity.as_ref().is_some_and(|affinity| affinity.required.is_none()) {
        let rule = "Required value: must specify required node constraints";
        checks.add("spec.nodeAffinity.required", rule);
    }
}

fn validate_update(new: &PersistentVolumeSpec, old: &PersistentVolumeSpec, checks: &mut Checks) {
    let diff = internal_form::diff("core.v1.PersistentVolumeSpec", old, new);
    if !diff.is_empty() {
        let path = "spec.persistentvolumesource";
        checks.forbidden(path, &format!("{path} is immutable after creation\n{diff}"));
    }
    checks.immutable("volumeMode", &new.volume_mode, Some(&old.volume_mode));
    if old.node_affinity.is_some() && old.node_affinity != new.node_affinity {
        let quoted = internal_form::quoted("core.v1.VolumeNodeAffinity", &new.node_affinity);
        let why = "field is immutable, except for updating from beta label to GA";
        checks.add("nodeAffinity", format!("Invalid value: {quoted}: {why}"));
    }
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(volume) = object.typed::<PersistentVolume>() else { return Vec::new() };
    let (spec, status) = (volume.spec(), volume.status());
    let claim = spec
        .claim_ref
        .as_ref()
        .map(|claim| format!("{}/{}", claim.namespace.text(), claim.name.text()));
    let cells = [
        volume.name(),
        spec.capacity.entries().get("storage").map_or("", |size| &size.0),
        &short_modes(spec.access_modes.items()),
        spec.persistent_volume_reclaim_policy.text(),
        if volume.is_being_deleted() { "Terminating" } else { status.phase.text() },
        claim.text(),
        spec.storage_class_name.text(),
        spec.volume_attributes_class_name.as_deref().unwrap_or("<unset>"),
        status.reason.text(),
        &age(volume, now),
        spec.volume_mode.text(),
    ];
    cells.map(String::from).into()
}

fn describe(page: &mut Page, subject: &Subject) {
    let spec = &subject.json["spec"];
    page.heading(subject);
    finalizers(page, subject);
    row!(page, "StorageClass:\t{}\nStatus:\t{}", spec["storageClassName"].text(), phase(subject));
    let claim = spec
        .get("claimRef")
        .map(|claim| format!("{}/{}", claim["namespace"].text(), claim["name"].text()));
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
    row!(page, "Capacity:\t{}", spec["capacity"]["storage"].text());
    node_affinity(page, spec["nodeAffinity"]["required"]["nodeSelectorTerms"].items());
    row!(page, "Message:\t{}\nSource:", subject.json["status"]["message"].text());
    for kind in ["hostPath", "local", "nfs"].into_iter().filter(|kind| spec[kind].is_object()) {
        volume_source(page, kind, &spec[kind]);
    }
    if let Some(csi) = spec.get("csi") {
        row!(page, "    Type:\tCSI (a Container Storage Interface (CSI) volume source)");
        for (title, field) in
            [("Driver", "driver"), ("FSType", "fsType"), ("VolumeHandle", "volumeHandle")]
        {
            row!(page, "    {title}:\t{}", csi[field].text());
        }
        row!(page, "    ReadOnly:\t{}", csi["readOnly"] == true);
        let attributes = entries(&csi["volumeAttributes"]);
        page.list(
            "    VolumeAttributes",
            attributes.map(|(key, value)| format!("{key}={}", value.text())),
        );
    }
}

fn node_affinity(page: &mut Page, terms: &[Value]) {
    row!(
        page,
        "Node Affinity:\t{}",
        if terms.is_empty() { "<none>" } else { "\n  Required Terms:\t" }
    );
    let requirement = |rule: &Value| {
        let values = Vec::from_iter(rule["values"].items().iter().map(Value::text)).join(", ");
        let values = if values.is_empty() { values } else { format!(" [{values}]") };
        format!("{} {}{values}", rule["key"].text(), rule["operator"].text().to_lowercase())
    };
    for (index, term) in terms.iter().enumerate() {
        page.list(
            &format!("    Term {index}"),
            term["matchExpressions"].items().iter().map(requirement),
        );
    }
}
