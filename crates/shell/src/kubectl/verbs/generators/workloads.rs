//! Deployments, Jobs and CronJobs.

use serde_json::{Value, json};

use super::{create, name};
use crate::command::{Context, Outcome};
use crate::kubectl::args::Args;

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
