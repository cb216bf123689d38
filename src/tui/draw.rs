//! Drawing. It cannot fail, and changes nothing but what must fit the window.

mod arrange;
mod banner;
mod bars;
mod beds;
mod card;
mod console;
mod editor;
mod fields;
mod grid;
mod heading;
mod health;
mod labels;
mod map;
mod markdown;
mod meters;
mod overlay;
mod page;
mod pairs;
mod plane;
mod pointer;
pub mod prose;
mod scoreboard;
mod steps;
mod style;
mod syllabus;
mod timeline;
mod why;
mod words;

use std::collections::BTreeSet;
use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{self, Rect};
use ratatui::widgets::Paragraph;

use super::app::App;
use super::syllabus::Destination;
use api::{Key, Object};
pub use card::State;
use engine::timeline::View;
use engine::trace::Step;
use lesson::Lens;
use text::msg;
use words::{plain, wrap};

const SMALLEST: (u16, u16) = (60, 20);
/// How long, on the cluster's clock, what a step touched stays marked.
const MARK_TIME: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Layout {
    /// Later ones lie on top.
    pub hits: Vec<(Rect, Hit)>,
    /// Pods in a row of the grid, or the columns of the timeline.
    pub columns: usize,
    pub page_height: isize,
    /// Whether the lesson has more text than room.
    pub lesson_overflows: bool,
}

#[derive(Clone)]
pub enum Hit {
    Pod(Object),
    Owner(usize),
    Workload(usize),
    MapRow(usize),
    Steps,
    /// A place on the timeline.
    Step(u64),
    Controller(&'static str),
    /// One of the subjects that `w` offers, and a row of its answer.
    Why(usize),
    Link(usize),
    Command(String),
    Lesson,
    /// A row of a prediction.
    Option(usize),
    Course(Destination),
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
        self.draw_panes(frame);
        self.look.apply(frame.buffer_mut());
    }

    fn draw_panes(&mut self, frame: &mut Frame) {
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
            let lines = wrap(Vec::new(), vec![plain(words.to_string())], area.width.into());
            return frame.render_widget(Paragraph::new(lines), area);
        }
        let lines = banner::lines(self, area.width.into());
        let [header, banner, body, footer] =
            layout::Layout::vertical([Length(1), Length(lines.len() as u16), Fill(1), Length(1)])
                .areas(area);
        frame.render_widget(Paragraph::new(lines), banner);
        let page = page::Page::of(self, arrange::lesson_column(body, self).unwrap_or(body), body);
        let areas = arrange::panes(body, self, page.as_ref().map_or(0, page::Page::height));
        let arrange::Areas { fields, grid, steps, console, .. } = areas;
        let view = self.session.timeline.view();
        let spotlight = Spotlight::new(view, !self.is_new && !view.is_veiled);
        // Marks come and go with every step.
        let (latest, spotlight) = (
            spotlight.step,
            if self.look.reduced_motion { Spotlight::new(view, false) } else { spotlight },
        );

        fields::draw(frame, fields, &self.scene, view, &spotlight);
        let (scene, layout) = (&mut self.scene, &mut self.layout);
        let has_meters =
            matches!(scene.lens, Lens::Owners | Lens::Nodes | Lens::Labels) && !view.is_observed();
        let grid = if has_meters {
            meters::draw(frame, grid, scene, view, self.look.reduced_motion)
        } else {
            grid
        };
        match scene.lens {
            Lens::Owners | Lens::Nodes => grid::draw(frame, grid, scene, view, &spotlight, layout),
            Lens::ControlPlane => {
                let is_asking = self.session.is_asking();
                let moment =
                    plane::Moment { view, step: latest, stop: self.pace.stop(), is_asking };
                plane::draw(frame, grid, scene, moment, layout)
            }
            Lens::Timeline => timeline::draw(frame, grid, scene, view, layout),
            Lens::Beds => {
                beds::draw(frame, grid, scene, view, &spotlight, self.look.reduced_motion, layout)
            }
            Lens::Labels => labels::draw(frame, grid, scene, layout),
            Lens::Map => map::draw(frame, grid, scene, view, &spotlight, layout),
        }
        self.steps.scroll = steps::draw(frame, steps, self);
        self.layout.hits.push((steps, Hit::Steps));
        self.prompt.scroll = console::draw(frame, console, self);
        self.layout.page_height =
            (if self.prompt.is_open { console } else { steps }).height.saturating_sub(3).max(1)
                as isize;
        if let Some(page) = page {
            if self.tutor.is_reviewing {
                pointer::draw(frame, steps, "");
            }
            self.session
                .pointers()
                .iter()
                .for_each(|own| pointer::draw(frame, areas.of(own.pane), &own.words));
            page.draw(frame, areas.lesson, &mut self.tutor, &mut self.layout);
        }
        if self.is_stale() {
            frame.buffer_mut().set_style(body, style::FAINT);
        }
        bars::header(frame, header, self);
        bars::footer(frame, footer, self);
        if let Some(own) = &mut self.overlay {
            overlay::draw(frame, body, own, self.session.timeline.view(), &mut self.layout);
        }
    }
}
