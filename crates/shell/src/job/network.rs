//! Where a connection from the prompt goes: into the cluster, as if from a pod in the current
//! namespace, or through `port-forward`. It never touches the network, and changes nothing.

use std::sync::{Arc, Mutex, Weak};

use sh::{ConnectError, Connection, Lookup, Reply, System};

use super::system::Prompt;
use api::kinds::PodExt;
use api::{Key, Meta, Pod};
use engine::network::{self, LOOPBACK, Resolver};
use text::msg;

/// The address that a server sees the prompt's connections come from.
const ADDRESS: &str = "10.244.255.254";

/// A local port that leads to a pod, for as long as the command that opened it holds `connections`.
#[derive(Clone, Debug)]
pub struct Forward {
    pub pod: Key,
    pub uid: String,
    pub port: u16,
    /// For each that has been made and not yet told of, whether it got through.
    pub connections: Weak<Mutex<Vec<bool>>>,
}

impl Forward {
    pub fn is_open(&self) -> bool {
        self.connections.strong_count() > 0
    }
}

impl PartialEq for Forward {
    fn eq(&self, other: &Self) -> bool {
        self.connections.ptr_eq(&other.connections)
    }
}

impl Prompt<'_> {
    pub fn resolve(&mut self, name: &str) -> Lookup {
        let lookup = Resolver::in_namespace(&self.environment.namespace)
            .look_up(self.timeline.cluster().store(), name);
        if lookup.addresses.is_empty() {
            self.note(&msg!("curl.names"));
        }
        lookup
    }

    pub fn connect(&mut self, connection: Connection) -> Reply {
        if connection.address == LOOPBACK {
            return self.forward(connection);
        }
        let (lot, store) = (self.random(), self.timeline.cluster().store().clone());
        let destination = network::destination(&store, &connection.address, connection.port, lot);
        let service = network::service_at(&store, &connection.address);
        if let (Err(ConnectError::Refused), Some(service)) = (destination, service) {
            self.note(&msg!("curl.no-endpoints", host = service.name()));
        }
        let (pod, port) = destination?;
        let reply = self.ask(pod, Connection { address: ADDRESS.into(), port, ..connection });
        if reply.is_ok()
            && service.is_some()
            && self.timeline.cluster().kubelet().stands_in_for(&Key::of(pod)).is_none()
        {
            self.note(&msg!("curl.answered-by", pod = pod.name()));
        }
        reply
    }

    /// A script has nobody to stop a wait for a server that hangs, so that times out too.
    fn ask(&self, pod: &Pod, connection: Connection) -> Reply {
        let cluster = self.timeline.cluster();
        match cluster.ask(&Key::of(pod), &connection) {
            _ if cluster.kubelet().is_cut_off(pod.node().unwrap_or_default()) => {
                Err(ConnectError::Unreachable)
            }
            Err(ConnectError::Silent) => Err(ConnectError::Unreachable),
            reply => reply,
        }
    }

    fn forward(&mut self, connection: Connection) -> Reply {
        let known = self.environment.forwards.get(&connection.port);
        let Some((forward, connections)) =
            known.and_then(|it| Some((it, Weak::upgrade(&it.connections)?)))
        else {
            self.note(&msg!("curl.no-forward", port = connection.port));
            return Err(ConnectError::Refused);
        };
        let pod = self
            .timeline
            .cluster()
            .store()
            .get::<Pod>(&forward.pod)
            .filter(|pod| pod.uid() == forward.uid);
        let reply =
            pod.and_then(|pod| self.ask(pod, Connection { port: forward.port, ..connection }).ok());
        if let Ok(mut all) = Arc::as_ref(&connections).lock() {
            all.push(reply.is_some());
        }
        // kubectl has accepted the connection already, so all that it can do is close it.
        Ok(reply.unwrap_or_default())
    }
}
