//! Runs a filter. Each value is handed on as it is made, so `first` and `break` can stop the rest.

mod bindings;
mod terms;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use jaq_core::load::parse::BinaryOp;

use super::budget::{Budget, Outcome, Stop, describe, error, not_simulated, too_large};
use super::scope::{Binding, Definition, Scope, Term};
use super::value::Value;
use super::{operators, paths};

/// Terms that are under way at once, each of which has frames on the stack.
const DEEPEST_TERM: usize = 700;

/// A value, and where it lies in the input if that has been asked for.
#[derive(Clone)]
pub struct Item {
    value: Value,
    path: Option<Rc<[Value]>>,
}

impl From<Value> for Item {
    fn from(value: Value) -> Self {
        Self { value, path: None }
    }
}

type Next<'n, T = Item> = &'n mut dyn FnMut(T) -> Outcome<()>;

pub struct Evaluator<'a> {
    pub budget: Budget,
    /// By name and number of arguments.
    library: BTreeMap<(&'a str, usize), &'a Definition<'a>>,
    depth: Cell<usize>,
    labels_made: Cell<usize>,
}

impl<'a> Evaluator<'a> {
    pub fn new(library: &'a [Definition<'a>]) -> Self {
        let library = library.iter().map(|it| ((it.name, it.args.len()), it)).collect();
        Self { budget: Budget::default(), library, depth: Cell::new(0), labels_made: Cell::new(0) }
    }

    pub fn values(
        &self,
        term: &'a Term<'a>,
        scope: &Scope<'a>,
        input: &Value,
        next: Next<Value>,
    ) -> Outcome<()> {
        self.run(term, scope, &input.clone().into(), &mut |item| next(item.value))
    }

    fn collect(&self, term: &'a Term<'a>, scope: &Scope<'a>, input: &Value) -> Outcome<Vec<Value>> {
        let mut all = Vec::new();
        self.values(term, scope, input, &mut |value| {
            all.push(value);
            self.budget.spend(2)
        })?;
        Ok(all)
    }

    fn paths(
        &self,
        term: &'a Term<'a>,
        scope: &Scope<'a>,
        input: &Value,
        next: Next<Rc<[Value]>>,
    ) -> Outcome<()> {
        let root = Item { value: input.clone(), path: Some(Rc::default()) };
        self.run(term, scope, &root, &mut |Item { value, path }| {
            let why = || error(format!("Invalid path expression with result {}", describe(&value)));
            next(path.ok_or_else(why)?)
        })
    }

    fn deeper(&self, work: impl FnOnce() -> Outcome<()>) -> Outcome<()> {
        // A value is handed up through all that is under way.
        self.budget.spend(1 + self.depth.get() / 64)?;
        if self.depth.get() >= DEEPEST_TERM {
            return Err(too_large(DEEPEST_TERM));
        }
        self.depth.update(|depth| depth + 1);
        let outcome = work();
        self.depth.update(|depth| depth - 1);
        outcome
    }

    /// Gives `work` a label, with which it can stop early.
    fn labelled(&self, work: impl FnOnce(usize) -> Outcome<()>) -> Outcome<()> {
        let label = self.labels_made.replace(self.labels_made.get() + 1);
        match work(label) {
            Err(Stop::Break(broken)) if broken == label => Ok(()),
            outcome => outcome,
        }
    }

    /// Returns the error of `term` itself. One from further down the pipe is not its own.
    fn catch(
        &self,
        term: &'a Term<'a>,
        scope: &Scope<'a>,
        input: &Item,
        next: Next,
    ) -> Outcome<Option<Value>> {
        let mut is_from_next = false;
        match self.run(term, scope, input, &mut |it| next(it).inspect_err(|_| is_from_next = true))
        {
            Err(Stop::Error(why)) if !is_from_next => {
                self.budget.spend(why.size()).map(|()| Some(why))
            }
            outcome => outcome.map(|()| None),
        }
    }

    fn run(&self, term: &'a Term<'a>, scope: &Scope<'a>, input: &Item, next: Next) -> Outcome<()> {
        let (value, budget) = (&input.value, &self.budget);
        self.deeper(|| match term {
            Term::Id => next(input.clone()),
            Term::Recurse => self.descend(input.clone(), next),
            Term::Num(text) => {
                budget.spend(text.len() / 16)?;
                next(Value::Number(text.parse().unwrap_or(f64::NAN)).into())
            }
            Term::Str(format, parts) => self.string(*format, parts, scope, value, "", next),
            Term::Arr(None) => next(budget.array(Vec::new())?.into()),
            Term::Arr(Some(items)) => {
                next(budget.array(self.collect(items, scope, value)?)?.into())
            }
            Term::Obj(entries) => self.object(entries, scope, value, &mut Vec::new(), next),
            Term::Neg(term) => self.values(term, scope, value, &mut |value| match value {
                Value::Number(number) => next(Value::Number(-number).into()),
                other => Err(error(format!("{} cannot be negated", describe(&other)))),
            }),
            Term::BinOp(left, operator, right) => {
                self.binary(left, operator, right, scope, input, next)
            }
            Term::Label(name, body) => self.labelled(|label| {
                self.run(body, &scope.with(Binding::Label(name, label)), input, next)
            }),
            Term::Break(name) => {
                Err(scope.label(name).map_or(Stop::Undefined(name.to_string()), Stop::Break))
            }
            Term::Fold(name, source, pattern, arguments) => {
                self.fold(name, (source, pattern), arguments, scope, input, next)
            }
            Term::TryCatch(body, handler) => match (self.catch(body, scope, input, next)?, handler)
            {
                (Some(why), Some(handler)) => self.run(handler, scope, &why.into(), next),
                _ => Ok(()),
            },
            Term::IfThenElse(branches, otherwise) => {
                self.choose(branches, otherwise.as_deref(), scope, input, next)
            }
            Term::Def(definitions, body) => {
                budget.spend(definitions.len())?;
                let bindings = definitions.iter().map(Binding::Function);
                self.run(
                    body,
                    &bindings.fold(scope.clone(), |scope, it| scope.with(it)),
                    input,
                    next,
                )
            }
            Term::Call(name, arguments) => self.call(name, arguments, scope, input, next),
            Term::Var(name) => match scope.variable(name) {
                Some(value) => next(value.clone().into()),
                None if ["$ENV", "$ARGS", "$__loc__"].contains(name) => Err(not_simulated(name)),
                None => Err(Stop::Undefined(name.to_string())),
            },
            Term::Path(start, path) => self.run(start, scope, input, &mut |item| {
                self.follow(&path.0, scope, value, item, next)
            }),
        })
    }

    fn choose(
        &self,
        branches: &'a [(Term<'a>, Term<'a>)],
        otherwise: Option<&'a Term<'a>>,
        scope: &Scope<'a>,
        input: &Item,
        next: Next,
    ) -> Outcome<()> {
        match (branches, otherwise) {
            ([(condition, then), rest @ ..], _) => {
                self.values(condition, scope, &input.value, &mut |truth| match truth.is_true() {
                    true => self.run(then, scope, input, next),
                    false => self.choose(rest, otherwise, scope, input, next),
                })
            }
            ([], Some(otherwise)) => self.run(otherwise, scope, input, next),
            ([], None) => next(input.clone()),
        }
    }

    fn binary(
        &self,
        left: &'a Term<'a>,
        operator: &'a BinaryOp<&'a str>,
        right: &'a Term<'a>,
        scope: &Scope<'a>,
        input: &Item,
        next: Next,
    ) -> Outcome<()> {
        let (value, budget) = (&input.value, &self.budget);
        match operator {
            BinaryOp::Pipe(None) => {
                self.run(left, scope, input, &mut |it| self.run(right, scope, &it, next))
            }
            BinaryOp::Pipe(Some(pattern)) => self.values(left, scope, value, &mut |bound| {
                self.run(right, &self.bind(pattern, bound, scope.clone())?, input, next)
            }),
            BinaryOp::Comma => {
                self.run(left, scope, input, next)?;
                self.run(right, scope, input, next)
            }
            BinaryOp::Alt => {
                let mut has_any = false;
                self.catch(left, scope, input, &mut |item| {
                    has_any |= item.value.is_true();
                    if item.value.is_true() { next(item) } else { Ok(()) }
                })?;
                if has_any { Ok(()) } else { self.run(right, scope, input, next) }
            }
            BinaryOp::Or | BinaryOp::And => self.values(left, scope, value, &mut |first| {
                let mut answer = |it: Value| next(Value::Bool(it.is_true()).into());
                match first.is_true() == matches!(operator, BinaryOp::Or) {
                    true => answer(first),
                    false => self.values(right, scope, value, &mut answer),
                }
            }),
            BinaryOp::Math(math) => self.values(right, scope, value, &mut |second| {
                self.values(left, scope, value, &mut |first| {
                    next(operators::apply(budget, &first, *math, &second)?.into())
                })
            }),
            BinaryOp::Cmp(comparison) => self.values(right, scope, value, &mut |second| {
                self.values(left, scope, value, &mut |first| {
                    let order = budget.compare(&first, &second)? as i8;
                    next(Value::Bool(comparison.run(&order, &0)).into())
                })
            }),
            BinaryOp::Update => {
                let first = |old: Value| {
                    let mut new = None;
                    self.labelled(|label| {
                        self.values(right, scope, &old, &mut |value| {
                            new = Some(value);
                            Err(Stop::Break(label))
                        })
                    })?;
                    Ok(new)
                };
                next(self.update(left, scope, value, &first)?.into())
            }
            BinaryOp::Assign | BinaryOp::UpdateMath(_) | BinaryOp::UpdateAlt => {
                self.values(right, scope, value, &mut |given| {
                    let change = |old: Value| match operator {
                        BinaryOp::UpdateMath(math) => operators::apply(budget, &old, *math, &given),
                        BinaryOp::UpdateAlt if old.is_true() => Ok(old),
                        _ => Ok(given.clone()),
                    };
                    next(self.update(left, scope, value, &|old| change(old).map(Some))?.into())
                })
            }
        }
    }

    /// Changes what lies at each path of `target`, or deletes it if `change` gives nothing.
    fn update(
        &self,
        target: &'a Term<'a>,
        scope: &Scope<'a>,
        input: &Value,
        change: &dyn Fn(Value) -> Outcome<Option<Value>>,
    ) -> Outcome {
        let (mut result, mut deleted) = (input.clone(), Vec::new());
        self.paths(target, scope, input, &mut |path| {
            match change(paths::get(&self.budget, &result, &path)?)? {
                Some(new) => paths::set(&self.budget, &mut result, &path, Some(new))?,
                None => deleted.push(self.budget.array(path.to_vec())?),
            }
            Ok(())
        })?;
        paths::delete(&self.budget, result, deleted)
    }
}
