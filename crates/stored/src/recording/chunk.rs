//! Outcomes as a line of a recording: JSON, compressed with zlib, in base64.

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};

use super::header::damaged;
use engine::cluster::Outcome;
use text::{Message, Sentences, msg};

const COMPRESSION: u8 = 6;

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
        let json = serde_json::to_vec(&(sentences, outcomes)).expect("an outcome is plain data");
        Self { outcomes: BASE64_STANDARD.encode(compress_to_vec_zlib(&json, COMPRESSION)), steps }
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
