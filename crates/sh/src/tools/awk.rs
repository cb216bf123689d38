//! A simple `awk`, which has no functions of the user's own, no `getline`, and no files to print to.
//! Debian's is mawk.

mod evaluate;
mod expressions;
mod functions;
mod parser;
mod syntax;
mod value;
mod variables;

use std::sync::Arc;

use super::inputs::{
    Event, Flow, Handled, Inputs, check_length, error, unreadable, without_newline,
};
use super::options::Options;
use super::regex::Regex;
use super::steps::Steps;
use crate::{Context, Failure, Next, Outcome};
use expressions::{check_name, unescaped};
use syntax::{Jump, Program};
use value::Value;
use variables::{Slot, Variables};

const DEFAULTS: [(&str, &str); 6] =
    [("FS", " "), ("OFS", " "), ("ORS", "\n"), ("SUBSEP", "\x1c"), ("NR", "0"), ("FNR", "0")];

#[derive(Clone, Default)]
struct Awk {
    program: Arc<Program>,
    variables: Variables,
    /// For each rule, whether its range has begun.
    ranges: Vec<bool>,
    /// The latest that were made from text.
    regexes: Vec<(Arc<str>, Regex)>,
    /// What the current line has cost, and how many bytes it has printed.
    steps: Steps,
    printed: usize,
    status: i32,
}

pub fn awk(cx: &mut Context, words: &[String]) -> Outcome {
    let mut options = Options::parse(cx, words, "F= v= f=")?;
    let source = match options.get("f") {
        Some(_) if options.all("f").count() > 1 => return Err(Failure::not_simulated("awk -f -f")),
        Some(path) => {
            let content = cx.read_file(path).map_err(|error| unreadable(cx, path, error))?;
            check_length(cx, content.len())?;
            String::from_utf8_lossy(&content).into()
        }
        None if !options.operands.is_empty() => options.operands.remove(0),
        None => return Err(Failure::Error("Usage: awk [OPTIONS] PROGRAM [FILE]...".into(), 1)),
    };
    if let Some(word) = options.operands.iter().find(|word| assignment(word).is_some()) {
        return Err(Failure::not_simulated(format!("awk PROGRAM {word}")));
    }
    let program = Arc::new(parser::parse(cx, &source)?);
    let ranges = vec![false; program.rules.len()];
    let mut awk = Awk { program: program.clone(), ranges, ..Awk::default() };
    awk.set_variables(cx, &options)?;
    let has_exited = awk.execute_all(cx, &program.begin)? == Some(Jump::Exit);
    if has_exited || program.rules.is_empty() && program.end.is_empty() {
        return awk.end(cx);
    }
    Inputs::new(&options.operands).lines(move |cx, event| awk.handle(cx, event))
}

fn assignment(word: &str) -> Option<(&str, &str)> {
    word.split_once('=')
        .filter(|(name, _)| !name.is_empty() && name.chars().all(parser::is_name_letter))
}

impl Awk {
    fn set_variables(&mut self, cx: &mut Context, options: &Options) -> Result<(), Failure> {
        for (name, value) in cx.variables().iter() {
            self.set(
                cx,
                &Slot::Element("ENVIRON", name.as_str().into()),
                Value::Input(value.as_str().into()),
            )?;
        }
        let mut given = Vec::from(DEFAULTS);
        given.extend(options.get("F").map(|separator| ("FS", separator)));
        for word in options.all("v") {
            let improper = || {
                error(cx, "invalid -v", format!("improper assignment: -v {word}"), cx.either(1, 2))
            };
            given.push(assignment(word).ok_or_else(improper)?);
        }
        given.into_iter().try_for_each(|(name, value)| {
            check_name(name)?;
            self.set(cx, &Slot::Variable(name), Value::Input(unescaped(value).into()))
        })
    }

    fn handle(&mut self, cx: &mut Context, event: Event) -> Handled {
        self.printed = 0;
        match event {
            Event::Open(path) => {
                self.set(cx, &Slot::Variable("FILENAME"), path.into())?;
                self.set(cx, &Slot::Variable("FNR"), 0.into())?;
            }
            Event::Data(line) => {
                for counter in ["NR", "FNR"].map(Slot::Variable) {
                    self.set(
                        cx,
                        &counter,
                        Value::Number(self.variables.get(&counter).number() + 1.0),
                    )?;
                }
                self.set(
                    cx,
                    &Slot::Field(0),
                    Value::from(&*String::from_utf8_lossy(without_newline(line))),
                )?;
                if self.apply_rules(cx)? == Some(Jump::Exit) {
                    return self.end(cx).map(Flow::Return);
                }
            }
            Event::Close(_) => {}
            Event::End(true) => return Ok(Flow::Return(Next::Exit(cx.either(1, 2)))),
            Event::End(false) => return self.end(cx).map(Flow::Return),
        }
        Ok(self.steps.end_line())
    }

    fn apply_rules(&mut self, cx: &mut Context) -> evaluate::Executed {
        for (index, rule) in self.program.clone().rules.iter().enumerate() {
            if let Some(pattern) = &rule.pattern
                && !self.ranges[index]
                && !self.holds(cx, pattern)?
            {
                continue;
            }
            if let Some(until) = &rule.until {
                self.ranges[index] = !self.holds(cx, until)?;
            }
            if let Some(jump) = self.execute(cx, &rule.action)? {
                return Ok(Some(jump));
            }
        }
        Ok(None)
    }

    fn end(&mut self, cx: &mut Context) -> Outcome {
        self.execute_all(cx, &self.program.clone().end)?;
        Ok(Next::Exit(self.status))
    }
}
