//! Asking the filters what would be, if some pods or nodes were gone or were there.

use k8s_openapi::api::core::v1::Node;

use super::cache::NodeCache;
use super::filter::{Filter, Rejection};
use api::kinds::PodExt;
use api::{Key, Meta, Object, Pod, Store};

#[derive(Clone)]
pub struct Trial {
    pub(super) store: Store,
    pub(super) node_cache: NodeCache,
}

impl Trial {
    pub fn of(store: &Store) -> Self {
        let mut trial = Self { store: store.clone(), node_cache: NodeCache::default() };
        store.all().for_each(|node| trial.node_cache.update_node(node));
        for node in store.all::<Node>() {
            store
                .pods_on(node.name())
                .filter(|pod| !pod.is_finished())
                .for_each(|pod| trial.put(pod, node.name()));
        }
        trial
    }

    pub fn add_node(&mut self, node: Object) {
        node.typed().into_iter().for_each(|node| self.node_cache.update_node(node));
        self.store.set(&node.key().clone(), Some(node));
    }

    pub fn remove_node(&mut self, node: &Node) {
        for pod in self.store.pods_on(node.name()) {
            self.node_cache.remove(&Key::of(pod));
        }
        self.store.set(&Key::of(node), None);
    }

    pub(super) fn put(&mut self, pod: &Pod, node: &str) {
        self.store.object(&Key::of(pod)).into_iter().for_each(|pod| self.node_cache.add(pod, node));
    }

    pub(super) fn check(&self, pod: &Pod, node: &Node) -> Result<(), Rejection> {
        self.checker(pod)(node)
    }

    fn checker<'a>(&'a self, pod: &'a Pod) -> impl Fn(&'a Node) -> Result<(), Rejection> {
        let filter = Filter::of(pod, &self.node_cache, &self.store);
        move |node| match (&filter, self.node_cache.candidate(pod, node.name())) {
            (Ok(filter), Some(candidate)) => filter.check(&candidate),
            (Err(_), _) => Rejection::unresolvable("pod has claims that cannot be used"),
            (_, None) => Rejection::unresolvable("node(s) were unknown"),
        }
    }

    /// Puts a pod on the first node where it fits. Says whether there was one.
    pub fn place(&mut self, pod: &Pod) -> bool {
        let check = self.checker(pod);
        let node = self
            .store
            .all::<Node>()
            .find(|node| check(node).is_ok())
            .map(|node| node.name().to_owned());
        drop(check);
        node.inspect(|node| self.put(pod, node)).is_some()
    }
}
