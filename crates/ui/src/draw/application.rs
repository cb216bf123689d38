//! The whole application, laid out along its requests.

mod calls;
mod layout;
mod unit;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::spans::{Spans, clip, plain, span};
use super::style::{ACCENT, BAD, FAINT, LEAVING, STRONG, filled, ink, on_border, pane};
use super::{Context, Hit, Layout, problems};
use crate::picture::{Figure, Flow, Id, Point, Stroke, Wire};
use crate::scene::map::{Map, Place, Row, Subject};
use api::relations::{Role, Tie};
use api::{Key, Meta, Object};
pub use calls::first_cause;
use layout::{Arrangement, STUB};
use text::{Message, msg};

pub fn draw(frame: &mut Frame, area: Rect, cx: &Context, layout: &mut Layout) {
    let (map, block) = (&cx.scene.map, pane(cx.text(msg!("pane.map"))));
    let inner = block.inner(area);
    if inner.is_empty() {
        return frame.render_widget(block, area);
    }
    let calls = calls::of(map, cx);
    let arrangement = Arrangement::of(map, &calls, inner, cx);
    let is_hidden =
        arrangement.size.0 > inner.width.into() || arrangement.size.1 > inner.height.into();
    let problems = problems::badges(cx);
    let more = is_hidden.then(|| on_border(cx.sentence(&msg!("map.more"), Style::new())));
    let right = if problems.is_empty() { more.unwrap_or_default() } else { Line::from(problems) };
    let selection = on_border(clip(
        selection(map, cx),
        usize::from(inner.width).saturating_sub(right.width() + 2),
    ));
    let block = block.title_top(on_border(legend(&calls, cx)).right_aligned());
    frame.render_widget(block.title_bottom(selection).title_bottom(right.right_aligned()), area);
    if map.rows.is_empty() {
        frame.render_widget(Line::from(cx.text(msg!("map.empty"))), inner);
    }

    let origin = arrangement.origin(cx.scene.map_row, inner);
    let shift = |(x, y): Point| (x + origin.0, y + origin.1);
    for (index, piece) in arrangement.pieces.iter().enumerate() {
        let (x, y) = shift(piece.at);
        let Ok((x, y)) = x.try_into().and_then(|x| Ok((x, y.try_into()?))) else { continue };
        let spot = Rect::new(x, y, piece.width, 1);
        if spot.intersection(inner) == spot {
            let row = &map.rows[piece.row];
            let spans = unit::spans(piece, arrangement.level, cx);
            // What is mounted twice stands in two places.
            let nth = if matches!(row.place, Place::Attached(_)) { index } else { 0 };
            let id = Id(
                "piece",
                format!("{} {:?} {} {nth}", key_of(row), piece.shape, row.pods().is_some()),
            );
            let keys = row.pods().into_iter().flatten().map(Object::key);
            let subject = keys
                .into_iter()
                .find(|key| cx.spotlight.touched.contains(key))
                .unwrap_or(key_of(row));
            layout.picture.figures.push(Figure::row(id, spot, spans).about(subject));
            layout.hits.push((spot, Hit::MapRow(piece.row)));
        }
    }

    let mut add = |id: Id, path: &[Point], service: Option<&Object>, stroke, head: char| {
        let path = path.iter().copied().map(shift).collect();
        layout.picture.wires.push(wire(
            Wire::new(id, path, inner, stroke, ink(LEAVING)),
            service,
            head,
            cx,
        ));
    };
    for &(service, pods) in
        map.selections.iter().filter(|_| arrangement.level != unit::Level::Lines)
    {
        let Some(((x, top), (end, y))) =
            arrangement.entrance(service).zip(arrangement.entrance(pods))
        else {
            continue;
        };
        let id =
            Id("selects", format!("{} {}", key_of(&map.rows[service]), key_of(&map.rows[pods])));
        let has_pods = map.rows[pods].pods().is_some_and(|pods| !pods.is_empty());
        add(
            id,
            &[(x, top), (x, y), (end, y)],
            map.rows[service].object().filter(|_| has_pods),
            Stroke::Dashed,
            ' ',
        );
    }
    for (call, path) in calls.iter().zip(&arrangement.paths).filter(|(_, path)| !path.is_empty()) {
        let id =
            Id("calls", format!("{} {}", key_of(&map.rows[call.from]), key_of(&map.rows[call.to])));
        let service = map.rows[call.to].object().filter(|_| call.is_made);
        let stops = service.is_some() && calls::is_where_it_stops(call.to, map, &calls, cx);
        let stroke = if call.is_made { Stroke::Solid } else { Stroke::Dotted };
        add(id, path, service, stroke, if stops { '✗' } else { '▶' });
    }
    // Clients come to each gate, and to each Service that nothing else sends requests to.
    for (index, row) in map.rows.iter().enumerate() {
        // Behind a gate that nothing serves, they would seem to come through it.
        let leads_here =
            |call: &calls::Call| call.is_made || map.rows[call.from].place == Place::Gate;
        let is_called = calls.iter().any(|call| call.to == index && leads_here(call));
        let first_behind =
            calls.iter().find(|call| call.from == index && call.is_made).map(|call| call.to);
        let service = match row.place {
            Place::Gate => first_behind,
            Place::Service if !is_called => Some(index),
            _ => None,
        };
        if let Some((service, (x, y))) = service.zip(arrangement.entrance(index)) {
            let stops = service == index && calls::is_where_it_stops(index, map, &calls, cx);
            let path = [(x - i32::from(STUB), y), (x - 1, y)];
            let id = Id("clients", key_of(row).to_string());
            add(
                id,
                &path,
                map.rows[service].object(),
                Stroke::Solid,
                if stops { '✗' } else { '▶' },
            );
        }
    }
}

fn key_of(row: &Row) -> &Key {
    match &row.subject {
        Subject::One(object) | Subject::Pods { owner: object, .. } => object.key(),
        Subject::Missing(key) => key,
    }
}

/// It carries the requests of `service`, if that has any.
fn wire(wire: Wire, service: Option<&Object>, head: char, cx: &Context) -> Wire {
    let failing = service.and_then(|service| calls::failing(service, cx));
    let style = failing.map_or(ink(LEAVING), |share| ink(if share > 0.0 { BAD } else { ACCENT }));
    let head =
        (head != ' ').then(|| (head, if head == '✗' { filled(BAD) } else { style.patch(STRONG) }));
    Wire { style, head, flow: failing.map(|failing| Flow { turn: (0, 1), failing }), ..wire }
}

fn legend(calls: &[calls::Call], cx: &Context) -> Spans {
    let entry = |(sign, words): (ratatui::text::Span<'static>, Message)| {
        vec![sign, plain(format!(" {}", cx.text(words)))]
    };
    let made = (span("─▶", ink(ACCENT)), msg!("map.calls"));
    let dotted = |from_a_gate: bool, words: Message| {
        let is_from_a_gate = |call: &calls::Call| cx.scene.map.rows[call.from].place == Place::Gate;
        let is_drawn = calls.iter().any(|it| !it.is_made && is_from_a_gate(it) == from_a_gate);
        is_drawn.then(|| (span("┈┈", ink(LEAVING)), words))
    };
    let unmade = [dotted(true, msg!("map.unserved")), dotted(false, msg!("map.names"))];
    let ties = [Tie::Owns, Tie::Selects, Tie::Mounts].map(unit::tie);
    Vec::from_iter([made].into_iter().chain(unmade.into_iter().flatten()).chain(ties).map(entry))
        .join(&plain("  "))
}

/// The selected object in full, with its role, since a small map has no room for either.
fn selection(map: &Map, cx: &Context) -> Spans {
    let Some(row) = map.rows.get(cx.scene.map_row) else { return Vec::new() };
    let Some(object) = row.object() else {
        let words = match row.subject {
            Subject::Missing(_) if cx.view.is_observed() => msg!("map.unseen"),
            Subject::Missing(_) => msg!("map.missing"),
            _ => msg!("map.no-pods"),
        };
        return vec![span(format!("▶ {} ", key_of(row)), STRONG), plain(cx.text(words))];
    };
    let mut spans =
        vec![span("▶ ", STRONG), span(object.key().to_string(), STRONG), role(object, cx)];
    let namespace = Some(object.namespace()).filter(|name| !["", "default"].contains(name));
    spans.extend(namespace.map(|name| span(format!("  -n {name}"), FAINT)));
    if !object.kind().simulated {
        spans.push(plain(format!("  {}", cx.text(msg!("map.not-enforced")))));
    }
    spans
}

fn role(object: &Object, cx: &Context) -> ratatui::text::Span<'static> {
    if !cx.app.session.mode.shows_roles() {
        return Default::default();
    }
    let words = match Role::of(object, cx.view.objects) {
        Role::Context => msg!("role.context"),
        Role::Root => msg!("role.root"),
        Role::Entity => msg!("role.entity"),
        Role::Value => msg!("role.value"),
        Role::Specification => msg!("role.specification"),
    };
    span(format!(" {}", cx.text(words)), Style::new().italic())
}
