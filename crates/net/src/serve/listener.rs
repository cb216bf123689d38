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

use super::Link;

/// One more than this is closed at once.
pub const MOST_CONNECTIONS: usize = 256;
/// Requests at a time on one connection, watches included.
const MOST_STREAMS: u32 = 100;
/// For each answer that a client has yet to read.
const BUFFER: usize = 64 << 10;
/// For a handshake, for a request's head, and for its body.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Serves on a thread of its own, until the driver has gone.
pub fn spawn(
    socket: std::net::TcpListener,
    tls: TlsAcceptor,
    router: Router,
    link: Link,
) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    socket.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(socket) })?;
    let serve = async move {
        tokio::select! {
            () = accept(listener, tls, router) => {}
            () = link.writes.closed() => {}
        }
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(serve)).map(drop)
}

async fn accept(listener: TcpListener, tls: TlsAcceptor, router: Router) {
    let room = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    loop {
        match (listener.accept().await, room.clone().try_acquire_owned()) {
            (Ok((stream, _)), Ok(place)) => {
                let conversation = converse(stream, tls.clone(), router.clone());
                tokio::spawn(async move { (conversation.await, place) });
            }
            (Ok(_), Err(_)) => {}
            // Out of file descriptors, most likely. Some will be given back.
            (Err(_), _) => sleep(Duration::from_millis(100)).await,
        }
    }
}

/// A connection that fails concerns only its client.
async fn converse(stream: TcpStream, tls: TlsAcceptor, router: Router) -> Option<()> {
    stream.set_nodelay(true).ok()?;
    let stream = timeout(PATIENCE, tls.accept(stream)).await.ok()?.ok()?;
    let is_http2 = stream.get_ref().1.alpn_protocol() == Some(b"h2");
    let (stream, service) = (TokioIo::new(stream), TowerToHyperService::new(router));
    if is_http2 {
        let mut http = http2::Builder::new(TokioExecutor::new());
        http.timer(TokioTimer::new())
            .keep_alive_interval(PATIENCE)
            .max_concurrent_streams(MOST_STREAMS);
        return http.max_send_buf_size(BUFFER).serve_connection(stream, service).await.ok();
    }
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(BUFFER);
    http.serve_connection(stream, service).await.ok()
}
