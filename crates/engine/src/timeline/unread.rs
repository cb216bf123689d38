//! The writes of a run, for someone outside who follows it.

use super::Timeline;
use api::Change;

/// A follower who is further behind than this must start again.
pub const MOST_CHANGES: usize = 4096;

/// `None` until someone asks, and again once the run has left the path that they were following.
#[derive(Default)]
pub(super) struct UnreadChanges(Option<Vec<Change>>);

/// A copy is another run.
impl Clone for UnreadChanges {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl UnreadChanges {
    pub fn add(&mut self, written: &[Change]) {
        if let Some(changes) = &mut self.0 {
            changes.extend_from_slice(written);
        }
        self.0.take_if(|changes| changes.len() > MOST_CHANGES);
    }
}

impl Timeline {
    /// Every write since this was last called, unless the run has been rewound or has raced ahead.
    pub fn take_changes(&mut self) -> Option<Vec<Change>> {
        self.unread.0.replace(Vec::new())
    }
}
