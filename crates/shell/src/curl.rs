//! `curl`, as if it were run in a pod of the current namespace. It never touches the network.

use k8s_openapi::api::core::v1::Service;

use super::command::{Context, Failure, Next, Outcome};
use api::kinds::{Spec, is_ready, slices_of};
use api::{Items, Meta, Pod, Store, Text};
use engine::cluster::{Cluster, Route};
use engine::node::Answer;
use text::msg;

pub fn run(cx: &mut Context, words: &[&str]) -> Outcome {
    let (options, urls): (Vec<&str>, Vec<&str>) =
        words.iter().partition(|word| word.starts_with('-'));
    let has = |letter: char| {
        options.iter().any(|option| !option.starts_with("--") && option.contains(letter))
    };
    if let Some(option) =
        options.iter().find(|option| !option[1..].chars().all(|letter| "sSifL".contains(letter)))
    {
        return Err(msg!("script.unknown-option", name = "curl", option).into());
    }
    let [url] = urls[..] else { return Err(msg!("curl.usage").into()) };
    let place = url.trim_start_matches("http://").split('/').next().unwrap_or_default();
    let (host, port) = place.rsplit_once(':').unwrap_or((place, "80"));
    let port = port.parse().map_err(|_| msg!("curl.usage"))?;

    let (cluster, turn) = (cx.timeline.cluster().clone(), cx.environment.next_request());
    let fail =
        |code, why: String| Failure::verbatim(format!("curl: ({code}) {why}")).with_status(code);
    let routes = resolve(&cluster, host, port, &cx.environment.namespace).ok_or_else(|| {
        fail(6, format!("Could not resolve host: {host}")).and(msg!("curl.names"))
    })?;
    // kube-proxy picks an endpoint at random for each connection.
    let route =
        routes.get(cluster.api().seed().nth(turn).below(routes.len().max(1) as u64) as usize);
    let (status, body) = match route.map(|route| (route.answer, route.pod)) {
        Some((Answer::Served, Some(pod))) => {
            let image =
                pod.spec().containers.first().map_or("", |container| container.image.text());
            ("200 OK", cx.text(&msg!("curl.body", pod = pod.name(), image)))
        }
        Some((Answer::Unavailable, _)) if has('f') => {
            return Err(fail(22, "The requested URL returned error: 503".into()));
        }
        Some((Answer::Unavailable, _)) => ("503 Service Unavailable", "Service Unavailable".into()),
        Some((Answer::Silence, _)) => {
            return Err(fail(
                28,
                format!("Failed to connect to {host} port {port}: Timeout was reached"),
            ));
        }
        _ => {
            let refused = fail(
                7,
                format!("Failed to connect to {host} port {port}: Could not connect to server"),
            );
            return Err(if routes.is_empty() {
                refused.and(msg!("curl.no-endpoints", host))
            } else {
                refused
            });
        }
    };
    if has('i') {
        cx.say(format_args!("HTTP/1.1 {status}\n"));
    }
    cx.say(body);
    Ok(Next::Done)
}

/// `web`, `web.shop`, `web.shop.svc.cluster.local`.
fn service_named<'a>(host: &str, namespace: &str, store: &'a Store) -> Option<&'a Service> {
    let name =
        host.trim_end_matches('.').trim_end_matches(".cluster.local").trim_end_matches(".svc");
    let (name, namespace) = name.split_once('.').unwrap_or((name, namespace));
    store.find(namespace, name)
}

/// `None` if the name means nothing here.
fn resolve<'a>(
    cluster: &'a Cluster,
    host: &str,
    port: i32,
    namespace: &str,
) -> Option<Vec<Route<'a>>> {
    let (store, now) = (cluster.store(), cluster.now());
    let direct = |pod: Option<&'a Pod>| cluster.route(pod, port, now);
    // A headless Service has no address of its own. Its name stands for those of its ready pods.
    let members = |service: &'a Service, hostname: Option<&str>| {
        let ready = slices_of(service, store)
            .flat_map(|slice| &slice.endpoints)
            .filter(|endpoint| is_ready(endpoint));
        let named =
            ready.filter(|endpoint| hostname.is_none_or(|name| endpoint.hostname.text() == name));
        Some(
            named
                .map(|endpoint| {
                    direct(cluster.pod_at(endpoint.addresses.first().map_or("", String::as_str)))
                })
                .collect::<Vec<_>>(),
        )
        .filter(|routes| !routes.is_empty())
    };
    let mut service = service_named(host, namespace, store)
        .or(store.all::<Service>().find(|service| service.spec().cluster_ip.text() == host));
    if let Some(alias) = service.and_then(|service| service.spec().external_name.as_ref()) {
        service = Some(service_named(alias, "", store)?);
    }
    match service {
        Some(service) if service.spec().cluster_ip.text() == "None" => members(service, None),
        Some(service) => {
            let offered = service.spec().ports.items().iter().find(|offered| offered.port == port);
            Some(offered.map_or_else(
                || vec![direct(None)],
                |offered| cluster.routes(service, offered, now),
            ))
        }
        None if host.starts_with("10.") => Some(vec![direct(cluster.pod_at(host))]),
        None => host.split_once('.').and_then(|(hostname, rest)| {
            members(service_named(rest, namespace, store)?, Some(hostname))
        }),
    }
}
