//! Storage: PersistentVolumes, the claims that ask for them, and StorageClasses.

use k8s_openapi::api::core::v1::{
    PersistentVolume, PersistentVolumeClaim, PersistentVolumeClaimSpec,
    PersistentVolumeClaimStatus, PersistentVolumeSpec, PersistentVolumeStatus, Pod,
};
use k8s_openapi::api::storage::v1::StorageClass;

use super::{Spec, age, resource};
use crate::validation::Checks;
use crate::{
    Api, Columns, Entries, Items, Key, Kind, Meta, MetaMut, Object, Quantity, Status, Store,
    Strategy, Text, Time,
};

/// Finalizers that keep a claim while a pod uses it, and a volume while a claim does.
pub const CLAIM_PROTECTION: &str = "kubernetes.io/pvc-protection";
pub const VOLUME_PROTECTION: &str = "kubernetes.io/pv-protection";
const MODES: [(&str, &str); 4] = [
    ("ReadWriteOnce", "RWO"),
    ("ReadOnlyMany", "ROX"),
    ("ReadWriteMany", "RWX"),
    ("ReadWriteOncePod", "RWOP"),
];

pub static CLAIM: Kind = Kind::typed::<PersistentVolumeClaim>(
    &["pvc"],
    Columns {
        headings: "NAME,STATUS,VOLUME,CAPACITY,ACCESS MODES,STORAGECLASS,VOLUMEATTRIBUTESCLASS,AGE,+VOLUMEMODE",
        cells: claim_cells,
    },
);
resource!(PersistentVolumeClaim, CLAIM, PersistentVolumeClaimSpec, PersistentVolumeClaimStatus);

impl Strategy for PersistentVolumeClaim {
    fn set_status_from(&mut self, other: Option<&Self>) {
        let pending =
            || PersistentVolumeClaimStatus { phase: Some("Pending".into()), ..Default::default() };
        self.status = Some(other.map_or_else(pending, |other| other.status().clone()));
    }

    fn admit(&mut self, old: Option<&Self>, api: &Api) -> Result<(), Status> {
        let Some(old) = old else {
            protect(self, CLAIM_PROTECTION);
            let default = api
                .store()
                .all::<StorageClass>()
                .filter(|class| is_default(class))
                .max_by_key(|class| class.created());
            let class = &mut self.spec.get_or_insert_default().storage_class_name;
            *class = class.take().or(default.map(|class| class.name().into()));
            return Ok(());
        };
        let expands = storage_class(old, api.store())
            .is_some_and(|class| class.allow_volume_expansion == Some(true));
        if claimed_storage(self).exceeds(claimed_storage(old)) && !expands {
            let why = "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize";
            return Err(Status::forbidden(&Key::of(self), why));
        }
        Ok(())
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let spec = self.spec();
        if spec.access_modes.is_none() {
            checks.add("spec.accessModes", "Required value: at least 1 access mode is required");
        }
        validate_modes(spec.access_modes.items(), checks);
        if claimed_storage(self).millis() <= 0 {
            checks.required("spec.resources[storage]");
        }
        // The controller names the volume, once.
        let fixed = |own: &PersistentVolumeClaimSpec, old: &PersistentVolumeClaimSpec| {
            PersistentVolumeClaimSpec {
                resources: None,
                volume_attributes_class_name: None,
                volume_name: old.volume_name.as_ref().and(own.volume_name.clone()),
                ..own.clone()
            }
        };
        if old.map(Spec::spec).is_some_and(|old| fixed(old, old) != fixed(spec, old)) {
            checks.forbidden("spec", "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims");
        }
    }
}

pub static VOLUME: Kind = Kind::typed::<PersistentVolume>(
    &["pv"],
    Columns {
        headings: "NAME,CAPACITY,ACCESS MODES,RECLAIM POLICY,STATUS,CLAIM,STORAGECLASS,VOLUMEATTRIBUTESCLASS,REASON,AGE,+VOLUMEMODE",
        cells: volume_cells,
    },
)
.cluster_wide();
resource!(PersistentVolume, VOLUME, PersistentVolumeSpec, PersistentVolumeStatus);

impl Strategy for PersistentVolume {
    fn set_status_from(&mut self, other: Option<&Self>) {
        let pending =
            || PersistentVolumeStatus { phase: Some("Pending".into()), ..Default::default() };
        self.status = Some(other.map_or_else(pending, |other| other.status().clone()));
    }

    fn admit(&mut self, old: Option<&Self>, _api: &Api) -> Result<(), Status> {
        if old.is_none() {
            protect(self, VOLUME_PROTECTION);
        }
        Ok(())
    }

    fn validate(&self, _old: Option<&Self>, checks: &mut Checks) {
        if self.spec().access_modes.is_none() {
            checks.required("spec.accessModes");
        }
        validate_modes(self.spec().access_modes.items(), checks);
        if self.spec().capacity.is_none() {
            checks.required("spec.capacity");
        }
    }
}

pub static CLASS: Kind = Kind::typed::<StorageClass>(
    &["sc"],
    Columns {
        headings: "NAME,PROVISIONER,RECLAIMPOLICY,VOLUMEBINDINGMODE,ALLOWVOLUMEEXPANSION,AGE",
        cells: class_cells,
    },
)
.cluster_wide();
resource!(StorageClass, CLASS);

impl Strategy for StorageClass {}

fn protect(object: &mut impl MetaMut, finalizer: &str) {
    if !object.has_finalizer(finalizer) {
        object.meta_mut().finalizers.get_or_insert_default().push(finalizer.into());
    }
}

fn validate_modes(modes: &[String], checks: &mut Checks) {
    let known = ["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"];
    modes.iter().for_each(|mode| checks.one_of("spec.accessModes", mode, &known));
}

fn is_default(class: &StorageClass) -> bool {
    class.annotation("storageclass.kubernetes.io/is-default-class") == Some("true")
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

/// `RWO,RWX`.
pub fn short_modes(modes: &[String]) -> String {
    MODES
        .iter()
        .filter(|(long, _)| modes.iter().any(|own| own == long))
        .map(|(_, short)| *short)
        .collect::<Vec<_>>()
        .join(",")
}

fn claim_cells(object: &Object, now: Time) -> Vec<String> {
    let Some(claim) = object.typed::<PersistentVolumeClaim>() else { return Vec::new() };
    let (spec, status) = (claim.spec(), claim.status());
    let cells = [
        claim.name(),
        if claim.is_being_deleted() { "Terminating" } else { status.phase.text() },
        spec.volume_name.text(),
        status.capacity.entries().get("storage").map_or("", |size| &size.0),
        &short_modes(status.access_modes.items()),
        spec.storage_class_name.text(),
        spec.volume_attributes_class_name.as_deref().unwrap_or("<unset>"),
        &age(claim, now),
        spec.volume_mode.text(),
    ];
    cells.map(String::from).into()
}

fn volume_cells(object: &Object, now: Time) -> Vec<String> {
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

fn class_cells(object: &Object, now: Time) -> Vec<String> {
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
