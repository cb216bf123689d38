//! The handle that a controller holds for one pass. Reading, writing and explaining all go through
//! it, so the explanation is the computation itself.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::{Value, json};
use smol_str::SmolStr;

use super::recorder::Recorder;
use super::{Countdown, Troubles};
use crate::trace::{Note, mention};
use api::authorization::Access;
use api::patch::Patch;
use api::{
    Api, DeleteOptions, Demand, EventType, Identity, Key, Kind, Meta, Object, Occurrence, Part,
    Request, Resource, Seed, Status, Store, Time, User, Verb,
};
use text::{Message, msg};

/// The most details of one sort that a step keeps. The rest are worked out again if asked for.
const DETAILS: usize = 12;
/// How long a controller that may not list waits before it tries again.
const RELIST: Duration = Duration::from_secs(10);

pub struct Pass<'a> {
    /// What the controller has heard so far. It may lag behind the API server.
    pub cache: &'a Store,
    pub now: Time,
    pub seed: Seed,
    api: &'a mut Api,
    user: Arc<User>,
    recorder: &'a mut Recorder,
    troubles: &'a mut Troubles,
    component: &'static str,
    in_full: bool,
    outcome: Outcome,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub notes: Vec<Note>,
    pub wake: Option<(Time, Message)>,
    pub countdown: Option<Countdown>,
    pub unsettled: bool,
    /// Objects read or written.
    pub work: u64,
    /// How many notes it had made when it crashed.
    pub crashed: Option<usize>,
    pub machines: Vec<MachineOrder>,
}

/// What a controller asks of whoever provides the machines.
pub enum MachineOrder {
    Add,
    Remove(String),
    /// Erase the files of this PersistentVolume.
    Scrub(Object),
}

type Written = Result<Object, Status>;

impl<'a> Pass<'a> {
    pub(super) fn new(
        cache: &'a Store,
        api: &'a mut Api,
        user: Arc<User>,
        recorder: &'a mut Recorder,
        troubles: &'a mut Troubles,
        component: &'static str,
        in_full: bool,
    ) -> Self {
        let (now, seed, outcome) = (api.now(), api.seed(), Outcome::default());
        Self { cache, now, seed, api, user, recorder, troubles, component, in_full, outcome }
    }

    pub(super) fn finish(mut self) -> Outcome {
        if let Some(count) = self.outcome.crashed {
            self.outcome.notes.truncate(count);
            self.act(msg!("pass.crash"));
        }
        self.outcome
    }

    /// A controller does nothing until it has listed all that it needs. If it may not, the pass is told why.
    pub(super) fn may_watch(&mut self, needs: impl Fn(&'static Kind) -> bool, about: &Key) -> bool {
        if self.user.may_do_anything() {
            return true;
        }
        let refusal = self.live().kinds().filter(|kind| needs(kind)).find_map(|kind| {
            let all = Key::new(kind, &about.namespace, "");
            ["list", "watch"]
                .iter()
                .find_map(|verb| Access::to(verb, &all).check(&self.user, self.live()).err())
        });
        let Some(refusal) = refusal else { return true };
        self.observe(msg!("pass.cannot-list"));
        self.outcome.notes.push(Note::Refused(refusal));
        self.wake_at(self.now + RELIST, msg!("pass.list-again"));
        false
    }

    pub fn user(&self) -> &User {
        &self.user
    }

    /// For the kubelet, which is another user on each node.
    pub fn act_as(&mut self, user: Arc<User>) {
        self.user = user;
    }

    /// Reads many objects from the cache, which takes time.
    pub fn list<T>(&mut self, objects: impl Iterator<Item = T>) -> Vec<T> {
        let objects: Vec<T> = objects.collect();
        self.outcome.work += objects.len() as u64;
        objects
    }

    /// Takes the time that so many workers need to read so many objects between them.
    pub fn spend(&mut self, objects: usize, workers: usize) {
        self.outcome.work += objects.div_ceil(workers) as u64;
    }

    /// Asks the API server and not the cache, for when a stale answer would do harm.
    pub fn live(&self) -> &Store {
        self.api.store()
    }

    /// For the kubelet, which looks at the network.
    pub(crate) fn api(&self) -> &Api {
        self.api
    }

    pub fn demand(&self) -> &Demand {
        &self.api.demand
    }

    pub fn template_hash(&self, owner: &impl Meta, template: &str, collisions: i32) -> String {
        self.api.pinned_hashes.of(owner.uid(), self.now, template, collisions)
    }

    pub fn uses_expectations(&self) -> bool {
        !self.troubles.no_expectations
    }

    pub fn is_beating(&self, lease: &Key) -> bool {
        self.api.is_beating(lease)
    }

    pub fn start_beating(&mut self, lease: &Key) {
        self.api.set_beating(lease, true);
    }

    pub fn observe(&mut self, words: Message) {
        self.outcome.notes.push(Note::Observe(words));
    }

    pub fn compare(&mut self, words: Message) {
        self.outcome.notes.push(Note::Compare(words));
    }

    /// Records parts of the working that are shown only when asked for.
    pub fn details(&mut self, all: impl Iterator<Item = Message>) {
        self.outcome.notes.extend(all.take(self.room_for_details()).map(Note::Detail));
    }

    pub fn room_for_details(&self) -> usize {
        if self.in_full { usize::MAX } else { DETAILS }
    }

    /// Records something done outside the cluster, or on a node. Writes to the API server record themselves.
    pub fn act(&mut self, words: Message) {
        self.outcome.notes.push(Note::Act(words));
    }

    pub fn order(&mut self, order: MachineOrder, words: Message) {
        if self.outcome.crashed.is_none() {
            self.outcome.machines.push(order);
            self.act(words);
        }
    }

    pub fn error(&mut self, words: Message) {
        self.outcome.notes.push(Note::Error(words));
    }

    pub fn create<T: Resource>(&mut self, object: T, words: Option<Message>) -> Written {
        self.write(words, |api, user| api.create(user, object))
    }

    pub fn update<T: Resource>(&mut self, object: T, words: Message) -> Written {
        self.force_conflict(&Key::of(&object), |live| live.typed() != Some(&object));
        self.write(Some(words), |api, user| api.update(user, object))
    }

    pub fn update_status<T: Resource>(&mut self, object: T) -> Written {
        self.force_conflict(&Key::of(&object), |live| live.typed() != Some(&object));
        self.write(None, |api, user| api.update_status(user, object))
    }

    /// The same as [`Self::update_status`] of an edited copy of `seen`.
    pub fn update_status_of<T: Resource>(
        &mut self,
        seen: &T,
        edit: impl FnOnce(&mut T),
    ) -> Written {
        if self.troubles.conflict {
            let mut object = seen.clone();
            edit(&mut object);
            return self.update_status(object);
        }
        self.write(None, |api, user| api.update_status_of(user, seen, edit))
    }

    /// Writes the status of an object of any kind, unless it says that already.
    pub fn report(&mut self, seen: &Object, status: Value) -> Result<(), Status> {
        let key = seen.key();
        let live = self.live().object(key).filter(|live| live.uid() == seen.uid());
        let Some(mut json) = live.map(Object::to_json).filter(|json| json["status"] != status)
        else {
            return Ok(());
        };
        json["status"] = status;
        self.force_conflict(key, |_| true);
        self.send(key, Verb::Replace(Part::Status, json), None).map(drop)
    }

    /// Writes a status whatever has become of the rest of the object, as a patch does.
    pub fn patch_status<T: Resource>(&mut self, seen: &T, edit: impl FnOnce(&mut T)) -> Written {
        let stored = self.live().named(T::kind(), seen.namespace(), seen.name());
        let found = stored.and_then(|stored| Some((stored.key().clone(), stored.typed::<T>()?)));
        let (key, live) = found
            .filter(|(_, live)| live.uid() == seen.uid())
            .ok_or_else(|| Status::not_found(&Key::of(seen)))?;
        // A patch cannot conflict. Upstream's callers read and update, which can.
        if self.troubles.conflict {
            let mut object = live.clone();
            edit(&mut object);
            return self.update_status(object);
        }
        self.write(None, |api, user| api.patch_status(user, &key, seen.uid(), edit))
    }

    pub fn patch_meta(
        &mut self,
        key: &Key,
        uid: &str,
        words: Message,
        edit: impl FnOnce(&mut ObjectMeta),
    ) -> Written {
        self.write(Some(words), |api, user| api.patch_meta(user, key, uid, edit))
    }

    /// Writes through the `scale` subresource, so that it need not know the kind.
    pub fn scale(&mut self, key: &Key, replicas: i32, words: Message) -> Written {
        let verb =
            Verb::Patch(Part::Scale, Patch::Merge(json!({ "spec": { "replicas": replicas } })));
        self.send(key, verb, Some(words))
    }

    /// Sends JSON, for a kind that has no type here.
    pub fn send(&mut self, key: &Key, verb: Verb, words: Option<Message>) -> Written {
        let request = Request::new(self.user().clone(), key.clone(), verb);
        self.write(words, |api, _| Ok(api.handle(&request)?.object))
    }

    /// The object as a request would leave it.
    pub fn dry_run(&self, key: &Key, verb: Verb) -> Written {
        let request = Request::new(self.user().clone(), key.clone(), verb);
        Ok(self.api.clone().handle(&request)?.object)
    }

    pub fn bind(&mut self, key: &Key, uid: &str, node: &str, words: Message) -> Written {
        self.write(Some(words), |api, user| api.bind(user, key, uid, node))
    }

    pub fn delete(&mut self, key: &Key, options: &DeleteOptions, words: Message) -> Written {
        self.write(Some(words), |api, user| api.delete(user, key, options))
    }

    /// If a conflict is to be forced, lets another writer get in first.
    fn force_conflict(&mut self, key: &Key, would_change: impl FnOnce(&Object) -> bool) {
        if self.troubles.conflict
            && self.can_write()
            && let Some(object) = self.live().object(key).cloned().filter(would_change)
        {
            self.troubles.conflict = false;
            self.api.touch(key);
            self.observe(msg!("pass.overtaken", object = mention(&object)));
        }
    }

    fn can_write(&self) -> bool {
        self.api.is_reachable && self.outcome.crashed.is_none()
    }

    fn write(
        &mut self,
        words: Option<Message>,
        request: impl FnOnce(&mut Api, &User) -> Written,
    ) -> Written {
        let (earlier, version) = (self.api.changes().len(), self.api.version());
        let result = if self.can_write() {
            request(self.api, &self.user)
        } else {
            Err(Status::unreachable())
        };
        self.outcome.work += 1;
        match &result {
            Ok(_) if self.api.version() == version => {}
            Ok(object) => {
                let change = self.api.change_to(object.key(), earlier);
                self.outcome.notes.push(Note::Write(change, words));
                let left = self.troubles.interrupt.take().map(|writes| writes - 1);
                self.troubles.interrupt = left.filter(|&writes| writes > 0);
                self.outcome.crashed = (left == Some(0)).then_some(self.outcome.notes.len());
            }
            Err(status) => self.outcome.notes.push(Note::Refused(status.clone())),
        }
        result
    }

    pub fn event<T: Identity>(
        &mut self,
        about: &T,
        kind: EventType,
        reason: &'static str,
        message: String,
    ) {
        self.event_on_field(about, None, kind, reason, message);
    }

    /// An Event about one part of an object, such as `spec.containers{app}`.
    pub fn event_on_field<T: Identity>(
        &mut self,
        about: &T,
        field: Option<SmolStr>,
        kind: EventType,
        reason: &'static str,
        message: String,
    ) {
        let message = message.into();
        let occurrence = Occurrence { component: self.component, field, kind, reason, message };
        if self.can_write() {
            self.recorder.record(self.api, &self.user, about, occurrence);
        }
    }

    /// Asks for another pass at `at`, unless something wakes the key sooner.
    pub fn wake_at(&mut self, at: Time, why: Message) {
        if self.outcome.wake.as_ref().is_none_or(|(earlier, _)| at < *earlier) {
            self.outcome.wake = Some((at, why));
        }
    }

    /// Shows a wait on screen, until the key's next pass.
    pub fn count_down(&mut self, until: Time, what: Message) {
        if self.outcome.countdown.as_ref().is_none_or(|sooner| until < sooner.until) {
            self.outcome.countdown = Some(Countdown { since: self.now, until, what });
        }
    }

    /// Says that the object is in the middle of something, so the cluster is not yet at rest.
    pub fn unsettled(&mut self) {
        self.outcome.unsettled = true;
    }
}
