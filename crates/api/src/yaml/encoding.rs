//! Bytes to text, however an editor or a shell saved them.

use super::MAX_BYTES;
use text::{Message, msg};

/// Reads UTF-8 or UTF-16, drops byte order marks and turns every line ending into `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Message> {
    decode_up_to(MAX_BYTES, bytes)
}

pub fn decode_up_to(limit: usize, bytes: &[u8]) -> Result<String, Message> {
    if bytes.len() > limit {
        return Err(msg!("yaml.too-large", limit = limit >> 20));
    }
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let valid = &bytes[..error.utf8_error().valid_up_to()];
            msg!("yaml.not-unicode", line = valid.split(|&byte| byte == b'\n').count())
        })?,
    };
    // Files joined with `cat` carry a mark at the start of each part.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace("\n\u{feff}", "\n");
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Message> {
    let mut text = String::new();
    let (pairs, _) = bytes.as_chunks();
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let broken = |_| msg!("yaml.not-unicode", line = text.split('\n').count());
        text.push(decoded.map_err(broken)?);
    }
    Ok(text)
}
