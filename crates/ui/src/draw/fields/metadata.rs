//! An object's metadata, as the edge that its spec and status stand on.

use ratatui::text::Line;

use crate::draw::Context;
use crate::draw::spans::{Spans, clip, plain, span, width, yaml};
use crate::draw::style::{LEAVING, STRONG, actor_fill, ink};
use api::kinds::{TEMPLATE_HASH, label_list, or_none};
use api::{Meta, Object, Pod};

/// Enough of a uid to tell two objects of one name apart.
const UID_LENGTH: usize = 8;

/// The labels and the owner come first, since keys change them.
fn fields(object: &Object) -> [Option<String>; 4] {
    let mut labels = object.labels().clone();
    labels.remove(TEMPLATE_HASH);
    let is_a_pod = object.key().is::<Pod>();
    let owner = object.controller().or(object.owners().first());
    let owner = owner.map(|owner| format!("{}/{}", owner.kind.to_lowercase(), owner.name));
    [
        (is_a_pod || !labels.is_empty()).then(|| format!("labels: {}", label_list(&labels))),
        owner.or(is_a_pod.then(|| or_none(""))).map(|owner| format!("owner: {owner}")),
        Some(format!("uid: {:.UID_LENGTH$}", object.uid())),
        Some(format!("resourceVersion: {}", object.resource_version().unwrap_or_default())),
    ]
}

pub fn in_words(object: &Object) -> String {
    Vec::from_iter(fields(object).into_iter().flatten()).join(", ")
}

/// One row, or two if it needs them and `has_spare_row`.
pub fn rows(
    object: Option<&Object>,
    columns: usize,
    has_spare_row: bool,
    cx: &Context,
) -> Vec<Line<'static>> {
    let room = columns - 4;
    let edge = |[left, right]: [&str; 2], parts: &[Spans]| {
        let words =
            [vec![plain(" ")], clip(parts.join(&plain("  ")), room), vec![plain(" ")]].concat();
        let words = if parts.is_empty() { Vec::new() } else { words };
        let rule = "─".repeat(columns - 2 - width(&words)) + right;
        Line::from([vec![span(left, ink(LEAVING))], words, vec![span(rule, ink(LEAVING))]].concat())
    };
    let Some(object) = object else { return vec![edge(["╰", "╯"], &[])] };
    let before = cx.spotlight.earlier(object).map(fields);
    let field = |(index, text): (usize, Option<String>)| {
        let mut spans = yaml(text.as_ref()?);
        let has_changed = before.as_ref().is_some_and(|before| before[index] != text);
        if let Some((step, value)) = cx.spotlight.step.zip(spans.last_mut()).filter(|_| has_changed)
        {
            value.style = actor_fill(step.actor);
        }
        Some(spans)
    };
    let mut all = Vec::from_iter(fields(object).into_iter().enumerate().filter_map(field));
    let name = [plain(format!("{} ", object.kind().singular())), span(object.short_name(), STRONG)];
    all.insert(0, [&[span("metadata ", STRONG), plain(" ")][..], &name].concat());
    let fits = |parts: &[Spans]| width(&parts.join(&plain("  "))) <= room;
    if has_spare_row && !fits(&all) && all.len() > 3 {
        let ties = Vec::from_iter(all.drain(1..all.len() - 2));
        return vec![edge(["├", "┤"], &all), edge(["╰", "╯"], &ties)];
    }
    while !fits(&all) && all.len() > 2 {
        all.pop();
    }
    vec![edge(["╰", "╯"], &all)]
}
