//! A real cluster as the source of the screen. Its thread lists and watches one namespace, and what
//! it reports is copied into a timeline.

mod connection;
mod connector;
mod kubeconfig;
mod login;
mod lookout;
mod manifests;
mod plugin;
mod proxy;
mod tls;
mod transport;
mod undo;

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Result, bail};
use tokio::sync::mpsc;

use crate::now;
use api::{Key, Kind, Object, Request, Time};
pub use connection::Destination;
use engine::cluster::{Cluster, Observation};
use engine::timeline::Timeline;
pub use manifests::{is_a_snapshot, snapshot};
use text::{Message, msg};
pub use undo::Undo;

/// The lookout waits while this many of its reports are unread.
const MOST_REPORTS: usize = 1024;
/// With no word for this long, as after the computer has slept, nothing is taken for live.
const SILENCE: Duration = Duration::from_secs(10);
/// The past is forgotten after so many steps.
const MOST_STEPS: u64 = 20_000;

pub struct Attachment {
    pub context: String,
    pub namespace: String,
    /// `None` unless writes are allowed.
    orders: Option<mpsc::UnboundedSender<Order>>,
    reports: mpsc::Receiver<Report>,
    /// The kinds that have yet to be listed, or to be listed again.
    awaited: BTreeSet<&'static Kind>,
    /// The kinds whose watch is slow to start.
    delayed: BTreeSet<&'static Kind>,
    forbidden: BTreeSet<&'static Kind>,
    trouble: Option<Message>,
    last_heard: Time,
    /// When it was last known to be live.
    last_live: Time,
}

/// A command that the person has agreed to, and the writes that it comes to.
pub struct Order {
    pub line: String,
    pub writes: Vec<Write>,
}

pub enum Write {
    /// A deletion, or a patch that names only the fields that it changes.
    Request(Request),
    Undo(Undo),
}

impl Write {
    fn key(&self) -> &Key {
        match self {
            Write::Request(request) => &request.key,
            Write::Undo(undo) => undo.key(),
        }
    }
}

enum Report {
    /// Empty for a kind that is forbidden.
    Listed {
        kind: &'static Kind,
        objects: Vec<Object>,
        is_forbidden: bool,
    },
    Changed(Key, Option<Object>),
    Expired(&'static Kind),
    Delayed(&'static Kind),
    Resumed(&'static Kind),
    Alive(Time),
    Lost(Message),
    Outcome(Message),
}

impl Attachment {
    /// Returns once everything has been listed.
    pub fn open(destination: Destination, allows_writes: bool) -> Result<(Self, Timeline)> {
        let ((sender, reports), (orders, received)) =
            (mpsc::channel(MOST_REPORTS), mpsc::unbounded_channel());
        let context = destination.context.clone();
        let mut own = Self {
            namespace: lookout::spawn(destination, sender, received)?,
            context,
            orders: allows_writes.then_some(orders),
            reports,
            awaited: lookout::kinds().collect(),
            delayed: BTreeSet::new(),
            forbidden: BTreeSet::new(),
            trouble: None,
            last_heard: now(),
            last_live: now(),
        };
        let mut timeline = Timeline::without_history(Cluster::observed([], now()));
        while !own.awaited.is_empty() {
            match own.reports.blocking_recv() {
                Some(Report::Lost(why)) => bail!(msg!("attach.cannot", context = own.context, why)),
                Some(report) => drop(own.take(report, &mut timeline)),
                None => bail!(msg!("attach.silent")),
            }
        }
        let objects = timeline.cluster().store().iter().cloned();
        Ok((own, Timeline::starting_with(Cluster::observed(objects, now()))))
    }

    /// Brings a timeline that is at its end up to the present. Returns what came of any orders.
    pub fn keep_up(&mut self, timeline: &mut Timeline) -> Vec<Message> {
        if timeline.cluster().position() > MOST_STEPS {
            *timeline = Timeline::starting_with(timeline.cluster().clone());
        }
        timeline.advance(now().max(timeline.cluster().now()));
        let reports =
            Vec::from_iter(std::iter::from_fn(|| self.reports.try_recv().ok()).take(MOST_REPORTS));
        let outcomes = reports.into_iter().filter_map(|own| self.take(own, timeline)).collect();
        if self.staleness().is_none() {
            self.last_live = now();
        }
        outcomes
    }

    fn take(&mut self, report: Report, timeline: &mut Timeline) -> Option<Message> {
        match report {
            Report::Listed { kind, objects, is_forbidden } => {
                let found = BTreeSet::from_iter(objects.iter().map(Object::key));
                let known = timeline.cluster().store().list(kind, None).map(Object::key);
                let gone = Vec::from_iter(
                    known.filter(|key| !found.contains(key)).map(|key| (key.clone(), None)),
                );
                if is_forbidden && !gone.is_empty() {
                    // They have gone from sight, which is not to say that they were deleted.
                    let rest =
                        timeline.cluster().store().iter().filter(|own| own.kind() != kind).cloned();
                    *timeline =
                        Timeline::starting_with(Cluster::observed(rest, timeline.cluster().now()));
                }
                for (key, object) in gone
                    .into_iter()
                    .chain(objects.into_iter().map(|own| (own.key().clone(), Some(own))))
                {
                    timeline.observe(Observation { key, object, is_late: true });
                }
                self.awaited.remove(kind);
                if is_forbidden {
                    self.forbidden.insert(kind)
                } else {
                    self.forbidden.remove(kind)
                };
                self.trouble.take_if(|_| self.awaited.is_empty());
            }
            Report::Changed(key, object) => {
                timeline.observe(Observation { key, object, is_late: false })
            }
            Report::Expired(kind) => drop(self.awaited.insert(kind)),
            Report::Delayed(kind) => drop(self.delayed.insert(kind)),
            Report::Resumed(kind) => drop(self.delayed.remove(kind)),
            Report::Alive(time) => self.last_heard = time,
            Report::Lost(why) => {
                self.delayed.clear();
                (self.trouble, self.awaited) = (Some(why), lookout::kinds().collect())
            }
            Report::Outcome(words) => return Some(words),
        }
        None
    }

    /// For how long and why what is known has been out of date, if it is.
    pub fn staleness(&self) -> Option<(Duration, Message)> {
        let listing =
            || self.awaited.first().map(|kind| msg!("attach.listing", kind = kind.plural));
        let delayed =
            || self.delayed.first().map(|kind| msg!("attach.delayed", kind = kind.plural));
        let silent = || (now() - self.last_heard > SILENCE).then(|| msg!("attach.silent"));
        let why = self.trouble.clone().or_else(listing).or_else(delayed).or_else(silent)?;
        Some((now() - self.last_live, why))
    }

    /// The kinds that the cluster will not show us, if there are any.
    pub fn unseen(&self) -> Option<Message> {
        let kinds = Vec::from_iter(self.forbidden.iter().map(|kind| kind.plural)).join(", ");
        (!kinds.is_empty()).then(|| msg!("attach.forbidden", kinds))
    }

    pub fn allows_writes(&self) -> bool {
        self.orders.is_some()
    }

    /// The one way out to the real cluster.
    pub fn send(&self, order: Order) -> Result<(), Message> {
        let orders = self.orders.as_ref().ok_or_else(|| msg!("attach.read-only"))?;
        if order.writes.iter().any(|own| *own.key().namespace != self.namespace) {
            return Err(msg!("attach.elsewhere", namespace = self.namespace));
        } else if self.staleness().is_some() {
            return Err(msg!("attach.not-live"));
        }
        orders.send(order).map_err(|_| msg!("attach.silent"))
    }
}
