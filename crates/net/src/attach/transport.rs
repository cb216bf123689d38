//! Sending one request: with the credential of the moment, within a time limit, and again if the
//! server asks for that.

use std::error::Error;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{AUTHORIZATION, PROXY_AUTHORIZATION, RETRY_AFTER};
use hyper::{Request, Response, StatusCode};
use hyper_rustls::{FixedServerNameResolver, HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy;
use hyper_util::client::proxy::matcher::Intercept;
use hyper_util::rt::{TokioExecutor, TokioTimer};
use kube::client::{Body, ConfigExt};
use kube::{Client, Config};
use secrecy::ExposeSecret;
use tokio::time::{sleep, timeout};
use tokio_rustls::rustls::ClientConfig;
use tokio_rustls::rustls::client::Resumption;
use tokio_rustls::rustls::pki_types::ServerName;
use tokio_rustls::rustls::sign::{CertifiedKey, SingleCertAndKey};
use tower::BoxError;

use super::connector::{Connector, proxy_authorization};
use super::kubeconfig::{Context, given, unusable};
use super::login::Login;
use super::plugin::Terminal;
use super::{proxy, tls};
use text::{Message, msg};

/// For an answer, or for the start of a watch. Logging in and waiting to try again do not count.
pub const PATIENCE: Duration = Duration::from_secs(20);
const PROBE_PATIENCE: Duration = Duration::from_secs(6);
const MOST_RETRIES: usize = 10;
/// client-go would wait however long. Beyond this, it is better to show the server's answer.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// Marks a request that asks only whether the server is there. To that, 429 is an answer.
#[derive(Clone)]
pub struct Probe;

type Identity = Option<Arc<CertifiedKey>>;
type Pool = legacy::Client<HttpsConnector<Connector>, Full<Bytes>>;
type Answer = Response<Either<Full<Bytes>, Incoming>>;

struct Transport {
    tls: ClientConfig,
    server_name: Option<ServerName<'static>>,
    proxy: Option<Intercept>,
    login: Option<Arc<Login>>,
    /// That of the kubeconfig itself.
    identity: Identity,
    /// With the certificate that its connections have shown.
    pool: Mutex<Option<(Identity, Pool)>>,
}

pub fn client(context: &Context, login: Option<Arc<Login>>) -> Result<Client, Message> {
    let server_name = given(&context.cluster.tls_server_name).map(|name| {
        ServerName::try_from(name.to_owned())
            .map_err(|error| unusable(format!("tls-server-name: {error}")))
    });
    let transport = Arc::new(Transport {
        tls: tls::client_config(context)?,
        server_name: server_name.transpose()?,
        proxy: proxy::choose(context)?,
        login,
        identity: tls::identity_of(&context.user)?,
        pool: Mutex::new(None),
    });
    // kube adds the credentials that need no plugin.
    let mut config = Config::new(context.server.clone());
    config.auth_info = context.user.clone();
    config.auth_info.exec = None;
    config.auth_info.token.take_if(|token| token.expose_secret().is_empty());
    let no_login = |why: kube::Error| msg!("attach.no-login", why = why.to_string());
    let service = tower::ServiceBuilder::new()
        .layer(config.base_uri_layer())
        .option_layer(config.auth_layer().map_err(no_login)?)
        .layer(config.extra_headers_layer().map_err(unusable)?)
        .service_fn(move |request| transport.clone().send(request));
    Ok(Client::new(service, &context.namespace))
}

pub fn root_cause<'a>(error: &'a (dyn Error + 'static)) -> &'a (dyn Error + 'static) {
    std::iter::successors(Some(error), |&own| own.source()).last().unwrap_or(error)
}

impl Transport {
    async fn send(self: Arc<Self>, request: Request<Body>) -> Result<Answer, BoxError> {
        let (head, body) = request.into_parts();
        let request = Request::from_parts(head, Full::new(body.collect_bytes().await?));
        for _ in 0..MOST_RETRIES {
            let answer = self.attempt(request.clone()).await?;
            let Some(wait) = retry_after(&request, &answer) else { return Ok(answer) };
            sleep(wait).await;
        }
        self.attempt(request).await
    }

    async fn attempt(&self, mut request: Request<Full<Bytes>>) -> Result<Answer, BoxError> {
        let credential = match &self.login {
            Some(login) => Some(login.credential(Terminal::Taken).await?),
            None => None,
        };
        let to_the_server = credential.as_ref().and_then(|own| own.authorization.clone());
        let to_the_proxy =
            self.proxy.as_ref().and_then(|own| proxy_authorization(own, request.uri()));
        request.headers_mut().extend(to_the_server.map(|own| (AUTHORIZATION, own)));
        request.headers_mut().extend(to_the_proxy.map(|own| (PROXY_AUTHORIZATION, own)));

        let pool = self.pool(credential.as_ref().map_or(&self.identity, |own| &own.identity));
        let patience = if is_a_probe(&request) { PROBE_PATIENCE } else { PATIENCE };
        let answer = timeout(patience, exchange(pool, request)).await;
        let answer = answer.map_err(|_| msg!("attach.silent"))??;
        if answer.status() == StatusCode::UNAUTHORIZED
            && let Some((login, credential)) = self.login.as_ref().zip(credential)
        {
            login.forget(&credential).await;
        }
        Ok(answer)
    }

    /// A certificate is shown when a connection opens, so a new one needs new connections.
    fn pool(&self, identity: &Identity) -> Pool {
        let mut kept = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(shown, _)| {
            shown.as_ref().map(|own| &own.cert) != identity.as_ref().map(|own| &own.cert)
        });
        kept.get_or_insert_with(|| (identity.clone(), self.new_pool(identity))).1.clone()
    }

    fn new_pool(&self, identity: &Identity) -> Pool {
        let mut tls = self.tls.clone();
        // A resumed session would go on under the old certificate.
        tls.resumption = Resumption::default();
        if let Some(identity) = identity {
            tls.client_auth_cert_resolver = Arc::new(SingleCertAndKey::from(identity.clone()));
        }
        let connector = Connector::new(self.proxy.clone(), tls.clone());
        let mut secure = HttpsConnectorBuilder::new().with_tls_config(tls).https_or_http();
        if let Some(name) = self.server_name.clone() {
            secure = secure.with_server_name_resolver(FixedServerNameResolver::new(name));
        }
        legacy::Client::builder(TokioExecutor::new())
            .pool_timer(TokioTimer::new())
            .build(secure.enable_http1().wrap_connector(connector))
    }
}

/// Reads the whole answer, unless it is a watch's.
async fn exchange(pool: Pool, request: Request<Full<Bytes>>) -> Result<Answer, BoxError> {
    let query = request.uri().query().unwrap_or_default();
    let is_a_watch = query.split('&').any(|pair| pair == "watch=true");
    let (head, body) = pool.request(request).await?.into_parts();
    let body = match is_a_watch && head.status.is_success() {
        true => Either::Right(body),
        false => Either::Left(Full::new(body.collect().await?.to_bytes())),
    };
    Ok(Response::from_parts(head, body))
}

fn is_a_probe<T>(request: &Request<T>) -> bool {
    request.extensions().get::<Probe>().is_some()
}

/// client-go repeats a write after any 5xx that has the header. But only 429 and 503 say that it
/// was not carried out: after a timeout, it may well have been.
fn retry_after<T>(request: &Request<T>, answer: &Answer) -> Option<Duration> {
    let may_repeat = match answer.status() {
        StatusCode::TOO_MANY_REQUESTS => !is_a_probe(request),
        StatusCode::SERVICE_UNAVAILABLE => true,
        status => status.is_server_error() && request.method().is_safe(),
    };
    let seconds = answer.headers().get(RETRY_AFTER)?.to_str().ok()?.parse().ok()?;
    Some(Duration::from_secs(seconds)).filter(|&wait| may_repeat && wait <= LONGEST_WAIT)
}
