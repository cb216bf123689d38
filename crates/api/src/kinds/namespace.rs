//! Namespaces.

use k8s_openapi::api::core::v1::{Namespace, NamespaceSpec, NamespaceStatus};

use super::{Spec, cells, resource};
use crate::validation::names;
use crate::{Api, Columns, Items, Kind, Meta, Status, Strategy, Text};

const COLUMNS: Columns = Columns {
    headings: "NAME,STATUS,AGE",
    cells: |object, now| {
        cells(object, now, |namespace: &Namespace| [namespace.status().phase.text().into()])
    },
};
pub static KIND: Kind = Kind::typed::<Namespace>(&["ns"], COLUMNS)
    .cluster_wide()
    .named_by(names::dns_label)
    .selectable_by(&["status.phase"]);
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
