//! Objects as a script sees them, and a script's maps as JSON.

use rhai::{Dynamic, Engine, Map};
use serde_json::Value;

use api::kinds::{PodExt, is_fulfilled};
use api::{Change, Meta, Object, Pod};
use text::{Message, msg};

const DEEPEST: usize = 32;

/// An object stays whole and read-only. Only the part that is asked for becomes a map.
pub fn register(engine: &mut Engine) {
    let part = |object: &mut Object, name: &str| match &object.json()[name] {
        Value::Null if matches!(name, "spec" | "status") => Map::new().into(),
        part => to_script(part),
    };
    let is_active =
        |object: &mut Object| object.typed().map_or(!object.is_being_deleted(), Pod::is_active);
    let is_ready =
        |object: &mut Object| object.typed().map_or_else(|| is_fulfilled(object), Pod::is_ready);
    engine
        .register_type_with_name::<Object>("Object")
        .register_indexer_get(part)
        .register_fn("to_string", |object: &mut Object| object.key().to_string())
        .register_fn("to_debug", |object: &mut Object| object.key().to_string())
        .register_fn("is_active", is_active)
        .register_fn("is_ready", is_ready);
}

/// In the form that a watch gives it.
pub fn event(change: &Change) -> Dynamic {
    Map::from([
        ("type".into(), change.event_type().into()),
        ("object".into(), Dynamic::from(change.object().clone())),
    ])
    .into()
}

fn to_script(json: &Value) -> Dynamic {
    match json {
        Value::Null => Dynamic::UNIT,
        Value::Bool(truth) => (*truth).into(),
        Value::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().unwrap_or_default().into(), Dynamic::from),
        Value::String(text) => text.into(),
        Value::Array(items) => Dynamic::from_array(items.iter().map(to_script).collect()),
        Value::Object(fields) => {
            Map::from_iter(fields.iter().map(|(name, value)| (name.into(), to_script(value))))
                .into()
        }
    }
}

pub fn to_json(map: Map) -> Result<Value, Message> {
    convert(map.into(), DEEPEST)
}

fn convert(value: Dynamic, depth: usize) -> Result<Value, Message> {
    let depth = depth.checked_sub(1).ok_or_else(|| msg!("yaml.too-deep", limit = DEEPEST))?;
    let value = value.flatten();
    if value.is_map() {
        let fields = value.cast::<Map>().into_iter();
        fields.map(|(name, value)| Ok((name.to_string(), convert(value, depth)?))).collect()
    } else if value.is_array() {
        value.cast::<rhai::Array>().into_iter().map(|item| convert(item, depth)).collect()
    } else {
        (value.as_unit().map(|()| Value::Null))
            .or(value.as_bool().map(Value::from))
            .or(value.as_int().map(Value::from))
            .or(value.as_float().map(Value::from))
            .or_else(|_| value.into_string().map(Value::from))
            .map_err(|kind| {
                msg!("scripted.not-data", kind = kind.rsplit(':').next().unwrap_or(kind))
            })
    }
}
