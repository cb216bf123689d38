//! `rollout undo` on a real cluster. The copy on the screen has only the fields that Kubernetes 1.34
//! knows, so it is used to choose the revision, and the template is the server's own JSON.

use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};
use kube::api::{DynamicObject, ListParams};
use serde_json::{Value, json};

use super::connection::{Connection, explain};
use api::kinds::{self, DeploymentExt, TEMPLATE_HASH};
use api::patch::{LAST_APPLIED, Patch};
use api::{Key, Labels, Meta, Object, Part, Store};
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

pub struct Undo {
    workload: Object,
    /// A ReplicaSet or a ControllerRevision.
    revision: Object,
}

impl Undo {
    /// `None` if kubectl would refuse, since it is paused or has no earlier revision.
    pub fn of(workload: &Object, store: &Store) -> Option<Self> {
        let revision = match workload.typed::<Deployment>() {
            Some(deployment) if deployment.is_paused() => return None,
            Some(_) => {
                let mut sets = Vec::from_iter(store.controlled_by::<ReplicaSet>(workload.uid()));
                sets.sort_by_key(|set| kinds::revision(*set));
                Key::of(sets.into_iter().nth_back(1)?)
            }
            None => Key::of(kinds::history(workload, store).into_iter().nth_back(1)?),
        };
        Some(Self { workload: workload.clone(), revision: store.object(&revision)?.clone() })
    }

    pub fn key(&self) -> &Key {
        self.workload.key()
    }

    /// Sends the patch that kubectl sends. Either sort replaces the template whole.
    pub(super) async fn send(&self, connection: &Connection) -> Result<(), Message> {
        let workload = fetch(connection, &self.workload).await?;
        let mut revision = fetch(connection, &self.revision).await?;
        let patch = match self.key().is::<Deployment>() {
            true => deployment_patch(workload, revision)?,
            false => Patch::Strategic(revision.data.get_mut("data").map(Value::take).into()),
        };
        connection.patch(self.key(), Part::Whole, &patch).await
    }
}

/// By a list, which needs no right that the screen has not used already.
async fn fetch(connection: &Connection, seen: &Object) -> Result<DynamicObject, Message> {
    let by_name = ListParams::default().fields(&format!("metadata.name={}", seen.name()));
    let found = connection.api(seen.kind()).list(&by_name).await.map_err(|own| explain(&own))?;
    let same = found.into_iter().find(|own| own.metadata.uid.as_deref() == Some(seen.uid()));
    same.ok_or_else(|| msg!("attach.gone", object = seen.key().to_string()))
}

fn deployment_patch(deployment: DynamicObject, set: DynamicObject) -> Result<Patch, Message> {
    let mut template = set.data["spec"]["template"].clone();
    if let Some(Value::Object(labels)) = template.pointer_mut("/metadata/labels") {
        labels.remove(TEMPLATE_HASH);
    }
    if deployment.data["spec"]["paused"] == true {
        return Err(msg!("attach.undo-paused"));
    } else if deployment.data["spec"]["template"] == template {
        return Err(msg!("attach.undo-same"));
    }
    let is_kept = |(name, _): &(String, String)| KEPT.contains(&name.as_str());
    let kept = deployment.metadata.annotations.into_iter().flatten().filter(is_kept);
    let restored = set.metadata.annotations.into_iter().flatten().filter(|own| !is_kept(own));
    Ok(Patch::Json(json!([
        { "op": "replace", "path": "/spec/template", "value": template },
        { "op": "add", "path": "/metadata/annotations", "value": Labels::from_iter(kept.chain(restored)) },
    ])))
}
