//! Nodes.

use k8s_openapi::api::core::v1::{Node, NodeSpec, NodeStatus};

use super::{Spec, age, or_none, resource};
use crate::api::{Columns, Items, Kind, Meta, Object, Strategy, Time};

const COLUMNS: Columns = Columns {
    headings: "NAME,STATUS,ROLES,AGE,VERSION,+INTERNAL-IP,+EXTERNAL-IP,+OS-IMAGE,+KERNEL-VERSION,+CONTAINER-RUNTIME",
    cells,
};
pub static KIND: Kind =
    Kind::typed::<Node>(&["no"], COLUMNS).cluster_wide().selectable_by(&["spec.unschedulable"]);
resource!(Node, KIND, NodeSpec, NodeStatus);

impl Strategy for Node {
    /// A kubelet registers its node with the status already filled in.
    fn set_status_from(&mut self, other: Option<&Self>) {
        if let Some(other) = other {
            self.status.clone_from(&other.status);
        }
    }
}

pub fn node_roles(node: &Node) -> String {
    let roles =
        node.labels().keys().filter_map(|label| label.strip_prefix("node-role.kubernetes.io/"));
    or_none(&roles.collect::<Vec<_>>().join(","))
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(node) = object.typed::<Node>() else { return Vec::new() };
    let status = node.status();
    let ready = match status.conditions.items().iter().find(|condition| condition.type_ == "Ready")
    {
        Some(ready) if ready.status == "True" => "Ready",
        Some(_) => "NotReady",
        None => "Unknown",
    };
    let cordoned = if node.spec().unschedulable == Some(true) { ",SchedulingDisabled" } else { "" };
    let address = |name: &str| {
        or_none(
            status
                .addresses
                .items()
                .iter()
                .find(|address| address.type_ == name)
                .map_or("", |found| &found.address),
        )
    };
    let info = status.node_info.clone().unwrap_or_default();
    let known = |text: String| if text.is_empty() { "<unknown>".into() } else { text };
    vec![
        node.name().into(),
        format!("{ready}{cordoned}"),
        node_roles(node),
        age(node, now),
        info.kubelet_version,
        address("InternalIP"),
        address("ExternalIP"),
        known(info.os_image),
        known(info.kernel_version),
        known(info.container_runtime_version),
    ]
}
