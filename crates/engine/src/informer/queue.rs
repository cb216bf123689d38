//! The work queue. It holds keys and not changes: however often a key is added, it is there once.

use std::cmp::Reverse;
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;
use std::time::Duration;

use imbl::OrdMap;

use crate::trace::Cause;
use api::{ByKey, Change, Key, Meta, Time};

const FIRST_RETRY: Duration = Duration::from_millis(5);
const LONGEST_RETRY: Duration = Duration::from_secs(1000);
/// All keys also share a budget: ten retries a second, after a burst of a hundred.
const RETRY_INTERVAL: Duration = Duration::from_millis(100);
const RETRY_BURST: u32 = 100;
/// The first few retries come within a blink, and still count as work in progress.
const PROMPT_RETRIES: u32 = 4;

#[derive(Clone, Debug, Default)]
pub struct Queue {
    /// First come, first served among keys that have the same priority and are due at the same time.
    order: OrdMap<Place, Key>,
    waiting: ByKey<Arc<Entry>>,
    /// The earliest time in `order`, which is asked for far more often than it changes.
    next_due: Option<Time>,
    tickets: u64,
    urgent: usize,
    failures: OrdMap<Key, u32>,
    /// When the shared retry budget will be whole again.
    budget_restored: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    priority: Reverse<i32>,
    due: Time,
    ticket: u64,
}

#[derive(Clone, Debug)]
struct Entry {
    place: Place,
    cause: Cause,
    /// The step that brought the cause about.
    step: u64,
}

impl Queue {
    pub(super) fn add(&mut self, key: Key, due: Time, cause: Cause, step: u64) {
        self.add_with_priority(key, 0, due, cause, step);
    }

    /// Of two times for one key, the earlier wins. A pass sets again any timer that it still needs.
    pub(super) fn add_with_priority(
        &mut self,
        key: Key,
        priority: i32,
        due: Time,
        cause: Cause,
        step: u64,
    ) {
        let place = Place { priority: Reverse(priority), due, ticket: self.tickets + 1 };
        let (urgency, entry) = (usize::from(is_urgent(&cause)), Entry { place, cause, step });
        match self.waiting.get_mut(&key).map(Arc::make_mut) {
            Some(first) if first.place.due <= due => return first.merge(entry, &key),
            Some(first) => {
                let later = std::mem::replace(first, entry);
                self.order.remove(&later.place);
                self.urgent -= usize::from(is_urgent(&later.cause));
            }
            None => self.waiting.insert(key.clone(), entry.into()),
        }
        self.tickets += 1;
        self.urgent += urgency;
        self.order.insert(place, key);
        self.next_due = Some(self.next_due.map_or(due, |first| first.min(due)));
    }

    pub fn next_due(&self) -> Option<Time> {
        self.next_due
    }

    /// The keys in the order of their turns, each with when it is due and why.
    pub fn entries(&self) -> impl Iterator<Item = (&Key, Time, &Cause)> {
        self.order
            .iter()
            .filter_map(|(place, key)| Some((key, place.due, &self.waiting.get(key)?.cause)))
    }

    pub fn due(&self, key: &Key) -> Option<Time> {
        self.waiting.get(key).map(|entry| entry.place.due)
    }

    /// The first key of each priority, the highest first.
    fn heads(&self) -> impl Iterator<Item = (&Place, &Key)> {
        let lowest = self.order.get_max().map(|(place, _)| place.priority);
        std::iter::successors(
            self.order.get_min().map(|(place, key)| (place, key)),
            move |(place, _)| {
                let end = Place { due: Time::NEVER, ticket: u64::MAX, ..**place };
                let has_more = Some(place.priority) != lowest;
                has_more.then(|| self.order.range((Excluded(end), Unbounded)).next())?
            },
        )
    }

    pub(super) fn pop(&mut self, now: Time) -> Option<(Key, Cause, u64)> {
        let key = self.heads().find(|(place, _)| place.due <= now)?.1.clone();
        self.remove(&key).map(|(cause, step)| (key, cause, step))
    }

    pub(super) fn attribute_to(&mut self, step: u64) {
        for key in self.order.values() {
            if let Some(entry) = self.waiting.get_mut(key) {
                Arc::make_mut(entry).step = step;
            }
        }
    }

    /// Adds a key whose pass failed, after a wait that doubles with each failure.
    pub(super) fn retry(&mut self, key: Key, now: Time, step: u64) {
        let failures = self.failures.get(&key).map_or(1, |earlier| earlier + 1);
        self.failures.insert(key.clone(), failures);
        let backoff =
            FIRST_RETRY.saturating_mul(2_u32.saturating_pow(failures - 1)).min(LONGEST_RETRY);
        self.budget_restored = self.budget_restored.max(now) + RETRY_INTERVAL;
        let shared = (self.budget_restored - now).saturating_sub(RETRY_INTERVAL * RETRY_BURST);
        self.add(key, now + backoff.max(shared), Cause::Retry { failures }, step);
    }

    pub(super) fn forget(&mut self, key: &Key) {
        self.failures.remove(key);
    }

    /// The keys that wait for their turn, as opposed to a timer.
    pub fn urgent(&self) -> usize {
        self.urgent
    }

    pub(super) fn remove(&mut self, key: &Key) -> Option<(Cause, u64)> {
        let Entry { place, cause, step } = Arc::unwrap_or_clone(self.waiting.remove(key)?);
        self.order.remove(&place);
        self.next_due = self.heads().map(|(place, _)| place.due).min();
        self.urgent -= usize::from(is_urgent(&cause));
        Some((cause, step))
    }
}

impl Entry {
    fn merge(&mut self, later: Self, key: &Key) {
        if let (Cause::Watch { more, change }, Cause::Watch { change: news, .. })
        | (Cause::Relisted { more, change }, Cause::Relisted { change: news, .. }) =
            (&mut self.cause, later.cause)
        {
            *more += 1;
            // Of all the news that merges here, a new goal explains the most.
            if is_a_new_goal(&news, key) {
                (*change, self.step) = (news, later.step);
            }
        }
    }
}

fn is_a_new_goal(Change { old, new }: &Change, key: &Key) -> bool {
    let sides = old.as_ref().zip(new.as_ref());
    sides.is_some_and(|(old, new)| {
        new.key() == key && old.meta().generation != new.meta().generation
    })
}

fn is_urgent(cause: &Cause) -> bool {
    !matches!(cause, Cause::Timer(_) | Cause::Retry { failures: PROMPT_RETRIES.. })
}
