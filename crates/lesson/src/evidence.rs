//! What a learner did, kept so that it can be played again and judged afresh.
//!
//! Only the learner's own inputs are kept. The set-ups and the surprises come from the lesson, so a
//! stage cannot be passed by handing in an easier cluster.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::exercise::Exercise;
use super::format::Stage;
use super::load::Source;
use super::rehearsal::{MOST_STEPS, Rig};
use api::Time;
use engine::cluster::ENGINE;
use engine::timeline::Mark;
use engine::trace::Actor;
use shell::Output;
use stored::recording::{Counterparts, Line, Secrets, engine_number};

const LEEWAY: Duration = Duration::from_secs(120);

/// Stages one after another on one cluster. The first began as the solutions before it leave things.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Run {
    #[serde(deserialize_with = "engine_number")]
    pub engine: u32,
    /// The fingerprint of the lesson's file.
    pub lesson: String,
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
    pub(crate) fn new(source: &Source, start: &Rig) -> Self {
        let world = start.timeline.cluster().world();
        let (lesson, epoch) =
            (source.outline.fingerprint.clone(), (world.epoch.millis() / 1000) as u32);
        Self { engine: ENGINE, lesson, seed: world.seed, epoch, legs: Vec::new() }
    }

    fn epoch(&self) -> Time {
        Time::from_seconds(self.epoch.into())
    }

    /// Notes the way from `start` to `end`, in place of any earlier way through the stage.
    pub(crate) fn note(&mut self, stage: &Stage, start: &Rig, end: &Rig) {
        let world = end.timeline.cluster().world();
        let inputs = end.timeline.inputs_after(start.timeline.mark().step).iter();
        let inputs = inputs
            .filter(|own| own.author == Actor::You && own.mark.step < end.timeline.mark().step);
        let inputs = inputs
            .map(|entry| Line::of(entry, world))
            .chain([Line::at(end.timeline.mark(), world)])
            .collect();
        self.legs.pop_if(|leg| leg.stage == stage.id);
        self.legs.push(Leg {
            stage: stage.id.clone(),
            inputs,
            files: end.props.folder.changes_since(&start.props.folder),
        });
    }

    /// `scripts` are the lesson's own.
    pub(crate) fn hide_secrets(&mut self, scripts: &str) {
        let lines = Vec::from_iter(self.legs.iter().flat_map(|leg| &leg.inputs).cloned());
        let files = Vec::from_iter(self.legs.iter().flat_map(|leg| leg.files.values()));
        let secrets = Secrets::in_lesson(&lines, &files, scripts);
        for leg in &mut self.legs {
            leg.inputs.iter_mut().for_each(|line| secrets.hide_in_line(line));
            leg.files.values_mut().for_each(|text| secrets.hide_in_file(text));
        }
    }

    pub fn stages(&self) -> BTreeSet<&str> {
        self.legs.iter().map(|leg| leg.stage.as_str()).collect()
    }

    /// Whether it shows all that `other` does.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        self.stages().is_superset(&other.stages())
            && (self.engine > other.engine
                || (self.engine, &self.lesson) == (other.engine, &other.lesson))
    }

    /// Whether two are the same to the millisecond, which two people's own work never is.
    pub fn is_a_copy_of(&self, other: &Self) -> bool {
        // On a paused clock two people do act at the same moment.
        let moments =
            BTreeSet::from_iter(self.legs.iter().flat_map(|leg| &leg.inputs).map(|line| line.at));
        self == other && moments.iter().filter(|&time| time % 1000 != 0).count() > 3
    }

    /// The ids of the stages that it passes when it is played again. `source` is as its seed drew it.
    pub fn replay(&self, source: &Source) -> BTreeSet<String> {
        let mut passed = BTreeSet::new();
        self.replay_into(source, None, &mut passed);
        // Another engine drew other lots, and a stand-in for a Secret's value may change a pod's name.
        let is_open = |own: &Stage| {
            own.is_a_task() && self.stages().contains(&*own.id) && !passed.contains(&own.id)
        };
        if source.lesson.stages.iter().any(is_open) {
            let lines = self.legs.iter().flat_map(|leg| &leg.inputs);
            self.replay_into(source, Some(&mut Counterparts::for_lines(lines)), &mut passed);
        }
        passed
    }

    fn replay_into(
        &self,
        source: &Source,
        mut counterparts: Option<&mut Counterparts>,
        passed: &mut BTreeSet<String>,
    ) -> Option<()> {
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
            if leg.replay(stage, &mut rig, counterparts.as_deref_mut())? {
                passed.insert(stage.id.clone());
            }
        }
        Some(())
    }
}

impl Leg {
    /// Says whether the stage is passed.
    fn replay(
        &self,
        stage: &Stage,
        rig: &mut Rig,
        mut counterparts: Option<&mut Counterparts>,
    ) -> Option<bool> {
        let mut exercise = Exercise::begin(stage, &rig.timeline, &rig.props).ok()?;
        self.files
            .iter()
            .try_for_each(|(path, text)| rig.props.folder.put(path, text, false))
            .ok()?;
        let world = rig.timeline.cluster().world().clone();
        for (index, line) in self.inputs.iter().enumerate() {
            // The requests of one command land together, with no look between them.
            let follows_at_once =
                index.checked_sub(1).map(|own| &self.inputs[own]).is_some_and(|last| {
                    (&last.command, last.step.saturating_add(1), last.at)
                        == (&line.command, line.step, line.at)
                });
            if !follows_at_once {
                play_until(line.mark(&world), false, stage, &mut exercise, rig)?;
            }
            let line = line.as_the_learner();
            match &mut counterparts {
                // What cannot land here may not have been needed.
                Some(own) => drop(own.land(&line, self.inputs.get(index + 1), &mut rig.timeline)),
                None => line.land(&mut rig.timeline).ok()?,
            }
        }
        // The learner went on once the goals were met, and with other lots that may take longer.
        if counterparts.is_some() && stage.is_a_task() {
            let end = Mark { step: u64::MAX, time: rig.timeline.cluster().now() + LEEWAY };
            play_until(end, true, stage, &mut exercise, rig)?;
        }
        Some(exercise.judge.is_passed())
    }
}

/// Lets the lesson's scripts and its judge work meanwhile. Fails if that takes too many steps.
fn play_until(
    mark: Mark,
    or_passed: bool,
    stage: &Stage,
    exercise: &mut Exercise,
    rig: &mut Rig,
) -> Option<()> {
    while rig.timeline.mark().step < exercise.start + 4 * MOST_STEPS {
        if !exercise.judge.is_passed() {
            exercise.poll(stage, &mut rig.timeline, &mut rig.props, &mut Output::new());
        }
        let is_passed = exercise.judge.is_passed();
        let limit = exercise.deadline().filter(|_| !is_passed).unwrap_or(Time::NEVER);
        if (or_passed && is_passed) || rig.timeline.approach(mark, limit) {
            return Some(());
        }
    }
    None
}
