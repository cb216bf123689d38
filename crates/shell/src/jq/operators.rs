//! `+`, `-`, `*`, `/` and `%`.

use jaq_core::ops::Math;

use super::budget::{Budget, Outcome, describe, error};
use super::value::{Fields, Value};

pub fn apply(budget: &Budget, left: &Value, operator: Math, right: &Value) -> Outcome {
    let refusal = |why: &str| {
        let verb = match operator {
            Math::Add => "added",
            Math::Sub => "subtracted",
            Math::Mul => "multiplied",
            Math::Div => "divided",
            Math::Rem => "divided (remainder)",
        };
        error(format!("{} and {} cannot be {verb}{why}", describe(left), describe(right)))
    };
    let by_zero = || refusal(" because the divisor is zero");
    match (left, operator, right) {
        (Value::Number(_), Math::Div, Value::Number(0.0)) => Err(by_zero()),
        (Value::Number(left), Math::Rem, Value::Number(right)) => match *right as i64 {
            0 => Err(by_zero()),
            right => Ok(Value::Number((*left as i64).wrapping_rem(right) as f64)),
        },
        (Value::Number(left), _, Value::Number(right)) => {
            Ok(Value::Number(operator.run(*left, *right)))
        }
        (Value::Null, Math::Add, other) | (other, Math::Add, Value::Null) => Ok(other.clone()),
        (Value::Text(left), Math::Add, Value::Text(right)) => {
            budget.text(&[&**left, right].concat())
        }
        (Value::Array(left), Math::Add, Value::Array(right)) => {
            budget.array([&left.items[..], &right.items].concat())
        }
        (Value::Array(left), Math::Sub, Value::Array(right)) => {
            let mut kept = Vec::new();
            for item in &left.items {
                let mut orders = right.items.iter().map(|other| budget.compare(item, other));
                let equal = orders.find(|order| !order.as_ref().is_ok_and(|it| it.is_ne()));
                kept.extend(equal.transpose()?.is_none().then(|| item.clone()));
            }
            budget.array(kept)
        }
        (Value::Object(left), Math::Add | Math::Mul, Value::Object(right)) => {
            merge(budget, &left.items, &right.items, matches!(operator, Math::Mul))
        }
        (Value::Text(text), Math::Mul, Value::Number(times))
        | (Value::Number(times), Math::Mul, Value::Text(text)) => {
            budget.spend(text.len().saturating_mul(*times as usize) / 4)?;
            if *times > 0.0 { budget.text(&text.repeat(*times as usize)) } else { Ok(Value::Null) }
        }
        (Value::Text(text), Math::Div, Value::Text(separator)) => {
            budget.spend(left.size() + right.size())?;
            let is_kept =
                |part: &&str| !part.is_empty() || !(separator.is_empty() || text.is_empty());
            let parts = text.split(&**separator).filter(is_kept).map(|part| budget.text(part));
            budget.array(parts.collect::<Outcome<_>>()?)
        }
        _ => Err(refusal("")),
    }
}

fn merge(budget: &Budget, left: &Fields, right: &Fields, is_deep: bool) -> Outcome {
    let mut merged = left.clone();
    for (key, value) in right {
        let value = match (left.get(key), value) {
            (Some(Value::Object(old)), Value::Object(new)) if is_deep => {
                merge(budget, &old.items, &new.items, is_deep)?
            }
            _ => value.clone(),
        };
        merged.insert(key.clone(), value);
    }
    budget.object(merged)
}
