//! Whether a certificate and a private key belong together, in the words of Go's `X509KeyPair`.

use pem::Pem;

const VERSION_TAG: u8 = 0xa0;
const ED25519_KEY_BYTES: usize = 32;

pub fn check(certificate: &[u8], key: &[u8]) -> Result<(), &'static str> {
    let blocks = |text| pem::parse_many(text).unwrap_or_default();
    let (certificates, keys) = (blocks(certificate), blocks(key));
    let is_key = |block: &&Pem| block.tag().ends_with("PRIVATE KEY");
    let is_certificate = |block: &&Pem| block.tag() == "CERTIFICATE";
    let certificate = certificates.iter().find(is_certificate).ok_or(match certificates.first() {
        Some(block) if is_key(&block) => {
            "failed to find certificate PEM data in certificate input, but did find a private key; PEM inputs may have been switched"
        }
        _ => "failed to find any PEM data in certificate input",
    })?;
    let key = keys.iter().find(is_key).ok_or(match keys.first() {
        Some(block) if is_certificate(&block) => {
            "found a certificate rather than a key in the PEM for the private key"
        }
        _ => "failed to find any PEM data in key input",
    })?;
    let public = public_key(certificate.contents()).ok_or("failed to parse certificate")?;
    // The file of an RSA or an ECDSA key holds its public part too. That of an Ed25519 key does not.
    let holds_public = key.contents().windows(public.len()).any(|window| window == public);
    match holds_public || public.len() == ED25519_KEY_BYTES {
        true => Ok(()),
        false => Err("private key does not match public key"),
    }
}

/// The point of an elliptic key, or the modulus and exponent of an RSA key.
fn public_key(certificate: &[u8]) -> Option<&[u8]> {
    let (_, signed) = elements(elements(certificate).next()?.1).next()?;
    let (_, key_info) = elements(signed).filter(|(tag, _)| *tag != VERSION_TAG).nth(5)?;
    let bits = elements(key_info).nth(1)?.1.get(1..)?;
    let key = match bits {
        [0x30, ..] if bits.len() != ED25519_KEY_BYTES => elements(bits).next()?.1,
        _ => bits,
    };
    (!key.is_empty()).then_some(key)
}

/// The tag and the content of each DER element in a row.
fn elements(mut der: &[u8]) -> impl Iterator<Item = (u8, &[u8])> {
    std::iter::from_fn(move || {
        let (&[tag, first], rest) = der.split_first_chunk()?;
        let (length, rest) = match first {
            ..0x80 => (first.into(), rest),
            _ => {
                let (digits, rest) = rest.split_at_checked((first & 0x7f).into())?;
                (digits.iter().fold(0, |length, &digit| length << 8 | usize::from(digit)), rest)
            }
        };
        let content;
        (content, der) = rest.split_at_checked(length)?;
        Some((tag, content))
    })
}
