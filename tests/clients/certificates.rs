//! Certificates for the mock and its users, new for each test.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use rcgen::{BasicConstraints, CertificateParams, IsCa, KeyPair, PublicKeyData, SigningKey};
use tokio_rustls::rustls::client::danger::HandshakeSignatureValid;
use tokio_rustls::rustls::pki_types::{CertificateDer, UnixTime};
use tokio_rustls::rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use tokio_rustls::rustls::{
    DigitallySignedStruct, DistinguishedName, Error, ServerConfig, SignatureScheme,
};

/// The certificate as PEM, and a server that shows it.
pub fn self_signed_server() -> (String, ServerConfig) {
    let mut params =
        CertificateParams::new(["127.0.0.1".into(), "cluster.invalid".into()]).unwrap();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    let key = KeyPair::generate().unwrap();
    let certificate = params.self_signed(&key).unwrap();
    (certificate.pem(), server(&certificate, &key))
}

/// An authority as PEM, and a server that shows a certificate signed by it.
#[cfg(target_os = "linux")]
pub fn server_with_authority() -> (String, ServerConfig) {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    let authority =
        rcgen::CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap();
    let key = KeyPair::generate().unwrap();
    let params = CertificateParams::new(["127.0.0.1".into()]).unwrap();
    (authority.pem(), server(&params.signed_by(&key, &authority).unwrap(), &key))
}

fn server(certificate: &rcgen::Certificate, key: &KeyPair) -> ServerConfig {
    #[expect(deprecated, reason = "a mock can do without post-quantum key exchange")]
    let provider = tokio_rustls::rustls::crypto::ring::default_provider();
    let tls = ServerConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_client_cert_verifier(Arc::new(AnyClient))
        .with_single_cert(vec![certificate.der().clone()], key.serialize_der().try_into().unwrap());
    tls.unwrap()
}

pub struct ClientCertificate {
    pub der: Vec<u8>,
    pub pem: String,
    pub key: String,
}

/// rcgen makes only version 3. Version 1 is the same without the version and the extensions.
pub fn version_1() -> ClientCertificate {
    let key = KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap();
    let sequence = |parts: &[&[u8]]| element(0x30, &parts.concat());
    let ecdsa_with_sha256 = sequence(&[&element(6, &[0x2a, 0x86, 0x48, 0xce, 0x3d, 4, 3, 2])]);
    let common_name = sequence(&[&element(6, &[0x55, 4, 3]), &element(0x0c, b"learner")]);
    let name = sequence(&[&element(0x31, &common_name)]);
    let validity = sequence(&[&element(0x17, b"200101000000Z"), &element(0x17, b"491231000000Z")]);
    let (serial, public) = (element(2, &[1]), key.subject_public_key_info());
    let signed = sequence(&[&serial, &ecdsa_with_sha256, &name, &validity, &name, &public]);
    let signature = element(3, &[vec![0], key.sign(&signed).unwrap()].concat());
    let der = sequence(&[&signed, &ecdsa_with_sha256, &signature]);
    let encoded = BASE64_STANDARD.encode(&der);
    let pem = format!("-----BEGIN CERTIFICATE-----\n{encoded}\n-----END CERTIFICATE-----\n");
    ClientCertificate { der, pem, key: key.serialize_pem() }
}

fn element(tag: u8, content: &[u8]) -> Vec<u8> {
    let head = match u16::try_from(content.len()).unwrap().to_be_bytes() {
        [0, short @ ..0x80] => vec![tag, short],
        [0, low] => vec![tag, 0x81, low],
        [high, low] => vec![tag, 0x82, high, low],
    };
    [&head, content].concat()
}

/// Leaves it to the test to look at what was shown.
#[derive(Debug)]
struct AnyClient;

impl ClientCertVerifier for AnyClient {
    fn client_auth_mandatory(&self) -> bool {
        false
    }

    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        Ok(ClientCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ECDSA_NISTP256_SHA256]
    }
}
