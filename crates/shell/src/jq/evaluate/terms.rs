//! Paths, strings and objects, each of whose parts may give several values.

use std::rc::Rc;

use jaq_core::load::lex::StrPart;
use jaq_core::path::{Opt, Part};

use super::{Evaluator, Item, Next};
use crate::jq::budget::{Outcome, Stop, describe, error, not_simulated};
use crate::jq::scope::{Scope, Term};
use crate::jq::value::Value;
use crate::jq::{paths, strings};

impl<'a> Evaluator<'a> {
    pub(super) fn child(&self, parent: &Item, key: Value, value: Value) -> Outcome<Item> {
        self.budget.spend(1 + parent.path.as_ref().map_or(0, |path| path.len()))?;
        let path = parent.path.as_ref().map(|path| path.iter().cloned().chain([key]).collect());
        Ok(Item { value, path })
    }

    fn children(&self, parent: &Item, next: Next) -> Outcome<()> {
        let mut each = |key, value: &Value| next(self.child(parent, key, value.clone())?);
        match &parent.value {
            Value::Array(array) => {
                array.items.iter().enumerate().try_for_each(|(index, it)| each(index.into(), it))
            }
            Value::Object(object) => {
                object.items.iter().try_for_each(|(key, it)| each(Value::Text(key.clone()), it))
            }
            _ => Ok(()),
        }
    }

    /// `..`
    pub(super) fn descend(&self, item: Item, next: Next) -> Outcome<()> {
        next(item.clone())?;
        self.children(&item, &mut |child| self.deeper(|| self.descend(child, next)))
    }

    /// What stands between brackets is a filter of `input`, and not of the `item` that it indexes.
    pub(super) fn follow(
        &self,
        parts: &'a [(Part<Term<'a>>, Opt)],
        scope: &Scope<'a>,
        input: &Value,
        item: Item,
        next: Next,
    ) -> Outcome<()> {
        let Some(((part, optional), rest)) = parts.split_first() else { return next(item) };
        let mut go_on = |found: Outcome<Item>| match found {
            Err(Stop::Error(why)) if matches!(optional, Opt::Optional) => {
                self.budget.spend(why.size())
            }
            found => self.deeper(|| self.follow(rest, scope, input, found?, next)),
        };
        let bounds = |bound: &'a Option<Term<'a>>| match bound {
            Some(term) => self.collect(term, scope, input),
            None => Ok(vec![Value::Null]),
        };
        match part {
            Part::Index(key) => self.values(key, scope, input, &mut |key| {
                let value = paths::index(&self.budget, &item.value, &key);
                go_on(value.and_then(|value| self.child(&item, key, value)))
            }),
            Part::Range(None, None) if item.value.depth() == 0 => {
                go_on(Err(error(format!("Cannot iterate over {}", describe(&item.value)))))
            }
            Part::Range(None, None) => self.children(&item, &mut |child| go_on(Ok(child))),
            Part::Range(..) if item.path.is_some() => Err(not_simulated(".[from:to] |=")),
            Part::Range(from, to) => bounds(from)?.iter().try_for_each(|from| {
                bounds(to)?.iter().try_for_each(|to| {
                    go_on(paths::slice(&self.budget, &item.value, from, to).map(Item::from))
                })
            }),
        }
    }

    /// As in jq, the last part is the slowest to change. `end` is what follows `parts`.
    pub(super) fn string(
        &self,
        format: Option<&str>,
        mut parts: &'a [StrPart<&'a str, Term<'a>>],
        scope: &Scope<'a>,
        input: &Value,
        end: &str,
        next: Next,
    ) -> Outcome<()> {
        let last_term = parts.iter().rposition(|part| matches!(part, StrPart::Term(_)));
        let mut text = String::new();
        for part in parts.split_off(last_term.map_or(0, |index| index + 1)..).unwrap_or_default() {
            match part {
                StrPart::Str(literal) => text += literal,
                StrPart::Char(letter) => text.push(*letter),
                StrPart::Term(_) => {}
            }
        }
        text += end;
        let [earlier @ .., StrPart::Term(term)] = parts else {
            return next(self.budget.text(&text)?.into());
        };
        self.budget.spend(text.len() / 16)?;
        self.values(term, scope, input, &mut |value| {
            let end =
                strings::format(&self.budget, format.unwrap_or("@text"), &value)? + text.as_str();
            self.budget.spend(end.len() / 16)?;
            self.string(format, earlier, scope, input, &end, next)
        })
    }

    pub(super) fn object(
        &self,
        entries: &'a [(Term<'a>, Option<Term<'a>>)],
        scope: &Scope<'a>,
        input: &Value,
        fields: &mut Vec<(Rc<str>, Value)>,
        next: Next,
    ) -> Outcome<()> {
        let Some(((key, given), rest)) = entries.split_first() else {
            return next(self.budget.object(fields.iter().cloned().collect())?.into());
        };
        let mut go_on = |key: &Value, value| {
            let Value::Text(key) = key else { return Err(error("Object keys must be strings")) };
            fields.push((key.clone(), value));
            let outcome = self.object(rest, scope, input, fields, next);
            fields.pop();
            outcome
        };
        self.values(key, scope, input, &mut |found| match (key, given) {
            (_, Some(term)) => self.values(term, scope, input, &mut |value| go_on(&found, value)),
            (Term::Var(name), None) => go_on(&name.trim_start_matches('$').into(), found),
            (_, None) => go_on(&found, paths::index(&self.budget, input, &found)?),
        })
    }
}
