//! Services. They get their addresses and ports here.

use k8s_openapi::api::core::v1::{Service, ServiceSpec, ServiceStatus};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::{Spec, age, label_list, or_none, resource};
use crate::validation::{Checks, names};
use crate::{
    Api, Columns, Entries, Items, Key, Kind, Meta, Object, Selector, Status, Strategy, Text, Time,
};

const NODE_PORTS: std::ops::Range<i32> = 30000..32768;

const COLUMNS: Columns =
    Columns { headings: "NAME,TYPE,CLUSTER-IP,EXTERNAL-IP,PORT(S),AGE,+SELECTOR", cells };
pub static KIND: Kind = Kind::typed::<Service>(&["svc"], COLUMNS)
    .in_category("all")
    .named_by(names::dns_1035_label)
    .selectable_by(&["spec.clusterIP", "spec.type"]);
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
                spec.ports.iter_mut().flatten().for_each(|port| port.node_port = None);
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
