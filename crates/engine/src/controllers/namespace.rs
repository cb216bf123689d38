//! The namespace controller: empty a namespace that is being deleted, pods first, and let it go.

use std::collections::BTreeMap;
use std::time::Duration;

use k8s_openapi::api::core::v1::{Namespace, NamespaceCondition, NamespaceStatus};

use super::Definition;
use crate::informer::{Controller, Pass};
use crate::trace::mention;
use api::kinds::Spec;
use api::{
    Change, DeleteOptions, Items, Key, Kind, Meta, Object, Pod, Propagation, Resource, Status,
    Store, Time,
};
use text::msg;

/// Gives every API server time to learn that the namespace takes no new content.
const GRACE_PERIOD: Duration = Duration::from_secs(5);
const RECHECK: Duration = Duration::from_secs(5);

pub static DEFINITION: Definition = Definition::new::<NamespaceController>("namespace");

#[derive(Clone, Debug, Default)]
pub struct NamespaceController;

impl Controller for NamespaceController {
    fn watches(&self, kind: &'static Kind) -> bool {
        kind == Namespace::kind()
    }

    fn handle(&mut self, change: &Change, _cache: &Store) -> Vec<Key> {
        // Its own reports are no news.
        let is_news = change.old.as_ref().is_none_or(|old| !old.is_being_deleted());
        change
            .new
            .iter()
            .filter(|namespace| is_news && namespace.is_being_deleted())
            .map(|namespace| namespace.key().clone())
            .collect()
    }

    fn reconcile(&mut self, key: &Key, pass: &mut Pass) -> Result<(), Status> {
        let Some(namespace) = pass.cache.get::<Namespace>(key) else { return Ok(()) };
        let Some(asked) = &namespace.metadata.deletion_timestamp else { return Ok(()) };
        let start = Time::from(asked) + GRACE_PERIOD;
        if pass.now < start {
            pass.observe(msg!("namespace.head-start", name = key.name));
            pass.wake_at(start, msg!("namespace.due"));
            pass.unsettled();
            return Ok(());
        }

        let mut content: Vec<Object> = pass.live().in_namespace(&key.name).cloned().collect();
        pass.observe(msg!("namespace.content", name = key.name, count = content.len()));
        // Pods go first, so that none outlives the policies that confine it.
        if content.iter().any(|object| object.key().is::<Pod>()) {
            content.retain(|object| object.key().is::<Pod>());
        }
        let options =
            DeleteOptions { propagation: Some(Propagation::Background), ..Default::default() };
        for object in content.iter().filter(|object| !object.is_being_deleted()) {
            pass.delete(object.key(), &options, msg!("write.delete", object = mention(object)))?;
        }
        if pass.live().in_namespace(&key.name).next().is_none() {
            return pass
                .update(namespace.clone(), msg!("namespace.finalize", name = key.name))
                .map(drop);
        }
        let status = NamespaceStatus {
            conditions: Some(conditions(namespace, pass)),
            ..namespace.status().clone()
        };
        pass.patch_status(namespace, |namespace| namespace.status = Some(status))?;
        pass.wake_at(pass.now + RECHECK, msg!("namespace.due"));
        // Finalizers may hold it for ever.
        if content.iter().all(|object| object.meta().finalizers.is_none()) {
            pass.unsettled();
        }
        Ok(())
    }
}

/// What is holding a namespace up.
fn conditions(namespace: &Namespace, pass: &Pass) -> Vec<NamespaceCondition> {
    let summarize = |names: Vec<String>, joint: &str| {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for name in names {
            *counts.entry(name).or_default() += 1;
        }
        counts
            .iter()
            .map(|(name, count)| format!("{name} {joint} {count} resource instances"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let content = || pass.live().in_namespace(namespace.name());
    let kinds = summarize(
        content()
            .map(|object| format!("{}.{}", object.kind().plural, object.kind().group))
            .collect(),
        "has",
    );
    let finalizers = summarize(
        content().flat_map(|object| object.meta().finalizers.items().to_vec()).collect(),
        "in",
    );
    let all = [
        (
            "DeletionDiscoveryFailure",
            false,
            "ResourcesDiscovered",
            "All resources successfully discovered".into(),
        ),
        (
            "DeletionGroupVersionParsingFailure",
            false,
            "ParsedGroupVersions",
            "All legacy kube types successfully parsed".into(),
        ),
        (
            "DeletionContentFailure",
            false,
            "ContentDeleted",
            "All content successfully deleted, may be waiting on finalization".into(),
        ),
        (
            "ContentRemaining",
            true,
            "SomeResourcesRemain",
            format!("Some resources are remaining: {kinds}"),
        ),
        match finalizers.is_empty() {
            true => (
                "FinalizersRemaining",
                false,
                "ContentHasNoFinalizers",
                "All content-preserving finalizers finished".into(),
            ),
            false => (
                "FinalizersRemaining",
                true,
                "SomeFinalizersRemain",
                format!("Some content in the namespace has finalizers remaining: {finalizers}"),
            ),
        },
    ];
    let condition =
        |(name, holds, reason, message): (&str, bool, &str, String)| NamespaceCondition {
            type_: format!("Namespace{name}"),
            status: if holds { "True" } else { "False" }.into(),
            reason: Some(reason.into()),
            message: Some(message),
            last_transition_time: namespace.metadata.deletion_timestamp.clone(),
        };
    all.map(condition).into()
}
