//! Namespaces.

use k8s_openapi::api::core::v1::{
    LimitRange, Namespace, NamespaceSpec, NamespaceStatus, ResourceQuota,
};

use super::shared::columns::cells;
use super::{Spec, resource};
use crate::describe::{Page, date, row};
use crate::relations::Role;
use crate::validation::names;
use crate::{Api, Columns, Items, Kind, Meta, Status, Strategy, Subject, Text};

const COLUMNS: Columns = Columns {
    headings: "NAME,STATUS,AGE",
    cells: |object, now| {
        cells(object, now, |namespace: &Namespace| [namespace.status().phase.text().into()])
    },
};
pub static KIND: Kind = Kind {
    namespaced: false,
    short_names: &["ns"],
    check_name: names::dns_label,
    selectable: &["status.phase"],
    default_objects: &["default", "kube-system", "kube-public", "kube-node-lease"],
    columns: COLUMNS,
    describe: Some(describe),
    describes_events: false,
    role: Some(Role::Context),
    ..Kind::simulated::<Namespace>()
};
resource!(Namespace, KIND, NamespaceSpec, NamespaceStatus);

impl Strategy for Namespace {
    fn set_status_from(&mut self, other: Option<&Self>) {
        let active = || NamespaceStatus { phase: Some("Active".into()), conditions: None };
        self.status = Some(other.map_or_else(active, |other| other.status().clone()));
    }

    /// The `kubernetes` finalizer stays for as long as anything is left inside.
    fn admit(&mut self, _old: Option<&Self>, api: &Api) -> Result<(), Status> {
        let name = self.name().to_owned();
        let emptied = self.is_being_deleted() && api.store().in_namespace(&name).next().is_none();
        self.spec =
            Some(NamespaceSpec { finalizers: (!emptied).then(|| vec!["kubernetes".into()]) });
        self.metadata
            .labels
            .get_or_insert_default()
            .insert("kubernetes.io/metadata.name".into(), name);
        Ok(())
    }

    fn on_deletion(&mut self) {
        self.status.get_or_insert_default().phase = Some("Terminating".into());
    }

    fn is_held(&self) -> bool {
        !self.spec().finalizers.items().is_empty()
    }
}

fn describe(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    page.optional("Status", &subject.json["status"]["phase"]);
    for (index, condition) in subject.json["status"]["conditions"].items().iter().enumerate() {
        if index == 0 {
            row!(
                page,
                "Conditions:\n  Type\tStatus\tLastTransitionTime\tReason\tMessage\n  ----\t------\t------------------\t------\t-------"
            );
        }
        let [name, holds, reason, message] =
            ["type", "status", "reason", "message"].map(|field| condition[field].text());
        row!(
            page,
            "  {name}\t{holds}\t{}\t{reason}\t{message}",
            date(&condition["lastTransitionTime"])
        );
    }
    list_contents::<ResourceQuota>(page, subject, "No resource quota.");
    list_contents::<LimitRange>(page, subject, "No LimitRange resource.");
}

fn list_contents<T: k8s_openapi::Resource>(page: &mut Page, subject: &Subject, if_none: &str) {
    let contents = subject.store.in_namespace(subject.object.name());
    let names: Vec<&str> =
        contents.filter(|object| object.kind().is::<T>()).map(Meta::name).collect();
    if names.is_empty() {
        row!(page, "\n{if_none}");
    } else {
        row!(page, "\n{}:\t{}", T::KIND, names.join(", "));
    }
}
