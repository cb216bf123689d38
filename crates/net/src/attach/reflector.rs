//! Listing one kind and then watching it, as client-go's reflector does.

use std::convert::Infallible;
use std::pin::pin;
use std::time::Duration;

use serde_json::Value;
use tokio::time::{sleep, timeout};

use super::Update;
use super::client::{Client, Error, Watch};
use super::transport::TIMEOUT;
use super::worker::Updates;
use api::{Attach, Kind, Object, Text, kinds};
use text::{Message, msg};

const PAGE_SIZE: &str = "500";
/// A watch that lasts much longer than it was asked to has died unnoticed.
const WATCH_LENGTH: Duration = Duration::from_secs(60);
/// A watch that takes longer to start is reported as delayed.
const SLOW_START: Duration = Duration::from_secs(2);
const PAUSE_BETWEEN_WATCHES: Duration = Duration::from_millis(100);
const PAUSE_WHEN_EXPIRED: Duration = Duration::from_millis(500);
const PAUSE_WHEN_FORBIDDEN: Duration = Duration::from_secs(15);

pub fn kinds() -> impl Iterator<Item = &'static Kind> {
    kinds::ALL.iter().copied().filter(|kind| !matches!(kind.attach, Attach::Ignore))
}

pub struct Reflector<'a> {
    pub kind: &'static Kind,
    pub client: &'a Client,
    pub updates: &'a Updates,
}

impl Reflector<'_> {
    /// Returns at the first error that listing again would not cure.
    pub async fn run(self) -> Message {
        loop {
            let Err(error) = self.list_and_watch().await;
            let (update, pause) = match error.code() {
                Some(403 | 404) => (Update::Forbidden(self.kind), PAUSE_WHEN_FORBIDDEN),
                Some(410) => (Update::WatchExpired(self.kind), PAUSE_WHEN_EXPIRED),
                _ => return error.into(),
            };
            self.updates.send(update).await;
            sleep(pause).await;
        }
    }

    async fn list_and_watch(&self) -> Result<Infallible, Error> {
        let (objects, mut version) = self.list().await?;
        // A list that cannot be kept current is not reported at all.
        let mut watch = self.start_watch(&version).await?;
        self.updates.send(Update::Listed(self.kind, objects)).await;
        loop {
            self.handle_events(watch, &mut version).await?;
            sleep(PAUSE_BETWEEN_WATCHES).await;
            watch = self.start_watch(&version).await?;
        }
    }

    /// The objects, and the resource version of the list.
    async fn list(&self) -> Result<(Vec<Object>, String), Error> {
        let mut objects = Vec::new();
        let mut token = String::new();
        loop {
            let query = [("limit", PAGE_SIZE), ("continue", &token)];
            let page = self.client.list(self.kind, &query).await?;
            for item in page.items {
                objects.push(self.read(item)?);
            }
            token = page.metadata["continue"].text().into();
            if token.is_empty() {
                return Ok((objects, page.metadata["resourceVersion"].text().into()));
            }
        }
    }

    /// A busy server can put a watch off for minutes, and the copy is not live meanwhile.
    async fn start_watch(&self, version: &str) -> Result<Watch, Error> {
        let mut starting = pin!(self.client.watch(self.kind, version, WATCH_LENGTH));
        if let Ok(started) = timeout(SLOW_START, &mut starting).await {
            return started;
        }
        self.updates.send(Update::WatchDelayed(self.kind)).await;
        let started = starting.await;
        self.updates.send(Update::WatchStarted(self.kind)).await;
        started
    }

    /// Keeps `version` at the last one seen, from which the next watch starts.
    async fn handle_events(&self, mut watch: Watch, version: &mut String) -> Result<(), Error> {
        loop {
            let next = timeout(WATCH_LENGTH + TIMEOUT, watch.next()).await;
            let Some(event) = next.map_err(|_| msg!("attach.silent"))?? else { return Ok(()) };
            *version = event.object["metadata"]["resourceVersion"].text().into();
            if event.r#type != "BOOKMARK" {
                let object = self.read(event.object)?;
                let key = object.key().clone();
                let remaining = (event.r#type != "DELETED").then_some(object);
                self.updates.send(Update::Changed(key, remaining)).await;
            }
        }
    }

    fn read(&self, json: Value) -> Result<Object, Message> {
        let kind = self.kind;
        kind.read(json)
            .map_err(|error| msg!("attach.unreadable", kind = kind.name, why = error.to_string()))
    }
}
