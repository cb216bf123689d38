//! Services. They get their addresses and ports here.

pub mod addresses;
mod validation;

use k8s_openapi::api::core::v1::{Service, ServiceSpec, ServiceStatus};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use serde_json::{Value, json};

use super::shared::columns::{age, first_few, label_list, or_none};
use super::shared::snapshot::remove_fields;
use super::{Known, known};
use super::{Spec, is_ready, resource, slices_of};
use crate::defaults::fill;
use crate::describe::{Page, or_unset, row};
use crate::fields::{Field, Pair, comma_list, pair};
use crate::relations::{MapPlace, Role};
use crate::schema::go_value;
use crate::validation::{Checks, names};
use crate::warnings;
use crate::{
    Api, Attach, Columns, Entries, Items, Kind, Meta, Object, Selector, Status, Store, Strategy,
    Subject, Text, Time,
};
use text::msg;

const COLUMNS: Columns =
    Columns { headings: "NAME,TYPE,CLUSTER-IP,EXTERNAL-IP,PORT(S),AGE,+SELECTOR", cells };
const KNOWN: &[Known] = &[
    known("Service", "spec", ""),
    known(
        "ServiceSpec",
        "clusterIP clusterIPs externalIPs externalName externalTrafficPolicy \
            internalTrafficPolicy loadBalancerClass loadBalancerIP loadBalancerSourceRanges \
            ports publishNotReadyAddresses selector sessionAffinity sessionAffinityConfig \
            trafficDistribution type allocateLoadBalancerNodePorts",
        "healthCheckNodePort ipFamilies ipFamilyPolicy",
    ),
    known("ServicePort", "name nodePort port protocol targetPort", "appProtocol"),
    known("SessionAffinityConfig", "clientIP", ""),
    known("ClientIPConfig", "timeoutSeconds", ""),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    short_names: &["svc"],
    category: Some("all"),
    defaults,
    warnings: |service, _| service.typed().map(warnings::about_service).unwrap_or_default(),
    check_name: names::dns_1035_label,
    selectable: &["spec.clusterIP", "spec.type"],
    default_objects: &["kubernetes"],
    selector: |object| object.typed().and_then(service_selector),
    columns: COLUMNS,
    describe: Some(describe),
    exposed_labels: Some("/spec/selector"),
    fields,
    role: Some(Role::Specification),
    map_place: MapPlace::BesideWorkload,
    attach: Attach::Snapshot { order: 40, remove_local_fields },
    ..Kind::simulated::<Service>()
};
resource!(Service, KIND, ServiceSpec, ServiceStatus);

impl Strategy for Service {
    fn set_status_from(&mut self, other: Option<&Self>) {
        self.status = other.and_then(|other| other.status.clone());
    }

    fn admit(&mut self, old: Option<&Self>, api: &Api) -> Result<(), Status> {
        if self.spec().type_.text() != "LoadBalancer" {
            self.status
                .iter_mut()
                .filter_map(|it| it.load_balancer.as_mut())
                .for_each(|it| it.ingress = None);
        }
        addresses::allocate(self, old, api)
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        validation::spec(self.spec(), old.map(Spec::spec), checks);
    }
}

fn is_external(spec: &ServiceSpec) -> bool {
    matches!(spec.type_.text(), "NodePort" | "LoadBalancer") || spec.external_ips.is_some()
}

fn needs_health_check(spec: &ServiceSpec) -> bool {
    spec.type_.text() == "LoadBalancer" && spec.external_traffic_policy.text() == "Local"
}

pub fn balancer_addresses(service: &Service) -> Vec<&str> {
    let all = service.status().load_balancer.iter().flat_map(|it| it.ingress.items());
    all.filter_map(|it| it.ip.as_deref().or(it.hostname.as_deref())).collect()
}

/// The ready endpoints of the port that has this name, as `describe` lists them.
pub(super) fn endpoint_list(service: &impl Meta, port: &str, store: &Store) -> String {
    let slices: Vec<&EndpointSlice> = slices_of(service, store).collect();
    let places = slices.iter().flat_map(|slice| {
        let number =
            slice.ports.items().iter().find(|it| it.name.text() == port).and_then(|it| it.port);
        let ready = slice.endpoints.iter().filter(|endpoint| is_ready(endpoint));
        ready.filter_map(move |endpoint| {
            Some(format!("{}:{}", endpoint.addresses.first()?, number?))
        })
    });
    first_few(places, if slices.is_empty() { "<none>" } else { "" })
}

/// `None` for a Service whose endpoints are not found among the pods.
pub fn service_selector(service: &Service) -> Option<Selector> {
    let labels =
        service.spec().selector.as_ref().filter(|_| service.spec().type_.text() != "ExternalName");
    labels.map(Selector::from_labels)
}

fn cells(object: &Object, now: Time) -> Vec<String> {
    let Some(service) = object.typed::<Service>() else { return Vec::new() };
    let spec = service.spec();
    let given = spec.external_ips.items().iter().map(String::as_str);
    let addresses = Vec::from_iter(balancer_addresses(service).into_iter().chain(given));
    let external = match (spec.type_.text(), &addresses[..]) {
        ("ExternalName", _) => spec.external_name.text().into(),
        ("LoadBalancer", []) => "<pending>".into(),
        (_, addresses) => or_none(&addresses.join(",")),
    };
    let ports = spec.ports.items().iter().map(|port| {
        let node_port = port.node_port.map(|number| format!(":{number}")).unwrap_or_default();
        format!("{}{node_port}/{}", port.port, port.protocol.text())
    });
    vec![
        service.name().into(),
        spec.type_.text().into(),
        or_none(spec.cluster_ip.text()),
        external,
        or_none(&ports.collect::<Vec<_>>().join(",")),
        age(service, now),
        label_list(spec.selector.entries()),
    ]
}

fn defaults(json: &mut Value) {
    fill(json, "/spec", json!({ "type": "ClusterIP", "sessionAffinity": "None" }));
    let Some(Value::Object(spec)) = json.get_mut("spec") else { return };
    let (kind, is_sticky) = (spec["type"].text().to_owned(), spec["sessionAffinity"] == "ClientIP");
    let is_external =
        matches!(&*kind, "NodePort" | "LoadBalancer") || spec.contains_key("externalIPs");
    if !is_sticky {
        spec.remove("sessionAffinityConfig");
    }
    let more = json!({
        "sessionAffinityConfig": is_sticky.then(|| json!({})),
        "internalTrafficPolicy": (kind != "ExternalName").then_some("Cluster"),
        "externalTrafficPolicy": is_external.then_some("Cluster"),
        "allocateLoadBalancerNodePorts": (kind == "LoadBalancer").then_some(true),
    });
    fill(json, "/spec", more);
    fill(json, "/spec/sessionAffinityConfig", json!({ "clientIP": {} }));
    fill(json, "/spec/sessionAffinityConfig/clientIP", json!({ "timeoutSeconds": 10800 }));
    if let Some(Value::Array(ports)) = json.pointer_mut("/spec/ports") {
        for port in ports {
            fill(port, "", json!({ "protocol": "TCP", "targetPort": port["port"] }));
        }
    }
}

fn describe(page: &mut Page, subject: &Subject) {
    let spec = &subject.json["spec"];
    page.heading(subject);
    row!(
        page,
        "Selector:\t{}",
        label_list(&serde_json::from_value(spec["selector"].clone()).unwrap_or_default())
    );
    page.optional("Type", &spec["type"]);
    page.optional("IP Family Policy", &spec["ipFamilyPolicy"]);
    row!(
        page,
        "IP Families:\t{}",
        or_none(&Vec::from_iter(spec["ipFamilies"].items().iter().map(Value::text)).join(","))
    );
    row!(page, "IP:\t{}\nIPs:\t{}", spec["clusterIP"].text(), or_none(spec["clusterIP"].text()));
    page.optional("Desired LoadBalancer IP", &spec["loadBalancerIP"]);
    page.optional("External Name", &spec["externalName"]);
    for balancer in subject.json["status"]["loadBalancer"]["ingress"].items() {
        row!(
            page,
            "LoadBalancer Ingress:\t{} ({})",
            balancer["ip"].text(),
            balancer["ipMode"].text()
        );
    }
    for port in spec["ports"].items() {
        let (name, protocol) = (or_unset(&port["name"]), port["protocol"].text());
        row!(
            page,
            "Port:\t{name}\t{}/{protocol}\nTargetPort:\t{}/{protocol}",
            port["port"],
            go_value(&port["targetPort"])
        );
        if let Some(number) = port.get("nodePort") {
            row!(page, "NodePort:\t{name}\t{number}/{protocol}");
        }
        row!(
            page,
            "Endpoints:\t{}",
            endpoint_list(subject.object, port["name"].text(), subject.store)
        );
    }
    page.optional("Session Affinity", &spec["sessionAffinity"]);
    page.optional("External Traffic Policy", &spec["externalTrafficPolicy"]);
    page.optional("Internal Traffic Policy", &spec["internalTrafficPolicy"]);
    page.optional("HealthCheck NodePort", &spec["healthCheckNodePort"]);
}

/// A Service's own status says next to nothing. What was seen is in its EndpointSlices.
fn fields(subject @ Subject { object, json, store, .. }: &Subject) -> Vec<Pair> {
    let spec = &json["spec"];
    let endpoints = slices_of(*object, store).flat_map(|slice| &slice.endpoints);
    let (ready, unready): (Vec<_>, Vec<_>) = endpoints.partition(|endpoint| is_ready(endpoint));
    let ports = spec["ports"].items().iter();
    let ports = comma_list(ports.map(|port| {
        format!("{} → {}", port["port"], go_value(&port["targetPort"]).trim_matches('"'))
    }));
    let addresses = ready.iter().flat_map(|endpoint| &endpoint.addresses).take(12);
    let is_empty = ready.is_empty() && spec["type"] != "ExternalName";
    vec![
        pair(
            Field::selector(subject),
            msg!("field.ready-endpoints", count = ready.len()),
            is_empty.then(|| msg!("gap.no-endpoints")),
        ),
        pair(
            Field::new("ports", ports).in_full(json!({ "ports": spec["ports"] })),
            msg!("field.unready-endpoints", count = unready.len()),
            None,
        ),
        pair(
            Field::of(spec, "clusterIP"),
            msg!("field.addresses", addresses = comma_list(addresses.cloned())),
            None,
        ),
        match object.typed().map(balancer_addresses).unwrap_or_default()[..] {
            [] => pair(
                Field::of(spec, "type"),
                Field::of(&json["status"], "loadBalancer"),
                (spec["type"] == "LoadBalancer").then(|| msg!("gap.unserved")),
            ),
            [address, ..] => {
                pair(Field::of(spec, "type"), Field::new("loadBalancer", address), None)
            }
        },
    ]
}

fn remove_local_fields(json: &mut Value) {
    let pointers = [
        "/spec/clusterIPs",
        "/spec/ipFamilies",
        "/spec/ipFamilyPolicy",
        "/spec/healthCheckNodePort",
    ];
    remove_fields(json, &pointers);
    // "None" is no address: it makes the Service headless.
    if json["spec"]["clusterIP"] != "None" {
        remove_fields(json, &["/spec/clusterIP"]);
    }
}
