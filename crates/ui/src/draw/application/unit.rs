//! One unit of the map, row by row: its Services, and a box for each workload behind them.

use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::{calls, key_of, role};
use crate::draw::Context;
use crate::draw::spans::{Spans, clip, fit, plain, span, spread, width};
use crate::draw::style::{
    self, ACCENT, BAD, FAINT, LEAVING, MARKED, STRONG, WAITING, badge, filled, ink,
};
use crate::picture::Point;
use crate::scene::State;
use crate::scene::map::{MOST_PODS, Map, Place, Row, Subject, Unit};
use api::kinds::{PodExt, pods_available, pods_wanted, revision};
use api::relations::Tie;
use api::{Key, Meta, Object, Pod};
use text::{Message, msg};

/// Of one owner, in the most detail.
const MOST_NAMED: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    /// With a row for each pod too.
    Pods,
    /// With what owns the pods, the words for the ties, and the roles.
    Full,
    /// With a row for each pod, and none of that.
    Named,
    Boxes,
    /// A row for each workload.
    Lines,
}

/// One row of the screen, for one row of the map.
pub struct Piece {
    pub row: usize,
    pub shape: Shape,
    pub at: Point,
    pub width: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Plain,
    Top,
    Inside,
    Bottom,
    /// A workload and its pods together.
    Line,
    /// One of a row's pods, if it has so many.
    Pod(usize),
}

impl Level {
    pub fn gate_width(self) -> u16 {
        if self.is_full() { 18 } else { 11 }
    }

    fn is_full(self) -> bool {
        matches!(self, Level::Pods | Level::Full)
    }
}

/// Returns its height.
pub fn place(
    map: &Map,
    unit: &Unit,
    level: Level,
    (x, y): Point,
    width: u16,
    pieces: &mut Vec<Piece>,
) -> i32 {
    let rows = &map.rows[unit.rows.clone()];
    let indent = u16::from(rows[0].place == Place::Service && level != Level::Lines);
    let (start, mut open) = (pieces.len(), None);
    let mut add = |row: usize, shape: Shape, indent: u16| {
        let at = (x + i32::from(indent), y + (pieces.len() - start) as i32);
        pieces.push(Piece { row, shape, at, width: width - indent });
    };
    let has_workloads = rows.iter().any(|row| row.place == Place::Workload);
    for (index, row) in unit.rows.clone().zip(rows) {
        if let Some(workload) = open.take_if(|_| !matches!(row.place, Place::Part(_))) {
            add(workload, Shape::Bottom, indent);
        }
        match (row.place, level) {
            (Place::Workload, Level::Lines) => add(index, Shape::Line, 0),
            (Place::Service | Place::Part(_) | Place::Attached(_), Level::Lines)
                if has_workloads => {}
            (Place::Workload, _) => {
                add(index, Shape::Top, indent);
                open = Some(index);
            }
            (Place::Part(_), Level::Named | Level::Boxes) if row.pods().is_none() => {}
            (Place::Part(_), _) => {
                add(index, Shape::Inside, indent);
                let count = row
                    .pods()
                    .filter(|_| matches!(level, Level::Pods | Level::Named))
                    .map_or(0, |pods| pods.len().min(MOST_NAMED));
                (0..count).for_each(|pod| add(index, Shape::Pod(pod), indent));
            }
            (Place::Attached(_), _) => add(index, Shape::Plain, indent + 1),
            _ => add(index, Shape::Plain, 0),
        }
    }
    open.into_iter().for_each(|workload| add(workload, Shape::Bottom, indent));
    (pieces.len() - start) as i32
}

/// Where the calls of the gate or workload in `row` leave it.
pub fn exit(pieces: &[Piece], row: usize) -> Option<Point> {
    let piece = pieces.iter().find(|piece| piece.row == row)?;
    Some((
        piece.at.0 + i32::from(piece.width) - 1,
        piece.at.1 + i32::from(piece.shape == Shape::Top),
    ))
}

pub fn tie(tie: Tie) -> (Span<'static>, Message) {
    let (sign, colour, words) = match tie {
        Tie::Owns => ("╰─", Color::Blue, msg!("map.owns")),
        Tie::Selects => ("╌╌", ACCENT, msg!("map.selects")),
        Tie::Scales => ("⇅", ACCENT, msg!("map.scales")),
        Tie::Routes => ("─▶", ACCENT, msg!("map.routes")),
        Tie::Grants => ("┈┈", ACCENT, msg!("map.grants")),
        Tie::Mounts => ("═", Color::Magenta, msg!("map.mounts")),
    };
    (span(sign, ink(colour).patch(STRONG)), words)
}

pub fn spans(piece: &Piece, level: Level, cx: &Context) -> Spans {
    let (rows, columns) = (&cx.scene.map.rows, usize::from(piece.width));
    let painter = Painter { index: piece.row, row: &rows[piece.row], level, cx };
    let parts =
        || rows[piece.row + 1..].iter().take_while(|row| matches!(row.place, Place::Part(_)));
    let edge = |text: &str| vec![span(text, ink(Color::Blue))];
    let rule = |[left, right]: [&str; 2], start: Spans, end: Spans| {
        let end = if width(&start) + width(&end) + 3 <= columns { end } else { Vec::new() };
        let start = clip(start, columns - 2);
        let filler = edge(&"─".repeat(columns - 2 - width(&start) - width(&end)));
        [edge(left), start, filler, end, edge(right)].concat()
    };
    match piece.shape {
        Shape::Top => {
            let role = painter.role().into_iter().flat_map(|role| [role, plain(" ")]).collect();
            // A part that has no row of its own is shown by its workload.
            let hidden = parts()
                .zip(piece.row + 1..)
                .filter(|(row, _)| !level.is_full() && row.pods().is_none());
            let is_selected =
                painter.is_selected() || hidden.into_iter().any(|(_, row)| row == cx.scene.map_row);
            rule(
                ["╭", "╮"],
                [vec![plain(" ")], painter.name(columns - 4, is_selected), vec![plain(" ")]]
                    .concat(),
                role,
            )
        }
        Shape::Bottom => rule(["╰", "╯"], Vec::new(), Vec::new()),
        Shape::Inside => {
            [edge("│"), spread(painter.row(columns - 3), Vec::new(), columns - 2), edge("│")]
                .concat()
        }
        Shape::Line => {
            let pods = parts().flat_map(|row| Painter { row, ..painter }.glyphs(usize::MAX, false));
            let pods = clip(pods.collect(), columns / 3);
            let is_selected = (piece.row..=piece.row + parts().count()).contains(&cx.scene.map_row);
            let name = painter.name(columns - width(&pods) - 1, is_selected);
            // Its calls leave at the far end, so a line joins that to the name.
            let filler = span("·".repeat(columns - width(&name) - width(&pods)), ink(LEAVING));
            [name, vec![filler], pods].concat()
        }
        Shape::Pod(index) => {
            [edge("│"), spread(painter.pod(index, columns - 2), Vec::new(), columns - 2), edge("│")]
                .concat()
        }
        Shape::Plain if painter.row.place == Place::Gate => {
            let name = painter.name(columns - 2, painter.is_selected());
            let style = name.first().map_or(Style::new(), |name| name.style);
            fit([vec![span(" ", style)], name].concat(), columns, style)
        }
        Shape::Plain => painter.row(columns),
    }
}

#[derive(Clone, Copy)]
struct Painter<'a> {
    index: usize,
    row: &'a Row,
    level: Level,
    cx: &'a Context<'a>,
}

impl Painter<'_> {
    fn is_selected(self) -> bool {
        self.index == self.cx.scene.map_row
    }

    /// A role is said where the object stands, and not again wherever it is pointed at.
    fn role(self) -> Option<Span<'static>> {
        self.row.object().filter(|_| self.level.is_full()).map(|object| role(object, self.cx))
    }

    /// With as much of its kind as fits.
    fn name(self, columns: usize, is_selected: bool) -> Spans {
        let key: &Key = key_of(self.row);
        let short = key.kind.short_names.first().map(|kind| format!("{kind}/{}", key.name));
        let has_kind = self.row.place != Place::Workload || self.level.is_full();
        let mut names = [key.to_string()].into_iter().chain(short).filter(|_| has_kind);
        let name = names.find(|name| name.len() <= columns).unwrap_or(key.name.to_string());
        let style = match self.row.place {
            _ if is_selected => MARKED,
            Place::Gate if self.row.object().is_some_and(|it| calls::is_unserved(it, self.cx)) => {
                filled(BAD)
            }
            Place::Gate => filled(ACCENT),
            Place::Service => ink(ACCENT).patch(STRONG),
            Place::Workload => STRONG,
            Place::Alone => FAINT,
            _ => Style::new(),
        };
        clip(
            [span(name, style)].into_iter().chain(self.cx.spotlight.badge_on(key)).collect(),
            columns,
        )
    }

    fn row(self, columns: usize) -> Spans {
        let (cx, is_full) = (self.cx, self.level.is_full());
        let tied = |indent: usize, (sign, words): (Span<'static>, Message)| match is_full {
            true => {
                vec![plain(" ".repeat(indent)), sign, span(format!(" {} ", cx.text(words)), FAINT)]
            }
            false => vec![sign, plain(" ")],
        };
        let lead = match self.row.place {
            Place::Part(depth) if is_full => tied(2 * depth + 1, tie(Tie::Owns)),
            Place::Part(_) => vec![plain(" ")],
            Place::Attached(kind) => tied(0, tie(kind)),
            Place::Service => vec![span("◇ ", ink(ACCENT).patch(STRONG))],
            _ => Vec::new(),
        };
        let room = columns.saturating_sub(width(&lead));
        let (words, aside) = match &self.row.subject {
            Subject::Pods { owner, .. } => return [lead, self.pods(owner, room)].concat(),
            Subject::Missing(_) if cx.view.is_observed() => {
                (Some(span(format!(" ({})", cx.text(msg!("map.unseen"))), FAINT)), None)
            }
            Subject::Missing(_) => (Some(badge(cx.text(msg!("map.missing")), BAD)), None),
            Subject::One(object) => (self.remark(object), self.role()),
        };
        // Where there is no room for the words, the sign of trouble still shows.
        let words = words
            .map(|words| if words.width() + 8 > room { span("!", words.style) } else { words });
        let words = Vec::from_iter(words.into_iter().flat_map(|words| [plain(" "), words]));
        let left = [lead, self.name(room.saturating_sub(width(&words)), self.is_selected()), words]
            .concat();
        match aside.filter(|aside| width(&left) + aside.width() <= columns) {
            Some(aside) if self.row.place == Place::Alone => [left, vec![aside]].concat(),
            Some(aside) => spread(left, vec![aside], columns),
            None => clip(left, columns),
        }
    }

    fn remark(self, object: &Object) -> Option<Span<'static>> {
        let cx = self.cx;
        let has_pods = || cx.scene.map.selections.iter().any(|(service, _)| *service == self.index);
        let failed = || cx.view.meters().latest(object.key()).map_or(0, |sample| sample.failed);
        match self.row.place {
            _ if object.is_being_deleted() => Some(badge("Terminating", LEAVING)),
            _ if !object.kind().simulated => {
                Some(badge(cx.text(msg!("map.not-enforced")), LEAVING))
            }
            Place::Service if api::relations::pod_selector(object).is_some() && !has_pods() => {
                Some(badge(cx.text(msg!("map.no-pods")), BAD))
            }
            Place::Service if calls::failing(object, cx).is_some_and(|share| share > 0.0) => {
                Some(span(cx.text(msg!("meter.failing", rate = failed())), filled(BAD)))
            }
            _ => None,
        }
    }

    /// A glyph for each pod, and a slot for each that is missing.
    fn glyphs(self, columns: usize, has_gaps: bool) -> Spans {
        let Subject::Pods { owner, pods } = &self.row.subject else { return Vec::new() };
        let glyph = |pod: &Object| {
            let state = State::of(pod.typed()?);
            let is_calm =
                state.colour == style::GOOD && !self.cx.spotlight.touched.contains(pod.key());
            let is_cursor = self.is_selected() && self.cx.scene.cursor.as_ref() == Some(pod);
            let style = if is_cursor {
                MARKED
            } else if is_calm {
                state.ink()
            } else {
                filled(state.colour)
            };
            Some(span(state.glyph.to_string(), style))
        };
        let active =
            pods.iter().filter_map(Object::typed::<Pod>).filter(|pod| pod.is_active()).count();
        let wanted =
            pods_wanted(owner).filter(|_| pods.len() < MOST_PODS).unwrap_or(0).unsigned_abs()
                as usize;
        let slots = (active..wanted.min(MOST_PODS)).map(|_| span("□", ink(BAD).patch(STRONG)));
        let all =
            Vec::from_iter(pods.iter().filter_map(glyph).chain(slots).map(|glyph| vec![glyph]));
        clip(all.join(&plain(if has_gaps && 2 * all.len() <= columns { " " } else { "" })), columns)
    }

    fn pod(self, index: usize, columns: usize) -> Spans {
        let Some(object) = self.row.pods().and_then(|pods| pods.get(index)) else {
            return Vec::new();
        };
        let Some((pod, state)) = object.typed::<Pod>().map(|pod| (pod, State::of(pod))) else {
            return Vec::new();
        };
        let name = span(format!(" {} {} ", state.glyph, pod.short_name()), filled(state.colour));
        let touch = self.cx.spotlight.badge_on(object.key()).unwrap_or(plain(" "));
        let mut left = vec![plain(if self.level.is_full() { "   " } else { " " }), name, touch];
        left.extend(
            (width(&left) + state.word.len() <= columns).then(|| span(&state.word, state.ink())),
        );
        let node = span(format!("{} ", pod.node().unwrap_or_default()), FAINT);
        let node = Vec::from_iter((width(&left) + node.width() < columns).then_some(node));
        spread(left, node, columns)
    }

    fn pods(self, owner: &Object, columns: usize) -> Spans {
        let pods = self.row.pods().unwrap_or_default();
        let counted = pods
            .iter()
            .filter_map(Object::typed::<Pod>)
            .filter(|pod| pod.is_ready() && pod.is_active());
        let ready = match pods.len() < MOST_PODS {
            true => counted.count() as i32,
            false => pods_available(owner).unwrap_or(0),
        };
        let wants = pods_wanted(owner).unwrap_or(1);
        let style = if ready < wants { filled(WAITING) } else { Style::new() };
        let words = if self.level.is_full() {
            self.cx.text(msg!("map.ready", ready, wants))
        } else {
            format!("{ready}/{wants}")
        };
        let right = vec![span(words, style)];
        // In a rollout, each set has the colour of its revision.
        let mut left = Vec::from_iter(
            (revision(owner) > 1).then(|| span("▌", ink(style::revision(revision(owner))))),
        );
        left.extend(self.glyphs(columns.saturating_sub(width(&right) + width(&left) + 1), true));
        spread(left, right, columns)
    }
}
