//! `kubectl top`.

use std::cmp::Reverse;

use k8s_openapi::api::core::v1::Node;

use crate::command::{Context, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::printer::no_resources;
use crate::kubectl::query::{BareKind, Query};
use crate::kubectl::table::{Table, cells};
use api::kinds::{Amounts, Spec};
use api::{Meta, Object, Pod};

pub fn run(cx: &mut Context, args: &Args) -> Outcome {
    let (store, demand) = (cx.store(), cx.timeline.cluster().api().demand.clone());
    let (kind, metrics) = (args.verb.trim_start_matches("top "), demand.metrics(&store));
    let query = Query::parse(
        cx,
        args,
        &[&[kind.to_owned()], &args.operands[..]].concat(),
        BareKind::Everything,
    )?;
    let (objects, missing) = query.run(&store);
    let mut measured: Vec<(&Object, Amounts)> = objects
        .iter()
        .filter_map(|object| Some((object, metrics.usage_of(object, &store)?)))
        .collect();
    match args.get("sort-by") {
        None => {}
        Some("cpu") => measured.sort_by_key(|(_, used)| Reverse(used.cpu)),
        Some("memory") => measured.sort_by_key(|(_, used)| Reverse(used.memory)),
        Some(_) => return Err(fail!("--sort-by accepts only cpu or memory")),
    }
    if measured.is_empty() {
        if missing.is_empty() {
            no_resources(cx, args, &query.kinds());
        }
        return missing.outcome();
    }

    let with_namespace = |namespace: &str, row: Vec<String>| {
        args.has("all-namespaces").then(|| namespace.into()).into_iter().chain(row).collect()
    };
    let row = |(object, used): (&Object, Amounts)| {
        let name = object.name().into();
        let cpu = format!("{}m", used.cpu);
        let memory = format!("{}Mi", used.memory >> 20);
        let share =
            |used: i128, size: i128| format!("{}%", (100 * used).checked_div(size).unwrap_or(0));
        match object.typed().map(|node: &Node| Amounts::of(&node.status().allocatable)) {
            Some(size) => {
                vec![name, cpu, share(used.cpu, size.cpu), memory, share(used.memory, size.memory)]
            }
            None => with_namespace(object.namespace(), vec![name, cpu, memory]),
        }
    };
    let rows = |(object, used): (&Object, Amounts)| match object.typed::<Pod>() {
        Some(pod) if args.has("containers") => {
            by_container(pod, used).map(|row| with_namespace(pod.namespace(), row)).collect()
        }
        _ => vec![row((object, used))],
    };
    let headings = if kind == "node" {
        "NAME,CPU(cores),CPU(%),MEMORY(bytes),MEMORY(%)"
    } else if args.has("containers") {
        "POD,NAME,CPU(cores),MEMORY(bytes)"
    } else {
        "NAME,CPU(cores),MEMORY(bytes)"
    };
    let headings = (!args.has("no-headers")).then(|| with_namespace("NAMESPACE", cells(headings)));
    cx.print(
        Table::default().layout(&Vec::from_iter(
            headings.into_iter().chain(measured.into_iter().flat_map(rows)),
        )),
    );
    missing.outcome()
}

/// Usage is simulated for whole pods, so the first container is given all of it.
fn by_container(pod: &Pod, used: Amounts) -> impl Iterator<Item = Vec<String>> {
    let shares = [used].into_iter().chain(std::iter::repeat(Amounts::default()));
    pod.spec().containers.iter().zip(shares).map(|(container, Amounts { cpu, memory })| {
        vec![
            pod.name().into(),
            container.name.clone(),
            format!("{cpu}m"),
            format!("{}Mi", memory >> 20),
        ]
    })
}
