//! Pods.

pub mod amounts;
mod describe;
pub mod ephemeral;
mod fields;
mod known_fields;
pub mod object;
pub mod prepare;
pub mod references;
pub mod summary;
pub(super) mod update;

use k8s_openapi::api::core::v1::{PodCondition, PodStatus};

use super::shared::snapshot::remove_fields;
use super::{Amounts, Spec};
use crate::relations::{Role, Tie};
use crate::time::seconds;
use crate::validation::{self, Checks};
use crate::warnings;
use crate::{Api, Attach, Items, Kind, Meta, Pod, Status, Strategy, Text, Time};
use object::SharedSpec;

pub static KIND: Kind = Kind {
    short_names: &["po"],
    warnings: warnings::about_pod,
    known_fields: known_fields::KNOWN,
    selectable: &[
        "spec.nodeName",
        "spec.restartPolicy",
        "spec.schedulerName",
        "spec.serviceAccountName",
        "spec.hostNetwork",
        "status.phase",
        "status.podIP",
        "status.nominatedNodeName",
    ],
    references: |object, _| {
        let keys = object.typed().map(references::references).unwrap_or_default();
        keys.into_iter().map(|key| (Tie::Mounts, key)).collect()
    },
    columns: summary::COLUMNS,
    describe: Some(describe::describe),
    exposed_labels: Some("/metadata/labels"),
    fields: fields::fields,
    role: Some(Role::Entity),
    attach: Attach::Snapshot {
        order: 110,
        remove_local_fields: |json| {
            remove_fields(json, &["/spec/ephemeralContainers", "/spec/priority"]);
        },
    },
    ..Kind::simulated::<Pod>().with_pod_spec("/spec")
};

impl Strategy for Pod {
    fn set_status_from(&mut self, other: Option<&Self>) {
        self.status = other.and_then(|other| other.status.clone());
    }

    fn encode_status(&self) -> Option<serde_json::Value> {
        serde_json::to_value(self.status.as_deref()?).ok()
    }

    fn spec_differs(&self, old: &Self) -> bool {
        self.spec != old.spec
    }

    fn set_defaults(&mut self) {
        prepare::set_defaults(self);
    }

    fn admit(&mut self, old: Option<&Self>, api: &Api) -> Result<(), Status> {
        prepare::prepare(self, old, api)?;
        self.share_spec(old, api.store());
        Ok(())
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        match old {
            Some(old) if old.spec == self.spec => {}
            Some(old) => {
                validation::pod_spec(&self.whole_spec(), "spec", checks);
                update::validate(&self.whole_spec(), &old.whole_spec(), checks);
            }
            None if self.spec.as_ref().is_some_and(SharedSpec::is_a_siblings) => {}
            None => {
                let spec = self.whole_spec();
                validation::pod_spec(&spec, "spec", checks);
                validation::pod_only(&spec, checks);
                if self.spec().ephemeral_containers.is_some() {
                    checks.forbidden("spec.ephemeralContainers", "cannot be set on create");
                }
            }
        }
    }

    fn grace_period(&self, requested: Option<i64>) -> Option<i64> {
        let grace = requested.or(self.spec().termination_grace_period_seconds)?;
        let nothing_to_stop = self.node().is_none() || self.is_finished();
        Some(if nothing_to_stop {
            0
        } else if grace < 0 {
            1
        } else {
            grace
        })
    }
}

/// What controllers ask about a pod.
pub trait PodExt {
    fn node(&self) -> Option<&str>;
    fn phase(&self) -> &str;
    fn condition(&self, name: &str) -> Option<&PodCondition>;
    /// What it asks a node to set aside.
    fn requests(&self) -> Amounts;
    fn priority(&self) -> i32;

    #[inline]
    fn is_finished(&self) -> bool {
        matches!(self.phase(), "Succeeded" | "Failed")
    }

    /// Whether it counts as a replica. It need not be running, or even have a node.
    fn is_active(&self) -> bool;

    #[inline]
    fn ready_since(&self) -> Option<Time> {
        let ready = self.condition("Ready").filter(|ready| ready.status == "True")?;
        Some(ready.last_transition_time.as_ref().map(Time::from).unwrap_or_default())
    }

    #[inline]
    fn is_ready(&self) -> bool {
        self.ready_since().is_some()
    }

    /// When it has been Ready for long enough to count as available.
    #[inline]
    fn available_at(&self, min_ready_seconds: i32) -> Option<Time> {
        Some(self.ready_since()? + seconds(min_ready_seconds))
    }
}

impl PodExt for Pod {
    #[inline]
    fn node(&self) -> Option<&str> {
        self.spec.as_ref()?.node.as_deref()
    }

    #[inline]
    fn phase(&self) -> &str {
        self.status().phase.text()
    }

    #[inline]
    fn condition(&self, name: &str) -> Option<&PodCondition> {
        self.status().conditions.items().iter().find(|condition| condition.type_ == name)
    }

    fn priority(&self) -> i32 {
        self.spec().priority.unwrap_or(0)
    }

    fn requests(&self) -> Amounts {
        Amounts::of_pod(self.spec(), Amounts::requested)
    }

    #[inline]
    fn is_active(&self) -> bool {
        !self.is_finished() && !self.is_being_deleted()
    }
}

/// A condition that holds, or that does not for a reason, with a message.
pub fn pod_condition(name: &str, verdict: Result<(), (&str, String)>) -> PodCondition {
    let status = if verdict.is_ok() { "True" } else { "False" }.into();
    let (reason, message) = verdict.err().unwrap_or_default();
    let given = |text: String| (!text.is_empty()).then_some(text);
    PodCondition {
        type_: name.into(),
        status,
        reason: given(reason.into()),
        message: given(message),
        ..Default::default()
    }
}

/// Adds or replaces a condition. Its transition time moves only when its status does.
pub fn set_pod_condition(status: &mut PodStatus, mut condition: PodCondition, now: Time) {
    let conditions = status.conditions.get_or_insert_default();
    let old = conditions.iter_mut().find(|old| old.type_ == condition.type_);
    let since = old
        .as_ref()
        .filter(|old| old.status == condition.status)
        .map(|old| old.last_transition_time.clone());
    condition.last_transition_time = since.unwrap_or_else(|| Some(now.stamp()));
    match old {
        Some(old) => *old = condition,
        None => conditions.push(condition),
    }
}
