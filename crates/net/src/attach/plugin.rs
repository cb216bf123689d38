//! Running the program that a kubeconfig names for logging in. kube would run it for each part of
//! a client that it builds, and would always hand it the terminal.

use std::io::{self, ErrorKind, IsTerminal};
use std::process::{Output, Stdio};
use std::sync::Arc;
use std::time::Duration;

use hyper::header::HeaderValue;
use k8s_openapi::jiff::Timestamp;
use kube::config::{ExecConfig, ExecInteractiveMode};
use process_wrap::tokio::CommandWrap;
use serde_json::json;
use tokio::process::Command;
use tokio_rustls::rustls::sign::CertifiedKey;

use super::kubeconfig::given;
use super::tls;
use api::yaml;
use api::{Text, Time};
use text::{Message, msg};

/// For a run that nobody can see or interrupt. It leaves time to log in with a browser.
const LONGEST_HIDDEN_RUN: Duration = Duration::from_secs(120);

/// Whether the plugin may use the terminal.
#[derive(Clone, Copy, PartialEq)]
pub enum Terminal {
    Free,
    /// The screen is open, or about to be.
    Taken,
}

pub struct Credential {
    pub authorization: Option<HeaderValue>,
    pub identity: Option<Arc<CertifiedKey>>,
    pub expiry: Option<Time>,
}

pub async fn run(plugin: &ExecConfig, terminal: Terminal) -> Result<Credential, Message> {
    let program = given(&plugin.command).ok_or_else(|| msg!("attach.no-plugin"))?;
    let credential =
        output_of(program, plugin, terminal).await.and_then(|text| read(plugin, &text));
    credential.map_err(|why| msg!("attach.plugin", program, why))
}

async fn output_of(
    program: &str,
    plugin: &ExecConfig,
    terminal: Terminal,
) -> Result<String, Message> {
    let has_a_keyboard = terminal == Terminal::Free && io::stdin().is_terminal();
    let is_interactive = match (&plugin.interactive_mode, terminal) {
        (Some(ExecInteractiveMode::Never), _) => false,
        (Some(ExecInteractiveMode::Always), Terminal::Taken) => {
            return Err(msg!("attach.plugin-wants-keyboard"));
        }
        (Some(ExecInteractiveMode::Always), _) if !has_a_keyboard => {
            return Err(msg!("attach.plugin-wants-terminal"));
        }
        _ => has_a_keyboard,
    };
    let mut question = json!({
        "apiVersion": plugin.api_version,
        "kind": "ExecCredential",
        "spec": { "interactive": is_interactive },
    });
    if let Some(cluster) = &plugin.cluster {
        question["spec"]["cluster"] = json!(cluster);
    }
    let variables = plugin.env.iter().flatten();
    let mut command = Command::new(program);
    command
        .args(plugin.args.iter().flatten())
        .envs(variables.filter_map(|own| own.get("name").zip(own.get("value"))))
        .env("KUBERNETES_EXEC_INFO", question.to_string())
        .stdin(if is_interactive { Stdio::inherit() } else { Stdio::null() })
        .stdout(Stdio::piped())
        .kill_on_drop(true);
    let output = match terminal {
        Terminal::Free => async { command.spawn()?.wait_with_output().await }.await,
        Terminal::Taken => tokio::time::timeout(LONGEST_HIDDEN_RUN, run_hidden(command))
            .await
            .map_err(|_| msg!("attach.plugin-slow", time = LONGEST_HIDDEN_RUN))?,
    };
    let output = output.map_err(|error| {
        let hint = given(&plugin.install_hint).filter(|_| error.kind() == ErrorKind::NotFound);
        let why = format!("{error}\n{}", hint.unwrap_or_default());
        msg!("attach.plugin-not-started", why = why.trim())
    })?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        let last_line = complaint.lines().rfind(|line| !line.trim().is_empty());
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
fn read(plugin: &ExecConfig, text: &str) -> Result<Credential, Message> {
    let answer = yaml::value(text).unwrap_or_default();
    let bad = |field: &str| msg!("attach.plugin-output", field);
    let field = |name: &str| answer["status"][name].as_str().filter(|own| !own.is_empty());
    if given(&plugin.api_version).is_some_and(|wanted| answer["apiVersion"].text() != wanted) {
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
