//! Keeping a login plugin's credential until it expires or is refused.

use std::sync::Arc;

use kube::config::{ExecAuthCluster, ExecConfig};
use secrecy::ExposeSecret;
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::kubeconfig::{Context, given, unusable};
use super::plugin::{self, Credential, Terminal};
use crate::now;
use text::Message;

pub struct Login {
    plugin: ExecConfig,
    /// Locked while the plugin runs. A failure is kept too, so that the requests which waited for
    /// one run do not each start another.
    latest: Mutex<Option<Result<Arc<Credential>, Message>>>,
}

impl Login {
    /// `None` if the context needs no plugin. `earlier` is kept if it has the same one, because a
    /// lost connection is no reason to log in again.
    pub async fn of(
        Context { user, cluster, .. }: &Context,
        earlier: Option<Arc<Self>>,
    ) -> Result<Option<Arc<Self>>, Message> {
        // As in client-go, any credential in the kubeconfig itself comes first.
        let has_another = user.token.as_ref().is_some_and(|own| !own.expose_secret().is_empty())
            || [
                &user.token_file,
                &user.username,
                &user.client_certificate,
                &user.client_certificate_data,
            ]
            .into_iter()
            .any(|field| given(field).is_some());
        let Some(mut plugin) = user.exec.clone().filter(|_| !has_another) else { return Ok(None) };
        if plugin.provide_cluster_info {
            plugin.cluster = Some(ExecAuthCluster::try_from(cluster).map_err(unusable)?);
        }
        let Some(earlier) = earlier.filter(|own| settings(&own.plugin) == settings(&plugin)) else {
            return Ok(Some(Arc::new(Self { plugin, latest: Mutex::new(None) })));
        };
        earlier.latest.lock().await.take_if(|latest| latest.is_err());
        Ok(Some(earlier))
    }

    pub async fn credential(&self, terminal: Terminal) -> Result<Arc<Credential>, Message> {
        let has_expired = |own: &Credential| own.expiry.is_some_and(|time| time <= now());
        let mut latest = self.latest.lock().await;
        latest.take_if(|latest| latest.as_deref().is_ok_and(has_expired));
        if let Some(known) = &*latest {
            return known.clone();
        }
        let fresh = plugin::run(&self.plugin, terminal).await.map(|mut own| {
            // One that is born expired, as by a wrong clock, would cost a run for every request.
            own.expiry = own.expiry.filter(|_| !has_expired(&own));
            Arc::new(own)
        });
        latest.insert(fresh).clone()
    }

    /// Does nothing if it has been replaced already.
    pub async fn forget(&self, refused: &Arc<Credential>) {
        let mut latest = self.latest.lock().await;
        latest.take_if(|latest| latest.as_ref().is_ok_and(|own| Arc::ptr_eq(own, refused)));
    }
}

/// `ExecConfig` cannot be compared as it is.
fn settings(plugin: &ExecConfig) -> Value {
    json!([plugin, plugin.cluster])
}
