//! Making HTTP responses.

use std::convert::Infallible;
use std::fmt::Debug;

use axum::body::Body;
use axum::http::HeaderValue;
use axum::http::header::{CONTENT_TYPE, WARNING};
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt};
use serde_json::Value;

use super::error::StatusError;

pub const JSON: &str = "application/json";

pub type HandlerResult = Result<Response, StatusError>;

pub fn json_response(json: &Value) -> Response {
    ([(CONTENT_TYPE, JSON)], format!("{json}\n")).into_response()
}

/// Each chunk is made only when the client has taken the last.
pub fn stream_response(
    content_type: &'static str,
    chunks: impl Stream<Item = String> + Send + 'static,
) -> Response {
    let body = Body::from_stream(chunks.map(Ok::<_, Infallible>));
    ([(CONTENT_TYPE, content_type)], body).into_response()
}

pub fn add_warnings(response: &mut Response, warnings: impl IntoIterator<Item = impl Debug>) {
    for text in warnings {
        if let Ok(value) = HeaderValue::try_from(format!("299 - {text:?}")) {
            response.headers_mut().append(WARNING, value);
        }
    }
}
