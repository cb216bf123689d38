//! Creating and updating objects, each on behalf of a user.

use k8s_openapi::api::core::v1::Event;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use super::admission::{Attributes, Operation};
use super::authorization::Access;
use super::compact_event::CompactEvent;
use super::kinds::{self, PodExt};
use super::managers::Managers;
use super::strategy::Body;
use super::validation::{self, Checks};
use super::{
    Api, Identity, Items, Key, Kind, Meta, Object, Occurrence, Part, Pod, Resource, Status, Text,
    Time, User, deletion,
};

type Written = Result<Object, Status>;

/// Who makes a write, and through which subresource.
pub(crate) struct Writer<'a> {
    pub user: &'a User,
    pub part: Part,
    /// Who owns each field afterwards, if the request has settled that.
    pub managers: Option<Managers>,
}

impl<'a> Writer<'a> {
    pub fn of(user: &'a User, part: Part) -> Self {
        Self { user, part, managers: None }
    }

    /// It comes before admission, so nobody owns what a plugin adds.
    fn note(&mut self, old: Option<&Object>, new: Object, now: Time) -> Object {
        let noted =
            || Managers::after_update(new.kind(), old, new.body(), self.user, self.part, now);
        let managers = self.managers.take().unwrap_or_else(noted);
        new.managed_by(managers)
    }
}

impl Api {
    pub fn create<T: Resource>(&mut self, user: &User, object: T) -> Written {
        if !user.is_trusted {
            self.permit(user, "create", &Key::new(T::kind(), object.namespace(), ""), Part::Whole)?;
        }
        self.create_body(Writer::of(user, Part::Whole), T::kind(), Box::new(object))
    }

    /// Writes all but the status. Refused if the object has changed since it was read.
    pub fn update<T: Resource>(&mut self, user: &User, object: T) -> Written {
        let key = Key::of(&object);
        self.permit(user, "update", &key, Part::Whole)?;
        self.update_body(Writer::of(user, Part::Whole), &key, Box::new(object))
    }

    /// Writes the status and the annotations.
    pub fn update_status<T: Resource>(&mut self, user: &User, object: T) -> Written {
        let key = Key::of(&object);
        self.permit(user, "update", &key, Part::Status)?;
        self.update_status_body(Writer::of(user, Part::Status), &key, Box::new(object))
    }

    /// The same for a writer that has no copy of its own: `edit` is given the version that it has `seen`.
    pub fn update_status_of<T: Resource>(
        &mut self,
        user: &User,
        seen: &T,
        edit: impl FnOnce(&mut T),
    ) -> Written {
        let key = &Key::of(seen);
        self.permit(user, "update", key, Part::Status)?;
        self.authorize(user, Operation::UpdateStatus, key)?;
        self.edit_status(user, self.get_unchanged(key, seen)?, edit)
    }

    /// Edits the status of the latest version, as a patch with a uid precondition does.
    pub fn patch_status<T: Resource>(
        &mut self,
        user: &User,
        key: &Key,
        uid: &str,
        edit: impl FnOnce(&mut T),
    ) -> Written {
        self.permit(user, "patch", key, Part::Status)?;
        self.authorize(user, Operation::UpdateStatus, key)?;
        self.edit_status(user, self.get_with_uid(key, uid)?, edit)
    }

    fn edit_status<T: Resource>(
        &mut self,
        user: &User,
        old: Object,
        edit: impl FnOnce(&mut T),
    ) -> Written {
        let mut new = old.clone();
        edit(new.typed_mut().ok_or_else(|| Status::not_found(old.key()))?);
        self.replace_status(Writer::of(user, Part::Status), old, new)
    }

    /// Edits the metadata of the latest version, as a patch with a uid precondition does.
    pub fn patch_meta(
        &mut self,
        user: &User,
        key: &Key,
        uid: &str,
        edit: impl FnOnce(&mut ObjectMeta),
    ) -> Written {
        self.permit(user, "patch", key, Part::Whole)?;
        let mut body = self.get(key)?.body().boxed();
        body.meta_mut().uid = Some(uid.into());
        edit(body.meta_mut());
        self.update_body(Writer::of(user, Part::Whole), key, body)
    }

    /// The `binding` subresource: the one way to give an existing pod a node.
    pub fn bind(&mut self, user: &User, key: &Key, uid: &str, node: &str) -> Written {
        self.authorize(user, Operation::Bind, key)?;
        let mut new = self.get_with_uid(key, uid)?;
        let pod = new.typed_mut::<Pod>().ok_or_else(|| Status::not_found(key))?;
        if let Some(node) = pod.node() {
            let why = format!("pod {} is already assigned to node {node:?}", key.name);
            return Err(Status::conflict(key, &why));
        }
        if pod.is_being_deleted() {
            let why = format!("pod {} is being deleted, cannot be assigned to a host", key.name);
            return Err(Status::conflict(key, &why));
        }
        pod.spec.get_or_insert_default().node = Some(node.into());
        let scheduled = kinds::pod_condition("PodScheduled", Ok(()));
        kinds::set_pod_condition(pod.status.get_or_insert_default(), scheduled, self.now());
        Ok(self.commit(new))
    }

    /// Writes the Event called `key`, of an occurrence that has now been seen `count` times.
    pub fn record_event(
        &mut self,
        user: &User,
        key: &Key,
        about: &impl Identity,
        occurrence: Occurrence,
        count: i32,
    ) -> Written {
        let stored = if count > 1 { self.store().object(key) } else { None };
        if let Some(event) = stored.and_then(Object::as_compact) {
            self.permit(user, "update", key, Part::Whole)?;
            let event = event.repeated(occurrence.message, count, self.now());
            return Ok(self.commit(Object::compact(key.clone(), event)));
        } else if let Some(mut event) = stored.and_then(Object::typed::<Event>).cloned() {
            event.count = Some(count);
            event.message = Some(occurrence.message.into());
            event.last_timestamp = Some(self.now().stamp());
            return self.update(user, event);
        }
        Access { name: "", ..Access::to("create", key) }.check(user, self.store())?;
        self.authorize(user, Operation::Create, key)?;
        let uid = self.names.uid_seed(key, false);
        let event = CompactEvent::new(about, occurrence, count, uid, self.now());
        let mut new = Object::compact(key.clone(), event);
        let request = Attributes { user, operation: Operation::Create, key, old: None };
        // It is valid by the way that it is made, so only the plugins need to see it.
        self.mutate(&request, &mut new)?;
        self.validate(&request, &new)?;
        self.expire_later(key, self.now());
        Ok(self.commit(new))
    }

    pub(crate) fn permit(
        &self,
        user: &User,
        verb: &str,
        key: &Key,
        part: Part,
    ) -> Result<(), Status> {
        Access::to(verb, key).of(part.name()).check(user, self.store())
    }

    pub(crate) fn create_body(
        &mut self,
        mut writer: Writer,
        kind: &'static Kind,
        mut body: Box<dyn Body>,
    ) -> Written {
        let user = writer.user;
        let prefix = body.meta().generate_name.text();
        let is_generated = body.name().is_empty() && !prefix.is_empty();
        let mut key =
            Key::new(kind, body.namespace(), if is_generated { prefix } else { body.name() });
        self.authorize(user, Operation::Create, &key)?;
        let meta = body.meta_mut();
        if is_generated {
            key = self.generate_name(&key);
            meta.name = Some(key.name.to_string());
        }
        meta.namespace = kind.namespaced.then(|| key.namespace.to_string());
        meta.uid = Some(self.names.uid_seed(&key, is_generated).uid());
        meta.creation_timestamp = Some(self.now().stamp());
        meta.generation = kind.has_generation.then_some(1);
        (meta.deletion_timestamp, meta.deletion_grace_period_seconds) = (None, None);
        body.set_status_from(None);
        body.set_defaults();

        let mut new = writer.note(None, Object::new(key.clone(), body), self.now());
        self.admit(
            &Attributes { user, operation: Operation::Create, key: &key, old: None },
            &mut new,
        )?;
        if let Some(existing) = self.store().object(&key) {
            let mut refusal = Status::already_exists(&key);
            if existing.is_being_deleted() {
                refusal.message.insert_str(0, "object is being deleted: ");
            }
            return Err(refusal);
        }
        if key.is::<Event>() {
            self.expire_later(&key, self.now());
        } else if !is_generated {
            self.names.remember_uid(&new);
        }
        Ok(self.commit(new))
    }

    pub(crate) fn update_part(
        &mut self,
        writer: Writer,
        key: &Key,
        body: Box<dyn Body>,
    ) -> Written {
        match writer.part {
            Part::Status => self.update_status_body(writer, key, body),
            Part::EphemeralContainers => self.update_ephemeral_containers(writer, key, body),
            Part::Whole | Part::Scale => self.update_body(writer, key, body),
        }
    }

    fn update_body(&mut self, mut writer: Writer, key: &Key, mut body: Box<dyn Body>) -> Written {
        let user = writer.user;
        self.authorize(user, Operation::Update, key)?;
        let old = self.get_unchanged(key, body.as_ref())?;
        let (meta, kept) = (body.meta_mut(), old.meta());
        meta.uid.clone_from(&kept.uid);
        meta.namespace.clone_from(&kept.namespace);
        meta.creation_timestamp.clone_from(&kept.creation_timestamp);
        meta.generation = kept.generation;
        meta.deletion_timestamp.clone_from(&kept.deletion_timestamp);
        meta.deletion_grace_period_seconds = kept.deletion_grace_period_seconds;
        meta.finalizers.take_if(|finalizers| finalizers.is_empty());
        meta.owner_references.take_if(|owners| owners.is_empty());
        body.set_resource_version(old.resource_version());
        body.set_status_from(Some(old.body()));

        body.set_defaults();
        let mut new = writer.note(Some(&old), Object::new(old.key().clone(), body), self.now());
        self.admit(
            &Attributes { user, operation: Operation::Update, key, old: Some(&old) },
            &mut new,
        )?;
        if new.body().spec_differs(old.body()) {
            new.body_mut().meta_mut().generation = kept.generation.map(|generation| generation + 1);
        }
        let object = self.replace(old, new);
        self.clean_up_after(key);
        Ok(object)
    }

    fn update_status_body(&mut self, writer: Writer, key: &Key, sent: Box<dyn Body>) -> Written {
        self.authorize(writer.user, Operation::UpdateStatus, key)?;
        let old = self.get_unchanged(key, sent.as_ref())?;
        if key.kind.rules.is_some_and(|rules| !rules.has_status()) {
            return Err(Status::not_found(key));
        }
        let mut new = old.clone();
        let body = new.body_mut();
        body.set_status_from(Some(sent.as_ref()));
        body.meta_mut().annotations.clone_from(&sent.meta().annotations);
        self.replace_status(writer, old, new)
    }

    /// The `ephemeralcontainers` subresource: the one way to add a container to an existing pod.
    fn update_ephemeral_containers(
        &mut self,
        mut writer: Writer,
        key: &Key,
        sent: Box<dyn Body>,
    ) -> Written {
        let user = writer.user;
        self.authorize(user, Operation::Update, key)?;
        let old = self.get_unchanged(key, sent.as_ref())?;
        let (sent, mut new) = (Object::new(key.clone(), sent), old.clone());
        let (Some(sent), Some(pod)) = (sent.typed::<Pod>(), new.typed_mut::<Pod>()) else {
            return Err(Status::no_such_endpoint());
        };
        let mut spec = pod.whole_spec();
        let before = std::mem::replace(
            &mut spec.ephemeral_containers,
            sent.whole_spec().ephemeral_containers,
        );
        let mut checks = Checks::default();
        validation::pod_spec(&spec, "spec", &mut checks);
        validation::ephemeral_update(
            spec.ephemeral_containers.items(),
            before.items(),
            &mut checks,
        );
        checks.verdict(key)?;
        if spec.ephemeral_containers != before {
            pod.metadata.generation = pod.metadata.generation.map(|generation| generation + 1);
            pod.spec = Some(spec.into());
        }
        self.validate(
            &Attributes { user, operation: Operation::Update, key, old: Some(&old) },
            &new,
        )?;
        let new = writer.note(Some(&old), new, self.now());
        Ok(self.replace(old, new))
    }

    /// The mutating plugins, the kind's own rules, and then the validating plugins.
    fn admit(&mut self, request: &Attributes, new: &mut Object) -> Result<(), Status> {
        let (key, old) = (request.key, request.old.map(Object::body));
        self.mutate(request, new)?;
        new.body_mut().admit(old, self)?;
        let mut checks = Checks::default();
        validation::metadata(key.kind, new.meta(), old.map(Meta::meta), &mut checks);
        new.body().validate(old, &mut checks);
        let warnings = || key.kind.deprecation.into_iter().map(String::from).collect();
        checks.verdict(key).map_err(|refusal| Status { warnings: warnings(), ..refusal })?;
        self.validate(request, new).map_err(|refusal| Status {
            warnings: (key.kind.warnings)(new, request.old).into(),
            ..refusal
        })
    }

    fn get_with_uid(&self, key: &Key, uid: &str) -> Written {
        let stored = self.store().object(key).filter(|stored| stored.uid() == uid);
        stored.cloned().ok_or_else(|| Status::not_found(key))
    }

    /// The stored object, if it is still the one that the writer read.
    fn get_unchanged(&self, key: &Key, sent: &dyn Meta) -> Written {
        let stored = self.get(key)?;
        check_uid(stored, sent.meta().uid.as_deref())?;
        if sent.resource_version().is_some_and(|version| Some(version) != stored.resource_version())
        {
            let why = "the object has been modified; please apply your changes to the latest version and try again";
            return Err(Status::conflict(key, why));
        }
        Ok(stored.clone())
    }

    fn replace_status(&mut self, mut writer: Writer, old: Object, new: Object) -> Written {
        let mut checks = Checks::default();
        new.body().validate_status(old.body(), &mut checks);
        checks.verdict(old.key())?;
        let new = writer.note(Some(&old), new, self.now());
        Ok(self.replace(old, new))
    }

    /// Stores the next version. A write that changes nothing wakes nobody.
    pub(crate) fn replace(&mut self, old: Object, new: Object) -> Object {
        if new.body().equals(old.body()) && new.managers().is_like(old.managers()) {
            old
        } else if deletion::is_over(new.body()) {
            self.remove(old);
            new
        } else {
            self.commit(new)
        }
    }
}

/// Guards against writing to a namesake of the object that was meant.
pub(crate) fn check_uid(stored: &Object, uid: Option<&str>) -> Result<(), Status> {
    match uid {
        Some(uid) if uid != stored.uid() => {
            let found = stored.uid();
            let why = format!(
                "Precondition failed: UID in precondition: {uid}, UID in object meta: {found}"
            );
            Err(Status::conflict(stored.key(), &why))
        }
        _ => Ok(()),
    }
}
