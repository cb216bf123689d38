//! What saves memory must save it, and must not show.

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::{self as core, ConfigMap};
use serde_json::{Value, json};

use api::kinds::{PodExt, Spec};
use api::{Key, Meta, Part, Pod, Request, Resource, Time, User, Verb};
use kubeloop_engine::cluster::World;
use kubeloop_engine::timeline::Timeline;

fn timeline() -> Timeline {
    Timeline::new(World::new(1, Time::from_seconds(1_700_000_000), 3))
}

fn send<T: Resource>(timeline: &mut Timeline, verb: impl Fn(Value) -> Verb, mut json: Value) {
    (json["apiVersion"], json["kind"]) = (T::kind().api_version.into(), T::kind().name.into());
    json["metadata"]["name"] = "it".into();
    let request = Request::new(User::admin(), Key::new(T::kind(), "default", "it"), verb(json));
    timeline.request(&"test".into(), request).unwrap();
}

#[test]
fn the_pods_of_one_template_share_a_spec_on_whatever_node() {
    let mut timeline = timeline();
    let (labels, containers) =
        (json!({ "app": "web" }), json!([{ "name": "c", "image": "nginx" }]));
    let template =
        json!({ "metadata": { "labels": labels }, "spec": { "containers": containers } });
    let spec =
        json!({ "replicas": 2, "selector": { "matchLabels": labels }, "template": template });
    send::<ReplicaSet>(&mut timeline, Verb::Create, json!({ "spec": spec }));
    while !timeline.cluster().is_at_rest() {
        timeline.advance(Time::NEVER);
    }
    let pods = Vec::from_iter(timeline.cluster().store().all::<Pod>());
    assert!(std::ptr::eq(pods[0].spec(), pods[1].spec()));
    assert_ne!(pods[0].node(), pods[1].node());
    assert_ne!(pods[0].whole_spec().volumes, pods[1].whole_spec().volumes);
}

#[test]
fn a_pod_is_written_as_it_was_read_whatever_its_volumes_are_called() {
    let (token, other, bare) = ("kube-api-access-x2x2x", "kube-api-access-b", "kube-api-access-");
    for (volumes, mounts) in [
        ([token, "data"], [token, token]),
        ([token, other], [other, token]),
        ([token, token], [token, "data"]),
        ([token, bare], [token, "data"]),
        ([token, "data"], [bare, token]),
        ([bare, token], [token, bare]),
    ] {
        let volumes = volumes.map(|name| json!({ "name": name, "projected": {} }));
        let mounts = mounts.map(|name| json!({ "name": name, "mountPath": "/a" }));
        let containers = [json!({ "name": "c", "volumeMounts": mounts })];
        let spec = json!({ "nodeName": "n", "volumes": volumes, "containers": containers });
        let json =
            json!({ "metadata": { "name": "p" }, "spec": spec, "status": { "phase": "Pending" } });
        let upstream: core::Pod = serde_json::from_value(json.clone()).unwrap();
        let ours = Pod::kind().restore(json).unwrap();
        assert_eq!(ours.stored_form(), serde_json::to_string(&upstream).unwrap());
    }
}

#[test]
fn any_step_can_be_reached_after_snapshots_have_been_dropped() {
    let map = |step: u64| json!({ "metadata": { "labels": { "step": step.to_string() } } });
    let mut timeline = timeline();
    send::<ConfigMap>(&mut timeline, Verb::Create, map(1));
    for step in 2..=17_000 {
        send::<ConfigMap>(&mut timeline, |json| Verb::Replace(Part::Whole, json), map(step));
    }
    for step in [16_999, 1_000, 999, 700, 3_000, 1_001, 1, 17_000] {
        timeline.seek(step);
        let view = timeline.view();
        let stored = view.objects.find::<ConfigMap>("default", "it").unwrap();
        assert_eq!(stored.labels()["step"], step.to_string());
        let shown = view.steps.iter().rev().take(50).map(|step| step.number);
        assert!(shown.eq((1..=step).rev().take(50)));
    }
}
