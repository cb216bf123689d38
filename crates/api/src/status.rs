//! Why the API server refused a request, in its own words.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::Key;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Status {
    pub reason: Reason,
    pub message: String,
    /// The fields at fault, where the refusal is about fields.
    pub causes: Vec<FieldError>,
    /// The object that the message names.
    pub subject: Option<Key>,
    /// What the server would have warned of, had it accepted the object.
    pub warnings: Box<[String]>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub enum Reason {
    NotFound,
    AlreadyExists,
    Conflict,
    Invalid,
    BadRequest,
    Forbidden,
    TooManyRequests,
    Unauthorized,
    InternalError,
    /// The request never got there.
    Unreachable,
    /// The server gave no reason.
    #[serde(other)]
    Unknown,
}

impl Status {
    pub fn new(reason: Reason, message: impl Into<String>) -> Self {
        Self {
            reason,
            message: message.into(),
            causes: Vec::new(),
            subject: None,
            warnings: Box::default(),
        }
    }

    fn about(key: &Key, reason: Reason, message: String) -> Self {
        Self { subject: Some(key.clone()), ..Self::new(reason, message) }
    }

    pub fn not_found(key: &Key) -> Self {
        Self::about(key, Reason::NotFound, format!("{} not found", subject(key)))
    }

    pub fn no_such_endpoint() -> Self {
        Self::new(Reason::NotFound, "the server could not find the requested resource")
    }

    pub fn unauthorized() -> Self {
        Self::new(Reason::Unauthorized, "Unauthorized")
    }

    pub fn unreachable() -> Self {
        Self::new(Reason::Unreachable, "dial tcp 10.96.0.1:443: connect: connection refused")
    }

    pub fn already_exists(key: &Key) -> Self {
        Self::about(key, Reason::AlreadyExists, format!("{} already exists", subject(key)))
    }

    pub fn conflict(key: &Key, why: &str) -> Self {
        let message = format!("Operation cannot be fulfilled on {}: {why}", subject(key));
        Self::about(key, Reason::Conflict, message)
    }

    pub fn forbidden(key: &Key, why: impl Display) -> Self {
        Self::about(key, Reason::Forbidden, format!("{} is forbidden: {why}", subject(key)))
    }

    pub fn invalid(key: &Key, causes: Vec<FieldError>) -> Self {
        let listed: Vec<String> = causes.iter().map(ToString::to_string).collect();
        let listed = match listed.as_slice() {
            [only] => only.clone(),
            all => format!("[{}]", all.join(", ")),
        };
        let message =
            format!("{} {:?} is invalid: {listed}", key.kind.in_group(key.kind.name), key.name);
        Self { causes, ..Self::about(key, Reason::Invalid, message) }
    }

    /// The refusal of a change to a pod or a volume ends in many lines, which do not belong in a sentence.
    pub fn without_diff(&self) -> &str {
        self.message.split("\n@@ ").next().unwrap_or_default()
    }
}

/// For a write that nobody needs once its object is gone.
pub trait IgnoreNotFound {
    fn ignore_not_found(self) -> Result<(), Status>;
}

impl<T> IgnoreNotFound for Result<T, Status> {
    fn ignore_not_found(self) -> Result<(), Status> {
        match self {
            Err(refusal) if refusal.reason != Reason::NotFound => Err(refusal),
            _ => Ok(()),
        }
    }
}

fn subject(key: &Key) -> String {
    format!("{} {:?}", key.kind.resource(), key.name)
}

#[derive(Clone, Debug, PartialEq)]
pub struct FieldError {
    pub path: String,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// A rule of the kind is broken. This is the whole text after the path.
    Rule(String),
    /// No such field. These exist in its place.
    Unknown { known: Vec<String> },
    /// JSON of the wrong type, in Go's terms.
    Type { found: String, wanted: String, owner: String },
    /// A string that does not parse as what the field holds.
    Format(String),
}

impl Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let path = &self.path;
        match &self.problem {
            Problem::Rule(rule) => write!(f, "{path}: {rule}"),
            Problem::Unknown { .. } => write!(f, "unknown field {path:?}"),
            Problem::Format(why) => f.write_str(why),
            Problem::Type { found, wanted, owner } => {
                // Go names the fields on the way, but neither indexes nor map keys.
                let fields: String = path.split(['[', ']']).step_by(2).collect();
                write!(
                    f,
                    "json: cannot unmarshal {found} into Go struct field {owner}.{fields} of type {wanted}"
                )
            }
        }
    }
}

/// A value as it appears inside an error.
pub(crate) fn shown(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
