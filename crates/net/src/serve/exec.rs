//! The `exec` and `attach` subresources.

mod channels;
mod output;
pub mod session;
mod stream;
mod terminal;

use axum::extract::Query;
use axum::extract::ws::WebSocketUpgrade;
use axum::http::{Method, StatusCode, request};

use super::Backend;
use super::error::StatusError;
use super::log::container_name;
use super::response::HandlerResult;
use super::target::Target;
use api::kinds::{PodExt, Spec, as_container};
use api::{Items, Meta, Pod, Reason, Status};
use engine::node::Exec;
use session::Opening;
use text::msg;

/// Those that are open at a time. They do not count as connections.
pub const MAX_STREAMS: usize = 64;

/// kubectl asks again over SPDY when its WebSocket is refused, and shows that second answer. So a
/// request is checked before its protocol is.
pub fn connect(
    backend: Backend,
    head: &request::Parts,
    target: &Target,
    upgrade: Option<WebSocketUpgrade>,
) -> HandlerResult {
    if ![Method::GET, Method::POST].contains(&head.method) {
        return Err(StatusError::not_allowed());
    }
    let opening = opening(&backend, head, target)?;
    let Ok(permit) = backend.streams.clone().try_acquire_owned() else {
        let why = msg!("serve.too-many-streams", limit = MAX_STREAMS).in_english();
        return Err(StatusError::new(StatusCode::TOO_MANY_REQUESTS, "TooManyRequests", why));
    };
    let upgrade = match upgrade {
        Some(upgrade) => channels::negotiate(upgrade)?,
        None if target.header("upgrade").to_lowercase().starts_with("spdy") => {
            return Err(StatusError::not_simulated("SPDY"));
        }
        None => return Err(StatusError::bad_request("Upgrade request required")),
    };
    Ok(upgrade.on_upgrade(async move |socket| {
        stream::run(backend, socket, opening).await;
        drop(permit);
    }))
}

fn opening(
    backend: &Backend,
    head: &request::Parts,
    target: &Target,
) -> Result<Opening, StatusError> {
    let (key, options, snapshot) = (target.key(), &target.options, backend.snapshot());
    let pod = snapshot.store().get::<Pod>(&key).ok_or_else(|| Status::not_found(&key))?;
    let container = container_name(pod, &options.container)?;
    let node = pod.node().ok_or_else(|| {
        StatusError::bad_request(format!("pod {} does not have a host assigned", pod.name()))
    })?;
    if snapshot.cluster.kubelet().is_cut_off(node) {
        let address = pod.status().host_ip.as_deref().unwrap_or(node);
        let why = format!("error dialing backend: dial tcp {address}:10250: i/o timeout");
        return Err(Status::new(Reason::Unknown, why).into());
    } else if !(options.stdin.0 || options.stdout.0 || options.stderr.0) {
        let why = "you must specify at least 1 of stdin, stdout, stderr";
        return Err(StatusError::bad_request(why));
    }
    let mut exec = Exec {
        container: container.into(),
        has_tty: options.tty.0,
        stays_open: options.stdin.0,
        ..Exec::default()
    };
    let mut closes_input = true;
    if target.path.subresource == Some("exec") {
        let Query(pairs) = Query::<Vec<(String, String)>>::try_from_uri(&head.uri)
            .map_err(|why| StatusError::bad_request(why.body_text()))?;
        let words = pairs.into_iter().filter(|(name, _)| name == "command");
        exec.command = words.map(|(_, word)| word).collect();
        if exec.command.is_empty() {
            return Err(StatusError::bad_request("you must specify at least 1 command"));
        }
    } else {
        // Whether a container has a terminal, and an input, was settled when it started.
        let spec = pod.spec();
        let added = spec.ephemeral_containers.items().iter().map(as_container);
        let own = spec.init_containers.items().iter().chain(&spec.containers).cloned();
        let spec = own.chain(added).find(|spec| spec.name == container).unwrap_or_default();
        exec.has_tty = spec.tty == Some(true);
        exec.stays_open &= spec.stdin == Some(true);
        closes_input = spec.stdin_once == Some(true) && !exec.has_tty;
    }
    Ok(Opening {
        client: target.client(),
        pod: key,
        exec,
        closes_input,
        wants_stdout: options.stdout.0,
        wants_stderr: options.stderr.0 && !options.tty.0,
    })
}
