//! `jq`, at the prompt. jaq parses the filter. It is run here, since jaq's interpreter cannot be
//! held to a number of steps or to a depth.

mod budget;
mod evaluate;
mod functions;
mod operators;
mod paths;
mod scope;
mod strings;
mod value;

use jaq_core::load::lex::{StrPart, Tok, Token};
use jaq_core::load::parse::Term;
use jaq_core::load::{Lexer, Parser};

use super::command::{Context, Failure};
use super::host::as_text;
use budget::{OVERHEAD, Stop, not_simulated, too_large};
use evaluate::Evaluator;
use scope::{Binding, Scope};
use value::Value;

const LONGEST_FILTER: usize = 8 << 10;
const MOST_VARIABLES: usize = 100;
/// The lexer calls itself for each bracket, and the parser for each token that holds others.
const MOST_BRACKETS: usize = 150;
const MOST_TOKENS: usize = 600;
const DEEPEST_FILTER: usize = 40;
const SWITCHES: [(char, &str); 8] = [
    ('r', "raw-output"),
    ('c', "compact-output"),
    ('e', "exit-status"),
    ('j', "join-output"),
    ('S', "sort-keys"),
    ('s', "slurp"),
    ('n', "null-input"),
    ('M', "monochrome-output"),
];
const BAD_USAGE: i32 = 2;
const BAD_FILTER: i32 = 3;
const NO_OUTPUT: i32 = 4;
const FAILED: i32 = 5;

#[derive(Default)]
struct Options<'a> {
    switches: String,
    variables: Vec<(&'a str, Value)>,
    filter: Option<&'a str>,
    files: Vec<&'a str>,
}

impl<'a> Options<'a> {
    fn parse(mut words: &[&'a str]) -> Result<Self, Failure> {
        let mut options = Self::default();
        while let Some(&word) = words.split_off_first() {
            let unknown = || Failure::from(not_simulated(word));
            if let "--arg" | "--argjson" = word {
                let Some(&[name, text]) = words.split_off(..2) else {
                    let why = format!("{word} takes two parameters (e.g. {word} varname value)");
                    return Err(failure(why, BAD_USAGE));
                };
                let value = match word {
                    "--arg" => Value::from(text),
                    _ => serde_json::from_str(text)
                        .map_err(|_| failure("invalid JSON text passed to --argjson", BAD_USAGE))?,
                };
                options.variables.push((name, value));
                if options.variables.len() > MOST_VARIABLES {
                    return Err(too_large(MOST_VARIABLES).into());
                }
            } else if let Some(long) = word.strip_prefix("--") {
                let known = SWITCHES.iter().find(|(_, name)| *name == long);
                options.switches.push(known.ok_or_else(unknown)?.0);
            } else if let Some(letters) = word.strip_prefix('-').filter(|it| !it.is_empty()) {
                if !letters.chars().all(|letter| SWITCHES.iter().any(|(it, _)| *it == letter)) {
                    return Err(unknown());
                }
                options.switches += letters;
            } else if options.filter.is_none() {
                options.filter = Some(word);
            } else {
                options.files.push(word);
            }
        }
        Ok(options)
    }

    fn has(&self, letter: char) -> bool {
        self.switches.contains(letter)
    }
}

pub fn reads_input(words: &[String]) -> bool {
    let words = Vec::from_iter(words.iter().map(String::as_str));
    Options::parse(&words).is_ok_and(|options| {
        !options.has('n') && (options.files.is_empty() || options.files.contains(&"-"))
    })
}

pub fn run(cx: &mut Context, words: &[&str]) -> Result<(), Failure> {
    let options = Options::parse(words)?;
    let filter = parse(options.filter.filter(|text| !text.trim().is_empty()).unwrap_or("."))?;
    let library = jaq_core::load::parse(include_str!("jq/library.jq"), |parser| parser.defs());
    let library = library.unwrap_or_default();
    let evaluator = Evaluator::new(&library);
    let scope = options.variables.iter().fold(Scope::default(), |scope, (name, value)| {
        scope.with(Binding::Variable(name, value.clone()))
    });
    let (inputs, mut outcome) = read_inputs(cx, &options, &evaluator)?;
    let (mut last, mut has_failed) = (None, false);
    for (place, input) in inputs {
        let result = evaluator.values(&filter, &scope, &input, &mut |value| {
            last = Some(value.is_true());
            let text = match &value {
                Value::Text(text) if options.has('r') || options.has('j') => text.to_string(),
                _ => evaluator.budget.json(&value, !options.has('c'), options.has('S'))?,
            };
            evaluator.budget.print(&text)?;
            cx.print(if options.has('j') { text } else { text + "\n" });
            Ok(())
        });
        has_failed = result.is_err();
        match result {
            Ok(()) | Err(Stop::Break(_)) => {}
            Err(Stop::Error(why)) => {
                let why = match why {
                    Value::Text(why) => format!(": {why}"),
                    _ => format!(" (not a string): {}", evaluator.budget.json(&why, false, false)?),
                };
                evaluator.budget.print(&why)?;
                cx.warn(format!("jq: error (at {place}){why}"))
            }
            Err(stop) => return Err(stop.into()),
        }
    }
    match last {
        _ if !outcome.is_empty() => {}
        _ if has_failed => outcome = outcome.with_status(FAILED),
        None if options.has('e') => outcome = outcome.with_status(NO_OUTPUT),
        Some(false) if options.has('e') => outcome = outcome.with_status(1),
        _ => {}
    }
    outcome.outcome().map(drop)
}

fn failure(why: impl std::fmt::Display, status: i32) -> Failure {
    Failure::verbatim(format!("jq: {why}")).with_status(status)
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Refused(words) => words.into(),
            Stop::Undefined(what) => {
                failure(format!("error: {what} is not defined at <top-level>"), BAD_FILTER)
            }
            Stop::Error(_) | Stop::Break(_) => Failure::default().with_status(FAILED),
        }
    }
}

fn parse(text: &str) -> Result<Term<&str>, Failure> {
    let syntax_error = |expected: &str| {
        let why = format!("error: syntax error, expecting {expected} at <top-level>:\n{text}");
        failure(why + "\njq: 1 compile error", BAD_FILTER)
    };
    if text.len() > LONGEST_FILTER {
        return Err(too_large(LONGEST_FILTER).into());
    } else if text.matches(['(', '[', '{']).count() > MOST_BRACKETS {
        return Err(too_large(MOST_BRACKETS).into());
    }
    let tokens = Lexer::new(text).lex().map_err(|errors| {
        syntax_error(errors.first().map_or("token", |(expected, _)| expected.as_str()))
    })?;
    let (count, depth) = measure(tokens.iter().collect());
    if count > MOST_TOKENS {
        return Err(too_large(MOST_TOKENS).into());
    } else if depth > DEEPEST_FILTER {
        return Err(too_large(DEEPEST_FILTER).into());
    } else if let Some(Token(word @ ("import" | "include" | "module"), _)) = tokens.first() {
        return Err(not_simulated(word).into());
    }
    Parser::new(&tokens).parse(|parser| parser.term()).map_err(|errors| {
        syntax_error(errors.first().map_or("term", |(expected, _)| expected.as_str()))
    })
}

/// How many tokens there are, and how deeply they could nest.
fn measure(tokens: Vec<&Token<&str>>) -> (usize, usize) {
    const OPENERS: [&str; 7] = ["-", "try", "if", "reduce", "foreach", "label", "def"];
    let (mut count, mut openers, mut deepest) = (0, 0, 0);
    for Token(text, token) in tokens {
        let (inner, depth) = measure(match token {
            Tok::Block(inner) => inner.iter().collect(),
            Tok::Str(parts) => Vec::from_iter(parts.iter().filter_map(|part| match part {
                StrPart::Term(inner) => Some(inner),
                StrPart::Str(_) | StrPart::Char(_) => None,
            })),
            _ => Vec::new(),
        });
        count += 1 + inner;
        openers += usize::from(OPENERS.contains(text));
        deepest = deepest.max(1 + depth);
    }
    (count, openers + deepest)
}

/// Each value with where it ends, and then whatever could not be read.
fn read_inputs(
    cx: &mut Context,
    options: &Options,
    evaluator: &Evaluator,
) -> Result<(Vec<(String, Value)>, Failure), Failure> {
    if options.has('n') {
        return Ok((vec![("<unknown>".into(), Value::Null)], Failure::default()));
    }
    let (mut inputs, mut unread) = (Vec::new(), Failure::default());
    for &path in if options.files.is_empty() { &["-"] } else { &options.files[..] } {
        let (name, text) = match (path, &mut cx.input) {
            ("-", Some(pipe)) => ("<stdin>", std::mem::take(&mut pipe.text)),
            ("-", None) => ("<stdin>", as_text(path, cx.host.standard_input())?),
            _ => (path, cx.host.read_text(path).map_err(|why| Failure::from(why).with_status(2))?),
        };
        evaluator.budget.spend(text.len() / 2)?;
        let (mut values, mut line, mut counted) =
            (serde_json::Deserializer::from_str(&text).into_iter(), 0, 0);
        while let Some(next) = values.next() {
            let end = text.len().min(values.byte_offset() + 1).max(counted);
            line += text.as_bytes()[counted..end].iter().filter(|&&byte| byte == b'\n').count();
            counted = end;
            evaluator.budget.spend(OVERHEAD + name.len() / 16)?;
            match next {
                Ok(value) => inputs.push((format!("{name}:{line}"), value)),
                Err(why) => unread.add(failure(format!("parse error: {why}"), FAILED)),
            }
        }
    }
    if options.has('s') && unread.is_empty() {
        let place = inputs.last().map_or("<unknown>".into(), |(place, _)| place.clone());
        inputs = vec![(place, Value::array(inputs.into_iter().map(|(_, it)| it).collect()))];
    } else if options.has('s') {
        inputs.clear();
    }
    Ok((inputs, unread))
}
