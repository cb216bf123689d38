//! The pods of one workload, by owner, as large as they can be drawn.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::card::{self, Card, Size, State};
use super::pairs::{Health, short_image};
use super::style::{self, BAD, FAINT, GOOD, LEAVING, MARKED, STRONG, badge, ink, on_border, pane};
use super::words::{Spans, clip, plain, sentence, span, spread, width};
use super::{Hit, Layout, Spotlight};
use crate::api::kinds::revision;
use crate::api::{Meta, Object, Text};
use crate::text::msg;
use crate::timeline::View;
use crate::tui::scene::{Focus, Group, Owner, Scene, replicas};

pub fn draw(
    frame: &mut Frame,
    area: Rect,
    scene: &mut Scene,
    view: View,
    spotlight: &Spotlight,
    layout: &mut Layout,
) {
    let mut block = pane(msg!("pane.pods"));
    let inner = block.inner(area);
    if inner.is_empty() {
        return;
    }
    let size = choose_size(scene, inner);
    let stopped = view.stopped();
    if !stopped.is_empty() {
        block = block.title_bottom(
            Line::from(badge(msg!("grid.stopped", components = stopped.join(", ")), BAD))
                .right_aligned(),
        );
    }
    if size.extent().0 < Size::Chip.extent().0 && size.extent().1 == 1 {
        block = block.title_bottom(on_border(legend(scene)));
    }
    frame.render_widget(block, area);
    tabs(frame, area, scene, view, layout);
    if scene.groups.is_empty() {
        let words =
            if scene.workload.is_some() { msg!("grid.no-sets") } else { msg!("grid.empty") };
        return frame
            .render_widget(Paragraph::new(words.to_string()).wrap(Wrap { trim: true }), inner);
    }

    let (card_width, card_height) = size.extent();
    let columns = usize::from(inner.width) / card_width;
    layout.columns = columns;
    let (mut top, cursor) = (inner.y, scene.cursor_place());
    for (index, (group, share)) in
        scene.groups.iter().zip(share_rows(scene, size, inner)).enumerate()
    {
        let Some(rows) = share else { continue };
        // A group with more rows than it is given scrolls to keep the cursor in sight.
        let cursor_row =
            cursor.filter(|(own, _)| *own == index).map_or(0, |(_, place)| place / columns);
        let first = (cursor_row + 1).saturating_sub(rows.max(1)) * columns;
        let hidden = group.pods().count()
            - group.places.iter().skip(first).take(rows * columns).flatten().count();

        let line = Rect { y: top, height: 1, ..inner };
        let is_touched = group.owner.set().is_some_and(|set| spotlight.touched.contains(set.key()));
        frame.render_widget(
            Line::from(heading(
                group,
                scene.focus == Focus::Owner(index),
                is_touched,
                hidden,
                inner.width.into(),
            )),
            line,
        );
        layout.hits.extend(group.owner.set().map(|_| (line, Hit::Owner(index))));
        let stripe =
            group.owner.set().map(revision).filter(|&number| number > 0).map(style::revision);
        let spot = |place: usize| {
            let (x, y) = (place % columns * card_width, (place - first) / columns * card_height);
            Rect::new(inner.x + x as u16, top + 1 + y as u16, card_width as u16, card_height as u16)
        };
        let mut missing = wanted(group).saturating_sub(group.counts().0);
        for place in first..first + rows * columns {
            let object = group.places.get(place).and_then(Option::as_ref);
            if let Some((object, pod)) = object.zip(object.and_then(Object::typed)) {
                let (is_cursor, is_touched) =
                    (cursor == Some((index, place)), spotlight.touched.contains(object.key()));
                let card = Card { pod, is_cursor, is_touched, stripe, view };
                frame.render_widget(Paragraph::new(card.lines(size)), spot(place));
                layout.hits.push((spot(place), Hit::Pod(object.clone())));
            } else if missing > 0 {
                missing -= 1;
                frame.render_widget(Paragraph::new(card::missing(size)), spot(place));
            }
        }
        top += 1 + (rows * card_height) as u16;
    }
}

/// An old ReplicaSet that is only history.
fn is_idle(group: &Group) -> bool {
    group.places.is_empty() && group.owner.set().is_none_or(|set| replicas(set) == Some(0))
}

/// Rows of pods. Those that are asked for and not yet made count, so that the size holds steady.
fn rows_of(group: &Group, places: usize, columns: usize) -> usize {
    places.max(wanted(group)).div_ceil(columns.max(1))
}

fn wanted(group: &Group) -> usize {
    group.owner.set().and_then(replicas).map_or(0, |count| count.unsigned_abs() as usize)
}

/// Gaps are closed only when that lets the pods grow, since they must all move then anyway.
fn choose_size(scene: &mut Scene, area: Rect) -> Size {
    let largest = |places: fn(&Group) -> usize| {
        let fits = |size: &Size| {
            let (columns, rows) = size.extent();
            let height = |group: &Group| {
                1 + rows * rows_of(group, places(group), usize::from(area.width) / columns)
            };
            // The history is worth a smaller card, but not a card too small for words.
            let shown = scene.groups.iter().filter(|group| !is_idle(group));
            let history = scene.groups.iter().filter(|group| is_idle(group)).count().min(2);
            shown.map(height).sum::<usize>() + if rows > 1 { history } else { 0 }
                <= area.height.into()
        };
        Size::ALL.into_iter().find(fits)
    };
    let (as_it_is, packed) =
        (largest(|group| group.places.len()), largest(|group| group.pods().count()));
    if as_it_is != packed || packed.is_none() {
        scene.groups.iter_mut().for_each(|group| group.places.retain(Option::is_some));
    }
    packed.unwrap_or(Size::Dot)
}

/// How many rows of pods each group gets, or `None` if it is not shown. Headings come first, so the
/// counts stay whatever else must go.
fn share_rows(scene: &Scene, size: Size, area: Rect) -> Vec<Option<usize>> {
    let (columns, height) = (usize::from(area.width) / size.extent().0, size.extent().1);
    let mut left = usize::from(area.height);
    let mut take = |rows: usize| left.checked_sub(rows).map(|rest| left = rest).is_some();
    let mut shares: Vec<Option<usize>> =
        scene.groups.iter().map(|group| (!is_idle(group) && take(1)).then_some(0)).collect();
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
    for (_, share) in scene.groups.iter().zip(&mut shares).rev().filter(|(group, _)| is_idle(group))
    {
        *share = take(1).then_some(0);
    }
    shares
}

fn heading(
    group: &Group,
    is_selected: bool,
    is_touched: bool,
    hidden: usize,
    columns: usize,
) -> Spans {
    let hidden = Vec::from_iter(
        (hidden > 0).then(|| span(format!("{}  ", msg!("grid.hidden", count = hidden)), FAINT)),
    );
    let set = match &group.owner {
        Owner::Set(set) => set,
        Owner::Absent(name) => {
            return spread(
                vec![badge(msg!("grid.owner-gone"), LEAVING), plain(format!(" {name}"))],
                hidden,
                columns,
            );
        }
        Owner::Nobody => {
            return spread(
                vec![
                    badge(msg!("grid.no-owner"), LEAVING),
                    plain(format!(" {}", msg!("grid.no-owner-means"))),
                ],
                hidden,
                columns,
            );
        }
    };
    let (wants, (has, ready)) = (replicas(set).unwrap_or(0), group.counts());
    let tone = if is_idle(group) { FAINT } else { Style::new() };
    let counts = [
        hidden,
        sentence(&msg!("grid.counts", wants, has, ready), if is_touched { MARKED } else { tone }),
    ]
    .concat();
    let mut left = Vec::from_iter(is_selected.then(|| span("▶", STRONG)));
    if let number @ 1.. = revision(set) {
        left.extend([badge(msg!("grid.revision", number), style::revision(number)), plain(" ")]);
    }
    let json = set.to_json();
    let image = format!(
        "  {} ",
        short_image(json["spec"]["template"]["spec"]["containers"][0]["image"].text())
    );
    let room = columns.saturating_sub(width(&left) + width(&counts) + image.len());
    let names = [set.key().to_string(), format!("{}/{}", set.kind().short_names[0], set.name())];
    let name = names.iter().find(|name| name.len() <= room).unwrap_or(&names[1]);
    left.extend(clip(
        vec![span(
            name,
            if is_selected {
                MARKED
            } else if is_idle(group) {
                FAINT
            } else {
                STRONG
            },
        )],
        room.max(12),
    ));
    left.push(span(image, if is_idle(group) { FAINT } else { Style::new() }));
    spread(left, counts, columns)
}

/// The words for the glyphs, where the pods are too small to carry them.
fn legend(scene: &Scene) -> Spans {
    let mut tally: Vec<(State, usize)> = Vec::new();
    for state in scene.pods().filter_map(Object::typed).map(State::of) {
        match tally.iter_mut().find(|(known, _)| *known == state) {
            Some((_, count)) => *count += 1,
            None => tally.push((state, 1)),
        }
    }
    tally.sort_by_key(|(state, _)| std::cmp::Reverse((state.glyph == '✓', state.word.clone())));
    tally
        .iter()
        .map(|(state, count)| {
            span(
                format!("{} {count} {} ", state.glyph, state.word.trim_end_matches(" 1/1")),
                state.ink(),
            )
        })
        .collect()
}

/// The workloads, on the top border, starting late enough for the selected one to show.
fn tabs(frame: &mut Frame, area: Rect, scene: &Scene, view: View, layout: &mut Layout) {
    if scene.workloads.len() < 2 {
        return;
    }
    let selected = scene.workload_index();
    let tab = |index: usize| {
        let workload = &scene.workloads[index];
        let glyph = match Health::of(workload, view.objects) {
            Health::Converged => span(" ✓", ink(GOOD).patch(STRONG)),
            Health::Converging => span(" …", STRONG),
            Health::Stalled => span(" !", ink(BAD).patch(STRONG)),
        };
        vec![
            glyph,
            span(
                format!(" {:.24} ", workload.name()),
                if index == selected { MARKED } else { Style::new() },
            ),
        ]
    };
    let label = vec![span(
        format!(" {} ", msg!("grid.tab", index = selected + 1, count = scene.workloads.len())),
        STRONG,
    )];
    let (start, end) = (
        area.x + 3 + msg!("pane.pods").to_string().len() as u16 + 1,
        area.right() - 1 - width(&label) as u16,
    );
    let spans_to_selected = |first: &usize| {
        (*first..=selected)
            .map(|index| scene.workloads[index].name().len().min(24) + 4)
            .sum::<usize>()
    };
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
