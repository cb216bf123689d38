//! A Deployment's ReplicaSets: finding, creating, numbering, resizing and pruning them.

use std::borrow::Cow;

use k8s_openapi::api::apps::v1::{Deployment, DeploymentStatus, ReplicaSet, ReplicaSetSpec};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use crate::controllers::ownership::controller_reference;
use crate::informer::{EventType, Pass};
use api::kinds::{
    DeploymentExt, PodSet, REVISION, Spec, TEMPLATE_HASH, encode_template, revision, same_template,
};
use api::patch::LAST_APPLIED;
use api::{DeleteOptions, Entries, IgnoreNotFound, Key, Labels, Meta, Object, Reason, Status};
use text::msg;

/// On each set, the Deployment's size when the set was last resized, without and with the surge.
pub const DESIRED_REPLICAS: &str = "deployment.kubernetes.io/desired-replicas";
pub const MAX_REPLICAS: &str = "deployment.kubernetes.io/max-replicas";
const REVISION_HISTORY: &str = "deployment.kubernetes.io/revision-history";

/// One pass over one Deployment.
pub struct Rollout<'pass, 'a> {
    pub pass: &'pass mut Pass<'a>,
    pub deployment: &'a Deployment,
    /// What the pass writes at its end. The revision is that of the new set.
    pub status: DeploymentStatus,
    pub revision: Option<i64>,
    /// Oldest first, and kept up with what this pass writes.
    pub sets: Vec<Cow<'a, ReplicaSet>>,
    /// Which of them has the Deployment's current template.
    pub new: Option<usize>,
}

pub fn available(set: &ReplicaSet) -> i32 {
    set.status().available_replicas.unwrap_or(0)
}

/// Adds up counts from statuses, where any client may have written any number.
pub fn add_up(counts: impl Iterator<Item = i32>) -> i32 {
    counts.fold(0, i32::saturating_add)
}

impl<'pass, 'a> Rollout<'pass, 'a> {
    pub fn new(
        pass: &'pass mut Pass<'a>,
        deployment: &'a Deployment,
        mut sets: Vec<&'a ReplicaSet>,
    ) -> Self {
        sets.sort_by_key(|set| (set.created(), set.name()));
        let new = sets.iter().position(|set| same_template(set, &deployment.spec().template));
        let rollout = Self {
            pass,
            deployment,
            status: deployment.status().clone(),
            revision: None,
            sets: sets.into_iter().map(Cow::Borrowed).collect(),
            new,
        };
        let old: i32 = rollout.old().map(|index| rollout.sets[index].replicas()).sum();
        let old_available = add_up(rollout.old().map(|index| available(&rollout.sets[index])));
        rollout.pass.observe(match new.map(|index| &*rollout.sets[index]) {
            None => msg!("deployment.no-set"),
            Some(set) if old == 0 => {
                msg!(
                    "deployment.one-set",
                    revision = revision(set),
                    size = set.replicas(),
                    available = available(set)
                )
            }
            Some(set) => msg!(
                "deployment.sets",
                size = set.replicas(),
                available = available(set),
                old,
                old_available
            ),
        });
        rollout
    }

    /// The indexes of the sets with earlier templates, oldest first.
    pub fn old(&self) -> impl Iterator<Item = usize> + use<> {
        let new = self.new;
        (0..self.sets.len()).filter(move |&index| Some(index) != new)
    }

    /// The pods that all sets together ask for.
    pub fn total(&self) -> i32 {
        self.sets.iter().map(|set| set.replicas()).sum()
    }

    pub fn total_available(&self) -> i32 {
        add_up(self.sets.iter().map(|set| available(set)))
    }

    /// The newest template always has the highest revision, even when it is an old one come back.
    pub fn renumber_new_set(&mut self) -> Result<(), Status> {
        let Some(index) = self.new else { return Ok(()) };
        let (known, min_ready_seconds) =
            (&*self.sets[index], self.deployment.spec().min_ready_seconds);
        let annotations = self.annotations(known);
        if (&annotations, min_ready_seconds)
            != (known.metadata.annotations.entries(), known.spec().min_ready_seconds)
        {
            let mut set = known.clone();
            set.metadata.annotations = Some(annotations);
            set.spec.get_or_insert_default().min_ready_seconds = min_ready_seconds;
            let (name, was, revision) = (set.name(), revision(known), revision(&set));
            let words = if was == revision {
                msg!("deployment.annotate", name)
            } else {
                msg!("deployment.reuse", name, was, revision)
            };
            self.sets[index] = stored(self.pass.update(set, words)?);
        }
        self.revision = Some(revision(&*self.sets[index]));
        if self.condition("Progressing").is_none() {
            self.set_progressing(
                "True",
                "FoundNewReplicaSet",
                format!("Found new replica set {:?}", self.sets[index].name()),
            );
        }
        Ok(())
    }

    /// Creates the set for the current template, already at `size`.
    pub fn create_new_set(&mut self, size: i32) -> Result<(), Status> {
        let mut set = self.blank_set(size);
        set.metadata.annotations = Some(self.annotations(&set));
        self.record_size(&mut set);
        let name = set.name().to_owned();
        let words = msg!("deployment.create", name, revision = revision(&set), size);
        match self.pass.create(set, Some(words)) {
            Ok(created) => self.sets.push(stored(created)),
            Err(refusal) => return self.creation_refused(&name, refusal),
        }
        self.new = Some(self.sets.len() - 1);
        self.revision = self.sets.last().map(|set| revision(&**set));
        self.set_progressing(
            "True",
            "NewReplicaSetCreated",
            format!("Created new replica set {name:?}"),
        );
        self.record_scaling(&name, 0, size);
        Ok(())
    }

    fn creation_refused(&mut self, name: &str, refusal: Status) -> Result<(), Status> {
        let namesake = self.pass.cache.find::<ReplicaSet>(self.deployment.namespace(), name);
        if refusal.reason != Reason::AlreadyExists {
            let message = format!("Failed to create new replica set {name:?}: {refusal}");
            self.pass.event(
                self.deployment,
                EventType::Warning,
                "ReplicaSetCreateError",
                message.clone(),
            );
            self.set_progressing("False", "ReplicaSetCreateError", message);
        } else if namesake.is_some() {
            // Someone else's set has this name. Counting the collision changes the hash.
            let collisions = self.status.collision_count.unwrap_or(0);
            self.status.collision_count = Some(collisions.saturating_add(1));
        }
        let status = Some(self.status.clone());
        self.pass.update_status_of(self.deployment, |deployment| deployment.status = status)?;
        Err(refusal)
    }

    fn blank_set(&self, size: i32) -> ReplicaSet {
        let spec = self.deployment.spec();
        let encoded = encode_template(&spec.template);
        let collisions = self.deployment.status().collision_count.unwrap_or(0);
        let hash = self.pass.template_hash(self.deployment, &encoded, collisions);
        let (mut template, mut selector) = (spec.template.clone(), spec.selector.clone());
        let labels = template.metadata.get_or_insert_default().labels.get_or_insert_default();
        labels.insert(TEMPLATE_HASH.into(), hash.clone());
        selector.match_labels.get_or_insert_default().insert(TEMPLATE_HASH.into(), hash.clone());
        let metadata = ObjectMeta {
            name: Some(format!("{:.242}-{hash}", self.deployment.name())),
            namespace: self.deployment.metadata.namespace.clone(),
            labels: Some(labels.clone()),
            owner_references: Some(vec![controller_reference(self.deployment)]),
            ..Default::default()
        };
        let min_ready_seconds = spec.min_ready_seconds;
        let spec = ReplicaSetSpec {
            replicas: Some(size),
            min_ready_seconds,
            selector,
            template: Some(template),
        };
        ReplicaSet { metadata, spec: Some(spec), status: None }
    }

    /// Those of the new set, with the next revision and the Deployment's own.
    fn annotations(&self, set: &ReplicaSet) -> Labels {
        let next = self
            .old()
            .map(|index| revision(&*self.sets[index]))
            .max()
            .unwrap_or(0)
            .saturating_add(1);
        let (mut annotations, was) = (set.metadata.annotations.entries().clone(), revision(set));
        let bookkeeping =
            [LAST_APPLIED, REVISION, REVISION_HISTORY, DESIRED_REPLICAS, MAX_REPLICAS];
        let all = self.deployment.metadata.annotations.entries().iter();
        annotations.extend(
            all.filter(|(name, _)| !bookkeeping.contains(&name.as_str()))
                .map(|(k, v)| (k.clone(), v.clone())),
        );
        if was < next && annotations.insert(REVISION.into(), next.to_string()).is_some() {
            let history = annotations.entry(REVISION_HISTORY.into()).or_default();
            *history = format!("{history},{was}").trim_start_matches(',').to_owned();
        }
        annotations
    }

    fn record_size(&self, set: &mut ReplicaSet) {
        let (wanted, annotations) =
            (self.deployment.replicas(), set.metadata.annotations.get_or_insert_default());
        annotations.insert(DESIRED_REPLICAS.into(), wanted.to_string());
        annotations.insert(MAX_REPLICAS.into(), (wanted + self.deployment.max_surge()).to_string());
    }

    pub fn resize(&mut self, index: usize, to: i32) -> Result<(), Status> {
        let mut set = ReplicaSet::clone(&self.sets[index]);
        let (name, from) = (set.name().to_owned(), set.replicas());
        set.spec.get_or_insert_default().replicas = Some(to);
        self.record_size(&mut set);
        if set != *self.sets[index] {
            let words = if from == to {
                msg!("deployment.annotate", name)
            } else {
                msg!("deployment.resize", name, from, to)
            };
            self.sets[index] = stored(self.pass.update(set, words)?);
            self.record_scaling(&name, from, to);
        }
        Ok(())
    }

    fn record_scaling(&mut self, name: &str, from: i32, to: i32) {
        if from != to {
            let message = format!(
                "Scaled {} replica set {name} from {from} to {to}",
                if to > from { "up" } else { "down" }
            );
            self.pass.event(self.deployment, EventType::Normal, "ScalingReplicaSet", message);
        }
    }

    /// The old sets are the history. Those beyond the limit go, if they are empty.
    pub fn prune_history(&mut self) -> Result<(), Status> {
        let limit = self.deployment.spec().revision_history_limit.unwrap_or(0);
        let mut old: Vec<&ReplicaSet> = self
            .old()
            .map(|index| &*self.sets[index])
            .filter(|set| !set.is_being_deleted())
            .collect();
        old.sort_by_key(|set| revision(*set));
        old.truncate(old.len().saturating_sub(limit.unsigned_abs() as usize));
        for set in old {
            let status = set.status();
            if set.replicas() == 0
                && status.replicas == 0
                && status.observed_generation >= set.metadata.generation
            {
                let words = msg!("deployment.prune", name = set.name(), limit);
                let deleted = self.pass.delete(&Key::of(set), &DeleteOptions::default(), words);
                deleted.ignore_not_found()?;
            }
        }
        Ok(())
    }
}

fn stored(set: Object) -> Cow<'static, ReplicaSet> {
    Cow::Owned(set.typed().cloned().unwrap_or_default())
}
