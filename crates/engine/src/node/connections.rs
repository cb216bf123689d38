//! Carrying a connection from the program that makes it to the one that listens.

use std::sync::Arc;
use std::time::Duration;

use sh::http::{Request, Response, reason};
use sh::{ConnectError, Connection, Ports, Reply};

use super::Kubelet;
use super::process::Process;
use super::runtime::Outside;
use super::worker::Worker;
use crate::network::{Affinity, Delivery, LOOPBACK, Network, Peer, Stop};
use api::kinds::{PodExt, Spec};
use api::{Api, Key, Meta, Pod, Seed, Store};
use text::msg;

/// What comes of one connection.
pub struct Exchange {
    pub reply: Reply,
    pub latency: Duration,
    pub stop: Option<Stop>,
    /// The pod that answered.
    pub pod: Option<Key>,
}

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
            let made = container.process.as_mut().map(Process::take_connections);
            all.extend(
                made.into_iter().flatten().map(|(pid, connection)| (index, pid, connection)),
            );
        }
        for (index, pid, connection) in all {
            let address = &connection.address;
            let (reply, latency) = if address.starts_with("127.")
                || [&own, "0.0.0.0"].contains(&&**address)
            {
                let address = if *address == own { own.clone() } else { LOOPBACK.into() };
                (self.deliver(key, &Connection { address, ..connection }, api), Duration::ZERO)
            } else {
                let pod = api.store().get::<Pod>(key);
                let from = pod.map_or(Peer::unlabelled(&key.namespace), Peer::of);
                self.connections_made += 1;
                let lot = api.seed().nth(self.connections_made);
                let mut affinity = std::mem::take(&mut self.affinity);
                let exchange = self.exchange(from.at(&own), &connection, lot, &mut affinity, api);
                self.affinity = affinity;
                (exchange.reply, exchange.latency)
            };
            let worker = self.workers.get_mut(key).map(Arc::make_mut);
            if let Some(process) = worker.and_then(|it| it.containers[index].process.as_mut()) {
                process.reply(pid, reply, latency);
            }
        }
    }

    /// Takes a connection through the network, and has whatever it reaches answer.
    pub fn exchange(
        &mut self,
        from: Peer,
        connection: &Connection,
        lot: Seed,
        affinity: &mut Affinity,
        api: &Api,
    ) -> Exchange {
        let unanswered =
            Exchange { reply: Ok(Vec::new()), latency: Duration::ZERO, stop: None, pod: None };
        match (Network { api, kubelet: self }).connect(from, connection, lot, affinity) {
            Delivery::ToPod { pod, connection, latency } => {
                if !latency.is_zero() {
                    *self.requests.entry(pod.clone()).or_default() += 1;
                }
                let reply = self.deliver(&pod, &connection, api);
                Exchange { reply, latency, stop: None, pod: Some(pod) }
            }
            Delivery::Error { status, stop, latency } => {
                let page =
                    Response::new(status, "text/plain", format!("{status} {}\n", reason(status)));
                let reply = Request::parse(&connection.sent).map(|request| page.bytes(&request));
                Exchange {
                    reply: Ok(reply.unwrap_or_default()),
                    latency,
                    stop: Some(stop),
                    pod: None,
                }
            }
            Delivery::Stopped(_) if is_api_server(api.store(), connection) && api.is_reachable => {
                unanswered
            }
            Delivery::Stopped(stop) => {
                Exchange { reply: Err(stop.error), stop: Some(stop), ..unanswered }
            }
        }
    }

    /// Hands a connection to a pod.
    pub fn deliver(&mut self, pod: &Key, connection: &Connection, api: &Api) -> Reply {
        let worker =
            self.workers.get_mut(pod).map(Arc::make_mut).ok_or(ConnectError::Unreachable)?;
        let mut outside = Outside::new(pod, &mut self.disks, &self.faults, api);
        let reply = worker.accept(connection, false, &mut outside);
        self.schedule(pod, Some(api.now()));
        reply
    }
}

fn is_api_server(store: &Store, connection: &Connection) -> bool {
    connection.port == 443
        && store.service_at(&connection.address).is_some_and(|it| {
            (it.namespace(), it.name()) == ("default", "kubernetes") && it.spec().selector.is_none()
        })
}
