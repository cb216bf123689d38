//! Applications that call each other, and outages that spread.

use super::{after, apply, assert_says, printed};

fn shop() -> String {
    format!(
        "addon ingress-controller | kubectl apply -f -; settle\n{}sleep 15\n",
        apply(assets::demos::SHOP)
    )
}

/// One pod behind a Service. Each request takes 20 ms of CPU.
fn costly(limit: &str, probe: &str) -> String {
    apply(&format!(
        "{{apiVersion: apps/v1, kind: Deployment, metadata: {{name: api, annotations: {{kubeloop.example/request-cpu: 20ms}}}},
          spec: {{selector: {{matchLabels: {{app: api}}}}, template: {{metadata: {{labels: {{app: api}}}}, spec: {{containers: [
            {{name: api, image: 'api:1', resources: {{requests: {{cpu: 100m}}, limits: {{cpu: {limit}}}}}, {probe}}}]}}}}}}}}"
    )) + "kubectl expose deployment api --port=80; settle; sleep 2\n"
}

#[test]
fn why_walks_from_the_front_page_down_to_the_first_cause() {
    let status = "curl -s -o /dev/null -w '%{http_code}' 203.0.113.10; echo";
    assert_eq!(printed(&shop(), status), "200");
    let cases = [
        ("kubectl scale statefulset store --replicas=0", "statefulset store is scaled to 0"),
        ("kubectl scale deployment orders --replicas=0", "deployment orders is scaled to 0"),
        ("fault partition app=orders app=store", "$ fault partition off"),
        ("fault latency app=store 6s", "$ fault latency app=store off"),
        ("fault stop dns", "$ fault start dns"),
        ("kubectl set selector service orders app=order", "app=order"),
    ];
    for (harm, cause) in cases {
        let set_up = format!("{}{harm}; settle; sleep 1", shop());
        assert_says(
            &after(&set_up, "why service/front"),
            &["Why requests to service front fail", "calls orders, and that fails", cause],
        );
        assert!(printed(&set_up, status).starts_with("50"), "{harm}");
    }
}

#[test]
fn latency_adds_up_along_the_calls() {
    assert_says(
        &after(&(shop() + "fault latency app=store 300ms; sleep 1"), "why service/front"),
        &["answers each in 316ms"],
    );
}

#[test]
fn a_lost_zone_fails_its_share_until_its_pods_are_known_to_be_gone() {
    let set_up = "kubectl create deployment web --image=nginx:1.27 --replicas=3; kubectl expose deployment web --port=80
        settle; sleep 1; fault stop zone/zone-b; sleep 1";
    assert_says(
        &after(set_up, "why service/web; sleep 60; why service/web"),
        &["7 of", "node-2 is cut off", "none fails"],
    );
}

#[test]
fn with_the_registry_down_only_nodes_that_have_the_image_can_start_it() {
    let set_up = "kubectl create deployment web --image=nginx:1.27; settle; fault stop registry
        kubectl scale deployment web --replicas=3; sleep 20";
    let ready = "kubectl get deployment web -o jsonpath='{.status.readyReplicas} '";
    assert_eq!(
        printed(set_up, &format!("{ready}; fault start registry; sleep 60; {ready}")),
        "1 3 "
    );
}

#[test]
fn a_cpu_limit_becomes_latency_then_timeouts_and_then_restarts() {
    let probe = "livenessProbe: {httpGet: {port: 80, path: /healthz}, periodSeconds: 2}";
    let question =
        "sleep 30; why service/api; kubectl get pods -o jsonpath='restarts={..restartCount}.'";
    assert_says(&after(&costly("2", probe), question), &["answers each in 25ms", "restarts=0."]);
    assert_says(
        &after(&costly("450m", probe), question),
        &["answers each in 400ms", "restarts=0."],
    );
    assert_says(
        &after(&costly("350m", probe), question),
        &["need 400m of CPU, and it can have 350m", "restarts=0."],
    );
    assert!(!after(&costly("200m", probe), question).contains("restarts=0."));
}

#[test]
fn a_probe_that_checks_a_dependency_takes_the_caller_down_with_it() {
    let ready = |path: &str| {
        let set_up = shop().replace("path: /healthz", &format!("path: {path}"))
            + "kubectl scale deployment orders --replicas=0; sleep 20";
        printed(&set_up, "kubectl get deployment front --no-headers | awk '{print $2}'")
    };
    assert_eq!([ready("/healthz"), ready("/")], ["3/3", "0/3"]);
}

#[test]
fn requests_drive_the_autoscaler() {
    let set_up =
        costly("1", "") + "kubectl autoscale deployment api --max=20 --cpu=100%; sleep 120\n";
    let replicas = "kubectl get deployment api -o jsonpath='{.spec.replicas} '";
    let question = format!(
        "{replicas}; fault traffic api 50; sleep 120; {replicas}; fault traffic api 5; sleep 420; {replicas}"
    );
    assert_eq!(printed(&set_up, &question), "4 10 1 ");
}

#[test]
fn a_load_generator_in_a_pod_drives_it_too() {
    let set_up = "kubectl create deployment php --image=hpa-example; kubectl set resources deployment php --requests=cpu=200m --limits=cpu=500m
        kubectl expose deployment php --port=80; kubectl autoscale deployment php --max=10 --cpu=50%; sleep 60";
    let replicas = "kubectl get deployment php -o jsonpath='{.spec.replicas}'; echo";
    let load = "kubectl run load --image=busybox:1.36 -- sh -c 'while sleep 0.01; do wget -qO- php; done' >/dev/null";
    let output = printed(set_up, &format!("{replicas}; {load}; sleep 120; {replicas}"));
    assert!(
        matches!(output.split_once('\n'), Some(("1", "3" | "4" | "5" | "6" | "7" | "8"))),
        "{output}"
    );
}

#[test]
fn calls_in_a_circle_time_out_and_a_mistaken_annotation_earns_a_note() {
    let set_up =
        costly("1", "") + "kubectl annotate deployment api kubeloop.example/calls=api; sleep 1";
    let question =
        "why service/api; kubectl annotate deployment api kubeloop.example/request-time=soon";
    assert_says(&after(&set_up, question), &["Why requests to service api fail", "note: ", "soon"]);
}

/// The share of a few requests to the shop that succeed.
fn front_page_works(set_up: &str) -> bool {
    let status =
        "for i in 1 2 3 4; do curl -s -o /dev/null -w '%{http_code}\\n' 203.0.113.10; done";
    printed(set_up, status) == "200\n200\n200\n200"
}

#[test]
fn a_storm_of_retries_outlasts_its_cause() {
    let surge = |retries: u8| {
        format!(
            "{}kubectl annotate deployment front orders kubeloop.example/retries={retries}
            kubectl annotate statefulset store kubeloop.example/request-cpu=120ms --overwrite
            fault traffic front 200; sleep 5; fault traffic front 20; sleep 120\n",
            shop()
        )
    };
    assert!(front_page_works(&surge(0)) && !front_page_works(&surge(5)));
    let calmed =
        surge(5) + "kubectl annotate deployment front orders kubeloop.example/retries-; sleep 120";
    assert!(front_page_works(&calmed));
}

#[test]
fn name_servers_run_out_of_memory_under_their_queries() {
    let busy = |rate: u16| {
        format!(
            "addon coredns | kubectl apply -f -; settle\n{}fault traffic front {rate}; sleep 30\n",
            shop()
        )
    };
    let reasons =
        "kubectl get pods -n kube-system -o jsonpath='{..lastState.terminated.reason}'; echo";
    assert!(front_page_works(&busy(20)) && printed(&busy(20), reasons).is_empty());
    let small = busy(100)
        + "kubectl set resources deployment coredns -n kube-system --requests=memory=20Mi --limits=memory=20Mi; sleep 60";
    assert_says(&printed(&small, reasons), &["OOMKilled"]);
    let none = busy(20) + "kubectl scale deployment coredns -n kube-system --replicas=0; sleep 5";
    assert_says(&after(&none, "why service/front"), &["no pod of the cluster's DNS is ready"]);
}

#[test]
fn the_drawn_requests_fail_where_curl_would() {
    let set_up = "kubectl create deployment web --image=nginx:1.27 --replicas=2; kubectl expose deployment web --port=80
        settle; sleep 1";
    let page = "/usr/share/nginx/html/index.html";
    let edit = |command: &str| {
        format!("kubectl exec deploy/web -- {command} {page}; sleep 1; why service/web")
    };
    assert_says(
        &after(set_up, &format!("{}; {}", edit("rm"), edit("touch"))),
        &["10 of 20", "answers a request for / with 403", "none fails"],
    );
    let behind = |path: &str| {
        let ingress =
            "addon ingress-controller | kubectl apply -f -; settle; kubectl create ingress a";
        after(&format!("{set_up}; {ingress} --rule='{path}=web:80'; sleep 20"), "why service/web")
    };
    assert_says(&behind("/*"), &["none fails"]);
    assert_says(&behind("/shop*"), &["20 of 20", "answers a request for /shop with 404"]);
}

#[test]
fn the_drawn_requests_follow_a_mounted_config_map() {
    let set_up = r#"kubectl create configmap page --from-literal=other.html=hi
        kubectl run web --image=nginx:1.27 --override-type=strategic --overrides='{"spec": {
          "volumes": [{"name": "page", "configMap": {"name": "page"}}],
          "containers": [{"name": "web", "volumeMounts": [{"name": "page", "mountPath": "/usr/share/nginx/html"}]}]}}'
        kubectl expose pod web --port=80; sleep 70"#;
    let mend = r#"kubectl patch configmap page -p '{"data": {"index.html": "hi"}}'; sleep 120"#;
    let output = after(set_up, &format!("why service/web; {mend}; why service/web"));
    assert_says(&output, &["with 403", "none fails"]);
}
