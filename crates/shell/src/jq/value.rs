//! JSON as jq holds it: an object keeps the order of its keys, and every number is a float.

use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

use indexmap::IndexMap;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub type Fields = IndexMap<Rc<str>, Value>;

#[derive(Clone, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(Rc<str>),
    Array(Rc<Measured<Vec<Value>>>),
    Object(Rc<Measured<Fields>>),
}

/// Values share their parts, so a small one in memory may be vast to print or to compare.
#[derive(Clone)]
pub struct Measured<T> {
    pub items: T,
    /// The steps that it takes to go through all of it, or more.
    pub size: usize,
    pub depth: usize,
}

pub fn size_of_text(text: &str) -> usize {
    1 + text.len() / 16
}

impl Value {
    pub fn array(items: Vec<Self>) -> Self {
        let size = items.iter().map(Self::size).fold(1, usize::saturating_add);
        let depth = 1 + items.iter().map(Self::depth).max().unwrap_or(0);
        Self::Array(Rc::new(Measured { items, size, depth }))
    }

    pub fn object(items: Fields) -> Self {
        let sizes = items.iter().map(|(key, value)| size_of_text(key) + value.size());
        let size = sizes.fold(1, usize::saturating_add);
        let depth = 1 + items.values().map(Self::depth).max().unwrap_or(0);
        Self::Object(Rc::new(Measured { items, size, depth }))
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Text(text) => size_of_text(text),
            Self::Array(array) => array.size,
            Self::Object(object) => object.size,
            _ => 1,
        }
    }

    pub fn depth(&self) -> usize {
        match self {
            Self::Array(array) => array.depth,
            Self::Object(object) => object.depth,
            _ => 0,
        }
    }

    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Null | Self::Bool(false))
    }

    pub fn type_name(&self) -> &'static str {
        ["null", "boolean", "number", "string", "array", "object"][self.rank()]
    }

    fn rank(&self) -> usize {
        match self {
            Self::Null => 0,
            Self::Bool(_) => 1,
            Self::Number(_) => 2,
            Self::Text(_) => 3,
            Self::Array(_) => 4,
            Self::Object(_) => 5,
        }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Bool(left), Self::Bool(right)) => left.cmp(right),
            // Adding zero makes -0 and 0 one number.
            (Self::Number(left), Self::Number(right)) => (left + 0.0).total_cmp(&(right + 0.0)),
            (Self::Text(left), Self::Text(right)) => left.cmp(right),
            (Self::Array(left), Self::Array(right)) => {
                compare_each(left.items.iter().zip(&right.items))
                    .then(left.items.len().cmp(&right.items.len()))
            }
            (Self::Object(left), Self::Object(right)) => {
                let (left, right) = (sorted(&left.items), sorted(&right.items));
                let keys = left.iter().map(|it| it.0).cmp(right.iter().map(|it| it.0));
                keys.then_with(|| compare_each(left.iter().zip(&right).map(|(a, b)| (a.1, b.1))))
            }
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

fn compare_each<'a>(pairs: impl Iterator<Item = (&'a Value, &'a Value)>) -> Ordering {
    let mut orders = pairs.map(|(left, right)| left.compare(right));
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

fn sorted(fields: &Fields) -> Vec<(&Rc<str>, &Value)> {
    let mut all = Vec::from_iter(fields);
    all.sort_by_key(|(key, _)| *key);
    all
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Number(number as f64)
    }
}

pub struct Json<'a> {
    pub value: &'a Value,
    pub sorts_keys: bool,
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let inner = |value| Json { value, sorts_keys: self.sorts_keys };
        match self.value {
            Value::Null => serializer.serialize_unit(),
            Value::Bool(truth) => serializer.serialize_bool(*truth),
            Value::Number(whole) if whole.fract() == 0.0 && whole.abs() < 1e17 => {
                serializer.serialize_i64(*whole as i64)
            }
            Value::Number(number) => serializer.serialize_f64(number.clamp(f64::MIN, f64::MAX)),
            Value::Text(text) => serializer.serialize_str(text),
            Value::Array(array) => serializer.collect_seq(array.items.iter().map(inner)),
            Value::Object(object) => {
                let fields = if self.sorts_keys {
                    sorted(&object.items)
                } else {
                    object.items.iter().collect()
                };
                serializer.collect_map(fields.into_iter().map(|(key, value)| (key, inner(value))))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(Value::Bool(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let all = std::iter::from_fn(|| items.next_element().transpose());
        all.collect::<Result<_, _>>().map(Value::array)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Value, A::Error> {
        let all = std::iter::from_fn(|| fields.next_entry().transpose());
        all.collect::<Result<_, _>>().map(Value::object)
    }
}
