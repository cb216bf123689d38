//! Running the exec plugin that a kubeconfig names for logging in.

use std::io::{self, ErrorKind, IsTerminal};
use std::process::{Output, Stdio};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use hyper::header::HeaderValue;
use k8s_openapi::jiff::Timestamp;
use process_wrap::tokio::CommandWrap;
use serde_json::{Value, json};
use tokio::process::Command;

use super::credential::{Credential, Terminal};
use super::kubeconfig::{Cluster, Exec, InteractiveMode};
use super::tls;
use api::{Text, Time, yaml};
use text::{Message, msg};

/// For a run that nobody can see or interrupt. It leaves time to log in with a browser.
const HIDDEN_RUN_TIMEOUT: Duration = Duration::from_secs(120);
/// The cluster's extension that is meant for the plugin.
const EXTENSION: &str = "client.authentication.k8s.io/exec";

pub async fn run(
    plugin: &Exec,
    cluster: &Cluster,
    terminal: Terminal,
) -> Result<Credential, Message> {
    let program = plugin.command.as_ref().ok_or_else(|| msg!("attach.no-plugin"))?;
    let failed = |why: Message| msg!("attach.plugin", program, why);
    let is_interactive = is_interactive(plugin.interactive_mode, terminal).map_err(failed)?;
    let mut input = json!({
        "apiVersion": plugin.api_version,
        "kind": "ExecCredential",
        "spec": { "interactive": is_interactive },
    });
    if plugin.provide_cluster_info {
        input["spec"]["cluster"] = cluster_info(cluster)?;
    }
    let mut command = Command::new(program);
    for variable in &plugin.env {
        if let Some(name) = variable.get("name") {
            command.env(name, variable.get("value").map_or("", String::as_str));
        }
    }
    command
        .args(&plugin.args)
        .env("KUBERNETES_EXEC_INFO", input.to_string())
        .stdin(if is_interactive { Stdio::inherit() } else { Stdio::null() });
    let output = output_of(command, terminal, &plugin.install_hint).await.map_err(failed)?;
    read_credential(plugin, &output).map_err(failed)
}

fn is_interactive(mode: InteractiveMode, terminal: Terminal) -> Result<bool, Message> {
    let has_keyboard = terminal == Terminal::Free && io::stdin().is_terminal();
    match mode {
        InteractiveMode::Never => Ok(false),
        InteractiveMode::Always if terminal == Terminal::Taken => {
            Err(msg!("attach.plugin-wants-keyboard"))
        }
        InteractiveMode::Always if !has_keyboard => Err(msg!("attach.plugin-wants-terminal")),
        _ => Ok(has_keyboard),
    }
}

fn cluster_info(cluster: &Cluster) -> Result<Value, Message> {
    let extension = cluster.extensions.iter().find(|entry| entry["name"] == EXTENSION);
    let authority = tls::authority_pem(cluster)?.map(|pem| BASE64_STANDARD.encode(pem));
    let mut info = json!({
        "server": cluster.server,
        "insecure-skip-tls-verify": cluster.insecure_skip_tls_verify,
        "certificate-authority-data": authority,
        "proxy-url": cluster.proxy_url,
        "tls-server-name": cluster.tls_server_name,
        "config": extension.map(|entry| &entry["extension"]),
    });
    if let Value::Object(fields) = &mut info {
        fields.retain(|_, value| !value.is_null());
    }
    Ok(info)
}

/// What a login program prints. `install_hint` is shown if there is no such program.
pub async fn output_of(
    mut command: Command,
    terminal: Terminal,
    install_hint: &str,
) -> Result<String, Message> {
    command.stdout(Stdio::piped()).kill_on_drop(true);
    let output = match terminal {
        Terminal::Free => async { command.spawn()?.wait_with_output().await }.await,
        Terminal::Taken => tokio::time::timeout(HIDDEN_RUN_TIMEOUT, run_hidden(command))
            .await
            .map_err(|_| msg!("attach.plugin-slow", time = HIDDEN_RUN_TIMEOUT))?,
    };
    let output = output.map_err(|error| {
        let hint = if error.kind() == ErrorKind::NotFound { install_hint } else { "" };
        msg!("attach.plugin-not-started", why = format!("{error}\n{hint}").trim())
    })?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        let last_line = errors.lines().rfind(|line| !line.trim().is_empty());
        let why = last_line.map_or_else(|| output.status.to_string(), String::from);
        return Err(msg!("attach.plugin-failed", why));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

/// Redirecting is not enough, since a prompt for a password opens the terminal for itself.
async fn run_hidden(mut command: Command) -> io::Result<Output> {
    command.stderr(Stdio::piped());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        command.creation_flags(CREATE_NO_WINDOW);
    }
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::tokio::ProcessSession);
    Box::into_pin(command.spawn()?.wait_with_output()).await
}

/// No message quotes the output, which may hold a secret.
fn read_credential(plugin: &Exec, output: &str) -> Result<Credential, Message> {
    let json = yaml::value(output).unwrap_or_default();
    let bad = |field: &str| msg!("attach.plugin-output", field);
    let field = |name: &str| json["status"][name].as_str().filter(|text| !text.is_empty());
    if plugin.api_version.as_ref().is_some_and(|wanted| json["apiVersion"].text() != wanted) {
        return Err(bad("apiVersion"));
    }
    let identity = match (field("clientCertificateData"), field("clientKeyData")) {
        (Some(chain), Some(key)) => Some(tls::identity(chain.as_bytes(), key.as_bytes())?),
        (Some(_), None) => return Err(bad("status.clientKeyData")),
        (None, Some(_)) => return Err(bad("status.clientCertificateData")),
        (None, None) => None,
    };
    let authorization =
        field("token").map(|token| HeaderValue::try_from(format!("Bearer {token}")));
    let authorization = authorization.transpose().map_err(|_| bad("status.token"))?;
    if authorization.is_none() && identity.is_none() {
        return Err(bad("status.token"));
    }
    let expiry = field("expirationTimestamp").map(str::parse::<Timestamp>).transpose();
    let expiry = expiry.map_err(|_| bad("status.expirationTimestamp"))?.map(Time::from);
    Ok(Credential { authorization, identity, expiry })
}
