//! Sending one request: with the current credential, within a time limit, and again if the server
//! asks for that.

use std::error::Error;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{AUTHORIZATION, PROXY_AUTHORIZATION, RETRY_AFTER};
use hyper::{HeaderMap, Method, StatusCode, Uri};
use hyper_rustls::{FixedServerNameResolver, HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy;
use hyper_util::client::proxy::matcher::Intercept;
use hyper_util::rt::{TokioExecutor, TokioTimer};
use tokio::time::{sleep, timeout};
use tokio_rustls::rustls::ClientConfig;
use tokio_rustls::rustls::client::Resumption;
use tokio_rustls::rustls::pki_types::ServerName;
use tokio_rustls::rustls::sign::{CertifiedKey, SingleCertAndKey};

use super::connector::{Connector, ProxyError, causes, proxy_authorization, root_cause};
use super::credential::Terminal;
use super::kubeconfig::{Context, bad_field};
use super::login::Login;
use super::{impersonation, proxy, tls};
use text::{Message, msg};

/// For a response, or for the start of a watch. Logging in and waiting to retry do not count.
pub const TIMEOUT: Duration = Duration::from_secs(20);
const PROBE_TIMEOUT: Duration = Duration::from_secs(6);
const MAX_RETRIES: usize = 10;
/// client-go would wait however long. Beyond this, it is better to show the server's answer.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Call,
    /// The body is a stream, so the time limit ends with the head.
    Watch,
    /// Asks only whether the server is there, and 429 says that it is.
    Probe,
}

pub type Body = Either<Full<Bytes>, Incoming>;
type Request = hyper::Request<Full<Bytes>>;
type Response = hyper::Response<Body>;
type Identity = Option<Arc<CertifiedKey>>;
type Pool = legacy::Client<HttpsConnector<Connector>, Full<Bytes>>;

pub struct Transport {
    pub server: Uri,
    tls: ClientConfig,
    server_name: Option<ServerName<'static>>,
    proxy: Option<Intercept>,
    login: Arc<Login>,
    /// For every request.
    headers: HeaderMap,
    /// With the certificate that its connections have shown.
    pool: Mutex<Option<(Identity, Pool)>>,
}

impl Transport {
    pub fn new(context: &Context, login: Arc<Login>) -> Result<Self, Message> {
        let server_name = context.cluster.tls_server_name.clone().map(ServerName::try_from);
        let proxy = proxy::choose(context)?;
        let mut headers = impersonation::headers(&context.user)?;
        if let Some(proxy) = &proxy
            && let Some(authorization) = proxy_authorization(proxy, &context.server)
        {
            headers.insert(PROXY_AUTHORIZATION, authorization);
        }
        Ok(Self {
            server: context.server.clone(),
            tls: tls::client_config(&context.cluster)?,
            server_name: server_name
                .transpose()
                .map_err(|why| bad_field("tls-server-name", why))?,
            proxy,
            login,
            headers,
            pool: Mutex::new(None),
        })
    }

    pub async fn send(&self, purpose: Purpose, request: Request) -> Result<Response, Message> {
        for _ in 0..MAX_RETRIES {
            let response = self.send_once(purpose, request.clone()).await?;
            match retry_after(purpose, request.method(), &response) {
                Some(wait) => sleep(wait).await,
                None => return Ok(response),
            }
        }
        self.send_once(purpose, request).await
    }

    async fn send_once(&self, purpose: Purpose, mut request: Request) -> Result<Response, Message> {
        let credential = self.login.credential(Terminal::Taken).await?;
        request.headers_mut().extend(self.headers.clone());
        if let Some(authorization) = &credential.authorization {
            request.headers_mut().insert(AUTHORIZATION, authorization.clone());
        }
        let limit = if purpose == Purpose::Probe { PROBE_TIMEOUT } else { TIMEOUT };
        let exchange = exchange(self.pool(&credential.identity), purpose, request);
        let response = timeout(limit, exchange).await.map_err(|_| msg!("attach.silent"))??;
        if response.status() == StatusCode::UNAUTHORIZED {
            self.login.forget(&credential).await;
        }
        Ok(response)
    }

    /// A certificate is shown when a connection opens, so a new one needs new connections.
    fn pool(&self, identity: &Identity) -> Pool {
        let mut kept = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(shown, _)| {
            shown.as_ref().map(|key| &key.cert) != identity.as_ref().map(|key| &key.cert)
        });
        let (_, pool) = kept.get_or_insert_with(|| (identity.clone(), self.new_pool(identity)));
        pool.clone()
    }

    fn new_pool(&self, identity: &Identity) -> Pool {
        let mut tls = self.tls.clone();
        // A resumed session would go on under the old certificate.
        tls.resumption = Resumption::default();
        if let Some(identity) = identity {
            tls.client_auth_cert_resolver = Arc::new(SingleCertAndKey::from(identity.clone()));
        }
        let connector = Connector::new(self.proxy.clone(), tls.clone());
        let mut https = HttpsConnectorBuilder::new().with_tls_config(tls).https_or_http();
        if let Some(name) = self.server_name.clone() {
            https = https.with_server_name_resolver(FixedServerNameResolver::new(name));
        }
        legacy::Client::builder(TokioExecutor::new())
            .pool_timer(TokioTimer::new())
            .build(https.enable_http1().wrap_connector(connector))
    }
}

/// Reads the whole response, unless it is a watch's.
async fn exchange(pool: Pool, purpose: Purpose, request: Request) -> Result<Response, Message> {
    let response = pool.request(request).await.map_err(|error| connection_error(&error))?;
    if purpose == Purpose::Watch && response.status().is_success() {
        return Ok(response.map(Either::Right));
    }
    let (head, body) = response.into_parts();
    let body = body.collect().await.map_err(|error| connection_error(&error))?;
    Ok(Response::from_parts(head, Either::Left(Full::new(body.to_bytes()))))
}

pub fn connection_error(error: &(dyn Error + 'static)) -> Message {
    match causes(error).find_map(|cause| cause.downcast_ref()) {
        Some(ProxyError { proxy, why }) => msg!("attach.proxy", proxy, why),
        None => msg!("attach.lost", why = root_cause(error)),
    }
}

/// client-go repeats a write after any 5xx that has the header. But only 429 and 503 say that it
/// was not carried out: after a timeout, it may well have been.
fn retry_after(purpose: Purpose, method: &Method, response: &Response) -> Option<Duration> {
    let may_repeat = match response.status() {
        StatusCode::TOO_MANY_REQUESTS => purpose != Purpose::Probe,
        StatusCode::SERVICE_UNAVAILABLE => true,
        status => status.is_server_error() && method.is_safe(),
    };
    let seconds = response.headers().get(RETRY_AFTER)?.to_str().ok()?.parse().ok()?;
    Some(Duration::from_secs(seconds)).filter(|&wait| may_repeat && wait <= MAX_RETRY_AFTER)
}
