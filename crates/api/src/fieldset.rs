//! Sets of fields, in which the server notes who has said what.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::Items;
use super::patch::{is_set, merge_key};
use super::schema::Shape;

/// Each step is spelled as in `managedFields`: `f:spec`, `k:{"name":"web"}` or `v:"a-finalizer"`.
pub type Path = Vec<String>;
pub type FieldSet = BTreeSet<Path>;

/// Structs that are owned and replaced whole.
pub fn is_atomic(shape: &Shape) -> bool {
    let name = shape.struct_name();
    name.ends_with("Selector") || matches!(name, "RoleRef" | "OwnerReference" | "ObjectReference")
}

/// The same for the maps that are selectors.
pub fn is_atomic_field(owner: &Shape, field: &str) -> bool {
    is_atomic(owner.field(field))
        || matches!(
            (owner.struct_name(), field),
            ("ServiceSpec" | "ReplicationControllerSpec", "selector") | ("PodSpec", "nodeSelector")
        )
}

/// Nobody owns what the server itself keeps in the metadata.
pub fn can_be_owned(path: &[String]) -> bool {
    const KEPT: &str = "name namespace uid resourceVersion generation creationTimestamp selfLink managedFields \
        deletionTimestamp deletionGracePeriodSeconds";
    match path {
        [only] => !["f:apiVersion", "f:kind", "f:metadata"].contains(&only.as_str()),
        [first, second, ..] => {
            first != "f:metadata" || !KEPT.split(' ').any(|it| it == &second[2..])
        }
        [] => false,
    }
}

/// The fields that `new` adds to `old` or changes in it.
pub fn changes(shape: &Shape, old: &Value, new: &Value) -> FieldSet {
    let mut set = FieldSet::new();
    add_changes(shape, old, new, &mut Path::new(), &mut set);
    set
}

fn add_changes(shape: &Shape, old: &Value, new: &Value, path: &mut Path, set: &mut FieldSet) {
    for (name, value) in
        new.as_object().into_iter().flatten().filter(|(name, it)| old[name] != **it)
    {
        let (field, was) = (shape.field(name), &old[name]);
        let id = |item: &Value| item_step(shape, name, item);
        let is_granular = match value {
            Value::Array(_) => id(&Value::Null).is_some(),
            _ => value.is_object() && !is_atomic_field(shape, name),
        };
        path.push(["f:", name].concat());
        if old.get(name).is_none() || !is_granular {
            set.insert(path.clone());
        }
        if is_granular {
            add_changes(field, was, value, path, set);
            let earlier = Vec::from_iter(was.items().iter().map(|item| (id(item), item)));
            for item in value.items() {
                let step = id(item);
                let twin = earlier.iter().find(|(other, _)| *other == step).map(|(_, twin)| *twin);
                path.extend(step);
                if twin.is_none() || (is_atomic(field.item()) && twin != Some(item)) {
                    set.insert(path.clone());
                }
                if !is_atomic(field.item()) {
                    add_changes(field.item(), twin.unwrap_or(&Value::Null), item, path, set);
                }
                path.pop();
            }
        }
        path.pop();
    }
}

/// The step that leads to an item of the list `field` of `owner`, if its items are owned one by one.
pub fn item_step(owner: &Shape, field: &str, item: &Value) -> Option<String> {
    if is_set(owner, field) {
        return Some(format!("v:{item}"));
    }
    let key = merge_key(owner.field(field))?;
    let mut id = json!({ key: item[key] });
    if key == "port" || key == "containerPort" {
        id["protocol"] = item["protocol"].as_str().unwrap_or("TCP").into();
    }
    Some(format!("k:{id}"))
}

/// All that `json` has a say in.
pub fn fields_of(shape: &Shape, json: &Value) -> FieldSet {
    let mut set = FieldSet::new();
    let mut add = |steps: &[&str], inner: FieldSet| {
        let start = || steps.iter().map(|&step| step.to_owned());
        let is_a_member = inner.is_empty() || steps.len() > 1;
        set.extend(is_a_member.then(|| start().collect()));
        set.extend(inner.into_iter().map(|rest| start().chain(rest).collect()));
    };
    for (name, value) in json.as_object().filter(|_| !is_atomic(shape)).into_iter().flatten() {
        let (field, step) = (shape.field(name), format!("f:{name}"));
        match value {
            Value::Array(items) if item_step(shape, name, &Value::Null).is_some() => {
                for item in items {
                    let id = item_step(shape, name, item).unwrap_or_default();
                    add(&[&step, &id], fields_of(field.item(), item));
                }
            }
            _ if is_atomic_field(shape, name) => add(&[&step], FieldSet::new()),
            _ => add(&[&step], fields_of(field, value)),
        }
    }
    set
}

/// A field, if `json` has it.
pub fn find<'a>(json: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(json, |value, step| match step.strip_prefix("f:") {
        Some(name) => value.get(name),
        None => value.get(position(value, step)?),
    })
}

/// The JSON pointer to it.
pub fn locate(json: &Value, path: &[String]) -> Option<String> {
    let (mut pointer, mut value) = (String::new(), json);
    for step in path {
        let name = match step.strip_prefix("f:") {
            Some(name) => name.replace('~', "~0").replace('/', "~1"),
            None => position(value, step)?.to_string(),
        };
        (value, pointer) = (find(value, std::slice::from_ref(step))?, format!("{pointer}/{name}"));
    }
    Some(pointer)
}

/// Of the item that a step leads to.
fn position(list: &Value, step: &str) -> Option<usize> {
    let id: Value = serde_json::from_str(step.get(2..)?).ok()?;
    list.items().iter().position(|item| match id.as_object() {
        Some(id) => id
            .iter()
            .all(|(key, value)| item[key] == *value || (item[key].is_null() && value == "TCP")),
        None => *item == id,
    })
}

pub fn shape_at<'a>(shape: &'a Shape, path: &[String]) -> &'a Shape {
    path.iter().fold(shape, |shape, step| {
        step.strip_prefix("f:").map_or(shape.item(), |name| shape.field(name))
    })
}

/// `.spec.containers[name="web"].image`, as a conflict names it.
pub fn spelled(path: &[String]) -> String {
    let spell = |step: &String| match step.split_at_checked(2).unwrap_or_default() {
        ("f:", name) => format!(".{name}"),
        ("v:", value) => format!("[={value}]"),
        (_, id) => {
            let id: Value = serde_json::from_str(id).unwrap_or_default();
            let terms = id.as_object().into_iter().flatten();
            format!(
                "[{}]",
                Vec::from_iter(terms.map(|(key, value)| format!("{key}={value}"))).join(",")
            )
        }
    };
    path.iter().map(spell).collect()
}

/// In the form `FieldsV1`: a tree, in which `.` marks a member that has members under it.
pub fn encode(set: &FieldSet) -> Value {
    let mut tree = json!({});
    for path in set.iter().rev() {
        let node = path.iter().fold(&mut tree, |node, step| &mut node[step.as_str()]);
        *(if node.is_null() { node } else { &mut node["."] }) = json!({});
    }
    tree
}

pub fn decode(tree: &Value) -> FieldSet {
    fn add(tree: &Value, path: &mut Path, all: &mut Vec<Path>) {
        for (step, inner) in tree.as_object().into_iter().flatten() {
            let (depth, count) = (path.len(), all.len());
            path.extend((step != ".").then(|| step.clone()));
            add(inner, path, all);
            if all.len() == count {
                all.push(path.clone());
            }
            path.truncate(depth);
        }
    }
    let mut all = Vec::new();
    add(tree, &mut Path::new(), &mut all);
    all.into_iter().collect()
}
