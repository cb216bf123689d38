//! Connections, and their limits.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::{http1, http2};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;

use super::Backend;

/// One more than this is closed at once.
pub const MAX_CONNECTIONS: usize = 256;
/// Requests at a time on one connection, watches included.
const MAX_STREAMS: u32 = 100;
/// For each response that a client has yet to read.
const BUFFER_BYTES: usize = 64 << 10;
/// For a handshake, for a request's head, and for its body.
pub const TIMEOUT: Duration = Duration::from_secs(30);

/// Serves on a thread of its own, until the driver has gone.
pub fn spawn(
    socket: std::net::TcpListener,
    tls: TlsAcceptor,
    router: Router,
    backend: Backend,
) -> io::Result<()> {
    let runtime = crate::runtime()?;
    socket.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(socket) })?;
    let serve = async move {
        tokio::select! {
            () = accept(listener, tls, router) => {}
            () = backend.writes.closed() => {}
        }
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(serve)).map(drop)
}

async fn accept(listener: TcpListener, tls: TlsAcceptor, router: Router) {
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    loop {
        match (listener.accept().await, permits.clone().try_acquire_owned()) {
            (Ok((stream, _)), Ok(permit)) => {
                let connection = serve_connection(stream, tls.clone(), router.clone());
                tokio::spawn(async move { (connection.await, permit) });
            }
            (Ok(_), Err(_)) => {}
            // Out of file descriptors, most likely. Some will be given back.
            (Err(_), _) => sleep(Duration::from_millis(100)).await,
        }
    }
}

/// A connection that fails concerns only its client.
async fn serve_connection(stream: TcpStream, tls: TlsAcceptor, router: Router) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let stream = timeout(TIMEOUT, tls.accept(stream)).await.ok()?.ok()?;
    let is_http2 = stream.get_ref().1.alpn_protocol() == Some(b"h2");
    let (stream, service) = (TokioIo::new(stream), TowerToHyperService::new(router));
    if is_http2 {
        let mut http = http2::Builder::new(TokioExecutor::new());
        http.timer(TokioTimer::new())
            .keep_alive_interval(TIMEOUT)
            .max_concurrent_streams(MAX_STREAMS);
        return http.max_send_buf_size(BUFFER_BYTES).serve_connection(stream, service).await.ok();
    }
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(TIMEOUT).max_buf_size(BUFFER_BYTES);
    http.serve_connection(stream, service).with_upgrades().await.ok()
}
