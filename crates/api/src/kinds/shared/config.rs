//! What ConfigMaps and Secrets have in common.

use base64::Engine;
use serde_json::Value;

use crate::fields::{Field, Pair, side_by_side};
use crate::kinds::references;
use crate::validation::{Checks, names};
use crate::{Meta, Pod, Subject, Text};
use text::msg;

/// Each argument is the field `immutable`, with the data.
pub fn validate_immutable<T: PartialEq>(
    new: (Option<bool>, T),
    old: Option<(Option<bool>, T)>,
    checks: &mut Checks,
) {
    let Some(old) = old.filter(|old| old.0 == Some(true)) else { return };
    for (path, is_changed) in [("immutable", new.0 != old.0), ("data", new.1 != old.1)] {
        if is_changed {
            checks.forbidden(path, "field is immutable when `immutable` is set");
        }
    }
}

pub fn validate_keys<'a>(keys: impl Iterator<Item = &'a String>, checks: &mut Checks) {
    for key in keys {
        checks.name(format_args!("data[{key}]"), key, names::config_key);
    }
}

pub fn decoded_size(encoded: &Value) -> usize {
    base64::prelude::BASE64_STANDARD.decode(encoded.text()).map_or(0, |bytes| bytes.len())
}

/// Configuration has no status, since no controller works to make it true.
pub fn fields(Subject { object, json, store, .. }: &Subject, mut data: Vec<Field>) -> Vec<Pair> {
    if json.get("immutable").is_some() {
        data.push(Field::of(json, "immutable"));
    }
    let pods = store.within::<Pod>(object.namespace());
    let count = pods.filter(|pod| references(pod).contains(object.key())).count();
    side_by_side(data, vec![msg!("field.no-status").into(), msg!("field.readers", count).into()])
}
