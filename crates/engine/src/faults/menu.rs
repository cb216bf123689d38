//! The faults that the screen offers for a selection. A row only types a command.

use k8s_openapi::api::core::v1::Node;

use super::ALL;
use crate::cluster::{Cluster, Component};
use api::{Meta, Pod};
use text::Message;

pub struct Row {
    pub label: Message,
    /// What will come of it.
    pub effect: Message,
    pub command: String,
}

/// What a fault is offered for. Each function leaves out the rows that make no sense just now.
pub(super) enum Entry {
    /// The selected pod. The command gets its namespace afterwards.
    Pod(fn(&Cluster, &Pod) -> Option<Row>),
    /// The selected pod together with the others of its owner.
    Workload(fn(&Cluster, &Pod) -> Vec<Row>),
    /// The selected node, or the node of the selected pod.
    Node(fn(&Cluster, &str) -> Vec<Row>),
    /// Every node, so that a fault can be undone whatever is selected.
    EachNode(fn(&Cluster, &str) -> Option<Row>),
    Cluster(fn(&Cluster) -> Vec<Row>),
    Controller(ControllerEntry),
}

/// A fault of the controller that is chosen in the control-plane view.
pub struct ControllerEntry {
    pub shortcut: Option<Shortcut>,
    /// The fault, or its undoing if it is in force. An error says why it is not on offer.
    pub row: fn(&Cluster, &Component) -> Result<Row, Message>,
}

pub struct Shortcut {
    pub digit: char,
    /// For the list of keys.
    pub help: fn() -> Message,
    /// For the hint bar.
    pub hint: fn() -> Message,
}

impl Row {
    pub(super) fn new(label: Message, effect: Message, words: &[&str]) -> Self {
        Self { label, effect, command: text::command_line(words) }
    }
}

fn entries() -> impl Iterator<Item = &'static Entry> {
    let mut faults = ALL.to_vec();
    faults.sort_by_key(|fault| fault.menu_order);
    faults.into_iter().flat_map(|fault| fault.menu)
}

/// `namespace` is the one that commands are typed in.
pub fn for_pod(cluster: &Cluster, pod: &Pod, namespace: &str) -> Vec<Row> {
    let mut rows = Vec::new();
    for entry in entries() {
        if let Entry::Pod(offer) = entry
            && let Some(mut row) = offer(cluster, pod)
        {
            if pod.namespace() != namespace {
                row.command = format!("{} -n {}", row.command, pod.namespace());
            }
            rows.push(row);
        }
    }
    rows
}

pub fn for_workload(cluster: &Cluster, pod: &Pod) -> Vec<Row> {
    let rows = entries().flat_map(|entry| match entry {
        Entry::Workload(offer) => offer(cluster, pod),
        _ => Vec::new(),
    });
    rows.collect()
}

/// The rows for `node`, if one is selected, and then those that are offered whatever is.
pub fn for_cluster(cluster: &Cluster, node: Option<&str>) -> Vec<Row> {
    let (entries, mut rows) = (Vec::from_iter(entries()), Vec::new());
    for entry in &entries {
        if let (Entry::Node(offer), Some(node)) = (entry, node) {
            rows.extend(offer(cluster, node));
        }
    }
    for node in cluster.store().all::<Node>() {
        for entry in &entries {
            if let Entry::EachNode(offer) = entry {
                rows.extend(offer(cluster, node.name()));
            }
        }
    }
    for entry in &entries {
        if let Entry::Cluster(offer) = entry {
            rows.extend(offer(cluster));
        }
    }
    rows
}

/// In the order of the digits on a keyboard. Those without one come last.
pub fn controller_entries() -> Vec<&'static ControllerEntry> {
    let mut all = Vec::from_iter(entries().filter_map(|entry| match entry {
        Entry::Controller(entry) => Some(entry),
        _ => None,
    }));
    let place = |shortcut: &Shortcut| "1234567890".find(shortcut.digit);
    all.sort_by_key(|entry| entry.shortcut.as_ref().and_then(place).unwrap_or(usize::MAX));
    all
}

pub fn for_controller(cluster: &Cluster, controller: &Component) -> Vec<Row> {
    let entries = controller_entries().into_iter();
    entries.filter_map(|entry| (entry.row)(cluster, controller).ok()).collect()
}

pub fn on_shortcut(digit: char) -> Option<&'static ControllerEntry> {
    let has_digit = |shortcut: &Shortcut| shortcut.digit == digit;
    controller_entries().into_iter().find(|entry| entry.shortcut.as_ref().is_some_and(has_digit))
}

/// The entry of a fault that has a digit in the control-plane view.
pub(super) const fn on_digit(
    digit: char,
    help: fn() -> Message,
    hint: fn() -> Message,
    row: fn(&Cluster, &Component) -> Result<Row, Message>,
) -> Entry {
    Entry::Controller(ControllerEntry { shortcut: Some(Shortcut { digit, help, hint }), row })
}
