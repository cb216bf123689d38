//! Keeping a credential until it expires or is refused.

use std::sync::Arc;

use tokio::sync::Mutex;

use super::credential::{Credential, Terminal, plugin_of};
use super::kubeconfig::{Cluster, Context, User};
use text::Message;

pub struct Login {
    user: User,
    cluster: Cluster,
    /// Locked while a login program runs. A failure is kept too, so that the requests which waited
    /// for one run do not each start another.
    cached: Mutex<Option<Result<Arc<Credential>, Message>>>,
}

impl Login {
    /// Keeps `earlier` if it runs the same plugin, because a lost connection is no reason to log in
    /// again.
    pub async fn new(context: &Context, earlier: Option<Arc<Self>>) -> Arc<Self> {
        let Context { user, cluster, .. } = context;
        if let Some(earlier) = earlier
            && let Some(plugin) = plugin_of(user)
            && plugin_of(&earlier.user) == Some(plugin)
            && (!plugin.provide_cluster_info || earlier.cluster == *cluster)
        {
            earlier.cached.lock().await.take_if(|cached| cached.is_err());
            return earlier;
        }
        Arc::new(Self { user: user.clone(), cluster: cluster.clone(), cached: Mutex::new(None) })
    }

    pub async fn credential(&self, terminal: Terminal) -> Result<Arc<Credential>, Message> {
        let mut cached = self.cached.lock().await;
        let expired = match &*cached {
            Some(Ok(credential)) if credential.has_expired() => Some(&**credential),
            Some(current) => return current.clone(),
            None => None,
        };
        let loaded = Credential::load(&self.user, &self.cluster, terminal, expired).await;
        let loaded = loaded.map(|mut credential| {
            // One that arrives expired, as with a wrong clock, would cost a run for every request.
            if credential.has_expired() {
                credential.expiry = None;
            }
            Arc::new(credential)
        });
        cached.insert(loaded).clone()
    }

    /// Does nothing if it has been replaced already.
    pub async fn forget(&self, refused: &Arc<Credential>) {
        let mut cached = self.cached.lock().await;
        if matches!(&*cached, Some(Ok(current)) if Arc::ptr_eq(current, refused)) {
            *cached = None;
        }
    }
}
