//! Writing Events without flooding the API server: repeats are counted, near repeats are combined,
//! and an object that causes too many is ignored for a while.

use std::sync::Arc;
use std::time::Duration;

use imbl::OrdMap;
use k8s_openapi::api::core::v1::{Event, EventSource, ObjectReference};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use api::{Api, Identity, Key, Meta, Resource, Seed, Time};

const BURST: u32 = 25;
const REFILL: Duration = Duration::from_secs(300);
const SIMILAR_LIMIT: usize = 10;
const SIMILAR_WINDOW: Duration = Duration::from_secs(600);
/// Objects that the recorder remembers, as upstream's cache does.
const MEMORY: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EventType {
    Normal,
    Warning,
}

pub struct Occurrence {
    pub component: &'static str,
    pub field: Option<String>,
    pub kind: EventType,
    pub reason: &'static str,
    pub message: String,
}

#[derive(Clone, Debug, Default)]
pub struct Recorder {
    /// By the hash of a uid, and by type. When this is full or old it becomes `older`, so that the idle
    /// are forgotten.
    recent: OrdMap<(u64, EventType), Arc<History>>,
    older: OrdMap<(u64, EventType), Arc<History>>,
    recent_since: Time,
    /// Event names end in nanoseconds, and must differ within one of our milliseconds.
    last_nanos: i128,
}

#[derive(Clone, Debug, Default)]
struct History {
    /// When the whole burst will be available again.
    refilled: Time,
    series: Vec<Series>,
}

/// Occurrences that share one Event object.
#[derive(Clone, Debug)]
struct Series {
    reason: &'static str,
    /// The field and the message; `None` for "combined from similar events".
    text: Option<(Option<String>, String)>,
    name: String,
    count: i32,
    last: Time,
}

impl Recorder {
    pub fn record<T: Identity>(&mut self, api: &mut Api, about: &T, mut occurrence: Occurrence) {
        let now = api.now();
        self.last_nanos = (self.last_nanos + 1).max(i128::from(now.millis()) * 1_000_000);
        // Once its whole burst is back, an object is no different from one that was never seen.
        if self.recent.len() >= MEMORY || now - self.recent_since > REFILL * BURST {
            (self.older, self.recent_since) = (std::mem::take(&mut self.recent), now);
        }
        let id = (Seed::new(0).of(about.uid()).below(u64::MAX), occurrence.kind);
        let history =
            self.recent.entry(id).or_insert_with(|| self.older.remove(&id).unwrap_or_default());
        let history = Arc::make_mut(history);
        let series = history
            .series_of(&occurrence, now, || format!("{}.{:x}", about.name(), self.last_nanos));
        if series.text.is_none() {
            occurrence.message.insert_str(0, "(combined from similar events): ");
        }
        let (name, count) = (series.name.clone(), series.count);
        if history.refilled - now > REFILL * (BURST - 1) {
            return;
        }
        history.refilled = history.refilled.max(now) + REFILL;

        let key = Key::new(Event::kind(), home(about), &name);
        // An Event that cannot be written, say in a dying namespace, is simply dropped.
        let _ = match api.store().get::<Event>(&key).cloned() {
            Some(old) => {
                let (message, last_timestamp) = (Some(occurrence.message), Some(now.stamp()));
                api.update(Event { count: Some(count), message, last_timestamp, ..old })
            }
            None => api.create(Event { count: Some(count), ..event(name, about, occurrence, now) }),
        };
    }
}

impl History {
    /// Counts the occurrence in the series that it belongs to, starting one called `name` if need be.
    fn series_of(
        &mut self,
        occurrence: &Occurrence,
        now: Time,
        name: impl FnOnce() -> String,
    ) -> &Series {
        let reason = occurrence.reason;
        self.series.retain(|series| now - series.last < 6 * SIMILAR_WINDOW);
        let text = Some((occurrence.field.clone(), occurrence.message.clone()));
        let is_similar =
            |series: &&Series| series.reason == reason && now - series.last < SIMILAR_WINDOW;
        let others =
            self.series.iter().filter(is_similar).filter(|series| series.text != text).count();
        let text = text.filter(|_| others + 1 < SIMILAR_LIMIT);
        let index =
            self.series.iter().position(|series| series.reason == reason && series.text == text);
        let index = index.unwrap_or_else(|| {
            self.series.push(Series { reason, text, name: name(), count: 0, last: now });
            self.series.len() - 1
        });
        let series = &mut self.series[index];
        (series.count, series.last) = (series.count + 1, now);
        series
    }
}

/// Events about a node, or about anything else in no namespace, go to `default`.
fn home(about: &impl Meta) -> &str {
    about.meta().namespace.as_deref().unwrap_or("default")
}

fn event<T: Identity>(name: String, about: &T, occurrence: Occurrence, now: Time) -> Event {
    let meta = about.meta();
    Event {
        metadata: ObjectMeta {
            name: Some(name),
            namespace: Some(home(about).into()),
            ..Default::default()
        },
        involved_object: ObjectReference {
            api_version: Some(about.own_kind().api_version.into()),
            kind: Some(about.own_kind().name.into()),
            name: meta.name.clone(),
            namespace: meta.namespace.clone(),
            uid: meta.uid.clone(),
            resource_version: meta.resource_version.clone(),
            field_path: occurrence.field,
        },
        type_: Some(format!("{:?}", occurrence.kind)),
        reason: Some(occurrence.reason.into()),
        message: Some(occurrence.message),
        first_timestamp: Some(now.stamp()),
        last_timestamp: Some(now.stamp()),
        source: Some(EventSource { component: Some(occurrence.component.into()), host: None }),
        reporting_component: Some(occurrence.component.into()),
        ..Default::default()
    }
}
