//! Which objects a condition is about.

use std::cmp::Ordering;

use k8s_openapi::api::core::v1::Node;
use serde_json::Value;

use super::{Condition, Expand, Observation, unknown_word};
use api::kinds::{NodeExt, PodExt, PodSummary, is_fulfilled};
use api::{JsonPath, Key, Meta, Object, Pod, Selector, Store};
use text::{Message, msg};

type State = fn(&Object, &Observation) -> bool;

/// The words of `is`.
const STATES: [(&str, State); 6] = [
    ("ready", |object, _| is_ready(object)),
    ("active", |object, _| {
        object.typed::<Pod>().map_or(!object.is_being_deleted(), Pod::is_active)
    }),
    ("terminating", |object, _| object.is_being_deleted()),
    ("owned", |object, _| object.controller().is_some()),
    ("new", |object, observation| {
        observation.before.object(object.key()).is_none_or(|old| old.uid() != object.uid())
    }),
    ("serving", |object, observation| {
        object.typed().is_some_and(|pod| observation.view.is_serving(pod))
    }),
];

pub struct Filter {
    /// Looked up as it is needed, since a custom kind may be defined in the course of a stage.
    kind: String,
    namespace: String,
    name: Option<String>,
    labels: Selector,
    /// Each with whether it is wanted.
    states: Vec<(State, bool)>,
    shows: Option<String>,
    fields: Vec<(JsonPath, Comparison)>,
}

impl Filter {
    pub fn new(of: &str, condition: &Condition, expand: Expand) -> Result<Self, Message> {
        let of = expand(of);
        let (kind, name) =
            of.split_once('/').map_or((&*of, None), |(kind, name)| (kind, Some(name.into())));
        let state = |word: &String| -> Result<(State, bool), Message> {
            let name = word.trim_start_matches("not ");
            let (_, state) = STATES
                .into_iter()
                .find(|(known, _)| *known == name)
                .ok_or_else(|| unknown_word(name, &STATES.map(|(known, _)| known)))?;
            Ok((state, name == word))
        };
        let field = |(path, wanted): (&String, &String)| {
            Ok((parse_path(&expand(path))?, Comparison::parse(&expand(wanted))?))
        };
        if !kind.contains('.') && Store::default().kind_called(kind).is_none() {
            return Err(msg!("lesson.unknown-kind", kind));
        }
        let labels = expand(condition.labels.as_deref().unwrap_or_default());
        Ok(Self {
            kind: kind.into(),
            namespace: expand(condition.namespace.as_deref().unwrap_or("default")),
            name,
            labels: labels
                .parse()
                .map_err(|why: String| msg!("lesson.cannot-read", text = labels, why))?,
            states: condition.is.iter().map(state).collect::<Result<_, _>>()?,
            shows: condition.shows.clone(),
            fields: condition.fields.iter().map(field).collect::<Result<_, Message>>()?,
        })
    }

    pub fn count(&self, observation: &Observation) -> usize {
        let store = observation.view.objects;
        let objects = store
            .kind_called(&self.kind)
            .into_iter()
            .flat_map(|kind| store.list(kind, Some(&self.namespace)));
        objects.filter(|object| self.admits(object, observation)).count()
    }

    pub fn names(&self, key: &Key) -> bool {
        key.kind.is_called(&self.kind)
            && (!key.kind.namespaced || *key.namespace == self.namespace)
            && self.name.as_ref().is_none_or(|name| *name == *key.name)
    }

    pub fn admits(&self, object: &Object, observation: &Observation) -> bool {
        let shows = |words: &String| {
            let status = object.typed().map(|pod| PodSummary::of(pod).status);
            words.split('|').any(|word| status.as_deref() == Some(word.trim()))
        };
        let has_fields = || {
            let json = object.json();
            self.fields.iter().all(|(path, wanted)| wanted.holds(&read(path, json), json))
        };
        self.names(object.key())
            && self.labels.matches(object.labels())
            && self.states.iter().all(|(state, wanted)| state(object, observation) == *wanted)
            && self.shows.as_ref().is_none_or(shows)
            && (self.fields.is_empty() || has_fields())
    }
}

fn is_ready(object: &Object) -> bool {
    let of_pod = object.typed::<Pod>().map(|pod| pod.is_ready() && pod.is_active());
    let of_node = object.typed::<Node>().map(|node| node.has("Ready"));
    of_pod.or(of_node).unwrap_or_else(|| is_fulfilled(object))
}

fn parse_path(text: &str) -> Result<JsonPath, Message> {
    JsonPath::relaxed(text).map_err(|why| msg!("lesson.cannot-read", text, why))
}

fn read(path: &JsonPath, json: &Value) -> String {
    path.render(json).unwrap_or_default()
}

/// `3`, `>= 8`, `!= node-1`, `has nginx`, `> .status.observedGeneration`.
#[derive(Clone)]
pub struct Comparison {
    /// How a value may compare with the operand. Empty for `has`.
    allowed: &'static [Ordering],
    operand: Operand,
}

#[derive(Clone)]
enum Operand {
    Text(String),
    Field(JsonPath),
}

impl Comparison {
    pub fn parse(text: &str) -> Result<Self, Message> {
        use Ordering::{Equal, Greater, Less};
        let operators: [(&str, &[Ordering]); 7] = [
            (">=", &[Greater, Equal]),
            ("<=", &[Less, Equal]),
            ("!=", &[Less, Greater]),
            (">", &[Greater]),
            ("<", &[Less]),
            ("=", &[Equal]),
            ("has ", &[]),
        ];
        let found =
            operators.iter().find_map(|(sign, allowed)| Some((*allowed, text.strip_prefix(sign)?)));
        let (allowed, operand) = found.unwrap_or((&[Equal], text));
        let operand = match operand.trim() {
            path if path.starts_with('.') => Operand::Field(parse_path(path)?),
            text => Operand::Text(text.into()),
        };
        Ok(Self { allowed, operand })
    }

    pub fn of_counts(self) -> Result<Self, Message> {
        match &self.operand {
            Operand::Text(text) if text.parse::<u32>().is_ok() && !self.allowed.is_empty() => {
                Ok(self)
            }
            _ => Err(msg!("lesson.bad-count")),
        }
    }

    pub fn fits(&self, count: usize) -> bool {
        self.holds(&count.to_string(), &Value::Null)
    }

    fn holds(&self, value: &str, object: &Value) -> bool {
        let operand = match &self.operand {
            Operand::Text(text) => text.clone(),
            Operand::Field(path) => read(path, object),
        };
        // Kubernetes leaves out a count of zero.
        let number = |text: &str| if text.is_empty() { Some(0) } else { text.parse::<i64>().ok() };
        match number(value).zip(number(&operand)) {
            _ if self.allowed.is_empty() => value.contains(&operand),
            Some((value, operand)) => self.allowed.contains(&value.cmp(&operand)),
            None => self.allowed.contains(&value.cmp(&operand)),
        }
    }
}
