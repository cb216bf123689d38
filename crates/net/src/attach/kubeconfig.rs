//! Finding a context, in the files that kubectl would read.

use std::env;
use std::fmt::Display;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use hyper::Uri;
use kube::config::{AuthInfo, Cluster, Kubeconfig, KubeconfigError};

use text::{Message, msg};

/// kube has a loader for this, but it chooses a proxy by other rules than kubectl's.
pub struct Context {
    pub server: Uri,
    pub cluster: Cluster,
    pub user: AuthInfo,
    pub namespace: String,
}

pub fn unusable(why: impl Display) -> Message {
    msg!("attach.kubeconfig", why = why.to_string())
}

/// To kubectl, an empty field is a missing one.
pub fn given(field: &Option<String>) -> Option<&str> {
    field.as_deref().filter(|text| !text.is_empty())
}

/// What a pair of fields such as `client-key-data` and `client-key` holds.
pub fn data_or_file(
    field: &str,
    data: Option<&str>,
    file: &Option<String>,
) -> Result<Option<Vec<u8>>, Message> {
    if let Some(data) = data.filter(|data| !data.is_empty()) {
        let decoded = BASE64_STANDARD.decode(data.replace(['\r', '\n'], ""));
        return decoded.map(Some).map_err(|error| unusable(format!("{field}-data: {error}")));
    }
    let read =
        |path| std::fs::read(path).map_err(|error| unusable(format!("{field}: {path}: {error}")));
    given(file).map(read).transpose()
}

impl Context {
    pub fn read(path: Option<&Path>, name: &str) -> Result<Self, Message> {
        let file = match path {
            Some(path) => Kubeconfig::read_from(path).map_err(unusable)?,
            None => read_from_the_environment()?,
        };
        let Some(named) = file.contexts.iter().find(|own| own.name == name) else {
            let known =
                Vec::from_iter(file.contexts.iter().map(|own| own.name.as_str())).join(", ");
            return Err(msg!("lesson.unknown-word", word = name, known));
        };
        let context = named.context.clone().unwrap_or_default();
        let cluster = file.clusters.into_iter().find(|own| own.name == context.cluster);
        let cluster = cluster.and_then(|own| own.cluster);
        let cluster = cluster
            .ok_or_else(|| unusable(KubeconfigError::LoadClusterOfContext(context.cluster)))?;
        let server =
            given(&cluster.server).ok_or_else(|| unusable(KubeconfigError::MissingClusterUrl))?;
        let user = file.auth_infos.into_iter().find(|own| Some(&own.name) == context.user.as_ref());
        Ok(Self {
            server: server.parse().map_err(|error| unusable(format!("server: {error}")))?,
            cluster,
            user: user.and_then(|own| own.auth_info).unwrap_or_default(),
            namespace: given(&context.namespace).unwrap_or("default").into(),
        })
    }
}

/// Merges the files of `KUBECONFIG`, and skips those that do not exist.
fn read_from_the_environment() -> Result<Kubeconfig, Message> {
    let list = env::var_os("KUBECONFIG").unwrap_or_default();
    let paths: Vec<PathBuf> =
        env::split_paths(&list).filter(|path| !path.as_os_str().is_empty()).collect();
    if paths.is_empty() {
        return Kubeconfig::read().map_err(unusable);
    }
    let mut merged: Option<Kubeconfig> = None;
    for path in paths {
        let in_file = |error| unusable(format!("{}: {error}", path.display()));
        match Kubeconfig::read_from(&path) {
            Ok(next) => merged = Some(merged.unwrap_or_default().merge(next).map_err(in_file)?),
            Err(KubeconfigError::ReadConfig(error, _)) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(in_file(error)),
        }
    }
    merged.ok_or_else(|| msg!("attach.no-kubeconfig", list = list.to_string_lossy()))
}
