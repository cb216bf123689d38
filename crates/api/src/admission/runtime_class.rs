//! Refuses a pod whose RuntimeClass does not exist, or whose overhead no class accounts for.

use super::{Attributes, Plugin, forbidden_by_prefix};
use crate::kinds::{RUNTIME_CLASS, Spec};
use crate::{Api, Object, Pod, Status};

#[derive(Debug)]
pub struct RuntimeClass;

impl Plugin for RuntimeClass {
    fn mutate(&self, request: &Attributes, new: &mut Object, api: &Api) -> Result<(), Status> {
        let Some(spec) = new.typed::<Pod>().filter(|_| request.creates::<Pod>()).map(Spec::spec)
        else {
            return Ok(());
        };
        let name = spec.runtime_class_name.as_ref();
        let class = name.and_then(|name| api.store().named(&RUNTIME_CLASS, "", name));
        let has_overhead = |class: &Object| !class.to_json()["overhead"].is_null();
        let why = match (name, class) {
            (Some(name), None) => format!("RuntimeClass {name:?} not found"),
            _ if spec.overhead.is_some() && !class.is_some_and(has_overhead) => {
                "Pod Overhead set without corresponding RuntimeClass defined Overhead".into()
            }
            _ => return Ok(()),
        };
        Err(forbidden_by_prefix(new, format!("pod rejected: {why}")))
    }
}
