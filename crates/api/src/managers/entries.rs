//! Each manager's fields one by one, worked out when they are asked for.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use smol_str::SmolStr;

use super::{Entry, Stored, encoded, fields_set, is_in_status, take_over};
use crate::fieldset::{self, FieldSet, Path};
use crate::kinds::TOKEN_VOLUME_PREFIX;
use crate::{Kind, Object, Part, Pod, Resource};

pub struct OwnedField {
    /// As a conflict spells it.
    pub path: String,
    pub value: Value,
    pub managers: Vec<SmolStr>,
    pub is_in_status: bool,
}

/// The fields of each of `all` that a write to `part` of `json` can affect, or with `None` of every one.
pub(super) fn entries_of<'a>(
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

/// What a pod gets after its writer has been noted: from admission, and from its binding.
fn is_added_to_pod(path: &Path) -> bool {
    let added =
        ["f:nodeName", "f:priority", "f:preemptionPolicy", "f:serviceAccount", "f:qosClass"];
    path.get(1).is_some_and(|step| added.contains(&step.as_str()))
        || path.iter().any(|step| {
            step.contains(TOKEN_VOLUME_PREFIX) || step.contains(crate::kinds::TOKEN_PATH)
        })
}
