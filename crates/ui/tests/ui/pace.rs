//! The screen decides when a step is taken, and nothing else about it.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;

use super::{seeded, world};
use engine::trace::Step;
use kubeloop_ui::{App, Event, Key, KeyPress};

const COMMANDS: [&str; 16] = [
    "kubectl delete $(kubectl get pods -o name | head -n 1) --wait=false",
    "kubectl label $(kubectl get pods -o name | tail -n 1) app=other --overwrite",
    "fault crash $(kubectl get pods -o name | head -n 1)",
    "fault unready $(kubectl get pods -o name | tail -n 1)",
    "kubectl scale deploy/web --replicas=1",
    "kubectl scale deploy/web --replicas=7",
    "kubectl set image deploy/web nginx=nginx:2",
    "kubectl set image deploy/web nginx=nginx:crash",
    "kubectl set image deploy/web nginx=nginx:missing",
    "kubectl rollout undo deploy/web",
    "kubectl delete $(kubectl get rs -o name | head -n 1) --cascade=foreground --wait=false",
    "fault stop controller-manager",
    "fault start controller-manager",
    "sleep 0.9",
    "sleep 5",
    "sleep 25",
];

fn script() -> impl Strategy<Value = String> {
    prop::collection::vec(select(&COMMANDS[..]), 1..16).prop_map(|lines| lines.join("\n") + "\n")
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_pace_does_not_change_the_run(faults in script(), frames in prop::collection::vec(1..900_u64, 1..5)) {
        let play = |keys: &str, frames: &[u64]| {
            let mut app = App::open(world(0), Default::default(), &[], Default::default()).unwrap();
            let press = |key| Event::Key(KeyPress { key, ..KeyPress::default() });
            keys.chars().for_each(|key| _ = app.handle(press(Key::Char(key))));
            app.handle(Event::Paste(format!("{faults}settle\nfault stop scheduler; fault start scheduler; kubectl create ns done")));
            app.handle(press(Key::Enter));
            let is_last = |step: &Step| step.cause.words().in_english().ends_with("ns done");
            let mut frames = frames.iter().cycle();
            while !app.timeline().view().steps.iter().rev().any(is_last) {
                app.tick(Duration::from_millis(*frames.next().unwrap()), &|| false);
            }
            let steps = app.timeline().view().steps.iter().rev().skip_while(|step| !is_last(step));
            steps.take(500).map(|step| format!("{} {:?} {:?} {:?}", step.number, step.time, step.subject, step.notes)).collect::<Vec<_>>()
        };
        prop_assert!(play("]", &frames) == play("]]]]]", &[100]));
    }
}
