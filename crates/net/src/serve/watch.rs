//! A watch is a place in the journal. One that falls too far behind is told so, and has cost nothing.

use std::time::Duration;

use futures_util::stream;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until};

use super::Link;
use super::form::{Form, respond_in_pieces};
use super::refusal::Refusal;
use super::routes::Answer;
use super::snapshot::Snapshot;
use super::target::{Filter, Target};
use api::Object;

const USUAL_LENGTH: u32 = 1800;
const BOOKMARK_INTERVAL: Duration = Duration::from_secs(60);

struct Watch {
    link: Link,
    filter: Filter,
    form: Form,
    era: u64,
    /// The last version that has been looked at.
    version: u64,
    /// What existed at the start, and is yet to be sent.
    initial: std::vec::IntoIter<Object>,
    /// Whether the client waits to be told that it has all of those.
    awaits_the_end: bool,
    next_bookmark: Option<Instant>,
    end: Instant,
    is_over: bool,
}

pub fn start(link: Link, target: &Target) -> Answer {
    let (snapshot, options, filter) = (link.snapshot(), &target.options, target.filter()?);
    let (asked, wish) = (options.version()?, options.send_initial_events.map(|own| own.0));
    let has_initial = wish.unwrap_or(asked.is_none());
    let watch = Watch {
        initial: Vec::from_iter(filter.select(snapshot.store()).filter(|_| has_initial).cloned())
            .into_iter(),
        awaits_the_end: wish == Some(true),
        version: asked.filter(|_| !has_initial).unwrap_or(snapshot.version()),
        era: snapshot.era,
        next_bookmark: options.allow_watch_bookmarks.0.then(|| Instant::now() + BOOKMARK_INTERVAL),
        end: Instant::now()
            + Duration::from_secs(
                options.timeout_seconds.filter(|&own| own > 0).unwrap_or(USUAL_LENGTH).into(),
            ),
        form: Form::of(target)?,
        is_over: false,
        filter,
        link,
    };
    let events = stream::unfold(watch, async |mut watch| {
        let (sort, object) = watch.next().await?;
        Some((format!("{}\n", json!({ "type": sort, "object": object })), watch))
    });
    Ok(respond_in_pieces("application/json", events))
}

type Event = (&'static str, Value);

impl Watch {
    async fn next(&mut self) -> Option<Event> {
        while !self.is_over {
            let snapshot = self.link.snapshots.borrow_and_update().clone();
            let is_served = snapshot.store().kinds().any(|own| own == self.filter.key.kind);
            match self.news(&snapshot) {
                _ if !snapshot.cluster.api().is_reachable => break,
                Ok(Some(event)) => return Some(event),
                Ok(None) if is_served => drop(snapshot),
                Ok(None) => break,
                Err(refusal) => {
                    self.is_over = true;
                    return Some(("ERROR", refusal.to_json()));
                }
            }
            let wake = self.next_bookmark.unwrap_or(self.end).min(self.end);
            tokio::select! {
                changed = self.link.snapshots.changed() => changed.ok()?,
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
        ("BOOKMARK", self.form.empty(metadata))
    }

    fn news(&mut self, snapshot: &Snapshot) -> Result<Option<Event>, Refusal> {
        let now = snapshot.cluster.now();
        if snapshot.era != self.era {
            return Err(Refusal::expired(self.version, snapshot.version()));
        } else if let Some(object) = self.initial.next() {
            return Ok(Some(("ADDED", self.form.one(&object, now))));
        } else if std::mem::take(&mut self.awaits_the_end) {
            return Ok(Some(
                self.bookmark(json!({ "annotations": { "k8s.io/initial-events-end": "true" } })),
            ));
        }
        for (version, change) in snapshot.changes_after(self.version)? {
            self.version = version;
            // To a watch, an object that stops matching is gone.
            let (sort, object) = match [&change.old, &change.new]
                .map(|own| own.as_ref().filter(|own| self.filter.matches(own)))
            {
                [None, None] => continue,
                [None, Some(new)] => ("ADDED", new),
                [Some(_), Some(new)] => ("MODIFIED", new),
                [Some(old), None] => ("DELETED", old),
            };
            let mut json = self.form.one(object, now);
            json["metadata"]["resourceVersion"] = version.to_string().into();
            return Ok(Some((sort, json)));
        }
        Ok(None)
    }
}
