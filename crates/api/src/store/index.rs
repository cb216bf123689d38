//! Finding objects by a label, a selector or an address, without looking at all the others.

use imbl::OrdSet;
use k8s_openapi::api::core::v1::Service;
use k8s_openapi::api::discovery::v1::EndpointSlice;

use super::Store;
use crate::kinds::addresses_of;
use crate::relations::selector_of_user;
use crate::{Key, Kind, Labels, Meta, Object, Pod, Resource, Seed, Selector};

/// Keys by the hash of a term. Two terms may share a hash, so each match is checked again.
#[derive(Clone, Debug, Default)]
pub(super) struct Index(OrdSet<(u64, Option<Key>)>);

fn term(kind: &Kind, namespace: &str, (key, value): (&str, &str)) -> u64 {
    Seed::new(0).of(kind.name).of(namespace).of(key).of(value).below(u64::MAX)
}

/// So few objects are sooner looked at than looked up.
const FEW: usize = 2;

/// For a selector that names no value, and so may match any labels.
const ANY: (&str, &str) = ("", "");

fn address_term(address: &str) -> u64 {
    term(Service::kind(), "", ("", address))
}

impl Index {
    fn under(&self, term: u64) -> impl Iterator<Item = &Key> {
        let entries = self.0.range((term, None)..).take_while(move |(it, _)| *it == term);
        entries.filter_map(|(_, key)| key.as_ref())
    }

    /// The one with the fewest keys, or nearly so. It reads little more than those.
    fn rarest(&self, terms: &[u64]) -> Option<u64> {
        let [_, _, ..] = terms else { return terms.first().copied() };
        let mut limits = std::iter::successors(Some(1_usize), |limit| limit.checked_mul(8));
        limits
            .find_map(|limit| terms.iter().copied().find(|it| self.under(*it).nth(limit).is_none()))
    }

    fn replace(&mut self, key: &Key, had: impl Iterator<Item = u64>, has: Vec<u64>) {
        for term in had {
            self.0.remove(&(term, Some(key.clone())));
        }
        self.0.extend(has.into_iter().map(|term| (term, Some(key.clone()))));
    }
}

impl Store {
    pub(super) fn index_by_terms(&mut self, key: &Key, old: Option<&Object>, new: Option<&Object>) {
        let of = |label: (&str, &str)| term(key.kind, &key.namespace, label);
        if key.is::<Pod>() || key.is::<EndpointSlice>() {
            let [was, is] = [old, new].map(|side| side.map(Meta::labels));
            if was != is {
                let [had, has] = [was, is]
                    .map(|side| side.into_iter().flatten().map(|(name, value)| of((name, value))));
                self.by_label.replace(key, had, has.collect());
            }
            return;
        }
        let [was, is] = [old, new].map(|side| side.and_then(selector_of_user));
        let addresses = |side: Option<&Object>| {
            let all = side.and_then(Object::typed).map(addresses_of).unwrap_or_default();
            all.into_iter().map(|address| address_term(&address))
        };
        // A selector is filed under one of its terms, since labels that it matches have them all.
        let had = was.iter().flat_map(|it| it.equalities().chain([ANY]).map(of));
        let has = is.iter().map(|it| {
            self.by_selector.rarest(&Vec::from_iter(it.equalities().map(of))).unwrap_or(of(ANY))
        });
        let has = has.chain(addresses(new)).collect();
        self.by_selector.replace(key, had.chain(addresses(old)), has);
    }

    /// The pods, or the EndpointSlices, that a selector matches, by name.
    pub fn selected<'a, T: Resource>(
        &'a self,
        namespace: &str,
        selector: &Selector,
    ) -> impl Iterator<Item = &'a T> + use<'a, T> {
        let terms = Vec::from_iter(selector.equalities().map(|it| term(T::kind(), namespace, it)));
        let mut found: Vec<&T> = match self.by_label.rarest(&terms) {
            Some(term) => self.by_label.under(term).filter_map(|key| self.get(key)).collect(),
            None => self.within(namespace).collect(),
        };
        found.retain(|object| object.namespace() == namespace && selector.matches(object.labels()));
        found.into_iter()
    }

    /// The Services, budgets or policies whose selector matches some labels, by name.
    pub fn selecting<T: Resource>(&self, namespace: &str, labels: &Labels) -> Vec<&T> {
        let Some(all) = self.of_kind(T::kind()) else { return Vec::new() };
        let terms = labels.iter().map(|(key, value)| (key.as_str(), value.as_str())).chain([ANY]);
        let filed = terms.flat_map(|it| self.by_selector.under(term(T::kind(), namespace, it)));
        let matches = |object: &&Object| {
            object.namespace() == namespace
                && selector_of_user(object).is_some_and(|it| it.matches(labels))
        };
        let mut found = match all.len() > FEW {
            true => Vec::from_iter(filed.filter_map(|key| all.get(key)).filter(matches)),
            false => all.values().filter(matches).collect(),
        };
        found.sort_by_key(|object| object.key());
        found.into_iter().filter_map(Object::typed).collect()
    }

    /// By its cluster IP, an external IP or its load balancer's address.
    pub fn service_at(&self, address: &str) -> Option<&Service> {
        let mut services =
            self.by_selector.under(address_term(address)).filter_map(|key| self.get(key));
        services.find(|service| addresses_of(service).iter().any(|it| it == address))
    }

    pub fn service_on_node_port(&self, port: i32) -> Option<&Service> {
        self.service_at(&format!(":{port}"))
    }
}
