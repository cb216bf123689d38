//! The first process of another container, as a container that shares its processes sees it.

use sh::{Context, Next, Outcome, Pid, Program, Signal};

use super::Process;

const FIRST: Pid = 1;

/// It does nothing but keep the signals that are meant for the real one.
#[derive(Clone, Default)]
pub(super) struct Target(Vec<Signal>);

impl Program for Target {
    fn run(&mut self, _: &mut Context) -> Outcome {
        Ok(Next::Wait(None))
    }

    fn catch(&mut self, signal: Signal) -> bool {
        self.0.push(signal);
        true
    }
}

impl Process {
    /// They must outlast the table, which goes when the container's own command ends.
    pub(super) fn collect_signals_for_target(&mut self) {
        if let Some(Target(signals)) = self.table.program_mut(FIRST) {
            self.signals_for_target
                .extend(signals.drain(..).filter(|_| self.setup.target.is_some()));
        }
    }

    pub(in crate::node) fn signal(&mut self, signal: Signal) {
        if !self.behaviour.has(|image| image.ignores_sigterm) {
            self.table.signal(self.main, signal);
        }
    }
}
