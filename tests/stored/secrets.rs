//! No file for others holds a value that was given to a Secret.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use tempfile::tempdir;

use super::{folder_with, kubeloop, read, rows, script, succeed};

/// With whatever a recording has compressed.
fn all_of(folder: &Path, name: &str) -> String {
    let unpack = |line: &str| super::unpack(&serde_json::from_str(line).ok()?);
    read(folder, name).lines().map(|line| unpack(line).unwrap_or(line.into())).collect()
}

/// Every value of these tests has `Qz9` in it, three times in a row where it is long.
#[track_caller]
fn assert_clean(folder: &Path, name: &str) {
    let text = all_of(folder, name);
    for mark in ["Qz9", "z9Q", "9Qz"]
        .map(|own| BASE64_STANDARD.encode(own))
        .into_iter()
        .chain(["Qz9".into(), "902817".into()])
    {
        let found = text
            .find(&mark)
            .map(|at| &text[text.floor_char_boundary(at.saturating_sub(200))..at + 3]);
        assert_eq!(found, None, "{name}");
    }
}

const EVERY_WAY: &str = r#"
kubectl create secret generic a --from-literal=pw=Qz9Qz9Qz9a --from-literal short=Qz9 --from-literal='odd=Qz9 "<é>'"'"'\ Qz9' --from-literal=user=nginx
kubectl create secret docker-registry r --docker-username=me --docker-password=Qz9Qz9Qz9r
kubectl create secret generic f --from-file=key.pem --from-env-file=env
kubectl apply -f secret.yaml
kubectl get secret m -o yaml | kubectl replace -f -
kubectl patch secret m -p '{"stringData":{"c":"Qz9Qz9Qz9c"}}'
kubectl patch secret m --type=merge --patch='stringData: {d: Qz9Qz9Qz9d}'
kubectl patch secret m --type=json -p '[{"op":"add","path":"/data/e","value":"UXo5UXo5UXo5ZQ=="}]'
kubectl patch secret m -p '{"data":{"bad":"Qz9-not-base64"}}'
kubectl patch secret m -p '{"stringData":{"pin":902817}}'
kubectl patch secret m -p '{"stringdata":{"slip":"Qz9s"}}'
kubectl create secret generic a --from-literal=pw=Qz9Qz9Qz9twice
kubectl create deployment web --image=nginx:1.27 --replicas=3
kubectl set env deployment/web --from=secret/a
kubectl set env deployment/web URL=postgres://me:Qz9Qz9Qz9a@db
settle
COPY=$(kubectl exec deploy/web -- printenv PW)
kubectl annotate deployment web copy=$COPY
kubectl create configmap c --from-literal=name=$COPY --from-literal=encoded=$(kubectl get secret a -o jsonpath='{.data.pw}')
kubectl create secret generic u --from-literal=pw=Qz9@Qz9/u
kubectl create configmap u --from-literal=query=pw=Qz9%40Qz9%2Fu --from-literal=api-token=Qz9Qz9Qz9t --from-literal=url=redis://:Qz9Qz9Qz9v@cache
kubectl run db --image=postgres:16 --env=POSTGRES_PASSWORD=Qz9Qz9Qz9w
kubectl run talker --image=busybox --restart=Never -- echo $COPY
addon application-crd gitops-agent | kubectl apply -f -
git commit -m "Add Qz9Qz9Qz9b" secret.yaml
kubectl apply -f application.yaml
controller load leak.rhai
sleep 20
kubectl delete $(kubectl get pods -l app=web -o name | head -1)
settle
"#;

fn folder_of_secrets() -> tempfile::TempDir {
    let folder = tempdir().unwrap();
    let files = [
        ("key.pem", "-----BEGIN-----\nQz9Qz9Qz9Qz9Qz9Qz9\n-----END-----\n"),
        ("env", "TOKEN=Qz9Qz9Qz9e\n"),
        (
            "secret.yaml",
            "apiVersion: v1\nkind: Secret\nmetadata: {name: m}\ndata:\n  a: UXo5UXo5UXo5 # Qz9Qz9Qz9\nstringData:\n  b: Qz9Qz9Qz9b\n  text: |\n    Qz9 one\n    Qz9 two\n",
        ),
        (
            "application.yaml",
            "apiVersion: kubeloop.example/v1\nkind: Application\nmetadata: {name: all}\nspec: {}\n",
        ),
        (
            "leak.rhai",
            r#"const KIND = "Deployment"; fn reconcile(own) { if owned("Secret").len() + expecting() == 0 {
                create(#{ kind: "Secret", stringData: #{ made: "Qz9Qz9Qz9rhai" } }); observe("made Qz9Qz9Qz9rhai"); } }"#,
        ),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn a_recording_has_stand_ins_and_plays_the_same() {
    let folder = folder_of_secrets();
    let at = folder.path();
    let state = "echo @; kubectl get secrets,applications; kubectl get pods -o custom-columns=:.metadata.name,:.spec.nodeName,:..image";
    let (_, lived) =
        kubeloop(at, &["run", "--keep-going", "-"], &format!("{EVERY_WAY}save it.jsonl; {state}"));
    assert_eq!(lived.matches("rror").count() + lived.matches("is invalid").count(), 3, "{lived}");
    assert_clean(at, "it.jsonl");
    assert!(
        succeed(at, &["replay", "--check", "it.jsonl"], "").contains("plays as it was recorded")
    );
    let loaded = script(at, &format!("load it.jsonl; {state}"));
    assert_eq!(loaded.rsplit_once("@\n").unwrap().1, lived.rsplit_once("@\n").unwrap().1);
    let seen = script(
        at,
        "load it.jsonl; kubectl exec deploy/web -- printenv PW; kubectl logs talker; save again.jsonl",
    );
    assert_eq!(seen, "stand-in-002\nstand-in-002\n");
    assert_eq!(
        read(at, "again.jsonl").matches("stand-in-002").count(),
        read(at, "it.jsonl").matches("stand-in-002").count()
    );
}

#[test]
fn a_value_whose_form_is_checked_keeps_its_form() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    fs::write(at.join("config"), "{\n  \"auths\": {\"hub\": {\"auth\": \"Qz9Qz9Qz9a\"}}\n}\n")
        .unwrap();
    fs::write(at.join("pem"), "-----BEGIN KEY-----\nQz9Qz9Qz9Qz9Qz9Qz9\n-----END KEY-----\n")
        .unwrap();
    let commands = r#"kubectl create secret generic a --type=kubernetes.io/dockerconfigjson --from-file=.dockerconfigjson=config
        kubectl create secret generic b --type=kubernetes.io/dockercfg --from-literal='.dockercfg={}'
        kubectl create secret generic c --type=kubernetes.io/tls --from-file=tls.crt=pem --from-file=tls.key=pem
        kubectl create configmap copy --from-file=config --dry-run=client -o yaml | kubectl apply -f -
        kubectl create secret generic d --type=kubernetes.io/dockercfg --from-literal=.dockercfg=Qz9Qz9Qz9d || true
        save it.jsonl"#;
    script(at, commands);
    script(at, "load it.jsonl; save again.jsonl");
    for name in ["it.jsonl", "again.jsonl"] {
        assert_clean(at, name);
        succeed(at, &["replay", "--check", name], "");
        let show = "kubectl get configmap copy -o jsonpath='{.data.config}'";
        assert_eq!(script(at, &format!("load {name}; {show}")).trim(), r#"{"stand-in-001":0}"#);
    }
}

#[test]
fn an_ordinary_word_goes_where_it_is_a_password_and_stays_where_it_is_not() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    let manifest = "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: nginx, env: [{name: DB_PASS, value: '47110'}]}]}}";
    fs::write(at.join("pod.yaml"), manifest).unwrap();
    let commands = r#"kubectl create secret generic s --from-literal=pin=47110 --from-literal=pw=postgres --from-literal=on=true
        kubectl create deployment db --image=postgres:16
        kubectl set env deployment/db POSTGRES_PASSWORD=postgres USE_TOKEN=true URL=redis://me:47110@cache
        kubectl apply -f pod.yaml
        kubectl create configmap c --from-literal=encoded=NDcxMTA= --from-literal='conf=password: "47110"'
        kubectl patch configmap c -p '{"data":{"api_key":"47110"}}'
        kubectl run client --image=busybox --restart=Never -- echo --password 47110 -p47110 -u me:47110
        sleep 10
        kubectl exec p -- sh -c 'PGPASSWORD=47110 true'
        kubectl set env pod/p DB_PASS=other || true
        save it.jsonl"#;
    script(at, commands);
    let text = all_of(at, "it.jsonl");
    for leak in ["47110", "NDcxMTA", "=postgres ", r#""value":"postgres""#] {
        assert_eq!(text.find(leak).map(|at| &text[at - 99..at + 9]), None);
    }
    succeed(at, &["replay", "--check", "it.jsonl"], "");
    let seen = script(at, "load it.jsonl; kubectl get deploy db -o jsonpath='{..image} {..value}'");
    assert_eq!(seen.trim(), "postgres:16 stand-in-003 true redis://me:stand-in-002@cache");
}

#[test]
fn the_autosave_keeps_the_values_and_a_film_of_it_does_not() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    succeed(at, &["--plain"], "create secret generic s --from-literal=pw=Qz9Qz9Qz9\n");
    let resumed = succeed(at, &["--plain", "--resume"], "get secret s -o jsonpath={.data.pw}\n");
    assert!(resumed.contains("UXo5UXo5UXo5"));
    let run = fs::read_dir(at.join("home/runs")).unwrap().next().unwrap().unwrap().path();
    for name in ["it.svg", "it.cast"] {
        succeed(
            at,
            &["export", run.to_str().unwrap(), name, "--size=200x40", "--select=secret/s"],
            "",
        );
        assert!(read(at, name).contains("stand-in-001"));
        assert_clean(at, name);
    }
}

#[test]
fn what_the_first_release_stored_is_cleaned_on_its_way_to_others() {
    let folder =
        folder_with(&["samples/released/secret.jsonl", "samples/released/secret.kubeloop.json"]);
    let at = folder.path();
    script(at, "load secret.jsonl; save now.jsonl");
    succeed(at, &["export", "secret.jsonl", "now.cast", "--size=200x40"], "");
    succeed(at, &["progress", "import", "secret.kubeloop.json"], "");
    succeed(at, &["progress", "export", "--name", "A", "now.json"], "");
    for name in ["now.jsonl", "now.cast", "now.json"] {
        assert!(read(at, name).contains("stand-in-001"), "{name}");
        assert_clean(at, name);
    }
    succeed(at, &["grade", "now.json"], "");
    assert_eq!(rows(at, "grades.csv")[0]["who-comes-back"], "passed");
}

#[test]
fn a_hand_in_has_stand_ins_and_is_graded_the_same() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    let ending = "create secret generic s --from-literal=pw=Qz9Qz9Qz9 --from-literal=short=Qz9
get secret s -o yaml > s.yaml\necho Qz9 > note.txt
create secret generic never --from-literal=pw=Qz9Qz9Qz9n --dry-run=client -o yaml > never.yaml
set env deployment/web PW=Qz9Qz9Qz9\nx\ndelete deployment web";
    super::take_the_first_lesson(at, 3, 1, ending);
    succeed(at, &["progress", "export", "--name", "A"], "");
    assert!(read(at, "A.kubeloop.json").contains("never.yaml"));
    assert_clean(at, "A.kubeloop.json");
    assert_clean(at, "home/progress.json");
    succeed(at, &["grade", "A.kubeloop.json"], "");
    let row = &rows(at, "grades.csv")[0];
    assert_eq!([&row["who-comes-back"], &row["check"]], ["passed", "reproduced"]);
}
