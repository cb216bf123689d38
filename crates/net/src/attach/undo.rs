//! `rollout undo` on a real cluster. Our copy has only the fields that Kubernetes 1.34
//! knows, so it is used to choose the revision, and the template is the server's own JSON.

use k8s_openapi::api::apps::v1::Deployment;
use serde_json::{Value, json};

use super::client::Client;
use api::kinds::{self, TEMPLATE_HASH};
use api::patch::{LAST_APPLIED, Patch};
use api::{Meta, Object, Part};
use engine::remote::Undo;
use text::{Message, msg};

/// The annotations that stay as they are. The rest go back with the template.
const KEPT: [&str; 6] = [
    LAST_APPLIED,
    kinds::REVISION,
    "deployment.kubernetes.io/revision-history",
    "deployment.kubernetes.io/desired-replicas",
    "deployment.kubernetes.io/max-replicas",
    "deprecated.deployment.rollback.to",
];

/// Sends the patch that kubectl sends. Either sort replaces the template whole.
pub async fn send(client: &Client, undo: &Undo) -> Result<(), Message> {
    let workload = fetch(client, &undo.workload).await?;
    let revision = fetch(client, &undo.revision).await?;
    let key = undo.workload.key();
    let patch = match key.is::<Deployment>() {
        true => deployment_patch(&workload, &revision)?,
        false => Patch::Strategic(revision["data"].clone()),
    };
    Ok(client.patch(key, Part::Whole, &patch).await?)
}

/// By a list, which needs no right that the reflectors have not used already.
async fn fetch(client: &Client, seen: &Object) -> Result<Value, Message> {
    let by_name = format!("metadata.name={}", seen.name());
    let list = client.list(seen.kind(), &[("fieldSelector", &by_name)]).await?;
    let same = list.items.into_iter().find(|item| item["metadata"]["uid"] == seen.uid());
    same.ok_or_else(|| msg!("attach.gone", object = seen.key().to_string()))
}

fn deployment_patch(deployment: &Value, set: &Value) -> Result<Patch, Message> {
    let mut template = set["spec"]["template"].clone();
    if let Some(Value::Object(labels)) = template.pointer_mut("/metadata/labels") {
        labels.remove(TEMPLATE_HASH);
    }
    if deployment["spec"]["paused"] == true {
        return Err(msg!("attach.undo-paused"));
    } else if deployment["spec"]["template"] == template {
        return Err(msg!("attach.undo-same"));
    }
    let kept = annotations(deployment).filter(|(name, _)| KEPT.contains(&name.as_str()));
    let restored = annotations(set).filter(|(name, _)| !KEPT.contains(&name.as_str()));
    let merged = Value::from_iter(kept.chain(restored));
    Ok(Patch::Json(json!([
        { "op": "replace", "path": "/spec/template", "value": template },
        { "op": "add", "path": "/metadata/annotations", "value": merged },
    ])))
}

fn annotations(object: &Value) -> impl Iterator<Item = (String, Value)> {
    object["metadata"]["annotations"].as_object().cloned().unwrap_or_default().into_iter()
}
