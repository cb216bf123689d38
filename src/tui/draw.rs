//! Drawing. It cannot fail, and changes nothing but what must fit the window.

mod bars;
mod card;
mod console;
mod fields;
mod grid;
mod overlay;
mod pairs;
mod steps;
mod style;
mod words;

use std::collections::BTreeSet;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{self, Rect};
use ratatui::widgets::{Paragraph, Wrap};

use super::app::{App, Pane};
use crate::api::{Key, Object};
use crate::text::msg;
use crate::timeline::View;
use crate::trace::Step;

const SMALLEST: (u16, u16) = (60, 20);
/// From this width the steps take a column of their own.
const WIDE: u16 = 120;
/// From this height spec and status are shown as YAML.
const TALL: u16 = 40;
const COMPACT_FIELDS: u16 = 7;
const ROOMY_FIELDS: u16 = 19;
/// How long, on the cluster's clock, what a step touched stays marked.
const MARK_TIME: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Layout {
    /// Later ones lie on top.
    pub hits: Vec<(Rect, Hit)>,
    /// Pods in a row of the grid.
    pub columns: usize,
    pub page_height: isize,
}

#[derive(Clone)]
pub enum Hit {
    Pod(Object),
    Owner(usize),
    Workload(usize),
    Steps,
    Command(String),
}

/// The latest step that did something, while it is fresh.
struct Spotlight<'a> {
    step: Option<&'a Step>,
    touched: BTreeSet<&'a Key>,
}

impl<'a> Spotlight<'a> {
    fn new(view: View<'a>, is_lit: bool) -> Self {
        let step = view
            .steps
            .iter()
            .rfind(|step| !step.is_quiet())
            .filter(|step| is_lit && view.now - step.time < MARK_TIME);
        let written = step.into_iter().flat_map(Step::writes).map(|change| change.object().key());
        Self { step, touched: written.chain(step.and_then(|step| step.subject.as_ref())).collect() }
    }
}

impl App {
    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        self.layout = Layout::default();
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            let words = msg!(
                "screen.too-small",
                columns = SMALLEST.0,
                rows = SMALLEST.1,
                width = area.width,
                height = area.height
            );
            return frame
                .render_widget(Paragraph::new(words.to_string()).wrap(Wrap { trim: true }), area);
        }
        let [header, body, footer] =
            layout::Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
        let [fields, grid, steps, console] = self.arrange(body);
        let view = self.session.timeline.view();
        let spotlight = Spotlight::new(view, !self.is_new);

        fields::draw(frame, fields, self.scene.selected(), &spotlight);
        grid::draw(frame, grid, &mut self.scene, view, &spotlight, &mut self.layout);
        self.steps.scroll = steps::draw(frame, steps, self);
        self.layout.hits.push((steps, Hit::Steps));
        self.prompt.scroll = console::draw(frame, console, self);
        self.layout.page_height =
            (if self.prompt.is_open { console } else { steps }).height.saturating_sub(3).max(1)
                as isize;
        bars::header(frame, header, self);
        bars::footer(frame, footer, self);
        if let Some(own) = &mut self.overlay {
            overlay::draw(frame, body, own, self.session.timeline.view(), &mut self.layout);
        }
    }

    /// The areas of the fields, the grid, the steps and the console. One that is not shown is empty.
    fn arrange(&self, body: Rect) -> [Rect; 4] {
        let none = Rect::ZERO;
        let stack = |area: Rect, top| layout::Layout::vertical([top, Fill(1)]).areas::<2>(area);
        let side = (body.width >= WIDE).then(|| {
            layout::Layout::horizontal([
                Fill(1),
                Length((body.width * 2 / 5).clamp(40, 90).min(body.width - 80)),
            ])
        });
        let [main, column] = side.map_or([body, none], |side| side.areas(body));
        match self.zoom {
            _ if self.prompt.is_open => {
                let [grid, console] = stack(main, Length((main.height * 2 / 5).max(7)));
                [none, grid, column, console]
            }
            Some(Pane::Fields) => [body, none, none, none],
            Some(Pane::Grid) => [none, body, none, none],
            Some(Pane::Steps) => [none, none, body, none],
            None => {
                let is_roomy = body.height + 2 >= TALL + if column.is_empty() { 10 } else { 0 };
                let [fields, rest] =
                    stack(main, Length(if is_roomy { ROOMY_FIELDS } else { COMPACT_FIELDS }));
                let [grid, steps] = if column.is_empty() {
                    stack(rest, Length(rest.height / 2 + 1))
                } else {
                    [rest, column]
                };
                [fields, grid, steps, none]
            }
        }
    }
}
