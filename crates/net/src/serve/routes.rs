//! From a request to its handler.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{Path, Query, Request, State};
use axum::http::header::{AUTHORIZATION, WARNING};
use axum::http::{Method, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get, post};
use k8s_openapi::api::core::v1::Pod;
use subtle::ConstantTimeEq;

use super::form::{respond, warn};
use super::refusal::Refusal;
use super::target::{Address, Target};
use super::{Link, body, discovery, log, metrics, openapi, read, watch, write};
use api::{Resource, Status};

pub type Answer = Result<Response, Refusal>;

pub fn router(link: Link, token: &str) -> Router {
    let healthy = get(async || "ok");
    Router::new()
        .route("/version", get(async || respond(&discovery::version())))
        .route("/healthz", healthy.clone())
        .route("/livez", healthy.clone())
        .route("/readyz", healthy)
        // An empty protobuf message. With it, kubectl leaves validation to the server.
        .route("/openapi/v2", get(async || Vec::<u8>::new()))
        .route("/openapi/v3", get(openapi::index))
        .route("/openapi/v3/{*path}", get(openapi::document))
        .route("/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", post(discovery::review))
        .route("/{*path}", any(resource))
        .fallback(async || Refusal::from(Status::no_such_endpoint()))
        .method_not_allowed_fallback(async || Refusal::not_allowed())
        .layer(middleware::from_fn_with_state(
            (link.clone(), format!("Bearer {token}").into()),
            admit,
        ))
        .with_state(link)
}

async fn admit(
    State((link, bearer)): State<(Link, Arc<str>)>,
    request: Request,
    next: Next,
) -> Answer {
    let sent = request.headers().get(AUTHORIZATION).map_or(&[][..], |own| own.as_bytes());
    if !bool::from(sent.ct_eq(bearer.as_bytes())) {
        return Err(Refusal::new(StatusCode::UNAUTHORIZED, "Unauthorized", "Unauthorized"));
    } else if !link.snapshot().cluster.api().is_reachable {
        return Err(Status::unreachable().into());
    } else if request.headers().contains_key("impersonate-user") {
        return Err(Refusal::not_simulated("impersonation"));
    }
    Ok(next.run(request).await)
}

async fn resource(
    State(link): State<Link>,
    path: Result<Path<String>, axum::extract::rejection::PathRejection>,
    request: Request,
) -> Answer {
    let Path(path) = path.map_err(|why| Refusal::bad_request(why.body_text()))?;
    let (head, sent) = request.into_parts();
    let Query(options) =
        Query::try_from_uri(&head.uri).map_err(|why| Refusal::bad_request(why.body_text()))?;
    let (snapshot, segments) =
        (link.snapshot(), Vec::from_iter(path.trim_end_matches('/').split('/')));
    let address = Address::parse(&segments).filter(|own| !own.plural.is_empty());
    let Some(address) = address else { return discovery::answer(&segments, snapshot.store()) };
    if address.api_version == metrics::API_VERSION && head.method == Method::GET {
        return metrics::answer(&snapshot, address, options, &head.headers);
    }
    let target =
        Target { kind: address.kind(snapshot.store())?, address, options, headers: &head.headers };
    drop(snapshot);
    let mut response = objects(link, &head.method, &target, sent).await.into_response();
    if !response.headers().contains_key(WARNING) {
        warn(&mut response, target.kind.deprecation);
    }
    Ok(response)
}

async fn objects(link: Link, method: &Method, target: &Target<'_>, sent: Body) -> Answer {
    let (is_a_pod, is_read) = (target.kind == Pod::kind(), method == Method::GET);
    match target.address.subresource {
        None if is_read && target.options.watch.0 => watch::start(link, target),
        None if is_read && target.address.name.is_none() => read::list(&link.snapshot(), target),
        Some("log") if is_read && is_a_pod => log::read(link, target),
        Some("status") if !target.kind.has_status() => Err(Status::not_found(&target.key()).into()),
        None | Some("status" | "scale") if is_read => read::get(&link.snapshot(), target),
        None | Some("status" | "scale" | "eviction") => {
            write::answer(&link, method, target, &body::receive(sent).await?).await
        }
        Some(
            name @ ("exec"
            | "attach"
            | "portforward"
            | "proxy"
            | "binding"
            | "ephemeralcontainers"
            | "resize"
            | "finalize"
            | "token"
            | "approval"),
        ) => Err(Refusal::not_simulated(&format!("{}/{name}", target.kind.plural))),
        Some(_) => Err(Status::no_such_endpoint().into()),
    }
}
