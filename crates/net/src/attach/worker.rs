//! The attachment's thread. It runs the reflectors, the heartbeat and the user's commands, and
//! connects again whenever one of them fails.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::select_all;
use k8s_openapi::api::core::v1::Namespace;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep};

use super::client::Client;
use super::credential::Terminal;
use super::kubeconfig::Context;
use super::login::Login;
use super::reflector::{self, Reflector};
use super::transport::TIMEOUT;
use super::{Destination, Update, undo};
use crate::now;
use api::{Key, Resource};
use engine::remote::{Command, Write};
use text::{Message, msg};

const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(2);
const MIN_BACKOFF: Duration = Duration::from_secs(1);
const MAX_BACKOFF: Duration = Duration::from_secs(8);

struct Worker {
    destination: Destination,
    /// Kept from each connection for the next.
    login: Option<Arc<Login>>,
    updates: Updates,
    commands: mpsc::UnboundedReceiver<Command>,
    /// The line that is being sent, in case the connection is lost meanwhile.
    in_flight: Option<String>,
}

#[derive(Clone)]
pub struct Updates(mpsc::Sender<Update>);

impl Updates {
    pub async fn send(&self, update: Update) {
        // If the attachment has gone, the thread is about to end.
        let _ = self.0.send(update).await;
    }
}

/// Connects, and then works on a new thread until the attachment has gone. Returns the namespace.
pub fn spawn(
    destination: Destination,
    sender: mpsc::Sender<Update>,
    commands: mpsc::UnboundedReceiver<Command>,
) -> Result<String, Message> {
    let failed = |error: std::io::Error| msg!("attach.lost", why = error.to_string());
    let runtime = crate::runtime().map_err(failed)?;
    let updates = Updates(sender.clone());
    let mut worker = Worker { destination, login: None, updates, commands, in_flight: None };
    let client = runtime.block_on(worker.connect_first())?;
    let namespace = client.namespace.clone();
    let work = async move {
        tokio::select! {
            _ = worker.run(client) => {}
            () = sender.closed() => {}
        }
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(work)).map_err(failed)?;
    Ok(namespace)
}

impl Worker {
    /// Reads the kubeconfig afresh, since a new login may have changed it.
    async fn connect(&mut self, terminal: Terminal) -> Result<Client, Message> {
        let Destination { kubeconfig, context, namespace } = &self.destination;
        let context = Context::read(kubeconfig.as_deref(), context)?;
        let namespace = namespace.as_ref().unwrap_or(&context.namespace).clone();
        if let Some(why) = api::validation::names::dns_label(&namespace).pop() {
            return Err(msg!("attach.bad-namespace", namespace, why));
        }
        let login = Login::new(&context, self.login.clone()).await;
        self.login = Some(login.clone());
        let client = Client::new(&context, namespace, login.clone())?;
        login.credential(terminal).await?;
        Ok(client)
    }

    /// Also checks that the namespace exists, and fixes it for all later connections.
    async fn connect_first(&mut self) -> Result<Client, Message> {
        let client = self.connect(Terminal::Free).await?;
        self.destination.namespace = Some(client.namespace.clone());
        match client.get(&Key::new(Namespace::kind(), "", &client.namespace)).await {
            // A user who may not read namespaces may still list what is in one.
            Err(error) if error.code() != Some(403) => Err(error.into()),
            _ => Ok(client),
        }
    }

    async fn run(mut self, first: Client) -> Infallible {
        let server = first.server().clone();
        let mut connected = Ok(first);
        let mut backoff = Duration::ZERO;
        loop {
            let start = Instant::now();
            let why = match connected {
                Ok(client) if *client.server() != server => msg!("attach.moved"),
                Ok(client) => self.run_until_error(&client).await,
                Err(why) => why,
            };
            self.updates.send(Update::Disconnected(why)).await;
            if let Some(line) = self.in_flight.take() {
                self.updates.send(Update::CommandEnded(msg!("attach.unanswered", line))).await;
            }
            if start.elapsed() > TIMEOUT {
                backoff = Duration::ZERO;
            }
            backoff = (backoff * 2).clamp(MIN_BACKOFF, MAX_BACKOFF);
            sleep(backoff).await;
            // What was confirmed before the break may no longer be wanted.
            while let Ok(Command { line, .. }) = self.commands.try_recv() {
                let outcome = msg!("attach.failed", line, why = msg!("attach.not-live"));
                self.updates.send(Update::CommandEnded(outcome)).await;
            }
            connected = self.connect(Terminal::Taken).await;
        }
    }

    async fn run_until_error(&mut self, client: &Client) -> Message {
        let updates = &self.updates.clone();
        let reflectors =
            reflector::kinds().map(|kind| Reflector { kind, client, updates }.run().boxed());
        let others = [heartbeat(client, updates).boxed(), self.run_commands(client).boxed()];
        let (why, ..) = select_all(reflectors.chain(others)).await;
        why
    }

    /// Never returns: a command that fails says nothing about the connection.
    async fn run_commands(&mut self, client: &Client) -> Message {
        while let Some(Command { line, writes }) = self.commands.recv().await {
            self.in_flight = Some(line.clone());
            let outcome = match send(client, &writes).await {
                Ok(()) => msg!("attach.done", line),
                Err(why) => msg!("attach.failed", line, why),
            };
            self.in_flight = None;
            self.updates.send(Update::CommandEnded(outcome)).await;
        }
        std::future::pending().await
    }
}

async fn send(client: &Client, writes: &[Write]) -> Result<(), Message> {
    for write in writes {
        match write {
            Write::Request(request) => client.write(request).await?,
            Write::Undo(rollback) => undo::send(client, rollback).await?,
        }
    }
    Ok(())
}

/// A quiet watch looks just like a dead one, so the server is asked until it fails to answer.
async fn heartbeat(client: &Client, updates: &Updates) -> Message {
    loop {
        match client.probe().await {
            Err(error) if !matches!(error.code(), Some(403 | 404 | 429)) => return error.into(),
            _ => updates.send(Update::Heartbeat(now())).await,
        }
        sleep(HEARTBEAT_INTERVAL).await;
    }
}
