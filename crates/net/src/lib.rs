//! The network: serving the Kubernetes API, and attaching to a real cluster.

pub mod attach;
pub mod serve;

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use tokio::runtime::{Builder, Runtime};
use tokio_rustls::rustls::crypto::{CryptoProvider, ring};

use api::Time;

/// The wall clock.
pub fn now() -> Time {
    Time::from_seconds(0) + SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

/// The server and an attachment each run on one thread of their own.
fn runtime() -> std::io::Result<Runtime> {
    Builder::new_current_thread().enable_all().build()
}

#[expect(deprecated, reason = "ring has no post-quantum key exchange, but needs only a C compiler")]
fn crypto_provider() -> Arc<CryptoProvider> {
    ring::default_provider().into()
}
