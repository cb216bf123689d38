//! The limits of one run of jq. Memory is paid for in steps too, so one count bounds both.

use std::cell::Cell;
use std::cmp::Ordering;
use std::io;

use super::value::{Fields, Json, Value};
use text::{Message, msg};

const MOST_STEPS: usize = 10_000_000;
pub const DEEPEST_VALUE: usize = 200;
/// In bytes, of one text and of all that is printed.
pub const LONGEST_TEXT: usize = 16 << 20;
/// What an array or an object costs beyond its items, and each field of an object.
pub const OVERHEAD: usize = 4;
/// Of a value in an error.
const LONGEST_SHOWN: usize = 14;

/// Why a filter gives no more values.
pub enum Stop {
    /// The only kind that `try` catches.
    Error(Value),
    Break(usize),
    Undefined(String),
    Refused(Message),
}

pub type Outcome<T = Value> = Result<T, Stop>;

pub fn error(why: impl AsRef<str>) -> Stop {
    Stop::Error(why.as_ref().into())
}

pub fn not_simulated(what: &str) -> Stop {
    Stop::Refused(msg!("sh.not-simulated", what = format!("jq {what}")))
}

pub fn too_large(limit: usize) -> Stop {
    Stop::Refused(msg!("sh.too-large", name = "jq", limit))
}

/// A value as jq's errors show it, such as `string ("a long tex...)`.
pub fn describe(value: &Value) -> String {
    let mut start = String::new();
    add_start(value, &mut start);
    if start.len() > LONGEST_SHOWN {
        start = format!("{}...", &start[..start.floor_char_boundary(LONGEST_SHOWN - 3)]);
    }
    format!("{} ({start})", value.type_name())
}

/// It reads no more of a value than can be shown, since an error costs hardly a step.
fn add_start(value: &Value, start: &mut String) {
    let mut add_all =
        |ends: [char; 2], parts: &mut dyn Iterator<Item = (Option<Value>, &Value)>| {
            start.push(ends[0]);
            for (index, (key, part)) in parts.enumerate() {
                if start.len() > LONGEST_SHOWN {
                    break;
                }
                start.extend((index > 0).then_some(','));
                if let Some(key) = key {
                    add_start(&key, start);
                    start.push(':');
                }
                add_start(part, start);
            }
            start.push(ends[1]);
        };
    let json = match value {
        Value::Array(array) => {
            return add_all(['[', ']'], &mut array.items.iter().map(|it| (None, it)));
        }
        Value::Object(object) => {
            let mut fields =
                object.items.iter().map(|(key, it)| (Some(Value::Text(key.clone())), it));
            return add_all(['{', '}'], &mut fields);
        }
        Value::Text(text) => serde_json::to_string(&text[..text.ceil_char_boundary(LONGEST_SHOWN)]),
        _ => serde_json::to_string(&Json { value, sorts_keys: false }),
    };
    start.push_str(&json.unwrap_or_default());
}

/// Takes so many bytes, and then fails.
struct Capped {
    bytes: Vec<u8>,
    room: usize,
}

impl io::Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = bytes.len().min(self.room - self.bytes.len());
        self.bytes.extend_from_slice(&bytes[..length]);
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Default)]
pub struct Budget {
    steps: Cell<usize>,
    printed: Cell<usize>,
}

impl Budget {
    pub fn spend(&self, steps: usize) -> Outcome<()> {
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.steps.get() > MOST_STEPS {
            return Err(Stop::Refused(msg!("sh.too-many-steps", limit = MOST_STEPS)));
        }
        Ok(())
    }

    pub fn print(&self, text: &str) -> Outcome<()> {
        self.printed.set(self.printed.get() + text.len() + 1);
        self.spend(4 * OVERHEAD)?;
        if self.printed.get() > LONGEST_TEXT { Err(too_large(LONGEST_TEXT)) } else { Ok(()) }
    }

    /// Every value that a filter makes comes through here.
    pub fn check(&self, value: Value) -> Outcome {
        match &value {
            _ if value.depth() > DEEPEST_VALUE => Err(too_large(DEEPEST_VALUE)),
            _ if value.size() > MOST_STEPS => Err(too_large(MOST_STEPS)),
            Value::Text(text) if text.len() > LONGEST_TEXT => Err(too_large(LONGEST_TEXT)),
            _ => Ok(value),
        }
    }

    pub fn text(&self, text: &str) -> Outcome {
        self.spend(OVERHEAD + text.len() / 16)?;
        self.check(text.into())
    }

    pub fn array(&self, items: Vec<Value>) -> Outcome {
        self.spend(OVERHEAD + items.len())?;
        self.check(Value::array(items))
    }

    pub fn object(&self, fields: Fields) -> Outcome {
        let keys: usize = fields.keys().map(|key| OVERHEAD + key.len() / 16).sum();
        self.spend(2 * OVERHEAD + keys)?;
        self.check(Value::object(fields))
    }

    pub fn compare(&self, left: &Value, right: &Value) -> Outcome<Ordering> {
        // The keys of both objects are sorted, however small one of them is.
        let are_nested = left.depth().min(right.depth()) > 0;
        self.spend(if are_nested {
            left.size() + right.size()
        } else {
            left.size().min(right.size())
        })?;
        Ok(left.compare(right))
    }

    pub fn json(&self, value: &Value, is_pretty: bool, sorts_keys: bool) -> Outcome<String> {
        self.spend(value.size())?;
        let (mut all, json) =
            (Capped { bytes: Vec::new(), room: LONGEST_TEXT }, Json { value, sorts_keys });
        let written = match is_pretty {
            true => serde_json::to_writer_pretty(&mut all, &json),
            false => serde_json::to_writer(&mut all, &json),
        };
        written.map_err(|_| too_large(LONGEST_TEXT))?;
        Ok(String::from_utf8_lossy(&all.bytes).into())
    }
}
