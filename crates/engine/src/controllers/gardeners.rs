//! Two ways to keep a bed of plants full. Each plant is a pod.
//!
//! They hear the same watch and write to the same API server. All that differs is what they go by.

mod edge;
mod level;

use k8s_openapi::api::core::v1::{Pod, PodTemplateSpec};
use serde_json::json;

use super::is_add_on_kind;
use super::pod_control::pod_from_template;
use crate::informer::Pass;
use api::kinds::PodExt;
use api::{Kind, Meta, Object, Status, Store, defaulted};
pub use edge::EdgeGardener;
pub use level::LevelGardener;
use text::msg;

fn is_garden(kind: &Kind) -> bool {
    is_add_on_kind(kind, "Garden")
}

pub fn gardens(store: &Store) -> impl Iterator<Item = &Object> {
    store.kinds().filter(|kind| is_garden(kind)).flat_map(|kind| store.list(kind, None))
}

/// How many plants a garden asks for, and how many it really has.
pub fn census(garden: &Object, store: &Store) -> (usize, usize) {
    (wanted(garden), store.controlled_by::<Pod>(garden.uid()).filter(|pod| pod.is_active()).count())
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
fn seedling(garden: &Object, pass: &mut Pass) -> Result<Pod, Status> {
    let container =
        json!({ "name": "plant", "image": "tulip:1", "command": ["sleep", "infinity"] });
    let Pod { metadata, spec, .. } = defaulted(json!({
        "metadata": { "labels": { "garden": garden.name() } },
        "spec": { "containers": [container], "restartPolicy": "Never", "terminationGracePeriodSeconds": 0 },
    })).inspect_err(|status| pass.error(msg!("write.refused", why = status.message)))?;
    Ok(pod_from_template(garden, PodTemplateSpec { metadata: Some(metadata), spec }))
}
