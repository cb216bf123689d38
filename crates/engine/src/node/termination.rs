//! The end of a pod: stop its containers gracefully, report how they ended, and only then let the
//! object go.

use super::container::Role;
use super::eviction::EVICTED;
use super::sync::{PodSync, ignore_unreachable};
use super::worker::{Blocked, Ending};
use crate::informer::EventType;
use api::kinds::Spec;
use api::time::seconds;
use api::{DeleteOptions, Key, Meta, Status, Time};
use text::msg;

impl PodSync<'_, '_> {
    pub fn terminate(&mut self) -> Result<(), Status> {
        let (now, pod) = (self.pass.now, self.pod.short_name());
        if self.worker.is_running(now) {
            let until = self.stop_containers();
            self.worker.blocked =
                Some(Blocked { until, why: msg!("kubelet.stopped", pod), cursor: 0 });
            let deadline = self.pod.metadata.deletion_timestamp.as_ref();
            self.worker.waiting =
                deadline.map(|deadline| (Time::from(deadline).max(until), msg!("countdown.grace")));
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
            let deleted =
                self.pass.delete(&Key::of(self.pod), &options, msg!("kubelet.remove", pod));
            return ignore_unreachable(deleted);
        }
        Ok(())
    }

    /// All at once, except that each sidecar outlives the containers after it. Returns the last exit.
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
        let mut last_exit = now;
        for index in (0..self.worker.containers.len()).rev() {
            let (spec, container) = (self.spec(index), &mut self.worker.containers[index]);
            let from = if container.role == Role::Sidecar { last_exit } else { now };
            let Some(process) =
                container.process.as_mut().filter(|process| process.is_running(now))
            else {
                continue;
            };
            let is_news = !process.is_stopping();
            last_exit = last_exit.max(process.stop(spec, grace.saturating_sub(from - now), from));
            if is_news {
                let (name, pod) = (&spec.name, self.pod.short_name());
                self.pass.compare(msg!("kubelet.grace", grace));
                self.pass.act(
                    match spec.lifecycle.as_ref().and_then(|lifecycle| lifecycle.pre_stop.as_ref())
                    {
                        Some(_) => msg!("kubelet.pre-stop", name, pod),
                        None => msg!("kubelet.sigterm", name, pod),
                    },
                );
                self.event(
                    index,
                    EventType::Normal,
                    "Killing",
                    format!("Stopping container {name}"),
                );
            }
        }
        last_exit
    }
}
