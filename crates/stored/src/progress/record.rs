//! All that a learner has done in one lesson: a log of what happened, and the runs that show it.
//!
//! It only ever grows, so two copies merge with nothing lost. These types are a promise to saved files.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::run::Run;

/// Stages and options go by their ids, which outlive changes to the lesson.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Record {
    /// So that a challenge is the same one when it is resumed.
    pub seed: u64,
    /// Oldest first.
    pub sittings: Vec<Sitting>,
    pub runs: Vec<Run>,
    /// Whether it was ever found not to match its checksum.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub altered: bool,
}

/// From opening the lesson to leaving it.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Sitting {
    /// When kubeloop was started, in seconds since 1970. Format 1 did not say, and has 0.
    pub began: u32,
    /// Format 1 did not say this either, so it is known only of a built-in lesson.
    pub outline: Option<Outline>,
    /// Each with the seconds that the learner had spent by then.
    pub log: Vec<(u32, Event)>,
}

/// What the lesson asked at the time. A grade goes by this, whatever has become of the lesson since.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Outline {
    /// Of the file's text.
    pub fingerprint: String,
    pub tasks: BTreeSet<String>,
    /// How many of them must be passed.
    pub needed: usize,
    pub predictions: BTreeMap<String, RightAnswer>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum RightAnswer {
    AllOf(BTreeSet<String>),
    InOrder(Vec<String>),
}

/// All but the last are about a stage.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Event {
    Answered(String, Vec<String>),
    Hint(String),
    SolutionShown(String),
    Passed(String),
    Repaired { stage: String, seconds: u64, failed: u64 },
    Finished,
}

impl RightAnswer {
    pub fn is(&self, given: &[String]) -> bool {
        match self {
            Self::AllOf(ids) => *ids == given.iter().cloned().collect(),
            Self::InOrder(ids) => ids == given,
        }
    }
}

impl Sitting {
    pub fn is_of_format_1(&self) -> bool {
        self.began == 0
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.log.iter().map(|(_, event)| event)
    }

    fn goes_on_from(&self, other: &Self) -> bool {
        (self.began, &self.outline) == (other.began, &other.outline)
            && self.log.starts_with(&other.log)
    }
}

impl Record {
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.sittings.iter().flat_map(Sitting::events)
    }

    pub fn has_passed(&self, stage: &str) -> bool {
        self.events().any(|event| matches!(event, Event::Passed(id) if id == stage))
    }

    pub fn is_finished(&self) -> bool {
        self.events().any(|event| *event == Event::Finished)
    }

    pub fn was_shown_a_solution(&self) -> bool {
        self.events().any(|event| matches!(event, Event::SolutionShown(_)))
    }

    /// By stage, each with the sitting in which it was given.
    pub fn first_answers(&self) -> BTreeMap<&str, (&[String], &Sitting)> {
        let mut answers = BTreeMap::new();
        for sitting in &self.sittings {
            for event in sitting.events() {
                if let Event::Answered(stage, picked) = event {
                    answers.entry(stage.as_str()).or_insert((&picked[..], sitting));
                }
            }
        }
        answers
    }

    pub fn merge(&mut self, news: &Self) {
        news.sittings.iter().for_each(|sitting| self.add_sitting(sitting));
        news.runs.iter().for_each(|run| self.add_run(run));
        self.seed = news.seed;
        self.altered |= news.altered;
    }

    /// Whether it says all that `other` does. Which run shows a stage makes no difference.
    pub fn covers(&self, other: &Self) -> bool {
        let has = |sitting| self.sittings.iter().any(|known| known.goes_on_from(sitting));
        other.sittings.iter().all(has) && (other.altered || !self.altered)
    }

    pub fn add_sitting(&mut self, sitting: &Sitting) {
        if self.sittings.iter().any(|known| known.goes_on_from(sitting)) {
            return;
        }
        match self.sittings.iter_mut().find(|known| sitting.goes_on_from(known)) {
            Some(shorter) => *shorter = sitting.clone(),
            None => self.sittings.push(sitting.clone()),
        }
        self.sittings.sort_by_key(|sitting| sitting.began);
    }

    /// A run that shows no more than another is not kept.
    pub fn add_run(&mut self, run: &Run) {
        self.runs.retain(|old| old == run || !run.covers(old));
        if !self.runs.iter().any(|old| old.covers(run)) {
            self.runs.push(run.clone());
        }
    }
}
