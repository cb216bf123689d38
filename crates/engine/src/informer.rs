//! What every controller stands on: its cache, its work queue, and the handle for one pass.

mod pass;
mod queue;
mod recorder;
mod troubles;
mod watch;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use dyn_clone::DynClone;
use imbl::OrdMap;

use crate::controllers::Definition;
use crate::trace::{Cause, Note};
pub use api::EventType;
use api::{Api, ByKey, Change, Key, Kind, Object, Status, Store, Time, User};
pub use pass::{MachineOrder, Pass};
use queue::Queue;
use recorder::Recorder;
use text::Message;
pub use troubles::Troubles;
pub use watch::{News, Watch};

/// A pass lasts this long, and a millisecond more for every so many objects read or written.
/// Changes that arrive meanwhile merge in the queue, which keeps a large rollout from being quadratic.
const SHORTEST_PASS: Duration = Duration::from_millis(2);
const OBJECTS_PER_MILLISECOND: u64 = 10;

pub trait Controller: DynClone + Any + Debug + Send + Sync {
    fn watches(&self, kind: &'static Kind) -> bool;

    /// Names the objects that deserve a pass because of `change`, which the cache already holds.
    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key>;

    /// Looks at one object as it is now, and acts on the gap. An error means: retry later.
    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status>;

    /// Of the keys that wait for their turn, the highest goes first.
    fn priority(&self, _key: &Key, _cache: &Store) -> i32 {
        0
    }

    /// Whether it cannot work unless it may list and watch a kind.
    fn needs_to_read(&self, kind: &'static Kind) -> bool {
        self.watches(kind)
    }

    /// Whether each key has a worker of its own, so that no pass waits for another.
    fn is_parallel(&self) -> bool {
        false
    }

    /// Whether it lists what exists, when it starts and after its watch has broken. Every controller
    /// in Kubernetes does.
    fn lists(&self) -> bool {
        true
    }

    /// Whether it waits to hear of its own writes before it counts again.
    fn has_expectations(&self) -> bool {
        false
    }
}
dyn_clone::clone_trait_object!(Controller);

/// A wait that is worth showing, such as a grace period.
#[derive(Clone, Debug)]
pub struct Countdown {
    pub since: Time,
    pub until: Time,
    pub what: Message,
}

/// A running controller. Dropping it is stopping its process: all that it knew is gone.
#[derive(Clone, Debug)]
pub struct Informer {
    controller: Box<dyn Controller>,
    definition: &'static Definition,
    user: Arc<User>,
    cache: Arc<Store>,
    watch: Watch,
    queue: Queue,
    recorder: Recorder,
    busy_until: Time,
    countdowns: OrdMap<Key, Countdown>,
    unsettled: ByKey<()>,
}

/// What came of one pass.
pub struct PassResult {
    pub key: Key,
    pub cause: Cause,
    /// The step that brought the cause about.
    pub parent: u64,
    pub notes: Vec<Note>,
    /// Whether the controller died in the middle of it.
    pub crashed: bool,
    pub machines: Vec<MachineOrder>,
}

impl Informer {
    /// Lists all that the controller watches, and queues it. `step` is what made it start.
    pub fn start(
        controller: Box<dyn Controller>,
        definition: &'static Definition,
        account: Option<User>,
        api: &Api,
        step: u64,
    ) -> Self {
        let mut informer = Self {
            controller,
            definition,
            user: account.unwrap_or_else(|| (definition.user)(definition)).into(),
            cache: Arc::default(),
            watch: Watch::default(),
            queue: Queue::default(),
            recorder: Recorder::default(),
            busy_until: Time::default(),
            countdowns: OrdMap::new(),
            unsettled: ByKey::default(),
        };
        informer.list(api, step, |_| Cause::Started);
        informer
    }

    /// Replaces the cache with what exists now, and handles each difference as if it were an event.
    fn list(&mut self, api: &Api, step: u64, cause: fn(Change) -> Cause) {
        if !self.controller.lists() {
            return;
        }
        let stale = std::mem::replace(&mut self.cache, api.store().without_events().into());
        let watched = |change: &Change| self.controller.watches(change.object().kind());
        for change in Vec::from_iter(stale.changes_to(api.store()).filter(watched)) {
            self.handle(&change, api.now(), || cause(change.clone()), step);
        }
    }

    fn handle(&mut self, change: &Change, now: Time, cause: impl Fn() -> Cause, step: u64) {
        for key in self.controller.handle(change, &self.cache) {
            let priority = self.controller.priority(&key, &self.cache);
            self.queue.add_with_priority(key, priority, now, cause(), step);
        }
    }

    /// Looks again at all that is in the cache. It learns nothing new by that.
    pub fn resync(&mut self, now: Time, step: u64) {
        for object in Vec::from_iter(self.cached().cloned()) {
            let change = Change { old: Some(object.clone()), new: Some(object) };
            self.handle(&change, now, || Cause::Resync, step);
        }
    }

    /// The store as the last event that reached it left it.
    pub fn cache(&self) -> &Store {
        &self.cache
    }

    pub fn cached_count(&self) -> usize {
        let watched = self.cache.kinds().filter(|kind| self.controller.watches(kind));
        watched.map(|kind| self.cache.count(kind)).sum()
    }

    fn cached(&self) -> impl Iterator<Item = &Object> {
        self.cache.iter().filter(|object| self.controller.watches(object.kind()))
    }

    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    pub fn queue(&self) -> &Queue {
        &self.queue
    }

    pub fn controller<C: Controller>(&self) -> Option<&C> {
        (self.controller.as_ref() as &dyn Any).downcast_ref()
    }

    pub fn controller_mut<C: Controller>(&mut self) -> Option<&mut C> {
        (self.controller.as_mut() as &mut dyn Any).downcast_mut()
    }

    /// Queues a key for a reason that came from outside the API server.
    pub fn wake(&mut self, key: Key, at: Time, why: Message, step: u64) {
        self.unsettled.insert(key.clone(), ());
        self.set_timer(key, at, why, step);
    }

    /// The same, but the cluster counts as at rest meanwhile.
    pub fn set_timer(&mut self, key: Key, at: Time, why: Message, step: u64) {
        self.queue.add(key, at, Cause::Timer(why), step);
    }

    /// For a controller that polls: puts its next passes down to `step`, whose work they will find.
    pub fn attribute_to(&mut self, step: u64) {
        self.queue.attribute_to(step);
    }

    /// Tells it of the writes of one step.
    #[inline]
    pub fn notify(&mut self, all: &[Arc<News>], now: Time, troubles: &mut Troubles) {
        for news in all.iter().filter(|news| self.controller.watches(news.change.object().kind())) {
            self.watch.send(news, now, troubles);
        }
    }

    /// Lets all that its watch holds up come through.
    pub fn flush_watch(&mut self, now: Time) {
        self.watch.flush(now);
    }

    pub fn next_arrival(&self) -> Option<Time> {
        self.watch.next_arrival()
    }

    pub fn next_pass(&self) -> Option<Time> {
        self.queue.next_due().map(|due| due.max(self.busy_until))
    }

    /// Takes in the changes that have arrived by now.
    pub fn receive(&mut self, api: &Api) {
        while let Some(news) = self.watch.take_arrived(api.now()) {
            if !Arc::ptr_eq(&self.cache, &news.store) {
                self.cache = news.store.clone();
            }
            let cause = || Cause::Watch { change: news.change.clone(), more: 0 };
            self.handle(&news.change, api.now(), cause, news.step);
        }
        if let Some(outage) = self.watch.reopen(api.now(), api.is_reachable) {
            self.list(api, outage.step, |change| Cause::Relisted { change, more: 0 });
        }
    }

    /// What a pass over `key` would come to now.
    pub fn dry_run(&self, key: &Key, api: &Api, troubles: &Troubles) -> Option<Vec<Note>> {
        let mut copy = Self { queue: Queue::default(), ..self.clone() };
        copy.queue.add(key.clone(), api.now(), Cause::Resync, 0);
        let mut troubles = Troubles { interrupt: None, conflict: false, ..troubles.clone() };
        Some(copy.run_pass(&mut api.clone(), &mut troubles, 0, true)?.notes)
    }

    /// Reconciles the first key in the queue, as step number `step`.
    pub fn run_pass(
        &mut self,
        api: &mut Api,
        troubles: &mut Troubles,
        step: u64,
        in_full: bool,
    ) -> Option<PassResult> {
        let (key, cause, parent) = self.queue.pop(api.now())?;
        let (now, component) = (api.now(), self.definition.event_source);
        let user = self.user.clone();
        let mut pass =
            Pass::new(&self.cache, api, user, &mut self.recorder, troubles, component, in_full);
        let result = match pass.may_watch(|kind| self.controller.needs_to_read(kind), &key) {
            true => self.controller.reconcile(&key, &mut pass),
            false => Ok(()),
        };
        let outcome = pass.finish();

        match result {
            Ok(()) => self.queue.forget(&key),
            Err(_) => self.queue.retry(key.clone(), now, step),
        }
        if let Some((at, why)) = outcome.wake {
            // A pass that only looked is no link in a chain of causes.
            let acted = outcome.notes.iter().any(Note::is_action);
            self.queue.add(key.clone(), at, Cause::Timer(why), if acted { step } else { parent });
        }
        self.note_waits(&key, outcome.countdown, outcome.unsettled);
        if !self.controller.is_parallel() {
            self.busy_until =
                now + SHORTEST_PASS + Duration::from_millis(outcome.work / OBJECTS_PER_MILLISECOND);
        }
        Some(PassResult {
            key,
            cause,
            parent,
            notes: outcome.notes,
            crashed: outcome.crashed.is_some(),
            machines: outcome.machines,
        })
    }

    /// Stands in for a pass that a recording holds. Returns the change that had queued the key.
    pub fn skip_pass(
        &mut self,
        key: &Key,
        countdown: Option<Countdown>,
        is_unsettled: bool,
    ) -> Option<Change> {
        self.note_waits(key, countdown, is_unsettled);
        self.queue.remove(key)?.0.change().cloned()
    }

    fn note_waits(&mut self, key: &Key, countdown: Option<Countdown>, is_unsettled: bool) {
        match countdown {
            Some(countdown) => {
                let same = self.countdowns.get(key).filter(|known| known.until == countdown.until);
                let since = same.map_or(countdown.since, |known| known.since);
                self.countdowns.insert(key.clone(), Countdown { since, ..countdown })
            }
            None => self.countdowns.remove(key),
        };
        if is_unsettled {
            self.unsettled.insert(key.clone(), ());
        } else {
            self.unsettled.remove(key);
        }
    }

    pub fn is_unsettled(&self, key: &Key) -> bool {
        self.unsettled.contains_key(key)
    }

    /// How many objects are waiting for a pass or in the middle of something.
    pub fn backlog(&self) -> usize {
        self.queue.urgent() + self.unsettled.count()
    }

    pub fn is_at_rest(&self) -> bool {
        self.watch.in_flight().is_empty() && self.backlog() == 0
    }

    pub fn countdowns(&self) -> &OrdMap<Key, Countdown> {
        &self.countdowns
    }
}
