//! The latest steps, which are kept for reading. Earlier ones are rebuilt by replay.

use std::collections::VecDeque;

use crate::trace::Step;

const MOST_STEPS: usize = 1000;
/// A step keeps both versions of all that it wrote, so large steps are kept in smaller numbers,
/// though never too few to fill a screen.
const MOST_WRITES: usize = 10_000;
const LEAST_STEPS: usize = 100;

#[derive(Clone, Default)]
pub struct RecentSteps {
    steps: VecDeque<Step>,
    writes: usize,
}

impl RecentSteps {
    /// Oldest first.
    pub fn steps(&self) -> &VecDeque<Step> {
        &self.steps
    }

    pub fn push(&mut self, step: Step) {
        self.writes += step.writes().count();
        self.steps.push_back(step);
        while self.is_too_large()
            && let Some(oldest) = self.steps.pop_front()
        {
            self.writes -= oldest.writes().count();
        }
    }

    fn is_too_large(&self) -> bool {
        self.steps.len() > if self.writes > MOST_WRITES { LEAST_STEPS } else { MOST_STEPS }
    }

    /// Makes it ready to go on from step `position`, with no gap.
    pub fn resume_from(&mut self, position: u64) {
        self.steps.retain(|step| step.number <= position);
        if self.steps.back().is_some_and(|last| last.number < position) {
            self.steps.clear();
        }
        self.writes = self.steps.iter().flat_map(Step::writes).count();
    }
}
