//! The steps, as sentences. The latest is spelled out, earlier ones take a line, and dull ones fold.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::Context;
use super::spans::{Spans, clip, plain, span, width, wrap};
use super::style::{self, ACCENT, BAD, FAINT, MARKED, STRONG, badge, filled, ink, on_border, pane};
use crate::mode::{Mode, Sandbox};
use engine::timeline::View;
use engine::trace::{Actor, Note, Step};
use lesson::Lens;
use text::{Message, msg, padded};

const NAME_WIDTH: usize = 11;
/// A pane with more rows than this wraps its sentences and spells out several steps.
const ROOMY: usize = 12;

struct StepList<'a> {
    cx: &'a Context<'a>,
    columns: usize,
    rows: usize,
    number_width: usize,
    unfolded: bool,
    /// Whether a lesson has stopped at the latest step, which then shows even if it did nothing.
    is_remarked: bool,
}

/// Returns the scroll that there was room for.
pub fn draw(frame: &mut Frame, area: Rect, cx: &Context) -> usize {
    let Context { app, view, .. } = *cx;
    let mut block = pane(cx.text(msg!("pane.steps")));
    let inner = block.inner(area);
    if inner.is_empty() {
        return app.steps.scroll;
    }
    let (columns, rows) = (usize::from(inner.width), usize::from(inner.height));
    if cx.hides_the_cause() {
        super::scoreboard::draw(frame, area, cx);
        return 0;
    }
    let greets = app.is_new && app.next_step.step.is_none() && !app.next_step.is_flooded;
    let welcome = match &app.session.mode {
        _ if !greets => Vec::new(),
        Mode::Sandbox(Sandbox { invitation: Some(invitation), .. }) => {
            let text = cx.text(invitation);
            text.lines().flat_map(|line| wrap(Vec::new(), vec![plain(line)], columns)).collect()
        }
        _ => welcome(cx, app.scene.lens, columns),
    };
    let list = StepList {
        cx,
        columns,
        rows,
        number_width: view.position.to_string().len().max(3),
        unfolded: app.steps.unfolded,
        is_remarked: app.session.is_held() && !app.session.is_asking(),
    };
    let mut lines = if greets && rows <= ROOMY {
        Vec::new()
    } else {
        list.lines(view, rows + app.steps.scroll)
    };
    if greets && rows > ROOMY {
        lines.push(Line::default());
    }
    lines.extend(welcome);
    let foretells_inside = rows > ROOMY && app.next_step.step.is_some();
    if foretells_inside {
        lines.push(Line::default());
        lines.extend(wrap(Vec::new(), what_comes_next(cx), columns));
    }
    let scroll = app.steps.scroll.min(lines.len().saturating_sub(rows));
    lines.truncate(lines.len() - scroll);
    lines.drain(..lines.len().saturating_sub(rows));

    let command = view.steps.iter().rfind(|step| step.is_input()).filter(|_| !app.is_new);
    if let Some(command) = command.map(|step| span(cx.text(step.cause.words()), STRONG)) {
        block = block.title_top(
            on_border(clip(vec![span("$ ", ink(ACCENT)), command], columns.saturating_sub(10)))
                .right_aligned(),
        );
    }
    if app.is_new && !greets {
        block = block.title_top(
            Line::from(badge(
                cx.text(msg!("welcome.brief", kill = cx.key("x"), help = cx.key("?"))),
                ACCENT,
            ))
            .right_aligned(),
        );
    }
    let timer = countdown(cx);
    if !foretells_inside {
        block = block.title_bottom(on_border(clip(
            what_comes_next(cx),
            columns.saturating_sub(width(&timer) + 3),
        )));
    }
    if !timer.is_empty() {
        block = block.title_bottom(on_border(timer).right_aligned());
    }
    frame.render_widget(Paragraph::new(lines).block(block), area);
    scroll
}

fn welcome(cx: &Context, lens: Lens, columns: usize) -> Vec<Line<'static>> {
    let weather = [
        ("1", msg!("key.slug")),
        ("2", msg!("key.hail")),
        ("3", msg!("key.echo")),
        ("4", msg!("key.sleep")),
    ];
    let usual = [
        ("x", msg!("welcome.kill")),
        ("b", msg!("welcome.break")),
        ("i", msg!("welcome.image")),
        ("m", msg!("welcome.lessons")),
    ];
    let keys = if lens == Lens::Beds { weather } else { usual };
    let choices = keys.iter().flat_map(|(key, words)| {
        wrap(
            vec![plain("  "), badge(cx.key(key), ACCENT), plain(" ")],
            cx.sentence(words, Style::new()),
            columns,
        )
    });
    wrap(Vec::new(), cx.sentence(&msg!("welcome"), STRONG), columns)
        .into_iter()
        .chain(choices)
        .collect()
}

fn what_comes_next(cx: &Context) -> Spans {
    let Context { app, view, .. } = *cx;
    let words = match &app.next_step.step {
        _ if view.is_observed() => msg!("steps.only-observed"),
        // It could give the answer away.
        _ if app.session.is_held() => msg!("steps.held"),
        None if app.next_step.is_flooded => {
            msg!("steps.flood", count = app.session.timeline.cluster().backlog().max(1))
        }
        None if app.session.timeline.next_deadline().is_none() => msg!("steps.at-rest"),
        None => msg!("steps.only-looking"),
        Some(step) if (step.time - view.now).as_secs() >= 2 => msg!(
            "steps.later",
            time = step.time - view.now,
            actor = step.actor.name(cx.language()),
            cause = step.cause.words()
        ),
        Some(step) => {
            msg!("steps.next", actor = step.actor.name(cx.language()), cause = step.cause.words())
        }
    };
    cx.sentence(&words, Style::new())
}

fn countdown(cx: &Context) -> Spans {
    let Some((_, countdown)) = cx.view.next_countdown() else { return Vec::new() };
    let words =
        msg!("steps.countdown", what = countdown.what, time = countdown.until - cx.view.now);
    [cx.sentence(&words, Style::new()), vec![plain(" "), badge(cx.key(">"), ACCENT)]].concat()
}

/// Whether two steps in a row say the same but for names and numbers.
fn are_alike(a: &Step, b: &Step) -> bool {
    let shape = |step: &Step| {
        step.notes.iter().filter(|note| note.is_action()).map(Note::kind).collect::<Vec<_>>()
    };
    match (a.is_quiet(), b.is_quiet()) {
        (false, false) if a.actor == Actor::Observed => false,
        (false, false) if a.is_input() => a.actor == b.actor && a.cause.words() == b.cause.words(),
        (false, false) => a.actor == b.actor && shape(a) == shape(b),
        (a, b) => a == b,
    }
}

/// A step's number and who took it.
pub fn lead(cx: &Context, number: u64, width: usize, actor: Actor, is_current: bool) -> Spans {
    let name = padded(short_name(&actor.name(cx.language())), NAME_WIDTH);
    let number = span(format!("{number:>width$} "), if is_current { STRONG } else { FAINT });
    match actor {
        Actor::Controller(controller) if is_current => {
            vec![number, span(format!(" {name}"), filled(style::actor(controller))), plain(" ")]
        }
        Actor::Controller(controller) => {
            vec![number, span("▌", ink(style::actor(controller))), plain(name), plain(" ")]
        }
        Actor::Observed => vec![number, span(format!(" {name}"), ink(ACCENT)), plain(" ")],
        Actor::You | Actor::Lesson => vec![number, span(format!(" {name}"), MARKED), plain(" ")],
    }
}

pub fn short_name(name: &str) -> &str {
    engine::cluster::appearance(name).0
}

impl StepList<'_> {
    /// At least `wanted` lines if there are as many, ending with the latest step.
    fn lines(&self, view: View, wanted: usize) -> Vec<Line<'static>> {
        let (mut blocks, mut count, mut steps) =
            (Vec::new(), 0, view.steps.iter().rev().peekable());
        let mut to_spell_out = if self.unfolded {
            usize::MAX
        } else if self.rows > ROOMY {
            3
        } else {
            1
        };
        let mut trailing = None;
        while count < wanted
            && let Some(step) = steps.next()
        {
            let is_spelled_out = to_spell_out > 0
                && (self.unfolded
                    || !step.is_quiet()
                    || (self.is_remarked && step.number == view.position));
            // Quiet passes do not break a run of like steps.
            let joins = |earlier: &&Step| {
                !is_spelled_out && (earlier.is_quiet() || are_alike(step, earlier))
            };
            let run = 1 + std::iter::from_fn(|| steps.next_if(joins))
                .filter(|earlier| are_alike(step, earlier))
                .count();
            let block = match step.is_quiet() {
                _ if is_spelled_out => {
                    to_spell_out -= 1;
                    self.in_full(step, blocks.is_empty())
                }
                true if blocks.is_empty() => {
                    trailing = (!view.is_observed()).then(|| self.fold(run));
                    continue;
                }
                true => continue,
                false => vec![self.in_brief(step, run)],
            };
            count += block.len();
            blocks.push(block);
        }
        // In a small pane the latest step comes before the note that nothing has happened since.
        let trailing =
            trailing.filter(|_| blocks.first().is_none_or(|latest| latest.len() < self.rows));
        blocks.into_iter().rev().flatten().chain(trailing).collect()
    }

    fn lead(&self, step: &Step, is_current: bool) -> Spans {
        lead(self.cx, step.number, self.number_width, step.actor, is_current)
    }

    fn fold(&self, count: usize) -> Line<'static> {
        Line::from(clip(
            vec![span(
                format!(
                    "{:>width$} {}",
                    "▸",
                    self.cx.text(msg!("steps.quiet", count)),
                    width = self.number_width
                ),
                FAINT,
            )],
            self.columns,
        ))
    }

    fn in_brief(&self, step: &Step, run: usize) -> Line<'static> {
        let times =
            Vec::from_iter((run > 1).then(|| span(format!(" ▸×{run}"), ink(ACCENT).patch(STRONG))));
        let gist =
            span(self.cx.text(step.gist()), if step.is_input() { STRONG } else { Style::new() });
        Line::from(
            [
                clip(
                    [self.lead(step, false), vec![gist]].concat(),
                    self.columns.saturating_sub(width(&times)),
                ),
                times,
            ]
            .concat(),
        )
    }

    fn in_full(&self, step: &Step, is_current: bool) -> Vec<Line<'static>> {
        let cx = self.cx;
        let is_roomy = self.rows > ROOMY;
        let row = |lead: Spans, text: Spans| {
            if is_roomy {
                wrap(lead, text, self.columns)
            } else {
                vec![Line::from(clip([lead, text].concat(), self.columns))]
            }
        };
        let labelled = |label: Message, style| {
            vec![span(
                " ".repeat(self.number_width + 2) + padded(cx.text(label), NAME_WIDTH + 1).as_str(),
                style,
            )]
        };
        if step.actor == Actor::Observed {
            return wrap(
                self.lead(step, is_current),
                cx.sentence(&step.cause.words(), Style::new()),
                self.columns,
            );
        }
        let cause = if step.is_input() {
            step.cause.words()
        } else {
            msg!("steps.woken", cause = step.cause.words())
        };
        let mut lines = Vec::from_iter(is_roomy.then(Line::default));
        lines.extend(row(self.lead(step, is_current), cx.sentence(&cause, Style::new())));

        let room = if self.unfolded {
            20
        } else if is_roomy {
            7
        } else {
            self.rows.saturating_sub(1).max(1)
        };
        let mut notes: Vec<&Note> = step
            .notes
            .iter()
            .filter(|note| self.unfolded || !matches!(note, Note::Detail(_)))
            .collect();
        // When they do not all fit, a report of status is the first to go.
        let first_deed = notes.iter().position(|note| note.is_action() && !note.is_report());
        if notes.len() > room && first_deed.is_some() {
            notes.retain(|note| !note.is_report());
        }
        let left_out = notes.len().saturating_sub(room);
        let count = notes.len() - left_out;
        for (index, note) in notes.into_iter().take(count).enumerate() {
            let (label, label_style, style) = match note {
                Note::Observe(_) => (msg!("steps.observe"), ink(ACCENT), Style::new()),
                Note::Detail(_) => (msg!("steps.detail"), FAINT, Style::new()),
                Note::Compare(_) => (msg!("steps.compare"), ink(ACCENT), Style::new()),
                Note::Refused(_) | Note::Error(_) => {
                    (msg!("steps.act"), ink(BAD).patch(STRONG), ink(BAD))
                }
                Note::Act(_) | Note::Write(..) => {
                    (msg!("steps.act"), ink(ACCENT).patch(STRONG), Style::new())
                }
            };
            let more = (left_out > 0 && index + 1 == count)
                .then(|| msg!("cause.several", first = note.words(), more = left_out));
            lines.extend(row(
                labelled(label, label_style),
                cx.sentence(&more.unwrap_or_else(|| note.words()), style),
            ));
        }
        if step.is_quiet() {
            lines.extend(row(
                labelled(msg!("steps.act"), ink(ACCENT)),
                cx.sentence(&msg!("steps.nothing"), FAINT),
            ));
        }
        lines
    }
}
