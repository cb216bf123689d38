//! What a program of `awk` holds: its variables, its arrays, and the current line with its fields.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Awk;
use super::syntax::{Expression, Place};
use super::value::Value;
use crate::tools::inputs::{check_length, error};
use crate::{Context, Failure};

/// A place whose subscripts have been worked out.
pub enum Slot<'a> {
    Variable(&'a str),
    Field(usize),
    Element(&'a str, Arc<str>),
}

#[derive(Clone, Default)]
pub struct Variables {
    plain: BTreeMap<String, Value>,
    pub arrays: BTreeMap<String, BTreeMap<Arc<str>, Value>>,
    /// The bytes in those two.
    size: usize,
    pub record: Arc<str>,
    fields: Vec<Value>,
}

impl Variables {
    pub fn get(&self, slot: &Slot) -> Value {
        let value = match slot {
            Slot::Variable("NF") => return self.fields.len().into(),
            Slot::Variable(name) => self.plain.get(*name),
            Slot::Field(0) => return Value::Input(self.record.clone()),
            Slot::Field(number) => {
                return self.fields.get(number - 1).cloned().unwrap_or("".into());
            }
            Slot::Element(array, key) => self.arrays.get(*array).and_then(|array| array.get(key)),
        };
        value.cloned().unwrap_or_default()
    }

    pub fn text(&self, name: &str) -> Arc<str> {
        self.get(&Slot::Variable(name)).text()
    }

    pub fn has(&self, array: &str, key: &str) -> bool {
        self.arrays.get(array).is_some_and(|array| array.contains_key(key))
    }

    /// With no key, all of the array.
    pub fn delete(&mut self, array: &str, key: Option<&str>) {
        let size = |(key, value): (Arc<str>, Value)| key.len() + value.size();
        let array = self.arrays.entry(array.into()).or_default();
        self.size -= match key {
            Some(key) => array.remove_entry(key).map_or(0, size),
            None => std::mem::take(array).into_iter().map(size).sum(),
        };
    }
}

impl Awk {
    pub fn slot<'a>(&mut self, cx: &mut Context, place: &'a Place) -> Result<Slot<'a>, Failure> {
        Ok(match place {
            Place::Variable(name) => Slot::Variable(name),
            Place::Element(array, subscripts) => Slot::Element(array, self.key(cx, subscripts)?),
            Place::Field(number) => match self.evaluate(cx, number)?.number() as i64 {
                number @ ..0 => {
                    let gnu = format!("run time error: negative field index ${number}");
                    return Err(error(
                        cx,
                        "cmd. line:1: Access to negative field",
                        gnu,
                        cx.either(1, 2),
                    ));
                }
                number => Slot::Field(number.try_into().unwrap_or(usize::MAX)),
            },
        })
    }

    pub fn key(
        &mut self,
        cx: &mut Context,
        subscripts: &[Expression],
    ) -> Result<Arc<str>, Failure> {
        let values = self.evaluate_all(cx, subscripts)?;
        self.join(cx, &values, "SUBSEP")
    }

    /// `separator` names a variable.
    pub fn join(
        &mut self,
        cx: &mut Context,
        values: &[Value],
        separator: &str,
    ) -> Result<Arc<str>, Failure> {
        let (separator, mut text) = (self.variables.text(separator), String::new());
        for (index, value) in values.iter().enumerate() {
            text.extend([if index > 0 { &separator } else { "" }, &*value.text()]);
            check_length(cx, text.len())?;
        }
        self.steps.take(cx, 4 * values.len() + text.len() / 16)?;
        Ok(text.into())
    }

    pub fn set(&mut self, cx: &mut Context, slot: &Slot, value: Value) -> Result<(), Failure> {
        let size = value.size();
        let (key, old) = match slot {
            Slot::Field(0) => {
                let (record, separator) = (value.text(), self.variables.text("FS"));
                self.variables.fields = self.split_by_text(cx, &record, &separator)?;
                self.variables.record = record;
                return Ok(());
            }
            Slot::Field(number) => {
                self.resize_fields(cx, self.variables.fields.len().max(*number))?;
                self.variables.fields[number - 1] = value;
                return self.join_fields(cx);
            }
            Slot::Variable("NF") => {
                self.resize_fields(cx, value.number() as usize)?;
                return self.join_fields(cx);
            }
            Slot::Variable(name) => (0, self.variables.plain.insert(name.to_string(), value)),
            Slot::Element(array, key) => {
                let array = self.variables.arrays.entry(array.to_string()).or_default();
                (key.len(), array.insert(key.clone(), value))
            }
        };
        self.variables.size += key + size;
        self.variables.size -= old.map_or(0, |old| key + old.size());
        check_length(cx, self.variables.size)
    }

    fn resize_fields(&mut self, cx: &Context, count: usize) -> Result<(), Failure> {
        check_length(cx, count.saturating_mul(size_of::<u64>()))?;
        self.variables.fields.resize(count, "".into());
        Ok(())
    }

    fn join_fields(&mut self, cx: &mut Context) -> Result<(), Failure> {
        let fields = std::mem::take(&mut self.variables.fields);
        self.variables.record = self.join(cx, &fields, "OFS")?;
        self.variables.fields = fields;
        Ok(())
    }
}
