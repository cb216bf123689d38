//! Faults drawn by lot. The lots come from the seed, so the same run has the same bad luck.

use std::time::Duration;

use k8s_openapi::api::core::v1::Pod;

use super::{Cluster, Fault};
use crate::node::Mishap;
use crate::trace::{Actor, Cause, Note, Step};
use api::kinds::PodExt;
use api::{DeleteOptions, Key, Meta, Time};
use text::msg;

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
    pub fn new(period: Duration, now: Time) -> Self {
        Self { next: now + period, period, round: 0, outage: None }
    }

    pub fn cut_off_node(&self) -> Option<&str> {
        self.outage.as_ref().map(|(node, _)| node.as_str())
    }

    fn next_round(self, now: Time) -> Self {
        Self { next: now + self.period, round: self.round + 1, ..self }
    }

    /// What it must undo before it stops.
    pub fn outstanding(self) -> Option<Fault> {
        self.outage.map(|(node, _)| Fault::Connect(node))
    }
}

impl Cluster {
    /// Keeps up with a round that a recording holds, after which `cut_off` was the node cut off.
    pub(super) fn play_chaos(&mut self, cut_off: Option<&str>) {
        let Some(mut chaos) = self.chaos.take() else { return };
        if chaos.cut_off_node() != cut_off {
            let outage = cut_off.map(|node| (node.to_owned(), self.now() + OUTAGE));
            let earlier = std::mem::replace(&mut chaos.outage, outage);
            let faults = earlier.map(|(node, _)| Fault::Connect(node)).into_iter();
            for fault in faults.chain(cut_off.map(|node| Fault::CutOff(node.into()))) {
                self.play_fault(&fault);
            }
        }
        self.chaos = Some(chaos.next_round(self.now()));
    }

    pub(super) fn wreak_havoc(&mut self) -> Step {
        let now = self.now();
        let mut chaos = self.chaos.take().unwrap_or_else(|| Chaos::new(OUTAGE, now));
        let lot = self.api.seed().of(NAME).nth(chaos.round);
        // Each pod draws for itself, so another pod changes the outcome only by being the victim.
        let pods = self.store().all::<Pod>().filter(|pod| pod.is_active() && pod.is_ready());
        let victim = pods.min_by_key(|pod| lot.of(pod.uid()).below(u64::MAX)).map(|pod| {
            (Key::of(pod), pod.node().unwrap_or_default().to_owned(), pod.controller().is_some())
        });
        let fault =
            match (chaos.outage.take_if(|(_, end)| *end <= now), &victim, lot.nth(1).below(10)) {
                (Some((node, _)), ..) => Some(Fault::Connect(node)),
                (_, Some((_, node, _)), 0) if chaos.outage.is_none() => {
                    chaos.outage = Some((node.clone(), now + OUTAGE));
                    Some(Fault::CutOff(node.clone()))
                }
                // A pod that nothing would replace is crashed and not deleted.
                (_, Some((pod, _, true)), 0..5) if self.api.is_reachable => {
                    self.api.delete(pod, &DeleteOptions::default()).ok().and(None)
                }
                (_, Some((pod, ..)), draw) => Some(Fault::Pod(
                    pod.clone(),
                    if draw < 8 { Mishap::Crash } else { Mishap::OutOfMemory },
                )),
                (_, None, _) => None,
            };
        self.chaos = Some(chaos.next_round(now));
        let mut notes: Vec<Note> =
            self.api.changes().iter().cloned().map(|change| Note::Write(change, None)).collect();
        notes.extend(
            fault.and_then(|fault| self.inflict(&fault).ok()).map(|(_, effect)| Note::Act(effect)),
        );
        notes.extend(notes.is_empty().then(|| Note::Observe(msg!("chaos.nothing"))));
        self.conclude(
            Actor::Controller(NAME),
            victim.map(|(pod, ..)| pod),
            Cause::Timer(msg!("chaos.due")),
            notes,
        )
    }
}
