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
