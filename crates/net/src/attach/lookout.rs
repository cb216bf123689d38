//! Listing and watching, and starting again whenever that fails.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures_util::future::select_all;
use futures_util::{FutureExt, TryStreamExt};
use k8s_openapi::api::core::v1::Namespace;
use kube::api::{DynamicObject, ListParams, WatchEvent, WatchParams};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};

use super::connection::{Connection, Destination, code, explain};
use super::login::Login;
use super::plugin::Terminal;
use super::transport::PATIENCE;
use super::{Order, Report, Write};
use crate::now;
use api::{Kind, Object, Resource, kinds};
use text::{Message, msg};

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
    let mut login = None;
    let first = runtime.block_on(async {
        let connection = destination.connect(&mut login, Terminal::Free).await?;
        // Whoever may not ask this is told by what follows.
        match connection.api(Namespace::kind()).get(&connection.namespace).await {
            Err(error) if code(&error) != Some(403) => Err(explain(&error)),
            _ => Ok(connection),
        }
    });
    let first = first.map_err(|why| msg!("attach.cannot", context = destination.context, why))?;
    let namespace = first.namespace.clone();
    let work = async move {
        tokio::select! {
            _ = persist(destination, first, login, &reports, orders) => {}
            () = reports.closed() => {}
        }
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(work))?;
    Ok(namespace)
}

async fn persist(
    mut destination: Destination,
    first: Connection,
    mut login: Option<Arc<Login>>,
    reports: &mpsc::Sender<Report>,
    mut orders: mpsc::UnboundedReceiver<Order>,
) -> Infallible {
    destination.namespace = Some(first.namespace.clone());
    let (server, mut next, mut pause) = (first.server.clone(), Ok(first), Duration::ZERO);
    loop {
        let (began, mut unanswered) = (Instant::now(), None);
        let Err(why) = match &next {
            Ok(connection) if connection.server != server => Err(msg!("attach.moved")),
            Ok(connection) => {
                Lookout { connection, reports }.work(&mut orders, &mut unanswered).await
            }
            Err(why) => Err(Message::clone(why)),
        };
        let _ = reports.send(Report::Lost(why)).await;
        if let Some(line) = unanswered {
            let _ = reports.send(Report::Outcome(msg!("attach.unanswered", line))).await;
        }
        pause = if began.elapsed() > PATIENCE { Duration::ZERO } else { pause };
        pause = (pause * 2).clamp(Duration::from_secs(1), LONGEST_PAUSE);
        sleep(pause).await;
        // What was agreed to before the break may no longer be wanted.
        while let Ok(Order { line, .. }) = orders.try_recv() {
            let _ = reports
                .send(Report::Outcome(msg!("attach.failed", line, why = msg!("attach.not-live"))))
                .await;
        }
        next = destination.connect(&mut login, Terminal::Taken).await;
    }
}

struct Lookout<'a> {
    connection: &'a Connection,
    reports: &'a mpsc::Sender<Report>,
}

/// These run until they fail.
type Ending = Result<Infallible, Message>;

impl Lookout<'_> {
    async fn work(
        &self,
        orders: &mut mpsc::UnboundedReceiver<Order>,
        unanswered: &mut Option<String>,
    ) -> Ending {
        let others = [self.heartbeat().boxed(), self.obey(orders, unanswered).boxed()];
        select_all(kinds().map(|kind| self.follow(kind).boxed()).chain(others)).await.0
    }

    async fn report(&self, report: Report) {
        // If nobody is there, the thread is about to end.
        let _ = self.reports.send(report).await;
    }

    /// A quiet watch looks just like a dead one.
    async fn heartbeat(&self) -> Ending {
        loop {
            match self.connection.probe().await {
                Err(error) if !matches!(code(&error), Some(403 | 404 | 429)) => {
                    return Err(explain(&error));
                }
                _ => self.report(Report::Alive(now())).await,
            }
            sleep(HEARTBEAT).await;
        }
    }

    /// `unanswered` holds the line that is being sent, in case the connection is lost meanwhile.
    async fn obey(
        &self,
        orders: &mut mpsc::UnboundedReceiver<Order>,
        unanswered: &mut Option<String>,
    ) -> Ending {
        while let Some(Order { line, writes }) = orders.recv().await {
            *unanswered = Some(line.clone());
            let mut outcome = msg!("attach.done", line);
            for write in &writes {
                let sent = match write {
                    Write::Request(request) => self.connection.send(request).await,
                    Write::Undo(undo) => undo.send(self.connection).await,
                };
                if let Err(why) = sent {
                    outcome = msg!("attach.failed", line, why);
                    break;
                }
            }
            *unanswered = None;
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

    /// A busy server can put a watch off for minutes, and the screen is not live meanwhile.
    async fn resume<T>(&self, kind: &'static Kind, watch: impl Future<Output = T>) -> T {
        let mut watch = std::pin::pin!(watch);
        if let Ok(answer) = timeout(HEARTBEAT, &mut watch).await {
            return answer;
        }
        self.report(Report::Delayed(kind)).await;
        let answer = watch.await;
        self.report(Report::Resumed(kind)).await;
        answer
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
            let page = granted!(api.list(&paging).await);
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
                std::pin::pin!(granted!(self.resume(kind, api.watch(&asking, &from)).await));
            if let Some(report) = listed.take() {
                self.report(report).await;
            }
            let longest = Duration::from_secs(WATCH_SECONDS.into()) + PATIENCE;
            while let Some(event) = granted!(
                timeout(longest, events.try_next()).await.map_err(|_| msg!("attach.silent"))?
            ) {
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
