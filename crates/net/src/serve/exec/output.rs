//! What a program prints, as its client gets it.

use sh::Printed;

use super::channels::{STDERR, STDOUT};
use super::session::Opening;
use text::{msg, printable};

const CLEAR_SCREEN: &[u8] = b"\x1b[H\x1b[2J";

/// Bytes, each with their channel.
pub type Chunks = Vec<(u8, Vec<u8>)>;

pub struct Output {
    has_tty: bool,
    /// `kubectl cp` reads one, and needs every byte as it is.
    is_archive: bool,
    /// For each of the two channels, the start of a character whose end is still to come.
    unfinished: [Vec<u8>; 2],
    has_disarmed: bool,
}

impl Output {
    pub fn new(opening: &Opening) -> Self {
        Self {
            has_tty: opening.exec.has_tty,
            is_archive: opening.exec.command.first().is_some_and(|name| name == "tar"),
            unfinished: Default::default(),
            has_disarmed: false,
        }
    }

    pub fn add(&mut self, printed: Printed, chunks: &mut Chunks) {
        let (channel, bytes) = match printed {
            Printed::Out(bytes) => (STDOUT, bytes),
            Printed::Err(bytes) => (STDERR, bytes),
            Printed::Note(words) => {
                (STDERR, format!("note: {}\n", printable(&words.in_english())).into())
            }
            Printed::Clear if self.has_tty => (STDOUT, CLEAR_SCREEN.into()),
            Printed::Clear => return,
        };
        if self.has_tty {
            let lines = Vec::from_iter(bytes.split(|&byte| byte == b'\n'));
            chunks.push((STDOUT, lines.join(&b"\r\n"[..])));
        } else if self.is_archive && channel == STDOUT {
            chunks.push((channel, bytes));
        } else {
            self.add_disarmed(channel, bytes, chunks);
        }
    }

    fn add_disarmed(&mut self, channel: u8, bytes: Vec<u8>, chunks: &mut Chunks) {
        let unfinished = &mut self.unfinished[usize::from(channel == STDERR)];
        let mut bytes = [std::mem::take(unfinished), bytes].concat();
        let tail = bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
        if str::from_utf8(tail).is_err_and(|error| error.error_len().is_none()) {
            *unfinished = bytes.split_off(bytes.len() - tail.len());
        }
        let text = String::from_utf8_lossy(&bytes);
        let safe = Vec::from_iter(text.split("\r\n").map(printable)).join("\r\n").into_bytes();
        self.has_disarmed |= safe != bytes;
        chunks.push((channel, safe));
    }

    /// Output that is not what was printed may be on its way to a file, so the client is told.
    pub fn finish(&mut self, chunks: &mut Chunks) {
        if self.has_disarmed || self.unfinished.iter().any(|bytes| !bytes.is_empty()) {
            self.unfinished = Default::default();
            self.add(Printed::Note(msg!("serve.disarmed")), chunks);
        }
    }
}
