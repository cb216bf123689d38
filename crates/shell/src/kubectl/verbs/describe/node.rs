//! The page of a node, with what its pods have taken of it.

use k8s_openapi::api::core::v1::Node;
use serde_json::Value;

use super::{Page, Subject, date, entries, row};
use api::kinds::{Amounts, PodExt, Spec, node_roles};
use api::{Items, Meta, Quantity, Text};

pub fn describe(page: &mut Page, subject: &Subject) {
    let Some(node) = subject.object.typed::<Node>() else { return };
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    row!(page, "Name:\t{}\nRoles:\t{}", node.name(), node_roles(node));
    page.tags(subject);
    page.created(subject);
    let taint = |taint: &Value| {
        format!("{}={}:{}", taint["key"].text(), taint["value"].text(), taint["effect"].text())
            .replace("=:", ":")
    };
    page.list("Taints", spec["taints"].items().iter().map(taint));
    row!(page, "Unschedulable:\t{}", spec["unschedulable"] == true);
    row!(
        page,
        "Conditions:\n  Type\tStatus\tLastHeartbeatTime\tLastTransitionTime\tReason\tMessage"
    );
    row!(page, "  ----\t------\t-----------------\t------------------\t------\t-------");
    for condition in status["conditions"].items() {
        let [name, holds, reason, message] =
            ["type", "status", "reason", "message"].map(|field| condition[field].text());
        row!(
            page,
            "  {name} \t{holds} \t{} \t{} \t{reason} \t{message}",
            date(&condition["lastHeartbeatTime"]),
            date(&condition["lastTransitionTime"])
        );
    }
    row!(page, "Addresses:");
    status["addresses"].items().iter().for_each(|address| {
        row!(page, "  {}:\t{}", address["type"].text(), address["address"].text())
    });
    for (title, field) in [("Capacity", "capacity"), ("Allocatable", "allocatable")] {
        row!(page, "{title}:");
        entries(&status[field])
            .for_each(|(name, amount)| row!(page, "  {name}:\t{}", amount.text()));
    }
    row!(page, "System Info:");
    for (title, field) in [
        ("Operating System", "operatingSystem"),
        ("Architecture", "architecture"),
        ("Kubelet Version", "kubeletVersion"),
    ] {
        row!(page, "  {title}:\t{}", status["nodeInfo"][field].text());
    }
    allocation(page, subject, node);
}

fn allocation(page: &mut Page, subject: &Subject, node: &Node) {
    let size = Amounts::of(&node.status().allocatable);
    let shares = |Amounts { cpu, memory }| {
        let share = |used: i128, size: i128, quantity: fn(i64) -> Quantity| {
            format!(
                "{} ({}%)",
                quantity(used.try_into().unwrap_or(i64::MAX)),
                (100 * used).checked_div(size).unwrap_or(0)
            )
        };
        (
            share(cpu, size.cpu, Quantity::from_millis),
            share(memory, size.memory, Quantity::from_bytes),
        )
    };
    let pods: Vec<_> =
        subject.store.pods_on(node.name()).filter(|pod| !pod.is_finished()).collect();
    row!(page, "Non-terminated Pods:\t({} in total)", pods.len());
    row!(page, "  Namespace\tName\tCPU Requests\tCPU Limits\tMemory Requests\tMemory Limits\tAge");
    row!(page, "  ---------\t----\t------------\t----------\t---------------\t-------------\t---");
    let (mut requested, mut limited) = (Amounts::default(), Amounts::default());
    for pod in pods {
        let (requests, limits) = (pod.requests(), Amounts::of_pod(pod.spec(), Amounts::limited));
        (requested, limited) = (requested + requests, limited + limits);
        let ((cpu, memory), (most_cpu, most_memory)) = (shares(requests), shares(limits));
        let age = subject.now.age_of(pod.metadata.creation_timestamp.as_ref());
        row!(
            page,
            "  {}\t{}\t{cpu}\t{most_cpu}\t{memory}\t{most_memory}\t{age}",
            pod.namespace(),
            pod.name()
        );
    }
    let ((cpu, memory), (most_cpu, most_memory)) = (shares(requested), shares(limited));
    row!(
        page,
        "Allocated resources:\n  (Total limits may be over 100 percent, i.e., overcommitted.)"
    );
    row!(
        page,
        "  Resource\tRequests\tLimits\n  --------\t--------\t------\n  cpu\t{cpu}\t{most_cpu}\n  memory\t{memory}\t{most_memory}"
    );
}
