//! What a learner has done. It only ever grows, so two copies merge with nothing lost.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::evidence::Run;
use super::format::Lesson;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Progress {
    pub format: u64,
    /// The lesson that was worked on last.
    pub last: Option<String>,
    pub lessons: BTreeMap<String, Record>,
}

/// Stages and options go by their ids, which outlive changes to the lesson.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Record {
    /// So that a challenge is the same one when it is resumed.
    pub seed: u64,
    pub passed: BTreeSet<String>,
    /// The stages whose solution was shown.
    pub helped: BTreeSet<String>,
    /// The first answer to each prediction.
    pub answers: BTreeMap<String, Vec<String>>,
    pub finished: bool,
    /// What shows that the stages were passed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<Run>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { format: Self::FORMAT, last: None, lessons: BTreeMap::new() }
    }
}

impl Progress {
    pub const FORMAT: u64 = 1;

    /// Of two answers to one prediction, the one that was here first stands.
    pub fn add(&mut self, slug: &str, news: &Record) {
        let record = self.lessons.entry(slug.into()).or_insert_with(|| news.clone());
        record.passed.extend(news.passed.iter().cloned());
        record.helped.extend(news.helped.iter().cloned());
        record.answers =
            news.answers.clone().into_iter().chain(std::mem::take(&mut record.answers)).collect();
        news.runs.iter().for_each(|run| record.add_run(run));
        record.seed = news.seed;
        record.finished |= news.finished;
    }

    pub fn is_finished(&self, slug: &str) -> bool {
        self.lessons.get(slug).is_some_and(|record| record.finished)
    }
}

impl Record {
    /// A run that shows no more than another is not kept.
    pub(super) fn add_run(&mut self, run: &Run) {
        self.runs.retain(|old| old == run || !run.covers(old));
        if !self.runs.iter().any(|old| old.covers(run)) {
            self.runs.push(run.clone());
        }
    }

    /// The stage to go on from. A lesson that is finished starts again.
    pub fn next_stage(&self, lesson: &Lesson) -> usize {
        lesson
            .stages
            .iter()
            .position(|stage| !self.passed.contains(&stage.id))
            .filter(|_| !self.finished)
            .unwrap_or(0)
    }
}
