//! Work that takes long, such as saving or replaying a run: how the person sees it get on, and stops it.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use text::{Message, msg};

static STEPS_TAKEN: AtomicU64 = AtomicU64::new(0);
static IS_INTERRUPTED: OnceLock<fn() -> bool> = OnceLock::new();

/// By all clusters together, copies and replays included.
pub fn steps_taken() -> u64 {
    STEPS_TAKEN.load(Relaxed)
}

pub(crate) fn count_a_step() {
    STEPS_TAKEN.fetch_add(1, Relaxed);
}

/// Gives the function that says whether the person has interrupted the work in hand. Once it has
/// said so, it must go on saying so until that work has returned.
pub fn listen_to(is_interrupted: fn() -> bool) {
    IS_INTERRUPTED.get_or_init(|| is_interrupted);
}

/// Long work asks this between two steps.
pub fn may_go_on() -> Result<(), Message> {
    match IS_INTERRUPTED.get().is_some_and(|is_interrupted| is_interrupted()) {
        true => Err(msg!("progress.interrupted")),
        false => Ok(()),
    }
}
