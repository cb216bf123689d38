//! All that looks random: names, uids, jitter and tie-breaks.
//!
//! Each is a hash of the seed and of what it is for. With no shared stream to draw from, one
//! choice cannot disturb another.

/// Kubernetes leaves out vowels, so that no generated name spells a word.
const ALPHABET: &[u8] = b"bcdfghjklmnpqrstvwxz2456789";

#[derive(Clone, Copy, Debug)]
pub struct Seed(u64);

impl Seed {
    pub fn new(seed: u64) -> Self {
        Self(0).nth(seed)
    }

    /// The seed for one purpose or object (FNV-1a).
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
        (0..words).map(|i| format!("{:016x}", self.nth(i).0)).collect()
    }

    pub fn uid(self) -> String {
        let x = self.hex(2);
        format!("{}-{}-4{}-a{}-{}", &x[..8], &x[8..12], &x[13..16], &x[17..20], &x[20..])
    }
}

/// A `pod-template-hash`: shaped like the real one, whose input is a dump of Go's own structs.
pub fn template_hash(template: &str, collisions: i32) -> String {
    let number = Seed::new(collisions.unsigned_abs().into()).of(template).below(1 << 32);
    let letter = |digit: u8| char::from(ALPHABET[usize::from(digit) % ALPHABET.len()]);
    format!("{number:06}").bytes().map(letter).collect()
}
