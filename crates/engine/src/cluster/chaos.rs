//! Random faults. They are drawn from the seed, so the same run has the same ones.

use std::time::Duration;

use super::Cluster;
use crate::faults::{node, pod};
use crate::trace::{Actor, Cause, Note, Step};
use api::kinds::PodExt;
use api::{DeleteOptions, Key, Meta, Pod, Time, User};
use text::{Message, msg};

pub const NAME: &str = "chaos";
/// Long enough for a node to be missed.
const OUTAGE: Duration = Duration::from_secs(90);

#[derive(Clone, Debug)]
pub struct Chaos {
    pub next: Time,
    period: Duration,
    /// How many faults it has drawn.
    round: u64,
    /// The node that it has cut off, and until when.
    outage: Option<(String, Time)>,
}

impl Chaos {
    pub fn cut_off_node(&self) -> Option<&str> {
        self.outage.as_ref().map(|(node, _)| node.as_str())
    }

    fn next_round(self, now: Time) -> Self {
        Self { next: now + self.period, round: self.round + 1, ..self }
    }
}

impl Cluster {
    pub fn has_chaos(&self) -> bool {
        self.chaos.is_some()
    }

    /// Starts afresh or stops. Either way, a node that chaos had cut off comes back.
    pub(crate) fn set_chaos(&mut self, period: Option<Duration>) -> Result<(), Message> {
        let now = self.now();
        let chaos =
            period.map(|period| Chaos { next: now + period, period, round: 0, outage: None });
        let earlier = std::mem::replace(&mut self.chaos, chaos);
        if let Some((name, _)) = earlier.and_then(|chaos| chaos.outage) {
            node::connect(self, &name)?;
        }
        Ok(())
    }

    /// Keeps up with a round that a recording holds, after which `cut_off` was the node cut off.
    pub(super) fn play_chaos(&mut self, cut_off: Option<&str>) {
        let Some(mut chaos) = self.chaos.take() else { return };
        if chaos.cut_off_node() != cut_off {
            if let Some((name, _)) = chaos.outage.take() {
                self.play_effect(|cluster| node::connect(cluster, &name));
            }
            if let Some(name) = cut_off {
                chaos.outage = Some((name.into(), self.now() + OUTAGE));
                self.play_effect(|cluster| node::cut_off(cluster, name));
            }
        }
        self.chaos = Some(chaos.next_round(self.now()));
    }

    /// Draws one fault, as a step of its own.
    pub(super) fn run_chaos(&mut self) -> Option<Step> {
        let (mut chaos, store, now) = (self.chaos.take()?, self.store().clone(), self.now());
        let seed = self.api.seed().of(NAME).nth(chaos.round);
        // Each pod draws for itself, so another pod changes the outcome only by being the victim.
        let pods = store.all::<Pod>().filter(|pod| pod.is_active() && pod.is_ready());
        let victim = pods.min_by_key(|pod| seed.of(pod.uid()).below(u64::MAX));
        let effect = match chaos.outage.take_if(|(_, end)| *end <= now) {
            Some((name, _)) => node::connect(self, &name).ok(),
            None => victim.and_then(|pod| self.harm(pod, seed.nth(1).below(10), &mut chaos)),
        };
        self.chaos = Some(chaos.next_round(now));

        let writes = self.api.changes().iter().cloned().map(|change| Note::Write(change, None));
        let mut notes = Vec::from_iter(writes.chain(effect.map(Note::Act)));
        if notes.is_empty() {
            notes.push(Note::Observe(msg!("chaos.nothing")));
        }
        let cause = Cause::Timer(msg!("chaos.due"));
        Some(self.conclude(Actor::Controller(NAME), victim.map(Key::of), cause, notes))
    }

    /// `draw` is below 10. Returns what happened, unless that was a write, which speaks for itself.
    fn harm(&mut self, victim: &Pod, draw: u64, chaos: &mut Chaos) -> Option<Message> {
        let key = Key::of(victim);
        match draw {
            0 if chaos.outage.is_none() => {
                let name = victim.node().unwrap_or_default();
                chaos.outage = Some((name.into(), self.now() + OUTAGE));
                node::cut_off(self, name).ok()
            }
            // A pod that nothing would replace is crashed and not deleted.
            0..5 if victim.controller().is_some() && self.api.is_reachable => {
                let _ = self.api.delete(&User::admin(), &key, &DeleteOptions::default());
                None
            }
            0..8 => pod::crash(self, &key).ok(),
            _ => pod::oom_kill(self, &key).ok(),
        }
    }
}
