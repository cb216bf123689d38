//! Reading Kubernetes' protobuf into JSON. A kind's shape gives the types, and a table the numbers.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use k8s_openapi::jiff::Timestamp;
use serde_json::{Map, Value, json};

use api::Items;
use api::schema::Shape;

pub const MEDIA_TYPE: &str = "application/vnd.kubernetes.protobuf";
const MAGIC: &[u8] = b"k8s\0";

static NUMBERS: LazyLock<BTreeMap<String, Value>> =
    LazyLock::new(|| serde_yaml::from_str(assets::PROTOBUF).expect("the tests read the table"));

#[derive(Clone, Copy)]
enum Wire<'a> {
    Number(u64),
    Bytes(&'a [u8]),
}

fn numbers(shape: &Shape) -> Option<&'static Value> {
    let Shape::Struct(definition) = shape else { return None };
    let start = definition.id.rmatch_indices('.').nth(2)?.0;
    NUMBERS.get(&definition.id[start + 1..])
}

pub fn knows(shape: &Shape) -> bool {
    numbers(shape).is_some()
}

/// The object comes in an envelope, with its `apiVersion` and `kind`.
pub fn decode(bytes: &[u8], shape: &Shape) -> Option<Value> {
    let envelope = Wire::Bytes(bytes.strip_prefix(MAGIC)?);
    let (type_meta, mut json) = (envelope.field(1)?, value(envelope.field(2)?, shape)?);
    json["apiVersion"] = value(type_meta.field(1)?, &Shape::String)?;
    json["kind"] = value(type_meta.field(2)?, &Shape::String)?;
    Some(json)
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(10).position(|byte| byte & 0x80 == 0)? + 1;
    Some(
        bytes
            .split_off(..length)?
            .iter()
            .rfold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)),
    )
}

impl<'a> Wire<'a> {
    fn bytes(self) -> Option<&'a [u8]> {
        if let Wire::Bytes(bytes) = self { Some(bytes) } else { None }
    }

    fn integer(self) -> Option<i64> {
        match self {
            Wire::Number(number) => Some(number.cast_signed()),
            Wire::Bytes(bytes) => bytes.is_empty().then_some(0),
        }
    }

    /// Kubernetes has no fields of fixed width.
    fn fields(self) -> Option<Vec<(u64, Self)>> {
        let (mut bytes, mut fields) = (self.bytes()?, Vec::new());
        while !bytes.is_empty() {
            let (tag, number) = (varint(&mut bytes)?, varint(&mut bytes)?);
            let wire = match tag & 7 {
                0 => Wire::Number(number),
                2 => Wire::Bytes(bytes.split_off(..usize::try_from(number).ok()?)?),
                _ => return None,
            };
            fields.push((tag >> 3, wire));
        }
        Some(fields)
    }

    /// One that is left out reads as empty.
    fn field(self, number: u64) -> Option<Self> {
        let found = self.fields()?.into_iter().rfind(|(found, _)| *found == number);
        Some(found.map_or(Wire::Bytes(&[]), |(_, wire)| wire))
    }
}

fn value(wire: Wire, shape: &Shape) -> Option<Value> {
    Some(match shape {
        Shape::String => str::from_utf8(wire.bytes()?).ok()?.into(),
        Shape::Bytes => BASE64_STANDARD.encode(wire.bytes()?).into(),
        Shape::Int32 | Shape::Int64 => wire.integer()?.into(),
        Shape::Bool => (wire.integer()? != 0).into(),
        Shape::Quantity => value(wire.field(1)?, &Shape::String)?,
        Shape::IntOrString if wire.field(1)?.integer()? == 0 => wire.field(2)?.integer()?.into(),
        Shape::IntOrString => value(wire.field(3)?, &Shape::String)?,
        Shape::Time if wire.bytes()?.is_empty() => Value::Null,
        Shape::Time => {
            let nanoseconds = wire.field(2)?.integer()?.try_into().ok()?;
            Timestamp::new(wire.field(1)?.integer()?, nanoseconds).ok()?.to_string().into()
        }
        // JSON, carried as it is.
        Shape::Any => serde_json::from_slice(wire.field(1)?.bytes()?).unwrap_or_default(),
        Shape::Struct(_) => {
            let mut fields = Map::new();
            read_fields(wire, shape, numbers(shape)?, &mut fields)?;
            fields.into()
        }
        Shape::List(item) => wire
            .fields()?
            .into_iter()
            .map(|(_, element)| value(element, item))
            .collect::<Option<_>>()?,
        Shape::Map(_) | Shape::Number => return None,
    })
}

/// A number that 1.34 does not have is passed over, as protobuf intends.
fn read_fields(
    message: Wire,
    shape: &Shape,
    names: &Value,
    fields: &mut Map<String, Value>,
) -> Option<()> {
    for (number, wire) in message.fields()? {
        match names.items().get(usize::try_from(number).ok()?.checked_sub(1)?) {
            Some(inline @ Value::Array(_)) => read_fields(wire, shape, inline, fields)?,
            Some(Value::String(name)) => match shape.field(name) {
                Shape::List(item) => {
                    fields.entry(name).or_insert(json!([])).as_array_mut()?.push(value(wire, item)?)
                }
                Shape::Map(entry) => {
                    let key = str::from_utf8(wire.field(1)?.bytes()?).ok()?;
                    fields.entry(name).or_insert(json!({}))[key] = value(wire.field(2)?, entry)?;
                }
                single => drop(fields.insert(name.clone(), value(wire, single)?)),
            },
            _ => {}
        }
    }
    Some(())
}
