//! How much a session may compute. Work takes no simulated time until it has gone on for long, and
//! then ever more, so that a loop that never rests costs us little however long it runs.

use std::time::Duration;

use crate::Time;

/// In operations: one for each command, each round of a loop, and each kilobyte.
const AT_ONCE: i64 = 200_000;
const SLICE: i64 = 2_000;
/// A slice is earned in this time, and in this much more for each slice in a row that was used up.
const PAUSE: Duration = Duration::from_millis(100);
const LONGEST_STREAK: u32 = 6000;
pub const MOST_CREDIT: usize = 500;

/// What a process earns by sleeping, so that it keeps time beside a loop that never rests.
pub fn credit_for(rest: Duration) -> usize {
    (rest.as_millis() / 2).min(MOST_CREDIT as u128) as usize
}

#[derive(Clone, Debug)]
pub struct Budget {
    left: i64,
    /// When it last earned a slice.
    earned: Time,
    streak: u32,
}

impl Default for Budget {
    fn default() -> Self {
        Self { left: AT_ONCE, earned: Time::ZERO, streak: 0 }
    }
}

impl Budget {
    fn pause(&self) -> Duration {
        PAUSE * (1 + self.streak)
    }

    pub fn refill(&mut self, now: Time) {
        self.earned = self.earned.min(now);
        let slices = ((now - self.earned).as_millis() / self.pause().as_millis()) as i64;
        if slices == 0 {
            return;
        }
        self.streak = if self.is_spent() { LONGEST_STREAK.min(self.streak + 1) } else { 0 };
        self.left = self.left.saturating_add(slices.saturating_mul(SLICE)).min(AT_ONCE);
        self.earned = now;
    }

    /// What one operation overdraws is paid back, up to a point.
    pub fn spend(&mut self, operations: usize) {
        self.left = self.left.saturating_sub_unsigned(operations as u64).max(-10 * SLICE);
    }

    pub fn is_spent(&self) -> bool {
        self.left <= 0
    }

    pub fn next_slice(&self) -> Time {
        self.earned + self.pause()
    }
}
