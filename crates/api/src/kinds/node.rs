//! Nodes.

use k8s_openapi::api::core::v1::{
    Node, NodeCondition, NodeSpec, NodeStatus, PodSpec, Taint, Toleration,
};

use super::{Amounts, PodExt, Spec, age, or_none, resource};
use crate::validation::{Checks, names};
use crate::{
    Api, Columns, Entries, Items, Kind, Meta, Object, Quantity, Status, Store, Strategy, Text, Time,
};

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

    /// A new node is kept clear until its controller has seen that it is ready.
    fn admit(&mut self, old: Option<&Self>, _api: &Api) -> Result<(), Status> {
        let not_ready = taint("not-ready", "NoSchedule");
        if old.is_none() && !self.taints().contains(&not_ready) {
            self.spec.get_or_insert_default().taints.get_or_insert_default().push(not_ready);
        }
        Ok(())
    }

    fn validate(&self, _old: Option<&Self>, checks: &mut Checks) {
        for (index, taint) in self.taints().iter().enumerate() {
            checks.name(format!("metadata.taints[{index}].key"), &taint.key, names::qualified_name);
            checks.one_of(
                format!("metadata.taints[{index}].effect"),
                &taint.effect,
                &["NoSchedule", "PreferNoSchedule", "NoExecute"],
            );
        }
    }
}

/// What controllers ask about a node.
pub trait NodeExt {
    fn condition(&self, name: &str) -> Option<&NodeCondition>;
    fn taints(&self) -> &[Taint];
    fn zone(&self) -> &str;
    fn most_pods(&self) -> i64;

    fn has(&self, condition: &str) -> bool {
        self.condition(condition).is_some_and(|own| own.status == "True")
    }
}

impl NodeExt for Node {
    fn condition(&self, name: &str) -> Option<&NodeCondition> {
        self.status().conditions.items().iter().find(|condition| condition.type_ == name)
    }

    fn taints(&self) -> &[Taint] {
        self.spec().taints.items()
    }

    fn zone(&self) -> &str {
        self.labels().get("topology.kubernetes.io/zone").map_or("", String::as_str)
    }

    fn most_pods(&self) -> i64 {
        self.status()
            .allocatable
            .entries()
            .get("pods")
            .map_or(0, |count| Quantity::of(count).units())
    }
}

/// One of the taints that Kubernetes itself sets.
pub fn taint(name: &str, effect: &str) -> Taint {
    Taint { key: format!("node.kubernetes.io/{name}"), effect: effect.into(), ..Default::default() }
}

/// The toleration of a pod's that covers a taint, if one does.
pub fn tolerates<'a>(pod: &'a PodSpec, taint: &Taint) -> Option<&'a Toleration> {
    pod.tolerations.items().iter().find(|toleration| {
        ["", &taint.effect].contains(&toleration.effect.text())
            && ["", &taint.key].contains(&toleration.key.text())
            && (toleration.operator.text() == "Exists"
                || toleration.value.text() == taint.value.text())
    })
}

/// `unreachable:NoExecute`, for where the whole key would not fit.
pub fn brief_taint(taint: &Taint) -> String {
    format!("{}:{}", taint.key.rsplit('/').next().unwrap_or_default(), taint.effect)
}

/// What the pods on a node have asked it to set aside.
pub fn requested_on(node: &Node, store: &Store) -> Amounts {
    let pods = store.pods_on(node.name()).filter(|pod| !pod.is_finished());
    pods.fold(Amounts::default(), |sum, pod| sum + pod.requests())
}

pub fn node_roles(node: &Node) -> String {
    let roles =
        node.labels().keys().filter_map(|label| label.strip_prefix("node-role.kubernetes.io/"));
    or_none(&roles.collect::<Vec<_>>().join(","))
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(node) = object.typed::<Node>() else { return Vec::new() };
    let status = node.status();
    let ready = match node.condition("Ready") {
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

/// `key=value:Effect`, `key:Effect` or `key`.
pub fn parse_taint(text: &str) -> Result<Taint, String> {
    let (pair, effect) = text.split_once(':').unwrap_or((text, ""));
    if text.contains(':') && !["NoSchedule", "PreferNoSchedule", "NoExecute"].contains(&effect) {
        return Err(format!("invalid taint effect: {effect}, unsupported taint effect"));
    }
    let (key, value) = pair.split_once('=').filter(|_| !effect.is_empty()).unwrap_or((pair, ""));
    match &names::qualified_name(key)[..] {
        [] => Ok(Taint {
            key: key.into(),
            value: (!value.is_empty()).then(|| value.into()),
            effect: effect.into(),
            time_added: None,
        }),
        why => Err(format!("invalid taint spec: {text}, {}", why.join("; "))),
    }
}
