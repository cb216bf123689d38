//! Things that go wrong, and that no API request could cause.

use std::time::Duration;

use k8s_openapi::api::core::v1::{Pod, Taint};

use super::{Chaos, Cluster};
use crate::api::kinds::node_lease;
use crate::api::{Key, Meta, Quantity, Selector, Status};
use crate::controllers;
use crate::informer::{Controller, Informer};
use crate::node::{Kubelet, Mishap, Pressure, Wakes};
use crate::text::{Message, msg};

const MANAGER: &str = "controller-manager";
pub const MAX_NODES: u16 = 5000;

#[derive(Clone, Debug)]
pub enum Fault {
    Pod(Key, Mishap),
    /// The pods with this label now need so many bytes.
    Memory(Selector, i64),
    /// A name from [`components`].
    Stop(String),
    Start(String),
    /// So many thousandths of a core, shared by the ready pods with this label.
    Load(Selector, i64),
    /// So many requests a second to this Service.
    Traffic(Key, u32),
    CutOff(String),
    Connect(String),
    /// Something outside Kubernetes uses up a node's memory or disk, or stops doing so.
    Squeeze(String, Option<Pressure>),
    AddNode(Vec<Taint>),
    /// A fault drawn by lot so often, or no more of them.
    Chaos(Option<Duration>),
}

/// The names of all that can be stopped.
pub fn components() -> Vec<&'static str> {
    let each = controllers::controller_manager().into_iter().map(|controller| controller.name());
    [controllers::scheduler().name(), MANAGER].into_iter().chain(each).collect()
}

pub(super) fn control_plane() -> impl Iterator<Item = Box<dyn Controller>> {
    controllers::controller_manager().into_iter().chain([controllers::scheduler()])
}

fn members(component: &str) -> Result<Vec<Box<dyn Controller>>, Message> {
    let members: Vec<_> = match component {
        MANAGER => controllers::controller_manager(),
        _ => control_plane().filter(|controller| controller.name() == component).collect(),
    };
    if members.is_empty() {
        Err(msg!("fault.no-component", component, known = components().join(", ")))
    } else {
        Ok(members)
    }
}

impl Cluster {
    /// Returns the object that it befalls, and what happened in words.
    pub(super) fn inflict(&mut self, fault: &Fault) -> Result<(Option<Key>, Message), Message> {
        let (store, now) = (self.store().clone(), self.now());
        let effect = match fault {
            Fault::Pod(key, mishap) => return Ok((Some(key.clone()), self.befall(key, *mishap)?)),
            Fault::Memory(label, bytes) => {
                self.api.demand.set_memory(label, *bytes);
                self.on_nodes(|kubelet| Ok(kubelet.need_memory(label, *bytes, &store, now)))?;
                msg!(
                    "fault.memory",
                    label = label.to_string(),
                    amount = Quantity::from_bytes(*bytes).to_string()
                )
            }
            Fault::Load(label, millicores) => {
                self.api.demand.set_load(label, *millicores);
                msg!(
                    "fault.load",
                    label = label.to_string(),
                    amount = Quantity::from_millis(*millicores).to_string()
                )
            }
            Fault::Traffic(service, rate) => {
                self.api
                    .get(service)
                    .map_err(|refusal| msg!("fault.no-pod", why = refusal.message))?;
                self.meters.set_rate(service, *rate);
                msg!("fault.traffic", service = service.name, rate)
            }
            Fault::CutOff(node) => {
                self.on_nodes(|kubelet| kubelet.cut_off(node).map(|()| Vec::new()))?;
                self.api.set_beating(&node_lease(node), false);
                msg!("fault.cut-off", node)
            }
            Fault::Connect(node) => self
                .on_nodes(|kubelet| kubelet.connect(node, &store, now))
                .map(|()| msg!("fault.connected", node))?,
            Fault::Squeeze(node, resource) => {
                self.on_nodes(|kubelet| kubelet.squeeze(node, *resource, now))?;
                resource.map_or(msg!("fault.relieved", node), |resource| {
                    msg!("fault.squeezed", node, resource = resource.name())
                })
            }
            Fault::AddNode(taints) => self.add_node(taints.clone())?,
            Fault::Chaos(period) => {
                let earlier = std::mem::replace(
                    &mut self.chaos,
                    period.map(|period| Chaos::new(period, now)),
                );
                earlier
                    .and_then(Chaos::outstanding)
                    .map(|fault| self.inflict(&fault))
                    .transpose()?;
                period.map_or(msg!("fault.calm"), |time| msg!("fault.chaos", time))
            }
            Fault::Stop(component) => {
                let members = members(component)?;
                self.informers.retain(|informer| {
                    members.iter().all(|member| member.name() != informer.name())
                });
                msg!("fault.stopped", component)
            }
            Fault::Start(component) => {
                let stopped: Vec<_> = members(component)?
                    .into_iter()
                    .filter(|member| !self.is_running(member.name()))
                    .collect();
                self.informers
                    .extend(stopped.into_iter().map(|member| Informer::start(member, &self.api)));
                let order: Vec<_> = control_plane().map(|controller| controller.name()).collect();
                self.informers.sort_by_key(|informer| {
                    order.iter().position(|name| *name == informer.name()).unwrap_or(order.len())
                });
                msg!("fault.started", component)
            }
        };
        Ok((None, effect))
    }

    fn is_running(&self, name: &str) -> bool {
        self.informers.iter().any(|informer| informer.name() == name)
    }

    /// The components that are stopped: the controller manager as one, if all of it is.
    pub fn stopped(&self) -> Vec<&'static str> {
        let mut stopped: Vec<_> = components()
            .into_iter()
            .filter(|name| *name != MANAGER && !self.is_running(name))
            .collect();
        let managed: Vec<_> =
            controllers::controller_manager().iter().map(|controller| controller.name()).collect();
        if managed.iter().all(|name| stopped.contains(name)) {
            stopped.retain(|name| !managed.contains(name));
            stopped.push(MANAGER);
        }
        stopped
    }

    fn befall(&mut self, key: &Key, mishap: Mishap) -> Result<Message, Message> {
        let (store, now) = (self.store().clone(), self.now());
        let pod = store
            .get::<Pod>(key)
            .ok_or_else(|| msg!("fault.no-pod", why = Status::not_found(key).message))?;
        self.on_nodes(|kubelet| {
            kubelet.suffer(pod, mishap, now).map(|(at, why)| vec![(key.clone(), at, why)])
        })?;
        let pod = pod.short_name();
        Ok(match mishap {
            Mishap::Crash => msg!("fault.crashed", pod),
            Mishap::OutOfMemory => msg!("fault.out-of-memory", pod),
            Mishap::Unready => msg!("fault.unready", pod),
            Mishap::Ready => msg!("fault.ready", pod),
            Mishap::Hang => msg!("fault.hung", pod),
        })
    }

    pub(super) fn add_node(&mut self, taints: Vec<Taint>) -> Result<Message, Message> {
        if self.kubelet().machine_count() >= MAX_NODES.into() {
            return Err(msg!("limit.nodes", limit = MAX_NODES));
        }
        let (store, now, mut node) = (self.store().clone(), self.now(), String::new());
        self.on_nodes(|kubelet| {
            node = kubelet.add_machine(taints);
            kubelet.connect(&node, &store, now)
        })?;
        Ok(msg!("fault.added", node))
    }

    /// Changes something on the nodes, and wakes the kubelet for each thing when it would notice.
    fn on_nodes(
        &mut self,
        change: impl FnOnce(&mut Kubelet) -> Result<Wakes, Message>,
    ) -> Result<(), Message> {
        let Some(informer) = self.informers.last_mut() else { return Ok(()) };
        for (key, at, why) in informer.controller_mut().map(change).transpose()?.unwrap_or_default()
        {
            informer.wake(key, at, why);
        }
        Ok(())
    }
}
