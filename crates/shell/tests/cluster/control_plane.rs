//! Once the faults of the control plane stop, every controller that lists reaches its spec.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use k8s_openapi::api::autoscaling::v2::HorizontalPodAutoscaler;
use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::Service;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{apply, drive, fingerprint, seeded, world};
use api::kinds::{PodExt, Spec, is_fulfilled, job_state, pods_under, pods_wanted, slices_of};
use api::{Meta, Object, Pod, Text, Time};
use assets::demos;
use engine::addons::gardeners::gardens;
use engine::addons::gitops::applications;
use engine::cluster::Cluster;
use engine::timeline::Timeline;
use engine::trace::{Actor, Step};

const EXTRAS: &str = concat!(
    "controller load my.rhai <<'EOF'\n",
    "const KIND = \"Garden\";\n",
    "fn reconcile(garden) {\n",
    "  if garden.spec.gardener != () { return; }\n",
    "  let pods = owned(\"Pod\").filter(|pod| pod.is_active());\n",
    "  if expecting() > 0 { compare(0); return; }\n",
    "  for n in pods.len()..garden.spec.plants { create(#{ kind: \"Pod\", spec: #{ containers: [#{ name: \"c\", image: \"c\" }] } }); }\n",
    "  for n in garden.spec.plants..pods.len() { delete(pods[n]); }\n",
    "  set_status(#{ plants: pods.len() });\n",
    "}\nEOF\n",
    "kubectl scale garden east west --replicas=3
    kubectl create quota most --hard=pods=90
    kubectl apply -f - <<'EOF'
{apiVersion: v1, kind: ReplicationController, metadata: {name: old}, spec: {replicas: 2, template: {metadata: {labels: {app: old}}, spec: {containers: [{name: c, image: c}]}}}}
EOF
    settle"
);

/// Something for every controller to do.
const DISTURBANCES: [&str; 16] = [
    "kubectl delete pods -l garden --wait=false",
    "kubectl delete $(kubectl get pods -o name | grep /bed | head -2) --wait=false",
    "kubectl delete pods -l 'app in (web,old,agent)' --wait=false",
    "kubectl delete pod db-1 orders-0 --wait=false",
    "kubectl set image deploy/api '*=api:2'; kubectl set image daemonset/agent agent=agent:2",
    "kubectl set image statefulset/db postgres=postgres:18; kubectl scale statefulset/db --replicas=4",
    "kubectl scale rc/old garden/west garden/bed --replicas=4",
    "kubectl scale deploy/web --replicas=1",
    "kubectl delete secret/orders service/orders statefulset/orders --wait=false",
    "kubectl delete replicasets -l app=web --cascade=foreground --wait=false",
    "kubectl delete endpointslices,endpoints,serviceaccounts --all --wait=false",
    "kubectl create job once --image=busybox",
    "kubectl create namespace brief; kubectl create deployment brief -n brief --image=nginx; kubectl delete namespace brief --wait=false",
    "kubectl delete database orders --wait=false",
    "fault load app=api 300m; fault crash db-0",
    "fault stop node/node-3; sleep 60; kubectl taint node node-3 node.kubernetes.io/out-of-service:NoExecute; sleep 30",
];
const TROUBLES: [&str; 9] = [
    "fault drop NAME 20",
    "fault delay NAME 3",
    "fault duplicate NAME",
    "fault interrupt NAME 1",
    "fault interrupt NAME 2",
    "fault conflict NAME",
    "fault stop NAME",
    "fault delay NAME 1; fault expectations NAME off",
    "fault stop apiserver",
];
const RECOVER: &str = "
    fault start apiserver; fault start node/node-3
    kubectl taint node node-3 node.kubernetes.io/out-of-service-
    sleep 10; fault start all; fault mend all; sleep 400
";

static START: LazyLock<Cluster> = LazyLock::new(|| {
    let install = |names: &str| format!("addon {names} | kubectl apply -f -\nsettle\n");
    let script = [
        apply(demos::DATABASE),
        apply(demos::AUTOSCALE),
        "fault load app=api 600m\n".into(),
        install("database-crd database-operator"),
        apply(demos::OPERATOR),
        install("application-crd gitops-agent"),
        format!("git commit -m 'Add web' web.yaml <<'EOF'\n{}EOF\n", demos::WEB),
        apply(demos::GITOPS),
        install("garden-crd gardeners"),
        apply(demos::GARDENERS),
        apply(demos::GARDEN),
    ];
    let script = script.concat().replace("plants: 30", "plants: 2");
    let mut timeline = Timeline::new(world(0));
    drive(&mut timeline, &format!("{script}\n{EXTRAS}\nsleep 60"), |_, _, _| {});
    timeline.cluster().clone()
});

/// What is not as its spec asks, once `faults` are over.
fn drift_after(faults: &str) -> Vec<String> {
    let (mut timeline, mut is_expecting) =
        (Timeline::starting_with(START.clone()), BTreeSet::new());
    drive(&mut timeline, &format!("{faults}\n{RECOVER}"), |step, _, _| {
        let Actor::Controller(name) = step.actor else { return };
        let waits =
            step.notes.iter().any(|note| matches!(note.kind(), "pod.expecting" | "scripted.says"));
        if waits {
            is_expecting.insert((name, step.subject.clone()))
        } else {
            is_expecting.remove(&(name, step.subject.clone()))
        };
    });
    // Kubernetes too stays stuck, until its periodic resync, on the news of a pod that came and went unseen.
    for (name, _) in is_expecting {
        drive(&mut timeline, &format!("resync {name}\nsleep 60"), |_, _, _| {});
    }
    let mut drift = unmet(&timeline);
    // A controller that had missed something would find it on starting afresh.
    drive(&mut timeline, "fault stop all; fault start all; sleep 35", |step: &Step, _, _| {
        drift.extend(
            step.writes()
                .filter(|change| !change.object().key().is::<HorizontalPodAutoscaler>())
                .map(|_| format!("after a restart: {}", step.gist().in_english())),
        );
    });
    drift
}

fn unmet(timeline: &Timeline) -> Vec<String> {
    let store = timeline.view().objects;
    let is_met = |object: &Object| {
        let pods =
            Vec::from_iter(pods_under(object, store).into_iter().filter(|pod| pod.is_active()));
        match (object.typed::<Job>(), object.typed::<Service>(), pods_wanted(object)) {
            _ if object.is_being_deleted() => false,
            _ if object.controller().is_some() && store.controller_of(object).is_none() => false,
            // A job whose pods were deleted often enough has failed, and stays so.
            (Some(job), ..) => job_state(job) != "Running",
            (_, Some(service), _) if service.spec().selector.is_some() => {
                let listed = slices_of(service, store)
                    .flat_map(|slice| &slice.endpoints)
                    .map(|own| own.addresses[0].as_str());
                let selector = api::kinds::service_selector(service).unwrap();
                let pods = store
                    .within::<Pod>(service.namespace())
                    .filter(|pod| selector.matches(pod.labels()));
                BTreeSet::from_iter(listed)
                    == BTreeSet::from_iter(pods.map(|pod| pod.status().pod_ip.text()))
            }
            (.., Some(wanted)) => {
                is_fulfilled(object)
                    && pods.len() == wanted as usize
                    && pods.iter().all(|pod| pod.is_ready())
            }
            _ => true,
        }
    };
    assert_eq!(gardens(store).count(), 3);
    let stale = applications(store).filter(|own| own.json()["status"]["sync"] != "Synced");
    store.iter().filter(|own| !is_met(own)).chain(stale).map(|own| own.key().to_string()).collect()
}

fn under(trouble: &str, name: &str, disturbance: &str) -> String {
    // With no server there is no kubectl, so the server goes while the controllers are at work.
    match trouble {
        "fault stop apiserver" => format!(
            "fault delay all 1\n{disturbance}\n{trouble}\nsleep 12\nfault start apiserver\n"
        ),
        _ => format!("{}\n{disturbance}\n", trouble.replace("NAME", name)),
    }
}

#[test]
fn each_fault_leaves_only_the_edge_triggered_garden_adrift() {
    let drifts = TROUBLES.map(|trouble| {
        // The trap is laid again for each disturbance, as most go off only once.
        let faults =
            String::from_iter(DISTURBANCES.map(|disturbance| under(trouble, "all", disturbance)));
        (trouble, drift_after(&faults).join(", "))
    });
    // A count that is right again needs no writing, and so meets no conflict.
    let is_harmless =
        |trouble: &str| trouble.starts_with("fault delay") || trouble.contains("conflict");
    assert_eq!(
        drifts,
        TROUBLES.map(|own| (own, if is_harmless(own) { "" } else { "garden/east" }.to_owned()))
    );
    assert_eq!(drift_after(&DISTURBANCES.join("\n")), [""; 0]);
}

fn faults() -> impl Strategy<Value = String> {
    let names = [vec!["all", "controller-manager"], START.names()].concat();
    let one = (
        select(&TROUBLES[..]),
        select(names),
        select(&DISTURBANCES[..]),
        select(vec![0, 1, 4, 30]),
    );
    let one = one.prop_map(|(trouble, name, disturbance, pause)| {
        format!("{}sleep {pause}\n", under(trouble, name, disturbance))
    });
    prop::collection::vec(one, 1..12).prop_map(|all| all.concat())
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn any_mix_of_faults_leaves_at_most_the_edge_triggered_garden_adrift(faults in faults()) {
        let mut drift = drift_after(&faults);
        drift.retain(|name| name != "garden/east");
        prop_assert_eq!(drift, [""; 0]);
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn faults_commits_and_reloads_replay_alike(faults in faults(), visit in any::<Index>()) {
        let (mut timeline, mut states) = (Timeline::starting_with(START.clone()), Vec::new());
        let reload = EXTRAS.replace("image: \"c\"", "image: \"d\"");
        let script = format!("{faults}{reload}\ngit rm web.yaml\nkubectl scale garden bed --replicas=6\n{faults}sleep 30");
        drive(&mut timeline, &script, |step, _, timeline| states.push((step.number, timeline.cluster().clone())));
        let (position, then) = visit.get(&states);
        timeline.rewind(*position);
        while timeline.view().position < *position {
            timeline.advance(Time::NEVER);
        }
        prop_assert!(fingerprint(&timeline) == format!("{then:?}"), "step {position} differs");
    }
}
