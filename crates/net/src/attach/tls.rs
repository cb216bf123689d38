//! TLS on kubectl's terms, which allow two sorts of certificate that rustls by itself does not.

use std::sync::Arc;

use kube::Config;
use kube::client::ConfigExt;
use kube::config::AuthInfo;
use secrecy::ExposeSecret;
use tokio_rustls::rustls::client::danger::{
    HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier,
};
use tokio_rustls::rustls::client::{WebPkiServerVerifier, verify_server_name};
use tokio_rustls::rustls::crypto::ring::sign::any_supported_type;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use tokio_rustls::rustls::sign::CertifiedKey;
use tokio_rustls::rustls::{
    ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};

use super::kubeconfig::{Context, data_or_file, unusable};
use text::{Message, msg};

/// How rustls refuses a certificate that is its own authority. It has found it in date by then.
const COMPLAINT: &str = "CaUsedAsEndEntity";

/// Also trusts a server whose certificate is its own authority, as `openssl req -x509` makes them,
/// if the kubeconfig names that very certificate.
#[derive(Debug)]
struct Pinned {
    certificates: Vec<CertificateDer<'static>>,
    usual: Arc<WebPkiServerVerifier>,
}

/// Whom to trust. It has no client certificate yet.
pub fn client_config(Context { server, cluster, .. }: &Context) -> Result<ClientConfig, Message> {
    const FIELD: &str = "certificate-authority";
    let data = cluster.certificate_authority_data.as_deref();
    let authorities = data_or_file(FIELD, data, &cluster.certificate_authority)?;
    let authorities = authorities.map(|pem| certificates_in(&pem)).transpose();
    let authorities = authorities.map_err(|why| unusable(format!("{FIELD}: {why}")))?;

    let mut config = Config::new(server.clone());
    config.accept_invalid_certs = cluster.insecure_skip_tls_verify == Some(true);
    config.root_cert = authorities.as_ref().map(|all| all.iter().map(|own| own.to_vec()).collect());
    let mut tls = config.rustls_client_config().map_err(unusable)?;
    if let Some(certificates) = authorities.filter(|_| !config.accept_invalid_certs) {
        let (mut roots, provider) = (RootCertStore::empty(), tls.crypto_provider().clone());
        roots.add_parsable_certificates(certificates.clone());
        let usual = WebPkiServerVerifier::builder_with_provider(roots.into(), provider).build();
        let usual = usual.map_err(unusable)?;
        tls.dangerous().set_certificate_verifier(Arc::new(Pinned { certificates, usual }));
    }
    Ok(tls)
}

fn certificates_in(pem: &[u8]) -> Result<Vec<CertificateDer<'static>>, Message> {
    let all: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(pem).collect();
    all.ok().filter(|all| !all.is_empty()).ok_or_else(|| msg!("attach.no-certificate"))
}

/// The client certificate that the kubeconfig itself gives.
pub fn identity_of(user: &AuthInfo) -> Result<Option<Arc<CertifiedKey>>, Message> {
    let data = user.client_certificate_data.as_deref();
    let Some(chain) = data_or_file("client-certificate", data, &user.client_certificate)? else {
        return Ok(None);
    };
    let data = user.client_key_data.as_ref().map(ExposeSecret::expose_secret);
    identity(&chain, &data_or_file("client-key", data, &user.client_key)?.unwrap_or_default())
        .map(Some)
}

/// rustls would parse the certificate to compare its key, and cannot parse X.509 version 1, which
/// is what `openssl x509 -req` long made. Judging the certificate is the server's business.
pub fn identity(chain: &[u8], key: &[u8]) -> Result<Arc<CertifiedKey>, Message> {
    let refused = |why: Message| msg!("attach.bad-identity", why);
    let chain = certificates_in(chain).map_err(refused)?;
    let key = PrivateKeyDer::from_pem_slice(key).ok().and_then(|key| any_supported_type(&key).ok());
    let key = key.ok_or_else(|| refused(msg!("attach.no-key")))?;
    // A certificate of any version holds its public key, byte for byte.
    let is_held = |public: &[u8]| chain[0].windows(public.len()).any(|part| part == public);
    if key.public_key().is_some_and(|public| !is_held(&public)) {
        return Err(refused(msg!("attach.other-key")));
    }
    Ok(Arc::new(CertifiedKey::new(chain, key)))
}

impl ServerCertVerifier for Pinned {
    fn verify_server_cert(
        &self,
        own: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        match self.usual.verify_server_cert(own, chain, name, ocsp, now) {
            Err(error)
                if error.to_string().contains(COMPLAINT) && self.certificates.contains(own) =>
            {
                verify_server_name(&own.try_into()?, name).map(|()| ServerCertVerified::assertion())
            }
            verdict => verdict,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        own: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual.verify_tls12_signature(message, own, signed)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        own: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.usual.verify_tls13_signature(message, own, signed)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.usual.supported_verify_schemes()
    }
}
