//! The pages of Services and of the lists behind them.

use k8s_openapi::api::discovery::v1::EndpointSlice;
use serde_json::Value;

use super::{Page, Subject, row};
use api::kinds::{first_few, is_ready, label_list, or_none, slices_of};
use api::schema::go_value;
use api::{Items, Text};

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
    row!(page, "IP Families:\t{}", or_none(spec["ipFamilies"][0].text()));
    row!(page, "IP:\t{}\nIPs:\t{}", spec["clusterIP"].text(), or_none(spec["clusterIP"].text()));
    page.optional("External Name", &spec["externalName"]);
    for port in spec["ports"].items() {
        let (name, protocol) = (unset(&port["name"]), port["protocol"].text());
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
                .find(|own| own.name.text() == port["name"].text())
                .and_then(|own| own.port);
            let ready = slice.endpoints.iter().filter(|own| is_ready(own));
            ready.filter_map(move |own| Some(format!("{}:{}", own.addresses.first()?, number?)))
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

fn unset(value: &Value) -> String {
    if value.is_null() || value == "" { "<unset>".into() } else { go_value(value) }
}

fn ports(page: &mut Page, margin: &str, ports: &Value) {
    if ports.items().is_empty() {
        return row!(page, "{margin}Ports: <unset>");
    }
    row!(page, "{margin}Ports:\n{margin}  Name\tPort\tProtocol\n{margin}  ----\t----\t--------");
    ports.items().iter().for_each(|own| {
        row!(page, "{margin}  {}\t{}\t{}", unset(&own["name"]), own["port"], own["protocol"].text())
    });
}

pub fn endpoints(page: &mut Page, subject: &Subject) {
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
                    &Vec::from_iter(subset[field].items().iter().map(|own| own["ip"].text()))
                        .join(",")
                )
            );
        }
        ports(page, "  ", &subset["ports"]);
        row!(page, "");
    }
}

pub fn endpoint_slice(page: &mut Page, subject: &Subject) {
    page.heading(subject);
    page.optional("AddressType", &subject.json["addressType"]);
    ports(page, "", &subject.json["ports"]);
    row!(page, "Endpoints:{}", if subject.json["endpoints"].is_null() { " <none>" } else { "" });
    for own in subject.json["endpoints"].items() {
        row!(page, "  - Addresses:\t{}\n    Conditions:", own["addresses"][0].text());
        row!(
            page,
            "      Ready:\t{}\n    Hostname:\t{}",
            unset(&own["conditions"]["ready"]),
            unset(&own["hostname"])
        );
        if let Some(target) = own.get("targetRef") {
            row!(page, "    TargetRef:\t{}/{}", target["kind"].text(), target["name"].text());
        }
        row!(
            page,
            "    NodeName:\t{}\n    Zone:\t{}",
            unset(&own["nodeName"]),
            unset(&own["zone"])
        );
    }
}
