//! Label selectors and field selectors.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::iter::Peekable;
use std::str::FromStr;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use super::validation::names;
use super::{Entries, Items, Kind, Object, kinds};

pub type Labels = BTreeMap<String, String>;

/// Requirements that must all hold. With none, everything matches.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selector(Vec<Requirement>);

#[derive(Clone, Debug, PartialEq)]
struct Requirement {
    key: String,
    test: Test,
}

#[derive(Clone, Debug, PartialEq)]
enum Test {
    Equals(String),
    NotEquals(String),
    In(BTreeSet<String>),
    NotIn(BTreeSet<String>),
    Exists,
    DoesNotExist,
    GreaterThan(i64),
    LessThan(i64),
}

impl Selector {
    fn new(mut requirements: Vec<Requirement>) -> Self {
        requirements.sort_by(|a, b| a.key.cmp(&b.key));
        Self(requirements)
    }

    pub fn from_labels(labels: &Labels) -> Self {
        let equals = |(key, value): (&String, &String)| Requirement {
            key: key.clone(),
            test: Test::Equals(value.clone()),
        };
        Self(labels.iter().map(equals).collect())
    }

    /// One `matchExpressions` entry, or `None` if its operator and values do not go together.
    pub fn from_expression(key: &str, operator: &str, values: &[String]) -> Option<Self> {
        let test = match (operator, values) {
            ("In", [_, ..]) => Test::In(values.iter().cloned().collect()),
            ("NotIn", [_, ..]) => Test::NotIn(values.iter().cloned().collect()),
            ("Exists", []) => Test::Exists,
            ("DoesNotExist", []) => Test::DoesNotExist,
            ("Gt", [bound]) => Test::GreaterThan(bound.parse().ok()?),
            ("Lt", [bound]) => Test::LessThan(bound.parse().ok()?),
            _ => return None,
        };
        Some(Self(vec![Requirement { key: key.into(), test }]))
    }

    /// A stored `spec.selector`. Validation has refused any that is malformed.
    pub fn of(selector: &LabelSelector) -> Self {
        let expressions = selector.match_expressions.items().iter();
        let expressions = expressions
            .filter_map(|e| Self::from_expression(&e.key, &e.operator, e.values.items()));
        let labels = Self::from_labels(selector.match_labels.entries());
        Self::new(labels.0.into_iter().chain(expressions.flat_map(|one| one.0)).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The labels that whatever it matches must have.
    pub fn equalities(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(|Requirement { key, test }| match test {
            Test::Equals(value) => Some((key.as_str(), value.as_str())),
            _ => None,
        })
    }

    /// Each requirement by itself, with the key that it looks at.
    pub fn terms(&self) -> Vec<(&str, Self)> {
        self.0.iter().map(|term| (term.key.as_str(), Self(vec![term.clone()]))).collect()
    }

    /// For a sentence, where the digits of a `pod-template-hash` would crowd out the rest.
    pub fn in_brief(&self) -> String {
        let is_the_hash = |term: &&Requirement| term.key == kinds::TEMPLATE_HASH;
        let others = spelled(self.0.iter().filter(|term| !is_the_hash(term)));
        others + if self.0.iter().any(|term| is_the_hash(&term)) { ",…" } else { "" }
    }

    pub fn matches(&self, labels: &Labels) -> bool {
        self.0.iter().all(|Requirement { key, test }| {
            // An object has few labels, and most differ from the key in length.
            let value = labels.iter().find(|(name, _)| *name == key).map(|(_, value)| value);
            let number = || value.and_then(|value| value.parse::<i64>().ok());
            match test {
                Test::Equals(wanted) => value == Some(wanted),
                Test::NotEquals(barred) => value != Some(barred),
                Test::In(wanted) => value.is_some_and(|value| wanted.contains(value)),
                Test::NotIn(barred) => value.is_none_or(|value| !barred.contains(value)),
                Test::Exists => value.is_some(),
                Test::DoesNotExist => value.is_none(),
                Test::GreaterThan(bound) => number().is_some_and(|number| number > *bound),
                Test::LessThan(bound) => number().is_some_and(|number| number < *bound),
            }
        })
    }
}

impl Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&spelled(self.0.iter()))
    }
}

fn spelled<'a>(requirements: impl Iterator<Item = &'a Requirement>) -> String {
    let list =
        |values: &BTreeSet<String>| Vec::from_iter(values.iter().map(String::as_str)).join(",");
    let terms = requirements.map(|Requirement { key, test }| match test {
        Test::Equals(value) => [key, "=", value].concat(),
        Test::NotEquals(value) => format!("{key}!={value}"),
        Test::In(values) => format!("{key} in ({})", list(values)),
        Test::NotIn(values) => format!("{key} notin ({})", list(values)),
        Test::Exists => key.clone(),
        Test::DoesNotExist => format!("!{key}"),
        Test::GreaterThan(bound) => format!("{key}>{bound}"),
        Test::LessThan(bound) => format!("{key}<{bound}"),
    });
    terms.reduce(|all, term| all + "," + &term).unwrap_or_default()
}

/// The `-l` syntax. Errors are the API server's.
impl FromStr for Selector {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut tokens = tokens(text).peekable();
        let mut requirements = Vec::new();
        while let Some(&token) = tokens.peek() {
            if token != "!" && !is_word(token) {
                return Err(format!(
                    "found '{token}', expected: !, identifier, or 'end of string'"
                ));
            }
            let parsed = requirement(&mut tokens);
            requirements.push(parsed.map_err(|why| format!("unable to parse requirement: {why}"))?);
            match (tokens.next(), tokens.peek()) {
                (Some(","), None) => return Err("found '', expected: identifier after ','".into()),
                (Some(",") | None, _) => {}
                (Some(other), _) => {
                    return Err(format!("found '{other}', expected: ',' or 'end of string'"));
                }
            }
        }
        Ok(Self::new(requirements))
    }
}

const SYMBOLS: &[char] = &['=', '!', '(', ')', ',', '<', '>'];

fn is_word(token: &str) -> bool {
    !token.starts_with(SYMBOLS)
}

fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let length = match text.find(|c: char| c.is_whitespace() || SYMBOLS.contains(&c)) {
            Some(0) if text.starts_with("==") || text.starts_with("!=") => 2,
            Some(0) => 1,
            end => end.unwrap_or(text.len()),
        };
        let (token, rest) = text.split_at(length);
        text = rest;
        (!token.is_empty()).then_some(token)
    })
}

fn requirement<'a>(
    tokens: &mut Peekable<impl Iterator<Item = &'a str>>,
) -> Result<Requirement, String> {
    let negated = tokens.next_if_eq(&"!").is_some();
    let key = tokens.next().unwrap_or_default().to_owned();
    if key.is_empty() || !is_word(&key) {
        return Err(format!("found '{key}', expected: identifier"));
    }
    if let Some(why) = names::qualified_name(&key).first() {
        return Err(format!("<nil>: Invalid value: {key:?}: {why}"));
    }
    let value = |tokens: &mut Peekable<_>| {
        let value: &str = tokens.next_if(|token: &&str| is_word(token)).unwrap_or_default();
        match names::label_value(value).first() {
            Some(why) => Err(format!("values[0][{key}]: Invalid value: {value:?}: {why}")),
            None => Ok(value.to_owned()),
        }
    };
    let bound = |text: String| {
        text.parse().map_err(|_| "for 'Gt', 'Lt' operators, the value must be an integer")
    };
    let test = match tokens.next_if(|token| !negated && *token != ",") {
        None if negated => Test::DoesNotExist,
        None => Test::Exists,
        Some("=" | "==") => Test::Equals(value(tokens)?),
        Some("!=") => Test::NotEquals(value(tokens)?),
        Some(">") => Test::GreaterThan(bound(value(tokens)?)?),
        Some("<") => Test::LessThan(bound(value(tokens)?)?),
        Some(operator @ ("in" | "notin")) => {
            match tokens.next().unwrap_or_default() {
                "(" => {}
                other => return Err(format!("found '{other}' expected: '('")),
            }
            let mut values = BTreeSet::new();
            loop {
                values.insert(value(tokens)?);
                match tokens.next().unwrap_or_default() {
                    "," => {}
                    ")" => break,
                    other => return Err(format!("found '{other}', expected: ',' or ')'")),
                }
            }
            if operator == "in" { Test::In(values) } else { Test::NotIn(values) }
        }
        Some(other) => {
            return Err(format!("found '{other}', expected: in, notin, =, ==, !=, gt, lt"));
        }
    };
    Ok(Requirement { key, test })
}

/// `--field-selector`: a path, whether it must be equal, and the value.
#[derive(Clone, Debug, Default)]
pub struct FieldSelector(Vec<(String, bool, String)>);

impl FieldSelector {
    pub fn parse(text: &str, kind: &Kind) -> Result<Self, String> {
        let term = |term: &str| {
            let split = |operator, equal| {
                term.split_once(operator).map(|(path, value)| (path, equal, value))
            };
            let (path, equal, value) = split("!=", false)
                .or_else(|| split("==", true))
                .or_else(|| split("=", true))
                .ok_or_else(|| format!("invalid selector: '{text}'; can't understand '{term}'"))?;
            match (path, kind.selectable) {
                ("metadata.name" | "metadata.namespace", _) => {}
                (_, []) => {
                    let known = r#"only "metadata.name", "metadata.namespace""#;
                    return Err(format!("{path:?} is not a known field selector: {known}"));
                }
                (_, known) if !known.contains(&path) => {
                    return Err(format!("field label not supported: {path}"));
                }
                _ => {}
            }
            Ok((path.to_owned(), equal, value.to_owned()))
        };
        text.split(',')
            .filter(|term| !term.is_empty())
            .map(term)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// The name, if that is all that it asks about.
    pub fn only_name(&self) -> Option<&str> {
        match &self.0[..] {
            [(path, true, name)] if path == "metadata.name" => Some(name),
            _ => None,
        }
    }

    pub fn matches(&self, object: &Object) -> bool {
        if self.0.is_empty() {
            return true;
        }
        let json = object.to_json();
        self.0.iter().all(|(path, equal, wanted)| {
            let path = if path == "source" { "reportingComponent" } else { path };
            let found = match path.split('.').fold(&json, |value, name| &value[name]) {
                serde_json::Value::Null => matches!(wanted.as_str(), "" | "false" | "0"),
                serde_json::Value::String(text) => text == wanted,
                other => other.to_string().as_str() == wanted,
            };
            found == *equal
        })
    }
}
