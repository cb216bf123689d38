//! How much a tool may compute on one line of its input, where that depends on what it was told to do.

use super::inputs::Flow;
use crate::{Context, Failure, Next};
use text::msg;

const MOST_STEPS: usize = 10_000_000;
const STEPS_IN_AN_OPERATION: usize = 256;

/// A step is about what it takes to try a short regular expression on one byte.
#[derive(Clone, Default)]
pub struct Steps(usize);

impl Steps {
    pub fn take(&mut self, cx: &mut Context, steps: usize) -> Result<(), Failure> {
        let before = self.0;
        self.0 = before.saturating_add(steps);
        cx.spend(self.0 / STEPS_IN_AN_OPERATION - before / STEPS_IN_AN_OPERATION);
        if self.0 > MOST_STEPS { Err(too_many_steps()) } else { Ok(()) }
    }

    /// Starts counting again. After a hard line, the other processes get their turn.
    pub fn end_line(&mut self) -> Flow {
        let was_hard = std::mem::take(&mut self.0) > MOST_STEPS / 100;
        if was_hard { Flow::Return(Next::Again) } else { Flow::Continue }
    }
}

pub fn too_many_steps() -> Failure {
    Failure::NotSimulated(msg!("sh.too-many-steps", limit = MOST_STEPS))
}

/// For any other limit on what a tool is given, such as on how deeply it nests.
pub fn too_large(cx: &Context, limit: usize) -> Failure {
    Failure::NotSimulated(msg!("sh.too-large", name = cx.name(), limit))
}
