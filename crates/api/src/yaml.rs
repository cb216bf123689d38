//! Text to JSON values and back, the way kubectl reads and writes YAML.
//!
//! kubectl speaks YAML 1.1 and the parsers here speak 1.2, so this module puts back what differs.

mod compose;
mod document;
mod encoding;
mod events;
mod file;
mod lookalikes;
mod read;
mod scalar;
mod write;

pub use document::Document;
pub use encoding::{decode, decode_up_to};
pub use file::{Mistake, read, read_one, syntax_hint, typed};
pub use lookalikes::lookalike;
pub use read::{Error, documents, documents_with, value};
pub use scalar::Booleans;
pub use write::write;

/// The most text that one file may hold. A large Helm chart renders to about 3 MB.
pub const MAX_BYTES: usize = 16 << 20;
