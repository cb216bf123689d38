//! Stopping a container: its `preStop` hook, then its stop signal, then SIGKILL.

use std::time::Duration;

use sh::Signal;

use super::{Exit, Process, Running};
use api::Time;

/// SIGKILL never follows the stop signal sooner than this.
const SHORTEST_GRACE: Duration = Duration::from_secs(2);

#[derive(Clone, Debug)]
pub struct Stopping {
    began: Time,
    /// The end of the grace period.
    deadline: Time,
    hook: Option<Running>,
    /// A sidecar waits for the containers after it.
    is_held: bool,
    signalled: Option<Time>,
    has_failed_hook: bool,
    /// Set when there may be something to do at once.
    is_due: bool,
}

impl Stopping {
    fn end(&self) -> Time {
        self.deadline.max(self.signalled.unwrap_or(self.deadline) + SHORTEST_GRACE)
    }

    pub(super) fn next_wake(&self) -> Time {
        match self.hook {
            _ if self.is_due => self.began,
            _ if self.signalled.is_some() => self.end(),
            hook => hook.map_or(self.deadline, |hook| hook.until.min(self.deadline)),
        }
    }
}

impl Process {
    pub(in crate::node) fn is_stopping(&self) -> bool {
        self.stopping.is_some()
    }

    /// When it has stopped at the latest.
    pub(in crate::node) fn stops_by(&self) -> Option<Time> {
        self.stopping.as_ref().map(|stopping| stopping.end())
    }

    pub(in crate::node) fn stop(
        &mut self,
        hook: Option<Running>,
        grace: Duration,
        is_held: bool,
        now: Time,
    ) {
        let (deadline, signalled) = (now + grace, None);
        let stopping = Stopping {
            began: now,
            deadline,
            hook,
            is_held,
            signalled,
            has_failed_hook: false,
            is_due: true,
        };
        self.stopping = Some(stopping.into());
    }

    /// A second deletion may shorten the grace period, and never lengthens it.
    pub(in crate::node) fn shorten_grace(&mut self, grace: Duration) {
        if let Some(stopping) = &mut self.stopping {
            stopping.deadline = stopping.deadline.min(stopping.began + grace);
        }
    }

    pub(in crate::node) fn release(&mut self) {
        if let Some(stopping) = self.stopping.as_mut().filter(|stopping| stopping.is_held) {
            (stopping.is_held, stopping.is_due) = (false, true);
        }
    }

    pub(in crate::node) fn has_failed_hook(&self) -> bool {
        self.stopping.as_ref().is_some_and(|stopping| stopping.has_failed_hook)
    }

    /// Says so only once.
    pub(in crate::node) fn take_failed_hook(&mut self) -> bool {
        self.stopping.as_mut().is_some_and(|stopping| std::mem::take(&mut stopping.has_failed_hook))
    }

    pub(super) fn notice_hook(&mut self) {
        let hook = self.stopping.as_ref().and_then(|stopping| stopping.hook?.pid);
        if let (true, Some(stopping)) =
            (hook.is_some_and(|pid| self.has_ended(pid)), &mut self.stopping)
        {
            stopping.is_due = true;
        }
    }

    pub(super) fn go_on_stopping(&mut self, now: Time) {
        let Some(mut stopping) = self.stopping.take() else { return };
        let is_late = now >= stopping.deadline;
        let is_over = |hook: &mut Running| {
            is_late || now >= hook.until || hook.pid.is_some_and(|it| self.has_ended(it))
        };
        if let Some(pid) = stopping.hook.take_if(is_over).and_then(|hook| hook.pid) {
            stopping.has_failed_hook =
                self.end_action(pid).is_some_and(|action| action.status != 0);
        }
        if stopping.signalled.is_none() && stopping.hook.is_none() && (!stopping.is_held || is_late)
        {
            stopping.signalled = Some(now);
            // What has hung still dies of a signal.
            self.is_hung = false;
            self.table.renew_budget(self.main);
            self.signal(self.behaviour.stop_signal());
        }
        if stopping.signalled.is_some() && now >= stopping.end() {
            self.end(Exit::new(now, Signal::KILL.status()));
        }
        stopping.is_due = false;
        self.stopping = Some(stopping);
    }
}
