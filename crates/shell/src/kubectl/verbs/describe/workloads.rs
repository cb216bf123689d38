//! The pages of the kinds that make pods.

use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};
use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::Pod;
use serde_json::Value;

use super::{Page, Subject, count, date, pod_template, row};
use api::kinds::{PodExt, PodSet, Spec, label_list, or_none, same_template, selector_of};
use api::schema::go_value;
use api::{Items, Meta, Text, Time};

pub fn deployment(page: &mut Page, subject: &Subject) {
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    page.name(subject);
    page.created(subject);
    page.tags(subject);
    selector(page, subject);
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
    selector(page, subject);
    page.tags(subject);
    page.controller(subject);
    row!(page, "Replicas:\t{} current / {} desired", count(&status["replicas"]), spec["replicas"]);
    pods_and_template(page, subject);
    conditions(page, status);
}

pub fn stateful_set(page: &mut Page, subject: &Subject) {
    let spec = &subject.json["spec"];
    page.name(subject);
    page.created(subject);
    selector(page, subject);
    page.tags(subject);
    row!(
        page,
        "Replicas:\t{} desired | {} total",
        spec["replicas"],
        count(&subject.json["status"]["replicas"])
    );
    page.optional("Update Strategy", &spec["updateStrategy"]["type"]);
    page.optional("  Partition", &spec["updateStrategy"]["rollingUpdate"]["partition"]);
    pods_and_template(page, subject);
    super::storage::claim_templates(page, &spec["volumeClaimTemplates"]);
}

pub fn daemon_set(page: &mut Page, subject: &Subject) {
    page.name(subject);
    selector(page, subject);
    let nodes =
        serde_json::from_value(subject.json["spec"]["template"]["spec"]["nodeSelector"].clone());
    row!(page, "Node-Selector:\t{}", label_list(&nodes.unwrap_or_default()));
    page.tags(subject);
    let counts = [
        ("Desired Number of Nodes Scheduled", "desiredNumberScheduled"),
        ("Current Number of Nodes Scheduled", "currentNumberScheduled"),
        ("Number of Nodes Scheduled with Up-to-date Pods", "updatedNumberScheduled"),
        ("Number of Nodes Scheduled with Available Pods", "numberAvailable"),
        ("Number of Nodes Misscheduled", "numberMisscheduled"),
    ];
    counts.iter().for_each(|(title, field)| {
        row!(page, "{title}: {}", count(&subject.json["status"][field]))
    });
    pods_and_template(page, subject);
}

pub fn job(page: &mut Page, subject: &Subject) {
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    page.name(subject);
    selector(page, subject);
    page.tags(subject);
    page.controller(subject);
    page.optional("Parallelism", &spec["parallelism"]);
    row!(page, "Completions:\t{}", spec.get("completions").map_or("<unset>".into(), go_value));
    for (title, field) in [
        ("Completion Mode", "completionMode"),
        ("Suspend", "suspend"),
        ("Backoff Limit", "backoffLimit"),
        ("TTL Seconds After Finished", "ttlSecondsAfterFinished"),
    ] {
        page.optional(title, &spec[field]);
    }
    for (title, field) in [("Start Time", "startTime"), ("Completed At", "completionTime")] {
        if let Some(time) = status.get(field) {
            row!(page, "{title}:\t{}", date(time));
        }
    }
    if let Some(own) = subject.object.typed::<Job>().map(Spec::status)
        && let Some((start, end)) = own.start_time.as_ref().zip(own.completion_time.as_ref())
    {
        row!(page, "Duration:\t{}", Time::from(end).age_of(Some(start)));
    }
    if let Some(seconds) = spec.get("activeDeadlineSeconds") {
        row!(page, "Active Deadline Seconds:\t{seconds}s");
    }
    let [active, ready, succeeded, failed] =
        ["active", "ready", "succeeded", "failed"].map(|field| count(&status[field]));
    row!(
        page,
        "Pods Statuses:\t{active} Active ({ready} Ready) / {succeeded} Succeeded / {failed} Failed"
    );
    page.optional("Completed Indexes", &status["completedIndexes"]);
    page.0 += &pod_template(&spec["template"]);
}

fn selector(page: &mut Page, subject: &Subject) {
    row!(page, "Selector:\t{}", selector_of(subject.object).unwrap_or_default());
}

fn pods_and_template(page: &mut Page, subject: &Subject) {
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
    page.0 += &pod_template(&subject.json["spec"]["template"]);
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
