//! Taking out of a real cluster's object what means nothing in another cluster.

use serde_json::Value;

/// Removes the fields at these JSON pointers, where they exist.
pub fn remove_fields(json: &mut Value, pointers: &[&str]) {
    for pointer in pointers {
        let (parent, name) = pointer.rsplit_once('/').unwrap_or_default();
        if let Some(Value::Object(fields)) = json.pointer_mut(parent) {
            fields.remove(&name.replace("~1", "/"));
        }
    }
}
