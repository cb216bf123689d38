//! The timeline's axis.
//!
//! A rollout is over in seconds and a toleration takes minutes. So that both show, every step that
//! does something gets some room, and a wait gets less than its length.

use std::time::Duration;

use api::Time;
use engine::timeline::{Moment, View};

const LONGEST_WAIT: Duration = Duration::from_secs(60);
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
        Vec::from_iter(moments.iter().zip(ends).map(|(moment, end)| (moment, end - moment.time)));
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
    let is_past = |column: &Column| match column.moments.first() {
        Some(first) => first.step <= view.position,
        None => column.step <= view.position && column.time < view.now,
    };
    columns.iter().rposition(is_past).unwrap_or(0)
}
