//! What a record keeps of a lesson, and where in the lesson a record has got to.

use std::collections::BTreeSet;

use super::format::{Lesson, Pick, Stage};
use stored::progress::{Outline, Record, RightAnswer};

impl Lesson {
    pub(crate) fn outline(&self, fingerprint: String) -> Outline {
        let tasks =
            self.stages.iter().filter(|stage| stage.is_a_task()).map(|stage| stage.id.clone());
        let tasks = BTreeSet::from_iter(tasks);
        let right = |stage: &Stage| {
            let prediction = stage.predict.as_ref()?;
            let ids =
                prediction.answer().into_iter().map(|option| prediction.options[option].id.clone());
            let answer = match prediction.pick {
                Pick::Order => RightAnswer::InOrder(ids.collect()),
                Pick::One | Pick::Several => RightAnswer::AllOf(ids.collect()),
            };
            Some((stage.id.clone(), answer))
        };
        Outline {
            fingerprint,
            needed: self.draw.map_or(tasks.len(), |count| count.min(tasks.len())),
            tasks,
            predictions: self.stages.iter().filter_map(right).collect(),
        }
    }

    /// The stage to go on from. A lesson that is finished starts again.
    pub fn next_stage(&self, record: &Record) -> usize {
        let open = self.stages.iter().position(|stage| !record.has_passed(&stage.id));
        open.filter(|_| !record.is_finished()).unwrap_or(0)
    }
}
