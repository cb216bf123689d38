//! The handle that a controller holds for one pass. Reading, writing and explaining all go through
//! it, so the explanation is the computation itself.

use k8s_openapi::api::core::v1::Pod;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::json;

use super::Countdown;
use super::recorder::{EventType, Occurrence, Recorder};
use crate::api::patch::Patch;
use crate::api::{
    Api, Change, DeleteOptions, Demand, FieldValidation, Key, Object, Part, Request, Resource,
    Seed, Status, Store, Time, Verb,
};
use crate::text::Message;
use crate::trace::Note;

pub struct Pass<'a> {
    /// What the controller has heard so far. It may lag behind the API server.
    pub cache: &'a Store,
    pub now: Time,
    pub seed: Seed,
    api: &'a mut Api,
    recorder: &'a mut Recorder,
    component: &'static str,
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
}

type Written = Result<Object, Status>;

impl<'a> Pass<'a> {
    pub(super) fn new(
        cache: &'a Store,
        api: &'a mut Api,
        recorder: &'a mut Recorder,
        component: &'static str,
    ) -> Self {
        Self {
            cache,
            now: api.now(),
            seed: api.seed(),
            api,
            recorder,
            component,
            outcome: Outcome::default(),
        }
    }

    pub(super) fn finish(self) -> Outcome {
        self.outcome
    }

    /// Reads many objects from the cache, which takes time.
    pub fn list<T>(&mut self, objects: impl Iterator<Item = T>) -> Vec<T> {
        let objects: Vec<T> = objects.collect();
        self.outcome.work += objects.len() as u64;
        objects
    }

    /// Asks the API server and not the cache, for when a stale answer would do harm.
    pub fn live(&self) -> &Store {
        self.api.store()
    }

    pub fn demand(&self) -> &Demand {
        &self.api.demand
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

    /// Records a part of the working that is shown only when asked for.
    pub fn detail(&mut self, words: Message) {
        self.outcome.notes.push(Note::Detail(words));
    }

    /// Records something done on a node. Writes to the API server record themselves.
    pub fn act(&mut self, words: Message) {
        self.outcome.notes.push(Note::Act(words));
    }

    pub fn create<T: Resource>(&mut self, object: T, words: Option<Message>) -> Written {
        self.write(None, words, |api| api.create(object))
    }

    pub fn update<T: Resource>(&mut self, object: T, words: Message) -> Written {
        self.write(Some(Key::of(&object)), Some(words), |api| api.update(object))
    }

    pub fn update_status<T: Resource>(&mut self, object: T) -> Written {
        self.write(Some(Key::of(&object)), None, |api| api.update_status(object))
    }

    /// Writes a status whatever has become of the rest of the object, as a patch does.
    pub fn patch_status<T: Resource>(&mut self, seen: &T, edit: impl FnOnce(&mut T)) -> Written {
        let key = Key::of(seen);
        let live = self.live().get::<T>(&key).filter(|live| live.uid() == seen.uid());
        let mut object = live.ok_or_else(|| Status::not_found(&key))?.clone();
        edit(&mut object);
        self.update_status(object)
    }

    pub fn patch_meta(
        &mut self,
        key: &Key,
        uid: &str,
        words: Message,
        edit: impl FnOnce(&mut ObjectMeta),
    ) -> Written {
        self.write(Some(key.clone()), Some(words), |api| api.patch_meta(key, uid, edit))
    }

    /// Writes through the `scale` subresource, so that it need not know the kind.
    pub fn scale(&mut self, key: &Key, replicas: i32, words: Message) -> Written {
        let verb =
            Verb::Patch(Part::Scale, Patch::Merge(json!({ "spec": { "replicas": replicas } })));
        let request = Request { key: key.clone(), verb, validation: FieldValidation::Ignore };
        self.write(Some(key.clone()), Some(words), |api| Ok(api.handle(&request)?.object))
    }

    pub fn bind(&mut self, pod: &Pod, node: &str, words: Message) -> Written {
        self.write(Some(Key::of(pod)), Some(words), |api| api.bind(pod, node))
    }

    pub fn delete(&mut self, key: &Key, options: &DeleteOptions, words: Message) -> Written {
        self.write(Some(key.clone()), Some(words), |api| api.delete(key, options))
    }

    fn write(
        &mut self,
        key: Option<Key>,
        words: Option<Message>,
        request: impl FnOnce(&mut Api) -> Written,
    ) -> Written {
        let (old, version) =
            (key.and_then(|key| self.live().object(&key).cloned()), self.api.version());
        let result = request(self.api);
        self.outcome.work += 1;
        match &result {
            Ok(_) if self.api.version() == version => {}
            Ok(object) => {
                let new = self.live().object(object.key()).cloned();
                self.outcome.notes.push(Note::Write(Change { old, new }, words));
            }
            Err(status) => self.outcome.notes.push(Note::Refused(status.clone())),
        }
        result
    }

    pub fn event<T: Resource>(
        &mut self,
        about: &T,
        kind: EventType,
        reason: &'static str,
        message: String,
    ) {
        self.event_on_field(about, None, kind, reason, message);
    }

    /// An Event about one part of an object, such as `spec.containers{app}`.
    pub fn event_on_field<T: Resource>(
        &mut self,
        about: &T,
        field: Option<String>,
        kind: EventType,
        reason: &'static str,
        message: String,
    ) {
        let occurrence = Occurrence { component: self.component, field, kind, reason, message };
        self.recorder.record(self.api, about, occurrence);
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
            self.outcome.countdown = Some(Countdown { until, what });
        }
    }

    /// Says that the object is in the middle of something, so the cluster is not yet at rest.
    pub fn unsettled(&mut self) {
        self.outcome.unsettled = true;
    }
}
