//! `kubectl set`: edits to a pod template.

use k8s_openapi::api::core::v1::{ConfigMap, Secret, Service};
use serde_json::{Map, Value, json};

use super::label::Pairs;
use crate::command::{Context, Failure, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::query::{BareKind, Query, kind_and_name};
use crate::kubectl::requests::edit_each;
use api::{Items, Key, Meta, Object, Quantity, Selector, Text};

fn pod_spec<'a>(
    object: &Object,
    json: &'a mut Value,
) -> Result<&'a mut Map<String, Value>, Failure> {
    let kind = object.kind();
    let spec = kind.pod_spec.and_then(|pointer| json.pointer_mut(pointer)?.as_object_mut());
    spec.ok_or_else(|| {
        fail!(
            "{}/{} the object is not a pod or does not have a pod template: *v1.{}",
            kind.plural,
            object.name(),
            kind.name
        )
    })
}

/// The containers whose name fits `pattern`, which may start or end in `*`.
fn containers<'a>(
    object: &Object,
    json: &'a mut Value,
    pattern: &str,
) -> Result<Vec<&'a mut Value>, Failure> {
    let spec = pod_spec(object, json)?;
    let fits = |name: &str| {
        pattern
            .split_once('*')
            .map_or(name == pattern, |(start, end)| name.starts_with(start) && name.ends_with(end))
    };
    let lists = spec
        .iter_mut()
        .filter(|(name, _)| matches!(name.as_str(), "containers" | "initContainers"));
    Ok(lists
        .filter_map(|(_, list)| list.as_array_mut())
        .flatten()
        .filter(|container| fits(container["name"].text()))
        .collect())
}

/// A `set` that changes nothing says nothing.
fn if_changed(object: &Object, json: &Value, done: &str) -> Option<String> {
    (*json != object.to_json()).then(|| done.into())
}

pub fn image(cx: &mut Context, args: &Args) -> Outcome {
    let pairs = Pairs::parse(&args.operands, "image")?;
    if pairs.set.is_empty() {
        Query::parse(cx, args, pairs.objects, BareKind::NeedsAll)?.run(&cx.store()).1.outcome()?;
        return Err(fail!("at least one image update is required"));
    }
    let refused = |status| fail!("failed to patch image update to pod template: {status}");
    edit_each(cx, args, pairs.objects, refused, |_, object, json| {
        for (name, image) in &pairs.set {
            let found = containers(object, json, name)?;
            if found.is_empty() {
                return Err(fail!("unable to find container named {name:?}"));
            }
            for container in found {
                container["image"] = (*image).into();
            }
        }
        Ok(if_changed(object, json, "image updated"))
    })
}

pub fn selector(cx: &mut Context, args: &Args) -> Outcome {
    let (text, objects) =
        args.operands.split_last().ok_or_else(|| fail!("one selector is required"))?;
    let terms = text.parse::<Selector>().map_err(Failure::client)?.to_string();
    let pairs =
        terms.split(',').map(|term| term.split_once('=').filter(|(key, _)| !key.ends_with('!')));
    let labels: Option<Value> = pairs.collect();
    edit_each(cx, args, objects, Failure::from, |_, object, json| {
        if !object.key().is::<Service>() {
            return Err(fail!("setting a selector is only supported for Services"));
        }
        let expression = || {
            terms
                .replace(" in (", " In [")
                .replace(" notin (", " NotIn [")
                .replace(')', "]")
                .replace(',', " ")
        };
        json["spec"]["selector"] = labels.clone().ok_or_else(|| {
            fail!("match expression [{{{}}}] not supported on this object", expression())
        })?;
        Ok(Some("selector updated".into()))
    })
}

pub fn service_account(cx: &mut Context, args: &Args) -> Outcome {
    let (account, objects) =
        args.operands.split_last().ok_or_else(|| fail!("serviceaccount is required"))?;
    let refused = |status| fail!("failed to patch ServiceAccountName {status}");
    edit_each(cx, args, objects, refused, |_, object, json| {
        pod_spec(object, json)?.insert("serviceAccountName".into(), account.as_str().into());
        Ok(Some("serviceaccount updated".into()))
    })
}

pub fn resources(cx: &mut Context, args: &Args) -> Outcome {
    let (limits, requests) = (amounts(args, "limits")?, amounts(args, "requests")?);
    if limits.is_empty() && requests.is_empty() {
        return Err(fail!(
            "you must specify an update to requests or limits (in the form of --requests/--limits)"
        ));
    }
    let pattern = args.get("containers").unwrap_or("*");
    let refused = |status| fail!("failed to patch resources update to pod template {status}");
    edit_each(cx, args, &args.operands, refused, |_, object, json| {
        let found = containers(object, json, pattern)?;
        if found.is_empty() {
            return Err(fail!("unable to find container named {pattern}"));
        }
        for container in found {
            for (list, amounts) in [("limits", &limits), ("requests", &requests)] {
                for (name, amount) in amounts.iter() {
                    container["resources"][list][name] = amount.as_str().into();
                }
            }
        }
        Ok(if_changed(object, json, "resource requirements updated"))
    })
}

/// A flag such as `--limits=cpu=1,memory=1Gi`.
pub fn amounts(args: &Args, flag: &str) -> Result<Vec<(String, String)>, Failure> {
    let amount = |pair: &str| {
        let (name, amount) = pair
            .split_once('=')
            .ok_or_else(|| fail!("Invalid argument syntax {pair}, expected <resource>=<value>"))?;
        Ok((name.to_owned(), amount.parse::<Quantity>().map_err(|why| fail!("{why}"))?.to_string()))
    };
    args.list(flag).into_iter().map(amount).collect()
}

pub fn env(cx: &mut Context, args: &Args) -> Outcome {
    let words = [&args.operands[..], args.all("env")].concat();
    let pairs = Pairs::parse(&words, "environment")?;
    let mut variables: Vec<Value> =
        pairs.set.iter().map(|(name, value)| json!({ "name": name, "value": value })).collect();
    variables.extend(
        args.get("from").map(|source| imported(cx, args, source)).transpose()?.unwrap_or_default(),
    );
    for variable in &mut variables {
        variable["name"] =
            format!("{}{}", args.get("prefix").unwrap_or_default(), variable["name"].text()).into();
    }
    let refused = |status| fail!("failed to patch env update to pod template: {status}");
    edit_each(cx, args, pairs.objects, refused, |cx, object, json| {
        for container in containers(object, json, args.get("containers").unwrap_or("*"))? {
            let mut env = container["env"].items().to_vec();
            env.retain(|old| !pairs.remove.contains(&old["name"].text()));
            for variable in &variables {
                match env.iter_mut().find(|old| old["name"] == variable["name"]) {
                    Some(old) if args.lacks("overwrite") && old != variable => {
                        let (name, value) = (old["name"].text(), old["value"].text());
                        return Err(fail!(
                            "{}/{} '{name}' already has a value ({value}), and --overwrite is false",
                            object.kind().plural,
                            object.name()
                        ));
                    }
                    Some(old) => *old = variable.clone(),
                    None => env.push(variable.clone()),
                }
            }
            if args.has("list") {
                cx.say(format_args!(
                    "# {} {}, container {}",
                    object.kind().name,
                    object.name(),
                    container["name"].text()
                ));
                for variable in env.iter() {
                    cx.say(listed(variable));
                }
            } else if env != container["env"].items() {
                container["env"] = env.into();
            }
        }
        Ok(if_changed(object, json, "env updated"))
    })
}

/// `--from=configmap/NAME`: a reference to each of its keys.
fn imported(cx: &mut Context, args: &Args, source: &str) -> Result<Vec<Value>, Failure> {
    let (kind, name) = kind_and_name(&cx.store(), source)?;
    let reference = if kind.is::<ConfigMap>() {
        "configMapKeyRef"
    } else if kind.is::<Secret>() {
        "secretKeyRef"
    } else {
        return Err(fail!("unsupported resource specified in --from"));
    };
    let json = cx.timeline.cluster().api().get(&Key::new(kind, &args.namespace, name))?.to_json();
    let (wanted, mut variables) = (args.list("keys"), Vec::new());
    for key in json["data"].as_object().into_iter().flat_map(|data| data.keys()) {
        let variable = key.to_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if wanted.is_empty() || wanted.contains(&key.as_str()) {
            if variable != *key {
                cx.warn(format_args!("Warning: key {key} transferred to {variable}"));
            }
            variables.push(json!({
                "name": variable,
                "valueFrom": { reference: { "name": name, "key": key } },
            }));
        }
    }
    Ok(variables)
}

fn listed(variable: &Value) -> String {
    let (name, from) = (variable["name"].text(), &variable["valueFrom"]);
    let keyed = [("configmap", &from["configMapKeyRef"]), ("secret", &from["secretKeyRef"])];
    match keyed.iter().find(|(_, reference)| reference.is_object()) {
        Some((kind, reference)) => format!(
            "# {name} from {kind} {}, key {}",
            reference["name"].text(),
            reference["key"].text()
        ),
        None if from.is_object() => {
            format!("# {name} from field path {}", from["fieldRef"]["fieldPath"].text())
        }
        None => format!("{name}={}", variable["value"].text()),
    }
}
