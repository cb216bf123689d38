//! `kubectl wait`.

use std::time::Duration;

use serde_json::Value;

use crate::command::{Context, Failure, Outcome, fail, wait};
use crate::kubectl::args::Args;
use crate::kubectl::printer::report;
use crate::kubectl::query::{BareKind, Query};
use api::schema::go_value;
use api::{Items, JsonPath, Key, Meta, Object, Text};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

enum Goal {
    Created,
    Deleted,
    Condition { name: String, status: String },
    Field { path: JsonPath, value: Option<String> },
}

impl Goal {
    fn parse(text: &str) -> Result<Self, Failure> {
        Ok(match text.split_once('=') {
            None if text.eq_ignore_ascii_case("create") => Goal::Created,
            None if text.eq_ignore_ascii_case("delete") => Goal::Deleted,
            Some(("condition", rest)) => {
                let (name, status) = rest.split_once('=').unwrap_or((rest, "true"));
                Goal::Condition { name: name.into(), status: status.into() }
            }
            Some(("jsonpath", "")) => return Err(fail!("jsonpath expression cannot be empty")),
            Some(("jsonpath", rest)) => {
                let (path, value) = match rest
                    .rsplit_once('=')
                    .filter(|(path, _)| !rest.ends_with('}') && !path.ends_with('='))
                {
                    Some((path, value)) => (path, Some(value.trim_matches(['\'', '"']).into())),
                    None => (rest, None),
                };
                Goal::Field { path: JsonPath::relaxed(path).map_err(Failure::client)?, value }
            }
            _ => return Err(fail!("unrecognized condition: {text:?}")),
        })
    }

    fn is_met(&self, json: &Value) -> bool {
        match self {
            Goal::Created => true,
            Goal::Deleted => false,
            Goal::Condition { name, status } => {
                json["status"]["conditions"].items().iter().any(|condition| {
                    let observed = condition["observedGeneration"]
                        .as_i64()
                        .or(json["status"]["observedGeneration"].as_i64());
                    let is_current =
                        observed.is_none() || observed >= json["metadata"]["generation"].as_i64();
                    condition["type"].text().eq_ignore_ascii_case(name)
                        && condition["status"].text().eq_ignore_ascii_case(status)
                        && is_current
                })
            }
            Goal::Field { path, value } => {
                let found = path.find(json).unwrap_or_default();
                found.first().is_some_and(|found| {
                    value.as_ref().is_none_or(|value| go_value(found) == *value)
                })
            }
        }
    }
}

pub fn timed_out(key: &Key) -> Failure {
    fail!("timed out waiting for the condition on {}/{}", key.kind.plural, key.name)
}

pub fn run(cx: &mut Context, args: &Args) -> Outcome {
    let timeout = args.duration("timeout")?.unwrap_or(DEFAULT_TIMEOUT);
    let deadline = cx.now() + timeout;
    let goal = Goal::parse(args.get("for").unwrap_or_default())?;
    let query = Query::parse(cx, args, &args.operands, BareKind::NeedsAll)?;
    let (mut left, missing) = query.run(&cx.store());
    if !matches!(goal, Goal::Created | Goal::Deleted) {
        missing.outcome()?;
        if left.is_empty() {
            return Err(fail!("no matching resources found"));
        }
    }
    left.reverse();
    let args = args.clone();
    wait(Some(deadline), move |cx| {
        let (store, late) = (cx.store(), cx.now() >= deadline);
        if matches!(goal, Goal::Created) {
            let (found, missing) = query.run(&store);
            if found.is_empty() || !missing.is_empty() {
                return if late {
                    Err(fail!("timed out waiting for the condition"))
                } else {
                    Ok(false)
                };
            }
            left = found.into_iter().rev().collect();
        }
        let mut errors = Failure::default();
        while let Some(first) = left.pop() {
            let now = store
                .object(first.key())
                .filter(|now| now.uid() == first.uid())
                .map(Object::to_json);
            match now {
                Some(json) if goal.is_met(&json) => report(cx, &args, json, "condition met")?,
                None if matches!(goal, Goal::Deleted) => {
                    report(cx, &args, first.to_json(), "condition met")?
                }
                _ if timeout.is_zero() => errors.add(fail!(
                    "condition not met for {}/{}",
                    first.kind().plural,
                    first.name()
                )),
                _ if late => errors.add(timed_out(first.key())),
                _ => {
                    left.push(first);
                    return Ok(false);
                }
            }
        }
        errors.outcome().map(|_| true)
    })
}
