//! `kubectl patch` and `scale`.

use serde_json::{Value, json};

use super::get::subresource;
use crate::command::{Context, Failure, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::printer::{Format, report};
use crate::kubectl::query::{BareKind, Query};
use crate::kubectl::{hints, requests};
use api::patch::Patch;
use api::yaml;
use api::{Meta, Part, Status, scale_of};
use text::msg;

pub fn patch(cx: &mut Context, args: &Args) -> Outcome {
    let text = match (args.get("patch"), args.get("patch-file")) {
        (Some(text), None) => text.to_owned(),
        (None, Some(path)) => cx.host.read_text(path)?,
        (None, None) => {
            return Err(fail!(
                "must specify --patch or --patch-file containing the contents of the patch"
            ));
        }
        _ => return Err(fail!("cannot specify --patch and --patch-file together")),
    };
    let as_patch = match args.get("type").unwrap_or("strategic") {
        "strategic" => Patch::Strategic,
        "merge" => Patch::Merge,
        "json" => Patch::Json,
        other => return Err(fail!("--type must be one of [json merge strategic], not {other:?}")),
    };
    // What starts like JSON is sent as it is, and is the server's to refuse.
    let json: Value = if text.trim_start().starts_with('{') {
        api::patch::parse(text.as_bytes())?
    } else {
        yaml::value(&text).map_err(|error| fail!("unable to parse {text:?}: {error}"))?
    };
    let part = subresource(args)?;
    // A bad format is refused before anything is written.
    Format::of(cx, args)?;
    let (objects, errors) =
        requests::objects_to_edit(cx, args, &args.operands, BareKind::NeedsAll)?;
    for (object, mut manifest) in objects {
        let kind = object.kind();
        if args.has("local") {
            as_patch(json.clone()).apply(kind.shape(), &mut manifest)?;
            report(cx, args, manifest, "patched")?;
            continue;
        }
        if kind.is_custom() && args.get("type").is_none_or(|given| given == "strategic") {
            let accepted = "application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml";
            let why = format!(
                "the body of the request was in an unknown format - accepted media types include: {accepted}"
            );
            let failure = fail!(
                "application/strategic-merge-patch+json is not supported by {}, Kind={}: {why}",
                kind.api_version,
                kind.name
            );
            return Err(failure.and(msg!("hint.merge-patch")));
        }
        let with_advice = |status: Status| {
            status
                .causes
                .iter()
                .map(hints::advice)
                .fold(Failure::from(status.clone()), Failure::and)
        };
        let mut patched = requests::patch(cx, args, &object, part, as_patch(json.clone()))
            .map_err(with_advice)?;
        let done = if patched == requests::shown(args, &object) {
            "patched (no change)"
        } else {
            "patched"
        };
        if let Some(scaled) = cx.store().object(object.key()).filter(|_| part == Part::Scale) {
            patched = scale_of(scaled)?;
        }
        record(cx, args, &object)?;
        report(cx, args, patched, done)?;
    }
    errors.outcome()
}

pub fn scale(cx: &mut Context, args: &Args) -> Outcome {
    args.required("replicas")?;
    let replicas = args.number("replicas")?.filter(|&count| count >= 0);
    let replicas = replicas.ok_or_else(|| {
        fail!("The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0")
    })?;
    let query = Query::parse(cx, args, &args.operands, BareKind::NeedsAll)?;
    let (objects, errors) = query.run(&cx.store());
    if objects.is_empty() {
        let refusal = query.may("get", &cx.store()).err();
        let why = refusal
            .or(query.named().next().map(|(key, _)| Status::not_found(key)))
            .map(|why| format!(" {why}"));
        return Err(fail!("no objects passed to scale{}", why.unwrap_or_default()));
    }
    for object in objects {
        let current = scale_of(&object)?["spec"]["replicas"].as_i64().unwrap_or(0);
        if let Some(expected) = args
            .number("current-replicas")?
            .filter(|&expected| expected >= 0 && expected != current)
        {
            return Err(fail!("Expected replicas to be {expected}, was {current}"));
        }
        let version = object.resource_version().unwrap_or_default();
        if let Some(expected) = args.get("resource-version").filter(|&expected| expected != version)
        {
            return Err(fail!("Expected resource version to be {expected}, was {version}"));
        }
        let scaled = requests::patch(
            cx,
            args,
            &object,
            Part::Scale,
            Patch::Merge(json!({ "spec": { "replicas": replicas } })),
        )?;
        record(cx, args, &object)?;
        report(cx, args, scaled, "scaled")?;
    }
    errors.outcome()
}

fn record(cx: &mut Context, args: &Args, object: &api::Object) -> Result<(), Status> {
    let mut annotation = Value::Null;
    requests::record(args, &mut annotation);
    if annotation.is_null() {
        Ok(())
    } else {
        requests::patch(cx, args, object, Part::Whole, Patch::Merge(annotation)).map(drop)
    }
}
