//! Pods in groups, by owner or by node, as large as they can be drawn.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::card::{self, Card, Size, State};
use super::heading::Heading;
use super::health::Health;
use super::spans::{Spans, plain, span, width, wrap};
use super::style::{BAD, GOOD, MARKED, STRONG, WAITING, badge, ink, on_border, pane};
use super::{Context, Hit, Layout};
use crate::scene::Group;
use crate::scene::PodCounts;
use crate::scene::{Focus, Scene};
use api::{Meta, Object};
use engine::timeline::View;
use lesson::Lens;
use text::{Message, join, msg};

/// How many workloads are checked for trouble in a frame.
const WATCHED: usize = 100;

pub fn draw(frame: &mut Frame, area: Rect, cx: &Context, layout: &mut Layout) {
    let Context { scene, .. } = *cx;
    let mut block = pane(cx.text(title(scene, cx.view)));
    let inner = block.inner(area);
    if inner.is_empty() {
        return;
    }
    let (size, closes_gaps) = choose_size(scene, inner);
    layout.closes_gaps = closes_gaps;
    let packed = closes_gaps.then(|| {
        let mut scene = scene.clone();
        scene.close_gaps();
        scene
    });
    let scene = packed.as_ref().unwrap_or(scene);
    let problems = if cx.hides_the_cause() { Vec::new() } else { problems(cx) };
    let is_sound = problems.is_empty();
    if !is_sound {
        block = block.title_bottom(
            Line::from(super::spans::clip(problems, inner.width.into())).right_aligned(),
        );
    }
    if size.extent().0 < Size::Chip.extent().0 && size.extent().1 == 1 {
        let counts = PodCounts::sum(scene.groups.iter().map(|group| &group.pod_counts));
        block = block.title_bottom(on_border(State::legend(&counts)));
    }
    let shares = share_rows(scene, size, inner);
    if scene.lens == Lens::Nodes && shares.contains(&None) && is_sound {
        let before = shares.iter().take_while(|share| share.is_none()).count();
        let (last, count) = (before + shares.iter().flatten().count(), shares.len());
        let place = cx.sentence(&msg!("page.place", first = before + 1, last, count), Style::new());
        block = block.title_bottom(on_border(place).right_aligned());
    }
    frame.render_widget(block, area);
    tabs(frame, area, cx, layout);
    if scene.groups.is_empty() {
        let words =
            if scene.workload.is_some() { msg!("grid.no-sets") } else { msg!("grid.empty") };
        let lines = wrap(Vec::new(), vec![plain(cx.text(words))], inner.width.into());
        return frame.render_widget(Paragraph::new(lines), inner);
    }

    let (card_width, card_height) = size.extent();
    let columns = usize::from(inner.width) / card_width;
    layout.columns = columns;
    let (mut top, cursor) = (inner.y, scene.cursor_place());
    for (index, (group, share)) in scene.groups.iter().zip(shares).enumerate() {
        let Some(rows) = share else { continue };
        // A group with more rows than it is given scrolls to keep the cursor in sight.
        let cursor_row =
            cursor.filter(|(at, _)| *at == index).map_or(0, |(_, place)| place / columns);
        let first = (cursor_row + 1).saturating_sub(rows.max(1)) * columns;
        let hidden = group.pods().count()
            - group.places.iter().skip(first).take(rows * columns).flatten().count();

        let line = Rect { y: top, height: 1, ..inner };
        let owner = group.owner.object();
        let is_touched = owner.is_some_and(|object| cx.spotlight.touched.contains(object.key()));
        let is_selected = scene.focus == Focus::Owner(index);
        let heading = Heading { group, is_selected, is_touched, hidden, cx };
        frame.render_widget(Line::from(heading.spans(inner.width.into())), line);
        layout.hits.extend(owner.map(|_| (line, Hit::Owner(index))));
        let spot = |place: usize| {
            let (x, y) = (place % columns * card_width, (place - first) / columns * card_height);
            Rect::new(inner.x + x as u16, top + 1 + y as u16, card_width as u16, card_height as u16)
        };
        let mut missing = group.missing();
        for place in first..first + rows * columns {
            let object = group.places.get(place).and_then(Option::as_ref);
            if let Some((object, pod)) = object.zip(object.and_then(Object::typed)) {
                let (is_cursor, is_touched) =
                    (cursor == Some((index, place)), cx.spotlight.touched.contains(object.key()));
                let name = match scene.lens {
                    Lens::Nodes if scene.workloads.len() > 1 => scene.title_of(object),
                    _ => object.short_name().into(),
                };
                let card = Card {
                    pod,
                    name,
                    names_node: scene.lens != Lens::Nodes,
                    is_cursor,
                    is_touched,
                    cx,
                };
                frame.render_widget(Paragraph::new(card.lines(size)), spot(place));
                layout.hits.push((spot(place), Hit::Pod(object.clone())));
            } else if missing > 0 {
                missing -= 1;
                frame.render_widget(Paragraph::new(card::missing(cx, size)), spot(place));
            }
        }
        top += 1 + (rows * card_height) as u16;
    }
}

/// What is stopped, and what troubles the controllers that run.
fn problems(cx: &Context) -> Spans {
    let stopped = cx.view.stopped();
    let troubled = Vec::from_iter(
        cx.view
            .components()
            .filter(|component| component.informer.is_some() && component.is_troubled()),
    );
    let trouble = troubled.first().map(|component| {
        let first = msg!(
            "why.ails",
            controller = component.name(),
            what = join(component.problems(), ", ", cx.language())
        );
        badge(
            cx.text(if troubled.len() > 1 {
                msg!("cause.several", first, more = troubled.len() - 1)
            } else {
                first
            }),
            WAITING,
        )
    });
    let stopped = (!stopped.is_empty())
        .then(|| badge(cx.text(msg!("grid.stopped", components = stopped.join(", "))), BAD));
    stopped.into_iter().chain(trouble).collect()
}

fn title(scene: &Scene, view: View) -> Message {
    match scene.lens {
        Lens::Nodes if view.is_observed() => msg!("pane.nodes-in-part"),
        Lens::Nodes => msg!("pane.nodes"),
        _ => msg!("pane.pods"),
    }
}

/// Rows of pods. Those that are asked for and not yet made count, so that the size holds steady.
fn rows_of(group: &Group, places: usize, columns: usize) -> usize {
    places.max(group.wanted()).div_ceil(columns.max(1))
}

/// Also says whether to close the gaps. That is done only when it lets the pods grow, since they
/// must all move then anyway.
fn choose_size(scene: &Scene, area: Rect) -> (Size, bool) {
    let has_long_names = scene.lens == Lens::Nodes
        && scene.pods().take(100).any(|pod| scene.title_of(pod).len() > 13);
    // A chip has more room for a name than the sizes just above it.
    let suits = |size: &Size| match size {
        Size::Card | Size::Tile => !has_long_names,
        Size::Label => has_long_names,
        _ => true,
    };
    let largest = |places: fn(&Group) -> usize| {
        let excess = |size: &Size| {
            let (columns, rows) = size.extent();
            let height = |group: &Group| {
                1 + rows * rows_of(group, places(group), usize::from(area.width) / columns)
            };
            // The history is worth a smaller card, but not a card too small for words.
            let shown = scene.groups.iter().filter(|group| !group.is_idle());
            let history = scene.groups.iter().filter(|group| group.is_idle()).count().min(2);
            let needed = shown.map(height).sum::<usize>() + if rows > 1 { history } else { 0 };
            needed.saturating_sub(area.height.into())
        };
        let size = Size::ALL.into_iter().filter(suits).min_by_key(excess).unwrap_or(Size::Dot);
        (size, excess(&size))
    };
    let (as_it_is, packed) =
        (largest(|group| group.places.len()), largest(|group| group.pods().count()));
    let has_gaps = scene.groups.iter().any(|group| group.places.iter().any(Option::is_none));
    (packed.0, has_gaps && (as_it_is != packed || packed.1 > 0))
}

/// How many rows of pods each group gets, or `None` if it is not shown. Headings come first, so the
/// counts stay whatever else must go.
fn share_rows(scene: &Scene, size: Size, area: Rect) -> Vec<Option<usize>> {
    let (columns, height) = (usize::from(area.width) / size.extent().0, size.extent().1);
    let mut left = usize::from(area.height);
    // With more groups than rows, those around the selection are shown, each with a row of pods.
    let busy = scene.groups.iter().filter(|group| !group.is_idle()).count();
    let shown = if busy > left { (left / 2).max(1) } else { usize::MAX };
    let selected = match scene.focus {
        Focus::Owner(index) => index,
        _ => scene.cursor_place().unwrap_or_default().0,
    };
    let window = (selected + 1).saturating_sub(shown)..(selected + 1).max(shown);
    let mut take = |rows: usize| left.checked_sub(rows).map(|rest| left = rest).is_some();
    let mut shares: Vec<Option<usize>> = scene
        .groups
        .iter()
        .enumerate()
        .map(|(index, group)| (window.contains(&index) && !group.is_idle() && take(1)).then_some(0))
        .collect();
    for _ in 0..area.height {
        for (group, rows) in scene
            .groups
            .iter()
            .zip(&mut shares)
            .filter_map(|(group, share)| Some((group, share.as_mut()?)))
        {
            *rows +=
                usize::from(*rows < rows_of(group, group.places.len(), columns) && take(height));
        }
    }
    for (_, share) in
        scene.groups.iter().zip(&mut shares).rev().filter(|(group, _)| group.is_idle())
    {
        *share = take(1).then_some(0);
    }
    shares
}

/// The workloads, on the top border, starting late enough for the selected one to show.
fn tabs(frame: &mut Frame, area: Rect, cx: &Context, layout: &mut Layout) {
    let Context { scene, view, .. } = *cx;
    if scene.workloads.len() < 2 {
        return;
    }
    let selected = scene.workload_index();
    let name = |index: usize| {
        let workload = &scene.workloads[index];
        let is_namesake = |other: &Object| {
            other.name() == workload.name() && other.namespace() != workload.namespace()
        };
        let namespace = scene
            .workloads
            .iter()
            .any(is_namesake)
            .then(|| format!(" -n {:.12}", workload.namespace()));
        format!("{:.24}{}", workload.name(), namespace.unwrap_or_default())
    };
    let tab = |index: usize| {
        let workload = &scene.workloads[index];
        let glyph = match Health::of(workload, view) {
            Health::Converged => span(" ✓", ink(GOOD).patch(STRONG)),
            Health::Converging => span(" …", STRONG),
            Health::Stalled => span(" !", ink(BAD).patch(STRONG)),
        };
        vec![
            glyph,
            span(
                format!(" {} ", name(index)),
                if index == selected { MARKED } else { Style::new() },
            ),
        ]
    };
    let place = msg!("grid.tab", index = selected + 1, count = scene.workloads.len());
    let mut label = vec![span(format!(" {} ", cx.text(place)), STRONG)];
    // Where the tabs cannot all show, trouble must not hide behind them.
    let needed: usize =
        (0..scene.workloads.len().min(WATCHED)).map(|index| name(index).len() + 4).sum();
    if needed + width(&cx.sentence(&title(scene, view), Style::new())) + width(&label) + 5
        > area.width.into()
    {
        let others = scene.workloads.iter().take(WATCHED);
        let count =
            others.filter(|workload| Health::of(workload, view) != Health::Converged).count();
        label.splice(
            0..0,
            (count > 0).then(|| badge(cx.text(msg!("grid.unsettled", count)), WAITING)),
        );
    }
    let (start, end) = (
        area.x + 3 + width(&cx.sentence(&title(scene, view), Style::new())) as u16 + 1,
        area.right() - 1 - width(&label) as u16,
    );
    let spans_to_selected =
        |first: &usize| (*first..=selected).map(|index| name(index).len() + 4).sum::<usize>();
    let first = (selected.saturating_sub(20)..selected)
        .find(|first| spans_to_selected(first) <= usize::from(end - start))
        .unwrap_or(selected);
    let mut draw = |spans: Spans, x: u16| {
        let spot = Rect::new(x, area.y, width(&spans) as u16, 1);
        frame.render_widget(Line::from(spans).style(ink(ratatui::style::Color::Reset)), spot);
        spot
    };
    draw(label, end);
    let mut x = start;
    for (index, spans) in (first..scene.workloads.len()).map(|index| (index, tab(index))) {
        if x + width(&spans) as u16 > end {
            break;
        }
        layout.hits.push((draw(spans, x), Hit::Workload(index)));
        x = layout.hits.last().map_or(end, |(spot, _)| spot.right());
    }
}
