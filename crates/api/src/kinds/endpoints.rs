//! The addresses behind a Service: EndpointSlices, and the Endpoints that came before them.

use k8s_openapi::api::core::v1::Endpoints;
use k8s_openapi::api::discovery::v1::{Endpoint, EndpointSlice};

use super::{cells, resource};
use crate::validation::Checks;
use crate::{Columns, Items, Kind, Meta, Resource, Store, Strategy};

/// The label by which a slice names its Service.
pub const SERVICE_NAME: &str = "kubernetes.io/service-name";

pub static SLICE: Kind = Kind::typed::<EndpointSlice>(
    &[],
    Columns {
        headings: "NAME,ADDRESSTYPE,PORTS,ENDPOINTS,AGE",
        cells: |object, now| cells(object, now, slice_cells),
    },
)
.with_generation();
resource!(EndpointSlice, SLICE);

impl Strategy for EndpointSlice {
    fn spec_differs(&self, old: &Self) -> bool {
        (&self.endpoints, &self.ports, self.labels()) != (&old.endpoints, &old.ports, old.labels())
    }

    fn validate(&self, _old: Option<&Self>, checks: &mut Checks) {
        checks.one_of("addressType", &self.address_type, &["FQDN", "IPv4", "IPv6"]);
    }
}

pub static ENDPOINTS: Kind = Kind::typed::<Endpoints>(
    &["ep"],
    Columns {
        headings: "NAME,ENDPOINTS,AGE",
        cells: |object, now| cells(object, now, endpoints_cells),
    },
)
.deprecated("v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice");
resource!(Endpoints, ENDPOINTS);

impl Strategy for Endpoints {}

/// Whoever made them.
pub fn slices_of<'a>(
    service: &impl Meta,
    store: &'a Store,
) -> impl Iterator<Item = &'a EndpointSlice> {
    let slices = store.list(EndpointSlice::kind(), Some(service.namespace()));
    let name = service.name().to_owned();
    slices
        .filter(move |slice| slice.labels().get(SERVICE_NAME) == Some(&name))
        .filter_map(|slice| slice.typed())
}

/// An endpoint that does not say counts as ready.
pub fn is_ready(endpoint: &Endpoint) -> bool {
    endpoint.conditions.as_ref().is_none_or(|own| own.ready != Some(false))
}

/// The first three, and how many more there are.
pub fn first_few(items: impl Iterator<Item = String>, none: &str) -> String {
    let items: Vec<String> = items.collect();
    match items.split_at_checked(3) {
        _ if items.is_empty() => none.into(),
        Some((first, rest @ [_, ..])) => format!("{} + {} more...", first.join(","), rest.len()),
        _ => items.join(","),
    }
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
