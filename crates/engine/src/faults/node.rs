//! Faults of a machine, and adding one.

use super::menu::{Entry, Row};
use super::{Definition, Fault, Outcome, operands};
use crate::cluster::Cluster;
use crate::node::Pressure;
use api::kinds::{node_lease, parse_taint};
use text::msg;

/// What `fault stop` does to a node.
pub fn cut_off(cluster: &mut Cluster, node: &str) -> Outcome {
    cluster.on_nodes(|kubelet| kubelet.cut_off(node).map(|()| Vec::new()))?;
    cluster.api.set_beating(&node_lease(node), false);
    Ok(msg!("fault.cut-off", node))
}

pub(super) fn cut_off_rows(cluster: &Cluster, node: &str) -> Vec<Row> {
    if cluster.kubelet().is_cut_off(node) {
        return Vec::new();
    }
    let command = ["fault", "stop", &format!("node/{node}")];
    vec![Row::new(msg!("faults.cut-off", node), msg!("faults.cut-off-effect"), &command)]
}

/// What `fault start` does to a node.
pub fn connect(cluster: &mut Cluster, node: &str) -> Outcome {
    let (store, now) = (cluster.store().clone(), cluster.now());
    cluster.on_nodes(|kubelet| kubelet.connect(node, &store, now))?;
    Ok(msg!("fault.connected", node))
}

pub(super) fn connect_row(cluster: &Cluster, node: &str) -> Option<Row> {
    cluster.kubelet().is_cut_off(node).then(|| {
        let command = ["fault", "start", &format!("node/{node}")];
        Row::new(msg!("faults.connect", node), msg!("faults.connect-effect"), &command)
    })
}

pub static PRESSURE: Definition = Definition {
    synopsis: "NODE memory|disk|off",
    forms: &["node/NAME memory", "disk", "off"],
    completers: &[operands::nodes, |_, _| ["memory", "disk", "off"].map(String::from).into()],
    menu: &[Entry::Node(pressure_rows), Entry::EachNode(relief_row)],
    menu_order: 1,
    ..Definition::new(&["fault", "pressure"], "node-1 memory", pressure)
};

/// Something outside Kubernetes uses up a node's memory or disk, or stops doing so.
fn pressure(words: &[&str], _: &str) -> Option<Fault> {
    let (node, resource) = match *words {
        [node, "memory"] => (node, Some(Pressure::Memory)),
        [node, "disk"] => (node, Some(Pressure::Disk)),
        [node, "off"] => (node, None),
        _ => return None,
    };
    let node = operands::name(node).to_owned();
    Some(Fault::new(move |cluster| {
        let now = cluster.now();
        cluster.on_nodes(|kubelet| kubelet.set_pressure(&node, resource, now))?;
        Ok(match resource {
            Some(resource) => msg!("fault.squeezed", node, resource = resource.name()),
            None => msg!("fault.relieved", node),
        })
    }))
}

fn pressure_rows(cluster: &Cluster, node: &str) -> Vec<Row> {
    if cluster.kubelet().is_cut_off(node) || cluster.kubelet().is_under_pressure(node) {
        return Vec::new();
    }
    let row = |label, resource| {
        Row::new(label, msg!("faults.pressure-effect"), &["fault", "pressure", node, resource])
    };
    vec![row(msg!("faults.memory", node), "memory"), row(msg!("faults.disk", node), "disk")]
}

fn relief_row(cluster: &Cluster, node: &str) -> Option<Row> {
    let kubelet = cluster.kubelet();
    (kubelet.is_under_pressure(node) && !kubelet.is_cut_off(node)).then(|| {
        let command = ["fault", "pressure", node, "off"];
        Row::new(msg!("faults.relieve", node), msg!("faults.relieve-effect"), &command)
    })
}

pub static ADD: Definition = Definition {
    explain: |_| msg!("node.usage"),
    synopsis: "[TAINT]",
    ..Definition::new(&["node", "add"], "team=a:NoSchedule", add)
};

fn add(words: &[&str], _: &str) -> Option<Fault> {
    let taint = |word: &&str| parse_taint(word).ok().filter(|taint| !taint.effect.is_empty());
    let taints: Vec<_> = words.iter().map(taint).collect::<Option<_>>()?;
    let fault = Fault::new(move |cluster| cluster.add_node(taints.clone()));
    Some(Fault { precedes_objects: true, ..fault.into_repair() })
}
