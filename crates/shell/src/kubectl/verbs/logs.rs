//! `kubectl logs`, and how it and `exec` find the container that is meant.

use crate::command::{Context, Failure, Outcome, fail, wait};
use crate::kubectl::args::Args;
use crate::kubectl::printer::no_resources;
use crate::kubectl::query::kind_and_name;
use api::kinds::{PodExt, Spec, selector_of, service_selector};
use api::{Items, Key, Meta, Pod, Resource, Selector, Status, Store, Text, Time};
use engine::cluster::Log;

fn matching<'a>(store: &'a Store, args: &Args, selector: &Selector) -> Vec<&'a Pod> {
    let pods = store.list(Pod::kind(), Some(&args.namespace));
    pods.filter(|pod| selector.matches(pod.labels())).filter_map(|pod| pod.typed()).collect()
}

/// The pod that `NAME` or `KIND/NAME` means. Of a workload's pods, the one that has been ready longest.
pub fn pod<'a>(
    cx: &mut Context,
    store: &'a Store,
    args: &Args,
    word: &str,
) -> Result<Result<&'a Pod, Status>, Failure> {
    let (kind, name) =
        if word.contains('/') { kind_and_name(store, word)? } else { (Pod::kind(), word) };
    let key = Key::new(kind, &args.namespace, name);
    let Some(object) = store.object(&key) else { return Ok(Err(Status::not_found(&key))) };
    if let Some(pod) = object.typed() {
        return Ok(Ok(pod));
    }
    let selector =
        selector_of(object).or(object.typed().and_then(service_selector)).ok_or_else(|| {
            fail!(
                "cannot get the logs from *v1.{0}: selector for *v1.{0} not implemented",
                kind.name
            )
        })?;
    let pods = matching(store, args, &selector);
    let best = pods.iter().min_by_key(|pod| {
        (pod.node().is_none(), pod.phase() != "Running", pod.ready_since().unwrap_or(Time::NEVER))
    });
    let best = best.ok_or_else(|| fail!("timed out waiting for the condition"))?;
    if pods.len() > 1 && args.verb == "logs" {
        cx.warn(format_args!("Found {} pods, using pod/{}", pods.len(), best.name()));
    }
    Ok(Ok(best))
}

pub fn containers(
    cx: &mut Context,
    args: &Args,
    pod: &Pod,
    asked: Option<&str>,
) -> Result<Vec<String>, Failure> {
    let (init, regular) = (pod.spec().init_containers.items(), &pod.spec().containers);
    let all: Vec<String> =
        init.iter().chain(regular).map(|container| container.name.clone()).collect();
    match asked
        .or(args.get("container"))
        .or(pod.annotation("kubectl.kubernetes.io/default-container"))
    {
        _ if args.has("all-containers") => Ok(all),
        Some(name) if all.iter().any(|container| container == name) => Ok(vec![name.into()]),
        Some(name) => Err(fail!("container {name} is not valid for pod {}", pod.name())),
        None => {
            if all.len() > 1 {
                let names = regular
                    .iter()
                    .map(|c| c.name.clone())
                    .chain(init.iter().map(|c| format!("{} (init)", c.name)));
                cx.warn(format_args!(
                    "Defaulted container {:?} out of: {}",
                    regular[0].name,
                    names.collect::<Vec<_>>().join(", ")
                ));
            }
            Ok(vec![regular[0].name.clone()])
        }
    }
}

pub fn run(cx: &mut Context, args: &Args) -> Outcome {
    let store = cx.store();
    let pods = match (args.operands.first(), args.get("selector")) {
        (Some(word), None) => {
            let missing = |status| {
                fail!("error from server (NotFound): {status} in namespace {:?}", args.namespace)
            };
            vec![pod(cx, &store, args, word)?.map_err(missing)?]
        }
        (None, Some(selector)) => {
            matching(&store, args, &selector.parse().map_err(Failure::client)?)
        }
        (Some(_), Some(_)) => {
            return Err(args.misuse("only a selector (-l) or a POD name is allowed"));
        }
        (None, None) => {
            let usage = "expected 'logs [-f] [-p] (POD | TYPE/NAME) [-c CONTAINER]'.\nPOD or TYPE/NAME is a required argument for the logs command";
            return Err(args.misuse(usage));
        }
    };
    if pods.is_empty() {
        no_resources(cx, args, &[Pod::kind()]);
    }
    let tail = args
        .number("tail")?
        .or(args.get("selector").map(|_| 10))
        .and_then(|count| usize::try_from(count).ok());
    let (since, now, previous) = (args.duration("since")?, cx.now(), args.has("previous"));
    let mut followed = Vec::new();
    for pod in pods.into_iter().filter(|pod| pod.node().is_some()) {
        for container in containers(cx, args, pod, args.operands.get(1).map(String::as_str))? {
            let (log, mut lines) = Log::open(cx.timeline.cluster(), pod, &container, previous)?;
            lines.retain(|(at, _)| since.is_none_or(|since| now - *at <= since));
            lines.drain(..lines.len().saturating_sub(tail.unwrap_or(usize::MAX)));
            print(cx, args, &log, &lines);
            followed.extend(args.has("follow").then_some(log));
        }
    }

    let args = args.clone();
    wait(None, move |cx| {
        followed.retain_mut(|log| {
            let (lines, goes_on) = log.read_on(cx.timeline.cluster());
            print(cx, &args, log, &lines);
            goes_on
        });
        Ok(followed.is_empty())
    })
}

fn print(cx: &mut Context, args: &Args, log: &Log, lines: &[(Time, String)]) {
    let prefix = args.has("prefix").then(|| format!("[pod/{}/{}] ", log.pod.name, log.container));
    for (at, line) in lines {
        let time = args.has("timestamps").then(|| format!("{:.9} ", at.timestamp()));
        cx.say(format_args!("{}{}{line}", prefix.text(), time.text()));
    }
}
