//! A change that is meant for a real cluster. The screen works it out, and `attach` sends it.

use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};

use api::kinds::{self, DeploymentExt};
use api::{Key, Meta, Object, Request, Store};

pub struct Command {
    /// The kubectl command that would do the same.
    pub line: String,
    pub writes: Vec<Write>,
}

pub enum Write {
    /// A deletion, or a patch that names only the fields that it changes.
    Request(Request),
    Undo(Undo),
}

/// `kubectl rollout undo`.
pub struct Undo {
    pub workload: Object,
    /// A ReplicaSet or a ControllerRevision.
    pub revision: Object,
}

impl Write {
    pub fn key(&self) -> &Key {
        match self {
            Write::Request(request) => &request.key,
            Write::Undo(undo) => undo.workload.key(),
        }
    }
}

impl Undo {
    /// `None` if kubectl would refuse, since it is paused or has no earlier revision.
    pub fn of(workload: &Object, store: &Store) -> Option<Self> {
        let revision = match workload.typed::<Deployment>() {
            Some(deployment) if deployment.is_paused() => return None,
            Some(_) => {
                let mut sets = Vec::from_iter(store.controlled_by::<ReplicaSet>(workload.uid()));
                sets.sort_by_key(|set| kinds::revision(*set));
                Key::of(sets.into_iter().nth_back(1)?)
            }
            None => Key::of(kinds::history(workload, store).into_iter().nth_back(1)?),
        };
        Some(Self { workload: workload.clone(), revision: store.object(&revision)?.clone() })
    }
}
