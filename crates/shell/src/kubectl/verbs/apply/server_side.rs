//! `kubectl apply --server-side`. The server does the merging, and kubectl only tidies up after its older way.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use super::{each, nameless};
use crate::command::{Context, Failure, Outcome, fail, wait};
use crate::kubectl::args::Args;
use crate::kubectl::manifests::Manifest;
use crate::kubectl::requests::{send, shown};
use api::patch::Patch;
use api::{Applied, Items, LAST_APPLIED, Meta, Object, Part, Reason, Status, Verb};

const ADVICE: &str = "Please review the fields above--they currently have other managers. Here
are the ways you can resolve this warning:
* If you intend to manage all of these fields, please re-run the apply
  command with the `--force-conflicts` flag.
* If you do not intend to manage all of the fields, please edit your
  manifest to remove references to the fields that should keep their
  current managers.
* You may co-own fields by updating your manifest to match the existing
  value; in this case, you'll become the manager if the other manager(s)
  stop managing the field (remove it from their configuration).
See https://kubernetes.io/docs/reference/using-api/server-side-apply/#conflicts";

const NOT_APPLIED_AGAIN: &str = "Warning: failed to re-apply configuration after performing Server-Side Apply \
migration. This is non-fatal and will be retried next time you apply. Error:";
const OLDER_MANAGER: &str = "kubectl-client-side-apply";
/// What the requests of a takeover last. A controller gets in three passes, on a mixture of the old fields and the new.
const TAKEOVER: Duration = Duration::from_millis(6);

/// An object that was last applied on the client's side is applied, taken over, and applied again.
pub fn apply(cx: &mut Context, args: &Args, loaded: (Vec<Manifest>, Failure)) -> Outcome {
    let mut begun = BTreeMap::new();
    for manifest in loaded.0.iter().filter(|_| args.dry_run.is_none()) {
        if cx.store().object(&manifest.key).is_some_and(is_from_client_side) {
            let applied = apply_one(cx, args, manifest)
                .and_then(|object| Ok(take_over_from_client_side(cx, args, object)?));
            begun.insert(manifest.key.clone(), applied);
        }
    }
    let end = cx.now() + if begun.values().any(Result::is_ok) { TAKEOVER } else { Duration::ZERO };
    let (args, mut loaded) = (args.clone(), Some(loaded));
    wait(Some(end), move |cx| {
        let Some(loaded) = loaded.take_if(|_| cx.now() >= end) else { return Ok(false) };
        let finished = each(cx, &args, loaded, |cx, args, manifest, stored| {
            let object = match begun.remove(&manifest.key) {
                None => apply_one(cx, args, manifest)?,
                Some(first) => apply_again(cx, args, manifest, first?),
            };
            stored.push(object.clone());
            Ok((shown(args, &object), "serverside-applied"))
        });
        finished.map(|_| true)
    })
}

fn is_from_client_side(object: &Object) -> bool {
    object.annotation(LAST_APPLIED).is_some() && managed_fields(object).items().iter().any(is_older)
}

fn managed_fields(object: &Object) -> Value {
    object.to_json_with_managers()["metadata"]["managedFields"].take()
}

fn is_older(entry: &Value) -> bool {
    entry["manager"] == OLDER_MANAGER && entry["operation"] == "Update"
}

fn request(args: &Args, manifest: &Manifest) -> Verb {
    let (key, mut configuration) = (&manifest.key, manifest.document.value.clone());
    if key.kind.namespaced {
        configuration["metadata"]["namespace"] = key.namespace.as_str().into();
    }
    Verb::Apply(Part::Whole, Applied { configuration, force: args.has("force-conflicts") })
}

fn apply_one(cx: &mut Context, args: &Args, manifest: &Manifest) -> Result<Object, Failure> {
    if manifest.key.name.is_empty() {
        return Err(nameless(manifest));
    }
    send(cx, args, &manifest.key, request(args, manifest)).map_err(|refusal| match refusal.reason {
        Reason::Conflict => fail!("{refusal}\n{ADVICE}"),
        _ => refusal.into(),
    })
}

fn apply_again(cx: &mut Context, args: &Args, manifest: &Manifest, first: Object) -> Object {
    send(cx, args, &manifest.key, request(args, manifest)).unwrap_or_else(|refusal| {
        cx.warn(format_args!("{NOT_APPLIED_AGAIN} {refusal}"));
        first
    })
}

/// Becomes the owner of what a client-side apply set, so that leaving a field out removes it.
fn take_over_from_client_side(
    cx: &mut Context,
    args: &Args,
    object: Object,
) -> Result<Object, Status> {
    let Some(copy) = object.annotation(LAST_APPLIED) else { return Ok(object) };
    let (key, kind) = (object.key(), object.kind());
    let metadata = json!({ "name": object.name(), "annotations": { LAST_APPLIED: copy } });
    let configuration =
        json!({ "apiVersion": kind.api_version, "kind": kind.name, "metadata": metadata });
    let mut keeper = args.clone();
    keeper.user = keeper.user.with_manager("kubectl-last-applied");
    let object =
        send(cx, &keeper, key, Verb::Apply(Part::Whole, Applied { configuration, force: false }))?;

    let entries = managed_fields(&object);
    let (older, kept): (Vec<_>, Vec<_>) = entries.items().iter().partition(|it| is_older(it));
    let mut kept = Vec::from_iter(kept.into_iter().cloned());
    let is_own = |entry: &&mut Value| {
        entry["manager"] == *args.user.manager && entry["operation"] == "Apply"
    };
    let Some((older, own)) = older.first().zip(kept.iter_mut().find(is_own)) else {
        return Ok(object);
    };
    json_patch::merge(&mut own["fieldsV1"], &older["fieldsV1"]);
    let patch = Patch::Merge(json!({ "metadata": { "managedFields": kept } }));
    send(cx, args, key, Verb::Patch(Part::Whole, patch))
}
