//! Writing Events without flooding the API server: repeats are counted, near repeats are combined,
//! and an object that causes too many is ignored for a while.

use std::sync::Arc;
use std::time::Duration;

use imbl::OrdMap;
use k8s_openapi::api::core::v1::Event;
use smol_str::{SmolStr, format_smolstr};

use api::{Api, EventType, Identity, Key, Occurrence, Resource, Seed, Time, User};

const BURST: u32 = 25;
const REFILL: Duration = Duration::from_secs(300);
const SIMILAR_LIMIT: usize = 10;
const SIMILAR_WINDOW: Duration = Duration::from_secs(600);
/// Objects that the recorder remembers, as upstream's cache does.
const MEMORY: usize = 4096;

#[derive(Clone, Debug, Default)]
pub struct Recorder {
    /// By the hash of a uid, and by type. When this is full or old it becomes `older`, so that the idle
    /// are forgotten.
    recent: OrdMap<(u64, EventType), Arc<History>>,
    older: OrdMap<(u64, EventType), Arc<History>>,
    recent_since: Time,
    /// Event names end in nanoseconds, and must differ within one of our milliseconds.
    last_nanos: u64,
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
    text: Option<(Option<SmolStr>, SmolStr)>,
    key: Key,
    count: i32,
    last: Time,
}

impl Recorder {
    pub fn record<T: Identity>(
        &mut self,
        api: &mut Api,
        user: &User,
        about: &T,
        mut occurrence: Occurrence,
    ) {
        let now = api.now();
        // Once its whole burst is back, an object is no different from one that was never seen.
        if self.recent.len() >= MEMORY || now - self.recent_since > REFILL * BURST {
            (self.older, self.recent_since) = (std::mem::take(&mut self.recent), now);
        }
        let id = (Seed::new(0).of(about.uid()).below(u64::MAX), occurrence.kind);
        let history =
            self.recent.entry(id).or_insert_with(|| self.older.remove(&id).unwrap_or_default());
        let history = Arc::make_mut(history);
        let series = history.series_of(&occurrence, now, || {
            self.last_nanos =
                self.last_nanos.max((now.millis() as u64).saturating_mul(1_000_000).max(1) - 1);
            // Another controller may have reported on the object in the same millisecond.
            loop {
                self.last_nanos += 1;
                let key = event_key(about, self.last_nanos);
                if api.store().object(&key).is_none() {
                    return key;
                }
            }
        });
        let (key, count, is_combined) = (series.key.clone(), series.count, series.text.is_none());
        if history.refilled - now > REFILL * (BURST - 1) {
            return;
        }
        history.refilled = history.refilled.max(now) + REFILL;

        if is_combined {
            occurrence.message =
                format!("(combined from similar events): {}", occurrence.message).into();
        }
        // An Event that cannot be written, say in a dying namespace, is simply dropped.
        let _ = api.record_event(user, &key, about, occurrence, count);
    }
}

fn event_key(about: &impl Identity, nanos: u64) -> Key {
    // Events about a node, or about anything else in no namespace, go to `default`.
    let namespace = about.meta().namespace.as_deref().unwrap_or("default");
    Key::new(Event::kind(), namespace, &[about.name(), ".", &format_smolstr!("{nanos:x}")].concat())
}

impl History {
    /// Counts the occurrence in the series that it belongs to, starting one if need be.
    fn series_of(
        &mut self,
        Occurrence { reason, field, message, .. }: &Occurrence,
        now: Time,
        new_key: impl FnOnce() -> Key,
    ) -> &Series {
        self.series.retain(|series| now < series.last + 6 * SIMILAR_WINDOW);
        let has_the_text = |series: &Series| {
            series.text.as_ref().is_some_and(|it| (&it.0, &it.1) == (field, message))
        };
        let is_similar =
            |series: &&Series| series.reason == *reason && now < series.last + SIMILAR_WINDOW;
        let others = self.series.iter().filter(is_similar).filter(|it| !has_the_text(it));
        let is_combined =
            self.series.len() + 1 >= SIMILAR_LIMIT && others.count() + 1 >= SIMILAR_LIMIT;
        let is_its_own = |series: &Series| {
            series.reason == *reason
                && if is_combined { series.text.is_none() } else { has_the_text(series) }
        };
        let index = self.series.iter().position(is_its_own).unwrap_or_else(|| {
            let text = (!is_combined).then(|| (field.clone(), message.clone()));
            self.series.reserve_exact(1);
            self.series.push(Series { reason, text, key: new_key(), count: 0, last: now });
            self.series.len() - 1
        });
        let series = &mut self.series[index];
        (series.count, series.last) = (series.count + 1, now);
        series
    }
}
