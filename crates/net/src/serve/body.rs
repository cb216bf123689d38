//! What a request carries, as JSON, whatever it came as.

use axum::body::{Body, Bytes, HttpBody};
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::listener::PATIENCE;
use super::protobuf;
use super::refusal::Refusal;
use api::MAX_BODY_BYTES;
use api::schema::Shape;
use api::yaml;

pub async fn receive(body: Body) -> Result<Bytes, Refusal> {
    let too_large = || {
        let why = format!("Request entity too large: limit is {MAX_BODY_BYTES}");
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "RequestEntityTooLarge", why)
    };
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    let received = tokio::time::timeout(PATIENCE, axum::body::to_bytes(body, MAX_BODY_BYTES)).await;
    let late = |_| {
        Refusal::new(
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

fn json(bytes: &[u8]) -> Result<Value, Refusal> {
    serde_json::from_slice(bytes)
        .map_err(|error| Refusal::bad_request(format!("json parse error: {error}")))
}

/// An object, whose `metadata` is an object too.
pub fn object(content_type: &str, bytes: &[u8], shape: &Shape) -> Result<Value, Refusal> {
    let mut value = match media_type(content_type) {
        "" | "application/json" => json(bytes)?,
        "application/yaml" | "application/apply-patch+yaml" => {
            let text = yaml::decode(bytes).map_err(|why| Refusal::bad_request(why.in_english()))?;
            yaml::value(&text)
                .map_err(|why| Refusal::bad_request(format!("error decoding YAML: {why}")))?
        }
        protobuf::MEDIA_TYPE if protobuf::knows(shape) => protobuf::decode(bytes, shape)
            .ok_or_else(|| Refusal::bad_request("proto: cannot parse invalid wire-format data"))?,
        _ if protobuf::knows(shape) => {
            return Err(Refusal::unsupported(&format!(
                "application/json, application/yaml, {}",
                protobuf::MEDIA_TYPE
            )));
        }
        _ => return Err(Refusal::unsupported("application/json, application/yaml")),
    };
    match value.as_object_mut().map(|fields| fields.entry("metadata").or_insert(Value::Null)) {
        Some(metadata @ Value::Null) => *metadata = json!({}),
        Some(Value::Object(_)) => {}
        _ => {
            return Err(Refusal::bad_request(
                "the object provided is unrecognized: it and its metadata must be objects",
            ));
        }
    }
    Ok(value)
}
