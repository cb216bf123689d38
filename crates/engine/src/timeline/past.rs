//! Looking up earlier steps without going back to them. Those that the trace no longer holds are
//! played again on a copy.

use std::time::Duration;

use super::{History, Timeline, step};
use crate::cluster::Cluster;
use crate::trace::Step;
use api::Time;

pub struct Past<'a> {
    history: &'a History,
    position: u64,
    /// The stretch that was last played again. A chain of causes mostly stays within it.
    replayed: Vec<Step>,
}

impl Timeline {
    pub fn past(&self) -> Option<Past<'_>> {
        Some(Past {
            history: self.history.as_ref()?,
            position: self.cluster.position(),
            replayed: Vec::new(),
        })
    }
}

impl Past<'_> {
    fn snapshot(&self, is_early_enough: impl Fn(&Cluster) -> bool) -> Cluster {
        let snapshots = &self.history.snapshots;
        snapshots.iter().rfind(|own| is_early_enough(own)).unwrap_or(&snapshots[0]).clone()
    }

    fn replay(&self, cluster: &mut Cluster, last: u64) -> impl Iterator<Item = Step> {
        let count = last.saturating_sub(cluster.position()) as usize;
        std::iter::from_fn(move || step(cluster, Some(&self.history.reel), Time::NEVER)).take(count)
    }

    /// The cluster as the run began.
    pub fn start(&self) -> &Cluster {
        &self.history.snapshots[0]
    }

    /// Takes again every step after `position`, rewound ones too, each with the cluster that it left.
    pub fn each_step_after(&self, position: u64, mut visit: impl FnMut(&Step, &Cluster)) {
        let mut cluster = self.snapshot(|own| own.position() <= position);
        let snapshots = &self.history.snapshots;
        while cluster.position() < self.history.reel.end.step
            && let Some(step) = step(&mut cluster, Some(&self.history.reel), Time::NEVER)
        {
            if step.number > position {
                visit(&step, &cluster);
            }
            // A snapshot shares its objects with the run, so the copies made meanwhile can go.
            if let Ok(index) = snapshots.binary_search_by_key(&step.number, Cluster::position) {
                cluster = snapshots[index].clone();
            }
        }
    }

    pub fn step(&mut self, number: u64) -> Option<Step> {
        (1..=self.position).contains(&number).then_some(())?;
        let mut known = self.history.trace.iter().chain(&self.replayed);
        if let Some(step) = known.find(|step| step.number == number) {
            return Some(step.clone());
        }
        self.replayed =
            self.replay(&mut self.snapshot(|own| own.position() < number), number).collect();
        self.replayed.last().cloned()
    }

    /// With every node's verdict and every pod's rank, however many there are.
    pub fn in_full(&self, number: u64) -> Option<Step> {
        let mut cluster = self.snapshot(|own| own.position() < number);
        self.replay(&mut cluster, number.checked_sub(1)?).for_each(drop);
        self.replay(&mut cluster.in_full(), number).next()
    }

    /// The last step that `matches`, among those taken within the second that a timestamp names.
    pub fn find(&self, second: Time, matches: impl Fn(&Step) -> bool) -> Option<Step> {
        let trace = &self.history.trace;
        if trace.front().is_none_or(|first| first.number == 1 || first.time < second) {
            return trace.iter().rfind(|step| matches(step)).cloned();
        }
        let mut cluster = self.snapshot(|own| own.now() < second && own.position() < self.position);
        let steps = self.replay(&mut cluster, self.position);
        steps.take_while(|step| step.time < second + Duration::from_secs(1)).filter(matches).last()
    }
}
