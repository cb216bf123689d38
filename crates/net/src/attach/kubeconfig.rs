//! Finding a context in the files that kubectl would read.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use hyper::Uri;
use serde::Deserialize;
use serde_json::Value;

use api::yaml;
use text::{Message, msg};

pub struct Context {
    pub server: Uri,
    pub cluster: Cluster,
    pub user: User,
    pub namespace: String,
}

#[derive(Clone, Default, Deserialize, PartialEq)]
#[serde(default, rename_all = "kebab-case")]
pub struct Cluster {
    pub server: Option<String>,
    pub certificate_authority: Option<PathBuf>,
    pub certificate_authority_data: Option<String>,
    pub insecure_skip_tls_verify: Option<bool>,
    pub tls_server_name: Option<String>,
    pub proxy_url: Option<String>,
    pub extensions: Vec<Value>,
}

#[derive(Clone, Default, Deserialize, PartialEq)]
#[serde(default, rename_all = "kebab-case")]
pub struct User {
    pub token: Option<String>,
    #[serde(rename = "tokenFile")]
    pub token_file: Option<PathBuf>,
    pub username: Option<String>,
    pub password: Option<String>,
    pub client_certificate: Option<PathBuf>,
    pub client_certificate_data: Option<String>,
    pub client_key: Option<PathBuf>,
    pub client_key_data: Option<String>,
    pub auth_provider: Option<AuthProvider>,
    pub exec: Option<Exec>,
    pub r#as: Option<String>,
    pub as_uid: Option<String>,
    pub as_groups: Vec<String>,
    pub as_user_extra: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Default, Deserialize, PartialEq)]
#[serde(default)]
pub struct AuthProvider {
    pub name: String,
    pub config: BTreeMap<String, String>,
}

#[derive(Clone, Default, Deserialize, PartialEq)]
#[serde(default, rename_all = "camelCase")]
pub struct Exec {
    pub api_version: Option<String>,
    pub command: Option<String>,
    pub args: Vec<String>,
    /// Each has a `name` and a `value`.
    pub env: Vec<BTreeMap<String, String>>,
    pub install_hint: String,
    pub interactive_mode: InteractiveMode,
    pub provide_cluster_info: bool,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
pub enum InteractiveMode {
    Never,
    #[default]
    IfAvailable,
    Always,
}

/// Where two entries of a list have one name, the first counts. So files are merged by appending.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Kubeconfig {
    clusters: Vec<Entry>,
    users: Vec<Entry>,
    contexts: Vec<Entry>,
}

/// It has the one field that suits its list.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    name: String,
    cluster: Cluster,
    user: User,
    context: Names,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Names {
    cluster: String,
    user: String,
    namespace: Option<String>,
}

impl Context {
    pub fn read(path: Option<&Path>, name: &str) -> Result<Self, Message> {
        let config = Kubeconfig::load(path)?;
        let Some(Entry { context: names, .. }) = find(&config.contexts, name) else {
            let mut known: Vec<&str> = Vec::new();
            for entry in &config.contexts {
                if !known.contains(&entry.name.as_str()) {
                    known.push(&entry.name);
                }
            }
            return Err(msg!("lesson.unknown-word", word = name, known = known.join(", ")));
        };
        let cluster = find(&config.clusters, &names.cluster).map(|entry| entry.cluster.clone());
        let cluster = cluster.unwrap_or_default();
        let Some(server) = &cluster.server else {
            return Err(unusable(msg!("attach.no-server", cluster = names.cluster)));
        };
        let user = find(&config.users, &names.user).map(|entry| entry.user.clone());
        let mut user = user.unwrap_or_default();
        let server: Uri = server.parse().map_err(|why| bad_field("server", why))?;
        // Anybody on the way could read a credential that is sent without TLS.
        if server.scheme_str() != Some("https") {
            let User { r#as, as_uid, as_groups, as_user_extra, .. } = user;
            user = User { r#as, as_uid, as_groups, as_user_extra, ..User::default() };
        }
        Ok(Self {
            server,
            cluster,
            user,
            namespace: names.namespace.as_deref().unwrap_or("default").into(),
        })
    }
}

fn find<'a>(entries: &'a [Entry], name: &str) -> Option<&'a Entry> {
    entries.iter().find(|entry| entry.name == name)
}

impl Kubeconfig {
    /// Without a path, the files of `KUBECONFIG` that exist, or else the usual file.
    fn load(path: Option<&Path>) -> Result<Self, Message> {
        let list = env::var_os("KUBECONFIG").unwrap_or_default();
        let listed = env::split_paths(&list).filter(|path| !path.as_os_str().is_empty());
        let mut paths = Vec::from_iter(listed);
        if let Some(path) = path {
            paths = vec![path.into()];
        } else if paths.is_empty() {
            paths = vec![env::home_dir().unwrap_or_default().join(".kube").join("config")];
        } else {
            let is_missing = |error: io::Error| error.kind() == ErrorKind::NotFound;
            paths.retain(|path| !fs::metadata(path).is_err_and(is_missing));
            if paths.is_empty() {
                return Err(msg!("attach.no-kubeconfig", list = list.to_string_lossy()));
            }
        }
        let mut config = Self::default();
        for path in paths {
            config.append_file(&path)?;
        }
        Ok(config)
    }

    fn append_file(&mut self, path: &Path) -> Result<(), Message> {
        let shown = path.display().to_string();
        let bytes = fs::read(path).map_err(|why| bad_field(&shown, why))?;
        let text = yaml::decode(&bytes).map_err(|why| unusable_because(&shown, why))?;
        for mut document in yaml::read(&text).map_err(|why| unusable(why.in_file(&shown)))? {
            normalize(&mut document.value);
            let mut next: Self = serde_path_to_error::deserialize(document.value)
                .map_err(|why| bad_field(&shown, why))?;
            for entry in next.clusters.iter_mut().chain(&mut next.users) {
                entry.resolve_paths(path.parent().unwrap_or(Path::new("")));
            }
            self.clusters.append(&mut next.clusters);
            self.users.append(&mut next.users);
            self.contexts.append(&mut next.contexts);
        }
        Ok(())
    }
}

/// Reads `name: 123` as text, and drops empty fields, which kubectl takes for missing. Only a
/// password may be empty.
fn normalize(json: &mut Value) {
    const NOT_TEXT: [&str; 3] = ["extensions", "insecure-skip-tls-verify", "provideClusterInfo"];
    match json {
        Value::Bool(_) | Value::Number(_) => *json = json.to_string().into(),
        Value::Array(items) => items.iter_mut().for_each(normalize),
        Value::Object(fields) => {
            fields.retain(|name, value| !value.is_null() && (value != "" || name == "password"));
            for (name, value) in fields {
                if !NOT_TEXT.contains(&name.as_str()) {
                    normalize(value);
                }
            }
        }
        Value::Null | Value::String(_) => {}
    }
}

impl Entry {
    /// A relative path starts from the folder of the file that holds it.
    fn resolve_paths(&mut self, folder: &Path) {
        let Self { cluster, user, .. } = self;
        let files = [
            &mut cluster.certificate_authority,
            &mut user.client_certificate,
            &mut user.client_key,
            &mut user.token_file,
        ];
        for file in files.into_iter().flatten() {
            *file = folder.join(&*file);
        }
        // A bare name is looked for on the PATH.
        if let Some(Exec { command: Some(command), .. }) = &mut user.exec
            && command.contains(path::MAIN_SEPARATOR)
        {
            *command = folder.join(&*command).to_string_lossy().into();
        }
    }
}

/// What a pair of fields such as `client-key-data` and `client-key` holds.
pub fn data_or_file(
    field: &str,
    data: &Option<String>,
    file: &Option<PathBuf>,
) -> Result<Option<Vec<u8>>, Message> {
    if let Some(data) = data {
        let decoded = BASE64_STANDARD.decode(data.replace(['\r', '\n'], ""));
        return decoded.map(Some).map_err(|why| bad_field(&format!("{field}-data"), why));
    }
    let Some(file) = file else { return Ok(None) };
    fs::read(file).map(Some).map_err(|why| bad_field(&format!("{field}: {}", file.display()), why))
}

fn unusable(why: Message) -> Message {
    msg!("attach.kubeconfig", why)
}

/// `place` is a file or a field.
pub fn unusable_because(place: &str, why: Message) -> Message {
    unusable(msg!("scripted.in", path = place, words = why))
}

/// The same, for a library's error.
pub fn bad_field(place: &str, error: impl Display) -> Message {
    msg!("attach.kubeconfig", why = format!("{place}: {error}"))
}
