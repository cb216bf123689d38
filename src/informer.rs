//! What every controller stands on: its cache, its work queue, and the handle for one pass.

mod pass;
mod queue;
mod recorder;

use std::any::Any;
use std::fmt::Debug;
use std::time::Duration;

use dyn_clone::DynClone;
use imbl::{OrdMap, OrdSet, Vector};

use crate::api::{Api, Change, Key, Kind, Status, Store, Time};
use crate::text::Message;
use crate::trace::{Cause, Note};
pub use pass::Pass;
use queue::Queue;
pub use recorder::EventType;
use recorder::Recorder;

/// How long a change takes to reach a watcher.
const WATCH_LATENCY: Duration = Duration::from_millis(1);
/// A pass lasts this long, and a millisecond more for every so many objects read or written.
/// Changes that arrive meanwhile merge in the queue, which keeps a large rollout from being quadratic.
const SHORTEST_PASS: Duration = Duration::from_millis(2);
const OBJECTS_PER_MILLISECOND: u64 = 10;

pub trait Controller: DynClone + Any + Debug + Send + Sync {
    fn name(&self) -> &'static str;

    /// The component that its Events come from.
    fn component(&self) -> &'static str {
        self.name()
    }

    fn watches(&self, kind: &'static Kind) -> bool;

    /// Names the objects that deserve a pass because of `change`, which the cache already holds.
    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key>;

    /// Looks at one object as it is now, and acts on the gap. An error means: retry later.
    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status>;

    /// Whether each key has a worker of its own, so that no pass waits for another.
    fn is_parallel(&self) -> bool {
        false
    }
}
dyn_clone::clone_trait_object!(Controller);

/// A wait that is worth showing, such as a grace period.
#[derive(Clone, Debug)]
pub struct Countdown {
    pub until: Time,
    pub what: Message,
}

/// A running controller. Dropping it is stopping its process: all that it knew is gone.
#[derive(Clone, Debug)]
pub struct Informer {
    controller: Box<dyn Controller>,
    cache: Store,
    /// Changes on their way, by the time at which they arrive. Each comes with the store as its
    /// step left it, which then serves as the cache: twenty caches share one copy.
    inbox: Vector<(Time, Change, Store)>,
    queue: Queue,
    recorder: Recorder,
    busy_until: Time,
    countdowns: OrdMap<Key, Countdown>,
    unsettled: OrdSet<Key>,
}

impl Informer {
    /// Lists all that the controller watches, and queues it.
    pub fn start(controller: Box<dyn Controller>, api: &Api) -> Self {
        let (inbox, queue, recorder, busy_until, countdowns, unsettled) = Default::default();
        let cache = api.store().clone();
        let mut informer =
            Self { controller, cache, inbox, queue, recorder, busy_until, countdowns, unsettled };
        for object in api.store().iter() {
            if informer.controller.watches(object.kind()) {
                let keys = informer
                    .controller
                    .handle(&Change { old: None, new: Some(object.clone()) }, &informer.cache);
                keys.into_iter().for_each(|key| informer.queue.add(key, api.now(), Cause::Started));
            }
        }
        informer
    }

    pub fn name(&self) -> &'static str {
        self.controller.name()
    }

    pub fn controller<C: Controller>(&self) -> Option<&C> {
        (self.controller.as_ref() as &dyn Any).downcast_ref()
    }

    pub fn controller_mut<C: Controller>(&mut self) -> Option<&mut C> {
        (self.controller.as_mut() as &mut dyn Any).downcast_mut()
    }

    /// Queues a key for a reason that came from outside the API server.
    pub fn wake(&mut self, key: Key, at: Time, why: Message) {
        self.unsettled.insert(key.clone());
        self.queue.add(key, at, Cause::Timer(why));
    }

    pub fn notify(&mut self, change: &Change, store: &Store, now: Time) {
        if self.controller.watches(change.object().kind()) {
            self.inbox.push_back((now + WATCH_LATENCY, change.clone(), store.clone()));
        }
    }

    pub fn next_arrival(&self) -> Option<Time> {
        self.inbox.front().map(|(arrival, ..)| *arrival)
    }

    pub fn next_pass(&self) -> Option<Time> {
        self.queue.next_due().map(|due| due.max(self.busy_until))
    }

    /// Takes in the changes that have arrived by `now`.
    pub fn receive(&mut self, now: Time) {
        while self.next_arrival().is_some_and(|arrival| arrival <= now) {
            let Some((_, change, store)) = self.inbox.pop_front() else { break };
            self.cache = store;
            for key in self.controller.handle(&change, &self.cache) {
                self.queue.add(key, now, Cause::Watch { change: change.clone(), more: 0 });
            }
        }
    }

    /// Reconciles the first key in the queue.
    pub fn run_pass(&mut self, api: &mut Api) -> Option<(Key, Cause, Vec<Note>)> {
        let (key, cause) = self.queue.pop()?;
        let now = api.now();
        let mut pass = Pass::new(&self.cache, api, &mut self.recorder, self.controller.component());
        let result = self.controller.reconcile(&key, &mut pass);
        let outcome = pass.finish();

        match result {
            Ok(()) => self.queue.forget(&key),
            Err(_) => self.queue.retry(key.clone(), now),
        }
        if let Some((at, why)) = outcome.wake {
            self.queue.add(key.clone(), at, Cause::Timer(why));
        }
        match outcome.countdown {
            Some(countdown) => self.countdowns.insert(key.clone(), countdown),
            None => self.countdowns.remove(&key),
        };
        if outcome.unsettled {
            self.unsettled.insert(key.clone())
        } else {
            self.unsettled.remove(&key)
        };
        if !self.controller.is_parallel() {
            self.busy_until =
                now + SHORTEST_PASS + Duration::from_millis(outcome.work / OBJECTS_PER_MILLISECOND);
        }
        Some((key, cause, outcome.notes))
    }

    /// How many objects are waiting for a pass or in the middle of something.
    pub fn backlog(&self) -> usize {
        self.queue.urgent() + self.unsettled.len()
    }

    pub fn is_at_rest(&self) -> bool {
        self.inbox.is_empty() && self.backlog() == 0
    }

    pub fn countdowns(&self) -> &OrdMap<Key, Countdown> {
        &self.countdowns
    }
}
