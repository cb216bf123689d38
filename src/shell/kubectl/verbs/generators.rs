//! `kubectl run` and `kubectl create KIND`: objects made from flags.

use base64::Engine;
use serde_json::{Map, Value, json};

use super::apply::outgoing;
use super::set::amounts;
use crate::api::kinds::ImageName;
use crate::api::validation::names::config_key;
use crate::api::{Key, schema};
use crate::shell::builtins::read_text;
use crate::shell::command::{Context, Failure, Next, Outcome, fail};
use crate::shell::kubectl::args::{Args, DryRun};
use crate::shell::kubectl::printer::{Format, report};
use crate::shell::kubectl::query::kind_called;
use crate::shell::kubectl::requests;

fn name(args: &Args) -> Result<&str, Failure> {
    match &args.operands[..] {
        [name] => Ok(name),
        others => Err(args.misuse(format!("exactly one NAME is required, got {}", others.len()))),
    }
}

/// Gives `json` its kind and name, and creates it. The kind is the second word of the command.
fn create(cx: &mut Context, args: &Args, name: &str, mut json: Value) -> Outcome {
    let (word, _) = (args.verb.split(' ').nth(1).unwrap_or("pod"), Format::of(args)?);
    let key = Key::new(kind_called(word)?, &args.namespace, name);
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
    if args.dry_run == Some(DryRun::Client) && args.get("namespace").is_none() {
        json["metadata"].as_object_mut().map(|metadata| metadata.remove("namespace"));
    }
    let mut stored = Vec::new();
    let created =
        requests::create(cx, args, &key, json, &mut stored).map_err(|status| match word {
            "pod" | "namespace" => status.into(),
            "secret" => fail!("failed to create secret {status}"),
            _ => fail!("failed to create {word}: {status}"),
        })?;
    report(cx, args, created, "created")?;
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
    let (_, name, seed) =
        (args.required("image")?, name(args)?, cx.timeline.cluster().api().seed());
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
    let spec = json!({ "replicas": args.number("replicas")?.unwrap_or(1), "selector": { "matchLabels": labels }, "template": template });
    create(cx, args, name, json!({ "metadata": { "labels": labels }, "spec": spec }))
}

pub fn plain(cx: &mut Context, args: &Args) -> Outcome {
    create(cx, args, name(args)?, json!({}))
}

/// A ConfigMap or a Secret.
pub fn config(cx: &mut Context, args: &Args) -> Outcome {
    let (name, is_secret) = (name(args)?, args.verb.contains("secret"));
    let mut entries = Vec::new();
    let mut literals = args.all("from-literal").to_vec();
    for path in args.list("from-env-file") {
        let text = read_text(cx.host, path)?;
        literals.extend(
            text.lines()
                .map(str::trim_start)
                .filter(|line| !line.is_empty() && !line.starts_with('#'))
                .map(String::from),
        );
    }
    for source in args.list("from-file") {
        let (key, path) =
            source.split_once('=').map_or((None, source), |(key, path)| (Some(key), path));
        for path in cx.host.list(path).unwrap_or_else(|| vec![path.into()]) {
            if cx.host.list(&path).is_none() {
                let bytes = cx
                    .host
                    .read(&path)
                    .map_err(|error| fail!("error reading {path}: {}", go_error(&error)))?;
                entries.push((
                    key.or(path.rsplit(['/', '\\']).next()).unwrap_or_default().to_owned(),
                    bytes,
                ));
            }
        }
    }
    for literal in &literals {
        let (key, value) = literal
            .split_once('=')
            .ok_or_else(|| fail!("invalid literal source {literal}, expected key=value"))?;
        entries.push((key.into(), value.into()));
    }

    let (kind, mut json) = (if is_secret { "Secret" } else { "ConfigMap" }, json!({}));
    for (key, bytes) in entries {
        if let Some(why) = config_key(&key).first() {
            return Err(fail!("{key:?} is not a valid key name for a {kind}: {why}"));
        }
        let encoded = base64::prelude::BASE64_STANDARD.encode(&bytes);
        let (field, value) = match String::from_utf8(bytes) {
            _ if is_secret => ("data", encoded),
            Ok(text) => ("data", text),
            Err(_) => ("binaryData", encoded),
        };
        if !std::mem::replace(&mut json[field][&key], value.into()).is_null() {
            return Err(fail!(
                "cannot add key {key:?}, another key by that name already exists in Data for {kind} {name:?}"
            ));
        }
    }
    args.get("type").into_iter().for_each(|kind| json["type"] = kind.into());
    create(cx, args, name, json)
}

fn go_error(error: &std::io::Error) -> String {
    if error.kind() == std::io::ErrorKind::NotFound {
        "no such file or directory".into()
    } else {
        error.to_string()
    }
}

pub fn quota(cx: &mut Context, args: &Args) -> Outcome {
    let spec =
        json!({ "hard": Value::from_iter(amounts(args, "hard")?), "scopes": args.list("scopes") });
    create(cx, args, name(args)?, json!({ "spec": spec }))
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
        spec = json!({ "schedule": args.required("schedule")?, "jobTemplate": { "metadata": { "name": name }, "spec": spec } });
    }
    create(cx, args, name, json!({ "spec": spec }))
}

pub fn service(cx: &mut Context, args: &Args) -> Outcome {
    let (name, node_port) = (name(args)?, args.number("node-port")?);
    let port = |pair: &str| {
        let (port, target) = pair.split_once(':').unwrap_or((pair, pair));
        json!({ "name": pair.replace(':', "-"), "port": number_or_text(port), "targetPort": number_or_text(target), "protocol": "TCP", "nodePort": node_port })
    };
    let ports: Value = args.list("tcp").into_iter().map(port).collect();
    let kind = ["ClusterIP", "NodePort", "LoadBalancer"]
        .into_iter()
        .find(|kind| args.verb.ends_with(&kind.to_lowercase()));
    let spec = json!({ "type": kind, "selector": { "app": name }, "ports": ports, "clusterIP": args.get("clusterip") });
    create(cx, args, name, json!({ "metadata": { "labels": { "app": name } }, "spec": spec }))
}

pub fn role(cx: &mut Context, args: &Args) -> Outcome {
    let (verbs, mut rules) =
        (args.list("verb"), std::collections::BTreeMap::<&str, Vec<String>>::new());
    for resource in args.list("resource") {
        let (word, subresource) = resource.split_at(resource.find('/').unwrap_or(resource.len()));
        let kind = kind_called(word)?;
        rules.entry(kind.group).or_default().push(format!("{}{subresource}", kind.plural));
    }
    if verbs.is_empty() || rules.is_empty() {
        return Err(fail!(
            "at least one {} must be specified",
            if verbs.is_empty() { "verb" } else { "resource" }
        ));
    }
    let rule = |(group, resources)| json!({ "apiGroups": [group], "resources": resources, "verbs": verbs, "resourceNames": args.list("resource-name") });
    create(
        cx,
        args,
        name(args)?,
        json!({ "rules": rules.into_iter().map(rule).collect::<Value>() }),
    )
}

pub fn role_binding(cx: &mut Context, args: &Args) -> Outcome {
    const RBAC: &str = "rbac.authorization.k8s.io";
    let (kind, role) = match (args.get("role"), args.get("clusterrole")) {
        (Some(role), None) => ("Role", role),
        (None, Some(role)) => ("ClusterRole", role),
        _ => return Err(fail!("exactly one of clusterrole or role must be specified")),
    };
    let people = |kind: &'static str| {
        args.all(&kind.to_lowercase())
            .iter()
            .map(move |name| json!({ "apiGroup": RBAC, "kind": kind, "name": name }))
    };
    let mut subjects: Vec<Value> = people("User").chain(people("Group")).collect();
    for account in args.all("serviceaccount") {
        let (namespace, name) = account
            .split_once(':')
            .ok_or_else(|| fail!("serviceaccount must be <namespace>:<name>"))?;
        subjects.push(json!({ "kind": "ServiceAccount", "name": name, "namespace": namespace }));
    }
    create(
        cx,
        args,
        name(args)?,
        json!({ "roleRef": { "apiGroup": RBAC, "kind": kind, "name": role }, "subjects": subjects }),
    )
}

pub fn budget(cx: &mut Context, args: &Args) -> Outcome {
    let [least, most] =
        ["min-available", "max-unavailable"].map(|flag| args.get(flag).map(number_or_text));
    if least.is_some() == most.is_some() {
        return Err(fail!("one of min-available or max-unavailable must be specified"));
    }
    let spec = json!({ "minAvailable": least, "maxUnavailable": most, "selector": { "matchLabels": pairs(&args.list("selector"), "selector")? } });
    create(cx, args, name(args)?, json!({ "spec": spec }))
}

pub fn priority_class(cx: &mut Context, args: &Args) -> Outcome {
    let json = json!({
        "value": args.number("value")?.unwrap_or(0),
        "description": args.get("description"),
        "globalDefault": args.has("global-default"),
        "preemptionPolicy": args.get("preemption-policy").unwrap_or("PreemptLowerPriority"),
    });
    create(cx, args, name(args)?, json)
}
