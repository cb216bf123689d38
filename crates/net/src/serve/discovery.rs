//! What clients ask before they begin: which kinds there are, and what they may do.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use k8s_openapi::api::authorization::v1::SelfSubjectAccessReview;
use serde_json::{Value, json};

use super::form::respond;
use super::routes::Answer;
use super::target::OLD_AUTOSCALING;
use super::{body, metrics};
use api::schema::{self, Shape};
use api::{Kind, Status, Store};

const AUTHORIZATION: &str = "authorization.k8s.io/v1";
const VERBS: [&str; 8] =
    ["create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];

pub fn version() -> Value {
    json!({
        "major": "1",
        "minor": "34",
        "gitVersion": "v1.34.3",
        "gitCommit": concat!("kubeloop-", env!("CARGO_PKG_VERSION")),
        "gitTreeState": "",
        "buildDate": "",
        "goVersion": "",
        "compiler": "rustc",
        "platform": format!("{}/{}", std::env::consts::OS, std::env::consts::ARCH),
    })
}

pub fn kinds_in<'a>(store: &'a Store, api_version: &'a str) -> impl Iterator<Item = &'static Kind> {
    let is_old = api_version == OLD_AUTOSCALING;
    store
        .kinds()
        .filter(move |own| own.api_version == api_version || (is_old && own.group == "autoscaling"))
}

/// Where two groups have a kind of one name, the first wins. Of a group's versions, the first is preferred.
pub fn api_versions(store: &Store) -> Vec<&'static str> {
    let (mut seen, built_in) = (BTreeSet::new(), store.kinds().map(|kind| kind.api_version));
    built_in
        .chain([OLD_AUTOSCALING, AUTHORIZATION, metrics::API_VERSION])
        .filter(|own| seen.insert(*own))
        .collect()
}

pub fn answer(segments: &[&str], store: &Store) -> Answer {
    let all = Vec::from_iter(api_versions(store).into_iter().filter_map(|own| own.split_once('/')));
    let group = |name: &str| {
        let version = |(group, version): &(&str, &str)| {
            json!({
                "groupVersion": format!("{group}/{version}"),
                "version": version,
            })
        };
        let versions = Vec::from_iter(all.iter().filter(|(own, _)| *own == name).map(version));
        Some(json!({
            "kind": "APIGroup",
            "apiVersion": "v1",
            "name": name,
            "preferredVersion": versions.first()?,
            "versions": versions,
        }))
    };
    let json = match segments {
        ["api"] => Some(
            json!({ "kind": "APIVersions", "versions": ["v1"], "serverAddressByClientCIDRs": [] }),
        ),
        ["apis"] => {
            let mut seen = BTreeSet::new();
            let groups = all
                .iter()
                .filter(|(name, _)| seen.insert(*name))
                .filter_map(|(name, _)| group(name));
            Some(
                json!({ "kind": "APIGroupList", "apiVersion": "v1", "groups": Vec::from_iter(groups) }),
            )
        }
        ["apis", name] => group(name),
        ["api", version @ "v1"] => resources(store, version),
        ["apis", group, version] => resources(store, &format!("{group}/{version}")),
        _ => None,
    };
    Ok(respond(&json.ok_or_else(Status::no_such_endpoint)?))
}

fn resource(name: &str, kind: &str, namespaced: bool, verbs: &[&str]) -> Value {
    json!({ "name": name, "singularName": "", "namespaced": namespaced, "kind": kind, "verbs": verbs })
}

fn resources(store: &Store, api_version: &str) -> Option<Value> {
    let resources: Vec<Value> = match api_version {
        AUTHORIZATION => vec![resource(
            "selfsubjectaccessreviews",
            "SelfSubjectAccessReview",
            false,
            &["create"],
        )],
        metrics::API_VERSION => vec![
            resource("nodes", "NodeMetrics", false, &["get", "list"]),
            resource("pods", "PodMetrics", true, &["get", "list"]),
        ],
        _ => kinds_in(store, api_version).flat_map(resources_of).collect(),
    };
    (!resources.is_empty()).then(|| {
        json!({
            "kind": "APIResourceList",
            "apiVersion": "v1",
            "groupVersion": api_version,
            "resources": resources,
        })
    })
}

fn resources_of(kind: &Kind) -> Vec<Value> {
    let mut own = resource(kind.plural, kind.name, kind.namespaced, &VERBS);
    (own["singularName"], own["shortNames"]) = (kind.singular().into(), kind.short_names.into());
    own["categories"] = kind.category.as_slice().into();
    let part = |name: &str, (group, sent): (&str, &str), verbs: &[&str]| {
        let mut json = resource(&format!("{}/{name}", kind.plural), sent, kind.namespaced, verbs);
        if !group.is_empty() {
            (json["group"], json["version"]) = (group.into(), "v1".into());
        }
        json
    };
    let (edits, is_a_pod) = (["get", "patch", "update"], kind.name == "Pod");
    let parts = [
        kind.has_status().then(|| part("status", ("", kind.name), &edits)),
        kind.scalable.then(|| part("scale", ("autoscaling", "Scale"), &edits)),
        is_a_pod.then(|| part("eviction", ("policy", "Eviction"), &["create"])),
        is_a_pod.then(|| part("log", ("", kind.name), &["get"])),
    ];
    [own].into_iter().chain(parts.into_iter().flatten()).collect()
}

/// There is one user, who may do anything.
pub async fn review(headers: HeaderMap, sent: Body) -> Answer {
    static SHAPE: LazyLock<Shape> = LazyLock::new(Shape::of::<SelfSubjectAccessReview>);
    let content_type = headers.get(CONTENT_TYPE).and_then(|own| own.to_str().ok());
    let mut review =
        body::object(content_type.unwrap_or_default(), &body::receive(sent).await?, &SHAPE)?;
    schema::omit_empty(&SHAPE, &mut review);
    review["status"] = json!({ "allowed": true });
    Ok((StatusCode::CREATED, respond(&review)).into_response())
}
