//! A pod as it is held in memory. Its JSON is upstream's, but its parts are shared.
//!
//! Most writes change one part, and the new version shares the others with the old. The spec is most of a pod's
//! size. Between the pods of one template it differs in two names only, which are held beside it.

use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;

use k8s_openapi::api::core::v1::{self as core, PodSpec, PodStatus, Volume};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use smol_str::SmolStr;

use crate::copy_on_write::CopyOnWrite;
use crate::kinds::Spec;
use crate::validation::names;
use crate::{Items, Kind, Meta, MetaMut, Resource, Store};

/// The name of the volume with the service account's token is this and a random suffix.
pub const TOKEN_VOLUME_PREFIX: &str = "kube-api-access-";
pub const TOKEN_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(from = "core::Pod")]
pub struct Pod {
    /// All but the resourceVersion, which every write changes.
    pub metadata: CopyOnWrite<ObjectMeta>,
    resource_version: Option<SmolStr>,
    pub spec: Option<SharedSpec>,
    pub status: Option<CopyOnWrite<PodStatus>>,
}

/// Reads and edits as a [`PodSpec`] that has no `node_name`, and whose token volume has no suffix.
/// Ask the pod for its `node()`, and use [`Self::whole`] for a spec that is to be shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SharedSpec {
    pub(crate) node: Option<SmolStr>,
    token_volume: Option<SmolStr>,
    common: CopyOnWrite<PodSpec>,
}

impl SharedSpec {
    /// With the pod's node, and its name for the token volume.
    pub fn whole(&self) -> PodSpec {
        let mut spec = PodSpec::clone(&self.common);
        spec.node_name = self.node.as_deref().map(String::from);
        if let Some(name) = &self.token_volume {
            rename_volume(&mut spec, TOKEN_VOLUME_PREFIX, name);
        }
        spec
    }

    /// Whether a new pod has the spec of one that has been found valid already. Admission has
    /// copied any spec that was shared before, so only [`Pod::share_spec`] can have shared it.
    pub(crate) fn is_a_siblings(&self) -> bool {
        self.common.is_shared()
            && self.node.is_none()
            && self.ephemeral_containers.is_none()
            && self.token_volume.as_ref().is_none_or(|name| names::dns_label(name).is_empty())
    }

    /// Moves the token volume's name out of the common part.
    pub(crate) fn separate_token_volume(&mut self) {
        let is_token = |volume: &&Volume| {
            volume.name.starts_with(TOKEN_VOLUME_PREFIX) && volume.projected.is_some()
        };
        let Some(volume) = self.volumes.items().iter().find(is_token) else { return };
        let name = SmolStr::new(&volume.name);
        // If the bare prefix is a name already, the renaming could not be undone.
        if !volume_names(self).any(|name| name == TOKEN_VOLUME_PREFIX) {
            rename_volume(self, &name, TOKEN_VOLUME_PREFIX);
            self.token_volume = Some(name);
        }
    }
}

/// The name of each volume and of each mount.
fn volume_names(spec: &mut PodSpec) -> impl Iterator<Item = &mut String> {
    let containers = spec.init_containers.iter_mut().flatten().chain(&mut spec.containers);
    let ephemeral = spec.ephemeral_containers.iter_mut().flatten();
    let mounts = containers
        .flat_map(|container| &mut container.volume_mounts)
        .chain(ephemeral.flat_map(|container| &mut container.volume_mounts))
        .flatten();
    let volumes = spec.volumes.iter_mut().flatten();
    volumes.map(|volume| &mut volume.name).chain(mounts.map(|mount| &mut mount.name))
}

fn rename_volume(spec: &mut PodSpec, from: &str, to: &str) {
    for name in volume_names(spec).filter(|name| *name == from) {
        to.clone_into(name);
    }
}

impl From<PodSpec> for SharedSpec {
    fn from(mut spec: PodSpec) -> Self {
        let node = spec.node_name.take().map(SmolStr::from);
        let mut shared = Self { common: spec.into(), node, token_volume: None };
        shared.separate_token_volume();
        shared
    }
}

impl Deref for SharedSpec {
    type Target = PodSpec;

    fn deref(&self) -> &PodSpec {
        &self.common
    }
}

/// Copies the spec first, if it is shared.
impl DerefMut for SharedSpec {
    fn deref_mut(&mut self) -> &mut PodSpec {
        &mut self.common
    }
}

impl Pod {
    /// Swaps its spec for that of its last version or of a sibling, if theirs is the same.
    pub(crate) fn share_spec(&mut self, old: Option<&Self>, store: &Store) {
        let sibling = self.controller().and_then(|owner| store.controlled_by(&owner.uid).next());
        let others = old.into_iter().chain(sibling);
        let mut specs = others.filter_map(|other| other.spec.as_ref());
        if let Some(spec) = &mut self.spec
            && let Some(same) = specs.find(|other| other.common == spec.common)
        {
            spec.common = same.common.clone();
        }
    }

    /// See [`SharedSpec::whole`].
    pub fn whole_spec(&self) -> PodSpec {
        self.spec.as_ref().map(SharedSpec::whole).unwrap_or_default()
    }
}

impl Meta for Pod {
    #[inline]
    fn meta(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn resource_version(&self) -> Option<&str> {
        self.resource_version.as_deref()
    }
}

impl MetaMut for Pod {
    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }

    fn set_resource_version(&mut self, version: Option<&str>) {
        self.resource_version = version.map(SmolStr::new);
    }
}

impl Resource for Pod {
    #[inline]
    fn kind() -> &'static Kind {
        &super::KIND
    }
}

impl Spec for Pod {
    type Spec = PodSpec;
    type Status = PodStatus;

    #[inline]
    fn spec(&self) -> &PodSpec {
        static EMPTY: LazyLock<PodSpec> = LazyLock::new(PodSpec::default);
        self.spec.as_deref().unwrap_or_else(|| &EMPTY)
    }

    #[inline]
    fn status(&self) -> &PodStatus {
        static EMPTY: LazyLock<PodStatus> = LazyLock::new(PodStatus::default);
        self.status.as_deref().unwrap_or_else(|| &EMPTY)
    }
}

impl From<core::Pod> for Pod {
    fn from(core::Pod { mut metadata, spec, status }: core::Pod) -> Self {
        Self {
            resource_version: metadata.resource_version.take().map(SmolStr::from),
            metadata: metadata.into(),
            spec: spec.map(SharedSpec::from),
            status: status.map(CopyOnWrite::from),
        }
    }
}

/// Byte for byte what upstream's type gives, without copying the status.
impl Serialize for Pod {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Pod", 5)?;
        fields.serialize_field("apiVersion", "v1")?;
        fields.serialize_field("kind", "Pod")?;
        let resource_version = self.resource_version.as_deref().map(String::from);
        fields
            .serialize_field("metadata", &ObjectMeta { resource_version, ..self.meta().clone() })?;
        if let Some(spec) = &self.spec {
            fields.serialize_field("spec", &spec.whole())?;
        }
        if let Some(status) = self.status.as_deref() {
            fields.serialize_field("status", status)?;
        }
        fields.end()
    }
}

impl k8s_openapi::Resource for Pod {
    const API_VERSION: &str = core::Pod::API_VERSION;
    const GROUP: &str = core::Pod::GROUP;
    const KIND: &str = core::Pod::KIND;
    const VERSION: &str = core::Pod::VERSION;
    const URL_PATH_SEGMENT: &str = core::Pod::URL_PATH_SEGMENT;
    type Scope = k8s_openapi::NamespaceResourceScope;
}
