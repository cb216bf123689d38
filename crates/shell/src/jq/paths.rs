//! Reading and changing a part of a value.

use std::rc::Rc;

use super::budget::{Budget, DEEPEST_VALUE, OVERHEAD, Outcome, error, too_large};
use super::value::{Fields, Value, size_of_text};

/// A negative one counts from the end.
fn position(index: f64, length: usize) -> Option<usize> {
    let index = if index < 0.0 { index + length as f64 } else { index };
    (index >= 0.0).then_some(index as usize)
}

pub fn index(budget: &Budget, value: &Value, key: &Value) -> Outcome {
    budget.spend(key.size())?;
    let found = match (value, key) {
        (Value::Null, Value::Text(_) | Value::Number(_)) => None,
        (Value::Object(object), Value::Text(key)) => object.items.get(key),
        (Value::Array(array), Value::Number(index)) => {
            position(*index, array.items.len()).and_then(|index| array.items.get(index))
        }
        (_, Value::Text(key)) => {
            return Err(error(format!("Cannot index {} with string \"{key}\"", value.type_name())));
        }
        _ => {
            let (value, key) = (value.type_name(), key.type_name());
            return Err(error(format!("Cannot index {value} with {key}")));
        }
    };
    Ok(found.cloned().unwrap_or_default())
}

pub fn slice(budget: &Budget, value: &Value, from: &Value, to: &Value) -> Outcome {
    let range = |length: usize| {
        let bound = |given: &Value, usual| match given {
            Value::Null => Ok(usual),
            Value::Number(index) => Ok(position(*index, length).unwrap_or(0).min(length)),
            _ => Err(error("Start and end indices of an array slice must be numbers")),
        };
        let start = bound(from, 0)?;
        Ok(start..bound(to, length)?.max(start))
    };
    match value {
        Value::Null => Ok(Value::Null),
        Value::Array(array) => budget.array(array.items[range(array.items.len())?].into()),
        Value::Text(text) => {
            budget.spend(value.size())?;
            let range = range(text.chars().count())?;
            budget.text(&String::from_iter(text.chars().take(range.end).skip(range.start)))
        }
        _ => Err(error(format!("Cannot index {} with object", value.type_name()))),
    }
}

pub fn get(budget: &Budget, value: &Value, path: &[Value]) -> Outcome {
    path.iter().try_fold(value.clone(), |value, key| index(budget, &value, key))
}

/// Makes what is missing on the way. `None` deletes. Nothing is copied unless it is shared.
pub fn set(budget: &Budget, value: &mut Value, path: &[Value], new: Option<Value>) -> Outcome<()> {
    let Some((key, rest)) = path.split_first() else {
        *value = new.unwrap_or_default();
        return Ok(());
    };
    let is_missing = matches!(index(budget, value, key)?, Value::Null);
    let is_removed = rest.is_empty() && new.is_none();
    match (&*value, key) {
        _ if path.len() > DEEPEST_VALUE => return Err(too_large(DEEPEST_VALUE)),
        _ if new.is_none() && is_missing && !is_removed => return Ok(()),
        (Value::Null, _) if is_removed => return Ok(()),
        (Value::Null, Value::Text(_)) => *value = budget.object(Fields::new())?,
        (Value::Null, _) => *value = budget.array(Vec::new())?,
        _ => {}
    }
    let change = |child: &mut Value, size: &mut usize, depth: &mut usize| {
        let old_size = child.size();
        set(budget, child, rest, new)?;
        (*size, *depth) = (*size + child.size() - old_size, (*depth).max(child.depth() + 1));
        Ok(())
    };
    match (&mut *value, key) {
        (Value::Object(object), Value::Text(key)) => {
            let is_copied = is_removed || Rc::strong_count(object) > 1;
            budget.spend(OVERHEAD * if is_copied { 1 + object.items.len() } else { 1 })?;
            let object = Rc::make_mut(object);
            if is_removed {
                object.items.shift_remove(key);
            } else {
                let child = object.items.entry(key.clone()).or_insert_with(|| {
                    object.size += size_of_text(key) + 1;
                    Value::Null
                });
                change(child, &mut object.size, &mut object.depth)?;
            }
        }
        (Value::Array(array), Value::Number(index)) => {
            let length = array.items.len();
            budget.spend(if Rc::strong_count(array) > 1 { OVERHEAD + length } else { 0 })?;
            let array = Rc::make_mut(array);
            match position(*index, length) {
                Some(index) if is_removed && index < length => {
                    budget.spend((length - index) / 64)?;
                    array.items.remove(index);
                }
                _ if is_removed => {}
                None => return Err(error("Out of bounds negative array index")),
                Some(index) => {
                    let added = index.saturating_add(1).saturating_sub(length);
                    budget.spend(added)?;
                    array.items.resize(length + added, Value::Null);
                    array.size += added;
                    change(&mut array.items[index], &mut array.size, &mut array.depth)?;
                }
            }
        }
        _ => {}
    }
    budget.check(value.clone()).map(drop)
}

/// From the last to the first, so that no deletion moves what another is to delete.
pub fn delete(budget: &Budget, mut value: Value, mut paths: Vec<Value>) -> Outcome {
    paths.iter().try_for_each(|path| budget.spend(path.size()))?;
    paths.sort_by(|left, right| right.compare(left));
    paths.dedup_by(|left, right| left.compare(right).is_eq());
    for path in paths {
        let Value::Array(path) = path else {
            return Err(error("Path must be specified as an array"));
        };
        set(budget, &mut value, &path.items, None)?;
    }
    Ok(value)
}
