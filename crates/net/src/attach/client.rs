//! The few calls of the Kubernetes API that an attachment makes, with objects as JSON.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full};
use hyper::header::CONTENT_TYPE;
use hyper::{Method, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::connector::causes;
use super::kubeconfig::Context;
use super::login::Login;
use super::transport::{Body, Purpose, Transport, connection_error};
use api::patch::Patch;
use api::{Key, Kind, Part, Request, Text, Verb};
use text::{Message, msg};

/// What is escaped in a path's segment or a query's value.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

pub struct Client {
    pub namespace: String,
    transport: Transport,
}

pub enum Error {
    /// The server answered with an error.
    Status {
        code: u16,
        message: String,
    },
    Other(Message),
}

pub struct List {
    pub metadata: Value,
    pub items: Vec<Value>,
}

/// A response that has one event on each line.
pub struct Watch {
    body: Body,
    /// What has arrived and is not yet read.
    buffer: Vec<u8>,
}

pub struct WatchEvent {
    /// `ADDED`, `MODIFIED`, `DELETED` or `BOOKMARK`.
    pub r#type: String,
    pub object: Value,
}

impl Client {
    pub fn new(context: &Context, namespace: String, login: Arc<Login>) -> Result<Self, Message> {
        Ok(Self { namespace, transport: Transport::new(context, login)? })
    }

    pub fn server(&self) -> &Uri {
        &self.transport.server
    }

    /// Asks whether the server is there.
    pub async fn probe(&self) -> Result<(), Error> {
        self.send(Purpose::Probe, Method::GET, "/version", None).await.map(drop)
    }

    pub async fn get(&self, key: &Key) -> Result<Value, Error> {
        self.read(&self.object_path(key)?).await
    }

    pub async fn list(&self, kind: &Kind, query: &[(&str, &str)]) -> Result<List, Error> {
        let mut list = self.read(&self.list_path(kind, query)).await?;
        let items = match take(&mut list, "items") {
            Value::Array(items) => items,
            _ => Vec::new(),
        };
        match take(&mut list, "metadata") {
            metadata @ Value::Object(_) => Ok(List { metadata, items }),
            _ => Err(msg!("attach.not-kubernetes").into()),
        }
    }

    pub async fn watch(
        &self,
        kind: &Kind,
        version: &str,
        length: Duration,
    ) -> Result<Watch, Error> {
        let query = [
            ("watch", "true"),
            ("timeoutSeconds", &length.as_secs().to_string()),
            ("allowWatchBookmarks", "true"),
            ("resourceVersion", version),
        ];
        let path = self.list_path(kind, &query);
        let body = self.send(Purpose::Watch, Method::GET, &path, None).await?;
        Ok(Watch { body, buffer: Vec::new() })
    }

    /// The action keys only ever patch and delete.
    pub async fn write(&self, request: &Request) -> Result<(), Error> {
        match &request.verb {
            Verb::Delete(options) => self.delete(&request.key, options.uid.as_deref()).await,
            Verb::Patch(part, patch) => self.patch(&request.key, *part, patch).await,
            _ => Err(msg!("attach.not-offered").into()),
        }
    }

    async fn delete(&self, key: &Key, uid: Option<&str>) -> Result<(), Error> {
        let options = json!({ "propagationPolicy": "Background", "preconditions": { "uid": uid } });
        let body = Some(("application/json", &options));
        self.send(Purpose::Call, Method::DELETE, &self.object_path(key)?, body).await.map(drop)
    }

    pub async fn patch(&self, key: &Key, part: Part, patch: &Patch) -> Result<(), Error> {
        let subresource = match part {
            Part::Whole => "",
            Part::Scale => "/scale",
            Part::Status | Part::EphemeralContainers => {
                return Err(msg!("attach.not-offered").into());
            }
        };
        let body = match patch {
            Patch::Strategic(json) => ("application/strategic-merge-patch+json", json),
            Patch::Merge(json) => ("application/merge-patch+json", json),
            Patch::Json(json) => ("application/json-patch+json", json),
        };
        let path = format!("{}{subresource}?fieldManager=kubeloop", self.object_path(key)?);
        self.send(Purpose::Call, Method::PATCH, &path, Some(body)).await.map(drop)
    }

    fn collection_path(&self, kind: &Kind) -> String {
        let root = if kind.group.is_empty() { "api" } else { "apis" };
        match kind.namespaced {
            true => {
                format!(
                    "/{root}/{}/namespaces/{}/{}",
                    kind.api_version, self.namespace, kind.plural
                )
            }
            false => format!("/{root}/{}/{}", kind.api_version, kind.plural),
        }
    }

    fn list_path(&self, kind: &Kind, query: &[(&str, &str)]) -> String {
        let given = query.iter().filter(|(_, value)| !value.is_empty());
        let pairs =
            given.map(|(name, value)| format!("{name}={}", utf8_percent_encode(value, RESERVED)));
        format!("{}?{}", self.collection_path(kind), Vec::from_iter(pairs).join("&"))
    }

    fn object_path(&self, key: &Key) -> Result<String, Message> {
        // With such a name, a write would reach the whole collection or the namespace.
        if ["", ".", ".."].contains(&&*key.name) {
            return Err(msg!("attach.gone", object = key.to_string()));
        }
        let name = utf8_percent_encode(&key.name, RESERVED);
        Ok(format!("{}/{name}", self.collection_path(key.kind)))
    }

    async fn read(&self, path: &str) -> Result<Value, Error> {
        let body = self.send(Purpose::Call, Method::GET, path, None).await?;
        Ok(parse(&text_of(body).await?)?)
    }

    /// `body` is a content type and its JSON.
    async fn send(
        &self,
        purpose: Purpose,
        method: Method,
        path: &str,
        body: Option<(&str, &Value)>,
    ) -> Result<Body, Error> {
        // A server behind a gateway has a path of its own.
        let uri = format!("{}{path}", self.server().to_string().trim_end_matches('/'));
        let request = hyper::Request::builder().method(method).uri(uri);
        let request = match body {
            Some((content_type, json)) => {
                request.header(CONTENT_TYPE, content_type).body(json.to_string().into())
            }
            None => request.body(Full::default()),
        };
        let request = request.map_err(|error| connection_error(&error))?;
        let (head, body) = self.transport.send(purpose, request).await?.into_parts();
        if head.status.is_success() {
            return Ok(body);
        }
        // A gateway may answer with plain text, and not with a Status.
        let text = text_of(body).await?;
        let status = parse(&text).unwrap_or_default();
        let message = status["message"].as_str().unwrap_or(text.trim()).into();
        Err(Error::Status { code: head.status.as_u16(), message })
    }
}

impl Watch {
    /// `None` once the server has ended the watch.
    pub async fn next(&mut self) -> Result<Option<WatchEvent>, Error> {
        let Some(line) = self.next_line().await? else { return Ok(None) };
        let mut event = parse(&line)?;
        let object = take(&mut event, "object");
        match event["type"].text() {
            r#type @ ("ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK") => {
                Ok(Some(WatchEvent { r#type: r#type.into(), object }))
            }
            "ERROR" => Err(Error::from_status(&object)),
            _ => Err(Error::from_status(&event)),
        }
    }

    /// A line that was cut off is dropped, since the next watch sends that event again.
    async fn next_line(&mut self) -> Result<Option<String>, Message> {
        loop {
            if let Some(end) = self.buffer.iter().position(|&byte| byte == b'\n') {
                let line = String::from_utf8_lossy(&self.buffer[..end]).trim().to_owned();
                self.buffer.drain(..=end);
                if !line.is_empty() {
                    return Ok(Some(line));
                }
                continue;
            }
            match self.body.frame().await {
                Some(Ok(frame)) => {
                    self.buffer.extend_from_slice(&frame.into_data().unwrap_or_default())
                }
                Some(Err(error)) if !is_cut_off(&*error) => return Err(connection_error(&*error)),
                Some(Err(_)) => return Ok(None),
                None => {
                    // The last event may lack its newline.
                    let rest = String::from_utf8_lossy(&self.buffer).into_owned();
                    self.buffer.clear();
                    return Ok(parse(&rest).is_ok().then_some(rest));
                }
            }
        }
    }
}

/// Load balancers end long responses without warning. That calls only for a new watch.
fn is_cut_off(error: &(dyn std::error::Error + 'static)) -> bool {
    causes(error)
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| matches!(cause.kind(), ErrorKind::UnexpectedEof | ErrorKind::TimedOut))
}

async fn text_of(body: Body) -> Result<String, Message> {
    let collected = body.collect().await.map_err(|error| connection_error(&*error))?;
    Ok(String::from_utf8_lossy(&collected.to_bytes()).into())
}

fn parse(text: &str) -> Result<Value, Message> {
    text.parse().map_err(|_| msg!("attach.not-kubernetes"))
}

fn take(json: &mut Value, field: &str) -> Value {
    json.get_mut(field).map(Value::take).unwrap_or_default()
}

impl Error {
    fn from_status(status: &Value) -> Self {
        match status["code"].as_u64().and_then(|code| code.try_into().ok()) {
            Some(code) => Error::Status { code, message: status["message"].text().into() },
            None => msg!("attach.not-kubernetes").into(),
        }
    }

    pub fn code(&self) -> Option<u16> {
        match self {
            Error::Status { code, .. } => Some(*code),
            Error::Other(_) => None,
        }
    }
}

impl From<Message> for Error {
    fn from(why: Message) -> Self {
        Error::Other(why)
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        match error {
            Error::Status { code: 401, .. } => msg!("attach.unauthorized"),
            Error::Status { message, .. } => msg!("attach.refused", why = message),
            Error::Other(why) => why,
        }
    }
}
