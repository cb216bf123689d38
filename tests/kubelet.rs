//! The kubelet's timing and faults, which a transcript cannot hold. The expected values come from Kubernetes' source.

mod common;

use std::path::Path;

/// Creates the pod `p`, runs `script`, and returns what that printed.
fn with_pod(spec: &str, script: &str) -> String {
    let pod = format!(
        "apiVersion: v1\nkind: Pod\nmetadata: {{name: p, labels: {{app: p}}}}\nspec: {{{spec}}}"
    );
    let script = format!("kubectl apply -f - >/dev/null <<'EOF'\n{pod}\nEOF\n{script}");
    common::kubeloop(Path::new("."), &["run", "--keep-going", "-"], &script).1
}

fn running(image: &str, fields: &str, script: &str) -> String {
    with_pod(&format!("containers: [{{name: app, image: '{image}', {fields}}}]"), script)
}

const STATE: &str = "kubectl get pod p --no-headers";
const EVENTS: &str = "kubectl get events -o custom-columns=R:.reason,M:.message --no-headers";

/// READY, STATUS and RESTARTS of each row, without repeats.
fn states(table: &str) -> Vec<String> {
    let mut rows: Vec<String> = table
        .lines()
        .map(|row| row.split_whitespace().skip(1).take(3).collect::<Vec<_>>().join(" "))
        .collect();
    rows.dedup();
    rows
}

fn watched(table: &str) -> Vec<String> {
    states(&table.lines().filter(|row| row.starts_with("p ")).collect::<Vec<_>>().join("\n"))
}

#[test]
fn a_healthy_pod_is_ready_within_four_seconds_and_says_how() {
    let output = running(
        "nginx:1.27",
        "",
        &format!("kubectl wait --for=condition=Ready pod/p --timeout=4s\n{EVENTS}"),
    );
    let first_words: Vec<_> = output.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(first_words, ["pod/p", "Scheduled", "Pulling", "Pulled", "Created", "Started"]);
}

#[test]
fn the_crash_back_off_doubles_up_to_five_minutes_and_the_phase_stays_running() {
    let path = r#"{.status.phase} {.status.containerStatuses[0].state.waiting.message}{"\n"}"#;
    let output = running(
        "nginx:crash",
        "",
        &format!("kubectl get pod p -w -o jsonpath='{path}' | grep back-off"),
    );
    let mut waits: Vec<_> = output
        .lines()
        .filter_map(|line| line.strip_prefix("Running back-off ")?.split(' ').next())
        .collect();
    waits.dedup();
    assert_eq!(waits, ["10s", "20s", "40s", "1m20s", "2m40s", "5m0s"]);
}

#[test]
fn a_crash_leaves_its_reason_in_the_previous_log() {
    let output =
        running("nginx:crash", "", &format!("settle\n{STATE}\nkubectl logs p --previous --tail=1"));
    assert_eq!(watched(&output), ["0/1 CrashLoopBackOff 1"]);
    assert!(output.contains("FATAL cannot open"), "{output}");
}

#[test]
fn a_missing_image_alternates_between_the_error_and_the_back_off() {
    let output = running("nginx:missing", "", "kubectl get pod p -w --no-headers | head -n 6");
    assert_eq!(
        watched(&output)[..4],
        [
            "0/1 ContainerCreating 0",
            "0/1 ErrImagePull 0",
            "0/1 ImagePullBackOff 0",
            "0/1 ErrImagePull 0"
        ]
    );
}

#[test]
fn init_containers_run_in_order_and_a_sidecar_stays() {
    let spec = "initContainers: [{name: a, image: busybox, command: [sleep, '5']}, {name: b, image: redis, restartPolicy: Always}], \
                containers: [{name: app, image: nginx}]";
    let output = with_pod(spec, "kubectl get pod p -w --no-headers | head -n 5");
    assert_eq!(
        watched(&output),
        ["0/2 Init:0/2 0", "0/2 Init:1/2 0", "1/2 PodInitializing 0", "2/2 Running 0"]
    );
}

#[test]
fn a_failed_init_container_fails_a_pod_that_never_restarts() {
    let spec = "restartPolicy: Never, initContainers: [{name: a, image: 'busybox:crash'}], containers: [{name: app, image: nginx}]";
    let output = with_pod(
        spec,
        &format!("settle\n{STATE}\nkubectl get pod p -o jsonpath='{{.status.phase}}'"),
    );
    assert_eq!(watched(&output), ["0/1 Init:Error 0"]);
    assert!(output.ends_with("Failed"));
}

#[test]
fn a_readiness_probe_never_restarts_and_a_liveness_probe_does() {
    let probed = |probe: &str| {
        running(
            "nginx",
            &format!("{probe}: {{httpGet: {{port: 81}}}}"),
            &format!("sleep 45\n{STATE}\n{EVENTS}"),
        )
    };
    assert_eq!(watched(&probed("readinessProbe")), ["0/1 Running 0"]);
    let output = probed("livenessProbe");
    assert_eq!(watched(&output), ["1/1 Running 1"]);
    assert!(
        output.contains("Container app failed liveness probe, will be restarted")
            && output.contains(":81: connect: connection refused")
    );
}

#[test]
fn a_startup_probe_protects_a_slow_start_from_the_liveness_probe() {
    let liveness = "livenessProbe: {httpGet: {port: 80}, periodSeconds: 5}";
    let after =
        |probes: &str| watched(&running("nginx:slow", probes, &format!("sleep 41\n{STATE}")));
    assert_eq!(after(liveness), ["1/1 Running 2"]);
    assert_eq!(
        after(&format!("{liveness}, startupProbe: {{httpGet: {{port: 80}}, failureThreshold: 9}}")),
        ["1/1 Running 0"]
    );
}

#[test]
fn a_readiness_fault_takes_effect_at_the_threshold_and_can_be_undone() {
    let script = format!(
        "settle\nfault unready p\nsleep 15\n{STATE}\nsettle\n{STATE}\nfault ready p\nsettle\n{STATE}"
    );
    assert_eq!(
        watched(&running("nginx", "readinessProbe: {httpGet: {port: 80}}", &script)),
        ["1/1 Running 0", "0/1 Running 0", "1/1 Running 0"]
    );
}

#[test]
fn memory_past_the_limit_kills_the_container_and_not_the_pod() {
    let last = "kubectl get pod p -o jsonpath='{..lastState.terminated.reason} {..lastState.terminated.exitCode}'";
    let limit = "resources: {limits: {memory: 64Mi}}";
    assert_eq!(running("nginx:leak", limit, &format!("sleep 15\n{last}")), "OOMKilled 137");
    assert_eq!(
        running("nginx", limit, &format!("settle\nfault memory app=p 300Mi\nsettle\n{last}")),
        "OOMKilled 137"
    );
    assert_eq!(
        running("nginx", limit, &format!("settle\nfault memory app=p 30Mi\nsettle\n{last}")),
        " "
    );
}

#[test]
fn a_process_that_ignores_sigterm_gets_the_whole_grace_period() {
    let script =
        format!("settle\nkubectl delete pod p --wait=false\nsleep 29\n{STATE}\nsleep 2\n{STATE}");
    let output = running("nginx:stubborn", "", &script);
    assert_eq!(watched(&output), ["1/1 Terminating 0"]);
    assert!(output.ends_with("pods \"p\" not found\n"));
    assert!(watched(&running("nginx", "", &script)).is_empty());
}

#[test]
fn a_new_image_restarts_the_container_in_place() {
    let output = running(
        "nginx:1.27",
        "",
        &format!("settle\nkubectl set image pod/p app=nginx:1.28\nsettle\n{STATE}\n{EVENTS}"),
    );
    assert_eq!(watched(&output), ["1/1 Running 1"]);
    assert!(output.contains("Container app definition changed, will be restarted"));
}

#[test]
fn a_variable_is_read_once_and_a_mounted_file_is_kept_fresh() {
    let spec = "volumes: [{name: v, configMap: {name: c}}], containers: [{name: app, image: nginx, \
                envFrom: [{configMapRef: {name: c}}], volumeMounts: [{name: v, mountPath: /etc/c}]}]";
    let script = format!(
        "settle\n{STATE}\nkubectl create cm c --from-literal=A=old\nsleep 10\nkubectl patch cm c -p 'data: {{A: new}}'\nsleep 90\n\
         kubectl exec p -- env | grep ^A=\nkubectl exec p -- cat /etc/c/A"
    );
    let output = with_pod(spec, &script);
    assert_eq!(watched(&output), ["0/1 ContainerCreating 0"]);
    assert!(output.ends_with("A=old\nnew"), "{output}");
}

#[test]
fn a_pod_that_names_a_node_too_small_is_rejected_there() {
    let spec = "nodeName: node-1, containers: [{name: app, image: nginx, resources: {requests: {cpu: 5}}}]";
    assert_eq!(watched(&with_pod(spec, &format!("settle\n{STATE}"))), ["0/1 OutOfcpu 0"]);
}

#[test]
fn logs_can_be_followed_until_the_container_ends() {
    let spec = "restartPolicy: Never, containers: [{name: app, image: busybox, command: [sh, -c, 'echo a; sleep 9; echo b']}]";
    assert_eq!(with_pod(spec, "settle\nkubectl logs p\nkubectl logs -f p"), "a\na\nb\n");
}

#[test]
fn a_shell_command_is_followed_as_far_as_tutorials_need() {
    let ran = |command: &str| {
        let container = format!(
            "{{name: app, image: busybox, env: [{{name: G, value: hi}}], command: [/bin/sh, -ec, '{command}']}}"
        );
        let output = with_pod(
            &format!("restartPolicy: Never, containers: [{container}]"),
            &format!("sleep 20\nkubectl logs p\n{STATE}"),
        );
        (
            output.lines().take_while(|line| !line.starts_with("p ")).collect::<Vec<_>>().join("|"),
            watched(&output).concat(),
        )
    };
    assert_eq!(ran("echo $G $(G); exit 137; sleep 99"), ("hi hi".into(), "0/1 Error 0".into()));
    assert_eq!(
        ran("for i in 1 2 3; do echo $i; sleep 10; done"),
        ("1|2".into(), "1/1 Running 0".into())
    );
    assert_eq!(
        ran("echo a; while true; do echo b; sleep 7; done"),
        ("a|b|b|b".into(), "1/1 Running 0".into())
    );
}

#[test]
fn an_exec_probe_sees_the_files_that_the_command_makes_and_removes() {
    let fields = "args: [sh, -c, 'touch /tmp/ok; sleep 20; rm /tmp/ok; sleep 600'], \
                  readinessProbe: {exec: {command: [cat, /tmp/ok]}, periodSeconds: 2}";
    let output = running("busybox", fields, &format!("sleep 15\n{STATE}\nsleep 15\n{STATE}"));
    assert_eq!(watched(&output), ["1/1 Running 0", "0/1 Running 0"]);
}

#[test]
fn a_lease_is_renewed_every_ten_seconds_until_its_node_is_cut_off() {
    let read = "kubectl get lease -n kube-node-lease -o jsonpath='{range .items[*]}{.spec.renewTime} {end}'";
    let script =
        format!("sleep 25.5; {read}; sleep 19.8; fault stop node/node-2; sleep 29.8; {read}");
    let output = common::succeed(Path::new("."), &["run", "-"], &script);
    let second = |time: &str| time.parse::<k8s_openapi::jiff::Timestamp>().unwrap().as_second();
    let times = Vec::from_iter(output.split_whitespace().map(second));
    assert_eq!(Vec::from_iter(times.iter().map(|time| time - times[0])), [0, 0, 0, 50, 20, 50]);
}
