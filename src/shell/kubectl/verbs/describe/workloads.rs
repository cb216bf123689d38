//! The pages of Deployments, ReplicaSets and ReplicationControllers.

use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};
use k8s_openapi::api::core::v1::Pod;
use serde_json::Value;

use super::{Page, Subject, count, date, pod_template, row};
use crate::api::kinds::{PodExt, PodSet, Spec, or_none, same_template, selector_of};
use crate::api::schema::go_value;
use crate::api::{Items, Meta, Text};

pub fn deployment(page: &mut Page, subject: &Subject) {
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    page.name(subject);
    row!(page, "CreationTimestamp:\t{}", date(&subject.json["metadata"]["creationTimestamp"]));
    page.tags(subject);
    row!(page, "Selector:\t{}", selector_of(subject.object).unwrap_or_default());
    let [updated, total, available, unavailable] =
        ["updatedReplicas", "replicas", "availableReplicas", "unavailableReplicas"]
            .map(|name| count(&status[name]));
    row!(
        page,
        "Replicas:\t{} desired | {updated} updated | {total} total | {available} available | {unavailable} unavailable",
        spec["replicas"]
    );
    page.optional("StrategyType", &spec["strategy"]["type"]);
    row!(page, "MinReadySeconds:\t{}", count(&spec["minReadySeconds"]));
    if let rolling @ Value::Object(_) = &spec["strategy"]["rollingUpdate"] {
        row!(
            page,
            "RollingUpdateStrategy:\t{} max unavailable, {} max surge",
            go_value(&rolling["maxUnavailable"]),
            go_value(&rolling["maxSurge"])
        );
    }
    page.0 += &pod_template(&spec["template"]);
    conditions(page, status);

    let mut sets: Vec<&ReplicaSet> = subject.store.controlled_by(subject.object.uid()).collect();
    sets.sort_by_key(|set| set.created());
    let is_new = |set: &&ReplicaSet| {
        subject
            .object
            .typed()
            .is_some_and(|own: &Deployment| same_template(set, &own.spec().template))
    };
    let (new, old): (Vec<_>, Vec<_>) = sets.into_iter().partition(is_new);
    for (title, sets) in [("OldReplicaSets", old), ("NewReplicaSet", new)] {
        let sets = sets.iter().map(|set| {
            format!(
                "{} ({}/{} replicas created)",
                set.name(),
                set.status().replicas,
                set.replicas()
            )
        });
        row!(page, "{title}:\t{}", or_none(&sets.collect::<Vec<_>>().join(", ")));
    }
}

pub fn pod_set(page: &mut Page, subject: &Subject) {
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    page.name(subject);
    row!(page, "Selector:\t{}", selector_of(subject.object).unwrap_or_default());
    page.tags(subject);
    page.controller(subject);
    row!(page, "Replicas:\t{} current / {} desired", count(&status["replicas"]), spec["replicas"]);
    let in_phase = |phase| {
        subject
            .store
            .controlled_by::<Pod>(subject.object.uid())
            .filter(|pod| pod.phase() == phase)
            .count()
    };
    let [running, waiting, succeeded, failed] =
        ["Running", "Pending", "Succeeded", "Failed"].map(in_phase);
    row!(
        page,
        "Pods Status:\t{running} Running / {waiting} Waiting / {succeeded} Succeeded / {failed} Failed"
    );
    page.0 += &pod_template(&spec["template"]);
    conditions(page, status);
}

fn conditions(page: &mut Page, status: &Value) {
    for (index, condition) in status["conditions"].items().iter().enumerate() {
        if index == 0 {
            row!(page, "Conditions:\n  Type\tStatus\tReason\n  ----\t------\t------");
        }
        row!(
            page,
            "  {} \t{}\t{}",
            condition["type"].text(),
            condition["status"].text(),
            condition["reason"].text()
        );
    }
}
