//! Who may do what, and how much: roles, quotas, budgets and priorities.

use serde_json::{Value, json};

use super::{create, name, number_or_text, pairs};
use crate::command::{Context, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::query::kind_called;
use crate::kubectl::verbs::set::amounts;

pub fn role(cx: &mut Context, args: &Args) -> Outcome {
    let (verbs, mut rules) =
        (args.list("verb"), std::collections::BTreeMap::<&str, Vec<String>>::new());
    for resource in args.list("resource") {
        let (word, subresource) = resource.split_at(resource.find('/').unwrap_or(resource.len()));
        let kind = kind_called(&cx.store(), word)?;
        rules.entry(kind.group).or_default().push(format!("{}{subresource}", kind.plural));
    }
    if verbs.is_empty() || rules.is_empty() {
        return Err(fail!(
            "at least one {} must be specified",
            if verbs.is_empty() { "verb" } else { "resource" }
        ));
    }
    let rule = |(group, resources)| {
        json!({
            "apiGroups": [group],
            "resources": resources,
            "verbs": verbs,
            "resourceNames": args.list("resource-name"),
        })
    };
    create(
        cx,
        args,
        name(args)?,
        json!({ "rules": rules.into_iter().map(rule).collect::<Value>() }),
    )
}

pub fn role_binding(cx: &mut Context, args: &Args) -> Outcome {
    const RBAC: &str = "rbac.authorization.k8s.io";
    if args.verb.ends_with("clusterrolebinding") {
        args.required("clusterrole")?;
    }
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

pub fn quota(cx: &mut Context, args: &Args) -> Outcome {
    let spec =
        json!({ "hard": Value::from_iter(amounts(args, "hard")?), "scopes": args.list("scopes") });
    create(cx, args, name(args)?, json!({ "spec": spec }))
}

pub fn budget(cx: &mut Context, args: &Args) -> Outcome {
    let [least, most] =
        ["min-available", "max-unavailable"].map(|flag| args.get(flag).map(number_or_text));
    if least.is_some() == most.is_some() {
        return Err(fail!("one of min-available or max-unavailable must be specified"));
    }
    let spec = json!({
        "minAvailable": least,
        "maxUnavailable": most,
        "selector": { "matchLabels": pairs(&args.list("selector"), "selector")? },
    });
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
