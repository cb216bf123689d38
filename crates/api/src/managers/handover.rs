//! Controllers that take turns at a status. The versions are compared only when the turn has
//! passed, and the first time not until somebody asks.

use std::sync::OnceLock;

use serde_json::{Value, json};

use super::entries::entries_of;
use super::{Entry, Fields, Managers, Stored, encoded, fields_set, take_over};
use crate::strategy::{Body, encoded_status};
use crate::{Kind, Object, Part, fieldset};

#[derive(Debug)]
pub(super) struct Handover {
    before: Object,
    after: Box<dyn Body>,
    left: OnceLock<Option<String>>,
}

impl Handover {
    /// What the first controller still owns, if anything.
    pub fn left(&self) -> Option<&str> {
        self.left.get_or_init(|| self.compare()).as_deref()
    }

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

impl Managers {
    /// After `next` has written a status that another controller wrote last.
    pub(super) fn handed_over(old: &Object, new: &dyn Body, next: Stored) -> Self {
        if old.managers().all().iter().any(|it| it.fields.is_some()) {
            Self::compared_now(old, new, next)
        } else if new.equals(old.body()) {
            old.managers().clone()
        } else {
            Self::compared_later(old, new, next)
        }
    }

    fn compared_later(old: &Object, new: &dyn Body, second: Stored) -> Self {
        let handover = Handover { before: old.clone(), after: new.boxed(), left: OnceLock::new() };
        let fields = Some(Fields::Left(handover.into()));
        let all = old.managers().all().iter().cloned();
        let (first, others): (Vec<_>, Vec<_>) = all.partition(|it| it.manager.writes_status());
        let first = first.into_iter().map(|first| Stored { fields: fields.clone(), ..first });
        Self::holding(first.chain(others).chain([second]))
    }

    /// Only the first handover may wait, or the versions would pile up.
    fn compared_now(old: &Object, new: &dyn Body, next: Stored) -> Self {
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
}

/// An object that has its status at least.
fn status_alone(kind: &Kind, body: &dyn Body) -> Value {
    match encoded_status(kind, body) {
        Some(status) => Value::from_iter([("metadata", json!({})), ("status", status)]),
        None => encoded(kind, body),
    }
}
