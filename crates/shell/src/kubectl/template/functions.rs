//! The functions that a template can call.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use base64::prelude::BASE64_STANDARD;
use base64::{DecodeError, Engine};

use super::printf::printf;
use super::value::Value;

/// How many arguments a function takes, if there is one of this name.
pub fn arity(name: &str) -> Option<RangeInclusive<usize>> {
    Some(match name {
        "print" | "println" => 0..=usize::MAX,
        "and" | "or" | "eq" | "index" | "slice" | "exists" | "printf" => 1..=usize::MAX,
        "not" | "len" | "base64decode" => 1..=1,
        "ne" | "lt" | "le" | "gt" | "ge" => 2..=2,
        _ => return None,
    })
}

/// The caller has checked the number of arguments, and has cut `and` and `or` short.
pub fn call<'a>(name: &str, arguments: &[Value<'a>]) -> Result<Value<'a>, String> {
    let text = |text: String| Value::Text(text.into());
    Ok(match (name, arguments) {
        ("and" | "or", [.., last]) => last.clone(),
        ("not", [value]) => Value::Bool(!value.is_true()),
        ("len", [value]) => Value::Int(length(value)? as i64),
        ("index", [value, keys @ ..]) => keys.iter().try_fold(value.clone(), index)?,
        ("exists", [value, keys @ ..]) => {
            let found = keys.iter().try_fold(value.clone(), index);
            Value::Bool(!matches!(found, Err(_) | Ok(Value::Nil)))
        }
        ("slice", [value, bounds @ ..]) => slice(value, bounds)?,
        ("eq", [_]) => return Err("missing argument for comparison".into()),
        ("eq", [value, others @ ..]) => Value::Bool(is_among(value, others)?),
        ("ne", [value, others @ ..]) => Value::Bool(!is_among(value, others)?),
        ("lt", [a, b]) => Value::Bool(compare(a, b)?.is_lt()),
        ("le", [a, b]) => Value::Bool(compare(a, b)?.is_le()),
        ("gt", [a, b]) => Value::Bool(compare(a, b)?.is_gt()),
        ("ge", [a, b]) => Value::Bool(compare(a, b)?.is_ge()),
        ("print", _) => text(print(arguments)),
        ("println", _) => {
            text(Vec::from_iter(arguments.iter().map(Value::to_string)).join(" ") + "\n")
        }
        ("printf", [Value::Text(format), values @ ..]) => text(printf(format, values)),
        ("base64decode", [Value::Text(encoded)]) => text(decode(encoded)?),
        _ => return Err("invalid value; expected string".into()),
    })
}

fn length(value: &Value) -> Result<usize, String> {
    value.length().ok_or_else(|| match value {
        Value::Nil => "reflect: call of reflect.Value.Type on zero Value".into(),
        other => format!("len of type {}", other.go_type()),
    })
}

fn index<'a>(value: Value<'a>, key: &Value) -> Result<Value<'a>, String> {
    match (value, key) {
        (Value::Nil, _) => Err("index of untyped nil".into()),
        (Value::Map(fields), Value::Text(key)) => {
            Ok(fields.get(key.as_ref()).map_or(Value::Nil, Value::from))
        }
        (Value::Map(_), _) => Err(format!("value has type {}; should be string", key.go_type())),
        (Value::List(items), _) => {
            let item = items.get(position(key, items.len())?);
            item.map(Value::from).ok_or("reflect: slice index out of range".into())
        }
        (other, _) => Err(format!("can't index item of type {}", other.go_type())),
    }
}

fn position(key: &Value, length: usize) -> Result<usize, String> {
    let wrong_type = || format!("cannot index slice/array with type {}", key.go_type());
    let number = key.integer().ok_or_else(wrong_type)?;
    let within = usize::try_from(number).ok().filter(|&position| position <= length);
    within.ok_or_else(|| format!("index out of range: {number}"))
}

fn slice<'a>(value: &Value<'a>, bounds: &[Value]) -> Result<Value<'a>, String> {
    let length = value.length().unwrap_or(0);
    let bound = |nth: usize, usual| bounds.get(nth).map_or(Ok(usual), |key| position(key, length));
    let (start, end) = (bound(0, 0)?, bound(1, length)?);
    match value {
        _ if start > end => Err(format!("invalid slice index: {start} > {end}")),
        Value::List(items) => Ok(Value::List(&items[start..end])),
        Value::Text(text) => {
            let part = String::from_utf8_lossy(&text.as_bytes()[start..end]);
            Ok(Value::Text(part.into_owned().into()))
        }
        other => Err(format!("can't slice item of type {}", other.go_type())),
    }
}

fn is_among(value: &Value, others: &[Value]) -> Result<bool, String> {
    for other in others {
        let is_equal = match (value, other) {
            (Value::Nil, Value::Nil) => true,
            (Value::Nil, _) | (_, Value::Nil) => false,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            _ => compare(value, other)?.is_eq(),
        };
        if is_equal {
            return Ok(true);
        }
    }
    Ok(false)
}

fn compare(a: &Value, b: &Value) -> Result<Ordering, String> {
    match (a, b) {
        (Value::Int(a) | Value::Int64(a), Value::Int(b) | Value::Int64(b)) => Ok(a.cmp(b)),
        (Value::Float(a), Value::Float(b)) => Ok(a.total_cmp(b)),
        (Value::Text(a), Value::Text(b)) => Ok(a.cmp(b)),
        (Value::Nil, _) | (_, Value::Nil) => Err("invalid type for comparison".into()),
        _ if a.go_type() == b.go_type() => Err("invalid type for comparison".into()),
        _ => Err(format!("incompatible types for comparison: {} and {}", a.go_type(), b.go_type())),
    }
}

/// A space goes between two values if neither is text.
fn print(values: &[Value]) -> String {
    let (mut output, mut follows_text) = (String::new(), true);
    for value in values {
        let is_text = matches!(value, Value::Text(_));
        output += if is_text || follows_text { "" } else { " " };
        output += &value.to_string();
        follows_text = is_text;
    }
    output
}

fn decode(encoded: &str) -> Result<String, String> {
    let bytes = BASE64_STANDARD.decode(encoded.replace(['\r', '\n'], "")).map_err(|error| {
        let at = match error {
            DecodeError::InvalidByte(at, _) => at,
            _ => encoded.len() / 4 * 4,
        };
        format!("base64 decode failed: illegal base64 data at input byte {at}")
    })?;
    Ok(String::from_utf8_lossy(&bytes).into())
}
