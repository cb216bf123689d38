//! The functions that give one value and are not written in jq. The others are in `library.jq`.

use jaq_core::ops::Math;

use super::budget::{Budget, Outcome, Stop, describe, error, not_simulated};
use super::value::Value;
use super::{operators, paths, strings};

/// Those of jq's own that are left out. Many would read this computer's clock, variables or input.
const LEFT_OUT: &str = "env now localtime gmtime mktime strftime strflocaltime strptime todate \
    fromdate todateiso8601 fromdateiso8601 input inputs input_filename \
    input_line_number halt halt_error debug stderr builtins modulemeta get_search_list tostream \
    fromstream truncate_stream combinations bsearch JOIN isnormal normals finites \
    exp exp2 exp10 log log2 log10 sin cos tan asin acos atan atan2 cbrt trunc significand \
    have_decnum have_literal_numbers skip trimstr toboolean";

pub fn call(budget: &Budget, name: &str, input: &Value, given: &[Value]) -> Outcome {
    use Value::{Array, Bool, Null, Number, Object, Text};
    let refusal = |why: &str| Err(error(format!("{} {why}", describe(input))));
    match (name, input, given) {
        ("null", _, []) => Ok(Null),
        ("true" | "false", _, []) => Ok(Bool(name == "true")),
        ("infinite", _, []) => Ok(Number(f64::INFINITY)),
        ("nan", _, []) => Ok(Number(f64::NAN)),
        ("error", why, []) | ("error", _, [why]) => Err(Stop::Error(why.clone())),
        ("type", _, []) => Ok(input.type_name().into()),
        ("length", Null, []) => Ok(Number(0.0)),
        ("length", Number(number), []) => Ok(Number(number.abs())),
        ("length", Text(text), []) => {
            budget.spend(input.size()).map(|()| text.chars().count().into())
        }
        ("length", Array(array), []) => Ok(array.items.len().into()),
        ("length", Object(object), []) => Ok(object.items.len().into()),
        ("length", _, []) => refusal("has no length"),
        ("keys_unsorted", Array(array), []) => {
            budget.array((0..array.items.len()).map(Value::from).collect())
        }
        ("keys_unsorted", Object(object), []) => {
            budget.array(object.items.keys().cloned().map(Text).collect())
        }
        ("keys_unsorted", _, []) => refusal("has no keys"),
        ("has", Object(object), [key @ Text(name)]) => {
            budget.spend(key.size()).map(|()| Bool(object.items.contains_key(name)))
        }
        ("has", Array(array), [Number(index)]) => {
            Ok(Bool((0.0..array.items.len() as f64).contains(index)))
        }
        ("has", Null, [_]) => Ok(Bool(false)),
        ("has", _, [key]) => {
            let (input, key) = (input.type_name(), key.type_name());
            Err(error(format!("Cannot check whether {input} has a {key} key")))
        }
        ("contains", _, [part]) if part.type_name() == input.type_name() => {
            contains(budget, input, part).map(Bool)
        }
        ("contains", _, [part]) => {
            refusal(&format!("and {} cannot have their containment checked", describe(part)))
        }
        ("delpaths", _, [Array(all)]) => paths::delete(budget, input.clone(), all.items.clone()),
        ("delpaths" | "getpath", _, [_]) => Err(error("Path must be specified as an array")),
        ("_add", Array(array), []) => add(budget, &array.items),
        ("_sort_by", Array(array), [Array(keys)]) => {
            let rounds = keys.items.len().max(2).ilog2() as usize;
            budget.spend(keys.size.saturating_mul(rounds) / 2)?;
            let mut pairs = Vec::from_iter(keys.items.iter().zip(&array.items));
            pairs.sort_by(|left, right| left.0.compare(right.0));
            budget.array(pairs.into_iter().map(|(_, item)| item.clone()).collect())
        }
        ("_sort_by", _, [_]) => refusal("cannot be sorted, as it is not an array"),
        ("floor", Number(number), []) => Ok(Number(number.floor())),
        ("ceil", Number(number), []) => Ok(Number(number.ceil())),
        ("round", Number(number), []) => Ok(Number(number.round())),
        ("sqrt", Number(number), []) => Ok(Number(number.sqrt())),
        ("fabs" | "abs", Number(number), []) => Ok(Number(number.abs())),
        ("isnan", Number(number), []) => Ok(Bool(number.is_nan())),
        ("floor" | "ceil" | "round" | "sqrt" | "fabs" | "abs" | "isnan", _, []) => {
            refusal("number required")
        }
        ("pow", _, [Number(base), Number(power)]) => Ok(Number(base.powf(*power))),
        ("pow", _, [_, _]) => Err(error("number required")),
        _ if LEFT_OUT.split(' ').any(|known| known == name) => Err(not_simulated(name)),
        _ => strings::call(budget, name, input, given),
    }
}

fn contains(budget: &Budget, whole: &Value, part: &Value) -> Outcome<bool> {
    budget.spend(1)?;
    match (whole, part) {
        (Value::Text(text), Value::Text(piece)) => {
            budget.spend(whole.size() + part.size()).map(|()| text.contains(&**piece))
        }
        (Value::Array(whole), Value::Array(parts)) => {
            'parts: for part in &parts.items {
                for item in &whole.items {
                    if contains(budget, item, part)? {
                        continue 'parts;
                    }
                }
                return Ok(false);
            }
            Ok(true)
        }
        (Value::Object(whole), Value::Object(parts)) => {
            for (key, part) in &parts.items {
                budget.spend(key.len() / 16)?;
                if !whole.items.get(key).map_or(Ok(false), |item| contains(budget, item, part))? {
                    return Ok(false);
                }
            }
            Ok(true)
        }
        _ => Ok(whole.compare(part).is_eq()),
    }
}

/// By halves, since adding one at a time would copy the sum as often.
fn add(budget: &Budget, items: &[Value]) -> Outcome {
    budget.spend(1)?;
    match items {
        [] => Ok(Value::Null),
        [only] => Ok(only.clone()),
        // Floats must be added in order.
        [Value::Number(_), ..] => {
            budget.spend(items.len())?;
            items
                .iter()
                .try_fold(Value::Null, |sum, it| operators::apply(budget, &sum, Math::Add, it))
        }
        _ => {
            let (first, second) = items.split_at(items.len() / 2);
            operators::apply(budget, &add(budget, first)?, Math::Add, &add(budget, second)?)
        }
    }
}
