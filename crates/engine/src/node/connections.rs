//! Carrying a connection from the program that makes it to the one that listens.

use std::sync::Arc;

use sh::http::{Request, Response};
use sh::{ConnectError, Connection, Ports, Reply};

use super::Kubelet;
use super::process::Process;
use super::runtime::Outside;
use super::worker::Worker;
use crate::network::{self, LOOPBACK};
use api::kinds::{PodExt, Spec};
use api::{Api, Key, Meta, Pod, Store};
use text::msg;

impl Worker {
    /// The containers of a pod share one network, so any of them may answer. An image that is made
    /// to be unready still answers the kubelet, whose probes are judged apart.
    pub(super) fn accept(
        &mut self,
        connection: &Connection,
        is_a_probe: bool,
        outside: &mut Outside,
    ) -> Reply {
        let listeners = self.containers.iter().enumerate().filter_map(|(index, container)| {
            Some((
                index,
                container
                    .process
                    .as_ref()
                    .filter(|it| it.listens_on(connection.port, outside.now))?,
            ))
        });
        let (index, process) =
            listeners.min_by_key(|(_, it)| it.is_stand_in()).ok_or(ConnectError::Refused)?;
        let made_up = match Request::parse(&connection.sent) {
            // The kernel still accepts connections for a process that hangs.
            _ if process.is_hung => {
                return if connection.sent.is_empty() {
                    Ok(Vec::new())
                } else {
                    Err(ConnectError::Silent)
                };
            }
            Some(request) if process.behaviour.has(|image| image.unready) && !is_a_probe => {
                Some((request, 503, "Service Unavailable".into()))
            }
            Some(request) if process.is_stand_in() => Some((
                request,
                200,
                msg!("curl.body", pod = outside.pod.name, image = process.image).in_english(),
            )),
            None if process.is_stand_in() => return Ok(Vec::new()),
            _ => None,
        };
        match made_up {
            Some((request, status, text)) => {
                Ok(Response::new(status, "text/plain", text + "\n").bytes(&request))
            }
            None => self
                .inside(index, outside, |process, around| process.serve(connection, around))
                .unwrap_or(Err(ConnectError::Refused)),
        }
    }
}

impl Kubelet {
    pub(super) fn taken_on_node(&self, key: &Key, store: &Store) -> Vec<Ports> {
        let shares = |pod: &&Pod| pod.spec().host_network == Some(true);
        let node = store.get::<Pod>(key).filter(shares).and_then(Pod::node);
        let others =
            node.into_iter().flat_map(|node| store.pods_on(node)).filter(shares).map(Key::of);
        let workers =
            others.filter(|other| other != key).filter_map(|other| self.workers.get(&other));
        let processes =
            workers.flat_map(|worker| &worker.containers).filter_map(|it| it.process.as_ref());
        processes.flat_map(Process::ports).cloned().collect()
    }

    pub(super) fn carry_connections(&mut self, key: &Key, api: &Api) {
        let Some(worker) = self.workers.get_mut(key).map(Arc::make_mut) else { return };
        let (own, mut all) = (worker.address.clone().unwrap_or_default(), Vec::new());
        for (index, container) in worker.containers.iter_mut().enumerate() {
            let made = container
                .process
                .as_mut()
                .map(|it| it.take_connections(api.now()))
                .unwrap_or_default();
            all.extend(made.into_iter().map(|(pid, connection)| (index, pid, connection)));
        }
        for (index, pid, Connection { address, port, sent }) in all {
            let node = api.store().get::<Pod>(key).and_then(Pod::node).unwrap_or_default();
            let is_local = address.starts_with("127.") || address == own || address == "0.0.0.0";
            let from = if is_local && address != own { LOOPBACK } else { &own };
            self.connections_made += 1;
            let lot = api.seed().nth(self.connections_made).below(u64::MAX);
            let destination = match network::destination(api.store(), &address, port, lot) {
                _ if is_local => Ok((key.clone(), port)),
                Ok((pod, port)) if !self.are_apart(node, pod.node().unwrap_or_default()) => {
                    Ok((Key::of(pod), port))
                }
                other => Err(other.err().unwrap_or(ConnectError::Unreachable)),
            };
            let reply = match destination {
                Ok((pod, port)) => {
                    self.deliver(&pod, &Connection { address: from.into(), port, sent }, api)
                }
                Err(_) if is_api_server(api.store(), &address, port) && api.is_reachable => {
                    Ok(Vec::new())
                }
                Err(error) => Err(error),
            };
            let worker = self.workers.get_mut(key).map(Arc::make_mut);
            if let Some(process) =
                worker.and_then(|worker| worker.containers[index].process.as_mut())
            {
                process.reply(pid, reply);
            }
        }
    }

    fn are_apart(&self, one: &str, other: &str) -> bool {
        one != other && (self.is_cut_off(one) || self.is_cut_off(other))
    }

    /// Hands a connection to a pod.
    pub fn deliver(&mut self, pod: &Key, connection: &Connection, api: &Api) -> Reply {
        let worker =
            self.workers.get_mut(pod).map(Arc::make_mut).ok_or(ConnectError::Unreachable)?;
        let mut outside = Outside::new(pod, &mut self.disks, api);
        let reply = worker.accept(connection, false, &mut outside);
        self.schedule(pod, Some(api.now()));
        reply
    }
}

fn is_api_server(store: &Store, address: &str, port: u16) -> bool {
    let service = network::service_at(store, address);
    port == 443
        && service.is_some_and(|it| {
            (it.namespace(), it.name()) == ("default", "kubernetes") && it.spec().selector.is_none()
        })
}
