//! ResourceQuotas: what each object uses, and the admission check that refuses one too many.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::{
    Container, PersistentVolumeClaim, Pod, ResourceQuota, ResourceQuotaSpec, ResourceQuotaStatus,
    Service,
};

use super::shared::columns::cells;
use super::shared::unsimulated::fields_present;
use super::{Amounts, PodExt, Spec, claimed_storage, resource, spec_and_status};
use crate::describe::{Page, entries, row};
use crate::fields::{Field, Pair, pair};
use crate::object::Body;
use crate::relations::Role;
use crate::schema::go_value;
use crate::validation::Checks;
use crate::{
    Api, Attach, Columns, Entries, Items, Key, Kind, Meta, Object, Quantity, Status, Strategy,
    Subject, Text,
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
const COMPUTE: &[&str] =
    &["cpu", "limits.cpu", "limits.memory", "memory", "requests.cpu", "requests.memory"];
const OTHERS: &[&str] = &["requests.storage", "services.nodeports", "services.loadbalancers"];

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
pub static KIND: Kind = Kind {
    short_names: &["quota"],
    unsimulated_fields: |json| fields_present(json, &["spec.scopeSelector"]),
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

    fn validate(&self, _old: Option<&Self>, checks: &mut Checks) {
        let is_known = |name: &str| {
            [COUNTED, COMPUTE, OTHERS].concat().contains(&name)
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
        }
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
        row!(page, "{name}\t{}\t{}", go_value(&subject.json["status"]["used"][name]), hard.text());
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

/// `requests.cpu for: app`, for each amount that the quota counts and a container leaves open.
fn unspecified(quota: &ResourceQuota, pod: &Pod) -> Vec<String> {
    let lacking = |name: &str| {
        let lacks = |container: &&Container| {
            let resources = container.resources.clone().unwrap_or_default();
            let list =
                if name.starts_with("limits") { resources.limits } else { resources.requests };
            !list.entries().contains_key(name.rsplit('.').next().unwrap_or(name))
        };
        let containers = pod.spec().containers.iter().chain(pod.spec().init_containers.items());
        let mut names: Vec<&str> =
            containers.filter(lacks).map(|container| container.name.as_str()).collect();
        names.sort_unstable();
        (!names.is_empty()).then(|| format!("{name} for: {}", names.join(",")))
    };
    COMPUTE
        .iter()
        .copied()
        .filter(|name| quota.spec().hard.entries().contains_key(*name))
        .filter_map(lacking)
        .collect()
}

impl Api {
    /// The quotas that an object draws on, as they will be once it has. Fails if one has no room.
    pub(crate) fn quotas_after(
        &self,
        key: &Key,
        body: &dyn Body,
        old: Option<&Object>,
    ) -> Result<Vec<ResourceQuota>, Status> {
        let object = LazyCell::new(|| Object::new(key.clone(), body.boxed()));
        let charged = |quota| {
            charge(quota, &object, old).map_err(|why| Status::forbidden(key, why)).transpose()
        };
        self.store().within(&key.namespace).filter_map(charged).collect()
    }

    /// Admission itself writes down what is used, so that two requests cannot both take the last.
    pub(crate) fn charge(&mut self, quotas: Vec<ResourceQuota>) {
        for quota in quotas {
            self.update_status(quota).expect("it was read in this very request");
        }
    }
}

fn charge(
    quota: &ResourceQuota,
    object: &Object,
    old: Option<&Object>,
) -> Result<Option<ResourceQuota>, String> {
    let (name, mut asked) = (quota.name(), usage(quota, object));
    let missing = object
        .typed()
        .filter(|_| old.is_none() && !asked.is_empty())
        .map(|pod| unspecified(quota, pod));
    if let Some(missing) = missing.filter(|missing| !missing.is_empty()) {
        return Err(format!("failed quota: {name}: must specify {}", missing.join("; ")));
    }
    for (resource, had) in old.map(|old| usage(quota, old)).unwrap_or_default() {
        asked.entry(resource).and_modify(|amount| *amount = *amount - had);
    }
    let (hard, used) = (quota.status().hard.entries(), quota.status().used.entries());
    asked.retain(|resource, amount| amount.millis() > 0 && hard.contains_key(resource));
    let used = |resource: &String| used.get(resource).map(Quantity::of).unwrap_or_default();
    let over: Vec<&String> = asked
        .keys()
        .filter(|own| (used(own) + asked[*own]).exceeds(Quantity::of(&hard[*own])))
        .collect();
    if !over.is_empty() {
        let list = |amount: &dyn Fn(&String) -> Quantity| {
            over.iter().map(|own| format!("{own}={}", amount(own))).collect::<Vec<_>>().join(",")
        };
        let (requested, limited) = (list(&|own| asked[own]), list(&|own| Quantity::of(&hard[own])));
        return Err(format!(
            "exceeded quota: {name}, requested: {requested}, used: {}, limited: {limited}",
            list(&used)
        ));
    }
    Ok((!asked.is_empty()).then(|| {
        let mut quota = quota.clone();
        let totals = asked
            .iter()
            .map(|(resource, amount)| (resource.clone(), (used(resource) + *amount).stored()));
        quota.status.get_or_insert_default().used.get_or_insert_default().extend(totals);
        quota
    }))
}
