//! Terms that give names to things: calls, `as`, `reduce` and `foreach`.

use jaq_core::load::parse::Pattern;

use super::{Evaluator, Item, Next};
use crate::jq::budget::{Outcome, Stop, error};
use crate::jq::scope::{Binding, Scope, Term};
use crate::jq::value::Value;
use crate::jq::{functions, paths};

impl<'a> Evaluator<'a> {
    pub(super) fn call(
        &self,
        name: &str,
        arguments: &'a [Term<'a>],
        scope: &Scope<'a>,
        input: &Item,
        next: Next,
    ) -> Outcome<()> {
        let (mut found, outermost) = (None, Scope::default());
        for (binding, own) in scope.bindings() {
            match binding {
                Binding::Argument(known, term, caller)
                    if *known == name && arguments.is_empty() =>
                {
                    return self.run(term, caller, input, next);
                }
                Binding::Function(it) if it.name == name && it.args.len() == arguments.len() => {
                    found = Some((*it, own));
                    break;
                }
                _ => {}
            }
        }
        let from_library = || Some((*self.library.get(&(name, arguments.len()))?, &outermost));
        let Some((definition, own)) = found.or_else(from_library) else {
            return self.call_built_in(name, arguments, scope, input, next);
        };
        self.budget.spend(arguments.len())?;
        let pairs = || definition.args.iter().copied().zip(arguments);
        let with_filters = pairs().fold(own.clone(), |inner, (name, term)| {
            inner.with(Binding::Argument(name.trim_start_matches('$'), term, scope.clone()))
        });
        let (names, terms): (Vec<_>, Vec<_>) = pairs().filter(|it| it.0.starts_with('$')).unzip();
        self.combinations(&terms, scope, &input.value, Vec::new(), &mut |values| {
            let bind =
                |inner: Scope<'a>, (name, value): (&&'a str, _)| inner.with_variable(name, value);
            let inner = names.iter().zip(values).fold(with_filters.clone(), bind);
            self.run(&definition.body, &inner, input, next)
        })
    }

    fn combinations(
        &self,
        terms: &[&'a Term<'a>],
        scope: &Scope<'a>,
        input: &Value,
        chosen: Vec<Value>,
        next: Next<Vec<Value>>,
    ) -> Outcome<()> {
        let Some((first, rest)) = terms.split_first() else { return next(chosen) };
        self.values(first, scope, input, &mut |value| {
            self.budget.spend(chosen.len())?;
            self.combinations(rest, scope, input, [&chosen[..], &[value]].concat(), next)
        })
    }

    fn call_built_in(
        &self,
        name: &str,
        arguments: &'a [Term<'a>],
        scope: &Scope<'a>,
        input: &Item,
        next: Next,
    ) -> Outcome<()> {
        let (value, budget) = (&input.value, &self.budget);
        if let ("path", [term]) = (name, arguments) {
            return self
                .paths(term, scope, value, &mut |it| next(budget.array(it.to_vec())?.into()));
        }
        let terms = Vec::from_iter(arguments);
        self.combinations(&terms, scope, value, Vec::new(), &mut |given| match (name, &given[..]) {
            ("empty", []) => Ok(()),
            ("range", &[Value::Number(mut from), Value::Number(to), Value::Number(by)]) => {
                while (by > 0.0 && from < to) || (by < 0.0 && from > to) {
                    self.deeper(|| next(Value::Number(from).into()))?;
                    from += by;
                }
                Ok(())
            }
            ("range", [_, _, _]) => Err(error("Range bounds must be numeric")),
            ("getpath", [Value::Array(path)]) => {
                let step = |item: Item, key: &Value| {
                    self.child(&item, key.clone(), paths::index(budget, &item.value, key)?)
                };
                next(path.items.iter().try_fold(input.clone(), step)?)
            }
            _ => next(functions::call(budget, name, value, &given)?.into()),
        })
    }

    pub(super) fn bind(
        &self,
        pattern: &'a Pattern<&'a str>,
        value: Value,
        mut scope: Scope<'a>,
    ) -> Outcome<Scope<'a>> {
        match pattern {
            Pattern::Var(name) => scope = scope.with_variable(name, value),
            Pattern::Arr(patterns) => {
                for (index, pattern) in patterns.iter().enumerate() {
                    let part = paths::index(&self.budget, &value, &index.into())?;
                    scope = self.bind(pattern, part, scope)?;
                }
            }
            Pattern::Obj(patterns) => {
                for (key, pattern) in patterns {
                    let key = self.collect(key, &scope, &value)?.pop().unwrap_or_default();
                    scope = self.bind(pattern, paths::index(&self.budget, &value, &key)?, scope)?;
                }
            }
        }
        Ok(scope)
    }

    pub(super) fn fold(
        &self,
        name: &str,
        (source, pattern): (&'a Term<'a>, &'a Pattern<&'a str>),
        arguments: &'a [Term<'a>],
        scope: &Scope<'a>,
        input: &Item,
        next: Next,
    ) -> Outcome<()> {
        let (start, update, extract) = match (name, arguments) {
            ("reduce" | "foreach", [start, update]) => (start, update, None),
            ("foreach", [start, update, extract]) => (start, update, Some(extract)),
            _ => return Err(Stop::Undefined(format!("{name}/{}", arguments.len()))),
        };
        let is_reduce = name == "reduce";
        self.run(start, scope, input, &mut |mut state| {
            self.values(source, scope, &input.value, &mut |value| {
                let inner = self.bind(pattern, value, scope.clone())?;
                let old = std::mem::replace(&mut state, Value::Null.into());
                self.run(update, &inner, &old, &mut |new| {
                    state = new.clone();
                    match extract {
                        _ if is_reduce => Ok(()),
                        Some(extract) => self.run(extract, &inner, &new, next),
                        None => next(new),
                    }
                })
            })?;
            if is_reduce { next(state) } else { Ok(()) }
        })
    }
}
