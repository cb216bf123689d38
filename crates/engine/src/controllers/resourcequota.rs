//! The quota controller: add up what a namespace uses. Admission raises the figures as objects are
//! made, so this is what brings them down again.

use k8s_openapi::api::core::v1::{Event, ResourceQuota, ResourceQuotaStatus};

use super::Definition;
use crate::informer::{Controller, Pass};
use api::kinds::{PodExt, Spec, quota_lines, usage};
use api::{Change, Entries, Key, Kind, Meta, Pod, Quantity, Resource, Status, Store};
use text::msg;

pub static DEFINITION: Definition = Definition {
    short_name: "quota",
    ..Definition::new::<ResourceQuotaController>("resourcequota")
};

#[derive(Clone, Debug, Default)]
pub struct ResourceQuotaController;

impl Controller for ResourceQuotaController {
    fn watches(&self, kind: &'static Kind) -> bool {
        kind.namespaced && kind != Event::kind()
    }

    fn handle(&mut self, change: &Change, cache: &Store) -> Vec<Key> {
        if cache.count(ResourceQuota::kind()) == 0 {
            return Vec::new();
        }
        let object = change.object();
        let quotas = cache.within::<ResourceQuota>(object.namespace());
        let has_ended = || change.new.is_none() || object.typed().is_some_and(Pod::is_finished);
        let is_concerned = |quota: &&ResourceQuota| match (&change.old, &change.new) {
            _ if quota.uid() == object.uid() => {
                quota.spec().hard != quota.status().hard || change.old.is_none()
            }
            (Some(old), Some(new)) => usage(quota, old) != usage(quota, new),
            _ => has_ended() && !usage(quota, object).is_empty(),
        };
        quotas.filter(is_concerned).map(Key::of).collect()
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let Some(quota) = pass.cache.get::<ResourceQuota>(key) else { return Ok(()) };
        let objects = pass.list(
            pass.cache.in_namespace(&key.namespace).filter(|object| !object.key().is::<Event>()),
        );
        let amounts: Vec<_> = objects.into_iter().flat_map(|object| usage(quota, object)).collect();
        let total = |name: &String| {
            amounts
                .iter()
                .filter(|(resource, _)| resource == name)
                .fold(Quantity::default(), |sum, (_, amount)| sum + *amount)
        };
        let (known, unknown): (Vec<_>, Vec<_>) =
            quota.spec().hard.entries().keys().partition(|name| can_count(name, pass.cache));
        unknown.into_iter().for_each(|name| pass.observe(msg!("quota.unknown", name)));
        let used = known.into_iter().map(|name| (name.clone(), total(name).stored())).collect();
        let quota = ResourceQuota {
            status: Some(ResourceQuotaStatus { hard: quota.spec().hard.clone(), used: Some(used) }),
            ..quota.clone()
        };
        pass.observe(msg!(
            "quota.counted",
            usage = quota_lines(&quota).collect::<Vec<_>>().join(", ")
        ));
        pass.update_status(quota).map(drop)
    }
}

fn can_count(name: &str, cache: &Store) -> bool {
    let resource = name.strip_prefix("count/");
    resource.is_none_or(|resource| cache.kinds().any(|kind| kind.resource() == resource))
}
