//! The API server: the request that it has in hand, and the latest writes to its store.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};

use super::{Moment, route};
use crate::draw::spans::{Spans, clip, plain, span, width};
use crate::draw::style::{
    ACCENT, BAD, FAINT, GOOD, LEAVING, STRONG, actor_fill, badge, filled, ink, on_border,
};
use crate::picture::{Figure, Id, Picture};
use api::{Change, Meta};
use engine::cluster::API_SERVER;
use engine::trace::{Note, Step, changed_fields};
use text::msg;

fn brief(change: &Change) -> String {
    let (object, kind) = (change.object(), change.object().kind());
    let short = kind
        .short_names
        .first()
        .filter(|_| kind.name.len() > 4)
        .map_or(kind.singular(), |short| (*short).into());
    format!("{short}/{}", super::brief_name(object))
}

pub fn draw(frame: &mut Frame, area: Rect, moment: Moment, picture: &mut Picture) {
    let cx = moment.cx;
    let is_down = moment.view.stopped().contains(&API_SERVER);
    let mut block = Block::bordered()
        .border_type(BorderType::Double)
        .border_style(ink(if is_down { BAD } else { ACCENT }))
        .title(on_border(vec![span(cx.text(msg!("plane.server")), STRONG)]).centered());
    if is_down {
        block = block
            .title_bottom(Line::from(badge(cx.text(msg!("plane.unreachable")), BAD)).centered());
    }
    let inner = block.inner(area);
    frame.render_widget(block, area);
    let mut show = |name, area: Rect, all: Vec<Spans>| {
        let lines = all.into_iter().map(|line| Line::from(clip(line, inner.width.into())));
        picture.figures.push(Figure::new(Id(name, String::new()), area, lines.collect()));
    };
    let is_roomy = inner.height >= 6;
    let [desk, title, log] =
        Layout::vertical([Length(if is_roomy { 3 } else { 1 }), Length(1), Fill(1)]).areas(inner);
    let mut current_request = current_request(moment);
    // With one row, the verdict takes the place of the request once there is one.
    if !is_roomy && moment.stop.is_some_and(|stop| stop > 0) && !current_request.is_empty() {
        current_request.remove(0);
    }
    show("request", desk, current_request);

    let name = span(
        format!(" {} ", cx.text(msg!("plane.store"))),
        if moment.stop == Some(2) { filled(ACCENT) } else { STRONG.fg(Color::Reset) },
    );
    frame.render_widget(
        Block::new()
            .borders(ratatui::widgets::Borders::TOP)
            .border_style(ink(LEAVING))
            .title(Line::from(name).centered()),
        title,
    );
    let is_current = |step: &Step| moment.step.is_some_and(|current| current.number == step.number);
    let steps = moment
        .view
        .steps
        .iter()
        .rev()
        .filter(|step| !(is_current(step) && moment.stop.is_some_and(|stop| stop < 2)));
    let writes = steps.flat_map(|step| {
        step.notes.iter().rev().filter_map(move |note| {
            if let Note::Write(change, _) = note { Some((step, change)) } else { None }
        })
    });
    let entry = |(step, change): (&Step, &Change)| {
        let version =
            change.new.as_ref().map_or("", |new| new.resource_version().unwrap_or_default());
        let sign = match change.event_type() {
            "ADDED" => span("+", ink(GOOD).patch(STRONG)),
            "DELETED" => span("-", ink(BAD).patch(STRONG)),
            _ => plain("~"),
        };
        let digits = moment.view.version().to_string().len();
        let name = vec![
            sign,
            span(
                brief(change),
                if is_current(step) { actor_fill(step.actor) } else { Style::new() },
            ),
        ];
        let numbered = [vec![span(format!(" {version:>digits$} "), FAINT)], name.clone()].concat();
        // What was written comes before its number, and what changed in it comes last.
        let fields =
            change.old.as_ref().zip(change.new.as_ref()).map(|(old, new)| changed_fields(old, new));
        let first = fields.as_deref().and_then(|fields| fields.split(", ").next());
        let told = [
            numbered.clone(),
            Vec::from_iter(first.map(|field| span(format!("  {field}"), FAINT))),
        ]
        .concat();
        [told, numbered]
            .into_iter()
            .find(|spans| width(spans) <= inner.width.into())
            .unwrap_or(name)
    };
    let marks = moment.pods_in(moment.view.objects).filter(|_| log.height > 1).map(|marks| {
        [vec![plain(format!(" {} ", cx.text(msg!("plane.its-pods"))))], marks.spans()].concat()
    });
    show(
        "store",
        log,
        marks.into_iter().chain(writes.map(entry)).take(log.height.into()).collect(),
    );
}

/// The last request of the latest step, and the verdict on it.
fn current_request(moment: Moment) -> Vec<Spans> {
    let cx = moment.cx;
    let notes = moment.step.into_iter().flat_map(|step| &step.notes);
    let Some(note) = notes
        .filter(|note| matches!(note, Note::Write(..) | Note::Refused(_)))
        .min_by_key(|note| note.is_report())
    else {
        return vec![vec![span(format!(" {}", cx.text(msg!("plane.idle"))), FAINT)]];
    };
    let lit = |stop| if moment.stop == Some(stop) { filled(ACCENT) } else { Style::new() };
    let request = moment.view.request.filter(|_| moment.stop.is_some());
    let asked = match (request, note) {
        (Some(request), _) => format!("{} {}", request.verb.method(), request.key),
        (None, Note::Write(change, _)) => {
            let verb = match (&change.old, &change.new) {
                (None, _) => "create",
                (Some(old), Some(new)) if old.is_being_deleted() == new.is_being_deleted() => {
                    "update"
                }
                _ => "delete",
            };
            format!("{verb} {}", brief(change))
        }
        _ => String::new(),
    };
    let verdict = match note {
        Note::Refused(status) => vec![badge(format!("✗ {:?}", status.reason), BAD)],
        Note::Write(change, _) => {
            let count =
                request.map_or(0, |request| route::defaults(request, change.object().json()).len());
            cx.sentence(
                &if count > 0 { msg!("plane.defaulted", count) } else { msg!("plane.valid") },
                lit(1),
            )
        }
        _ => Vec::new(),
    };
    let lines = [vec![span(asked, lit(0).patch(STRONG))], verdict]
        .into_iter()
        .take(if moment.stop == Some(0) { 1 } else { 2 });
    lines.map(|line| [vec![plain(" ")], line].concat()).collect()
}
