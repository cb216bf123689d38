//! What saves memory or time must save it, and must not show.

use k8s_openapi::api::apps::v1::ReplicaSet;
use k8s_openapi::api::core::v1::{self as core, ConfigMap};
use serde_json::{Value, json};

use api::json_text::merge_patch;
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

#[test]
fn keys_sort_by_namespace_and_name_however_long_those_are() {
    let texts = [0, 1, 7, 8, 14, 15, 16, 22, 23, 24, 29, 30, 31, 32, 40]
        .map(|length| ["", "-", "a", "z"].map(|end| "m".repeat(length) + end));
    let texts = Vec::from_iter(texts.iter().flatten());
    let pairs =
        texts.iter().step_by(5).flat_map(|first| texts.iter().map(move |name| (first, name)));
    let keys = Vec::from_iter(pairs.map(|it| (Key::new(Pod::kind(), it.0, it.1), it)));
    for (key, parts) in &keys {
        for (other, other_parts) in &keys {
            assert_eq!(key.cmp(other), parts.cmp(other_parts), "{parts:?} {other_parts:?}");
        }
    }
}

#[test]
fn a_patch_that_is_made_from_the_text_is_the_smallest_that_gives_the_new_version() {
    let versions = [
        json!({}),
        json!({ "a": 1, "b": { "c": [1, { "d": "}" }], "e": "x" } }),
        json!({ "a": 10, "b": { "c": [1, { "d": "}" }], "e": "x\"," } }),
        json!({ "a": {}, "b": { "e": "\\" }, "b\"\\": "{\"a\":[", "é": "," }),
        json!({ "a": { "": {} }, "b": [], "é": -1.5e30 }),
    ];
    for old in &versions {
        for new in &versions {
            let patch = merge_patch(&old.to_string(), &new.to_string());
            let mut patched = old.clone();
            json_patch::merge(&mut patched, &serde_json::from_str(&patch).unwrap());
            assert_eq!((&patched, patch == "{}"), (new, old == new), "{patch}");
        }
    }
    let [old, new] = [&versions[1], &versions[2]].map(Value::to_string);
    assert_eq!(merge_patch(&old, &new), r#"{"a":10,"b":{"e":"x\","}}"#);
}
