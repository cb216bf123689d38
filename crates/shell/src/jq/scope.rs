//! What a name in a filter stands for.

use std::rc::Rc;

use jaq_core::load::parse;

use super::value::Value;

pub type Term<'a> = parse::Term<&'a str>;
pub type Definition<'a> = parse::Def<&'a str>;

pub enum Binding<'a> {
    /// Named without its `$`.
    Variable(&'a str, Value),
    Label(&'a str, usize),
    /// An argument of a function, with the scope of its caller.
    Argument(&'a str, &'a Term<'a>, Scope<'a>),
    Function(&'a Definition<'a>),
}

#[derive(Clone, Default)]
pub struct Scope<'a>(Option<Rc<(Binding<'a>, Scope<'a>)>>);

impl<'a> Scope<'a> {
    pub fn with(&self, binding: Binding<'a>) -> Self {
        Self(Some(Rc::new((binding, self.clone()))))
    }

    pub fn with_variable(&self, name: &'a str, value: Value) -> Self {
        self.with(Binding::Variable(name.trim_start_matches('$'), value))
    }

    /// From the innermost outwards, each with the scope that begins at it.
    pub fn bindings(&self) -> impl Iterator<Item = (&Binding<'a>, &Self)> {
        let scopes = std::iter::successors(Some(self), |scope| Some(&scope.0.as_ref()?.1));
        scopes.filter_map(|scope| Some((&scope.0.as_ref()?.0, scope)))
    }

    pub fn variable(&self, name: &str) -> Option<&Value> {
        let name = name.trim_start_matches('$');
        self.bindings().find_map(|(binding, _)| match binding {
            Binding::Variable(known, value) if *known == name => Some(value),
            _ => None,
        })
    }

    pub fn label(&self, name: &str) -> Option<usize> {
        self.bindings().find_map(|(binding, _)| match binding {
            Binding::Label(known, label) if *known == name => Some(*label),
            _ => None,
        })
    }
}
