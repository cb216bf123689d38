//! Looking up earlier steps without going back to them. Those that the trace no longer holds are
//! played again on a copy.

use std::time::Duration;

use super::{History, Timeline, step};
use crate::cluster::Cluster;
use crate::progress::may_go_on;
use crate::trace::Step;
use api::Time;
use text::Message;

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
    fn replay(&self, cluster: &mut Cluster, last: u64) -> impl Iterator<Item = Step> {
        let count = last.saturating_sub(cluster.position()) as usize;
        std::iter::from_fn(move || step(cluster, Some(&self.history.segment), Time::NEVER))
            .take(count)
            .take_while(|_| may_go_on().is_ok())
    }

    /// The cluster as the run began.
    pub fn start(&self) -> &Cluster {
        self.history.snapshots.first()
    }

    /// Takes again every step after `position`, rewound ones too, each with the cluster that it left.
    pub fn each_step_after(
        &self,
        position: u64,
        mut visit: impl FnMut(&Step, &Cluster) -> Result<(), Message>,
    ) -> Result<(), Message> {
        let snapshots = &self.history.snapshots;
        let mut cluster = snapshots.up_to(position).clone();
        while cluster.position() < self.history.segment.end.step
            && let Some(step) = step(&mut cluster, Some(&self.history.segment), Time::NEVER)
        {
            may_go_on()?;
            if step.number > position {
                visit(&step, &cluster)?;
            }
            // A snapshot shares its objects with the run, so the copies made meanwhile can go.
            if let Some(snapshot) = snapshots.at(step.number) {
                cluster = snapshot.clone();
            }
        }
        Ok(())
    }

    pub fn step(&mut self, number: u64) -> Option<Step> {
        (1..=self.position).contains(&number).then_some(())?;
        let mut known = self.history.recent.steps().iter().chain(&self.replayed);
        if let Some(step) = known.find(|step| step.number == number) {
            return Some(step.clone());
        }
        let mut cluster = self.history.snapshots.up_to(number - 1).clone();
        self.replayed = self.replay(&mut cluster, number).collect();
        self.replayed.last().filter(|step| step.number == number).cloned()
    }

    /// With every node's verdict and every pod's rank, however many there are.
    pub fn in_full(&self, number: u64) -> Option<Step> {
        let previous = number.checked_sub(1)?;
        let mut cluster = self.history.snapshots.up_to(previous).clone();
        self.replay(&mut cluster, previous).for_each(drop);
        self.replay(&mut cluster.in_full(), number).next()
    }

    /// The last step that `matches`, among those taken within the second that a timestamp names.
    pub fn find(&self, second: Time, matches: impl Fn(&Step) -> bool) -> Option<Step> {
        let trace = self.history.recent.steps();
        if trace.front().is_none_or(|first| first.number == 1 || first.time < second) {
            return trace.iter().rfind(|step| matches(step)).cloned();
        }
        let mut cluster =
            self.history.snapshots.before(self.position.saturating_sub(1), second).clone();
        let steps = self.replay(&mut cluster, self.position);
        steps.take_while(|step| step.time < second + Duration::from_secs(1)).filter(matches).last()
    }
}
