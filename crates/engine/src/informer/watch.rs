//! The stream of changes from the API server to one controller.
//!
//! A watch that breaks loses what happens meanwhile. Nothing replays it: the way back is to list
//! everything again, and see what differs from the cache.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::Troubles;
use api::{Change, Store, Time};

/// How long a change takes to reach a watcher.
const LATENCY: Duration = Duration::from_millis(1);

#[derive(Clone, Debug, Default)]
pub struct Watch {
    in_flight: VecDeque<Delivery>,
    outage: Option<Outage>,
}

#[derive(Clone, Debug)]
pub struct Delivery {
    pub arrival: Time,
    pub news: Arc<News>,
}

/// One write. All who watch it share this.
#[derive(Debug)]
pub struct News {
    pub change: Change,
    /// The store as the change left it, which then serves as the cache: twenty caches share one copy.
    pub(crate) store: Arc<Store>,
    /// The step that wrote it.
    pub(crate) step: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Outage {
    pub since: Time,
    pub until: Time,
    pub lost: usize,
    /// The step whose news was the first to be lost.
    pub(super) step: u64,
}

impl Watch {
    pub fn in_flight(&self) -> &VecDeque<Delivery> {
        &self.in_flight
    }

    pub fn outage(&self) -> Option<Outage> {
        self.outage
    }

    /// Whether anything is on its way, or the watch is waiting to be opened again.
    pub(crate) fn is_busy(&self) -> bool {
        !self.in_flight.is_empty() || self.outage.is_some()
    }

    #[inline]
    pub(super) fn send(&mut self, news: &Arc<News>, now: Time, troubles: &mut Troubles) {
        if let Some(span) = troubles.drop.take() {
            let lost = std::mem::take(&mut self.in_flight).len();
            let outage =
                self.outage.get_or_insert(Outage { since: now, until: now, lost, step: news.step });
            outage.until = outage.until.max(now + span);
        }
        if let Some(outage) = &mut self.outage {
            outage.lost += 1;
            return;
        }
        // However late, events keep their order.
        let earliest = self.in_flight.back().map_or(now, |last| last.arrival);
        let soonest = troubles.delay.map_or(now, |delay| now + delay) + LATENCY;
        let delivery = Delivery { arrival: earliest.max(soonest), news: news.clone() };
        if troubles.duplicate {
            self.in_flight.push_back(delivery.clone());
        }
        self.in_flight.push_back(delivery);
    }

    /// When something next arrives, or the watch is opened again.
    pub(super) fn next_arrival(&self) -> Option<Time> {
        self.outage.map(|outage| outage.until).or(self.in_flight.front().map(|first| first.arrival))
    }

    pub(super) fn take_arrived(&mut self, now: Time) -> Option<Arc<News>> {
        Some(self.in_flight.pop_front_if(|first| first.arrival <= now)?.news)
    }

    /// Ends an outage whose time is up, if the server is there to be asked.
    pub(super) fn reopen(&mut self, now: Time, is_reachable: bool) -> Option<Outage> {
        let outage = self.outage.as_mut().filter(|outage| outage.until <= now)?;
        outage.until = now + Duration::from_secs(1);
        self.outage.take_if(|_| is_reachable)
    }

    /// Lets all that is held up come through.
    pub(super) fn flush(&mut self, now: Time) {
        let soon = now + LATENCY;
        for delivery in &mut self.in_flight {
            delivery.arrival = delivery.arrival.min(soon);
        }
        if let Some(outage) = &mut self.outage {
            outage.until = outage.until.min(soon);
        }
    }
}
