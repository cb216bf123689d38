//! Kubernetes' protocol within a WebSocket: the first byte of a message names its channel.

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use serde_json::{Value, json};

use crate::serve::error::StatusError;

/// They differ only in that the first can close a channel.
const PROTOCOLS: [&str; 2] = ["v5.channel.k8s.io", "v4.channel.k8s.io"];
const STDIN: u8 = 0;
pub const STDOUT: u8 = 1;
pub const STDERR: u8 = 2;
pub const ERROR: u8 = 3;
const CLOSE: u8 = 255;
/// From a client. kubectl's are 32 KiB at most.
const LONGEST_MESSAGE: usize = 1 << 20;
const LONGEST_SENT: usize = 32 << 10;

pub enum Received {
    Input(Vec<u8>),
    EndOfInput,
    /// A ping, or the size of the terminal, which no program here asks for.
    Other,
}

/// The client has gone.
pub struct Gone;

pub fn negotiate(upgrade: WebSocketUpgrade) -> Result<WebSocketUpgrade, StatusError> {
    let upgrade = upgrade.protocols(PROTOCOLS);
    if upgrade.selected_protocol().is_none() {
        let what = format!("a WebSocket protocol other than {}", PROTOCOLS.join(" or "));
        return Err(StatusError::not_simulated(&what));
    }
    Ok(upgrade.max_message_size(LONGEST_MESSAGE).max_frame_size(LONGEST_MESSAGE))
}

pub async fn receive(socket: &mut WebSocket) -> Result<Received, Gone> {
    let bytes = match socket.recv().await {
        Some(Ok(Message::Close(_)) | Err(_)) | None => return Err(Gone),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => return Ok(Received::Other),
        Some(Ok(message)) => message.into_data(),
    };
    Ok(match &bytes[..] {
        [STDIN, input @ ..] if !input.is_empty() => Received::Input(input.into()),
        [CLOSE, STDIN] => Received::EndOfInput,
        _ => Received::Other,
    })
}

/// An empty message tells the client that the stream is ready.
pub async fn greet(socket: &mut WebSocket, channel: u8) -> Result<(), Gone> {
    socket.send(Message::binary(vec![channel])).await.map_err(|_| Gone)
}

pub async fn send(socket: &mut WebSocket, channel: u8, bytes: &[u8]) -> Result<(), Gone> {
    for chunk in bytes.chunks(LONGEST_SENT) {
        socket.send(Message::binary([&[channel], chunk].concat())).await.map_err(|_| Gone)?;
    }
    Ok(())
}

/// The `Status` of a command that has ended.
pub fn exited(code: i32) -> Value {
    if code == 0 {
        return json!({ "metadata": {}, "status": "Success" });
    }
    json!({
        "metadata": {},
        "status": "Failure",
        "message": format!("command terminated with non-zero exit code: command terminated with exit code {code}"),
        "reason": "NonZeroExitCode",
        "details": { "causes": [{ "reason": "ExitCode", "message": code.to_string() }] },
    })
}

pub fn internal_error(why: &str) -> Value {
    json!({
        "metadata": {},
        "status": "Failure",
        "message": format!("Internal error occurred: {why}"),
        "reason": "InternalError",
        "details": { "causes": [{ "message": why }] },
        "code": 500,
    })
}

/// The `Status` of a stream that ends for a reason of kubeloop's own.
pub fn ended_by_kubeloop(why: &text::Message) -> Value {
    json!({ "metadata": {}, "status": "Failure", "message": why.in_english() })
}
