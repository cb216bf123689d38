//! Server-side apply: a manager says all that it has an opinion of, and the server merges that in.

use serde_json::{Value, json};

use super::authorization::Access;
use super::fieldset::{self, FieldSet, is_atomic, is_atomic_field, item_step, locate, shape_at};
use super::managers::{Entry, Manager, Managers, encoded, fields_set, take_over};
use super::request::{check_counts, decode};
use super::schema::{self, Shape};
use super::write::Writer;
use super::{
    Api, FieldError, Items, Kind, Meta, Object, Part, Problem, Reason, Request, Status, Time,
    go_json,
};

/// Where a client-side apply keeps what it applied.
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

#[derive(Clone, Debug)]
pub struct Applied {
    /// All that this manager has an opinion of.
    pub configuration: Value,
    /// Whether to take fields from other managers, and not be refused.
    pub force: bool,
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
            Err(_) => {
                Access::to("create", key).check(&request.user, self.store()).map(|()| None)?
            }
            Ok(live) => live.without_split_entries().or_else(|| Some(live.clone())),
        };
        let configuration = checked(request, part, &applied.configuration)?;
        if part == Part::Status && key.kind.pod_spec.is_some() {
            check_counts(key, &configuration["status"])?;
        }
        let manager = Manager { name: request.user.manager.clone(), is_apply: true, part };
        let time = Time::from(&self.now().stamp());
        let mut fields = fieldset::fields_of(shape, &configuration);
        fields.retain(|path| fieldset::can_be_owned(path));

        let before = live.as_ref().map(Object::to_json);
        let (earlier, mut others): (Vec<_>, Vec<_>) =
            (live.iter().flat_map(|live| owners_before_apply(live, part)))
                .partition(|entry| entry.manager == manager);
        let mut json = before.clone().unwrap_or(json!({}));
        let kept: FieldSet =
            others.iter().flat_map(|it| &it.fields).chain(&fields).cloned().collect();
        for path in earlier.iter().flat_map(|entry| &entry.fields) {
            prune(shape, &mut json, path, &kept);
        }
        merge(shape, &mut json, &configuration);
        let taken_over = follow_client_side_apply(
            &manager,
            before.as_ref(),
            &applied.configuration,
            &mut json,
            shape,
        );

        let body = decode(request, json, warnings)?;
        let after = encoded(key.kind, body.as_ref());
        let changed = fields_set(key.kind, before.as_ref(), &after);
        if !applied.force {
            refuse_conflicts(key.kind, &others, &(&(&changed & &fields) - &taken_over))?;
        }
        take_over(&mut others, &(&changed & &fields), &after);
        // An apply that changes nothing is no write.
        let is_repeat = changed.is_empty() && earlier.iter().any(|entry| entry.fields == fields);
        others.push(Entry { manager, time, fields });
        let managers = Some(match &live {
            Some(live) if is_repeat => live.managers().clone(),
            _ => Managers::replacing(live.as_ref(), part, &others),
        });
        let writer = Writer { user: &request.user, part, managers };
        match live {
            None => self.create_body(writer, key.kind, body),
            Some(_) => self.update_part(writer, key, body),
        }
    }
}

/// An object that nobody is known to have written belongs to a manager of that name.
fn owners_before_apply(live: &Object, part: Part) -> Vec<Entry> {
    if !live.field_owners().is_empty() {
        return live.entries_for(Some(part));
    }
    let manager = Manager { name: "before-first-apply".into(), is_apply: false, part: Part::Whole };
    let mut fields = fields_set(live.kind(), None, &live.to_json());
    fields.retain(|path| path[0] != "f:status");
    vec![Entry { manager, time: live.created(), fields }]
}

/// Keeps up the copy that a client-side apply left, so that kubectl can go back to that. Returns the
/// fields that are still as the copy has them, which kubectl may take with no conflict.
fn follow_client_side_apply(
    manager: &Manager,
    before: Option<&Value>,
    sent: &Value,
    json: &mut Value,
    shape: &Shape,
) -> FieldSet {
    let copy = before
        .filter(|_| manager.name == "kubectl")
        .and_then(|it| it["metadata"]["annotations"][LAST_APPLIED].as_str());
    let Some((before, copy)) = before.zip(copy) else { return FieldSet::new() };
    let mut sent = sent.clone();
    if let Some(Value::Object(annotations)) = sent.pointer_mut("/metadata/annotations") {
        annotations.remove(LAST_APPLIED);
    }
    json["metadata"]["annotations"][LAST_APPLIED] = format!("{}\n", go_json(&sent)).into();
    let copy = serde_json::from_str(copy).unwrap_or_default();
    &fieldset::fields_of(shape, &copy) - &fieldset::changes(shape, before, &copy)
}

/// The configuration without what `part` has no say in.
fn checked(request: &Request, part: Part, configuration: &Value) -> Result<Value, Status> {
    let (key, mut json) = (&request.key, configuration.clone());
    if !json["metadata"]["managedFields"].is_null() {
        return Err(Status::new(Reason::BadRequest, "metadata.managedFields must be nil"));
    }
    if let Some(FieldError { path, problem }) = schema::check(key.kind.shape(), &mut json).pop() {
        let path = path.replace('[', ".").replace([']', '"'], "");
        let value = path.split('.').try_fold(configuration, |it, step| {
            it.get(step).or_else(|| it.get(step.parse::<usize>().ok()?))
        });
        let why = match problem {
            Problem::Type { wanted, .. }
                if let Some(value @ (Value::Number(_) | Value::Bool(_))) = value =>
            {
                format!("expected {wanted}, got &value.valueUnstructured{{Value:{value}}}")
            }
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
        if is_atomic_field(shape, name) {
            *old = value.clone();
            continue;
        }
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
        // Items of other managers that came first stay first.
        let first = old.items().iter().take_while(|item| left.contains(item)).count();
        let rest = left.split_off(first);
        *old = left.into_iter().chain(merged).chain(rest).collect();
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

fn refuse_conflicts(kind: &Kind, others: &[Entry], changed: &FieldSet) -> Result<(), Status> {
    let (mut causes, mut lists) = (Vec::new(), Vec::new());
    let mut others = Vec::from_iter(others);
    others.sort_by_key(|entry| &entry.manager.name);
    for Entry { manager: Manager { name, is_apply, part }, fields, .. } in others {
        let mut manager = format!("{name:?}");
        if *part != Part::Whole {
            manager += &format!(" with subresource {:?}", part.name());
        }
        if !is_apply {
            manager += &format!(" using {}", kind.api_version);
        }
        let paths =
            Vec::from_iter(fields.intersection(changed).map(|path| fieldset::spelled(path)));
        lists.extend(
            (!paths.is_empty())
                .then(|| format!("conflicts with {manager}:\n- {}", paths.join("\n- "))),
        );
        let problem = Problem::Rule(format!("conflict with {manager}"));
        causes.extend(paths.into_iter().map(|path| FieldError { path, problem: problem.clone() }));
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
