//! Runs a template over an object.

use std::ops::Range;

use serde_json::Value as Json;

use super::parse::{Keyword, Node, Operand, Pipeline, Term};
use super::value::Value;
use super::{Error, functions, locate};
use api::yaml::MAX_BYTES;
use text::msg;

const MAX_STEPS: usize = 2_000_000;

#[derive(PartialEq)]
enum Flow {
    Onward,
    Break,
    Continue,
}

struct State<'a> {
    source: &'a str,
    /// The innermost last.
    variables: Vec<(&'a str, Value<'a>)>,
    output: &'a mut String,
    steps: usize,
    /// Of all the text that has been made, whether or not it was printed.
    bytes: usize,
}

pub fn execute(
    source: &str,
    nodes: &[Node],
    json: &Json,
    output: &mut String,
) -> Result<(), Error> {
    let variables = vec![("$", json.into())];
    State { source, variables, output, steps: 0, bytes: 0 }.nodes(nodes, &json.into()).map(drop)
}

fn span_of(command: &[Operand]) -> Range<usize> {
    command[0].span.start..command[command.len() - 1].span.end
}

impl<'a> State<'a> {
    fn fail<T>(&self, position: usize, span: Range<usize>, why: &str) -> Result<T, Error> {
        let ((line, column), text) = (locate(self.source, position), &self.source[span]);
        Err(Error::Go(format!("output:{line}:{column}: executing \"output\" at <{text}>: {why}")))
    }

    /// Counts one step, which has made so much text.
    fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        (self.steps, self.bytes) = (self.steps + 1, self.bytes + bytes);
        if self.steps > MAX_STEPS || self.bytes > MAX_BYTES {
            let words = msg!("limit.template", steps = MAX_STEPS, size = MAX_BYTES >> 20);
            return Err(Error::Ours(words));
        }
        Ok(())
    }

    fn print(&mut self, text: &str) -> Result<(), Error> {
        self.spend(text.len()).map(|()| self.output.push_str(text))
    }

    fn nodes(&mut self, nodes: &'a [Node], dot: &Value<'a>) -> Result<Flow, Error> {
        for node in nodes {
            let flow = self.node(node, dot)?;
            if flow != Flow::Onward {
                return Ok(flow);
            }
        }
        Ok(Flow::Onward)
    }

    fn node(&mut self, node: &'a Node, dot: &Value<'a>) -> Result<Flow, Error> {
        match node {
            Node::Text(text) => self.print(text)?,
            Node::Action(pipeline) => match self.pipeline(pipeline, dot)? {
                _ if !pipeline.variables.is_empty() => {}
                Value::Nil => self.print("<no value>")?,
                value => self.print(&value.to_string())?,
            },
            Node::Break => return Ok(Flow::Break),
            Node::Continue => return Ok(Flow::Continue),
            Node::Control { keyword, pipeline, body, otherwise } => {
                let scope = self.variables.len();
                let value = self.pipeline(pipeline, dot)?;
                let flow = match keyword {
                    Keyword::Range if self.range(pipeline, &value, body)? => Flow::Onward,
                    Keyword::If if value.is_true() => self.nodes(body, dot)?,
                    Keyword::With if value.is_true() => self.nodes(body, &value)?,
                    _ => self.nodes(otherwise, dot)?,
                };
                self.variables.truncate(scope);
                return Ok(flow);
            }
        }
        Ok(Flow::Onward)
    }

    /// Says whether there was anything to range over.
    fn range(
        &mut self,
        pipeline: &'a Pipeline,
        over: &Value<'a>,
        body: &'a [Node],
    ) -> Result<bool, Error> {
        let entries: Box<dyn Iterator<Item = (Value, Value)>> = match *over {
            Value::Nil => return Ok(false),
            Value::List(items) => {
                Box::new((0..).map(Value::Int).zip(items.iter().map(Value::from)))
            }
            Value::Map(fields) => {
                Box::new(fields.iter().map(|(key, value)| (Value::Text(key.into()), value.into())))
            }
            Value::Int(count) | Value::Int64(count) => {
                Box::new((0..count).map(|index| (Value::Int(index), Value::Int(index))))
            }
            _ => {
                let span = span_of(&pipeline.commands[0]);
                return self.fail(span.start, span, &format!("range can't iterate over {over}"));
            }
        };
        let (scope, mut has_any) = (self.variables.len(), false);
        for (key, item) in entries {
            has_any = true;
            for (name, value) in pipeline.variables.iter().rev().zip([item.clone(), key]) {
                self.assign(name, value);
            }
            let flow = self.nodes(body, &item)?;
            self.variables.truncate(scope);
            if flow == Flow::Break {
                break;
            }
        }
        Ok(has_any)
    }

    fn variable(&mut self, name: &str) -> Option<&mut Value<'a>> {
        self.variables.iter_mut().rfind(|(known, _)| *known == name).map(|(_, value)| value)
    }

    fn assign(&mut self, name: &'a str, value: Value<'a>) {
        match self.variable(name) {
            Some(variable) => *variable = value,
            None => self.variables.push((name, value)),
        }
    }

    fn pipeline(&mut self, pipeline: &'a Pipeline, dot: &Value<'a>) -> Result<Value<'a>, Error> {
        let mut piped = None;
        for command in &pipeline.commands {
            piped = Some(self.command(command, dot, piped)?);
        }
        let value = piped.unwrap_or(Value::Nil);
        for name in &pipeline.variables {
            match pipeline.assigns {
                true => self.assign(name, value.clone()),
                false => self.variables.push((name, value.clone())),
            }
        }
        Ok(value)
    }

    fn command(
        &mut self,
        command: &'a [Operand],
        dot: &Value<'a>,
        piped: Option<Value<'a>>,
    ) -> Result<Value<'a>, Error> {
        let (first, arguments) = (&command[0], &command[1..]);
        let start = first.span.start;
        let value = match &first.term {
            Term::Function(name) => self.call(name, command, dot, piped)?,
            _ if !arguments.is_empty() || piped.is_some() => {
                let text = &self.source[first.span.clone()];
                let why = match first.fields.last() {
                    Some(field) => format!("{field} is not a method but has arguments"),
                    None => format!("can't give argument to non-function {text}"),
                };
                return self.fail(start, first.span.clone(), &why);
            }
            Term::Dot => dot.clone(),
            Term::Variable(name) => self.variable(name).cloned().unwrap_or(Value::Nil),
            Term::Literal(value) => value.clone(),
            Term::Group(pipeline) => self.pipeline(pipeline, dot)?,
        };
        let value = self.fields(first, value)?;
        self.spend(if let Value::Text(text) = &value { text.len() } else { 0 })?;
        Ok(value)
    }

    fn fields(&self, operand: &Operand, mut value: Value<'a>) -> Result<Value<'a>, Error> {
        for name in &operand.fields {
            value = match value {
                Value::Map(fields) => fields.get(name).map_or(Value::Nil, Value::from),
                Value::Nil => Value::Nil,
                _ => {
                    // Go places a chain of fields at its second link.
                    let text = &self.source[operand.span.clone()];
                    let link = text.match_indices('.').map(|(index, _)| index).find(|&at| at > 0);
                    let why = format!("can't evaluate field {name} in type interface {{}}");
                    let position = operand.span.start + link.unwrap_or(0);
                    return self.fail(position, operand.span.clone(), &why);
                }
            };
        }
        Ok(value)
    }

    fn call(
        &mut self,
        name: &str,
        command: &'a [Operand],
        dot: &Value<'a>,
        piped: Option<Value<'a>>,
    ) -> Result<Value<'a>, Error> {
        let (start, count) = (command[0].span.start, command.len() - 1 + piped.iter().len());
        if let Some(arity) = functions::arity(name).filter(|arity| !arity.contains(&count)) {
            let at_least = if arity.start() == arity.end() { "" } else { "at least " };
            let why = format!(
                "wrong number of args for {name}: want {at_least}{} got {count}",
                arity.start()
            );
            return self.fail(start, command[0].span.clone(), &why);
        }
        let mut arguments = Vec::new();
        for operand in command[1..].chunks(1) {
            let value = self.command(operand, dot, None)?;
            if name == if value.is_true() { "or" } else { "and" } {
                return Ok(value);
            }
            arguments.push(value);
        }
        arguments.extend(piped);
        functions::call(name, &arguments).or_else(|why| {
            self.fail(start, span_of(command), &format!("error calling {name}: {why}"))
        })
    }
}
