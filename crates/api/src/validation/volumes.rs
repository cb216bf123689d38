//! The rules for a pod's volumes, and for a container's mounts of them.

use std::collections::BTreeSet;
use std::fmt::Display;

use k8s_openapi::api::core::v1::{
    Container, DownwardAPIVolumeFile, HostPathVolumeSource, KeyToPath, NFSVolumeSource, Volume,
};

use super::{Checks, environment, names};
use crate::kinds::validate_claim;
use crate::{Items, Text};

const HOST_PATH_TYPES: &[&str] = &[
    "",
    "BlockDevice",
    "CharDevice",
    "Directory",
    "DirectoryOrCreate",
    "File",
    "FileOrCreate",
    "Socket",
];
const SHORTEST_TOKEN_SECONDS: i64 = 600;

/// Returns the names of the volumes that are valid.
pub fn all<'a>(volumes: &'a [Volume], path: &str, checks: &mut Checks) -> BTreeSet<&'a str> {
    let mut valid = BTreeSet::new();
    for (index, volume) in volumes.iter().enumerate() {
        let (path, errors_before) = (format_args!("{path}.volumes[{index}]"), checks.count());
        let sources = [
            ("emptyDir", volume.empty_dir.is_some()),
            ("hostPath", volume.host_path.is_some()),
            ("secret", volume.secret.is_some()),
            ("nfs", volume.nfs.is_some()),
            ("persistentVolumeClaim", volume.persistent_volume_claim.is_some()),
            ("downwardAPI", volume.downward_api.is_some()),
            ("configMap", volume.config_map.is_some()),
            ("projected", volume.projected.is_some()),
            ("csi", volume.csi.is_some()),
            ("ephemeral", volume.ephemeral.is_some()),
        ];
        for (source, _) in sources.iter().filter(|(_, given)| *given).skip(1) {
            checks.forbidden(
                format_args!("{path}.{source}"),
                "may not specify more than 1 volume type",
            );
        }
        storage(volume, &path, checks);
        files(volume, &path, checks);
        checks.required_name(format_args!("{path}.name"), &volume.name, names::dns_label);
        if valid.contains(volume.name.as_str()) {
            checks.duplicate(format_args!("{path}.name"), &volume.name);
        }
        if checks.count() == errors_before {
            valid.insert(volume.name.as_str());
        }
    }
    valid
}

/// The sources that programs can write to.
fn storage(volume: &Volume, path: &dyn Display, checks: &mut Checks) {
    let limit = volume.empty_dir.as_ref().and_then(|it| it.size_limit.as_ref());
    if limit.is_some_and(|limit| limit.0.starts_with('-')) {
        let why = "SizeLimit field must be a valid resource quantity";
        checks.forbidden(format_args!("{path}.emptyDir.sizeLimit"), why);
    }
    host_path_and_nfs(&volume.host_path, &volume.nfs, path, checks);
    if let Some(claim) = &volume.persistent_volume_claim {
        checks.not_empty(format_args!("{path}.persistentVolumeClaim.claimName"), &claim.claim_name);
    }
    if let Some(csi) = &volume.csi {
        let path = format_args!("{path}.csi.driver");
        checks.not_empty(path, &csi.driver);
        checks.name(path, &csi.driver, |driver| names::dns_subdomain(&driver.to_lowercase()));
    }
    if let Some(ephemeral) = &volume.ephemeral {
        let path = format!("{path}.ephemeral.volumeClaimTemplate");
        match &ephemeral.volume_claim_template {
            Some(claim) => checks.within(&path, |checks| validate_claim(&claim.spec, checks)),
            None => checks.required(path),
        }
    }
}

/// A PersistentVolume has these two sources in the same form.
pub fn host_path_and_nfs(
    host: &Option<HostPathVolumeSource>,
    nfs: &Option<NFSVolumeSource>,
    path: &dyn Display,
    checks: &mut Checks,
) {
    if let Some(host) = host {
        checks.required_name(
            format_args!("{path}.hostPath.path"),
            &host.path,
            names::path_without_parent,
        );
        checks.one_of(format_args!("{path}.hostPath.type"), host.type_.text(), HOST_PATH_TYPES);
    }
    if let Some(nfs) = nfs {
        checks.not_empty(format_args!("{path}.nfs.server"), &nfs.server);
        checks.not_empty(format_args!("{path}.nfs.path"), &nfs.path);
        if !nfs.path.starts_with('/') {
            checks.invalid(format_args!("{path}.nfs.path"), &nfs.path, "must be an absolute path");
        }
    }
}

/// The sources whose files the kubelet writes.
fn files(volume: &Volume, path: &dyn Display, checks: &mut Checks) {
    if let Some(secret) = &volume.secret {
        let path = &format_args!("{path}.secret");
        checks.not_empty(format_args!("{path}.secretName"), secret.secret_name.text());
        mode(secret.default_mode, &format_args!("{path}.defaultMode"), checks);
        keys(secret.items.items(), path, checks);
    }
    if let Some(downward) = &volume.downward_api {
        let path = &format_args!("{path}.downwardAPI");
        mode(downward.default_mode, &format_args!("{path}.defaultMode"), checks);
        fields(downward.items.items(), path, checks);
    }
    if let Some(config) = &volume.config_map {
        let path = &format_args!("{path}.configMap");
        checks.not_empty(format_args!("{path}.name"), &config.name);
        mode(config.default_mode, &format_args!("{path}.defaultMode"), checks);
        keys(config.items.items(), path, checks);
    }
    let Some(projected) = &volume.projected else { return };
    mode(projected.default_mode, &format_args!("{path}.projected.defaultMode"), checks);
    for (index, source) in projected.sources.items().iter().enumerate() {
        let path = format_args!("{path}.projected.sources[{index}]");
        if let Some(secret) = &source.secret {
            checks.not_empty(format_args!("{path}.secret.name"), &secret.name);
            keys(secret.items.items(), &format_args!("{path}.secret"), checks);
        }
        if let Some(config) = &source.config_map {
            checks.not_empty(format_args!("{path}.configMap.name"), &config.name);
            keys(config.items.items(), &format_args!("{path}.configMap"), checks);
        }
        if let Some(downward) = &source.downward_api {
            fields(downward.items.items(), &format_args!("{path}.downwardAPI"), checks);
        }
        let seconds = source.service_account_token.as_ref().and_then(|it| it.expiration_seconds);
        if seconds.is_some_and(|seconds| seconds < SHORTEST_TOKEN_SECONDS) {
            let why = "may not specify a duration less than 10 minutes";
            checks.invalid(
                format_args!("{path}.serviceAccountToken.expirationSeconds"),
                &seconds,
                why,
            );
        }
    }
}

fn keys(items: &[KeyToPath], path: &dyn Display, checks: &mut Checks) {
    for (index, item) in items.iter().enumerate() {
        let path = &format_args!("{path}.items[{index}]");
        checks.not_empty(format_args!("{path}.key"), &item.key);
        file(&item.path, item.mode, path, checks);
    }
}

/// Upstream leaves the item's index out of these paths.
fn fields(items: &[DownwardAPIVolumeFile], path: &dyn Display, checks: &mut Checks) {
    for item in items {
        file(&item.path, item.mode, path, checks);
        match (&item.field_ref, &item.resource_field_ref) {
            (Some(field), _) => environment::field(field, environment::FOR_FILES, path, checks),
            (_, Some(resource)) => environment::resource(resource, path, checks),
            _ => {
                checks.add(path, "Required value: one of fieldRef and resourceFieldRef is required")
            }
        }
    }
}

fn file(name: &str, bits: Option<i32>, path: &dyn Display, checks: &mut Checks) {
    checks.required_name(format_args!("{path}.path"), name, names::descending_path);
    // The kubelet keeps its own folders under such names.
    if name.starts_with("..") && !name.starts_with("../") {
        checks.invalid(format_args!("{path}.path"), name, "must not start with '..'");
    }
    mode(bits, &format_args!("{path}.mode"), checks);
}

fn mode(bits: Option<i32>, path: &dyn Display, checks: &mut Checks) {
    if bits.is_some_and(|bits| !(0..=0o777).contains(&bits)) {
        checks.invalid(path, &bits, "must be a number between 0 and 0777 (octal), both inclusive");
    }
}

/// Upstream leaves the mount's index out of some of these paths.
pub fn mounts(
    container: &Container,
    path: &dyn Display,
    volumes: &BTreeSet<&str>,
    checks: &mut Checks,
) {
    let is_privileged =
        container.security_context.as_ref().is_some_and(|it| it.privileged == Some(true));
    let (all, mut taken) = (format_args!("{path}.volumeMounts"), BTreeSet::new());
    for (index, mount) in container.volume_mounts.items().iter().enumerate() {
        let path = format_args!("{all}[{index}]");
        checks.not_empty(format_args!("{path}.name"), &mount.name);
        if !volumes.contains(mount.name.as_str()) {
            checks.add(format_args!("{path}.name"), format!("Not found: {:?}", mount.name));
        }
        checks.not_empty(format_args!("{path}.mountPath"), &mount.mount_path);
        if !taken.insert(&mount.mount_path) {
            checks.invalid(format_args!("{path}.mountPath"), &mount.mount_path, "must be unique");
        }
        checks.optional_name(
            format_args!("{all}.subPath"),
            &mount.sub_path,
            names::descending_path,
        );
        if mount.sub_path.is_some() && mount.sub_path_expr.is_some() {
            let why = "subPathExpr and subPath are mutually exclusive";
            checks.invalid(format_args!("{path}.subPathExpr"), &mount.sub_path_expr, why);
        }
        checks.optional_name(
            format_args!("{all}.subPathExpr"),
            &mount.sub_path_expr,
            names::descending_path,
        );
        if mount.mount_propagation.text() == "Bidirectional" && !is_privileged {
            let why = "Bidirectional mount propagation is available only to privileged containers";
            checks.forbidden(format_args!("{all}.mountPropagation"), why);
        }
    }
}
