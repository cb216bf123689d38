//! The edge-triggered gardener. It keeps a count, subtracts one for each loss that is reported,
//! and plants until the count is right. It never looks at the bed.
//!
//! No line here is a mistake. It is right for as long as every report arrives exactly once.

use imbl::{OrdMap, OrdSet, Vector};
use serde_json::json;

use super::{PROGRAM, is_garden, is_kept_by, new_plant, wanted};
use crate::controllers::{Colour, Definition};
use crate::informer::{Controller, Pass};
use api::{Change, DeleteOptions, IgnoreNotFound, Key, Kind, Meta, Pod, Resource, Status, Store};
use text::msg;

pub static DEFINITION: Definition = Definition {
    program: &PROGRAM,
    colour: Colour::Magenta,
    display_order: -1,
    ..Definition::new::<EdgeGardener>("edge")
};

/// The count itself is the garden's `status.plants`, so it outlasts a restart.
#[derive(Clone, Debug, Default)]
pub struct EdgeGardener {
    /// By garden: the losses that are not in the count yet.
    reports: OrdMap<Key, usize>,
    /// By garden: what it has planted, for when it must pull some up.
    planted: OrdMap<Key, Vector<Key>>,
    /// Their going is no loss.
    pulled_up: OrdSet<Key>,
}

impl Controller for EdgeGardener {
    fn watches(&self, kind: &'static Kind) -> bool {
        is_garden(kind) || kind == Pod::kind()
    }

    fn lists(&self) -> bool {
        false
    }

    fn handle(&mut self, change: &Change, store: &Store) -> Vec<Key> {
        let object = change.object();
        if is_garden(object.kind()) {
            return Vec::from_iter(
                is_kept_by(object, DEFINITION.name).then(|| object.key().clone()),
            );
        }
        let is_loss = change.new.is_none() && self.pulled_up.remove(object.key()).is_none();
        let garden = store.controller_of(object).filter(|garden| {
            is_loss && is_garden(garden.kind()) && is_kept_by(garden, DEFINITION.name)
        });
        let Some(key) = garden.map(|garden| garden.key().clone()) else { return Vec::new() };
        *self.reports.entry(key.clone()).or_default() += 1;
        self.planted.entry(key.clone()).or_default().retain(|plant| plant != object.key());
        vec![key]
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let Some(garden) =
            pass.live().object(key).filter(|garden| is_kept_by(garden, DEFINITION.name)).cloned()
        else {
            pass.observe(msg!("pass.gone", name = key.name));
            return Ok(());
        };
        let recorded = garden.json()["status"]["plants"].as_u64().unwrap_or(0) as usize;
        let (wants, lost) = (wanted(&garden), self.reports.get(key).copied().unwrap_or(0));
        let believed = recorded.saturating_sub(lost);
        pass.observe(msg!("edge.ledger", ledger = recorded, lost));
        pass.compare(msg!("edge.believes", wants, believed));

        let planted = self.planted.entry(key.clone()).or_default();
        for _ in believed..wants {
            let plant = new_plant(&garden, pass)?;
            planted.push_back(pass.create(plant, None)?.key().clone());
        }
        for plant in std::iter::from_fn(|| planted.pop_back()).take(believed.saturating_sub(wants))
        {
            let words = msg!("edge.pull-up", pod = plant.name);
            pass.delete(&plant, &DeleteOptions::default(), words).ignore_not_found()?;
            self.pulled_up.insert(plant);
        }
        pass.report(
            &garden,
            json!({ "plants": wants, "observedGeneration": garden.meta().generation }),
        )?;
        self.reports.remove(key);
        Ok(())
    }
}
