//! Properties that hold over random commands and faults.

use std::time::Duration;

use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};
use k8s_openapi::api::core::v1::Pod;
use proptest::prelude::*;
use proptest::sample::select;

use super::{seeded, world};
use crate::host::Computer;
use api::kinds::{PodExt, PodSet, Spec};
use api::{Meta, Store, Text};
use engine::timeline::Timeline;
use engine::trace::{Actor, Step};
use shell::{Environment, Job, Mode, Progress, Script};
use ui::{App, Event, Key, KeyPress};

const START: &str = concat!(
    "kubectl apply -f - <<'EOF'\n",
    include_str!("../../assets/demos/web.yaml"),
    "EOF\nsettle\n"
);
/// Ends every fault. Pods are replaced too, since one that was made unready stays so.
const RECOVER: &str = "fault start controller-manager\nfault start scheduler\nkubectl rollout resume deploy/web\n\
                       kubectl set image deploy/web nginx=nginx:final\nsettle\nsleep 400\n";

fn command() -> impl Strategy<Value = String> {
    let on_pod = select(vec![
        "kubectl delete $POD --wait=false",
        "kubectl delete $POD --force",
        "kubectl label $POD app=other --overwrite",
        "kubectl label $POD app=web --overwrite",
        "fault crash $POD",
        "fault oom $POD",
        "fault unready $POD",
    ]);
    let component = select(vec![
        "scheduler",
        "controller-manager",
        "deployment",
        "replicaset",
        "garbage-collector",
    ]);
    let tag = select(vec!["1", "2", "missing", "crash", "unready", "leak", "slow", "stubborn"]);
    let limits =
        select(vec![("1", "0"), ("0", "1"), ("3", "2"), ("'50%'", "'50%'"), ("'10%'", "'10%'")]);
    prop_oneof![
        3 => (on_pod, 1..6).prop_map(|(act, nth)| format!("POD=$(kubectl get pods -o name | head -n {nth} | tail -n 1); {act}")),
        2 => (0..9).prop_map(|count| format!("kubectl scale deploy/web --replicas={count}")),
        3 => tag.prop_map(|tag| format!("kubectl set image deploy/web nginx=nginx:{tag}")),
        1 => select(vec!["undo", "pause", "resume", "restart"]).prop_map(|verb| format!("kubectl rollout {verb} deploy/web")),
        1 => limits.prop_map(|(surge, unavailable)| {
            let rolling = format!("{{maxSurge: {surge}, maxUnavailable: {unavailable}}}");
            format!("kubectl patch deploy web -p \"spec: {{strategy: {{type: RollingUpdate, rollingUpdate: {rolling}}}}}\"")
        }),
        1 => Just("kubectl patch deploy web -p 'spec: {strategy: {type: Recreate, rollingUpdate: null}}'".into()),
        1 => select(vec!["background", "foreground", "orphan"])
            .prop_map(|cascade| format!("kubectl delete $(kubectl get rs -o name | head -n 1) --cascade={cascade} --wait=false")),
        2 => (select(vec!["stop", "start"]), component).prop_map(|(verb, name)| format!("fault {verb} {name}")),
        3 => select(vec!["0.9", "2", "5", "25"]).prop_map(|seconds| format!("sleep {seconds}")),
    ]
}

fn script() -> impl Strategy<Value = String> {
    prop::collection::vec(command(), 1..16).prop_map(|commands| commands.join("\n") + "\n")
}

/// Runs a script, and shows `inspect` each controller's step with the store before and after it.
pub fn drive(
    timeline: &mut Timeline,
    script: &str,
    mut inspect: impl FnMut(&Step, &Store, &Timeline),
) {
    let mut job = Job::new(Script::parse(script).unwrap(), Mode::KeepGoing);
    let (mut computer, mut environment, mut output) =
        (Computer::default(), Environment::default(), Vec::new());
    while let Progress::Waiting(until) =
        job.poll(timeline, &mut computer, &mut environment, &mut output)
    {
        let before = timeline.view().objects.clone();
        if timeline.advance(until) {
            inspect(timeline.view().steps.back().unwrap(), &before, timeline);
        }
    }
    assert!(!output.iter().any(|(_, text)| text.contains("did not come to rest")));
}

/// Replicas, surge and unavailable, worked out apart from the code under test. Recreate has no surge.
fn limits(deployment: &Deployment) -> (i32, i32, Option<i32>) {
    let json = serde_json::to_value(deployment.spec()).unwrap();
    let replicas = json["replicas"].as_f64().unwrap();
    let amount = |name: &str, round: fn(f64) -> f64| {
        let value = json["strategy"].get("rollingUpdate")?.get(name)?;
        let percent = || value.text().trim_end_matches('%').parse::<f64>().unwrap();
        Some(value.as_f64().unwrap_or_else(|| round(percent() * replicas / 100.0)) as i32)
    };
    let surge = amount("maxSurge", f64::ceil).unwrap_or(0);
    (
        replicas as i32,
        surge,
        amount("maxUnavailable", f64::floor)
            .map(|count| if surge == 0 { count.max(1) } else { count }),
    )
}

pub fn fingerprint(timeline: &Timeline) -> String {
    format!("{:?}", timeline.cluster())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn once_faults_stop_the_spec_is_reached_and_nothing_more_is_written(seed in 0..100_u64, faults in script()) {
        let mut timeline = Timeline::new(world(seed));
        drive(&mut timeline, &format!("{START}{faults}{RECOVER}"), |_, _, _| {});
        let store = timeline.view().objects;
        let replicas = limits(store.find("default", "web").unwrap()).0;
        let managed: Vec<&Pod> = store.all().filter(|pod: &&Pod| pod.controller().is_some()).collect();
        prop_assert_eq!(managed.len() as i32, replicas);
        prop_assert!(managed.iter().all(|pod| pod.is_ready() && pod.spec().containers[0].image.text() == "nginx:final"));

        // A released pod may run a bad image for ever, and is nobody's to mend.
        let strays: Vec<&str> = store.all::<Pod>().filter(|pod| pod.controller().is_none()).map(Meta::name).collect();
        let clear_up = format!("kubectl delete pod none {} --ignore-not-found\nsettle", strays.join(" "));
        drive(&mut timeline, &clear_up, |_, _, _| {});
        let version = timeline.cluster().api().version();
        drive(&mut timeline, "sleep 1000", |_, _, _| {});
        prop_assert_eq!(timeline.cluster().api().version(), version);
    }

    #[test]
    fn the_deployment_controller_keeps_its_limits_and_a_pod_has_one_controller(seed in 0..100_u64, faults in script()) {
        drive(&mut Timeline::new(world(seed)), &format!("{START}{faults}{RECOVER}"), |step, before, timeline| {
            let after = timeline.view().objects;
            for pod in after.all::<Pod>() {
                assert!(pod.owners().iter().filter(|owner| owner.controller == Some(true)).count() <= 1);
            }
            // A command in this very millisecond has not reached the controller yet.
            let just_changed = timeline.view().steps.iter().rfind(|own| own.actor == Actor::You).is_some_and(|own| own.time == step.time);
            let Some(deployment) = before.find::<Deployment>("default", "web") else { return };
            if step.actor != Actor::Controller("deployment") || just_changed {
                return;
            }
            let (replicas, surge, unavailable) = limits(deployment);
            let sum = |store: &Store, count: fn(&ReplicaSet) -> i32| store.controlled_by(deployment.uid()).map(count).sum::<i32>();
            let safe = |set: &ReplicaSet| set.replicas().min(set.status().available_replicas.unwrap_or(0));
            let adopts = step.notes.iter().any(|note| note.kind() == "ownership.adopt");
            assert!(adopts || sum(after, PodSet::replicas) <= sum(before, PodSet::replicas).max(replicas + surge), "{step:#?}");
            // A change of size is shared out by size alone, upstream too. The floor binds a rollout's own moves.
            let rescales = step.notes.iter().any(|note| note.kind() == "deployment.proportional");
            if let Some(unavailable) = unavailable.filter(|_| !rescales) {
                assert!(sum(after, safe) >= sum(before, safe).min(replicas - unavailable), "{step:#?}");
            }
        });
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn replay_from_any_snapshot_gives_the_same_state(faults in script(), visits in prop::collection::vec(any::<prop::sample::Index>(), 4)) {
        let (mut timeline, mut states) = (Timeline::new(world(0)), Vec::new());
        drive(&mut timeline, &format!("{START}{faults}{RECOVER}"), |step, _, timeline| states.push((step.number, timeline.cluster().clone())));
        for (position, then) in visits.iter().map(|index| index.get(&states)) {
            timeline.rewind(*position);
            while timeline.view().position < *position {
                timeline.advance(api::Time::NEVER);
            }
            prop_assert!(fingerprint(&timeline) == format!("{then:?}"), "step {position} differs");
        }
    }

    #[test]
    fn the_pace_does_not_change_the_run(faults in script(), frames in prop::collection::vec(1..900_u64, 1..5)) {
        let play = |keys: &str, frames: &[u64]| {
            let mut app = App::open(world(0), Default::default(), &[], Default::default()).unwrap();
            let press = |key| Event::Key(KeyPress { key, ..KeyPress::default() });
            keys.chars().for_each(|key| _ = app.handle(press(Key::Char(key))));
            app.handle(Event::Paste(format!("{faults}settle\nfault stop scheduler; fault start scheduler; kubectl create ns done")));
            app.handle(press(Key::Enter));
            let is_last = |step: &Step| step.cause.words().in_english().ends_with("ns done");
            let mut frames = frames.iter().cycle();
            while !app.timeline().view().steps.iter().rev().any(is_last) {
                app.tick(Duration::from_millis(*frames.next().unwrap()), &|| false);
            }
            let steps = app.timeline().view().steps.iter().rev().skip_while(|step| !is_last(step));
            steps.take(500).map(|step| format!("{} {:?} {:?} {:?}", step.number, step.time, step.subject, step.notes)).collect::<Vec<_>>()
        };
        prop_assert!(play("]", &frames) == play("]]]]]", &[100]));
    }
}
