//! Get and list.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::error::StatusError;
use super::representation::Representation;
use super::response::{HandlerResult, json_response};
use super::snapshot::Snapshot;
use super::target::Target;
use api::{Meta, scale_of};

pub fn get(snapshot: &Snapshot, target: &Target) -> HandlerResult {
    let object = snapshot.cluster.api().get(&target.key())?;
    let representation = Representation::of(target)?;
    if target.path.subresource == Some("scale") {
        let scale = scale_of(object)?;
        if !representation.is_table {
            return Ok(json_response(&scale));
        }
    }
    Ok(json_response(&representation.one(object, snapshot.cluster.now())))
}

/// Where the next page of a list begins.
#[derive(Deserialize, Serialize)]
struct ContinueToken {
    resets: u64,
    version: u64,
    /// The namespace and the name of the last object so far.
    after: (String, String),
}

impl ContinueToken {
    fn decode(token: &str) -> Option<Self> {
        serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(token).ok()?).ok()
    }

    fn encode(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(json!(self).to_string())
    }
}

pub fn list(snapshot: &Snapshot, target: &Target) -> HandlerResult {
    let options = &target.options;
    let filter = target.filter()?;
    let representation = Representation::of(target)?;
    let exact = options.version()?.filter(|_| options.resource_version_match == "Exact");
    let ContinueToken { resets, version, after } = match options.r#continue.as_str() {
        "" => ContinueToken {
            resets: snapshot.resets,
            version: exact.unwrap_or(snapshot.version()),
            after: Default::default(),
        },
        token => ContinueToken::decode(token)
            .ok_or_else(|| StatusError::bad_request("invalid continue token"))?,
    };
    if resets != snapshot.resets {
        return Err(StatusError::expired(version, snapshot.version()));
    }
    let store = snapshot.store_at(version)?;
    let mut rest = filter
        .select(&store)
        .skip_while(|object| (object.namespace(), object.name()) <= (&after.0, &after.1));
    let limit = options.limit.filter(|&limit| limit > 0).unwrap_or(usize::MAX);
    let page = Vec::from_iter(rest.by_ref().take(limit).cloned());
    let remaining = rest.count();
    let mut metadata = json!({ "resourceVersion": version.to_string() });
    if let Some(last) = page.last().filter(|_| remaining > 0) {
        let after = (last.namespace().into(), last.name().into());
        metadata["continue"] = ContinueToken { resets, version, after }.encode().into();
        metadata["remainingItemCount"] = remaining.into();
    }
    Ok(representation.list(metadata, page, snapshot.cluster.now()))
}
