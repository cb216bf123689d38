//! What the action keys send to a cluster that is newer than 1.34, or busy.

use serde_json::{Value, json};

use super::mock::{Mock, Refusal};
use super::terminal::Terminal;

/// `field` is one that 1.34 does not know.
fn template(field: &str) -> Value {
    let container = json!({ "name": "app", "image": "nginx:1", field: 1 });
    json!({ "metadata": { "labels": { "app": "web" } }, "spec": { "containers": [container], field: { "a": 2 } } })
}

fn object(name: &str, mut rest: Value) -> Value {
    json_patch::merge(
        &mut rest,
        &json!({ "metadata": { "name": name, "uid": name, "namespace": "shop" } }),
    );
    rest
}

/// A workload whose two revisions differ only in fields that 1.34 does not know.
fn with_revisions(kind: &str, plural: &'static str) -> Mock {
    let spec = |template| json!({ "replicas": 1, "selector": { "matchLabels": { "app": "web" } }, "template": template });
    let metadata = |number: u32, field: &str| {
        json!({
            "labels": { "app": "web" },
            "annotations": { "deployment.kubernetes.io/revision": number.to_string(), field: "note" },
        })
    };
    let workload = json!({ "metadata": metadata(2, "second"), "spec": spec(template("second")) });
    let mut objects = vec![(plural, object("web", workload))];
    for (number, field) in [(2, "second"), (1, "first")] {
        let (mut revision, mut template) =
            (json!({ "metadata": metadata(number, field) }), template(field));
        revision["metadata"]["ownerReferences"] = json!([{ "apiVersion": "apps/v1", "kind": kind, "name": "web", "uid": "web", "controller": true }]);
        let plural = if kind == "Deployment" {
            template["metadata"]["labels"]["pod-template-hash"] = field.into();
            revision["spec"] = spec(template);
            "replicasets"
        } else {
            template["$patch"] = "replace".into();
            revision["revision"] = number.into();
            revision["data"] = json!({ "spec": { "template": template } });
            "controllerrevisions"
        };
        objects.push((plural, object(&format!("web-{field}"), revision)));
    }
    let mock = Mock::plain();
    mock.state().objects = objects;
    mock
}

fn open(mock: &Mock) -> Terminal {
    let mut terminal = mock.screen(&["--allow-writes"]);
    terminal.expect("● live");
    terminal
}

/// Presses the keys and agrees.
fn order(mock: &Mock, keys: &str, outcome: &str) {
    let mut terminal = open(mock);
    terminal.press(keys, "Press y");
    terminal.press("y", outcome);
}

#[test]
fn undo_gives_a_deployment_the_earlier_template_as_the_server_has_it() {
    let mock = with_revisions("Deployment", "deployments");
    order(&mock, "u", "Done: ");
    let (patch, mut web) = (mock.received("PATCH ").remove(0), mock.state().objects[0].1.clone());
    assert!(patch.head.contains("/deployments/web?") && patch.head.contains("json-patch+json"));
    json_patch::patch(&mut web, &serde_json::from_value::<json_patch::Patch>(patch.body).unwrap())
        .unwrap();
    assert_eq!(web["spec"]["template"], template("first"));
    let annotations = json!({ "deployment.kubernetes.io/revision": "2", "first": "note" });
    assert_eq!(web["metadata"]["annotations"], annotations);
}

#[test]
fn undo_gives_the_other_workloads_the_stored_patch() {
    for (kind, plural) in [("StatefulSet", "statefulsets"), ("DaemonSet", "daemonsets")] {
        let mock = with_revisions(kind, plural);
        order(&mock, "u", "Done: ");
        let (patch, mut expected) = (mock.received("PATCH ").remove(0), template("first"));
        assert!(
            patch.head.contains(&format!("/{plural}/web?")) && patch.head.contains("strategic")
        );
        expected["$patch"] = "replace".into();
        assert_eq!(patch.body, json!({ "spec": { "template": expected } }));
    }
}

#[test]
fn undo_sends_nothing_if_the_workload_has_changed_under_the_question() {
    for (change, words) in [
        (json!({ "metadata": { "uid": "namesake" } }), "gone"),
        (json!({ "spec": { "paused": true } }), "paused"),
    ] {
        let mock = with_revisions("Deployment", "deployments");
        let mut terminal = open(&mock);
        terminal.press("u", "Press y");
        json_patch::merge(&mut mock.state().objects[0].1, &change);
        terminal.press("y", words);
        assert!(mock.received("PATCH ").is_empty());
    }
}

#[test]
fn the_other_keys_name_only_what_they_change() {
    let mock = with_revisions("Deployment", "deployments");
    let mut pod = object("web-1", template("second"));
    pod["metadata"]["ownerReferences"] = json!([{ "apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web-second", "uid": "web-second", "controller": true }]);
    mock.state().objects.push(("pods", pod));
    for keys in ["+", "inginx:2\r", "b"] {
        order(&mock, keys, "Done: ");
    }
    let containers = json!({
        "$setElementOrder/containers": [{ "name": "app" }],
        "containers": [{ "name": "app", "image": "nginx:2" }],
    });
    let [scale, image, label] = &mock.received("PATCH ")[..] else { panic!("not three patches") };
    assert_eq!(scale.body, json!({ "spec": { "replicas": 2 } }));
    assert_eq!(image.body, json!({ "spec": { "template": { "spec": containers } } }));
    assert_eq!(label.body, json!({ "metadata": { "labels": { "app": "web-broken" } } }));
    assert!(image.head.contains("strategic-merge-patch"));
}

#[test]
fn a_write_is_repeated_only_if_the_server_says_that_it_was_not_carried_out() {
    for (code, outcome, attempts) in
        [(429, "Done: ", 3), (503, "Done: ", 3), (500, "says", 1), (504, "says", 1)]
    {
        let mock = Mock::plain();
        mock.state().refusals = vec![Refusal::for_now("PATCH ", code, 2)];
        order(&mock, "+", outcome);
        let bodies = Vec::from_iter(mock.received("PATCH ").into_iter().map(|own| own.body));
        assert_eq!(bodies, vec![json!({ "spec": { "replicas": 2 } }); attempts], "{code}");
    }
}

#[test]
fn a_write_that_is_cut_off_is_reported_and_not_sent_again() {
    let mock = Mock::plain();
    mock.state().refusals =
        vec![Refusal { retry_after: Some(60), ..Refusal::always("PATCH ", 429) }];
    let mut terminal = open(&mock);
    terminal.press("+", "Press y");
    terminal.press("y", "● live");
    terminal.wait_for("write", |_| !mock.received("PATCH ").is_empty());
    mock.state().refusals = vec![Refusal::for_now("watch=true", 400, 1)];
    terminal.expect("lost before the answer came");
    terminal.expect("● live");
    assert_eq!(mock.received("PATCH ").len(), 1);
}
