//! Where each pane goes. One that is not shown gets an empty area.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::app::{App, Pane};
use lesson::{Lens, Region};

/// From this width the steps or the lesson take a column of their own.
const WIDE: u16 = 120;
/// From this height spec and status are shown as YAML.
const TALL: u16 = 38;
const COMPACT_FIELDS: u16 = 7;
const ROOMY_FIELDS: u16 = 19;
/// The least that is worth showing of the grid and of the steps.
const LEAST_GRID: u16 = 6;
const LEAST_STEPS: u16 = 6;
/// The least for a grid of all nodes, labels or objects.
const TALLER_GRID: u16 = 9;

/// From this many rows the controllers are drawn with their caches.
const WHOLE_PLANE: u16 = 15;

#[derive(Clone, Copy, Default)]
pub struct Areas {
    pub fields: Rect,
    pub grid: Rect,
    pub steps: Rect,
    pub console: Rect,
    pub lesson: Rect,
}

impl Areas {
    pub fn of(&self, region: Region) -> Rect {
        let [spec, status] = Layout::horizontal([Fill(1), Fill(1)]).areas(self.fields);
        match region {
            Region::Spec => spec,
            Region::Status => status,
            Region::Pods => self.grid,
            Region::Steps => self.steps,
        }
    }
}

fn stack(area: Rect, top_rows: u16) -> [Rect; 2] {
    Layout::vertical([Length(top_rows), Fill(1)]).areas(area)
}

fn side_by_side(body: Rect) -> Option<[Rect; 2]> {
    let column = || Length((body.width.saturating_mul(2) / 5).clamp(40, 90).min(body.width - 80));
    (body.width >= WIDE).then(|| Layout::horizontal([Fill(1), column()]).areas(body))
}

pub fn lesson_column(body: Rect, app: &App) -> Option<Rect> {
    side_by_side(body).filter(|_| app.zoom.is_none()).map(|[_, column]| column)
}

/// `lesson_rows` is what a lesson asks for, if it has no column.
pub fn panes(body: Rect, app: &App, lesson_rows: u16) -> Areas {
    let [main, lesson] = match lesson_column(body, app).and(side_by_side(body)) {
        _ if app.session.mode.lesson_pane().is_none() => [body, Rect::ZERO],
        Some(both) => both,
        None => stack(body, body.height.saturating_sub(lesson_rows)),
    };
    let areas = Areas { lesson, ..Areas::default() };
    let beside = side_by_side(main).filter(|_| lesson.is_empty());
    let [left, column] = beside.unwrap_or([main, Rect::ZERO]);
    match app.zoom {
        _ if app.prompt.is_open => {
            let [grid, console] = stack(left, (left.height.saturating_mul(2) / 5).max(7));
            Areas { grid, console, steps: column, ..areas }
        }
        Some(Pane::Fields) => Areas { fields: main, ..areas },
        Some(Pane::Grid) => Areas { grid: main, ..areas },
        Some(Pane::Steps) => Areas { steps: main, ..areas },
        None if app.scene.lens.fills_the_top() && beside.is_some() => {
            Areas { grid: left, steps: column, ..areas }
        }
        None if app.scene.lens.fills_the_top() && main.height >= TALLER_GRID + LEAST_STEPS => {
            let rows = (main.height - main.height / 3).max(WHOLE_PLANE);
            let [grid, steps] = stack(main, rows.min(main.height - LEAST_STEPS));
            Areas { grid, steps, ..areas }
        }
        None if beside.is_some() => {
            let rows = if left.height >= TALL { ROOMY_FIELDS } else { COMPACT_FIELDS };
            let [fields, grid] = stack(left, rows);
            Areas { fields, grid, steps: column, ..areas }
        }
        None if !lesson.is_empty() && main.height < COMPACT_FIELDS + LEAST_GRID + LEAST_STEPS => {
            crowded(main, app, areas)
        }
        None => {
            let rows = if main.height >= TALL + 10 { ROOMY_FIELDS } else { COMPACT_FIELDS };
            let [fields, rest] = stack(main, rows);
            let [grid, steps] = stack(rest, grid_rows(rest.height, app.scene.lens));
            Areas { fields, grid, steps, ..areas }
        }
    }
}

/// The grid's share of the `rows` that it has together with the steps.
fn grid_rows(rows: u16, lens: Lens) -> u16 {
    if lens != Lens::Owners {
        // These show all the pods, or all the objects, and need the rows more than the steps do.
        rows.saturating_sub((rows / 3).max(LEAST_STEPS - 2)).max(rows / 2)
    } else if rows < 15 {
        // Seven rows hold a whole step, or a row of cards.
        rows.div_ceil(2)
    } else {
        rows / 2 + 1
    }
}

/// A lesson's page leaves room for one or two panes. What it points at comes first.
fn crowded(main: Rect, app: &App, areas: Areas) -> Areas {
    const FIELDS: usize = 0;
    const GRID: usize = 1;
    const STEPS: usize = 2;
    let pointers = app.session.pointers().into_iter();
    let pointed = pointers.map(|pointer| match pointer.pane {
        Region::Pods => GRID,
        Region::Steps => STEPS,
        Region::Spec | Region::Status => FIELDS,
    });
    let (mut heights, mut left) = ([0; 3], main.height);
    let last = if app.scene.lens.fills_the_top() { GRID } else { FIELDS };
    // While a slide plays, its steps are what there is to see.
    let playing = app.session.is_playing_a_slide().then_some(STEPS);
    for pane in pointed.chain([GRID]).chain(playing).chain([last]) {
        let grid = if app.scene.lens == Lens::Owners && playing.is_none() {
            LEAST_GRID
        } else {
            TALLER_GRID.min(main.height)
        };
        let least = [COMPACT_FIELDS, grid, LEAST_STEPS][pane];
        if heights[pane] == 0 && least <= left {
            (heights[pane], left) = (least, left - least);
        }
    }
    let order =
        if app.scene.lens == Lens::Owners { [STEPS, GRID, FIELDS] } else { [GRID, STEPS, FIELDS] };
    let grows = order.into_iter().find(|&pane| heights[pane] > 0).unwrap_or(GRID);
    // A pane of a row or two would be all border.
    if heights[grows] + left < 4 {
        return Areas { lesson: areas.lesson.union(main), ..areas };
    }
    heights[grows] += left;
    let [fields, grid, steps] = Layout::vertical(heights.map(Length)).areas(main);
    Areas { fields, grid, steps, ..areas }
}

/// The first of `count` rows to show in a pane of `height`, with the cursor as near the middle as can be.
pub fn first_in_sight(cursor: usize, count: usize, height: usize) -> usize {
    cursor.saturating_sub(height / 2).min(count.saturating_sub(height))
}
