//! `kubectl expose` and `autoscale`: objects that are made for one that exists.

use serde_json::{Value, json};

use super::{create_as, number_or_text, pairs, port};
use crate::command::{Context, Failure, Next, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::group_version_resource;
use crate::kubectl::query::{BareKind, Query};
use api::{Items, Meta, Object, Quantity, Text};

fn for_each(
    cx: &mut Context,
    args: &Args,
    kind: &str,
    done: &str,
    make: fn(&Args, &Object) -> Result<Value, Failure>,
) -> Outcome {
    // Here `--selector` goes into the new object, and picks none of the old.
    let query = Query::parse(cx, &args.without("selector"), &args.operands, BareKind::NeedsAll)?;
    let (objects, missing) = query.run(&cx.store());
    missing.outcome()?;
    for object in &objects {
        create_as(
            cx,
            args,
            (kind, args.get("name").unwrap_or(object.name())),
            make(args, object)?,
            done,
        )?;
    }
    Ok(Next::Done)
}

pub fn expose(cx: &mut Context, args: &Args) -> Outcome {
    for_each(cx, args, "service", "exposed", service)
}

fn service(args: &Args, object: &Object) -> Result<Value, Failure> {
    let (json, kind) = (object.to_json(), object.kind());
    let pointer =
        kind.exposed_labels.ok_or_else(|| fail!("cannot expose a {}", kind.in_group(kind.name)))?;
    let selector = json.pointer(pointer).unwrap_or(&Value::Null);
    let given =
        |flag: &str, what| args.get(flag).map(|_| pairs(&args.list(flag), what)).transpose();
    let selector = given("selector", "label")?.unwrap_or(selector.clone());
    if selector.is_null() {
        return Err(fail!(
            "couldn't retrieve selectors via --selector flag or introspection: the pod has no labels and cannot be exposed"
        ));
    }

    let containers = kind
        .pod_spec
        .and_then(|pointer| json.pointer(pointer))
        .map_or(&[][..], |spec| spec["containers"].items());
    let declared = containers
        .iter()
        .flat_map(|container| container["ports"].items())
        .map(|port| (port["containerPort"].clone(), port["protocol"].text()));
    let declared = declared.chain(
        json["spec"]["ports"]
            .items()
            .iter()
            .map(|port| (port["port"].clone(), port["protocol"].text())),
    );
    let ports: Vec<(Value, &str)> =
        port(args)?.map_or_else(|| declared.collect(), |port| vec![(port.into(), "TCP")]);
    if ports.is_empty() && args.get("cluster-ip") != Some("None") {
        return Err(fail!("couldn't find port via --port flag or introspection"));
    }
    let port = |(index, (number, protocol)): (usize, &(Value, &str))| {
        json!({
            "name": (ports.len() > 1).then(|| format!("port-{}", index + 1)),
            "port": number,
            "protocol": args.get("protocol").unwrap_or(protocol),
            "targetPort": args.get("target-port").map_or(number.clone(), number_or_text),
        })
    };
    let affinity = args.get("session-affinity");
    if let Some(other) = affinity.filter(|given| !["", "None", "ClientIP"].contains(given)) {
        return Err(fail!("unknown session affinity: {other}"));
    }
    let is_balanced = args.get("type") == Some("LoadBalancer");
    let spec = json!({
        "selector": selector,
        "sessionAffinity": affinity,
        "loadBalancerIP": args.get("load-balancer-ip").filter(|_| is_balanced),
        "ports": ports.iter().enumerate().map(port).collect::<Value>(),
        "type": args.get("type"),
        "clusterIP": args.get("cluster-ip"),
        "externalIPs": args.get("external-ip").map(|address| [address]),
    });
    Ok(json!({
        "metadata": { "labels": given("labels", "label")?.unwrap_or(json!(object.labels())) },
        "spec": spec,
    }))
}

pub fn autoscale(cx: &mut Context, args: &Args) -> Outcome {
    args.required("max")?;
    if args.get("cpu-percent").is_some() {
        cx.warn("Flag --cpu-percent has been deprecated, Use --cpu with percentage or resource quantity format (e.g., '70%' for utilization or '500m' for milliCPU).");
    }
    match (args.number("min")?, args.number("max")?.unwrap_or(0)) {
        (_, most @ ..1) => {
            Err(fail!("--max=MAXPODS is required and must be at least 1, max: {most}"))
        }
        (Some(least), most) if least > most => Err(fail!(
            "--max=MAXPODS must be larger or equal to --min=MINPODS, max: {most}, min: {least}"
        )),
        _ => for_each(cx, args, "horizontalpodautoscaler", "autoscaled", autoscaler),
    }
}

fn autoscaler(args: &Args, object: &Object) -> Result<Value, Failure> {
    let kind = object.kind();
    if !kind.scalable {
        let resource = group_version_resource(kind);
        return Err(fail!(
            "cannot autoscale a {}: could not find scale subresource for {resource} in discovery information",
            kind.name
        ));
    }
    let metric = |(name, unit, text): (&str, &str, String)| {
        let amount = if text.bytes().all(|byte| byte.is_ascii_digit()) {
            format!("{text}{unit}")
        } else {
            text.clone()
        };
        let target = match (
            text.strip_suffix('%').and_then(|digits| digits.parse::<i32>().ok()),
            amount.parse::<Quantity>(),
        ) {
            (Some(percent), _) => json!({ "type": "Utilization", "averageUtilization": percent }),
            (_, Ok(amount)) => {
                json!({ "type": "AverageValue", "averageValue": amount.to_string() })
            }
            (_, Err(why)) => return Err(fail!("invalid resource {name} value {text:?}: {why}")),
        };
        Ok(json!({ "type": "Resource", "resource": { "name": name, "target": target } }))
    };
    let cpu = args
        .get("cpu")
        .map(String::from)
        .or(args.get("cpu-percent").map(|percent| format!("{percent}%")));
    let asked = [
        cpu.map(|text| ("cpu", "m", text)),
        args.get("memory").map(|text| ("memory", "Mi", text.into())),
    ];
    Ok(json!({ "spec": {
        "scaleTargetRef": { "apiVersion": kind.api_version, "kind": kind.name, "name": object.name() },
        "minReplicas": args.number("min")?.filter(|&least| least > 0),
        "maxReplicas": args.number("max")?,
        "metrics": asked.into_iter().flatten().map(metric).collect::<Result<Value, _>>()?,
    } }))
}
