//! The `log` subresource.

use futures_util::{StreamExt, stream};

use super::Backend;
use super::error::StatusError;
use super::response::{HandlerResult, add_warnings, stream_response};
use super::target::Target;
use api::kinds::{PodExt, Spec};
use api::time::seconds;
use api::{Items, Meta, Pod, Status};
use engine::cluster::{Lines, Log};

pub fn read(backend: Backend, target: &Target) -> HandlerResult {
    let (key, options) = (target.key(), &target.options);
    let snapshot = backend.snapshot();
    let pod = snapshot.store().get::<Pod>(&key).ok_or_else(|| Status::not_found(&key))?;
    let container = container_name(pod, &options.container)?;
    if pod.node().is_none() {
        return Ok(stream_response("text/plain", stream::empty()));
    }
    let (log, mut lines) = Log::open(&snapshot.cluster, pod, container, options.previous.0)?;
    let is_recent =
        |at| options.since_seconds.is_none_or(|span| snapshot.cluster.now() - at <= seconds(span));
    lines.retain(|(at, _)| {
        is_recent(*at) && options.since_time.is_none_or(|since| *at >= since.into())
    });
    lines.drain(..lines.len().saturating_sub(options.tail_lines.unwrap_or(usize::MAX)));

    let notes = Vec::from_iter(log.notes.iter().map(|it| format!("note: {}", it.in_english())));
    let (has_times, resets) = (options.timestamps.0, snapshot.resets);
    let later =
        stream::unfold(options.follow.0.then_some((backend, log)), move |state| async move {
            let (mut backend, mut log) = state?;
            backend.snapshots.changed().await.ok()?;
            let snapshot = Some(backend.snapshot()).filter(|latest| latest.resets == resets)?;
            let (lines, goes_on) = log.read_on(&snapshot.cluster);
            Some((lines, goes_on.then_some((backend, log))))
        });
    let text = move |lines: Lines| -> String {
        let line = |(at, text): (api::Time, String)| match has_times {
            true => format!("{:.9} {text}", at.timestamp()),
            false => text,
        };
        lines.into_iter().map(line).collect()
    };
    let limited = |bytes_left: &mut usize, mut text: String| {
        let has_room = *bytes_left > 0;
        text.truncate(text.floor_char_boundary(*bytes_left));
        *bytes_left -= text.len();
        std::future::ready(has_room.then_some(text))
    };
    let chunks = stream::iter([lines])
        .chain(later)
        .map(text)
        .scan(options.limit_bytes.unwrap_or(usize::MAX), limited);
    let mut response = stream_response("text/plain", chunks);
    // A client prints these on standard error, so they stay out of a pipe.
    add_warnings(&mut response, notes);
    Ok(response)
}

/// A pod with one container needs no name to be given.
pub fn container_name<'a>(pod: &'a Pod, asked: &'a str) -> Result<&'a str, StatusError> {
    let (name, spec) = (pod.name(), pod.spec());
    let names = Vec::from_iter(spec.containers.iter().map(|container| container.name.as_str()));
    let is_init = spec.init_containers.items().iter().any(|container| container.name == asked);
    let is_added = spec.ephemeral_containers.items().iter().any(|added| added.name == asked);
    match (asked, &names[..]) {
        ("", [only]) => Ok(only),
        ("", _) => Err(StatusError::bad_request(format!(
            "a container name must be specified for pod {name}, choose one of: [{}]",
            names.join(" ")
        ))),
        _ if is_init || is_added || names.contains(&asked) => Ok(asked),
        _ => {
            Err(StatusError::bad_request(format!("container {asked} is not valid for pod {name}")))
        }
    }
}
