//! Nodes.

use k8s_openapi::api::core::v1::{
    Node, NodeCondition, NodeSpec, NodeStatus, PodSpec, Taint, Toleration,
};
use serde_json::{Value, json};

use super::shared::columns::{age, or_none};
use super::{Amounts, PodExt, Spec, resource};
use super::{Known, known};
use crate::describe::{Page, date, entries, row};
use crate::fields::{Field, Pair, comma_list, pair};
use crate::relations::MapPlace;
use crate::validation::{Checks, names};
use crate::{
    Attach, Columns, Entries, Items, Kind, Meta, Object, Quantity, Store, Strategy, Subject, Text,
    Time,
};
use text::msg;

const COLUMNS: Columns = Columns {
    headings: "NAME,STATUS,ROLES,AGE,VERSION,+INTERNAL-IP,+EXTERNAL-IP,+OS-IMAGE,+KERNEL-VERSION,+CONTAINER-RUNTIME",
    cells,
};
const KNOWN: &[Known] = &[
    known("Node", "spec", ""),
    known(
        "NodeSpec",
        "taints unschedulable",
        "configSource externalID podCIDR podCIDRs providerID",
    ),
    known("Taint", "effect key timeAdded value", ""),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    namespaced: false,
    short_names: &["no"],
    selectable: &["spec.unschedulable"],
    applies_to: |node, pod| pod.node() == Some(node.name()),
    columns: COLUMNS,
    describe: Some(describe),
    fields,
    map_place: MapPlace::Hidden,
    attach: Attach::Watch,
    ..Kind::simulated::<Node>()
};
resource!(Node, KIND, NodeSpec, NodeStatus);

impl Strategy for Node {
    /// A kubelet registers its node with the status already filled in.
    fn set_status_from(&mut self, other: Option<&Self>) {
        if let Some(other) = other {
            self.status.clone_from(&other.status);
        }
    }

    fn encode_status(&self) -> Option<serde_json::Value> {
        serde_json::to_value(self.status.as_ref()?).ok()
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let (new, old) = (self.spec(), old.unwrap_or(self).spec());
        let rule =
            |field| format!(r#"node updates may not change {field} except from "" to valid"#);
        if old.pod_cidr.is_some() && old.pod_cidr != new.pod_cidr {
            checks.forbidden("spec.podCIDRs", &rule("podCIDR"));
        }
        if old.provider_id.is_some() && old.provider_id != new.provider_id {
            checks.forbidden("spec.providerID", &rule("providerID"));
        }
        for (index, taint) in self.taints().iter().enumerate() {
            checks.name(format!("metadata.taints[{index}].key"), &taint.key, names::qualified_name);
            checks.one_of(
                format!("metadata.taints[{index}].effect"),
                &taint.effect,
                &["NoSchedule", "PreferNoSchedule", "NoExecute"],
            );
            let Taint { key, value, effect, time_added } = taint;
            if self.taints()[..index].iter().any(|it| (&it.key, &it.effect) == (key, effect)) {
                let (value, time) = (value.text(), json!(time_added));
                let quoted = format!(
                    r#"{{"Key":{key:?},"Value":{value:?},"Effect":{effect:?},"TimeAdded":{time}}}"#
                );
                let why = "taints must be unique by key and effect pair";
                checks.add(
                    format!("metadata.taints[{index}]"),
                    format!("Duplicate value: {quoted}: {why}"),
                );
            }
        }
    }
}

/// What controllers ask about a node.
pub trait NodeExt {
    fn condition(&self, name: &str) -> Option<&NodeCondition>;
    fn taints(&self) -> &[Taint];
    fn zone(&self) -> &str;
    fn most_pods(&self) -> i64;

    fn has(&self, condition: &str) -> bool {
        self.condition(condition).is_some_and(|found| found.status == "True")
    }
}

impl NodeExt for Node {
    fn condition(&self, name: &str) -> Option<&NodeCondition> {
        self.status().conditions.items().iter().find(|condition| condition.type_ == name)
    }

    fn taints(&self) -> &[Taint] {
        self.spec().taints.items()
    }

    fn zone(&self) -> &str {
        self.labels().get("topology.kubernetes.io/zone").map_or("", String::as_str)
    }

    fn most_pods(&self) -> i64 {
        self.status()
            .allocatable
            .entries()
            .get("pods")
            .map_or(0, |count| Quantity::of(count).units())
    }
}

/// One of the taints that Kubernetes itself sets.
pub fn taint(name: &str, effect: &str) -> Taint {
    Taint { key: format!("node.kubernetes.io/{name}"), effect: effect.into(), ..Default::default() }
}

/// The toleration of a pod's that covers a taint, if one does.
pub fn tolerates<'a>(pod: &'a PodSpec, taint: &Taint) -> Option<&'a Toleration> {
    pod.tolerations.items().iter().find(|toleration| {
        ["", &taint.effect].contains(&toleration.effect.text())
            && ["", &taint.key].contains(&toleration.key.text())
            && (toleration.operator.text() == "Exists"
                || toleration.value.text() == taint.value.text())
    })
}

/// `unreachable:NoExecute`, for where the whole key would not fit.
pub fn brief_taint(taint: &Taint) -> String {
    format!("{}:{}", taint.key.rsplit('/').next().unwrap_or_default(), taint.effect)
}

/// What the pods on a node have asked it to set aside.
pub fn requested_on(node: &Node, store: &Store) -> Amounts {
    let pods = store.pods_on(node.name()).filter(|pod| !pod.is_finished());
    pods.fold(Amounts::default(), |sum, pod| sum + pod.requests())
}

fn node_roles(node: &Node) -> String {
    let roles =
        node.labels().keys().filter_map(|label| label.strip_prefix("node-role.kubernetes.io/"));
    or_none(&roles.collect::<Vec<_>>().join(","))
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(node) = object.typed::<Node>() else { return Vec::new() };
    let status = node.status();
    let ready = match node.condition("Ready") {
        Some(ready) if ready.status == "True" => "Ready",
        Some(_) => "NotReady",
        None => "Unknown",
    };
    let cordoned = if node.spec().unschedulable == Some(true) { ",SchedulingDisabled" } else { "" };
    let address = |name: &str| {
        or_none(
            status
                .addresses
                .items()
                .iter()
                .find(|address| address.type_ == name)
                .map_or("", |found| &found.address),
        )
    };
    let info = status.node_info.clone().unwrap_or_default();
    let known = |text: String| if text.is_empty() { "<unknown>".into() } else { text };
    vec![
        node.name().into(),
        format!("{ready}{cordoned}"),
        node_roles(node),
        age(node, now),
        info.kubelet_version,
        address("InternalIP"),
        address("ExternalIP"),
        known(info.os_image),
        known(info.kernel_version),
        known(info.container_runtime_version),
    ]
}

/// `key=value:Effect`, `key:Effect` or `key`.
pub fn parse_taint(text: &str) -> Result<Taint, String> {
    let (pair, effect) = text.split_once(':').unwrap_or((text, ""));
    if text.contains(':') && !["NoSchedule", "PreferNoSchedule", "NoExecute"].contains(&effect) {
        return Err(format!("invalid taint effect: {effect}, unsupported taint effect"));
    }
    let (key, value) = pair.split_once('=').filter(|_| !effect.is_empty()).unwrap_or((pair, ""));
    match &names::qualified_name(key)[..] {
        [] => Ok(Taint {
            key: key.into(),
            value: (!value.is_empty()).then(|| value.into()),
            effect: effect.into(),
            time_added: None,
        }),
        why => Err(format!("invalid taint spec: {text}, {}", why.join("; "))),
    }
}

fn describe(page: &mut Page, subject: &Subject) {
    let Some(node) = subject.object.typed::<Node>() else { return };
    let (spec, status) = (&subject.json["spec"], &subject.json["status"]);
    row!(page, "Name:\t{}\nRoles:\t{}", node.name(), node_roles(node));
    page.labels_and_annotations(subject);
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
    for address in status["addresses"].items() {
        row!(page, "  {}:\t{}", address["type"].text(), address["address"].text());
    }
    for (title, field) in [("Capacity", "capacity"), ("Allocatable", "allocatable")] {
        row!(page, "{title}:");
        for (name, amount) in entries(&status[field]) {
            row!(page, "  {name}:\t{}", amount.text());
        }
    }
    row!(page, "System Info:");
    for (title, field) in [
        ("Operating System", "operatingSystem"),
        ("Architecture", "architecture"),
        ("Kubelet Version", "kubeletVersion"),
    ] {
        row!(page, "  {title}:\t{}", status["nodeInfo"][field].text());
    }
    describe_allocation(page, subject, node);
}

fn describe_allocation(page: &mut Page, subject: &Subject, node: &Node) {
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

fn fields(Subject { object, json, store, .. }: &Subject) -> Vec<Pair> {
    let Some(node) = object.typed::<Node>() else { return Vec::new() };
    let taints = node.taints().iter().map(brief_taint);
    let state = |name: &str| {
        Field::new(name, node.condition(name).map_or("Unknown", |condition| &condition.status))
    };
    let asked = requested_on(node, store).quantities();
    let size = Amounts::of(&node.status().allocatable).quantities();
    let share = |name: &str, index: usize| {
        msg!(
            "field.requested",
            name,
            asked = asked[index].to_string(),
            size = size[index].to_string()
        )
    };
    let pressed = |name: &str| node.has(name).then(|| msg!("gap.evicting"));
    vec![
        pair(
            Field::new("unschedulable", node.spec().unschedulable == Some(true)),
            state("Ready"),
            (!node.has("Ready")).then(|| msg!("gap.silent")),
        ),
        pair(
            Field::new("taints", comma_list(taints))
                .in_full(json!({ "taints": json["spec"]["taints"].items() })),
            state("MemoryPressure"),
            pressed("MemoryPressure"),
        ),
        pair(Field::new("zone", node.zone()), state("DiskPressure"), pressed("DiskPressure")),
        pair(Field::default(), share("cpu", 0), None),
        pair(Field::default(), share("memory", 1), None),
    ]
}
