//! ConfigMaps and Secrets.

use base64::Engine;
use serde_json::{Value, json};

use super::{create, name};
use crate::command::{Context, Outcome, fail};
use crate::kubectl::args::Args;
use api::validation::names::config_key;

/// A ConfigMap or a Secret.
pub fn config(cx: &mut Context, args: &Args) -> Outcome {
    let (name, is_secret) = (name(args)?, args.verb.contains("secret"));
    let mut entries = Vec::new();
    let mut literals = args.all("from-literal").to_vec();
    for path in args.list("from-env-file") {
        let text = cx.host.read_text(path)?;
        literals.extend(
            text.lines()
                .map(str::trim_start)
                .filter(|line| !line.is_empty() && !line.starts_with('#'))
                .map(String::from),
        );
    }
    for source in args.list("from-file") {
        let (key, path) =
            source.split_once('=').map_or((None, source), |(key, path)| (Some(key), path));
        for path in cx.host.list(path).unwrap_or_else(|| vec![path.into()]) {
            if cx.host.list(&path).is_none() {
                let bytes = cx
                    .host
                    .read(&path)
                    .map_err(|error| fail!("error reading {path}: {}", go_error(&error, cx)))?;
                entries.push((
                    key.or(path.rsplit(['/', '\\']).next()).unwrap_or_default().to_owned(),
                    bytes,
                ));
            }
        }
    }
    for literal in &literals {
        let (key, value) = literal
            .split_once('=')
            .ok_or_else(|| fail!("invalid literal source {literal}, expected key=value"))?;
        entries.push((key.into(), value.into()));
    }

    let (kind, mut json) = (if is_secret { "Secret" } else { "ConfigMap" }, json!({}));
    for (key, bytes) in entries {
        if let Some(why) = config_key(&key).first() {
            return Err(fail!("{key:?} is not a valid key name for a {kind}: {why}"));
        }
        let encoded = base64::prelude::BASE64_STANDARD.encode(&bytes);
        let (field, value) = match String::from_utf8(bytes) {
            _ if is_secret => ("data", encoded),
            Ok(text) => ("data", text),
            Err(_) => ("binaryData", encoded),
        };
        if !std::mem::replace(&mut json[field][&key], value.into()).is_null() {
            return Err(fail!(
                "cannot add key {key:?}, another key by that name already exists in Data for {kind} {name:?}"
            ));
        }
    }
    if let Some(kind) = args.get("type") {
        json["type"] = kind.into();
    }
    create(cx, args, name, json)
}

fn go_error(error: &std::io::Error, cx: &Context) -> String {
    if error.kind() == std::io::ErrorKind::NotFound {
        "no such file or directory".into()
    } else {
        cx.text(&text::explain(error))
    }
}

pub fn registry_secret(cx: &mut Context, args: &Args) -> Outcome {
    let (Some(user), Some(password)) = (args.get("docker-username"), args.get("docker-password"))
    else {
        return Err(fail!(
            "either --from-file or the combination of --docker-username, --docker-password and --docker-server is required"
        ));
    };
    let encode = |text: String| base64::prelude::BASE64_STANDARD.encode(text);
    let email = args
        .get("docker-email")
        .map(|email| format!(r#""email":{},"#, json!(email)))
        .unwrap_or_default();
    let [server, auth, user, password] = [
        args.get("docker-server").unwrap_or("https://index.docker.io/v1/"),
        &encode(format!("{user}:{password}")),
        user,
        password,
    ]
    .map(Value::from);
    let config = format!(
        r#"{{"auths":{{{server}:{{"username":{user},"password":{password},{email}"auth":{auth}}}}}}}"#
    );
    create(
        cx,
        args,
        name(args)?,
        json!({
            "type": "kubernetes.io/dockerconfigjson",
            "data": { ".dockerconfigjson": encode(config) },
        }),
    )
}
