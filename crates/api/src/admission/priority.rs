//! Gives a new pod the priority of its class, and keeps it through updates that leave it out.

use super::{Attributes, Plugin, forbidden_by_prefix};
use crate::kinds::Spec;
use crate::{Api, Key, Object, Pod, Status, Store, Text};

#[derive(Debug)]
pub struct Priority;

impl Plugin for Priority {
    fn mutate(&self, request: &Attributes, new: &mut Object, api: &Api) -> Result<(), Status> {
        let Some(pod) = new.typed_mut::<Pod>() else { return Ok(()) };
        let spec = pod.spec.get_or_insert_default();
        if let Some(old) = request.old.and_then(Object::typed::<Pod>).map(Spec::spec) {
            spec.priority = spec.priority.or(old.priority);
            spec.preemption_policy =
                spec.preemption_policy.take().or_else(|| old.preemption_policy.clone());
            return Ok(());
        }
        let class = spec.priority_class_name.text();
        let Some(priority) = value_of(class, api.store()) else {
            let why = format!("no PriorityClass with name {class} was found");
            return Err(forbidden_by_prefix(new, why));
        };
        spec.priority = Some(priority);
        spec.preemption_policy.get_or_insert_with(|| "PreemptLowerPriority".into());
        Ok(())
    }
}

fn value_of(class: &str, store: &Store) -> Option<i32> {
    match class {
        "" => Some(0),
        "system-cluster-critical" => Some(2_000_000_000),
        "system-node-critical" => Some(2_000_001_000),
        _ => {
            let classes = store.kind_of("scheduling.k8s.io/v1", "PriorityClass")?;
            store.object(&Key::new(classes, "", class))?.json()["value"].as_i64()?.try_into().ok()
        }
    }
}
