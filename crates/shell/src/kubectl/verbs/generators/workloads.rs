//! Pods, and what makes them.

use serde_json::{Value, json};

use super::{create, name, pairs};
use crate::command::{Context, Failure, Outcome, fail};
use crate::kubectl::args::Args;
use api::kinds::ImageName;

pub fn pod(cx: &mut Context, args: &Args) -> Outcome {
    let image = args.required("image")?;
    let (name, rest) =
        args.operands.split_first().ok_or_else(|| args.misuse("NAME is required for run"))?;
    ImageName::parse(image)
        .ok_or_else(|| fail!("Invalid image name {image:?}: invalid reference format"))?;
    let restart = args.get("restart").unwrap_or("Always");
    if !["Always", "OnFailure", "Never"].contains(&restart) {
        return Err(args.misuse(format!("invalid restart policy: {restart}")));
    } else if args.has("rm") {
        return Err(args.misuse("--rm should only be used for attached containers"));
    }
    let variable = |pair: &String| {
        let (name, value) = pair.split_once('=').ok_or_else(|| fail!("invalid env: {pair}"))?;
        Ok(json!({ "name": name, "value": value }))
    };
    let container = json!({
        "name": name,
        "image": image,
        "imagePullPolicy": args.get("image-pull-policy"),
        "env": args.all("env").iter().map(variable).collect::<Result<Value, Failure>>()?,
        "ports": args.number("port")?.map(|port| [json!({ "containerPort": port })]),
        if args.has("command") { "command" } else { "args" }: ([rest, &args.trailing].concat()),
    });
    let labels = if args.get("labels").is_some() {
        pairs(&args.list("labels"), "label")?
    } else {
        json!({ "run": name })
    };
    let annotations =
        pairs(&Vec::from_iter(args.all("annotations").iter().map(String::as_str)), "annotation")?;
    let spec =
        json!({ "containers": [container], "dnsPolicy": "ClusterFirst", "restartPolicy": restart });
    create(
        cx,
        args,
        name,
        json!({ "metadata": { "labels": labels, "annotations": annotations }, "spec": spec }),
    )
}

pub fn deployment(cx: &mut Context, args: &Args) -> Outcome {
    args.required("image")?;
    let name = name(args)?;
    let seed = cx.timeline.cluster().api().seed();
    let container = |image: &str| {
        let base = image
            .rsplit('/')
            .next()
            .and_then(|last| last.split([':', '@']).next())
            .unwrap_or_default();
        let tidy = base.replace(['_', '.'], "-");
        let name = if tidy == base { tidy } else { format!("{tidy}-{}", seed.of(base).suffix()) };
        json!({ "name": name, "image": image, "command": args.trailing })
    };
    let mut containers: Vec<Value> = args.list("image").into_iter().map(container).collect();
    if let Some((first, port)) = containers.first_mut().zip(args.number("port")?) {
        first["ports"] = json!([{ "containerPort": port }]);
    }
    let labels = json!({ "app": name });
    let template =
        json!({ "metadata": { "labels": labels }, "spec": { "containers": containers } });
    let spec = json!({
        "replicas": args.number("replicas")?.unwrap_or(1),
        "selector": { "matchLabels": labels },
        "template": template,
    });
    create(cx, args, name, json!({ "metadata": { "labels": labels }, "spec": spec }))
}

/// A Job or a CronJob.
pub fn job(cx: &mut Context, args: &Args) -> Outcome {
    let (name, repeats) = (name(args)?, args.verb.ends_with("cronjob"));
    let container =
        json!({ "name": name, "image": args.required("image")?, "command": args.trailing });
    let restart = args.get("restart").unwrap_or(if repeats { "OnFailure" } else { "Never" });
    let mut spec =
        json!({ "template": { "spec": { "containers": [container], "restartPolicy": restart } } });
    if repeats {
        spec = json!({
            "schedule": args.required("schedule")?,
            "jobTemplate": { "metadata": { "name": name }, "spec": spec },
        });
    }
    create(cx, args, name, json!({ "spec": spec }))
}
