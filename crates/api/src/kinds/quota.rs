//! ResourceQuotas, and what each object uses of one.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{
    PersistentVolumeClaim, ResourceQuota, ResourceQuotaSpec, ResourceQuotaStatus, Service,
};

use super::shared::columns::cells;
use super::{Amounts, PodExt, Spec, claimed_storage, resource, spec_and_status};
use super::{Known, known};
use crate::describe::{Page, entries, row};
use crate::fields::{Field, Pair, pair};
use crate::relations::Role;
use crate::validation::Checks;
use crate::{
    Attach, Columns, Entries, Items, Kind, Meta, Object, Pod, Quantity, Strategy, Subject, Text,
};
use text::msg;

const COUNTED: &[&str] = &[
    "pods",
    "services",
    "configmaps",
    "secrets",
    "persistentvolumeclaims",
    "replicationcontrollers",
    "resourcequotas",
];
pub const COMPUTE_RESOURCES: &[&str] =
    &["cpu", "limits.cpu", "limits.memory", "memory", "requests.cpu", "requests.memory"];
const OTHERS: &[&str] = &["requests.storage", "services.nodeports", "services.loadbalancers"];
const SCOPES: &[&str] = &[
    "Terminating",
    "NotTerminating",
    "BestEffort",
    "NotBestEffort",
    "PriorityClass",
    "CrossNamespacePodAffinity",
    "VolumeAttributesClass",
];

const COLUMNS: Columns = Columns {
    headings: "NAME,REQUEST,LIMIT,AGE",
    cells: |object, now| {
        cells(object, now, |quota: &ResourceQuota| {
            let (limits, requests): (Vec<_>, Vec<_>) =
                quota_lines(quota).partition(|line| line.starts_with("limits."));
            [requests.join(", "), limits.join(", ")]
        })
    },
};
const KNOWN: &[Known] =
    &[known("ResourceQuota", "spec", ""), known("ResourceQuotaSpec", "hard scopes", "")];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    short_names: &["quota"],
    applies_to: |quota, pod| pod.namespace() == quota.namespace(),
    columns: COLUMNS,
    describe: Some(describe),
    describes_events: false,
    fields,
    role: Some(Role::Specification),
    attach: Attach::snapshot(140),
    ..Kind::simulated::<ResourceQuota>()
};
resource!(ResourceQuota, KIND, ResourceQuotaSpec, ResourceQuotaStatus);

impl Strategy for ResourceQuota {
    spec_and_status!();

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let is_known = |name: &str| {
            [COUNTED, COMPUTE_RESOURCES, OTHERS].concat().contains(&name)
                || ["/", "ephemeral-storage", "hugepages-"].iter().any(|part| name.contains(part))
        };
        for (name, amount) in self.spec().hard.entries() {
            let path = format!("spec.hard[{name}]");
            if !is_known(name) {
                checks.invalid(&path, name, "must be a standard resource type or fully qualified");
                checks.invalid(&path, name, "must be a standard resource for quota");
            }
            if Quantity::of(amount).millis() < 0 {
                checks.invalid(&path, amount, "must be greater than or equal to 0");
            }
            if COUNTED.contains(&name.as_str()) && Quantity::of(amount).millis() % 1000 != 0 {
                checks.invalid(&path, amount, "must be an integer");
            }
        }
        validate_scopes(self.spec(), checks);
        checks.immutable("spec.scopes", &self.spec().scopes, old.map(|old| &old.spec().scopes));
    }
}

/// A scope picks pods, so it goes only with what pods use.
fn validate_scopes(spec: &ResourceQuotaSpec, checks: &mut Checks) {
    let scopes = spec.scopes.items();
    for scope in scopes {
        if !SCOPES.contains(&scope.as_str()) {
            checks.invalid("spec.scopes", scopes, "unsupported scope");
        }
        let is_allowed = |name: &str| match scope.as_str() {
            "BestEffort" => name == "pods",
            "VolumeAttributesClass" => {
                ["persistentvolumeclaims", "requests.storage"].contains(&name)
            }
            known if SCOPES.contains(&known) => name == "pods" || COMPUTE_RESOURCES.contains(&name),
            _ => true,
        };
        if spec.hard.entries().keys().any(|name| !name.contains('/') && !is_allowed(name)) {
            checks.invalid("spec.scopes", scopes, "unsupported scope applied to resource");
        }
    }
    if scopes.iter().any(|scope| scopes.contains(&format!("Not{scope}"))) {
        checks.invalid("spec.scopes", scopes, "conflicting scopes");
    }
}

/// `pods: 2/4`, for each thing that it limits.
pub fn quota_lines(quota: &ResourceQuota) -> impl Iterator<Item = String> {
    let used =
        |name: &String| quota.status().used.entries().get(name).map_or("0", |amount| &amount.0);
    quota
        .status()
        .hard
        .entries()
        .iter()
        .map(move |(name, hard)| format!("{name}: {}/{}", used(name), hard.0))
}

fn describe(page: &mut Page, subject: &Subject) {
    page.name(subject);
    row!(page, "Resource\tUsed\tHard\n--------\t----\t----");
    for (name, hard) in entries(&subject.json["status"]["hard"]) {
        row!(
            page,
            "{name}\t{}\t{}",
            subject.json["status"]["used"][name].as_str().unwrap_or("0"),
            hard.text()
        );
    }
}

fn fields(Subject { json, .. }: &Subject) -> Vec<Pair> {
    let (hard, used) = (&json["spec"]["hard"], &json["status"]["used"]);
    let row = |name: &String| {
        let gap = (hard[name] == used[name]).then(|| msg!("gap.spent"));
        pair(Field::of(hard, name), Field::of(used, name), gap)
    };
    hard.as_object().into_iter().flat_map(|limits| limits.keys()).map(row).collect()
}

/// What `object` takes out of `quota`.
pub fn usage(quota: &ResourceQuota, object: &Object) -> BTreeMap<String, Quantity> {
    let (kind, count) = (object.kind(), |count: usize| Quantity::from_millis(1000 * count as i64));
    let mut usage = BTreeMap::from([(format!("count/{}", kind.resource()), count(1))]);
    let pod = object.typed::<Pod>();
    if COUNTED.contains(&kind.resource().as_str()) && !pod.is_some_and(Pod::is_finished) {
        usage.insert(kind.plural.into(), count(1));
    }
    if let Some(pod) = pod.filter(|pod| !pod.is_finished()) {
        let limits = Amounts::of_pod(pod.spec(), Amounts::limited);
        for (prefix, amounts) in
            [("", pod.requests()), ("requests.", pod.requests()), ("limits.", limits)]
        {
            let [cpu, memory] = amounts.quantities();
            usage.extend([(format!("{prefix}cpu"), cpu), (format!("{prefix}memory"), memory)]);
        }
    }
    if let Some(spec) = object.typed::<Service>().map(Spec::spec) {
        let node_ports = spec.ports.items().iter().filter(|port| port.node_port.is_some()).count();
        usage.insert("services.nodeports".into(), count(node_ports));
        usage.insert(
            "services.loadbalancers".into(),
            count((spec.type_.text() == "LoadBalancer").into()),
        );
    }
    if let Some(claim) = object.typed::<PersistentVolumeClaim>() {
        usage.insert("requests.storage".into(), claimed_storage(claim));
    }
    usage.retain(|name, _| {
        quota.spec().hard.entries().contains_key(name) && is_in_scope(quota, pod)
    });
    usage
}

fn is_in_scope(quota: &ResourceQuota, pod: Option<&Pod>) -> bool {
    quota.spec().scopes.items().iter().all(|scope| {
        let holds = |pod: &Pod| match scope.trim_start_matches("Not") {
            "BestEffort" => pod.status().qos_class.text() == "BestEffort",
            "Terminating" => pod.spec().active_deadline_seconds.is_some(),
            _ => false,
        };
        pod.is_some_and(|pod| holds(pod) != scope.starts_with("Not"))
    })
}
