//! Outcomes as a line of a recording: JSON, compressed with zlib, in base64.

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};

use super::header::damaged;
use engine::cluster::Outcome;
use text::{Message, Sentences, msg};

const COMPRESSION: u8 = 3;

#[derive(Deserialize, Serialize)]
pub(super) struct Chunk {
    outcomes: String,
    /// How many steps it holds. The first chunk holds none, but the objects that the run began with.
    pub steps: u64,
}

impl Chunk {
    pub fn pack(mut outcomes: Vec<Outcome>, steps: u64) -> Self {
        let mut sentences = Sentences::new();
        for message in outcomes.iter_mut().flat_map(Outcome::messages) {
            message.list_sentences(&mut sentences);
        }
        // A piece at a time, since the JSON of a few large steps can run to tens of megabytes.
        let (mut compressor, mut packed) = (CompressorOxide::default(), Vec::new());
        compressor.set_format_and_level(DataFormat::Zlib, COMPRESSION);
        let mut add = |json: &str, flush| {
            compress_to_output(&mut compressor, json.as_bytes(), flush, |bytes| {
                packed.extend_from_slice(bytes);
                true
            });
        };
        add(&format!("[{},[", to_json(&sentences)), TDEFLFlush::None);
        for (index, outcome) in outcomes.into_iter().enumerate() {
            if index > 0 {
                add(",", TDEFLFlush::None);
            }
            add(&to_json(&outcome), TDEFLFlush::None);
        }
        add("]]", TDEFLFlush::Finish);
        Self { outcomes: BASE64_STANDARD.encode(packed), steps }
    }

    /// What it takes is deducted from `room`, since a small file can unpack to a huge one.
    pub fn unpack(&self, room: &mut usize) -> Result<Vec<Outcome>, Message> {
        let packed = BASE64_STANDARD.decode(&self.outcomes).map_err(|error| damaged(&error))?;
        let json = decompress_to_vec_zlib_with_limit(&packed, *room)
            .map_err(|error| msg!("recording.damaged", why = error.to_string()))?;
        *room -= json.len();
        let (sentences, mut outcomes): (Sentences, Vec<Outcome>) =
            serde_json::from_slice(&json).map_err(|error| damaged(&error))?;
        for message in outcomes.iter_mut().flat_map(Outcome::messages) {
            message.fall_back_on(&sentences);
        }
        Ok(outcomes)
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("an outcome is plain data")
}
