//! How fast steps are shown. This decides only when the next step is taken, never what it does.

use std::time::Duration;

use crate::motion::Beats;
use crate::session::Session;
use api::Time;
use lesson::Attempt;

/// In quarters of real time.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 256];
const NORMAL: usize = 2;
/// How long a step stays once its motion is over. The clock stands still for both.
const READING_TIME: Duration = Duration::from_millis(50);
const STOP_TIME: Duration = Duration::from_millis(1600);
/// With more objects in motion than this, each step gets less.
const READABLE_BACKLOG: usize = 6;
const FLOOD: usize = 100;
/// Keeps keys answered while a flood of steps goes by.
const STEPS_PER_FRAME: usize = 400;
/// While a lesson or a slide plays itself, the waits between steps pass this much faster.
const HURRY: u32 = 100;
/// A long `sleep` passes this much faster still, and none of its steps is given any time.
const RUSH: u32 = 60_000;
const LONG_SLEEP: Duration = Duration::from_secs(600);
/// A replay rushes through a gap of more than this.
const DAY: Duration = Duration::from_secs(24 * 3600);
/// A request is one step, and the control-plane view takes it apart into this many stops.
pub const STOPS: usize = 4;
pub const FRAME: Duration = Duration::from_millis(25);
const IDLE_FRAME: Duration = Duration::from_millis(200);
/// With nothing to come, only the clock changes.
const RESTING_FRAME: Duration = Duration::from_millis(500);

pub struct Pace {
    pub paused: bool,
    speed: usize,
    hold: Duration,
    /// The last step that has been given its time.
    shown: u64,
    /// Which stop of the request at this step is showing.
    stop: Option<(u64, usize)>,
    last_stop: usize,
    /// The end of a long sleep.
    rush: Option<Time>,
    /// Whether the last frame had no time for all its steps.
    is_behind: bool,
}

impl Pace {
    pub fn new(position: u64) -> Self {
        Self {
            paused: false,
            speed: NORMAL,
            hold: Duration::ZERO,
            shown: position,
            stop: None,
            last_stop: 0,
            rush: None,
            is_behind: false,
        }
    }

    pub fn label(&self) -> String {
        format!("{}x", f64::from(SPEEDS[self.speed]) / 4.0)
    }

    /// How long something takes in real time, that takes `span` at the usual speed.
    pub fn real_time(&self, span: Duration) -> Duration {
        span * 4 / SPEEDS[self.speed]
    }

    pub fn is_rushing(&self) -> bool {
        self.rush.is_some() && !self.paused
    }

    pub fn be_brisk(&mut self) {
        self.speed = self.speed.max(NORMAL + 2);
    }

    pub fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
    }

    pub fn stop(&self) -> Option<usize> {
        self.stop.map(|(_, stop)| stop)
    }

    /// Begins at the first stop of a request that has just landed, if stops are on screen.
    pub fn follow(&mut self, session: &Session, shows_stops: bool) {
        let view = session.timeline.view();
        let known = self.stop.filter(|(position, _)| *position == view.position);
        self.stop =
            known.or(Some((view.position, 0))).filter(|_| shows_stops && view.request.is_some());
        // A request that is refused gets no further than validation.
        let is_refused = view.steps.back().is_some_and(|step| step.writes().next().is_none());
        self.last_stop = if is_refused { 1 } else { STOPS - 1 };
    }

    /// Says whether there was a stop to move to.
    pub fn move_stop(&mut self, by: isize) -> bool {
        let moved =
            self.stop.and_then(|(position, stop)| Some((position, stop.checked_add_signed(by)?)));
        let moved = moved.filter(|(_, stop)| *stop <= self.last_stop);
        (self.stop, self.paused) = (moved.or(self.stop), true);
        moved.is_some()
    }

    /// Spends `elapsed` of real time on showing steps and on moving the clock.
    /// It stops short once the frame `is_due`.
    pub fn play(&mut self, session: &mut Session, elapsed: Duration, is_due: &dyn Fn() -> bool) {
        self.is_behind = false;
        // After a stall, such as a closed laptop, the run goes on from where it was.
        let mut budget = elapsed.min(Duration::from_secs(1)) * SPEEDS[self.speed] / 4;
        for _ in 0..STEPS_PER_FRAME {
            self.find_a_rush(session);
            self.notice(session);
            let held = self.hold.min(budget);
            (self.hold, budget) = (self.hold - held, budget - held);
            let before = session.now();
            // A lesson that has stopped the clock leaves the stops to the learner. A slide plays them.
            if self.paused
                || (session.is_held() && session.mode.talk().is_none())
                || before + budget == before
            {
                return;
            }
            let is_midway = |(position, stop): &&mut (u64, usize)| {
                *position == session.position() && *stop < self.last_stop
            };
            if let Some((_, stop)) = self.stop.as_mut().filter(is_midway) {
                (*stop, self.hold) = (*stop + 1, STOP_TIME);
                continue;
            } else if session.is_held() {
                return;
            } else if is_due() {
                self.is_behind = true;
                return;
            }
            let haste = if self.rush.is_some() {
                RUSH
            } else if is_hurried(session) {
                HURRY
            } else {
                1
            };
            session.advance(before + budget * haste);
            budget -= (session.now() - before) / haste;
        }
    }

    fn find_a_rush(&mut self, session: &Session) {
        let replayed =
            session.timeline.next_deadline().filter(|_| session.timeline.view().ahead > 0);
        let ends = session
            .ends_of_sleeps()
            .map(|end| (end, LONG_SLEEP))
            .chain(replayed.map(|end| (end, DAY)));
        let mut long =
            ends.filter(|&(end, long)| end - session.now() > long || self.rush == Some(end));
        self.rush = long.next().map(|(end, _)| end);
    }

    fn notice(&mut self, session: &Session) {
        let is_new = std::mem::replace(&mut self.shown, session.position()) != session.position();
        if is_new
            && session.has_just_acted()
            && !session.mode.hides_the_cause()
            && self.rush.is_none()
        {
            let has_stops = self.stop.is_some_and(|(position, _)| position == self.shown);
            self.hold = if has_stops { STOP_TIME } else { step_time(session) };
        }
    }

    /// For when another run has been put on screen, whose step at `position` has had its time.
    pub fn forget_the_stop(&mut self, position: u64) {
        (self.stop, self.hold, self.shown) =
            (Some((position, STOPS - 1)), Duration::ZERO, position);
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
        match next {
            Some(_) if self.is_behind => Duration::ZERO,
            Some(_) if is_hurried(session) || self.rush.is_some() => FRAME,
            Some(next) => {
                let wait = self.hold + (next - session.now()).min(IDLE_FRAME * 64);
                self.real_time(wait).clamp(FRAME, IDLE_FRAME)
            }
            None if session.timeline.view().is_observed() => IDLE_FRAME,
            None => RESTING_FRAME,
        }
    }
}

/// Whether so much is going on that nobody could read what comes next.
pub fn is_a_flood(session: &Session) -> bool {
    let cluster = session.timeline.cluster();
    cluster.backlog() > FLOOD || (cluster.api().pod_count() > 10 * FLOOD && !cluster.is_at_rest())
}

/// How long the latest step is given, at the usual speed.
pub fn step_time(session: &Session) -> Duration {
    let crowd = (session.timeline.cluster().backlog() as f64 / READABLE_BACKLOG as f64).max(1.0);
    let step = session.timeline.view().steps.iter().rfind(|step| !step.is_quiet());
    (step.map_or(Beats::LANDING, Beats::of).length() + READING_TIME).div_f64(crowd * crowd)
}

fn is_hurried(session: &Session) -> bool {
    session.is_playing_a_slide() || session.mode.attempt().is_some_and(Attempt::is_playing_itself)
}
