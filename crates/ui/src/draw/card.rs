//! One pod, in each of the sizes that the grid can shrink it to.

use ratatui::style::{Color, Style};
use ratatui::symbols::border;
use ratatui::text::Line;

use super::Context;
use super::spans::{Spans, fit, plain, span, spread, width};
use super::style::{self, BAD, FAINT, GOOD, LEAVING, MARKED, STRONG, WAITING, badge, filled, ink};
use crate::scene::PodCounts;
use api::fields::short_image;
use api::kinds::{PodExt, PodSummary, REVISION_HASH, Spec, history, revision};
use api::{Key, Meta, Pod, Text};
use text::{msg, padded};

#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Poster,
    Card,
    Tile,
    Chip,
    Label,
    Tag,
    Cell,
    Dot,
}

impl Size {
    pub const ALL: [Size; 8] = [
        Size::Poster,
        Size::Card,
        Size::Tile,
        Size::Chip,
        Size::Label,
        Size::Tag,
        Size::Cell,
        Size::Dot,
    ];

    /// Columns and rows, with any gap to the next.
    pub fn extent(self) -> (usize, usize) {
        match self {
            Size::Poster => (23, 6),
            Size::Card => (19, 4),
            Size::Tile => (19, 2),
            Size::Chip => (25, 1),
            Size::Label => (15, 1),
            Size::Tag => (9, 1),
            Size::Cell => (2, 1),
            Size::Dot => (1, 1),
        }
    }
}

/// A state has a glyph and a word as well as a colour.
#[derive(Clone, PartialEq)]
pub struct State {
    pub glyph: char,
    pub word: String,
    pub colour: Color,
}

impl State {
    pub fn of(pod: &Pod) -> Self {
        let PodSummary { status, ready, containers, .. } = PodSummary::of(pod);
        let is_starting =
            matches!(
                status.as_str(),
                "Pending" | "ContainerCreating" | "PodInitializing" | "SchedulingGated"
            ) || status.strip_prefix("Init:").is_some_and(|progress| progress.contains('/'));
        let (glyph, colour) = match status.as_str() {
            _ if pod.is_being_deleted() => ('✗', LEAVING),
            "Running" if pod.is_ready() => ('✓', GOOD),
            "Running" => ('◐', WAITING),
            _ if is_starting => ('…', WAITING),
            _ if pod.phase() == "Succeeded" => ('■', LEAVING),
            _ => ('!', BAD),
        };
        Self {
            glyph,
            colour,
            word: if status == "Running" {
                format!("{status} {ready}/{containers}")
            } else {
                status
            },
        }
    }

    /// The words for the glyphs, where pods are too small to carry them.
    pub fn legend(tally: &PodCounts) -> Spans {
        let mut tally = tally.states.clone();
        tally.sort_by_key(|(state, _)| std::cmp::Reverse((state.glyph == '✓', state.word.clone())));
        let words = |(state, count): &(State, usize)| {
            let word = state.word.trim_end_matches(" 1/1");
            span(format!("{} {count} {word} ", state.glyph), state.ink())
        };
        tally.iter().map(words).collect()
    }

    /// The word alone, without a background. Grey would be lost on a dark screen, and yellow on a light one.
    pub fn ink(&self) -> Style {
        if matches!(self.colour, LEAVING | WAITING) {
            STRONG
        } else {
            ink(self.colour).patch(STRONG)
        }
    }
}

pub struct Card<'a> {
    pub pod: &'a Pod,
    pub name: String,
    /// Not where its heading has done so.
    pub names_node: bool,
    pub is_cursor: bool,
    /// Whether the current step touched it.
    pub is_touched: bool,
    pub cx: &'a Context<'a>,
}

impl Card<'_> {
    pub fn lines(&self, size: Size) -> Vec<Line<'static>> {
        let (state, (columns, _)) = (State::of(self.pod), size.extent());
        let (fill, name) = (
            if self.is_cursor && columns < 19 { MARKED } else { filled(state.colour) },
            &self.name,
        );
        let pointer = || span(if self.is_cursor { "▶" } else { " " }, STRONG);
        let title = |columns: usize| {
            let mark = if self.is_touched { "◆" } else { " " };
            [
                fit(vec![span(format!(" {} {name}", state.glyph), fill)], columns - 1, fill),
                vec![span(mark, fill)],
            ]
            .concat()
        };
        let word = || vec![span(&state.word, if self.is_touched { MARKED } else { state.ink() })];
        let rows: Vec<Spans> = match size {
            Size::Poster | Size::Card => self.boxed(size, &state),
            Size::Tile => {
                let aside = self
                    .countdown()
                    .or(self.revision_badge().pop().map(|badge| badge.content.trim().into()))
                    .or(self.pod.node().filter(|_| self.names_node).map(String::from))
                    .filter(|aside| aside.len() + name.len() < 13);
                let aside = Vec::from_iter(aside.map(|aside| span(aside, fill)));
                let mut top = title(columns - 2 - width(&aside));
                let restarts = Some(PodSummary::of(self.pod).restarts)
                    .filter(|&count| count > 0)
                    .map(|count| format!("↻{count} "));
                let restarts = Vec::from_iter(
                    restarts.filter(|text| text.len() + state.word.len() <= columns).map(plain),
                );
                top.splice(top.len() - 1..top.len() - 1, aside);
                // Of a ready pod, the glyph has said what the count of containers would.
                let (word, restarts) = match restarts.is_empty()
                    && state.colour == GOOD
                    && self.cx.view.is_stand_in(self.pod)
                {
                    true => (
                        vec![span("Running", word()[0].style)],
                        vec![span(self.cx.text(msg!("card.stand-in")) + " ", FAINT)],
                    ),
                    false => (word(), restarts),
                };
                vec![
                    [vec![pointer()], top].concat(),
                    [vec![plain(" ")], spread(word, restarts, columns - 1)].concat(),
                ]
            }
            Size::Chip => {
                // A long name may crowd out the word only where the glyph has said it all.
                let most = if state.colour == GOOD { columns - 2 } else { 13 };
                let room = (name.len() + 4).clamp(9, most);
                let word = if columns - 2 - room < 9 { Vec::new() } else { word() };
                let word = fit(word, columns - 2 - room, Style::new());
                vec![[vec![pointer()], title(room), vec![plain(" ")], word].concat()]
            }
            Size::Label | Size::Tag => vec![fit(
                vec![span(
                    format!("{}{}{name}", state.glyph, if self.is_touched { '◆' } else { ' ' }),
                    fill,
                )],
                columns - 1,
                fill,
            )],
            // In a field of hundreds, only the pods that are not ready are filled in, to stand out.
            Size::Cell | Size::Dot => {
                let is_calm = state.colour == GOOD && !self.is_cursor && !self.is_touched;
                vec![vec![span(
                    format!("{:columns$}", state.glyph),
                    if is_calm { state.ink() } else { fill },
                )]]
            }
        };
        rows.into_iter().map(Line::from).collect()
    }

    fn revision(&self) -> Option<i64> {
        let owner = self.cx.view.objects.controller_of(self.pod)?;
        let hash = self.pod.labels().get(REVISION_HASH);
        let kept = history(owner, self.cx.view.objects).into_iter();
        let mut kept = kept.filter(|kept| hash.is_some_and(|hash| kept.name().ends_with(hash)));
        kept.next().map(|kept| kept.revision).or(Some(revision(owner)).filter(|&number| number > 0))
    }

    /// Where pods of several revisions share one owner, its heading cannot tell them apart.
    fn revision_badge(&self) -> Spans {
        let owner = self
            .cx
            .view
            .objects
            .controller_of(self.pod)
            .filter(|_| self.pod.labels().contains_key(REVISION_HASH));
        let is_mixed = owner.is_some_and(|owner| history(owner, self.cx.view.objects).len() > 1);
        let number = is_mixed.then(|| self.revision()).flatten();
        Vec::from_iter(number.map(|number| {
            badge(self.cx.text(msg!("grid.revision", number)), style::revision(number))
        }))
    }

    fn countdown(&self) -> Option<String> {
        self.cx.view.countdown(&Key::of(self.pod)).map(|countdown| {
            self.cx.text(msg!("card.wait", time = countdown.until - self.cx.view.now))
        })
    }

    fn boxed(&self, size: Size, state: &State) -> Vec<Spans> {
        let (pod, inside) = (self.pod, size.extent().0 - 2);
        let frame = match (self.is_cursor, pod.is_being_deleted()) {
            (true, _) => border::THICK,
            (_, true) => border::LIGHT_DOUBLE_DASHED,
            _ => border::ROUNDED,
        };
        let edge = |text: &str| span(text, if self.is_cursor { STRONG } else { ink(state.colour) });
        let rule = |left: &str, content: Spans, end: Spans, right: &str| {
            let filler = edge(
                &frame.horizontal_top.repeat(inside.saturating_sub(width(&content) + width(&end))),
            );
            [vec![edge(left)], content, vec![filler], end, vec![edge(right)]].concat()
        };
        let row = |left: Spans, right: Spans| {
            let margin = if width(&left) + width(&right) < inside { " " } else { "" };
            let content = spread([vec![plain(margin)], left].concat(), right, inside);
            [vec![edge(frame.vertical_left)], content, vec![edge(frame.vertical_right)]].concat()
        };
        let name = super::spans::clip(
            vec![span(format!(" {} {} ", state.glyph, self.name), filled(state.colour))],
            inside - 2,
        );
        let mark = Vec::from_iter(self.is_touched.then(|| span("◆ ", MARKED.not_reversed())));
        let restarts = PodSummary::of(pod).restarts;
        let restarts = (restarts > 0).then(|| {
            span(
                format!(" {} ", self.cx.text(msg!("card.restarts", count = restarts))),
                state.ink(),
            )
        });
        let node = pod.node().map_or_else(|| self.cx.text(msg!("gap.no-node")), String::from);

        let mut rows = vec![
            rule(frame.top_left, name, mark, frame.top_right),
            row(
                vec![span(&state.word, if self.is_touched { MARKED } else { state.ink() })],
                Vec::new(),
            ),
            row(
                vec![plain(node)],
                Vec::from_iter(self.countdown().map(|wait| span(format!("{wait} "), STRONG))),
            ),
        ];
        if size == Size::Poster {
            let image = pod
                .spec()
                .containers
                .first()
                .map_or("", |container| short_image(container.image.text()));
            rows.push(row(
                vec![
                    span("▌", ink(self.revision().map_or(LEAVING, style::revision))),
                    plain(image),
                ],
                Vec::new(),
            ));
            rows.push(row(vec![span(pod.status().pod_ip.text(), FAINT)], Vec::new()));
        }
        let (mut start, end) = (self.revision_badge(), Vec::from_iter(restarts));
        if self.cx.view.is_stand_in(pod) {
            let word = span(format!(" {} ", self.cx.text(msg!("card.stand-in"))), FAINT);
            start.extend((width(&start) + word.width() + width(&end) <= inside).then_some(word));
        }
        rows.push(rule(frame.bottom_left, start, end, frame.bottom_right));
        rows
    }
}

/// The outline of a pod that is asked for and does not exist.
pub fn missing(cx: &Context, size: Size) -> Vec<Line<'static>> {
    let (columns, rows) = size.extent();
    let rule = "┄".repeat(columns.saturating_sub(2));
    let lines = match size {
        Size::Poster | Size::Card => {
            let inside = |row| {
                let word = if row == 1 { cx.text(msg!("card.missing")) } else { String::new() };
                let lead = " ".repeat((columns - 2).saturating_sub(width(&[plain(&word)])) / 2);
                format!("┆{}┆", padded(lead + word.as_str(), columns - 2))
            };
            [format!("╭{rule}╮")]
                .into_iter()
                .chain((1..rows - 1).map(inside))
                .chain([format!("╰{rule}╯")])
                .collect()
        }
        Size::Tile | Size::Chip => vec![format!("  ○ {}", cx.text(msg!("card.missing")))],
        Size::Label | Size::Tag | Size::Cell | Size::Dot => vec!["○".into()],
    };
    lines.into_iter().map(Line::from).collect()
}
