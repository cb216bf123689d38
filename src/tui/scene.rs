//! What the grid shows: the workloads, the pods of one by owner, and which of them is selected.

use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};
use k8s_openapi::api::core::v1::{Pod, ReplicationController};

use crate::api::kinds::{PodExt, PodSet};
use crate::api::{Key, Meta, Object, Resource, Store};

#[derive(Default)]
pub struct Scene {
    pub workloads: Vec<Object>,
    pub workload: Option<Object>,
    pub groups: Vec<Group>,
    /// The pod that the keys act on. There is one whenever there are pods.
    pub cursor: Option<Object>,
    pub focus: Focus,
}

/// Whose spec and status are shown.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Focus {
    #[default]
    Workload,
    /// The owner of the group at this index.
    Owner(usize),
    Pod,
}

pub struct Group {
    pub owner: Owner,
    /// A pod keeps its place while it lives, so one that has gone leaves a gap for the next.
    pub places: Vec<Option<Object>>,
}

#[derive(Clone)]
pub enum Owner {
    Set(Object),
    /// Named by its pods, but deleted or not simulated.
    Absent(String),
    Nobody,
}

impl Owner {
    pub fn set(&self) -> Option<&Object> {
        if let Owner::Set(set) = self { Some(set) } else { None }
    }

    fn id(&self) -> &str {
        match self {
            Owner::Set(set) => set.name(),
            Owner::Absent(name) => name,
            Owner::Nobody => "",
        }
    }
}

/// `spec.replicas`, for the kinds that have it.
pub fn replicas(object: &Object) -> Option<i32> {
    let of_deployment =
        object.typed::<Deployment>().map(crate::api::kinds::DeploymentExt::replicas);
    of_deployment
        .or(object.typed().map(ReplicaSet::replicas))
        .or(object.typed().map(ReplicationController::replicas))
}

pub fn controller<'a>(object: &Object, store: &'a Store) -> Option<&'a Object> {
    let reference = object.controller()?;
    store
        .object(&Key::of_owner(reference, object.namespace())?)
        .filter(|owner| owner.uid() == reference.uid && replicas(owner).is_some())
}

impl Group {
    pub fn pods(&self) -> impl DoubleEndedIterator<Item = &Object> {
        self.places.iter().flatten()
    }

    /// How many pods count as replicas, and how many of those are ready.
    pub fn counts(&self) -> (usize, usize) {
        let active = self.pods().filter_map(Object::typed::<Pod>).filter(|pod| pod.is_active());
        active.fold((0, 0), |(all, ready), pod| (all + 1, ready + usize::from(pod.is_ready())))
    }

    fn seat(owner: Owner, pods: Vec<&Object>, earlier: &[Group]) -> Self {
        let mut unseated: BTreeMap<&str, &Object> =
            pods.into_iter().map(|pod| (pod.uid(), pod)).collect();
        let before = earlier
            .iter()
            .find(|group| group.owner.id() == owner.id())
            .map_or(&[][..], |group| &group.places);
        let mut places: Vec<Option<Object>> =
            before.iter().map(|place| unseated.remove(place.as_ref()?.uid()).cloned()).collect();
        let mut newcomers: Vec<&Object> = unseated.into_values().collect();
        newcomers.sort_by_key(|pod| std::cmp::Reverse((pod.created(), pod.name())));
        places
            .iter_mut()
            .filter(|place| place.is_none())
            .for_each(|place| *place = newcomers.pop().cloned());
        places.extend(newcomers.into_iter().rev().cloned().map(Some));
        while places.pop_if(|place| place.is_none()).is_some() {}
        Self { owner, places }
    }
}

impl Scene {
    pub fn update(&mut self, store: &Store) {
        let kinds = [Deployment::kind(), ReplicaSet::kind(), ReplicationController::kind()];
        let all = kinds.into_iter().flat_map(|kind| store.list(kind, None));
        self.workloads =
            all.filter(|object| controller(object, store).is_none()).cloned().collect();
        let same = self
            .workload
            .as_ref()
            .and_then(|old| self.workloads.iter().find(|new| new.key() == old.key()));
        self.workload = same.or(self.workloads.first()).cloned();

        let place = self
            .cursor
            .as_ref()
            .and_then(|cursor| self.pods().position(|pod| pod.uid() == cursor.uid()));
        self.groups = self
            .members(store)
            .into_iter()
            .map(|(owner, pods)| Group::seat(owner, pods, &self.groups))
            .collect();
        let same =
            self.cursor.as_ref().and_then(|old| self.pods().find(|pod| pod.uid() == old.uid()));
        let focus_is_gone = match self.focus {
            Focus::Pod => same.is_none(),
            Focus::Owner(index) => {
                self.groups.get(index).is_none_or(|group| group.owner.set().is_none())
            }
            Focus::Workload => false,
        };
        self.cursor = same.or_else(|| self.pods().take(place.unwrap_or(0) + 1).last()).cloned();
        if focus_is_gone {
            self.focus = Focus::Workload;
        }
    }

    /// The workload's sets, oldest first, and then the pods that no workload shows.
    fn members<'a>(&self, store: &'a Store) -> Vec<(Owner, Vec<&'a Object>)> {
        let mut sets: Vec<&Object> = match &self.workload {
            Some(own) if own.key().is::<Deployment>() => {
                store.dependents(own.uid()).filter(|set| set.key().is::<ReplicaSet>()).collect()
            }
            other => other.iter().collect(),
        };
        sets.sort_by_key(|set| (set.created(), set.name()));
        let pods_of = |set: &Object| {
            store
                .dependents(set.uid())
                .filter(|pod| pod.key().is::<Pod>() && pod.is_controlled_by(set.uid()))
                .collect()
        };
        let mut members: Vec<_> =
            sets.into_iter().map(|set| (Owner::Set(set.clone()), pods_of(set))).collect();

        let living: BTreeSet<&str> = [ReplicaSet::kind(), ReplicationController::kind()]
            .into_iter()
            .flat_map(|kind| store.list(kind, None))
            .map(Meta::uid)
            .collect();
        let mut strays: BTreeMap<Option<&str>, Vec<&Object>> = BTreeMap::new();
        for pod in store
            .list(Pod::kind(), None)
            .filter(|pod| pod.controller().is_none_or(|owner| !living.contains(owner.uid.as_str())))
        {
            strays.entry(pod.controller().map(|owner| owner.name.as_str())).or_default().push(pod);
        }
        members.extend(strays.into_iter().rev().map(|(name, pods)| {
            (name.map_or(Owner::Nobody, |name| Owner::Absent(name.into())), pods)
        }));
        members
    }

    pub fn pods(&self) -> impl DoubleEndedIterator<Item = &Object> {
        self.groups.iter().flat_map(Group::pods)
    }

    pub fn selected(&self) -> Option<&Object> {
        match self.focus {
            Focus::Workload => self.workload.as_ref().or(self.cursor.as_ref()),
            Focus::Owner(index) => self.groups.get(index)?.owner.set(),
            Focus::Pod => self.cursor.as_ref(),
        }
    }

    pub fn select_pod(&mut self, pod: Object) {
        (self.cursor, self.focus) = (Some(pod), Focus::Pod);
    }

    pub fn select_workload(&mut self, index: usize, store: &Store) {
        (self.workload, self.cursor, self.focus) =
            (self.workloads.get(index).cloned(), None, Focus::Workload);
        self.update(store);
    }

    /// Selects a pod or a workload, and the workload that shows it.
    pub fn select(&mut self, object: &Object, store: &Store) {
        self.update(store);
        let root = std::iter::successors(Some(object), |own| controller(own, store)).take(3).last();
        if let Some(index) =
            self.workloads.iter().position(|own| Some(own.key()) == root.map(Object::key))
        {
            self.select_workload(index, store);
        }
        let is_owner =
            |group: &Group| group.owner.set().is_some_and(|set| set.key() == object.key());
        if object.key().is::<Pod>() {
            self.select_pod(object.clone());
        } else if let Some(index) =
            self.groups.iter().position(is_owner).filter(|_| object.controller().is_some())
        {
            self.focus = Focus::Owner(index);
        }
    }

    pub fn workload_index(&self) -> usize {
        self.workloads
            .iter()
            .position(|one| self.workload.as_ref().is_some_and(|own| own.key() == one.key()))
            .unwrap_or(0)
    }

    /// The group and the place of the pod under the cursor.
    pub fn cursor_place(&self) -> Option<(usize, usize)> {
        let is_cursor = |place: &Option<Object>| {
            place
                .as_ref()
                .zip(self.cursor.as_ref())
                .is_some_and(|(pod, cursor)| pod.uid() == cursor.uid())
        };
        self.groups
            .iter()
            .enumerate()
            .find_map(|(index, group)| Some((index, group.places.iter().position(is_cursor)?)))
    }

    pub fn move_across(&mut self, by: isize) {
        let pods: Vec<&Object> = self.pods().collect();
        let Some(index) = pods
            .iter()
            .position(|pod| self.cursor.as_ref().is_some_and(|cursor| cursor.uid() == pod.uid()))
        else {
            return;
        };
        let pod = pods[(index as isize + by).rem_euclid(pods.len() as isize) as usize].clone();
        self.select_pod(pod);
    }

    /// Walks the rows of the screen: the workload, then each owner and its rows of `columns` pods.
    pub fn move_along(&mut self, by: isize, columns: usize) {
        let (columns, mut rows) = (columns.max(1), vec![(Focus::Workload, None)]);
        for (index, group) in self.groups.iter().enumerate() {
            let is_the_workload =
                |set: &Object| self.workload.as_ref().is_some_and(|own| own.key() == set.key());
            rows.extend(
                group
                    .owner
                    .set()
                    .filter(|set| !is_the_workload(set))
                    .map(|_| (Focus::Owner(index), None)),
            );
            let filled = group
                .places
                .chunks(columns)
                .enumerate()
                .filter(|(_, row)| row.iter().any(Option::is_some));
            rows.extend(filled.map(|(row, _)| (Focus::Pod, Some((index, row)))));
        }
        let (group, place) = self.cursor_place().unwrap_or_default();
        let here = (self.focus, (self.focus == Focus::Pod).then_some((group, place / columns)));
        let next = rows
            .iter()
            .position(|row| *row == here)
            .unwrap_or(0)
            .saturating_add_signed(by)
            .min(rows.len() - 1);
        self.focus = rows[next].0;
        if let Some((group, row)) = rows[next].1 {
            let row =
                self.groups[group].places.iter().skip(row * columns).take(columns).enumerate();
            self.cursor = row
                .filter(|(_, pod)| pod.is_some())
                .min_by_key(|(column, _)| column.abs_diff(place % columns))
                .and_then(|(_, pod)| pod.clone());
        }
    }

    /// After a kill, so that the next kill finds a living pod.
    pub fn skip_the_dying(&mut self) {
        if self.focus != Focus::Pod && self.cursor.as_ref().is_some_and(Meta::is_being_deleted) {
            let living = self.pods().find(|pod| !pod.is_being_deleted()).cloned();
            self.cursor = living.or(self.cursor.take());
        }
    }
}
