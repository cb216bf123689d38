//! Properties of a Deployment that hold over random commands and faults.

use std::sync::LazyLock;

use k8s_openapi::api::apps::v1::{Deployment, ReplicaSet};
use proptest::prelude::*;
use proptest::sample::select;

use super::{apply, drive, fingerprint, seeded, world};
use api::kinds::{PodExt, PodSet, Spec};
use api::{Meta, Pod, Store, Text};
use engine::timeline::Timeline;
use engine::trace::Actor;

static START: LazyLock<String> = LazyLock::new(|| apply(assets::demos::WEB));
/// Ends every fault. Pods are replaced too, since one that was made unready stays so.
const RECOVER: &str = "fault start controller-manager\nfault start scheduler\nkubectl rollout resume deploy/web\n\
                       kubectl set image deploy/web nginx=nginx:1.30\nsettle\nsleep 400\n";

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

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn once_faults_stop_the_spec_is_reached_and_nothing_more_is_written(seed in 0..100_u64, faults in script()) {
        let mut timeline = Timeline::new(world(seed));
        drive(&mut timeline, &format!("{}{faults}{RECOVER}", *START), |_, _, _| {});
        let store = timeline.view().objects;
        let replicas = limits(store.find("default", "web").unwrap()).0;
        let managed: Vec<&Pod> = store.all().filter(|pod: &&Pod| pod.controller().is_some()).collect();
        prop_assert_eq!(managed.len() as i32, replicas);
        prop_assert!(managed.iter().all(|pod| pod.is_ready() && pod.spec().containers[0].image.text() == "nginx:1.30"));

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
        drive(&mut Timeline::new(world(seed)), &format!("{}{faults}{RECOVER}", *START), |step, before, timeline| {
            let after = timeline.view().objects;
            for pod in after.all::<Pod>() {
                assert!(pod.owners().iter().filter(|owner| owner.controller == Some(true)).count() <= 1);
            }
            // A command in this very millisecond has not reached the controller yet.
            let just_changed = timeline.view().steps.iter().rfind(|input| input.actor == Actor::You).is_some_and(|input| input.time == step.time);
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
        drive(&mut timeline, &format!("{}{faults}{RECOVER}", *START), |step, _, timeline| states.push((step.number, timeline.cluster().clone())));
        for (position, then) in visits.iter().map(|index| index.get(&states)) {
            timeline.rewind(*position);
            while timeline.view().position < *position {
                timeline.advance(api::Time::NEVER);
            }
            prop_assert!(fingerprint(&timeline) == format!("{then:?}"), "step {position} differs");
        }
    }
}
