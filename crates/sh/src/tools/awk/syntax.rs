//! A program of `awk`, once it has been read.

use super::value::Value;
use crate::tools::regex::Regex;

#[derive(Default)]
pub struct Program {
    pub begin: Vec<Statement>,
    pub rules: Vec<Rule>,
    pub end: Vec<Statement>,
}

pub struct Rule {
    pub pattern: Option<Expression>,
    /// The second pattern of a range.
    pub until: Option<Expression>,
    pub action: Statement,
}

pub enum Statement {
    Expression(Expression),
    Print {
        values: Vec<Expression>,
        is_formatted: bool,
        is_error: bool,
    },
    Block(Vec<Statement>),
    If(Expression, Box<Statement>, Option<Box<Statement>>),
    Loop {
        condition: Option<Expression>,
        step: Option<Expression>,
        body: Box<Statement>,
    },
    ForEach {
        variable: String,
        array: String,
        body: Box<Statement>,
    },
    /// With no subscripts, the whole array.
    Delete(String, Vec<Expression>),
    Jump(Jump),
    Exit(Option<Expression>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Jump {
    Break,
    Continue,
    Next,
    Exit,
}

pub enum Expression {
    Constant(Value),
    Regex(Regex),
    Place(Place),
    /// The operator is what stands before the `=`, if anything does.
    Assign(Place, &'static str, Box<Expression>),
    /// Comes to what was there before.
    Increment(Place, f64),
    Not(Box<Expression>),
    /// Concatenation has the empty operator.
    Binary(&'static str, Box<[Expression; 2]>),
    Conditional(Box<[Expression; 3]>),
    In(Box<Expression>, String),
    Call(&'static str, Vec<Expression>),
}

pub enum Place {
    Variable(String),
    Field(Box<Expression>),
    Element(String, Vec<Expression>),
}

impl Expression {
    pub fn number(number: f64) -> Self {
        Self::Constant(Value::Number(number))
    }

    /// If it is nothing but a variable.
    pub fn name(&self) -> Option<&str> {
        if let Self::Place(Place::Variable(name)) = self { Some(name) } else { None }
    }

    /// `$0`
    pub fn record() -> Self {
        Self::Place(Place::Field(Self::number(0.0).into()))
    }
}
