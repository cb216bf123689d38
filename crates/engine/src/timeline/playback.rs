//! The stretch of a run whose steps come from a recording, and not from the controllers.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Entry, Mark, Segment, Timeline};
use crate::cluster::{Cluster, Input, Outcome};
use crate::trace::Step;
use api::Time;

#[derive(Clone)]
pub struct Playback {
    outcomes: Arc<[Outcome]>,
    /// Where the controllers take over.
    end: Mark,
}

impl Playback {
    pub(super) fn end_by(&mut self, mark: Mark) {
        if mark < self.end {
            self.end = mark;
        }
    }

    fn next(&self, cluster: &Cluster) -> Option<&Outcome> {
        self.outcomes
            .get(cluster.position() as usize)
            .filter(|_| cluster.position() < self.end.step)
    }

    pub(super) fn next_due(&self, cluster: &Cluster) -> Option<Time> {
        let due = self.next(cluster).map_or(self.end.time, |next| cluster.world().time_at(next.at));
        cluster.is_in_playback().then_some(due.max(cluster.now()))
    }

    /// Goes on only once it is over. `entry` is the input that comes next, if one does.
    pub(super) fn step(
        &self,
        cluster: &mut Cluster,
        entry: Option<&Entry>,
        limit: Time,
    ) -> ControlFlow<Option<Step>> {
        let Some(outcome) = self.next(cluster) else {
            cluster.wait_until(self.end.time.min(limit));
            return if limit < self.end.time {
                ControlFlow::Break(None)
            } else {
                ControlFlow::Continue(())
            };
        };
        if !cluster.wait_for(outcome, limit) {
            return ControlFlow::Break(None);
        }
        let fault = match entry.map(|entry| &entry.input) {
            Some(Input::Fault(fault)) => Some(fault),
            _ => None,
        };
        let step = cluster.play(
            outcome,
            entry.map(|entry| entry.command.clone()).unwrap_or_default(),
            fault,
        );
        ControlFlow::Break(Some(Step {
            actor: entry.map_or(step.actor, |entry| entry.author),
            ..step
        }))
    }
}

impl Timeline {
    /// A run that will take these steps. Its inputs must be given to [`Self::schedule`] in time.
    pub fn playing(
        start: Cluster,
        set_ups: Vec<Segment>,
        outcomes: Vec<Outcome>,
        end: Time,
    ) -> Self {
        let mut timeline = Self::starting_with(start);
        if let Some(history) = &mut timeline.history {
            let end = Mark { step: outcomes.len() as u64, time: end };
            history.set_ups = set_ups.into_iter().map(Arc::new).collect();
            history.segment.playback = Some(Playback { outcomes: outcomes.into(), end });
        }
        timeline
    }

    /// Says which input the next step of a playback was.
    pub fn schedule(&mut self, entry: Entry) {
        if let Some(history) = &mut self.history {
            history.segment.log.push(entry);
        }
    }
}
