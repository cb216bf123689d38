//! The lines at the prompt that have left something running, so that a later line can `kill %1`.

use std::sync::{Arc, Weak};

/// Oldest first. Each job holds its own ticket, so one that has ended drops out by itself.
#[derive(Clone, Debug, Default)]
pub struct Background(Vec<Weak<()>>);

impl Background {
    pub(super) fn add(&mut self) -> Arc<()> {
        let ticket = Arc::default();
        self.0.push(Arc::downgrade(&ticket));
        ticket
    }

    pub(super) fn has(&self, ticket: &Arc<()>) -> bool {
        self.0.iter().any(|known| known.as_ptr() == Arc::as_ptr(ticket))
    }

    /// The place of the one that `%1` or `%%` names.
    pub fn find(&self, word: &str) -> Option<usize> {
        let mut running = (0..self.0.len()).filter(|&index| self.0[index].strong_count() > 0);
        match word.strip_prefix('%')? {
            "" | "%" | "+" => running.next_back(),
            number => running.nth(number.parse::<usize>().ok()?.checked_sub(1)?),
        }
    }

    pub fn stop(&mut self, word: &str) {
        if let Some(index) = self.find(word) {
            self.0.remove(index);
        }
    }
}

/// A rewind stops every job, so there is nothing here to put back.
impl PartialEq for Background {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
