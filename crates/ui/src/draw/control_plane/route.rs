//! The stops of an apply, and which of them the latest step is at.

use ratatui::style::Style;
use serde_json::Value;

use super::Moment;
use crate::draw::spans::{Spans, span, width};
use crate::draw::style::{ACCENT, FAINT, STRONG, filled};
use crate::pace::STOPS;
use api::kinds::PodExt;
use api::{Meta, Pod, Request, Verb};
use engine::controllers::APPLY_ROUTE;
use engine::trace::{Actor, Note, Step, mention};
use text::{Message, msg};

pub fn line(moment: Moment, columns: usize) -> Spans {
    let of_the_server =
        [msg!("route.request"), msg!("route.validate"), msg!("route.store"), msg!("route.watch")];
    let names = of_the_server
        .iter()
        .map(|words| moment.cx.text(words))
        .chain(APPLY_ROUTE.map(|controller| controller.name.to_owned()))
        .chain([moment.cx.text(msg!("route.status"))]);
    let here = moment.stop.or(moment.step.and_then(stop_of));
    let name = |(index, name): (usize, String)| {
        vec![span(
            name,
            if here == Some(index) { filled(ACCENT).patch(STRONG) } else { Style::new() },
        )]
    };
    let names = Vec::from_iter(names.enumerate().map(name));
    let roomy = names.join(&span(" › ", FAINT));
    if width(&roomy) <= columns { roomy } else { names.join(&span("›", FAINT)) }
}

fn stop_of(step: &Step) -> Option<usize> {
    let index = APPLY_ROUTE.iter().position(|stop| step.actor == Actor::Controller(stop.name))?;
    let only_reports = step.notes.iter().filter(|note| note.is_action()).all(Note::is_report);
    // Until a pod is ready, what the kubelet reports is part of starting it.
    let is_starting =
        step.writes().any(|write| write.sides::<Pod>().1.is_some_and(|pod| !pod.is_ready()));
    Some(STOPS + if only_reports && !is_starting { APPLY_ROUTE.len() } else { index })
}

/// What happens at the stop that a request has reached.
pub fn caption(moment: Moment) -> Option<Message> {
    let (request, step) = (moment.view.request?, moment.step?);
    let (kind, written) = (request.key.kind, step.writes().last().map(|change| change.object()));
    let refusal = step.notes.iter().find(|note| matches!(note, Note::Refused(_)));
    Some(match (moment.stop?, written) {
        (0, _) => msg!("route.sends", method = request.verb.method(), path = path(request)),
        (_, None) => refusal.map_or(msg!("route.no-change"), Note::words),
        (1, Some(object)) => match defaults(request, object.json()) {
            names if names.is_empty() => msg!("route.valid"),
            names => msg!("route.defaults", count = names.len(), names = names.join(", ")),
        },
        (2, Some(object)) if moment.view.objects.object(object.key()).is_none() => {
            msg!("route.removed", object = mention(object))
        }
        (2, Some(object)) => {
            msg!("route.stored", version = object.resource_version().unwrap_or_default())
        }
        _ => {
            let watchers = moment
                .view
                .components()
                .filter(|component| component.informer.is_some() && component.watches(kind));
            msg!("route.watched", count = watchers.count(), kind = kind.plural)
        }
    })
}

fn path(Request { key, verb, .. }: &Request) -> String {
    let root = if key.kind.group.is_empty() { "api" } else { "apis" };
    let namespace =
        if key.kind.namespaced { format!("/namespaces/{}", key.namespace) } else { String::new() };
    let tail = match verb {
        Verb::Create(_) => String::new(),
        _ => format!("/{}{}", key.name, verb.subresource()),
    };
    format!("/{root}/{}{namespace}/{}{tail}", key.kind.api_version, key.kind.plural)
}

/// The fields of the spec that were stored and were not sent, the outermost first.
pub fn defaults(request: &Request, stored: &Value) -> Vec<String> {
    let (Verb::Create(sent) | Verb::Replace(_, sent)) = &request.verb else { return Vec::new() };
    let (mut pairs, mut names) =
        (std::collections::VecDeque::from([(&sent["spec"], &stored["spec"])]), Vec::new());
    while let Some((sent, stored)) = pairs.pop_front() {
        pairs.extend(
            sent.as_array().into_iter().flatten().zip(stored.as_array().into_iter().flatten()),
        );
        for (name, value) in stored.as_object().into_iter().flatten() {
            match &sent[name] {
                Value::Null if *value != serde_json::json!({}) && !names.contains(name) => {
                    names.push(name.clone())
                }
                sent => pairs.push_back((sent, value)),
            }
        }
    }
    names
}
