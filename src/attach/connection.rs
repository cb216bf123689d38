//! Talking to a real API server. Nothing else in kubeloop uses a kubeconfig.

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use kube::api::{
    ApiResource, DeleteParams, DynamicObject, GroupVersionKind, Patch as Sent, PatchParams,
    Preconditions, PropagationPolicy,
};
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Api, Client, Config};
use tokio::time::timeout;

use super::pinned;
use crate::api::patch::Patch;
use crate::api::{Kind, Part, Request, Verb};
use crate::text::{Message, msg};

/// For an answer to anything but a watch.
pub const PATIENCE: Duration = Duration::from_secs(20);

pub struct Destination {
    /// Otherwise `KUBECONFIG`, or the usual file.
    pub kubeconfig: Option<PathBuf>,
    pub context: String,
    /// Otherwise the context's own.
    pub namespace: Option<String>,
}

pub struct Connection {
    pub client: Client,
    pub server: String,
    pub namespace: String,
}

impl Destination {
    /// Reads the kubeconfig afresh, since a new login may have changed it.
    pub(super) async fn connect(&self) -> Result<Connection, Message> {
        let file = self.kubeconfig.as_ref().map_or_else(Kubeconfig::read, Kubeconfig::read_from);
        let file = file.map_err(|error| msg!("attach.kubeconfig", why = error.to_string()))?;
        if !file.contexts.iter().any(|own| own.name == self.context) {
            let known =
                Vec::from_iter(file.contexts.iter().map(|own| own.name.as_str())).join(", ");
            return Err(msg!("lesson.unknown-word", word = self.context, known));
        }
        let options =
            KubeConfigOptions { context: Some(self.context.clone()), ..Default::default() };
        let config = Config::from_custom_kubeconfig(file, &options).await;
        let mut config =
            config.map_err(|error| msg!("attach.kubeconfig", why = error.to_string()))?;
        // A write is sent once, and a failure is shown at once.
        config.default_retry = false;
        let (server, namespace) = (
            config.cluster_url.to_string(),
            self.namespace.as_ref().unwrap_or(&config.default_namespace).clone(),
        );
        if let Some(why) = crate::api::validation::names::dns_label(&namespace).pop() {
            return Err(msg!("attach.bad-namespace", namespace, why));
        }
        let mut client = Client::try_from(config.clone()).map_err(|error| explain(&error))?;
        if let Ok(Err(error)) = timeout(PATIENCE, client.apiserver_version()).await
            && explain(&error).in_english().contains(pinned::COMPLAINT)
        {
            client = pinned::client(&config)
                .map_err(|why| msg!("attach.lost", why = why.to_string()))?;
        }
        Ok(Connection { client, server, namespace })
    }
}

pub fn code(error: &kube::Error) -> Option<u16> {
    if let kube::Error::Api(status) = error { Some(status.code) } else { None }
}

pub fn explain(error: &kube::Error) -> Message {
    match error {
        kube::Error::Api(status) if status.code == 401 => msg!("attach.unauthorized"),
        kube::Error::Api(status) => msg!("attach.refused", why = status.message),
        kube::Error::Auth(why) => msg!("attach.no-login", why = why.to_string()),
        _ => {
            let root = std::iter::successors(Some(error as &dyn Error), |&own| own.source()).last();
            msg!("attach.lost", why = root.map(ToString::to_string).unwrap_or_default())
        }
    }
}

impl Connection {
    pub fn api(&self, kind: &Kind) -> Api<DynamicObject> {
        let resource = ApiResource::from_gvk_with_plural(
            &GroupVersionKind::gvk(kind.group, kind.version(), kind.name),
            kind.plural,
        );
        match kind.namespaced {
            true => Api::namespaced_with(self.client.clone(), &self.namespace, &resource),
            false => Api::all_with(self.client.clone(), &resource),
        }
    }

    /// The action keys only ever patch and delete.
    pub async fn send(&self, Request { key, verb, .. }: &Request) -> Result<(), Message> {
        let (api, by_us) = (
            self.api(key.kind),
            PatchParams { field_manager: Some("kubeloop".into()), ..Default::default() },
        );
        let unknown = || msg!("attach.not-offered");
        let sent = match verb {
            Verb::Delete(options) => {
                let preconditions =
                    Some(Preconditions { uid: options.uid.clone(), resource_version: None });
                let propagation_policy = Some(PropagationPolicy::Background);
                api.delete(
                    &key.name,
                    &DeleteParams { preconditions, propagation_policy, ..Default::default() },
                )
                .await
                .map(drop)
            }
            Verb::Patch(part, patch) => {
                let patch = match patch {
                    Patch::Strategic(json) => Sent::Strategic(json),
                    Patch::Merge(json) => Sent::Merge(json),
                    Patch::Json(json) => {
                        Sent::Json(serde_json::from_value(json.clone()).map_err(|_| unknown())?)
                    }
                };
                match part {
                    Part::Whole => api.patch(&key.name, &by_us, &patch).await.map(drop),
                    Part::Scale => api.patch_scale(&key.name, &by_us, &patch).await.map(drop),
                    Part::Status => return Err(unknown()),
                }
            }
            _ => return Err(unknown()),
        };
        sent.map_err(|error| explain(&error))
    }
}
