//! A real cluster as the source of a timeline. A thread lists and watches one namespace, and its
//! updates are copied into a cluster that has no controllers.

mod client;
mod connector;
mod credential;
mod exec;
mod impersonation;
mod kubeconfig;
mod login;
mod provider;
mod proxy;
mod reflector;
mod snapshot;
mod tls;
mod transport;
mod undo;
mod worker;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use tokio::sync::mpsc;

use crate::now;
use api::{Key, Kind, Object, Time};
use engine::cluster::{Cluster, Observation};
use engine::remote::Command;
use engine::timeline::Timeline;
pub use snapshot::{is_a_snapshot, snapshot};
use text::{Message, msg};

/// The thread waits while this many of its updates are unread.
const MAX_UPDATES: usize = 1024;
/// With no heartbeat for this long, as after the computer has slept, nothing counts as live.
const HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(10);
/// The past is forgotten after so many steps.
const MAX_STEPS: u64 = 20_000;

pub struct Destination {
    /// Otherwise `KUBECONFIG`, or `~/.kube/config`.
    pub kubeconfig: Option<PathBuf>,
    pub context: String,
    /// Otherwise that of the context.
    pub namespace: Option<String>,
}

pub struct Attachment {
    pub context: String,
    pub namespace: String,
    /// `None` unless writes are allowed.
    commands: Option<mpsc::UnboundedSender<Command>>,
    updates: mpsc::Receiver<Update>,
    /// The kinds that have yet to be listed, or to be listed again.
    unsynced: BTreeSet<&'static Kind>,
    /// The kinds whose watch is slow to start.
    delayed: BTreeSet<&'static Kind>,
    forbidden: BTreeSet<&'static Kind>,
    /// Why the connection was lost. It stays until every kind has been listed again.
    error: Option<Message>,
    last_heartbeat: Time,
    last_live: Time,
}

/// What the thread tells the attachment.
enum Update {
    Listed(&'static Kind, Vec<Object>),
    Forbidden(&'static Kind),
    Changed(Key, Option<Object>),
    WatchExpired(&'static Kind),
    WatchDelayed(&'static Kind),
    WatchStarted(&'static Kind),
    Heartbeat(Time),
    Disconnected(Message),
    CommandEnded(Message),
}

impl Attachment {
    /// Returns once everything has been listed.
    pub fn open(
        destination: Destination,
        allows_writes: bool,
    ) -> Result<(Self, Timeline), Message> {
        let (update_sender, updates) = mpsc::channel(MAX_UPDATES);
        let (commands, command_receiver) = mpsc::unbounded_channel();
        let context = destination.context.clone();
        let cannot = |why: Message| msg!("attach.cannot", context, why);
        let mut attachment = Self {
            namespace: worker::spawn(destination, update_sender, command_receiver)
                .map_err(cannot)?,
            context: context.clone(),
            commands: allows_writes.then_some(commands),
            updates,
            unsynced: reflector::kinds().collect(),
            delayed: BTreeSet::new(),
            forbidden: BTreeSet::new(),
            error: None,
            last_heartbeat: now(),
            last_live: now(),
        };
        let mut timeline = Timeline::without_history(Cluster::observed([], now()));
        while !attachment.unsynced.is_empty() {
            match attachment.updates.blocking_recv() {
                Some(Update::Disconnected(why)) => return Err(cannot(why)),
                Some(update) => attachment.apply(update, &mut timeline),
                None => return Err(msg!("attach.silent")),
            };
        }
        let objects = timeline.cluster().store().iter().cloned();
        Ok((attachment, Timeline::starting_with(Cluster::observed(objects, now()))))
    }

    /// Brings a timeline that is at its end up to the present. Returns what came of any commands.
    pub fn keep_up(&mut self, timeline: &mut Timeline) -> Vec<Message> {
        if timeline.cluster().position() > MAX_STEPS {
            *timeline = Timeline::starting_with(timeline.cluster().clone());
        }
        timeline.advance(now().max(timeline.cluster().now()));
        let mut outcomes = Vec::new();
        for _ in 0..MAX_UPDATES {
            let Ok(update) = self.updates.try_recv() else { break };
            outcomes.extend(self.apply(update, timeline));
        }
        if self.staleness().is_none() {
            self.last_live = now();
        }
        outcomes
    }

    /// Returns what came of a command, if that is the update.
    fn apply(&mut self, update: Update, timeline: &mut Timeline) -> Option<Message> {
        match update {
            Update::Listed(kind, objects) => {
                replace(timeline, kind, objects);
                self.forbidden.remove(kind);
                self.unsynced.remove(kind);
            }
            Update::Forbidden(kind) => {
                hide(timeline, kind);
                self.forbidden.insert(kind);
                self.unsynced.remove(kind);
            }
            Update::Changed(key, object) => {
                timeline.observe(Observation { key, object, is_late: false });
            }
            Update::WatchExpired(kind) => {
                self.unsynced.insert(kind);
            }
            Update::WatchDelayed(kind) => {
                self.delayed.insert(kind);
            }
            Update::WatchStarted(kind) => {
                self.delayed.remove(kind);
            }
            Update::Heartbeat(time) => self.last_heartbeat = time,
            Update::Disconnected(why) => {
                self.delayed.clear();
                self.unsynced = reflector::kinds().collect();
                self.error = Some(why);
            }
            Update::CommandEnded(outcome) => return Some(outcome),
        }
        if self.unsynced.is_empty() {
            self.error = None;
        }
        None
    }

    /// For how long and why what is known has been out of date, if it is.
    pub fn staleness(&self) -> Option<(Duration, Message)> {
        let why = if let Some(error) = &self.error {
            error.clone()
        } else if let Some(kind) = self.unsynced.first() {
            msg!("attach.listing", kind = kind.plural)
        } else if let Some(kind) = self.delayed.first() {
            msg!("attach.delayed", kind = kind.plural)
        } else if now() - self.last_heartbeat > HEARTBEAT_TIMEOUT {
            msg!("attach.silent")
        } else {
            return None;
        };
        Some((now() - self.last_live, why))
    }

    /// The kinds that the cluster will not show us, if there are any.
    pub fn unseen(&self) -> Option<Message> {
        let kinds = Vec::from_iter(self.forbidden.iter().map(|kind| kind.plural)).join(", ");
        (!kinds.is_empty()).then(|| msg!("attach.forbidden", kinds))
    }

    pub fn allows_writes(&self) -> bool {
        self.commands.is_some()
    }

    /// The only way to change the real cluster.
    pub fn send(&self, command: Command) -> Result<(), Message> {
        let commands = self.commands.as_ref().ok_or_else(|| msg!("attach.read-only"))?;
        if command.writes.iter().any(|write| *write.key().namespace != self.namespace) {
            return Err(msg!("attach.elsewhere", namespace = self.namespace));
        } else if self.staleness().is_some() {
            return Err(msg!("attach.not-live"));
        }
        commands.send(command).map_err(|_| msg!("attach.silent"))
    }
}

/// Makes a kind's objects those of a new list. What differs was missed by the watch.
fn replace(timeline: &mut Timeline, kind: &'static Kind, objects: Vec<Object>) {
    let listed = BTreeSet::from_iter(objects.iter().map(Object::key));
    let known = timeline.cluster().store().list(kind, None).map(Object::key);
    for key in Vec::from_iter(known.filter(|key| !listed.contains(key)).cloned()) {
        timeline.observe(Observation { key, object: None, is_late: true });
    }
    for object in objects {
        let key = object.key().clone();
        timeline.observe(Observation { key, object: Some(object), is_late: true });
    }
}

/// Starts the timeline again without a kind, because steps would say that its objects were deleted.
fn hide(timeline: &mut Timeline, kind: &'static Kind) {
    let cluster = timeline.cluster();
    if cluster.store().list(kind, None).next().is_some() {
        let others = cluster.store().iter().filter(|object| object.kind() != kind).cloned();
        *timeline = Timeline::starting_with(Cluster::observed(others, cluster.now()));
    }
}
