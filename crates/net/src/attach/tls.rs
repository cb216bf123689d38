//! TLS on kubectl's terms, which allow two sorts of certificate that rustls by itself does not.

use std::sync::Arc;

use rustls_platform_verifier::BuilderVerifierExt;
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

use super::kubeconfig::{Cluster, bad_field, data_or_file, unusable_because};
use crate::crypto_provider;
use text::{Message, msg};

const AUTHORITY: &str = "certificate-authority";
/// How rustls refuses a certificate that is its own authority. It has checked the dates by then.
const SELF_SIGNED: &str = "CaUsedAsEndEntity";

#[derive(Debug)]
enum Verifier {
    /// Also trusts a server whose certificate is its own authority, as `openssl req -x509` makes
    /// them, if the kubeconfig names that very certificate.
    Authorities(Vec<CertificateDer<'static>>, Arc<WebPkiServerVerifier>),
    /// `insecure-skip-tls-verify`.
    Skip,
}

pub fn authority_pem(cluster: &Cluster) -> Result<Option<Vec<u8>>, Message> {
    data_or_file(AUTHORITY, &cluster.certificate_authority_data, &cluster.certificate_authority)
}

/// Whom to trust. It has no client certificate yet.
pub fn client_config(cluster: &Cluster) -> Result<ClientConfig, Message> {
    let refused = |why: Error| bad_field(AUTHORITY, why);
    let builder = ClientConfig::builder_with_provider(crypto_provider());
    let builder = builder.with_safe_default_protocol_versions().map_err(refused)?;
    let authorities = authority_pem(cluster)?.map(|pem| certificates_in(&pem));
    let verifier = match authorities.transpose().map_err(|why| unusable_because(AUTHORITY, why))? {
        _ if cluster.insecure_skip_tls_verify == Some(true) => Verifier::Skip,
        Some(certificates) => {
            let mut roots = RootCertStore::empty();
            for certificate in &certificates {
                roots.add(certificate.clone()).map_err(refused)?;
            }
            let standard =
                WebPkiServerVerifier::builder_with_provider(roots.into(), crypto_provider())
                    .build();
            Verifier::Authorities(certificates, standard.map_err(|why| bad_field(AUTHORITY, why))?)
        }
        None => {
            return Ok(builder.with_platform_verifier().map_err(refused)?.with_no_client_auth());
        }
    };
    Ok(builder
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth())
}

fn certificates_in(pem: &[u8]) -> Result<Vec<CertificateDer<'static>>, Message> {
    let all: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(pem).collect();
    all.ok().filter(|all| !all.is_empty()).ok_or_else(|| msg!("attach.no-certificate"))
}

/// rustls would parse the certificate to compare its key, and cannot parse X.509 version 1, which
/// is what `openssl x509 -req` long made. Judging the certificate is left to the server.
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

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        chain: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Verifier::Authorities(authorities, standard) = self else {
            return Ok(ServerCertVerified::assertion());
        };
        match standard.verify_server_cert(certificate, chain, name, ocsp, now) {
            Err(error)
                if error.to_string().contains(SELF_SIGNED) && authorities.contains(certificate) =>
            {
                verify_server_name(&certificate.try_into()?, name)?;
                Ok(ServerCertVerified::assertion())
            }
            verdict => verdict,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        match self {
            Verifier::Authorities(_, standard) => {
                standard.verify_tls12_signature(message, certificate, signed)
            }
            Verifier::Skip => Ok(HandshakeSignatureValid::assertion()),
        }
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        match self {
            Verifier::Authorities(_, standard) => {
                standard.verify_tls13_signature(message, certificate, signed)
            }
            Verifier::Skip => Ok(HandshakeSignatureValid::assertion()),
        }
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        use SignatureScheme::*;
        match self {
            Verifier::Authorities(_, standard) => standard.supported_verify_schemes(),
            Verifier::Skip => vec![
                ECDSA_NISTP256_SHA256,
                ECDSA_NISTP384_SHA384,
                ECDSA_NISTP521_SHA512,
                ED25519,
                RSA_PSS_SHA256,
                RSA_PSS_SHA384,
                RSA_PSS_SHA512,
                RSA_PKCS1_SHA256,
                RSA_PKCS1_SHA384,
                RSA_PKCS1_SHA512,
            ],
        }
    }
}
