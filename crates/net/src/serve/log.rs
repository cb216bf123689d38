//! The `log` subresource.

use futures_util::{StreamExt, stream};
use k8s_openapi::api::core::v1::Pod;

use super::Link;
use super::form::respond_in_pieces;
use super::refusal::Refusal;
use super::routes::Answer;
use super::target::Target;
use api::kinds::{PodExt, Spec};
use api::time::seconds;
use api::{Items, Status};
use engine::cluster::{Lines, Log};

pub fn read(link: Link, target: &Target) -> Answer {
    let (snapshot, key, options) = (link.snapshot(), target.key(), &target.options);
    let (pod, name) =
        (snapshot.store().get::<Pod>(&key).ok_or_else(|| Status::not_found(&key))?, &key.name);
    let names = Vec::from_iter(pod.spec().containers.iter().map(|own| own.name.as_str()));
    let is_init = |asked| pod.spec().init_containers.items().iter().any(|own| own.name == asked);
    let container = match (options.container.as_str(), &names[..]) {
        ("", [only]) => only,
        ("", _) => {
            let why = format!(
                "a container name must be specified for pod {name}, choose one of: [{}]",
                names.join(" ")
            );
            return Err(Refusal::bad_request(why));
        }
        (asked, _) if names.contains(&asked) || is_init(asked) => asked,
        (asked, _) => {
            return Err(Refusal::bad_request(format!(
                "container {asked} is not valid for pod {name}"
            )));
        }
    };
    if pod.node().is_none() {
        return Ok(respond_in_pieces("text/plain", stream::empty()));
    }
    let (log, mut lines) = Log::open(&snapshot.cluster, pod, container, options.previous.0)?;
    let is_recent =
        |at| options.since_seconds.is_none_or(|span| snapshot.cluster.now() - at <= seconds(span));
    lines.retain(|(at, _)| {
        is_recent(*at) && options.since_time.is_none_or(|since| *at >= since.into())
    });
    lines.drain(..lines.len().saturating_sub(options.tail_lines.unwrap_or(usize::MAX)));

    let (has_times, era) = (options.timestamps.0, snapshot.era);
    let later = stream::unfold(options.follow.0.then_some((link, log)), move |state| async move {
        let (mut link, mut log) = state?;
        link.snapshots.changed().await.ok()?;
        let snapshot = Some(link.snapshot()).filter(|own| own.era == era)?;
        let (lines, goes_on) = log.read_on(&snapshot.cluster);
        Some((lines, goes_on.then_some((link, log))))
    });
    let text = move |lines: Lines| -> String {
        let line = |(at, text): (api::Time, String)| match has_times {
            true => format!("{:.9} {text}\n", at.timestamp()),
            false => format!("{text}\n"),
        };
        lines.into_iter().map(line).collect()
    };
    let limited = |room: &mut usize, mut text: String| {
        let has_room = *room > 0;
        text.truncate(text.floor_char_boundary(*room));
        *room -= text.len();
        std::future::ready(has_room.then_some(text))
    };
    let pieces = stream::iter([lines])
        .chain(later)
        .map(text)
        .scan(options.limit_bytes.unwrap_or(usize::MAX), limited);
    Ok(respond_in_pieces("text/plain", pieces))
}
