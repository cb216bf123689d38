//! The end of a pod: stop its containers gracefully, report how they ended, and only then let the
//! object go.

use std::time::Duration;

use super::container::Role;
use super::eviction::EVICTED;
use super::process::Process;
use super::sync::{PodSync, ignore_unreachable};
use super::worker::{Blocked, Ending};
use crate::informer::EventType;
use api::kinds::Spec;
use api::time::seconds;
use api::{DeleteOptions, Meta, Status, Time};
use text::msg;

impl PodSync<'_, '_> {
    pub fn terminate(&mut self) -> Result<(), Status> {
        let (now, pod) = (self.pass.now, self.pod.short_name());
        self.report_failed_hooks();
        if self.worker.is_running(now) {
            let until = self.stop_containers();
            self.worker.blocked =
                Some(Blocked { until, why: msg!("kubelet.stopped", pod), cursor: 0 });
            let deadline = self.pod.metadata.deletion_timestamp.as_ref();
            self.worker.waiting =
                deadline.map(|deadline| (Time::from(deadline), msg!("countdown.grace")));
            return Ok(());
        }
        if !self.worker.torn_down {
            self.notice_runtime();
            self.worker.torn_down = true;
            self.publish()?;
        } else if self.worker.is_unreported {
            self.publish()?;
        }
        if self.pod.metadata.deletion_grace_period_seconds > Some(0) {
            let options = DeleteOptions {
                grace_period: Some(0),
                uid: Some(self.pod.uid().into()),
                ..Default::default()
            };
            let deleted = self.pass.delete(self.key, &options, msg!("kubelet.remove", pod));
            return ignore_unreachable(deleted);
        }
        Ok(())
    }

    /// Every hook runs at once. A sidecar then gets its signal only once the containers after it have
    /// ended. Returns when the last will have stopped at the latest.
    fn stop_containers(&mut self) -> Time {
        let now = self.pass.now;
        let grace = self
            .pod
            .metadata
            .deletion_grace_period_seconds
            .or(self.pod.spec().termination_grace_period_seconds);
        // A node that is out of memory cannot wait.
        let is_evicted =
            matches!(&self.worker.ending, Some(Ending::Failed(reason, _)) if reason == EVICTED);
        let grace = seconds(if is_evicted { 1 } else { grace.unwrap_or(0) });
        for index in (0..self.worker.containers.len()).rev() {
            let (spec, container) = (self.spec(index), &mut self.worker.containers[index]);
            let is_held = container.role == Role::Sidecar;
            let Some(process) = container.process.as_mut().filter(|it| it.is_running(now)) else {
                continue;
            };
            if process.is_stopping() {
                process.shorten_grace(grace);
                continue;
            }
            let (name, pod, signal) =
                (&spec.name, self.pod.short_name(), process.behaviour.stop_signal().name());
            self.pass.compare(msg!("kubelet.grace", grace));
            self.pass.act(
                match spec.lifecycle.as_ref().and_then(|lifecycle| lifecycle.pre_stop.as_ref()) {
                    Some(_) => msg!("kubelet.pre-stop", name, pod),
                    None if signal == "TERM" => msg!("kubelet.sigterm", name, pod),
                    None => msg!("kubelet.stop-signal", name, pod, signal),
                },
            );
            self.event(index, EventType::Normal, "Killing", format!("Stopping container {name}"));
            self.stop_container(index, grace, is_held);
        }
        let processes =
            self.worker.containers.iter().filter_map(|container| container.process.as_ref());
        processes.filter(|it| it.is_running(now)).filter_map(Process::stops_by).max().unwrap_or(now)
    }

    pub(super) fn stop_container(&mut self, index: usize, grace: Duration, is_held: bool) {
        let hook =
            self.spec(index).lifecycle.as_ref().and_then(|lifecycle| lifecycle.pre_stop.as_ref());
        let begun =
            hook.filter(|_| !grace.is_zero()).map_or(Ok(None), |hook| self.begin_hook(index, hook));
        if begun.is_err() {
            self.report_failed_hook(index);
        }
        if let Some(process) = &mut self.worker.containers[index].process {
            process.stop(begun.unwrap_or_default(), grace, is_held, self.pass.now);
        }
    }

    pub(super) fn report_failed_hooks(&mut self) {
        for index in 0..self.worker.containers.len() {
            if self.worker.containers[index].process.as_mut().is_some_and(Process::take_failed_hook)
            {
                self.report_failed_hook(index);
            }
        }
    }

    fn report_failed_hook(&mut self, index: usize) {
        self.pass.observe(msg!(
            "kubelet.hook-failed",
            hook = "preStop",
            name = self.spec(index).name
        ));
        self.event(index, EventType::Warning, "FailedPreStopHook", "PreStopHook failed".into());
    }
}
