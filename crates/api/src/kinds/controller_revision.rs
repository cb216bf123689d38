//! ControllerRevisions, in which DaemonSets and StatefulSets keep their history.

use k8s_openapi::api::apps::v1::ControllerRevision;
use serde_json::Value;

use super::shared::columns::cells;
use super::shared::workload::Revision;
use super::{Known, known};
use super::{decode_template, resource};
use crate::relations::Role;
use crate::validation::Checks;
use crate::{Attach, Columns, Entries, Kind, Meta, Object, Store, Strategy};

/// The label by which a pod names its ControllerRevision.
pub const REVISION_HASH: &str = "controller-revision-hash";

const COLUMNS: Columns = Columns {
    headings: "NAME,CONTROLLER,REVISION,AGE",
    cells: |object, now| {
        cells(object, now, |revision: &ControllerRevision| {
            let owner = revision
                .controller()
                .map(|owner| format!("{}.apps/{}", owner.kind.to_lowercase(), owner.name));
            [owner.unwrap_or("<none>".into()), revision.revision.to_string()]
        })
    },
};
const KNOWN: &[Known] = &[known("ControllerRevision", "data revision", "")];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    columns: COLUMNS,
    role: Some(Role::Value),
    attach: Attach::Watch,
    ..Kind::simulated::<ControllerRevision>()
};
resource!(ControllerRevision, KIND);

impl Strategy for ControllerRevision {
    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        checks.immutable("data", &self.data, old.map(|old| &old.data));
    }
}

/// The template that a ControllerRevision holds.
pub fn template_in(revision: &ControllerRevision) -> Value {
    let mut template =
        revision.data.as_ref().map(|data| data.0["spec"]["template"].clone()).unwrap_or_default();
    if let Value::Object(fields) = &mut template {
        fields.remove("$patch");
    }
    template
}

/// A workload's ControllerRevisions, oldest first.
pub fn history<'a>(owner: &impl Meta, store: &'a Store) -> Vec<&'a ControllerRevision> {
    let mut revisions: Vec<&ControllerRevision> = store.controlled_by(owner.uid()).collect();
    revisions.sort_by_key(|revision| revision.revision);
    revisions
}

pub(super) fn revisions(workload: &Object, store: &Store) -> Vec<Revision> {
    let read = |revision: &ControllerRevision| {
        // The server does not look into the data, so a revision written by hand may hold anything.
        let template = template_in(revision);
        let is_sound = decode_template(template.clone()).is_ok();
        Revision {
            number: revision.revision,
            template: if is_sound { template } else { Value::Null },
            annotations: revision.meta().annotations.entries().clone(),
        }
    };
    history(workload, store).into_iter().map(read).collect()
}
