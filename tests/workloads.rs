//! What controllers make of init containers. kubelab's stand-in nodes run none.

mod common;

use std::path::Path;

fn run(manifest: &str, script: &str) -> String {
    let script = format!("kubectl apply -f - >/dev/null <<'EOF'\n{manifest}\nEOF\n{script}");
    common::kubeloop(Path::new("."), &["run", "-"], &script).1
}

#[test]
fn restarts_of_an_init_container_count_against_the_back_off_limit_of_a_job() {
    let job = "{apiVersion: batch/v1, kind: Job, metadata: {name: load}, spec: {backoffLimit: 2,
        template: {spec: {restartPolicy: OnFailure,
          initContainers: [{name: fetch, image: busybox, command: [sh, -c, 'exit 1']}],
          containers: [{name: work, image: busybox, command: [echo, done]}]}}}}";
    let reason =
        r#"kubectl get job load -o jsonpath='{.status.conditions[?(@.type=="Failed")].reason}'"#;
    assert_eq!(run(job, &format!("sleep 600\n{reason}")), "BackoffLimitExceeded");
}

#[test]
fn the_autoscaler_counts_the_requests_of_sidecars_and_not_of_other_init_containers() {
    let deployment = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 2,
        selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {
          initContainers: [
            {name: prepare, image: busybox, command: [echo], resources: {requests: {cpu: 100m}}},
            {name: cache, image: 'redis:7', restartPolicy: Always, resources: {requests: {cpu: 100m}}}],
          containers: [{name: app, image: 'nginx:1.27', resources: {requests: {cpu: 100m}}}]}}}}";
    let script = "sleep 20; fault load app=web 200m >/dev/null
        kubectl autoscale deployment web --min=2 --max=10 --cpu=50% >/dev/null; sleep 120
        kubectl get hpa web -o jsonpath='{.status.desiredReplicas} {..averageUtilization}'";
    assert_eq!(run(deployment, script), "2 50 50");
}
