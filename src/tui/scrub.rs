//! The timeline's axis, and moving along it.
//!
//! A rollout is over in seconds and a toleration takes minutes. So that both show, every step that
//! does something gets some room, and a wait gets less than its length.

use std::time::Duration;

use super::app::App;
use api::Time;
use engine::timeline::{Moment, View};
use lesson::Attempt;
use text::{Message, msg};

const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// A step further ahead than this is reached from a snapshot, if nothing needs to see those between.
const NEAR: u64 = 200;
/// A short run is not stretched to more columns a step than this.
const WIDEST_STEP: f64 = 2.0;

/// What falls within one column. With no moments of its own it is part of a wait.
pub struct Column<'a> {
    pub moments: Vec<&'a Moment>,
    /// The last step that had done something by its end.
    pub step: u64,
    pub time: Time,
}

pub fn axis<'a>(view: View<'a>, width: usize) -> Vec<Column<'a>> {
    let Some(moments) = view.chart.map(|chart| &chart.moments) else { return Vec::new() };
    let room = |wait: Duration| 1.0 + 3.0 * wait.min(LONGEST_WAIT).as_secs_f64().sqrt();
    let ends = moments.iter().skip(1).map(|next| next.time).chain([view.now]);
    let stretches =
        Vec::from_iter(moments.iter().zip(ends).map(|(own, end)| (own, end - own.time)));
    let scale = (width as f64 / stretches.iter().map(|(_, wait)| room(*wait)).sum::<f64>())
        .min(WIDEST_STEP);
    let (mut columns, mut start): (Vec<Column>, _) = (Vec::new(), 0.0);
    for (moment, wait) in stretches {
        let length = room(wait) * scale;
        let first = (start as usize).min(width.saturating_sub(1));
        for index in
            columns.len()..((start + length).ceil() as usize).clamp(first + 1, width.max(1))
        {
            let time =
                moment.time + wait.mul_f64(((index as f64 - start) / length).clamp(0.0, 1.0));
            columns.push(Column { moments: Vec::new(), step: moment.step, time });
        }
        columns[first].moments.push(moment);
        columns[first..].iter_mut().for_each(|column| column.step = moment.step);
        start += length;
    }
    columns
}

/// The column that the cursor is in.
pub fn cursor(columns: &[Column], view: View) -> usize {
    let is_past = |own: &Column| match own.moments.first() {
        Some(first) => first.step <= view.position,
        None => own.step <= view.position && own.time < view.now,
    };
    columns.iter().rposition(is_past).unwrap_or(0)
}

impl App {
    /// Goes to just after `step`, which may have been rewound.
    pub(super) fn jump(&mut self, step: u64) -> Result<(), Message> {
        if self.session.lesson.as_ref().is_some_and(Attempt::is_asking) {
            return Err(msg!("tutor.predict-first"));
        }
        self.leave_the_script();
        (self.pace.paused, self.is_new, self.steps.scroll) = (true, false, 0);
        let floor = self.session.lesson.as_ref().map_or(0, Attempt::floor);
        if step < self.session.position() {
            self.session.rewind(step.max(floor));
        } else if self.session.lesson.is_none()
            && !self.session.is_running_a_command()
            && step > self.session.position() + NEAR
        {
            self.session.timeline.seek(step);
        }
        while self.session.position() < step
            && self.session.timeline.view().ahead > 0
            && !self.session.is_held()
        {
            self.session.advance(Time::NEVER);
        }
        if step < floor { Err(msg!("notice.before-the-stage")) } else { Ok(()) }
    }

    /// One column to the left or to the right.
    pub(super) fn scrub(&mut self, by: isize) -> Result<(), Message> {
        let view = self.session.timeline.view();
        let steps = axis(view, self.layout.columns.max(1)).into_iter().map(|column| column.step);
        let latest =
            view.chart.and_then(|own| own.moments.iter().rfind(|own| own.step <= view.position));
        self.move_among(steps.collect(), latest.map_or(0, |own| own.step), by)
    }

    /// To the person's previous or next action.
    pub(super) fn leap(&mut self, by: isize) -> Result<(), Message> {
        let view = self.session.timeline.view();
        let moments = view.chart.into_iter().flat_map(|chart| &chart.moments);
        let actions = moments.filter(|own| own.command.is_some()).map(|own| own.step);
        self.move_among(actions.collect(), view.position, by)
    }

    fn move_among(&mut self, steps: Vec<u64>, here: u64, by: isize) -> Result<(), Message> {
        let view = self.session.timeline.view();
        let target = match by < 0 {
            true => steps
                .into_iter()
                .rfind(|&step| step < here)
                .or((here > 0).then_some(0))
                .ok_or(msg!("notice.at-start")),
            false => {
                let end = (view.ahead > 0).then_some(view.position + view.ahead);
                steps
                    .into_iter()
                    .find(|&step| step > view.position)
                    .or(end)
                    .ok_or(msg!("notice.at-end"))
            }
        };
        self.jump(target?)
    }
}
