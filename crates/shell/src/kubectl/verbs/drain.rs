//! `kubectl cordon`, `uncordon` and `drain`. The server has no such things: these set one field of a
//! node, and ask to evict its pods.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use k8s_openapi::api::apps::v1::DaemonSet;
use k8s_openapi::api::core::v1::Node;
use serde_json::json;

use crate::command::{Context, Failure, Next, Outcome, wait};
use crate::kubectl::args::Args;
use crate::kubectl::printer::dry_run_suffix;
use crate::kubectl::query::{BareKind, Query};
use crate::kubectl::requests::{self, send};
use api::kinds::{PodExt, Spec};
use api::patch::Patch;
use api::time::go_duration;
use api::{
    DeleteOptions, Items, Key, Meta, Object, Part, Pod, Reason, Resource, Selector, Time, Verb,
};

const RETRY: Duration = Duration::from_secs(5);

pub fn cordon(cx: &mut Context, args: &Args) -> Outcome {
    set_schedulable(cx, args).map(|_| Next::Done)
}

/// Returns the nodes.
fn set_schedulable(cx: &mut Context, args: &Args) -> Result<Vec<Object>, Failure> {
    if args.operands.is_empty() && args.get("selector").is_none() {
        return Err(args.misuse(format!("USAGE: {} NODE [flags]", args.verb)));
    }
    let kind = (!args.operands.iter().any(|word| word.contains('/'))).then(|| "nodes".to_owned());
    let (nodes, missing) = Query::parse(
        cx,
        args,
        &Vec::from_iter(kind.into_iter().chain(args.operands.clone())),
        BareKind::Everything,
    )?
    .run(&cx.store());
    missing.outcome()?;
    let (closes, done) =
        if args.verb == "uncordon" { (false, "uncordoned") } else { (true, "cordoned") };
    for node in &nodes {
        let is_so = node
            .typed()
            .is_some_and(|node: &Node| (node.spec().unschedulable == Some(true)) == closes);
        if !is_so {
            requests::patch(
                cx,
                args,
                node,
                Part::Whole,
                Patch::Merge(json!({ "spec": { "unschedulable": closes } })),
            )?;
        }
        cx.say(format_args!(
            "{} {}{done}{}",
            node.key(),
            if is_so { "already " } else { "" },
            dry_run_suffix(args)
        ));
    }
    Ok(nodes)
}

pub fn drain(cx: &mut Context, args: &Args) -> Outcome {
    let timeout = args.timeout()?;
    let options = DeleteOptions {
        grace_period: args.number("grace-period")?.filter(|&seconds| seconds >= 0),
        ..Default::default()
    };
    let selector = args.get("pod-selector").unwrap_or_default().parse().map_err(Failure::client)?;
    let nodes = set_schedulable(cx, args)?.iter().map(|node| node.name().into()).collect();
    let mut drain = Drain {
        args: args.clone(),
        options,
        selector,
        timeout,
        nodes,
        evictions: None,
        began: cx.now(),
        failures: Vec::new(),
    };
    wait(None, move |cx| drain.poll(cx))
}

struct Drain {
    args: Args,
    options: DeleteOptions,
    selector: Selector,
    timeout: Option<Duration>,
    nodes: VecDeque<String>,
    /// For the first node: the pods that are still there, each with when to ask for its eviction.
    evictions: Option<Vec<(Pod, Option<Time>)>>,
    began: Time,
    /// Each node that could not be drained, and why.
    failures: Vec<(String, String)>,
}

impl Drain {
    fn poll(&mut self, cx: &mut Context) -> Result<bool, Failure> {
        while let Some(node) = self.nodes.front().cloned() {
            match self.advance(cx, &node) {
                Ok(false) => return Ok(false),
                Ok(true) => {
                    cx.say(format_args!("node/{node} drained{}", dry_run_suffix(&self.args)))
                }
                Err(why) => {
                    cx.warn(format_args!("error: unable to drain node {node:?} due to error: {why}, continuing command..."));
                    self.failures.push((node, why));
                }
            }
            self.nodes.pop_front();
            (self.evictions, self.began) = (None, cx.now());
        }
        if self.failures.is_empty() {
            return Ok(true);
        }
        let (nodes, reasons): (Vec<_>, Vec<_>) = self.failures.drain(..).unzip();
        Err(Failure::verbatim(format!(
            "There are pending nodes to be drained:\n {}\n{}",
            nodes.join("\n "),
            reasons.join("\n")
        )))
    }

    fn advance(&mut self, cx: &mut Context, node: &str) -> Result<bool, String> {
        let pods = self.evictions.take().map_or_else(|| self.choose(cx, node), Ok)?;
        let mut left = Vec::new();
        for (pod, due) in pods.iter().cloned() {
            let due = match due {
                Some(due) if due <= cx.now() => self.evict(cx, &pod).inspect_err(|why| {
                    cx.warn(format_args!(
                        "There are pending pods in node {node:?} when an error occurred: {why}"
                    ));
                    for (pod, _) in pods.iter() {
                        cx.warn(Key::of(pod));
                    }
                })?,
                due => due,
            };
            if cx.store().object(&Key::of(&pod)).is_none_or(|now| now.uid() != pod.uid()) {
                cx.say(format_args!(
                    "{} {}",
                    Key::of(&pod),
                    if self.args.has("disable-eviction") { "deleted" } else { "evicted" }
                ));
            } else if let Some(timeout) =
                self.timeout.filter(|&timeout| due.is_none() && cx.now() >= self.began + timeout)
            {
                return Err(format!(
                    "error when waiting for pod {:?} in namespace {:?} to terminate: global timeout reached: {}",
                    pod.name(),
                    pod.namespace(),
                    go_duration(timeout)
                ));
            } else if self.args.dry_run.is_none() {
                left.push((pod, due));
            }
        }
        Ok(self.evictions.insert(left).is_empty())
    }

    /// Returns when to ask again, if it must.
    fn evict(&self, cx: &mut Context, pod: &Pod) -> Result<Option<Time>, String> {
        let name = pod.name();
        let namespace = pod.namespace();
        let deletes = self.args.has("disable-eviction");
        if !deletes {
            cx.say(format_args!("evicting pod {namespace}/{name}{}", dry_run_suffix(&self.args)));
        }
        let subject = format!("error when evicting pods/{name:?} -n {namespace:?}");
        if let Some(timeout) = self.timeout.filter(|&timeout| cx.now() >= self.began + timeout) {
            return Err(format!("{subject}: global timeout reached: {}", go_duration(timeout)));
        }
        let verb = if deletes { Verb::Delete } else { Verb::Evict };
        match send(cx, &self.args, &Key::of(pod), verb(self.options.clone())) {
            Err(refusal) if refusal.reason != Reason::NotFound && self.args.dry_run.is_none() => {
                if refusal.reason != Reason::TooManyRequests {
                    return Err(format!("{subject}: {refusal}"));
                }
                cx.warn(format_args!("{subject} (will retry after 5s): {refusal}"));
                Ok(Some(cx.now() + RETRY))
            }
            _ => Ok(None),
        }
    }

    /// The pods to evict. Those whose loss could not be made good need a flag.
    fn choose(&self, cx: &mut Context, node: &str) -> Result<Vec<(Pod, Option<Time>)>, String> {
        let (store, mut chosen) = (cx.store(), Vec::new());
        let mut errors = BTreeMap::<String, Vec<String>>::new();
        let mut warnings = BTreeMap::<String, Vec<String>>::new();
        for pod in store.pods_on(node).filter(|pod| self.selector.matches(pod.labels())) {
            let is_agent =
                pod.controller().is_some_and(|owner| owner.kind == DaemonSet::kind().name)
                    && !pod.is_finished();
            let risks = [
                (is_agent, "DaemonSet-managed Pods", "ignore-daemonsets", "ignore"),
                (
                    !is_agent
                        && pod
                            .spec()
                            .volumes
                            .items()
                            .iter()
                            .any(|volume| volume.empty_dir.is_some()),
                    "Pods with local storage",
                    "delete-emptydir-data",
                    "override",
                ),
                (
                    pod.controller().is_none(),
                    "Pods that declare no controller",
                    "force",
                    "override",
                ),
            ];
            let risks: Vec<_> =
                risks.into_iter().filter(|(applies, ..)| *applies && !pod.is_finished()).collect();
            let name = format!("{}/{}", pod.namespace(), pod.name());
            if let Some((_, what, flag, verb)) =
                risks.iter().find(|(_, _, flag, _)| !self.args.has(flag))
            {
                let words = format!("cannot delete {what} (use --{flag} to {verb})");
                errors.entry(words).or_default().push(name);
            } else if let Some((_, what, ..)) = risks.last() {
                let words = format!("{} {what}", if is_agent { "ignoring" } else { "deleting" });
                warnings.entry(words).or_default().push(name);
            }
            if !is_agent {
                chosen.push((pod.clone(), Some(cx.now())));
            }
        }
        let lines = |groups: BTreeMap<String, Vec<String>>| {
            Vec::from_iter(
                groups.into_iter().map(|(words, pods)| format!("{words}: {}", pods.join(", "))),
            )
        };
        match (&lines(errors)[..], &lines(warnings)[..]) {
            ([], []) => {}
            ([], warnings) => cx.warn(format_args!("Warning: {}", warnings.join("; "))),
            ([error], _) => return Err(error.clone()),
            (errors, _) => return Err(format!("[{}]", errors.join(", "))),
        }
        Ok(chosen)
    }
}
