//! The kubelet's pass over its node: it looks for a shortage of memory or disk, and evicts pods.

use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::core::v1::Node;

use super::Kubelet;
use super::machine::{MEMORY, Machine};
use super::node_status::{conditions, register};
use super::worker::Ending;
use crate::informer::{EventType, Pass};
use api::kinds::{Amounts, PodExt, Spec, disruption_target, set_pod_condition, taint, tolerates};
use api::{Key, Meta, Pod, Quantity, Status, Text};
use text::msg;

pub const EVICTED: &str = "Evicted";
const PERIOD: Duration = Duration::from_secs(10);
/// A condition outlasts the shortage, so that the node does not flap.
const TRANSITION_PERIOD: Duration = Duration::from_secs(300);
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
pub(super) fn admission_failure(machine: &Machine, pod: &Pod) -> Option<&'static str> {
    let asks_for_nothing = pod.status().qos_class.text() == "BestEffort"
        && tolerates(pod.spec(), &taint("memory-pressure", "NoSchedule")).is_none();
    match machine.last_short {
        _ if pod.spec().priority >= Some(CRITICAL) => None,
        [_, Some(_)] => Some("DiskPressure"),
        [Some(_), _] if asks_for_nothing => Some("MemoryPressure"),
        _ => None,
    }
}

impl Kubelet {
    pub(super) fn sync_node(&mut self, name: &str, pass: &mut Pass) -> Result<(), Status> {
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
            let last_short = &mut machine.last_short[resource as usize];
            let is_short = shortage.is_some_and(|(short, _)| short == resource);
            *last_short = if is_short {
                Some(pass.now)
            } else {
                last_short.filter(|&last| pass.now < last + TRANSITION_PERIOD)
            };
            if let Some(last) = last_short.filter(|_| !is_short) {
                pass.wake_at(last + TRANSITION_PERIOD, msg!("kubelet.housekeeping", node = name));
                pass.count_down(last + TRANSITION_PERIOD, msg!("countdown.pressure"));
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
        let first = pod.spec().containers.first().filter(|container| {
            resource == Pressure::Memory && used > Amounts::requested(container).memory
        });
        if let Some(container) = first {
            let [used, requested] =
                [Amounts { cpu: 0, memory: used }, Amounts::requested(container)]
                    .map(|amounts| amounts.quantities()[1]);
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
