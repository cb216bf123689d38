//! Opening a stream to the server, directly or through a proxy.

use std::error::Error;
use std::future::ready;
use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use hyper::Uri;
use hyper::header::HeaderValue;
use hyper::rt::{Read, ReadBufCursor, Write};
use hyper_rustls::{HttpsConnector, MaybeHttpsStream};
use hyper_util::client::legacy::connect::proxy::{SocksV5, Tunnel};
use hyper_util::client::legacy::connect::{Connected, Connection, HttpConnector};
use hyper_util::client::proxy::matcher::Intercept;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_rustls::rustls::ClientConfig;
use tower::{BoxError, Service, ServiceExt};

const SOCKS_PORT: u16 = 1080;

#[derive(Clone)]
pub struct Connector {
    proxy: Option<Intercept>,
    tcp: HttpConnector,
    /// As in Go, an `https` proxy is trusted on the same terms as the server.
    to_proxy: HttpsConnector<HttpConnector>,
}

pub struct Stream {
    inner: MaybeHttpsStream<TokioIo<TcpStream>>,
    is_forwarded: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("{proxy}: {why}")]
pub struct ProxyError {
    /// Its host and port, without any password.
    pub proxy: String,
    pub why: String,
}

/// The error itself, then its source, and so on.
pub fn causes<'a>(
    error: &'a (dyn Error + 'static),
) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |&cause| cause.source())
}

pub fn root_cause(error: &(dyn Error + 'static)) -> String {
    causes(error).last().unwrap_or(error).to_string()
}

/// Plain HTTP is handed to an HTTP proxy request by request. All else goes through a tunnel.
fn forwards(proxy: &Intercept, server: &Uri) -> bool {
    !is_socks(proxy) && server.scheme_str() == Some("http")
}

fn is_socks(proxy: &Intercept) -> bool {
    matches!(proxy.uri().scheme_str(), Some("socks5" | "socks5h"))
}

/// The `Proxy-Authorization` that each request needs, if there is no tunnel to carry it.
pub fn proxy_authorization(proxy: &Intercept, server: &Uri) -> Option<HeaderValue> {
    proxy.basic_auth().filter(|_| forwards(proxy, server)).cloned()
}

impl Connector {
    pub fn new(proxy: Option<Intercept>, tls: ClientConfig) -> Self {
        let mut tcp = HttpConnector::new();
        tcp.enforce_http(false);
        Self { proxy, to_proxy: (tcp.clone(), tls).into(), tcp }
    }

    async fn open(self, server: Uri) -> Result<Stream, BoxError> {
        let Some(proxy) = self.proxy.clone() else {
            return Ok(Stream {
                inner: self.tcp.oneshot(server).await?.into(),
                is_forwarded: false,
            });
        };
        self.open_through(&proxy, server).await.map_err(|error| {
            let proxy = proxy.uri().authority().map(ToString::to_string).unwrap_or_default();
            ProxyError { proxy, why: root_cause(&*error) }.into()
        })
    }

    async fn open_through(self, proxy: &Intercept, server: Uri) -> Result<Stream, BoxError> {
        let (address, is_forwarded) = (proxy.uri().clone(), forwards(proxy, &server));
        let inner = if is_forwarded {
            self.to_proxy.oneshot(address).await?
        } else if is_socks(proxy) {
            let (host, port) = (address.host().unwrap_or_default(), address.port_u16());
            let with_port = format!("socks5://{host}:{}", port.unwrap_or(SOCKS_PORT)).parse()?;
            // `SocksV5` would not say why the proxy cannot be reached, so it is given an open stream.
            let mut stream = Some(self.tcp.oneshot(with_port).await?);
            let opened = tower::service_fn(move |_| {
                ready(stream.take().ok_or(io::ErrorKind::AlreadyExists))
            });
            let mut socks = SocksV5::new(address, opened);
            if let Some((user, password)) = proxy.raw_auth() {
                socks = socks.with_auth(user.into(), password.into());
            }
            socks.oneshot(server).await?.into()
        } else {
            let mut tunnel = Tunnel::new(address, self.to_proxy);
            if let Some(authorization) = proxy.basic_auth() {
                tunnel = tunnel.with_auth(authorization.clone());
            }
            tunnel.oneshot(server).await?
        };
        Ok(Stream { inner, is_forwarded })
    }
}

impl Service<Uri> for Connector {
    type Response = Stream;
    type Error = BoxError;
    type Future = BoxFuture<'static, Result<Stream, BoxError>>;

    fn poll_ready(&mut self, _: &mut Context) -> Poll<Result<(), BoxError>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, server: Uri) -> Self::Future {
        self.clone().open(server).boxed()
    }
}

impl Connection for Stream {
    fn connected(&self) -> Connected {
        Connected::new().proxy(self.is_forwarded)
    }
}

impl Read for Stream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: ReadBufCursor,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.inner).poll_read(cx, buffer)
    }
}

impl Write for Stream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.inner).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.inner).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.inner).poll_shutdown(cx)
    }
}
