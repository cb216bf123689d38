//! ConfigMaps and Secrets inside a container: as variables, read once, and as files, kept fresh.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{
    ConfigMap, Container, EnvVarSource, KeyToPath, ResourceFieldSelector, Secret, Volume,
};

use super::container::specs;
use super::machine;
use super::worker::Worker;
use api::kinds::{Amounts, PodExt, Spec};
use api::{Entries, Items, Meta, Pod, Quantity, Store, Text};

type Data = BTreeMap<String, String>;
/// The files of each ConfigMap or Secret volume.
pub type Volumes = BTreeMap<String, Data>;

#[derive(Clone, Copy)]
struct Source<'a> {
    is_secret: bool,
    name: &'a str,
    optional: bool,
}

impl<'a> Source<'a> {
    fn new(is_secret: bool, name: &'a str, optional: Option<bool>) -> Self {
        Self { is_secret, name, optional: optional == Some(true) }
    }

    fn read(self, pod: &Pod, cache: &Store) -> Result<Data, String> {
        let (kind, data) = if self.is_secret {
            let as_text = |secret: &Secret| {
                secret
                    .data
                    .entries()
                    .iter()
                    .map(|(key, bytes)| (key.clone(), String::from_utf8_lossy(&bytes.0).into()))
                    .collect()
            };
            ("secret", cache.find(pod.namespace(), self.name).map(as_text))
        } else {
            (
                "configmap",
                cache
                    .find(pod.namespace(), self.name)
                    .map(|map: &ConfigMap| map.data.entries().clone()),
            )
        };
        data.or(self.optional.then(Data::new))
            .ok_or_else(|| format!("{kind} {:?} not found", self.name))
    }
}

/// Fails with the name of a volume that cannot be mounted, and why.
pub fn volumes(pod: &Pod, cache: &Store) -> Result<Volumes, (String, String)> {
    let mount = |volume: &Volume| {
        let from_map = volume
            .config_map
            .as_ref()
            .map(|map| (Source::new(false, &map.name, map.optional), &map.items));
        let from_secret = volume.secret.as_ref().map(|secret| {
            (Source::new(true, secret.secret_name.text(), secret.optional), &secret.items)
        });
        let (source, items) = from_map.or(from_secret)?;
        let name = volume.name.clone();
        Some(
            files(source, items.items(), pod, cache)
                .map(|files| (name.clone(), files))
                .map_err(|why| (name, why)),
        )
    };
    pod.spec().volumes.items().iter().filter_map(mount).collect()
}

fn files(source: Source, items: &[KeyToPath], pod: &Pod, cache: &Store) -> Result<Data, String> {
    let data = source.read(pod, cache)?;
    let file = |item: &KeyToPath| match data.get(&item.key) {
        Some(content) => Some(Ok((item.path.clone(), content.clone()))),
        None if source.optional => None,
        None if source.is_secret => {
            Some(Err(format!("references non-existent secret key: {}", item.key)))
        }
        None => Some(Err(format!("configmap references non-existent config key: {}", item.key))),
    };
    if items.is_empty() { Ok(data) } else { items.iter().filter_map(file).collect() }
}

pub fn env(
    pod: &Pod,
    container: &Container,
    address: &str,
    cache: &Store,
) -> Result<Vec<(String, String)>, String> {
    let mut env: Vec<(String, String)> = Vec::new();
    for from in container.env_from.items() {
        let map =
            from.config_map_ref.as_ref().map(|map| Source::new(false, &map.name, map.optional));
        let secret =
            from.secret_ref.as_ref().map(|secret| Source::new(true, &secret.name, secret.optional));
        for source in map.into_iter().chain(secret) {
            env.extend(
                source
                    .read(pod, cache)?
                    .into_iter()
                    .map(|(key, value)| (format!("{}{key}", from.prefix.text()), value)),
            );
        }
    }
    for variable in container.env.items() {
        // `$(NAME)` stands for an earlier variable. Growth is capped, since each use can double it.
        let expand = |text: String, (name, value): &(String, String)| match text.len() * value.len()
        {
            ..=0xff_ffff => text.replace(&format!("$({name})"), value),
            _ => text,
        };
        let value = match &variable.value_from {
            Some(source) => match &source.resource_field_ref {
                Some(field) => Some(resource(field, container)),
                None => value_from(source, pod, address, cache)?,
            },
            None => Some(env.iter().fold(variable.value.text().to_owned(), expand)),
        };
        if let Some(value) = value {
            env.retain(|(name, _)| *name != variable.name);
            env.push((variable.name.clone(), value));
        }
    }
    Ok(env)
}

/// A request or a limit in units of the divisor. A limit that is not set is the node's size.
fn resource(field: &ResourceFieldSelector, container: &Container) -> String {
    let (requests, limits) = (Amounts::requested(container), Amounts::limited(container));
    let or_node = |limit: i128, size: i64| if limit > 0 { limit } else { size.into() };
    let millis = match field.resource.as_str() {
        "requests.cpu" => requests.cpu,
        "requests.memory" => 1000 * requests.memory,
        "limits.cpu" => or_node(limits.cpu, machine::MILLICORES),
        "limits.memory" => 1000 * or_node(limits.memory, machine::MEMORY),
        _ => 0,
    };
    let divisor = field
        .divisor
        .as_ref()
        .map(|amount| Quantity::of(amount).millis())
        .filter(|&amount| amount > 0)
        .unwrap_or(1000);
    millis.unsigned_abs().div_ceil(divisor.unsigned_abs().into()).to_string()
}

fn value_from(
    from: &EnvVarSource,
    pod: &Pod,
    address: &str,
    cache: &Store,
) -> Result<Option<String>, String> {
    let map = from
        .config_map_key_ref
        .as_ref()
        .map(|map| (Source::new(false, &map.name, map.optional), &map.key));
    let secret = from
        .secret_key_ref
        .as_ref()
        .map(|secret| (Source::new(true, &secret.name, secret.optional), &secret.key));
    if let Some((source, key)) = map.or(secret) {
        let (value, kind) = (
            source.read(pod, cache)?.remove(key),
            if source.is_secret { "Secret" } else { "ConfigMap" },
        );
        return match value {
            None if !source.optional => Err(format!(
                "couldn't find key {key} in {kind} {}/{}",
                pod.namespace(),
                source.name
            )),
            value => Ok(value),
        };
    }
    let Some(field) = &from.field_ref else { return Ok(None) };
    let (path, key) =
        field.field_path.trim_end_matches("']").split_once("['").unwrap_or((&field.field_path, ""));
    let value = match path {
        "metadata.name" => pod.name(),
        "metadata.namespace" => pod.namespace(),
        "metadata.uid" => pod.uid(),
        "metadata.labels" => pod.labels().get(key).map_or("", String::as_str),
        "metadata.annotations" => pod.annotation(key).unwrap_or_default(),
        "spec.nodeName" => pod.node().unwrap_or_default(),
        "spec.serviceAccountName" => pod.spec().service_account_name.text(),
        "status.hostIP" | "status.hostIPs" => pod.status().host_ip.text(),
        _ => address,
    };
    Ok(Some(value.into()))
}

pub fn read_file(worker: &Worker, pod: &Pod, container: &str, path: &str) -> Option<String> {
    let (known, spec) =
        worker.containers.iter().zip(specs(pod)).find(|(known, _)| known.name == container)?;
    spec.volume_mounts.items().iter().find_map(|mount| {
        let within = path.strip_prefix(mount.mount_path.trim_end_matches('/'))?;
        match &mount.sub_path {
            Some(sub_path) => known
                .process
                .as_ref()?
                .volumes
                .get(&mount.name)?
                .get(&format!("{sub_path}{within}"))
                .cloned(),
            None => worker.volumes.get(&mount.name)?.get(within.strip_prefix('/')?).cloned(),
        }
    })
}
