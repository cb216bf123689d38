//! What must hold of every fault. These tests read the list, so a new fault is covered by its example.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{apply, drive, fingerprint, world};
use api::{Meta, Pod};
use engine::cluster::{Cluster, definitions};
use engine::faults::{self, Definition, menu};
use engine::timeline::Timeline;
use kubeloop_shell::{Folder, Stream, complete};
use stored::recording;

/// Not the default one, so that a fault that forgets its namespace misses.
const NAMESPACE: &str = "shop";

fn set_up() -> Timeline {
    let manifest = apply(assets::demos::WEB).replace("apply", "apply -n shop");
    let script = format!(
        "kubectl create namespace shop\nsettle\n{manifest}kubectl expose -n shop deploy/web --port=80\nsettle"
    );
    let mut timeline = Timeline::new(world(0));
    run(&mut timeline, &script);
    timeline
}

static START: LazyLock<Cluster> = LazyLock::new(|| set_up().cluster().clone());

fn first_pod(cluster: &Cluster) -> &Pod {
    cluster.store().within(NAMESPACE).next().unwrap()
}

fn example(fault: &Definition) -> String {
    let operands = fault.example.replace("POD", first_pod(&START).name());
    format!("{} {operands}", fault.command.join(" "))
}

/// Fails if any command complains. Returns what they printed.
#[track_caller]
fn run(timeline: &mut Timeline, script: &str) -> String {
    let script = format!("kubectl config set-context --current --namespace={NAMESPACE}\n{script}");
    let output = drive(timeline, &script, |_, _, _| {});
    assert!(output.iter().all(|(stream, _)| *stream == Stream::Out), "{script}\n{output:?}");
    output.into_iter().map(|(_, text)| text).collect()
}

#[test]
fn every_fault_is_a_step_and_comes_to_the_same_from_a_recording() {
    for fault in faults::ALL {
        let (mut timeline, command) = (set_up(), example(fault));
        let before = timeline.cluster().position();
        run(&mut timeline, &command);
        let steps = timeline.view().steps.iter().filter(|step| step.number > before);
        assert_eq!(steps.filter(|step| step.is_input()).count(), 1, "{command}");

        run(&mut timeline, "kubectl scale deploy/web --replicas=2; sleep 60; resync all");
        let text = recording::write_inputs(&timeline);
        let mut replay = recording::read("run", &text).unwrap();
        replay.go_to(timeline.cluster().position());
        assert!(fingerprint(&replay.timeline) == fingerprint(&timeline), "{command}");
    }
}

#[test]
fn every_fault_refuses_an_operand_too_many() {
    for fault in faults::ALL {
        let command = format!("{} surplus surplus", example(fault));
        let mut timeline = Timeline::starting_with(START.clone());
        let output = drive(&mut timeline, &command, |_, _, _| {});
        assert!(matches!(output[..], [(Stream::Note, _)]), "{command}: {output:?}");
        assert!(timeline.view().steps.is_empty(), "{command}");
    }
}

#[test]
fn every_fault_is_in_help_in_the_usage_and_in_completion() {
    let mut timeline = Timeline::starting_with(START.clone());
    let help = run(&mut timeline, "help");
    let usage = drive(&mut timeline, "fault", |_, _, _| {}).remove(0).1;
    let mentions =
        |text: &str, name| text.split([' ', '|', ',', ';', '\n']).any(|word| word == name);
    for fault in faults::ALL {
        let (last, before) = fault.command.split_last().unwrap();
        let line = String::from_iter(before.iter().map(|word| format!("{word} ")));
        let offers = complete(&line, &START, NAMESPACE, &mut Folder::default());
        assert!(offers.contains(&last.to_string()), "{last} is not among {offers:?}");
        assert!(before != ["fault"] || mentions(&help, *last) && mentions(&usage, *last), "{last}");
    }
}

fn offered(cluster: &Cluster) -> BTreeSet<String> {
    let pod = first_pod(cluster);
    let controller = cluster.components().next().unwrap();
    let rows = [
        menu::for_pod(cluster, pod, NAMESPACE),
        menu::for_workload(cluster, pod),
        menu::for_cluster(cluster, Some("node-1")),
        menu::for_controller(cluster, controller),
    ];
    rows.into_iter().flatten().map(|row| row.command).collect()
}

#[test]
fn every_row_of_the_menu_works_and_so_does_each_that_it_brings_up() {
    let (first, mut undoing) = (offered(&START), BTreeSet::new());
    for command in &first {
        let mut timeline = Timeline::starting_with(START.clone());
        run(&mut timeline, command);
        for next in offered(timeline.cluster()).difference(&first) {
            run(&mut Timeline::starting_with(timeline.cluster().clone()), next);
            undoing.insert(next.clone());
        }
    }
    for command in ["fault start node/node-1", "fault chaos off", "fault mend replicaset"] {
        assert!(undoing.contains(command), "{command} is not among {undoing:?}");
    }
}

#[test]
fn no_two_faults_share_a_digit() {
    let entries = menu::controller_entries().into_iter();
    let digits = Vec::from_iter(entries.filter_map(|entry| Some(entry.shortcut.as_ref()?.digit)));
    assert_eq!(BTreeSet::from_iter(&digits).len(), digits.len(), "{digits:?}");
}

#[test]
fn every_controller_has_a_name_of_its_own_and_a_short_one_that_fits() {
    let mut names = BTreeSet::new();
    for controller in definitions() {
        assert!(names.insert(controller.name), "{controller:?}");
        assert!(controller.short_name.len() <= 11, "{controller:?}");
    }
}
