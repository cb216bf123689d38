//! The whole run: pods desired against pods available, with the person's actions marked.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Line;

use super::footer::legend;
use super::header::clock;
use super::meters::EIGHTHS;
use super::spans::{clip, plain, span, width};
use super::style::{ACCENT, BAD, FAINT, GOOD, LEAVING, MARKED, STRONG, ink, on_border, pane};
use super::{Context, Hit, Layout};
use crate::time_axis::{Column, axis, cursor};
use lesson::Lens;
use text::msg;

const DESIRED: Color = Color::Magenta;
const LABEL_GAP: usize = 12;

pub fn draw(frame: &mut Frame, area: Rect, cx: &Context, layout: &mut Layout) {
    let Context { view, .. } = *cx;
    let block = pane(cx.text(msg!("pane.timeline")));
    let inner = block.inner(area);
    let (Some(chart), true) = (view.chart, inner.height >= 3 && inner.width >= 20) else {
        return frame.render_widget(block, area);
    };
    let level = |step| {
        cx.scene.workload.as_ref().map_or([0, 0], |workload| chart.level(workload.key(), step))
    };
    // The worst within a column, so that no dip is lost.
    let worst = |column: &Column| {
        let available = column.moments.iter().map(|moment| level(moment.step)[1]).min();
        [level(column.step)[0], available.unwrap_or(level(column.step)[1])]
    };
    const GUTTER: u16 = 5;
    layout.columns = (inner.width - GUTTER).into();
    let columns = axis(view, layout.columns);
    let (here, levels) = (cursor(&columns, view), Vec::from_iter(columns.iter().map(worst)));
    let most = levels.iter().flatten().copied().max().unwrap_or(0).max(1);

    let [desired, available] = level(view.position);
    let key = [
        vec![span("━ ", ink(DESIRED))],
        cx.sentence(&msg!("timeline.desired", desired), Style::new()),
        vec![span("  █ ", ink(GOOD))],
        cx.sentence(&msg!("timeline.available", available), Style::new()),
    ];
    let keys = legend(cx, Lens::Timeline, usize::from(inner.width) / 2);
    let action = chart
        .moments
        .iter()
        .filter(|moment| moment.step <= view.position)
        .filter_map(|moment| moment.command.as_ref())
        .next_back();
    let room = usize::from(inner.width).saturating_sub(width(&keys) + 4);
    let mut block = block
        .title_top(on_border(key.concat()).right_aligned())
        .title_bottom(on_border(keys).right_aligned());
    if let Some(line) = action {
        let words = clip(vec![span("▲ ", ink(ACCENT)), plain(line)], room);
        block = block.title_bottom(on_border(words));
    }
    frame.render_widget(block, area);

    let plot = Rect {
        x: inner.x + GUTTER,
        width: inner.width - GUTTER,
        height: inner.height - 2,
        ..inner
    };
    frame.render_widget(Line::styled(format!("{most:>4}"), FAINT), inner);
    frame.render_widget(Line::styled("   0", FAINT), Rect { y: plot.bottom(), ..inner });
    let eighths = |count: i32| {
        (i64::from(count.max(0)) * i64::from(plot.height) * 8 / i64::from(most)) as usize
    };
    for ((index, column), [desired, available]) in columns.iter().enumerate().zip(levels) {
        let (x, is_ahead) = (plot.x + index as u16, index > here);
        let tone = |colour| ink(if is_ahead { LEAVING } else { colour });
        let line = eighths(desired).saturating_sub(1) / 8;
        for (row, y) in (plot.top()..plot.bottom()).rev().enumerate() {
            let filled = eighths(available).saturating_sub(row * 8).min(8);
            let (glyph, style) = match filled {
                0 if row == line && desired > 0 => ("━", tone(DESIRED)),
                0 if row < line => ("░", tone(BAD)),
                0 if index == here => ("│", STRONG),
                8 if row == line && desired > 0 => {
                    ("━", tone(DESIRED).bg(tone(GOOD).fg.unwrap_or(GOOD)).patch(STRONG))
                }
                _ => (EIGHTHS[filled], tone(GOOD)),
            };
            frame.buffer_mut()[(x, y)].set_symbol(glyph).set_style(style);
        }
        let is_action = column.moments.iter().any(|moment| moment.command.is_some());
        let (glyph, style) = match (index == here, is_action) {
            (true, _) => (if is_action { "▲" } else { "◆" }, MARKED),
            (_, true) => ("▲", ink(ACCENT).patch(STRONG)),
            _ => (if index % LABEL_GAP == 0 { "┬" } else { "─" }, ink(LEAVING)),
        };
        frame.buffer_mut()[(x, plot.bottom())].set_symbol(glyph).set_style(style);
        if index % LABEL_GAP == 0 {
            let label = plain(clock(column.time - chart.moments[0].time));
            let spot = Rect::new(x, plot.bottom() + 1, label.width() as u16, 1);
            if spot.right() <= inner.right() {
                frame.render_widget(label, spot);
            }
        }
        layout.hits.push((Rect { x, width: 1, ..inner }, Hit::Step(column.step)));
    }
}
