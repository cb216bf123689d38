//! What a request carries, as JSON, whatever it came as.

use axum::body::{Body, Bytes, HttpBody};
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::error::StatusError;
use super::listener::TIMEOUT;
use super::protobuf;
use api::MAX_BODY_BYTES;
use api::schema::Shape;
use api::yaml;

pub async fn receive(body: Body) -> Result<Bytes, StatusError> {
    let too_large = || {
        let why = format!("Request entity too large: limit is {MAX_BODY_BYTES}");
        StatusError::new(StatusCode::PAYLOAD_TOO_LARGE, "RequestEntityTooLarge", why)
    };
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    let received = tokio::time::timeout(TIMEOUT, axum::body::to_bytes(body, MAX_BODY_BYTES)).await;
    let late = |_| {
        StatusError::new(
            StatusCode::REQUEST_TIMEOUT,
            "Timeout",
            "request did not complete within the allotted timeout",
        )
    };
    received.map_err(late)?.map_err(|_| too_large())
}

pub fn media_type(content_type: &str) -> &str {
    content_type.split(';').next().unwrap_or_default().trim()
}

fn json(bytes: &[u8]) -> Result<Value, StatusError> {
    serde_json::from_slice(bytes)
        .map_err(|error| StatusError::bad_request(format!("json parse error: {error}")))
}

/// An object, whose `metadata` is an object too.
pub fn object(content_type: &str, bytes: &[u8], shape: &Shape) -> Result<Value, StatusError> {
    let mut value = match media_type(content_type) {
        "" | "application/json" => json(bytes)?,
        "application/yaml" | "application/apply-patch+yaml" => {
            let text =
                yaml::decode(bytes).map_err(|why| StatusError::bad_request(why.in_english()))?;
            yaml::value(&text)
                .map_err(|why| StatusError::bad_request(format!("error decoding YAML: {why}")))?
        }
        protobuf::MEDIA_TYPE if protobuf::knows(shape) => protobuf::decode(bytes, shape)
            .ok_or_else(|| {
                StatusError::bad_request("proto: cannot parse invalid wire-format data")
            })?,
        _ if protobuf::knows(shape) => {
            return Err(StatusError::unsupported(&format!(
                "application/json, application/yaml, {}",
                protobuf::MEDIA_TYPE
            )));
        }
        _ => return Err(StatusError::unsupported("application/json, application/yaml")),
    };
    match value.as_object_mut().map(|fields| fields.entry("metadata").or_insert(Value::Null)) {
        Some(metadata @ Value::Null) => *metadata = json!({}),
        Some(Value::Object(_)) => {}
        _ => {
            return Err(StatusError::bad_request(
                "the object provided is unrecognized: it and its metadata must be objects",
            ));
        }
    }
    Ok(value)
}
