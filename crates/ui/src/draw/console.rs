//! The prompt, under what commands have printed.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Borders, Padding, Paragraph};

use super::Context;
use super::spans::{plain, span, wrap};
use super::style::{ACCENT, BAD, FAINT, STRONG, WAITING, badge, ink, on_border, pane};
use shell::{Question, Stream};
use text::msg;
use unicode_width::UnicodeWidthStr;

/// Returns the scroll that there was room for.
pub fn draw(frame: &mut Frame, area: Rect, cx: &Context) -> usize {
    let Context { app, .. } = *cx;
    let (session, prompt) = (&app.session, &app.prompt);
    // Without sides, output that fits a terminal of this width fits here.
    let block = pane(cx.text(msg!("pane.prompt", namespace = session.environment.namespace)));
    let mut block = block.borders(Borders::TOP | Borders::BOTTOM).padding(Padding::ZERO);
    let inner = block.inner(area);
    if inner.is_empty() {
        return prompt.scroll;
    }
    let (columns, rows) = (usize::from(inner.width), usize::from(inner.height) - 1);
    let sign = |text: &str| vec![span(text, ink(ACCENT).patch(STRONG))];

    // From the bottom up, so that only what is in sight is laid out.
    let candidates = (!prompt.candidates.is_empty())
        .then(|| wrap(Vec::new(), vec![span(prompt.candidates.join("  "), ink(ACCENT))], columns));
    let unfinished =
        prompt.earlier.lines().rev().map(|line| wrap(sign("> "), vec![plain(line)], columns));
    // A shell in a container has printed its own sign, and what is typed follows that.
    let inner_sign = session
        .console
        .open_line()
        .filter(|line| session.is_attached() && line.width() < columns * 2 / 3);
    let printed = session.console.lines.iter().rev().skip(inner_sign.is_some().into()).map(
        |(stream, line)| match stream {
            None => wrap(sign("$ "), vec![span(line, STRONG)], columns),
            Some(Stream::Out | Stream::Clear) => wrap(Vec::new(), vec![plain(line)], columns),
            Some(Stream::Err) => {
                wrap(Vec::new(), vec![span(line, ink(BAD).patch(STRONG))], columns)
            }
            Some(Stream::Note) => wrap(Vec::new(), vec![span(line, ink(ACCENT))], columns),
        },
    );
    let greeting = wrap(Vec::new(), cx.sentence(&msg!("prompt.greeting"), FAINT), columns);
    let blocks = candidates.into_iter().chain(unfinished).chain(printed).chain([greeting]);
    let mut lines: Vec<Line> =
        blocks.flat_map(|block| block.into_iter().rev()).take(rows + prompt.scroll).collect();
    let scroll = prompt.scroll.min(lines.len().saturating_sub(rows));
    lines.drain(..scroll);
    lines.reverse();

    let bottom = Rect { y: inner.y + lines.len() as u16, height: 1, ..inner };
    if scroll > 0 {
        block = block.title_bottom(
            on_border(cx.sentence(&msg!("prompt.below", count = scroll), Style::new()))
                .right_aligned(),
        );
    }
    // A command in the container that takes time waits for the clock like any other.
    if session.is_attached() && (inner_sign.is_some() || !app.is_still()) {
        block = block.title_bottom(Line::from(badge(cx.text(msg!("prompt.attached")), ACCENT)));
    } else if session.is_running_a_command() && session.question().is_none() {
        block = block.title_bottom(Line::from(badge(
            cx.text(if app.is_still() {
                msg!("prompt.waiting-paused", key = cx.key("space"))
            } else {
                msg!("prompt.waiting")
            }),
            WAITING,
        )));
    }
    frame.render_widget(Paragraph::new(lines).block(block), area);
    if let Some(Question::Overwrite(path)) = session.question() {
        frame.render_widget(
            Line::from(span(
                format!(" {} ", cx.text(msg!("prompt.overwrite", path))),
                super::style::filled(WAITING),
            )),
            bottom,
        );
        return scroll;
    }
    let before = match inner_sign {
        Some(text) => text::printable(text),
        None if session.is_attached() => "".into(),
        None => if prompt.earlier.is_empty() { "$ " } else { "> " }.into(),
    };
    let taken = (before.width() as u16).min(bottom.width.saturating_sub(2));
    let field = Rect { x: bottom.x + taken, width: bottom.width - taken, ..bottom };
    let hidden = prompt.input.visual_scroll(usize::from(field.width) - 1);
    let typed: String = prompt
        .input
        .value()
        .chars()
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect();
    frame.render_widget(Line::from(sign(&before)), bottom);
    frame.render_widget(
        Paragraph::new(span(typed, STRONG)).scroll((0, hidden.try_into().unwrap_or(u16::MAX))),
        field,
    );
    frame.set_cursor_position((
        field.x + (prompt.input.visual_cursor().saturating_sub(hidden) as u16).min(field.width - 1),
        field.y,
    ));
    scroll
}
