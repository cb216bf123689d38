//! The Deployment controller: keep one ReplicaSet for each template, and move replicas between them.
//!
//! It never creates or deletes a pod. All that it does is resize ReplicaSets.

mod progress;
mod recreate;
mod rolling;
mod scaling;
mod sync;

use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};

use super::ownership::{claim, concerned, controller_of};
use super::{Colour, Definition};
use crate::informer::{Controller, Pass};
use api::kinds::{DeploymentExt, Spec};
use api::{Change, Key, Kind, Meta, Pod, Resource, Selector, Status, Store};
use sync::Rollout;
use text::msg;

pub static DEFINITION: Definition = Definition {
    event_source: "deployment-controller",
    colour: Colour::Magenta,
    display_order: -4,
    ..Definition::new::<DeploymentController>("deployment")
};

#[derive(Clone, Debug, Default)]
pub struct DeploymentController;

impl Controller for DeploymentController {
    fn watches(&self, kind: &'static Kind) -> bool {
        [Deployment::kind(), ReplicaSet::kind(), Pod::kind()].contains(&kind)
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        match change.object().key() {
            key if key.is::<Deployment>() => vec![key.clone()],
            key if key.is::<ReplicaSet>() => concerned::<Deployment>(change, cache),
            // Pods matter only to Recreate, which waits for the last old one to go.
            _ if change.new.is_some() => Vec::new(),
            _ => {
                let set = controller_of::<ReplicaSet>(change.object(), cache);
                let owner =
                    set.and_then(|set| controller_of::<Deployment>(cache.object(&set)?, cache));
                let recreates = |key: &Key| {
                    cache.get(key).is_some_and(|d: &Deployment| d.rolling_update().is_none())
                };
                owner.into_iter().filter(recreates).collect()
            }
        }
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let Some(deployment) = pass.cache.get::<Deployment>(key) else {
            pass.observe(msg!("pass.gone", name = key.name));
            return Ok(());
        };
        let sets = claim(
            pass,
            deployment,
            &Selector::of(&deployment.spec().selector),
            |_: &ReplicaSet| true,
        )?;
        let mut rollout = Rollout::new(pass, deployment, sets);

        if deployment.is_being_deleted() {
            rollout.pass.compare(msg!("pass.being-deleted"));
            return rollout.write_status(false);
        }
        rollout.note_pause();
        rollout.renumber_new_set()?;
        if deployment.is_paused() || rollout.was_rescaled() {
            rollout.scale()?;
            if deployment.is_paused() {
                rollout.pass.compare(msg!("deployment.paused"));
                rollout.prune_history()?;
            }
            return rollout.write_status(false);
        }
        match deployment.rolling_update() {
            Some(_) => rollout.roll()?,
            None => rollout.recreate()?,
        }
        if deployment.is_complete(deployment.status()) {
            rollout.prune_history()?;
        }
        rollout.write_status(true)
    }
}
