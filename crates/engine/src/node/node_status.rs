//! What the kubelet tells the API server about the node itself: that it exists, and its conditions.

use k8s_openapi::api::coordination::v1::{Lease, LeaseSpec};
use k8s_openapi::api::core::v1::{Node, NodeCondition};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};

use super::Pressure;
use super::machine::Machine;
use crate::informer::Pass;
use api::kinds::{NodeExt, node_lease, renew};
use api::{Key, Meta, Status};
use text::msg;

pub fn register(pass: &mut Pass, node: Node) -> Result<(), Status> {
    let (key, name) = (Key::of(&node), node.name().to_owned());
    let node = match pass.live().object(&key) {
        Some(known) => known.clone(),
        None => pass.create(node, Some(msg!("kubelet.register", node = name)))?,
    };
    let key = node_lease(&name);
    let mut lease = pass.live().get::<Lease>(&key).cloned().unwrap_or_default();
    let owner = OwnerReference {
        api_version: "v1".into(),
        kind: "Node".into(),
        name: name.clone(),
        uid: node.uid().into(),
        ..Default::default()
    };
    let (name_of_lease, namespace) = (Some(name.clone()), Some(key.namespace.to_string()));
    lease.metadata = ObjectMeta {
        name: name_of_lease,
        namespace,
        owner_references: Some(vec![owner]),
        ..lease.metadata
    };
    lease.spec = Some(LeaseSpec {
        holder_identity: Some(name.clone()),
        lease_duration_seconds: Some(40),
        ..Default::default()
    });
    renew(&mut lease, pass.now);
    let words = msg!("kubelet.lease", node = name);
    if lease.uid().is_empty() {
        pass.create(lease, Some(words))
    } else {
        pass.update(lease, words)
    }?;
    pass.start_beating(&key);
    Ok(())
}

pub fn conditions(machine: &Machine, node: &Node, pass: &Pass) -> Vec<NodeCondition> {
    let all = [
        match machine.last_short[Pressure::Memory as usize] {
            Some(_) => (
                "MemoryPressure",
                "True",
                "KubeletHasInsufficientMemory",
                "kubelet has insufficient memory available",
            ),
            None => (
                "MemoryPressure",
                "False",
                "KubeletHasSufficientMemory",
                "kubelet has sufficient memory available",
            ),
        },
        match machine.last_short[Pressure::Disk as usize] {
            Some(_) => {
                ("DiskPressure", "True", "KubeletHasDiskPressure", "kubelet has disk pressure")
            }
            None => (
                "DiskPressure",
                "False",
                "KubeletHasNoDiskPressure",
                "kubelet has no disk pressure",
            ),
        },
        ("PIDPressure", "False", "KubeletHasSufficientPID", "kubelet has sufficient PID available"),
        ("Ready", "True", "KubeletReady", "kubelet is posting ready status"),
    ];
    let condition = |(name, status, reason, message): (&str, &str, &str, &str)| {
        node.condition(name).filter(|old| old.status == status).cloned().unwrap_or_else(|| {
            NodeCondition {
                type_: name.into(),
                status: status.into(),
                reason: Some(reason.into()),
                message: Some(message.into()),
                last_heartbeat_time: Some(pass.now.stamp()),
                last_transition_time: Some(pass.now.stamp()),
            }
        })
    };
    all.map(condition).into()
}
