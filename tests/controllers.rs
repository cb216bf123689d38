//! Controllers of one's own, the add-ons and `why`, through the real binary.

mod common;

use std::fs;

use tempfile::tempdir;

const RIGHT: &str = include_str!("../assets/controllers/garden.rhai");
const PLANT: &str =
    r#"create(#{ kind: "Pod", spec: #{ containers: [#{ name: "plant", image: "tulip:1" }] } });"#;
const GARDEN: &str = concat!(
    "addon garden-crd | kubectl apply -f - >/dev/null\nkubectl apply -f - >/dev/null <<END\n",
    include_str!("../assets/demos/garden.yaml"),
    "END\n"
);

fn beside(script: &str, args: &[&str], input: &str) -> (i32, String) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("my.rhai"), script).unwrap();
    common::kubeloop(folder.path(), args, input)
}

fn run(script: &str) -> String {
    beside(RIGHT, &["run", "--keep-going", "-"], script).1
}

/// The claims that fail, and all that was printed.
fn check(script: &str) -> (Vec<String>, String) {
    let (status, output) = beside(script, &["controller", "check", "my.rhai", "--seeds=4"], "");
    let failed = Vec::from_iter(
        output.lines().filter_map(|line| Some(line.strip_prefix("FAIL  ")?.to_owned())),
    );
    assert_eq!(status, i32::from(!failed.is_empty()), "{output}");
    (failed, output)
}

fn changed(from: &str, to: &str) -> String {
    assert!(RIGHT.contains(from));
    RIGHT.replace(from, to)
}

#[test]
fn check_passes_a_right_script_however_it_was_saved() {
    let (failed, output) = check(&format!("\u{feff}{}", RIGHT.replace('\n', "\r\n")));
    assert!(failed.is_empty() && output.contains("It passed all"), "{output}");
}

#[test]
fn check_fails_a_script_whose_pods_cannot_run() {
    for (image, status) in
        [("tulip:1-missing", "Image"), ("Tulip", "InvalidImageName"), ("tulip:1-crash", "")]
    {
        let (failed, output) = check(&changed("tulip:1", image));
        assert_eq!(failed, ["converges"], "{output}");
        assert!(output.split_once("does not run: ").unwrap().1.contains(status), "{output}");
    }
}

#[test]
fn check_fails_a_script_that_replants_for_each_event_and_its_run_replays() {
    let script = format!(
        r#"const KIND = "Garden";
        fn reconcile(garden, events) {{
            let pods = owned("Pod").filter(|pod| pod.is_active());
            if garden.status.observedGeneration != garden.metadata.generation {{
                for n in pods.len()..garden.spec.plants {{ {PLANT} }}
                for n in garden.spec.plants..pods.len() {{ delete(pods[n]); }}
            }} else {{
                for event in events.filter(|own| own.type == "DELETED" && pods.len() < garden.spec.plants) {{ {PLANT} }}
            }}
            set_status(#{{ plants: pods.len(), observedGeneration: garden.metadata.generation }});
        }}"#
    );
    let (failed, output) = check(&script);
    assert_eq!(failed, ["converges", "survives a restart"], "{output}");
    assert!(
        output.contains(
            "hears every event twice:\n        garden/bed ends with 4 pods, and should have 3"
        ),
        "{output}"
    );
    assert!(
        output.contains("while it is stopped:\n        garden/bed ends with 2 pods"),
        "{output}"
    );

    let replay = &output[output.find("\n# ").unwrap()..];
    assert_eq!(replay.matches("kubectl delete").count(), 1);
    let (_, replayed) = beside(&script, &["run", "--keep-going", "-"], replay);
    assert_eq!(
        replayed.lines().filter(|line| line.starts_with("pod/bed-")).count(),
        4,
        "{replayed}"
    );
}

#[test]
fn check_fails_a_script_that_takes_a_lock_that_a_crash_leaves_behind() {
    let script = format!(
        r#"const KIND = "Garden";
        fn reconcile(garden) {{
            if expecting() > 0 {{ return; }}
            let pods = owned("Pod").filter(|pod| pod.is_active());
            let locks = owned("ConfigMap");
            if pods.len() < garden.spec.plants && locks.is_empty() {{
                create(#{{ kind: "ConfigMap" }});
                for n in pods.len()..garden.spec.plants {{ {PLANT} }}
                return;
            }}
            if pods.len() >= garden.spec.plants {{ for lock in locks {{ delete(lock); }} }}
            for n in garden.spec.plants..pods.len() {{ delete(pods[n]); }}
            set_status(#{{ plants: pods.len(), observedGeneration: garden.metadata.generation }});
        }}"#
    );
    let (failed, output) = check(&script);
    assert!(
        failed.contains(&"survives a restart".into())
            && output.contains("it crashes between two writes"),
        "{output}"
    );
}

#[test]
fn check_fails_a_script_that_writes_on_every_resync() {
    let script = changed(
        "fn reconcile(garden) {",
        "fn reconcile(garden, events) {\n    let own = events.filter(|e| e.object.metadata.resourceVersion != garden.metadata.resourceVersion);\n    if own.len() > 2 { patch(garden, #{ metadata: #{ annotations: #{ seen: garden.metadata.resourceVersion } } }); }",
    );
    let (failed, output) = check(&script);
    assert_eq!(failed, ["is idempotent"], "{output}");
    assert!(output.contains("another pass would still change garden bed: annotations"), "{output}");
}

#[test]
fn check_fails_a_script_that_reports_the_wish_or_writes_the_spec() {
    let (failed, output) = check(&changed("plants: has,", "plants: wants,"));
    assert_eq!(failed, ["keeps to status"], "{output}");
    assert!(output.contains("the status says 3, and there are 2"), "{output}");
    let (_, output) = check(&changed(
        "// Report what was seen.",
        "if wants > 4 { patch(garden, #{ spec: #{ plants: 4 } }); }",
    ));
    assert!(
        output.contains("it writes the spec, which is the user's: change garden bed: plants 5 → 4"),
        "{output}"
    );
}

#[test]
fn a_mistake_stops_the_pass_with_its_line_and_cause() {
    let cases = [
        ("loop {}", "my.rhai:3: the pass was stopped after 50000 operations"),
        (&format!("loop {{ {PLANT} }}"), "my.rhai:3: bed would own more than 200 objects"),
        (PLANT, "my.rhai:3: bed would own more than 200 objects"),
        (
            "set_status(#{ plants: (garden.status.plants ?? 0) + 1 });",
            "my.rhai:3: it has made 500 writes",
        ),
        ("reconcile(garden);", "Stack overflow"),
        ("let text = \"ab\"; loop { text += text; }", "my.rhai:3: Length of string too large"),
        (
            "let nest = #{}; for n in 0..99 { nest = #{ a: nest }; } create(nest);",
            "my.rhai:3: it nests deeper",
        ),
        ("sleep(60);", "my.rhai:3: a pass cannot sleep"),
        ("timestamp();", "my.rhai:3: Function not found: timestamp"),
        ("owned(\"Plant\");", "my.rhai:3: there is no kind Plant"),
        ("throw \"\\x1b[2J\";", "my.rhai:3: ^["),
        ("create(#{ kind: \"Garden\" });", "my.rhai:3: a script cannot create a Garden"),
    ];
    for (body, cause) in cases {
        let script = format!("const KIND = \"Garden\";\nfn reconcile(garden) {{\n{body}\n}}");
        let commands = format!(
            "{GARDEN}controller load my.rhai\nsleep 5\nkubectl get events --field-selector reason=ScriptError"
        );
        let (status, output) = beside(&script, &["run", "-"], &commands);
        assert!(status == 0 && output.contains(cause), "{body}\n{output}");
    }
}

#[test]
fn a_script_that_cannot_be_a_controller_is_refused() {
    let cases = [
        (
            "const KIND = \"Garden\";\nfn reconcile(garden) {\n let = 3;\n}",
            "my.rhai:3: Expecting name of a variable",
        ),
        ("fn reconcile(garden) {}", "my.rhai: it must say what it reconciles"),
        ("const KIND = \"Garden\";", "my.rhai: it needs fn reconcile"),
        ("let count = 0;", "my.rhai: a script remembers nothing between passes, so count"),
        ("import \"other\";", "my.rhai:1: "),
        ("loop {}", "the pass was stopped"),
        (
            "const KIND = \"Bed\";\nfn reconcile(bed) {}",
            "my.rhai reconciles Bed, and there is none",
        ),
    ];
    for (script, cause) in cases {
        let (status, output) = beside(script, &["controller", "check", "my.rhai"], "");
        assert!(status == 2 && output.contains(cause), "{script}\n{output}");
    }
}

#[test]
fn a_lost_event_is_found_by_listing_and_not_by_a_resync() {
    let count = "kubectl get pods --no-headers | wc -l";
    let output = run(&format!(
        "kubectl create deployment web --image=nginx --replicas=3 >/dev/null; settle
        fault drop replicaset 30; kubectl delete $(kubectl get pods -o name | head -1) >/dev/null
        resync replicaset; sleep 20; {count}; sleep 15; {count}"
    ));
    assert_eq!(output, "2\n3\n");
}

#[test]
fn containers_restart_while_the_api_server_is_away() {
    let output = run(
        "kubectl run solo --image=nginx >/dev/null; kubectl run once --image=busybox --restart=Never -- sleep 10 >/dev/null; settle
        fault stop apiserver; kubectl get pods; fault crash solo; sleep 30; fault start apiserver; settle
        kubectl get pods -o custom-columns=:status.phase,:status.containerStatuses[0].restartCount --no-headers",
    );
    let refusal = "The connection to the server 127.0.0.1:6443 was refused - did you specify the right host or port?";
    assert_eq!(output, format!("{refusal}\nSucceeded   0\nRunning     1\n"));
}

#[test]
fn a_database_waits_for_its_operator() {
    let output = run(&format!(
        "addon database-crd database-operator | kubectl apply -f - >/dev/null; settle
        kubectl apply -f - >/dev/null <<END\n{}END
        settle; kubectl get statefulset,service,secret -l database -o name; kubectl get db orders -o jsonpath='{{.status.phase}}{{\"\\n\"}}'
        kubectl scale deploy/database-operator -n operators --replicas=0 >/dev/null; settle
        kubectl delete db orders --wait=false >/dev/null; sleep 60; why db/orders | head -3
        kubectl scale deploy/database-operator -n operators --replicas=1 >/dev/null; settle
        kubectl get db,statefulset,secret,pvc",
        include_str!("../assets/demos/operator.yaml")
    ));
    insta::assert_snapshot!(output);
}

#[test]
fn git_prunes_ignores_and_reverts() {
    let output = run(
        "addon application-crd gitops-agent | kubectl apply -f - >/dev/null; settle
        kubectl create deployment web --image=nginx --replicas=2 --dry-run=client -o yaml | git commit -m web web.yaml
        kubectl create configmap notes --dry-run=client -o yaml | git commit -m notes notes.yaml
        echo '{apiVersion: kubeloop.example/v1, kind: Application, metadata: {name: all}, spec: {selfHeal: true, ignore: [/spec/replicas]}}' | kubectl apply -f -
        settle; kubectl scale deploy/web --replicas=5; git rm notes.yaml; sleep 20
        kubectl get deploy/web cm/notes -o name; kubectl get app all -o jsonpath='{.status.differences}{\"\\n\"}'
        kubectl patch app all --type=merge -p 'spec: {prune: true}'; sleep 20; kubectl get cm notes; kubectl get deploy web --no-headers
        git revert HEAD; settle; kubectl get cm notes -o name; git log; git show HEAD~9:web.yaml; git checkout main
        echo 'kind: Pod' | git commit -m bad bad.yaml",
    );
    insta::assert_snapshot!(output);
}

#[test]
fn why_reaches_past_the_trace_and_names_every_node() {
    let script = "kubectl create deployment web --image=nginx >/dev/null; settle; POD=$(kubectl get pods -o name)
        kubectl create deployment noise --image=nginx --replicas=300 >/dev/null; settle; why $POD";
    let (_, output) = beside("", &["run", "--nodes=20", "-"], script);
    assert!(
        output.contains("1 you         kubectl create deployment web --image=nginx"),
        "{output}"
    );
    assert_eq!(output.matches("fits, and scores").count(), 20, "{output}");
    insta::assert_snapshot!(run(
        "kubectl create deployment web --image=nginx --replicas=3 >/dev/null; settle
        kubectl scale deploy/web --replicas=2 >/dev/null; sleep 0.1; why $(kubectl get pods -o name | head -1) | head -4
        kubectl cordon node-1 node-2 >/dev/null; kubectl taint node node-3 team=a:NoSchedule >/dev/null
        kubectl scale deploy/web --replicas=3 >/dev/null; settle; why deploy web; why 0; why pod/none"
    ));
}
