//! Two ways to keep a bed of plants full. Each plant is a pod.
//!
//! They hear the same watch and write to the same API server. All that differs is what they go by.

pub(super) mod edge;
pub(super) mod level;

use k8s_openapi::api::core::v1::PodTemplateSpec;
use serde_json::json;

use super::is_add_on_kind;
use crate::cluster::Sample;
use crate::controllers::pod_control::pod_from_template;
use crate::controllers::{Definition, Manifest, Program, Runs};
use crate::informer::Pass;
use api::kinds::PodExt;
use api::{Api, Key, Kind, Meta, Object, Pod, Status, Store, defaulted};
use text::{Message, msg};

pub static PROGRAM: Program = Program {
    name: "gardeners",
    runs: Runs::InPod(&[Manifest { name: "garden-crd", text: assets::addons::GARDEN }]),
};

pub const KIND: &str = "Garden";

/// A gardener, and how the screen introduces it.
pub struct Gardener {
    pub definition: &'static Definition,
    /// The title of a garden of this name.
    pub title: fn(&str) -> Message,
    pub method: fn() -> Message,
}

static GARDENERS: [Gardener; 2] = [
    Gardener {
        definition: &edge::DEFINITION,
        title: |name| msg!("beds.edge", name),
        method: || msg!("beds.edge-way"),
    },
    Gardener {
        definition: &level::DEFINITION,
        title: |name| msg!("beds.level", name),
        method: || msg!("beds.level-way"),
    },
];

/// The one that a garden asks for. A garden that asks for neither is left to a script.
pub fn gardener_of(garden: &Object) -> Option<&'static Gardener> {
    GARDENERS.iter().find(|gardener| garden.json()["spec"]["gardener"] == gardener.definition.name)
}

fn is_garden(kind: &Kind) -> bool {
    is_add_on_kind(kind, KIND)
}

pub fn gardens(store: &Store) -> impl Iterator<Item = &Object> {
    store.kinds().filter(|kind| is_garden(kind)).flat_map(|kind| store.list(kind, None))
}

/// How many plants a garden asks for, and how many it really has.
pub fn plant_counts(garden: &Object, store: &Store) -> (usize, usize) {
    (wanted(garden), store.controlled_by::<Pod>(garden.uid()).filter(|pod| pod.is_active()).count())
}

/// By how many plants each garden is off, whoever keeps it.
fn measure(api: &Api) -> Vec<(Key, Sample)> {
    let sample = |garden: &Object| {
        let (wants, has) = plant_counts(garden, api.store());
        (garden.key().clone(), Sample { failed: wants.abs_diff(has) as u32, ..Sample::default() })
    };
    gardens(api.store()).map(sample).collect()
}

fn wanted(garden: &Object) -> usize {
    /// Whatever a definition of the kind may allow.
    const MOST: u64 = 500;
    garden.json()["spec"]["plants"].as_u64().unwrap_or(0).min(MOST) as usize
}

fn is_kept_by(garden: &Object, gardener: &str) -> bool {
    garden.json()["spec"]["gardener"] == gardener && !garden.is_being_deleted()
}

/// A plant that is pulled up is gone at once, and one that withers does not grow back.
fn new_plant(garden: &Object, pass: &mut Pass) -> Result<Pod, Status> {
    let container =
        json!({ "name": "plant", "image": "tulip:1", "command": ["sleep", "infinity"] });
    let pod: Pod = defaulted(json!({
        "metadata": { "labels": { "garden": garden.name() } },
        "spec": { "containers": [container], "restartPolicy": "Never", "terminationGracePeriodSeconds": 0 },
    })).inspect_err(|status| pass.error(msg!("write.refused", why = status.message)))?;
    let (metadata, spec) = (Some(pod.meta().clone()), Some(pod.whole_spec()));
    Ok(pod_from_template(garden, PodTemplateSpec { metadata, spec }))
}
