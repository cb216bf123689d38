//! Listing and watching, and starting again whenever that fails.

use std::convert::Infallible;
use std::time::Duration;

use anyhow::Result;
use futures_util::future::select_all;
use futures_util::{FutureExt, TryStreamExt};
use k8s_openapi::api::core::v1::Namespace;
use kube::api::{DynamicObject, ListParams, WatchEvent, WatchParams};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};

use super::connection::{Connection, Destination, PATIENCE, code, explain};
use super::{Order, Report};
use crate::api::{Kind, Object, Resource, kinds};
use crate::host::now;
use crate::text::{Message, msg};

/// Secrets are not here. Even their metadata can hold the values, in kubectl's annotation.
const WATCHED: [&str; 18] = [
    "Pod",
    "Deployment",
    "ReplicaSet",
    "ReplicationController",
    "StatefulSet",
    "DaemonSet",
    "Job",
    "ControllerRevision",
    "Service",
    "EndpointSlice",
    "ConfigMap",
    "ServiceAccount",
    "PersistentVolumeClaim",
    "HorizontalPodAutoscaler",
    "PodDisruptionBudget",
    "ResourceQuota",
    "Event",
    "Node",
];
const PAGE: u32 = 500;
/// A watch that lasts much longer than it was asked to has died unnoticed.
const WATCH_SECONDS: u32 = 60;
const HEARTBEAT: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);
const FORBIDDEN_PAUSE: Duration = Duration::from_secs(15);

pub fn kinds() -> impl Iterator<Item = &'static Kind> {
    kinds::ALL.iter().copied().filter(|kind| WATCHED.contains(&kind.name))
}

/// Works on a thread of its own until nobody reads its reports. Returns the namespace.
pub fn spawn(
    destination: Destination,
    reports: mpsc::Sender<Report>,
    orders: mpsc::UnboundedReceiver<Order>,
) -> Result<String> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let first = runtime.block_on(async {
        let connection = destination.connect().await?;
        // Whoever may not ask this is told by what follows.
        match timeout(PATIENCE, connection.api(Namespace::kind()).get(&connection.namespace)).await
        {
            Ok(Err(error)) if code(&error) != Some(403) => Err(explain(&error)),
            Ok(_) => Ok(connection),
            Err(_) => Err(msg!("attach.silent")),
        }
    });
    let first = first.map_err(|why| msg!("attach.cannot", context = destination.context, why))?;
    let namespace = first.namespace.clone();
    let work = async move {
        tokio::select! {
            _ = persist(destination, first, &reports, orders) => {}
            () = reports.closed() => {}
        }
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(work))?;
    Ok(namespace)
}

async fn persist(
    mut destination: Destination,
    first: Connection,
    reports: &mpsc::Sender<Report>,
    mut orders: mpsc::UnboundedReceiver<Order>,
) -> Infallible {
    destination.namespace = Some(first.namespace.clone());
    let (server, mut next, mut pause) = (first.server.clone(), Ok(first), Duration::ZERO);
    loop {
        let began = Instant::now();
        let Err(why) = match &next {
            Ok(connection) if connection.server != server => Err(msg!("attach.moved")),
            Ok(connection) => Lookout { connection, reports }.work(&mut orders).await,
            Err(why) => Err(Message::clone(why)),
        };
        let _ = reports.send(Report::Lost(why)).await;
        pause = if began.elapsed() > PATIENCE { Duration::ZERO } else { pause };
        pause = (pause * 2).clamp(Duration::from_secs(1), LONGEST_PAUSE);
        sleep(pause).await;
        // What was agreed to before the break may no longer be wanted.
        while let Ok(Order { line, .. }) = orders.try_recv() {
            let _ = reports
                .send(Report::Outcome(msg!("attach.failed", line, why = msg!("attach.not-live"))))
                .await;
        }
        next = destination.connect().await;
    }
}

struct Lookout<'a> {
    connection: &'a Connection,
    reports: &'a mpsc::Sender<Report>,
}

/// These run until they fail.
type Ending = Result<Infallible, Message>;

async fn in_time<T>(span: Duration, work: impl Future<Output = T>) -> Result<T, Message> {
    timeout(span, work).await.map_err(|_| msg!("attach.silent"))
}

impl Lookout<'_> {
    async fn work(&self, orders: &mut mpsc::UnboundedReceiver<Order>) -> Ending {
        let others = [self.heartbeat().boxed(), self.obey(orders).boxed()];
        select_all(kinds().map(|kind| self.follow(kind).boxed()).chain(others)).await.0
    }

    async fn report(&self, report: Report) {
        // If nobody is there, the thread is about to end.
        let _ = self.reports.send(report).await;
    }

    /// A quiet watch looks just like a dead one.
    async fn heartbeat(&self) -> Ending {
        loop {
            match in_time(HEARTBEAT * 3, self.connection.client.apiserver_version()).await? {
                Err(error) if !matches!(code(&error), Some(403 | 404 | 429)) => {
                    return Err(explain(&error));
                }
                _ => self.report(Report::Alive(now())).await,
            }
            sleep(HEARTBEAT).await;
        }
    }

    async fn obey(&self, orders: &mut mpsc::UnboundedReceiver<Order>) -> Ending {
        while let Some(Order { line, requests }) = orders.recv().await {
            let mut outcome = msg!("attach.done", line);
            for request in &requests {
                if let Err(why) = in_time(PATIENCE, self.connection.send(request)).await.flatten() {
                    outcome = msg!("attach.failed", line, why);
                    break;
                }
            }
            self.report(Report::Outcome(outcome)).await;
        }
        std::future::pending().await
    }

    async fn follow(&self, kind: &'static Kind) -> Ending {
        loop {
            let Err(error) = self.list_and_watch(kind).await?;
            match code(&error) {
                Some(403 | 404) => {
                    self.report(Report::Listed { kind, objects: Vec::new(), is_forbidden: true })
                        .await;
                    sleep(FORBIDDEN_PAUSE).await;
                }
                Some(410) => {
                    self.report(Report::Expired(kind)).await;
                    sleep(HEARTBEAT / 4).await;
                }
                _ => return Err(explain(&error)),
            }
        }
    }

    /// The inner error is the server's, and may be one to recover from.
    async fn list_and_watch(
        &self,
        kind: &'static Kind,
    ) -> Result<kube::Result<Infallible>, Message> {
        macro_rules! granted {
            ($answer:expr) => {
                match $answer {
                    Ok(value) => value,
                    Err(error) => return Ok(Err(error)),
                }
            };
        }
        let (api, mut paging, mut objects) =
            (self.connection.api(kind), ListParams::default().limit(PAGE), Vec::new());
        let mut version = loop {
            let page = granted!(in_time(PATIENCE, api.list(&paging)).await?);
            objects.extend(
                page.items.iter().map(|own| read(kind, own)).collect::<Result<Vec<_>, _>>()?,
            );
            paging.continue_token = page.metadata.continue_.filter(|token| !token.is_empty());
            if paging.continue_token.is_none() {
                break page.metadata.resource_version.unwrap_or_default();
            }
        };
        // A list that cannot be kept current is not reported at all.
        let mut listed = Some(Report::Listed { kind, objects, is_forbidden: false });
        loop {
            let (asking, from) = (WatchParams::default().timeout(WATCH_SECONDS), version.clone());
            let mut events =
                std::pin::pin!(granted!(in_time(PATIENCE, api.watch(&asking, &from)).await?));
            if let Some(report) = listed.take() {
                self.report(report).await;
            }
            let longest = Duration::from_secs(WATCH_SECONDS.into()) + PATIENCE;
            while let Some(event) = granted!(in_time(longest, events.try_next()).await?) {
                match event {
                    WatchEvent::Bookmark(own) => version = own.metadata.resource_version,
                    WatchEvent::Error(status) => return Ok(Err(kube::Error::Api(status))),
                    WatchEvent::Added(ref own)
                    | WatchEvent::Modified(ref own)
                    | WatchEvent::Deleted(ref own) => {
                        let (object, is_gone) =
                            (read(kind, own)?, matches!(event, WatchEvent::Deleted(_)));
                        version = own.metadata.resource_version.clone().unwrap_or_default();
                        self.report(Report::Changed(
                            object.key().clone(),
                            (!is_gone).then_some(object),
                        ))
                        .await;
                    }
                }
            }
            sleep(HEARTBEAT / 20).await;
        }
    }
}

fn read(kind: &'static Kind, sent: &DynamicObject) -> Result<Object, Message> {
    let object = serde_json::to_value(sent).and_then(|json| kind.read(json));
    object.map_err(|error| msg!("attach.unreadable", kind = kind.name, why = error.to_string()))
}
