//! Progress as one portable file, and the verdict on each lesson in it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::load::Source;
use super::progress::{Progress, Record};
use crate::text::{Message, msg};

const FORMAT: u64 = 1;
const KIND: &str = "kubeloop hand-in";
/// Each stage needs one run at the most.
const MOST_RUNS: usize = 100;

#[derive(Deserialize, Serialize)]
pub struct HandIn {
    format: u64,
    kind: String,
    pub name: String,
    pub lessons: BTreeMap<String, Record>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    Passed,
    /// A solution was shown on the way.
    Helped,
    /// So many tasks of so many.
    Partly(usize, usize),
    /// It no longer replays, but it is from another engine or another text of the lesson.
    Unverified,
    /// It claims a task that its own replay does not pass.
    Failed,
}

impl HandIn {
    pub fn new(name: &str, progress: &Progress) -> Self {
        Self {
            format: FORMAT,
            kind: KIND.into(),
            name: name.into(),
            lessons: progress.lessons.clone(),
        }
    }

    pub fn read(text: &str) -> Result<Self, Message> {
        let damaged = |error: serde_json::Error| msg!("hand-in.damaged", why = error.to_string());
        let is_one = text.contains(KIND);
        let json: Value = serde_json::from_str(text)
            .map_err(|error| if is_one { damaged(error) } else { msg!("hand-in.not-one") })?;
        let hand_in: Self = match json["format"].as_u64().filter(|_| json["kind"] == KIND) {
            None | Some(0) => return Err(msg!("hand-in.not-one")),
            Some(format) if format > FORMAT => return Err(msg!("recording.newer", format)),
            Some(_) => serde_json::from_value(json).map_err(damaged)?,
        };
        if hand_in.lessons.values().any(|record| record.runs.len() > MOST_RUNS) {
            return Err(msg!("hand-in.too-many", limit = MOST_RUNS));
        }
        Ok(hand_in)
    }

    pub fn shares_a_run_with(&self, other: &Self) -> bool {
        let mut pairs =
            self.lessons.iter().filter_map(|(slug, own)| Some((own, other.lessons.get(slug)?)));
        pairs.any(|(own, other)| {
            own.runs.iter().any(|run| other.runs.iter().any(|twin| run.is_a_copy_of(twin)))
        })
    }

    pub fn write(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

impl Record {
    /// `open` gives the lesson, if the grader has it.
    pub fn grade(&self, open: impl Fn() -> Option<Source>) -> Grade {
        let Some(source) = open() else { return Grade::Unverified };
        let tasks = BTreeSet::from_iter(
            source.lesson.stages.iter().filter(|own| own.is_a_task()).map(|own| own.id.clone()),
        );
        let (mut proved, mut excused) = (BTreeSet::new(), BTreeSet::new());
        for run in &self.runs {
            proved.extend(open().into_iter().flat_map(|own| run.replay(&own.drawn(run.seed))));
            excused.extend(run.stages().into_iter().filter(|_| !run.is_current(&source)));
        }
        let needed = source.lesson.draw.map_or(tasks.len(), |count| count.min(tasks.len()));
        let doubted =
            Vec::from_iter(tasks.intersection(&self.passed).filter(|id| !proved.contains(*id)));
        let has_answers = || {
            source
                .lesson
                .stages
                .iter()
                .all(|own| own.predict.is_none() || self.answers.contains_key(&own.id))
        };
        match tasks.intersection(&proved).count() {
            done if done >= needed && self.finished && has_answers() => {
                if self.helped.is_empty() {
                    Grade::Passed
                } else {
                    Grade::Helped
                }
            }
            _ if doubted.iter().any(|id| !excused.contains(id.as_str())) => Grade::Failed,
            _ if !doubted.is_empty() => Grade::Unverified,
            done => Grade::Partly(done.min(needed), needed),
        }
    }
}

/// How a class answered one prediction.
pub struct Poll {
    pub slug: String,
    pub question: String,
    pub answered: usize,
    pub missed: usize,
    /// The wrong option that most chose, for a question that has one right one.
    pub favourite: Option<String>,
}

pub fn polls(source: &Source, records: &[&Record]) -> Vec<Poll> {
    let poll = |stage: &super::format::Stage| {
        let prediction = stage.predict.as_ref()?;
        let is_order = prediction.pick == super::Pick::Order;
        let right = Vec::from_iter(
            prediction.answer().into_iter().map(|index| &prediction.options[index].id),
        );
        let is_right = |given: &&Vec<String>| {
            if is_order {
                given.iter().eq(right.iter().copied())
            } else {
                BTreeSet::from_iter(given.iter()) == BTreeSet::from_iter(right.iter().copied())
            }
        };
        let answers = Vec::from_iter(records.iter().filter_map(|own| own.answers.get(&stage.id)));
        let votes = |id: &String| answers.iter().filter(|given| given.contains(id)).count();
        let wrong =
            prediction.options.iter().filter(|own| !is_order && !own.right && votes(&own.id) > 0);
        Some(Poll {
            slug: source.slug.clone(),
            question: prediction.ask.clone(),
            answered: answers.len(),
            missed: answers.len() - answers.iter().copied().filter(is_right).count(),
            favourite: wrong.max_by_key(|own| votes(&own.id)).map(|own| own.text.clone()),
        })
    };
    source.lesson.stages.iter().filter_map(poll).collect()
}
