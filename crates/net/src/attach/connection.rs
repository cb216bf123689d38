//! Talking to a real API server. Nothing else in kubeloop uses a kubeconfig.

use std::path::PathBuf;
use std::sync::Arc;

use kube::api::{
    ApiResource, DeleteParams, DynamicObject, GroupVersionKind, Patch as Sent, PatchParams,
    Preconditions, PropagationPolicy,
};
use kube::{Api, Client};

use super::kubeconfig::Context;
use super::login::Login;
use super::plugin::Terminal;
use super::transport::{self, Probe, root_cause};
use api::patch::Patch;
use api::{Key, Kind, Part, Request, Verb};
use text::{Message, msg};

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
    /// Reads the kubeconfig afresh, since a new login may have changed it. `login` is carried from
    /// each connection to the next.
    pub(super) async fn connect(
        &self,
        login: &mut Option<Arc<Login>>,
        terminal: Terminal,
    ) -> Result<Connection, Message> {
        let context = Context::read(self.kubeconfig.as_deref(), &self.context)?;
        let namespace = self.namespace.as_ref().unwrap_or(&context.namespace).clone();
        if let Some(why) = api::validation::names::dns_label(&namespace).pop() {
            return Err(msg!("attach.bad-namespace", namespace, why));
        }
        *login = Login::of(&context, login.clone()).await?;
        let client = transport::client(&context, login.clone())?;
        if let Some(login) = login {
            login.credential(terminal).await?;
        }
        Ok(Connection { client, server: context.server.to_string(), namespace })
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
            let root = root_cause(error);
            let ours = root.downcast_ref().cloned();
            ours.unwrap_or_else(|| msg!("attach.lost", why = root.to_string()))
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

    /// Asks whether the server is there.
    pub async fn probe(&self) -> kube::Result<()> {
        let request = hyper::Request::get("/version").extension(Probe).body(Vec::new());
        self.client.request_text(request.map_err(kube::Error::HttpError)?).await.map(drop)
    }

    /// The action keys only ever patch and delete.
    pub async fn send(&self, Request { key, verb, .. }: &Request) -> Result<(), Message> {
        match verb {
            Verb::Delete(options) => {
                let preconditions =
                    Some(Preconditions { uid: options.uid.clone(), resource_version: None });
                let propagation_policy = Some(PropagationPolicy::Background);
                let options =
                    DeleteParams { preconditions, propagation_policy, ..Default::default() };
                let sent = self.api(key.kind).delete(&key.name, &options).await;
                sent.map(drop).map_err(|error| explain(&error))
            }
            Verb::Patch(part, patch) => self.patch(key, *part, patch).await,
            _ => Err(msg!("attach.not-offered")),
        }
    }

    pub async fn patch(&self, key: &Key, part: Part, patch: &Patch) -> Result<(), Message> {
        let api = self.api(key.kind);
        let by_us = PatchParams { field_manager: Some("kubeloop".into()), ..Default::default() };
        let unknown = || msg!("attach.not-offered");
        let patch = match patch {
            Patch::Strategic(json) => Sent::Strategic(json),
            Patch::Merge(json) => Sent::Merge(json),
            Patch::Json(json) => {
                Sent::Json(serde_json::from_value(json.clone()).map_err(|_| unknown())?)
            }
        };
        let sent = match part {
            Part::Whole => api.patch(&key.name, &by_us, &patch).await.map(drop),
            Part::Scale => api.patch_scale(&key.name, &by_us, &patch).await.map(drop),
            Part::Status => return Err(unknown()),
        };
        sent.map_err(|error| explain(&error))
    }
}
