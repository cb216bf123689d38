//! A controller's own writes reach its cache late. Were it to count again before they do, it would
//! find the same gap and fill it twice. So it notes what it did, and waits to see it.

use std::time::Duration;

use imbl::{OrdMap, OrdSet};

use crate::informer::Pass;
use api::{Change, Key, Meta, Time};
use text::msg;

/// After this long, the missing news is taken to be lost.
const TIMEOUT: Duration = Duration::from_secs(300);
/// Nothing marks that moment, though. With no other news, the next pass is the periodic resync.
const RESYNC: Duration = Duration::from_secs(12 * 3600);

/// For the uid of each set: the pods created or deleted and not yet seen, and since when.
#[derive(Clone, Debug, Default)]
pub struct Expectations(OrdMap<String, (OrdSet<Key>, Time)>);

impl Expectations {
    pub fn expect(&mut self, set: &str, pod: &Key, now: Time) {
        let (pods, since) = self.0.entry(set.into()).or_default();
        pods.insert(pod.clone());
        *since = now;
    }

    pub fn observe(&mut self, change: &Change) {
        if self.0.is_empty() {
            return;
        }
        let pod = change.object();
        let came_or_went = change.old.is_none() || change.new.is_none() || pod.is_being_deleted();
        // A pod may change hands between the write and the news of it, so every set is asked.
        let waiting = self.0.iter().find(|(_, (pods, _))| came_or_went && pods.contains(pod.key()));
        let Some(set) = waiting.map(|(set, _)| set.clone()) else { return };
        if self
            .0
            .get_mut(&set)
            .is_some_and(|(pods, _)| pods.remove(pod.key()).is_some() && pods.is_empty())
        {
            self.0.remove(&set);
        }
    }

    /// How many of its writes the set still waits for, if any.
    pub fn outstanding(&mut self, set: &str, pass: &mut Pass) -> Option<usize> {
        let has_lapsed = self.0.get(set).is_some_and(|(_, since)| pass.now - *since > TIMEOUT);
        if has_lapsed || !pass.uses_expectations() {
            self.0.remove(set);
        }
        let (pods, _) = self.0.get(set)?;
        pass.wake_at(pass.now + RESYNC, msg!("cause.resync"));
        Some(pods.len())
    }
}
