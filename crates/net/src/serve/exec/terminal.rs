//! What the kernel does between a keyboard and a program. A client with a tty sends each key as it
//! is pressed, and shows only what comes back.

use sh::Signal;
use unicode_width::UnicodeWidthStr;

/// As on Linux, what is typed past this is lost.
const LONGEST_LINE: usize = 4095;
const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const CTRL_H: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
const ESCAPE: u8 = 0x1b;
const CTRL_BACKSLASH: u8 = 0x1c;
const BACKSPACE: u8 = 0x7f;

pub enum Entered {
    /// With its newline, unless Ctrl-D sent it.
    Line(Vec<u8>),
    Signal(Signal),
    End,
}

#[derive(Default)]
pub struct Terminal {
    line: Vec<u8>,
    sequence: Sequence,
    previous_key: u8,
}

/// How far an escape sequence has come, such as that of an arrow key.
#[derive(Clone, Copy, Default)]
enum Sequence {
    #[default]
    None,
    Begun,
    Parameters,
}

impl Terminal {
    /// Adds to `echo` what the key shows.
    pub fn press(&mut self, key: u8, echo: &mut Vec<u8>) -> Option<Entered> {
        let previous_key = std::mem::replace(&mut self.previous_key, key);
        match (std::mem::take(&mut self.sequence), key) {
            (_, ESCAPE) => self.sequence = Sequence::Begun,
            (Sequence::Begun, b'[' | b'O') | (Sequence::Parameters, b' '..=b'?') => {
                self.sequence = Sequence::Parameters
            }
            (Sequence::Begun | Sequence::Parameters, b' '..=b'~') => {}
            (_, b'\n') if previous_key == b'\r' => {}
            (_, b'\r' | b'\n') => {
                echo.extend(b"\r\n");
                self.line.push(b'\n');
                return Some(Entered::Line(std::mem::take(&mut self.line)));
            }
            (_, CTRL_D) if self.line.is_empty() => return Some(Entered::End),
            (_, CTRL_D) => return Some(Entered::Line(std::mem::take(&mut self.line))),
            (_, CTRL_C | CTRL_BACKSLASH) => {
                echo.extend([b'^', key + b'@']);
                self.line.clear();
                return Some(Entered::Signal(if key == CTRL_C {
                    Signal::INT
                } else {
                    Signal::QUIT
                }));
            }
            (_, BACKSPACE | CTRL_H) => {
                let is_first_byte = |byte: &u8| byte & 0xc0 != 0x80;
                self.erase_from(self.line.iter().rposition(is_first_byte).unwrap_or(0), echo)
            }
            (_, CTRL_W) => {
                let space = self.line.trim_ascii_end().iter().rposition(u8::is_ascii_whitespace);
                self.erase_from(space.map_or(0, |index| index + 1), echo)
            }
            (_, CTRL_U) => self.erase_from(0, echo),
            (_, b'\t' | b' '..) if self.line.len() < LONGEST_LINE => {
                self.line.push(key);
                // A tab's width depends on the prompt, so it could not be erased.
                echo.push(if key == b'\t' { b' ' } else { key });
            }
            _ => {}
        }
        None
    }

    fn erase_from(&mut self, index: usize, echo: &mut Vec<u8>) {
        let columns = String::from_utf8_lossy(&self.line.split_off(index)).width();
        echo.extend(b"\x08 \x08".repeat(columns));
    }
}
