//! Who owns each field. Every write takes the fields that it changes from whoever had them.
//!
//! Comparing two versions field by field would cost more than all the rest of a controller's write.
//! So a controller that has an object's status, or the rest of it, to itself is noted only by name,
//! and its fields are worked out when they are asked for or when another writer arrives.

mod entries;
mod handover;
mod scale;

use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{FieldsV1, ManagedFieldsEntry};
use serde_json::{Value, json};
use smol_str::SmolStr;

use crate::fieldset::{self, FieldSet, Path};
use crate::strategy::Body;
use crate::{Kind, Meta, Object, Part, Text, Time, User, schema};
pub use entries::OwnedField;
use handover::Handover;

/// An entry that a write to `scale` has made has none.
const NO_TIME: Time = Time::from_seconds(0);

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

impl Fields {
    /// `None` if nothing is left.
    fn text(&self) -> Option<&str> {
        match self {
            Self::Listed(text) => Some(text),
            Self::Left(handover) => handover.left(),
        }
    }
}

impl PartialEq for Fields {
    fn eq(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Left(own), Self::Left(others)) if Arc::ptr_eq(own, others))
            || self.text() == other.text()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub manager: Manager,
    pub(crate) time: Time,
    pub(crate) fields: FieldSet,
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
            time: (time != NO_TIME).then(|| time.stamp()),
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
            time: sent.time.as_ref().map_or(NO_TIME, Time::from),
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

    /// After `user` has written `new`, by any verb but an apply.
    pub(crate) fn after_update(
        kind: &Kind,
        old: Option<&Object>,
        new: &dyn Body,
        user: &User,
        part: Part,
        now: Time,
    ) -> Self {
        let rejoined = old.and_then(Object::without_split_entries);
        let old = rejoined.as_ref().or(old);
        let before = old.map(|old| old.managers().clone()).unwrap_or_default();
        // Upstream does not begin to track an object that has no managers, until it is applied.
        if old.is_some() && before.0.is_none() {
            return before;
        }
        let manager = Manager { name: user.manager.clone(), is_apply: false, part };
        if let Some(old) = old.filter(|_| part == Part::Scale) {
            return Self::after_scaling(old, new, manager);
        }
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

        if let Some(old) = old.filter(|_| may_go_by_name && part == Part::Status) {
            return Self::handed_over(old, new, own);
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
