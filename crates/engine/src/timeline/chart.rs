//! The whole run in outline, rewound part included: when things happened, and how each workload stood.

use std::sync::Arc;

use imbl::{OrdMap, Vector};

use crate::cluster::Cluster;
use crate::trace::{Cause, Step};
use api::kinds::{pods_available, pods_wanted};
use api::{Key, Meta, Object, Time};

/// A list that grows past this is thinned to half.
const MOST: usize = 4096;

#[derive(Clone)]
pub struct Chart {
    /// The start, and then each step that did something.
    pub moments: Vector<Moment>,
    levels: OrdMap<Key, Vector<Level>>,
}

#[derive(Clone)]
pub struct Moment {
    pub step: u64,
    pub time: Time,
    /// What the person typed, if the step was theirs.
    pub command: Option<Arc<str>>,
}

/// The step from which it holds, and the pods desired and available.
type Level = (u64, [i32; 2]);

fn level(object: &Object) -> Option<[i32; 2]> {
    object.controller().is_none().then_some(())?;
    Some([pods_wanted(object)?, pods_available(object)?])
}

fn thin<T: Clone>(list: &mut Vector<T>, must_stay: impl Fn(&T) -> bool) {
    if list.len() > MOST && list.len().is_multiple_of(MOST / 4) {
        let kept =
            list.iter().rev().enumerate().filter(|(age, item)| age % 2 == 0 || must_stay(item));
        *list = Vec::from_iter(kept.map(|(_, item)| item.clone())).into_iter().rev().collect();
    }
}

impl Chart {
    pub(super) fn starting_with(cluster: &Cluster) -> Self {
        let levels = cluster
            .store()
            .iter()
            .filter_map(|object| Some((object.key().clone(), Vector::unit((0, level(object)?)))));
        Self {
            moments: Vector::unit(Moment { step: 0, time: cluster.now(), command: None }),
            levels: levels.collect(),
        }
    }

    pub(super) fn record(&mut self, step: &Step) {
        if step.is_quiet() {
            return;
        }
        let command = step.is_input().then(|| match &step.cause {
            // One long line may have made a thousand steps, so they share it.
            Cause::Command(line) => line.clone(),
            other => other.words().in_english().into(),
        });
        self.moments.push_back(Moment { step: step.number, time: step.time, command });
        thin(&mut self.moments, |moment| moment.step == 0 || moment.command.is_some());
        for change in step.writes().filter(|change| level(change.object()).is_some()) {
            let (levels, now) = (
                self.levels.entry(change.object().key().clone()).or_default(),
                change.new.as_ref().and_then(level).unwrap_or_default(),
            );
            if levels.last().is_none_or(|(_, last)| *last != now) {
                levels.push_back((step.number, now));
                thin(levels, |(step, _)| *step == 0);
            }
        }
    }

    pub(super) fn truncate(&mut self, position: u64) {
        if self.moments.last().is_some_and(|last| last.step > position) {
            self.moments.retain(|moment| moment.step <= position);
            for key in Vec::from_iter(self.levels.keys().cloned()) {
                self.levels[&key].retain(|(step, _)| *step <= position);
            }
        }
    }

    /// A workload's pods, desired and available, just after `step`.
    pub fn level(&self, workload: &Key, step: u64) -> [i32; 2] {
        let Some(levels) = self.levels.get(workload) else { return [0, 0] };
        let count = levels
            .binary_search_by(|(since, _)| since.cmp(&step).then(std::cmp::Ordering::Less))
            .unwrap_or_else(|count| count);
        count.checked_sub(1).map_or([0, 0], |index| levels[index].1)
    }
}
