//! What proves to the server who we are, in each form that a kubeconfig can give it.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use hyper::header::HeaderValue;
use tokio_rustls::rustls::sign::CertifiedKey;

use super::kubeconfig::{Cluster, Exec, User, bad_field, data_or_file};
use super::{exec, provider, tls};
use crate::now;
use api::Time;
use text::Message;

/// A token file is read again this often, because its token may be rotated.
const TOKEN_FILE_PERIOD: Duration = Duration::from_secs(50);

pub struct Credential {
    pub authorization: Option<HeaderValue>,
    /// A client certificate and its key.
    pub identity: Option<Arc<CertifiedKey>>,
    pub expiry: Option<Time>,
}

/// Whether a login program may use the terminal.
#[derive(Clone, Copy, PartialEq)]
pub enum Terminal {
    Free,
    Taken,
}

/// The plugin that is to be run. As in client-go, a credential in the kubeconfig itself comes first.
pub fn plugin_of(user: &User) -> Option<&Exec> {
    let has_another = user.token.is_some()
        || user.token_file.is_some()
        || user.username.is_some()
        || user.client_certificate.is_some()
        || user.client_certificate_data.is_some();
    user.exec.as_ref().filter(|_| !has_another)
}

impl Credential {
    pub async fn load(
        user: &User,
        cluster: &Cluster,
        terminal: Terminal,
        expired: Option<&Self>,
    ) -> Result<Self, Message> {
        if let Some(plugin) = plugin_of(user) {
            return exec::run(plugin, cluster, terminal).await;
        }
        let identity = match expired {
            Some(expired) => expired.identity.clone(),
            None => identity_of(user)?,
        };
        let (authorization, expiry) = if let Some(provider) = &user.auth_provider {
            let (token, expiry) = provider::token(provider).await?;
            (Some(bearer("auth-provider", &token)?), expiry)
        } else if let (Some(username), Some(password)) = (&user.username, &user.password) {
            let pair = BASE64_STANDARD.encode(format!("{username}:{password}"));
            (Some(header("username", &format!("Basic {pair}"))?), None)
        } else if let Some(token) = &user.token {
            (Some(bearer("token", token)?), None)
        } else if let Some(file) = &user.token_file {
            (Some(read_token_file(file, expired)?), Some(now() + TOKEN_FILE_PERIOD))
        } else {
            (None, None)
        };
        Ok(Self { authorization, identity, expiry })
    }

    pub fn has_expired(&self) -> bool {
        self.expiry.is_some_and(|time| time <= now())
    }
}

fn identity_of(user: &User) -> Result<Option<Arc<CertifiedKey>>, Message> {
    let chain =
        data_or_file("client-certificate", &user.client_certificate_data, &user.client_certificate);
    let Some(chain) = chain? else { return Ok(None) };
    let key = data_or_file("client-key", &user.client_key_data, &user.client_key)?;
    tls::identity(&chain, &key.unwrap_or_default()).map(Some)
}

/// As in client-go, the last token stays in use if its file has been removed.
fn read_token_file(file: &Path, expired: Option<&Credential>) -> Result<HeaderValue, Message> {
    match fs::read_to_string(file) {
        Ok(token) => bearer("tokenFile", &token),
        Err(error) => expired
            .and_then(|credential| credential.authorization.clone())
            .ok_or_else(|| bad_field(&format!("tokenFile: {}", file.display()), error)),
    }
}

fn bearer(field: &str, token: &str) -> Result<HeaderValue, Message> {
    header(field, &format!("Bearer {}", token.trim()))
}

fn header(field: &str, text: &str) -> Result<HeaderValue, Message> {
    HeaderValue::try_from(text).map_err(|why| bad_field(field, why))
}
