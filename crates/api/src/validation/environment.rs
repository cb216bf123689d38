//! The rules for a container's variables, and for the fields of its pod that it can be told of.

use std::fmt::Display;

use k8s_openapi::api::core::v1::{Container, EnvVar, ObjectFieldSelector, ResourceFieldSelector};

use super::{Checks, names};
use crate::Items;

const FOR_VARIABLES: &[&str] = &[
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];
pub const FOR_FILES: &[&str] = &[
    "metadata.annotations",
    "metadata.labels",
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
];
/// The server knows these as fields, though it tells no container of them.
const FOR_NEITHER: &[&str] = &["spec.restartPolicy", "spec.schedulerName", "status.phase"];
const MORE_THAN_ONE: &str = "may not have more than one field specified at a time";
const RESOURCES: &[&str] = &[
    "limits.cpu",
    "limits.ephemeral-storage",
    "limits.memory",
    "requests.cpu",
    "requests.ephemeral-storage",
    "requests.memory",
];

pub fn all(container: &Container, path: &dyn Display, checks: &mut Checks) {
    for (index, one) in container.env.items().iter().enumerate() {
        variable(one, &format_args!("{path}.env[{index}]"), checks);
    }
    let path = format_args!("{path}.envFrom");
    for (index, source) in container.env_from.items().iter().enumerate() {
        checks.optional_name(
            format_args!("{path}[{index}].prefix"),
            &source.prefix,
            names::env_name,
        );
        let (field, name) = match (&source.config_map_ref, &source.secret_ref) {
            (Some(config), None) => ("configMapRef", &config.name),
            (None, Some(secret)) => ("secretRef", &secret.name),
            (None, None) => {
                checks.invalid(path, "", "must specify one of: `configMapRef` or `secretRef`");
                continue;
            }
            _ => {
                checks.invalid(path, "", MORE_THAN_ONE);
                continue;
            }
        };
        checks.required_name(
            format_args!("{path}[{index}].{field}.name"),
            name,
            names::dns_subdomain,
        );
    }
}

fn variable(variable: &EnvVar, path: &dyn Display, checks: &mut Checks) {
    checks.required_name(format_args!("{path}.name"), &variable.name, names::env_name);
    let Some(source) = &variable.value_from else { return };
    let path = format_args!("{path}.valueFrom");
    source.field_ref.iter().for_each(|it| field(it, FOR_VARIABLES, &path, checks));
    source.resource_field_ref.iter().for_each(|it| resource(it, &path, checks));
    let config =
        source.config_map_key_ref.as_ref().map(|it| ("configMapKeyRef", &it.name, &it.key));
    let secret = source.secret_key_ref.as_ref().map(|it| ("secretKeyRef", &it.name, &it.key));
    for (field, name, key) in config.into_iter().chain(secret) {
        checks.name(format_args!("{path}.{field}.name"), name, names::dns_subdomain);
        checks.required_name(format_args!("{path}.{field}.key"), key, names::config_key);
    }
    let given = [
        source.field_ref.is_some(),
        source.resource_field_ref.is_some(),
        config.is_some(),
        secret.is_some(),
    ];
    if *source == Default::default() {
        let sources = "`fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`";
        checks.invalid(path, "", &format!("must specify one of: {sources}"));
    } else if variable.value.is_some() {
        checks.invalid(path, "", "may not be specified when `value` is not empty");
    } else if given.iter().filter(|&&is_given| is_given).count() > 1 {
        checks.invalid(path, "", MORE_THAN_ONE);
    }
}

pub fn field(
    selector: &ObjectFieldSelector,
    supported: &[&str],
    path: &dyn Display,
    checks: &mut Checks,
) {
    let (path, asked) = (format_args!("{path}.fieldRef.fieldPath"), selector.field_path.as_str());
    let entry = asked.strip_suffix("']").and_then(|it| it.split_once("['"));
    match asked {
        "" => checks.required(path),
        // An old name for `spec.nodeName`.
        "spec.host" if supported == FOR_VARIABLES => {}
        _ if matches!(entry, Some(("metadata.labels" | "metadata.annotations", _))) => {}
        _ if [FOR_VARIABLES, FOR_FILES, FOR_NEITHER].iter().any(|it| it.contains(&asked)) => {
            checks.one_of(path, asked, supported)
        }
        _ => {
            let why = format!("error converting fieldPath: field label not supported: {asked}");
            checks.invalid(path, asked, &why);
        }
    }
}

pub fn resource(selector: &ResourceFieldSelector, path: &dyn Display, checks: &mut Checks) {
    if !selector.resource.contains(".hugepages-") {
        checks.one_of(
            format_args!("{path}.resourceFieldRef.resource"),
            &selector.resource,
            RESOURCES,
        );
    }
}
