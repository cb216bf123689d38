//! Endpoints, which listed the addresses behind a Service before EndpointSlices did.

use k8s_openapi::api::core::v1::{EndpointAddress, Endpoints};
use serde_json::Value;

use super::resource;
use super::shared::columns::{cells, first_few, or_none};
use super::{Known, known};
use crate::describe::{Page, or_unset, row};
use crate::relations::MapPlace;
use crate::validation::{Checks, names};
use crate::{Columns, Items, Kind, Strategy, Subject, Text};

const COLUMNS: Columns = Columns {
    headings: "NAME,ENDPOINTS,AGE",
    cells: |object, now| cells(object, now, endpoints_cells),
};
const KNOWN: &[Known] = &[
    known("Endpoints", "subsets", ""),
    known("EndpointSubset", "addresses notReadyAddresses ports", ""),
    known("EndpointAddress", "hostname ip", "nodeName targetRef"),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    short_names: &["ep"],
    deprecation: Some(
        "v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice",
    ),
    columns: COLUMNS,
    describe: Some(describe),
    map_place: MapPlace::Hidden,
    ..Kind::simulated::<Endpoints>()
};
resource!(Endpoints, KIND);

impl Strategy for Endpoints {
    fn validate(&self, _old: Option<&Self>, checks: &mut Checks) {
        for (index, subset) in self.subsets.items().iter().enumerate() {
            let path = format_args!("subsets[{index}]");
            let lists = [
                ("addresses", &subset.addresses),
                ("notReadyAddresses", &subset.not_ready_addresses),
            ];
            if lists.iter().all(|(_, list)| list.is_none()) {
                checks.add(path, "Required value: must specify `addresses` or `notReadyAddresses`");
            }
            for (field, list) in lists {
                for (index, EndpointAddress { ip, .. }) in list.items().iter().enumerate() {
                    let path = format_args!("{path}.{field}[{index}].ip");
                    checks.name(path, ip, names::routable_address);
                    if !names::ip_address(ip).is_empty() {
                        checks.invalid(path, ip, "must be a valid IP address");
                    }
                }
            }
            for (index, port) in subset.ports.items().iter().enumerate() {
                if subset.ports.items().len() > 1 {
                    checks.not_empty(format_args!("{path}.ports[{index}].name"), port.name.text());
                }
                checks.port(format_args!("{path}.ports[{index}].port"), port.port);
            }
        }
    }
}

fn endpoints_cells(endpoints: &Endpoints) -> [String; 1] {
    let places = endpoints.subsets.items().iter().flat_map(|subset| {
        let ports: Vec<String> =
            subset.ports.items().iter().map(|port| format!(":{}", port.port)).collect();
        let ports = if ports.is_empty() { vec![String::new()] } else { ports };
        ports.into_iter().flat_map(|port| {
            subset.addresses.items().iter().map(move |address| format!("{}{port}", address.ip))
        })
    });
    [first_few(places, if endpoints.subsets.is_none() { "<none>" } else { "" })]
}

fn describe(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    row!(page, "Subsets:");
    for subset in subject.json["subsets"].items() {
        for (title, field) in
            [("Addresses", "addresses"), ("NotReadyAddresses", "notReadyAddresses")]
        {
            row!(
                page,
                "  {title}:\t{}",
                or_none(
                    &Vec::from_iter(
                        subset[field].items().iter().map(|address| address["ip"].text())
                    )
                    .join(",")
                )
            );
        }
        describe_ports(page, "  ", &subset["ports"]);
        row!(page, "");
    }
}

pub(super) fn describe_ports(page: &mut Page, margin: &str, ports: &Value) {
    if ports.items().is_empty() {
        return row!(page, "{margin}Ports: <unset>");
    }
    row!(page, "{margin}Ports:\n{margin}  Name\tPort\tProtocol\n{margin}  ----\t----\t--------");
    for port in ports.items() {
        row!(
            page,
            "{margin}  {}\t{}\t{}",
            or_unset(&port["name"]),
            port["port"],
            port["protocol"].text()
        );
    }
}
