//! Server-side apply. Fields are tracked only for those who apply: any other writer takes a field
//! from its owners, and is not noted as its new one.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{FieldsV1, ManagedFieldsEntry};
use serde_json::{Value, json};

use super::fieldset::{self, FieldSet, is_atomic, item_step, locate, shape_at};
use super::object::Body;
use super::request::{check_counts, decode};
use super::schema::{self, Shape};
use super::{
    Api, FieldError, Items, Kind, Meta, Object, Part, Problem, Reason, Request, Status, Text, Time,
};

/// The metadata that nobody owns.
const UNOWNED: [&str; 8] = [
    "name",
    "namespace",
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "selfLink",
    "managedFields",
];

#[derive(Clone, Debug)]
pub struct Applied {
    /// All that this manager has an opinion of.
    pub configuration: Value,
    pub manager: String,
    /// Whether to take fields from other managers, and not be refused.
    pub force: bool,
}

fn owned_by(entry: &ManagedFieldsEntry) -> FieldSet {
    entry.fields_v1.as_ref().map(|tree| fieldset::decode(&tree.0)).unwrap_or_default()
}

impl Api {
    pub(crate) fn apply(
        &mut self,
        request: &Request,
        part: Part,
        applied: &Applied,
        warnings: &mut Vec<String>,
    ) -> Result<Object, Status> {
        let (key, shape) = (&request.key, request.key.kind.shape());
        let live = match self.get(key) {
            Err(missing) if part != Part::Whole => return Err(missing),
            found => found.ok().cloned(),
        };
        let configuration = checked(request, part, &applied.configuration)?;
        if part == Part::Status && key.kind.pod_spec.is_some() {
            check_counts(key, &configuration["status"])?;
        }
        let subresource = (part == Part::Status).then(|| "status".to_owned());
        let entries = live.as_ref().map_or(&[][..], |live| live.meta().managed_fields.items());
        let is_mine = |entry: &ManagedFieldsEntry| {
            entry.manager.text() == applied.manager && entry.subresource == subresource
        };
        let others = || entries.iter().filter(|entry| !is_mine(entry));
        let mut mine = fieldset::fields_of(shape, &configuration);
        mine.retain(|path| match &path[..] {
            [only] => !["f:apiVersion", "f:kind", "f:metadata"].contains(&only.as_str()),
            [first, second, ..] => first != "f:metadata" || !UNOWNED.contains(&&second[2..]),
            [] => false,
        });

        let before = live.as_ref().map_or(json!({}), Object::to_json);
        let mut json = before.clone();
        let kept: FieldSet = others().flat_map(owned_by).chain(mine.clone()).collect();
        for path in entries.iter().filter(|entry| is_mine(entry)).flat_map(owned_by) {
            prune(shape, &mut json, &path, &kept);
        }
        merge(shape, &mut json, &configuration);
        let mut body = decode(request, json, warnings)?;
        if live.is_some() && !applied.force {
            let after = encoded(key.kind, body.as_ref());
            refuse_conflicts(others(), &mine, |path| {
                fieldset::is_changed(&before, &after, shape, path)
            })?;
        }

        // It has no time until it is stored. See `settle_ownership`.
        let entry = ManagedFieldsEntry {
            api_version: Some(key.kind.api_version.into()),
            fields_type: Some("FieldsV1".into()),
            fields_v1: Some(FieldsV1(fieldset::encode(&mine))),
            manager: Some(applied.manager.clone()),
            operation: Some("Apply".into()),
            subresource: subresource.clone(),
            time: None,
        };
        let mut entries = Vec::from_iter(others().cloned().chain([entry]));
        entries.sort_by(|a, b| (&a.manager, &a.subresource).cmp(&(&b.manager, &b.subresource)));
        body.meta_mut().managed_fields = Some(entries);
        match (live, part) {
            (None, _) => self.create_body(&request.user, key.kind, body),
            (_, Part::Status) => self.update_status_body(&request.user, key, body),
            (_, Part::EphemeralContainers) => {
                self.update_ephemeral_containers(&request.user, key, body)
            }
            _ => self.update_body(&request.user, key, body),
        }
    }
}

pub(crate) fn remove_managed_fields(object: &mut Value) {
    if let Some(metadata) = object["metadata"].as_object_mut() {
        metadata.remove("managedFields");
    }
}

fn encoded(kind: &Kind, body: &dyn Body) -> Value {
    let mut json = body.encode();
    schema::omit_empty(kind.shape(), &mut json);
    json
}

/// The configuration without what `part` has no say in.
fn checked(request: &Request, part: Part, configuration: &Value) -> Result<Value, Status> {
    let (key, mut json) = (&request.key, configuration.clone());
    if let Some(FieldError { path, problem }) = schema::check(key.kind.shape(), &mut json).pop() {
        let why = match problem {
            Problem::Type { found, wanted, .. } => format!("expected {wanted}, got {found}"),
            Problem::Format(why) | Problem::Rule(why) => why,
            Problem::Unknown { .. } => "field not declared in schema".into(),
        };
        let (kind, name) = (key.kind, &key.name);
        let what = format!(
            "{}/{name}; {}/{}, Kind={}",
            key.namespace,
            kind.group,
            kind.version(),
            kind.name
        );
        return Err(Status::new(
            Reason::Unknown,
            format!("failed to create typed patch object ({what}): .{path}: {why}"),
        ));
    }
    let is_kept = |name: &str| match name {
        "apiVersion" | "kind" | "metadata" => true,
        "status" => part == Part::Status || !key.kind.has_status(),
        _ => part == Part::Whole,
    };
    if let Some(fields) = json.as_object_mut() {
        fields.retain(|name, _| is_kept(name));
    }
    Ok(json)
}

fn merge(shape: &Shape, target: &mut Value, configuration: &Value) {
    let Some(fields) =
        configuration.as_object().filter(|_| target.is_object() && !is_atomic(shape))
    else {
        return *target = configuration.clone();
    };
    for (name, value) in fields {
        let (field, old, id) =
            (shape.field(name), &mut target[name], |item: &Value| item_step(shape, name, item));
        let Some(items) = value.as_array().filter(|_| id(&Value::Null).is_some()) else {
            merge(field, old, value);
            continue;
        };
        let mut left = old.items().to_vec();
        let merged = Vec::from_iter(items.iter().map(|item| {
            let twin = left.iter().position(|other| id(other) == id(item));
            let mut merged = twin.map(|index| left.remove(index)).unwrap_or_default();
            merge(field.item(), &mut merged, item);
            merged
        }));
        *old = merged.into_iter().chain(left).collect();
    }
}

/// Removes a field that its manager no longer names, unless another does. A struct in which
/// nobody names anything goes whole, since only defaults would be left of it.
fn prune(shape: &Shape, json: &mut Value, path: &[String], kept: &FieldSet) {
    let is_abandoned = |start: &[String]| !kept.iter().any(|path| path.starts_with(start));
    let goes_whole = |start: &[String]| {
        let is_shared = matches!(shape_at(shape, start).struct_name(), "" | "ObjectMeta");
        start == path || (start.len() > 1 && !is_shared)
    };
    let starts = (1..=path.len()).map(|length| &path[..length]);
    let abandoned = starts.filter(|start| goes_whole(start)).find(|start| is_abandoned(start));
    if let Some(pointer) = abandoned.and_then(|start| locate(json, start)) {
        let removal = serde_json::from_value(json!([{ "op": "remove", "path": pointer }]));
        // It was just found there.
        let _ = removal.map(|removal: json_patch::Patch| json_patch::patch(json, &removal));
    }
}

fn refuse_conflicts<'a>(
    others: impl Iterator<Item = &'a ManagedFieldsEntry>,
    mine: &FieldSet,
    is_changed: impl Fn(&[String]) -> bool,
) -> Result<(), Status> {
    let (mut causes, mut lists) = (Vec::new(), Vec::new());
    for entry in others {
        let shared = Vec::from_iter(
            owned_by(entry).into_iter().filter(|path| mine.contains(path) && is_changed(path)),
        );
        let (manager, paths) =
            (entry.manager.text(), shared.iter().map(|path| fieldset::spelled(path)));
        let list: String = paths.clone().map(|path| format!("\n- {path}")).collect();
        lists.extend((!shared.is_empty()).then(|| format!("conflicts with {manager:?}:{list}")));
        causes.extend(paths.map(|path| FieldError {
            path,
            problem: Problem::Rule(format!("conflict with {manager:?}")),
        }));
    }
    let message = match &causes[..] {
        [] => return Ok(()),
        [FieldError { path, problem: Problem::Rule(with) }] => {
            format!("Apply failed with 1 conflict: {with}: {path}")
        }
        all => format!("Apply failed with {} conflicts: {}", all.len(), lists.join("\n")),
    };
    Err(Status { causes, ..Status::new(Reason::Conflict, message) })
}

/// Takes each field that a write changes from all but the manager who is applying it, and dates
/// that manager's entry. An apply that changes nothing keeps its date, and so is no write.
pub(crate) fn settle_ownership(
    kind: &Kind,
    old: Option<&dyn Body>,
    body: &mut dyn Body,
    now: Time,
) {
    let Some(mut entries) = body.meta_mut().managed_fields.take() else { return };
    let earlier = old.map_or(&[][..], |old| old.meta().managed_fields.items());
    let (mut before, after) =
        (old.map(|old| encoded(kind, old)).unwrap_or_default(), encoded(kind, body));
    remove_managed_fields(&mut before);
    entries.retain_mut(|entry| {
        let mut owned = owned_by(entry);
        if entry.time.is_some() {
            owned.retain(|path| !fieldset::is_changed(&before, &after, kind.shape(), path));
            entry.fields_v1 = Some(FieldsV1(fieldset::encode(&owned)));
        } else {
            let same = earlier
                .iter()
                .find(|was| ManagedFieldsEntry { time: None, ..(*was).clone() } == *entry);
            entry.time =
                same.filter(|_| before == after).map_or(Some(now.stamp()), |was| was.time.clone());
        }
        !owned.is_empty()
    });
    body.meta_mut().managed_fields = (!entries.is_empty()).then_some(entries);
}
