//! A container's variables. They are worked out once, when it starts.

use std::collections::BTreeMap;
use std::sync::Arc;

use imbl::OrdMap;
use k8s_openapi::api::core::v1::{
    ConfigMap, Container, EnvVarSource, ResourceFieldSelector, Secret, Service,
};

use super::container::specs;
use super::machine;
use api::kinds::{Amounts, PodExt, Spec};
use api::{Entries, Items, Meta, Pod, Quantity, Store, Text};

/// Each use of a variable can double a value, so growth is capped.
const LONGEST_VALUE: usize = 1 << 20;

pub type Data = BTreeMap<String, Vec<u8>>;
pub type Variables = Vec<(String, String)>;

/// The variables that stand for each Service, by its name.
pub type Links = OrdMap<String, Arc<Variables>>;

/// A ConfigMap or a Secret.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub is_secret: bool,
    name: &'a str,
    pub optional: bool,
}

impl<'a> Source<'a> {
    pub fn new(is_secret: bool, name: &'a str, optional: Option<bool>) -> Self {
        Self { is_secret, name, optional: optional == Some(true) }
    }

    /// Only a volume gets a ConfigMap's `binaryData`.
    pub fn read(self, pod: &Pod, store: &Store, is_for_a_volume: bool) -> Result<Data, String> {
        let bytes =
            |(key, value): (&String, &k8s_openapi::ByteString)| (key.clone(), value.0.clone());
        let of_map = |map: &ConfigMap| {
            let texts =
                map.data.entries().iter().map(|(key, text)| (key.clone(), text.clone().into()));
            texts
                .chain(map.binary_data.entries().iter().filter(|_| is_for_a_volume).map(bytes))
                .collect()
        };
        let of_secret = |secret: &Secret| secret.data.entries().iter().map(bytes).collect();
        let (kind, data) = match self.is_secret {
            true => ("secret", store.find(pod.namespace(), self.name).map(of_secret)),
            false => ("configmap", store.find(pod.namespace(), self.name).map(of_map)),
        };
        data.or(self.optional.then(Data::new))
            .ok_or_else(|| format!("{kind} {:?} not found", self.name))
    }
}

/// Those that the pod's spec gives. `env` wins over `envFrom`, and a later entry over an earlier one.
pub fn declared(
    pod: &Pod,
    container: &Container,
    address: &str,
    links: &Links,
    store: &Store,
) -> Result<Variables, String> {
    let mut all = Variables::new();
    let set = |all: &mut Variables, name: String, value: String| {
        all.retain(|(known, _)| *known != name);
        all.push((name, value));
    };
    for from in container.env_from.items() {
        let map =
            from.config_map_ref.as_ref().map(|map| Source::new(false, &map.name, map.optional));
        let secret =
            from.secret_ref.as_ref().map(|secret| Source::new(true, &secret.name, secret.optional));
        for source in map.into_iter().chain(secret) {
            for (key, value) in source.read(pod, store, false)? {
                set(
                    &mut all,
                    format!("{}{key}", from.prefix.text()),
                    String::from_utf8_lossy(&value).into(),
                );
            }
        }
    }
    for variable in container.env.items() {
        let value = match &variable.value_from {
            Some(source) => value_from(source, pod, container, address, store)?,
            None => Some(expand(variable.value.text(), &all, links)),
        };
        if let Some(value) = value {
            set(&mut all, variable.name.clone(), value);
        }
    }
    Ok(all)
}

/// Puts in the value of each `$(NAME)` that has one. `$$` stands for `$`.
pub fn expand(text: &str, declared: &Variables, links: &Links) -> String {
    let all = || declared.iter().chain(links.values().flat_map(|variables| variables.iter()));
    expand_with(text, |name| all().find(|(known, _)| known == name).map(|(_, value)| value))
}

pub fn expand_with<'a>(text: &str, value_of: impl Fn(&str) -> Option<&'a String>) -> String {
    let (mut expanded, mut rest) = (String::new(), text);
    while let Some((before, after)) =
        rest.split_once('$').filter(|_| expanded.len() < LONGEST_VALUE)
    {
        expanded += before;
        let reference = after.strip_prefix('(').and_then(|inside| inside.split_once(')'));
        let Some((name, left)) = reference else {
            expanded.push('$');
            rest = after.strip_prefix('$').unwrap_or(after);
            continue;
        };
        match value_of(name) {
            Some(value) => expanded += value,
            None => expanded += &format!("$({name})"),
        }
        rest = left;
    }
    expanded + rest
}

/// What Docker's links used to set. A Service with no address has none.
pub fn links_of(service: &Service) -> Option<Variables> {
    let (address, ports) = (service.spec().cluster_ip.text(), service.spec().ports.items());
    let first = ports.first().filter(|_| !matches!(address, "" | "None"))?;
    let spelt = |name: &str| name.to_uppercase().replace('-', "_");
    let mut all = vec![
        ("SERVICE_HOST".into(), address.into()),
        ("SERVICE_PORT".into(), first.port.to_string()),
    ];
    for (name, number) in ports.iter().filter_map(|port| Some((port.name.as_ref()?, port.port))) {
        all.push((format!("SERVICE_PORT_{}", spelt(name)), number.to_string()));
    }
    for (index, port) in ports.iter().enumerate() {
        let (protocol, number) = (port.protocol.text().to_lowercase(), port.port.to_string());
        let (url, stem) = (
            format!("{protocol}://{address}:{number}"),
            format!("PORT_{number}_{}", spelt(&protocol)),
        );
        all.extend((index == 0).then(|| ("PORT".into(), url.clone())));
        let parts = [("", url), ("_PROTO", protocol), ("_PORT", number), ("_ADDR", address.into())];
        all.extend(parts.map(|(end, value)| (format!("{stem}{end}"), value)));
    }
    let prefix = spelt(service.name());
    Some(
        all.into_iter()
            .map(|(name, value): (String, _)| (format!("{prefix}_{name}"), value))
            .collect(),
    )
}

/// A request or a limit in units of the divisor. A limit that is not set is the node's size.
pub fn resource(field: &ResourceFieldSelector, pod: &Pod, own: Option<&Container>) -> String {
    let named = specs(pod).find(|container| container.name == field.container_name.text());
    let amounts = named.or(own).map(|it| (Amounts::requested(it), Amounts::limited(it)));
    let (requests, limits) = amounts.unwrap_or_default();
    let or_node = |limit: i128, size: i64| if limit > 0 { limit } else { size.into() };
    let millis = match field.resource.as_str() {
        "requests.cpu" => requests.cpu,
        "requests.memory" => 1000 * requests.memory,
        "limits.cpu" => or_node(limits.cpu, machine::MILLICORES),
        "limits.memory" => 1000 * or_node(limits.memory, machine::MEMORY),
        _ => 0,
    };
    let divisor = field.divisor.as_ref().map(|amount| Quantity::of(amount).millis());
    let divisor = divisor.filter(|&amount| amount > 0).unwrap_or(1000);
    millis.unsigned_abs().div_ceil(divisor.unsigned_abs().into()).to_string()
}

/// A field of the pod, as the downward API gives it.
pub fn field(path: &str, pod: &Pod, address: &str) -> String {
    let listed = |pairs: &BTreeMap<String, String>| {
        Vec::from_iter(pairs.iter().map(|(key, value)| format!("{key}={value:?}"))).join("\n")
    };
    let value = match path.trim_end_matches("']").split_once("['").unwrap_or((path, "")) {
        ("metadata.name", _) => pod.name(),
        ("metadata.namespace", _) => pod.namespace(),
        ("metadata.uid", _) => pod.uid(),
        ("metadata.labels", "") => return listed(pod.labels()),
        ("metadata.annotations", "") => return listed(pod.metadata.annotations.entries()),
        ("metadata.labels", key) => pod.labels().get(key).map_or("", String::as_str),
        ("metadata.annotations", key) => pod.annotation(key).unwrap_or_default(),
        ("spec.nodeName" | "spec.host", _) => pod.node().unwrap_or_default(),
        ("spec.serviceAccountName", _) => pod.spec().service_account_name.text(),
        _ => address,
    };
    value.into()
}

fn value_from(
    from: &EnvVarSource,
    pod: &Pod,
    container: &Container,
    address: &str,
    store: &Store,
) -> Result<Option<String>, String> {
    let map = from
        .config_map_key_ref
        .as_ref()
        .map(|map| (Source::new(false, &map.name, map.optional), &map.key));
    let secret =
        from.secret_key_ref.as_ref().map(|it| (Source::new(true, &it.name, it.optional), &it.key));
    let Some((source, key)) = map.or(secret) else {
        let of_resource =
            from.resource_field_ref.as_ref().map(|it| resource(it, pod, Some(container)));
        let of_field = from.field_ref.as_ref().map(|selector| match &*selector.field_path {
            "status.hostIP" | "status.hostIPs" => machine::address_of(pod, store),
            path => field(path, pod, address),
        });
        return Ok(of_resource.or(of_field));
    };
    let kind = if source.is_secret { "Secret" } else { "ConfigMap" };
    match source.read(pod, store, false)?.remove(key) {
        None if !source.optional => {
            Err(format!("couldn't find key {key} in {kind} {}/{}", pod.namespace(), source.name))
        }
        value => Ok(value.map(|bytes| String::from_utf8_lossy(&bytes).into())),
    }
}
