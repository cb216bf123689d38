//! In a drill, this stands where the steps would.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::bars::clock;
use super::style::{ACCENT, BAD, GOOD, badge, ink, on_border, pane};
use super::words::{clip, plain, sentence, span};
use engine::timeline::View;
use engine::trace::Actor;
use text::msg;

pub fn draw(frame: &mut Frame, area: Rect, view: View) {
    let block = pane(msg!("drill.title"))
        .title_bottom(on_border(sentence(&msg!("drill.veiled"), Style::new())));
    let (inner, failed) = (block.inner(area), view.meters().failures());
    let score = vec![
        badge(msg!("drill.failed", failed), if failed > 0 { BAD } else { GOOD }),
        plain(format!("  {}", clock(view.elapsed))),
    ];
    let own = view.steps.iter().rev().filter(|step| step.actor == Actor::You);
    let mut commands =
        Vec::from_iter(own.take(usize::from(inner.height).saturating_sub(1)).map(|step| {
            Line::from(clip(
                vec![span("$ ", ink(ACCENT)), plain(step.cause.words().to_string())],
                inner.width.into(),
            ))
        }));
    commands.push(Line::from(score));
    commands.reverse();
    frame.render_widget(Paragraph::new(commands).block(block), area);
}
