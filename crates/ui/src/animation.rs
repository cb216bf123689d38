//! A recording as the screen would show it, frame by frame, for a file.

mod cast;
mod svg;

use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::app::App;
use crate::draw::Layout;
use crate::event::Event;
use crate::pace::reading_time;
use api::Time;
use lesson::Framing;
use text::{Message, msg};

const MOST_FRAMES: usize = 2000;
/// Steps that go by faster than this share a frame.
const SHORTEST_FRAME: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(1);
const LAST_FRAME: Duration = Duration::from_secs(3);

/// Each frame with how long it stays.
pub struct Animation(Vec<(Buffer, Duration)>);

/// Cells in a row that look alike.
struct Run {
    column: usize,
    columns: usize,
    text: String,
    style: Style,
}

impl App {
    /// From the present step to step `last`.
    pub fn animation(
        mut self,
        framing: &Framing,
        size: (u16, u16),
        last: u64,
    ) -> Result<Animation, Message> {
        let Ok(mut terminal) = Terminal::new(TestBackend::new(size.0, size.1));
        let last = last.min(self.session.position() + self.session.timeline.view().ahead);
        (self.notice, self.pace.paused) = (None, false);
        self.frame(framing);
        let mut frames: Vec<(Buffer, Duration)> = Vec::new();
        loop {
            let is_last = self.session.position() >= last;
            if is_last || frames.last().is_none_or(|(_, stay)| *stay >= SHORTEST_FRAME) {
                self.refresh();
                let mut layout = Layout::default();
                let Ok(frame) = terminal.draw(|frame| layout = self.draw(frame));
                self.handle(Event::Drawn(layout));
                frames.push((
                    frame.buffer.clone(),
                    if is_last { LAST_FRAME } else { Duration::ZERO },
                ));
            }
            if is_last {
                return Ok(Animation(frames));
            } else if frames.len() > MOST_FRAMES {
                return Err(msg!(
                    "export.too-long",
                    limit = MOST_FRAMES,
                    step = self.session.position()
                ));
            }
            let (shown, reading) = (self.session.now(), reading_time(&self.session));
            loop {
                let has_stepped = self.session.advance(Time::NEVER);
                if has_stepped && (self.session.position() >= last || self.session.has_just_acted())
                {
                    break;
                }
            }
            let stay = reading + (self.session.now() - shown).min(LONGEST_WAIT);
            if let Some((_, so_far)) = frames.last_mut() {
                *so_far += stay;
            }
        }
    }
}

fn rows(buffer: &Buffer) -> impl Iterator<Item = &[Cell]> {
    buffer.content.chunks(buffer.area.width.max(1).into())
}

/// `stands_alone` picks the symbols that must not share a run with others.
fn runs(row: &[Cell], stands_alone: fn(&str) -> bool) -> Vec<Run> {
    let (mut runs, mut column): (Vec<Run>, _) = (Vec::new(), 0);
    while let Some(cell) = row.get(column) {
        let (text, style, columns) = (cell.symbol(), cell.style(), cell.symbol().width().max(1));
        let joins = |last: &&mut Run| {
            let repeats = last.text.starts_with(text) && last.text.replace(text, "").is_empty();
            last.style == style && (repeats || !(stands_alone(text) || stands_alone(&last.text)))
        };
        match runs.last_mut().filter(joins) {
            Some(last) => {
                last.columns += columns;
                last.text.push_str(text);
            }
            None => runs.push(Run { column, columns, text: text.into(), style }),
        }
        column += columns;
    }
    runs
}
