//! Get and list.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::form::{Form, respond};
use super::refusal::Refusal;
use super::routes::Answer;
use super::snapshot::Snapshot;
use super::target::Target;
use api::{Meta, scale_of};

pub fn get(snapshot: &Snapshot, target: &Target) -> Answer {
    let object = snapshot.cluster.api().get(&target.key())?;
    let (form, is_scale) = (Form::of(target)?, target.address.subresource == Some("scale"));
    let scale = is_scale.then(|| scale_of(object)).transpose()?.filter(|_| !form.is_a_table);
    Ok(respond(&scale.unwrap_or_else(|| form.one(object, snapshot.cluster.now()))))
}

/// Where the next page of a list begins.
#[derive(Deserialize, Serialize)]
struct Place {
    era: u64,
    version: u64,
    /// The namespace and the name of the last object so far.
    after: (String, String),
}

impl Place {
    fn read(token: &str) -> Option<Self> {
        serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(token).ok()?).ok()
    }

    fn token(&self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(json!(self).to_string())
    }
}

pub fn list(snapshot: &Snapshot, target: &Target) -> Answer {
    let (options, filter, form) = (&target.options, target.filter()?, Form::of(target)?);
    let exact = options.version()?.filter(|_| options.resource_version_match == "Exact");
    let Place { era, version, after } = match options.r#continue.as_str() {
        "" => Place {
            era: snapshot.era,
            version: exact.unwrap_or(snapshot.version()),
            after: Default::default(),
        },
        token => {
            Place::read(token).ok_or_else(|| Refusal::bad_request("invalid continue token"))?
        }
    };
    if era != snapshot.era {
        return Err(Refusal::expired(version, snapshot.version()));
    }
    let store = snapshot.store_at(version)?;
    let mut rest = filter
        .select(&store)
        .skip_while(|own| (own.namespace(), own.name()) <= (&after.0, &after.1));
    let limit = options.limit.filter(|&limit| limit > 0).unwrap_or(usize::MAX);
    let (page, left) = (Vec::from_iter(rest.by_ref().take(limit).cloned()), rest.count());
    let mut metadata = json!({ "resourceVersion": version.to_string() });
    if let Some(last) = page.last().filter(|_| left > 0) {
        let after = (last.namespace().into(), last.name().into());
        metadata["continue"] = Place { era, version, after }.token().into();
        metadata["remainingItemCount"] = left.into();
    }
    Ok(form.list(metadata, page, snapshot.cluster.now()))
}
