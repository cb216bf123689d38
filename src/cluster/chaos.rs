//! Faults drawn by lot. The lots come from the seed, so the same run has the same bad luck.

use std::time::Duration;

use k8s_openapi::api::core::v1::Pod;

use super::{Cluster, Fault};
use crate::api::kinds::PodExt;
use crate::api::{DeleteOptions, Key, Meta, Time};
use crate::node::Mishap;
use crate::text::msg;
use crate::trace::{Actor, Cause, Note, Step};

/// Long enough for a node to be missed.
const OUTAGE: Duration = Duration::from_secs(90);

#[derive(Clone, Debug)]
pub struct Chaos {
    pub next: Time,
    period: Duration,
    /// The node that it has cut off, and until when.
    outage: Option<(String, Time)>,
}

impl Chaos {
    pub fn new(period: Duration, now: Time) -> Self {
        Self { next: now + period, period, outage: None }
    }

    /// What it must undo before it stops.
    pub fn outstanding(self) -> Option<Fault> {
        self.outage.map(|(node, _)| Fault::Connect(node))
    }
}

impl Cluster {
    pub(super) fn wreak_havoc(&mut self) -> Step {
        let (now, lot) = (self.now(), self.api.seed().of("chaos").nth(self.position()));
        let pods: Vec<&Pod> =
            self.store().all::<Pod>().filter(|pod| pod.is_active() && pod.is_ready()).collect();
        let victim = pods.get(lot.below(pods.len().max(1) as u64) as usize).map(|pod| {
            (Key::of(*pod), pod.node().unwrap_or_default().to_owned(), pod.controller().is_some())
        });
        let mut chaos = self.chaos.take().unwrap_or_else(|| Chaos::new(OUTAGE, now));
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
        self.chaos = Some(Chaos { next: now + chaos.period, ..chaos });
        let mut notes: Vec<Note> =
            self.api.changes().iter().cloned().map(|change| Note::Write(change, None)).collect();
        notes.extend(
            fault.and_then(|fault| self.inflict(&fault).ok()).map(|(_, effect)| Note::Act(effect)),
        );
        notes.extend(notes.is_empty().then(|| Note::Observe(msg!("chaos.nothing"))));
        self.conclude(
            Actor::Controller("chaos"),
            victim.map(|(pod, ..)| pod),
            Cause::Timer(msg!("chaos.due")),
            notes,
        )
    }
}
