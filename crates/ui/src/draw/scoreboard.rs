//! In a drill, this stands where the steps would.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::Context;
use super::header::clock;
use super::spans::{clip, plain, span};
use super::style::{ACCENT, BAD, GOOD, badge, ink, on_border, pane};
use engine::trace::Actor;
use text::msg;

pub fn draw(frame: &mut Frame, area: Rect, cx: &Context) {
    let Context { view, .. } = *cx;
    let block = pane(cx.text(msg!("drill.title")))
        .title_bottom(on_border(cx.sentence(&msg!("drill.veiled"), Style::new())));
    let (inner, failed) = (block.inner(area), view.meters().failures());
    let score = vec![
        badge(cx.text(msg!("drill.failed", failed)), if failed > 0 { BAD } else { GOOD }),
        plain(format!("  {}", clock(view.elapsed))),
    ];
    let inputs = view.steps.iter().rev().filter(|step| step.actor == Actor::You);
    let mut commands =
        Vec::from_iter(inputs.take(usize::from(inner.height).saturating_sub(1)).map(|step| {
            Line::from(clip(
                vec![span("$ ", ink(ACCENT)), plain(cx.text(step.cause.words()))],
                inner.width.into(),
            ))
        }));
    commands.push(Line::from(score));
    commands.reverse();
    frame.render_widget(Paragraph::new(commands).block(block), area);
}
