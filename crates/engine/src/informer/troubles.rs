//! What can be wrong with one controller. These outlast a restart, as a bad network would.

use std::time::Duration;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Troubles {
    /// Its watch will break at the next event, and stay broken for this long.
    pub drop: Option<Duration>,
    /// Events take this much longer to reach it.
    pub delay: Option<Duration>,
    pub duplicate: bool,
    /// It will crash after so many more writes.
    pub interrupt: Option<u32>,
    /// Someone else will write just before its next update.
    pub conflict: bool,
    pub no_expectations: bool,
}

/// A change to [`Troubles`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    Drop(Duration),
    Delay(Option<Duration>),
    Duplicate(bool),
    Interrupt(u32),
    Conflict,
    Expectations(bool),
    Mend,
}

impl Troubles {
    pub fn add(&mut self, trouble: Trouble) {
        match trouble {
            Trouble::Drop(span) => self.drop = Some(span),
            Trouble::Delay(span) => self.delay = span,
            Trouble::Duplicate(is_on) => self.duplicate = is_on,
            Trouble::Interrupt(writes) => self.interrupt = Some(writes),
            Trouble::Conflict => self.conflict = true,
            Trouble::Expectations(are_on) => self.no_expectations = !are_on,
            Trouble::Mend => *self = Self::default(),
        }
    }
}
