//! Runs the statements and expressions of `awk`.

use super::Awk;
use super::syntax::{Expression, Jump, Statement};
use super::value::Value;
use super::variables::Slot;
use crate::tools::expr::satisfies;
use crate::tools::inputs::{check_length, error};
use crate::{Context, Failure};

/// What a statement or an expression costs by itself.
const STEPS: usize = 4;

/// `None` to go on with the next statement.
pub type Executed = Result<Option<Jump>, Failure>;

impl Awk {
    pub fn execute_all(&mut self, cx: &mut Context, statements: &[Statement]) -> Executed {
        statements.iter().find_map(|statement| self.execute(cx, statement).transpose()).transpose()
    }

    pub fn execute(&mut self, cx: &mut Context, statement: &Statement) -> Executed {
        self.steps.take(cx, STEPS)?;
        match statement {
            Statement::Expression(expression) => drop(self.evaluate(cx, expression)?),
            Statement::Print { values, is_formatted, is_error } => {
                let values = self.evaluate_all(cx, values)?;
                let bytes = match is_formatted {
                    true => self.format(cx, &values)?,
                    false => {
                        [self.join(cx, &values, "OFS")?, self.variables.text("ORS")].concat().into()
                    }
                };
                self.printed += bytes.len();
                check_length(cx, self.printed)?;
                if *is_error { cx.print_error(bytes) } else { cx.print(bytes) }
            }
            Statement::Block(statements) => return self.execute_all(cx, statements),
            Statement::If(condition, then, _) if self.holds(cx, condition)? => {
                return self.execute(cx, then);
            }
            Statement::If(_, _, Some(otherwise)) => return self.execute(cx, otherwise),
            Statement::If(..) => {}
            Statement::Loop { condition, step, body } => {
                while condition.as_ref().map_or(Ok(true), |condition| self.holds(cx, condition))? {
                    match self.execute(cx, body)? {
                        None | Some(Jump::Continue) => {
                            drop(self.evaluate_all(cx, step.as_slice())?)
                        }
                        Some(Jump::Break) => break,
                        jump => return Ok(jump),
                    }
                }
            }
            Statement::ForEach { variable, array, body } => {
                let keys = self.variables.arrays.get(array).into_iter().flat_map(|it| it.keys());
                let mut keys = Vec::from_iter(keys.cloned());
                self.steps.take(cx, STEPS * keys.len())?;
                keys.sort_by_cached_key(|key| key.parse::<i64>().ok());
                for key in keys {
                    self.set(cx, &Slot::Variable(variable), Value::Input(key))?;
                    match self.execute(cx, body)? {
                        None | Some(Jump::Continue) => {}
                        Some(Jump::Break) => break,
                        jump => return Ok(jump),
                    }
                }
            }
            Statement::Delete(array, subscripts) => {
                let key = self.key(cx, subscripts)?;
                self.variables.delete(array, (!subscripts.is_empty()).then_some(&key));
            }
            Statement::Jump(jump) => return Ok(Some(*jump)),
            Statement::Exit(status) => {
                if let Some(status) = status {
                    self.status = i32::from(self.evaluate(cx, status)?.number() as i32 as u8);
                }
                return Ok(Some(Jump::Exit));
            }
        }
        Ok(None)
    }

    pub fn holds(&mut self, cx: &mut Context, condition: &Expression) -> Result<bool, Failure> {
        Ok(self.evaluate(cx, condition)?.is_true())
    }

    pub fn evaluate_all(
        &mut self,
        cx: &mut Context,
        all: &[Expression],
    ) -> Result<Vec<Value>, Failure> {
        let mut size = 0;
        let evaluate = |expression| {
            let value = self.evaluate(cx, expression)?;
            size += value.size();
            check_length(cx, size).map(|()| value)
        };
        all.iter().map(evaluate).collect()
    }

    pub fn evaluate(
        &mut self,
        cx: &mut Context,
        expression: &Expression,
    ) -> Result<Value, Failure> {
        let value = match expression {
            Expression::Constant(value) => value.clone(),
            Expression::Regex(regex) => {
                regex.is_match(cx, &mut self.steps, &self.variables.record)?.into()
            }
            Expression::Place(place) => {
                let slot = self.slot(cx, place)?;
                // To mention an element is to make it.
                if matches!(&slot, Slot::Element(array, key) if !self.variables.has(array, key)) {
                    self.set(cx, &slot, Value::Unset)?;
                }
                self.variables.get(&slot)
            }
            Expression::Assign(place, operator, value) => {
                let (mut value, slot) = (self.evaluate(cx, value)?, self.slot(cx, place)?);
                if !operator.is_empty() {
                    value = apply(cx, operator, &self.variables.get(&slot), &value)?;
                }
                self.set(cx, &slot, value.clone())?;
                value
            }
            Expression::Increment(place, by) => {
                let slot = self.slot(cx, place)?;
                let before = self.variables.get(&slot).number();
                self.set(cx, &slot, Value::Number(before + by))?;
                Value::Number(before)
            }
            Expression::Not(inner) => (!self.holds(cx, inner)?).into(),
            Expression::Binary(operator, both) => self.binary(cx, operator, both)?,
            Expression::Conditional(parts) => {
                let chosen = if self.holds(cx, &parts[0])? { 1 } else { 2 };
                self.evaluate(cx, &parts[chosen])?
            }
            Expression::In(key, array) => {
                let key = self.evaluate(cx, key)?.text();
                self.variables.has(array, &key).into()
            }
            Expression::Call(name, arguments) => self.call(cx, name, arguments)?,
        };
        self.steps.take(cx, STEPS + value.size() / 16)?;
        Ok(value)
    }

    fn binary(
        &mut self,
        cx: &mut Context,
        operator: &str,
        [left, right]: &[Expression; 2],
    ) -> Result<Value, Failure> {
        let left = self.evaluate(cx, left)?;
        Ok(match operator {
            "&&" => (left.is_true() && self.holds(cx, right)?).into(),
            "||" => (left.is_true() || self.holds(cx, right)?).into(),
            "~" | "!~" => {
                let matches = self.regex(cx, right)?.is_match(cx, &mut self.steps, &left.text())?;
                (matches == (operator == "~")).into()
            }
            _ => {
                let right = self.evaluate(cx, right)?;
                apply(cx, operator, &left, &right)?
            }
        })
    }
}

fn apply(cx: &Context, operator: &str, left: &Value, right: &Value) -> Result<Value, Failure> {
    let arithmetic =
        |operate: fn(f64, f64) -> f64| Value::Number(operate(left.number(), right.number()));
    Ok(match operator {
        "" => {
            check_length(cx, left.size() + right.size())?;
            Value::from(&*[left.text(), right.text()].concat())
        }
        "/" | "%" if right.number() == 0.0 && cx.either(true, false) => {
            return Err(error(cx, "cmd. line:1: Division by zero", "", 1));
        }
        "+" => arithmetic(|left, right| left + right),
        "-" => arithmetic(|left, right| left - right),
        "*" => arithmetic(|left, right| left * right),
        "/" => arithmetic(|left, right| left / right),
        "%" => arithmetic(|left, right| left % right),
        "^" => arithmetic(f64::powf),
        _ => satisfies(left.compare(right), operator).into(),
    })
}
