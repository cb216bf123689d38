//! What every object has in its `metadata`.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};

use super::{Entries, Items, Labels, Text, Time};

pub trait Meta {
    /// Ask [`Self::resource_version`] for that, since a pod keeps it apart.
    fn meta(&self) -> &ObjectMeta;

    fn resource_version(&self) -> Option<&str> {
        self.meta().resource_version.as_deref()
    }

    fn name(&self) -> &str {
        self.meta().name.text()
    }

    /// The name without the prefix that it was generated from: `xkfth` for `web-66d4-xkfth`.
    fn short_name(&self) -> &str {
        let generated = self.name().strip_prefix(self.meta().generate_name.text());
        generated.filter(|suffix| suffix.len() == 5).unwrap_or(self.name())
    }

    fn namespace(&self) -> &str {
        self.meta().namespace.text()
    }

    fn uid(&self) -> &str {
        self.meta().uid.text()
    }

    fn labels(&self) -> &Labels {
        self.meta().labels.entries()
    }

    fn annotation(&self, name: &str) -> Option<&str> {
        self.meta().annotations.entries().get(name).map(String::as_str)
    }

    fn owners(&self) -> &[OwnerReference] {
        self.meta().owner_references.items()
    }

    /// The one owner that manages this object.
    fn controller(&self) -> Option<&OwnerReference> {
        self.owners().iter().find(|owner| owner.controller == Some(true))
    }

    fn is_controlled_by(&self, uid: &str) -> bool {
        self.controller().is_some_and(|owner| owner.uid == uid)
    }

    fn has_finalizer(&self, name: &str) -> bool {
        self.meta().finalizers.items().iter().any(|finalizer| finalizer == name)
    }

    fn is_being_deleted(&self) -> bool {
        self.meta().deletion_timestamp.is_some()
    }

    fn created(&self) -> Time {
        self.meta().creation_timestamp.as_ref().map(Time::from).unwrap_or_default()
    }
}

pub trait MetaMut: Meta {
    fn meta_mut(&mut self) -> &mut ObjectMeta;

    fn set_resource_version(&mut self, version: Option<&str>) {
        self.meta_mut().resource_version = version.map(String::from);
    }
}
