//! A write in words, worked out from the two versions of the object.

use serde_json::Value;

use api::kinds::{PodExt, PodSummary};
use api::{Change, Items, Meta, Object, Pod, Text};
use text::{Message, msg};

/// `pod xkfth`, `deployment web`.
pub fn mention(object: &Object) -> Message {
    msg!("object", kind = object.kind().singular(), name = object.short_name())
}

/// As its watcher hears of it: "pod xkfth is being deleted".
pub fn news(change: &Change) -> Message {
    let object = mention(change.object());
    let (old, new) = match (&change.old, &change.new) {
        (None, _) => return msg!("news.created", object),
        (_, None) => return msg!("news.gone", object),
        (Some(old), Some(new)) => (old, new),
    };
    let pods = old.typed::<Pod>().zip(new.typed::<Pod>());
    match (new.controller(), pods) {
        _ if new.is_being_deleted() && !old.is_being_deleted() => msg!("news.deleting", object),
        (None, _) if old.controller().is_some() => msg!("news.released", object),
        (Some(owner), _) if old.controller().is_none() => {
            msg!("news.adopted", object, owner = owner.name)
        }
        (_, Some((old, new))) if old.node() != new.node() => {
            msg!("news.bound", object, node = new.node().unwrap_or_default())
        }
        (_, Some((old, new))) if old.status != new.status => {
            msg!("news.pod-status", object, state = state(new))
        }
        _ => msg!("news.changed", object, fields = changed_fields(old, new)),
    }
}

/// As its writer would put it: "create pod 5625c".
pub fn describe_write(change: &Change) -> Message {
    let object = mention(change.object());
    match (&change.old, &change.new) {
        (None, _) => msg!("write.create", object),
        (Some(old), Some(new)) if old.is_being_deleted() == new.is_being_deleted() => {
            match change.sides::<Pod>() {
                (Some(old), Some(new)) if old.status != new.status => {
                    msg!("write.pod-status", object, state = state(new))
                }
                _ if old.json()["status"] != new.json()["status"] => {
                    msg!("write.status", fields = changed_fields(old, new))
                }
                _ => msg!("write.update", object, fields = changed_fields(old, new)),
            }
        }
        _ => msg!("write.delete", object),
    }
}

fn state(pod: &Pod) -> Message {
    match PodSummary::of(pod).status {
        status if status != "Running" => msg!("state.plain", status),
        status if pod.is_ready() => msg!("state.ready", status),
        status => msg!("state.unready", status),
    }
}

/// `replicas 3 → 4, Available False`, from the first part of the object that changed.
pub fn changed_fields(old: &Object, new: &Object) -> String {
    // Most writes are of a status, and the rest of the object need not be encoded for those.
    let statuses = new.statuses_since(old).filter(|_| old.labels() == new.labels());
    let mut fields = Vec::new();
    if let Some([old, new]) = &statuses {
        differences("status", old, new, &mut fields);
    }
    let parts = [
        "/metadata/labels",
        "/spec",
        "/status",
        "/metadata/finalizers",
        "/metadata/ownerReferences",
        "/data",
        "/endpoints",
        "/metadata/deletionGracePeriodSeconds",
    ];
    for pointer in parts.into_iter().chain(["/metadata/annotations"]) {
        if !fields.is_empty() {
            break;
        }
        let path = || pointer.split('/').skip(1);
        let [old, new] = [old, new].map(|it| path().fold(it.json(), |part, name| &part[name]));
        match path().last().unwrap_or_default() {
            _ if old == new => {}
            // Data may be secret, and the others are long.
            name @ ("data" | "endpoints" | "annotations" | "ownerReferences") => {
                fields.push(name.to_owned())
            }
            name => differences(name, old, new, &mut fields),
        }
    }
    // These two say the least, and are named only when nothing else has changed.
    let is_minor = |field: &String| {
        field.starts_with("observedGeneration") || field.starts_with("unavailable")
    };
    if !fields.iter().all(is_minor) {
        fields.retain(|field| !is_minor(field));
    }
    if fields.is_empty() { "conditions".into() } else { fields.join(", ") }
}

fn differences(name: &str, old: &Value, new: &Value, found: &mut Vec<String>) {
    let shown = |value: &Value| match value {
        Value::Null if old.is_number() || new.is_number() => "0".to_owned(),
        Value::Null => "∅".to_owned(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    match (old, new) {
        _ if old == new || name == "fullyLabeledReplicas" => {}
        _ if name == "conditions" => {
            let before = |now: &Value| old.items().iter().find(|was| was["type"] == now["type"]);
            let flipped = new
                .items()
                .iter()
                .filter(|now| before(now).is_none_or(|was| was["status"] != now["status"]));
            found.extend(
                flipped.map(|now| format!("{} {}", now["type"].text(), now["status"].text())),
            );
        }
        (Value::Object(_), _) | (_, Value::Object(_)) => {
            let names = [old, new]
                .into_iter()
                .filter_map(Value::as_object)
                .flat_map(|fields| fields.keys());
            for name in names.collect::<std::collections::BTreeSet<_>>() {
                differences(name, &old[name], &new[name], found);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| differences(name, old, new, found));
        }
        (Value::Array(_), _) | (_, Value::Array(_)) => found.push(name.to_owned()),
        _ => found.push(format!("{name} {} → {}", shown(old), shown(new))),
    }
}
