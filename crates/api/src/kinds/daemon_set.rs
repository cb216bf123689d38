//! DaemonSets, and the ControllerRevisions in which they and StatefulSets keep their history.

use k8s_openapi::api::apps::v1::{
    ControllerRevision, DaemonSet, DaemonSetSpec, DaemonSetStatus, RollingUpdateDaemonSet,
};
use serde_json::Value;

use super::{Spec, TEMPLATE, age, label_list, portion, resource, spec_and_status, template_cells};
use crate::validation::{self, Checks};
use crate::{
    Api, Columns, Entries, Kind, Meta, Object, Selector, Status, Store, Strategy, Text, Time,
};

/// The annotation that counts changes to a DaemonSet's template.
pub const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";
/// The label by which a pod names its ControllerRevision.
pub const REVISION_HASH: &str = "controller-revision-hash";

const COLUMNS: Columns = Columns {
    headings: "NAME,DESIRED,CURRENT,READY,UP-TO-DATE,AVAILABLE,NODE SELECTOR,AGE,+CONTAINERS,+IMAGES,+SELECTOR",
    cells,
};
pub static KIND: Kind = Kind::typed::<DaemonSet>(&["ds"], COLUMNS).workload(TEMPLATE);
resource!(DaemonSet, KIND, DaemonSetSpec, DaemonSetStatus);

impl Strategy for DaemonSet {
    spec_and_status!();

    fn admit(&mut self, old: Option<&Self>, _api: &Api) -> Result<(), Status> {
        let before = old
            .and_then(|old| old.annotation(TEMPLATE_GENERATION)?.parse::<i64>().ok())
            .unwrap_or(0);
        let is_changed = old.is_none_or(|old| old.spec().template != self.spec().template);
        let generation = before.saturating_add(is_changed.into()).to_string();
        self.metadata
            .annotations
            .get_or_insert_default()
            .insert(TEMPLATE_GENERATION.into(), generation);
        Ok(())
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let spec = self.spec();
        checks.immutable("spec.selector", &spec.selector, old.map(|old| &old.spec().selector));
        validation::selector_and_template("daemonset", &spec.selector, &spec.template, checks);
        checks.not_negative("spec.minReadySeconds", spec.min_ready_seconds);
        let strategy = spec.update_strategy.clone().unwrap_or_default();
        checks.one_of("spec.updateStrategy", strategy.type_.text(), &["RollingUpdate", "OnDelete"]);
        if let Some(RollingUpdateDaemonSet {
            max_surge: Some(surge),
            max_unavailable: Some(unavailable),
        }) = &strategy.rolling_update
        {
            let path = |name: &str| format!("spec.updateStrategy.rollingUpdate.{name}");
            for (name, value) in [("maxUnavailable", unavailable), ("maxSurge", surge)] {
                portion::validate(&path(name), value, checks);
                portion::at_most_all(&path(name), value, checks);
            }
            match (portion::is_zero(surge), portion::is_zero(unavailable)) {
                (false, false) => checks.invalid(
                    path("maxSurge"),
                    surge,
                    "may not be set when maxUnavailable is non-zero",
                ),
                (true, true) => checks
                    .add(path("maxUnavailable"), "Required value: cannot be 0 when maxSurge is 0"),
                _ => {}
            }
        }
    }
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(set) = object.typed::<DaemonSet>() else { return Vec::new() };
    let (status, pod) = (set.status(), set.spec().template.spec.as_ref());
    let counts = [
        status.desired_number_scheduled,
        status.current_number_scheduled,
        status.number_ready,
        status.updated_number_scheduled.unwrap_or(0),
        status.number_available.unwrap_or(0),
    ];
    let nodes = pod.map(|pod| label_list(pod.node_selector.entries())).unwrap_or_default();
    let wide = template_cells(pod, &Selector::of(&set.spec().selector));
    [
        &[set.name().into()],
        &counts.map(|count| count.to_string())[..],
        &[nodes, age(set, now)],
        &wide,
    ]
    .concat()
}

pub static CONTROLLER_REVISION: Kind = Kind::typed::<ControllerRevision>(
    &[],
    Columns {
        headings: "NAME,CONTROLLER,REVISION,AGE",
        cells: |object, now| {
            super::cells(object, now, |revision: &ControllerRevision| {
                let owner = revision
                    .controller()
                    .map(|owner| format!("{}.apps/{}", owner.kind.to_lowercase(), owner.name));
                [owner.unwrap_or("<none>".into()), revision.revision.to_string()]
            })
        },
    },
);
resource!(ControllerRevision, CONTROLLER_REVISION);

impl Strategy for ControllerRevision {}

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
