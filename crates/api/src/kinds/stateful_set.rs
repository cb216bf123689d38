//! StatefulSets.

use k8s_openapi::api::apps::v1::{StatefulSet, StatefulSetSpec, StatefulSetStatus};

use k8s_openapi::api::core::v1::{
    PersistentVolumeClaim, PersistentVolumeClaimVolumeSource, PodSpec, Volume,
};

use super::replica_set::within_limit;
use super::{Spec, TEMPLATE, age, resource, spec_and_status, template_cells};
use crate::validation::{self, Checks, names};
use crate::{Api, Columns, Items, Kind, Meta, Object, Selector, Status, Strategy, Text, Time};

const COLUMNS: Columns = Columns { headings: "NAME,READY,AGE,+CONTAINERS,+IMAGES", cells };
pub static KIND: Kind = Kind::typed::<StatefulSet>(&["sts"], COLUMNS)
    .workload(TEMPLATE)
    .scalable()
    .named_by(names::dns_label);
resource!(StatefulSet, KIND, StatefulSetSpec, StatefulSetStatus);

impl Strategy for StatefulSet {
    spec_and_status!();

    fn admit(&mut self, _old: Option<&Self>, api: &Api) -> Result<(), Status> {
        for claim in
            self.spec.iter_mut().flat_map(|spec| &mut spec.volume_claim_templates).flatten()
        {
            claim.status.get_or_insert_default().phase = Some("Pending".into());
        }
        within_limit(self, self.spec().replicas.unwrap_or(0), api)
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let spec = self.spec();
        if !["OrderedReady", "Parallel"].contains(&spec.pod_management_policy.text()) {
            checks.invalid(
                "spec.podManagementPolicy",
                &spec.pod_management_policy,
                "must be 'OrderedReady' or 'Parallel'",
            );
        }
        let strategy = spec.update_strategy.clone().unwrap_or_default();
        let partition = strategy.rolling_update.as_ref().and_then(|rolling| rolling.partition);
        match (strategy.type_.text(), partition) {
            ("RollingUpdate", _) => checks.not_negative("spec.updateStrategy.rollingUpdate.partition", partition),
            ("OnDelete", None) => {}
            ("OnDelete", Some(partition)) => checks.add(
                "spec.updateStrategy.rollingUpdate",
                format!(r#"Invalid value: {{"Partition":{partition},"MaxUnavailable":null}}: only allowed for updateStrategy 'RollingUpdate'"#),
            ),
            (other, _) => checks.add(
                "spec.updateStrategy",
                format!(r#"Invalid value: {{"Type":{other:?},"RollingUpdate":null}}: must be 'RollingUpdate' or 'OnDelete'"#),
            ),
        }
        let retention = spec.persistent_volume_claim_retention_policy.clone().unwrap_or_default();
        for (name, policy) in
            [("whenDeleted", &retention.when_deleted), ("whenScaled", &retention.when_scaled)]
        {
            checks.one_of(
                format!("spec.persistentVolumeClaimRetentionPolicy.{name}"),
                policy.text(),
                &["Retain", "Delete"],
            );
        }
        checks.not_negative("spec.replicas", spec.replicas);
        checks.not_negative("spec.minReadySeconds", spec.min_ready_seconds);
        checks.not_negative(
            "spec.ordinals.start",
            spec.ordinals.as_ref().and_then(|ordinals| ordinals.start),
        );
        // A container may mount a claim as if the template had a volume of that name.
        let mut template = spec.template.clone();
        if let Some(pod) = &mut template.spec {
            mount_claims(pod, spec, "");
        }
        validation::selector_and_template("statefulset", &spec.selector, &template, checks);

        let fixed = |own: &StatefulSetSpec| {
            (
                own.selector.clone(),
                own.service_name.clone(),
                own.volume_claim_templates.clone(),
                own.pod_management_policy.clone(),
            )
        };
        if old.is_some_and(|old| fixed(old.spec()) != fixed(spec)) {
            let why = "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', \
                       'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden";
            checks.forbidden("spec", why);
        }
    }
}

/// Gives the pod of this name a volume for each claim template.
pub fn mount_claims(pod: &mut PodSpec, set: &StatefulSetSpec, pod_name: &str) {
    let volume = |claim: &PersistentVolumeClaim| Volume {
        name: claim.name().into(),
        persistent_volume_claim: Some(PersistentVolumeClaimVolumeSource {
            claim_name: format!("{}-{pod_name}", claim.name()),
            read_only: None,
        }),
        ..Default::default()
    };
    let mut volumes: Vec<Volume> = set.volume_claim_templates.items().iter().map(volume).collect();
    let others = pod.volumes.take().into_iter().flatten();
    volumes.extend(others.filter(|own| {
        set.volume_claim_templates.items().iter().all(|claim| claim.name() != own.name)
    }));
    pod.volumes = Some(volumes).filter(|volumes| !volumes.is_empty());
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(set) = object.typed::<StatefulSet>() else { return Vec::new() };
    let ready = format!(
        "{}/{}",
        set.status().ready_replicas.unwrap_or(0),
        set.spec().replicas.unwrap_or(0)
    );
    let [containers, images, _] =
        template_cells(set.spec().template.spec.as_ref(), &Selector::default());
    vec![set.name().into(), ready, age(set, now), containers, images]
}
