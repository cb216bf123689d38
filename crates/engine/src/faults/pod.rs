//! Faults of one pod's container.

use super::menu::{Entry, Row};
use super::{Definition, Fault, Outcome, operands};
use crate::cluster::Cluster;
use crate::node::{Kubelet, Wakes};
use api::kinds::Spec;
use api::{Key, Meta, Pod, Status, Time};
use text::{Message, msg};

pub static CRASH: Definition = Definition {
    menu: &[Entry::Pod(|_, pod| {
        row("crash", pod, msg!("faults.crash"), msg!("faults.crash-effect"))
    })],
    ..definition(&["fault", "crash"], |words, namespace| parse(words, namespace, crash))
};

pub fn crash(cluster: &mut Cluster, key: &Key) -> Outcome {
    let pod = change(cluster, key, Kubelet::crash)?;
    Ok(msg!("fault.crashed", pod))
}

pub static OOM: Definition = Definition {
    menu: &[Entry::Pod(|_, pod| row("oom", pod, msg!("faults.oom"), msg!("faults.oom-effect")))],
    ..definition(&["fault", "oom"], |words, namespace| parse(words, namespace, oom_kill))
};

pub fn oom_kill(cluster: &mut Cluster, key: &Key) -> Outcome {
    let pod = change(cluster, key, Kubelet::oom_kill)?;
    Ok(msg!("fault.out-of-memory", pod))
}

pub static HANG: Definition = Definition {
    menu: &[Entry::Pod(|_, pod| row("hang", pod, msg!("faults.hang"), msg!("faults.hang-effect")))],
    menu_order: 1,
    ..definition(&["fault", "hang"], |words, namespace| parse(words, namespace, hang))
};

fn hang(cluster: &mut Cluster, key: &Key) -> Outcome {
    let pod = change(cluster, key, Kubelet::hang)?;
    Ok(msg!("fault.hung", pod))
}

pub static UNREADY: Definition = Definition {
    menu: &[Entry::Pod(|cluster, pod| {
        let mut containers = pod.spec().containers.iter();
        let has_probe = containers.any(|container| container.readiness_probe.is_some());
        row("unready", pod, msg!("faults.unready"), msg!("faults.unready-effect"))
            .filter(|_| has_probe && !cluster.kubelet().is_failing_readiness(&Key::of(pod)))
    })],
    ..definition(&["fault", "unready"], |words, namespace| parse(words, namespace, fail_readiness))
};

fn fail_readiness(cluster: &mut Cluster, key: &Key) -> Outcome {
    let pod = change(cluster, key, |kubelet, pod, now| kubelet.fail_readiness(pod, true, now))?;
    Ok(msg!("fault.unready", pod))
}

pub static READY: Definition = Definition {
    menu: &[Entry::Pod(|cluster, pod| {
        row("ready", pod, msg!("faults.ready"), msg!("faults.ready-effect"))
            .filter(|_| cluster.kubelet().is_failing_readiness(&Key::of(pod)))
    })],
    ..definition(&["fault", "ready"], |words, namespace| parse(words, namespace, pass_readiness))
};

fn pass_readiness(cluster: &mut Cluster, key: &Key) -> Outcome {
    let pod = change(cluster, key, |kubelet, pod, now| kubelet.fail_readiness(pod, false, now))?;
    Ok(msg!("fault.ready", pod))
}

const fn definition(
    command: &'static [&'static str],
    parse: fn(&[&str], &str) -> Option<Fault>,
) -> Definition {
    Definition {
        synopsis: "POD",
        is_first_in_help: true,
        forms: &["POD"],
        completers: &[operands::objects::<Pod>],
        ..Definition::new(command, "POD", parse)
    }
}

fn parse(
    words: &[&str],
    namespace: &str,
    effect: fn(&mut Cluster, &Key) -> Outcome,
) -> Option<Fault> {
    let [pod] = words else { return None };
    Some(Fault::on(operands::key::<Pod>(pod, namespace), effect))
}

fn row(name: &str, pod: &Pod, label: Message, effect: Message) -> Option<Row> {
    Some(Row::new(label, effect, &["fault", name, pod.name()]))
}

/// Changes something inside a pod. Returns the pod's short name.
fn change(
    cluster: &mut Cluster,
    key: &Key,
    change: impl FnOnce(&mut Kubelet, &Pod, Time) -> Result<Wakes, Message>,
) -> Result<String, Message> {
    let (store, now) = (cluster.store().clone(), cluster.now());
    let missing = || msg!("fault.no-pod", why = Status::not_found(key).message);
    let pod = store.get::<Pod>(key).ok_or_else(missing)?;
    cluster.on_nodes(|kubelet| change(kubelet, pod, now))?;
    Ok(pod.short_name().to_string())
}
