//! ConfigMaps and Secrets.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::{create, key_pair, name};
use crate::command::{Context, Failure, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::config_data::{self, Entry, name_hash};
use crate::kubectl::files;

const DOCKER_CONFIG: &str = ".dockerconfigjson";

/// A ConfigMap or a generic Secret.
pub fn config(cx: &mut Context, args: &Args) -> Outcome {
    let (name, mut entries) = (name(args)?, Vec::new());
    for source in args.list("from-file") {
        entries.extend(from_file(cx, source)?);
    }
    for path in args.list("from-env-file") {
        entries.extend(config_data::env_file(&cx.host.read_text(path)?));
    }
    for literal in args.all("from-literal") {
        entries.push(config_data::literal(literal)?);
    }
    create_with(cx, args, name, args.get("type"), entries)
}

/// `FILE`, `KEY=FILE` or `FOLDER`.
fn from_file(cx: &mut Context, source: &str) -> Result<Vec<Entry>, Failure> {
    let (key, path) = config_data::file_source(source);
    let mut entries = Vec::new();
    for path in cx.host.list(path).unwrap_or_else(|| vec![path.into()]) {
        if cx.host.list(&path).is_none() {
            let bytes =
                files::read(cx, &path).map_err(|why| fail!("error reading {path}: {why}"))?;
            entries.push((key.unwrap_or(files::base_name(&path)).to_owned(), bytes));
        }
    }
    Ok(entries)
}

fn create_with(
    cx: &mut Context,
    args: &Args,
    name: &str,
    secret_type: Option<&str>,
    entries: Vec<Entry>,
) -> Outcome {
    let kind = if args.verb.contains("secret") { "Secret" } else { "ConfigMap" };
    let mut json = config_data::object(kind, name, entries)?;
    if let Some(secret_type) = secret_type {
        json["type"] = secret_type.into();
    }
    let name = match args.has("append-hash") {
        true => format!("{name}-{}", name_hash(&json, name, json!({}))),
        false => name.into(),
    };
    create(cx, args, &name, json)
}

pub fn tls_secret(cx: &mut Context, args: &Args) -> Outcome {
    let name = name(args)?;
    let (Some(certificate), Some(key)) = (args.get("cert"), args.get("key")) else {
        return Err(fail!("key and cert must be specified"));
    };
    let mut read = |path| {
        files::read(cx, path).map_err(|why| fail!("Cannot read file {path}, open {path}: {why}"))
    };
    let (certificate, key) = (read(certificate)?, read(key)?);
    key_pair::check(&certificate, &key).map_err(|why| fail!("tls: {why}"))?;
    let entries = vec![("tls.crt".into(), certificate), ("tls.key".into(), key)];
    create_with(cx, args, name, Some("kubernetes.io/tls"), entries)
}

pub fn registry_secret(cx: &mut Context, args: &Args) -> Outcome {
    let (name, mut entries) = (name(args)?, Vec::new());
    for source in args.list("from-file") {
        let (key, path) = config_data::file_source(source);
        entries.extend(from_file(cx, &format!("{}={path}", key.unwrap_or(DOCKER_CONFIG)))?);
    }
    if entries.is_empty() {
        entries.push((DOCKER_CONFIG.into(), docker_config(args)?.into()));
    }
    create_with(cx, args, name, Some("kubernetes.io/dockerconfigjson"), entries)
}

fn docker_config(args: &Args) -> Result<String, Failure> {
    let (Some(user), Some(password)) = (args.get("docker-username"), args.get("docker-password"))
    else {
        return Err(fail!(
            "either --from-file or the combination of --docker-username, --docker-password and --docker-server is required"
        ));
    };
    let email = args
        .get("docker-email")
        .map(|email| format!(r#""email":{},"#, json!(email)))
        .unwrap_or_default();
    let [server, auth, user, password] = [
        args.get("docker-server").unwrap_or("https://index.docker.io/v1/"),
        &BASE64_STANDARD.encode(format!("{user}:{password}")),
        user,
        password,
    ]
    .map(Value::from);
    Ok(format!(
        r#"{{"auths":{{{server}:{{"username":{user},"password":{password},{email}"auth":{auth}}}}}}}"#
    ))
}
