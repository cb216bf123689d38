//! The real time that a learner spends on a lesson.

use std::time::Duration;

/// With no key for this long, the learner is taken to have gone away.
const LONGEST_IDLE: Duration = Duration::from_secs(300);

#[derive(Default)]
pub struct Stopwatch {
    pub spent: Duration,
    since_input: Duration,
}

impl Stopwatch {
    pub fn run(&mut self, elapsed: Duration) {
        let counted = elapsed.min(LONGEST_IDLE - self.since_input);
        self.spent += counted;
        self.since_input += counted;
    }

    pub fn notice_input(&mut self) {
        self.since_input = Duration::ZERO;
    }
}
