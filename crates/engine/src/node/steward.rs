//! The kubelet's care of the node itself: registering it, reporting on it, and evicting pods when
//! memory or disk runs short.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::coordination::v1::{Lease, LeaseSpec};
use k8s_openapi::api::core::v1::{Node, NodeCondition, Pod};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};

use super::Kubelet;
use super::machine::{MEMORY, Machine};
use super::worker::Ending;
use crate::informer::{EventType, Pass};
use api::kinds::{
    Amounts, NodeExt, PodExt, Spec, disruption_target, node_lease, renew, set_pod_condition, taint,
    tolerates,
};
use api::{Key, Meta, Quantity, Status, Text};
use text::msg;

pub const EVICTED: &str = "Evicted";
const PERIOD: Duration = Duration::from_secs(10);
/// A condition outlasts the shortage, so that the node does not flap.
const COOLING_OFF: Duration = Duration::from_secs(300);
const CRITICAL: i32 = 2_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pressure {
    Memory,
    Disk,
}

impl Pressure {
    const ALL: [Self; 2] = [Self::Memory, Self::Disk];

    pub fn name(self) -> &'static str {
        ["memory", "ephemeral-storage"][self as usize]
    }

    /// The least that must stay free.
    fn threshold(self) -> i64 {
        [100 << 20, 10 << 30][self as usize]
    }
}

/// The condition for which a node turns a new pod away.
pub(super) fn objection(machine: &Machine, pod: &Pod) -> Option<&'static str> {
    let asks_for_nothing = pod.status().qos_class.text() == "BestEffort"
        && tolerates(pod.spec(), &taint("memory-pressure", "NoSchedule")).is_none();
    match machine.breaches {
        _ if pod.spec().priority >= Some(CRITICAL) => None,
        [_, Some(_)] => Some("DiskPressure"),
        [Some(_), _] if asks_for_nothing => Some("MemoryPressure"),
        _ => None,
    }
}

impl Kubelet {
    pub(super) fn tend_node(&mut self, name: &str, pass: &mut Pass) -> Result<(), Status> {
        let Some(machine) = self.machines.get_mut(name).filter(|machine| !machine.is_cut_off)
        else {
            pass.observe(msg!("kubelet.cut-off", node = name));
            return Ok(());
        };
        if let Some(taints) = machine.registration.clone() {
            register(pass, machine.node(taints)?)?;
            machine.registration = None;
        }
        let Some(node) = pass.live().find::<Node>("", name).cloned() else { return Ok(()) };

        let (demand, live) = (pass.demand().clone(), pass.live().clone());
        let metrics = demand.metrics(&live);
        let running = live.pods_on(name).filter(|pod| !pod.is_finished());
        let pods: Vec<(&Pod, i128)> =
            running.filter_map(|pod| Some((pod, metrics.usage(pod)?.memory))).collect();
        let free =
            (i128::from(MEMORY) - pods.iter().map(|(_, used)| used).sum::<i128>()).max(0) as i64;
        let shortage = match machine.pressure {
            Some(resource) => Some((resource, resource.threshold() / 2)),
            None => (free < Pressure::Memory.threshold()).then_some((Pressure::Memory, free)),
        };
        for resource in Pressure::ALL {
            let breach = &mut machine.breaches[resource as usize];
            let is_short = shortage.is_some_and(|(short, _)| short == resource);
            *breach = if is_short {
                Some(pass.now)
            } else {
                breach.filter(|&last| pass.now < last + COOLING_OFF)
            };
            if let Some(last) = breach.filter(|_| !is_short) {
                pass.wake_at(last + COOLING_OFF, msg!("kubelet.housekeeping", node = name));
                pass.count_down(last + COOLING_OFF, msg!("countdown.pressure"));
            }
        }
        let conditions = conditions(machine, &node, pass);
        let amount = |bytes| Quantity::from_bytes(bytes).to_string();
        pass.observe(shortage.map_or(
            msg!("kubelet.plenty", node = name, amount = amount(free)),
            |(resource, left)| {
                msg!(
                    "kubelet.short",
                    node = name,
                    amount = amount(left),
                    resource = resource.name(),
                    threshold = amount(resource.threshold())
                )
            },
        ));
        pass.patch_status(&node, |node| {
            node.status.get_or_insert_default().conditions = Some(conditions)
        })?;
        let Some((resource, left)) = shortage else { return Ok(()) };
        pass.wake_at(pass.now + PERIOD, msg!("kubelet.housekeeping", node = name));
        pass.event(
            &node,
            EventType::Warning,
            "EvictionThresholdMet",
            format!("Attempting to reclaim {}", resource.name()),
        );
        self.evict_one(pass, &pods, resource, left)
    }

    /// The pod is not deleted, and no budget is asked. It fails where it is, and stays to be seen.
    fn evict_one(
        &mut self,
        pass: &mut Pass,
        pods: &[(&Pod, i128)],
        resource: Pressure,
        left: i64,
    ) -> Result<(), Status> {
        let is_ending = |pod: &Pod| {
            self.workers.get(&Key::of(pod)).is_none_or(|worker| worker.ending.is_some())
        };
        // One that is already on its way out may free enough.
        if pods.iter().any(|(pod, _)| is_ending(pod)) {
            return Ok(());
        }
        let candidates = pods.iter().filter(|(pod, _)| pod.spec().priority < Some(CRITICAL));
        let rank = |(pod, used): &&(&Pod, i128)| {
            (*used <= pod.requests().memory, pod.spec().priority, pod.requests().memory - used)
        };
        let Some(&(pod, used)) = candidates.min_by_key(rank) else { return Ok(()) };

        let [threshold, left] = [resource.threshold(), left].map(Quantity::from_bytes);
        let mut message = format!(
            "The node was low on resource: {}. Threshold quantity: {threshold}, available: {left}. ",
            resource.name()
        );
        let first =
            pod.spec().containers.first().filter(|own| {
                resource == Pressure::Memory && used > Amounts::requested(own).memory
            });
        if let Some(container) = first {
            let [used, requested] =
                [Amounts { cpu: 0, memory: used }, Amounts::requested(container)]
                    .map(|own| own.quantities()[1]);
            message += &format!(
                "Container {} was using {used}, request is {requested}, has larger consumption of memory. ",
                container.name
            );
        }
        pass.act(msg!("kubelet.evict", pod = pod.short_name()));
        pass.event(pod, EventType::Warning, EVICTED, message.clone());
        let (condition, now) = (disruption_target("TerminationByKubelet", &message), pass.now);
        if let Some(worker) = self.workers.get_mut(&Key::of(pod)) {
            Arc::make_mut(worker).ending = Some(Ending::Failed(EVICTED.into(), message));
        }
        pass.patch_status(pod, |pod| {
            set_pod_condition(pod.status.get_or_insert_default(), condition, now)
        })
        .map(drop)
    }
}

fn register(pass: &mut Pass, node: Node) -> Result<(), Status> {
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

fn conditions(machine: &Machine, node: &Node, pass: &Pass) -> Vec<NodeCondition> {
    let all = [
        match machine.breaches[Pressure::Memory as usize] {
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
        match machine.breaches[Pressure::Disk as usize] {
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
