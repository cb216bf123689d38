//! What a learner did, kept so that it can be played again and judged afresh.
//!
//! Only the learner's own inputs are kept. The set-ups and the surprises come from the lesson, so a
//! stage cannot be passed by handing in an easier cluster.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::exercise::Exercise;
use super::format::Stage;
use super::load::Source;
use super::rehearsal::{MOST_STEPS, Rig};
use crate::api::Time;
use crate::shell::recording::{ENGINE, Line};
use crate::shell::{Host, Output};
use crate::trace::Actor;

/// Stages one after another on one cluster. The first began as the solutions before it leave things.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Run {
    engine: String,
    /// The fingerprint of the lesson's file.
    lesson: String,
    pub seed: u64,
    /// In seconds since 1970.
    epoch: u32,
    legs: Vec<Leg>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
struct Leg {
    stage: String,
    /// The last is the moment at which the learner went on.
    inputs: Vec<Line>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, String>,
}

impl Run {
    pub(super) fn new(source: &Source, start: &Rig) -> Self {
        let world = start.timeline.cluster().world();
        let (lesson, epoch) = (source.fingerprint.clone(), (world.epoch.millis() / 1000) as u32);
        Self { engine: ENGINE.into(), lesson, seed: world.seed, epoch, legs: Vec::new() }
    }

    fn epoch(&self) -> Time {
        Time::from_seconds(self.epoch.into())
    }

    /// Notes the way from `start` to `end`, in place of any earlier way through the stage.
    pub(super) fn note(&mut self, stage: &Stage, start: &Rig, end: &Rig) {
        let inputs = end.timeline.inputs_after(start.timeline.mark().step).iter();
        let inputs = inputs
            .filter(|own| own.author == Actor::You && own.mark.step < end.timeline.mark().step);
        let inputs = inputs
            .map(|entry| Line::of(entry, self.epoch()))
            .chain([Line::at(end.timeline.mark(), self.epoch())])
            .collect();
        self.legs.pop_if(|leg| leg.stage == stage.id);
        self.legs.push(Leg {
            stage: stage.id.clone(),
            inputs,
            files: end.props.folder.changes_since(&start.props.folder),
        });
    }

    pub fn stages(&self) -> BTreeSet<&str> {
        self.legs.iter().map(|leg| leg.stage.as_str()).collect()
    }

    /// Whether it shows all that `other` does.
    pub(super) fn covers(&self, other: &Self) -> bool {
        self.stages().is_superset(&other.stages())
            && (other.engine != ENGINE
                || (&self.engine, &self.lesson) == (&other.engine, &other.lesson))
    }

    /// Whether it must replay exactly: it is of this very engine, and this very lesson.
    pub fn is_current(&self, source: &Source) -> bool {
        self.engine == ENGINE && self.lesson == source.fingerprint
    }

    /// Whether two are the same to the millisecond, which two people's own work never is.
    pub fn is_a_copy_of(&self, other: &Self) -> bool {
        // On a paused clock two people do act at the same moment.
        let moments = BTreeSet::from_iter(
            self.legs.iter().flat_map(|leg| &leg.inputs).map(|line| line.mark(self.epoch()).time),
        );
        self == other && moments.iter().filter(|time| time.millis() % 1000 != 0).count() > 3
    }

    /// The ids of the stages that it passes when it is played again. `source` is as its seed drew it.
    pub fn replay(&self, source: &Source) -> BTreeSet<String> {
        let mut passed = BTreeSet::new();
        self.replay_into(source, &mut passed);
        passed
    }

    fn replay_into(&self, source: &Source, passed: &mut BTreeSet<String>) -> Option<()> {
        let stages = &source.lesson.stages;
        let first = stages
            .iter()
            .position(|stage| Some(&stage.id) == self.legs.first().map(|leg| &leg.stage))?;
        let opening = Rig::open(source, self.seed, self.epoch()).ok()?;
        let mut rig = opening.by_the_book(source, first).ok()?;
        for (index, (leg, stage)) in self.legs.iter().zip(&stages[first..]).enumerate() {
            if leg.stage != stage.id {
                return None;
            }
            if index > 0 {
                rig = rig.prepared_for(stage, &opening).ok()?;
            }
            if leg.replay(stage, &mut rig, self.epoch())? {
                passed.insert(stage.id.clone());
            }
        }
        Some(())
    }
}

impl Leg {
    /// Says whether the stage is passed.
    fn replay(&self, stage: &Stage, rig: &mut Rig, epoch: Time) -> Option<bool> {
        let mut exercise = Exercise::begin(stage, &rig.timeline, &rig.props).ok()?;
        self.files
            .iter()
            .try_for_each(|(path, text)| rig.props.folder.write(path, text, false))
            .ok()?;
        let last = rig.timeline.mark().step + 4 * MOST_STEPS;
        // The requests of one command land together, with no look between them.
        for burst in self.inputs.chunk_by(|a, b| {
            (&a.command, a.step.saturating_add(1), a.mark(epoch).time)
                == (&b.command, b.step, b.mark(epoch).time)
        }) {
            loop {
                if !exercise.judge.is_passed() {
                    exercise.poll(stage, &mut rig.timeline, &mut rig.props, &mut Output::new());
                }
                let limit = exercise.deadline().filter(|_| !exercise.judge.is_passed());
                if rig.timeline.approach(burst[0].mark(epoch), limit.unwrap_or(Time::NEVER)) {
                    break;
                }
                if rig.timeline.mark().step >= last {
                    return None;
                }
            }
            burst.iter().try_for_each(|line| line.land_as_the_learner(&mut rig.timeline)).ok()?;
        }
        Some(exercise.judge.is_passed())
    }
}
