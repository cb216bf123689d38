//! Signals, by their numbers on Linux.

const NAMES: [&str; 32] = [
    "EXIT", "HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "BUS", "FPE", "KILL", "USR1", "SEGV",
    "USR2", "PIPE", "ALRM", "TERM", "STKFLT", "CHLD", "CONT", "STOP", "TSTP", "TTIN", "TTOU",
    "URG", "XCPU", "XFSZ", "VTALRM", "PROF", "WINCH", "IO", "PWR", "SYS",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signal(u8);

impl Signal {
    /// No signal: `trap` means the end of the shell by it, and `kill` only asks if the process is there.
    pub const EXIT: Self = Self(0);
    pub const HUP: Self = Self(1);
    pub const INT: Self = Self(2);
    pub const QUIT: Self = Self(3);
    pub const KILL: Self = Self(9);
    pub const PIPE: Self = Self(13);
    pub const TERM: Self = Self(15);

    /// From `TERM`, `SIGTERM` or `15`.
    pub fn parse(text: &str) -> Option<Self> {
        let name = text.to_uppercase();
        let named = NAMES.iter().position(|known| *known == name.trim_start_matches("SIG"));
        let number = named.or(text.parse().ok()).filter(|&number| number < NAMES.len())?;
        Some(Self(number as u8))
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    /// The exit status of a process that it has ended.
    pub fn status(self) -> i32 {
        128 + i32::from(self.0)
    }

    /// Whether it ends a process that does not handle it.
    pub(crate) fn is_fatal(self) -> bool {
        !matches!(self.0, 0 | 17..=23 | 28)
    }
}
