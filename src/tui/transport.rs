//! Stepping forward and back, and skipping a wait.

use super::app::App;
use engine::trace::Step;
use lesson::Attempt;
use text::{Message, msg};

/// A key that steps or skips gives up after this much, so that it never freezes the screen.
const LONGEST_LEAP: usize = 20_000;

impl App {
    /// Whether stepping stops at a step. While the steps are folded, quiet passes go by.
    pub(super) fn stops_at(&self, step: &Step) -> bool {
        self.steps.unfolded || !step.is_quiet()
    }

    pub(super) fn step_forward(&mut self) -> Result<(), Message> {
        (self.pace.paused, self.steps.scroll) = (true, 0);
        let due = self
            .foreseen
            .as_ref()
            .map(|step| step.time)
            .or(self.session.next_due())
            .or(self.session.timeline.next_deadline());
        let due = due.ok_or_else(|| msg!("notice.at-rest"))?;
        for _ in 0..LONGEST_LEAP {
            let stepped = self.session.advance(due);
            let latest = self.session.timeline.view().steps.back();
            let is_through = self.session.now() >= due
                && self.session.timeline.next_deadline().is_none_or(|next| next > due);
            if is_through
                || self.session.is_held()
                || (stepped && latest.is_some_and(|step| self.stops_at(step)))
            {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn step_back(&mut self) -> Result<(), Message> {
        (self.pace.paused, self.is_new, self.steps.scroll) = (true, false, 0);
        let steps = self.session.timeline.view().steps;
        let floor = self.session.lesson.as_ref().map_or(0, Attempt::floor);
        let first = steps
            .front()
            .filter(|_| self.session.position() > floor)
            .ok_or_else(|| msg!("notice.at-start"))?
            .number;
        let target = steps
            .iter()
            .rev()
            .filter(|step| self.stops_at(step))
            .nth(1)
            .map_or(first - 1, |step| step.number);
        self.session.rewind(target.max(floor));
        Ok(())
    }

    /// Runs to the end of the next countdown, or until that is called off.
    pub(super) fn skip(&mut self) -> Result<(), Message> {
        let countdown = self
            .session
            .timeline
            .view()
            .next_countdown()
            .map(|(key, countdown)| (key.cloned(), countdown.until));
        let next = || self.foreseen.as_ref().map(|step| step.time).or(self.session.next_due());
        let until = countdown
            .as_ref()
            .map(|(_, until)| *until)
            .or_else(next)
            .ok_or_else(|| msg!("notice.no-timer"))?;
        for _ in 0..LONGEST_LEAP {
            self.session.advance(until);
            let called_off = countdown
                .as_ref()
                .and_then(|(key, _)| key.as_ref())
                .is_some_and(|key| self.session.timeline.view().countdown(key).is_none());
            if called_off || self.session.is_held() || self.session.now() >= until {
                break;
            }
        }
        Ok(())
    }
}
