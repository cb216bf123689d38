//! The values that a template computes with.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde_json::{Map, Value as Json};

use api::schema::go_value;

#[derive(Clone)]
pub enum Value<'a> {
    /// A null, or a field that is not there.
    Nil,
    Bool(bool),
    /// A number from the template. It differs from one of the object only in the name of its type.
    Int(i64),
    Int64(i64),
    Float(f64),
    Text(Cow<'a, str>),
    List(&'a [Json]),
    Map(&'a Map<String, Json>),
}

impl Value<'_> {
    pub fn is_true(&self) -> bool {
        match self {
            Value::Nil => false,
            Value::Bool(truth) => *truth,
            Value::Int(number) | Value::Int64(number) => *number != 0,
            Value::Float(number) => *number != 0.0,
            Value::Text(_) | Value::List(_) | Value::Map(_) => self.length() != Some(0),
        }
    }

    pub fn length(&self) -> Option<usize> {
        match self {
            Value::Text(text) => Some(text.len()),
            Value::List(items) => Some(items.len()),
            Value::Map(fields) => Some(fields.len()),
            _ => None,
        }
    }

    pub fn integer(&self) -> Option<i64> {
        if let Value::Int(number) | Value::Int64(number) = self { Some(*number) } else { None }
    }

    pub fn go_type(&self) -> &'static str {
        match self {
            Value::Nil => "nil",
            Value::Bool(_) => "bool",
            Value::Int(_) => "int",
            Value::Int64(_) => "int64",
            Value::Float(_) => "float64",
            Value::Text(_) => "string",
            Value::List(_) => "[]interface {}",
            Value::Map(_) => "map[string]interface {}",
        }
    }
}

impl<'a> From<&'a Json> for Value<'a> {
    fn from(json: &'a Json) -> Self {
        match json {
            Json::Null => Value::Nil,
            Json::Bool(truth) => Value::Bool(*truth),
            Json::Number(number) => {
                number.as_i64().map_or(Value::Float(number.as_f64().unwrap_or(0.0)), Value::Int64)
            }
            Json::String(text) => Value::Text(text.into()),
            Json::Array(items) => Value::List(items),
            Json::Object(fields) => Value::Map(fields),
        }
    }
}

/// As Go's `%v`.
impl Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Nil => f.write_str("<nil>"),
            Value::Bool(truth) => write!(f, "{truth}"),
            Value::Int(number) | Value::Int64(number) => write!(f, "{number}"),
            Value::Float(number) => write!(f, "{number}"),
            Value::Text(text) => f.write_str(text),
            Value::List(items) => f.write_str(&go_value(&items.to_vec().into())),
            Value::Map(fields) => f.write_str(&go_value(&(*fields).clone().into())),
        }
    }
}
