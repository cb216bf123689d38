//! EndpointSlices: the addresses behind a Service.

use k8s_openapi::api::discovery::v1::{Endpoint, EndpointSlice};

use super::endpoints::describe_ports;
use super::resource;
use super::shared::columns::{cells, first_few};
use super::{Known, known};
use crate::describe::{Page, or_unset, row};
use crate::validation::{Checks, names};
use crate::{Attach, Columns, Items, Kind, Meta, Selector, Store, Strategy, Subject, Text};

/// The label by which a slice names its Service.
pub const SERVICE_NAME: &str = "kubernetes.io/service-name";

const COLUMNS: Columns = Columns {
    headings: "NAME,ADDRESSTYPE,PORTS,ENDPOINTS,AGE",
    cells: |object, now| cells(object, now, slice_cells),
};
const KNOWN: &[Known] = &[
    known("EndpointSlice", "endpoints ports", "addressType"),
    known(
        "Endpoint",
        "addresses conditions hostname nodeName targetRef zone",
        "deprecatedTopology",
    ),
    known("EndpointConditions", "ready serving terminating", ""),
    known("EndpointPort", "name port protocol", "appProtocol"),
];

pub static KIND: Kind = Kind {
    known_fields: KNOWN,
    has_generation: true,
    columns: COLUMNS,
    describe: Some(describe),
    attach: Attach::Watch,
    ..Kind::simulated::<EndpointSlice>()
};
resource!(EndpointSlice, KIND);

impl Strategy for EndpointSlice {
    fn spec_differs(&self, old: &Self) -> bool {
        (&self.endpoints, &self.ports, self.labels()) != (&old.endpoints, &old.ports, old.labels())
    }

    fn validate(&self, old: Option<&Self>, checks: &mut Checks) {
        checks.one_of("addressType", &self.address_type, &["FQDN", "IPv4", "IPv6"]);
        checks.immutable("addressType", &self.address_type, old.map(|old| &old.address_type));
        for (index, endpoint) in self.endpoints.iter().enumerate() {
            let path = format_args!("endpoints[{index}].addresses");
            if endpoint.addresses.is_empty() {
                checks.add(path, "Required value: must contain at least 1 address");
            }
            let addresses = endpoint.addresses.iter().filter(|_| self.address_type != "FQDN");
            for (index, address) in addresses.enumerate() {
                checks.name(format_args!("{path}[{index}]"), address, names::routable_address);
            }
        }
    }
}

/// Whoever made them.
pub fn slices_of<'a>(
    service: &impl Meta,
    store: &'a Store,
) -> impl Iterator<Item = &'a EndpointSlice> {
    let selector = Selector::from_labels(&[(SERVICE_NAME.into(), service.name().into())].into());
    store.selected(service.namespace(), &selector)
}

/// An endpoint that does not say counts as ready.
pub fn is_ready(endpoint: &Endpoint) -> bool {
    endpoint.conditions.as_ref().is_none_or(|conditions| conditions.ready != Some(false))
}

fn slice_cells(slice: &EndpointSlice) -> [String; 3] {
    let ports = slice
        .ports
        .items()
        .iter()
        .map(|port| port.port.map_or("*".into(), |number| number.to_string()));
    let addresses = slice.endpoints.iter().flat_map(|endpoint| endpoint.addresses.clone());
    [slice.address_type.clone(), first_few(ports, "<unset>"), first_few(addresses, "<unset>")]
}

fn describe(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    page.optional("AddressType", &subject.json["addressType"]);
    describe_ports(page, "", &subject.json["ports"]);
    row!(page, "Endpoints:{}", if subject.json["endpoints"].is_null() { " <none>" } else { "" });
    for endpoint in subject.json["endpoints"].items() {
        row!(page, "  - Addresses:\t{}\n    Conditions:", endpoint["addresses"][0].text());
        row!(
            page,
            "      Ready:\t{}\n    Hostname:\t{}",
            or_unset(&endpoint["conditions"]["ready"]),
            or_unset(&endpoint["hostname"])
        );
        if let Some(target) = endpoint.get("targetRef") {
            row!(page, "    TargetRef:\t{}/{}", target["kind"].text(), target["name"].text());
        }
        row!(
            page,
            "    NodeName:\t{}\n    Zone:\t{}",
            or_unset(&endpoint["nodeName"]),
            or_unset(&endpoint["zone"])
        );
    }
}
