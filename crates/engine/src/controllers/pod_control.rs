//! Making and deleting pods on behalf of an owner, with the Events and the expectations that go
//! with that. Upstream's `PodControl`.

use k8s_openapi::api::core::v1::{self as core, Container, Namespace, PodTemplateSpec};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use super::expectations::Expectations;
use super::ownership::controller_reference;
use crate::informer::EventType::{Normal, Warning};
use crate::informer::Pass;
use api::kinds::{PodExt, Spec};
use api::{DeleteOptions, Identity, IgnoreNotFound, Items, Key, Meta, Pod, Reason, Status, Text};
use text::{Message, msg};

#[derive(Clone, Debug, Default)]
pub struct PodControl {
    pub expectations: Expectations,
}

impl PodControl {
    pub fn create(
        &mut self,
        pass: &mut Pass,
        owner: &impl Identity,
        pod: Pod,
        words: Option<Message>,
    ) -> Result<(), Status> {
        match pass.create(pod, words) {
            Ok(pod) => {
                self.expectations.expect(owner.uid(), pod.key(), pass.now);
                pass.event(
                    owner,
                    Normal,
                    "SuccessfulCreate",
                    ["Created pod: ", pod.name()].concat(),
                );
                Ok(())
            }
            // The owner is about to go as well, so there is nothing to report or to retry.
            Err(refusal)
                if refusal.reason == Reason::Forbidden && is_in_dying_namespace(owner, pass) =>
            {
                pass.observe(msg!("pod.namespace-going", name = owner.namespace()));
                Ok(())
            }
            Err(refusal) => {
                pass.event(owner, Warning, "FailedCreate", format!("Error creating: {refusal}"));
                Err(refusal)
            }
        }
    }

    pub fn delete(
        &mut self,
        pass: &mut Pass,
        owner: &impl Identity,
        pod: &Pod,
        why: Message,
    ) -> Result<(), Status> {
        let (key, words) = (Key::of(pod), msg!("pod.delete", pod = pod.short_name(), why));
        let deleted = pass.delete(&key, &DeleteOptions::default(), words);
        if deleted.is_err() {
            return deleted.ignore_not_found();
        }
        self.expectations.expect(owner.uid(), &key, pass.now);
        pass.event(owner, Normal, "SuccessfulDelete", ["Deleted pod: ", pod.name()].concat());
        Ok(())
    }

    /// Whether the owner may create and delete. If not, the pass is told why.
    pub fn may_act(&mut self, pass: &mut Pass, owner: &impl Identity) -> bool {
        let hold = match self.expectations.outstanding(owner.uid(), pass) {
            _ if owner.is_being_deleted() => msg!("pass.being-deleted"),
            Some(count) => msg!("pod.expecting", count),
            None => return true,
        };
        pass.compare(hold);
        false
    }
}

fn is_in_dying_namespace(object: &impl Meta, pass: &Pass) -> bool {
    pass.live().find::<Namespace>("", object.namespace()).is_some_and(Meta::is_being_deleted)
}

pub fn pod_from_template(owner: &impl Identity, template: PodTemplateSpec) -> Pod {
    let ObjectMeta { labels, annotations, finalizers, .. } = template.metadata.unwrap_or_default();
    let metadata = ObjectMeta {
        generate_name: Some(format!("{}-", owner.name())),
        namespace: Some(owner.namespace().into()),
        owner_references: Some(vec![controller_reference(owner)]),
        labels,
        annotations,
        finalizers,
        ..Default::default()
    };
    core::Pod { metadata, spec: template.spec, status: None }.into()
}

pub fn add_labels<const N: usize>(pod: &mut Pod, labels: [(&str, String); N]) {
    pod.metadata
        .labels
        .get_or_insert_default()
        .extend(labels.map(|(key, value)| (key.into(), value)));
}

/// The containers that run for as long as the pod does.
pub fn containers_and_sidecars(pod: &Pod) -> impl Iterator<Item = &Container> {
    let is_sidecar = |container: &&Container| container.restart_policy.text() == "Always";
    pod.spec().containers.iter().chain(pod.spec().init_containers.items().iter().filter(is_sidecar))
}

/// Whether a pod has been ready for long enough. If it soon will have, the pass asks to be woken then.
pub fn is_available(pass: &mut Pass, pod: &Pod, min_ready_seconds: Option<i32>) -> bool {
    let at = pod.available_at(min_ready_seconds.unwrap_or(0));
    if let Some(at) = at.filter(|&at| at > pass.now) {
        pass.wake_at(at, msg!("replicaset.min-ready-over"));
        pass.count_down(at, msg!("countdown.min-ready"));
    }
    at.is_some_and(|at| at <= pass.now)
}
