//! The scheduler: for a pod with no node, filter the nodes, score those that are left, and bind it
//! to the best. It goes by what pods request, never by what they use, and it starts nothing.

mod cache;
mod filter;
mod preemption;
mod score;
mod topology;
mod trial;
mod volumes;

use std::borrow::Cow;
use std::time::Duration;

use imbl::{OrdMap, OrdSet};
use k8s_openapi::api::core::v1::{Node, PersistentVolume, PersistentVolumeClaim, PodCondition};
use k8s_openapi::api::storage::v1::StorageClass;
use smol_str::SmolStr;

use super::{Colour, Definition, Program, Runs, advice_on_class};
use crate::informer::{Controller, EventType, Pass};
use api::kinds::{PodExt, Spec, claims_of, pod_condition, set_pod_condition, storage_class};
use api::{Change, IgnoreNotFound, Key, Kind, Meta, Pod, Resource, Status, Store, Text, User};
use cache::NodeCache;
use filter::{Filter, Rejection};
pub use filter::{required_nodes, selects};
use preemption::Search;
use text::{Message, msg};
use topology::{ANTI_AFFINITY_OF_OTHERS, depends_on_other_pods, has_affinity};
pub use trial::Trial;

/// How long a pod that fits nowhere waits if nothing in the cluster changes.
const RETRY: Duration = Duration::from_secs(300);

/// How many nodes it looks at side by side.
const WORKERS: usize = 16;

pub static SCHEDULER: Program = Program { name: "scheduler", runs: Runs::InControlPlane };

pub static DEFINITION: Definition = Definition {
    event_source: "default-scheduler",
    user: |_| User::new("system:kube-scheduler", &[]).trusted("kube-scheduler"),
    program: &SCHEDULER,
    colour: Colour::Cyan,
    display_order: -2,
    ..Definition::new::<Scheduler>("scheduler")
};

#[derive(Clone, Debug, Default)]
pub struct Scheduler {
    /// The node at which the next search begins, so that all of a large cluster gets its turn.
    next_start: usize,
    node_cache: NodeCache,
    /// Pods that fit nowhere, set aside until something makes room.
    unschedulable: OrdSet<Key>,
    /// Those that are set aside until a node joins. See [`Verdict::KeptOut`].
    kept_out: OrdSet<Key>,
    /// The node on which room is being made for each pod that has preempted.
    nominated: OrdMap<Key, String>,
}

enum Verdict {
    Fits(SmolStr),
    /// The pod gets its node in a later pass, when its claims are bound.
    AwaitsClaim,
    /// With why, and the node on which room is being made for it, if any.
    Nowhere(String, Option<String>),
    /// Only the anti-affinity of other pods keeps it out. Kubernetes 1.34 does not try it again
    /// when those pods are deleted, because it looks only at the waiting pod's own terms.
    KeptOut(String),
}

impl Controller for Scheduler {
    fn watches(&self, kind: &'static Kind) -> bool {
        let storage =
            [PersistentVolumeClaim::kind(), PersistentVolume::kind(), StorageClass::kind()];
        [Pod::kind(), Node::kind()].contains(&kind) || storage.contains(&kind)
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        let key = change.object().key();
        match change.sides::<Node>() {
            (Some(_), Some(node)) => self.node_cache.update_node(node),
            (None, Some(node)) => {
                self.node_cache.update_node(node);
                self.unschedulable.extend(std::mem::take(&mut self.kept_out));
            }
            (Some(_), None) => self.node_cache.remove_node(&key.name),
            (None, None) => {}
        }
        let (old, new) = change.sides::<Pod>();
        if let Some(pod) = new.filter(|pod| needs_a_node(pod)) {
            self.nominated
                .extend(pod.status().nominated_node_name.clone().map(|node| (key.clone(), node)));
            return Vec::from_iter(old.is_none_or(|old| old.spec != pod.spec).then(|| key.clone()));
        }
        self.unschedulable.remove(key);
        self.kept_out.remove(key);
        let was_nominated = self.nominated.remove(key).is_some();
        let made_room = match new.filter(|pod| !pod.is_finished()).and_then(Pod::node) {
            Some(node) => {
                self.node_cache.add(change.object(), node);
                !change.keeps_metadata()
                    && old.is_some_and(|old| old.labels() != change.object().labels())
            }
            None => !key.is::<Pod>() || self.node_cache.remove(key) || was_nominated,
        };
        let has_arrived = new.and_then(Pod::node) != old.and_then(Pod::node);
        let may_fit = |key: &&Key| made_room || cache.get(key).is_some_and(depends_on_other_pods);
        let keys: Vec<Key> = if made_room || has_arrived {
            self.unschedulable.iter().filter(may_fit).cloned().collect()
        } else {
            Vec::new()
        };
        if keys.len() == self.unschedulable.len() {
            self.unschedulable.clear();
        } else {
            keys.iter().for_each(|key| drop(self.unschedulable.remove(key)));
        }
        keys
    }

    fn priority(&self, key: &Key, cache: &Store) -> i32 {
        cache.get(key).map_or(0, Pod::priority)
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let Some(pod) = pass.cache.get::<Pod>(key).filter(|pod| needs_a_node(pod)) else {
            pass.observe(msg!("scheduler.no-longer", pod = key.name));
            return Ok(());
        };
        let node = match self.choose_node(pass, pod)? {
            Verdict::Fits(node) => node,
            Verdict::AwaitsClaim => {
                self.unschedulable.insert(key.clone());
                return Ok(());
            }
            Verdict::Nowhere(message, nominated) => {
                self.unschedulable.insert(key.clone());
                return self.mark_unschedulable(pass, key, pod, message, nominated);
            }
            Verdict::KeptOut(message) => {
                pass.compare(msg!("scheduler.kept-out"));
                pass.count_down(pass.now + RETRY, msg!("countdown.schedule"));
                self.unschedulable.remove(key);
                self.kept_out.insert(key.clone());
                return self.mark_unschedulable(pass, key, pod, message, None);
            }
        };
        let bound =
            pass.bind(key, pod.uid(), &node, msg!("scheduler.bind", pod = pod.short_name(), node))?;
        // The next pod must not be offered the same room while the news of this one travels.
        self.node_cache.add(&bound, &node);
        self.nominated.remove(key);
        let message =
            ["Successfully assigned ", &key.namespace, "/", &key.name, " to ", &node].concat();
        pass.event(pod, EventType::Normal, "Scheduled", message);
        Ok(())
    }
}

impl Scheduler {
    fn choose_node(&mut self, pass: &mut Pass, pod: &Pod) -> Result<Verdict, Status> {
        let node_cache = &*with_nominees(&self.node_cache, &self.nominated, pod, pass.cache);
        let count = node_cache.node_count();
        let filter = match Filter::of(pod, node_cache, pass.cache) {
            Ok(filter) => filter,
            Err(why) => {
                pass.observe(msg!("scheduler.nowhere", reasons = why));
                advice_on_claims(pod, pass.cache).for_each(|advice| pass.observe(advice));
                return Ok(Verdict::Nowhere(none_available(count, &why) + " not found", None));
            }
        };
        let wanted = nodes_to_find(count).min(count);
        let (mut feasible, mut rejections) = (Vec::with_capacity(wanted), Vec::new());
        for candidate in node_cache.candidates(pod, self.next_start) {
            match filter.check(&candidate) {
                Ok(()) => feasible.push(candidate),
                Err(rejection) => rejections.push((candidate.node, rejection)),
            }
            if feasible.len() == wanted {
                break;
            }
        }
        let nominated = pod.status().nominated_node_name.as_deref();
        let is_nominated = |it: &cache::Candidate| Some(&*it.info.name) == nominated;
        if nominated.is_some() && feasible.iter().any(is_nominated) {
            feasible.retain(is_nominated);
        }
        let (fit, nodes) = (feasible.len(), feasible.len() + rejections.len());
        self.next_start = (self.next_start + nodes).checked_rem(count).unwrap_or(0);
        pass.spend(nodes, WORKERS);
        pass.observe(msg!("scheduler.filtered", pod = pod.short_name(), fit, nodes));

        pass.details(rejections.iter().map(|(node, rejection)| {
            msg!("scheduler.misfit", node = node.name(), reasons = rejection.of_one_node())
        }));

        let Some(choice) = score::best(pod, &feasible, &filter.topology, pass) else {
            return make_room(pass, pod, node_cache, &rejections);
        };
        pass.details(
            choice
                .scores
                .iter()
                .map(|(node, score)| msg!("scheduler.score", node = node.name(), score)),
        );
        pass.compare(choice.why);
        if let Some(claim) = filter.volumes.unbound.first() {
            pass.compare(msg!("scheduler.awaits-claim", claim = claim.name()));
            advice_on_claims(pod, pass.cache).for_each(|advice| pass.compare(advice));
            return filter.volumes.prepare(pass, choice.node).map(|()| Verdict::AwaitsClaim);
        }
        Ok(Verdict::Fits(choice.node.name().into()))
    }

    fn mark_unschedulable(
        &mut self,
        pass: &mut Pass,
        key: &Key,
        pod: &Pod,
        message: String,
        nominated: Option<String>,
    ) -> Result<(), Status> {
        match nominated.clone() {
            Some(node) => self.nominated.insert(key.clone(), node),
            None => self.nominated.remove(key),
        };
        pass.wake_at(pass.now + RETRY, msg!("scheduler.retry", pod = pod.short_name()));
        pass.event(pod, EventType::Warning, "FailedScheduling", message.clone());
        let (now, live, generation) =
            (pass.now, pass.live().get::<Pod>(key), pod.metadata.generation);
        let is_the_same = |old: &PodCondition| {
            (old.message.text(), old.observed_generation) == (&message, generation)
        };
        let live = live.filter(|live| live.status().nominated_node_name == nominated);
        if live.and_then(|live| live.condition("PodScheduled")).is_some_and(is_the_same) {
            return Ok(());
        }
        let mut condition = pod_condition("PodScheduled", Err(("Unschedulable", message)));
        condition.observed_generation = generation;
        let reported = pass.patch_status(pod, |pod| {
            let status = pod.status.get_or_insert_default();
            status.nominated_node_name = nominated;
            set_pod_condition(status, condition, now)
        });
        reported.ignore_not_found()
    }
}

/// The room that is being made for a pod is kept from all that are not more important.
fn with_nominees<'a>(
    node_cache: &'a NodeCache,
    nominated: &OrdMap<Key, String>,
    pod: &Pod,
    cache: &Store,
) -> Cow<'a, NodeCache> {
    let mut node_cache = Cow::Borrowed(node_cache);
    let nominees = nominated.iter().filter_map(|(key, node)| Some((cache.object(key)?, node)));
    for (other, node) in nominees.filter(|(other, _)| other.uid() != pod.uid()) {
        if other.typed().map(Pod::priority) >= Some(pod.priority()) {
            node_cache.to_mut().add(other, node);
        }
    }
    node_cache
}

fn make_room(
    pass: &mut Pass,
    pod: &Pod,
    node_cache: &NodeCache,
    rejections: &[(&Node, Rejection)],
) -> Result<Verdict, Status> {
    let reasons = summarize(rejections.iter().flat_map(|(_, rejection)| rejection.reasons()));
    pass.compare(msg!("scheduler.nowhere", reasons));
    if rejections.is_empty() {
        return Ok(Verdict::Nowhere("no nodes available to schedule pods".into(), None));
    }
    let message = none_available(rejections.len(), &reasons);
    let (why, nominated) = match preemption::search(pass, pod, node_cache, rejections) {
        Search::Found(plan) => {
            plan.carry_out(pass, pod)?;
            return Ok(Verdict::Nowhere(message, Some(plan.node.into())));
        }
        Search::Waiting => (
            "not eligible due to a terminating pod on the nominated node.".into(),
            pod.status().nominated_node_name.clone(),
        ),
        Search::Nothing(why) => (why, None),
    };
    let message = [&message, " no new claims to deallocate, preemption: ", &why].concat();
    let mut reasons = rejections.iter().flat_map(|(_, rejection)| rejection.reasons());
    if nominated.is_none()
        && reasons.all(|reason| reason == ANTI_AFFINITY_OF_OTHERS)
        && !has_affinity(pod)
    {
        return Ok(Verdict::KeptOut(message));
    }
    Ok(Verdict::Nowhere(message, nominated))
}

/// For each of a pod's claims that nothing here will make a volume for.
fn advice_on_claims<'a>(pod: &'a Pod, cache: &'a Store) -> impl Iterator<Item = Message> + 'a {
    let claims = claims_of(pod)
        .filter_map(|name| cache.find::<PersistentVolumeClaim>(pod.namespace(), name));
    let unbound = claims.filter(|claim| claim.spec().volume_name.is_none());
    unbound.filter_map(|claim| advice_on_class(storage_class(claim, cache)?))
}

/// How many nodes that fit it looks for. Upstream's `percentageOfNodesToScore`.
fn nodes_to_find(nodes: usize) -> usize {
    (nodes * 50_usize.saturating_sub(nodes / 125).max(5) / 100).max(100)
}

fn needs_a_node(pod: &Pod) -> bool {
    let spec = pod.spec();
    pod.node().is_none()
        && pod.is_active()
        && spec.scheduler_name.text() == "default-scheduler"
        && spec.scheduling_gates.is_none()
}

fn none_available(nodes: usize, reasons: &str) -> String {
    ["0/", itoa::Buffer::new().format(nodes), " nodes are available: ", reasons, "."].concat()
}

/// `1 Too many pods, 2 Insufficient cpu`: sorted as text, count and all.
fn summarize(reasons: impl IntoIterator<Item = &'static str>) -> String {
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for reason in reasons {
        match counts.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, count)) => *count += 1,
            None => counts.push((reason, 1)),
        }
    }
    let entry = |(reason, count)| [itoa::Buffer::new().format(count), " ", reason].concat();
    let mut entries = Vec::from_iter(counts.into_iter().map(entry));
    entries.sort();
    entries.into_iter().reduce(|all, next| all + ", " + next.as_str()).unwrap_or_default()
}
