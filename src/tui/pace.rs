//! How fast steps are shown. This decides only when the next step is taken, never what it does.

use std::time::Duration;

use super::session::Session;
use crate::lesson::Attempt;

/// In quarters of real time.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 256];
const NORMAL: usize = 2;
/// How long a step that changes something stays, while the clock stands still.
const READING_TIME: Duration = Duration::from_millis(700);
/// With more objects in motion than this, each step gets less.
const READABLE_BACKLOG: usize = 6;
/// Keeps keys answered while a flood of steps goes by.
const STEPS_PER_FRAME: usize = 400;
/// While a lesson plays itself, the waits between steps pass this much faster.
const HURRY: u32 = 100;
const FRAME: Duration = Duration::from_millis(25);
const IDLE_FRAME: Duration = Duration::from_millis(200);

pub struct Pace {
    pub paused: bool,
    speed: usize,
    hold: Duration,
    /// The last step that has been given its time.
    shown: u64,
}

impl Pace {
    pub fn new(position: u64) -> Self {
        Self { paused: false, speed: NORMAL, hold: Duration::ZERO, shown: position }
    }

    pub fn label(&self) -> String {
        format!("{}x", f64::from(SPEEDS[self.speed]) / 4.0)
    }

    pub fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
    }

    /// Spends `elapsed` of real time on showing steps and on moving the clock.
    pub fn play(&mut self, session: &mut Session, elapsed: Duration) {
        // After a stall, such as a closed laptop, the run goes on from where it was.
        let mut budget = elapsed.min(Duration::from_secs(1)) * SPEEDS[self.speed] / 4;
        for _ in 0..STEPS_PER_FRAME {
            self.notice(session);
            let held = self.hold.min(budget);
            (self.hold, budget) = (self.hold - held, budget - held);
            let before = session.now();
            if self.paused || session.is_held() || before + budget == before {
                return;
            }
            let haste = if is_hurried(session) { HURRY } else { 1 };
            session.advance(before + budget * haste);
            budget -= (session.now() - before) / haste;
        }
    }

    fn notice(&mut self, session: &Session) {
        let is_new = std::mem::replace(&mut self.shown, session.position()) != session.position();
        if is_new && session.timeline.view().steps.back().is_some_and(|step| !step.is_quiet()) {
            let crowd =
                (session.timeline.cluster().backlog() as f64 / READABLE_BACKLOG as f64).max(1.0);
            self.hold = READING_TIME.div_f64(crowd * crowd);
        }
    }

    /// How long nothing on screen needs to change.
    pub fn idle_time(&self, session: &Session) -> Duration {
        let next = session
            .timeline
            .next_deadline()
            .into_iter()
            .chain(session.next_due())
            .min()
            .filter(|_| !self.paused && !session.is_held());
        let wait = next.map_or(IDLE_FRAME, |next| {
            (self.hold + (next - session.now()).min(IDLE_FRAME * 64)) * 4 / SPEEDS[self.speed]
        });
        if next.is_some() && is_hurried(session) { FRAME } else { wait.clamp(FRAME, IDLE_FRAME) }
    }
}

fn is_hurried(session: &Session) -> bool {
    session.lesson.as_ref().is_some_and(Attempt::is_playing_itself)
}
