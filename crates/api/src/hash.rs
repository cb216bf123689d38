//! All that looks random: names, uids, jitter and tie-breaks.
//!
//! Each is a hash of the seed and of what it is for. With no shared stream to draw from, one
//! choice cannot disturb another.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Time;

/// Kubernetes leaves out vowels, so that no generated name spells a word.
const ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";

#[derive(Clone, Copy, Debug)]
pub struct Seed(u64);

impl Seed {
    pub fn new(seed: u64) -> Self {
        Self(0).nth(seed)
    }

    /// The seed for one purpose or object (FNV-1a).
    #[inline]
    pub fn of(self, text: &str) -> Self {
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Self(text.bytes().fold(self.0, step)).nth(0)
    }

    /// The seed for one of many (SplitMix64).
    pub fn nth(self, index: u64) -> Self {
        let mut x = self.0.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(x ^ (x >> 31))
    }

    pub fn below(self, bound: u64) -> u64 {
        self.0 % bound
    }

    /// The five characters that end a generated name.
    pub fn suffix(self) -> String {
        (0..5)
            .map(|i| char::from(ALPHABET[self.nth(i).below(ALPHABET.len() as u64) as usize]))
            .collect()
    }

    /// `16 * words` hexadecimal digits.
    pub fn hex(self, words: u64) -> String {
        let digits = |word: u64| -> [u8; 16] {
            std::array::from_fn(|place| {
                b"0123456789abcdef"[(word >> (60 - 4 * place) & 15) as usize]
            })
        };
        let all = Vec::from_iter((0..words).map(|i| digits(self.nth(i).0)));
        String::from_utf8(all.into_flattened()).expect("they are digits")
    }

    pub fn uid(self) -> String {
        let x = self.hex(2);
        [&x[..8], "-", &x[8..12], "-4", &x[13..16], "-a", &x[17..20], "-", &x[20..]].concat()
    }
}

/// A `pod-template-hash`: shaped like the real one, whose input is a dump of Go's own structs.
fn template_hash(template: &str, collisions: i32) -> String {
    let number = Seed::new(collisions.unsigned_abs().into()).of(template).below(1 << 32);
    let letter = |digit: u8| char::from(ALPHABET[usize::from(digit) % ALPHABET.len()]);
    format!("{number:06}").bytes().map(letter).collect()
}

/// The hashes of templates in which a recording has replaced a Secret's value. With these the pods
/// keep their names, and so their nodes.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct PinnedHashes(Arc<BTreeMap<String, String>>);

impl PinnedHashes {
    fn id(owner_uid: &str, time: Time) -> String {
        format!("{owner_uid}@{}", time.millis())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn pin(&mut self, owner_uid: &str, time: Time, hash: &str) {
        Arc::make_mut(&mut self.0).insert(Self::id(owner_uid, time), hash.into());
    }

    /// The hash of a template that its owner makes a revision of at `time`.
    pub fn of(&self, owner_uid: &str, time: Time, template: &str, collisions: i32) -> String {
        let pinned = self.0.get(&Self::id(owner_uid, time)).cloned();
        pinned.unwrap_or_else(|| template_hash(template, collisions))
    }
}

/// Whether `word` could be the end of a generated name, or a template's hash.
pub fn looks_generated(word: &str) -> bool {
    let digits = || word.bytes().all(|letter| b"bcdf456789".contains(&letter));
    match word.len() {
        5 => word.bytes().all(|letter| ALPHABET.contains(&letter)),
        6..=10 => digits(),
        _ => false,
    }
}
