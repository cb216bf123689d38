//! Who gets in, how much, and what a refusal says.

use std::fs;
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use kube::Client;
use serde_json::json;
use tempfile::tempdir;

use super::common::kubeloop;
use super::{APPLY, JSON, MAPS, Served, WEB, call, config, eventually, get};

#[tokio::test]
async fn only_the_token_of_this_run_gets_in_and_only_over_tls() {
    let (served, other) = (Served::after(""), Served::after(""));
    let (own, others) = (config(&served.kubeconfig()).await, config(&other.kubeconfig()).await);
    assert_eq!(own.cluster_url.host(), Some("127.0.0.1"));
    for auth_info in [Default::default(), others.auth_info] {
        let mut config = own.clone();
        config.auth_info = auth_info;
        let stranger = Client::try_from(config).unwrap();
        for path in [MAPS, "/version", "/nothing"] {
            assert_eq!(get(&stranger, path).await["code"], 401);
        }
    }
    let mut misled = own.clone();
    misled.root_cert = others.root_cert;
    assert!(Client::try_from(misled).unwrap().apiserver_version().await.is_err());

    let (mut plain, mut answer) =
        (TcpStream::connect(own.cluster_url.authority().unwrap().as_str()).unwrap(), Vec::new());
    plain.write_all(b"GET /version HTTP/1.1\r\n\r\n").unwrap();
    let _ = plain.read_to_end(&mut answer);
    assert!(!answer.starts_with(b"HTTP"));
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&fs::metadata(served.kubeconfig()).unwrap()) & 0o777,
        0o600
    );
}

#[tokio::test]
async fn one_connection_too_many_is_closed_at_once() {
    let served = Served::after("");
    let address = config(&served.kubeconfig()).await.cluster_url.authority().unwrap().to_string();
    let idle = Vec::from_iter((0..256).map(|_| TcpStream::connect(&address).unwrap()));
    let client = served.client().await;
    assert!(client.apiserver_version().await.is_err());
    drop(idle);
    eventually("room again", async || client.apiserver_version().await.is_ok()).await;
}

#[tokio::test]
async fn a_refusal_is_a_status_that_names_its_cause() {
    let mut served = Served::with_web();
    let client = served.client().await;
    let cases = [
        (format!("GET {MAPS}/a"), JSON, "", 404, r#"configmaps "a" not found"#),
        ("GET /apis/nothing/v1/things".into(), JSON, "", 404, "could not find"),
        ("GET /".into(), JSON, "", 404, "could not find"),
        (format!("GET {MAPS}?limit=many"), JSON, "", 400, "limit"),
        (format!("GET {MAPS}?labelSelector=a%20in"), JSON, "", 400, "unable to parse requirement"),
        (format!("GET {MAPS}?fieldSelector=a%3Db"), JSON, "", 400, "not a known field selector"),
        (format!("GET {MAPS}?continue=x"), JSON, "", 400, "continue token"),
        (format!("GET {MAPS}/%ff"), JSON, "", 400, "UTF-8"),
        (format!("GET {MAPS}"), "text/html;as=Table", "", 406, "media types"),
        (format!("POST {MAPS}"), "text/plain", "{}", 415, "unknown format"),
        (format!("POST {MAPS}"), JSON, "[1]", 400, "unrecognized"),
        (format!("POST {MAPS}"), JSON, r#"{"metadata":1}"#, 400, "unrecognized"),
        (
            format!("POST {MAPS}"),
            JSON,
            r#"{"metadata":{"name":"a","namespace":"x"}}"#,
            400,
            "namespace of the provided object",
        ),
        (
            format!("POST {MAPS}?fieldValidation=Strict"),
            JSON,
            r#"{"x":1}"#,
            400,
            r#"unknown field "x""#,
        ),
        (format!("POST {WEB}"), JSON, "{}", 405, "does not allow"),
        (format!("PATCH {WEB}"), APPLY, "{}", 422, "fieldManager"),
        (
            format!("PATCH {WEB}?fieldManager=m"),
            APPLY,
            "spec: {x: 1}",
            500,
            ".spec.x: field not declared in schema",
        ),
        (format!("PATCH {WEB}"), "application/merge-patch+json", r#"{"metadata":7}"#, 422, "patch"),
        (
            format!("PATCH {WEB}/scale"),
            "application/merge-patch+json",
            r#"{"metadata":7,"spec":[]}"#,
            422,
            "patch",
        ),
        (
            format!("DELETE {WEB}"),
            JSON,
            r#"{"preconditions":{"resourceVersion":"1"}}"#,
            409,
            "precondition",
        ),
        (
            "POST /api/v1/namespaces/default/pods/p/portforward".into(),
            JSON,
            "",
            400,
            "pods/portforward is valid Kubernetes, but kubeloop does not simulate it",
        ),
    ];
    for (line, media_type, body, wanted, words) in cases {
        let (code, status) = call(&client, &line, media_type, body).await;
        assert_eq!(
            (code, &status["code"], &status["kind"]),
            (wanted, &json!(wanted), &json!("Status")),
            "{line} {body}: {status}"
        );
        assert!(status["message"].as_str().unwrap().contains(words), "{line}: {status}");
    }
    let (_, invalid) =
        call(&client, &format!("POST {MAPS}"), JSON, r#"{"metadata":{"name":"A"}}"#).await;
    assert_eq!(
        [&invalid["details"]["kind"], &invalid["details"]["causes"][0]["field"]],
        ["ConfigMap", "metadata.name"]
    );

    // Only the head is sent, so the refusal comes before the body would. That spoils the
    // connection, so it is one of its own.
    let huge = hyper::Request::post(MAPS)
        .header("content-length", (3 << 20) + 1)
        .body(kube::client::Body::empty())
        .unwrap();
    assert_eq!(served.client().await.send(huge).await.unwrap().status(), 413);
    served.run("fault stop apiserver");
    assert_eq!(get(&client, WEB).await["code"], 503);
}

#[test]
fn a_port_in_use_and_a_file_of_someone_elses_are_clear_errors() {
    let (folder, taken) = (tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    let (status, output) = kubeloop(folder.path(), &["serve", "--port", &port], "");
    assert!(status == 2 && output.contains(&format!("cannot listen on port {port}")), "{output}");
    assert!(!folder.path().join("home").exists());

    let theirs = "clusters: [{name: kubeloop}, {name: work}]\nusers: [{name: kubeloop}]\n";
    fs::write(folder.path().join("theirs"), theirs).unwrap();
    for path in ["theirs", ".kube/config"] {
        let (status, output) = kubeloop(folder.path(), &["serve", "--write-kubeconfig", path], "");
        assert!(status == 2 && output.contains("was left alone"), "{output}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("theirs")).unwrap(), theirs);
    assert!(!folder.path().join(".kube").exists());
}
