//! `kubectl run`: one pod, and a Service for it if one is asked for.

use serde_json::{Value, json};

use super::{create_as, create_quietly, pairs, port};
use crate::command::{Context, Failure, Next, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::printer::report;
use crate::kubectl::requests::note_unsimulated;
use crate::kubectl::verbs::follow::{attaches, follow};
use api::kinds::ImageName;
use api::{Key, Pod, Resource, Text};

pub fn run(cx: &mut Context, args: &Args) -> Outcome {
    let image = args.required("image")?;
    let (name, words) =
        args.operands.split_first().ok_or_else(|| args.misuse("NAME is required for run"))?;
    ImageName::parse(image)
        .ok_or_else(|| fail!("Invalid image name {image:?}: invalid reference format"))?;
    check_flags(args)?;

    let pod = pod(args, name, container(args, name, image, words)?)?;
    let mut stored = Vec::new();
    let created = create_quietly(cx, args, ("pod", name), pod, &mut stored)?;
    if args.has("expose") {
        expose(cx, args, name)?;
    }
    if attaches(args) {
        note_unsimulated(cx, args, &stored);
        let container = created["spec"]["containers"][0]["name"].text();
        return follow(cx, args, Key::new(Pod::kind(), &args.namespace, name), container);
    }
    report(cx, args, created, "created")?;
    note_unsimulated(cx, args, &stored);
    Ok(Next::Done)
}

fn check_flags(args: &Args) -> Result<(), Failure> {
    let restart = args.get("restart").unwrap_or("Always");
    let pull = args.get("image-pull-policy").unwrap_or_default();
    let problem = if args.has("expose") && args.get("port").is_none_or(str::is_empty) {
        "--port must be set when exposing a service".into()
    } else if !["Always", "OnFailure", "Never"].contains(&restart) {
        format!("invalid restart policy: {restart}")
    } else if args.has("tty") && !args.has("stdin") {
        "-i/--stdin is required for containers with -t/--tty=true".into()
    } else if attaches(args) && args.dry_run.is_some() {
        "--dry-run=[server|client] can't be used with attached containers options (--attach, --stdin, or --tty)".into()
    } else if args.has("rm") && !attaches(args) {
        "--rm should only be used for attached containers".into()
    } else if !["", "Always", "IfNotPresent", "Never"].contains(&pull) {
        format!("invalid image pull policy: {pull}")
    } else {
        return Ok(());
    };
    Err(args.misuse(problem))
}

fn container(args: &Args, name: &str, image: &str, words: &[String]) -> Result<Value, Failure> {
    let variable = |pair: &String| match pair.split_once('=') {
        Some((name, value)) if !name.is_empty() => Ok(json!({ "name": name, "value": value })),
        _ => Err(fail!("invalid env: {pair}")),
    };
    Ok(json!({
        "name": name,
        "image": image,
        "stdin": args.has("stdin").then_some(true),
        "stdinOnce": (args.has("stdin") && !args.has("leave-stdin-open")).then_some(true),
        "tty": args.has("tty").then_some(true),
        "imagePullPolicy": args.get("image-pull-policy"),
        "env": args.all("env").iter().map(variable).collect::<Result<Value, _>>()?,
        "ports": port(args)?.map(|port| [json!({ "containerPort": port })]),
        "securityContext": args.has("privileged").then(|| json!({ "privileged": true })),
        if args.has("command") { "command" } else { "args" }: ([words, &args.trailing].concat()),
    }))
}

fn pod(args: &Args, name: &str, container: Value) -> Result<Value, Failure> {
    let annotations = args.all("annotations").iter().map(|pair| {
        pair.split_once('=').ok_or_else(|| fail!("invalid annotations format: {pair}"))
    });
    Ok(json!({
        "metadata": {
            "labels": labels(args, name)?,
            "annotations": annotations.collect::<Result<Value, _>>()?,
        },
        "spec": {
            "containers": [container],
            "dnsPolicy": "ClusterFirst",
            "restartPolicy": args.get("restart").unwrap_or("Always"),
        },
    }))
}

fn labels(args: &Args, name: &str) -> Result<Value, Failure> {
    match &args.list("labels")[..] {
        [] => Ok(json!({ "run": name })),
        given => pairs(given, "label"),
    }
}

fn expose(cx: &mut Context, args: &Args, name: &str) -> Result<(), Failure> {
    let port = port(args)?;
    let service = json!({
        "metadata": { "labels": pairs(&args.list("labels"), "label")? },
        "spec": {
            "selector": labels(args, name)?,
            "ports": [{ "port": port, "protocol": "TCP", "targetPort": port }],
        },
    });
    create_as(cx, &args.without("overrides"), ("service", name), service, "created")?;
    if args.get("output") == Some("yaml") {
        // The printer separates its documents, and in a dry run so does the command.
        cx.say(if args.dry_run.is_some() { "---\n---" } else { "---" });
    }
    Ok(())
}
