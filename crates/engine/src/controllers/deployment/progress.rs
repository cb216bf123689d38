//! A Deployment's status: its sets' counts added up, and its conditions.
//!
//! Missing the deadline only changes a condition. Nothing is ever rolled back.

use std::time::Duration;

use k8s_openapi::api::apps::v1::{DeploymentCondition, DeploymentStatus, ReplicaSetStatus};

use super::sync::{Rollout, add_up};
use api::kinds::{DeploymentExt, REVISION, Spec};
use api::time::seconds;
use api::{Items, Meta, Status, Text, Time};
use text::msg;

const COMPLETE: &str = "NewReplicaSetAvailable";
const TIMED_OUT: &str = "ProgressDeadlineExceeded";

impl Rollout<'_, '_> {
    /// A paused Deployment cannot be late, and resuming starts its deadline afresh.
    pub fn note_pause(&mut self) {
        match (self.deployment.is_paused(), self.progress_reason()) {
            (_, TIMED_OUT) | (true, "DeploymentPaused") => {}
            (true, _) => {
                self.set_progressing("Unknown", "DeploymentPaused", "Deployment is paused".into())
            }
            (false, "DeploymentPaused") => {
                self.set_progressing("Unknown", "DeploymentResumed", "Deployment is resumed".into())
            }
            (false, _) => {}
        }
    }

    pub fn write_status(mut self, rolling_out: bool) -> Result<(), Status> {
        self.count();
        let enough = self.total_available()
            >= self.deployment.replicas() - self.deployment.max_unavailable();
        let (status, reason, message) = match enough {
            true => ("True", "MinimumReplicasAvailable", "Deployment has minimum availability."),
            false => (
                "False",
                "MinimumReplicasUnavailable",
                "Deployment does not have minimum availability.",
            ),
        };
        self.set_condition("Available", status, reason, message.into());
        if rolling_out {
            self.judge_progress();
            self.copy_replica_failure();
        }
        let Self { pass, deployment, status, revision, .. } = self;
        let revision = revision.map(|number| number.to_string());
        let revision = revision.filter(|new| deployment.annotation(REVISION) != Some(new));
        if revision.is_some() || deployment.status.as_ref() != Some(&status) {
            pass.update_status_of(deployment, |deployment| {
                deployment.status = Some(status);
                if let Some(number) = revision {
                    let annotations = deployment.metadata.annotations.get_or_insert_default();
                    annotations.insert(REVISION.into(), number);
                }
            })?;
        }
        Ok(())
    }

    fn count(&mut self) {
        let earlier = std::mem::take(&mut self.status);
        let sum = |count: fn(&ReplicaSetStatus) -> Option<i32>| {
            Some(add_up(self.sets.iter().filter_map(|set| count(set.status()))))
        };
        self.status = DeploymentStatus {
            observed_generation: self.deployment.metadata.generation,
            replicas: sum(|status| Some(status.replicas)),
            updated_replicas: Some(self.new.map_or(0, |new| self.sets[new].status().replicas)),
            ready_replicas: sum(|status| status.ready_replicas),
            available_replicas: Some(self.total_available()),
            unavailable_replicas: Some((self.total() - self.total_available()).max(0)),
            ..earlier
        };
    }

    fn judge_progress(&mut self) {
        let status = &self.status;
        // Once a rollout is complete, later crashes and scaling are not held against it.
        if self.progress_reason() == COMPLETE && status.replicas == status.updated_replicas {
            return;
        }
        let subject = match self.new {
            Some(new) => ["ReplicaSet \"", self.sets[new].name(), "\""].concat(),
            None => format!("Deployment {:?}", self.deployment.name()),
        };
        if self.deployment.is_complete(status) {
            return self.set_progressing(
                "True",
                COMPLETE,
                format!("{subject} has successfully progressed."),
            );
        }
        if has_progressed(self.deployment.status(), status) {
            let condition = self.new_condition(
                "Progressing",
                "True",
                "ReplicaSetUpdated",
                format!("{subject} is progressing."),
            );
            self.replace_condition(condition);
        }
        let Some(deadline) = self.deadline() else { return };
        if deadline < self.pass.now {
            self.pass.compare(msg!("deployment.timed-out"));
            self.set_progressing(
                "False",
                TIMED_OUT,
                format!("{subject} has timed out progressing."),
            );
        } else {
            let check = deadline + Duration::from_secs(1);
            self.pass.wake_at(check, msg!("deployment.deadline-due"));
            self.pass.count_down(deadline, msg!("countdown.deadline"));
        }
    }

    fn deadline(&self) -> Option<Time> {
        let condition = self
            .condition("Progressing")
            .filter(|_| ![COMPLETE, TIMED_OUT].contains(&self.progress_reason()))?;
        Some(
            Time::from(condition.last_update_time.as_ref()?)
                + seconds(self.deployment.spec().progress_deadline_seconds?),
        )
    }

    fn copy_replica_failure(&mut self) {
        let mut failures = self
            .new
            .into_iter()
            .chain(self.old())
            .flat_map(|index| self.sets[index].status().conditions.items());
        match failures.next().cloned() {
            Some(failure) => self.set_condition(
                "ReplicaFailure",
                "True",
                failure.reason.text(),
                failure.message.text().into(),
            ),
            None => self.conditions().retain(|condition| condition.type_ != "ReplicaFailure"),
        }
    }

    pub fn condition(&self, name: &str) -> Option<&DeploymentCondition> {
        self.status.conditions.items().iter().find(|condition| condition.type_ == name)
    }

    fn progress_reason(&self) -> &str {
        self.condition("Progressing").map_or("", |condition| condition.reason.text())
    }

    pub fn set_progressing(&mut self, status: &str, reason: &str, message: String) {
        self.set_condition("Progressing", status, reason, message);
    }

    fn set_condition(&mut self, name: &str, status: &str, reason: &str, message: String) {
        if self
            .condition(name)
            .is_none_or(|old| old.status != status || old.reason.text() != reason)
        {
            self.replace_condition(self.new_condition(name, status, reason, message));
        }
    }

    fn new_condition(
        &self,
        name: &str,
        status: &str,
        reason: &str,
        message: String,
    ) -> DeploymentCondition {
        let now = Some(self.pass.now.stamp());
        let unchanged = self.condition(name).filter(|old| old.status == status);
        DeploymentCondition {
            type_: name.into(),
            status: status.into(),
            reason: Some(reason.into()),
            message: Some(message),
            last_transition_time: unchanged
                .map_or(now.clone(), |old| old.last_transition_time.clone()),
            last_update_time: now,
        }
    }

    /// The latest news goes last.
    fn replace_condition(&mut self, condition: DeploymentCondition) {
        self.conditions().retain(|old| old.type_ != condition.type_);
        self.conditions().push(condition);
    }

    fn conditions(&mut self) -> &mut Vec<DeploymentCondition> {
        self.status.conditions.get_or_insert_default()
    }
}

fn has_progressed(before: &DeploymentStatus, now: &DeploymentStatus) -> bool {
    let measures = |status: &DeploymentStatus| {
        let [all, updated, ready, available] = [
            status.replicas,
            status.updated_replicas,
            status.ready_replicas,
            status.available_replicas,
        ]
        .map(|n| n.unwrap_or(0));
        [updated, ready, available, -(all - updated)]
    };
    measures(now).into_iter().zip(measures(before)).any(|(now, before)| now > before)
}
