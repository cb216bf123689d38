//! The Job controller: run pods until enough have succeeded, or too many have failed.
//!
//! Its goal is a number of endings, which pods that are gone can no longer show. So, unlike the
//! other controllers, it keeps counts in its status, and holds each pod with a finalizer until that
//! pod is counted.

mod indexes;
mod tracking;

use std::time::Duration;

use imbl::OrdMap;
use k8s_openapi::api::batch::v1::{Job, JobCondition, JobStatus};

use super::ownership::{claim, concerned, controller_of};
use super::pod_control::{PodControl, pod_from_template};
use super::{Colour, Definition};
use crate::informer::EventType::{Normal, Warning};
use crate::informer::{Controller, Pass};
use api::kinds::{PodExt, Spec, is_indexed, job_condition};
use api::time::seconds;
use api::{
    Change, DeleteOptions, IgnoreNotFound, Items, Key, Kind, Meta, Pod, Propagation, Resource,
    Selector, Status, Store, Text, Time,
};
use text::msg;
use tracking::{Counted, TRACKING};

const FIRST_BACKOFF: Duration = Duration::from_secs(10);
const LONGEST_BACKOFF: Duration = Duration::from_secs(600);
const BURST: i32 = 500;

pub static DEFINITION: Definition = Definition {
    event_source: "job-controller",
    colour: Colour::Blue,
    ..Definition::new::<JobController>("job")
};

#[derive(Clone, Debug, Default)]
pub struct JobController {
    pods: PodControl,
    /// For each job: the failures since its last success, and the time of the last.
    streaks: OrdMap<Key, (u32, Time)>,
}

/// How a job ends: the condition that announces it, and the reason and the message.
type Ending = (&'static str, String, String);

impl Controller for JobController {
    fn watches(&self, kind: &'static Kind) -> bool {
        kind == Job::kind() || kind == Pod::kind()
    }

    fn has_expectations(&self) -> bool {
        true
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        self.pods.expectations.observe(change);
        let object = change.object();
        let mut keys = concerned::<Job>(change, cache);
        if object.key().is::<Job>() && change.new.as_ref().is_none_or(Meta::is_being_deleted) {
            self.streaks.remove(object.key());
            keys.extend(cache.dependents(object.uid()).map(|pod| pod.key().clone()));
        } else if change.new.is_some()
            && object.has_finalizer(TRACKING)
            && controller_of::<Job>(object, cache).is_none()
        {
            keys.push(object.key().clone());
        }
        keys
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        if let Some(pod) = pass.cache.get::<Pod>(key) {
            pass.observe(msg!("job.orphan", pod = pod.short_name()));
            return tracking::remove_finalizer(pass, pod);
        }
        let Some(job) = pass.cache.get::<Job>(key) else {
            pass.observe(msg!("pass.gone", name = key.name));
            return Ok(());
        };
        if let Some(end) = job_condition(job, "Complete").or(job_condition(job, "Failed")) {
            return expire(pass, job, end);
        }
        let pods: Vec<&Pod> = claim(
            pass,
            job,
            &job.spec().selector.as_ref().map(Selector::of).unwrap_or_default(),
            |_| true,
        )?;
        let Counted { mut status, endings } = tracking::count(pass, job, &pods)?;
        for has_succeeded in endings {
            let (failures, last) = self.streaks.entry(key.clone()).or_default();
            (*failures, *last) = (if has_succeeded { 0 } else { *failures + 1 }, pass.now);
        }
        let active: Vec<&Pod> = pods.iter().copied().filter(|pod| pod.is_active()).collect();
        let (succeeded, failed) = (status.succeeded.unwrap_or(0), status.failed.unwrap_or(0));
        pass.observe(msg!("job.counted", active = active.len(), succeeded, failed));

        follow_suspension(pass, job, &mut status);
        let result = match ending(pass, job, &status, &active) {
            Some(ending) => self.end(pass, job, &mut status, &active, ending),
            None if self.pods.may_act(pass, job) => self.manage(pass, job, &status, &active),
            None => Ok(()),
        };
        pass.patch_status(job, |job| job.status = Some(status)).and(result)
    }
}

/// Says whether that is news. A condition that has never held is not written down as false.
fn set_condition(
    status: &mut JobStatus,
    name: &str,
    holds: bool,
    (reason, message): (&str, &str),
    now: Time,
) -> bool {
    let value = if holds { "True" } else { "False" };
    let was = status.conditions.items().iter().find(|known| known.type_ == name);
    if !was.map_or(holds, |known| known.status != value) {
        return false;
    }
    let condition = JobCondition {
        type_: name.into(),
        status: value.into(),
        reason: Some(reason.into()),
        message: Some(message.into()),
        last_probe_time: Some(now.stamp()),
        last_transition_time: Some(now.stamp()),
    };
    let conditions = status.conditions.get_or_insert_default();
    match conditions.iter_mut().find(|known| known.type_ == name) {
        Some(old) => *old = condition,
        None => conditions.push(condition),
    }
    true
}

fn follow_suspension(pass: &mut Pass, job: &Job, status: &mut JobStatus) {
    let is_suspended = job.spec().suspend == Some(true);
    let (event, words) = if is_suspended {
        ("Suspended", ("JobSuspended", "Job suspended"))
    } else {
        ("Resumed", ("JobResumed", "Job resumed"))
    };
    let is_news = set_condition(status, "Suspended", is_suspended, words, pass.now);
    if is_news {
        pass.event(job, Normal, event, words.1.into());
    }
    if !is_suspended && (is_news || status.start_time.is_none()) {
        status.start_time = Some(pass.now.stamp());
    }
}

fn ending(pass: &mut Pass, job: &Job, status: &JobStatus, active: &[&Pod]) -> Option<Ending> {
    let decided = |name| {
        job_condition(job, name)
            .map(|known| (name, known.reason.text().into(), known.message.text().into()))
    };
    if let Some(ending) = decided("FailureTarget").or(decided("SuccessCriteriaMet")) {
        return Some(ending);
    }
    let (spec, succeeded) = (job.spec(), status.succeeded.unwrap_or(0));
    let statuses = active
        .iter()
        .filter(|pod| pod.spec().restart_policy.text() == "OnFailure")
        .map(|pod| pod.status())
        .flat_map(|status| [&status.init_container_statuses, &status.container_statuses])
        .flatten()
        .flatten();
    let restarts = statuses.map(|status| status.restart_count).fold(0, i32::saturating_add);
    let deadline = spec
        .active_deadline_seconds
        .zip(status.start_time.as_ref())
        .map(|(limit, start)| Time::from(start) + seconds(limit));
    let deadline = deadline.filter(|_| spec.suspend != Some(true));
    let (name, reason, message) = if status.failed > spec.backoff_limit
        || (restarts > 0 && Some(restarts) >= spec.backoff_limit)
    {
        ("FailureTarget", "BackoffLimitExceeded", "Job has reached the specified backoff limit")
    } else if deadline.is_some_and(|deadline| deadline <= pass.now) {
        ("FailureTarget", "DeadlineExceeded", "Job was active longer than specified deadline")
    } else if active.is_empty() && succeeded >= spec.completions.unwrap_or(1) {
        ("SuccessCriteriaMet", "CompletionsReached", "Reached expected number of succeeded pods")
    } else {
        if let Some(deadline) = deadline {
            pass.wake_at(deadline, msg!("job.deadline-due"));
            pass.count_down(deadline, msg!("countdown.job-deadline"));
        }
        return None;
    };
    Some((name, reason.into(), message.into()))
}

impl JobController {
    /// The verdict comes first, and is made final only when no pod runs any more.
    fn end(
        &mut self,
        pass: &mut Pass,
        job: &Job,
        status: &mut JobStatus,
        active: &[&Pod],
        (name, reason, message): Ending,
    ) -> Result<(), Status> {
        pass.compare(msg!("job.ending", message));
        set_condition(status, name, true, (&reason, &message), pass.now);
        active.iter().try_for_each(|pod| self.pods.delete(pass, job, pod, msg!("job.over")))?;
        if !active.is_empty() || status.terminating > Some(0) {
            return Ok(());
        }
        if name == "FailureTarget" {
            set_condition(status, "Failed", true, (&reason, &message), pass.now);
            pass.event(
                job,
                Warning,
                if reason == "DeadlineExceeded" {
                    "DeadlineExceeded"
                } else {
                    "BackoffLimitExceeded"
                },
                message,
            );
        } else {
            set_condition(status, "Complete", true, (&reason, &message), pass.now);
            status.completion_time = Some(pass.now.stamp());
            pass.event(job, Normal, "Completed", "Job completed".into());
        }
        Ok(())
    }

    fn manage(
        &mut self,
        pass: &mut Pass,
        job: &Job,
        status: &JobStatus,
        active: &[&Pod],
    ) -> Result<(), Status> {
        let (spec, succeeded, has) =
            (job.spec(), status.succeeded.unwrap_or(0), active.len() as i32);
        let wants = match spec.completions {
            _ if spec.suspend == Some(true) => 0,
            Some(all) => spec.parallelism.unwrap_or(1).min(all.saturating_sub(succeeded)).max(0),
            // The pods share a queue, and one that succeeds has found it empty.
            None if succeeded > 0 => has,
            None => spec.parallelism.unwrap_or(1),
        };
        pass.compare(msg!("job.wants", wants, has));
        for pod in active.iter().skip(wants as usize) {
            // It is let go first, so that its end is not counted as a failure.
            tracking::remove_finalizer(pass, pod)?;
            self.pods.delete(pass, job, pod, msg!("job.surplus"))?;
        }
        let leaving = status
            .terminating
            .filter(|_| spec.pod_replacement_policy.text() == "Failed")
            .unwrap_or(0);
        let gap = (wants - has - leaving).clamp(0, BURST);
        if gap == 0 || self.is_backing_off(pass, job) {
            return Ok(());
        }
        let mut open = indexes::open(status, active);
        for _ in 0..gap {
            let mut pod = pod_from_template(job, spec.template.clone());
            pod.metadata.finalizers.get_or_insert_default().push(TRACKING.into());
            if is_indexed(job)
                && let Some(index) = open.next()
            {
                indexes::assign(&mut pod, job, index);
            }
            self.pods.create(pass, job, pod, None)?;
        }
        Ok(())
    }

    fn is_backing_off(&self, pass: &mut Pass, job: &Job) -> bool {
        let Some(&(failures @ 1.., last)) = self.streaks.get(&Key::of(job)) else { return false };
        let delay =
            FIRST_BACKOFF.saturating_mul(2_u32.saturating_pow(failures - 1)).min(LONGEST_BACKOFF);
        if pass.now < last + delay {
            pass.compare(msg!("job.backoff", failures, delay));
            pass.wake_at(last + delay, msg!("job.retry"));
            pass.count_down(last + delay, msg!("countdown.job-retry"));
        }
        pass.now < last + delay
    }
}

/// Deletes a finished job when its time to live is up. Upstream has a controller just for this.
fn expire(pass: &mut Pass, job: &Job, end: &JobCondition) -> Result<(), Status> {
    pass.observe(msg!("job.finished", state = end.type_));
    let lifetime = job.spec().ttl_seconds_after_finished.filter(|_| !job.is_being_deleted());
    let Some(due) = lifetime
        .zip(end.last_transition_time.as_ref())
        .map(|(span, since)| Time::from(since) + seconds(span))
    else {
        return Ok(());
    };
    if pass.now < due {
        pass.wake_at(due, msg!("job.expired"));
        return Ok(());
    }
    let options =
        DeleteOptions { propagation: Some(Propagation::Foreground), ..Default::default() };
    pass.delete(&Key::of(job), &options, msg!("job.expire", name = job.name())).ignore_not_found()
}
