//! Bytes to text, however an editor or a shell saved them.

use encoding_rs::UTF_8;

use super::MAX_BYTES;
use text::{Message, msg};

/// Reads UTF-8, or UTF-16 that has a byte order mark, as kubectl does. Lines come to end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, Message> {
    decode_up_to(MAX_BYTES, bytes)
}

pub fn decode_up_to(limit: usize, bytes: &[u8]) -> Result<String, Message> {
    if bytes.len() > limit {
        return Err(msg!("yaml.too-large", limit = limit >> 20));
    }
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    // UTF-16 without a mark can pass for UTF-8, with a NUL beside each letter.
    let is_bad = |c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER);
    if let Some(offset) = text.find(is_bad) {
        return Err(msg!("yaml.not-unicode", line = text[..offset].split('\n').count()));
    }
    // Files joined with `cat` carry a mark at the start of each part.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace("\n\u{feff}", "\n");
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
