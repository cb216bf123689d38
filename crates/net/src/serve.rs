//! The Kubernetes API over HTTPS, for real clients.
//!
//! It has a thread of its own, and reads from the latest [`Snapshot`] there. Only a write goes to
//! whoever drives the cluster, so no client can hold that up.

mod access;
mod body;
mod discovery;
mod form;
mod listener;
mod log;
mod metrics;
mod openapi;
pub mod protobuf;
mod read;
mod refusal;
mod routes;
mod snapshot;
mod target;
mod watch;
mod write;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::Result;
use tokio::sync::{mpsc, oneshot, watch as latest};

use access::Credentials;
pub use access::is_a_spent_kubeconfig;
use api::{Reply, Request, Status};
use engine::timeline::Timeline;
use shell::stored_only;
use snapshot::Snapshot;
use text::{Message, msg};

/// The driver's end.
pub struct Server {
    /// The text of the file with which a client reaches it.
    pub kubeconfig: String,
    snapshots: latest::Sender<Arc<Snapshot>>,
    writes: mpsc::Receiver<Write>,
}

/// The handlers' end.
#[derive(Clone)]
struct Link {
    snapshots: latest::Receiver<Arc<Snapshot>>,
    writes: mpsc::Sender<Write>,
}

pub struct Write {
    /// What the steps show: who asked, and for what.
    command: Arc<str>,
    request: Request,
    reply: oneshot::Sender<Result<Reply, Status>>,
}

impl Server {
    /// Listens on loopback, on any free port if `port` is 0.
    pub fn start(port: u16, timeline: &mut Timeline) -> Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| msg!("serve.cannot-listen", port, why = error.to_string()))?;
        let (credentials, address) = (Credentials::fresh()?, socket.local_addr()?);
        let (snapshots, receiver) = latest::channel(Arc::new(Snapshot::first(timeline)));
        let (sender, writes) = mpsc::channel(listener::MOST_CONNECTIONS);
        let link = Link { snapshots: receiver, writes: sender };
        listener::spawn(
            socket,
            credentials.tls()?,
            routes::router(link.clone(), &credentials.token),
            link,
        )?;
        Ok(Self { kubeconfig: credentials.kubeconfig(address), snapshots, writes })
    }

    /// Lets clients see the run as it now stands.
    pub fn publish(&self, timeline: &mut Timeline) {
        let next = self.snapshots.borrow().next(timeline);
        if let Some(next) = next {
            self.snapshots.send_replace(next.into());
        }
    }

    pub async fn next_write(&mut self) -> Write {
        match self.writes.recv().await {
            Some(write) => write,
            None => std::future::pending().await,
        }
    }

    /// Lands a write at the cursor. Returns a note, if something was stored to no effect.
    pub fn land(&self, write: Write, timeline: &mut Timeline) -> Option<Message> {
        let is_new = timeline.cluster().store().object(&write.request.key).is_none();
        let result = timeline.request(&write.command, write.request);
        let created = result.as_ref().ok().filter(|_| is_new).map(|reply| reply.object.clone());
        // First, so that the client can read what it has written.
        self.publish(timeline);
        // It may have gone meanwhile.
        let _ = write.reply.send(result);
        stored_only(created.as_slice())
    }
}

impl Link {
    fn snapshot(&self) -> Arc<Snapshot> {
        self.snapshots.borrow().clone()
    }
}
