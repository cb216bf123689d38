//! Notes that follow a refusal: where in the file, and the likely fix.

use super::manifests::Manifest;
use crate::command::Failure;
use api::validation::SELECTOR_MISMATCH;
use api::{FieldError, Problem, Reason, Status};
use text::{Message, msg};

const MOST_HINTS: usize = 5;

pub fn at(source: &str, line: usize, words: Message) -> Message {
    msg!("hint.at", source, line, words)
}

/// A refusal as kubectl reports it while `doing` something with a manifest, and then our notes.
pub fn refusal(doing: &str, manifest: &Manifest, status: Status) -> Failure {
    let hint = |path: &str, words| at(&manifest.source, manifest.document.line_of(path), words);
    let mut hints: Vec<Message> = status
        .causes
        .iter()
        .take(MOST_HINTS)
        .map(|cause| hint(&cause.path, advice(cause)))
        .collect();
    if hints.is_empty() {
        hints.push(match status.reason {
            Reason::NotFound if status.message.starts_with("namespaces") => hint(
                "metadata.namespace",
                msg!("hint.namespace", namespace = manifest.key.namespace),
            ),
            _ if manifest.document.value["kind"] != manifest.key.kind.name => {
                hint("kind", msg!("hint.kind-case", kind = manifest.key.kind.name))
            }
            _ => hint("", msg!("hint.object", object = manifest.key.to_string())),
        });
    }
    hints.into_iter().fold(
        Failure::server(format!("error when {doing} {:?}: ", manifest.source), status),
        Failure::and,
    )
}

pub fn advice(error: &FieldError) -> Message {
    let path = &error.path;
    let field = path.rsplit(['.', '[']).next().unwrap_or(path).trim_end_matches(']');
    match &error.problem {
        Problem::Unknown { known } => match closest(field, known.iter().map(String::as_str)) {
            Some(meant) => msg!("hint.misspelled", field, meant),
            None if known.iter().any(|name| name == "matchLabels") => {
                msg!("hint.match-labels", field)
            }
            None => msg!("hint.misplaced", field),
        },
        Problem::Type { found, wanted, .. } => match (found.as_str(), wanted.as_str()) {
            ("bool", "string") => msg!("hint.quote-bool", field),
            ("number", "string") => msg!("hint.quote-number", field),
            (_, wanted) if wanted.starts_with("[]") => msg!("hint.list", field),
            (_, "int32" | "int64") => msg!("hint.number", field),
            (_, "bool") => msg!("hint.bool", field),
            (_, "string") if matches!(field, "matchLabels" | "matchExpressions") => {
                msg!("hint.plain-selector", field)
            }
            (_, "string") => msg!("hint.text", field),
            _ => msg!("hint.map", field),
        },
        Problem::Format(why) if why.contains("quantit") => msg!("hint.quantity", field),
        Problem::Format(why) if why.contains("base64") => msg!("hint.base64", field),
        Problem::Rule(rule) if rule.contains(SELECTOR_MISMATCH) => msg!("hint.selector-mismatch"),
        Problem::Rule(rule) if rule.contains("immutable") => msg!("hint.immutable", path),
        Problem::Rule(rule) if rule.contains("pod updates may not") => msg!("hint.pod-update"),
        Problem::Rule(rule) if rule.starts_with("Required") => msg!("hint.required", path),
        Problem::Rule(_) | Problem::Format(_) => msg!("hint.field", path),
    }
}

pub fn closest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let distance =
        |name: &&str| strsim::damerau_levenshtein(&name.to_lowercase(), &word.to_lowercase());
    known
        .filter(|_| word.len() < 64)
        .min_by_key(distance)
        .filter(|name| distance(name) <= (word.len() / 3).min(2))
}
