//! A watch is a position in the journal. One that falls too far behind is told so, and has cost nothing.

use std::time::Duration;

use futures_util::stream;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until};

use super::Backend;
use super::error::StatusError;
use super::representation::Representation;
use super::response::{HandlerResult, stream_response};
use super::snapshot::Snapshot;
use super::target::{Filter, Target};
use api::Object;

const DEFAULT_TIMEOUT_SECONDS: u32 = 1800;
const BOOKMARK_INTERVAL: Duration = Duration::from_secs(60);

struct Watch {
    backend: Backend,
    filter: Filter,
    representation: Representation,
    resets: u64,
    /// The last version that has been looked at.
    version: u64,
    /// What existed at the start, and is yet to be sent.
    initial: std::vec::IntoIter<Object>,
    /// Whether the client waits to be told that it has all of those.
    wants_initial_events_end: bool,
    next_bookmark: Option<Instant>,
    end: Instant,
    is_over: bool,
}

pub fn start(backend: Backend, target: &Target) -> HandlerResult {
    let (snapshot, options) = (backend.snapshot(), &target.options);
    let filter = target.filter()?;
    let asked = options.version()?;
    let send_initial_events = options.send_initial_events.map(|flag| flag.0);
    let has_initial = send_initial_events.unwrap_or(asked.is_none());
    let initial = match has_initial {
        true => filter.select(snapshot.store()).cloned().collect(),
        false => Vec::new(),
    };
    let seconds = options.timeout_seconds.filter(|&seconds| seconds > 0);
    let watch = Watch {
        initial: initial.into_iter(),
        wants_initial_events_end: send_initial_events == Some(true),
        version: asked.filter(|_| !has_initial).unwrap_or(snapshot.version()),
        resets: snapshot.resets,
        next_bookmark: options.allow_watch_bookmarks.0.then(|| Instant::now() + BOOKMARK_INTERVAL),
        end: Instant::now()
            + Duration::from_secs(seconds.unwrap_or(DEFAULT_TIMEOUT_SECONDS).into()),
        representation: Representation::of(target)?,
        is_over: false,
        filter,
        backend,
    };
    let events = stream::unfold(watch, async |mut watch| {
        let (event_type, object) = watch.next().await?;
        Some((format!("{}\n", json!({ "type": event_type, "object": object })), watch))
    });
    Ok(stream_response("application/json", events))
}

type Event = (&'static str, Value);

impl Watch {
    async fn next(&mut self) -> Option<Event> {
        while !self.is_over {
            let snapshot = self.backend.snapshots.borrow_and_update().clone();
            let is_served = snapshot.store().kinds().any(|kind| kind == self.filter.key.kind);
            match self.next_event(&snapshot) {
                _ if !snapshot.cluster.api().is_reachable => break,
                Ok(Some(event)) => return Some(event),
                Ok(None) if is_served => drop(snapshot),
                Ok(None) => break,
                Err(error) => {
                    self.is_over = true;
                    return Some(("ERROR", error.to_json()));
                }
            }
            let wake = self.next_bookmark.unwrap_or(self.end).min(self.end);
            tokio::select! {
                changed = self.backend.snapshots.changed() => changed.ok()?,
                () = sleep_until(wake) => {
                    self.is_over = wake == self.end;
                    *self.next_bookmark.as_mut()? = wake + BOOKMARK_INTERVAL;
                    return Some(self.bookmark(json!({})));
                }
            }
        }
        None
    }

    fn bookmark(&self, mut metadata: Value) -> Event {
        metadata["resourceVersion"] = self.version.to_string().into();
        ("BOOKMARK", self.representation.empty(metadata))
    }

    fn next_event(&mut self, snapshot: &Snapshot) -> Result<Option<Event>, StatusError> {
        let now = snapshot.cluster.now();
        if snapshot.resets != self.resets {
            return Err(StatusError::expired(self.version, snapshot.version()));
        } else if let Some(object) = self.initial.next() {
            return Ok(Some(("ADDED", self.representation.one(&object, now))));
        } else if std::mem::take(&mut self.wants_initial_events_end) {
            return Ok(Some(
                self.bookmark(json!({ "annotations": { "k8s.io/initial-events-end": "true" } })),
            ));
        }
        for (version, change) in snapshot.changes_after(self.version)? {
            self.version = version;
            // To a watch, an object that stops matching is gone.
            let old = change.old.as_ref().filter(|object| self.filter.matches(object));
            let new = change.new.as_ref().filter(|object| self.filter.matches(object));
            let (event_type, object) = match (old, new) {
                (None, None) => continue,
                (None, Some(new)) => ("ADDED", new),
                (Some(_), Some(new)) => ("MODIFIED", new),
                (Some(old), None) => ("DELETED", old),
            };
            let mut json = self.representation.one(object, now);
            json["metadata"]["resourceVersion"] = version.to_string().into();
            return Ok(Some((event_type, json)));
        }
        Ok(None)
    }
}
