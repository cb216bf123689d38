//! `kubectl taint`.

use k8s_openapi::api::core::v1::{Node, Taint};
use serde_json::json;

use crate::command::{Context, Failure, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::requests::edit_each;
use api::kinds::NodeExt;
use api::kinds::parse_taint;
use api::{Meta, Resource};

pub fn run(cx: &mut Context, args: &Args) -> Outcome {
    let is_taint = |word: &String| word.contains(['=', ':']) || word.ends_with('-');
    let (nodes, changes) = args
        .operands
        .split_at(args.operands.iter().position(is_taint).unwrap_or(args.operands.len()));
    let word = nodes
        .first()
        .ok_or_else(|| fail!("one or more resources must be specified as <resource> <name>"))?;
    if changes.is_empty() {
        return Err(fail!("at least one taint update is required"));
    }
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for change in changes {
        let taint = parse_taint(change.trim_end_matches('-')).map_err(|why| args.misuse(why))?;
        if change.ends_with('-') { &mut removed } else { &mut added }.push(taint);
    }
    if !Node::kind().is_called(word.split('/').next().unwrap_or(word)) {
        return Err(fail!("invalid resource type {word}, only node types are supported"));
    }
    edit_each(cx, args, nodes, Failure::from, |_, object, json| {
        let old = object.typed().map_or(&[][..], Node::taints);
        let means = |asked: &Taint, taint: &Taint| {
            asked.key == taint.key && ["", &taint.effect].contains(&asked.effect.as_str())
        };
        if let Some(clash) = added
            .iter()
            .find(|new| !args.has("overwrite") && old.iter().any(|taint| means(new, taint)))
        {
            return Err(fail!(
                "node {} already has {} taint(s) with same effect(s) and --overwrite is false",
                object.name(),
                clash.key
            ));
        }
        if let Some(absent) =
            removed.iter().find(|asked| !old.iter().any(|taint| means(asked, taint)))
        {
            return Err(fail!(
                "taint {:?} not found",
                format!("{}:{}", absent.key, absent.effect).trim_end_matches(':')
            ));
        }
        let kept = old
            .iter()
            .filter(|taint| !added.iter().chain(&removed).any(|asked| means(asked, taint)));
        json["spec"]["taints"] = json!(added.iter().chain(kept).collect::<Vec<_>>());
        let done = match (added.is_empty(), removed.is_empty()) {
            (true, _) => "untainted",
            (_, true) if !args.has("overwrite") => "tainted",
            _ => "modified",
        };
        Ok(Some(done.into()))
    })
}
