//! What the grid shows, through one of its lenses, kept up to date with the store.

mod group;
pub mod map;
mod pod_counts;
mod selection;
mod state;

use std::collections::BTreeMap;

use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};
use k8s_openapi::api::autoscaling::v2::HorizontalPodAutoscaler;
use k8s_openapi::api::batch::v1::CronJob;
use k8s_openapi::api::core::v1::{Node, Service};
use tui_input::Input;

use api::kinds::{NodeExt, pods_wanted, scale_target, service_selector, workload_kinds};
use api::relations::pod_selector;
use api::{Digest, Key, Meta, Object, Pod, Resource, Store, Table};
use engine::addons;
use engine::addons::gardeners::gardens;
use engine::addons::gitops::{applications, tracked};
use engine::cluster::Component;
use engine::controllers::SHOWN_BY_DEFAULT;
use engine::timeline::View;
pub use group::{Group, Owner};
use lesson::Lens;
use map::Map;
pub use pod_counts::PodCounts;
pub use state::{State, claim_of, is_mislabelled, stray_label};

#[derive(Clone, Default)]
pub struct Scene {
    pub lens: Lens,
    pub workloads: Vec<Object>,
    pub workload: Option<Object>,
    pub groups: Vec<Group>,
    /// The pod that the keys act on. There is one whenever there are pods.
    pub cursor: Option<Object>,
    pub focus: Focus,
    other: Option<Object>,
    /// The Service and the autoscaler whose meters are shown.
    pub service: Option<Key>,
    pub autoscaler: Option<Key>,
    /// The GitOps application that tracks the workload.
    pub application: Option<Object>,
    /// The controller that the control plane's faults are aimed at, once one has been picked.
    pub controller: Option<String>,
    /// Empty unless the lens is the map.
    pub map: Map,
    pub map_row: usize,
    /// Whether Esc leads back to the map.
    pub came_from_the_map: bool,
    /// Whether the workload has pods of several sets, and is moving them to one.
    pub is_rolling: bool,
    /// What the labels lens tests, once it is no longer the selection's own selector.
    pub selector: Option<Input>,
    pub is_typing: bool,
    /// The Secret whose values have been asked for.
    pub revealed: Option<Key>,
    /// Whether spec and status show who owns each field.
    pub shows_managers: bool,
}

/// Whose spec and status are shown.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Focus {
    #[default]
    Workload,
    /// The owner of the group at this index.
    Owner(usize),
    Pod,
    /// An object that the grid has no place for.
    Other,
}

pub fn controller<'a>(object: &Object, store: &'a Store) -> Option<&'a Object> {
    store
        .controller_of(object)
        .filter(|owner| owner.kind().pod_spec.is_some() || owner.kind().is_custom())
}

/// The controllers that a fault can be aimed at: first those of an apply, then those that were added.
pub fn controllers_in_order<'a>(view: View<'a>) -> Vec<&'a Component> {
    let mut all = Vec::from_iter(view.components().filter(|it| it.is_in_control_plane()));
    all.sort_by_key(|controller| controller.definition.display_order);
    all
}

impl Scene {
    pub fn update(&mut self, store: &Store) {
        let all = workload_kinds().into_iter().flat_map(|kind| store.list(kind, None));
        let custom =
            store.kinds().filter(|kind| kind.is_custom()).flat_map(|kind| store.list(kind, None));
        let custom = custom.filter(|object| {
            object.kind().scalable || store.dependents(object.uid()).next().is_some()
        });
        self.workloads = custom
            .chain(all)
            .filter(|object| controller(object, store).is_none())
            .cloned()
            .collect();
        // An add-on's own Deployment is seldom what there is to watch.
        self.workloads.sort_by_key(|object| addons::is_image(object.name()));
        let same = self
            .workload
            .as_ref()
            .and_then(|old| self.workloads.iter().find(|new| new.key() == old.key()));
        if same.is_none() && !self.workloads.is_empty() {
            self.service = None;
        }
        self.workload = same.or(self.workloads.first()).cloned();

        let place =
            self.cursor.as_ref().and_then(|cursor| self.pods().position(|pod| pod == cursor));
        let members = match self.lens {
            Lens::Owners | Lens::Map | Lens::ControlPlane | Lens::Timeline => self.by_owner(store),
            Lens::Beds => gardens(store)
                .map(|garden| {
                    (Owner::Set(garden.clone()), store.pods_under(garden.uid()).collect())
                })
                .collect(),
            Lens::Nodes => by_node(store),
            Lens::Labels => {
                let namespace = self.other.as_ref().or(self.workload.as_ref()).map(Meta::namespace);
                let pods =
                    store.list(Pod::kind(), namespace.filter(|namespace| !namespace.is_empty()));
                vec![(Owner::Nobody, pods.collect())]
            }
        };
        self.other = self.other.take().and_then(|old| store.object(old.key()).cloned());
        let mut earlier = std::mem::take(&mut self.groups);
        self.groups = members
            .into_iter()
            .map(|(owner, pods)| Group::following(owner, pods, &mut earlier))
            .collect();
        let is_live = |group: &&Group| group.owner.set().is_some() && !group.is_idle();
        let is_a_deployment = self
            .workload
            .as_ref()
            .is_some_and(|it| it.key().is::<Deployment>() || it.kind().is_custom());
        let are_revisions = self
            .groups
            .iter()
            .filter_map(|group| group.owner.set())
            .all(|set| set.key().is::<ReplicaSet>());
        self.is_rolling =
            is_a_deployment && are_revisions && self.groups.iter().filter(is_live).count() > 1;
        if !self.is_rolling {
            self.groups.iter_mut().for_each(Group::close_gaps);
        }
        let latest = self
            .cursor
            .as_ref()
            .and_then(|old| store.object(old.key()).filter(|new| new.uid() == old.uid()));
        let same = latest.and_then(|latest| self.pods().find(|pod| *pod == latest));
        let focus_is_gone = match self.focus {
            Focus::Pod => same.is_none(),
            Focus::Owner(index) => {
                self.groups.get(index).is_none_or(|group| group.owner.object().is_none())
            }
            Focus::Other => self.other.is_none(),
            Focus::Workload => false,
        };
        self.cursor = same.or_else(|| self.pods().take(place.unwrap_or(0) + 1).last()).cloned();
        if focus_is_gone {
            self.focus = Focus::Workload;
        }
        self.find_meters(store);
        self.redraw_map(store);
    }

    fn redraw_map(&mut self, store: &Store) {
        self.map =
            if self.lens == Lens::Map { map::of(&self.workloads, store) } else { Map::default() };
        let wanted = self.selected().map(Object::key);
        let rows = self.map.rows.iter().enumerate();
        let shows = rows.filter(|(_, row)| wanted.is_some_and(|key| row.shows(key)));
        let nearest = shows.map(|(index, _)| index).min_by_key(|row| row.abs_diff(self.map_row));
        self.map_row = nearest.unwrap_or(self.map_row).min(self.map.rows.len().saturating_sub(1));
    }

    /// A Service whose selector has just been broken is the one to keep watching.
    fn find_meters(&mut self, store: &Store) {
        let workload = self.workload.as_ref();
        let namespace = workload.or(self.cursor.as_ref()).map_or("", Meta::namespace);
        let belongs = |pod: &&Object| {
            workload.is_none_or(|workload| root(pod, store).key() == workload.key())
        };
        let pod = self.pods().find(belongs);
        let services = store.within::<Service>(namespace).filter_map(|service| {
            let (selector, key) = (service_selector(service)?, Key::of(service));
            let claims = [
                pod.is_some_and(|pod| selector.matches(pod.labels())),
                self.service.as_ref() == Some(&key),
                workload.is_some_and(|workload| workload.name() == service.name()),
            ];
            claims.contains(&true).then_some((claims, key))
        });
        let chosen = self.selected().map(Object::key).filter(|key| key.is::<Service>()).cloned();
        self.service = chosen.or(services.max().map(|(_, key)| key));
        let tracks_it = |application: &&Object| {
            tracked(application, store).any(|key| Some(&key) == workload.map(Object::key))
        };
        self.application = applications(store).find(tracks_it).cloned();
        self.autoscaler = store
            .within::<HorizontalPodAutoscaler>(namespace)
            .find(|autoscaler| {
                scale_target(autoscaler, store).as_ref() == workload.map(Object::key)
            })
            .map(Key::of);
    }

    pub fn set_lens(&mut self, lens: Lens, store: &Store) {
        let selected = self.selected().filter(|_| self.focus != Focus::Workload).cloned();
        (self.lens, self.focus, self.is_typing) = (lens, Focus::Workload, false);
        self.came_from_the_map = false;
        self.groups.clear();
        match selected {
            Some(object) => self.select(&object, store),
            None => self.update(store),
        }
    }

    /// The counts of all groups together.
    pub fn pod_counts(&self) -> PodCounts {
        PodCounts::sum(self.groups.iter().map(|group| &group.pod_counts))
    }

    /// Until one is picked, it is whichever makes the pods on screen.
    pub fn controller<'a>(&self, view: View<'a>) -> Option<&'a Component> {
        let controllers_in_order = controllers_in_order(view);
        let named =
            |name: &str| controllers_in_order.iter().find(|component| component.name() == name);
        let set = self.groups.iter().find_map(|group| group.owner.set());
        let custom = self.workload.as_ref().filter(|object| object.kind().is_custom());
        let of_workload = || {
            controllers_in_order.iter().find(|component| {
                custom.or(set).is_some_and(|set| component.looks_after(set, view.objects))
            })
        };
        self.controller
            .as_deref()
            .and_then(named)
            .or_else(of_workload)
            .or(named(SHOWN_BY_DEFAULT.name))
            .copied()
    }

    pub fn choose_controller(&mut self, by: isize, view: View) {
        let (controllers_in_order, chosen) =
            (controllers_in_order(view), self.controller(view).map(Component::name));
        let index = controllers_in_order
            .iter()
            .position(|component| Some(component.name()) == chosen)
            .unwrap_or(0) as isize;
        self.controller = Some(
            controllers_in_order
                [(index + by).rem_euclid(controllers_in_order.len() as isize) as usize]
                .name()
                .into(),
        );
    }

    pub fn selector_text(&self) -> String {
        let usual = || {
            let mut candidates = self.selected().into_iter().chain(&self.workload);
            candidates.find_map(pod_selector).unwrap_or_default().to_string()
        };
        self.selector.as_ref().map_or_else(usual, |input| input.value().into())
    }

    /// `web-xkfth`: for where pods of several workloads stand together.
    pub fn title_of(&self, pod: &Object) -> String {
        let stem = pod.name().strip_suffix(pod.short_name()).unwrap_or_default();
        let hash = pod.labels().get(api::kinds::TEMPLATE_HASH);
        let stem = hash.and_then(|hash| stem.strip_suffix(&format!("{hash}-"))).unwrap_or(stem);
        format!("{stem}{}", pod.short_name())
    }

    /// The workload's sets, oldest first, and then the pods that no workload shows.
    fn by_owner<'a>(&self, store: &'a Store) -> Vec<(Owner, Vec<&'a Object>)> {
        let mut sets: Vec<&Object> = match &self.workload {
            Some(workload) if workload.key().is::<Deployment>() => store
                .dependents(workload.uid())
                .filter(|set| set.key().is::<ReplicaSet>())
                .collect(),
            Some(workload) if workload.kind().is_custom() => {
                let below = store
                    .dependents(workload.uid())
                    .flat_map(|set| store.dependents(set.uid()).chain([set]));
                let sets = Vec::from_iter(
                    below.filter(|set| pods_wanted(set).is_some() && !set.key().is::<Deployment>()),
                );
                if sets.is_empty() { vec![workload] } else { sets }
            }
            // A CronJob keeps no pods itself. Its Jobs do.
            Some(workload) if workload.key().is::<CronJob>() => {
                store.dependents(workload.uid()).collect()
            }
            other => other.iter().collect(),
        };
        sets.sort_by_key(|set| (set.created(), set.name()));
        let mut members: Vec<_> = sets
            .into_iter()
            .map(|set| (Owner::Set(set.clone()), store.pods_under(set.uid()).collect()))
            .collect();

        let mut strays: BTreeMap<Option<&str>, Vec<&Object>> = BTreeMap::new();
        let adrift = store
            .pods_by_controller()
            .map(Iterator::peekable)
            .filter_map(|mut brood| controller(brood.peek()?, store).is_none().then_some(brood));
        for pod in store.orphans(Pod::kind()).chain(adrift.flatten()) {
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
}

/// The workload at the top of an object's owners.
fn root<'a>(object: &'a Object, store: &'a Store) -> &'a Object {
    let owners = std::iter::successors(Some(object), |object| controller(object, store));
    owners.take(4).last().unwrap_or(object)
}

fn by_node(store: &Store) -> Vec<(Owner, Vec<&Object>)> {
    let mut placed: Table<u64, Vec<&Object>> = Table::default();
    store.digests_of_pods().for_each(|pod| placed.entry(pod.node).or_default().push(&pod.object));
    let mut nodes: Vec<&Object> = store.list(Node::kind(), None).collect();
    nodes.sort_by_key(|node| (node.typed().map(Node::zone), node.name().len(), node.name()));
    let group = |node: &Object| {
        let pods = placed.swap_remove(&Digest::of_node(node.name()));
        (Owner::Node(node.clone()), pods.unwrap_or_default())
    };
    let mut groups: Vec<_> = nodes.into_iter().map(group).collect();
    let unplaced: Vec<&Object> = placed.into_values().flatten().collect();
    groups.extend((!unplaced.is_empty()).then_some((Owner::Nowhere, unplaced)));
    groups
}
