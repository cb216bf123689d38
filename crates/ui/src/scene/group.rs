//! Pods that are drawn together, each in a place that it keeps.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem::take;

use k8s_openapi::api::apps::v1::StatefulSet;

use crate::scene::PodCounts;
use api::kinds::pods_wanted;
use api::{Meta, Object, Table};

#[derive(Clone)]
pub struct Group {
    pub owner: Owner,
    /// A pod keeps its place while it lives, so one that has gone leaves a gap for the next.
    pub places: Vec<Option<Object>>,
    pub pod_counts: PodCounts,
}

#[derive(Clone)]
pub enum Owner {
    Set(Object),
    /// Named by its pods, but deleted or not simulated.
    Absent(String),
    Nobody,
    Node(Object),
    /// The pods have no node, or one that is gone.
    Nowhere,
}

impl Owner {
    pub fn set(&self) -> Option<&Object> {
        if let Owner::Set(set) = self { Some(set) } else { None }
    }

    pub fn object(&self) -> Option<&Object> {
        if let Owner::Set(object) | Owner::Node(object) = self { Some(object) } else { None }
    }

    pub fn id(&self) -> &str {
        match self {
            Owner::Set(object) | Owner::Node(object) => object.name(),
            Owner::Absent(name) => name,
            Owner::Nobody | Owner::Nowhere => "",
        }
    }
}

impl Group {
    pub fn pods(&self) -> impl DoubleEndedIterator<Item = &Object> {
        self.places.iter().flatten()
    }

    /// How many pods count as replicas, and how many of those are ready.
    pub fn counts(&self) -> (usize, usize) {
        (self.pod_counts.active, self.pod_counts.ready)
    }

    /// How many pods its owner asks for.
    pub fn wanted(&self) -> usize {
        self.owner.set().and_then(pods_wanted).map_or(0, |count| count.unsigned_abs() as usize)
    }

    /// How many its owner has yet to make. A StatefulSet cannot until the name is free.
    pub fn missing(&self) -> usize {
        let waits = self.owner.set().is_some_and(|set| set.key().is::<StatefulSet>());
        self.wanted().saturating_sub(if waits { self.pods().count() } else { self.counts().0 })
    }

    /// An old ReplicaSet that is only history.
    pub fn is_idle(&self) -> bool {
        self.places.is_empty() && self.owner.set().is_some() && self.wanted() == 0
    }

    /// Once a gap is no longer a slot, the last pod moves into it. So a replacement ends up where
    /// the pod was that it replaced.
    pub fn close_gaps(&mut self) {
        if self.owner.set().is_some_and(|set| set.key().is::<StatefulSet>()) {
            return;
        }
        let (needed, mut from) = (self.pods().count() + self.missing(), 0);
        while self.places.len() > needed
            && let Some(last) = self.places.pop()
        {
            if last.is_some() {
                from += self.places[from..].iter().take_while(|place| place.is_some()).count();
                self.places[from] = last;
            }
        }
    }

    /// Takes over from its owner's group among `earlier`. Only the pods that have changed since are
    /// looked into, which keeps a frame quick however many there are.
    pub fn following(owner: Owner, pods: Vec<&Object>, earlier: &mut [Group]) -> Self {
        if let Some(places) = by_ordinal(&owner, &pods) {
            return Self { owner, places, pod_counts: PodCounts::of(pods) };
        }
        let before = earlier.iter_mut().find(|group| group.owner.id() == owner.id());
        let (mut places, mut pod_counts) = before
            .map(|group| (take(&mut group.places), take(&mut group.pod_counts)))
            .unwrap_or_default();
        let mut unplaced = Table::from_iter(pods.into_iter().map(|pod| (pod.address(), pod)));
        let is_outdated = |place: &&mut Option<Object>| {
            place.as_ref().is_some_and(|pod| unplaced.swap_remove(&pod.address()).is_none())
        };
        let outdated = Vec::from_iter(places.iter_mut().filter(is_outdated));

        let mut changed = BTreeMap::from_iter(unplaced.into_values().map(|pod| (pod.uid(), pod)));
        changed.values().for_each(|pod| pod_counts.count(pod, 1));
        for place in outdated {
            let Some(old) = place.take() else { continue };
            pod_counts.count(&old, -1);
            *place = changed.remove(old.uid()).cloned();
        }
        let mut newcomers = Vec::from_iter(changed.into_values());
        newcomers.sort_by_cached_key(|pod| Reverse((pod.created(), pod.name(), pod.uid())));
        for place in places.iter_mut().filter(|place| place.is_none()) {
            *place = newcomers.pop().cloned();
        }
        places.extend(newcomers.into_iter().rev().cloned().map(Some));
        while places.pop_if(|place| place.is_none()).is_some() {}
        Self { owner, places, pod_counts }
    }
}

/// A StatefulSet's pod comes back to the place that its name gives it.
fn by_ordinal(owner: &Owner, pods: &[&Object]) -> Option<Vec<Option<Object>>> {
    const WIDEST_GAP: usize = 100;
    owner.set().filter(|set| set.key().is::<StatefulSet>())?;
    let mut places = Vec::new();
    for pod in pods {
        let ordinal: usize = pod.name().rsplit_once('-')?.1.parse().ok()?;
        (ordinal < pods.len() + WIDEST_GAP).then_some(())?;
        places.resize(places.len().max(ordinal + 1), None);
        places[ordinal].replace((*pod).clone()).is_none().then_some(())?;
    }
    Some(places)
}
