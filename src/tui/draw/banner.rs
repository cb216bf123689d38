//! Under the header, for a real cluster: which it is, and how far the screen can be trusted.

use ratatui::style::Style;
use ratatui::text::Line;

use super::style::{BAD, GOOD, MARKED, WAITING, badge, filled, ink};
use super::words::{clip, fit, plain, sentence, span, wrap};
use crate::tui::app::App;
use text::msg;

/// For each of the two reasons, so that the panes keep their room.
const MOST_LINES: usize = 2;

pub fn lines(app: &App, columns: usize) -> Vec<Line<'static>> {
    let Some(attachment) = app.remote.as_ref().map(|own| &own.attachment) else {
        return Vec::new();
    };
    let (context, namespace, staleness) =
        (&attachment.context, &attachment.namespace, attachment.staleness());
    let state = match &staleness {
        Some((time, _)) => badge(format!("✗ {}", msg!("attach.stale", time = *time)), BAD),
        None if app.pace.paused => span(format!(" {} ", msg!("attach.past")), MARKED),
        None => badge(format!("● {}", msg!("attach.live")), GOOD),
    };
    let (words, style) = match attachment.allows_writes() {
        true => (msg!("attach.banner-writes", context, namespace), filled(WAITING)),
        false => (msg!("attach.banner", context, namespace), Style::new()),
    };
    let room = columns.saturating_sub(state.width() + 2);
    let place =
        fit(clip([vec![span(" ", style)], sentence(&words, style)].concat(), room), room, style);
    let reasons = staleness.map(|(_, why)| why).into_iter().chain(attachment.unseen());
    let reasons = reasons.flat_map(|own| {
        wrap(vec![plain(" ")], sentence(&own, ink(BAD)), columns).into_iter().take(MOST_LINES)
    });
    [Line::from([vec![plain(" "), state, plain(" ")], place].concat())]
        .into_iter()
        .chain(reasons)
        .collect()
}
