//! The clock, the API server and every actor, as one value that can be cloned and stepped.

mod chaos;
mod fault;
mod meters;
mod traffic;
mod world;

use std::sync::Arc;

use crate::api::{Api, Key, Reply, Request, Status, Store, Time};
use crate::informer::{Countdown, Informer};
use crate::node::Kubelet;
use crate::text::Message;
use crate::trace::{Actor, Cause, Note, Step};
use chaos::Chaos;
pub use fault::{Fault, MAX_NODES, components};
pub use meters::{Meters, Sample, Series};
pub use traffic::Route;
pub use world::World;

#[derive(Clone, Debug)]
pub struct Cluster {
    api: Api,
    /// Those that are running. Of passes due at the same time, the first here goes first.
    informers: Vec<Informer>,
    meters: Meters,
    chaos: Option<Chaos>,
    steps: u64,
}

/// All that can reach a cluster from outside.
#[derive(Clone, Debug)]
pub enum Input {
    Request(Request),
    Fault(Fault),
}

impl Cluster {
    pub fn api(&self) -> &Api {
        &self.api
    }

    pub fn store(&self) -> &Store {
        self.api.store()
    }

    pub fn now(&self) -> Time {
        self.api.now()
    }

    /// How many steps it has taken.
    pub fn position(&self) -> u64 {
        self.steps
    }

    /// Runs the next pass, if one is due by `limit`. Otherwise moves the clock to `limit`.
    pub fn step(&mut self, limit: Time) -> Option<Step> {
        let chaos = self.chaos.as_ref().map(|chaos| chaos.next).filter(|&next| next <= limit);
        let Some(index) = self.wait_for_pass(chaos.unwrap_or(limit)) else {
            return chaos.map(|_| self.wreak_havoc());
        };
        let informer = &mut self.informers[index];
        let (key, cause, notes) = informer.run_pass(&mut self.api)?;
        let actor = Actor::Controller(informer.name());
        Some(self.conclude(actor, Some(key), cause, notes))
    }

    /// Lets time pass, and watch events arrive, until some informer has a pass to run.
    fn wait_for_pass(&mut self, limit: Time) -> Option<usize> {
        loop {
            let now = self.now();
            if let Some(index) = self
                .informers
                .iter()
                .position(|informer| informer.next_pass().is_some_and(|due| due <= now))
            {
                return Some(index);
            }
            if now >= limit {
                return None;
            }
            self.advance_to(self.next_deadline().unwrap_or(limit).min(limit));
        }
    }

    /// When something next happens by itself, if anything ever does.
    pub fn next_deadline(&self) -> Option<Time> {
        self.informers
            .iter()
            .flat_map(|informer| [informer.next_arrival(), informer.next_pass()])
            .chain([self.chaos.as_ref().map(|chaos| chaos.next)])
            .flatten()
            .min()
    }

    /// Moves the clock to just before whatever happens at `time`. No pass may be due sooner.
    pub fn wait_until(&mut self, time: Time) {
        while self.now() < time {
            let arrival = self.informers.iter().filter_map(Informer::next_arrival).min();
            self.advance_to(arrival.unwrap_or(time).min(time));
        }
    }

    fn advance_to(&mut self, time: Time) {
        self.read_meters(time);
        self.api.advance_to(time);
        self.informers.iter_mut().for_each(|informer| informer.receive(time));
    }

    /// Takes an API request as a step of its own, whether or not it is granted.
    pub fn request(
        &mut self,
        command: Arc<str>,
        request: &Request,
    ) -> (Step, Result<Reply, Status>) {
        let result = self.api.handle(request);
        let written = self.api.changes().iter().cloned().map(|change| Note::Write(change, None));
        let notes = written.chain(result.as_ref().err().cloned().map(Note::Refused)).collect();
        let subject = result.as_ref().map_or(&request.key, |reply| reply.object.key()).clone();
        (self.conclude(Actor::You, Some(subject), Cause::Command(command), notes), result)
    }

    /// A fault that cannot happen changes nothing, and is no step.
    pub fn fault(&mut self, command: Arc<str>, fault: &Fault) -> Result<Step, Message> {
        let (subject, effect) = self.inflict(fault)?;
        Ok(self.conclude(Actor::You, subject, Cause::Command(command), vec![Note::Act(effect)]))
    }

    fn conclude(
        &mut self,
        actor: Actor,
        subject: Option<Key>,
        cause: Cause,
        notes: Vec<Note>,
    ) -> Step {
        let time = self.now();
        for change in self.api.take_changes() {
            self.informers
                .iter_mut()
                .for_each(|informer| informer.notify(&change, self.api.store(), time));
        }
        self.steps += 1;
        Step { number: self.steps, time, actor, subject, cause, notes }
    }

    /// Whether all that remains is retries and timers. See `settle` in `docs/commands.md`.
    pub fn is_at_rest(&self) -> bool {
        self.informers.iter().all(Informer::is_at_rest)
    }

    /// How many objects are waiting for a pass or are in the middle of something.
    pub fn backlog(&self) -> usize {
        self.informers.iter().map(Informer::backlog).sum()
    }

    pub fn countdown(&self, key: &Key) -> Option<&Countdown> {
        self.informers.iter().find_map(|informer| informer.countdowns().get(key))
    }

    /// The countdown that ends first.
    pub fn next_countdown(&self) -> Option<(&Key, &Countdown)> {
        let all = self.informers.iter().flat_map(Informer::countdowns);
        all.filter(|(_, countdown)| countdown.until > self.now())
            .min_by_key(|(_, countdown)| countdown.until)
    }

    pub fn meters(&self) -> &Meters {
        &self.meters
    }

    pub fn has_chaos(&self) -> bool {
        self.chaos.is_some()
    }

    pub fn kubelet(&self) -> &Kubelet {
        self.informers.iter().find_map(Informer::controller).expect("the kubelet is never stopped")
    }
}
