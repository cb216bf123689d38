//! Services. They get their addresses and ports here.

use k8s_openapi::api::core::v1::{Service, ServiceSpec, ServiceStatus};
use k8s_openapi::api::discovery::v1::EndpointSlice;
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use serde_json::{Value, json};

use super::shared::columns::{age, first_few, label_list, or_none};
use super::shared::snapshot::remove_fields;
use super::shared::unsimulated::fields_present;
use super::{Spec, is_ready, resource, slices_of};
use crate::defaults::fill;
use crate::describe::{Page, or_unset, row};
use crate::fields::{Field, Pair, comma_list, pair};
use crate::relations::{MapPlace, Role};
use crate::schema::go_value;
use crate::validation::{Checks, names};
use crate::{
    Api, Attach, Columns, Entries, Items, Key, Kind, Meta, Object, Selector, Status, Strategy,
    Subject, Text, Time,
};
use text::msg;

const NODE_PORTS: std::ops::Range<i32> = 30000..32768;

const COLUMNS: Columns =
    Columns { headings: "NAME,TYPE,CLUSTER-IP,EXTERNAL-IP,PORT(S),AGE,+SELECTOR", cells };
pub static KIND: Kind = Kind {
    short_names: &["svc"],
    category: Some("all"),
    defaults,
    check_name: names::dns_1035_label,
    selectable: &["spec.clusterIP", "spec.type"],
    default_objects: &["kubernetes"],
    unsimulated_fields: |json| {
        fields_present(json, &["spec.sessionAffinityConfig", "spec.trafficDistribution"])
    },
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
        let seed = api.seed().of(self.namespace()).of(self.name());
        let key = Key::of(self);
        let others =
            || api.store().all::<Service>().filter(|other| Key::of(*other) != key).map(Spec::spec);
        let spec = self.spec.get_or_insert_default();
        if spec.type_.text() == "ExternalName" {
            (spec.cluster_ip, spec.cluster_ips) = (None, None);
            return Ok(());
        }
        let mut addresses = (0..).map(|n| {
            format!("10.96.{}.{}", 1 + seed.nth(n).below(255), 1 + seed.nth(!n).below(254))
        });
        let kept = spec.cluster_ip.take().or_else(|| old?.spec().cluster_ip.clone());
        spec.cluster_ip = kept
            .or_else(|| addresses.find(|ip| others().all(|other| other.cluster_ip.text() != ip)));
        spec.cluster_ips = spec.cluster_ip.clone().map(|ip| vec![ip]);
        spec.ip_families.get_or_insert_with(|| vec!["IPv4".into()]);
        spec.ip_family_policy.get_or_insert_with(|| "SingleStack".into());
        spec.internal_traffic_policy.get_or_insert_with(|| "Cluster".into());

        if !matches!(spec.type_.text(), "NodePort" | "LoadBalancer") {
            if old.is_some_and(|old| old.spec().type_ != spec.type_) {
                (spec.external_traffic_policy, spec.allocate_load_balancer_node_ports) =
                    (None, None);
                for port in spec.ports.iter_mut().flatten() {
                    port.node_port = None;
                }
            }
            return Ok(());
        }
        if spec.type_.text() == "LoadBalancer" {
            spec.allocate_load_balancer_node_ports.get_or_insert(true);
        }
        spec.external_traffic_policy.get_or_insert_with(|| "Cluster".into());
        let taken: Vec<i32> = others()
            .flat_map(|other| other.ports.items())
            .filter_map(|port| port.node_port)
            .collect();
        let first = seed.below(NODE_PORTS.len() as u64) as usize;
        let mut free =
            NODE_PORTS.skip(first).chain(NODE_PORTS).filter(|port| !taken.contains(port));
        for (index, port) in spec.ports.iter_mut().flatten().enumerate() {
            if port.node_port.is_some_and(|number| taken.contains(&number)) {
                let mut checks = Checks::default();
                checks.invalid(
                    format!("spec.ports[{index}].nodePort"),
                    &port.node_port,
                    "provided port is already allocated",
                );
                return checks.verdict(&key);
            }
            let kept = old.and_then(|old| {
                old.spec().ports.items().iter().find(|old| old.name == port.name)?.node_port
            });
            port.node_port = port.node_port.or(kept).or_else(|| free.next());
        }
        Ok(())
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        let (spec, ports) = (self.spec(), self.spec().ports.items());
        let addresses =
            old.and_then(|old| old.spec().cluster_ip.as_ref()).zip(spec.cluster_ip.as_ref());
        if addresses.is_some_and(|(old, new)| old != new) {
            checks.invalid("spec.clusterIPs[0]", &spec.cluster_ips, "may not change once set");
        }
        if spec.type_.text() == "ExternalName" && spec.external_name.is_none() {
            checks.required("spec.externalName");
        }
        if ports.is_empty() && !matches!(spec.cluster_ip.text(), "None" | "") {
            checks.required("spec.ports");
        }
        for (index, port) in ports.iter().enumerate() {
            let path = |field: &str| format!("spec.ports[{index}].{field}");
            match &port.name {
                Some(name) => checks.name(path("name"), name, names::dns_label),
                None if ports.len() > 1 => checks.required(path("name")),
                None => {}
            }
            checks.port(path("port"), port.port);
            checks.one_of(path("protocol"), port.protocol.text(), &["SCTP", "TCP", "UDP"]);
            match &port.target_port {
                Some(IntOrString::String(name)) => {
                    checks.name(path("targetPort"), name, names::port_name)
                }
                Some(IntOrString::Int(number)) => checks.port(path("targetPort"), *number),
                None => {}
            }
            match port.node_port {
                Some(_) if spec.type_.text() == "ClusterIP" => {
                    checks
                        .forbidden(path("nodePort"), "may not be used when `type` is 'ClusterIP'");
                }
                Some(number) if !NODE_PORTS.contains(&number) => {
                    let why = "provided port is not in the valid range. The range of valid ports is 30000-32767";
                    checks.invalid(path("nodePort"), &number, why);
                }
                _ => {}
            }
        }
        checks.labels("spec.selector", spec.selector.entries());
        checks.one_of(
            "spec.type",
            spec.type_.text(),
            &["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"],
        );
    }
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
    let external = match (spec.type_.text(), spec.external_ips.items()) {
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
    row!(page, "IP Families:\t{}", or_none(spec["ipFamilies"][0].text()));
    row!(page, "IP:\t{}\nIPs:\t{}", spec["clusterIP"].text(), or_none(spec["clusterIP"].text()));
    page.optional("External Name", &spec["externalName"]);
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
        let slices: Vec<&EndpointSlice> = slices_of(subject.object, subject.store).collect();
        let places = slices.iter().flat_map(|slice| {
            let number = slice
                .ports
                .items()
                .iter()
                .find(|listed| listed.name.text() == port["name"].text())
                .and_then(|listed| listed.port);
            let ready = slice.endpoints.iter().filter(|endpoint| is_ready(endpoint));
            ready.filter_map(move |endpoint| {
                Some(format!("{}:{}", endpoint.addresses.first()?, number?))
            })
        });
        row!(
            page,
            "Endpoints:\t{}",
            first_few(places, if slices.is_empty() { "<none>" } else { "" })
        );
    }
    page.optional("Session Affinity", &spec["sessionAffinity"]);
    page.optional("External Traffic Policy", &spec["externalTrafficPolicy"]);
    page.optional("Internal Traffic Policy", &spec["internalTrafficPolicy"]);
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
        pair(Field::of(spec, "type"), Field::of(&json["status"], "loadBalancer"), None),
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
