//! What `cargo fuzz` calls. No other build has it.

use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use serde_json::{Value, json};

use api::patch::Patch;
use api::schema::Shape;
use api::{FieldSelector, JsonPath, Quantity, Selector, Time};
use api::{kinds, yaml};
use engine::cluster::{Cluster, World};
use engine::timeline::Timeline;
use lesson::{Route, Source};
use shell::{Environment, Folder, Job, Mode, Output, Progress, Script};
use stored::progress::HandIn;
use text::command_line;

/// A script may run for ever, so it gets this many turns and this much simulated time.
const TURNS: usize = 300;
const TIME: Duration = Duration::from_secs(20);

static WITH_A_POD: LazyLock<Mutex<Timeline>> = LazyLock::new(|| {
    let mut timeline = Timeline::without_history(Cluster::new(world()));
    play("kubectl run box --image=nginx:1.27 --expose --port=80; sleep 15", &mut timeline);
    timeline.into()
});

fn world() -> World {
    World::new(0, Time::from_seconds(1_800_000_000), 3)
}

fn play(script: &str, timeline: &mut Timeline) {
    let Ok(script) = Script::parse(script) else { return };
    let (mut job, end) = (Job::new(script, Mode::KeepGoing), timeline.cluster().now() + TIME);
    let (mut folder, mut environment) = (Folder::default(), Environment::default());
    for _ in 0..TURNS {
        match job.poll(timeline, &mut folder, &mut environment, &mut Output::new()) {
            Progress::Waiting(until) if timeline.cluster().now() < end => {
                timeline.advance(until.min(end))
            }
            _ => return,
        };
    }
}

fn play_beside_a_pod(script: &str) {
    let mut timeline = WITH_A_POD.lock().expect("a panic ends the fuzzer").clone();
    play(script, &mut timeline);
}

/// A merge patch cannot say that a value is null.
fn check_merge_patch(pair: &str) {
    let Ok([mut old, new]) = serde_json::from_str::<[Value; 2]>(pair) else { return };
    let (before, after) = (old.to_string(), new.to_string());
    let patch = serde_json::from_str(&api::json_text::merge_patch(&before, &after));
    Patch::Merge(patch.expect("a patch is JSON")).apply(&Shape::Any, &mut old).ok();
    // A fraction may come back with another last digit.
    assert!(old == new || after.contains("null") || pair.contains(['.', 'e', 'E']));
}

/// The first byte picks a parser. Each must not panic, and must read back what it writes.
pub fn parse(input: &[u8]) {
    let Some((choice, bytes)) = input.split_first() else { return };
    let text = String::from_utf8_lossy(bytes);
    match choice {
        b'y' => {
            let Ok(text) = yaml::decode(bytes) else { return };
            yaml::lookalike(&text);
            for document in yaml::documents(&text).0 {
                document.line_of("a.b[0]");
                let written = yaml::write(&document.value);
                assert!(written.contains("<<") || yaml::value(&written).is_ok(), "{written}");
            }
        }
        b's' => play_beside_a_pod(&text),
        b'x' => {
            play_beside_a_pod(&command_line(&["kubectl", "exec", "box", "--", "sh", "-c", &text]))
        }
        b'l' => {
            let _ = FieldSelector::parse(&text, kinds::ALL[0]);
            if let Ok(selector) = text.parse::<Selector>() {
                assert_eq!(selector.to_string().parse(), Ok(selector));
            }
        }
        b'q' => {
            let _ = api::time::parse_go_duration(&text);
            kinds::ImageName::parse(&text);
            if let Ok(quantity) = text.parse::<Quantity>() {
                assert!(quantity.to_string().parse::<Quantity>().is_ok());
            }
        }
        b'j' => {
            let sample = json!({ "a": [{ "a": 1 }, "é", [null]] });
            let _ = JsonPath::parse(&text).and_then(|path| path.render(&sample));
        }
        b'p' => drop(net::serve::protobuf::decode(bytes, kinds::ALL[0].shape())),
        b'L' => drop((Source::read("it", &text), Route::read(&text))),
        b'h' => drop(HandIn::read(&text, &|_| None)),
        // A link's checksum would stop every change that the fuzzer makes.
        b'u' => drop(stored::recording::link::read(&stored::recording::link::pack(&text))),
        b'm' => check_merge_patch(&text),
        b'r' => {
            let mut timeline = Timeline::new(world());
            play(&text, &mut timeline);
            if let Ok(recording) = stored::recording::write(&timeline) {
                assert!(stored::recording::read("it", &recording).is_ok());
            }
        }
        b'c' => drop(ui::Config::read(&text)),
        _ => {}
    }
}
