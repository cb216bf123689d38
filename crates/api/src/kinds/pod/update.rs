//! What may change in the spec of a pod that exists.

use k8s_openapi::api::core::v1::{PodSpec, Toleration};

use crate::internal_form::of_pod_spec;
use crate::validation::Checks;
use crate::{Entries, Items, go_json, line_diff};

pub fn validate(new: &PodSpec, old: &PodSpec, checks: &mut Checks) {
    let lengths = |spec: &PodSpec| {
        [
            ("containers", spec.containers.len()),
            ("initContainers", spec.init_containers.items().len()),
        ]
    };
    if let Some(((list, _), _)) =
        lengths(new).into_iter().zip(lengths(old)).find(|(new, old)| new != old)
    {
        return checks
            .forbidden(format!("spec.{list}"), "pod updates may not add or remove containers");
    }
    let timeless = |spec: &PodSpec| {
        let tolerations = spec.tolerations.items().iter().cloned();
        Vec::from_iter(tolerations.map(|it| Toleration { toleration_seconds: None, ..it }))
    };
    if !timeless(old).iter().all(|kept| timeless(new).contains(kept)) {
        checks.forbidden(
            "spec.tolerations",
            "existing toleration can not be modified except its tolerationSeconds",
        );
    }
    let keeps_its_selector = (old.node_selector.entries().iter())
        .all(|(key, value)| new.node_selector.entries().get(key) == Some(value));
    if is_gated(old) && !keeps_its_selector {
        let why = "only additions to spec.nodeSelector are allowed (no mutations or deletions)";
        let selector = go_json(&serde_json::json!(new.node_selector));
        checks.add("spec.nodeSelector", format!("Invalid value: {selector}: {why}"));
    }
    let rest = with_mutable_fields_of(old, new.clone());
    if rest != *old {
        let why = "pod updates may not change fields other than `spec.containers[*].image`,\
                   `spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions \
                   to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it \
                   was previously negative)";
        let diff = line_diff::unified(&of_pod_spec(old), &of_pod_spec(&rest));
        checks.forbidden("spec", &format!("{why}\n{diff}"));
    }
}

fn is_gated(spec: &PodSpec) -> bool {
    !spec.scheduling_gates.items().is_empty()
}

fn with_mutable_fields_of(old: &PodSpec, mut new: PodSpec) -> PodSpec {
    let containers = new.containers.iter_mut().chain(new.init_containers.iter_mut().flatten());
    for (new, old) in containers.zip(old.containers.iter().chain(old.init_containers.items())) {
        new.image.clone_from(&old.image);
    }
    new.active_deadline_seconds = old.active_deadline_seconds;
    new.tolerations.clone_from(&old.tolerations);
    new.scheduling_gates.clone_from(&old.scheduling_gates);
    if is_gated(old) {
        new.node_selector.clone_from(&old.node_selector);
    }
    new
}
