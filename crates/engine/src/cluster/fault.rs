//! Things that happen to a cluster, and that no API request could cause. Most of them are mishaps.

pub mod command;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::core::v1::{Pod, Taint};

use super::{Chaos, Cluster};
use crate::controllers::Scripted;
use crate::informer::{Informer, Trouble};
use crate::node::{Kubelet, Mishap, Pressure, Wakes};
use api::kinds::node_lease;
use api::{File, Key, Meta, Quantity, Selector, Status};
use text::{Message, msg};

pub const MAX_NODES: u16 = 5000;

#[derive(Clone, Debug)]
pub enum Fault {
    Pod(Key, Mishap),
    /// The pods with this label now need so many bytes.
    Memory(Selector, i64),
    /// A controller, a program of several, or the API server.
    Stop(String),
    Start(String),
    Trouble(String, Trouble),
    Resync(String),
    /// The scripted controller from now on.
    Script(Option<Scripted>),
    /// A message, and all the files of the repository.
    Commit(String, BTreeMap<String, Arc<File>>),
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

impl Cluster {
    /// Returns the object that it befalls, and what happened in words.
    pub(super) fn inflict(&mut self, fault: &Fault) -> Result<(Option<Key>, Message), Message> {
        let (store, now, step) = (self.store().clone(), self.now(), self.next_serial());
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
                if let Some(informer) = self.informer("autoscaler") {
                    informer.attribute_to(step);
                }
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
            Fault::Stop(name) => self.set_stopped(name, true)?,
            Fault::Start(name) => self.set_stopped(name, false)?,
            Fault::Trouble(name, trouble) => self.trouble(name, *trouble)?,
            Fault::Resync(name) => self.resync(name)?,
            Fault::Script(script) => self.load(script.as_ref()),
            Fault::Commit(message, files) => {
                let id = self.api.repository.commit(message, files.clone());
                let applications = crate::controllers::applications(&store);
                if let Some(agent) = self.informer("gitops") {
                    applications.for_each(|own| {
                        agent.wake(own.key().clone(), now, msg!("gitops.webhook", id), step)
                    });
                }
                msg!("fault.committed", id, message)
            }
        };
        Ok((None, effect))
    }

    fn informer(&mut self, name: &str) -> Option<&mut Informer> {
        self.components.iter_mut().find(|own| own.name() == name)?.informer.as_mut()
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
    pub(super) fn on_nodes(
        &mut self,
        change: impl FnOnce(&mut Kubelet) -> Result<Wakes, Message>,
    ) -> Result<(), Message> {
        let step = self.next_serial();
        let Some(informer) = self.informer("kubelet") else { return Ok(()) };
        for (key, at, why) in informer.controller_mut().map(change).transpose()?.unwrap_or_default()
        {
            informer.wake(key, at, why, step);
        }
        Ok(())
    }
}
