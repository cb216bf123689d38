//! Who owns each field. Every write takes the fields that it changes from whoever had them.
//!
//! Comparing two versions field by field would cost more than all the rest of a controller's write.
//! So a controller that has an object's status, or the rest of it, to itself is noted only by name,
//! and its fields are worked out when they are asked for or when another writer arrives. Where
//! controllers take turns at a status, the versions are compared only when the turn has passed,
//! and the first time not until somebody asks.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{FieldsV1, ManagedFieldsEntry};
use serde_json::{Value, json};
use smol_str::SmolStr;

use crate::fieldset::{self, FieldSet, Path};
use crate::kinds::TOKEN_VOLUME_PREFIX;
use crate::object::{Body, encoded_status};
use crate::{Kind, Meta, Object, Part, Pod, Resource, Text, Time, User, schema};

/// A copy is a pointer, since most versions of an object have the managers of the one before.
#[derive(Clone, Debug, Default)]
pub(crate) struct Managers(Option<Arc<[Stored]>>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Manager {
    pub name: SmolStr,
    pub(crate) is_apply: bool,
    pub(crate) part: Part,
}

#[derive(Clone, Debug)]
struct Stored {
    manager: Manager,
    time: Time,
    /// `None` for all in its part that nobody else owns.
    fields: Option<Fields>,
}

#[derive(Clone, Debug)]
enum Fields {
    /// `FieldsV1` as text.
    Listed(Arc<str>),
    /// What it had of a status, less what another controller then wrote.
    Left(Arc<Handover>),
}

#[derive(Debug)]
struct Handover {
    before: Object,
    after: Box<dyn Body>,
    left: OnceLock<Option<String>>,
}

impl Fields {
    /// `None` if nothing is left.
    fn text(&self) -> Option<&str> {
        match self {
            Self::Listed(text) => Some(text),
            Self::Left(handover) => handover.left.get_or_init(|| handover.compare()).as_deref(),
        }
    }
}

impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Left(own), Self::Left(others)) if Arc::ptr_eq(own, others))
            || self.text() == other.text()
    }
}

impl Handover {
    fn compare(&self) -> Option<String> {
        let kind = self.before.kind();
        let [was, is] = [self.before.body(), self.after.as_ref()].map(|it| status_alone(kind, it));
        let mut entries =
            entries_of(kind, self.before.managers().all().iter(), Some(Part::Status), &was);
        take_over(&mut entries, &fields_set(kind, Some(&was), &is), &is);
        let left = entries.pop().filter(|entry| !entry.fields.is_empty())?;
        Some(fieldset::encode(&left.fields).to_string())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub manager: Manager,
    pub(crate) time: Time,
    pub(crate) fields: FieldSet,
}

pub struct OwnedField {
    /// As a conflict spells it.
    pub path: String,
    pub value: Value,
    pub managers: Vec<SmolStr>,
    pub is_in_status: bool,
}

impl Manager {
    fn writes_status(&self) -> bool {
        self.part == Part::Status
    }

    /// All but its fields.
    fn in_metadata(&self, kind: &Kind, time: Time) -> ManagedFieldsEntry {
        ManagedFieldsEntry {
            api_version: Some(kind.api_version.into()),
            fields_type: Some("FieldsV1".into()),
            fields_v1: None,
            manager: Some(self.name.to_string()),
            operation: Some(if self.is_apply { "Apply" } else { "Update" }.into()),
            subresource: Some(self.part.name().to_owned()).filter(|name| !name.is_empty()),
            time: Some(time.stamp()),
        }
    }
}

impl Entry {
    fn stored(&self) -> Stored {
        let fields = Some(Fields::Listed(fieldset::encode(&self.fields).to_string().into()));
        Stored { manager: self.manager.clone(), time: self.time, fields }
    }

    fn of(sent: &ManagedFieldsEntry) -> Option<Self> {
        let part = Part::called(sent.subresource.text())?;
        Some(Self {
            manager: Manager {
                name: sent.manager.text().into(),
                is_apply: sent.operation.text() == "Apply",
                part,
            },
            time: sent.time.as_ref().map(Time::from).unwrap_or_default(),
            fields: fieldset::decode(&sent.fields_v1.as_ref()?.0),
        })
    }

    fn in_metadata(&self, kind: &Kind) -> ManagedFieldsEntry {
        let fields_v1 = Some(FieldsV1(fieldset::encode(&self.fields)));
        ManagedFieldsEntry { fields_v1, ..self.manager.in_metadata(kind, self.time) }
    }
}

fn is_in_status(path: &Path) -> bool {
    path.first().is_some_and(|step| step == "f:status")
}

pub(crate) fn encoded(kind: &Kind, body: &dyn Body) -> Value {
    let mut json = body.encode();
    schema::omit_empty(kind.shape(), &mut json);
    json
}

/// An object that has its status at least.
fn status_alone(kind: &Kind, body: &dyn Body) -> Value {
    match encoded_status(kind, body) {
        Some(status) => Value::from_iter([("metadata", json!({})), ("status", status)]),
        None => encoded(kind, body),
    }
}

/// What going from `old` to `new` sets. Go's structs have some fields even when they are empty.
pub(crate) fn fields_set(kind: &Kind, old: Option<&Value>, new: &Value) -> FieldSet {
    let mut empty = json!({ "metadata": {} });
    schema::omit_empty(kind.shape(), &mut empty);
    if let Some(pod_spec) = kind.pod_spec.and_then(|pointer| empty.pointer_mut(pointer)) {
        pod_spec["containers"] = Value::Null;
    }
    let mut fields = fieldset::changes(kind.shape(), old.unwrap_or(&empty), new);
    fields.retain(|path| fieldset::can_be_owned(path));
    fields
}

/// What a pod gets after its writer has been noted: from admission, and from its binding.
fn is_added_to_pod(path: &Path) -> bool {
    let added =
        ["f:nodeName", "f:priority", "f:preemptionPolicy", "f:serviceAccount", "f:qosClass"];
    path.get(1).is_some_and(|step| added.contains(&step.as_str()))
        || path.iter().any(|step| {
            step.contains(TOKEN_VOLUME_PREFIX) || step.contains(crate::kinds::TOKEN_PATH)
        })
}

impl Managers {
    fn all(&self) -> &[Stored] {
        self.0.as_deref().unwrap_or_default()
    }

    fn holding(all: impl Iterator<Item = Stored>) -> Self {
        Self(Some(Arc::from_iter(all)).filter(|all: &Arc<[_]>| !all.is_empty()))
    }

    /// From `metadata.managedFields`, as a client or a recording has it.
    pub(crate) fn of(sent: &[ManagedFieldsEntry]) -> Self {
        Self::holding(sent.iter().filter_map(Entry::of).map(|entry| entry.stored()))
    }

    /// Those of `object`, with `entries` in the place of all that were worked out for them.
    pub(crate) fn replacing(object: Option<&Object>, part: Part, entries: &[Entry]) -> Self {
        let earlier = object.map_or(&[][..], |object| object.managers().all());
        let is_untouched = |it: &&Stored| {
            it.fields.is_none() && it.manager.writes_status() != (part == Part::Status)
        };
        let listed = entries.iter().filter(|entry| !entry.fields.is_empty()).map(Entry::stored);
        Self::holding(listed.chain(earlier.iter().filter(is_untouched).cloned()))
    }

    /// Whether they differ only in what no write is made for.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        fn listed(managers: &Managers) -> Vec<(&Manager, &Fields)> {
            managers
                .all()
                .iter()
                .filter_map(|it| Some((&it.manager, it.fields.as_ref()?)))
                .collect()
        }
        let (own, others) = (listed(self), listed(other));
        own.len() == others.len() && own.iter().all(|entry| others.contains(entry))
    }

    /// After a second controller has written a status that the first had to itself.
    fn handed_over(old: &Object, new: &dyn Body, second: Stored) -> Self {
        let handover = Handover { before: old.clone(), after: new.boxed(), left: OnceLock::new() };
        let fields = Some(Fields::Left(handover.into()));
        let all = old.managers().all().iter().cloned();
        let (first, others): (Vec<_>, Vec<_>) = all.partition(|it| it.manager.writes_status());
        let first = first.into_iter().map(|first| Stored { fields: fields.clone(), ..first });
        Self::holding(first.chain(others).chain([second]))
    }

    /// The same from then on. The versions are compared at once, or they would pile up.
    fn handed_over_again(old: &Object, new: &dyn Body, next: Stored) -> Self {
        let (kind, all) = (old.kind(), old.managers().all());
        let has_status_fields = |it: &&Stored| match &it.fields {
            Some(fields) => fields.text().is_none_or(|text| text.contains(r#""f:status""#)),
            None => it.manager.writes_status(),
        };
        // One who owns a label as well as part of the status needs the whole object.
        let is_mixed = |it: &Stored| {
            let text = it.fields.as_ref().and_then(Fields::text).unwrap_or_default();
            !text.is_empty() && !text.starts_with(r#"{"f:status""#)
        };
        let encode =
            if all.iter().filter(has_status_fields).any(is_mixed) { encoded } else { status_alone };
        let (was, is) = (encode(kind, old.body()), encode(kind, new));
        if was == is {
            return old.managers().clone();
        }
        let (rivals, others): (Vec<_>, Vec<_>) = all.iter().partition(has_status_fields);
        let mut entries = entries_of(kind, rivals.into_iter(), None, &was);
        take_over(&mut entries, &fields_set(kind, Some(&was), &is), &is);
        entries.retain(|entry| entry.manager != next.manager && !entry.fields.is_empty());
        let others = others.into_iter().filter(|it| it.manager != next.manager).cloned();
        Self::holding(others.chain(entries.iter().map(Entry::stored)).chain([next.clone()]))
    }

    /// After `user` has written `new`, by any verb but an apply.
    pub(crate) fn after_update(
        kind: &Kind,
        old: Option<&Object>,
        new: &dyn Body,
        user: &User,
        part: Part,
        now: Time,
    ) -> Self {
        let before = old.map(|old| old.managers().clone()).unwrap_or_default();
        // Upstream does not begin to track an object that has no managers, until it is applied.
        if old.is_some() && before.0.is_none() {
            return before;
        }
        let manager = Manager { name: user.manager.clone(), is_apply: false, part };
        let time = Time::from(&now.stamp());
        let is_rival = |it: &Stored| {
            it.manager != manager && it.manager.writes_status() == manager.writes_status()
        };
        let strays = part == Part::Status
            && old.is_some_and(|old| old.meta().annotations != new.meta().annotations);
        let is_own = |it: &Stored| it.manager == manager && it.fields.is_none();
        let may_go_by_name = user.is_trusted && !strays;
        let own = Stored { manager: manager.clone(), time, fields: None };
        if may_go_by_name && (before.all().iter().any(is_own) || !before.all().iter().any(is_rival))
        {
            if before.all().iter().any(|it| is_own(it) && it.time == time) {
                return before;
            }
            return Self::holding(
                before.all().iter().filter(|it| !is_own(it)).cloned().chain([own]),
            );
        }

        if let Some(old) = old
            && may_go_by_name
            && part == Part::Status
            && before.all().iter().all(|it| it.fields.is_none())
        {
            return if new.equals(old.body()) { before } else { Self::handed_over(old, new, own) };
        }

        if let Some(old) = old.filter(|_| may_go_by_name && part == Part::Status) {
            return Self::handed_over_again(old, new, own);
        }

        let (was, is) = (old.map(|old| encoded(kind, old.body())), encoded(kind, new));
        if was.as_ref() == Some(&is) {
            return before;
        }
        let mut entries = old.map(|old| old.entries_for(Some(part))).unwrap_or_default();
        let mut fields = fields_set(kind, was.as_ref(), &is);
        fields.retain(|path| part == Part::Status || !kind.has_status() || !is_in_status(path));
        take_over(&mut entries, &fields, &is);
        match entries.iter_mut().find(|entry| entry.manager == manager) {
            Some(own) if !fields.is_empty() => {
                own.fields.extend(fields);
                own.time = time;
            }
            Some(_) => {}
            None => entries.push(Entry { manager, time, fields }),
        }
        Self::replacing(old, part, &entries)
    }
}

/// Takes from each entry the fields that have changed, and those that `json` no longer has.
pub(crate) fn take_over(entries: &mut [Entry], changed: &FieldSet, json: &Value) {
    for entry in entries {
        entry.fields.retain(|path| !changed.contains(path) && fieldset::find(json, path).is_some());
    }
}

/// The fields of each of `all` that a write to `part` of `json` can affect, or with `None` of every one.
fn entries_of<'a>(
    kind: &Kind,
    all: impl Iterator<Item = &'a Stored> + Clone,
    part: Option<Part>,
    json: &Value,
) -> Vec<Entry> {
    let mut entries = Vec::from_iter(all.clone().filter_map(|it| {
        let fields = fieldset::decode(&serde_json::from_str(it.fields.as_ref()?.text()?).ok()?);
        Some(Entry { manager: it.manager.clone(), time: it.time, fields })
    }));
    let (has_status, is_a_pod) = (kind.has_status(), kind == Pod::kind());
    for Stored { manager, time, fields } in all {
        if fields.is_some()
            || part.is_some_and(|part| (part == Part::Status) != manager.writes_status())
        {
            continue;
        }
        take_over(&mut entries, &FieldSet::new(), json);
        let mut fields = fields_set(kind, None, json);
        fields.retain(|path| {
            (has_status && is_in_status(path)) == manager.writes_status()
                && !(is_a_pod && is_added_to_pod(path))
                && !entries.iter().any(|entry| entry.fields.contains(path))
        });
        match entries.iter_mut().find(|entry| entry.manager == *manager) {
            Some(own) => {
                own.fields.extend(fields);
                own.time = *time;
            }
            None => entries.push(Entry { manager: manager.clone(), time: *time, fields }),
        }
    }
    entries.retain(|entry| !entry.fields.is_empty());
    entries
}

impl Object {
    /// The entries that a write to `part` can affect, or with `None` all of them.
    pub(crate) fn entries_for(&self, part: Option<Part>) -> Vec<Entry> {
        let json = encoded(self.kind(), self.body());
        entries_of(self.kind(), self.managers().all().iter(), part, &json)
    }

    /// Who owns which of its fields, in upstream's order.
    pub(crate) fn field_owners(&self) -> Vec<Entry> {
        let mut entries = self.entries_for(None);
        entries.sort_by_cached_key(|Entry { manager, time, .. }| {
            (!manager.is_apply, *time, manager.name.clone(), manager.part.name())
        });
        entries
    }

    /// Each value that somebody owns. Those of the managers who own least come first, since they
    /// are the ones who have stepped in.
    pub fn owned_fields(&self) -> Vec<OwnedField> {
        let (mut entries, mut all) = (self.field_owners(), Vec::<OwnedField>::new());
        entries.sort_by_key(|entry| entry.fields.len());
        let mut places = BTreeMap::new();
        for Entry { manager, fields, .. } in &entries {
            for field in fields {
                let value = fieldset::find(self.json(), field);
                let has_parts = || {
                    fields.range(field.clone()..).nth(1).is_some_and(|next| next.starts_with(field))
                };
                let Some(value) = value.filter(|value| !has_parts() && **value != json!({})) else {
                    continue;
                };
                let place = *places.entry(field).or_insert_with(|| {
                    let (path, value) = (fieldset::spelled(field), value.clone());
                    all.push(OwnedField {
                        path,
                        value,
                        managers: Vec::new(),
                        is_in_status: is_in_status(field),
                    });
                    all.len() - 1
                });
                all[place].managers.push(manager.name.clone());
            }
        }
        all
    }

    /// As the API server sends it.
    pub fn to_json_with_managers(&self) -> Value {
        let mut json = self.to_json();
        let entries =
            Vec::from_iter(self.field_owners().iter().map(|it| it.in_metadata(self.kind())));
        if !entries.is_empty() {
            json["metadata"]["managedFields"] = json!(entries);
        }
        json
    }

    /// Those that a recording keeps, as JSON text. The rest would make it several times as large.
    pub(crate) fn managed_fields_to_store(&self) -> Option<String> {
        let entry = |it: &Stored| {
            let fields = it.fields.as_ref()?.text()?;
            let rest = serde_json::to_string(&it.manager.in_metadata(self.kind(), it.time)).ok()?;
            Some([r#"{"fieldsV1":"#, fields, ",", &rest[1..]].concat())
        };
        self.managers().all().iter().filter_map(entry).reduce(|all, next| all + "," + next.as_str())
    }
}
