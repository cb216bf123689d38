//! Tests that drive a cluster by scripts, and need to see more of it than the commands print.

mod control_plane;
mod deployment;
mod faults;
mod parsers;
#[path = "../../../../tests/common/seeded.rs"]
mod seeded;
mod workloads;

use api::{Store, Time};
use engine::cluster::World;
use engine::timeline::Timeline;
use engine::trace::Step;
use kubeloop_shell::{Environment, Folder, Job, Mode, Output, Progress, Script};
use seeded::seeded;

fn world(seed: u64) -> World {
    World::new(seed, Time::from_seconds(1_800_000_000), 3)
}

/// The commands that apply a manifest and wait for it.
fn apply(manifest: &str) -> String {
    format!("kubectl apply -f - <<'EOF'\n{manifest}EOF\nsettle\n")
}

/// Runs a script, and shows `inspect` each controller's step with the store before and after it.
fn drive(
    timeline: &mut Timeline,
    script: &str,
    mut inspect: impl FnMut(&Step, &Store, &Timeline),
) -> Output {
    let mut job = Job::new(Script::parse(script).unwrap(), Mode::KeepGoing);
    let (mut folder, mut environment) = (Folder::default(), Environment::default());
    let mut output = Output::new();
    while let Progress::Waiting(until) =
        job.poll(timeline, &mut folder, &mut environment, &mut output)
    {
        let before = timeline.view().objects.clone();
        if timeline.advance(until) {
            inspect(timeline.view().steps.back().unwrap(), &before, timeline);
        }
    }
    assert!(!output.iter().any(|(_, text)| text.contains("did not come to rest")));
    output
}

fn fingerprint(timeline: &Timeline) -> String {
    format!("{:?}", timeline.cluster())
}
