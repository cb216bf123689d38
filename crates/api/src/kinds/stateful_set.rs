//! StatefulSets.

use k8s_openapi::api::apps::v1::{StatefulSet, StatefulSetSpec, StatefulSetStatus};
use k8s_openapi::api::core::v1::{
    PersistentVolumeClaim, PersistentVolumeClaimVolumeSource, PodSpec, Volume,
};
use serde_json::{Map, Value, json};

use super::controller_revision::revisions;
use super::persistent_volume_claim::validate_claim;
use super::shared::columns::{age, template_cells};
use super::shared::snapshot::remove_fields;
use super::shared::workload::RolloutStatus::{Done, Waiting};
use super::shared::workload::{self, PodCounts, Rollout, RolloutStatus, TEMPLATE, within_limit};
use super::{Known, known};
use super::{Spec, resource, spec_and_status};
use crate::defaults::{fill, missing_selector};
use crate::describe::{Page, count, row};
use crate::fields::Pair;
use crate::schema::go_value;
use crate::validation::{self, Checks, names};
use crate::{
    Api, Attach, Columns, Items, Kind, Meta, Object, Selector, Status, Strategy, Subject, Text,
    Time,
};

const COLUMNS: Columns = Columns { headings: "NAME,READY,AGE,+CONTAINERS,+IMAGES", cells };
const KNOWN: &[Known] = &[
    known("StatefulSet", "spec", ""),
    known(
        "StatefulSetSpec",
        "minReadySeconds ordinals persistentVolumeClaimRetentionPolicy podManagementPolicy \
            replicas revisionHistoryLimit selector serviceName template updateStrategy \
            volumeClaimTemplates",
        "",
    ),
    known("StatefulSetOrdinals", "start", ""),
    known("StatefulSetPersistentVolumeClaimRetentionPolicy", "whenDeleted whenScaled", ""),
    known("StatefulSetUpdateStrategy", "rollingUpdate type", ""),
    known("RollingUpdateStatefulSetStrategy", "partition", ""),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    short_names: &["sts"],
    defaults,
    check_name: names::dns_label,
    scalable: true,
    selector: |object| Some(Selector::of(&object.typed::<StatefulSet>()?.spec().selector)),
    pod_counts,
    columns: COLUMNS,
    describe: Some(describe),
    rollout: Some(Rollout { revisions, status: |object| object.typed().map(rollout_status) }),
    fields,
    workload_order: Some(20),
    attach: Attach::Snapshot { order: 80, remove_local_fields },
    ..Kind::simulated::<StatefulSet>().with_pod_spec(TEMPLATE)
};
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
        for (index, claim) in spec.volume_claim_templates.items().iter().enumerate() {
            checks.within(&format!("spec.volumeClaimTemplates[{index}]"), |checks| {
                validate_claim(claim.spec(), checks)
            });
        }
        if !spec.service_name.text().is_empty() {
            checks.optional_name("spec.serviceName", &spec.service_name, names::dns_label);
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

        let fixed = |spec: &StatefulSetSpec| {
            (
                spec.selector.clone(),
                spec.service_name.clone(),
                spec.volume_claim_templates.clone(),
                spec.pod_management_policy.clone(),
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
    volumes.extend(others.filter(|volume| {
        set.volume_claim_templates.items().iter().all(|claim| claim.name() != volume.name)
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

fn defaults(json: &mut Value) {
    let spec = json!({
        "replicas": 1,
        "revisionHistoryLimit": 10,
        "podManagementPolicy": "OrderedReady",
        "persistentVolumeClaimRetentionPolicy": {},
        "selector": missing_selector(),
    });
    fill(json, "/spec", spec);
    let retention = json!({ "whenDeleted": "Retain", "whenScaled": "Retain" });
    fill(json, "/spec/persistentVolumeClaimRetentionPolicy", retention);
    let rolling = json["spec"]["updateStrategy"]["type"].is_null().then(Map::new);
    fill(
        json,
        "/spec/updateStrategy",
        json!({ "type": "RollingUpdate", "rollingUpdate": rolling }),
    );
    fill(json, "/spec/updateStrategy/rollingUpdate", json!({ "partition": 0 }));
}

fn pod_counts(object: &Object) -> Option<PodCounts> {
    let set = object.typed::<StatefulSet>()?;
    let status = set.status();
    Some(PodCounts::of_replicas(
        set,
        status.observed_generation,
        set.spec().replicas.unwrap_or(0),
        status.available_replicas,
        &[Some(status.replicas), status.updated_replicas],
    ))
}

fn describe(page: &mut Page, subject: &Subject) {
    let spec = &subject.json["spec"];
    page.name(subject);
    page.created(subject);
    workload::describe::selector(page, subject);
    page.labels_and_annotations(subject);
    row!(
        page,
        "Replicas:\t{} desired | {} total",
        spec["replicas"],
        count(&subject.json["status"]["replicas"])
    );
    page.optional("Update Strategy", &spec["updateStrategy"]["type"]);
    page.optional("  Partition", &spec["updateStrategy"]["rollingUpdate"]["partition"]);
    workload::describe::pods_and_template(page, subject);
    describe_claims(page, &spec["volumeClaimTemplates"]);
}

fn describe_claims(page: &mut Page, templates: &Value) {
    row!(page, "Volume Claims:{}", if templates.is_null() { "\t<none>" } else { "" });
    for claim in templates.items() {
        let spec = &claim["spec"];
        row!(
            page,
            "  Name:\t{}\n  StorageClass:\t{}",
            claim["metadata"]["name"].text(),
            spec["storageClassName"].text()
        );
        page.labels("  Labels", &claim["metadata"]["labels"]);
        page.labels("  Annotations", &claim["metadata"]["annotations"]);
        row!(
            page,
            "  Capacity:\t{}\n  Access Modes:\t{}",
            spec["resources"]["requests"]["storage"].text(),
            go_value(&spec["accessModes"])
        );
    }
}

fn rollout_status(set: &StatefulSet) -> RolloutStatus {
    let strategy = set.spec().update_strategy.as_ref();
    let Some(strategy) = strategy.filter(|strategy| strategy.type_.text() == "RollingUpdate")
    else {
        return RolloutStatus::not_rolling();
    };
    let (status, wants) = (set.status(), set.spec().replicas.unwrap_or(0));
    if status.observed_generation < set.metadata.generation {
        return Waiting("Waiting for statefulset spec update to be observed...".into());
    }
    let (ready, updated) =
        (status.ready_replicas.unwrap_or(0), status.updated_replicas.unwrap_or(0));
    if ready < wants {
        return Waiting(format!("Waiting for {} pods to be ready...", wants.abs_diff(ready)));
    }
    let partition = strategy.rolling_update.as_ref().and_then(|rolling| rolling.partition);
    let revision = status.update_revision.text();
    match partition.map(|partition| wants - partition) {
        Some(due) if updated < due => Waiting(format!(
            "Waiting for partitioned roll out to finish: {updated} out of {due} new pods have been updated..."
        )),
        Some(_) => {
            Done(format!("partitioned roll out complete: {updated} new pods have been updated..."))
        }
        None if status.current_revision.text() != revision => Waiting(format!(
            "waiting for statefulset rolling update to complete {updated} pods at revision {revision}..."
        )),
        None => Done(format!(
            "statefulset rolling update complete {updated} pods at revision {revision}..."
        )),
    }
}

fn fields(subject: &Subject) -> Vec<Pair> {
    use workload::fields::{ready, replicated, update_strategy, updated};

    let json = &subject.json;
    replicated(
        subject,
        vec![updated(json, "updatedReplicas", "replicas"), ready(update_strategy(json), json)],
    )
}

fn remove_local_fields(json: &mut Value) {
    if let Some(Value::Array(claims)) = json.pointer_mut("/spec/volumeClaimTemplates") {
        for claim in claims {
            remove_fields(claim, &["/spec/storageClassName"]);
        }
    }
}
