//! The pages of the kinds that run no pods.

use base64::Engine;
use k8s_openapi::api::core::v1::Node;
use serde_json::Value;

use super::{Page, Subject, date, entries, row};
use crate::api::kinds::{Amounts, PodExt, Spec, label_list, node_roles, or_none};
use crate::api::schema::go_value;
use crate::api::{Items, Meta, Quantity, Text};

fn size(encoded: &Value) -> usize {
    base64::prelude::BASE64_STANDARD.decode(encoded.text()).map_or(0, |bytes| bytes.len())
}

pub fn config_map(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    row!(page, "\nData\n====");
    entries(&subject.json["data"])
        .for_each(|(key, value)| row!(page, "{key}:\n----\n{}\n", value.text()));
    row!(page, "\nBinaryData\n====");
    entries(&subject.json["binaryData"])
        .for_each(|(key, value)| row!(page, "{key}: {} bytes", size(value)));
    row!(page, "");
}

pub fn secret(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    row!(page, "\nType:\t{}\n\nData\n====", subject.json["type"].text());
    entries(&subject.json["data"])
        .for_each(|(key, value)| row!(page, "{key}:\t{} bytes", size(value)));
}

pub fn namespace(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    page.optional("Status", &subject.json["status"]["phase"]);
    for (kind, none) in
        [("ResourceQuota", "No resource quota."), ("LimitRange", "No LimitRange resource.")]
    {
        let stored = subject
            .store
            .in_namespace(subject.object.name())
            .filter(|object| object.kind().name == kind);
        let names: Vec<&str> = stored.map(Meta::name).collect();
        if names.is_empty() {
            row!(page, "\n{none}")
        } else {
            row!(page, "\n{kind}:\t{}", names.join(", "))
        }
    }
}

pub fn service_account(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    for (title, field) in [
        ("Image pull secrets", "imagePullSecrets"),
        ("Mountable secrets", "secrets"),
        ("Tokens", "tokens"),
    ] {
        page.list(
            title,
            subject.json[field].items().iter().map(|secret| secret["name"].text().to_owned()),
        );
    }
}

pub fn service(page: &mut Page, subject: &Subject) {
    let spec = &subject.json["spec"];
    page.heading(subject);
    row!(
        page,
        "Selector:\t{}",
        label_list(&serde_json::from_value(spec["selector"].clone()).unwrap_or_default())
    );
    page.optional("Type", &spec["type"]);
    page.optional("IP Family Policy", &spec["ipFamilyPolicy"]);
    page.optional("IP Families", &spec["ipFamilies"][0]);
    row!(page, "IP:\t{}\nIPs:\t{}", spec["clusterIP"].text(), or_none(spec["clusterIP"].text()));
    page.optional("External Name", &spec["externalName"]);
    for port in spec["ports"].items() {
        let (name, protocol) =
            (port["name"].as_str().unwrap_or("<unset>"), port["protocol"].text());
        row!(
            page,
            "Port:\t{name}\t{}/{protocol}\nTargetPort:\t{}/{protocol}",
            port["port"],
            go_value(&port["targetPort"])
        );
        port.get("nodePort")
            .into_iter()
            .for_each(|number| row!(page, "NodePort:\t{name}\t{number}/{protocol}"));
        row!(page, "Endpoints:\t");
    }
    page.optional("Session Affinity", &spec["sessionAffinity"]);
    page.optional("External Traffic Policy", &spec["externalTrafficPolicy"]);
    page.optional("Internal Traffic Policy", &spec["internalTrafficPolicy"]);
}

pub fn node(page: &mut Page, subject: &Subject) {
    let Some(node) = subject.object.typed::<Node>() else { return };
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    row!(page, "Name:\t{}\nRoles:\t{}", node.name(), node_roles(node));
    page.tags(subject);
    row!(page, "CreationTimestamp:\t{}", date(&subject.json["metadata"]["creationTimestamp"]));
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
