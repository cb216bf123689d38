//! The menu of lessons.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{self, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph};

use super::areas::first_in_sight;
use super::overlay::window;
use super::spans::{fit, span, width};
use super::style::{ACCENT, GOOD, STRONG, filled, ink, on_border};
use super::{Context, Hit, Layout, markdown};
use crate::overlay::{CourseMenu, Entry};
use text::msg;

const WIDTH: u16 = 80;
const SUMMARY_ROWS: u16 = 2;

pub fn draw(frame: &mut Frame, body: Rect, cx: &Context, menu: &CourseMenu, layout: &mut Layout) {
    let area = body.centered_horizontally(Length(WIDTH));
    let block = window(cx.text(msg!("syllabus.title")))
        .title_top(on_border(cx.sentence(&menu.tally, Style::new())).right_aligned());
    let [list, _, summary] = layout::Layout::vertical([Fill(1), Length(1), Length(SUMMARY_ROWS)])
        .areas(block.inner(area));
    let (columns, height) = (usize::from(list.width), usize::from(list.height));

    let (mut rows, mut chapter) = (Vec::new(), None);
    for (index, entry) in menu.entries.iter().enumerate() {
        if let Some(title) = entry.chapter
            && chapter != Some(title)
        {
            chapter = Some(title);
            rows.extend([
                (Line::default(), None),
                (span(title, ink(ACCENT).patch(STRONG)).into(), None),
            ]);
        }
        rows.push((row(cx, entry, index == menu.index, columns), Some(index)));
    }
    let cursor = rows.iter().position(|(_, index)| *index == Some(menu.index)).unwrap_or(0);
    let top = first_in_sight(cursor, rows.len(), height);
    let block = match rows.len() > top + height {
        true => block.title_bottom(super::lesson::key_hints(cx, &[("↓", msg!("tutor.more"))])),
        false => block,
    };

    frame.render_widget(Clear, body);
    frame.render_widget(block, area);
    layout.hits.clear();
    layout.page_height = height as isize / 2;
    for ((line, index), spot) in rows.into_iter().skip(top).zip(list.rows()) {
        frame.render_widget(line, spot);
        layout.hits.extend(index.map(|index| (spot, Hit::Course(menu.entries[index].destination))));
    }
    frame.render_widget(
        Paragraph::new(markdown::render(cx, &menu.entries[menu.index].summary, columns)),
        summary,
    );
}

fn row(cx: &Context, entry: &Entry, is_chosen: bool, columns: usize) -> Line<'static> {
    let style = if is_chosen { filled(ACCENT) } else { Style::new() };
    let mark = match (entry.is_finished, &entry.place) {
        (true, _) => span("✓ ", if is_chosen { style } else { ink(GOOD).patch(STRONG) }),
        (_, Some(_)) => span("◐ ", style),
        _ => span(if entry.chapter.is_some() { "○ " } else { "  " }, style),
    };
    let left =
        vec![span(if is_chosen { "▶ " } else { "  " }, style), mark, span(&entry.title, style)];
    let place = Vec::from_iter(
        entry.place.as_ref().map(|place| span(format!("{} ", cx.text(place)), style)),
    );
    Line::from([fit(left, columns - width(&place), style), place].concat())
}
