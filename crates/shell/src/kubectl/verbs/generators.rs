//! `kubectl run` and `kubectl create KIND`: objects made from flags.

mod config;
mod derived;
mod network;
mod policy;
mod workloads;

use serde_json::{Map, Value, json};

use super::apply::outgoing;
use crate::command::{Context, Failure, Next, Outcome, fail};
use crate::kubectl::args::{Args, DryRun};
use crate::kubectl::printer::{Format, report};
use crate::kubectl::query::kind_called;
use crate::kubectl::requests;
use api::{Key, Text, schema};
pub use config::{config, registry_secret};
pub use derived::{autoscale, expose};
pub use network::{ingress, service};
pub use policy::{budget, priority_class, quota, role, role_binding};
pub use workloads::{deployment, job, pod};

fn name(args: &Args) -> Result<&str, Failure> {
    match &args.operands[..] {
        [name] => Ok(name),
        others => Err(args.misuse(format!("exactly one NAME is required, got {}", others.len()))),
    }
}

/// The kind is the second word of the command.
fn create(cx: &mut Context, args: &Args, name: &str, json: Value) -> Outcome {
    create_as(cx, args, (args.verb.split(' ').nth(1).unwrap_or("pod"), name), json, "created")
}

/// Gives `json` its kind and name, and creates it.
fn create_as(
    cx: &mut Context,
    args: &Args,
    (word, name): (&str, &str),
    mut json: Value,
    done: &str,
) -> Outcome {
    Format::of(args)?;
    let key = Key::new(kind_called(&cx.store(), word)?, &args.namespace, name);
    (json["apiVersion"], json["kind"]) = (key.kind.api_version.into(), key.kind.name.into());
    json["metadata"]["name"] = name.into();
    if let Some(overrides) = args.get("overrides") {
        let overrides: Map<String, Value> =
            serde_json::from_str(overrides).map_err(|_| fail!("Invalid JSON Patch"))?;
        json_patch::merge(&mut json, &overrides.into());
        if let Some(error) = schema::check(key.kind.shape(), &mut json).first() {
            return Err(fail!("{error}"));
        }
    }
    schema::omit_empty(key.kind.shape(), &mut json);
    json = outgoing(args, &key, &json);
    if args.dry_run == Some(DryRun::Client)
        && args.get("namespace").is_none()
        && let Some(metadata) = json["metadata"].as_object_mut()
    {
        metadata.remove("namespace");
    }
    let mut stored = Vec::new();
    let service_type = json["spec"]["type"].text().to_owned();
    let created =
        requests::create(cx, args, &key, json, &mut stored).map_err(|status| match word {
            _ if !args.verb.starts_with("create") || word == "namespace" => status.into(),
            "service" => fail!("failed to create {service_type} service: {status}"),
            "secret" => fail!("failed to create secret {status}"),
            _ => fail!("failed to create {word}: {status}"),
        })?;
    report(cx, args, created, done)?;
    requests::note_unsimulated(cx, args, &stored);
    Ok(Next::Done)
}

/// `a=b,c=d` as a map.
fn pairs(words: &[&str], what: &str) -> Result<Value, Failure> {
    words
        .iter()
        .map(|pair| pair.split_once('=').ok_or_else(|| fail!("unexpected {what} spec: {pair}")))
        .collect()
}

fn number_or_text(text: &str) -> Value {
    text.parse::<i32>().map_or(text.into(), Value::from)
}

pub fn plain(cx: &mut Context, args: &Args) -> Outcome {
    create(cx, args, name(args)?, json!({}))
}
