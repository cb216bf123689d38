//! The level-triggered gardener. A report only tells it when to look. It then counts the bed,
//! compares that with the picture, and acts on the gap.

use serde_json::json;

use super::{PROGRAM, is_garden, is_kept_by, new_plant, wanted};
use crate::controllers::ownership::concerned_among;
use crate::controllers::pod_control::PodControl;
use crate::controllers::{Colour, Definition};
use crate::informer::{Controller, Pass};
use api::kinds::PodExt;
use api::{Change, Key, Kind, Meta, Pod, Resource, Status, Store};
use text::msg;

pub static DEFINITION: Definition = Definition {
    program: &PROGRAM,
    colour: Colour::Blue,
    display_order: -1,
    meter: Some(super::measure),
    ..Definition::new::<LevelGardener>("level")
};

#[derive(Clone, Debug, Default)]
pub struct LevelGardener {
    pods: PodControl,
}

impl Controller for LevelGardener {
    fn watches(&self, kind: &'static Kind) -> bool {
        is_garden(kind) || kind == Pod::kind()
    }

    fn has_expectations(&self) -> bool {
        true
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        self.pods.expectations.observe(change);
        let mut keys = concerned_among(is_garden, change, cache);
        keys.retain(|key| {
            cache.object(key).is_some_and(|garden| is_kept_by(garden, DEFINITION.name))
        });
        keys
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let Some(garden) =
            pass.cache.object(key).filter(|garden| is_kept_by(garden, DEFINITION.name))
        else {
            pass.observe(msg!("pass.gone", name = key.name));
            return Ok(());
        };
        let bed = pass.list(
            pass.cache.controlled_by::<Pod>(garden.uid()).filter(|pod| !pod.is_being_deleted()),
        );
        let (living, withered): (Vec<&Pod>, Vec<&Pod>) =
            bed.into_iter().partition(|pod| pod.is_active());
        let (wants, has) = (wanted(garden), living.len());
        pass.observe(msg!("level.counted", has, withered = withered.len()));

        if self.pods.may_act(pass, garden) {
            pass.compare(msg!("level.compares", wants, has));
            for _ in has..wants {
                let plant = new_plant(garden, pass)?;
                self.pods.create(pass, garden, plant, None)?;
            }
            for pod in living.iter().skip(wants) {
                self.pods.delete(pass, garden, pod, msg!("job.surplus"))?;
            }
            for pod in withered {
                self.pods.delete(pass, garden, pod, msg!("level.withered"))?;
            }
        }
        pass.report(
            garden,
            json!({ "plants": has, "observedGeneration": garden.meta().generation }),
        )
    }
}
