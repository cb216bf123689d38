//! What happens inside pods, where a transcript cannot show it: stand-ins, limits, several nodes, and replays.

mod common;

use std::fs;
use std::path::Path;

use regex_lite::Regex;

fn run_in(folder: &Path, script: &str) -> String {
    common::kubeloop(folder, &["run", "--keep-going", "-"], script).1
}

fn run(script: &str) -> String {
    run_in(tempfile::tempdir().unwrap().path(), script)
}

/// Each pattern must match a line, in this order.
#[track_caller]
fn assert_lines<'a>(output: &str, patterns: impl IntoIterator<Item = &'a str>) {
    let mut lines = output.lines();
    for pattern in patterns {
        let wanted = Regex::new(pattern).unwrap();
        assert!(lines.any(|line| wanted.is_match(line)), "no line matches {pattern} in\n{output}");
    }
}

/// Each `#= PATTERN` in a case is a line of its right outcome. A note does not count as one.
#[test]
fn every_case_comes_out_right() {
    let paths =
        Vec::from_iter(fs::read_dir("tests/cases").unwrap().map(|entry| entry.unwrap().path()));
    assert!(!paths.is_empty());
    for path in paths {
        let script = fs::read_to_string(&path).unwrap();
        let output = run(&script);
        let shown = output.lines().filter(|line| !line.starts_with("note: "));
        let output = format!("{}\n({path:?})", Vec::from_iter(shown).join("\n"));
        assert_lines(&output, script.lines().filter_map(|line| line.strip_prefix("#= ")));
    }
}

#[test]
fn a_tag_or_a_name_that_plainly_never_was_cannot_be_pulled() {
    let pulled = [
        "nginx:1.33-alpine",
        "nginx:stable",
        "postgres:19",
        "ubuntu:26.04",
        "busybox:musl",
        "team/nginx:9.99",
        "httpbin",
        "shop:v1",
    ];
    let refused =
        ["nginx:9.99", "nginx:1.161", "nginx:sometag", "redis:99", "ngnix", "busybx", "postgresql"];
    for (images, is_refused) in [(&pulled[..], false), (&refused[..], true)] {
        let script = format!(
            "n=0; for image in {}; do n=$((n + 1)); kubectl run p$n --image=$image; done; settle; kubectl get pods --no-headers",
            images.join(" ")
        );
        let output = run(&script);
        assert_eq!(
            output.matches("ImagePull").count(),
            if is_refused { images.len() } else { 0 },
            "{output}"
        );
    }
}

#[test]
fn a_database_needs_a_password_only_for_an_empty_disk() {
    let pod = |name: &str, env: &str| {
        format!(
            "kubectl apply -f - <<EOF\n{{apiVersion: v1, kind: Pod, metadata: {{name: {name}}}, spec: {{volumes: [{{name: v, persistentVolumeClaim: {{claimName: c}}}}], \
             containers: [{{name: db, image: postgres, env: [{env}], volumeMounts: [{{name: v, mountPath: /var/lib/postgresql/data}}]}}]}}}}\nEOF\n\
             sleep 15; kubectl get pod {name}; kubectl logs {name} | head -n 1; kubectl delete pod {name}\n"
        )
    };
    let claim = "kubectl apply -f - <<EOF\n{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c}, \
                 spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}\nEOF\n";
    let script =
        [claim.into(), pod("a", ""), pod("b", "{name: POSTGRES_PASSWORD, value: x}"), pod("c", "")]
            .concat();
    assert_lines(
        &run(&script),
        [
            "^a +0/1",
            "superuser password is not specified",
            "^b +1/1 +Running +0",
            "^c +1/1 +Running +0",
        ],
    );
    let mysql = "kubectl run a --image=mysql; kubectl run b --image=mysql --env=MYSQL_ROOT_PASSWORD=x; sleep 30; kubectl get pods";
    assert_lines(&run(mysql), ["^a +0/1", "^b +1/1 +Running +0"]);
}

#[test]
fn what_is_not_simulated_says_so_and_never_fails_a_pod() {
    let output = run(
        "kubectl run a --image=ubuntu -- sh -c 'apt-get install -y tree && tree; exit 7'
         kubectl run b --image=ubuntu --restart=Never -- perl -e 'exit 7'
         kubectl run c --image=team/shop:1
         kubectl run cd --image=team/shop:1 --command -- sh -c 'cd /app && npm start'
         kubectl run d --image=busybox -- sleep 3600
         sleep 60; kubectl get pods; kubectl logs a; kubectl logs c; kubectl exec d -- top; echo status $?",
    );
    let notes = ["^note: apt-get is not simulated, so", "^note: perl is not simulated, so"];
    let pods =
        ["^a +1/1 +Running +0", "^b +0/1 +Completed", "^c +1/1 +Running", "^cd +1/1 +Running +0"];
    let told = [
        "^note: apt-get is not simulated.*stand-in",
        "^note: kubeloop does not know team/shop:1",
        "^note: top is not simulated",
        "^status 1",
    ];
    assert_lines(&output, [&notes[..], &pods, &told].concat());
    assert!(!output.contains("command terminated"), "{output}");
}

#[test]
fn a_busy_loop_costs_simulated_cpu_and_stress_meets_its_limits() {
    let limited = |name: &str, limit: &str, words: &str| {
        format!(
            "kubectl run {name} --image=polinux/stress --dry-run=client -o yaml --command -- stress {words} \
             | kubectl set resources --local -f - --limits={limit} -o yaml | kubectl create -f -\n"
        )
    };
    let script = [
        "kubectl run spin --image=busybox -- sh -c 'while :; do :; done'\n".into(),
        limited("cpu", "cpu=300m", "--cpu 2"),
        limited("fits", "memory=200Mi", "--vm 1 --vm-bytes 150M --vm-hang 1"),
        limited("hog", "memory=100Mi", "--vm 1 --vm-bytes 250M --vm-hang 1"),
        "sleep 1d; kubectl top pod cpu; kubectl top pod fits; kubectl top pod spin
         kubectl get pod hog -o jsonpath='{..lastState.terminated.reason}'"
            .to_owned(),
    ];
    assert_lines(
        &run(&script.concat()),
        ["^cpu +300m", "^fits .* 150Mi", "^spin +1000m", "^OOMKilled"],
    );
}

#[test]
fn a_host_path_is_one_nodes_own() {
    let on = |node: u8, command: &str| {
        format!(
            "kubectl run p --image=busybox --restart=Never --rm -iq --overrides='{{\"spec\": {{\"nodeName\": \"node-{node}\", \
             \"volumes\": [{{\"name\": \"v\", \"hostPath\": {{\"path\": \"/srv\"}}}}], \"containers\": [{{\"name\": \"p\", \"image\": \"busybox\", \
             \"command\": [\"sh\", \"-c\", \"{command}\"], \"volumeMounts\": [{{\"name\": \"v\", \"mountPath\": \"/v\"}}]}}]}}}}'\n"
        )
    };
    let output =
        run(&[on(1, "touch /v/mark"), on(2, "echo two: $(ls /v)"), on(1, "echo one: $(ls /v)")]
            .concat());
    assert_lines(&output, ["^two:$", "^one: mark$"]);
}

#[test]
fn nginx_reads_its_configuration_and_a_forwarded_port_leads_to_it() {
    let output = run(r#"kubectl run web --image=nginx:1.27; settle
        kubectl exec -i web -- sh -c 'cat > /etc/nginx/conf.d/default.conf; nginx -s reload' <<'EOF'
server { listen 8080; location = /ping { return 200 "pong\n"; } }
EOF
        sleep 1; curl -sS localhost:9000/ping
        kubectl port-forward web 9000:8080 9001:80 &
        curl -s localhost:9000/ping; curl -sS localhost:9001; sleep 1; curl -sS localhost:9000/ping"#);
    assert_lines(
        &output,
        [
            r"curl: \(7\)",
            "^Forwarding from 127.0.0.1:9000 -> 8080",
            "^pong$",
            r"curl: \(52\)",
            r"curl: \(7\)",
        ],
    );
    assert!(output.contains("error: lost connection to pod"), "{output}");
}

#[test]
fn the_prompt_has_loops_aliases_and_verbs_that_the_shell_also_knows() {
    let output = run(
        "alias kg='kubectl get'
         for name in web{1..3}; do run $name --image=nginx; done
         wait --for=condition=Ready pod/web1; set image pod/web2 web2=nginx:1.28; exec web1 -- hostname
         kg pods -o name | while read pod; do kubectl label $pod seen=yes; done
         kubectl delete pod web{1,3} | wc -l",
    );
    assert_lines(
        &output,
        [
            "^pod/web3 created",
            "^pod/web1 condition met",
            "image updated",
            "^web1$",
            "^pod/web3 labeled",
            "^2$",
        ],
    );
}

#[test]
fn a_script_that_would_never_end_is_stopped() {
    assert_lines(
        &run("while true; do :; done; echo after"),
        ["^note: stopped after kubeloop's limit"],
    );
    assert_lines(
        &run("tail -f /dev/null; echo after"),
        ["^note: gave up after an hour", "^after$"],
    );
}

#[test]
fn nothing_removes_a_file_of_the_computer_and_a_container_sees_none() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine");
    fs::write(&path, "kept\n").unwrap();
    let script = format!(
        "rm -f mine; mv mine other; kubectl run p --image=busybox -- sleep 999; settle
         kubectl exec p -- sh -c 'cat {0}; rm -f {0}; echo lost > mine'; kubectl cp p:/mine copy; ls",
        path.display()
    );
    let output = run_in(folder.path(), &script);
    assert_lines(
        &output,
        ["^note: mine is left as it is", "No such file or directory", "^copy$", "^mine$"],
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "kept\n");
    assert_eq!(fs::read_to_string(folder.path().join("copy")).unwrap(), "lost\n");
    assert!(!folder.path().join("other").exists());
}

#[test]
fn a_recording_keeps_what_was_done_inside_and_no_secret_that_was_typed() {
    let folder = tempfile::tempdir().unwrap();
    let look = "kubectl exec p -- cat /note /count; kubectl logs p --tail=1";
    let first = run_in(
        folder.path(),
        &format!(
            "kubectl create secret generic s --from-literal=k=tiger-lily-77 > /dev/null
             kubectl run p --image=busybox -- sh -c 'while sleep 10; do n=$((n + 1)); echo $n | tee /count; done' > /dev/null
             sleep 35; echo 'echo hello > /note; : tiger-lily-77' | kubectl exec -i p -- sh
             kubectl exec p -- true tiger-lily-77; save run.jsonl; {look}"
        ),
    );
    assert_eq!(first, "hello\n3\n3\n");
    assert_eq!(run_in(folder.path(), &format!("load run.jsonl; {look}")), first);
    assert!(
        !fs::read_to_string(folder.path().join("run.jsonl")).unwrap().contains("tiger-lily-77")
    );
    common::succeed(folder.path(), &["replay", "--check", "run.jsonl"], "");
}

#[test]
fn a_probe_asks_the_server_in_its_own_protocol() {
    let probes = [
        ("a", "nginx", "httpGet: {port: 80, scheme: HTTPS}", "0/1"),
        ("b", "nginx", "grpc: {port: 80}", "0/1"),
        ("c", "redis", "exec: {command: [redis-cli, -p, '9', ping]}", "0/1"),
        ("d", "redis", "exec: {command: [redis-cli, ping]}", "1/1"),
        ("e", "team/shop", "grpc: {port: 80}", "1/1"),
        ("f", "nginx", "exec: {command: [bash, -c, '</dev/tcp/localhost/80']}", "1/1"),
        ("g", "nginx", "exec: {command: [cat, /proc/1/status]}", "1/1"),
    ];
    for (name, image, probe, ready) in probes {
        let spec =
            format!("containers: [{{name: app, image: {image}, readinessProbe: {{{probe}}}}}]");
        let pod =
            format!("{{apiVersion: v1, kind: Pod, metadata: {{name: {name}}}, spec: {{{spec}}}}}");
        let output =
            run(&format!("kubectl apply -f - <<END\n{pod}\nEND\nsleep 30; kubectl get pod {name}"));
        assert_lines(&output, [&*format!("^{name} +{ready} +Running")]);
    }
}

#[test]
fn a_sidecar_follows_the_log_that_nginx_writes_to_a_volume() {
    let mount = "volumeMounts: [{name: logs, mountPath: /var/log/nginx}]";
    let tail = "command: [sh, -c, 'sleep 2; tail -f /var/log/nginx/access.log']";
    let output = run(&format!(
        "kubectl apply -f - <<END\n{{apiVersion: v1, kind: Pod, metadata: {{name: p}}, spec: {{volumes: [{{name: logs}}], \
         containers: [{{name: web, image: nginx, {mount}}}, {{name: tail, image: busybox, {tail}, {mount}}}]}}}}\nEND
         sleep 30; kubectl exec p -c web -- curl -so /dev/null localhost; sleep 2; kubectl get pod p; kubectl logs p -c tail"
    ));
    assert_lines(&output, ["^p +2/2 +Running +0", r#""GET / HTTP/1.1" 200"#]);
}

#[test]
fn a_script_is_told_when_an_outcome_is_made_up() {
    let output =
        run("kubectl create job j --image=busybox:1.36 -- sh -c 'cat /proc/cpuinfo; exit 1'
        kubectl wait --for=condition=complete job/j");
    assert_lines(&output, ["^note: pod j-.*stand-in", "condition met"]);
}

#[test]
fn only_a_whole_word_of_a_tag_makes_an_image_misbehave() {
    let output = run("kubectl run a --image=myapp:2-crash; kubectl run b --image=myapp:2-crashfix
        kubectl run c --image=myapp:crash2; sleep 30
        kubectl get pods -o jsonpath='{..containerStatuses[0].ready}'");
    assert_lines(&output, ["^false true false"]);
}

#[test]
fn a_probe_whose_result_is_made_up_says_so_and_leaves_the_server_as_it_is() {
    let output = run(
        r#"kubectl run p --image=nginx:1.27 --override-type=strategic --overrides='{"spec": {"containers": [
            {"name": "p", "readinessProbe": {"exec": {"command": ["perl", "-e", "exit 1"]}}}]}}'
        settle; kubectl get pod p; kubectl exec p -- curl -s localhost/missing"#,
    );
    assert_lines(
        &output,
        ["^note: pod p.*perl is not simulated.*taken to succeed", "^p +1/1", "404 Not"],
    );
}
