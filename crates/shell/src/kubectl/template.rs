//! `-o go-template`: Go's `text/template`, with the two functions that kubectl adds.

mod execute;
mod functions;
mod parse;
mod printf;
mod value;

use serde_json::Value as Json;

use crate::command::{Context, Failure, fail};
use api::go_json;
use api::schema::go_value;
use parse::Node;
use text::Message;

#[derive(Clone)]
pub struct Template {
    source: String,
    nodes: Vec<Node>,
}

enum Error {
    /// What Go would say.
    Go(String),
    /// A limit of ours, or something that is not simulated.
    Ours(Message),
}

impl Template {
    pub fn parse(source: &str) -> Result<Self, Failure> {
        let nodes = parse::parse(source).map_err(|error| match error {
            Error::Go(why) => fail!("error parsing template {source}, template: {why}"),
            Error::Ours(words) => words.into(),
        })?;
        Ok(Self { source: source.into(), nodes })
    }

    /// What comes before an error is printed too.
    pub fn print(&self, cx: &mut Context, json: &Json) -> Result<(), Failure> {
        let (source, mut output) = (&self.source, String::new());
        let result = execute::execute(source, &self.nodes, json, &mut output);
        cx.print(output);
        match result {
            Ok(()) => Ok(()),
            Err(Error::Ours(words)) => Err(words.into()),
            Err(Error::Go(why)) => {
                cx.say(format_args!(
                    "Error executing template: template: {why}. Printing more information for debugging the template:\n\
                     \ttemplate was:\n\t\t{source}\n\traw data was:\n\t\t{}\n\tobject given to template engine was:\n\t\t{}\n",
                    go_json(json),
                    go_value(json)
                ));
                Err(fail!("error executing template {source:?}: template: {why}"))
            }
        }
    }
}

/// The line and the column of a byte.
fn locate(source: &str, offset: usize) -> (usize, usize) {
    let before = &source[..offset];
    (before.matches('\n').count() + 1, before.rsplit('\n').next().map_or(0, str::len))
}
