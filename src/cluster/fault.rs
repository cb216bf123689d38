//! Things that go wrong, and that no API request could cause.

use k8s_openapi::api::core::v1::Pod;

use super::Cluster;
use crate::api::{Key, Meta, Quantity, Selector, Status};
use crate::controllers;
use crate::informer::{Controller, Informer};
use crate::node::{Kubelet, Mishap};
use crate::text::{Message, msg};

const MANAGER: &str = "controller-manager";

#[derive(Clone, Debug)]
pub enum Fault {
    Pod(Key, Mishap),
    /// The pods with this label now need so many bytes.
    Memory(Selector, i64),
    /// A name from [`components`].
    Stop(String),
    Start(String),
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
        let effect = match fault {
            Fault::Pod(key, mishap) => return Ok((Some(key.clone()), self.befall(key, *mishap)?)),
            Fault::Memory(label, bytes) => self.need_memory(label, *bytes),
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
        let mut outcome = Err(msg!("fault.not-running", pod = key.name));
        self.on_nodes(|kubelet| {
            outcome = kubelet.suffer(pod, mishap, now);
            outcome.iter().map(|(at, why)| (key.clone(), *at, why.clone())).collect()
        });
        let pod = pod.short_name();
        outcome.map(|_| match mishap {
            Mishap::Crash => msg!("fault.crashed", pod),
            Mishap::OutOfMemory => msg!("fault.out-of-memory", pod),
            Mishap::Unready => msg!("fault.unready", pod),
            Mishap::Ready => msg!("fault.ready", pod),
        })
    }

    fn need_memory(&mut self, label: &Selector, bytes: i64) -> Message {
        let (store, now) = (self.store().clone(), self.now());
        self.on_nodes(|kubelet| kubelet.need_memory(label.clone(), bytes, &store, now));
        msg!(
            "fault.memory",
            label = label.to_string(),
            amount = Quantity::from_bytes(bytes).to_string()
        )
    }

    /// Changes something on the nodes, and wakes the kubelet for each pod when it would notice.
    fn on_nodes(
        &mut self,
        change: impl FnOnce(&mut Kubelet) -> Vec<(Key, crate::api::Time, Message)>,
    ) {
        let Some(informer) = self.informers.last_mut() else { return };
        for (key, at, why) in informer.controller_mut().map(change).unwrap_or_default() {
            informer.wake(key, at, why);
        }
    }
}
