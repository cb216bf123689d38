//! The tokens of `auth-provider`, which came before exec plugins.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::time::Duration;

use k8s_openapi::jiff::Timestamp;
use serde_json::Value;
use tokio::process::Command;

use super::credential::Terminal;
use super::exec;
use super::kubeconfig::AuthProvider;
use crate::now;
use api::Time;
use text::{Message, msg};

/// A token is replaced this long before it expires.
const MARGIN: Duration = Duration::from_secs(60);

type Config = BTreeMap<String, String>;

/// The token, and when to ask for the next.
pub async fn token(provider: &AuthProvider) -> Result<(String, Option<Time>), Message> {
    let AuthProvider { name, config } = provider;
    let is_gcp = name == "gcp";
    if let Some(token) = config.get("id-token")
        && (is_gcp || name == "oidc")
    {
        return Ok((token.clone(), None));
    }
    if is_gcp
        && let Some(token) = config.get("access-token")
        && let Some(renewal) = config.get("expiry").and_then(|expiry| renewal_time(expiry))
        && now() < renewal
    {
        return Ok((token.clone(), Some(renewal)));
    }
    match config.get("cmd-path") {
        Some(program) if is_gcp => {
            run(program, config).await.map_err(|why| msg!("attach.plugin", program, why))
        }
        _ => Err(msg!("attach.no-login", why = msg!("attach.no-provider-token", name))),
    }
}

async fn run(program: &str, config: &Config) -> Result<(String, Option<Time>), Message> {
    let words = |key: &str| config.get(key).into_iter().flat_map(|text| text.split_whitespace());
    let mut command = Command::new(program);
    command.args(words("cmd-args")).stdin(Stdio::null());
    for variable in words("cmd-drop-env") {
        command.env_remove(variable);
    }
    let output = exec::output_of(command, Terminal::Taken, "").await?;
    let Some(token_path) = config.get("token-key") else { return Ok((output, None)) };
    let json: Value = output.parse().unwrap_or_default();
    let missing = |path: &str| msg!("attach.provider-output", path);
    let token = text_at(&json, token_path).ok_or_else(|| missing(token_path))?;
    let renewal = config
        .get("expiry-key")
        .map(|path| text_at(&json, path).and_then(renewal_time).ok_or_else(|| missing(path)));
    Ok((token.into(), renewal.transpose()?))
}

/// `path` is a JSONPath of names and indexes, such as `{.credential.access_token}`.
fn text_at<'a>(json: &'a Value, path: &str) -> Option<&'a str> {
    let steps = path.split(|c| "{}$.[]'\"".contains(c)).filter(|step| !step.is_empty());
    json.pointer(&String::from_iter(steps.map(|step| format!("/{step}"))))?.as_str()
}

fn renewal_time(expiry: &str) -> Option<Time> {
    Some(expiry.parse::<Timestamp>().ok()?.checked_sub(MARGIN).ok()?.into())
}
