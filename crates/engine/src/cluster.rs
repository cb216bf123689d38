//! The clock, the API server and every actor, as one value that can be cloned and stepped.

mod chaos;
mod component;
mod containers;
mod control_plane;
mod log;
mod meters;
mod observed;
mod outcome;
mod playback;
mod traffic;
mod world;

use std::sync::{Arc, LazyLock};

use k8s_openapi::api::core::v1::Event;

use crate::faults::Fault;
use crate::informer::{Countdown, Informer, News};
use crate::node::{self, Kubelet};
use crate::progress;
use crate::trace::{Actor, Cause, Note, Step};
use api::{Api, Change, Key, Reply, Request, Status, Store, Time};
use chaos::Chaos;
pub(crate) use chaos::NAME as CHAOS;
pub use component::Component;
pub use control_plane::{API_SERVER, MAX_NODES, appearance, component_names, definitions};
pub use log::{Lines, Log, Reader};
pub use meters::{Meter, Meters, Sample, Series};
pub use observed::Observation;
pub use outcome::Outcome;
use text::Message;
pub use traffic::Flow;
use traffic::Traffic;
pub use world::World;

/// Raised whenever the same inputs come to another run. `tests/golden/` shows when that is.
pub const ENGINE: u32 = 7;

#[derive(Clone, Debug)]
pub struct Cluster {
    pub(crate) api: Api,
    /// Of passes due at the same time, the first here goes first. The kubelet is last.
    pub(crate) components: Vec<Component>,
    meters: Meters,
    pub(crate) traffic: Traffic,
    chaos: Option<Chaos>,
    /// Every step that it has ever taken. Causes go by this count, which a set-up does not reset.
    serial: u64,
    /// How many of those came before step 1.
    origin: u64,
    /// Whether passes keep every detail.
    in_full: bool,
    world: World,
    /// Whether its steps come from a recording, and its controllers only listen.
    is_in_playback: bool,
    /// Every write of the latest step.
    written: Vec<Change>,
}

/// All that can reach a cluster from outside.
#[derive(Clone, Debug)]
pub enum Input {
    Request(Request),
    Fault(Fault),
    Observation(Observation),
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
        self.serial - self.origin
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn written(&self) -> &[Change] {
        &self.written
    }

    pub(crate) fn next_serial(&self) -> u64 {
        self.serial + 1
    }

    fn informers(&self) -> impl Iterator<Item = &Informer> {
        self.components.iter().filter_map(|component| component.informer.as_ref())
    }

    /// Runs the next pass, if one is due by `limit`. Otherwise moves the clock to `limit`.
    pub fn step(&mut self, limit: Time) -> Option<Step> {
        loop {
            let step = self.advance(limit);
            if step.is_some() || self.now() >= limit {
                return step;
            }
        }
    }

    /// The same, but it also stops when a watch event arrives, or anything else happens between steps.
    pub fn advance(&mut self, limit: Time) -> Option<Step> {
        self.end_playback();
        let chaos = self.chaos.as_ref().map_or(Time::NEVER, |chaos| chaos.next);
        let mut due = self.due_pass();
        if due.is_none() && self.now() < limit.min(chaos) {
            self.advance_to(self.next_deadline().unwrap_or(limit).min(limit));
            due = self.due_pass();
        }
        let Some(index) = due else {
            return if chaos <= limit.min(self.now()) { self.run_chaos() } else { None };
        };
        let (serial, component) = (self.next_serial(), &mut self.components[index]);
        let informer = component.informer.as_mut()?;
        let turn =
            informer.run_pass(&mut self.api, &mut component.troubles, serial, self.in_full)?;
        if turn.crashed {
            component.crash(self.api.now(), serial);
        }
        let actor = Actor::Controller(component.name());
        self.change_machines(turn.machines);
        let parent = turn.parent.checked_sub(self.origin).filter(|&parent| parent > 0);
        Some(Step { parent, ..self.conclude(actor, Some(turn.key), turn.cause, turn.notes) })
    }

    /// The same cluster, but its steps leave out no detail.
    pub fn in_full(self) -> Self {
        Self { in_full: true, ..self }
    }

    /// The first component that has a pass to run now.
    fn due_pass(&self) -> Option<usize> {
        let is_due =
            |informer: &Informer| informer.next_pass().is_some_and(|due| due <= self.now());
        self.components.iter().position(|component| component.informer.as_ref().is_some_and(is_due))
    }

    /// When something next happens by itself, if anything ever does.
    pub fn next_deadline(&self) -> Option<Time> {
        let passes = self.informers().filter_map(Informer::next_pass);
        let chaos = self.chaos.as_ref().map(|chaos| chaos.next);
        soonest([soonest(passes.map(Some)), self.next_event(), chaos])
    }

    fn next_event(&self) -> Option<Time> {
        let components = soonest(self.components.iter().map(Component::next_event));
        soonest([components, self.next_program(), self.next_network_change()])
    }

    /// Moves the clock to just before whatever happens at `time`. No pass may be due sooner.
    pub fn wait_until(&mut self, time: Time) {
        while self.now() < time {
            self.advance_to(self.next_event().unwrap_or(time).min(time));
        }
    }

    fn advance_to(&mut self, time: Time) {
        if !self.is_observed() {
            self.read_meters(time);
        }
        self.api.advance_to(time);
        for component in &mut self.components {
            if component.needs_supervising() {
                component.supervise(&self.api, self.serial);
            }
            if let Some(informer) = &mut component.informer
                && informer.watch().is_busy()
            {
                informer.receive(&self.api);
            }
        }
        self.run_programs(None);
        self.update_traffic();
    }

    /// Takes an API request as a step of its own, whether or not it is granted.
    pub fn request(
        &mut self,
        command: Arc<str>,
        request: &Request,
    ) -> (Step, Result<Reply, Status>) {
        self.end_playback();
        let result = self.api.handle(request);
        let written = self.api.changes().iter().cloned().map(|change| Note::Write(change, None));
        let notes = written.chain(result.as_ref().err().cloned().map(Note::Refused)).collect();
        let subject = result.as_ref().map_or(&request.key, |reply| reply.object.key()).clone();
        (self.conclude(Actor::You, Some(subject), Cause::Command(command), notes), result)
    }

    /// A fault that cannot happen changes nothing, and is no step.
    pub fn fault(&mut self, command: Arc<str>, fault: &Fault) -> Result<Step, Message> {
        if self.is_in_playback {
            fault.apply(&mut self.clone())?;
            self.end_playback();
        }
        let (subject, effect) = (fault.subject().cloned(), fault.apply(self)?);
        Ok(self.conclude(Actor::You, subject, Cause::Command(command), vec![Note::Act(effect)]))
    }

    fn conclude(
        &mut self,
        actor: Actor,
        subject: Option<Key>,
        cause: Cause,
        notes: Vec<Note>,
    ) -> Step {
        let (changes, serial) = (self.api.take_changes(), self.next_serial());
        self.notify(&changes, serial);
        for change in &changes {
            self.follow_add_ons(change);
        }
        let acts_on_nodes = match actor {
            Actor::Controller(name) => [node::DEFINITION.name, CHAOS].contains(&name),
            _ => true,
        };
        self.note_for_traffic(&changes, subject.as_ref().filter(|_| acts_on_nodes));
        if subject.is_none() || actor == Actor::Controller(CHAOS) {
            self.make_all_traffic_stale();
        }
        self.run_programs(Some(serial));
        self.meters.end_step();
        progress::count_a_step();
        (self.serial, self.written) = (serial, changes);
        Step {
            number: self.position(),
            time: self.now(),
            actor,
            subject,
            cause,
            parent: None,
            notes,
        }
    }

    /// Sends the writes of a step to all who watch them. Nobody watches Events.
    fn notify(&mut self, changes: &[Change], step: u64) {
        let is_watched = |change: &&Change| !change.object().key().is::<Event>();
        if !changes.iter().any(|change| is_watched(&change)) {
            return;
        }
        let (store, now) = (Arc::new(self.store().without_events()), self.now());
        let news =
            |change: &Change| News { change: change.clone(), store: store.clone(), step }.into();
        let all = Vec::from_iter(changes.iter().filter(is_watched).map(news));
        for Component { informer, troubles, .. } in &mut self.components {
            if let Some(informer) = informer {
                informer.notify(&all, now, troubles);
            }
        }
    }

    /// Whether all that remains is retries and timers. See `settle` in `docs/commands.md`.
    pub fn is_at_rest(&self) -> bool {
        self.informers().all(Informer::is_at_rest) && self.kubelet().proxy.next_arrival().is_none()
    }

    /// How many objects are waiting for a pass or are in the middle of something.
    pub fn backlog(&self) -> usize {
        self.informers().map(Informer::backlog).sum()
    }

    pub fn countdown(&self, key: &Key) -> Option<&Countdown> {
        self.informers().find_map(|informer| informer.countdowns().get(key))
    }

    /// The countdown that ends first, with the object that waits, if it is not a controller that does.
    pub fn next_countdown(&self) -> Option<(Option<&Key>, Countdown)> {
        let all = self.informers().flat_map(Informer::countdowns);
        let running = all.filter(|(_, countdown)| countdown.until > self.now());
        let soonest = running
            .min_by_key(|(_, countdown)| countdown.until)
            .map(|(key, countdown)| (Some(key), countdown.clone()));
        let restarts =
            self.components().filter_map(|component| Some((None, component.countdown()?)));
        restarts.chain(soonest).min_by_key(|(_, countdown)| countdown.until)
    }

    pub fn meters(&self) -> &Meters {
        &self.meters
    }

    pub fn kubelet(&self) -> &Kubelet {
        /// An observed cluster has none at work.
        static IDLE: LazyLock<Kubelet> = LazyLock::new(Kubelet::default);
        let last = self.components.last().and_then(|kubelet| kubelet.informer.as_ref());
        last.and_then(Informer::controller::<Kubelet>).unwrap_or_else(|| &IDLE)
    }
}

/// It is asked of every component several times a step, and this is quicker than `min`.
fn soonest(times: impl IntoIterator<Item = Option<Time>>) -> Option<Time> {
    let sooner = |best: Time, time: Option<Time>| best.min(time.unwrap_or(Time::NEVER));
    Some(times.into_iter().fold(Time::NEVER, sooner)).filter(|&time| time != Time::NEVER)
}
