//! Under the header, for a real cluster: which it is, and how far the screen can be trusted.

use ratatui::style::Style;
use ratatui::text::Line;

use super::Context;
use super::spans::{clip, fit, plain, span, wrap};
use super::style::{BAD, GOOD, MARKED, WAITING, badge, filled, ink};
use crate::mode::Connection;
use text::msg;

/// For each of the two reasons, so that the panes keep their room.
const MOST_LINES: usize = 2;

pub fn lines(cx: &Context, columns: usize) -> Vec<Line<'static>> {
    let Some(connection) = cx.app.session.mode.connection() else { return Vec::new() };
    let Connection { context, namespace, allows_writes, staleness, unseen } = connection;
    let state = match staleness {
        Some((time, _)) => badge(format!("✗ {}", cx.text(msg!("attach.stale", time = *time))), BAD),
        None if cx.app.pace.paused => span(format!(" {} ", cx.text(msg!("attach.past"))), MARKED),
        None => badge(format!("● {}", cx.text(msg!("attach.live"))), GOOD),
    };
    let (words, style) = match allows_writes {
        true => (msg!("attach.banner-writes", context, namespace), filled(WAITING)),
        false => (msg!("attach.banner", context, namespace), Style::new()),
    };
    let room = columns.saturating_sub(state.width() + 2);
    let place =
        fit(clip([vec![span(" ", style)], cx.sentence(&words, style)].concat(), room), room, style);
    let reasons = staleness.iter().map(|(_, why)| why).chain(unseen);
    let reasons = reasons.flat_map(|reason| {
        wrap(vec![plain(" ")], cx.sentence(reason, ink(BAD)), columns).into_iter().take(MOST_LINES)
    });
    [Line::from([vec![plain(" "), state, plain(" ")], place].concat())]
        .into_iter()
        .chain(reasons)
        .collect()
}
