//! The log of a run, as it is taken out to be saved.

use std::sync::Arc;

use super::Timeline;
use super::playback::Playback;
use crate::cluster::{Cluster, Input};
use crate::trace::Actor;
use api::Time;

/// A moment of a run.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Mark {
    /// How many steps had been taken.
    pub step: u64,
    pub time: Time,
}

/// An input, resolved, with the command that made it and the moment at which it landed.
#[derive(Clone, Debug)]
pub struct Entry {
    pub mark: Mark,
    pub author: Actor,
    pub command: Arc<str>,
    pub input: Input,
}

/// A stretch whose steps are counted from 1: a lesson's set-up, or the run itself.
#[derive(Clone)]
pub struct Segment {
    pub log: Vec<Entry>,
    pub end: Mark,
    /// The steps at its start that come from a recording.
    pub playback: Option<Playback>,
}

impl Entry {
    /// Tells it from any other input that the run has had, in any future.
    pub fn is(&self, other: &Self) -> bool {
        self.mark == other.mark && Arc::ptr_eq(&self.command, &other.command)
    }
}

impl Segment {
    /// Makes `entry` the last thing that happens.
    pub(super) fn branch(&mut self, entry: Entry) {
        self.log.truncate(self.log.partition_point(|logged| logged.mark.step < entry.mark.step));
        if let Some(playback) = &mut self.playback {
            playback.end_by(entry.mark);
        }
        self.end = entry.mark;
        self.log.push(entry);
    }
}

impl Mark {
    pub(super) fn of(cluster: &Cluster) -> Self {
        Self { step: cluster.position(), time: cluster.now() }
    }
}

impl Timeline {
    pub fn mark(&self) -> Mark {
        Mark::of(&self.cluster)
    }

    /// The furthest that the present future has got.
    pub fn end(&self) -> Mark {
        let end = self.history.as_ref().map(|history| history.segment.end);
        end.filter(|end| end.step > self.cluster.position()).unwrap_or(self.mark())
    }

    /// The inputs after step `position`, those that have been rewound too.
    pub fn inputs_after(&self, position: u64) -> &[Entry] {
        let log = self.history.as_ref().map_or(&[][..], |history| &history.segment.log);
        &log[log.partition_point(|entry| entry.mark.step < position)..]
    }

    /// All that leads from a new cluster to the furthest step.
    pub fn segments(&self) -> Vec<Segment> {
        let Some(history) = &self.history else { return Vec::new() };
        let mut last = history.segment.clone();
        if let Some(entry) = self.pending_input.clone() {
            last.branch(entry);
        } else {
            last.end = self.end();
        }
        history.set_ups.iter().map(|segment| Segment::clone(segment)).chain([last]).collect()
    }

    /// The same run, with all that has happened so far as its set-up: out of sight and out of reach.
    pub fn begun_afresh(mut self) -> Self {
        self.catch_up();
        let (set_ups, mut fresh) = (
            self.segments().into_iter().map(Arc::new).collect(),
            Self::starting_with(self.cluster),
        );
        if let Some(history) = &mut fresh.history {
            history.set_ups = set_ups;
        }
        fresh
    }

    /// Makes one move towards a moment of another run, and no further than `limit`. Says whether it
    /// was there already. If the two runs have parted, it goes by the time alone.
    pub fn approach(&mut self, mark: Mark, limit: Time) -> bool {
        let (now, next) = (self.cluster.now(), self.next_deadline().unwrap_or(Time::NEVER));
        if self.cluster.position() < mark.step && (now < mark.time || next <= mark.time) {
            self.advance(mark.time.min(limit));
        } else if now >= mark.time {
            return true;
        } else if limit.min(next) < mark.time {
            self.advance(mark.time.just_before().min(limit));
        } else {
            self.cluster.wait_until(mark.time);
        }
        false
    }
}
