//! Reading and completing the operands of a fault.

use std::num::NonZeroU16;
use std::time::Duration;

use k8s_openapi::api::core::v1::Node;

use crate::cluster::Cluster;
use api::{Key, Meta, Quantity, Resource};

/// Takes the namespace.
pub(super) type Completer = fn(&Cluster, &str) -> Vec<String>;

/// The words without a closing `-n NAMESPACE`, and the namespace that is meant.
pub fn split_namespace<'w>(words: &'w [&'w str], usual: &'w str) -> (&'w [&'w str], &'w str) {
    match words {
        [words @ .., "-n" | "--namespace", namespace] => (words, namespace),
        _ => (words, usual),
    }
}

/// `web` of `web` or of `pod/web`.
pub(super) fn name(word: &str) -> &str {
    word.rsplit('/').next().unwrap_or(word)
}

pub(super) fn key<R: Resource>(word: &str, namespace: &str) -> Key {
    Key::new(R::kind(), namespace, name(word))
}

pub(super) fn quantity(word: &str) -> Option<Quantity> {
    word.parse::<Quantity>().ok().filter(|amount| amount.millis() >= 0)
}

pub(super) fn seconds(word: &str) -> Option<Duration> {
    let seconds: NonZeroU16 = word.trim_end_matches('s').parse().ok()?;
    Some(Duration::from_secs(seconds.get().into()))
}

/// The outer `None` is a mistake, and the inner one is `off`.
pub(super) fn seconds_or_off(word: &str) -> Option<Option<Duration>> {
    if word == "off" { Some(None) } else { seconds(word).map(Some) }
}

pub(super) fn objects<R: Resource>(cluster: &Cluster, namespace: &str) -> Vec<String> {
    cluster.store().within::<R>(namespace).map(|object| object.name().into()).collect()
}

pub(super) fn nodes(cluster: &Cluster, _: &str) -> Vec<String> {
    cluster.store().all::<Node>().map(|node| format!("node/{}", node.name())).collect()
}

pub(super) fn controllers(cluster: &Cluster, _: &str) -> Vec<String> {
    cluster.names().into_iter().map(String::from).collect()
}

/// `KEY=VALUE` for each label of a pod or a workload.
pub fn labels(cluster: &Cluster, namespace: &str) -> Vec<String> {
    let objects = cluster.store().in_namespace(namespace);
    let labels = objects.filter(|object| object.kind().pod_spec.is_some()).flat_map(Meta::labels);
    labels.map(|(key, value)| format!("{key}={value}")).collect()
}
