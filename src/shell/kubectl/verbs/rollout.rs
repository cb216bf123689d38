//! `kubectl rollout`. The server has no such thing: these read ReplicaSets and patch the Deployment.

use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};
use serde_json::Value;

use super::describe::pod_template;
use crate::api::kinds::{DeploymentExt, Spec, TEMPLATE_HASH, revision, same_template};
use crate::api::{Meta, Object, Store, Text};
use crate::shell::command::{Context, Failure, Outcome, fail, wait};
use crate::shell::kubectl::args::{Args, DryRun};
use crate::shell::kubectl::not_simulated;
use crate::shell::kubectl::printer::no_resources;
use crate::shell::kubectl::query::{BareKind, Query};
use crate::shell::kubectl::requests::{CHANGE_CAUSE, edit_each};

/// `otherwise` is kubectl's complaint about a kind that has no rollouts.
fn deployment(
    object: &Object,
    otherwise: impl FnOnce(&str) -> Failure,
) -> Result<&Deployment, Failure> {
    object.typed().ok_or_else(|| match object.kind().name {
        kind @ ("StatefulSet" | "DaemonSet") => {
            not_simulated(&format!("kubectl rollout, on a {kind},"))
        }
        kind => otherwise(kind),
    })
}

fn find(cx: &mut Context, args: &Args) -> Result<Vec<Object>, Failure> {
    if args.operands.is_empty() && args.all("filename").is_empty() {
        return Err(fail!("required resource not specified"));
    }
    let query = Query::parse(cx, args, &args.operands, BareKind::Everything)?;
    let (objects, missing) = query.run(&cx.store());
    missing.outcome()?;
    if objects.is_empty() {
        no_resources(cx, args, &query.kinds());
    }
    Ok(objects)
}

/// A Deployment's ReplicaSets, by revision.
fn revisions(store: &Store, deployment: &Deployment) -> Vec<Object> {
    let mut sets: Vec<Object> = store
        .dependents(deployment.uid())
        .filter(|set| set.key().is::<ReplicaSet>())
        .cloned()
        .collect();
    sets.sort_by_key(revision);
    sets
}

pub fn status(cx: &mut Context, args: &Args) -> Outcome {
    let (wanted, watches) =
        (args.number("revision")?.filter(|&number| number > 0), !args.lacks("watch"));
    let deadline = args
        .duration("timeout")?
        .filter(|timeout| !timeout.is_zero())
        .map(|timeout| cx.now() + timeout);
    let mut left = find(cx, args)?;
    left.reverse();
    let mut seen = None::<Object>;
    wait(deadline, move |cx| {
        while let Some(key) = left.last().map(|object| object.key().clone()) {
            let object =
                cx.store().object(&key).cloned().ok_or_else(|| fail!("object has been deleted"))?;
            let deployment = deployment(&object, |kind| {
                fail!("no status viewer has been implemented for {kind}")
            })?;
            if let Some(wanted) = wanted.filter(|&wanted| wanted != revision(deployment)) {
                return Err(fail!(
                    "desired revision ({wanted}) is different from the running revision ({})",
                    revision(deployment)
                ));
            }
            let waiting = waiting_for(deployment)?;
            if seen.replace(object.clone()).is_none_or(|old| !old.is_same_version(&object)) {
                cx.say(waiting.clone().unwrap_or_else(|| {
                    format!("deployment {:?} successfully rolled out", key.name)
                }));
            }
            if waiting.is_some() && watches {
                let late = deadline.is_some_and(|deadline| cx.now() >= deadline);
                return if late {
                    Err(fail!("timed out waiting for the condition"))
                } else {
                    Ok(false)
                };
            }
            left.pop();
        }
        Ok(true)
    })
}

fn waiting_for(deployment: &Deployment) -> Result<Option<String>, Failure> {
    let (name, status, wants) = (deployment.name(), deployment.status(), deployment.replicas());
    let [all, updated, available] =
        [status.replicas, status.updated_replicas, status.available_replicas]
            .map(|count| count.unwrap_or(0));
    let gap = match deployment.condition("Progressing").map(|condition| condition.reason.text()) {
        _ if status.observed_generation < deployment.metadata.generation => {
            return Ok(Some("Waiting for deployment spec update to be observed...".into()));
        }
        Some("ProgressDeadlineExceeded") => {
            return Err(fail!("deployment {name:?} exceeded its progress deadline"));
        }
        _ if updated < wants => format!("{updated} out of {wants} new replicas have been updated"),
        _ if all > updated => format!("{} old replicas are pending termination", all - updated),
        _ if available < updated => {
            format!("{available} of {updated} updated replicas are available")
        }
        _ => return Ok(None),
    };
    Ok(Some(format!("Waiting for deployment {name:?} rollout to finish: {gap}...")))
}

pub fn history(cx: &mut Context, args: &Args) -> Outcome {
    let wanted = args.number("revision")?.filter(|&number| number > 0);
    for object in find(cx, args)? {
        let deployment = deployment(&object, |kind| {
            fail!("no history viewer has been implemented for {kind:?}")
        })?;
        let (name, sets) =
            (format!("deployment.apps/{}", deployment.name()), revisions(&cx.store(), deployment));
        if let Some(wanted) = wanted {
            let set = sets
                .iter()
                .find(|set| revision(*set) == wanted)
                .ok_or_else(|| fail!("unable to find the specified revision"))?;
            let mut template = set.to_json()["spec"]["template"].take();
            set.annotation(CHANGE_CAUSE)
                .into_iter()
                .for_each(|cause| template["metadata"]["annotations"][CHANGE_CAUSE] = cause.into());
            cx.say(format_args!("{name} with revision #{wanted}\n{}", pod_template(&template)));
        } else if sets.is_empty() {
            cx.say(format_args!("{name} \nNo rollout history found."));
        } else {
            cx.say(format_args!("{name} \nREVISION  CHANGE-CAUSE"));
            sets.iter().for_each(|set| {
                cx.say(format_args!(
                    "{:<10}{}",
                    revision(set),
                    set.annotation(CHANGE_CAUSE).unwrap_or("<none>")
                ))
            });
            cx.say("");
        }
    }
    Failure::default().outcome()
}

pub fn undo(cx: &mut Context, args: &Args) -> Outcome {
    let wanted = args.number("to-revision")?.filter(|&number| number != 0);
    edit_each(cx, args, &args.operands, Failure::from, |cx, object, json| {
        let deployment =
            deployment(object, |kind| fail!("no rollbacker has been implemented for {kind:?}"))?;
        let sets = revisions(&cx.store(), deployment);
        let set = match wanted {
            Some(wanted) => sets
                .iter()
                .find(|set| revision(*set) == wanted)
                .ok_or_else(|| fail!("unable to find specified revision {wanted} in history")),
            None => sets.iter().nth_back(1).ok_or_else(|| {
                fail!("no rollout history found for deployment {:?}", deployment.name())
            }),
        }?;
        let mut old = set.to_json();
        if args.dry_run == Some(DryRun::Client) {
            return Ok(Some(pod_template(&old["spec"]["template"])));
        }
        if deployment.is_paused() {
            return Err(fail!(
                "you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again"
            ));
        }
        if set.typed().is_some_and(|set| same_template(set, &deployment.spec().template)) {
            return Ok(Some(format!(
                "skipped rollback (current template already matches revision {})",
                revision(set)
            )));
        }
        json["spec"]["template"] = old["spec"]["template"].take();
        json["spec"]["template"]["metadata"]["labels"]
            .as_object_mut()
            .map(|labels| labels.remove(TEMPLATE_HASH));
        // The annotations go back too, apart from those that the machinery keeps.
        let annotations = |json: &Value, machinery: bool| {
            let is_machinery = |name: &str| {
                name.starts_with("deployment.kubernetes.io/")
                    || name.starts_with("kubectl.kubernetes.io/last")
            };
            let all = json["metadata"]["annotations"].as_object().cloned().unwrap_or_default();
            all.into_iter().filter(move |(name, _)| is_machinery(name) == machinery)
        };
        json["metadata"]["annotations"] =
            annotations(json, true).chain(annotations(&old, false)).collect();
        Ok(Some("rolled back".into()))
    })
}

fn complaint(object: &Object, what: &str) -> Failure {
    fail!("{} {:?} {what}", object.kind().resource(), object.name())
}

pub fn pause(cx: &mut Context, args: &Args) -> Outcome {
    edit_each(cx, args, &args.operands, Failure::from, |_, object, json| {
        if deployment(object, |_| complaint(object, "pausing is not supported"))?.is_paused() {
            return Err(complaint(object, "is already paused"));
        }
        json["spec"]["paused"] = true.into();
        Ok(Some("paused".into()))
    })
}

pub fn resume(cx: &mut Context, args: &Args) -> Outcome {
    edit_each(cx, args, &args.operands, Failure::from, |_, object, json| {
        if !deployment(object, |_| complaint(object, "resuming is not supported"))?.is_paused() {
            return Err(complaint(object, "is not paused"));
        }
        json["spec"]["paused"] = Value::Null;
        Ok(Some("resumed".into()))
    })
}

/// Any change to the template starts a rollout, so this one writes the time into it.
pub fn restart(cx: &mut Context, args: &Args) -> Outcome {
    edit_each(cx, args, &args.operands, Failure::from, |cx, object, json| {
        if deployment(object, |_| complaint(object, "restarting is not supported"))?.is_paused() {
            return Err(complaint(
                object,
                "can't restart paused deployment (run rollout resume first)",
            ));
        }
        let now = Value::from(cx.now().stamp().0.to_string());
        let restarted = &mut json["spec"]["template"]["metadata"]["annotations"]["kubectl.kubernetes.io/restartedAt"];
        if std::mem::replace(restarted, now.clone()) == now {
            return Err(fail!(
                "failed to create patch for {}: if restart has already been triggered within the past second, please wait before \
                 attempting to trigger another",
                object.name()
            ));
        }
        Ok(Some("restarted".into()))
    })
}
