//! Starting a hook, and seeing a `postStart` hook through.

use k8s_openapi::api::core::v1::LifecycleHandler;

use super::PodSync;
use super::probes::Verdict;
use super::start::NotRunning::{self, Busy};
use crate::informer::EventType::{Normal, Warning};
use crate::node::container::{Kill, LONGEST_INIT};
use crate::node::process::{Process, Running};
use api::kinds::Spec;
use api::time::seconds;
use api::{Items, Meta, Time};
use text::msg;

impl PodSync<'_, '_> {
    /// What is left of the hook to wait for. Fails with what went wrong.
    pub(in crate::node) fn begin_hook(
        &mut self,
        index: usize,
        hook: &LifecycleHandler,
    ) -> Result<Option<Running>, String> {
        if let Some(sleep) = &hook.sleep {
            return Ok(Some(Running { pid: None, until: self.pass.now + seconds(sleep.seconds) }));
        }
        if let Some(get) = &hook.http_get {
            // Any answer will do, whatever its status.
            return match self.http_get(get, self.spec(index), "kube-lifecycle/1.34") {
                Verdict::Fail(why) | Verdict::Error(why) if !why.starts_with("HTTP") => Err(why),
                _ => Ok(None),
            };
        }
        let Some(exec) = &hook.exec else { return Ok(None) };
        let started = self.inside(index, |process: &mut Process, around| {
            process.begin_action(exec.command.items(), around)
        });
        Ok(started.transpose()?.map(|pid| Running { pid: Some(pid), until: Time::NEVER }))
    }

    /// The hook runs beside the container's command, and holds up the rest of the sync.
    pub(super) fn post_start(&mut self, index: usize) -> Result<(), NotRunning> {
        let spec = self.spec(index);
        let Some(hook) = spec.lifecycle.as_ref().and_then(|it| it.post_start.as_ref()) else {
            return Ok(());
        };
        self.pass.act(msg!("kubelet.post-start", name = spec.name, pod = self.pod.short_name()));
        match (self.begin_hook(index, hook), &mut self.worker.containers[index].process) {
            (Ok(running), Some(process)) => process.post_start = running,
            (failed, _) => return self.fail_post_start(index, failed.err().unwrap_or_default()),
        }
        self.await_post_start(index)
    }

    pub(super) fn await_post_start(&mut self, index: usize) -> Result<(), NotRunning> {
        let (now, pod) = (self.pass.now, self.pod.short_name());
        let Some(process) = &mut self.worker.containers[index].process else { return Ok(()) };
        let Some(hook) = process.post_start else { return Ok(()) };
        if now < hook.until
            && process.is_running(now)
            && !hook.pid.is_some_and(|pid| process.has_ended(pid))
        {
            // `settle` does not wait for ever for a hook that never ends.
            let patience = Some(process.started + LONGEST_INIT).filter(|&end| now < end);
            self.worker.outcome_published |= patience.is_none();
            return Err(Busy(
                hook.until.min(patience.unwrap_or(Time::NEVER)),
                msg!("kubelet.hook-over", pod),
            ));
        }
        process.post_start = None;
        match hook.pid.and_then(|pid| process.end_action(pid)).filter(|action| action.status != 0) {
            Some(action) => self.fail_post_start(
                index,
                format!("exited with {}: {}", action.status, action.output),
            ),
            None => Ok(()),
        }
    }

    fn fail_post_start(&mut self, index: usize, why: String) -> Result<(), NotRunning> {
        let (name, pod) = (&self.spec(index).name, self.pod.short_name());
        self.pass.observe(msg!("kubelet.hook-failed", hook = "postStart", name));
        self.event(index, Warning, "FailedPostStartHook", "PostStartHook failed".into());
        self.event(index, Normal, "Killing", "FailedPostStartHook".into());
        self.pass.act(msg!("kubelet.kill-hook", name, pod));
        self.stop_container(
            index,
            seconds(self.pod.spec().termination_grace_period_seconds.unwrap_or(0)),
            false,
        );
        let container = &mut self.worker.containers[index];
        (container.killed, container.failure) =
            (Some(Kill::Hook), Some(("PostStartHookError", why)));
        self.sync_container(index)
    }
}
