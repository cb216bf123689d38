//! Which field of a spec goes beside which field of the status, and the gap between them.

use std::fmt::Display;

use serde_json::{Value, json};

use crate::kinds::or_none;
use crate::relations::pod_selector;
use crate::schema::go_value;
use crate::{Subject, yaml};
use text::{Message, msg};

/// Stands for a value that is secret.
pub const HIDDEN: &str = "••••••";

pub struct Pair {
    pub spec: Field,
    pub status: Field,
    pub gap: Option<Message>,
}

/// A field in one line, and as YAML for when there is room.
#[derive(Default)]
pub struct Field {
    pub brief: String,
    pub yaml: String,
    /// A sentence in the place of a field, for what is known of an object and is in none.
    pub remark: Option<Message>,
}

impl From<Message> for Field {
    fn from(remark: Message) -> Self {
        Self { remark: Some(remark), ..Default::default() }
    }
}

impl Field {
    pub(crate) fn new(name: &str, value: impl Display) -> Self {
        let line = format!("{name}: {value}");
        Self { brief: line.clone(), yaml: line, remark: None }
    }

    /// The field of that name in `part`.
    pub(crate) fn of(part: &Value, name: &str) -> Self {
        match &part[name] {
            Value::Null => Self::new(name, "<none>"),
            whole @ (Value::Array(_) | Value::Object(_)) => {
                Self::new(name, whole).in_full(json!({ name: whole }))
            }
            other => Self::new(name, go_value(other)),
        }
    }

    /// Kubernetes leaves out a count of zero.
    pub(crate) fn count(part: &Value, name: &str) -> Self {
        Self::new(name, part[name].as_i64().unwrap_or(0))
    }

    pub(crate) fn selector(subject: &Subject) -> Self {
        let brief = or_none(&pod_selector(subject.object).unwrap_or_default().to_string());
        let selector = &subject.json["spec"]["selector"];
        Self::new("selector", brief).in_full(json!({ "selector": selector }))
    }

    pub(crate) fn in_full(self, json: Value) -> Self {
        Self { yaml: yaml::write(&json), ..self }
    }
}

pub(crate) fn pair(spec: Field, status: impl Into<Field>, gap: Option<Message>) -> Pair {
    Pair { spec, status: status.into(), gap }
}

/// Puts a remark below all else on the side of the status.
pub fn add_remark(pairs: &mut Vec<Pair>, remark: Message) {
    let is_blank = |pair: &&mut Pair| pair.status.brief.is_empty() && pair.status.remark.is_none();
    match pairs.iter_mut().rev().take_while(is_blank).last() {
        Some(pair) => pair.status = remark.into(),
        None => pairs.push(pair(Field::default(), remark, None)),
    }
}

/// Two lists that have no field in common, side by side.
pub(crate) fn side_by_side(spec: Vec<Field>, status: Vec<Field>) -> Vec<Pair> {
    let rows = spec.len().max(status.len());
    let (mut spec, mut status) = (spec.into_iter(), status.into_iter());
    let row = |_| pair(spec.next().unwrap_or_default(), status.next().unwrap_or_default(), None);
    (0..rows).map(row).collect()
}

/// Every field, for a kind that does not choose among them.
pub(crate) fn all(Subject { object, json, .. }: &Subject) -> Vec<Pair> {
    let fields = |part: &Value| -> Vec<Field> {
        let names = part.as_object().into_iter().flat_map(|fields| fields.keys());
        let names = names
            .filter(|name| !matches!(name.as_str(), "apiVersion" | "kind" | "metadata" | "status"));
        names.map(|name| Field::of(part, name)).collect()
    };
    let mut status = fields(&json["status"]);
    if !object.kind().simulated {
        status = vec![msg!("map.not-enforced").into()];
    } else if status.is_empty() {
        status.push(msg!("field.no-status").into());
    }
    side_by_side(fields(json.get("spec").unwrap_or(json)), status)
}

pub(crate) fn comma_list(items: impl Iterator<Item = String>) -> String {
    or_none(&Vec::from_iter(items).join(", "))
}

/// Without the registry and the folders, which crowd out the tag.
pub fn short_image(image: &str) -> &str {
    image.rsplit('/').next().unwrap_or(image)
}
