//! Properties of a whole application, under faults of its nodes, its Services and its controllers.

use std::collections::BTreeSet;

use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::batch::v1::Job;
use k8s_openapi::api::core::v1::{Node, PersistentVolumeClaim, Service};
use proptest::prelude::*;
use proptest::sample::select;

use super::{apply, drive, fingerprint, seeded, world};
use api::kinds::{Amounts, PodExt, Spec, slices_of, unattached_claims};
use api::{Items, Key, Meta, Pod, Store, Text, Time};
use assets::demos;
use engine::timeline::Timeline;
use engine::trace::Step;

const QUOTA: usize = 16;
const RECOVER: &str = "
    fault chaos off
    fault start controller-manager; fault start scheduler
    fault start node/node-1; fault start node/node-2; fault start node/node-3
    fault pressure node-1 off; fault pressure node-2 off; fault pressure node-3 off
    sleep 5
    kubectl uncordon $(kubectl get nodes -o name)
    kubectl taint nodes --all repair-
    kubectl delete quota --all
    kubectl set selector service/api app=api
    fault load app=api 300m
    kubectl scale statefulset/db --replicas=3
    kubectl set image statefulset/db postgres=postgres:17.9
    kubectl set image daemonset/agent agent=agent:17.9
    sleep 5
    kubectl delete pods -l 'app in (db,api)' --wait=false
    sleep 1500
";

fn start() -> String {
    let demos = [demos::DATABASE, demos::AUTOSCALE].map(apply).concat();
    format!(
        "{demos}fault load app=api 600m\nkubectl create quota most --hard=pods={QUOTA}\nsettle\n"
    )
}

fn command() -> impl Strategy<Value = String> {
    let on_node = select(vec![
        "fault stop node/NODE",
        "fault start node/NODE",
        "fault pressure NODE memory",
        "fault pressure NODE disk",
        "kubectl delete node NODE",
        "kubectl cordon NODE",
        "kubectl drain NODE --ignore-daemonsets --force --timeout=20s",
        "kubectl taint node NODE repair=yes:NoExecute",
    ]);
    let on_pod = select(vec![
        "kubectl delete $POD --wait=false",
        "kubectl delete $POD --force",
        "fault hang $POD",
        "fault oom $POD",
    ]);
    let component = select(Vec::from_iter(engine::cluster::Cluster::new(world(0)).names()));
    let tag = select(vec!["2", "missing", "crash", "unready"]);
    let image =
        (select(vec!["statefulset/db postgres=postgres", "daemonset/agent agent=agent"]), tag);
    prop_oneof![
        5 => (on_node, 1..4).prop_map(|(act, node)| act.replace("NODE", &format!("node-{node}"))),
        3 => (on_pod, 1..12).prop_map(|(act, nth)| format!("POD=$(kubectl get pods -o name | head -n {nth} | tail -n 1); {act}")),
        2 => image.prop_map(|(what, tag)| format!("kubectl set image {what}:{tag}")),
        1 => (0..6).prop_map(|count| format!("kubectl scale statefulset/db --replicas={count}")),
        1 => (0..2000).prop_map(|load| format!("fault load app=api {load}m")),
        2 => select(vec!["node add", "fault chaos 7", "kubectl set selector service/api app=db", "kubectl delete endpointslices --all"]).prop_map(String::from),
        2 => (select(vec!["stop", "start"]), component).prop_map(|(verb, name)| format!("fault {verb} {name}")),
        4 => select(vec!["1", "20", "70", "400"]).prop_map(|seconds| format!("sleep {seconds}")),
    ]
}

fn script() -> impl Strategy<Value = String> {
    prop::collection::vec(command(), 1..12).prop_map(|commands| commands.join("\n") + "\n")
}

fn running(store: &Store) -> impl Iterator<Item = &Pod> {
    store.all::<Pod>().filter(|pod| !pod.is_finished())
}

fn labelled<'a>(store: &'a Store, app: &'a str) -> impl Iterator<Item = &'a Pod> {
    running(store).filter(move |pod| pod.labels().get("app").is_some_and(|own| own == app))
}

fn always(step: &Step, before: &Store, timeline: &Timeline) {
    let after = timeline.view().objects;
    for node in after.all::<Node>() {
        let pods = running(after).filter(|pod| pod.node() == Some(node.name()));
        let (asked, size) = (
            pods.fold(Amounts::default(), |sum, pod| sum + pod.requests()),
            Amounts::of(&node.status().allocatable),
        );
        assert!(asked.cpu <= size.cpu && asked.memory <= size.memory, "{step:#?}");
    }
    let has_quota =
        after.kind_called("quota").is_some_and(|kind| after.list(kind, None).count() > 0);
    // A pod past its grace period is no longer charged for.
    let charged = |store| running(store).filter(|pod| !pod.is_being_deleted()).count();
    assert!(!has_quota || charged(after) <= charged(before).max(QUOTA), "{step:#?}");

    let done = |store: &Store| {
        store.find::<Job>("default", "backup").and_then(|job| job.status().succeeded)
    };
    assert!(done(before) <= done(after) && done(after) <= Some(3), "{step:#?}");
    let attached = after.all::<Node>().flat_map(|node| node.status().volumes_attached.items());
    let mut disks = Vec::from_iter(attached.map(|disk| &disk.name));
    disks.sort();
    assert!(disks.windows(2).all(|pair| pair[0] != pair[1]), "{step:#?}");
    for claim in before.all::<PersistentVolumeClaim>() {
        assert_eq!(after.object(&Key::of(claim)).map(Meta::uid), Some(claim.uid()));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn limits_hold_throughout_and_every_promise_is_kept_once_faults_stop(seed in 0..100_u64, faults in script()) {
        let mut timeline = Timeline::new(world(seed));
        drive(&mut timeline, &format!("{}{faults}{RECOVER}", start()), always);
        let (view, store) = (timeline.view(), timeline.view().objects);
        let is_final = |pod: &&Pod| pod.is_ready() && pod.spec().containers[0].image.text().ends_with(":17.9");

        let members: Vec<&str> = labelled(store, "db").filter(is_final).map(Meta::name).collect();
        prop_assert_eq!(members, ["db-0", "db-1", "db-2"]);
        prop_assert!(labelled(store, "db").all(|pod| unattached_claims(pod, store).is_empty()));
        let mut covered: Vec<&str> = labelled(store, "agent").filter(is_final).filter_map(Pod::node).collect();
        covered.sort_unstable();
        prop_assert_eq!(covered, Vec::from_iter(store.all::<Node>().map(Meta::name)));
        // 300m at 100m a pod.
        prop_assert_eq!(store.find::<Deployment>("default", "api").unwrap().spec().replicas, Some(3));
        for name in ["api", "db"] {
            let service = store.find::<Service>("default", name).unwrap();
            let listed = slices_of(service, store).flat_map(|slice| &slice.endpoints).map(|own| own.addresses[0].as_str());
            let pods = labelled(store, name).map(|pod| pod.status().pod_ip.text());
            prop_assert_eq!(BTreeSet::from_iter(listed), BTreeSet::from_iter(pods));
            let last = view.meters().latest(&Key::of(service)).unwrap();
            prop_assert_eq!((last.served.values().sum::<u32>(), last.failed), (20, 0));
        }

        let version = timeline.cluster().api().version();
        drive(&mut timeline, "sleep 600", always);
        prop_assert_eq!(timeline.cluster().api().version(), version);
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn chaos_and_the_meters_replay_alike(faults in script(), visit in any::<prop::sample::Index>()) {
        let (mut timeline, mut states) = (Timeline::new(world(0)), Vec::new());
        let script = format!("{}fault chaos 9\n{faults}sleep 60", start());
        drive(&mut timeline, &script, |step, _, timeline| states.push((step.number, timeline.cluster().clone())));
        let (position, then) = visit.get(&states);
        timeline.rewind(*position);
        while timeline.view().position < *position {
            timeline.advance(Time::NEVER);
        }
        prop_assert!(fingerprint(&timeline) == format!("{then:?}"), "step {position} differs");
    }
}

#[test]
fn the_requests_recover_when_another_pod_writes_the_page() {
    let pod = |name: &str, image: &str, command: &str| {
        apply(&format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: {name}, labels: {{app: {name}}}}}, spec: {{nodeName: node-1,
              volumes: [{{name: site, hostPath: {{path: /mnt/site, type: DirectoryOrCreate}}}}], containers: [{{name: main,
              image: '{image}', command: [{command}], volumeMounts: [{{name: site, mountPath: /usr/share/nginx/html}}]}}]}}}}\n"
        ))
    };
    let write = "sh, -c, 'sleep 100; echo hi > /usr/share/nginx/html/index.html; sleep 1000'";
    let set_up = [pod("web", "nginx:1.27", ""), pod("writer", "busybox:1.36", write)].concat();
    let mut timeline = Timeline::new(world(0));
    let failed = [format!("{set_up}kubectl expose pod web --port=80; sleep 70"), "sleep 60".into()]
        .map(|script| {
            drive(&mut timeline, &script, |_, _, _| {});
            let service = timeline.view().objects.find::<Service>("default", "web").unwrap();
            timeline.view().meters().latest(&Key::of(service)).unwrap().failed
        });
    assert_eq!(failed, [20, 0]);
}
