//! Lets a pod stay five minutes on a node that is not ready or unreachable, unless it says otherwise.

use k8s_openapi::api::core::v1::Toleration;

use super::{Attributes, Plugin};
use crate::{Api, Items, Object, Pod, Status, Text};

const TAINTS: [&str; 2] = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"];

#[derive(Debug)]
pub struct DefaultTolerationSeconds;

impl Plugin for DefaultTolerationSeconds {
    fn mutate(&self, _request: &Attributes, new: &mut Object, _api: &Api) -> Result<(), Status> {
        let Some(pod) = new.typed_mut::<Pod>() else { return Ok(()) };
        let spec = pod.spec.get_or_insert_default();
        for taint in TAINTS {
            let covers = |toleration: &Toleration| {
                ["", taint].contains(&toleration.key.text())
                    && ["", "NoExecute"].contains(&toleration.effect.text())
            };
            if !spec.tolerations.items().iter().any(covers) {
                spec.tolerations.get_or_insert_default().push(Toleration {
                    key: Some(taint.into()),
                    operator: Some("Exists".into()),
                    effect: Some("NoExecute".into()),
                    toleration_seconds: Some(300),
                    value: None,
                });
            }
        }
        Ok(())
    }
}
