//! What the picture draws, and how it moves.

use std::time::Duration;

use insta::assert_snapshot;
use ratatui::style::Color;

use crate::viewer::Viewer;
use kubeloop_ui::{Demo, Event, Mouse};

impl Viewer {
    /// The frame so many milliseconds further into a motion.
    fn after(&mut self, milliseconds: u64) -> String {
        self.app.tick(Duration::from_millis(milliseconds), &|| false);
        let buffer = self.glimpse();
        self.text_of(&buffer)
    }

    /// Only the grid and the loop, at each of some moments of the motion that `keys` start.
    fn film(&mut self, keys: &str, moments: &[u64]) -> String {
        self.frame();
        self.press(keys);
        let shot = |wait: &u64| {
            String::from_iter(self.after(*wait).split_inclusive('\n').skip(8).take(12))
        };
        format!("keys: {keys:?}\n{}\n", String::from_iter(moments.iter().map(shot)))
    }

    fn run(&mut self, script: &str) -> &mut Self {
        self.app.handle(Event::Paste(script.into()));
        self.press("\n␛")
    }
}

#[test]
fn an_object_changes_only_once_the_write_has_reached_it() {
    let mut viewer = Viewer::new(80, 24);
    viewer.press(" x").frame();
    viewer.press(".");
    let [observing, comparing, acting, landed] =
        [100, 250, 250, 600].map(|wait| viewer.after(wait));
    assert!(observing.contains(" event ") && !observing.contains("3 − 2"), "{observing}");
    assert!(comparing.contains("3 − 2 = 1 short") && !comparing.contains("◉ +"), "{comparing}");
    assert!(
        acting.contains("◉ +") && acting.contains("wanted") && !acting.contains("Pending"),
        "{acting}"
    );
    assert!(landed.contains("Pending") && !landed.contains("wanted"), "{landed}");
    assert_eq!(viewer.after(5000), landed);
}

#[test]
fn each_of_the_six_has_a_motion_of_its_own() {
    let paused = || {
        let mut viewer = Viewer::new(80, 24);
        viewer.press(" ");
        viewer
    };
    let (mut relabelled, mut scaled, mut rolled) = (paused(), paused(), paused());
    let films = [
        paused().film("x", &[200, 320]),
        paused().film("c", &[200, 320]),
        relabelled.film("b", &[800]) + relabelled.film(".", &[900]).as_str(),
        relabelled.press(" ").wait(30).press(" b").film(".", &[900]),
        scaled.press("+").film(".", &[600, 600]),
        rolled.press("i\n").film(".", &[950, 300]),
    ];
    assert_snapshot!(films.concat());
}

#[test]
fn with_reduced_motion_a_step_is_there_at_once() {
    let mut viewer = Viewer::new(80, 24);
    viewer.app.options.appearance.reduced_motion = true;
    viewer.frame();
    assert!(viewer.press(" x").after(0).contains("Terminating"));
}

#[test]
fn a_status_is_stale_until_its_controller_has_reported() {
    let mut viewer = Viewer::new(80, 24);
    viewer.lacks("stale").press(" x").shows("stale").press(" ").wait(30).lacks("stale");
}

#[test]
fn requests_fail_only_on_the_wire_to_the_pod_that_crashed() {
    let mut viewer = Viewer::new(80, 24);
    viewer.press("c").wait(1);
    while !viewer.frame().contains("/s fail") {
        viewer.after(100);
    }
    let buffer = viewer.buffer();
    let heads =
        buffer.content.iter().filter(|cell| cell.symbol() == "▲").map(|cell| cell.fg.to_string());
    assert_eq!(Vec::from_iter(heads), ["Red", "Green", "Green"]);
}

#[test]
fn every_kind_with_a_loop_has_its_own_picture() {
    let mut database = Viewer::of(Demo::Database, 80, 24);
    let mut cron = Viewer::new(80, 24);
    cron.run(
        "delete deploy web; create cronjob tick --image=busybox --schedule='* * * * *' -- sleep 40",
    );
    let frames = [
        database.press("]]]:scale sts db --replicas=5\n␛").wait(1).frame(),
        database.wait(9).press("\t:node add\n␛ .").frame(),
        database.press("\t").frame(),
        cron.press("]]]").wait(12).frame(),
        Viewer::of(Demo::Autoscale, 80, 24).press("]]]").wait(3).frame(),
        Viewer::of(Demo::Operator, 80, 24).wait(3).frame(),
    ];
    assert_snapshot!(frames.concat());
}

#[test]
fn a_service_shows_a_canary_beside_what_it_tests() {
    let mut viewer = Viewer::new(80, 24);
    viewer.run(
        "kubectl apply -f - <<EOF
{apiVersion: apps/v1, kind: Deployment, metadata: {name: canary}, spec: {selector: {matchLabels: {track: canary}},
  template: {metadata: {labels: {app: web, track: canary}}, spec: {containers: [{name: web, image: 'nginx:1.28'}]}}}}
EOF",
    );
    assert_snapshot!(viewer.press("]]]").wait(5).press("vvv").frame());
}

#[test]
fn the_application_shows_where_an_outage_starts_and_enter_goes_into_a_workload() {
    let mut viewer = Viewer::of(Demo::Shop, 80, 24);
    viewer.run(
        "kubectl apply -f - <<EOF
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: closed}, spec: {podSelector: {matchLabels: {app: store}}}}
EOF",
    );
    assert_snapshot!(viewer.press("]]]vvv").wait(5).frame());
    viewer
        .select_on_map("deployment/orders")
        .press("\n")
        .shows("rs/orders-")
        .press("␛")
        .shows("the application");
}

#[test]
fn calls_that_skip_a_column_or_lead_back_cross_no_workload() {
    let mut viewer = Viewer::new(160, 45);
    viewer.run(
        "delete deploy web; delete svc site
for pair in a:b,c,d b:c,a c:d d:; do
  kubectl create deployment ${pair%:*} --image=nginx; kubectl expose deployment ${pair%:*} --port=80
  kubectl annotate deployment ${pair%:*} kubeloop.example/calls=${pair#*:}
done",
    );
    assert_snapshot!(viewer.press("]]]]vvv").wait(8).frame());
}

#[test]
fn a_pod_that_does_not_fit_is_seen_to_stick_out_of_every_node() {
    let mut viewer = Viewer::of(Demo::Nodes, 80, 24);
    assert_snapshot!(viewer.press("v").wait(6).frame());
}

#[test]
fn a_late_cache_is_seen_to_differ_from_the_store() {
    let mut viewer = Viewer::new(80, 24);
    viewer
        .press("p4")
        .wait(8)
        .lacks("≠")
        .press("x")
        .wait(9)
        .shows("cache ■ ■ ■ ≠")
        .shows("pods ■ ■ □");
}

#[test]
fn a_small_load_is_drawn_lower_than_a_large_one() {
    let height = |load: &str| {
        let mut viewer = Viewer::of(Demo::Autoscale, 160, 45);
        let buffer =
            viewer.run(&format!("fault load app=api {load}")).press("]]]]").wait(5).buffer();
        let column =
            (30..44).map(|y| &buffer[(157, y)]).filter(|cell| cell.fg.to_string() == "Magenta");
        column
            .filter_map(|cell| " ▁▂▃▄▅▆▇█".chars().position(|it| cell.symbol().starts_with(it)))
            .sum::<usize>()
    };
    assert_eq!([height("50m"), height("225m")], [2, 5]);
}

#[test]
fn a_newcomer_is_led_through_three_keys_and_then_to_the_lessons() {
    let mut viewer = Viewer::new(80, 24);
    viewer.press("]]]").shows(" x  kill a pod").shows("m lessons");
    viewer.press("x").wait(5).shows(" b  break a pod's label");
    viewer.press("b").wait(5).shows(" b  put the label back");
    viewer.press("b").wait(5).shows(" i  roll out a new image");
    viewer.press("i\n").wait(15).shows(" m  take the lessons");
    viewer.press("m␛").lacks("take the lessons");
}

#[test]
fn a_term_is_explained_when_it_is_selected() {
    let mut viewer = Viewer::new(80, 24);
    viewer.press("E").shows(" replicas  ").press("↓↓↓→→").shows(" +1 -0  ").shows("maxSurge");
    viewer.press("␛").lacks("maxSurge").app.handle(Event::Mouse(Mouse::Click, (48, 6).into()));
    viewer
        .shows(" observedGeneration  ")
        .press("x")
        .shows("Terminating")
        .lacks(" observedGeneration  ");
}

#[test]
fn labels_owners_and_versions_are_metadata() {
    let frame = Viewer::new(80, 24).press("→").frame();
    let edges = String::from_iter(frame.lines().skip(6).take(2));
    for name in
        ["metadata", "labels: app=web", "owner: replicaset/web-", "uid: ", "resourceVersion: "]
    {
        assert!(edges.contains(name) && frame.matches(name).count() == 1, "{frame}");
    }
}

#[test]
fn a_long_sleep_rushes_by_though_things_happen() {
    let mut viewer = Viewer::new(80, 24);
    viewer.run("fault chaos 1; sleep 11m; echo awake").press(":");
    for _ in 0..200 {
        viewer.app.tick(Duration::from_millis(25), &|| false);
    }
    viewer.shows("\nawake");
}

#[test]
fn an_exec_is_not_drawn_as_a_crash() {
    let mut viewer = Viewer::new(80, 24);
    assert!(!viewer.press(" :exec deploy/web -- true\n␛").frame().contains('↯'));
    viewer.press("c").shows("↯↯↯");
}

#[test]
fn no_requests_are_drawn_through_an_ingress_that_nothing_serves() {
    for removal in ["ingressclass --all", "namespace ingress"] {
        let mut viewer = Viewer::of(Demo::Shop, 100, 30);
        assert!(!viewer.press("]]]vvv").wait(1).frame().contains("┈┈"));
        let frame = viewer.press(&format!(":delete {removal}\n␛")).wait(20).frame();
        assert!(frame.contains("┈┈ no controller") && !frame.contains("▶ ing/shop"), "{frame}");
        assert!(frame.contains("ing/shop  ┈┈┈▶◇"), "{frame}");
        let red = viewer.buffer().content.into_iter().filter(|cell| cell.bg == Color::Red);
        assert!(String::from_iter(red.map(|cell| cell.symbol().to_owned())).contains("ing/shop"));
    }
}

#[test]
fn a_request_that_fails_at_every_tier_counts_once() {
    let mut viewer = Viewer::of(Demo::Shop, 80, 24);
    viewer.press(":scale statefulset store --replicas=0\n␛]]]]").wait(5);
    let meters = viewer.app.timeline().view().meters();
    let front = api::Key::new(
        api::kinds::ALL.iter().find(|it| it.name == "Service").unwrap(),
        "default",
        "front",
    );
    assert!(meters.failures() > 0 && meters.failures() == meters.series(&front).unwrap().failed);
}
