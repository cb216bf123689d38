//! NetworkPolicies. The simulated network holds every connection to them.

mod describe;

use core::net::IpAddr;

use ipnet::IpNet;
use k8s_openapi::api::networking::v1::{
    IPBlock, NetworkPolicy, NetworkPolicyPeer, NetworkPolicyPort, NetworkPolicySpec,
};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use serde_json::{Value, json};

use super::shared::columns::{cells, or_none};
use super::{Known, Spec, known, resource};
use crate::defaults::fill;
use crate::relations::{MapPlace, Role};
use crate::validation::{self, Checks, names};
use crate::{Attach, Columns, Items, Kind, Object, Selector, Strategy, Text};

const KNOWN: &[Known] = &[
    known("NetworkPolicy", "spec", ""),
    known("NetworkPolicySpec", "egress ingress podSelector policyTypes", ""),
    known("NetworkPolicyIngressRule", "from ports", ""),
    known("NetworkPolicyEgressRule", "ports to", ""),
    known("NetworkPolicyPeer", "ipBlock namespaceSelector podSelector", ""),
    known("NetworkPolicyPort", "endPort port protocol", ""),
    known("IPBlock", "cidr except", ""),
];

const COLUMNS: Columns = Columns {
    headings: "NAME,POD-SELECTOR,AGE",
    cells: |object, now| {
        cells(object, now, |policy: &NetworkPolicy| [or_none(&selector(policy).to_string())])
    },
};

pub static KIND: Kind = Kind {
    short_names: &["netpol"],
    known_fields: KNOWN,
    defaults,
    warnings,
    has_generation: true,
    selector: |object| object.typed().map(selector),
    columns: COLUMNS,
    describe: Some(describe::describe),
    describes_events: false,
    fields: describe::fields,
    role: Some(Role::Specification),
    map_place: MapPlace::BesideWorkload,
    attach: Attach::snapshot(145),
    ..Kind::simulated::<NetworkPolicy>()
};

resource!(NetworkPolicy, KIND);

impl Spec for NetworkPolicy {
    type Spec = NetworkPolicySpec;
    type Status = ();

    fn spec(&self) -> &NetworkPolicySpec {
        const EMPTY: &NetworkPolicySpec = &NetworkPolicySpec {
            egress: None,
            ingress: None,
            pod_selector: None,
            policy_types: None,
        };
        self.spec.as_ref().unwrap_or(EMPTY)
    }

    fn status(&self) -> &() {
        &()
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Direction {
    Ingress,
    Egress,
}

/// Who may be at the other end, and on which ports. An empty list allows any.
pub type Rule<'a> = (&'a [NetworkPolicyPeer], &'a [NetworkPolicyPort]);

fn selector(policy: &NetworkPolicy) -> Selector {
    policy.spec().pod_selector.as_ref().map(Selector::of).unwrap_or_default()
}

fn written_rules(policy: &NetworkPolicy, direction: Direction) -> Vec<Rule<'_>> {
    match direction {
        Direction::Ingress => policy
            .spec()
            .ingress
            .items()
            .iter()
            .map(|it| (it.from.items(), it.ports.items()))
            .collect(),
        Direction::Egress => policy
            .spec()
            .egress
            .items()
            .iter()
            .map(|it| (it.to.items(), it.ports.items()))
            .collect(),
    }
}

/// `None` if the policy leaves that direction alone.
pub fn policy_rules(policy: &NetworkPolicy, direction: Direction) -> Option<Vec<Rule<'_>>> {
    policy
        .spec()
        .policy_types
        .items()
        .contains(&format!("{direction:?}"))
        .then(|| written_rules(policy, direction))
}

pub fn is_in_block(address: &str, cidr: &str) -> bool {
    cidr.parse::<IpNet>()
        .is_ok_and(|block| address.parse::<IpAddr>().is_ok_and(|it| block.contains(&it)))
}

fn defaults(json: &mut Value) {
    let types = if json["spec"]["egress"].is_null() {
        json!(["Ingress"])
    } else {
        json!(["Ingress", "Egress"])
    };
    fill(json, "/spec", json!({ "policyTypes": types }));
}

/// Each rule, with its path and that of its peers.
fn each_rule(policy: &NetworkPolicy) -> impl Iterator<Item = (String, &'static str, Rule<'_>)> {
    let directions = [(Direction::Ingress, "ingress", "from"), (Direction::Egress, "egress", "to")];
    directions.into_iter().flat_map(|(direction, list, peers)| {
        let rules = written_rules(policy, direction).into_iter().enumerate();
        rules.map(move |(index, rule)| (format!("spec.{list}[{index}]"), peers, rule))
    })
}

fn warnings(object: &Object, _old: Option<&Object>) -> Vec<String> {
    let mut warnings = Vec::new();
    for (path, list, (peers, _)) in object.typed().into_iter().flat_map(each_rule) {
        for (index, peer) in peers.iter().enumerate() {
            let block = peer.ip_block.as_ref().and_then(|it| it.cidr.parse::<IpNet>().ok());
            warnings.extend(block.filter(|block| block.trunc() != *block).map(|block| {
                let (whole, single) = (block.trunc(), IpNet::from(block.addr()));
                format!(r#"{path}.{list}[{index}].ipBlock.cidr: CIDR value "{block}" is ambiguous in this context (should be "{whole}" or "{single}"?)"#)
            }));
        }
    }
    warnings
}

impl Strategy for NetworkPolicy {
    fn spec_differs(&self, old: &Self) -> bool {
        self.spec != old.spec
    }

    fn validate(&self, _old: Option<&Self>, checks: &mut Checks) {
        if let Some(selector) = &self.spec().pod_selector {
            validation::label_selector("spec.podSelector", selector, checks);
        }
        for (path, list, (peers, ports)) in each_rule(self) {
            for (index, port) in ports.iter().enumerate() {
                checks.within(&format!("{path}.ports[{index}]"), |checks| {
                    validate_port(port, checks)
                });
            }
            for (index, peer) in peers.iter().enumerate() {
                validate_peer(peer, &format!("{path}.{list}[{index}]"), checks);
            }
        }
        let types = self.spec().policy_types.items();
        if types.len() > 2 {
            return checks.invalid(
                "spec.policyTypes",
                types,
                "may not specify more than two policyTypes",
            );
        }
        for (index, name) in types.iter().enumerate() {
            checks.one_of(format!("spec.policyTypes[{index}]"), name, &["Ingress", "Egress"]);
        }
    }
}

fn validate_port(port: &NetworkPolicyPort, checks: &mut Checks) {
    checks.one_of("protocol", port.protocol.text(), &["TCP", "UDP", "SCTP"]);
    match &port.port {
        Some(IntOrString::Int(number)) => checks.port("port", *number),
        Some(IntOrString::String(name)) => checks.name("port", name, names::port_name),
        None => {}
    }
    let Some(end) = port.end_port else { return };
    match port.port {
        Some(IntOrString::Int(first)) if end < first => {
            checks.invalid("endPort", &first, "must be greater than or equal to `port`")
        }
        Some(IntOrString::Int(_)) => checks.port("endPort", end),
        Some(_) => {
            checks.invalid("endPort", &end, "may not be specified when `port` is non-numeric")
        }
        None => {
            checks.invalid("endPort", &end, "may not be specified when `port` is not specified")
        }
    }
}

fn validate_peer(peer: &NetworkPolicyPeer, path: &str, checks: &mut Checks) {
    let selectors =
        [("podSelector", &peer.pod_selector), ("namespaceSelector", &peer.namespace_selector)];
    for (name, selector) in selectors {
        selector
            .iter()
            .for_each(|it| validation::label_selector(&format!("{path}.{name}"), it, checks));
    }
    match (&peer.ip_block, selectors.iter().any(|(_, selector)| selector.is_some())) {
        (None, false) => checks.add(path, "Required value: must specify a peer"),
        (None, true) => {}
        (Some(block), false) => {
            checks.within(&format!("{path}.ipBlock"), |checks| validate_block(block, checks))
        }
        (Some(_), true) => checks.forbidden(path, "may not specify both ipBlock and another peer"),
    }
}

fn validate_block(block: &IPBlock, checks: &mut Checks) {
    let whole = match block.cidr.parse::<IpNet>() {
        Ok(whole) => whole,
        Err(_) if block.cidr.is_empty() => return checks.required("cidr"),
        Err(_) => return checks.invalid("cidr", &block.cidr, names::NOT_A_CIDR),
    };
    for (index, text) in block.except.items().iter().enumerate() {
        let why = match text.parse::<IpNet>() {
            Ok(part) if whole.contains(&part) && part.prefix_len() > whole.prefix_len() => continue,
            Ok(_) => "must be a strict subset of `cidr`",
            Err(_) => names::NOT_A_CIDR,
        };
        checks.invalid(format!("except[{index}]"), text, why);
    }
}
