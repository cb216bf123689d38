//! Services and Ingresses.

use serde_json::{Value, json};

use super::{create, name, number_or_text, pairs};
use crate::command::{Context, Outcome, fail};
use crate::kubectl::args::Args;
use api::validation::names;

pub fn service(cx: &mut Context, args: &Args) -> Outcome {
    let (name, node_port) = (name(args)?, args.number("node-port")?);
    let port = |pair: &str| {
        let (port, target) = pair.split_once(':').unwrap_or((pair, pair));
        json!({
            "name": pair.replace(':', "-"),
            "port": number_or_text(port),
            "targetPort": number_or_text(target),
            "protocol": "TCP",
            "nodePort": node_port,
        })
    };
    if args.verb.ends_with("externalname") {
        let external = args.required("external-name")?;
        if !names::dns_subdomain(external).is_empty() {
            return Err(fail!("invalid service external name {external}"));
        }
    } else if args.list("tcp").is_empty() && args.get("clusterip") != Some("None") {
        return Err(fail!("at least one tcp port specifier must be provided"));
    }
    let ports: Value = args.list("tcp").into_iter().map(port).collect();
    let kind = ["ClusterIP", "NodePort", "LoadBalancer", "ExternalName"]
        .into_iter()
        .find(|kind| args.verb.ends_with(&kind.to_lowercase()));
    let spec = json!({
        "type": kind,
        "selector": { "app": name },
        "ports": ports,
        "clusterIP": args.get("clusterip"),
        "externalName": args.get("external-name"),
    });
    create(cx, args, name, json!({ "metadata": { "labels": { "app": name } }, "spec": spec }))
}

pub fn ingress(cx: &mut Context, args: &Args) -> Outcome {
    let backend = |target: &str| {
        let (service, port) = target.split_once(':')?;
        let field = if number_or_text(port).is_number() { "number" } else { "name" };
        Some(json!({ "service": { "name": service, "port": { field: number_or_text(port) } } }))
    };
    let (mut rules, mut tls) = (Vec::<Value>::new(), Vec::new());
    for rule in args.all("rule") {
        let (route, secret) =
            rule.split_once(",tls").map_or((rule.as_str(), None), |(route, secret)| {
                (route, Some(secret.trim_start_matches('=')))
            });
        let parts = route
            .split_once('=')
            .and_then(|(place, target)| Some((place.split_at(place.find('/')?), backend(target)?)));
        let ((host, path), backend) = parts.ok_or_else(|| fail!("rule {rule} is invalid and should be in format host/path=svcname:svcport[,tls[=secret]]"))?;
        let path = json!({
            "path": path.trim_end_matches('*'),
            "pathType": if path.ends_with('*') { "Prefix" } else { "Exact" },
            "backend": backend,
        });
        match rules
            .iter_mut()
            .find(|rule| rule["host"] == host)
            .and_then(|rule| rule["http"]["paths"].as_array_mut())
        {
            Some(paths) => paths.push(path),
            None => rules.push(json!({ "host": host, "http": { "paths": [path] } })),
        }
        tls.extend(secret.map(|secret| json!({ "hosts": [host], "secretName": secret })));
    }
    let default = args.get("default-backend").and_then(backend);
    if rules.is_empty() && default.is_none() {
        return Err(fail!(
            "not enough information provided: every ingress has to either specify a default-backend (which catches all traffic) or a list of rules (which catch specific paths)"
        ));
    }
    let annotations =
        pairs(&Vec::from_iter(args.all("annotation").iter().map(String::as_str)), "annotation")?;
    let spec = json!({
        "ingressClassName": args.get("class"),
        "defaultBackend": default,
        "rules": rules,
        "tls": tls,
    });
    create(
        cx,
        args,
        name(args)?,
        json!({ "metadata": { "annotations": annotations }, "spec": spec }),
    )
}
