//! The attach-detach controller: give each node the disks that its pods use, and take away the rest.
//!
//! This is what makes `ReadWriteOnce` mean one node. The scheduler pays no heed to it, so a pod can
//! be given a node and then wait there for a disk that another node holds.

use std::collections::BTreeMap;
use std::time::Duration;

use imbl::{OrdMap, OrdSet};
use k8s_openapi::api::core::v1::{AttachedVolume, Node, PersistentVolume, PersistentVolumeClaim};

use super::Definition;
use crate::informer::EventType::{Normal, Warning};
use crate::informer::{Controller, Pass};
use api::kinds::{Disk, NodeExt, PodExt, Spec, claims_of, disks_of, unattached_claims};
use api::{Change, Items, Key, Kind, Meta, Pod, Resource, Status, Store, Time};
use text::msg;

/// How long a node that does not answer has to unmount a disk, before it loses the disk anyway.
const UNMOUNT_TIMEOUT: Duration = Duration::from_secs(360);

pub static DEFINITION: Definition = Definition {
    short_name: "attach",
    event_source: "attachdetach-controller",
    display_order: 2,
    ..Definition::new::<AttachDetachController>("attachdetach")
};

#[derive(Clone, Debug, Default)]
pub struct AttachDetachController {
    /// The nodes that want a disk which another node holds.
    waiting: OrdSet<Key>,
    /// By node and by disk, since when no pod there has wanted it.
    unwanted: OrdMap<Key, BTreeMap<String, Time>>,
}

/// The disks that a node's pods use, by name, each with those pods.
type Wanted<'a> = BTreeMap<String, (Disk<'a>, Vec<&'a Pod>)>;

impl Controller for AttachDetachController {
    fn watches(&self, kind: &'static Kind) -> bool {
        [Pod::kind(), Node::kind(), PersistentVolumeClaim::kind(), PersistentVolume::kind()]
            .contains(&kind)
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        let (object, node_key) = (change.object(), |name| Key::new(Node::kind(), "", name));
        if object.key().is::<Node>() {
            return self.handle_node(change, cache);
        }
        if let Some(pod) = object.typed::<Pod>() {
            let (old, new) = change.sides::<Pod>();
            let has_moved = old.and_then(active_on) != new.and_then(active_on);
            let node = pod.node().filter(|_| has_moved && claims_of(pod).next().is_some());
            return Vec::from_iter(node.map(node_key));
        }
        // A pod may have been given its node before its claim was given a volume.
        let claim = object.typed::<PersistentVolume>().and_then(|it| it.spec().claim_ref.as_ref());
        let namespace = claim.and_then(|claim| claim.namespace.as_deref());
        let lacks_a_disk = |pod: &&Pod| !unattached_claims(pod, cache).is_empty();
        let pods = cache.within::<Pod>(namespace.unwrap_or(object.namespace()));
        let name = claim.and_then(|claim| claim.name.as_deref()).unwrap_or(object.name());
        let users = pods.filter(|pod| claims_of(pod).any(|used| used == name));
        users.filter(lacks_a_disk).filter_map(active_on).map(node_key).collect()
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        self.waiting.remove(key);
        // Its own record must be current, or two nodes could be given one disk.
        let Some(node) = pass.live().get::<Node>(key).cloned() else {
            self.unwanted.remove(key);
            pass.observe(msg!("pass.gone", name = key.name));
            return Ok(());
        };
        let (wanted, mut attached) = (wanted_on(&node, pass.cache), attachments(&node).to_vec());
        let (wants, has) = (wanted.len(), attached.len());
        pass.observe(msg!("disk.counted", node = node.name(), wants, has));
        self.detach_unwanted(pass, &node, &wanted, &mut attached);

        let mut added = Vec::new();
        for (disk, pods) in wanted.values().filter(|(disk, _)| !disk.is_attached_to(&node)) {
            if let Some(holder) = exclusive_holder(disk, pass.live()).map(String::from) {
                self.waiting.insert(key.clone());
                report_conflict(pass, disk, pods, &holder);
            } else {
                pass.compare(msg!("disk.attach", claim = disk.claim, node = node.name()));
                attached.push(AttachedVolume { name: disk.name.clone(), ..Default::default() });
                added.extend(pods.iter().map(|pod| (*pod, disk.volume.name())));
            }
        }
        let attached = Some(attached).filter(|attached| !attached.is_empty());
        pass.patch_status(&node, |node| {
            node.status.get_or_insert_default().volumes_attached = attached
        })?;
        for (pod, volume) in added {
            let message = format!("AttachVolume.Attach succeeded for volume {volume:?} ");
            pass.event(pod, Normal, "SuccessfulAttachVolume", message);
        }
        Ok(())
    }
}

impl AttachDetachController {
    fn handle_node(&self, change: &Change, cache: &Store) -> Vec<Key> {
        let (key, (old, new)) = (change.object().key(), change.sides::<Node>());
        let (had, has) = (old.map_or(&[][..], attachments), new.map_or(&[][..], attachments));
        let has_let_go = had.iter().any(|disk| !has.contains(disk));
        let mut keys = Vec::from_iter(self.waiting.iter().filter(|_| has_let_go).cloned());
        let has_work = |node: &Node| !has.is_empty() || !wanted_on(node, cache).is_empty();
        if self.unwanted.contains_key(key) || (old.is_none() && new.is_some_and(has_work)) {
            keys.push(key.clone());
        }
        keys
    }

    fn detach_unwanted(
        &mut self,
        pass: &mut Pass,
        node: &Node,
        wanted: &Wanted,
        attached: &mut Vec<AttachedVolume>,
    ) {
        let (earlier, mut held) =
            (self.unwanted.remove(&Key::of(node)).unwrap_or_default(), BTreeMap::new());
        let is_written_off =
            node.taints().iter().any(|taint| taint.key == "node.kubernetes.io/out-of-service");
        attached.retain(|AttachedVolume { name, .. }| {
            if wanted.contains_key(name) {
                return true;
            }
            let since = earlier.get(name).copied().unwrap_or(pass.now);
            let (due, volume) = (since + UNMOUNT_TIMEOUT, name.rsplit('^').next().unwrap_or(name));
            if node.has("Ready") || is_written_off || pass.now >= due {
                pass.compare(msg!("disk.detach", volume, node = node.name()));
                return false;
            }
            pass.compare(msg!("disk.may-be-mounted", volume, node = node.name()));
            pass.wake_at(due, msg!("disk.timed-out"));
            pass.count_down(due, msg!("countdown.detach"));
            held.insert(name.clone(), since);
            true
        });
        if !held.is_empty() {
            self.unwanted.insert(Key::of(node), held);
        }
    }
}

fn attachments(node: &Node) -> &[AttachedVolume] {
    node.status().volumes_attached.items()
}

/// A pod that is terminating keeps its disks until its kubelet says that it has stopped.
fn active_on(pod: &Pod) -> Option<&str> {
    pod.node().filter(|_| !pod.is_finished())
}

fn wanted_on<'a>(node: &Node, cache: &'a Store) -> Wanted<'a> {
    let mut wanted = Wanted::new();
    for pod in cache.pods_on(node.name()).filter(|pod| !pod.is_finished()) {
        for disk in disks_of(pod, cache) {
            wanted.entry(disk.name.clone()).or_insert((disk, Vec::new())).1.push(pod);
        }
    }
    wanted
}

/// The node that has a disk which only one may have.
fn exclusive_holder<'a>(disk: &Disk, store: &'a Store) -> Option<&'a str> {
    let is_shared =
        disk.volume.spec().access_modes.items().iter().any(|mode| mode.ends_with("Many"));
    store.all::<Node>().find(|node| !is_shared && disk.is_attached_to(node)).map(Meta::name)
}

fn report_conflict(pass: &mut Pass, disk: &Disk, pods: &[&Pod], holder: &str) {
    pass.compare(msg!("disk.held", claim = disk.claim, node = holder));
    let uses = |pod: &&Pod| disks_of(pod, pass.cache).any(|used| used.name == disk.name);
    let users = pass.cache.pods_on(holder).filter(|pod| !pod.is_finished()).filter(uses);
    let why = match Vec::from_iter(users.map(Meta::name)).join(", ") {
        names if names.is_empty() => {
            "Volume is already exclusively attached to one node and can't be attached to another"
                .into()
        }
        names => format!("Volume is already used by pod(s) {names}"),
    };
    for pod in pods {
        let message = format!("Multi-Attach error for volume {:?} {why}", disk.volume.name());
        pass.event(*pod, Warning, "FailedAttachVolume", message);
    }
}
