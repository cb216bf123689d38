//! The built-in editor.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph};

use super::Context;
use super::Layout;
use super::overlay::window;
use super::spans::{plain, span, yaml};
use super::style::{FAINT, WAITING, badge, on_border};
use crate::overlay::Editor;
use text::msg;

pub fn draw(frame: &mut Frame, area: Rect, cx: &Context, editor: &Editor, layout: &mut Layout) {
    let (cursor, lines) = (editor.text.cursor(), editor.text.lines());
    let mut block = window(cx.text(msg!("editor.title", path = editor.path)));
    block = block.title_bottom(match editor.is_leaving {
        true => Line::from(badge(cx.text(msg!("editor.discard")), WAITING)),
        false => on_border(cx.sentence(&msg!("editor.place", line = cursor.0 + 1), Style::new()))
            .right_aligned(),
    });
    let inner = block.inner(area);
    let rows = usize::from(inner.height);
    let top = editor.top.clamp((cursor.0 + 1).saturating_sub(rows), cursor.0);
    layout.overlay_scroll = Some(top);
    layout.page_height = rows as isize - 1;

    let column = plain(lines[cursor.0].chars().take(cursor.1).collect::<String>()).width();
    let hidden = (column + 1).saturating_sub(inner.width.into());
    let paint = |line: &String| {
        Line::from(if line.trim_start().starts_with('#') {
            vec![span(line, FAINT)]
        } else {
            yaml(line)
        })
    };
    let shown: Vec<Line> = lines.iter().skip(top).take(rows).map(paint).collect();
    frame.render_widget(Clear, area);
    frame.render_widget(
        Paragraph::new(shown).scroll((0, hidden.min(30_000) as u16)).block(block),
        area,
    );
    frame.set_cursor_position((
        inner.x + (column - hidden) as u16,
        inner.y + (cursor.0 - top) as u16,
    ));
}
